// Selecting by mouse or touch. A name selects one creature and a ring adds it, so no modifier key is needed.
import { resume, toggleMark } from "./amount.js";
import { add, idsIn, list, range, select, standing, toggle } from "./selection.js";
import { on, openDialog } from "./shared.js";

list.addEventListener("click", (event) => {
  const { target } = event;
  const row = target.closest(".rank");
  if (!row || target.closest("[hx-get], [hx-post]")) return;
  const armor = target.closest("[data-armor]");
  // With a modifier key held, the click is meant to gather targets.
  if (armor && !(event.altKey || event.shiftKey || event.ctrlKey || event.metaKey)) {
    list.focus({ preventScroll: true });
    return openDialog(`creatures/${armor.dataset.armor}/figures?of=ac`);
  }
  if (target.closest(".count")) return openDialog(`panel/${idsIn(row)[0]}/initiative`);
  const cell = target.closest("[data-creature]");
  const ids = cell ? [cell.dataset.creature] : standing(row);
  if (event.altKey) {
    add(ids);
    for (const id of ids) toggleMark(`saved=${id}`);
  } else if (event.shiftKey) range(ids.at(-1));
  else if (event.ctrlKey || event.metaKey || target.closest(".ring")) toggle(ids);
  else select(ids);
  resume(event);
});

// A closed dialog gives the focus back to what opened it, which a push may have removed.
function refocus() {
  const lost = document.activeElement === document.body || document.activeElement.closest("dialog:not([open])");
  if (lost) list.focus({ preventScroll: true });
}

on("close", refocus, true);
