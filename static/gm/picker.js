// A field that picks from options as it is typed in. The dialogs that use it are part of the page, so that they open
// before the next key is pressed.
import { DIGIT } from "./shared.js";

// `number(name)` gives the field that a digit typed after that name belongs in, if it is no part of the name.
export function picker({ form, search, options, number, changed, highlighted }) {
  const visible = () => [...options.querySelectorAll("[role=option]:not([hidden])")];
  const current = () => options.querySelector("[aria-selected=true]");
  let jumped; // The field that a digit was just moved to, and the name as it was typed.

  function highlight(option) {
    current()?.setAttribute("aria-selected", "false");
    option?.setAttribute("aria-selected", "true");
    if (option) search.setAttribute("aria-activedescendant", option.id);
    else search.removeAttribute("aria-activedescendant");
    highlighted?.(option);
  }

  // A digit after the first letters is the number: "fri3" is frightened for 3 rounds, and "gob4" is four goblins.
  search.addEventListener("input", ({ data, inputType }) => {
    const before = search.value.slice(0, -1);
    const first = inputType === "insertText" && DIGIT.test(data) && search.value.endsWith(data) && !/\p{Nd}/u.test(before);
    const field = first && /\p{L}\s*$/u.test(before) && number(before);
    if (!field) return changed();
    search.value = before.trim();
    field.focus();
    field.value = data;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    jumped = { field, before };
  });

  // A letter after that number shows that it was part of a name after all, as in "R2D2". Erasing it leads back too.
  form.addEventListener("input", ({ target }) => {
    if (target !== jumped?.field || (target.inputMode === "numeric" ? /^\p{Nd}+\s*$/u.test(target.value) : target.value)) return;
    search.value = jumped.before + target.value;
    target.value = "";
    search.focus();
    changed();
  });
  form.addEventListener("focusout", () => (jumped = null));

  search.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const all = visible();
    highlight(all.at((Math.max(all.indexOf(current()), step < 0 ? 0 : -1) + step) % all.length));
    current()?.scrollIntoView({ block: "nearest" });
  });

  function open() {
    form.reset();
    jumped = null;
    form.closest("dialog").querySelector(".problem").replaceChildren();
    for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
    highlight(null);
    form.closest("dialog").showModal();
  }

  return { visible, current, highlight, open };
}
