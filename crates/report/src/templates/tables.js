// Sorts, filters and saves tables. A table's data is its `columns`, its `rows` of cells as they are shown, and the `total`
// of the rows, of which the page may hold only some.
const FIRST_ROWS = 300;
const FILTER_FROM = 8;
const collator = new Intl.Collator("en", { numeric: true });

// `shown` gives the name of the file, and the columns and rows to save.
function saveTableButtons(shown) {
  const save = (extension, type, write) => () => {
    const { name, columns, rows } = shown();
    download(`${name}.${extension}`, type, write(columns, rows));
  };
  const buttons = [button("Save as CSV", save("csv", "text/csv", toCsv), "csv"), button("LaTeX", save("tex", "application/x-tex", toLatex), "latex")];
  return make("span", { className: "save" }, buttons);
}

async function readTable(block) {
  const column = ({ dataset, textContent }) => ({ keys: dataset.key.split("|"), format: dataset.format, heading: textContent });
  const first = [...block.querySelector("tbody").rows].map((row) => [...row.cells].map((cell) => cell.textContent));
  const rest = (await unpack(block)) ?? [[]];
  const rows = first.concat(rest[0].map((_, row) => rest.map((cells) => cells[row])));
  return { name: block.dataset.table, columns: [...block.querySelectorAll("th")].map(column), rows, total: Number(block.dataset.total) };
}

// `order` is a column's key, with a minus if it falls. Empty cells come last.
function sortedRows({ columns, rows }, order) {
  const index = columns.findIndex(({ keys }) => keys[0] === order.replace(/^-/, ""));
  if (index < 0) return rows;
  const [keyOf, compare] = isText(columns[index]) ? [String, collator.compare] : [numberIn, (a, b) => a - b];
  const isEmpty = (key) => key === "" || key === NOTHING || Number.isNaN(key);
  const sign = order.startsWith("-") ? -1 : 1;
  const keyed = rows.map((cells) => ({ cells, key: keyOf(cells[index]) }));
  keyed.sort((a, b) => isEmpty(a.key) - isEmpty(b.key) || sign * compare(a.key, b.key) || 0);
  return keyed.map(({ cells }) => cells);
}

// A verb's link opens its page at the count that the row is about.
function tableRow({ columns, groups }, cells) {
  const cellOf = (key) => cells[columns.findIndex(({ keys }) => keys[0] === key)];
  const row = cellOf("lemma") ? cellOf("slot") && fillerKey(cellOf) : (cellOf("measure") ?? cellOf("alternation") ?? cellOf("valency"));
  const cell = (column, index) => {
    const href = column.format === "link" && linkTo(column.keys[0], cells[index], { row, group: groups });
    const className = column.format === "long" ? "t long" : isText(column) ? "t" : "";
    return make("td", { className }, href ? make("a", { href }, cells[index]) : cells[index]);
  };
  return make("tr", {}, columns.map(cell));
}

class Table {
  order = "";
  limit = FIRST_ROWS;

  constructor(block, data) {
    Object.assign(this, { block, name: block.dataset.table, scroller: block.querySelector(".scroll") });
    const oninput = () => this.change();
    this.filter = make("input", { type: "search", placeholder: "Filter: word, word", ariaLabel: "Filter rows", autocapitalize: "none", oninput });
    this.least = make("input", { type: "number", min: 0, placeholder: 0, oninput });
    this.status = make("output");
    this.more = button("Show all", () => this.showAll(), "all");
    const unit = tokenCounter(data.columns)?.unit;
    const filters = [this.filter, unit && make("label", {}, "At least ", this.least, ` ${unit}`)];
    const save = saveTableButtons(() => ({ ...this.data, rows: this.kept }));
    const isLong = Math.max(data.total, Number(block.dataset.total)) >= FILTER_FROM;
    this.scroller.before(make("div", { className: "tools" }, isLong && filters, save, isLong && make("div", {}, this.status, " ", this.more)));
    this.scroller.after(make("p", { className: "aside keys" }, "The arrow keys move along the rows and the headings."));
    block.id = `table-${this.name}`;
    this.load(data);
  }

