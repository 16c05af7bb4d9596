// Turns a screen's pages, and runs its round clock.
"use strict";
(() => {
  const TURN_MS = 1000 * document.currentScript.dataset.seconds;
  const MINUTE = 60;
  let correction = 0, minute;

  function turn() {
    history.replaceState(null, "", document.querySelector("main").dataset.next);
    document.dispatchEvent(new Event("stale"));
  }

  function tick() {
    const timer = document.querySelector("[role=timer]");
    if (!timer) return;
    const own = Date.now() / 1000;
    // A television's own time can be wrong. Each page says in which minute the bot made it.
    if (minute !== Number(timer.dataset.now)) {
      minute = Number(timer.dataset.now);
      correction = Math.min(Math.max(own + correction, minute), minute + MINUTE) - own;
    }
    const left = Math.ceil(timer.dataset.ends - own - correction);
    const seconds = String(left % MINUTE).padStart(2, "0");
    timer.textContent = left > 0 ? `${Math.floor(left / MINUTE)}:${seconds}` : "Time";
    timer.classList.toggle("down", left <= 5 * MINUTE);
  }

  setInterval(turn, TURN_MS);
  setInterval(tick, 250);
  document.addEventListener("patched", tick);
  tick();
})();
