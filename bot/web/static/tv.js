// Turns a screen's pages, and runs its round clock.
"use strict";
(() => {
  const TURN_MS = 1000 * document.currentScript.dataset.seconds;
  const MINUTE = 60;

  function turn() {
    history.replaceState(null, "", document.querySelector("main").dataset.next);
    document.dispatchEvent(new Event("stale"));
  }

  function tick() {
    const timer = document.querySelector("[role=timer]");
    const { openedAt } = document.documentElement.dataset; // by the bot's clock, from live.js
    if (!timer || !openedAt) return;
    const left = Math.ceil(timer.dataset.ends - openedAt - performance.now() / 1000);
    const seconds = String(left % MINUTE).padStart(2, "0");
    timer.textContent = left > 0 ? `${Math.floor(left / MINUTE)}:${seconds}` : "Time";
    timer.classList.toggle("down", left <= 5 * MINUTE);
  }

  setInterval(turn, TURN_MS);
  setInterval(tick, 250);
  document.addEventListener("patched", tick);
  tick();
})();
