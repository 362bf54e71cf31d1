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

  // The card on the page is pushed whenever a seat changes, so the dialog needs a request only then.
  document.addEventListener("htmx:after:settle", ({ target }) => {
    const seats = target.id === "invite" && dialog.open && document.getElementById("seats");
    if (seats) htmx.trigger(seats, "refresh");
  });
})();
