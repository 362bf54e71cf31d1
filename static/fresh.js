// A page that is not live catches up when it is looked at again: after Back, or after work in another tab.
// Each part with `data-fresh` is replaced if the server now draws it otherwise, unless something in it is not saved yet.
(() => {
  const parts = (page) => [...page.querySelectorAll("[data-fresh]")];
  const drawn = new Map(parts(document).map((part) => [part.id, part.innerHTML]));
  const unsaved = (part) => [...part.querySelectorAll("textarea, input:not([type])")].some((field) => field.value !== field.defaultValue);
  let changes = 0;

  async function catchUp() {
    const before = changes;
    const answer = await fetch(location.href).catch(() => null);
    const text = answer?.ok && (await answer.text().catch(() => ""));
    // An answer that crossed a change made here is older than the page.
    if (!text || changes !== before || document.querySelector(".htmx-request")) return;
    for (const fresh of parts(new DOMParser().parseFromString(text, "text/html"))) {
      const part = document.getElementById(fresh.id);
      if (!part || unsaved(part) || drawn.get(part.id) === fresh.innerHTML) continue;
      drawn.set(part.id, fresh.innerHTML);
      part.replaceWith(fresh);
      htmx.process(fresh);
    }
  }

  for (const type of ["pointerdown", "input", "htmx:after:request"]) document.addEventListener(type, () => (changes += 1), true);
  document.addEventListener("bloodied:done", ({ target, detail }) => {
    for (const part of [target.closest?.("[data-fresh]"), detail?.ctx?.target]) drawn.delete(part?.id);
  });
  addEventListener("focus", catchUp);
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
})();
