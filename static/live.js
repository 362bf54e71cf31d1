// Keeps a page equal to the server's. A push is "FROM TO [TIME]\nPARTIALS": it applies only to a page at revision FROM,
// or to any page if FROM is "*". A gap, a silence or a closed socket all have one cure: connect again, for a snapshot.
(() => {
  const root = document.documentElement;
  const SILENCE = 1800; // Heartbeats come every second.
  const RETRY = 400;
  let revision = Number(document.body.dataset.revision);
  let socket, watchdog;
  let attempt = 0;

  function watch(patience) {
    clearTimeout(watchdog);
    watchdog = setTimeout(reconnect, patience);
  }

  function mark(state) {
    if (root.dataset.live === state) return;
    root.dataset.live = state;
    document.dispatchEvent(new CustomEvent("bloodied:live", { detail: state }));
  }

  function receive({ data }) {
    const cut = data.indexOf("\n");
    const [from, to, time] = data.slice(0, cut).split(" ");
    const text = data.slice(cut + 1);
    watch(SILENCE);
    if (time) bloodied.setServerTime(Number(time));
    if (from !== "*" && Number(from) !== revision) {
      if (Number(to) > revision) reconnect();
      return;
    }
    revision = Number(to);
    mark("yes");
    if (from === to && !text) return; // A heartbeat.
    const detail = { snapshot: from === "*", revision };
    const pushed = () => document.dispatchEvent(new CustomEvent("bloodied:push", { detail }));
    if (!text) return pushed();
    htmx.swap({ text, sourceElement: document.body, target: document.body, swap: "none" }).then(pushed);
  }

  function open(query) {
    const address = new URL(`live?language=${root.lang}${query}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    socket = new WebSocket(address);
    socket.onmessage = receive;
    socket.onclose = () => {
      mark("no");
      watch(RETRY);
    };
    watch(5000);
  }

  // Browsers delay a new socket by seconds once several have failed, so try plain requests until one is answered.
  // They overlap, so that one lost on a dead network does not hold up the next, and a slow one still counts.
  function reconnect() {
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
      socket = null;
    }
    mark("no");
    watch(RETRY);
    const mine = attempt;
    bloodied.fetchWithin(2000, "alive", { cache: "no-store" }).then(
      (answer) => {
        if (mine !== attempt) return;
        if (answer.ok) {
          attempt += 1;
          open("");
        } else if ([401, 404].includes(answer.status)) {
          clearTimeout(watchdog);
          location.reload(); // The link no longer works, and the server's page says why.
        }
      },
      () => {},
    );
  }

  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && !socket) reconnect();
  });
  addEventListener("online", () => socket || reconnect());
  addEventListener("offline", reconnect);
  open(`&at=${revision}`);
})();
