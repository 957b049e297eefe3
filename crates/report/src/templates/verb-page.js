// Builds the page of one verb from the data on its card.
const SLOTS = {
  SUBJ: "subject", REFL: "reflexive", PRT: "particle", NP: "object", PRED: "predicate", PP: "preposition", THAT: "that-clause",
  S: "clause without that", WH: "question", QUOTE: "quotation", TO: "to-infinitive", BARE: "bare infinitive", ING: "gerund", none: "no complement",
};
const RATE_NAMES = ["Passive", "Simple past (vbd)", "Active (act)", "Intransitive (intr)", "Causative (caus)", "Pronoun subject (pro)"];
const FIRST_GROUPS = 3;
const MOST_VALENCIES = 12;
const MOST_PREPOSITIONS = 5;
const spoken = (name) => name.replaceAll("_", " ");
const note = (...parts) => make("p", { className: "aside" }, ...parts);
const distinct = (items) => [...new Set(items)];
const total = (rows, value) => rows.reduce((sum, row) => sum + value(row), 0);

// A quotation is its source, then pieces of text. A marked piece is a pair of its text and its slot, which the verb lacks.
function quotation([source, ...pieces]) {
  const show = (piece) => {
    if (typeof piece === "string") return piece;
    return [make("mark", { className: piece[1] ? "" : "v" }, piece[0]), piece[1] && make("sub", {}, piece[1])];
  };
  return make("blockquote", {}, pieces.flatMap(show), make("small", {}, source));
}

// The sentences beside a chart or list. `choose` shows those of some counts, each a heading and the key of its examples.
function sentencePanel(verb) {
  const panel = make("div", { className: "sentences", ariaLive: "polite", hidden: !verb.mayQuote });
  const choose = (counts) => (chosen) => {
    if (!verb.mayQuote) return;
    chosen.closest("section").querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", false);
    chosen.setAttribute("aria-pressed", true);
    const quotes = (key) => verb.examples[key]?.slice(0, counts.length > 1 ? 2 : 3).map((index) => quotation(verb.quotes[index]));
    const none = () => note("This page had no room for these sentences. A page about fewer verbs has them.");
    panel.replaceChildren(...counts.flatMap(([heading, key]) => [make("h4", {}, heading), ...(quotes(key) ?? [none()])]));
  };
  return { panel, choose };
}

const chooseFirst = (section) => section.querySelector(".choice")?.dispatchEvent(new Event("click"));

// The bars of one row of a chart: for each group its estimate, and its corrected one where there is one.
function barsOf(rows, series, estimate) {
  return series.flatMap(({ group, isCorrected }, index) => {
    const row = rows.find((candidate) => candidate.group === group);
    if (!row || (isCorrected && row.corrected === null)) return [];
    const corrected = { value: row.corrected, low: row.corrected_low, high: row.corrected_high, text: "corrected" };
    const bar = isCorrected ? corrected : estimate(row);
    return bar.value === null ? [] : [{ ...bar, series: index }];
  });
}

function chartSection(verb, groups, { name, heading, caption, axis, rows, chartRows }) {
  if (!rows.length) return null;
  const { panel, choose } = sentencePanel(verb);
  const isCorrected = (group) => rows.some((row) => row.group === group && row.corrected !== null);
  const series = groups.flatMap((group) => [{ group }, ...(isCorrected(group) ? [{ group, isCorrected: true }] : [])]);
  const seriesName = ({ group, isCorrected }) => [group, isCorrected ? "corrected" : !group && "automatic"].filter(Boolean).join(", ");
  const drawn = chartRows(rows.filter((row) => groups.includes(row.group)), series, choose);
  const scope = groups.length === 1 && groups[0] ? ` in ${groups[0]}` : "";
  const chart = barChart({ title: `${heading} of ${verb.name}${scope}`, axis, series: series.map(seriesName), rows: drawn.rows });
  const figure = make("figure", {}, make("div", { className: "chart" }, chart));
  figure.append(make("figcaption", {}, `${caption} ${drawn.remark ?? ""} `, saveButtons(figure, `${name}-${verb.name}`)));
  const section = make("section", { className: name }, make("h2", {}, heading), make("div", { className: "beside" }, figure, panel));
  chooseFirst(section);
  return section;
}

