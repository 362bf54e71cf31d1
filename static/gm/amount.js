// The amount box, its chips and its preview. The server reads the text and works out every result.
import { cellOf, list, nameOf, settle, targets } from "./selection.js";
import { byId, byTouch, each, flag, loader, on } from "./shared.js";

const PAUSE = 120; // Someone who types an amount and Enter in one go needs no preview.
const box = byId("box");
const preview = byId("preview");
const previews = loader(preview, PAUSE);
const problem = box.querySelector(".problem");
export const field = box.elements.typed;
let marks = new Set(); // The chips that are on, each as "name=value".

const savedBy = (mark) => mark.match(/^saved=(.*)/)?.[1];
const chipOf = (mark) => preview.querySelector(`[data-mark="${CSS.escape(mark)}"]`);
const markPairs = () => [...marks].map((mark) => mark.split(/=(.*)/, 2));

function refresh() {
  previews.cancel();
  const ids = targets();
  const typing = field.value.trim() !== "";
  box.dataset.state = ids.length ? (typing ? "ready" : "aimed") : typing ? "unaimed" : "idle";
  byId("aimed").textContent = ids.map(nameOf).join(" · ");
  if (box.dataset.state === "ready") {
    previews.load("POST", "preview", [["typed", field.value], ...each("targets", ids), ...markPairs()]);
  } else if (preview.firstChild) preview.replaceChildren();
}

function setMarks(next) {
  const show = (raised) => {
    for (const mark of marks) flag(cellOf(savedBy(mark)), "data-ui-saved", raised);
  };
  show(false);
  marks = new Set(next);
  show(true);
  refresh();
}

export function toggleMark(mark) {
  const isRival = (other) => other === mark || (other.startsWith("damage_type=") && mark.startsWith("damage_type="));
  setMarks([...[...marks].filter((other) => !isRival(other)), ...(marks.has(mark) ? [] : [mark])]);
}

export function write(text) {
  field.value = text;
  if (text) document.dispatchEvent(new Event("gm:amount"));
  problem.replaceChildren();
  field.removeAttribute("aria-invalid");
  // A chip belongs to its amount. Who saved is marked on the rings, where it stays in sight.
  setMarks([...marks].filter((mark) => text.trim() || savedBy(mark)));
}

export function clear() {
  write("");
  setMarks([]);
}

export const apply = (type) => box.querySelector(`button[value="${type}"]`).click();

// Focusing the field would raise a tablet's own keyboard over the list.
export function resume(event) {
  (field.value && !byTouch(event) ? field : list).focus({ preventScroll: true });
}

function startAfresh() {
  settle();
  setMarks([]);
  list.focus({ preventScroll: true });
}

field.addEventListener("input", () => write(field.value));

box.addEventListener("click", (event) => {
  const { mark, key } = event.target.closest("button")?.dataset ?? {};
  if (mark) toggleMark(mark);
  if (key) write(key === "erase" ? field.value.slice(0, -1) : field.value + key);
  if (mark && event.detail) resume(event);
});

// The preview tells of temporary hit points while their button is pointed at.
const temp = box.querySelector('[value="temp_hp"]');
temp.onpointerenter = temp.onfocus = () => flag(box, "data-ui-temp", true);
temp.onpointerleave = temp.onblur = temp.onclick = () => flag(box, "data-ui-temp", false);

box.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.sourceElement !== box) return;
  if (!targets().length) {
    event.preventDefault();
    event.stopPropagation();
    problem.textContent = byId("unaimed").textContent;
    return;
  }
  const { body } = ctx.request;
  const energy = ctx.request.submitter?.dataset.energy;
  const takes = ([name]) => body.get("type") === "damage" || (energy && name === "saved");
  const taken = markPairs().filter(takes);
  ctx.pairs = [...each("targets", targets()), ...taken, ...(energy ? [["energy", energy]] : [])];
  ctx.details = taken.map(([name, value]) => (name === "saved" ? `½ ${nameOf(value)}` : chipOf(`${name}=${value}`)?.textContent));
  // Before the next key, but after the request has left: moving the focus costs a layout.
  queueMicrotask(() => queueMicrotask(startAfresh));
});

on("focusin", ({ target }) => flag(box, "data-ui-side-focused", target.matches("#side :focus-visible")));
on("gm:selection", () => {
  problem.replaceChildren();
  // Only a target can have saved.
  setMarks([...marks].filter((mark) => !savedBy(mark) || targets().includes(savedBy(mark))));
});
on("bloodied:push", () => box.dataset.state === "ready" && refresh());
