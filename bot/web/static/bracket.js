// Scrolls a bracket that is wider than the screen to the player who was found, or to the play.
"use strict";
for (const tree of document.querySelectorAll(".tree")) {
  const tie = [...tree.querySelectorAll(".is-found")].pop() ?? tree.querySelector(".is-open");
  if (tie) {
    const overhang = tie.getBoundingClientRect().right - tree.getBoundingClientRect().right;
    tree.scrollLeft = overhang + parseFloat(getComputedStyle(tree).paddingRight);
  }
}
