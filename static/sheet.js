// A player's phone: the keypad, which character and tab are shown, and the ways it gets its player's attention.
(() => {
  const byId = (id) => document.getElementById(id);
  const pad = byId("pad");
  const { typed, targets } = pad.elements;
  const sending = byId("sending");
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const open = (address) => htmx.ajax("GET", address, "#dialog");
  const ticked = () => [...pad.querySelectorAll(":checked")];
  // Browsers refuse to vibrate, with an error, until the page has been touched.
  const buzz = (pattern) => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(pattern);

  function show(who) {
    const characters = [...byId("stage").querySelectorAll(".character")];
    const shown = byId(`c${who}`) ?? characters[0];
    const id = shown?.dataset.who ?? "";
    if (id !== targets.value) for (const chip of ticked()) chip.checked = false;
    targets.value = id;
    for (const character of characters) character.toggleAttribute("data-ui-shown", character === shown);
    for (const kinds of byId("kinds").children) kinds.toggleAttribute("data-ui-shown", kinds.id === `k${id}`);
    for (const tab of byId("who").querySelectorAll("button")) tab.setAttribute("aria-pressed", tab.dataset.show === id);
  }

  function showTab(name) {
    document.body.dataset.view = name;
    for (const tab of document.querySelectorAll(".tabs [data-tab]")) tab.setAttribute("aria-current", tab.dataset.tab === name);
  }

  function forgetRefusal() {
    pad.querySelector(".problem").replaceChildren();
    typed.removeAttribute("aria-invalid");
  }
  typed.addEventListener("input", forgetRefusal);

  function press(key) {
    typed.value = key ? typed.value + key : typed.value.slice(0, -1);
    forgetRefusal();
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const data = button?.dataset ?? {};
    if ("key" in data) press(data.key);
    if (data.tab) showTab(data.tab);
    if (data.show) {
      show(data.show);
      showTab("self");
    }
    if (data.own && targets.value) open(`creatures/${targets.value}/${data.own}`);
    if (data.offer && targets.value) open(`creatures/${data.offer}/offer?source=${targets.value}`);
    if ("more" in data) byId("more").showModal();
    if (button?.matches(".reveal")) button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") !== "true");
    if (target.id === "more") target.close();
  });

  // With a keyboard, a digit starts an amount. Enter is Damage, and Shift+Enter is Heal.
  document.addEventListener("keydown", (event) => {
    if (event.target === typed && event.key === "Enter" && event.shiftKey) {
      event.preventDefault();
      pad.querySelector(".heal").click();
    }
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (plain && /^\p{Nd}$/u.test(event.key) && !event.target.closest("input, dialog")) typed.focus();
  });

  pad.addEventListener("change", ({ target }) => {
    if (target.name !== "damage_type") return;
    for (const chip of ticked()) if (chip.name === target.name && chip !== target) chip.checked = false;
  });

  // This runs before the amount is cleared for the next one.
  const SIGNS = { damage: "−", heal: "+", temp_hp: "+" };
  let unanswered = 0;
  pad.addEventListener("htmx:config:request", (event) => {
    const { ctx } = event.detail;
    const type = ctx.request.body.get("type");
    if (type === "temp_hp" && !typed.value.trim()) {
      event.preventDefault();
      event.stopPropagation();
      open(`creatures/${targets.value}/actions/temp_hp`);
      return;
    }
    ctx.chips = ticked();
    for (const chip of ctx.chips) {
      chip.checked = false;
      if (type !== "damage") ctx.request.body.delete(chip.name);
    }
    unanswered += 1;
    sending.className = `figure ${type}`;
    sending.value = typed.value && SIGNS[type] + typed.value;
    buzz(15);
  });

  function answered() {
    unanswered -= 1;
    if (!unanswered) sending.value = "";
  }
  pad.addEventListener("bloodied:done", () => {
    answered();
    pad.querySelector(".reveal").setAttribute("aria-expanded", "false");
  });
  pad.addEventListener("bloodied:refused", ({ detail }) => {
    answered();
    for (const chip of detail.ctx.chips) chip.checked = true;
    buzz([60, 60, 60]);
  });

  // Attention goes to whoever needs it, unless an amount is half typed for someone else.
  function call(who, pattern) {
    buzz(pattern);
    if (typed.value || document.querySelector("dialog[open]")) return;
    show(who);
    showTab("self");
  }

  const title = document.title;
  const turnKey = ({ className, dataset }) => `${className} ${dataset.who} ${dataset.round}`;
  const asked = () => [...byId("stage").querySelectorAll("[data-ask]")];
  const figure = () => byId("stage").querySelector("[data-ui-shown] > :first-child b");
  let turn = turnKey(byId("turn"));
  let asks = new Set(asked().map((ask) => ask.id));
  let lastFigure = figure()?.textContent;

  function noticeTurn() {
    const banner = byId("turn");
    if (turnKey(banner) === turn) return;
    turn = turnKey(banner);
    const words = banner.querySelector("strong")?.textContent;
    document.title = words ? `${words} · ${title}` : title;
    if (banner.className === "yours") call(banner.dataset.who, [200, 100, 200]);
    else if (banner.className === "gathering") call(targets.value, 120);
    else if (words) buzz(120);
  }

  function noticeAsks() {
    const now = asked();
    const fresh = now.find((ask) => !asks.has(ask.id));
    asks = new Set(now.map((ask) => ask.id));
    if (!fresh) return;
    call(fresh.closest(".character").dataset.who, [200, 100, 200]);
    fresh.scrollIntoView({ block: "nearest" });
  }

  function noticeFigure() {
    const number = figure();
    if (number?.textContent === lastFigure) return;
    lastFigure = number?.textContent;
    // The last change does not say what is left, and is silent when it repeats itself.
    byId("spoken").textContent = number?.closest("p")?.textContent ?? "";
    if (!still.matches) number?.animate({ scale: [1.25, 1] }, { duration: 250, easing: "ease-out" });
  }

  document.addEventListener("bloodied:push", () => {
    // A push may add or remove a character, and redraws the tabs as the server knows them.
    if (byId("stage").childElementCount > 1 || !byId(`c${targets.value}`)?.hasAttribute("data-ui-shown")) show(targets.value);
    noticeTurn();
    noticeAsks();
    noticeFigure();
  });
  show(targets.value);

  // Both of these exist only on https and localhost.
  const awake = byId("awake");
  let lock;
  async function stayAwake() {
    lock?.release();
    const wanted = awake.control.checked && !document.hidden;
    lock = wanted ? await navigator.wakeLock.request("screen").catch(() => null) : null;
  }
  if (navigator.wakeLock) {
    awake.hidden = false;
    awake.control.checked = localStorage.sleep !== "true";
    awake.addEventListener("change", () => {
      localStorage.sleep = !awake.control.checked;
      stayAwake();
    });
    document.addEventListener("visibilitychange", stayAwake);
    stayAwake();
  }
  addEventListener("beforeinstallprompt", (offer) => {
    offer.preventDefault();
    byId("install").hidden = false;
    byId("install").onclick = () => offer.prompt();
  });
})();
