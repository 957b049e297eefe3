// The table of rates on a verb's page: a row for each rate, and a column for each group or way of counting.
const RATE_NAMES = { intr: "Intransitive", act: "Active", vbd: "Simple past", caus: "Causative", pro: "Pronoun subject" };
const SCOPES = { ed: "Past forms", all: "All forms" };
// A count that is not flagged either way is too few below this.
const FEW_TOKENS = 10;

function rateCell(estimate, isFew) {
  if (!estimate.whole) return make("td", {}, NOTHING);
  const small = (text) => text && make("small", {}, text);
  return make("td", { className: isFew ? "few" : "" }, make("b", {}, percent(estimate)), small(interval(estimate)), small(fraction(estimate)));
}

function rateSection(verb) {
  const scopes = [null, ...verb.ticked].flatMap((name) => verb.rates.filter(({ group }) => group === name));
  if (!scopes.length) return null;
  const isFew = (scope) => scope.too_few ?? scope.n < FEW_TOKENS;
  const row = (heading, cells) => make("tr", {}, make("th", { scope: "row", className: "t" }, heading), cells);
  const rate = ([name, heading]) => {
    const estimate = (scope) => ({ value: scope[name], low: scope[`${name}_low`], high: scope[`${name}_high`], part: scope[`${name}_count`], whole: scope[`${name}_total`] });
    const line = row([heading, " ", make("small", {}, name)], scopes.map((scope) => rateCell(estimate(scope), isFew(scope))));
    verb.choices.set(name, { mark: () => line.classList.add("chosen"), reveal: () => line.scrollIntoView({ block: "center" }) });
    return line;
  };
  const passive = (scope) => rateCell({ value: Number((scope.n_passive / scope.n).toFixed(2)), low: null, part: scope.n_passive, whole: scope.n }, isFew(scope));
  const tokens = (scope) => make("td", {}, make("b", {}, count(scope.n)), isFew(scope) && make("small", { className: "failed" }, "too few"));
  const heading = ({ group, forms }) => make("th", { scope: "col" }, group === null ? (SCOPES[forms] ?? "In all") : groupName(group));
  const body = [row("Tokens", scopes.map(tokens)), row("Passive", scopes.map(passive)), ...Object.entries(RATE_NAMES).map(rate)];
  const table = make("table", {}, make("thead", {}, make("tr", {}, make("th"), scopes.map(heading))), make("tbody", {}, body));
  const hasIntervals = scopes.some((scope) => scope.intr_low !== null);
  return [
    make("div", { className: "scroll pinned rates" }, table),
    note(`Each rate with ${hasIntervals ? "its 95% interval and " : ""}its counts.`, scopes.some(isFew) && " Rates from too few tokens are not to be trusted."),
  ];
}
