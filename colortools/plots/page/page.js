// The controls, and showing the rows that they choose.
const ROWS_A_PAGE = 100, MOST_GROUP_BUTTONS = 200;
const NAMES = ["name"], NAMES_AND_PRODUCTS = ["name", "suggestions", "product"];
const ALL_COLUMNS = [...data.shown, "product"];

// What was chosen by a click. The search box and the menus hold the rest.
const choice = {
  sorted: null,       // all rows, by the column that was clicked
  centre: null,       // the row that was picked on the map
  finding: null,      // the one kind of finding on show
  groups: new Map(),  // for some columns, the one value on show
};
// What follows from that.
const view = {
  rows: [],        // on all pages
  start: 0,
  mapped: [],      // a pick on the map leaves its other dots there, to pick from next
  distances: null, // from the pick
  groups: null,
};
const reasonTotals = new Map(data.reasonTotals);
let findings = findingFilters();
const maps = [[byId("map"), byHueAndLightness], [byId("wheel"), byHueAndChroma]]
  .map(([canvas, project]) => new ColorMap(canvas, project, pick));

// The column of the group buttons: the one that is grouped by, or else the family.
const groupKey = () => byId("group-by").value || data.groups[0]?.[0];

// `control` is scrolled to the top if the rows would otherwise be out of sight.
function choose(changes, control = byId("finder")) {
  Object.assign(choice, changes);
  update();
  if (byId("results").getBoundingClientRect().top > innerHeight / 2) control.scrollIntoView();
}

// The nearest rows come first, so a pick undoes any sorting.
function pick(row) {
  showSorting(null, null);
  choose({ centre: row, sorted: null }, byId("maps"));
}

function chooseGroup(key, value) {
  if (choice.groups.get(key) === value) choice.groups.delete(key);
  else choice.groups.set(key, value);
  choose();
}

// A button counts the rows that a click on it would show, so it leaves out the choice of its own kind.
function update(start = 0) {
  const key = groupKey(), chosenGroups = [...choice.groups];
  const isInGroups = (row, except) => chosenGroups.every(([each, value]) => each === except || cellOf(each, row) === value);
  const withFinding = new Set(findings.get(choice.finding));
  const hasFinding = row => choice.finding === null || withFinding.has(row);
  const worstFirst = [...withFinding, ...allRows.filter(row => !withFinding.has(row))];
  let rows = searched(choice.sorted ?? worstFirst);
  view.mapped = rows.filter(row => hasFinding(row) && isInGroups(row));
  view.distances = choice.centre === null ? null : near(rows, choice.centre);
  if (view.distances) rows = choice.sorted ? rows.filter(row => view.distances.has(row)) : [...view.distances.keys()];
  showFindings(new Set(rows.filter(row => isInGroups(row))));

  rows = rows.filter(row => hasFinding(row) && isInGroups(row, key));
  view.groups = view.distances ? grouped(rows, key) : largestFirst(grouped(rows, key));
  if (byId("group-by").value) rows = [...view.groups.values()].flat();
  view.rows = rows.filter(row => isInGroups(row));
  showPick();
  showGroups();
  drawMaps();
  showPage(start < view.rows.length ? start : 0);
}

// The best matches come first, unless the rows were sorted.
function searched(rows) {
  const { selectedIndex, value } = byId("search-in");
  const scopes = [[NAMES, NAMES_AND_PRODUCTS, ALL_COLUMNS], [ALL_COLUMNS]][selectedIndex] ?? [[value]];
  const found = search(byId("search").value, scopes);
  const matches = found ? rows.filter(row => found.ratings[row]) : rows;
  byId("widened").hidden = !found || !matches.length || found.scope === scopes[0];
  return found && !choice.sorted ? matches.sort((a, b) => found.ratings[b] - found.ratings[a]) : matches;
}

function drawMaps() {
  for (const map of maps) map.draw(view.mapped);
}

function showPick() {
  const { centre } = choice;
  byId("near").hidden = centre === null;
  distanceHeader.remove();
  if (centre === null) return;
  const color = data.colors[centre];
  byId("near").replaceChildren(swatch(oneColor(color)), `Within ${NEAR} of ${nameOf(centre).slice(0, 30) || color} ✕`);
  byId("head").firstChild.after(distanceHeader);
}

// Buttons are made once and then only relabelled, so that the one with the keyboard's focus keeps it.
function makeButtons() {
  const key = groupKey(), values = key ? [...largestFirst(grouped(allRows, key)).keys()] : [];
  const groupButton = value => element("button", { value, onclick: () => chooseGroup(key, value) });
  const findingButton = value => element("button", {
    value,
    onclick: () => choose({ finding: choice.finding === value ? null : value }),
  });
  const heading = { family: "family of the name", color_family: "family of the colour" };
  byId("groups").replaceChildren(small(meanings.has(key) && heading[key] || key || ""),
    ...values.slice(0, MOST_GROUP_BUTTONS).map(groupButton));
  byId("findings").replaceChildren(small("to look at"), ...[...findings.keys()].map(findingButton));
}

function showButton(button, label, count, isChosen) {
  button.replaceChildren(...label);
  button.ariaPressed = isChosen;
  button.hidden = !count && !isChosen;
}

