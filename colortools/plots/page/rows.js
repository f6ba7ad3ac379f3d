// The list: searching, sorting and saving it. A row is its number, and every cell is text.
const data = JSON.parse(document.getElementById("data").textContent);
const columns = new Map(data.columns);
const groups = new Map(data.groups.map(([key, values]) => [key, new Map(values)]));
// Of the columns that hold numbers.
const decimalPlaces = new Map(data.numeric);
const allRows = data.colors.map((_, row) => row);
// In about CIEDE2000 units, which distances between data.points are.
const NEAR = 6;
const FEWEST_NEAR = 12;

const cellOf = (key, row) => columns.get(key)?.[row] ?? "";
const nameOf = row => cellOf("name", row) || cellOf("suggestions", row).split("; ")[0];

// Case, accents and grey/gray make no difference to a search.
const fold = text => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replaceAll("gray", "grey");
const searchTexts = new Map();

// The rows that hold every word of the query in that column, or with no key in any.
function search(rows, query, key) {
  const words = fold(query).split(/\s+/).filter(Boolean);
  if (!words.length) return rows;
  if (!searchTexts.has(key)) {
    const searched = (key ? [key] : data.shown).map(each => columns.get(each));
    searchTexts.set(key, allRows.map(row => fold(searched.map(cells => cells[row]).join("\n"))));
  }
  const texts = searchTexts.get(key);
  return rows.filter(row => words.every(word => texts[row].includes(word)));
}

// The rows with colours near that of `centre`, nearest first. Where few are, the nearest few.
function near(rows, centre) {
  const [l, a, b] = data.points[centre];
  const distances = data.points.map(point => Math.hypot(point[0] - l, point[1] - a, point[2] - b));
  return rows.filter(row => data.colors[row])
    .sort((first, second) => distances[first] - distances[second])
    .filter((row, place) => distances[row] <= NEAR || place < FEWEST_NEAR);
}

// All rows in the order of a column. Colours go by hue, and empty cells last either way.
function sortedBy(key, descending) {
  const cells = columns.get(key), filled = allRows.filter(row => cells[row]);
  const collator = new Intl.Collator(undefined, { numeric: true });
  let compare = (a, b) => collator.compare(cells[a], cells[b]);
  if (decimalPlaces.has(key)) {
    compare = (a, b) => cells[a] - cells[b] || collator.compare(cells[a], cells[b]);
  } else if (filled.every(row => cells[row] === data.colors[row])) {
    const places = data.points.map(spectrumPlace);
    compare = (a, b) => places[a] - places[b];
  }
  filled.sort(descending ? (a, b) => compare(b, a) : compare);
  return filled.concat(allRows.filter(row => !cells[row]));
}

// Greys first, then a band for each hue, each from light to dark.
const spectrumPlace = point => (isGrey(point) ? -1 : Math.floor(hueOf(point) * 18)) * 100 - point[0];
const isGrey = ([, a, b]) => Math.hypot(a, b) < 4;
// From 0 to 1, starting between pink and red.
const hueOf = ([, a, b]) => (Math.atan2(b, a) / (2 * Math.PI) + 1) % 1;

function gathered(rows, key) {
  const members = new Map([...groups.get(key).keys()].map(value => [value, []]));
  for (const row of rows) members.get(cellOf(key, row)).push(row);
  return members;
}

// As the tools write it: a cell that a spreadsheet would run gets a ' before it.
function csvOf(rows) {
  const formulas = new Set(data.formulas), cells = [...columns.values()];
  const line = texts => texts.map(text => {
    const safe = formulas.has(text) ? `'${text}` : text;
    // Semicolons and tabs too: some spreadsheets would start a cell, or a formula, after one.
    return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  }).join(",") + "\r\n";
  // Without the byte order mark, Excel garbles accents.
  return ["\ufeff", line([...columns.keys()]), ...rows.map(row => line(cells.map(each => each[row])))].join("");
}
