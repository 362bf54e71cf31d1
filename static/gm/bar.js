// The bar's last change with Undo and Redo, the log, and drawing the eye to what changes in the list.
import { inStep } from "./in_step.js";
import { list, select } from "./selection.js";
import { byId, on, openDialog, send } from "./shared.js";

const [log, last, undo, redo] = ["log", "last", "undo", "redo"].map(byId);
let turn;
let said;

export function move(type) {
  inStep(() => {
    const seen = byId("moves").dataset[type];
    if (seen) send(type, [["seen", seen]]);
  });
}

export const goOn = () => inStep(() => byId("go").querySelector("button").click());

function follow() {
  const text = log.firstElementChild?.textContent ?? "";
  // The same words twice are two changes, and a screen reader should say both.
  if (said !== (said = log.firstElementChild?.id) || last.textContent !== text) last.replaceChildren(text);
  const moves = byId("moves").dataset;
  undo.setAttribute("aria-disabled", !moves.undo);
  redo.setAttribute("aria-disabled", !moves.redo);
  if (turn === (turn = byId("go").dataset.turn)) return;
  // A frame later, so that the push itself forces no layout.
  requestAnimationFrame(() => list.querySelector(".acting")?.parentElement.scrollIntoView({ block: "nearest" }));
}

const explain = (line) => line && openDialog(`log/${line.id.slice(1)}`);

undo.addEventListener("click", () => move("undo"));
redo.addEventListener("click", () => move("redo"));
last.addEventListener("click", () => explain(log.firstElementChild));
log.addEventListener("click", ({ target }) => explain(target.closest("li")));

// With nothing selected, the panel shows whoever acts next.
byId("go").addEventListener("click", ({ target }) => target.closest("[data-command]") && select([]));

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
list.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.matches(".meter") && !stillness.matches) target.querySelector("b").animate({ transform: ["scale(1.5)", "none"] }, 250);
});

on("bloodied:push", follow);
follow();
