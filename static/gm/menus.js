// The bar's menu and the panel's. Each is a dialog that hangs under its button, and closes at any tap.
import { byId, on } from "./shared.js";

const MARGIN = 8;

function open(menu, button) {
  menu.showModal();
  const top = Math.min(button.getBoundingClientRect().bottom, innerHeight - menu.offsetHeight - MARGIN);
  // Not on the menu itself, whose attributes a new panel would replace.
  document.documentElement.style.setProperty("--menu-top", `${Math.max(top, MARGIN)}px`);
}

on("click", ({ target }) => target.closest(".popup")?.close(), true);
on("click", ({ target }) => {
  const button = target.closest("[data-menu]");
  if (button) open(byId(button.dataset.menu), button);
});
