// The address says what is shown: a place, then settings, as in #verb/give?row=dative&group=news.

function readAddress() {
  const [place, ...query] = location.hash.slice(1).split("?");
  const settings = new URLSearchParams(query.join("?"));
  try {
    return { place: decodeURIComponent(place), settings };
  } catch {
    return { place, settings };
  }
}

// A setting is a text or a list of texts. An empty one is left out.
function addressOf(place, changes = {}, settings = new URLSearchParams()) {
  for (const [name, values] of Object.entries(changes)) {
    settings.delete(name);
    for (const value of Array.isArray(values) ? values : [values].filter(Boolean)) settings.append(name, value);
  }
  const query = settings.toString();
  return `#${encodeURIComponent(place).replace("%2F", "/")}${query && `?${query}`}`;
}

// The page may be a notebook's frame, which has another base than its address.
const inFull = (address) => location.href.split("#")[0] + address;

// Adds no step to the history, and marks this one as seen.
function changeAddress(changes, place = readAddress().place) {
  const address = addressOf(place, changes, readAddress().settings);
  history.replaceState({ isSeen: true }, "", inFull(address === "#" ? "" : address));
}

// The names of the verbs, or frames, that have a page.
const pageNames = new Map();
function namesOf(kind) {
  const verbs = () => JSON.parse(document.getElementById("verb-data")?.dataset.names ?? "[]");
  const frames = () => [...document.querySelectorAll("#frames .cards summary")].map((summary) => summary.textContent);
  if (!pageNames.has(kind)) pageNames.set(kind, new Set(kind === "verb" ? verbs() : frames()));
  return pageNames.get(kind);
}

const linkTo = (kind, name, settings) => namesOf(kind).has(name) && addressOf(`${kind}/${name}`, settings);
