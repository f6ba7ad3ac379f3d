// Two views of colour space, with a dot for each row.
const MARGIN = 10;
const GREYS_WIDTH = 0.07;
// A pointer that is on no dot takes the nearest one within so many pixels.
const REACH = 20;
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Each of these two gives a colour's place in a box of that width and height.
function byHueAndLightness(lab, width, height) {
  const across = isGrey(lab) ? hueOf(lab) * GREYS_WIDTH * 0.6 : GREYS_WIDTH + hueOf(lab) * (1 - GREYS_WIDTH);
  return [across * width, (1 - lab[0] / 100) * height];
}

function byHueAndChroma([, a, b], width, height) {
  // Chroma is compressed as CIEDE2000 weighs it. 134 is that of sRGB's most vivid blue.
  const radius = Math.log1p(0.045 * hypot(a, b)) / Math.log1p(0.045 * 134) * Math.min(width, height) / 2;
  return [width / 2 + radius * cos(atan2(b, a)), height / 2 - radius * sin(atan2(b, a))];
}

// Dots are squares on whole pixels, so that each pixel shows one row's colour and no blend.
class ColorMap {
  dots = [];
  pointed = null;

  constructor(canvas, project, onPick) {
    Object.assign(this, { canvas, project });
    const pick = () => this.pointed && onPick(this.pointed.row);
    const follow = event => this.pointAt(this.dotAt(event));
    canvas.onmousemove = follow;
    canvas.onclick = event => { follow(event); pick(); };
    canvas.onmouseleave = canvas.onblur = () => this.pointAt(null);
    canvas.onkeydown = event => {
      if (event.key in KEY_STEPS) this.step(...KEY_STEPS[event.key]);
      else if (event.key === "Enter") pick();
      else return;
      event.preventDefault();
    };
  }

  draw(rows) {
    const { canvas } = this, pen = canvas.getContext("2d");
    canvas.width = canvas.parentNode.clientWidth;
    canvas.height = canvas.clientHeight;
    this.dots = rows.filter(row => data.colors[row]).map(row => {
      const [x, y] = this.project(labOf(data.colors[row]), canvas.width - 2 * MARGIN, canvas.height - 2 * MARGIN);
      return { row, x: Math.round(x + MARGIN), y: Math.round(y + MARGIN) };
    });
    const room = 0.35 * sqrt(canvas.width * canvas.height / this.dots.length);
    const radius = this.radius = Math.ceil(Math.min(6, room));
    pen.strokeStyle = "#0004";
    for (const { row, x, y } of this.dots) {
      pen.fillStyle = data.colors[row];
      pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      // Without an outline, white would vanish into the background.
      if (radius > 3) pen.strokeRect(x - radius + 0.5, y - radius + 0.5, 2 * radius - 1, 2 * radius - 1);
    }
  }

  // Where dots overlap, the one that shows is the last that was drawn.
  dotAt({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    // The browser moves the canvas to a whole pixel of the screen. This is the middle of the one under the pointer.
    const within = (place, edge) => place + (0.5 - Math.round(edge * devicePixelRatio)) / devicePixelRatio;
    const x = within(clientX, box.left), y = within(clientY, box.top);
    const outside = offset => Math.max(0, abs(offset) - this.radius);
    return this.nearest(dot => hypot(outside(dot.x - x), outside(dot.y - y)), REACH);
  }

  // Where dots are equally near, the topmost wins.
  nearest(distanceTo, limit) {
    let best = null;
    for (const dot of this.dots) {
      const distance = distanceTo(dot);
      if (distance <= limit) [best, limit] = [dot, distance];
    }
    return best;
  }

  // Moves the pointer to the nearest dot that is clearly further in that direction.
  step(dx, dy) {
    const from = this.pointed ?? { x: this.canvas.width / 2, y: this.canvas.height / 2 };
    const isAhead = dot => !this.pointed || (dot.x - from.x) * dx + (dot.y - from.y) * dy > 8;
    const distanceTo = dot => isAhead(dot) ? hypot(dot.x - from.x, dot.y - from.y) : Infinity;
    this.pointAt(this.nearest(distanceTo, this.canvas.width) ?? this.pointed);
  }

  pointAt(dot) {
    const [ring, tip] = [byId("ring"), byId("tip")];
    this.pointed = dot;
    ring.hidden = tip.hidden = !dot;
    if (!dot) return;
    tip.replaceChildren(tile(dot.row));
    const x = this.canvas.offsetLeft + dot.x, y = this.canvas.offsetTop + dot.y;
    const aside = x + tip.offsetWidth + 10 > byId("maps").clientWidth ? -tip.offsetWidth - 10 : 10;
    Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
    Object.assign(tip.style, { left: `${Math.max(0, x + aside)}px`, top: `${y + 10}px` });
  }
}
