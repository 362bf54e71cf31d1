// Each setting is saved as it changes. One that is refused goes back to what is stored.
document.addEventListener("bloodied:done", ({ target, detail: { ctx } }) => {
  const saved = target.closest("[data-saved]");
  if (!saved) return;
  for (const field of target.querySelectorAll("input:not([type=hidden])")) {
    const sent = ctx.request.body.getAll(field.name);
    if (field.type === "text") field.defaultValue = sent[0];
    else field.defaultChecked = sent.includes(field.value);
  }
  bloodied.say(saved.dataset.saved, 2);
});
document.addEventListener("bloodied:refused", ({ target }) => target.matches("[hx-trigger=change]") && target.reset());
