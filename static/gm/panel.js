// The panel of the selected or acting creature. It is fetched again only when its stamp in the list changes.
import { field, resume, write } from "./amount.js";
import { subject, targets } from "./selection.js";
import { byId, loader, on } from "./shared.js";

const PAUSE = 30; // A held key passes over creatures faster than their panels could be read.
const panel = byId("panel");
const panels = loader(panel, PAUSE);
const side = byId("side");
let shown = { id: null, stamp: null };
let lastDice = null;

const isStale = () => panel.hasAttribute("aria-busy");
panel.addEventListener("click", (event) => isStale() && event.stopPropagation(), true);

function follow() {
  const id = subject();
  const stamp = id && byId(`n-${id}`).dataset.panel;
  if (id === shown.id && stamp === shown.stamp) return;
  // Until the new panel comes, the old one's buttons would act on the wrong creature.
  if (id !== shown.id) panel.setAttribute("aria-busy", "true");
  shown = { id, stamp };
  side.toggleAttribute("data-subject", Boolean(id));
  fetchPanel();
}

const fetchPanel = () => (shown.id ? panels.load("GET", `panel/${shown.id}`) : panels.cancel());

panel.addEventListener("htmx:after:settle", ({ target }) => {
  if (target !== panel || !isStale()) return;
  panel.removeAttribute("aria-busy");
  panel.scrollTop = 0;
});

// The parts of one attack add up, as "2d10+8 piercing" and "2d6 fire" do.
on("click", (event) => {
  const button = event.target.closest("[data-dice]");
  if (!button) return;
  const dice = [...button.parentElement.querySelectorAll("[data-dice]")];
  const adds = "adds" in button.dataset && lastDice?.text === field.value && lastDice.button === dice[dice.indexOf(button) - 1];
  write(adds ? `${field.value} + ${button.dataset.dice}` : button.dataset.dice);
  lastDice = { text: field.value, button };
  resume(event);
});

on("gm:selection", () => {
  if (targets().length || byId("go").dataset.turn) side.removeAttribute("data-welcome");
  follow();
});
on("bloodied:push", follow);
on("bloodied:live", ({ detail }) => detail === "yes" && isStale() && fetchPanel());
follow();
