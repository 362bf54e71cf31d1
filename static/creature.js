// The mechanics of the creature dialogs: fields that follow a choice, lists of rows, real dice, and edits.
(() => {
  // A list is replaced whole, but each track is set by itself.
  const group = (name) => (name.startsWith("tracks.") ? name : name.split(".")[0]);
  const opened = new WeakMap();
  let rows = 1000; // Beyond any row that the server numbers.

  // A fieldset with `data-when` counts only while the `data-switch` of its scope has one of those values.
  // The options of a switch follow the scope around its own.
  function follow(choice) {
    const scope = choice.closest("[data-scope]");
    const value = choice.type === "checkbox" && !choice.checked ? "" : choice.value;
    for (const part of scope.querySelectorAll("[data-when]")) {
      const select = part.closest("select");
      if ((select?.closest("[data-scope]") ?? part).parentElement.closest("[data-scope]") !== scope) continue;
      part.hidden = part.disabled = !part.dataset.when.split("|").includes(value);
      if (!part.selected || !part.disabled) continue;
      select.selectedIndex = 0;
      follow(select);
    }
  }

  function fillClass(choice) {
    const row = choice.closest("[data-row]");
    const die = choice.selectedOptions[0].dataset.die;
    const levels = row.querySelector("[data-levels]");
    if (die !== undefined) row.querySelector("[data-faces]").value = die;
    if (!levels) return;
    // Arrow keys pass through "Choose…" on their way to a class, and that must not cost the level.
    if (levels.value) levels.dataset.last = levels.value;
    levels.value = die === "" ? "" : levels.dataset.last ?? 1;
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
    if (button.matches("[data-remove-row]")) {
      button.closest("[data-row]").remove();
      list.querySelector(":scope > p > [data-add-row]").focus();
    } else {
      const pattern = list.querySelector(":scope > template");
      pattern.insertAdjacentHTML("beforebegin", pattern.innerHTML.replaceAll("ROW", (rows += 1)));
      htmx.process(pattern.previousElementSibling);
      pattern.previousElementSibling.querySelector("select, input").focus();
    }
    list.dispatchEvent(new Event("input", { bubbles: true }));
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-reveals]");
    if (!button) return;
    const part = document.getElementById(button.dataset.reveals);
    part.hidden = false;
    part.querySelector("input").focus();
    part.querySelector("input").select();
    (button.parentElement.childElementCount > 1 ? button : button.closest("fieldset")).remove();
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
  // A field with `data-always` goes along with any change, or with a change of the field that it names.
  function keepChanges(body, form) {
    const [before, now] = [opened.get(form), grouped(body)];
    const changed = (name) => before[group(name)] !== now[group(name)];
    const along = [...form.querySelectorAll("[data-always]")].filter(({ dataset }) => !dataset.always || changed(dataset.always));
    const kept = ["type", "target", form.dataset.changes, ...along.map((field) => field.name)];
    const anything = Object.keys({ ...before, ...now }).some((name) => name !== "clearable" && changed(name));
    const clearable = body.getAll("clearable").filter(changed);
    for (const name of new Set(body.keys())) {
      if (name === "clearable" || !(changed(name) || kept.includes(name))) body.delete(name);
    }
    for (const name of clearable) body.append("clearable", name);
    return anything;
  }

  // Once told that a field was changed elsewhere, saving again replaces it.
  document.addEventListener("bloodied:refused", ({ target: form, detail }) => {
    if (!form.matches?.("[data-seen]") || detail.ctx.response.status !== 409) return;
    const seen = new URLSearchParams(form.dataset.seen);
    seen.delete(detail.ctx.response.headers.get("Bloodied-Field"));
    form.dataset.seen = seen;
  });

  document.addEventListener("htmx:after:settle", ({ target }) => {
    const hint = target.querySelector?.(":scope > [data-about]");
    if (hint) hint.textContent = labels.about(hint.closest("form"), hint.dataset.about, hint.textContent);
    const usual = target.querySelector?.(":scope > span[data-usual][hidden]");
    for (const [name, figure] of Object.entries(JSON.parse(usual?.dataset.usual ?? "{}"))) {
      usual.closest("form").elements[name].placeholder = figure;
    }
  });

  // Of the conditions that take a figure, Enter chooses the one whose figure is being typed.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("[data-figure-of]")) return;
    event.preventDefault();
    event.target.closest(".throw").querySelector("button").click();
  });

  document.addEventListener("htmx:config:request", (event) => {
    const { sourceElement: form, request } = event.detail.ctx;
    if (!form.matches("form")) return;
    request.body.delete("tab"); // Radio buttons need a name, and this one is no command's field.
    const first = form.querySelector("[data-first-die]");
    if (first) {
      first.value = "";
      form.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
    }
    const figures = [...form.querySelectorAll("[data-figure-of]:enabled")];
    if (figures.length) request.body.set("amount", figures.find(({ dataset }) => dataset.figureOf === request.body.get("name"))?.value ?? "");
    if (form.dataset.seen) request.headers["Bloodied-Seen"] = form.dataset.seen;
    if (!opened.has(form) || keepChanges(request.body, form)) return;
    event.preventDefault();
    form.closest("dialog").close();
  });
})();
