// An encounter's notes are saved as they are typed. Each save says what it started from, so that the server can keep
// what another page wrote meanwhile, and answers with the notes as they now stand.
(() => {
  const notesOf = ({ sourceElement }) => sourceElement.elements?.notes;

  // Not before its turn in the queue, since the save ahead of it moves what it starts from.
  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
    const notes = notesOf(ctx);
    // eslint-disable-next-line floor/features -- Without it, the request is sent as any other.
    ctx.request.keepalive = ctx.request.method === "POST"; // The last change counts even if a link is followed at once.
    if (!notes) return;
    ctx.request.body.set("notes", (ctx.sent = notes.value));
    ctx.request.body.set("was", notes.defaultValue);
  });

  document.addEventListener("bloodied:done", ({ target, detail: { ctx } }) => {
    const notes = notesOf(ctx);
    if (!notes) {
      if (target.matches("#naming")) target.elements.name.defaultValue = ctx.request.body.get("name");
      return;
    }
    // While the typing goes on, the other page's lines wait for the next save.
    const takeIn = notes.value === ctx.sent && ctx.text !== ctx.sent.trim();
    if (takeIn) {
      notes.value = ctx.text;
      bloodied.say(notes.dataset.merged);
    }
    notes.defaultValue = takeIn ? ctx.text : ctx.sent;
  });

  // eslint-disable-next-line floor/features -- Without it, the refusal under the notes is the only warning.
  addEventListener("beforeunload", (event) => {
    const notes = document.querySelector("[name=notes]");
    if (notes.value !== notes.defaultValue && notes.form.querySelector(".problem").textContent) event.preventDefault();
  });
})();
