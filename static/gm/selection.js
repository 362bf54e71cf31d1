// Who is selected. Focus stays on the list itself and a cursor moves within it, so no push can take the focus away.
import { byId, flag, on } from "./shared.js";

export const list = byId("list");
let selected = new Set();
let cursor = null;
let gathering = false; // While targets are being gathered, moving the cursor leaves them selected.

export const cellOf = (id) => byId(`c-${id}`);
export const idsIn = (element) => [...element.querySelectorAll("[data-creature]")].map((cell) => cell.dataset.creature);
export const nameOf = (id) => byId(`n-${id}`).textContent.trim();
export const targets = () => [...selected];
export const isAlive = (id) => Boolean(cellOf(id)) && !cellOf(id).querySelector(".meter.dead");

export function standing(row) {
  const ids = idsIn(row);
  return ids.some(isAlive) ? ids.filter(isAlive) : ids;
}

// The acting creature stands in for the cursor until there is one.
export function subject() {
  if (cursor) return cursor;
  const acting = byId("go").dataset.turn;
  return acting && cellOf(acting) ? acting : null;
}

function paint(raised) {
  for (const id of selected) flag(cellOf(id), "aria-selected", raised);
  flag(cellOf(cursor), "data-ui-cursor", raised);
}

function change(ids, at) {
  paint(false);
  selected = new Set(ids);
  cursor = at;
  paint(true);
  if (cursor) list.setAttribute("aria-activedescendant", `c-${cursor}`);
  else list.removeAttribute("aria-activedescendant");
  document.dispatchEvent(new Event("gm:selection"));
}

export function select(ids) {
  gathering = false;
  change(ids, ids[0] ?? null);
}

export const add = (ids) => change([...selected, ...ids], ids.at(-1));

export function toggle(ids) {
  if (ids.every((id) => selected.has(id))) change(targets().filter((id) => !ids.includes(id)), ids.at(-1));
  else add(ids);
}

export function range(to) {
  const ids = idsIn(list);
  const ends = [ids.indexOf(cursor ?? to), ids.indexOf(to)].sort((a, b) => a - b);
  change([...selected, ...ids.slice(ends[0], ends[1] + 1)], to);
}

// The keyboard's way to gather targets: the first press keeps the creature under the cursor, and later ones toggle.
export function keep({ only = false } = {}) {
  const id = subject();
  if (!id) return null;
  if (gathering && !only) toggle([id]);
  else add([id]);
  gathering = true;
  return id;
}

export const settle = () => (gathering = false);

export function move(step, extend) {
  const ids = idsIn(list);
  const from = ids.indexOf(subject());
  const to = ids[from < 0 ? 0 : Math.min(Math.max(from + step, 0), ids.length - 1)];
  if (!to) return;
  if (extend) add([subject() ?? to, to]);
  else if (gathering) change(selected, to);
  else select([to]);
  cellOf(to).scrollIntoView({ block: "nearest" });
}

// For keys that act on a creature: the selection, or else the creature in the panel.
export function chosen() {
  if (!selected.size && subject()) select([subject()]);
  return targets();
}

// A push may remove a selected creature, or draw it anew in another row.
on("bloodied:push", () => {
  const remaining = targets().filter(cellOf);
  const at = cellOf(cursor) ? cursor : (remaining[0] ?? null);
  if (remaining.length < selected.size || at !== cursor) change(remaining, at);
  else if (!remaining.every((id) => cellOf(id).hasAttribute("aria-selected"))) paint(true);
});