function showFindings(candidates) {
  for (const button of byId("findings").querySelectorAll("button")) {
    const count = findings.get(button.value).filter(row => candidates.has(row)).length;
    // A piped report holds only the worst of a list's findings.
    const total = reasonTotals.get(button.value), isPartial = total > findings.get(button.value).length;
    const counted = withCommas(count) + (isPartial ? ` of ${withCommas(total)}` : "");
    showButton(button, [`${button.value} `, small(counted)], count, button.value === choice.finding);
  }
}

// A group that was chosen under another column still holds, and gets a button to undo it.
function showGroups() {
  const key = groupKey();
  for (const button of byId("groups").querySelectorAll("button")) {
    const count = view.groups.get(button.value)?.length ?? 0;
    showButton(button, groupLabel(key, button.value, count), count, button.value === choice.groups.get(key));
  }
  byId("held").replaceChildren(...[...choice.groups].filter(([other]) => other !== key).map(([other, value]) =>
    element("button", { ariaPressed: true, onclick: () => chooseGroup(other, value) }, `${other}: ${value || "none"} ✕`)));
}

// The reader stays where they were, at the row that they corrected.
function showCorrections(row) {
  const { scrollTop } = byId("results");
  findings = findingFilters();
  searchTexts.clear();
  if (!data.colors[choice.centre]) choice.centre = null;
  makeButtons();
  update(view.start);
  byId("results").scrollTop = scrollTop;
  document.querySelector(`.correct[value="${row}"]`)?.focus({ preventScroll: true });
  byId("download-corrections").hidden = !corrections.size;
  byId("download-corrections").textContent = `Download corrections (${withCommas(corrections.size)})`;
}

function showPage(start) {
  const key = byId("group-by").value, asTable = byId("view").value === "table";
  const rows = view.rows.slice(start, start + ROWS_A_PAGE), end = start + rows.length, total = view.rows.length;
  const elements = rows.flatMap((row, place) => {
    const distance = view.distances?.get(row), value = cellOf(key, row);
    const made = asTable ? tableRow(row, distance) : listTile(row, distance);
    if (!key || (place && value === cellOf(key, rows[place - 1]))) return made;
    const label = element("span", {}, ...groupLabel(key, value, view.groups.get(value).length));
    const heading = asTable
      ? element("tr", {}, element("th", { colSpan: byId("head").children.length }, label))
      : element("h3", {}, label);
    return [heading, made];
  });
  view.start = start;
  byId("table").hidden = !asTable;
  byId("body").replaceChildren(...asTable ? elements : []);
  byId("swatches").replaceChildren(...asTable ? [] : elements);
  byId("results").scrollTop = 0;
  byId("status").textContent = end ? `${withCommas(start + 1)}–${withCommas(end)} of ${withCommas(total)}` : "No row matches";
  // Not `disabled`, which would take the keyboard's focus away.
  byId("previous").ariaDisabled = start === 0;
  byId("next").ariaDisabled = end === total;
  byId("download").ariaDisabled = !total;
  byId("download").title = `The ${withCommas(total)} rows on show, from all pages`;
}

function turnPage(pages) {
  const start = view.start + pages * ROWS_A_PAGE;
  if (start >= 0 && start < view.rows.length) showPage(start);
}

function showSorting(th, order) {
  for (const each of byId("head").children) each.ariaSort = each === th ? order : null;
}

// Clicks on a header sort up, then down, and then bring back the list's own order.
function sort(th, key) {
  const order = { null: "ascending", ascending: "descending", descending: null }[th.ariaSort];
  showSorting(th, order);
  choose({ sorted: order && sortedBy(key, order === "descending") });
}

function download() {
  const part = [choice.finding, ...choice.groups.values()].filter(Boolean).join(", ");
  if (view.rows.length) saveRows(view.rows, part || "rows");
}

function onKey(event) {
  if (byId("correction").open) return;
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  } else if (event.key === "Escape") {
    byId("search").value = "";
    Object.assign(choice, { centre: null, finding: null, groups: new Map() });
    update();
  }
}

function header(key) {
  const th = element("th", { className: decimals.has(key) ? "number" : "", scope: "col", title: meanings.get(key) ?? "" });
  th.append(element("button", { onclick: () => sort(th, key) }, key));
  return th;
}

const distanceHeader = element("th", { className: "number", scope: "col", title: "CIEDE2000 from the picked colour" }, "away");
byId("head").append(...data.shown.map(header));
byId("weakest")?.append(...data.weakest.map(({ row, because, colors }) => tile(row, [because], colors?.map(oneColor))));

// A phone has no room for a table's columns. Totals have no names, and would make empty tiles.
if (matchMedia("(max-width: 50rem)").matches && allRows.some(row => nameOf(row) || data.colors[row])) byId("view").value = "swatches";

byId("search").oninput = byId("search-in").onchange = () => choose();
byId("group-by").onchange = () => { makeButtons(); choose(); };
byId("view").onchange = () => showPage(view.start);
byId("near").onclick = () => choose({ centre: null });
byId("previous").onclick = () => turnPage(-1);
byId("next").onclick = () => turnPage(1);
byId("download").onclick = download;
byId("download-corrections").onclick = saveCorrections;
document.onkeydown = onKey;
window.onresize = drawMaps;
// After Back, the browser refills the controls once this script has run, and before this event.
window.onpageshow = () => { makeButtons(); update(); };
