// Reads what is typed into a table's filters.
//
// A term is a word, or several that are a cell together. It belongs to the first column that has it as a whole cell,
// or else as a word of a cell, or else as the start of one; `*` stands for any letters, and `heading:term` names the
// column. Terms of one column are alternatives, and a row must satisfy every column.

const wordsIn = (text) => text.split(/[^\p{L}\p{N}']+/u);

function waysToMatch(term) {
  if (!term.includes("*")) {
    const starts = (cell) => [cell, ...wordsIn(cell)].some((word) => word.startsWith(term));
    return [(cell) => cell === term, (cell) => wordsIn(cell).includes(term), starts];
  }
  const parts = term.split(/\*+/).map((part) => part.replace(/[$(-+.?[-^{-}]/g, "\\$&"));
  const pattern = new RegExp(`^${parts.join(".*")}$`);
  return [(cell) => pattern.test(cell)];
}

// Each column of text, with its different cells in lower case.
function searchableColumns(columns, rows) {
  const searchable = (column, index) => ({ ...column, index, cells: new Set(rows.map((cells) => cells[index].toLowerCase())) });
  return columns.flatMap((column, index) => (isText(column) ? [searchable(column, index)] : []));
}

function termsIn(text, columns) {
  const isCell = (phrase) => columns.some(({ cells }) => cells.has(phrase));
  return text.toLowerCase().split(/[,;]/).flatMap((part) => {
    const [words, terms] = [part.split(/\s+/).filter(Boolean), []];
    while (words.length) {
      let length = words.length;
      while (length > 1 && !isCell(words.slice(0, length).join(" "))) length--;
      terms.push(words.splice(0, length).join(" "));
    }
    return terms;
  });
}

// The column that a term belongs to, and the cells that it keeps.
function placeOf(term, columns) {
  const [, name, rest] = term.match(/^([^:]+):(.+)$/) ?? [];
  const named = columns.filter(({ heading, keys }) => [heading.toLowerCase(), keys[0]].includes(name));
  if (named.length) return placeOf(rest, named);
  for (const matches of waysToMatch(term)) {
    for (const column of columns) {
      const cells = [...column.cells].filter(matches);
      if (cells.length) return { column, cells, term };
    }
  }
  return null;
}

// Whether a row is kept, and the filter in words.
function readFilter(text, columns) {
  const [wanted, unknown] = [new Map(), []];
  for (const typed of termsIn(text, columns)) {
    const { column, cells, term } = placeOf(typed, columns) ?? {};
    if (!column) {
      unknown.push(typed);
      continue;
    }
    if (!wanted.has(column)) wanted.set(column, { cells: new Set(), terms: [] });
    cells.forEach((cell) => wanted.get(column).cells.add(cell));
    wanted.get(column).terms.push(cells.includes(term) || term.includes("*") ? term : `${term}…`);
  }
  const conditions = [...wanted];
  const said = conditions.map(([{ heading }, { terms }]) => `${heading}: ${terms.join(" or ")}.`);
  if (unknown.length) said.push(`No row has “${unknown.join("” or “")}”.`);
  const holds = (row) => conditions.every(([{ index }, { cells }]) => cells.has(row[index].toLowerCase()));
  return { keeps: unknown.length && !conditions.length ? () => false : holds, said: said.join(" ") };
}

// How to count a row's own tokens, if the table has any, and what to call them.
function tokenCounter(columns) {
  const ways = [
    { keys: ["count"], join: Math.max, unit: "tokens" },
    { keys: ["n_first", "n_second"], join: (first, second) => first + second, unit: "tokens" },
    { keys: ["n_a", "n_b"], join: Math.min, unit: "tokens on each side" },
    { keys: ["n"], join: Math.max, unit: "tokens" },
  ];
  for (const { keys, join, unit } of ways) {
    const places = keys.map((key) => columns.findIndex((column) => column.keys[0] === key));
    if (!places.includes(-1)) return { unit, tokensOf: (cells) => join(...places.map((place) => numberIn(cells[place]))) };
  }
  return null;
}
