// Choosing an action and then its targets. The server says what it takes, and works out every chance.
import { clear } from "./amount.js";
import { inStep } from "./in_step.js";
import { paintOwnDice, throwsOwnDice } from "./own_dice.js";
import { cellOf, idsIn, isAlive, list, nameOf, select, standing, subject, targets } from "./selection.js";
import { DIGIT, byId, each, flag, loader, on } from "./shared.js";

const LETTERS = [..."abcdefghilmopqrstuvwyz"]; // j and k still move, x still keeps and n still moves on.
const MARKS = ["data-ui-letter", "data-ui-picked", "data-ui-chance", "data-ui-short"];
const [strip, options, ask, together, split, go] = ["aiming", "aim-options", "aim-ask", "aim-together", "aim-split", "aim-play"].map(byId);
const aims = loader(options, 0);
let aim = null;
let arming = false;
let amountsTyped = 0;

const members = () => [aim.source, ...(aim.together ? aim.mates.filter(isAlive) : [])];
// A group has a target for each member, and a routine one for each step. Anything else takes any number.
const places = () => (members().length > 1 ? members().length : aim.steps);
const playsAtOnce = () => aim.takes === "one" && members().length === 1 && !aim.split && !aim.picks.length;
const chosenFields = () => [["source", aim.source], ["action", aim.action], ...new FormData(options), ...aim.early, ["bonus", aim.bonus]];

function paint() {
  strip.hidden = !aim;
  flag(list, "data-ui-aiming", aim);
  flag(byId("box"), "data-ui-covered", aim);
  for (const cell of list.querySelectorAll("[data-creature]")) for (const mark of MARKS) cell.removeAttribute(mark);
  for (const button of document.querySelectorAll("[data-action]")) {
    flag(button, "data-ui-chosen", aim?.source === button.dataset.source && aim.action === button.dataset.action);
  }
  if (!aim) return;
  for (const [letter, id] of aim.letters) cellOf(id)?.setAttribute("data-ui-letter", letter);
  for (const id of aim.picks) flag(cellOf(id), "data-ui-picked", true);
  for (const odds of options.querySelectorAll("[data-of]")) {
    cellOf(odds.dataset.of)?.setAttribute("data-ui-chance", odds.textContent);
    cellOf(odds.dataset.of)?.setAttribute("data-ui-short", odds.dataset.short);
  }
  const counted = places() && !playsAtOnce();
  options.querySelectorAll("[data-step]").forEach((step, place) => flag(step, "data-ui-next", counted && members().length === 1 && place === aim.picks.length));
  byId("aim-name").textContent = `${nameOf(aim.source)}: ${aim.action}`;
  ask.textContent = aim.picks.length ? "" : ask.dataset[counted ? "each" : aim.split ? "several" : aim.takes];
  byId("aim-picks").textContent = aim.picks.map(nameOf).join(" · ") + (counted && aim.picks.length ? ` (${aim.picks.length}/${places()})` : "");
  together.hidden = !aim.mates.length;
  together.setAttribute("aria-pressed", aim.together);
  together.lastChild.textContent = `×${aim.mates.length + 1}`;
  split.hidden = aim.takes !== "one" || members().length > 1;
  split.setAttribute("aria-pressed", aim.split);
  go.hidden = playsAtOnce();
  go.setAttribute("aria-disabled", aim.takes !== "none" && !aim.picks.length);
  paintOwnDice();
}

function refresh() {
  aims.load("POST", "act/aim", [...chosenFields(), ...each("targets", idsIn(list).filter(isAlive))]);
  paint();
}

function stop() {
  aim = null;
  aims.cancel();
  options.replaceChildren();
  paint();
}

function arm(button) {
  const { source, action, takes, steps = 0, mates = "" } = button.dataset;
  const again = aim?.source === source && aim.action === action;
  const gathered = takes === "several" ? targets().filter((id) => id !== source) : [];
  stop();
  list.focus({ preventScroll: true });
  if (again || !cellOf(source)) return;
  clear();
  select([]);
  const group = mates.split(" ").filter(Boolean);
  const others = idsIn(list).filter((id) => isAlive(id) && id !== source && !group.includes(id));
  const letters = new Map([...others, source].slice(0, LETTERS.length).map((id, place) => [LETTERS[place], id]));
  aim = { source, action, takes, steps: Number(steps), mates: group, together: true, split: false, picks: gathered, bonus: 0, early: [], letters };
  aim.split = "pool" in button.dataset; // Its amount comes first.
  refresh();
  // In one column, a panel's buttons lie below the list.
  if (!byId("acts").contains(button)) list.scrollIntoView({ block: "start" });
}

function pick(ids, adding) {
  if (!aim || aim.takes === "none") return;
  const atOnce = playsAtOnce() && !adding && ids.length === 1;
  if (places()) aim.picks = [...aim.picks, ...ids].slice(0, places());
  else if (ids.every((id) => aim.picks.includes(id))) aim.picks = aim.picks.filter((id) => !ids.includes(id));
  else aim.picks = [...new Set([...aim.picks, ...ids])];
  if (atOnce || (places() && aim.picks.length === places())) play();
  else paint();
}

