// Adding monsters: from the bestiary as their name is typed, or from a name and hit points alone.
import { picker } from "./picker.js";
import { list } from "./selection.js";
import { byId, loader } from "./shared.js";

const PAUSE = 60;
const dialog = byId("adding");
const form = dialog.querySelector("form");
const options = byId("monster-options");
const { name: search, count, hp, initiative } = form.elements;
const matches = loader(options, PAUSE, "innerHTML");

const find = () => matches.load("GET", "monsters", [["name", search.value]]);

function changed() {
  monsters.highlight(null); // Until the new results come, Enter takes the server's best match.
  find();
}

// After a space a number is part of the name: "Bandit 2" is one bandit.
const monsters = picker({ form, search, options, number: (typed) => !typed.endsWith(" ") && count, changed });

export function openAdding() {
  initiative.hidden = byId("go").dataset.turn === undefined;
  monsters.open();
  search.focus();
  find();
}

function suggest() {
  monsters.highlight(search.value.trim() && !hp.value.trim() ? monsters.visible()[0] : null);
}

options.addEventListener("htmx:after:settle", suggest);
// Hit points of its own make it a monster of the name that was typed, unless an entry is then chosen.
hp.addEventListener("input", changed);

options.addEventListener("click", ({ target }) => {
  const option = target.closest("[role=option]");
  if (!option) return;
  monsters.highlight(option);
  form.requestSubmit();
});

form.addEventListener("click", ({ target }) => target.closest("[hx-get]") && dialog.close());

form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement !== form) return;
  ctx.pairs = [["entry", monsters.current()?.dataset.value ?? ""]];
  // Closed at once, so that the next key belongs to the list. A refusal brings it back as it was.
  dialog.close();
  list.focus({ preventScroll: true });
});

form.addEventListener("htmx:after:request", ({ target, detail: { ctx } }) => {
  if (target === form && ctx.response.status >= 400) dialog.showModal();
});
