// Each setting is saved as it changes. One that is refused goes back to what is stored.
document.addEventListener("bloodied:done", ({ target }) => {
  const saved = target.closest("[data-saved]");
  if (!saved) return;
  for (const box of target.querySelectorAll("input")) box.defaultChecked = box.checked;
  bloodied.say(saved.dataset.saved, 2);
});
document.addEventListener("bloodied:refused", ({ target }) => target.matches("[hx-trigger=change]") && target.reset());
