// In a roll's dialog, a typed number is what the real die shows. With advantage, a space separates the two dice.
(() => {
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    if (!/^\p{Nd}$/u.test(key) || ctrlKey || metaKey || target.matches("input:not([type])")) return;
    document.querySelector("dialog[open] [data-own-die]")?.focus();
  });

  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    const field = ctx.sourceElement.matches("form") && ctx.sourceElement.querySelector("[data-own-die]");
    // A tap on a face, Passed or Failed is a later word than what was typed.
    if (!field || ctx.request.submitter?.name) return;
    for (const die of field.value.split(/[\s,،]+/)) ctx.request.body.append("rolls", die);
  });
})();
