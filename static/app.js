// What every page shares: requests, refusals shown in place, the notice and the dialog.
const bloodied = (() => {
  const words = document.body.dataset;
  const dialog = document.getElementById("dialog");
  const notice = document.getElementById("notice");
  const messages = document.getElementById("messages");
  const page = crypto.getRandomValues(new Uint32Array(2)).join("");
  const floating = new Map();
  let posts = 0;
  let skew = Number(words.now) - Date.now();
  let noticeTimer;

  // An open dialog covers everything outside it, so whatever must stay in reach moves inside while it has something to show.
  function lift() {
    const top = [...document.querySelectorAll("dialog[open]")].pop();
    for (const [element, isShowing] of floating) {
      const home = (isShowing() && top) || document.body;
      if (element.parentElement !== home) home.append(element);
    }
  }

  function keepOnTop(element, isShowing) {
    floating.set(element, isShowing);
    new MutationObserver(lift).observe(element, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  }

  new MutationObserver(lift).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  document.addEventListener("htmx:before:swap", ({ detail: { tasks } }) => {
    if (!tasks.some(({ target }) => target === dialog)) return;
    for (const element of floating.keys()) if (dialog.contains(element)) document.body.append(element);
  });
  document.addEventListener("htmx:finally:swap", lift);
  keepOnTop(messages, () => messages.textContent.trim());

  const hush = () => (notice.textContent = "");

  function showNotice(seconds) {
    clearTimeout(noticeTimer);
    if (seconds) noticeTimer = setTimeout(hush, seconds * 1000);
  }

  function say(text, seconds = 8) {
    hush();
    notice.append(Object.assign(document.createElement("p"), { textContent: text }));
    showNotice(seconds);
  }

  // The body is read here too, so that losing it to the network is a failed request like any other.
  async function fetchWhole(url, request) {
    const answer = await fetch(url, request);
    return answer.status === 204 ? answer : new Response(await answer.text(), answer);
  }

  function fetchWithin(milliseconds, url, request) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), milliseconds);
    return fetchWhole(url, { ...request, signal: patience.signal }).finally(() => clearTimeout(timer));
  }

  // A request that a newer one has replaced is no error.
  const once = (url, request) =>
    fetchWhole(url, request).catch(() => (request.signal.aborted ? new Response(null, { status: 204 }) : new Response(words.unreachable, { status: 503 })));

  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    ctx.fetch = once;
    if (ctx.request.method === "GET") return;
    ctx.request.headers["X-CSRFToken"] = words.csrf;
    ctx.request.headers["Bloodied-Key"] = `${page}-${(posts += 1)}`;
  });

  const reasonIn = (headers, text) => (headers.get("Content-Type")?.startsWith("text/plain") ? text : words.unreachable);

  function refuse(ctx, place) {
    const reason = reasonIn(ctx.response.headers, ctx.text);
    if (place?.getClientRects().length) place.textContent = reason;
    else say(reason);
  }

  document.addEventListener("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    const source = ctx.sourceElement;
    const form = source.closest("form");
    const place = form?.querySelector(".problem") ?? source.closest("dialog")?.querySelector(".problem");
    const refused = ctx.response.status >= 400;
    if (refused) event.preventDefault();
    if (refused && !ctx.listed) refuse(ctx, place);
    if (ctx.request.method === "GET") return;
    if (!refused && !source.matches("[data-preview]")) {
      if (place) place.textContent = "";
      for (const field of form?.querySelectorAll("[aria-invalid]") ?? []) field.removeAttribute("aria-invalid");
      if (source.matches("[data-reset]")) form.reset();
      if (source.matches("[data-close]")) source.closest("dialog")?.close();
      if (notice.contains(source)) hush();
    }
    htmx.trigger(source, refused ? "bloodied:refused" : "bloodied:done", { ctx });
  });

  document.addEventListener("htmx:after:settle", ({ target }) => {
    if (target === notice) showNotice(12);
    if (target === dialog && !dialog.open) dialog.showModal();
  });

  // A selection dragged out of a field ends in a click on the backdrop, so the press must have begun there too.
  let pressed;
  document.addEventListener("pointerdown", ({ target }) => (pressed = target));
  document.addEventListener("click", ({ target }) => {
    target.closest("[data-dismiss]")?.closest("dialog").close();
    if (notice.contains(target) && !target.closest("button")) hush();
    if (target === dialog && pressed === dialog && !dialog.querySelector("form")) dialog.close();
  });

  // A browser may refuse storage, or have none left. Play goes on without it.
  function stored(kind) {
    const attempt = (use) => {
      try {
        return use(window[kind]);
      } catch {
        return null;
      }
    };
    const get = (key) => attempt((storage) => JSON.parse(storage.getItem(key)));
    return {
      get,
      valuesUnder: (prefix) => Array.from(attempt(Object.keys) ?? []).filter((key) => key.startsWith(prefix)).map(get),
      set: (key, value) => attempt((storage) => storage.setItem(key, JSON.stringify(value))),
      remove: (key) => attempt((storage) => storage.removeItem(key)),
    };
  }

  return {
    stored,
    say,
    unsay: (text) => notice.textContent === text && hush(),
    keepOnTop,
    fetchWithin,
    reasonIn,
    serverTime: () => Date.now() + skew,
    setServerTime: (time) => (skew = time - Date.now()),
  };
})();