function valencyRows(rows, series, choose) {
  const tokens = (name) => total(rows.filter((row) => row.valency === name), (row) => row.count);
  const names = distinct(rows.map((row) => row.valency)).sort((a, b) => tokens(b) - tokens(a));
  const estimate = (row) => ({ value: row.share, low: row.share_low, high: row.share_high, text: `${count(row.count)} of ${count(row.n)}` });
  const chartRow = (name) => {
    const gloss = name.split("+").map((slot) => SLOTS[slot.split("(")[0]] ?? slot).join(" + ");
    const unseen = rows.map(({ group, n }) => ({ group, n, count: 0, share: 0, share_low: null, corrected: null }));
    const bars = barsOf([...rows.filter((row) => row.valency === name), ...unseen], series, estimate);
    return { name, gloss, bars, choose: choose([[`${name}: ${gloss}`, `valency ${name}`]]) };
  };
  const rest = names.slice(MOST_VALENCIES);
  const remark = rest.length ? `Not drawn: ${rest.map((name) => `${name} (${count(tokens(name))})`).join(", ")}.` : "";
  return { rows: names.slice(0, MOST_VALENCIES).map(chartRow), remark };
}

function alternationRows(rows, series, choose) {
  const estimate = (row) => ({ value: row.bias, low: row.bias_low, high: row.bias_high, text: `${count(row.n_first)} of ${count(row.n_first + row.n_second)}` });
  const chartRow = (name) => {
    const found = rows.filter((row) => row.alternation === name);
    const sides = [[found[0].first, total(found, (row) => row.n_first)], [found[0].second, total(found, (row) => row.n_second)]];
    const counts = sides.filter(([, tokens]) => tokens).map(([side, tokens]) => [`${spoken(side)}: ${plural(tokens, "token")}`, `alternation ${name}:${side}`]);
    return { name, gloss: sides.map(([side]) => spoken(side)).join(" vs "), bars: barsOf(found, series, estimate), choose: choose(counts) };
  };
  const isOneSided = (name) => ["n_first", "n_second"].some((side) => rows.every((row) => row.alternation !== name || !row[side]));
  return { rows: distinct(rows.map((row) => row.alternation)).sort((a, b) => isOneSided(a) - isOneSided(b)).map(chartRow) };
}

function charts(verb, groups) {
  const hint = verb.mayQuote ? " Choose a row for its sentences." : "";
  const isFewer = verb.rates.some(([, tokens]) => !verb.valency.some((row) => row.n === tokens) && tokens > 0);
  const fewer = isFewer ? ` Its total can differ from that above, as it leaves out tokens that are no verbal use.` : "";
  const guess = verb.isGuessed ? " Some tokens have tags but no parse, and their valency is a guess." : "";
  return [
    chartSection(verb, groups, {
      name: "valency", heading: "Valency", axis: "Share of the verb’s uses", rows: verb.valency, chartRows: valencyRows,
      caption: `The complements that it takes, with 95% intervals.${guess}${fewer}${hint}`,
    }),
    chartSection(verb, groups, {
      name: "alternations", heading: "Alternations", axis: "Share of the first side", rows: verb.alternations, chartRows: alternationRows,
      caption: `Its bias towards the first of two sides, with 95% intervals. These are counts of form, and do not prove that it alternates.${hint}`,
    }),
  ].filter(Boolean);
}

// With groups, the reader picks those to compare.
function chartsByGroup(verb) {
  const rows = [...verb.valency, ...verb.alternations];
  const tokens = (group) => total(verb.valency.filter((row) => row.group === group), (row) => row.count);
  const groups = distinct(rows.map((row) => row.group));
  if (groups.length < 2) return charts(verb, groups);
  const first = groups.toSorted((a, b) => tokens(b) - tokens(a)).slice(0, FIRST_GROUPS);
  const boxes = groups.map((group) => make("input", { type: "checkbox", checked: first.includes(group) }));
  const holder = make("div");
  const draw = () => holder.replaceChildren(...charts(verb, groups.filter((_, index) => boxes[index].checked)));
  const labels = groups.map((group, index) => make("label", {}, boxes[index], ` ${group || "no value"}`));
  const pooled = note(`${verb.mayQuote ? "Sentences and fillers" : "Fillers"} come from all groups together.`);
  draw();
  return [make("fieldset", { onchange: draw }, make("legend", {}, "Groups to compare"), labels, pooled), holder];
}