function play() {
  const picks = aim?.takes === "none" ? [aim.source] : (aim?.picks ?? []);
  if (!picks.length) return;
  // Those who were given no target share out the ones that were chosen.
  const all = Array.from({ length: picks.length > 1 ? places() || picks.length : 1 }, (_, place) => picks[place % picks.length]);
  const pairs = [["type", "act"], ...chosenFields(), ...each("group", members().slice(1)), ...each("targets", all)];
  // From the dialog, so that a die typed before it opens is kept for it.
  const source = byId(throwsOwnDice() ? "dialog" : "sender");
  htmx.ajax("POST", "do", { source, target: source, swap: "none", deed: aim.action, pairs, acts: true });
  stop();
  select([]);
  list.focus({ preventScroll: true });
}

function armByNumber(number) {
  const typedBefore = amountsTyped;
  arming = true;
  // Next turn may be on its way, with other actions.
  inStep(() => {
    arming = false;
    const button = byId("acts").querySelector(`[data-number="${number}"]`);
    if (button && amountsTyped === typedBefore) arm(button);
  });
}

// The key may come before its checkbox does.
function tick(name) {
  if (!aim) return;
  if (options.firstChild) return options.querySelector(`[name=${name}]`)?.click();
  aim.early.push([name, "true"]);
  refresh();
}

function keyWhileAiming({ code, key, shiftKey, target }) {
  const letter = code.replace("Key", "").toLowerCase();
  const inTheList = target === list || target === document.body;
  if (key === "Escape") return stop;
  if (LETTERS.includes(letter)) return () => aim?.letters.has(letter) && pick([aim.letters.get(letter)], shiftKey);
  if (code === "KeyX" || (code === "Space" && inTheList)) return () => pick([subject()], true);
  if (key === "Enter" && inTheList) return () => aim && (aim.picks.length || aim.takes === "none" ? play() : pickTheCursor());
  if (key === "Backspace") return () => aim?.picks.pop() && paint();
  if (code === "Equal" || code === "NumpadAdd") return () => tick("advantage");
  if (code === "Minus" || code === "NumpadSubtract") return () => tick("disadvantage");
  return null;
}

function pickTheCursor() {
  if (!targets().length || subject() === aim.source) return;
  pick([subject()], false);
  if (aim && !places()) play();
}

// What a key does about an action, if anything. A digit is always an amount.
export function keyForActing(event) {
  const { code, key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  if (target.matches("input:not([type=checkbox]), select, textarea")) {
    return options.contains(target) ? { Enter: play, Escape: stop }[key] : null;
  }
  if (DIGIT.test(key)) return null;
  if (/^Digit\d$/.test(code) && key !== "?") return () => event.repeat || armByNumber(Number(code.at(-1)) || 10);
  const deed = (aim || arming) && keyWhileAiming(event);
  return deed ? () => event.repeat || (arming ? inStep(deed) : deed()) : null;
}

// Captured, so that a tap which aims does not also select.
list.addEventListener("click", (event) => {
  const { target } = event;
  const row = target.closest(".rank");
  if (!aim || aim.takes === "none" || !row || target.closest("[hx-get], [hx-post], .count")) return;
  event.stopPropagation();
  list.focus({ preventScroll: true });
  const cell = target.closest("[data-creature]");
  pick(cell ? [cell.dataset.creature] : standing(row), event.shiftKey || event.ctrlKey || event.metaKey || Boolean(target.closest(".ring")));
}, true);

on("click", ({ target }) => {
  const name = target.closest("[data-plays]")?.dataset.plays;
  const button = name ? byId("panel").querySelector(`[data-action="${CSS.escape(name)}"]`) : target.closest("[data-action]");
  if (button) arm(button);
});

function toggle(name) {
  Object.assign(aim, { [name]: !aim[name], picks: [] });
  paint();
}

together.addEventListener("click", () => toggle("together"));
split.addEventListener("click", () => toggle("split"));
go.addEventListener("click", play);
byId("aim-cancel").addEventListener("click", stop);
options.addEventListener("submit", (event) => event.preventDefault());
options.addEventListener("change", () => aim && refresh());
options.addEventListener("htmx:after:settle", () => {
  if (aim) aim.early = [];
  paint();
});
strip.addEventListener("click", ({ target, detail }) => {
  const { party, bonus } = target.closest("button")?.dataset ?? {};
  if (party) pick(party.split(" ").filter(cellOf), true);
  if (bonus) {
    aim.bonus += Number(bonus);
    refresh();
  }
  if (detail && !target.closest("label")?.querySelector("[inputmode]")) list.focus({ preventScroll: true });
});

// Typing an amount, or moving on, is a change of mind.
on("gm:amount", () => {
  amountsTyped += 1;
  arming = false;
  if (aim) stop();
});
byId("go").addEventListener("click", () => aim && stop());
on("bloodied:push", () => {
  if (!aim) return;
  aim.picks = aim.picks.filter(cellOf);
  if (isAlive(aim.source)) refresh();
  else stop();
});
