// Saves figures, keeps their names in sight, and lets the points of a scatter plot be explored.
const PNG_SCALE = 3;
// How near a point the pointer must come, and how near each other two points are to count as one place.
const REACH = 12;
const SAME_PLACE = 1.5;
const MOST_IN_TIP = 8;

function svgText(svg) {
  const copy = svg.cloneNode(true);
  copy.querySelectorAll(".on-page").forEach((element) => element.remove());
  return new XMLSerializer().serializeToString(copy);
}

async function savePng(svg, name) {
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(svgText(svg))}` });
  await image.decode();
  const canvas = make("canvas", { width: image.width * PNG_SCALE, height: image.height * PNG_SCALE });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => download(`${name}.png`, "image/png", blob));
}

function saveButtons(figure, name) {
  const svg = () => figure.querySelector("svg");
  const asSvg = button("Save as SVG", () => download(`${name}.svg`, "image/svg+xml", svgText(svg())), "svg");
  return make("span", { className: "save" }, asSvg, button("PNG", () => savePng(svg(), name), "png"));
}

// Each spot is a point's place in the figure, its name and what to say of it.
function explore(figure, linkOf) {
  const [svg, spots] = [figure.querySelector("svg"), JSON.parse(figure.dataset.spots)];
  const tip = make("div", { className: "tip", role: "tooltip", hidden: true });
  const ring = make("div", { className: "ring", hidden: true });
  figure.append(ring, tip);
  let isPinned = false;

  // A name stands for its point.
  function spotsAt({ clientX, clientY, target }) {
    const at = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    const distance = (spot, { x, y }) => Math.hypot(spot[0] - x, spot[1] - y);
    const name = target.matches("text") && target.textContent.trim().split(/, (?![^(]*\))| and \d+ more$/)[0];
    const named = spots.filter((spot) => spot[2] === name);
    const near = named.length ? named : spots.filter((spot) => distance(spot, at) <= REACH);
    const nearest = near.sort((a, b) => distance(a, at) - distance(b, at))[0];
    return nearest ? spots.filter((spot) => distance(spot, { x: nearest[0], y: nearest[1] }) <= SAME_PLACE) : [];
  }

  function describe(found, pinned) {
    isPinned = pinned;
    tip.hidden = ring.hidden = !found.length;
    tip.classList.toggle("pinned", pinned);
    svg.style.cursor = found.length ? "pointer" : "";
    if (!found.length) return;
    const line = ([, , name, detail]) =>
      make("div", {}, linkOf(name) ? make("a", { href: linkOf(name) }, name) : make("b", {}, name), ` ${detail}`);
    const shown = pinned ? found : found.slice(0, MOST_IN_TIP);
    tip.replaceChildren(...shown.map(line), ...(shown.length < found.length ? [`and ${found.length - shown.length} more: click for all`] : []));
    const [at, frame] = [new DOMPoint(found[0][0], found[0][1]).matrixTransform(svg.getScreenCTM()), figure.getBoundingClientRect()];
    const [x, y] = [at.x - frame.x, at.y - frame.y];
    Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
    Object.assign(tip.style, { left: 0, top: `${y + 14}px` });
    tip.style.left = `${Math.max(0, Math.min(x - 20, frame.width - tip.offsetWidth))}px`;
  }

  svg.addEventListener("pointermove", (event) => isPinned || describe(spotsAt(event), false));
  svg.addEventListener("pointerleave", () => isPinned || describe([], false));
  svg.addEventListener("click", (event) => {
    const found = spotsAt(event);
    const names = new Set(found.map((spot) => spot[2]));
    const link = names.size === 1 && linkOf(found[0][2]);
    // Of several in one place, the reader chooses.
    describe(link ? [] : found, !link && found.length > 0);
    if (link) location.hash = link;
  });
}

// While a chart of rows is scrolled sideways, a copy of their names stays at the left. Those of a table of bars keep
// their column. Those before an axis can be too long for that, so they move above their rows once they are out of sight.
function pinNames(figure, chart) {
  const svg = chart.querySelector("svg");
  const [inColumn, beforeAxis] = ['[x="4"]', '[text-anchor="end"]'].map((place) => [...svg.querySelectorAll(`text${place}[fill="${INK}"]`)]);
  const names = inColumn.length ? inColumn : beforeAxis;
  if (!names.length) return;
  const boxes = names.map((name) => name.getBBox());
  const [width, height] = [Math.max(...boxes.map((box) => box.x + box.width)) + 6, boxes.at(-1).y + boxes.at(-1).height + 6];
  const scale = svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
  const moved = (name, index) => aside(4, boxes[index].y - 3, name.textContent.trim(), { "font-size": 12, "font-family": "sans-serif" });
  const copies = inColumn.length ? [shape("rect", { width, height, fill: PAPER }), names.map((name) => name.cloneNode(true))] : names.map(moved);
  chart.after(shape("svg", { viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale, class: "names", "aria-hidden": true }, copies));
  chart.onscroll = () => figure.classList.toggle("scrolled", chart.scrollLeft > (inColumn.length ? 0 : 0.8 * width * scale));
  chart.onscroll();
}

// A name in a figure may go on with a group or a measure, as in "give (news)" or "give, dative".
function enhanceFigure(figure) {
  const kind = figure.closest("#frames") ? "frame" : "verb";
  const linkOf = (name) => linkTo(kind, name) || linkTo(kind, name.split(/, | \(/)[0]);
  const chart = figure.querySelector(".chart");
  figure.querySelector("figcaption").append(" ", saveButtons(figure, figure.id.replace("figure-", "")));
  figure.classList.toggle("wide", chart.querySelector("svg").viewBox.baseVal.width > 400);
  if (figure.dataset.spots) return explore(figure, linkOf);
  chart.addEventListener("scroll", () => pinNames(figure, chart), { once: true });
  for (const label of figure.querySelectorAll(`.labelled text[fill="${INK}"]`)) {
    label.classList.toggle("opens", Boolean(linkOf(label.textContent.trim())));
  }
  chart.addEventListener("click", ({ target }) => target.matches(".opens") && (location.hash = linkOf(target.textContent.trim())));
}
