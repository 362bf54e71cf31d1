export const byId = (id) => document.getElementById(id);
export const on = (type, listener, options) => document.addEventListener(type, listener, options);
export const DIGIT = /^\p{Nd}$/u;

// Values are pairs, since a list repeats its name.
export function send(type, values = []) {
  const source = byId("sender");
  return htmx.ajax("POST", "do", { source, swap: "none", deed: source.dataset[type], pairs: [["type", type], ...values] });
}

// Safari's clicks do not say what made them.
let pointer;
on("pointerdown", ({ pointerType }) => (pointer = pointerType), true);
export const byTouch = (event) => event.type === "click" && event.detail > 0 && pointer === "touch";

on("htmx:config:request", ({ detail: { ctx } }) => {
  for (const [name, value] of ctx.pairs ?? []) ctx.request.body.append(name, value);
});

// Fills an element from the server after a pause. Only the answer to the newest call is ever shown.
export function loader(target, pause, swap = "innerMorph") {
  let timer;
  let newest;
  target.addEventListener("htmx:after:request", (event) => {
    if (event.target === target && event.detail.ctx.pairs !== newest) event.preventDefault();
  });
  function cancel() {
    clearTimeout(timer);
    newest = null;
  }
  function load(verb, address, pairs = []) {
    cancel();
    newest = pairs;
    timer = setTimeout(() => htmx.ajax(verb, address, { source: target, target, swap, pairs }), pause);
  }
  return { load, cancel };
}

export const openDialog = (address) => htmx.ajax("GET", address, { target: "#dialog" });
export const each = (name, values) => values.map((value) => [name, value]);

export function flag(element, name, raised) {
  if (raised) element?.setAttribute(name, "true");
  else element?.removeAttribute(name);
}
