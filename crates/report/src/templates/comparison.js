// Shows the two groups that the reader chooses, from a table that has each pair once.

const negated = (number) => (number.startsWith("-") ? number.slice(1) : /[1-9]/.test(number) ? `-${number}` : number);

function turnedRound(row) {
  const interval = row.difference_low.split(" to ").map(negated).reverse().join(" to ");
  return { ...row, a: row.b, b: row.a, n_a: row.n_b, n_b: row.n_a, difference: negated(row.difference), difference_low: interval };
}

class Comparison {
  constructor(block, { name, columns, rows }) {
    const keys = columns.map((column) => column.keys[0]);
    this.name = name;
    this.columns = columns.slice(0, keys.indexOf("group_a"));
    this.rows = rows.map((cells) => Object.fromEntries(keys.map((key, index) => [key, cells[index]])));
    this.largest = [this.rows[0].group_a, this.rows[0].group_b];
    const groups = distinct(this.rows.flatMap((row) => [row.group_a, row.group_b])).sort(collator.compare);
    this.menus = ["First group", "Second group"].map((ariaLabel, side) =>
      make("select", { ariaLabel, onchange: () => this.change() }, groups.map((group) => new Option(group, group, false, group === this.largest[side]))));
    this.summary = make("p", { ariaLive: "polite" });
    block.prepend(make("p", { className: "pair" }, "Compare ", this.menus[0], " with ", this.menus[1]), this.summary);
    this.table = new Table(block, this.chosen());
  }

  get pair() {
    return this.menus.map((menu) => menu.value);
  }

  get settings() {
    return { ...this.table.settings, compare: this.pair.every((group, side) => group === this.largest[side]) ? [] : this.pair };
  }

  follow(settings) {
    const asked = settings.getAll("compare");
    const isOffered = asked.length === 2 && asked.every((group) => [...this.menus[0].options].some(({ value }) => value === group));
    const pair = isOffered ? asked : this.largest;
    if (pair.some((group, side) => group !== this.pair[side])) {
      this.menus.forEach((menu, side) => (menu.value = pair[side]));
      this.table.load(this.chosen());
    }
    if (asked.length && !isOffered) this.summary.prepend(make("b", {}, `This page cannot compare ${asked.join(" with ")}. `));
    this.table.follow(settings);
  }

  change() {
    this.table.load(this.chosen());
    changeAddress(this.settings, this.table.block.id);
  }

  // The table of the chosen pair, which is also summed up above it.
  chosen() {
    const [a, b] = this.pair;
    const between = (first, second) => this.rows.filter((row) => row.group_a === first && row.group_b === second);
    const rows = [...between(a, b), ...between(b, a).map(turnedRound)];
    const { found, rates = "0", one_document: isOneDocument } = rows[0] ?? {};
    if (!rows.length) this.summary.replaceChildren(a === b ? "Choose two different groups." : "No verb has enough tokens in both.");
    else {
      const caveat = isOneDocument === "yes" ? " One of the groups is a single document, and a finding may hold for that document alone." : "";
      this.summary.replaceChildren(make("b", {}, `${found} of ${rates} rates differ`), ` between ${a} and ${b}, with a q under 0.05.${caveat}`);
    }
    const named = { a: [a, a], b: [b, b], n_a: [`Tokens, ${a}`, `n_${a}`], n_b: [`Tokens, ${b}`, `n_${b}`] };
    const column = (usual) => {
      const [heading, name] = named[usual.keys[0]] ?? [];
      return heading ? { ...usual, heading, names: [name] } : usual;
    };
    const cells = rows.map((row) => this.columns.map(({ keys }) => row[keys[0]]));
    return { name: `${this.name}-${a}-${b}`, columns: this.columns.map(column), rows: cells, total: numberIn(rates), groups: [a, b] };
  }
}
