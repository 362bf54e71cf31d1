// An ESLint rule for scripts and templates. The ready-made ones miss methods, such as `form.requestSubmit()`.
import { lacking, spellings } from "./mdn.js";

// MDN's data does not say how syntax looks. Syntax after ES2022 needs no entry, since it does not parse at all.
const SYNTAX = {
  StaticBlock: "javascript.classes.static.initialization_blocks",
  "BinaryExpression > PrivateIdentifier.left": "javascript.classes.private_class_fields_in",
  "Literal[regex.pattern=/\\(\\?<[=!]/]": "javascript.regular_expressions.lookbehind_assertion",
  "Literal[regex.flags=/d/]": "javascript.builtins.RegExp.hasIndices",
  // An iterator's helpers are named like an array's methods, so they are known by what they follow.
  "MemberExpression[object.callee.property.name=/^(keys|values|entries|matchAll)$/][object.callee.object.name!='Object'][property.name!='next']":
    "javascript.builtins.Iterator.map",
};

export function floorRule(floor, allowed) {
  const meanings = spellings(floor);

  function create(context) {
    // Scripts have no types, so a spelling passes in a browser that has any feature of that name.
    function judge(node, ids = []) {
      if (!ids.length || ids.some((id) => allowed.includes(id))) return;
      const browsers = ids
        .map((id) => lacking(id, floor))
        .reduce((all, some) => all.filter((one) => some.includes(one)));
      if (browsers.length)
        context.report({ node, message: `${ids.join(" or ")} is missing in ${browsers.join(", ")}` });
    }

    const check = (node, ...candidates) =>
      judge(node, candidates.map((spelling) => meanings.get(spelling)).find(Boolean));

    function checkSelectors(node, text) {
      for (const [pseudoClass] of text.matchAll(/:[a-z-]+(?![\w:-])/g)) check(node, pseudoClass);
      if (/:not\([^)]*[\s,>+~]/.test(text)) judge(node, ["css.selectors.not.selector_list"]);
    }

    return {
      ...Object.fromEntries(Object.entries(SYNTAX).map(([selector, id]) => [selector, (node) => judge(node, [id])])),
      "Program:exit"() {
        for (const { identifier } of context.sourceCode.scopeManager?.globalScope?.through ?? [])
          check(identifier, identifier.name);
      },
      "MemberExpression[computed=false][property.type='Identifier']"(node) {
        const { object, property, parent } = node;
        if (object.name === "window") return check(property, property.name);
        if (object.property?.name === "dataset") return;
        const member = `.${property.name}`;
        check(property, object.name + member, parent.callee === node ? `${member}()` : member, member);
      },
      "CallExpression:matches([callee.name='addEventListener'], [callee.property.name='addEventListener'])"(node) {
        check(node, `on ${node.arguments[0].value}`);
      },
      "Literal[value=type(string)]": (node) => /^(htmx|bloodied):/.test(node.value) || checkSelectors(node, node.value),
      TemplateElement: (node) => checkSelectors(node, node.value.raw),
      Tag(tag) {
        check(tag, `<${tag.name}>`);
        for (const { key, value } of tag.attributes) {
          const name = key.value;
          check(key, `${tag.name}[${name}=${value?.value}]`, `${tag.name}[${name}]`, `[${name}]`);
          if (value && name.startsWith("hx-")) checkSelectors(value, value.value);
        }
      },
    };
  }

  return { create };
}
