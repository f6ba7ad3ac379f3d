// Finding rows by what is typed.
const OTHER_SPELLINGS = { "ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "gray": "grey", "&": " and " };
const HAS_OTHER_SPELLING = new RegExp(Object.keys(OTHER_SPELLINGS).join("|"), "g");

// Words with one space between them, without accents or punctuation. The point in 1.5 stays.
const plainWords = text => text
  .replace(/[^\0-\x7f]/g, letter => data.folded[letter] ?? letter)
  .replace(/['`]/g, "")
  .replace(/(\d)[.,](?=\d)|[\p{P}\s]+/gu, (_, digit) => digit ? `${digit}.` : " ")
  .trim();

// Grün is both "grun" and "gruen". The first spelling stays, so that "stingra" finds Stingray.
function spellings(text) {
  const lower = text.replaceAll("´", "'").normalize("NFKC").toLowerCase();
  const other = lower.replace(HAS_OTHER_SPELLING, found => OTHER_SPELLINGS[found]);
  return other === lower ? [plainWords(lower)] : [plainWords(lower), plainWords(other)];
}

// For each row, the spellings of those columns, one to a line.
const searchTexts = new Map();
function searchTextsOf(keys) {
  const id = JSON.stringify(keys);
  if (!searchTexts.has(id)) {
    searchTexts.set(id, allRows.map(row => spellings(keys.map(key => cellOf(key, row)).join(" ")).join("\n")));
  }
  return searchTexts.get(id);
}

// Rates a text: 3 if it is the query, 2 if it has the query's words, 1 if it has them inside longer words, else 0.
function rater(query) {
  // However it is spaced, so that "seagreen" is "sea green".
  const anySpacing = text => [...text.replaceAll(" ", "")].map(c => c.replace(/[$+.^|]/, "\\$&")).join(" ?");
  const whole = new RegExp(`^${anySpacing(query)}$`, "m");
  const words = query.split(" ").map(word => [word, new RegExp(`(^| )${anySpacing(word)}( |$)`, "m")]);
  return text => {
    if (whole.test(text)) return 3;
    if (words.every(([, pattern]) => pattern.test(text))) return 2;
    return words.every(([word, pattern]) => text.includes(word) || pattern.test(text)) ? 1 : 0;
  };
}

// The rows that match in the first of `scopes` where any does. A scope is a list of columns.
// Returns the rating of each such row, and that scope; or null if the query has no words.
function search(query, scopes) {
  const raters = spellings(query).filter(Boolean).map(rater);
  if (!raters.length) return null;
  for (const scope of scopes) {
    const ratings = searchTextsOf(scope).map(text => Math.max(...raters.map(rate => rate(text))));
    if (ratings.some(Boolean) || scope === scopes.at(-1)) return { ratings, scope };
  }
}
