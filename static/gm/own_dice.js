// Whether this device's GM throws real dice. The server then asks for them before it plays an action.
import { on } from "./shared.js";

const KEY = "bloodied-own-dice";
const store = bloodied.stored("localStorage");
let own = Boolean(store.get(KEY));

export const throwsOwnDice = () => own;

export function paintOwnDice() {
  for (const button of document.querySelectorAll("[data-own-dice]")) button.setAttribute("aria-pressed", own);
}

on("click", ({ target }) => {
  if (!target.closest("[data-own-dice]")) return;
  store.set(KEY, (own = !own));
  paintOwnDice();
});

// The form that takes the dice does not ask for them again.
on("htmx:config:request", ({ detail: { ctx } }) => {
  if (own && ctx.request.action === "do" && !ctx.sourceElement.matches(".calls")) ctx.request.headers["Bloodied-Own-Dice"] = "true";
});

paintOwnDice();
