// Commands leave in the order of their taps, and each is sent until it is answered. Its key makes a repeat harmless, and its
// deadline makes a late one fail. One that is slow or did not count is listed, and stored so that a reload cannot lose it.
(() => {
  const LIFETIME = 10000; // The server refuses a tap that reaches it later than this.
  const SLOW = 1000;
  const list = document.getElementById("unsent");
  const pattern = document.getElementById("unsent-tap").content.firstElementChild;
  const store = bloodied.stored("localStorage");
  const prefix = `bloodied-unsent ${new URL(".", location.href).pathname} `; // Each seat has a folder of its own.
  const rows = new Map();
  let queue = Promise.resolve();

  // The list
  function show(tap) {
    bloodied.watchForMoves();
    const row = rows.get(tap.key)?.row ?? list.appendChild(pattern.cloneNode(true));
    rows.set(tap.key, { tap, row });
    row.classList.toggle("refused", Boolean(tap.reason));
    row.querySelector("b").textContent = tap.words;
    row.querySelector("small").textContent = tap.reason ?? list.dataset.sending;
    row.querySelector("[data-again]").onclick = () => sendAgain({ ...tap, reason: null, deadline: newDeadline() });
    row.querySelector("[data-forget]").onclick = () => forget(tap);
  }

  function forget({ key }) {
    store.remove(prefix + key);
    if (!rows.has(key)) return;
    bloodied.watchForMoves();
    rows.get(key).row.remove();
    rows.delete(key);
  }

  // Such as "Damage 7 · Critical · Mira". A page can give `ctx.deed` and `ctx.details` where its controls do not say them.
  function describe({ sourceElement: source, request, deed, details = [] }) {
    const wordsOn = (element) => element?.getAttribute("aria-label") ?? element?.textContent.trim();
    const heading = source.closest("dialog, [data-ask]")?.querySelector("h2, small");
    const button = source.matches("form") ? request.submitter : source;
    const typed = [...source.querySelectorAll("input:not([type])")].find((field) => field.value.trim());
    const ids = [...request.body.getAll("targets"), ...request.body.getAll("target")];
    const names = ids.map((id) => wordsOn(document.querySelector(`[data-name-of="${CSS.escape(id)}"]`)));
    const parts = [wordsOn(heading), deed ?? wordsOn(button), typed?.value, ...details, ...names];
    return parts.filter(Boolean).map((part) => `\u2068${part}\u2069`).join(" · ");
  }

  // Sending
  const newDeadline = () => Math.round(bloodied.serverTime() + LIFETIME);

  async function insist({ url, body, deadline, headers }, usual) {
    const request = { method: "POST", body: new URLSearchParams(body), headers: { ...usual, ...headers, "Bloodied-Deadline": deadline } };
    for (let tries = 1; ; tries += 1) {
      const answer = await bloodied.fetchWithin(4000, url, request).catch(() => null);
      if (answer && ![502, 504].includes(answer.status)) {
        bloodied.unsay(document.body.dataset.waiting);
        return answer;
      }
      if (tries === 2) bloodied.say(document.body.dataset.waiting, 0);
      await new Promise((resume) => setTimeout(resume, 400));
    }
  }

  async function deliver(tap, ctx) {
    store.set(prefix + tap.key, tap);
    const slow = setTimeout(show, SLOW, tap);
    const answer = await (queue = queue.then(() => insist(tap, ctx.request.headers)));
    clearTimeout(slow);
    // Any other refusal comes at once, and is shown at its form, which still holds all that was typed.
    const lost = tap.fromBox || rows.has(tap.key) || answer.status >= 500 || bloodied.serverTime() > tap.deadline;
    if (answer.ok || !lost) forget(tap);
    else {
      ctx.listed = true;
      if (tap.fromBox) answer.headers.delete("Bloodied-Field"); // The box is empty now, or holds the next amount.
      const refused = { ...tap, reason: bloodied.reasonIn(answer.headers, await answer.clone().text()) };
      store.set(prefix + tap.key, refused);
      show(refused);
    }
    return answer;
  }

  // It keeps its key, so it counts once even if it had arrived after all, or another tab sends it too.
  function sendAgain(tap) {
    show(tap);
    const target = document.getElementById(tap.shownIn);
    htmx.ajax("POST", tap.url, { source: list, target, swap: target ? "innerHTML" : "none", tap });
  }

  function newTap(ctx) {
    const { request, sourceElement: source, target } = ctx;
    const box = source.querySelector("[data-clear]");
    const tap = {
      key: request.headers["Bloodied-Key"],
      url: request.action,
      headers: Object.fromEntries(Object.entries(request.headers).filter(([name]) => name.startsWith("Bloodied-"))),
      body: String(new URLSearchParams(request.body)),
      deadline: newDeadline(),
      words: describe(ctx),
      fromBox: Boolean(box?.value.trim()),
      shownIn: ["dialog", "notice"].includes(target.id) ? target.id : null,
    };
    // Emptied for the next amount. It never comes back, where it would join those digits or hit another creature.
    if (box) box.value = "";
    // The same form or button again is the second try. The same amount again may be a second hit.
    for (const { tap: old } of rows.values()) {
      if (!box && old.reason && old.url === tap.url && old.body === tap.body) forget(old);
    }
    return tap;
  }

  // On the window, so that a page's own listeners have finished the request, or called it off.
  addEventListener("htmx:config:request", ({ defaultPrevented, detail: { ctx } }) => {
    const isCommand = ctx.tap || ctx.request.action === "do" || ctx.sourceElement.matches("[data-command]");
    if (defaultPrevented || ctx.request.method === "GET" || !isCommand) return;
    function send() {
      ctx.tap = ctx.tap ?? newTap(ctx);
      const answer = deliver(ctx.tap, ctx);
      htmx.trigger(ctx.sourceElement, "bloodied:sent", { ctx });
      return answer;
    }
    // Not left to htmx, which would hold a form's second tap, unstored, until its first was answered.
    const answer = ctx.confirm ? null : send();
    ctx.fetch = () => answer ?? send();
  });

  const left = store.valuesUnder(prefix);
  for (const tap of left.sort((a, b) => a.deadline - b.deadline)) {
    if (tap.reason) show(tap);
    else sendAgain(tap);
  }
})();
