// The charts of valency and alternations on a verb's page.
const SLOTS = {
  SUBJ: "subject", REFL: "reflexive", PRT: "particle", NP: "object", PRED: "predicate", PP: "preposition", THAT: "that-clause",
  S: "clause without that", WH: "question", QUOTE: "quotation", TO: "to-infinitive", BARE: "bare infinitive", ING: "gerund", none: "no complement",
};
const MOST_VALENCIES = 12;

// The bars of one row of a chart: for each ticked group its estimate, and its corrected one where there is one.
function barsOf(verb, rows, estimate) {
  return (verb.groups.length ? verb.ticked : [null]).flatMap((group, series) => {
    const row = rows.find((candidate) => candidate.group === group);
    if (!row) return [];
    const bar = { ...estimate(row), series, group: group === null ? undefined : groupName(group) };
    const corrected = { value: row.corrected, low: row.corrected_low, high: row.corrected_high, group: bar.group, series: group === null ? 1 : series };
    return [{ ...bar, isFew: bar.whole < FEW_TOKENS }, corrected].filter(({ value }) => value !== null);
  });
}

// A row of the chart has its `counts` besides what the chart needs.
function chartSection(verb, { name, heading, title, caption, rows }) {
  if (!rows.length) return null;
  const chooser = new Chooser(verb);
  const offered = rows.map((row) => ({ ...row, prepare: (element) => chooser.offer(element, row.name, row.counts) }));
  const figure = make("figure", {}, make("div", { className: "chart" }, barChart({ title, rows: offered })));
  const few = rows.some(({ bars }) => bars.some(({ isFew }) => isFew)) && ` Too few means under ${FEW_TOKENS} tokens.`;
  figure.append(make("figcaption", {}, caption, few, verb.mayQuote && " Choose a row for its sentences.", " ", saveButtons(figure, `${name}-${verb.name}`)));
  return chooser.section(name, heading, figure);
}

const inTickedGroups = (verb, rows) => rows.filter(({ group }) => group === null || verb.ticked.includes(group));

// The valency that the address asks for is drawn however rare it is.
function valencySection(verb, asked) {
  const rows = inTickedGroups(verb, verb.valency);
  const tokens = (name) => total(rows.filter((row) => row.valency === name), (row) => row.count);
  const names = distinct(rows.map((row) => row.valency)).sort((a, b) => tokens(b) - tokens(a));
  const unseen = rows.map(({ group, n }) => ({ group, n, count: 0, share: 0, share_low: null, corrected: null }));
  const estimate = (row) => ({ value: row.share, low: row.share_low, high: row.share_high, part: row.count, whole: row.n });
  const chartRow = (name) => {
    const gloss = name.split("+").map((slot) => SLOTS[slot.split("(")[0]] ?? slot).join(" + ");
    const bars = barsOf(verb, [...rows.filter((row) => row.valency === name), ...unseen], estimate);
    return { name, gloss, bars, counts: [[`${name}: ${gloss}`, `valency ${name}`]] };
  };
  const rest = names.slice(MOST_VALENCIES).filter((name) => name !== asked);
  const isFewer = verb.rates.some(({ n }) => n > 0 && !verb.valency.some((row) => row.n === n));
  const caption = [
    "The complements that it takes, with 95% intervals.",
    verb.isGuessed && " Some tokens have tags but no parse, and their valency is a guess.",
    isFewer && " Its total can differ from that above, which may count other forms or uses.",
    rest.length > 0 && ` Not drawn: ${rest.map((name) => `${name} (${count(tokens(name))})`).join(", ")}.`,
  ];
  const drawn = names.filter((name) => !rest.includes(name)).map(chartRow);
  return chartSection(verb, { name: "valency", heading: "Valency", title: `${verb.name}: share of its uses`, caption, rows: drawn });
}

// A page that is by sense has each in its own group, and draws its share of them all.
function senseSection(verb, asked) {
  const all = verb["verb-senses"];
  const isBySense = all.length > 0 && all.every(({ group, sense }) => group?.split(", ").includes(sense));
  const rows = isBySense ? all : inTickedGroups(verb, all);
  const tokens = (name) => total(rows.filter((row) => row.sense === name), (row) => row.count);
  const names = distinct(rows.map((row) => row.sense)).sort((a, b) => tokens(b) - tokens(a));
  const whole = total(rows, (row) => row.count);
  const estimate = (row) => ({ value: row.share, low: row.share_low, high: row.share_high, part: row.count, whole: row.n });
  const chartRow = (name) => {
    const own = rows.filter((row) => row.sense === name).map((row) => ({ ...row, corrected: null }));
    const pooled = { value: tokens(name) / whole, low: null, part: tokens(name), whole, series: 0 };
    const gloss = name === "other" ? "a sense that FrameNet lacks" : "";
    return { name, gloss, bars: isBySense ? [pooled] : barsOf(verb, own, estimate), counts: [[name, `sense ${name}`]] };
  };
  const rest = names.slice(MOST_VALENCIES).filter((name) => name !== asked);
  const caption = [
    `Its frames in FrameNet 1.7, as a model finds them${isBySense ? "" : ", with 95% intervals"}.`,
    verb.mayQuote && " The sentences show their roles.",
    rest.length > 0 && ` Not drawn: ${rest.map((name) => `${name} (${count(tokens(name))})`).join(", ")}.`,
  ];
  const drawn = names.filter((name) => !rest.includes(name)).map(chartRow);
  return chartSection(verb, { name: "senses", heading: "Senses", title: `${verb.name}: share of each sense`, caption, rows: drawn });
}

function alternationSection(verb) {
  const rows = inTickedGroups(verb, verb.alternations);
  const estimate = (row) => ({ value: row.bias, low: row.bias_low, high: row.bias_high, part: row.n_first, whole: row.n_first + row.n_second });
  const chartRow = (name) => {
    const found = rows.filter((row) => row.alternation === name);
    const sides = [[found[0].first, total(found, (row) => row.n_first)], [found[0].second, total(found, (row) => row.n_second)]];
    const counts = sides.filter(([, tokens]) => tokens).map(([side, tokens]) => [`${spoken(side)}: ${plural(tokens, "token")}`, `alternation ${name}:${side}`]);
    return { name, gloss: sides.map(([side]) => spoken(side)).join(" vs "), bars: barsOf(verb, found, estimate), counts };
  };
  // Those with tokens on both sides come first.
  const drawn = distinct(rows.map((row) => row.alternation)).map(chartRow).sort((a, b) => b.counts.length - a.counts.length);
  const caption = "Its bias towards the first of two sides, with 95% intervals. These are counts of form, and do not prove that it alternates.";
  return chartSection(verb, { name: "alternations", heading: "Alternations", title: `${verb.name}: share of the first side`, caption, rows: drawn });
}
