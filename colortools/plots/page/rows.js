// The list: its cells, their order and groups, and saving them. A row is its number, and a cell is text.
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

const cellOf = (key, row) => columns.get(key)?.[row] ?? "";
const nameOf = row => cellOf("name", row) || cellOf("suggestions", row).split("; ")[0];
const productOf = row => data.products?.[row] ?? "";
const rowsWithNamedVariants = new Set(data.mainRows.filter(([row]) => cellOf("name", row)).map(([, main]) => main));

// The rows whose colour is within NEAR of that of `centre`, each with its distance, nearest first.
const NEAR = 10;
function near(rows, centre) {
  const pairs = rows.filter(row => data.colors[row]).map(row => [row, deltaE(data.lab[centre], data.lab[row])]);
  return new Map(pairs.filter(([, distance]) => distance <= NEAR)
    .sort((a, b) => a[1] - b[1] || (b[0] === centre) - (a[0] === centre)));
}

// All rows in the order of a column. Colours go by hue, and empty cells last either way.
function sortedBy(key, descending) {
  const cells = columns.get(key), filled = allRows.filter(row => cells[row]);
  const collator = new Intl.Collator(undefined, { numeric: true });
  let compare = (a, b) => collator.compare(cells[a], cells[b]);
  if (decimals.has(key)) {
    compare = (a, b) => cells[a] - cells[b] || collator.compare(cells[a], cells[b]);
  } else if (filled.every(row => cells[row] === data.colors[row])) {
    const places = data.lab.map(placeInSpectrum);
    compare = (a, b) => places[a] - places[b];
  }
  filled.sort(descending ? (a, b) => compare(b, a) : compare);
  return filled.concat(allRows.filter(row => !cells[row]));
}

// The rows by their value in a column: the largest group first, and those with no value last.
function grouped(rows, key) {
  const groups = new Map();
  for (const row of rows) {
    const value = cellOf(key, row);
    if (!groups.has(value)) groups.set(value, []);
    groups.get(value).push(row);
  }
  return new Map([...groups].sort((a, b) => !a[0] - !b[0] || b[1].length - a[1].length));
}

// As the tools write it: a cell that a spreadsheet would run gets a ' before it.
function csvOf(rows) {
  const formulas = new Set(data.formulas), cells = [...givenColumns.values()];
  const line = texts => texts.map(text => {
    const safe = formulas.has(text) ? `'${text}` : text;
    // Semicolons and tabs too: some spreadsheets would start a cell, or a formula, after one.
    return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  }).join(",") + "\r\n";
  // Without the byte order mark, Excel garbles accents.
  return ["\ufeff", line([...givenColumns.keys()]), ...rows.map(row => line(cells.map(each => each[row])))].join("");
}
