// Writes what a table shows as LaTeX that needs only booktabs and fits the page of the article class. Long text wraps.
// A table that is still too wide comes in blocks, each with the first columns again, and a long one in parts.

// In points, at \footnotesize: the line less a margin for error, the gap between columns, a digit, and a wrapped column.
const TYPE = { line: 335, gap: 6, digit: 4.26, wrapped: 58 };
const MOST_LINES = 40;
const LONGEST_WORD = 9;
// The widths of Computer Modern's letters, or a little more, in digits. The rest are as wide as the widest.
const LETTER_WIDTHS = [[/[il.,:;'[\]]/, 0.58], [/[ fjrstI()_]/, 0.8], [/[\dacegoz–]/, 1], [/[mw%+<=-]/, 1.68], [/[a-z]/, 1.12], [/[A-LN-VX-Z]/, 1.56]];
const LATEX_SIGNS = {
  "\\": "\\textbackslash{}", "~": "\\textasciitilde{}", "^": "\\textasciicircum{}", "<": "\\textless{}", ">": "\\textgreater{}",
  "|": "\\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}", "≥": "$\\ge$", "≤": "$\\le$", "−": "$-$", "±": "$\\pm$", "–": "--", "\n": " ",
};

const forLatex = (text) => text.replace(/[&%$#_{}\\~^<>|[\]*≥≤−±–\n]/g, (sign) => LATEX_SIGNS[sign] ?? `\\${sign}`);
const printedWidth = (text) => TYPE.digit * total([...text], (letter) => LETTER_WIDTHS.find(([kind]) => kind.test(letter))?.[1] ?? 2.06);
const widest = (texts) => distinct(texts).reduce((most, text) => Math.max(most, printedWidth(text)), 0);
const blockWidth = (columns) => total(columns, ({ width }) => width + TYPE.gap) - TYPE.gap;

// A column has its `cells`, the `whole` width that they would like, and the least `width` that they can do with.
function printedColumn(column, cells) {
  if (column.keys.length > 1) cells = cells.map((cell) => cell.replace(/(.*) to (.*)/, "[$1, $2]"));
  if (!isText(column)) cells = cells.map((cell) => cell.replaceAll("-", "−"));
  const heading = widest(column.heading.split(" "));
  const whole = Math.max(heading, widest(cells));
  return { ...column, cells, whole, width: isText(column) ? Math.max(heading, Math.min(whole, TYPE.wrapped)) : whole };
}

function inBlocks(columns) {
  const isKey = (_, index) => columns.slice(0, index + 1).every(isText) && blockWidth(columns.slice(0, index + 1)) <= 0.65 * TYPE.line;
  const keys = columns.filter(isKey);
  const blocks = [[...keys]];
  columns.forEach((column, index) => {
    if (index < keys.length) return;
    // An interval stays beside its estimate.
    const pair = columns[index + 1]?.keys.length > 1 ? [column, columns[index + 1]] : [column];
    if (blocks.at(-1).length > keys.length && blockWidth([...blocks.at(-1), ...pair]) > TYPE.line) blocks.push([...keys]);
    blocks.at(-1).push(column);
  });
  return blocks.map(widened);
}

// The spare room goes first to the columns that need little of it, so that few wrap.
function widened(block) {
  const columns = block.map((column) => ({ ...column }));
  const wanting = columns.filter(({ whole, width }) => whole > width).sort((a, b) => a.whole - b.whole);
  wanting.forEach((column, place) => {
    column.width = Math.min(column.whole, column.width + (TYPE.line - blockWidth(columns)) / (wanting.length - place));
  });
  return columns.map((column) => ({ ...column, wraps: column.whole > column.width }));
}

function printedHeading(column) {
  const lines = [];
  for (const word of column.heading.split(" ")) {
    const fits = lines.length && printedWidth(`${lines.at(-1)} ${word}`) <= column.width;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
  }
  return lines.length > 1 ? `\\shortstack[${isText(column) ? "l" : "r"}]{${lines.map(forLatex).join("\\strut\\\\")}}` : forLatex(column.heading);
}

// A wrapped cell may break after the marks that join words, and as a last resort within a long word.
function printedCell(text, { wraps, width }) {
  if (!wraps) return forLatex(text);
  const piece = new RegExp(`[^_/+]{1,${LONGEST_WORD}}[_/+]?|.`, "gu");
  const word = (letters) => (printedWidth(letters) < width ? forLatex(letters) : letters.match(piece).map(forLatex).join("\\allowbreak{}"));
  return `\\raggedright ${text.split(/\s/).map(word).join(" ")}`;
}

function printedBlock(columns) {
  const alignment = columns.map((column) => (column.wraps ? `p{${column.width.toFixed(1)}pt}` : isText(column) ? "l" : "r"));
  const line = (cells) => `${cells.join(" & ")} \\tabularnewline\n`;
  const parts = [{ lines: 0, text: "" }];
  columns[0].cells.forEach((_, row) => {
    const lines = Math.max(...columns.map(({ cells, width, wraps }) => (wraps ? Math.ceil((1.2 * printedWidth(cells[row])) / width) : 1)));
    if (parts.at(-1).lines && parts.at(-1).lines + lines > MOST_LINES) parts.push({ lines: 0, text: "" });
    parts.at(-1).lines += lines;
    parts.at(-1).text += line(columns.map((column) => printedCell(column.cells[row], column)));
  });
  const start = `\\noindent\\begin{tabular}{@{}${alignment.join("")}@{}}\n\\toprule\n${line(columns.map(printedHeading))}\\midrule\n`;
  return parts.map(({ text }) => `${start}${text}\\bottomrule\n\\end{tabular}\n`);
}

function toLatex(columns, rows) {
  const printed = columns.map((column, index) => printedColumn(column, rows.map((cells) => cells[index])));
  const parts = inBlocks(printed).flatMap(printedBlock);
  if (syntheticNotice()) parts.push(`\\noindent ${forLatex(syntheticNotice())}\n`);
  const start = `% Needs \\usepackage{booktabs}.\n\\begingroup\\footnotesize\\setlength{\\tabcolsep}{${TYPE.gap / 2}pt}\n`;
  return `${start}${parts.join("\\par\\medskip\n")}\\endgroup\n`;
}
