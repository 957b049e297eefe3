// The words that fill each slot, on a verb's page.
const MOST_PREPOSITIONS = 5;

// Names a filler among a verb's examples and in the address. `cellOf` gives its cell in a column.
const fillerKey = (cellOf) => ["slot", "role", "preposition", "lemma"].map((key) => cellOf(key) ?? "").map((cell) => (cell === NOTHING ? "" : cell)).join(":");
const slotName = ({ slot, role, preposition }) => (preposition ? `${preposition} …` : role === "indirect_object" ? spoken(role) : (SLOTS[slot] ?? slot));

// The slot of the filler that the address asks for is shown however rare it is.
function fillerSection(verb, asked) {
  if (!verb.fillers.length) return null;
  const chooser = new Chooser(verb);
  const keyOf = (filler) => fillerKey((key) => filler[key]);
  const isScored = verb.fillers[0].log_dice !== null;
  const slots = distinct(verb.fillers.map(slotName)).map((name) => verb.fillers.filter((filler) => slotName(filler) === name));
  const weight = ([first]) => (first.slot === "SUBJ" ? Number.MAX_VALUE : first.slot_count);
  slots.sort((a, b) => weight(b) - weight(a));
  const rare = slots.filter(([first]) => first.preposition).slice(MOST_PREPOSITIONS).filter((fillers) => !fillers.map(keyOf).includes(asked));
  const line = (filler) => {
    const cells = [filler.lemma, count(filler.count), isScored && filler.log_dice.toFixed(1)].filter(Boolean);
    const choice = make("button", { type: "button", className: "choice" }, cells.map((cell) => make("span", {}, cell)));
    chooser.offer(choice, keyOf(filler), [[`${slotName(filler)}: ${filler.lemma} (${plural(filler.count, "token")})`, `filler ${keyOf(filler)}`]]);
    return choice;
  };
  const box = (fillers) => make("div", { className: "slot" },
    make("h4", {}, make("span", {}, slotName(fillers[0])), make("small", {}, `of ${count(fillers[0].slot_count)}`), isScored && make("small", {}, "logDice")), fillers.map(line));
  const caption = note(
    isScored ? "The most typical words of each slot, with their counts. logDice is 14 for a word that only ever stands here, and one less for each halving."
      : "The commonest words of each slot, with their counts. logDice needs the arguments of every verb, which the sketch command reads.",
    " Pronouns are not listed.", verb.groups.length > 0 && " The counts are of all groups together.", verb.mayQuote && " Choose a word for its sentences.",
    rare.length > 0 && ` Rarer prepositions: ${rare.map(([first]) => first.preposition).join(", ")}.`);
  const boxes = make("div", { className: "slots" }, slots.filter((slot) => !rare.includes(slot)).map(box));
  return chooser.section("fillers", "Fillers", make("div", {}, boxes, caption));
}
