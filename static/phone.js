// A player's phone: the keypad, which character and tab are shown, and the ways it gets its player's attention.
(() => {
  const byId = (id) => document.getElementById(id);
  const pad = byId("pad");
  const { typed, targets } = pad.elements;
  const reveal = pad.querySelector(".reveal");
  const sending = byId("sending");
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const open = (address) => htmx.ajax("GET", address, "#dialog");
  const ticked = () => [...pad.querySelectorAll(":checked")];
  const untick = () => ticked().forEach((chip) => (chip.checked = false));
  // Browsers refuse to vibrate, with an error, until the page has been touched.
  // eslint-disable-next-line floor/features -- without it the phone is still
  const buzz = (pattern) => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(pattern);

  // How much room a character's rolls and actions want. The style sheet knows how much the screen has.
  function crowding(character) {
    const has = (part) => character?.querySelector(part);
    if (has(".plan, .asks > form ~ form") || (byId("turn").className === "yours" && has(".at-hand"))) return "very";
    return has(".asks > form, .asks > :nth-child(2)") ? "somewhat" : "not";
  }

  // The keypad folds away for the fallen and on a crowded screen, but not from under someone who is using it.
  function showState(character) {
    const now = { state: String(character?.dataset.state), crowded: crowding(character) };
    if (Object.entries(now).every(([name, value]) => document.body.dataset[name] === value)) return;
    Object.assign(document.body.dataset, now);
    reveal.setAttribute("aria-expanded", typed.value !== "" || ticked().length > 0);
  }

  function show(who) {
    const characters = [...byId("stage").querySelectorAll(".character")];
    const shown = byId(`c${who}`) ?? characters[0];
    const id = shown?.dataset.who ?? "";
    if (id !== targets.value) untick();
    targets.value = id;
    showState(shown);
    for (const character of characters) character.toggleAttribute("data-ui-shown", character === shown);
    for (const kinds of byId("kinds").children) kinds.toggleAttribute("data-ui-shown", kinds.id === `k${id}`);
    for (const tab of byId("who").querySelectorAll("button")) tab.setAttribute("aria-pressed", tab.dataset.show === id);
  }

  function showTab(name) {
    document.body.dataset.view = name;
    for (const tab of document.querySelectorAll(".tabs [data-tab]")) tab.setAttribute("aria-current", tab.dataset.tab === name);
  }

  function amountChanged() {
    if (!typed.value.trim()) untick(); // A chip belongs to its amount.
    pad.querySelector(".problem").replaceChildren();
    typed.removeAttribute("aria-invalid");
  }
  typed.addEventListener("input", amountChanged);

  function press(key) {
    typed.value = key ? typed.value + key : typed.value.slice(0, -1);
    amountChanged();
  }

  function unfold(open) {
    reveal.setAttribute("aria-expanded", open);
    if (open) return;
    typed.value = "";
    amountChanged();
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
    if (button === reveal) unfold(reveal.getAttribute("aria-expanded") !== "true");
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

  // One box ticks a whole group of targets, and follows its members.
  byId("dialog").addEventListener("change", ({ target }) => {
    const band = target.closest("[data-band]");
    const whole = band?.querySelector("[data-whole]");
    if (!whole) return;
    const members = [...band.querySelectorAll("[name=targets]")];
    if (target === whole) for (const member of members) member.checked = whole.checked;
    whole.checked = members.every((member) => member.checked);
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
    if (type === "damage") ctx.details = ticked().map((chip) => chip.parentElement.textContent);
    else for (const chip of ticked()) ctx.request.body.delete(chip.name);
    untick();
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
    if (!typed.value && !ticked().length) unfold(false);
  });
  pad.addEventListener("bloodied:refused", () => {
    answered();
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
    // Never at the cost of moving a roll that is being answered.
    if (fresh.matches("form") || !fresh.parentElement.querySelector("form")) fresh.scrollIntoView({ block: "nearest" });
  }

  function noticeFigure() {
    const number = figure();
    if (number?.textContent === lastFigure) return;
    lastFigure = number?.textContent;
    // The last change does not say what is left, and is silent when it repeats itself.
    byId("spoken").textContent = number?.closest("p")?.textContent ?? "";
    if (!still.matches) number?.animate({ transform: ["scale(1.25)", "none"] }, { duration: 250, easing: "ease-out" });
  }

  const offerUndo = () => (byId("undo").hidden = !byId("last").querySelector("[name=seen]"));

  document.addEventListener("bloodied:push", () => {
    // A push may add, remove or fell a character, and redraws the tabs as the server knows them.
    show(targets.value);
    noticeTurn();
    noticeAsks();
    noticeFigure();
    offerUndo();
  });
  show(targets.value);
  offerUndo();

  // Both of these exist only on https and localhost.
  const awake = byId("awake");
  let lock;
  async function stayAwake() {
    lock?.release();
    const wanted = awake.control.checked && !document.hidden;
    // eslint-disable-next-line floor/features -- only called where it exists
    lock = wanted ? await navigator.wakeLock.request("screen").catch(() => null) : null;
  }
  // eslint-disable-next-line floor/features -- this is the test for it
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
  // eslint-disable-next-line floor/features -- without it the button stays hidden
  addEventListener("beforeinstallprompt", (offer) => {
    offer.preventDefault();
    byId("install").hidden = false;
    byId("install").onclick = () => offer.prompt();
  });
})();
