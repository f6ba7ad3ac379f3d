// Rows as elements. Users' text only ever goes in as text nodes.
const HEX = /(#[0-9a-f]{6}\b)/;
const KINDS = { multi: "multi", clear: "clear", none: "no colour" };
const MOST_CHARACTERS = 400;

const byId = id => document.getElementById(id);
const counted = number => number.toLocaleString("en");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Stripes for several colours, checks for clear, and a dashed frame for no colour.
function swatch({ colors, kind = "" }) {
  const made = element("i", { className: "swatch" }), tint = colors[0] ?? "#ddd";
  const stripes = kind === "multi" && colors.length < 2 ? Array(4).fill([tint, "#fff"]).flat() : colors;
  if (kind === "clear") {
    made.style.background = `repeating-conic-gradient(${tint} 0 25%, #fff 0 50%) 0 0 / 12px 12px`;
  } else if (stripes.length > 1) {
    const stops = stripes.map((color, place) => `${color} 0 ${100 * (place + 1) / stripes.length}%`);
    made.style.background = `linear-gradient(115deg, ${stops})`;
  } else if (stripes.length) {
    made.style.background = tint;
  } else {
    made.classList.add("empty");
  }
  return made;
}

function caption({ colors, kind }) {
  return [colors.length < 2 && KINDS[kind], ...colors].filter(Boolean).join(" ") || "unknown";
}

const plain = text => ({ colors: text.match(HEX)?.slice(0, 1) ?? [] });
const estimateOf = row => data.special[row] ?? plain(cellOf("estimate", row));

// The listed colour and the estimate side by side, or whichever the row has.
function tile(row, remark = "") {
  const [listed, estimate] = [plain(cellOf("hex", row)), estimateOf(row)];
  const known = [listed, estimate].filter(each => each.colors.length || each.kind);
  const parts = known.length ? known : [listed];
  const mark = parts[0] === estimate && estimate.colors.length ? "~ " : "";
  return element("div", { className: "tile" },
    element("div", { className: "pair" }, ...parts.map(swatch)),
    element("bdi", {}, nameOf(row)),
    element("small", {}, mark + parts.map(caption).join(" | ") + remark));
}

// Whole numbers may be ids, and stay as they are; so does what would round to 0.
function numberText(text, places) {
  const isRoundable = /^-?\d{1,9}\.\d+$/.test(text) && (Math.abs(text) >= 10 ** -places || Number(text) === 0);
  return isRoundable ? Number(text).toFixed(places) : text;
}

function tableCell(key, row) {
  const text = cellOf(key, row), td = element("td", { title: text });
  if (key === "estimate" && data.special[row]) {
    td.append(swatch(data.special[row]), caption(data.special[row]));
  } else if (decimalPlaces.has(key)) {
    td.className = "number";
    td.append(numberText(text, decimalPlaces.get(key)));
  } else if (key === "name" || /[<{]/.test(text)) {
    td.append(text.slice(0, MOST_CHARACTERS));
  } else {
    // Splitting leaves each hex code at an odd place.
    const parts = text.slice(0, MOST_CHARACTERS).split(HEX);
    td.append(...parts.flatMap((part, place) => place % 2 ? [swatch(plain(part)), part] : part));
    if (parts.length > 1) td.className = "colors";
  }
  return td;
}

const tableRow = row => element("tr", {}, ...data.shown.map(key => tableCell(key, row)));

function groupLabel(key, value, count) {
  const color = groups.get(key).get(value);
  const mark = color && value ? [swatch(plain(color))] : [];
  return [...mark, `${value || `no ${key}`} `, element("small", {}, counted(count))];
}
