// A board's cells as controls, for the mouse, a finger, the keyboard and a screen reader.

import { cellName } from "./board.js";
import { range, svg } from "./dom.js";
import { draw } from "./frame.js";

/** @import { Cell, Grid } from "./board.js" */

/** @type {Record<string, {across: number, down: number} | undefined>} */
const STEPS = {
  ArrowLeft: { across: -1, down: 0 },
  ArrowRight: { across: 1, down: 0 },
  ArrowUp: { across: 0, down: -1 },
  ArrowDown: { across: 0, down: 1 },
};

/**
 * @param {number} value
 * @param {number} highest
 */
export function clamp(value, highest) {
  return Math.max(0, Math.min(value, highest));
}

/** @param {Cell} cell */
function idOf({ column, row }) {
  return `cell-${column}-${row}`;
}

/**
 * @param {PointerEvent} event
 * @returns {Cell | null}
 */
export function cellUnder({ clientX, clientY }) {
  const found = /^cell-(\d+)-(\d+)$/.exec(
    document.elementFromPoint(clientX, clientY)?.id ?? "",
  );
  return found && { column: Number(found[1]), row: Number(found[2]) };
}

/**
 * Gives the function that draws them. The whole board is one stop for Tab, and the arrows move within it.
 * @param {Cell} [cursor] where that stop is at first
 */
export function cellGrid(cursor = { column: 0, row: 0 }) {
  /**
   * @param {Grid} grid
   * @param {(cell: Cell) => string | false} describe
   * @param {(cell: Cell) => void} choose
   * @param {(cell: Cell) => boolean} [canBeDragged]
   */
  return ({ columns, rows }, describe, choose, canBeDragged) => {
    /** @param {Cell} cell */
    function control(cell) {
      function activate() {
        cursor = cell;
        choose(cell);
      }

      /** @param {KeyboardEvent} event */
      function onkeydown(event) {
        const step = STEPS[event.key];
        if (!step && event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        if (!step) return activate();
        cursor = {
          column: clamp(cell.column + step.across, columns - 1),
          row: clamp(cell.row + step.down, rows - 1),
        };
        draw();
        document.getElementById(idOf(cursor))?.focus();
      }

      return svg("rect", {
        id: idOf(cell),
        class: canBeDragged?.(cell) && "draggable",
        role: "gridcell",
        "aria-label": [cellName(cell), describe(cell)]
          .filter(Boolean)
          .join(", "),
        tabindex: idOf(cell) === idOf(cursor) ? 0 : -1,
        x: cell.column,
        y: cell.row,
        width: 1,
        height: 1,
        onclick: activate,
        onkeydown,
      });
    }

    return range(rows).map((row) => {
      const controls = range(columns).map((column) => control({ column, row }));
      return svg("g", { class: "cells", role: "row" }, controls);
    });
  };
}
