// A board's cells as controls, for the mouse, a finger, the keyboard and a screen reader.

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {number} value
 * @param {number} highest
 */
function clamp(value, highest) {
  return Math.max(0, Math.min(value, highest));
}

/**
 * @param {PointerEvent} event
 * @returns {number[] | undefined} its column and row
 */
function cellUnder({ clientX, clientY }) {
  return /^cell-(\d+)-(\d+)$/.exec(document.elementFromPoint(clientX, clientY)?.id ?? "")?.slice(1).map(Number);
}

/** Gives the function that draws them. The whole board is one stop for Tab, and the arrows move within it. */
function cellGrid() {
  let cursor = [0, 0];

  /**
   * @param {Grid} grid
   * @param {(x: number, y: number) => string | false} describe
   * @param {(x: number, y: number) => void} choose
   */
  return ({ columns, rows }, describe, choose) => {
    const cell = (/** @type {number} */ x, /** @type {number} */ y) => {
      const activate = () => {
        cursor = [x, y];
        choose(x, y);
      };
      const onkeydown = (/** @type {KeyboardEvent} */ event) => {
        const step = STEPS[event.key];
        if (!step && event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        if (!step) return activate();
        cursor = [clamp(x + step[0], columns - 1), clamp(y + step[1], rows - 1)];
        draw();
        document.getElementById(`cell-${cursor[0]}-${cursor[1]}`)?.focus();
      };
      const [label, tabindex] = [[cellName(x, y), describe(x, y)].filter(Boolean).join(", "), x === cursor[0] && y === cursor[1] ? 0 : -1];
      return svg("rect", { id: `cell-${x}-${y}`, role: "gridcell", "aria-label": label, tabindex, x, y, width: 1, height: 1, onclick: activate, onkeydown });
    };
    return range(rows).map((y) => svg("g", { class: "cells", role: "row" }, range(columns).map((x) => cell(x, y))));
  };
}
