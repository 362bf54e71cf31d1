// Turns away a browser that is too old, and supplies the little that the oldest good ones lack.
// It runs before every other script, and is written in ES5 so that any browser can read it.
(function () {
  var page = document.getElementById("floor");

  // Each test is for something that came with the oldest browser that tests/floors/floors.js names.
  var tv = window.HTMLDialogElement && "replaceAll" in String.prototype;
  var phone = tv && "throwIfAborted" in AbortSignal.prototype;

  if (!(page.getAttribute("data-floor") === "tv" ? tv : phone)) {
    var message = document.createElement("main");
    message.textContent = page.getAttribute("data-too-old");
    document.body.textContent = "";
    document.body.className = "too-old";
    document.body.appendChild(message);
    if (window.stop) window.stop(); // The other scripts would find no page.
    return;
  }

  function supply(type, name, method) {
    if (!type.prototype[name]) type.prototype[name] = method;
  }

  supply(Element, "replaceChildren", function () {
    this.textContent = "";
    this.append.apply(this, arguments);
  });

  supply(HTMLFormElement, "requestSubmit", function (submitter) {
    if (submitter) return submitter.click();
    var button = document.createElement("button");
    button.hidden = true;
    button.onclick = function (event) {
      event.stopPropagation(); // Nobody pressed it.
    };
    this.appendChild(button).click();
    button.remove();
  });

  // htmx asks this of every answer and every push, and Chromium before 88 throws at it.
  // eslint-disable-next-line -- it is tried first
  var PAGE_TITLE = "title:not(svg title)";
  try {
    document.createDocumentFragment().querySelector(PAGE_TITLE);
  } catch (refused) {
    var query = DocumentFragment.prototype.querySelector;
    DocumentFragment.prototype.querySelector = function (selector) {
      if (selector !== PAGE_TITLE) return query.call(this, selector);
      var titles = Array.from(this.querySelectorAll("title"));
      return titles.find(function (title) { return !title.closest("svg"); }) || null;
    };
  }
})();
