// The invitation dialog: copying links, and following the seats while it is open.
(() => {
  const dialog = document.getElementById("dialog");

  dialog.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-copy]");
    if (!button) return;
    document.getElementById(button.dataset.copy).select();
    // Plain http has no clipboard API. If this fails too, the link is left selected.
    if (!document.execCommand("copy")) return;
    button.focus();
    button.toggleAttribute("data-ui-copied", true);
    setTimeout(() => button.removeAttribute("data-ui-copied"), 2500);
  });

  // The page's own parts are pushed whenever a seat changes, so the dialog needs a request only when they do.
  let shown;
  document.addEventListener("bloodied:push", () => {
    const seats = dialog.open && document.getElementById("seats");
    const now = seats && ["invite", "applicants"].map((id) => document.getElementById(id).textContent).join();
    if (seats && now !== shown) htmx.trigger(seats, "refresh");
    shown = now;
  });
  dialog.addEventListener("close", () => (shown = null));
})();
