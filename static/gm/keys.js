// The keys. Letters go by their place on the keyboard, so that they work in any layout.
import { keyForActing } from "./acting.js";
import { openAdding } from "./adding.js";
import { apply, clear, field, toggleMark, write } from "./amount.js";
import { goOn, move as moveInLog } from "./bar.js";
import { acceptOffer, rollAll } from "./cards.js";
import { openConditions } from "./conditions.js";
import { nudge } from "./drag.js";
import { cellOf, chosen, idsIn, keep, list, move, select, subject, targets } from "./selection.js";
import { DIGIT, byId, each, on, openDialog, send } from "./shared.js";
import { dialogIsComing, keepForDialog } from "./type_ahead.js";

const about = (address) => () => subject() && openDialog(address(subject()));
const step = (by) => (event) => (event.altKey ? nudge(by) : move(by, event.shiftKey));

const showKeys = () => byId("keys").showModal();

function deselect() {
  select([]);
  list.focus({ preventScroll: true });
}

function hide() {
  const ids = chosen();
  const hidden = ids.some((id) => !cellOf(id).querySelector(".unrevealed"));
  if (ids.length) send("set_hidden", [...each("targets", ids), ["hidden", hidden]]);
}

// Only the selection: whoever is acting never stands in for it here.
function remove() {
  if (targets().length) send("remove_creatures", each("targets", targets()));
  else bloodied.say(byId("unaimed").textContent);
}

function markSaved() {
  const id = keep({ only: true });
  if (id) toggleMark(`saved=${id}`);
}

function enter({ shiftKey, altKey }) {
  if (field.value.trim()) apply(shiftKey ? "heal" : altKey ? "temp_hp" : "damage");
  else (document.activeElement === field ? list : field).focus();
}

function roll({ shiftKey }) {
  if (shiftKey) return rollAll();
  const button = cellOf(subject())?.querySelector("[hx-get]") ?? document.querySelector("#waiting [hx-get], #cards [data-enter]");
  if (button) openDialog(button.getAttribute("hx-get"));
}

const ANYWHERE = {
  KeyN: ({ repeat }) => repeat || goOn(),
  KeyJ: step(1),
  KeyK: step(-1),
  KeyX: () => keep(),
  KeyG: () => subject() && select(idsIn(cellOf(subject()).parentElement)),
  KeyS: markSaved,
  KeyD: () => field.focus(),
  KeyC: openConditions,
  KeyA: openAdding,
  KeyH: hide,
  KeyR: roll,
  KeyY: ({ repeat }) => repeat || acceptOffer(),
  KeyE: about((id) => `creatures/${id}/edit`),
  KeyI: about((id) => `panel/${id}/initiative`),
  KeyF: about((id) => `panel/${id}/correct`),
  KeyW: about((id) => `creatures/${id}/figures?of=ac`),
  KeyP: () => byId("panel").querySelector("button")?.focus(),
  Slash: showKeys,
};

// Elsewhere these scroll, or press the focused button.
const IN_THE_LIST = {
  ArrowDown: step(1),
  ArrowUp: step(-1),
  Home: () => move(-Infinity),
  End: () => move(Infinity),
  Space: () => keep(),
  Enter: enter,
  NumpadEnter: enter,
  Delete: remove,
};

function escape() {
  if (field.value) clear();
  else if (document.activeElement === list) select([]);
  list.focus({ preventScroll: true });
}

function start({ key }) {
  field.focus();
  write(field.value + key);
}

function actionFor(event) {
  const { target, code, key } = event;
  const typing = target.matches("input, select, textarea");
  if (event.ctrlKey || event.metaKey) {
    // Where the layout has a Z of its own, that is the one that people know.
    const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "");
    if ((typing && target.value) || event.repeat) return null;
    if (letter === "Z") return () => moveInLog(event.shiftKey ? "redo" : "undo");
    return letter === "Y" ? () => moveInLog("redo") : null;
  }
  if (key === "Escape") return escape;
  if (typing) return target === field && key === "Enter" ? enter : null;
  if (DIGIT.test(key)) return start;
  if (key === "?") return showKeys;
  if (event.altKey && !/^(Key[JK]|Arrow(Up|Down)|Enter)$/.test(code)) return null;
  return ANYWHERE[code] ?? ((target === list || target === document.body) && IN_THE_LIST[code]);
}

on("keydown", (event) => {
  if (event.isComposing || document.querySelector("dialog[open]")) return;
  // Keys that are meant for a dialog on its way must not deal damage.
  if (dialogIsComing() && event.key !== "Escape") return keepForDialog(event);
  const action = keyForActing(event) ?? actionFor(event);
  if (!action) return;
  event.preventDefault();
  if (action === ANYWHERE.KeyJ || action === ANYWHERE.KeyK) list.focus({ preventScroll: true });
  action(event);
});

// The same deeds, for those who have no keyboard.
const BUTTONS = { add: openAdding, condition: openConditions, keys: showKeys, hide, remove, deselect };

on("click", (event) => BUTTONS[event.target.closest("[data-does]")?.dataset.does]?.(event));
list.focus({ preventScroll: true });
