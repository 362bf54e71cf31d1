// Prints whatever the scripts, styles and templates use that their floor lacks: `node check.js HTMX_FILE`.
// Where a use is guarded, or the page is whole without it, say so on the line before:
//   // eslint-disable-next-line -- the reason
//   /* stylelint-disable-next-line -- the reason */
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import htmlParser from "@html-eslint/parser";
import { Linter } from "eslint";
import stylelint from "stylelint";
import { OPTIONAL, OPTIONAL_IN_HTMX, PHONE, SUPPLIED_BY_FLOOR_JS, TV, TV_TEMPLATES } from "./floors.js";
import { missingKeywords } from "./mdn.js";
import { floorRule } from "./rule.js";

const HERE = new URL(".", import.meta.url);
const REPO = new URL("../../", HERE);
const ALLOWED = [...SUPPLIED_BY_FLOOR_JS, ...OPTIONAL];

const read = (path) => readFileSync(new URL(path, REPO), "utf8");

function filesIn(folder) {
  const paths = readdirSync(new URL(folder, REPO), { recursive: true }).map((path) => `${folder}/${path}`);
  return paths.filter((path) => /\.(css|html|js)$/.test(path)).sort();
}

async function stylelintFindings(code, floor, allowed) {
  const browserslist = Object.entries(floor).map((browser) => browser.join(" ").replace("safari_ios", "ios_saf"));
  const config = {
    plugins: ["stylelint-browser-compat"],
    rules: {
      "plugin/browser-compat": [true, { browserslist, allow: { features: allowed, partialImplementation: true } }],
      // The plugin knows nothing of these three.
      "declaration-property-value-disallowed-list": missingKeywords(floor, allowed),
      "unit-disallowed-list": ["cqb", "cqh", "cqi", "cqmax", "cqmin", "cqw"],
      "max-nesting-depth": [0, { ignoreAtRules: ["media", "supports"], message: "Nesting is missing at every floor" }],
    },
    reportDescriptionlessDisables: true,
    reportNeedlessDisables: true,
  };
  const { results } = await stylelint.lint({ code, config, configBasedir: fileURLToPath(HERE) });
  return results[0].warnings.map(({ line, text }) => ({ line, message: text.replace(/ See http.*| \(plugin.*/, "") }));
}

/** Keeps the lines where they were, and an attribute that an expression writes: `{{ " inert" if stale }}`. */
function withoutJinja(template) {
  return template.replace(/\{#.*?#\}|\{%.*?%\}|\{\{(?:\s*["']\s*([a-z]+))?.*?\}\}/gs, (jinja, word = "") => {
    return ` ${word} ${jinja.replace(/[^\n]/g, "")}`;
  });
}

function eslintFindings(path, code, floor, allowed) {
  const html = path.endsWith(".html");
  // floor.js speaks to the browsers that are turned away.
  const ecmaVersion = path === "static/floor.js" ? 5 : 2022;
  const sourceType = /^(import|export) /m.test(code) ? "module" : "script";
  return new Linter().verify(html ? withoutJinja(code) : code, {
    languageOptions: html ? { parser: htmlParser } : { ecmaVersion, sourceType },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    plugins: { floor: { rules: { features: floorRule(floor, allowed) } } },
    rules: { "floor/features": "error" },
  });
}

export async function findings(path, code, floor, allowed = ALLOWED) {
  const found = path.endsWith(".css")
    ? await stylelintFindings(code, floor, allowed)
    : eslintFindings(path, code, floor, allowed);
  return found.map(({ line, message }) => `${path}:${line}: ${message}`);
}

export function tvFiles() {
  const templates = filesIn("templates").filter((path) => TV_TEMPLATES.test(path));
  const loaded = templates.flatMap((path) => [...read(path).matchAll(/["']([\w/-]+\.(?:css|js))["']/g)]);
  return [...templates, ...loaded.map(([, name]) => `static/${name}`)];
}

async function main(htmx) {
  const tv = tvFiles();
  const paths = [...filesIn("static"), ...filesIn("templates")];
  const found = await findings("htmx.js", readFileSync(htmx, "utf8"), TV, [...ALLOWED, ...OPTIONAL_IN_HTMX]);
  for (const path of paths) found.push(...(await findings(path, read(path), tv.includes(path) ? TV : PHONE)));
  console.log([...found, `${paths.length} files and htmx: ${found.length} uses of what their floor lacks`].join("\n"));
  process.exitCode = found.length ? 1 : 0;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await main(process.argv[2]);
