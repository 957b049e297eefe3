// Shows the sentences behind the count that the reader chooses on a verb's page.
const MOST_SENTENCES = 3;

// A quotation is its group, its source, then pieces of text. A marked piece is a pair of its text and its slot, which the verb lacks.
function quotation([group, source, ...pieces]) {
  const show = (piece) => {
    if (typeof piece === "string") return piece;
    return [make("mark", { className: piece[1] ? "" : "v" }, piece[0]), piece[1] && make("sub", {}, piece[1])];
  };
  return make("blockquote", {}, pieces.map(show), make("small", {}, group && [make("b", {}, group), " · "], source));
}

// About `most` sentences for a count, but one of each ticked group at least.
function quotesFor(verb, key, most) {
  const all = (verb.examples[key] ?? []).map((index) => verb.quotes[index]);
  const byGroup = verb.groups.length ? verb.ticked.map((name) => all.filter(([group]) => group === name)).filter(({ length }) => length) : [all];
  return byGroup.flatMap((quotes) => quotes.slice(0, Math.ceil(most / byGroup.length)));
}

// A section in which rows can be chosen. Its panel stands beside them, or on a narrow screen rises over their foot.
class Chooser {
  rows = [];

  constructor(verb) {
    this.verb = verb;
    this.panel = make("div", { className: "sentences", ariaLive: "polite", hidden: !verb.mayQuote });
  }

  // `name` stands for the row in the address. Each of its `counts` is a heading and the key of its examples.
  offer(element, name, counts) {
    const row = { element, counts };
    const choose = () => {
      changeAddress({ row: name });
      this.open(row, "nearest");
    };
    this.rows.push(row);
    this.verb.choices.set(name, { mark: () => this.show(row), reveal: () => this.open(row, "center") });
    element.setAttribute("aria-pressed", false);
    element.addEventListener("click", choose);
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose();
    });
  }

  // It starts with the first row that has a sentence.
  section(className, heading, content) {
    const first = this.rows.find(({ counts }) => counts.some(([, key]) => quotesFor(this.verb, key, 1).length)) ?? this.rows[0];
    if (first && this.verb.mayQuote) this.show(first);
    return make("section", { className }, make("h2", {}, heading), make("div", { className: "beside" }, content, this.panel));
  }

  open(row, block) {
    this.show(row);
    this.panel.classList.add("raised");
    row.element.focus({ preventScroll: true });
    row.element.scrollIntoView({ block });
  }

  show({ element, counts }) {
    this.rows.forEach((row) => row.element.setAttribute("aria-pressed", row.element === element));
    const sentences = ([heading, key]) => {
      const quotes = quotesFor(this.verb, key, counts.length > 1 ? 2 : MOST_SENTENCES).map(quotation);
      const lack = key in this.verb.examples ? "This page has no such sentence from the ticked groups." : "This page had no room for these sentences. A page about fewer verbs has them.";
      return [make("h4", {}, heading), ...(quotes.length ? quotes : [note(lack)])];
    };
    const close = () => {
      this.panel.classList.remove("raised");
      element.focus({ preventScroll: true });
    };
    this.panel.replaceChildren(button("Close", close, "close"), ...counts.flatMap(sentences));
    this.panel.scrollTop = 0;
  }
}

function voiceSection(verb) {
  const sentences = (name) => quotesFor(verb, `construction ${name}`, 1).map(quotation);
  const kinds = ["intransitive", "transitive", "passive"].map((name) => [name, sentences(name)]).filter(([, quotes]) => quotes.length);
  const parts = kinds.map(([name, quotes]) => [make("h4", {}, name), ...quotes]);
  return kinds.length > 0 && make("section", { className: "voice" }, make("h2", {}, "Voice and transitivity"), parts);
}
