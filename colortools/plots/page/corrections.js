// Correcting a name's swatch or family, and the sheet of corrections that ct-estimate --known takes.
const SHEET_COLUMNS = ["name", "estimate", "other_estimates", "family", "kind"];
// These cells describe the model's swatch, and say nothing of a corrected one.
const STALE_COLUMNS = ["confidence", "spread", "fit", "delta_e", "other_families", "unknown_words"];

// For each corrected name: `fields` are its cells in the sheet, and `before` is what its rows held.
const corrections = new Map();
let hasUnsavedCorrections = false;

// A variant with no colour of its own is corrected by its product's title, which --known takes too.
const typedNameOf = row => cellOf("name", row) || (parents.has(row) ? "" : productOf(row));
// "Dk Navy" and "DK NAVY" are one name to --known, so they share a correction.
const firstSpellings = new Map(data.firstSpellings);
const sheetNameOf = row => firstSpellings.get(typedNameOf(row)) ?? typedNameOf(row);
const isCorrectable = row => columns.has("estimate") && sheetNameOf(row) !== "";
const isCorrected = row => corrections.has(sheetNameOf(row));
const rowsNamed = name => allRows.filter(row => sheetNameOf(row) === name);

function setCells(row, cells) {
  for (const [key, text] of Object.entries(cells)) {
    if (columns.has(key)) columns.get(key)[row] = text;
  }
  data.colors[row] = (cellOf("hex", row) || cellOf("estimate", row)).match(HEX)?.[0] ?? null;
}

// The sheet holds only what differs from the model's answer, so that the rest can still improve.
function sheetFields(row, codes, family) {
  const fields = family && family !== cellOf("family", row) ? { family } : {};
  if (codes.join() === estimateOf(row).colors.join()) return fields;
  if (!codes.length) return { kind: "none" };
  const [estimate, ...others] = codes;
  return { estimate, other_estimates: others.join("; "), family, kind: others.length ? "multi" : "color" };
}

function correct(row, codes, family) {
  const name = sheetNameOf(row);
  uncorrect(name);
  const fields = sheetFields(row, codes, family);
  if (!Object.keys(fields).length) return;
  const blanked = fields.kind ? [...SHEET_COLUMNS.slice(1), ...STALE_COLUMNS] : [];
  const cells = { ...Object.fromEntries(blanked.map(key => [key, ""])), ...fields };
  if (fields.kind) cells.basis = "known";
  const cellsNow = each => Object.fromEntries(Object.keys(cells).map(key => [key, cellOf(key, each)]));
  const before = new Map(rowsNamed(name).map(each => [each, cellsNow(each)]));
  for (const each of before.keys()) setCells(each, cells);
  corrections.set(name, { fields, before });
}

function uncorrect(name) {
  for (const [row, cells] of corrections.get(name)?.before ?? []) setCells(row, cells);
  corrections.delete(name);
}

function openCorrection(row) {
  const name = sheetNameOf(row), { colors } = estimateOf(row), count = rowsNamed(name).length;
  const [dialog, picker, codes, family, typedFamily] =
    ["correction", "new-color", "new-codes", "new-family", "typed-family"].map(byId);
  const typedCodes = () => (codes.value.toLowerCase().match(/[0-9a-f]{6}/g) ?? []).map(code => `#${code}`);
  const finish = () => {
    dialog.close();
    hasUnsavedCorrections = corrections.size > 0;
    showCorrections(row);
  };
  byId("corrected-name").textContent = name.slice(0, MOST_CHARACTERS);
  byId("corrected-rows").textContent = count > 1 ? `in all of its ${withCommas(count)} rows` : "";
  codes.value = colors.join(" ");
  picker.value = colors[0] ?? "#808080";
  const corrected = corrections.get(name)?.fields.family ?? "", isOffered = data.families.includes(corrected);
  family.value = isOffered ? corrected : "";
  typedFamily.value = isOffered ? "" : corrected;
  family.onchange = () => { typedFamily.value = ""; };
  codes.oninput = () => { picker.value = typedCodes()[0] ?? picker.value; };
  picker.oninput = () => { codes.value = [picker.value, ...typedCodes().slice(1)].join(" "); };
  dialog.querySelector("form").onsubmit = () => {
    correct(row, typedCodes(), typedFamily.value.trim() || family.value);
    finish();
  };
  byId("undo").hidden = !corrections.has(name);
  byId("undo").onclick = () => { uncorrect(name); finish(); };
  byId("cancel").onclick = () => dialog.close();
  dialog.showModal();
}

function saveCorrections() {
  const lines = [...corrections].map(([name, { fields }]) => SHEET_COLUMNS.map(key => ({ name, ...fields })[key] ?? ""));
  saveCsv([SHEET_COLUMNS, ...lines], "corrections");
  hasUnsavedCorrections = false;
}

// Corrections live only in the open page, so the browser asks before it drops them.
window.onbeforeunload = event => { if (hasUnsavedCorrections) event.preventDefault(); };
