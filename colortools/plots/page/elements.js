// Rows as elements. Users' text only ever goes in as text nodes.
const MOST_CHARACTERS = 400;

const byId = id => document.getElementById(id);
const withCommas = number => number.toLocaleString("en");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const small = text => element("small", {}, text);
const oneColor = text => ({ colors: text?.match(HEX)?.slice(0, 1) ?? [] });

// A swatch has stripes for several colours, checks for clear, and a dashed frame for none or vague.
function swatch({ colors, kind }) {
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
    made.classList.add("empty", kind === "vague" ? "vague" : "none");
  }
  return made;
}

const caption = ({ colors, kind }) => [colors.length < 2 && kind, ...colors].filter(Boolean).join(" ");

function whyNoSwatch(row) {
  const { kind } = estimateOf(row), unknown = cellOf("unknown_words", row);
  if (!columns.has("estimate") && cellOf("source_hex", row)) return `not one solid colour: ${cellOf("source_hex", row)}`;
  if (!cellOf("name", row)) {
    if (!data.products) return "no name";
    return parents.has(row) ? "its variants have the colours" : "no colour given";
  }
  if (kind === "vague") return "could be many colours";
  if (unknown) return `unknown: ${unknown}`;
  if (kind === "none") return "says nothing of colour";
  return columns.has("estimate") ? "no estimate" : "no colour listed";
}

function correctButton(row) {
  if (!isCorrectable(row)) return [];
  const button = element("button", { className: "correct", value: row, onclick: () => openCorrection(row) });
  button.ariaLabel = button.title = `Correct the swatch or family of ${sheetNameOf(row).slice(0, MOST_CHARACTERS)}`;
  button.classList.toggle("corrected", isCorrected(row));
  return [button];
}

// A tile shows `parts`, which are the row's colours unless given, and under them the `remarks`.
function tile(row, remarks = [], parts = [oneColor(cellOf("hex", row)), estimateOf(row)]) {
  const drawn = parts.filter(isDrawable), isEstimated = !cellOf("hex", row) && drawn[0]?.colors.length;
  const codes = drawn.length
    ? (isEstimated ? "~ " : "") + drawn.map(caption).join(" | ")
    : whyNoSwatch(row);
  const isVagueBesideColor = drawn.length && parts.some(part => part.kind === "vague");
  const lines = [productOf(row), codes, isVagueBesideColor && `the name ${whyNoSwatch(row)}`, ...remarks];
  return element("div", { className: "tile" },
    element("div", { className: "pair" }, ...(drawn.length ? drawn : [estimateOf(row)]).map(swatch)),
    element("bdi", {}, nameOf(row)),
    ...lines.filter(Boolean).map(small));
}

// In place of a table's row, a tile also says what the first columns would.
function listTile(row, distance) {
  const family = meanings.has("family") && cellOf("family", row);
  const made = tile(row, [
    family && `family: ${family}`,
    ...["options", "sku", "problem"].map(role => data.keys[role] && cellOf(data.keys[role], row)),
    distance !== undefined && `${distance.toFixed(1)} away`,
  ]);
  made.querySelector("bdi").before(...correctButton(row));
  return made;
}

// Whole numbers may be ids, and stay as they are; so does what would round to 0.
function numberText(text, places) {
  const isRoundable = /^-?\d{1,9}\.\d+$/.test(text) && (abs(text) >= 10 ** -places || Number(text) === 0);
  return isRoundable ? Number(text).toFixed(places) : text;
}

function tableCell(key, row) {
  const text = cellOf(key, row).slice(0, MOST_CHARACTERS), td = element("td", { title: text });
  if (key === "name") {
    td.append(element("bdi", {}, text), small(productOf(row)));
  } else if (key === "estimate") {
    const estimate = estimateOf(row);
    td.append(...correctButton(row), swatch(estimate), isDrawable(estimate) ? caption(estimate) : small(whyNoSwatch(row)));
  } else if (key === "family" && !text && isCorrected(row) && isDrawable(estimateOf(row))) {
    td.append(small("as the swatch has it"));
  } else if (decimals.has(key)) {
    td.className = "number";
    td.append(numberText(text, decimals.get(key)));
  } else if (HEX.test(text) && !/[<{]/.test(text)) {
    // Splitting leaves each hex code at an odd place. Those in HTML or JSON get no swatch.
    td.className = "colors";
    td.append(...text.split(HEX).flatMap((part, place) => place % 2 ? [swatch(oneColor(part)), part] : part));
  } else {
    td.classList.toggle("inherited", givenColumns.get(key)?.[row] === "");
    td.classList.toggle("prose", key === data.keys.options || key === data.keys.problem || (data.keys.problem !== "" && key === "cure"));
    td.append(text);
  }
  return td;
}

// `distance` is from the colour that was picked on the map, if one was.
function tableRow(row, distance) {
  const cells = data.shown.map(key => tableCell(key, row));
  if (distance !== undefined) cells.splice(1, 0, element("td", { className: "number" }, distance.toFixed(1)));
  return element("tr", {}, ...cells);
}

function groupLabel(key, value, count) {
  const color = groupColors.get(key).get(value);
  return [...color ? [swatch(oneColor(color))] : [], `${value || `no ${key}`} `, small(withCommas(count))];
}
