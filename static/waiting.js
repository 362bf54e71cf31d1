// A page that waits for something asks `data-ask` (or its own address) until the status is no longer `data-while`, and
// then loads again. It needs no other script, so that the oldest TV gets past its pairing code.
(() => {
  const { ask, while: waiting } = document.currentScript.dataset;
  // A refused page may be left open all week, and its requests count against its network's allowance.
  const LONGEST_PAUSE = ask ? 1000 : 5000;
  const TIMEOUT = 4000;
  let pause = 1000;

  function look() {
    const request = new XMLHttpRequest();
    request.open("GET", ask || location.href);
    request.timeout = TIMEOUT;
    request.onloadend = () => {
      const { status } = request;
      const answered = status > 0 && status !== 429 && status < 500;
      if (answered && status !== Number(waiting)) return location.reload();
      pause = Math.min(pause * 1.1, LONGEST_PAUSE);
      setTimeout(look, pause);
    };
    request.send();
  }

  setTimeout(look, pause);
})();
