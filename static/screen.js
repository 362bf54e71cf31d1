// The table screen is left alone all evening: it keeps the display on, and hides its controls until a pointer moves.
(() => {
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let resting;

  document.addEventListener("pointermove", () => {
    document.body.toggleAttribute("data-ui-pointing", true);
    clearTimeout(resting);
    resting = setTimeout(() => document.body.removeAttribute("data-ui-pointing"), 3000);
  });

  /* eslint-disable -- the button is hidden where there is no full screen */
  const enlarge = document.querySelector("[data-fullscreen]");
  enlarge.hidden = !document.fullscreenEnabled;
  enlarge.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
    enlarge.blur();
  });
  /* eslint-enable */

  // Browsers offer this only on https and localhost, and take it back whenever the page is hidden.
  // eslint-disable-next-line -- guarded
  const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();

  // A bar moves by itself. A health word that changes needs a nudge to be noticed.
  document.addEventListener("htmx:after:settle", ({ target }) => {
    if (target.matches(".v") && !calm.matches) target.querySelector("i:only-child")?.animate({ transform: ["scale(1.35)", "none"] }, 300);
  });

  // The recap is the one part that is fetched and not pushed, so a lost connection can leave it blank.
  document.addEventListener("bloodied:live", ({ detail }) => {
    const blank = detail === "yes" && document.querySelector("#aftermath > :empty");
    if (blank) htmx.trigger(blank, "retry");
  });
})();
