// Adds sorting, filtering and pop-up examples to a page that is complete without them.
"use strict";
const FIRST_ROWS = 300;
const FILTER_FROM = 8;
const collator = new Intl.Collator("en", { numeric: true });
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function enhance(block) {
  const body = block.querySelector("tbody");
  const heads = [...block.querySelectorAll("thead th")];
  const rows = [...body.rows].map((row) => ({ row }));
  // Read only when first needed, so that a long table opens quickly.
  const cellsOf = (entry) => (entry.cells ??= [...entry.row.cells].map((cell) => cell.textContent));
  const filter = make("input", { type: "search", placeholder: "Filter rows", ariaLabel: "Filter rows" });
  const status = make("output");
  const more = make("button", { type: "button", textContent: "Show all" });
  let order = rows;
  let limit = FIRST_ROWS;

  function show() {
    const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = order.filter((entry) => words.every((word) => cellsOf(entry).join(" ").toLowerCase().includes(word)));
    const shown = document.createDocumentFragment();
    for (const { row } of matches.slice(0, limit)) shown.append(row);
    body.replaceChildren(shown);
    more.hidden = matches.length <= limit;
    status.value = `${Math.min(limit, matches.length)} of ${more.hidden ? rows.length : matches.length} rows`;
  }

  function sort(head, column) {
    const sign = head.ariaSort === "ascending" ? -1 : 1;
    for (const other of heads) other.ariaSort = null;
    head.ariaSort = sign > 0 ? "ascending" : "descending";
    const isText = head.classList.contains("t");
    // "<0.001" sorts below 0.001, and an empty cell last either way.
    const number = (text) => (text.startsWith("<") ? 0 : parseFloat(text.replaceAll(",", "")));
    const keyed = rows.map((entry) => ({ entry, key: (isText ? String : number)(cellsOf(entry)[column]) }));
    const isEmpty = (key) => key === "" || key === "–" || Number.isNaN(key);
    const compare = isText ? collator.compare : (a, b) => a - b;
    keyed.sort((a, b) => isEmpty(a.key) - isEmpty(b.key) || sign * compare(a.key, b.key) || 0);
    order = keyed.map(({ entry }) => entry);
    show();
  }

  heads.forEach((head, column) => {
    const button = make("button", { type: "button", textContent: head.textContent });
    button.addEventListener("click", () => sort(head, column));
    head.replaceChildren(button);
  });
  if (rows.length < FILTER_FROM) return;
  const showAll = () => {
    limit = Infinity;
    show();
  };
  filter.addEventListener("input", show);
  more.addEventListener("click", showAll);
  addEventListener("beforeprint", showAll);
  const tools = make("div", { className: "tools" });
  tools.append(filter, status, more);
  block.querySelector(".scroll").before(tools);
  show();
}

function openCard(card) {
  const dialog = document.querySelector("dialog");
  const heading = make("h3", { textContent: card.firstElementChild.textContent });
  const content = card.lastElementChild.cloneNode(true);
  content.removeAttribute("id");
  dialog.lastElementChild.replaceChildren(heading, content);
  dialog.showModal();
}

// A name in a chart opens the same card as the name in a table.
function linkLabels(section) {
  const cards = new Map([...section.querySelectorAll(".cards > details")].map((card) => [card.firstElementChild.textContent, card]));
  for (const label of section.querySelectorAll(".labelled text")) {
    const card = cards.get(label.textContent.trim());
    if (!card) continue;
    label.classList.add("opens");
    label.addEventListener("click", () => openCard(card));
  }
}

// Set before the body is read, so that the browser never lays out thousands of rows and cards.
document.documentElement.classList.add("scripted", "loading");
document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".table").forEach(enhance);
  document.querySelectorAll("main > section").forEach(linkLabels);
  document.documentElement.classList.remove("loading");
});
document.addEventListener("click", (event) => {
  if (event.target.matches("dialog")) event.target.close();
  const target = event.target.closest("td > a")?.hash;
  const card = target && document.querySelector(target)?.closest(".cards > details");
  if (!card) return;
  event.preventDefault();
  openCard(card);
});
addEventListener("beforeprint", () => document.querySelectorAll("details.more").forEach((more) => (more.open = true)));
