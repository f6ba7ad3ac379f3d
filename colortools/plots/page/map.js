// Two views of colour space, with a dot for each row.
const MARGIN = 12;
const GREYS_WIDTH = 0.07;
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// Of sRGB's most vivid blue, in the units of data.points, where white has a lightness of 80.
const MOST_CHROMA = 44, WHITE = 80;

// Each gives a point's place in a box of that width and height.
function byHueAndLightness(point, width, height) {
  const across = isGrey(point) ? hueOf(point) * GREYS_WIDTH * 0.6 : GREYS_WIDTH + hueOf(point) * (1 - GREYS_WIDTH);
  return [across * width, (1 - point[0] / WHITE) * height];
}

function byHueAndChroma([, a, b], width, height) {
  const scale = Math.min(width, height) / 2 / MOST_CHROMA;
  return [width / 2 + a * scale, height / 2 - b * scale];
}

class ColorMap {
  dots = [];
  pointed = null;

  constructor(canvas, project, onPick) {
    Object.assign(this, { canvas, project });
    const pick = () => this.pointed && onPick(this.pointed.row);
    const follow = event => this.pointAt(this.nearest(dot => Math.hypot(dot.x - event.offsetX, dot.y - event.offsetY), 30));
    canvas.onpointermove = follow;
    canvas.onclick = event => { follow(event); pick(); };
    canvas.onpointerleave = canvas.onblur = () => this.pointAt(null);
    canvas.onkeydown = event => {
      if (event.key in KEY_STEPS) this.step(...KEY_STEPS[event.key]);
      else if (event.key === "Enter") pick();
      else return;
      event.preventDefault();
    };
  }

  draw(rows) {
    const { canvas } = this, { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    this.dots = rows.filter(row => data.colors[row]).map(row => {
      const [x, y] = this.project(data.points[row], width - 2 * MARGIN, height - 2 * MARGIN);
      return { row, x: x + MARGIN, y: y + MARGIN };
    });
    const radius = Math.max(1.3, Math.min(7, 0.3 * Math.sqrt(width * height / this.dots.length)));
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.strokeStyle = "#0004";
    for (const { row, x, y } of this.dots) {
      pen.fillStyle = data.colors[row];
      if (radius < 2) {
        // Too small to tell from a circle, and much faster.
        pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
        continue;
      }
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
      if (radius > 4) pen.stroke();
    }
  }

  nearest(distanceTo, limit = Infinity) {
    let best = null;
    for (const dot of this.dots) {
      const distance = distanceTo(dot);
      if (distance < limit) [best, limit] = [dot, distance];
    }
    return best;
  }

  // To the nearest dot that is clearly further in that direction.
  step(dx, dy) {
    const from = this.pointed ?? { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 };
    const ahead = dot => !this.pointed || (dot.x - from.x) * dx + (dot.y - from.y) * dy > 8;
    this.pointAt(this.nearest(dot => ahead(dot) ? Math.hypot(dot.x - from.x, dot.y - from.y) : Infinity) ?? this.pointed);
  }

  pointAt(dot) {
    const [ring, tip] = [byId("ring"), byId("tip")];
    this.pointed = dot;
    ring.hidden = tip.hidden = !dot;
    if (!dot) return;
    tip.replaceChildren(tile(dot.row));
    const x = this.canvas.offsetLeft + dot.x, y = this.canvas.offsetTop + dot.y;
    const aside = dot.x > this.canvas.clientWidth / 2 ? -tip.offsetWidth - 10 : 10;
    Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
    Object.assign(tip.style, { left: `${x + aside}px`, top: `${y + 10}px` });
  }
}
