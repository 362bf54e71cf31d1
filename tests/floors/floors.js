// The oldest browsers that each page works in. static/floor.js turns older ones away.

export const PHONE = { chrome: 100, firefox: 98, safari: 15.4, safari_ios: 15.4 };
export const TV = { ...PHONE, chrome: 85 };

// What a TV can be shown. The scripts and styles that these templates load have the same floor.
export const TV_TEMPLATES =
  /^templates\/(screen\/.*|recap\/recap|join\/pair|base|document|icons|preferences|problem\w*|ui)\.html$/;

// The names below are MDN's, as the check prints them.

export const SUPPLIED_BY_FLOOR_JS = ["api.Element.replaceChildren", "api.HTMLFormElement.requestSubmit"];

// A page is whole without these, so any file may use them.
export const OPTIONAL = [
  "at-rules.media.forced-colors",
  "at-rules.page",
  "html.global_attributes.autocapitalize",
  "html.global_attributes.autofocus",
  "properties.-webkit-tap-highlight-color",
  "properties.accent-color",
  "properties.cursor",
  "properties.overscroll-behavior",
  "properties.scrollbar-width",
  "properties.text-align.match-parent",
  "properties.text-decoration-thickness",
  "properties.text-size-adjust",
  "properties.text-underline-offset",
  // MDN dates these by flex layout. Grids, where they are used, have had them for longer.
  "properties.place-self.end",
  "properties.place-self.start",
];

export const OPTIONAL_IN_HTMX = [
  // It asks for these before it uses them.
  "api.Document.parseHTMLUnsafe_static",
  "api.Document.startViewTransition",
  "api.Element.moveBefore",
  "api.Window.navigation",
  // base.html turns includeIndicatorCSS off.
  "api.CSSStyleSheet.replaceSync",
  "api.Document.adoptedStyleSheets",
  // floor.js answers its one such query.
  "css.selectors.not.selector_list",
  // Its own objects have fields of these names.
  "api.HTMLInputElement.capture",
  "api.IntersectionObserver.delay",
];
