// The mechanics of the creature dialogs: fields that follow a choice, lists of rows, real dice, and edits.
(() => {
  const group = (name) => name.split(".")[0];
  const opened = new WeakMap();
  let rows = 1000; // Beyond any row that the server numbers.

  // A fieldset with `data-when` counts only while the `data-switch` of its scope has one of those values.
  function follow(choice) {
    const scope = choice.closest("[data-scope]");
    const value = choice.type === "checkbox" && !choice.checked ? "" : choice.value;
    for (const part of scope.querySelectorAll("[data-when]")) {
      if (part.parentElement.closest("[data-scope]") !== scope) continue;
      part.hidden = part.disabled = !part.dataset.when.split("|").includes(value);
    }
  }

  function fillClass(choice) {
    const row = choice.closest("[data-row]");
    const die = choice.selectedOptions[0].dataset.die;
    const levels = row.querySelector("[data-levels]");
    if (die !== undefined) row.querySelector("[data-faces]").value = die;
    if (levels) levels.value = die === "" ? "" : levels.value || 1;
    if (die === "") dropRolls(row);
  }

  function dropRolls(row) {
    for (const field of row.closest("form").querySelectorAll(`.worked [name^="${row.dataset.row}."]`)) field.remove();
  }

  document.addEventListener(
    "input",
    ({ target }) => {
      if (target.matches("[data-switch]")) follow(target);
      if (target.matches("[data-class]")) fillClass(target);
    },
    true,
  );

  document.addEventListener("bloodied:done", ({ target }) => {
    if (!target.matches?.("[data-once]")) return;
    target.closest("dialog")?.querySelector("[autofocus]")?.focus();
    target.remove();
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-add-row], [data-remove-row]");
    const list = button?.closest("[data-rows]");
    if (!list) return;
    const row = button.closest("[data-row]");
    if (row) {
      dropRolls(row);
      row.remove();
      list.querySelector("[data-add-row]").focus();
    } else {
      const pattern = list.querySelector("template");
      pattern.insertAdjacentHTML("beforebegin", pattern.innerHTML.replaceAll("ROW", (rows += 1)));
      pattern.previousElementSibling.querySelector("select, input").focus();
    }
    list.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // With advantage or disadvantage alone, the first number tapped waits for the second.
  document.addEventListener(
    "submit",
    (event) => {
      const { target: form, submitter } = event;
      const first = form.querySelector("[data-first-die]");
      if (!first || !submitter) return;
      const two = submitter.name === "rolls" && form.querySelectorAll("[data-two-dice]:checked").length === 1;
      if (!two) first.value = "";
      if (!two || first.value) return;
      event.preventDefault();
      event.stopPropagation();
      first.value = submitter.value;
      submitter.setAttribute("aria-pressed", "true");
    },
    true,
  );

  function grouped(entries) {
    const groups = {};
    for (const [name, value] of entries) groups[group(name)] = `${groups[group(name)] ?? ""}&${name}=${value}`;
    return groups;
  }

  document.addEventListener("htmx:after:init", ({ target }) => {
    if (target.matches("form[data-changes]")) opened.set(target, grouped(new FormData(target)));
  });

  // An edit sends only what was changed, so that it overwrites nothing that play or another page changed meanwhile.
  function keepChanges(body, before, also) {
    const now = grouped(body);
    const changed = (name) => before[group(name)] !== now[group(name)];
    const clearable = body.getAll("clearable").filter(changed);
    for (const name of new Set(body.keys())) {
      if (name === "clearable" || !(changed(name) || ["type", "target", also].includes(name))) body.delete(name);
    }
    for (const name of clearable) body.append("clearable", name);
  }

  document.addEventListener("htmx:config:request", (event) => {
    const { sourceElement: form, request } = event.detail.ctx;
    if (!form.matches("form")) return;
    request.body.delete("tab"); // Radio buttons need a name, and this one is no command's field.
    const first = form.querySelector("[data-first-die]");
    if (first) {
      first.value = "";
      form.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
    }
    // A roll left empty takes the fixed value, and must keep its place in the list.
    for (const field of form.querySelectorAll(".worked [name]")) request.body.append("clearable", field.name);
    if (!opened.has(form)) return;
    keepChanges(request.body, opened.get(form), form.dataset.changes);
    if ([...request.body.keys()].length > 2) return;
    event.preventDefault();
    form.closest("dialog").close();
  });
})();
