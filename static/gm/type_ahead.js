// What is typed for a dialog that is still on its way goes to that dialog, so `r`, `19`, Enter works at any speed.
import { byId, on } from "./shared.js";

const dialog = byId("dialog");
let typed = "";
let entered = false;

export const dialogIsComing = () => dialog.matches(".htmx-request");

export function keepForDialog(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.length === 1 && !entered) typed += event.key;
  else if (event.key === "Backspace" && !entered) typed = typed.slice(0, -1);
  else if (event.key === "Enter") entered = true;
  else return;
  event.preventDefault();
}

on("htmx:finally:request", ({ target }) => {
  if (target !== dialog) return;
  const field = dialog.open && dialog.querySelector("[data-own-die], input[autofocus]:not([type])");
  if (field && typed) {
    field.focus();
    field.value += typed;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (field && entered) field.form.querySelector("button:not([type=button])").click();
  [typed, entered] = ["", false];
});
