// A page that is not live catches up when it is looked at again: after Back, or after work in another tab.
// Each part with `data-fresh` is replaced if the server now draws it otherwise, unless something in it is not saved yet.
(() => {
  // Without what htmx adds and the server trims, so that a part is not replaced under the caret for nothing.
  const drawn = (part) => part.innerHTML.replace(/data-htmx-powered(="[^"]*")?|\s/g, "");
  const unsaved = (part) => [...part.querySelectorAll("textarea, input:not([type])")].some((field) => field.value !== field.defaultValue);
  let changes = 0;

  async function catchUp() {
    const before = changes;
    const answer = await fetch(location.href).catch(() => null);
    const text = answer?.ok && (await answer.text().catch(() => ""));
    // An answer that crossed a change made here is older than the page.
    if (!text || changes !== before || document.querySelector(".htmx-request")) return;
    for (const fresh of new DOMParser().parseFromString(text, "text/html").querySelectorAll("[data-fresh]")) {
      const part = document.getElementById(fresh.id);
      if (!part || unsaved(part) || drawn(part) === drawn(fresh)) continue;
      part.replaceWith(fresh);
      htmx.process(fresh);
    }
  }

  for (const type of ["pointerdown", "input", "htmx:after:request"]) document.addEventListener(type, () => (changes += 1), true);
  addEventListener("focus", catchUp);
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
})();
