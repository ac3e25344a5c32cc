// One board, drawn.

import { html, range, svg } from "./dom.js";
import { say } from "./words.js";

/** @import { Chances, Outcome, Rules, Ship, Shot } from "./api.js" */
/** @import { Attributes, Children, Part } from "./dom.js" */
/** @typedef {{columns: number, rows: number}} Grid */
/** @typedef {{column: number, row: number}} Cell */

/** @type {Outcome[]} */
const OUTCOMES = ["miss", "hit", "sunk"];
/** Beyond this many cells a side, labels take more of each. */
const SMALL_BOARD = 14;
/** The style delays so many shots, each a little more than the one before. */
const LONGEST_VOLLEY = 4;

/** @param {Cell} cell */
export function cellName({ column, row }) {
  return columnLetter(column) + (row + 1);
}

/**
 * @param {Grid} grid
 * @param {string} name
 */
export function cellCalled(grid, name) {
  const cells = range(grid.columns * grid.rows).map((index) =>
    cellAt(grid, index),
  );
  return cells.find((cell) => cellName(cell) === name.trim().toUpperCase());
}

/** @param {number} column */
function columnLetter(column) {
  return String.fromCharCode("A".charCodeAt(0) + column);
}

/**
 * @param {Grid} grid
 * @param {number} index row by row
 * @returns {Cell}
 */
function cellAt({ columns }, index) {
  return { column: index % columns, row: Math.floor(index / columns) };
}

/**
 * A ring, a cross or a crossed square: the shapes differ, not only the colours.
 * @param {Shot} shot
 * @param {number} [order] among the shots that are seen to land now, from 0
 */
function mark({ column, row, outcome }, order = -1) {
  const landing =
    order >= 0 ? ` landing after-${Math.min(order, LONGEST_VOLLEY)}` : "";
  const cross = "M.25 .25L.75 .75M.75 .25L.25 .75";
  return svg(
    "g",
    {
      key: `${column} ${row}`,
      class: outcome + landing,
      transform: `translate(${column} ${row})`,
    },
    outcome === "sunk" &&
      svg("rect", { x: 0.08, y: 0.08, width: 0.84, height: 0.84, rx: 0.1 }),
    outcome === "miss"
      ? svg("circle", { cx: 0.5, cy: 0.5, r: 0.14 })
      : svg("path", { d: cross }),
    order >= 0 && svg("ellipse", { cx: 0.5, cy: 0.5, rx: 0.5, ry: 0.5 }),
  );
}

export function legend() {
  const items = OUTCOMES.map((outcome) => {
    const sample = svg(
      "svg",
      { viewBox: "0 0 1 1", "aria-hidden": "true" },
      mark({ column: 0, row: 0, outcome }),
    );
    return html("span", {}, sample, say(`outcome-${outcome}`));
  });
  return html("p", { class: "legend" }, items);
}

/**
 * @param {Ship} ship
 * @param {Cell} cell
 */
export function covers({ left, top, width, height }, { column, row }) {
  return (
    column >= left && column < left + width && row >= top && row < top + height
  );
}

/** @param {Ship} ship */
export function hull({ left, top, width, height }, classes = "ship") {
  return svg("rect", {
    class: classes,
    x: left + 0.05,
    y: top + 0.05,
    width: width - 0.1,
    height: height - 0.1,
    rx: 0.3,
  });
}

/** @param {Shot[]} shots */
export function sinkings(shots) {
  return shots.filter(({ outcome }) => outcome === "sunk");
}

/**
 * @param {Shot[]} shots
 * @param {Ship[]} fleet what may be shown of it
 * @param {Shot[]} newest the shots that are framed, and are seen to land
 */