  load(data) {
    Object.assign(this, { data, searchable: null });
    const head = (column) => {
      const cell = make("th", { scope: "col", className: isText(column) ? "t" : "" }, button(column.heading, () => this.sortBy(column)));
      cell.dataset.key = column.keys.join("|");
      return cell;
    };
    this.heads = data.columns.map(head);
    this.block.querySelector("thead tr").replaceChildren(...this.heads);
    rove(this.block.querySelector("thead"), "button");
    this.show();
  }

  // What the address holds of it.
  get settings() {
    return { [`${this.name}.filter`]: this.filter.value, [`${this.name}.least`]: this.least.value, [`${this.name}.order`]: this.order };
  }

  follow(settings) {
    const wanted = ["filter", "least", "order"].map((key) => settings.get(`${this.name}.${key}`) ?? "");
    if ([this.filter.value, this.least.value, this.order].every((value, index) => value === wanted[index])) return;
    [this.filter.value, this.least.value, this.order] = wanted;
    this.show();
  }

  change() {
    this.limit = FIRST_ROWS;
    this.show();
    this.scroller.scrollTop = 0;
    changeAddress(this.settings, this.block.closest("#viewer") ? undefined : this.block.id);
  }

  // Names start from A, and numbers from the largest.
  sortBy(column) {
    const ways = isText(column) ? [column.keys[0], `-${column.keys[0]}`] : [`-${column.keys[0]}`, column.keys[0]];
    this.order = ways[Number(this.order === ways[0])];
    this.change();
  }

  showAll() {
    this.limit = Infinity;
    this.show();
    this.scroller.focus({ preventScroll: true });
  }

  show() {
    const { columns, rows, total } = this.data;
    const { keeps, said } = readFilter(this.filter.value, this.filter.value ? (this.searchable ??= searchableColumns(columns, rows)) : []);
    const counter = this.least.valueAsNumber > 0 && tokenCounter(columns);
    const kept = rows.filter((cells) => keeps(cells) && (!counter || counter.tokensOf(cells) >= this.least.valueAsNumber));
    this.kept = sortedRows({ columns, rows: kept }, this.order);
    columns.forEach(({ keys }, index) => (this.heads[index].ariaSort = this.order === keys[0] ? "ascending" : this.order === `-${keys[0]}` ? "descending" : null));
    const [body, shown] = [this.block.querySelector("tbody"), document.createDocumentFragment()];
    for (const cells of this.kept.slice(0, this.limit)) shown.append(tableRow(this.data, cells));
    body.replaceChildren(shown);
    rove(body, "a");
    this.more.hidden = kept.length <= this.limit;
    this.status.replaceChildren(
      `${kept.length < rows.length ? `${count(kept.length)} of ` : ""}${plural(rows.length, "row")}. ${said}`,
      total > rows.length ? make("b", {}, ` The page had no room for ${count(total - rows.length)} more, which the filter cannot find.`) : "",
      this.more.hidden ? "" : ` The first ${this.limit} are shown, and all are saved.`);
  }
}

// Gives what can `follow` an address and has `settings` for one.
async function enhanceTable(block) {
  const data = await readTable(block);
  return data.name === "group-comparisons" ? new Comparison(block, data) : new Table(block, data);
}

// The list of findings is saved as a table too, with its caveats.
function enhanceFindings(list) {
  const parts = ["verdict", "finding", "evidence", "note"];
  const columns = parts.map((part) => ({ keys: [part], heading: part[0].toUpperCase() + part.slice(1), format: "text" }));
  const cells = (item) => parts.map((part) => item.querySelector(`.${part}`)?.textContent.replace(/^[✓✗–] /, "") ?? "");
  list.after(make("div", { className: "tools" }, saveTableButtons(() => ({ name: list.dataset.name, columns, rows: [...list.children].map(cells) }))));
}
