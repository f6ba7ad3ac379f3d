// Saving rows as a CSV file that is named after the list.
const formulas = new Set(data.formulas);

// As the tools write it: a cell that a spreadsheet would run gets a ' before it.
function csvLine(texts) {
  return texts.map(text => {
    const safe = formulas.has(text) ? `'${text}` : text;
    // Semicolons and tabs too: some spreadsheets would start a cell, or a formula, after one.
    return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  }).join(",") + "\r\n";
}

// `lines` are lists of cells, with the headers first. `part` says which part of the list they are.
function saveCsv(lines, part) {
  // Without the byte order mark, Excel garbles accents.
  const href = URL.createObjectURL(new Blob(["\ufeff", lines.map(csvLine).join("")], { type: "text/csv" }));
  // With no part in its name, the download could be saved over the list itself.
  element("a", { href, download: `${document.title} - ${part}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function saveRows(rows, part) {
  const cells = [...givenColumns.values()];
  saveCsv([[...givenColumns.keys()], ...rows.map(row => cells.map(column => column[row]))], part);
}
