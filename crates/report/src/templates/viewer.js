// Shows the page of a verb or frame. It covers the report, which stays as it is underneath.
const MOST_SUGGESTIONS = 12;

function verbSearch() {
  if (!document.getElementById("verb-names")) {
    document.body.append(make("datalist", { id: "verb-names" }, [...namesOf("verb")].map((value) => make("option", { value }))));
  }
  const field = make("input", { type: "search", required: true, placeholder: "Another verb", ariaLabel: "Verb to open", autocapitalize: "none" });
  field.setAttribute("list", "verb-names");
  // A notebook's frame may not submit a form.
  const open = () => field.reportValidity() && (location.hash = addressOf(`verb/${field.value.trim()}`));
  field.addEventListener("keydown", ({ key }) => key === "Enter" && open());
  return make("div", { className: "search", role: "search" }, field, button("Open", open));
}

function missingPage(kind, name) {
  const names = [...namesOf(kind)];
  const start = name.toLowerCase().slice(0, 3);
  const alike = names.filter((other) => other.toLowerCase().startsWith(start)).slice(0, MOST_SUGGESTIONS);
  const all = kind === "verb" ? Number(document.getElementById("verb-data")?.dataset.total) : 0;
  const room = all > names.length && ` It had room for ${count(names.length)} of the ${plural(all, "verb")} that were counted.`;
  return [
    make("p", { className: "notice" }, `This report has no ${kind} “${name}”.`, room),
    make("div", { className: "verb-links" }, alike.map((other) => make("a", { href: linkTo(kind, other) }, other))),
  ];
}

async function framePage(name) {
  const card = [...document.querySelectorAll("#frames .cards summary")].find((summary) => summary.textContent === name);
  const holder = make("div", {}, [...card.nextElementSibling.cloneNode(true).childNodes]);
  const tables = await Promise.all([...holder.querySelectorAll(".table")].map(enhanceTable));
  tables.forEach((table) => table.follow(readAddress().settings));
  return { content: [holder] };
}

// `back` is the link to the report. A name is found in another case too.
async function showPage(kind, typed, back) {
  const [viewer, address] = [document.getElementById("viewer"), location.hash];
  const name = namesOf(kind).has(typed) ? typed : [...namesOf(kind)].find((other) => other.toLowerCase() === typed.toLowerCase());
  const page = name === undefined ? { content: missingPage(kind, typed) } : await (kind === "verb" ? verbPage : framePage)(name);
  // The reader may have gone on while the data was unpacked.
  if (location.hash !== address) return;
  const top = make("div", { className: "top" }, back, kind === "verb" && namesOf(kind).size > 1 && verbSearch());
  const notice = document.querySelector("header .notice")?.cloneNode(true);
  viewer.replaceChildren(make("article", {}, top, make("h1", {}, name ?? typed), notice, page.content));
  cover(name ?? typed);
  page.draw?.();
  viewer.scrollTop = 0;
  viewer.focus({ preventScroll: true });
  page.arrive?.();
  let width = chartWidth();
  onresize = () => {
    if (width !== chartWidth()) page.draw?.();
    width = chartWidth();
  };
}

// Covers the report with the page of this name, or without one uncovers it.
const reportTitle = document.title;
function cover(name) {
  const isCovered = name !== undefined;
  document.getElementById("viewer").hidden = !isCovered;
  document.getElementById("report").inert = isCovered;
  document.documentElement.classList.toggle("viewing", isCovered);
  document.title = isCovered ? `${name} · ${reportTitle}` : reportTitle;
  if (isCovered) return;
  document.getElementById("viewer").replaceChildren();
  onresize = null;
}
