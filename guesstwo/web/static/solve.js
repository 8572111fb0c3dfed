// The Solve view: a paragraph in; the guesses and their evidence out.

import { answer, post } from "./api.js";
import { $, bar, disclosure, evidence, fill, html, percent, scaleName } from "./dom.js";

const SLOTS = ["x", "y"];
const VERDICTS = { supports: "supported", contradicts: "contradicted", unknown: "nothing known" };

export function startSolve(model) {
  const form = $("solve-form");
  let shown = [];

  // Both answers come at once, so that the page can say what the constraints changed.
  function ask() {
    const named = [$("choice-a").value.trim(), $("choice-b").value.trim()];
    const choices = $("choices").open && named.some(Boolean) ? named : null;
    const paragraph = { text: $("text").value, choices, explain: true };
    const settings = model.has_constraints ? [true, false] : [true];
    return Promise.all(settings.map((constraints) => post("solve", { ...paragraph, constraints })));
  }

  answer(form, ask, (answers) => {
    shown = answers;
    show(...shown);
    if (form.contains(document.activeElement)) $("answer").firstChild.scrollIntoView({ block: "nearest" });
  });
  $("switch").hidden = !model.has_constraints;
  $("constraints").addEventListener("change", () => $("answer").hasChildNodes() && show(...shown));
  $("text").addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });

  const buttons = model.examples.map(({ title, text }) => {
    const button = html("button.chip", title);
    button.type = "button";
    button.addEventListener("click", () => {
      $("text").value = text;
      $("choices").open = false;
      form.requestSubmit();
    });
    return button;
  });
  fill($("examples"), buttons.length > 0 && html("span.hint", "Try"), buttons);
  buttons[0]?.click();
}

function show(constrained, free = constrained) {
  const on = $("constraints").checked;
  const [guess, other] = on ? [constrained, free] : [free, constrained];
  const changed = guess.x !== other.x || guess.y !== other.y;
  fill(
    $("answer"),
    html("div.guesses", SLOTS.map((slot) => html(`p.guess.${slot}`, letter(slot), " ", html("strong", guess[slot]), outside(slot, guess)))),
    html("p.share.confidence", html("span", "Confidence"), bar(guess.confidence), html("b", percent(guess.confidence))),
    changed && html("p.note.changed", on ? "The constraints ruled out " : "With constraints, the answer is ", pair(other), "."),
    !changed && !on && html("p.note", "The constraints make no difference to this answer."),
    guess.notes.map((note) => html("p.note", note)),
    section("Alternatives", guess.alternatives.map(alternative)),
  );
  const why = guess.explanation;
  fill(
    $("reading"),
    why?.reading.clauses.length > 0 && [html("h2", "Whose words are whose", legend()), highlighted(why.reading)],
    why && SLOTS.map((slot) => matches(slot, guess)),
    why && section("Not explained", why.unexplained.map(clue)),
  );
  fill(
    $("evidence"),
    why && section("Comparisons", why.checks.map((check) => comparison(check, guess))),
    why?.reading.comparisons.length === 0 && why.reading.denials.length === 0 && html("p.hint", "No comparison was found. Try adding one, such as “X is bigger than Y”."),
    why && section("Ruled out", why.ruled_out.map(ruledOut)),
  );
}

const section = (title, rows) => rows.length > 0 && [html("h2", title), rows];
const letter = (slot) => html(`span.letter.${slot}`, slot.toUpperCase());
const outside = (slot, guess) => guess.outside?.includes(guess[slot]) && html("small.outside", " outside the catalogue");
const named = (slot, guess) => html(`span.name.${slot}`, guess[slot]);
const marked = (slot, guess) => [`${slot.toUpperCase()}\u00a0=\u00a0`, named(slot, guess), outside(slot, guess)];
const pair = (guess) => html("span", marked("x", guess), ", ", marked("y", guess));
const clue = ({ slot, read }) => html("p.clue", letter(slot.toLowerCase()), ` “${read}”`);

const alternative = (guess) =>
  html("p.share", pair(guess), bar(guess.confidence), html("span", percent(guess.confidence)));

const legend = () => html("span.legend", html("mark.x", "X"), html("mark.y", "Y"), html("mark.both", "both"));

function highlighted({ text, clauses }) {
  const points = [...text]; // the offsets count code points, and a string's indexes do not
  const parts = [];
  let done = 0;
  for (const { start, end, slots } of clauses.filter((clause) => clause.slots.length > 0)) {
    const kind = slots.length > 1 ? "both" : slots[0].toLowerCase();
    const mark = html(`mark.${kind}`, points.slice(start, end).join(""));
    mark.title = `About ${slots.join(" and ")}`;
    parts.push(points.slice(done, start).join(""), mark);
    done = end;
  }
  return html("p.paragraph", parts, points.slice(done).join(""));
}

function matches(slot, guess) {
  const found = guess.explanation.matches.filter((match) => match.slot === slot.toUpperCase());
  return found.length > 0 && disclosure(
    html("span.claim", `Why ${slot.toUpperCase()} is `, named(slot, guess)),
    found.map(({ read, known }) => [html("p.hint", `“${read}” fits:`), html("blockquote", known)]),
  );
}

function claim({ comparison }, guess) {
  const [greater, lesser] = comparison.greater === "Y" ? ["y", "x"] : SLOTS;
  const sign = comparison.or_equal ? " ≥ " : comparison.greater ? " > " : " = ";
  return html("span.claim", named(greater, guess), sign, named(lesser, guess), ` in ${scaleName(comparison)}`);
}

function comparison(check, guess) {
  return disclosure(
    [claim(check, guess), html("span.hint", check.basis), html(`span.badge.${check.verdict}`, VERDICTS[check.verdict])],
    check.basis ? evidence(check.basis, check.evidence) : html("p.hint", "Nothing orders these two, so the pair is allowed."),
  );
}

function ruledOut(guess) {
  return disclosure(
    [html("span.claim", pair(guess)), html("span.badge.contradicts", scaleName(guess.check.comparison))],
    html("p", "This needs ", claim(guess.check, guess), ", but the opposite is known."),
    evidence(guess.check.basis, guess.check.evidence),
  );
}