function fillerSection(verb) {
  if (!verb.fillers.length) return null;
  const { panel, choose } = sentencePanel(verb);
  const slotName = ({ slot, role, preposition }) => (preposition ? `${preposition} …` : role === "indirect_object" ? spoken(role) : SLOTS[slot]);
  const isScored = verb.fillers[0].log_dice !== null;
  const slots = distinct(verb.fillers.map(slotName)).map((name) => verb.fillers.filter((filler) => slotName(filler) === name));
  const weight = ([first]) => (first.slot === "SUBJ" ? Number.MAX_VALUE : first.slot_count);
  slots.sort((a, b) => weight(b) - weight(a));
  const rare = slots.filter(([first]) => first.preposition).slice(MOST_PREPOSITIONS);
  const line = (filler) => {
    const key = `filler ${filler.slot}:${filler.role}:${filler.preposition ?? ""}:${filler.lemma}`;
    const chosen = choose([[`${slotName(filler)}: ${filler.lemma} (${plural(filler.count, "token")})`, key]]);
    const cells = [filler.lemma, count(filler.count), isScored && filler.log_dice.toFixed(1)].filter(Boolean);
    const choice = make("button", { type: "button", className: "choice", disabled: !verb.mayQuote }, cells.map((cell) => make("span", {}, cell)));
    choice.addEventListener("click", () => chosen(choice));
    return choice;
  };
  const box = (fillers) => make("div", { className: "slot" },
    make("h4", {}, make("span", {}, slotName(fillers[0])), make("small", {}, `of ${count(fillers[0].slot_count)}`), isScored && make("small", {}, "logDice")), fillers.map(line));
  const caption = note(
    isScored ? "The most typical words of each slot, with their counts. logDice is 14 for a word that only ever stands here, and one less for each halving."
      : "The commonest words of each slot, with their counts. logDice needs the arguments of every verb, which the sketch command reads.",
    " Pronouns are not listed.", verb.mayQuote && " Choose a word for its sentences.", rare.length > 0 && ` Rarer prepositions: ${rare.map(([first]) => first.preposition).join(", ")}.`);
  const boxes = make("div", { className: "slots" }, slots.filter((slot) => !rare.includes(slot)).map(box));
  const section = make("section", { className: "fillers" }, make("h2", {}, "Fillers"), make("div", { className: "beside" }, make("div", {}, boxes, caption), panel));
  chooseFirst(section);
  return section;
}

// Each row is its scope, its tokens, and a count and a total for each rate.
function rateTable(rates) {
  const cell = ([part, whole]) => make("td", {}, whole ? [percent(part / whole), make("small", {}, `${count(part)} of ${count(whole)}`)] : NOTHING);
  const row = ([scope, tokens, ...shares]) => make("tr", {}, make("td", { className: "t" }, scope), make("td", {}, count(tokens)), shares.map(cell));
  const head = make("tr", {}, ["", "Tokens", ...RATE_NAMES].map((name) => make("th", { scope: "col" }, name)));
  return make("div", { className: "scroll rates" }, make("table", {}, make("thead", {}, head), make("tbody", {}, rates.map(row))));
}

// A page with many verbs holds most of their data deflated, and unpacks it when the first is opened.
async function unpack(cards) {
  const bytes = Uint8Array.from(atob(cards.dataset.packed), (character) => character.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  cards.unpacked = new Map(await new Response(text).json());
}

function verbPage(card) {
  const { columns, sentences, guessed } = card.parentElement.dataset;
  const name = card.firstElementChild.textContent;
  const verb = { ...JSON.parse(card.dataset.verb), ...card.parentElement.unpacked?.get(name), name };
  Object.assign(verb, { mayQuote: sentences === "yes", isGuessed: guessed === "yes" });
  for (const [table, names] of Object.entries(JSON.parse(columns))) {
    verb[table] = (verb[table] ?? []).map((cells) => Object.fromEntries(names.map((name, index) => [name, cells[index] ?? null])));
  }
  const copies = (selector) => [...card.querySelectorAll(selector)].map((element) => element.cloneNode(true));
  const quotes = copies("blockquote");
  return [
    ...copies("p.aside"),
    rateTable(verb.rates),
    verb.is_cut && note("This page had no room for this verb’s valency and fillers. A page about fewer verbs has them."),
    !verb.is_cut && !verb.valency.length && note("No verbal use of it was found."),
    ...chartsByGroup(verb),
    fillerSection(verb),
    quotes.length > 0 && make("section", {}, make("h2", {}, "Voice and transitivity"), quotes),
    note("All counts are automatic. ", make("a", { href: "#error" }, "How often they are wrong"), "."),
  ];
}
