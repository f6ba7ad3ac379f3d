// Colours in CIELAB, as [lightness, a, b].
const { abs, atan2, cos, exp, hypot, PI, sin, sqrt } = Math;

// Converts a hex code, under D65. A test holds it to the Python one.
const labs = new Map();
function labOf(code) {
  if (!labs.has(code)) {
    const linear = value => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
    const [r, g, b] = [1, 3, 5].map(start => linear(parseInt(code.slice(start, start + 2), 16) / 255));
    const [x, y, z] = [
      (0.4123908 * r + 0.3575843 * g + 0.1804808 * b) / 0.9504559,
      0.2126390 * r + 0.7151687 * g + 0.0721923 * b,
      (0.0193308 * r + 0.1191948 * g + 0.9505322 * b) / 1.0890578,
    ].map(share => share > 216 / 24389 ? Math.cbrt(share) : (24389 / 27 * share + 16) / 116);
    labs.set(code, [116 * y - 16, 500 * (x - y), 200 * (y - z)]);
  }
  return labs.get(code);
}

const isGrey = ([, a, b]) => hypot(a, b) < 4.5;
// A hue runs from 0 to 1, starting between pink and red.
const hueOf = ([, a, b]) => (atan2(b, a) / (2 * PI) + 1) % 1;
// Greys first, then a band for each hue, each from light to dark.
const placeInSpectrum = lab => (isGrey(lab) ? -1 : Math.floor(hueOf(lab) * 18)) * 101 - lab[0];

// CIEDE2000, after Sharma, Wu and Dalal (2005). A test holds it to the Python one.
function deltaE([l1, a1, b1], [l2, a2, b2]) {
  const degree = PI / 180;
  const vividness = chroma => sqrt(chroma ** 7 / (chroma ** 7 + 25 ** 7));
  const stretch = 1.5 - 0.5 * vividness((hypot(a1, b1) + hypot(a2, b2)) / 2);
  const c1 = hypot(a1 * stretch, b1), h1 = 2 * PI * hueOf([l1, a1 * stretch, b1]);
  const c2 = hypot(a2 * stretch, b2), h2 = 2 * PI * hueOf([l2, a2 * stretch, b2]);
  const turn = h2 - h1 - (abs(h2 - h1) > PI ? 2 * PI * Math.sign(h2 - h1) : 0);
  const hue = (h1 + turn / 2 + 2 * PI) % (2 * PI), chroma = (c1 + c2) / 2;
  const fromMidGrey = ((l1 + l2) / 2 - 50) ** 2;
  const hueWeight = 1 - 0.17 * cos(hue - 30 * degree) + 0.24 * cos(2 * hue)
    + 0.32 * cos(3 * hue + 6 * degree) - 0.2 * cos(4 * hue - 63 * degree);
  const dl = (l2 - l1) / (1 + 0.015 * fromMidGrey / sqrt(20 + fromMidGrey));
  const dc = (c2 - c1) / (1 + 0.045 * chroma);
  const dh = 2 * sqrt(c1 * c2) * sin(turn / 2) / (1 + 0.015 * chroma * hueWeight);
  const rotation = -2 * vividness(chroma) * sin(60 * degree * exp(-(((hue / degree - 275) / 25) ** 2)));
  return sqrt(dl ** 2 + dc ** 2 + dh ** 2 + rotation * dc * dh);
}
