// The controls, and showing the rows that they choose.
const PAGE = 100;
const state = {
  ordered: allRows,  // by the column that was clicked
  centre: null,      // the row that was picked on the map
  group: null,       // the one group on show
  mapped: allRows,   // a pick on the map leaves its other dots there, to pick from next
  chosen: allRows,   // the rows on show, on all pages
  counts: new Map(), // of those, by group
  start: 0,
};
const maps = [[byId("map"), byHueAndLightness], [byId("wheel"), byHueAndChroma]]
  .map(([canvas, project]) => new ColorMap(canvas, project, row => choose({ centre: row })));

// The field of the group buttons: the one that is grouped by, or else the family.
const groupKey = () => byId("group-by").value || groups.keys().next().value;

function choose(changes = {}) {
  Object.assign(state, changes);
  let rows = search(state.ordered, byId("search").value, byId("search-in").value);
  state.mapped = rows.filter(row => state.group === null || cellOf(groupKey(), row) === state.group);
  if (state.centre !== null) {
    const nearRows = near(rows, state.centre), isNear = new Set(nearRows);
    rows = state.ordered === allRows ? nearRows : rows.filter(row => isNear.has(row));
    byId("near").textContent = `Near ${nameOf(state.centre).slice(0, 30) || data.colors[state.centre]} ✕`;
  }
  byId("near").hidden = state.centre === null;
  if (groupKey()) {
    const members = gathered(rows, groupKey());
    state.counts = new Map([...members].map(([value, own]) => [value, own.length]));
    if (state.group !== null) rows = members.get(state.group);
    else if (byId("group-by").value) rows = [...members.values()].flat();
    showGroupCounts();
  }
  state.chosen = rows;
  drawMaps();
  showPage(0);
}

function drawMaps() {
  for (const map of maps) map.draw(state.mapped);
}

function makeGroupButtons() {
  const values = groupKey() ? [...groups.get(groupKey()).keys()] : [];
  byId("groups").replaceChildren(element("small", {}, groupKey() ?? ""), ...values.map(value => element("button", {
    value,
    onclick: () => choose({ group: state.group === value ? null : value }),
  })));
}

function showGroupCounts() {
  for (const button of byId("groups").querySelectorAll("button")) {
    button.replaceChildren(...groupLabel(groupKey(), button.value, state.counts.get(button.value)));
    button.ariaPressed = button.value === state.group;
  }
}

function showPage(start) {
  const { chosen } = state, key = byId("group-by").value, asTable = byId("view").value === "table";
  const rows = chosen.slice(start, start + PAGE), end = start + rows.length;
  const elements = rows.flatMap((row, place) => {
    const made = asTable ? tableRow(row) : tile(row), value = cellOf(key, row);
    if (!key || (place && value === cellOf(key, rows[place - 1]))) return made;
    const label = groupLabel(key, value, state.counts.get(value));
    const heading = asTable
      ? element("tr", {}, element("th", { colSpan: data.shown.length }, ...label))
      : element("h3", {}, ...label);
    return [heading, made];
  });
  state.start = start;
  byId("scroll").hidden = !asTable;
  byId("scroll").scrollTop = 0;
  byId("body").replaceChildren(...asTable ? elements : []);
  byId("swatches").replaceChildren(...asTable ? [] : elements);
  byId("status").textContent = end ? `${counted(start + 1)}–${counted(end)} of ${counted(chosen.length)}` : "No row matches";
  // Not `disabled`, which would take the keyboard's focus away.
  byId("previous").ariaDisabled = start === 0;
  byId("next").ariaDisabled = end === chosen.length;
  byId("download").ariaDisabled = !chosen.length;
  byId("download").title = `The ${counted(chosen.length)} rows on show, from all pages`;
}

function turnPage(pages) {
  const start = state.start + pages * PAGE;
  if (start < 0 || start >= state.chosen.length) return;
  showPage(start);
  if (byId("list").getBoundingClientRect().top < 0) byId("list").scrollIntoView();
}

// Up, then down, then the list's own order.
function sort(th, key) {
  const order = { null: "ascending", ascending: "descending", descending: null }[th.ariaSort];
  for (const other of byId("head").children) other.ariaSort = null;
  th.ariaSort = order;
  choose({ ordered: order ? sortedBy(key, order === "descending") : allRows });
}

function download() {
  if (!state.chosen.length) return;
  const href = URL.createObjectURL(new Blob([csvOf(state.chosen)], { type: "text/csv" }));
  element("a", { href, download: `${document.title}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function onKey(event) {
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  } else if (event.key === "Escape") {
    byId("search").value = "";
    choose({ centre: null, group: null });
  }
}

for (const key of data.shown) {
  const th = element("th", { className: decimalPlaces.has(key) ? "number" : "", scope: "col" });
  th.append(element("button", { onclick: () => sort(th, key) }, key));
  byId("head").append(th);
}
byId("search-in").append(...data.shown.map(key => new Option(key, key)));
byId("group-by").append(...[...groups.keys()].map(key => new Option(key, key)));
byId("group-by").parentNode.hidden = !groups.size;
byId("maps").hidden = !data.colors.some(Boolean);
byId("audit").hidden = !data.worst.length;
byId("worst").append(...data.worst.map(row => tile(row, `\nfit ${Number(cellOf("fit", row)).toFixed(4)}`)));

byId("search").oninput = byId("search-in").onchange = () => choose();
byId("group-by").onchange = () => { makeGroupButtons(); choose({ group: null }); };
byId("view").onchange = () => showPage(state.start);
byId("near").onclick = () => { choose({ centre: null }); byId("search").focus(); };
byId("previous").onclick = () => turnPage(-1);
byId("next").onclick = () => turnPage(1);
byId("download").onclick = download;
document.onkeydown = onKey;
window.onresize = drawMaps;
makeGroupButtons();
choose();
