// What every page shares: sending taps safely, showing refusals in place, and the dialog.
const bloodied = (() => {
  const words = document.body.dataset;
  const dialog = document.getElementById("dialog");
  const notice = document.getElementById("notice");
  const LIFETIME = 10000; // The server refuses a tap that reaches it later than this.
  const page = crypto.getRandomValues(new Uint32Array(2)).join("");
  let taps = 0;
  let skew = Number(words.now) - Date.now();
  let queue = Promise.resolve();
  let noticeTimer;

  function showNotice(seconds) {
    clearTimeout(noticeTimer);
    if (seconds) noticeTimer = setTimeout(() => notice.replaceChildren(), seconds * 1000);
  }

  function say(text, seconds = 8) {
    notice.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
    showNotice(seconds);
  }

  const whole = async (answer) => (answer.status === 204 ? answer : new Response(await answer.text(), answer));

  // A command is sent until it is answered. Its key makes a repeat harmless, and its deadline makes a late one fail.
  async function insist(url, request) {
    for (let tries = 1; ; tries += 1) {
      try {
        const answer = await whole(await fetch(url, { ...request, signal: AbortSignal.timeout(4000) }));
        if (![502, 504].includes(answer.status)) {
          if (notice.textContent === words.waiting) notice.replaceChildren();
          return answer;
        }
      } catch {}
      if (tries === 2) say(words.waiting, 0);
      await new Promise((resume) => setTimeout(resume, 400));
    }
  }

  const inOrder = (url, request) => (queue = queue.then(() => insist(url, request)));

  // The body is read here, so that losing it to the network or to a newer request is no error in htmx.
  async function once(url, request) {
    try {
      return await whole(await fetch(url, request));
    } catch {
      return request.signal.aborted ? new Response(null, { status: 204 }) : new Response(words.unreachable, { status: 503 });
    }
  }

  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    const { request, sourceElement } = ctx;
    ctx.fetch = once;
    if (request.method === "GET") return;
    request.headers["X-CSRFToken"] = words.csrf;
    request.headers["Bloodied-Key"] = `${page}-${(taps += 1)}`;
    if (request.action !== "do" && !sourceElement.matches("[data-command]")) return;
    ctx.fetch = inOrder;
    // Time spent on a confirmation is not time lost on the network.
    if (!ctx.confirm) request.headers["Bloodied-Deadline"] = Math.round(Date.now() + skew + LIFETIME);
    // Emptied now, so that the next amount can be typed at once, and put back if this one is refused.
    ctx.cleared = [...sourceElement.querySelectorAll("[data-clear]")].map((field) => [field, field.value]);
    for (const [field] of ctx.cleared) field.value = "";
  });

  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
    if (ctx.fetch === inOrder) ctx.request.headers["Bloodied-Deadline"] ??= Math.round(Date.now() + skew + LIFETIME);
  });

  function refuse(ctx, form, place) {
    for (const [field, typed] of ctx.cleared ?? []) field.value ||= typed;
    const text = ctx.response.headers.get("Content-Type")?.startsWith("text/plain") ? ctx.text : words.unreachable;
    if (place?.checkVisibility?.() ?? place) place.textContent = text;
    else say(text);
    const field = form?.elements[ctx.response.headers.get("Bloodied-Field")];
    field?.setAttribute?.("aria-invalid", "true");
    field?.focus?.();
  }

  document.addEventListener("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    const source = ctx.sourceElement;
    const form = source.closest("form");
    const place = form?.querySelector(".problem") ?? source.closest("dialog")?.querySelector(".problem");
    const refused = ctx.response.status >= 400;
    if (refused) {
      event.preventDefault();
      refuse(ctx, form, place);
    }
    if (ctx.request.method === "GET") return;
    if (!refused) {
      place?.replaceChildren();
      for (const field of form?.querySelectorAll("[aria-invalid]") ?? []) field.removeAttribute("aria-invalid");
      if (source.matches("[data-reset]")) form.reset();
      if (source.matches("[data-close]")) source.closest("dialog")?.close();
      if (notice.contains(source)) notice.replaceChildren();
    }
    htmx.trigger(source, refused ? "bloodied:refused" : "bloodied:done", { ctx });
  });

  document.addEventListener("htmx:after:settle", ({ target }) => {
    if (target === notice) showNotice(12);
    if (target === dialog && !dialog.open) dialog.showModal();
  });

  document.addEventListener("click", ({ target }) => {
    target.closest("[data-dismiss]")?.closest("dialog").close();
    if (notice.contains(target) && !target.closest("button")) notice.replaceChildren();
  });
  // A press on the backdrop, not a click: a selection dragged out of a field ends in one of those.
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && !dialog.querySelector("form") && dialog.close());

  return { say, setServerTime: (time) => (skew = time - Date.now()) };
})();
