// The check can fail: it is shown one use of each kind that has broken a table, or could.
import assert from "node:assert/strict";
import { test } from "node:test";
import { findings, tvFiles } from "./check.js";
import { PHONE, TV } from "./floors.js";

const TOO_NEW_FOR_A_PHONE = [
  ["a.js", "fetch(url, { signal: AbortSignal.timeout(2000) });", /AbortSignal.timeout_static .* safari_ios 15.4/],
  ["a.js", "menu.hidePopover();", /hidePopover/],
  ["a.js", "panel.inert = true;", /inert/],
  ["a.js", "rows.toSorted();", /toSorted/],
  ["a.js", "Object.groupBy(rows, kind);", /groupBy/],
  ["a.js", "new CloseWatcher();", /CloseWatcher/],
  ["a.js", "window.requestIdleCallback(work);", /requestIdleCallback/],
  ["a.js", "rows.values().map(name);", /Iterator/],
  ["a.js", "list.addEventListener('scrollend', rest);", /scrollend/],
  ["a.js", "document.querySelector('dialog[open], :popover-open');", /popover-open/],
  ["a.js", "row.matches(`${kind}:has(.dead)`);", /selectors.has/],
  ["a.js", "/(?<!d)20/.test(typed);", /lookbehind/],
  ["a.js", "class Die { static { } }", /initialization_blocks/],
  ["a.js", "/[\\p{L}--[a-z]]/v;", /Parsing error/],
  ["static/floor.js", "const tv = true;", /Parsing error/],
  ["a.html", '<div id="{{ id }}" popover></div>', /popover/],
  ["a.html", '<button popovertarget="menu"></button>', /popovertarget/],
  ["a.html", "<div {% if stale %}inert{% endif %}></div>", /inert/],
  ["a.html", '<div{{ " inert" if stale }}></div>', /inert/],
  ["a.html", "{% macro find() %}<search></search>{% endmacro %}", /elements.search/],
  ["a.html", '<details name="folds"></details>', /details.name/],
  ["a.html", '<form hx-include="li:has(:checked)"></form>', /selectors.has/],
  ["a.css", "li:has(.dead) { opacity: 0.5; }", /:has/],
  ["a.css", "li { .dead { opacity: 0.5; } }", /Nesting/],
  ["a.css", "li { --tint: color-mix(in srgb, red 10%, blue); }", /color-mix/],
  ["a.css", "li { block-size: 100dvh; }", /dvh/],
  ["a.css", "li { font-size: 5cqi; }", /cqi/],
  ["a.css", "li { rotate: 45deg; }", /rotate/],
  ["a.css", "li { grid-template-columns: subgrid; }", /subgrid/],
  ["a.css", "@container (min-width: 30rem) { li { opacity: 1; } }", /@container/],
  ["a.css", "@media (width < 30rem) { li { opacity: 1; } }", /Range syntax/],
];

const TOO_NEW_ONLY_FOR_A_TV = [
  ["a.js", "rows.at(-1);", /Array.at/],
  ["a.js", "structuredClone(rows);", /structuredClone/],
  ["a.js", "page.querySelector('title:not(svg title)');", /selector_list/],
  ["a.css", ":is(h1, h2) { margin: 0; }", /:is/],
  ["a.css", "li { padding-inline: 1rem; }", /padding-inline/],
];

const FINE = [
  ["a.js", "list.replaceChildren(); form.requestSubmit(); rows ??= Object.keys(row).map(name);"],
  ["a.js", "// eslint-disable-next-line -- guarded\nnavigator.wakeLock?.request();"],
  ["a.css", "/* stylelint-disable-next-line -- a nicety */\nli:has(a) { opacity: 1; }"],
  ["a.js", "Date.now() - tap.at;"],
  ["a.css", "input { accent-color: red; }"],
  ["a.html", "{# No popover here. #}<dialog open></dialog>"],
];

for (const [path, code, expected] of TOO_NEW_FOR_A_PHONE) {
  test(`refused: ${code}`, async () => assert.match(String(await findings(path, code, PHONE)), expected));
}

for (const [path, code, expected] of TOO_NEW_ONLY_FOR_A_TV) {
  test(`refused on a TV only: ${code}`, async () => {
    assert.match(String(await findings(path, code, TV)), expected);
    assert.deepEqual(await findings(path, code, PHONE), []);
  });
}

for (const [path, code] of FINE) {
  test(`allowed: ${code.split("\n").pop()}`, async () => assert.deepEqual(await findings(path, code, TV), []));
}

test("an excuse that excuses nothing is refused", async () => {
  const script = "// eslint-disable-next-line -- guarded\nrows.pop();";
  assert.match(String(await findings("a.js", script, TV)), /Unused/);
});

test("what a TV's page loads has a TV's floor", () => {
  const files = tvFiles();
  for (const name of ["app.js", "base.css", "lobby.css", "recap.css", "screen.js"])
    assert.ok(files.includes(`static/${name}`));
  assert.ok(!files.includes("static/phone.js"));
});
