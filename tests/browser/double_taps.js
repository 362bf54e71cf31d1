// Double-taps every control that sends something, on this page and in every dialog that it leads to.
// Posts are answered here, at once, so that the table stays as it is and each dialog closes under the second tap.
async (opened) => {
  const CONTROLS = "button[hx-post], button[form], form[hx-post] button:not([type=button]), form[hx-trigger=change] [type=checkbox], #undo, #redo, [data-does=hide], [data-does=remove], [data-nudge], [data-length]";
  const dialog = document.getElementById("dialog");
  const frame = () => new Promise(requestAnimationFrame);
  const task = () => new Promise((resume) => setTimeout(resume));
  const tapped = [];
  const done = (window.doubleTapped ??= new Set());
  let posts, clicks, swapped, pending = 0;

  do await frame();
  while (document.querySelector("[data-ui-unsettled], #shield:not([hidden])"));

  const listening = new AbortController();
  const on = (type, listener) => document.addEventListener(type, listener, { signal: listening.signal });
  on("click", ({ detail }) => (clicks += detail));
  on("htmx:before:request", ({ detail: { ctx } }) => {
    pending += 1;
    if (ctx.request.method === "POST" && !/^(preview|working)$/.test(ctx.request.action)) posts?.push([ctx.request.action, ctx.request.body.get("type")]);
  });
  on("htmx:finally:request", ({ detail: { ctx } }) => ctx.fetch && (pending = Math.max(pending - 1, 0)));
  on("htmx:after:settle", ({ target }) => (swapped ||= target !== dialog));
  const { fetch } = window;
  window.fetch = async (url, request) => (request.method === "POST" && url !== "preview" ? new Response(null, { status: 204 }) : fetch(url, request));
  window.confirm = () => true;

  // Time stands still between the two taps, so that a busy machine cannot turn them into two deliberate ones.
  const guards = new Set();
  const { play } = Animation.prototype;
  Animation.prototype.play = function () {
    guards.add(this);
    this.pause();
  };
  async function rest() {
    const patience = Date.now() + 10000;
    while (pending || swapped || document.querySelector("[data-subject] [aria-busy]")) {
      if (Date.now() > patience) throw new Error("The page never came to rest.");
      swapped = false;
      await frame();
    }
    for (const guard of guards) if (guard.playState !== "idle") guard.onfinish();
    guards.clear();
  }

  function tap(clientX, clientY) {
    const target = document.elementFromPoint(clientX, clientY);
    const how = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
    target.dispatchEvent(new PointerEvent("pointerdown", how));
    target.dispatchEvent(new MouseEvent("click", how));
  }

  function fill(field) {
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = true;
    else if (field.matches("select")) field.selectedIndex = field.length - 1;
    else if (field.matches("[type=file]")) field.required = false;
    else field.value = "1";
  }

  function reach(control) {
    const home = control.closest("dialog");
    for (const other of document.querySelectorAll("dialog[open]")) if (other !== home) other.close();
    if (home && !home.open) home.showModal();
    for (let fold = control.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    for (const field of control.form?.querySelectorAll(":invalid:not(fieldset)") ?? []) fill(field);
    // A form that sends only what was changed.
    if (control.form?.matches("[data-changes]")) control.form.insertAdjacentHTML("beforeend", "<input type=hidden name=change value=1>");
    control.scrollIntoView({ block: "start", inline: "center" });
  }

  async function tapAllIn(scope, place) {
    // From the end, since Next turn, at the top, clears the selection that the rest need.
    for (const control of [...scope.querySelectorAll(CONTROLS)].reverse()) {
      const sender = control.closest("[hx-post]") ?? control.form;
      const type = sender?.getAttribute("hx-vals")?.match(/"type":"\w+"/) ?? control.form?.elements.type?.value;
      const kind = [place, sender?.getAttribute("hx-post"), type, control.name || control.textContent, control.dataset.does].join(" ").replace(/\d+/g, "");
      if (done.has(kind) || !control.isConnected || control.matches(":disabled, [aria-disabled=true]")) continue;
      if (scope !== dialog && dialog.contains(control)) continue;
      reach(control);
      await rest();
      if (!control.checkVisibility()) continue;
      done.add(kind);
      const { x, y, width, height } = control.getBoundingClientRect();
      [posts, clicks] = [[], 0];
      for (const slip of [0, 3]) {
        tap(x + width / 2 + slip, y + height / 2);
        await task();
      }
      tapped.push({ control: `${place}: ${control.outerHTML.slice(0, 200)}`, posts, clicks });
      posts = null;
      await rest();
    }
  }

  const leadsFrom = (scope) => [...scope.querySelectorAll("[hx-get][hx-target='#dialog']:not([hx-trigger])")].map((opener) => opener.getAttribute("hx-get"));
  const placeOf = (address) => address.replace(/^(creatures|panel|log|library)\/[^/?]+/, "$1").replace(/(roll\/|\?).*/, "");
  const addresses = [...opened, ...leadsFrom(document)];
  if (dialog.open) await tapAllIn(dialog, dialog.querySelector("h2").textContent);
  await tapAllIn(document, location.pathname.split("/").pop());
  for (const address of addresses) {
    if (done.has(placeOf(address)) && !opened.includes(address)) continue;
    done.add(placeOf(address));
    await htmx.ajax("GET", address, "#dialog");
    addresses.push(...leadsFrom(dialog).filter((next) => !addresses.includes(next)));
    await tapAllIn(dialog, placeOf(address));
  }
  dialog.close();
  await rest();
  listening.abort();
  window.fetch = fetch;
  Animation.prototype.play = play;
  return tapped;
}
