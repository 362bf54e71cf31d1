// The figures in an open dialog follow play, and a tap on one opens or folds its working.
(() => {
  const board = () => document.querySelector("dialog[open] #standing");
  let pushed = 0;
  let tapped = null; // Until its answer shows, a push must fetch this and not the working that it replaces.

  function load() {
    const target = board();
    htmx.ajax("GET", tapped ?? target.dataset.from, { source: target, target, swap: "outerMorph" });
  }

  function catchUp() {
    const shown = board()?.dataset;
    if (shown?.from === tapped) {
      tapped = null;
      document.getElementById("workings")?.scrollIntoView({ block: "nearest" });
    }
    if (shown && Number(shown.revision) < pushed) load();
  }

  document.addEventListener("click", ({ target }) => {
    tapped = target.closest("[data-figure]")?.dataset.figure ?? null;
    if (tapped) load();
  });
  document.addEventListener("bloodied:push", ({ detail }) => {
    pushed = detail.revision;
    catchUp();
  });
  document.addEventListener("close", () => (tapped = null), true);
  // An answer may be older than a push that overtook it.
  document.addEventListener("htmx:after:settle", catchUp);
})();
