// MDN's compatibility data, looked up by how a feature is spelled in a script or a template.
import { createRequire } from "node:module";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const find = (id) => id.split(".").reduce((parent, key) => parent[key], mdn);
const version = (text) => parseFloat(String(text).replace("≤", ""));

function children(id) {
  const features = Object.entries(find(id)).filter(([, child]) => child.__compat);
  return features.map(([key]) => [key, `${id}.${key}`]);
}

/** The browsers of a floor that lack a feature. Partial support counts as support. */
export function lacking(id, floor) {
  const has = ([browser, oldest]) =>
    [find(id).__compat.support[browser]].flat().some((support) => {
      const standard = !support.flags && !support.prefix && !support.alternative_name;
      return standard && version(support.version_added) <= oldest && !(version(support.version_removed) <= oldest);
    });
  return Object.entries(floor)
    .filter((browser) => !has(browser))
    .map((browser) => browser.join(" "));
}

/** For each CSS property that a floor has, the keywords of it that the floor lacks, such as `subgrid`. */
export function missingKeywords(floor, allowed) {
  const judged = (id) => !allowed.includes(id.replace("css.", ""));
  const properties = children("css.properties").filter(([, id]) => judged(id) && !lacking(id, floor).length);
  const keywords = (propertyId) =>
    children(propertyId)
      .filter(([, id]) => judged(id) && lacking(id, floor).length)
      .map(([keyword]) => new RegExp(`(^| )${keyword}( |$)`));
  return Object.fromEntries(properties.map(([name, id]) => [name, keywords(id)]));
}

function* scriptSpellings(floor) {
  for (const [owner, ownerId] of [...children("javascript.builtins"), ...children("api")]) {
    yield [owner, ownerId];
    // The members of a missing interface can be reached only through something else that is missing.
    if (lacking(ownerId, floor).length) continue;
    for (const [key, id] of children(ownerId)) {
      const [, name, kind] = key.match(/^([a-z][A-Za-z0-9]*)(?:_(static|event))?$/) ?? [];
      if (!name) continue;
      if (kind === "event") {
        yield [`on ${name}`, id];
        continue;
      }
      yield [`${owner}.${name}`, id];
      if (!kind) yield [`.${name}()`, id];
      // The language's own members are nearly all methods, so `tap.at` is somebody's field.
      if (!kind && id.startsWith("api.")) yield [`.${name}`, id];
      if (owner === "Window") yield [name, id];
    }
  }
  for (const [name, id] of children("css.selectors")) {
    if (!find(id).__compat.description?.includes("::")) yield [`:${name}`, id];
  }
}

function* markupSpellings() {
  for (const [name, id] of children("html.global_attributes")) yield [`[${name}]`, id];
  for (const [tag, tagId] of children("html.elements")) {
    yield [`<${tag}>`, tagId];
    for (const [key, id] of children(tagId)) yield [`${tag}[${key.replace(/^type_/, "type=")}]`, id];
  }
}

/** The features that each spelling may mean: `.at()` is a method of arrays and of strings. */
function gather(floor) {
  const meanings = new Map();
  for (const [spelling, id] of [...scriptSpellings(floor), ...markupSpellings()]) {
    meanings.set(spelling, [...(meanings.get(spelling) ?? []), id]);
  }
  return meanings;
}

const gathered = new Map();

export function spellings(floor) {
  if (!gathered.has(floor)) gathered.set(floor, gather(floor));
  return gathered.get(floor);
}
