// Builds the page of one verb, for the groups that are ticked.
const FIRST_GROUPS = 3;

// The groups that the reader has ticked, which hold from verb to verb. Until then each verb shows its largest.
let tickedGroups = [];
const groupName = (group) => group || "no value";

// A verb's rows of each table, its sentences, and the tokens of each of its `groups`.
async function readVerb(name) {
  const [data, quoted] = ["verb-data", "verb-sentences"].map((id) => document.getElementById(id));
  const [[columns, verbs], sentences] = await Promise.all([unpack(data), unpack(quoted)]);
  const own = (pairs) => pairs?.find(([verb]) => verb === name)?.[1];
  const verb = { name, examples: {}, ...own(sentences), mayQuote: Boolean(quoted), isGuessed: data.dataset.guessed === "yes" };
  for (const [table, names] of columns) {
    verb[table] = (own(verbs)[table] ?? []).map((cells) => Object.fromEntries(names.map((key, index) => [key, cells[index] ?? null])));
  }
  verb.tokens = new Map([...verb.valency, ...verb.rates].filter(({ group }) => group !== null).map(({ group, n }) => [group, n]));
  return { ...verb, groups: distinct([...verb.tokens.keys(), ...(verb.tokens.size ? tickedGroups : [])]).sort(collator.compare) };
}

// At least one group stays ticked.
function groupPicker(verb, draw) {
  const box = (value) => make("input", { type: "checkbox", value, checked: verb.ticked.includes(value) });
  const boxes = verb.groups.map(box);
  const tick = (groups) => {
    verb.ticked = tickedGroups = groups.length ? groups : verb.ticked;
    boxes.forEach((each) => (each.checked = verb.ticked.includes(each.value)));
    changeAddress({ group: tickedGroups });
    draw();
  };
  const labelled = (each) => make("label", {}, each, ` ${groupName(each.value)} `, make("small", {}, count(verb.tokens.get(each.value) ?? 0)));
  const onchange = () => tick(boxes.filter((each) => each.checked).map((each) => each.value));
  return make("fieldset", { onchange }, make("legend", {}, "Groups to show, with their tokens"), boxes.map(labelled));
}

function remarksOn(verb) {
  const { be, leastError } = document.getElementById("verb-data").dataset;
  const mistakes = verb["verb-predictions"].filter((row) => row.error_rate >= Number(leastError));
  const mistake = (row) => ` Misclassified: the ${row.setup} set-up takes it for ${row.predicted}, and is wrong in ${percent({ value: row.error_rate })} of the repeats.`;
  return [
    verb.rates[0]?.class && note(`Class: ${verb.rates[0].class}.`, mistakes.map((row) => make("b", { className: "failed" }, mistake(row)))),
    ["be", "have", "do"].includes(verb.name) && note(be),
  ];
}

// Gives the page's `content`, how to `draw` its charts once it is on the screen, and how to `arrive` at the row that the address names.
async function verbPage(name) {
  const verb = await readVerb(name);
  const largest = [...verb.tokens].filter(([, tokens]) => tokens).sort((a, b) => b[1] - a[1]).slice(0, FIRST_GROUPS).map(([group]) => group);
  verb.ticked = tickedGroups.length ? tickedGroups : verb.groups.filter((group) => largest.includes(group));
  const holder = make("div");
  const asked = () => readAddress().settings.get("row");
  const draw = () => {
    verb.choices = new Map();
    const charts = [valencySection(verb, asked()), alternationSection(verb)].filter(Boolean);
    const lack = verb.valency.length ? "It has no use in the ticked groups." : "No verbal use of it was found.";
    const parts = [rateSection(verb), charts.length ? charts : note(lack), senseSection(verb, asked()), fillerSection(verb, asked()), voiceSection(verb)];
    holder.replaceChildren(...parts.flat().filter(Boolean));
    verb.choices.get(asked())?.mark();
  };
  const arrive = () => {
    if (verb.choices.has(asked())) verb.choices.get(asked()).reveal();
    else if (asked()) holder.prepend(make("p", { className: "notice" }, `There is no row “${asked()}” for ${name}${verb.groups.length ? " in the ticked groups" : ""}.`));
  };
  const error = note("All counts are automatic. ", make("a", { href: "#error" }, "How often they are wrong"), ".");
  return { content: [...remarksOn(verb), verb.groups.length > 1 && groupPicker(verb, draw), holder, error], arrive, draw };
}
