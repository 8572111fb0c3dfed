// Starts the page, and shows the view that the address names.

import { get } from "./api.js";
import { startCompare } from "./compare.js";
import { $, fill, sentence } from "./dom.js";
import { startExplore } from "./explore.js";
import { suggestNames } from "./names.js";
import { startSolve } from "./solve.js";

function start(model) {
  suggestNames(model.things);
  fill($("scales"), model.scales.map(({ name }) => new Option(name, name)));
  fill(
    $("about"),
    `guesstwo ${model.version} knows ${model.things.length.toLocaleString("en")} things.`,
    model.model_written && " The bundled corpus is model-written, and can be wrong.",
  );
  if (!model.solver) document.querySelector("nav a").remove();

  const links = [...document.querySelectorAll("nav a")];
  const unstarted = { "#solve": startSolve, "#explore": startExplore, "#compare": startCompare };
  function route() {
    const current = links.find((link) => link.hash === location.hash) ?? links[0];
    for (const link of links) {
      link.ariaCurrent = link === current ? "page" : null;
      $(`${link.hash.slice(1)}-view`).hidden = link !== current;
    }
    unstarted[current.hash]?.(model);
    delete unstarted[current.hash];
  }
  addEventListener("hashchange", route);
  route();
}

get("overview").then(start, (error) => fill($("failure"), sentence(error.message)));
