// Keeps an open page up to date: when told of a change, it fetches the page again and patches it.
"use strict";
(() => {
  const eventsUrl = document.currentScript.dataset.events;
  const CLOCK_MS = 60_000; // some tables change with time alone
  const FETCH_MS = 40_000;
  const LONGEST_WAIT_MS = 10_000;
  let stream, reconnection, retry, etag;
  let failures = 0, isFetching = false, isStale = false;

  // Changes only what differs, so that focus, scrolling and a half-typed search are kept.
  function patch(old, fresh) {
    if (old.isEqualNode(fresh)) return;
    if (old.nodeName !== fresh.nodeName || old.nodeType !== Node.ELEMENT_NODE) {
      old.replaceWith(fresh);
      return;
    }
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    const olds = [...old.childNodes], freshes = [...fresh.childNodes];
    freshes.forEach((node, index) => (olds[index] ? patch(olds[index], node) : old.append(node)));
    olds.slice(freshes.length).forEach((node) => node.remove());
  }

  const assets = (page) =>
    [...page.querySelectorAll("link[rel=stylesheet], script[src]")]
      .map((each) => each.getAttribute("href") ?? each.getAttribute("src"))
      .join();

  async function fetchPage() {
    const options = { cache: "no-cache", signal: AbortSignal.timeout?.(FETCH_MS) };
    const response = await fetch(location.href, options);
    if (response.status === 404) return location.reload();
    if (!response.ok) throw new Error(response.statusText);
    const html = await response.text(), tag = response.headers.get("ETag");
    if (tag && tag === etag) return;
    etag = tag;
    const page = new DOMParser().parseFromString(html, "text/html");
    if (assets(page) !== assets(document)) return location.reload(); // the bot was upgraded
    document.title = page.title;
    patch(document.body, page.body);
    document.dispatchEvent(new Event("patched"));
  }

  async function refresh() {
    isStale = true;
    if (isFetching) return;
    isFetching = true;
    clearTimeout(retry);
    try {
      while (isStale) {
        isStale = false;
        await fetchPage();
      }
    } catch {
      retry = setTimeout(refresh, LONGEST_WAIT_MS * (0.5 + Math.random() / 2));
    } finally {
      isFetching = false;
    }
  }

  function disconnect() {
    clearTimeout(reconnection);
    stream?.close();
    document.documentElement.classList.remove("is-live");
  }

  function connect() {
    disconnect();
    if (document.hidden) return; // a browser has few connections to a host, for all its tabs
    stream = new EventSource(eventsUrl);
    stream.onmessage = ({ data, lastEventId }) => {
      if (data === "gone") return location.reload();
      failures = 0;
      document.documentElement.dataset.openedAt = lastEventId - performance.now() / 1000;
      document.documentElement.classList.add("is-live");
      refresh();
    };
    // EventSource gives up for good on an error status, such as a proxy's during a restart.
    stream.onerror = () => {
      const wasRefused = stream.readyState === EventSource.CLOSED;
      disconnect();
      if (wasRefused) refresh();
      const wait = Math.min(1000 * 1.3 ** failures++, LONGEST_WAIT_MS);
      reconnection = setTimeout(connect, wait * (0.5 + Math.random() / 2));
    };
  }

  document.addEventListener("visibilitychange", connect);
  document.addEventListener("stale", refresh);
  addEventListener("online", connect);
  setInterval(() => document.hidden || refresh(), CLOCK_MS);
  connect();
})();