export function shipsAndShots(shots, fleet, newest) {
  const known = fleet.length ? fleet : shots.flatMap(({ ship }) => ship ?? []);
  const sunk = known.filter((ship) =>
    sinkings(shots).some((shot) => covers(ship, shot)),
  );
  const marks = shots.map((shot) => {
    const ship = sunk.find((ship) => covers(ship, shot));
    if (!ship) return mark(shot, newest.indexOf(shot));
    // The whole ship goes down with its last shot.
    return mark(
      { ...shot, outcome: "sunk" },
      newest.findLastIndex(
        (last) => last.outcome === "sunk" && covers(ship, last),
      ),
    );
  });
  const hulls = known.map((ship) => hull(ship));
  const frames = newest.map((shot) => frame(shot, "last"));
  return svg("g", { "aria-hidden": "true" }, hulls, marks, frames);
}

/**
 * @param {Cell} cell
 * @param {string} classes
 */
export function frame({ column, row }, classes) {
  return svg("rect", {
    class: classes,
    x: column,
    y: row,
    width: 1,
    height: 1,
  });
}

/**
 * Each cell's percentage, as a shade and a number, and a ring on the best.
 * @param {Grid} grid
 * @param {{percents: number[], best?: number}} chances
 */
export function chancesLayer(grid, { percents, best }) {
  const highest = Math.max(...percents);
  const cells = percents.map((percent, index) => {
    const { column, row } = cellAt(grid, index);
    const shade = svg("rect", {
      width: 1,
      height: 1,
      "fill-opacity": (0.6 * percent) / highest,
    });
    const ring =
      index === best &&
      svg("circle", { class: "best", cx: 0.5, cy: 0.5, r: 0.44 });
    const number = svg("text", { x: 0.5, y: 0.64 }, percent);
    return (
      percent > 0 &&
      svg(
        "g",
        { transform: `translate(${column} ${row})` },
        shade,
        ring,
        number,
      )
    );
  });
  return svg("g", { class: "chances", "aria-hidden": "true" }, cells);
}

/**
 * @param {Grid} grid
 * @param {Chances} chances
 */
export function describeBest(grid, { percents, best }) {
  return say("page-best-cell", {
    cell: cellName(cellAt(grid, best)),
    percent: percents[best],
  });
}

/**
 * @param {Grid} grid
 * @param {Attributes} attributes
 * @param {Children} layers
 */
export function sea({ columns, rows }, attributes, ...layers) {
  const lines = [
    ...range(columns + 1).map((x) => `M${x} 0V${rows}`),
    ...range(rows + 1).map((y) => `M0 ${y}H${columns}`),
  ];
  const size = Math.max(columns, rows) > SMALL_BOARD ? 0.9 : 0.5;
  const left = 0.2 + 1.3 * size;
  const top = 0.3 + size;
  const viewBox = `${-left} ${-top} ${columns + left + 0.1} ${rows + top + 0.1}`;
  return svg(
    "svg",
    { class: "board", viewBox, ...attributes },
    svg("rect", { class: "water", width: columns, height: rows }),
    svg("path", { class: "lines", d: lines.join("") }),
    svg(
      "g",
      { class: "labels", "font-size": size, "aria-hidden": "true" },
      range(columns).map((x) =>
        svg("text", { x: x + 0.5, y: -0.22 }, columnLetter(x)),
      ),
      range(rows).map((y) =>
        svg("text", { x: -left / 2, y: y + 0.5 + 0.36 * size }, y + 1),
      ),
    ),
    ...layers,
  );
}

/**
 * @param {Rules} rules
 * @param {Shot[]} shots at the fleet
 */
export function describeAfloat(rules, shots) {
  const all = countShips(rules);
  return say("page-afloat", { afloat: all - sinkings(shots).length, all });
}

/**
 * @param {Rules} rules
 * @param {Shot[]} shots at the fleet
 */
export function isAllSunk(rules, shots) {
  return sinkings(shots).length === countShips(rules);
}

/** @param {Rules} rules */
function countShips({ ships }) {
  return ships.reduce((sum, kind) => sum + kind.count, 0);
}

/**
 * @param {Attributes} attributes
 * @param {string} title
 * @param {Part} picture
 * @param {Children} caption
 */
export function figure(attributes, title, picture, ...caption) {
  return html(
    "figure",
    attributes,
    html("h2", { title }, title),
    picture,
    html("figcaption", {}, ...caption),
  );
}
