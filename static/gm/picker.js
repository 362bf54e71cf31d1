// A field that picks from options as it is typed in. The dialogs that use it are part of the page, so that they open
// before the next key is pressed.
import { DIGIT } from "./shared.js";

export function picker({ form, search, options, number, changed, highlighted }) {
  const visible = () => [...options.querySelectorAll("[role=option]:not([hidden])")];
  const current = () => options.querySelector("[aria-selected=true]");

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
    if (inputType === "insertText" && DIGIT.test(data) && search.value.endsWith(data) && number(before)) {
      search.value = before.trim();
      const field = number(before);
      field.focus();
      field.value = data;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    } else changed();
  });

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
    form.closest("dialog").querySelector(".problem").replaceChildren();
    for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
    highlight(null);
    form.closest("dialog").showModal();
  }

  return { visible, current, highlight, open };
}
