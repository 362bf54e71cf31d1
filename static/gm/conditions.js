// The quick way to put a condition, a ready-made effect or any named effect on the selection.
import { picker } from "./picker.js";
import { chosen, idsIn, list, nameOf, settle, targets } from "./selection.js";
import { byId, each, openDialog } from "./shared.js";

const dialog = byId("conditions");
const form = dialog.querySelector("form");
const options = byId("condition-options");
const own = byId("own-name"); // Whatever is typed, as an effect of that name.
const { search, span, unit, source, amount } = form.elements;
const fold = (text) => text.toLocaleLowerCase().normalize("NFD").replace(/\p{M}/gu, "").trim();

function filter() {
  const typed = fold(search.value);
  own.dataset.value = own.lastChild.textContent = search.value;
  for (const option of options.children) option.hidden = !` ${fold(option.textContent)}`.includes(` ${typed}`);
  const known = conditions.visible().filter((option) => option !== own);
  own.hidden = !typed || known.some((option) => fold(option.textContent) === typed);
  const best = known.find((option) => fold(option.textContent).startsWith(typed)) ?? known[0] ?? own;
  conditions.highlight(typed ? best : null);
}

// Some ready-made effects take a figure, such as the DC of hold person.
function highlighted(option) {
  const figure = option?.dataset.figure;
  amount.disabled = amount.parentElement.hidden = !figure;
  amount.previousElementSibling.textContent = figure;
  // With every option in view there is no room for it, and it would move them under a finger.
  byId("meaning").textContent = search.value.trim() ? option?.title : "";
}

const number = () => conditions.current() && span;
const conditions = picker({ form, search, options, number, changed: filter, highlighted });

export function openConditions({ pointerType }) {
  if (!chosen().length) return bloodied.say(byId("unaimed").textContent);
  byId("condition-targets").textContent = targets().map(nameOf).join(" · ");
  const acting = byId("go").dataset.turn;
  source.replaceChildren(source.options[0], ...idsIn(list).map((id) => new Option(nameOf(id), id, id === acting)));
  conditions.open();
  if (pointerType !== "touch") search.focus(); // A tablet's keyboard would cover the options.
  filter();
}

options.addEventListener("click", (event) => {
  const option = event.target.closest("[role=option]");
  if (!option) return;
  conditions.highlight(option);
  if (event.pointerType !== "touch") span.focus();
});

form.addEventListener("click", ({ target }) => {
  const quick = target.closest("[data-length]")?.dataset;
  if (quick) {
    span.value = quick.length;
    unit.value = quick.unit;
    form.requestSubmit();
  }
  if (target.closest("[data-more]")) {
    dialog.close();
    openDialog(`creatures/${targets()[0]}/actions/add_effect?${new URLSearchParams(each("targets", targets()))}`);
  }
});

function duration() {
  const [until, whose] = unit.value.split(":");
  if (whose === undefined) return span.value.trim() ? [[`duration.${unit.value}`, span.value]] : [];
  return [["duration.until", until], ["duration.of", { source: source.value, target: targets()[0] }[whose] ?? ""]];
}

form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const { body } = ctx.request;
  const picked = conditions.current()?.dataset ?? own.dataset;
  for (const name of ["search", "span", "unit"]) body.delete(name);
  if (!body.get("save.dc")) for (const name of ["save.ability", "save.when"]) body.delete(name);
  ctx.pairs = [[picked.field, picked.value], ...each("targets", targets()), ...duration()];
  settle();
  // Closed at once, so that the next key belongs to the list. A refusal brings it back as it was.
  dialog.close();
  list.focus({ preventScroll: true });
});

form.addEventListener("htmx:after:request", ({ detail: { ctx } }) => ctx.response.status >= 400 && dialog.showModal());
