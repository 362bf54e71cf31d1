// Reordering: by dragging an initiative count, with a mouse or a finger, or by keys.
import { cellOf, idsIn, list, subject } from "./selection.js";
import { each, flag, on, send } from "./shared.js";

const SLACK = 6; // Less movement than this is a tap.
const EDGE = 40;
let drag = null;

const placedRows = () => [...list.querySelectorAll(".count.placed")].map((count) => count.parentElement);

function place(row, before) {
  send("reorder", [...each("targets", idsIn(row)), ["before", before ? idsIn(before)[0] : ""]]);
}

export function nudge(step, id = subject()) {
  const rows = placedRows();
  const row = cellOf(id)?.parentElement;
  const at = rows.indexOf(row);
  if (at >= 0 && rows[at + step]) place(row, rows[step < 0 ? at - 1 : at + 2]);
}

on("click", ({ target }) => {
  const button = target.closest("[data-nudge]");
  if (button) nudge(Number(button.dataset.nudge), button.dataset.of);
});

function showDrop(raised) {
  flag(drag.row, "data-ui-lifted", raised);
  flag(drag.before ?? drag.last, drag.before ? "data-ui-above" : "data-ui-below", raised);
}

list.addEventListener("pointerdown", ({ target, clientY, button }) => {
  const row = button === 0 && target.closest(".count.placed")?.parentElement;
  if (row) drag = { row, from: clientY, moved: false };
});

addEventListener("pointermove", ({ clientY }) => {
  if (!drag || !(drag.moved ||= Math.abs(clientY - drag.from) > SLACK)) return;
  showDrop(false);
  const others = placedRows().filter((row) => row !== drag.row);
  drag.last = others.at(-1);
  drag.before = others.find((row) => {
    const { top, height } = row.getBoundingClientRect();
    return clientY < top + height / 2;
  });
  showDrop(true);
  const { top, bottom } = list.getBoundingClientRect();
  list.scrollBy(0, (clientY > bottom - EDGE ? 12 : 0) - (clientY < top + EDGE ? 12 : 0));
});

function drop({ type }) {
  if (drag?.moved) {
    showDrop(false);
    const rows = placedRows();
    if (type === "pointerup" && drag.before !== rows[rows.indexOf(drag.row) + 1]) place(drag.row, drag.before);
    // The click that ends a drag is not a tap.
    const swallow = (click) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
  }
  drag = null;
}

addEventListener("pointerup", drop);
addEventListener("pointercancel", drop);
