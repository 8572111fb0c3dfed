// Suggestions for the fields that take a thing's name. A list of every name would stall the browser.

import { $, fill } from "./dom.js";

const SHOWN = 30;
const plain = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function suggestNames(names) {
  let keyed;
  function suggest({ target }) {
    keyed ??= names.map((name) => [plain(name), name]).sort(([a], [b]) => a.length - b.length);
    const typed = plain(target.value.trim());
    const found = typed ? keyed.filter(([key]) => key.includes(typed)) : [];
    const best = found.sort(([a], [b]) => b.startsWith(typed) - a.startsWith(typed)).slice(0, SHOWN);
    fill($("things"), (typed ? best.map(([, name]) => name) : names.slice(0, SHOWN)).map((name) => new Option(name, name)));
  }
  for (const field of document.querySelectorAll("[list=things]")) {
    for (const type of ["focus", "input"]) field.addEventListener(type, suggest);
  }
}
