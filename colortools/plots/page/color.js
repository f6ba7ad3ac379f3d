// Colours in CIELAB, as [lightness, a, b].
const { abs, atan2, cos, exp, hypot, PI, sin, sqrt } = Math;

const isGrey = ([, a, b]) => hypot(a, b) < 4.5;
// From 0 to 1, starting between pink and red.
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
