// The controls, and showing the rows that they choose.
const ROWS_A_PAGE = 100, MOST_GROUP_BUTTONS = 200;
const NAMES = ["name"], NAMES_AND_PRODUCTS = ["name", "suggestions", "product"];
const ALL_COLUMNS = [...data.shown, "product"];

// What was chosen by a click. The search box and the menus hold the rest.
const choice = {
  sorted: null,  // all rows, by the column that was clicked
  centre: null,  // the row that was picked on the map
  group: null,   // the one group on show
};
// What follows from that.
const view = {
  rows: [],        // on all pages
  start: 0,
  mapped: [],      // a pick on the map leaves its other dots there, to pick from next
  distances: null, // from the pick
  groups: null,
};
const maps = [[byId("map"), byHueAndLightness], [byId("wheel"), byHueAndChroma]]
  .map(([canvas, project]) => new ColorMap(canvas, project, row => choose({ centre: row }, byId("maps"))));

// The column of the group buttons: the one that is grouped by, or else the family.
const groupKey = () => byId("group-by").value || data.groups[0]?.[0];

// `control` is scrolled to the top if the rows would otherwise be out of sight.
function choose(changes, control = byId("finder")) {
  Object.assign(choice, changes);
  update();
  if (byId("results").getBoundingClientRect().top > innerHeight / 2) control.scrollIntoView();
}

function update() {
  const key = groupKey(), isInGroup = row => choice.group === null || cellOf(key, row) === choice.group;
  let rows = searched(choice.sorted ?? allRows);
  view.mapped = rows.filter(isInGroup);
  view.distances = choice.centre === null ? null : near(rows, choice.centre);
  if (view.distances) rows = choice.sorted ? rows.filter(row => view.distances.has(row)) : [...view.distances.keys()];
  view.groups = grouped(rows, key);
  if (byId("group-by").value) rows = [...view.groups.values()].flat();
  view.rows = rows.filter(isInGroup);
  showPick();
  showGroupCounts();
  drawMaps();
  showPage(0);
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

function makeGroupButtons() {
  const key = groupKey(), values = key ? [...grouped(allRows, key).keys()] : [];
  const buttons = values.slice(0, MOST_GROUP_BUTTONS).map(value => element("button", {
    value,
    onclick: () => choose({ group: choice.group === value ? null : value }),
  }));
  const heading = { family: "family of the name", color_family: "family of the colour" };
  byId("groups").replaceChildren(small(meanings.has(key) && heading[key] || key || ""), ...buttons);
}

function showGroupCounts() {
  for (const button of byId("groups").querySelectorAll("button")) {
    const count = view.groups.get(button.value)?.length ?? 0, isChosen = button.value === choice.group;
    button.replaceChildren(...groupLabel(groupKey(), button.value, count));
    button.ariaPressed = isChosen;
    button.hidden = !count && !isChosen;
  }
}

function showPage(start) {
  const key = byId("group-by").value, asTable = byId("view").value === "table";
  const rows = view.rows.slice(start, start + ROWS_A_PAGE), end = start + rows.length, total = view.rows.length;
  const elements = rows.flatMap((row, place) => {
    const distance = view.distances?.get(row), value = cellOf(key, row);
    const made = asTable ? tableRow(row, distance) : tile(row, view.distances && `${distance.toFixed(1)} away`);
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

// Up, then down, then the list's own order.
function sort(th, key) {
  const order = { null: "ascending", ascending: "descending", descending: null }[th.ariaSort];
  for (const other of byId("head").children) other.ariaSort = null;
  th.ariaSort = order;
  choose({ sorted: order && sortedBy(key, order === "descending") });
}

function download() {
  if (!view.rows.length) return;
  const href = URL.createObjectURL(new Blob([csvOf(view.rows)], { type: "text/csv" }));
  element("a", { href, download: `${document.title}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function onKey(event) {
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  } else if (event.key === "Escape") {
    byId("search").value = "";
    Object.assign(choice, { centre: null, group: null });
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
byId("weakest")?.append(...data.weakest.map(({ row, because, colors }) => tile(row, because, colors?.map(oneColor))));

byId("search").oninput = byId("search-in").onchange = () => choose();
byId("group-by").onchange = () => { makeGroupButtons(); choose({ group: null }); };
byId("view").onchange = () => showPage(view.start);
byId("near").onclick = () => choose({ centre: null });
byId("previous").onclick = () => turnPage(-1);
byId("next").onclick = () => turnPage(1);
byId("download").onclick = download;
document.onkeydown = onKey;
window.onresize = drawMaps;
// After Back, the browser refills the controls once this script has run, and before this event.
window.onpageshow = () => { makeGroupButtons(); update(); };
