// Starts the other scripts, and shows what the address names.

// The report's tables, its address when it was last shown, and the link or control that was last used there.
const report = { tables: [], address: null, lastUsed: null };

// It goes forward to the report, since the step before in the history may be another site.
function backLink(kind) {
  const onclick = (click) => {
    if (report.address === null) return;
    click.preventDefault();
    history.pushState({ isSeen: true }, "", inFull(report.address));
    route();
  };
  return make("a", { className: "back", href: report.address || `#${kind}-list`, onclick }, "← Back to the report");
}

function goTo(target) {
  target.closest("details")?.setAttribute("open", "");
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

// A step that the history has seen returns to where the reader was. A link without settings leaves the tables as they are.
function showReport({ place, settings }) {
  const isReturn = report.address !== null && history.state?.isSeen;
  const wasCovered = !document.getElementById("viewer").hidden;
  cover();
  if (settings.toString()) report.tables.forEach((table) => table.follow(settings));
  changeAddress(Object.assign({ group: tickedGroups }, ...report.tables.map((table) => table.settings)));
  report.address = location.hash;
  const target = document.getElementById(place);
  if (isReturn && wasCovered) report.lastUsed?.focus({ preventScroll: true });
  else if (!isReturn && target) goTo(target);
}

async function route(event) {
  const address = readAddress();
  const [, kind, name] = address.place.match(/^(verb|frame)\/(.*)$/s) ?? [];
  if (address.settings.has("group") && (kind || report.address === null)) tickedGroups = address.settings.getAll("group");
  if (!kind) return showReport(address);
  if (event && !document.documentElement.matches(".viewing")) report.address = new URL(event.oldURL).hash;
  if (kind === "verb") changeAddress({ group: tickedGroups });
  await showPage(kind, name, backLink(kind));
}

async function start() {
  const element = document.getElementById("report");
  report.tables = await Promise.all([...element.querySelectorAll(".table:not(.cards *)")].map(enhanceTable));
  element.querySelectorAll("figure").forEach(enhanceFigure);
  element.querySelectorAll(".findings").forEach(enhanceFindings);
  element.querySelectorAll(".verb-links, .unmapped p").forEach((links) => rove(links, "a"));
  element.querySelector(".verb-links.cut")?.append(verbSearch());
  // Safari gives no focus to a link that is clicked.
  for (const type of ["focusin", "click"]) element.addEventListener(type, ({ target }) => (report.lastUsed = target.closest("a, button, input")));
  addEventListener("hashchange", route);
  await route();
  document.documentElement.classList.remove("loading");
}

// Set before the body is read, so that the browser never lays out the cards that the scripts replace.
document.documentElement.classList.add("scripted", "loading");
document.addEventListener("DOMContentLoaded", start);
addEventListener("beforeprint", () => document.querySelectorAll("details.more").forEach((more) => (more.open = true)));
