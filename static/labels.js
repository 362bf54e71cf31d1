// A refusal about one field names it by the label that the page shows, and leads to it.
// The server says which field it was and what to do. Only the page knows what it calls that field.
const labels = (() => {
  // A list that repeats one name is counted without its empty fields: "rolls.1" is the second that was filled in.
  function find(form, name) {
    const usable = [...(form?.elements ?? [])].filter((field) => field.type !== "hidden" && field.matches("[name]:enabled"));
    const named = (wanted) => usable.filter((field) => field.name === wanted);
    const [, list, place] = /^(.+)\.(\d+)$/.exec(name) ?? [];
    const filled = (wanted) => named(wanted).filter((field) => field.value.trim());
    const firstPart = usable.find((field) => field.name.startsWith(`${name}.`));
    return filled(name).pop() ?? named(name)[0] ?? filled(list)[place] ?? firstPart;
  }

  function labelOf(field) {
    const legend = field.matches("[type=checkbox], [type=radio]") && field.closest("fieldset")?.querySelector(":scope > legend");
    const words = legend || field.labels[0]?.querySelector("span")?.firstChild;
    return field.getAttribute("aria-label") ?? words?.textContent.trim();
  }

  function about(form, name, advice) {
    const field = name && find(form, name);
    const label = field && labelOf(field);
    return label ? `${label}: ${advice}` : advice;
  }

  function unfold(field) {
    for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }

  // Captured, so that the text is whole before anything shows it.
  document.addEventListener(
    "htmx:after:request",
    ({ detail: { ctx } }) => {
      if (ctx.response.status < 400) return;
      ctx.text = about(ctx.sourceElement.closest("form"), ctx.response.headers.get("Bloodied-Field"), ctx.text);
    },
    true,
  );

  document.addEventListener("bloodied:refused", ({ detail: { ctx } }) => {
    const name = ctx.response.headers.get("Bloodied-Field");
    const field = name && find(ctx.sourceElement.closest("form"), name);
    if (!field) return;
    unfold(field);
    field.setAttribute("aria-invalid", "true");
    field.focus();
  });

  // A browser that cannot show an empty required field refuses the form without a word.
  document.addEventListener("invalid", ({ target }) => unfold(target), true);

  return { about };
})();
