// The import box: read a file as soon as it is given, then save the preview's batches one after another.
(() => {
  const box = document.getElementById("box");
  const preview = document.getElementById("preview");

  box.elements.file.addEventListener("change", () => box.elements.file.files.length && box.requestSubmit());
  // Emptied, so that pasted text is read next, and the same file can be chosen again.
  for (const ending of ["bloodied:done", "bloodied:refused"]) box.addEventListener(ending, () => (box.elements.file.value = ""));
  box.addEventListener("bloodied:refused", () => preview.replaceChildren());
  preview.addEventListener("htmx:after:settle", ({ target }) => {
    if (target !== preview) return;
    preview.querySelector("h2").focus({ preventScroll: true });
    preview.scrollIntoView();
  });

  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    box.classList.add("over");
  });
  document.addEventListener("dragleave", () => box.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    const { files } = event.dataTransfer;
    box.classList.remove("over");
    if (!files.length) return;
    event.preventDefault();
    box.elements.file.files = files;
    box.requestSubmit();
  });

  function send(batch, problem) {
    return new Promise((settle) => {
      const listening = new AbortController();
      const end = (saved) => (listening.abort(), setTimeout(settle, 0, saved));
      // The totals in the answer go with the next batch, so it must be in the page first.
      document.getElementById("outcome").addEventListener("htmx:after:settle", () => end(true), listening);
      batch.addEventListener("bloodied:refused", ({ detail }) => ((problem.textContent = detail.ctx.text), end(false)), listening);
      htmx.trigger(batch, "save");
    });
  }

  preview.addEventListener("submit", async (event) => {
    event.preventDefault();
    const saving = document.getElementById("saving");
    const [button, progress, problem, onward] = ["button", "progress", ".problem", ".onward"].map((part) => saving.querySelector(part));
    const batches = [...preview.querySelectorAll("[data-batch]")].filter((batch) => batch.querySelector(":checked[type=checkbox]"));
    if (button.disabled) return;
    problem.textContent = batches.length ? "" : saving.dataset.nothing;
    if (!batches.length) return;
    Object.assign(progress, { max: batches.length, value: 0, hidden: false });
    button.disabled = true;
    for (const batch of batches) {
      if (!(await send(batch, problem))) break;
      (batch.closest(".batch") ?? batch).remove();
      progress.value += 1;
    }
    button.disabled = false;
    progress.hidden = true;
    if (progress.value < progress.max) return;
    document.getElementById("batches").remove();
    button.parentElement.hidden = true;
    onward.hidden = false;
    onward.querySelector("a").focus();
  });
})();
