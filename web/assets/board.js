// A game after so many moves, drawn. The live page and the replay share this.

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

/**
 * @param {Ship} ship
 * @param {Move} shot
 */
function covers([left, top, width, height], [, x, y]) {
  return x >= left && x < left + width && y >= top && y < top + height;
}

/**
 * @param {Game} game
 * @param {Side} side whose waters
 * @param {Move[]} moves
 * @param {Ship[]} fleet what may be shown of its ships
 */
function board({ rules: { columns, rows, ships }, names }, side, moves, fleet) {
  const shots = moves.filter(([by, x]) => SIDES[by] !== side && x >= 0);
  const known = fleet.length ? fleet : shots.flatMap((shot) => (shot[5] ? [shot[5]] : []));
  const sinkings = shots.filter((shot) => shot[3] === 2);
  const sunk = known.filter((ship) => sinkings.some((shot) => covers(ship, shot)));
  const last = shots.find((shot) => shot === moves.at(-1));
  const all = ships.reduce((sum, kind) => sum + kind.count, 0);
  const afloat = say(words.afloat, all - sinkings.length, all);
  const range = (/** @type {number} */ count) => [...Array(count).keys()];
  const lines = [...range(columns + 1).map((x) => `M${x} 0V${rows}`), ...range(rows + 1).map((y) => `M0 ${y}H${columns}`)];
  const picture = svg(
    "svg",
    { class: "board", viewBox: `-.9 -.8 ${columns + 1} ${rows + 0.9}`, role: "img", "aria-label": `${say(words.waters, names[side])}: ${afloat}` },
    svg("rect", { class: "water", width: columns, height: rows }),
    svg("path", { class: "lines", d: lines.join("") }),
    ...range(columns).map((x) => svg("text", { x: x + 0.5, y: -0.22 }, columnLetter(x))),
    ...range(rows).map((y) => svg("text", { x: -0.45, y: y + 0.68 }, y + 1)),
    ...known.map(([x, y, width, height]) => svg("rect", { class: "ship", x: x + 0.05, y: y + 0.05, width: width - 0.1, height: height - 0.1, rx: 0.3 })),
    ...shots.map((shot) => mark(shot[1], shot[2], sunk.some((ship) => covers(ship, shot)) ? 2 : shot[3])),
    last && svg("rect", { class: "last", x: last[1], y: last[2], width: 1, height: 1 }),
  );
  return html("figure", {}, html("h2", {}, say(words.waters, names[side])), picture, html("figcaption", {}, afloat));
}

/**
 * @param {Game} game
 * @param {Move} move
 */
function describeMove({ names }, [by, x, y, outcome, letter]) {
  const [name, what] = [names[SIDES[by]], words.outcomes[outcome] + (letter ? ` (${letter})` : "")];
  return x < 0 ? say(words.noShot, name) : say(words.shot, name, columnLetter(x) + (y + 1), what);
}

/** @param {Game} game */
function forfeits({ names, teams }) {
  return SIDES.map((side) => {
    const cause = teams?.[side].forfeit;
    return cause && html("p", { class: "warning" }, say(words.forfeits, names[side], words.causes[cause]));
  });
}

/**
 * @param {Game} game
 * @param {number} shown how many moves
 * @param {boolean} showFleets
 * @returns {Child[]}
 */
function scene(game, shown, showFleets) {
  const { names, ending } = game;
  const moves = game.moves.slice(0, shown);
  const [last, next] = [moves.at(-1), game.moves.at(shown)];
  const headline = ending && !next ? result(names, ending) : say(words.turn, names[next ? SIDES[next[0]] : (game.turn ?? "first")]);
  const legend = words.outcomes.map((word, outcome) => html("span", {}, svg("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, mark(0, 0, outcome)), word));
  const status = html("div", { class: "status" }, html("p", { class: "headline" }, headline), html("p", {}, last && describeMove(game, last)));
  const hadNoBattle = game.teams?.first.fleet.length === 0;
  if (hadNoBattle) return [status, ...forfeits(game)];
  return [
    status,
    ...(next ? [] : forfeits(game)),
    html("div", { class: "boards" }, ...SIDES.map((side) => board(game, side, moves, (showFleets && game.teams?.[side].fleet) || []))),
    html("p", { class: "legend" }, ...legend),
  ];
}

/** @param {Game} game */
function gameTitle({ id, names, rules }) {
  return [say(words.versus, names.first, names.second), " ", html("small", {}, `${say(words.game, id)} · ${rules.name}`)];
}
