// Writes what a table shows as CSV.

// A cell as the CSV files have it: no thousands marks, shares as fractions, and no text that a spreadsheet would run.
function plainCell(text, format) {
  if (text === undefined || text === NOTHING) return "";
  if (format === "yes") return String(text === "yes");
  if (format === "percent" || format === "points") return (numberIn(text) / 100).toFixed(3);
  if (!isText({ format })) return text.replaceAll(",", "");
  const inert = /^\s*[=+\-@]./.test(text) ? `'${text}` : text;
  return /[",\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

// A column is headed by its `names`, or else by its keys.
function toCsv(columns, rows) {
  const cellsOf = ({ keys, format }, text) => {
    const parts = keys.length > 1 ? text.split(" to ") : [text];
    return keys.map((_, index) => plainCell(parts[index], format));
  };
  const lines = rows.map((cells) => columns.flatMap((column, index) => cellsOf(column, cells[index])));
  lines.unshift(columns.flatMap(({ keys, names = keys }) => names.map((name) => plainCell(name, "text"))));
  const notice = syntheticNotice();
  if (notice) lines.forEach((line, index) => line.push(index ? notice : "synthetic"));
  return lines.map((line) => `${line.join(",")}\n`).join("");
}
