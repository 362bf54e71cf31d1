// The result card of an action, and the offers that wait above it.
import { inStep } from "./in_step.js";
import { byId, flag, on } from "./shared.js";

const cards = byId("cards");
let expected = false;

export function rollAll(card = cards) {
  for (const button of card.querySelectorAll("[data-roll]")) button.click();
}

// In step, so that a second press means the next offer.
export const acceptOffer = () => inStep(() => byId("waiting").querySelector(".offer .primary")?.click());

cards.addEventListener("click", ({ target }) => {
  const card = target.closest("#cards > li");
  if (target.closest("[data-roll-all]")) rollAll(card);
  if (target.closest("[data-fold]")) flag(card, "data-ui-folded", !card.hasAttribute("data-ui-folded"));
});

// In one column the card lies below the list, and comes into view for the page that played it.
on("bloodied:sent", ({ detail: { ctx } }) => (expected = Boolean(ctx.acts) || ctx.sourceElement.matches(".calls")));
on("bloodied:push", () => {
  if (!expected || !cards.firstElementChild) return;
  expected = false;
  requestAnimationFrame(() => cards.firstElementChild?.scrollIntoView({ block: "nearest" }));
});
