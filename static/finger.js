// One intention is one command, for every control on every page:
// 1. For a moment after a tap, a shield lies under the finger, and takes the second half of a double tap.
// 2. A control that has just moved or appeared cannot have been aimed at, so for a moment it takes no taps.
// 3. A control does not send again what it is still waiting to hear about.
// Keys meet only the last of these, so a deliberate repeat from the keyboard is never held up.
(() => {
  const MOMENT = 300; // Longer than the gap in a double tap, and shorter than a person takes to see, aim and tap.
  const NUDGE = 8; // Pixels that a control can move and still be where the finger is going.
  const TAPPABLE = "button, a, label, summary, dialog, [role=option], [role=row]";
  const TAPPED_TWICE_ON_PURPOSE = "[data-key], input:not([type=checkbox]):not([type=radio]), textarea, select";
  const SENDING = "button[hx-post], button[form], [hx-post] button:not([type=button]), #unsent button";
  const shield = document.getElementById("shield");
  const dialog = document.getElementById("dialog");
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const capture = (type, listener) => addEventListener(type, listener, true);

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // Each guard lasts as long as the fade that shows it.
  function forAMoment(element, fade, then) {
    const guard = new Animation(new KeyframeEffect(element, still.matches ? null : fade, MOMENT));
    guard.onfinish = then;
    guard.play();
    return guard;
  }

  // The shield
  let lastTap = null;
  let fading;
  let stray = false;
  bloodied.keepOnTop(shield, () => !shield.hidden);

  function raiseShield({ x, y }) {
    Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
    shield.hidden = false;
    fading?.cancel();
    fading = forAMoment(shield, { opacity: [0.25, 0] }, () => (shield.hidden = true));
  }

  // A press that began on the shield stays harmless, though the shield is gone before the finger lifts.
  capture("pointerdown", (event) => {
    stray = event.target === shield;
    if (stray) event.stopImmediatePropagation();
  });
  capture("mousedown", (event) => stray && swallow(event));

  capture("click", (event) => {
    if (!event.detail) return; // A key or a script made it.
    if (stray) return swallow(event);
    const tap = { x: event.clientX, y: event.clientY, at: Date.now() };
    if (isOnUnsettled(tap)) {
      swallow(event);
      bloodied.say(document.body.dataset.moved, 4);
    } else if (event.target.closest(TAPPABLE) && !event.target.closest(TAPPED_TWICE_ON_PURPOSE)) raiseShield((lastTap = tap));
  });

  // What a tap opens may come late, just as an impatient finger comes down again on the same spot.
  const shieldAgain = (tap) => tap && Date.now() - tap.at < 10 * MOMENT && raiseShield(tap);
  dialog.addEventListener("htmx:after:settle", ({ target }) => target === dialog && shieldAgain(lastTap));
  addEventListener("pagehide", () => bloodied.stored("sessionStorage").set("bloodied-tap", lastTap));
  shieldAgain(bloodied.stored("sessionStorage").get("bloodied-tap"));

  // Controls that move
  const unsettled = new Map();
  const places = () => new Map([...document.querySelectorAll(SENDING)].map((control) => [control, control.getBoundingClientRect()]));
  let before = null;

  function isOnUnsettled({ x, y }) {
    const top = document.querySelector("dialog[open]") ?? document;
    return [...unsettled.keys()].some((control) => {
      const box = control.getBoundingClientRect();
      return top.contains(control) && box.left < x && x < box.right && box.top < y && y < box.bottom;
    });
  }

  function unsettle(control) {
    unsettled.get(control)?.cancel();
    control.toggleAttribute("data-ui-unsettled", true);
    const arriving = forAMoment(control, { filter: ["opacity(0.5)", "none"] }, () => {
      unsettled.delete(control);
      control.removeAttribute("data-ui-unsettled");
    });
    unsettled.set(control, arriving);
  }

  // Call this before changing the page. It looks again just before the change is drawn, when that costs no extra layout.
  bloodied.watchForMoves = () => {
    if (before) return;
    before = places();
    requestAnimationFrame(() => {
      for (const [control, now] of places()) {
        const then = before.get(control);
        const stayed = then?.width && Math.hypot(now.x - then.x, now.y - then.y) <= NUDGE;
        if (now.width && !stayed) unsettle(control);
      }
      before = null;
    });
  };

  document.addEventListener("htmx:before:swap", ({ detail: { tasks } }) => {
    if (!tasks.some(({ target }) => target === dialog)) bloodied.watchForMoves();
  });

  // Controls that wait
  const awaited = new Map();
  const contentOf = ({ body }) => JSON.stringify([...body].map(([name, value]) => [name, value.name ?? value]));
  // Each tap on a counter is meant, and so is an amount that was typed again.
  const mayRepeat = (source) => source.matches("[data-repeats]") || source.querySelector("[data-clear]");

  addEventListener("htmx:config:request", (event) => {
    const { ctx } = event.detail;
    const pressed = ["click", "submit"].includes(ctx.sourceEvent.type);
    if (ctx.request.method === "GET" || !pressed || mayRepeat(ctx.sourceElement)) return;
    ctx.content = contentOf(ctx.request);
    if (awaited.get(ctx.sourceElement) !== ctx.content) return;
    swallow(event);
    bloodied.say(document.body.dataset.busy, 2);
  });
  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => ctx.content && awaited.set(ctx.sourceElement, ctx.content));
  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    const leaving = ["HX-Redirect", "HX-Refresh"].some((name) => ctx.response?.headers.has(name));
    if (!leaving) awaited.delete(ctx.sourceElement);
  });
  capture("input", ({ target }) => awaited.delete(target.form));
  addEventListener("pageshow", () => awaited.clear());

  // A held Enter would press a button thirty times a second.
  capture("keydown", (event) => event.repeat && event.key === "Enter" && !event.target.matches("textarea") && swallow(event));
})();
