// One board, drawn.

/** @typedef {{columns: number, rows: number}} Grid */

/** Beyond this many cells a side, labels take more of each. */
const SMALL_BOARD = 14;

/**
 * @param {number} x
 * @param {number} y
 */
function cellName(x, y) {
  return columnLetter(x) + (y + 1);
}

/** @param {number} column */
function columnLetter(column) {
  return String.fromCharCode(65 + column);
}

/**
 * A ring, a cross or a crossed square: the shapes differ, not only the colours.
 * @param {number} x
 * @param {number} y
 * @param {number} outcome
 */
function mark(x, y, outcome) {
  const cross = "M.25 .25L.75 .75M.75 .25L.25 .75";
  return svg(
    "g",
    { class: ["miss", "hit", "sunk"][outcome], transform: `translate(${x} ${y})` },
    outcome === 2 && svg("rect", { x: 0.08, y: 0.08, width: 0.84, height: 0.84, rx: 0.1 }),
    outcome === 0 ? svg("circle", { cx: 0.5, cy: 0.5, r: 0.14 }) : svg("path", { d: cross }),
  );
}

function legend() {
  const items = words.outcomes.map((word, outcome) => html("span", {}, svg("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, mark(0, 0, outcome)), word));
  return html("p", { class: "legend" }, items);
}

/**
 * @param {Ship} ship
 * @param {number} x
 * @param {number} y
 */
function covers([left, top, width, height], x, y) {
  return x >= left && x < left + width && y >= top && y < top + height;
}

/** @param {Ship} ship */
function hull([x, y, width, height], kind = "ship") {
  return svg("rect", { class: kind, x: x + 0.05, y: y + 0.05, width: width - 0.1, height: height - 0.1, rx: 0.3 });
}

/**
 * @param {Move[]} shots
 * @param {Ship[]} fleet what may be shown of it
 * @param {Move} [last] the shot to frame
 */
function shipsAndShots(shots, fleet, last) {
  const known = fleet.length ? fleet : shots.flatMap((shot) => (shot[5] ? [shot[5]] : []));
  const sunk = known.filter((ship) => shots.some(([, x, y, outcome]) => outcome === 2 && covers(ship, x, y)));
  return svg(
    "g",
    { "aria-hidden": "true" },
    known.map((ship) => hull(ship)),
    shots.map(([, x, y, outcome]) => mark(x, y, sunk.some((ship) => covers(ship, x, y)) ? 2 : outcome)),
    last && svg("rect", { class: "last", x: last[1], y: last[2], width: 1, height: 1 }),
  );
}

/**
 * Each cell's percentage, as a shade and a number, and a ring on the best.
 * @param {Grid} grid
 * @param {Chances} chances
 */
function chancesLayer({ columns }, { percents, best }) {
  const highest = Math.max(...percents);
  const cells = percents.map((percent, index) => {
    const shade = svg("rect", { width: 1, height: 1, "fill-opacity": (0.6 * percent) / highest });
    const ring = index === best && svg("circle", { class: "best", cx: 0.5, cy: 0.5, r: 0.44 });
    const at = `translate(${index % columns} ${Math.floor(index / columns)})`;
    return percent > 0 && svg("g", { transform: at }, shade, ring, svg("text", { x: 0.5, y: 0.64 }, percent));
  });
  return svg("g", { class: "chances", "aria-hidden": "true" }, cells);
}

/**
 * @param {Grid} grid
 * @param {Chances} chances
 */
function describeBest({ columns }, { percents, best = 0 }) {
  return say(words.bestCell, cellName(best % columns, Math.floor(best / columns)), percents[best]);
}

/**
 * @param {Grid} grid
 * @param {Attributes} attributes
 * @param {Children} layers
 */
function sea({ columns, rows }, attributes, ...layers) {
  const lines = [...range(columns + 1).map((x) => `M${x} 0V${rows}`), ...range(rows + 1).map((y) => `M0 ${y}H${columns}`)];
  const size = Math.max(columns, rows) > SMALL_BOARD ? 0.9 : 0.5;
  const [left, top] = [0.2 + 1.3 * size, 0.3 + size];
  return svg(
    "svg",
    { class: "board", viewBox: `${-left} ${-top} ${columns + left + 0.1} ${rows + top + 0.1}`, ...attributes },
    svg("rect", { class: "water", width: columns, height: rows }),
    svg("path", { class: "lines", d: lines.join("") }),
    svg(
      "g",
      { class: "labels", "font-size": size, "aria-hidden": "true" },
      range(columns).map((x) => svg("text", { x: x + 0.5, y: -0.22 }, columnLetter(x))),
      range(rows).map((y) => svg("text", { x: -left / 2, y: y + 0.5 + 0.36 * size }, y + 1)),
    ),
    ...layers,
  );
}

/**
 * @param {Rules} rules
 * @param {Move[]} shots at the fleet
 */
function afloat({ ships }, shots) {
  const all = ships.reduce((sum, kind) => sum + kind.count, 0);
  return say(words.afloat, all - shots.filter((shot) => shot[3] === 2).length, all);
}

/**
 * @param {string} title
 * @param {Part} picture
 * @param {Children} caption
 */
function figure(title, picture, ...caption) {
  return html("figure", {}, html("h2", { title }, title), picture, html("figcaption", {}, ...caption));
}
