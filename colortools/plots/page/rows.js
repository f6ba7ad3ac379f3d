// The list: its cells, their order and their groups. A row is its number, and a cell is text.
const data = JSON.parse(document.getElementById("data").textContent);
const allRows = data.colors.map((_, row) => row);
const meanings = new Map(data.meanings);
const decimals = new Map(data.decimals);
const groupColors = new Map(data.groups.map(([key, colors]) => [key, new Map(colors)]));
const mainRows = new Map(data.mainRows);

// The download has the columns as they came. On the page, a variant also has its product's cells.
const givenColumns = new Map(data.columns);
const columns = new Map(givenColumns);
for (const key of data.inherited) {
  columns.set(key, columns.get(key).map((cell, row, cells) => cells[mainRows.get(row) ?? row]));
}
if (data.products && !columns.has("product")) columns.set("product", data.products);
if (data.options) columns.set(data.keys.options, data.options);

const cellOf = (key, row) => columns.get(key)?.[row] ?? "";
const nameOf = row => cellOf("name", row) || cellOf("suggestions", row).split("; ")[0];
const productOf = row => data.products?.[row] ?? "";
const parents = new Set(data.parents);
const HEX = /(#[0-9a-f]{6}\b)/;

const isDrawable = ({ colors, kind }) => colors.length > 0 || kind === "multi" || kind === "clear";

// Without `estimate`, a column called `kind` is the list's own.
function estimateOf(row) {
  const codes = `${cellOf("estimate", row)} ${cellOf("other_estimates", row)}`.match(/#[0-9a-f]{6}\b/g);
  const kind = columns.has("estimate") ? cellOf("kind", row) : "";
  return { colors: codes ?? [], kind: ["multi", "clear", "vague", "none"].includes(kind) ? kind : "" };
}

// Each kind of finding, and "no swatch", with its rows. A finding's worst rows come first.
function findingFilters() {
  const lacksSwatch = row => !cellOf("hex", row) && !isDrawable(estimateOf(row)) && !parents.has(row);
  const couldHaveSwatches = columns.has("estimate") || data.colors.some(Boolean);
  return new Map([...data.findings, ["no swatch", couldHaveSwatches ? allRows.filter(lacksSwatch) : []]]);
}

// The rows whose colour is within NEAR of that of `centre`, each with its distance, nearest first.
const NEAR = 10;
function near(rows, centre) {
  const from = labOf(data.colors[centre]);
  const pairs = rows.filter(row => data.colors[row]).map(row => [row, deltaE(from, labOf(data.colors[row]))]);
  return new Map(pairs.filter(([, distance]) => distance <= NEAR)
    .sort((a, b) => a[1] - b[1] || (b[0] === centre) - (a[0] === centre)));
}

// All rows in the order of a column. Colours go by hue and lightness, and empty cells last either way.
function sortedBy(key, descending) {
  const cells = columns.get(key), filled = allRows.filter(row => cells[row]);
  const collator = new Intl.Collator(undefined, { numeric: true });
  let compare = (a, b) => collator.compare(cells[a], cells[b]);
  if (decimals.has(key)) {
    compare = (a, b) => cells[a] - cells[b] || collator.compare(cells[a], cells[b]);
  } else if (key !== "name" && filled.every(row => HEX.test(cells[row]))) {
    const places = cells.map(cell => cell && placeInSpectrum(labOf(cell.match(HEX)[0])));
    compare = (a, b) => places[a] - places[b];
  }
  filled.sort(descending ? (a, b) => compare(b, a) : compare);
  return filled.concat(allRows.filter(row => !cells[row]));
}

// The rows by their value in a column. The groups come in the order of their first rows.
function grouped(rows, key) {
  const groups = new Map();
  for (const row of rows) {
    const value = cellOf(key, row);
    if (!groups.has(value)) groups.set(value, []);
    groups.get(value).push(row);
  }
  return groups;
}

// The rows with no value come last, however many they are.
const largestFirst = groups => new Map([...groups].sort((a, b) => !a[0] - !b[0] || b[1].length - a[1].length));
