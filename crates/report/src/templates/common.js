// What the page's scripts share. The page can be read without any of them.
"use strict";

const NOTHING = "–";

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat(2).filter(Boolean));
  return element;
}

const button = (textContent, onclick, className = "") => make("button", { type: "button", textContent, onclick, className });
const note = (...parts) => make("p", { className: "aside" }, ...parts);
const count = (number) => number.toLocaleString("en");
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const spoken = (name) => name.replaceAll("_", " ");
const distinct = (items) => [...new Set(items)];
const total = (rows, value) => rows.reduce((sum, row) => sum + value(row), 0);
const isText = ({ format }) => ["text", "long", "link", "yes"].includes(format);
// "<0.001" sorts below 0.001.
const numberIn = (text) => (text.startsWith("<") ? 0 : parseFloat(text.replaceAll(",", "")));
const syntheticNotice = () => document.querySelector("header .notice b")?.textContent;

function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The data that an element holds as deflated JSON in Base64, if it holds any.
function unpack(element) {
  if (!element?.dataset.packed) return null;
  const inflate = () => {
    const letters = atob(element.dataset.packed);
    const bytes = new Uint8Array(letters.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  };
  return (element.unpacked ??= inflate());
}

// Makes many links or buttons one stop for Tab. The arrow keys, Home and End move among them.
function rove(container, selector) {
  const items = [...container.querySelectorAll(selector)];
  const stopAt = (chosen) => items.forEach((item) => (item.tabIndex = item === chosen ? 0 : -1));
  stopAt(items[0]);
  items.forEach((item) => (item.onfocus = () => stopAt(item)));
  container.onkeydown = (event) => {
    const at = items.indexOf(event.target);
    const next = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1, Home: 0, End: items.length - 1 }[event.key];
    // With Alt, the arrows are the browser's Back and Forward.
    if (at < 0 || next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    items[next]?.focus();
  };
}
