// Next turn and Undo name what the page shows, so that two pages cannot both take one step. When they are pressed
// again at once, the second press waits until the page shows what the first did.
import { on } from "./shared.js";

const waiting = [];
const unanswered = new Set();
let shown = Number(document.body.dataset.revision);
let answered = 0;

// With no connection there is nothing to wait for, and the step is listed like any other tap.
const isReady = () => document.documentElement.dataset.live === "no" || (!unanswered.size && shown >= answered);

function proceed() {
  while (waiting.length && isReady()) waiting.shift()();
}

export function inStep(act) {
  waiting.push(act);
  proceed();
}

on("bloodied:sent", ({ detail: { ctx } }) => unanswered.add(ctx));
on("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!unanswered.delete(ctx)) return;
  answered = Math.max(answered, Number(ctx.response.headers.get("Bloodied-Revision")));
  // After a refusal or a question, the steps that wait no longer mean what they did.
  if (ctx.response.status >= 400 || (ctx.tap.shownIn === "dialog" && ctx.text)) waiting.length = 0;
  proceed();
});
on("bloodied:push", ({ detail }) => {
  shown = detail.revision;
  proceed();
});
on("bloodied:live", proceed);
