// The quick way to put a condition, a ready-made effect or any named effect on the selection.
import { picker } from "./picker.js";
import { chosen, idsIn, list, nameOf, settle, targets } from "./selection.js";
import { byId, byTouch, each, openDialog } from "./shared.js";

const dialog = byId("conditions");
const form = dialog.querySelector("form");
const options = byId("condition-options");
const modifiers = byId("condition-modifiers");
const own = byId("own-name"); // Whatever is typed, as an effect of that name.
const { search, unit, source, amount, "duration.rounds": span } = form.elements;
const concentration = form.querySelector("[name=concentration][type=checkbox]");
const picked = () => conditions.current()?.dataset ?? own.dataset;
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

// Some take a figure, such as the DC of hold person or the levels of exhaustion.
function highlighted(option) {
  const { figure = "", usual = "" } = option?.dataset ?? {};
  if (amount.previousElementSibling.textContent !== figure) amount.value = ""; // A DC is no amount of damage.
  amount.disabled = amount.parentElement.hidden = !figure;
  amount.previousElementSibling.textContent = figure;
  amount.placeholder = usual;
  // With every option in view there is no room for it, and it would move them under a finger.
  byId("meaning").textContent = search.value.trim() ? option?.title : "";
  offerWhatCounts();
}

// The form shows what will happen: a field that would be ignored is switched off, and one that is needed says so.
function offerWhatCounts() {
  const [, whose] = unit.value.split(":");
  span.disabled = span.parentElement.hidden = whose !== undefined;
  if (!span.disabled) span.name = `duration.${unit.value}`;
  source.required = whose === "source";
  modifiers.disabled = picked().field === "preset"; // They would replace the spell's own.
  if (!concentration) return;
  const needed = "concentration" in picked();
  const locked = needed && source.value !== "";
  // The tick that a spell brings goes again with that spell.
  if (locked || needed !== concentration.hasAttribute("data-brought")) concentration.checked = needed;
  concentration.toggleAttribute("data-brought", needed);
  concentration.disabled = locked;
}

for (const choice of [unit, source]) choice.addEventListener("change", offerWhatCounts);

// After a space a number is part of the name, as in "Phase 2", unless that name is one of the options.
function number(typed) {
  const option = conditions.current();
  if (!option || (typed.endsWith(" ") && (option === own || !fold(option.textContent).startsWith(fold(typed))))) return null;
  // "stun1d4" lasts 1d4 rounds, and "R2D2" is a name: a field of digits gives its letters back to the name.
  span.inputMode = typed && (option === own || typed.length < 3) ? "numeric" : "";
  return [option.dataset.field === "name" && amount, span].find((field) => field && !field.disabled);
}

span.addEventListener("blur", () => (span.inputMode = ""));

const conditions = picker({ form, search, options, number, changed: filter, highlighted });

export function openConditions(event) {
  if (!chosen().length) return bloodied.say(byId("unaimed").textContent);
  byId("condition-targets").textContent = targets().map(nameOf).join(" · ");
  const acting = byId("go").dataset.turn;
  source.replaceChildren(source.options[0], ...idsIn(list).map((id) => new Option(nameOf(id), id, id === acting)));
  for (const row of modifiers.querySelectorAll("[data-row]")) row.remove();
  conditions.open();
  if (!byTouch(event)) search.focus(); // A tablet's keyboard would cover the options.
  filter();
}

options.addEventListener("click", (event) => {
  const option = event.target.closest("[role=option]");
  if (!option) return;
  conditions.highlight(option);
  if (!byTouch(event)) (number("") ?? search).focus();
});

form.addEventListener("click", ({ target }) => {
  const quick = target.closest("[data-length]")?.dataset;
  if (quick) {
    span.value = quick.length;
    unit.value = quick.unit;
    offerWhatCounts();
    form.requestSubmit();
  }
  if (target.closest("[data-more]")) {
    const typed = new FormData(form);
    for (const [name, value] of completed(typed)) typed.append(name, value);
    dialog.close();
    openDialog(`creatures/${targets()[0]}/actions/add_effect?${new URLSearchParams(typed)}`);
  }
});

// Takes out of a body what is no field of the command, and gives the fields that those stand for.
function completed(body) {
  const [until, whose] = unit.value.split(":");
  for (const name of ["search", "unit"]) body.delete(name);
  if (!body.get("save.dc")) for (const name of ["save.ability", "save.when", "save.bonus"]) body.delete(name);
  // With nobody named, the rules wait for each target's own turn.
  const turn = whose === undefined ? [] : [["duration.until", until], ["duration.of", whose === "source" ? source.value : ""]];
  return [[picked().field, picked().value], ...each("targets", targets()), ...turn];
}

form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.pairs = completed(ctx.request.body);
  settle();
  // Closed at once, so that the next key belongs to the list. A refusal brings it back as it was.
  dialog.close();
  list.focus({ preventScroll: true });
});

form.addEventListener("htmx:after:request", ({ detail: { ctx } }) => ctx.response.status >= 400 && dialog.showModal());
