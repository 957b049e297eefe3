// Draws the bar charts of a verb's page. Its colours are those of the other charts, which the style sheet swaps in dark mode.
const [PAPER, INK, MUTED, GRID] = ["#FFFFFF", "#1C2128", "#59636E", "#E1E5EA"];
const SERIES = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"];
// In pixels: a chart at its widest, a line, a letter at most, and the room for a bar's share, interval and counts.
const CHART = { widest: 580, line: 17, letter: 7, share: 40, interval: 68, counts: 98 };

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(2).filter(Boolean));
  return element;
}

const chartWidth = () => Math.min(CHART.widest, document.getElementById("viewer").clientWidth - 32);
const cutTo = (text, width) => (text.length > width / CHART.letter + 1 ? `${text.slice(0, width / CHART.letter)}…` : text);
const label = (x, y, text, style) => shape("text", { x, y, dy: "0.35em", fill: INK, "font-size": 13, ...style }, text);
const aside = (x, y, text, style) => label(x, y, text, { fill: MUTED, "font-size": 11.5, ...style });

// Shares come rounded to hundredths, and the counts tell a rare one from none.
function percent({ value, part, whole }) {
  if (value === 0 && part > 0) return "<1%";
  return value === 1 && part < whole ? ">99%" : `${Math.round(100 * value)}%`;
}

const interval = ({ low, high }) => (low === null ? "" : `${Math.round(100 * low)}–${Math.round(100 * high)}%`);
const fraction = ({ part, whole }) => `${count(part)} of ${count(whole)}`;

// The bar runs from `left` to `right`.
function drawBar(bar, y, left, right) {
  const across = (share) => Math.round(10 * (left + share * (right - left))) / 10;
  const block = (share, style) => shape("rect", { x: left, y: y - 6, width: across(share) - left, height: 12, rx: 1.5, ...style });
  const counts = bar.whole === undefined ? "corrected" : `${fraction(bar)}${bar.isFew ? ", too few" : ""}`;
  return [
    bar.group && aside(8, y, cutTo(bar.group, left - 16), { fill: INK }),
    block(1, { fill: GRID, opacity: 0.6 }),
    block(bar.value, { fill: SERIES[bar.series % SERIES.length], opacity: bar.isFew ? 0.3 : 0.65 }),
    bar.low !== null && shape("path", { d: `M${across(bar.low)} ${y - 3}v6m0-3H${across(bar.high)}m0-3v6`, stroke: INK, fill: "none" }),
    label(right + CHART.share, y, percent(bar), { "text-anchor": "end", "font-size": 12 }),
    aside(right + CHART.share + 6, y, interval(bar)),
    aside(right + CHART.share + CHART.interval, y, counts),
  ];
}

// A row has a `name`, a `gloss` and its `bars`, and `prepare` makes its element one that can be chosen.
function barChart({ title, rows }) {
  const width = chartWidth();
  const longest = Math.max(0, ...rows.flatMap(({ bars }) => bars.map(({ group = "" }) => group.length)));
  const left = 8 + (longest && Math.min(longest * CHART.letter + 8, width * 0.24));
  const right = width - CHART.share - CHART.interval - CHART.counts;
  let y = 26;
  const drawn = rows.map(({ name, gloss, bars, prepare }) => {
    const height = (bars.length + 1) * CHART.line + 10;
    const heading = [shape("tspan", { "font-weight": 600 }, name), shape("tspan", { dx: 8, fill: MUTED, "font-size": 11.5 }, cutTo(gloss, 1.15 * width - 9 * name.length - 16))];
    const row = shape("g", { class: "choice", role: "button", tabindex: 0 },
      shape("rect", { class: "on-page", x: 1, y, width: width - 2, height, rx: 4 }),
      label(8, y + 13, heading),
      bars.map((bar, index) => drawBar(bar, y + 13 + (index + 1) * CHART.line, left, right)));
    prepare(row);
    y += height;
    return row;
  });
  const size = { width, height: y + (syntheticNotice() ? 22 : 4) };
  return shape("svg", { ...size, viewBox: `0 0 ${size.width} ${size.height}`, "font-family": "sans-serif", "aria-label": title },
    shape("rect", { ...size, fill: PAPER }), aside(8, 12, cutTo(title, 1.15 * width)), drawn, syntheticNotice() && aside(8, y + 12, "Synthetic data"));
}
