// Before the battle: arranging the fleet, and choosing an opponent.

/**
 * Whether two ships overlap, or touch where they may not.
 * @param {Rules} rules
 * @param {Ship} one
 * @param {Ship} other
 */
function clash({ touch }, one, other) {
  const gap = touch ? 0 : 1;
  return [0, 1].every((axis) => one[axis] < other[axis] + other[axis + 2] + gap && other[axis] < one[axis] + one[axis + 2] + gap);
}

/**
 * @param {Offer} offer
 * @param {Wishes} wishes which the form changes
 */
function opponentForm({ levels }, wishes) {
  /** @param {keyof Wishes} wish */
  const bound = (wish) => ({
    name: wish,
    value: wishes[wish],
    [wish === "bot" ? "onchange" : "oninput"]: (/** @type {{target: HTMLInputElement}} */ { target }) => {
      wishes[wish] = target.value;
      draw();
    },
  });
  const options = [html("option", { value: "" }, words.someone), ...levels.map((level) => html("option", { value: level }, `Bot (${level})`))];
  return [
    html("label", {}, words.yourName, html("input", { type: "text", maxlength: 64, placeholder: words.player, ...bound("name") })),
    html("label", {}, words.opponent, html("select", bound("bot"), options)),
    !wishes.bot && html("label", {}, words.matchName, html("input", { type: "text", maxlength: 64, ...bound("match") }), html("small", {}, words.matchMeans)),
  ];
}

/**
 * Gives the function that draws it. A ship may lie on another for a while, or a crowded fleet could not be rearranged.
 * @param {Offer} offer
 * @param {Wishes} wishes
 * @param {{shuffle: () => unknown, begin: (ships: OwnShip[]) => unknown}} actions
 */
function placingScreen(offer, wishes, { shuffle, begin }) {
  const { rules } = offer;
  const cells = cellGrid();
  /** @type {OwnShip | undefined} */
  let selected;
  /** @type {{ship: OwnShip, offset: number[], hasMoved: boolean} | null} */
  let drag = null;

  const shipAt = (/** @type {number} */ x, /** @type {number} */ y) => offer.ships.findLast(([, ship]) => covers(ship, x, y));
  const isMisplaced = (/** @type {OwnShip} */ ship) => offer.ships.some((other) => other !== ship && clash(rules, ship[1], other[1]));
  const describe = (/** @type {OwnShip} */ ship) =>
    [say(words.shipOf, ship[0], Math.max(ship[1][2], ship[1][3])), ship === selected && words.selected, isMisplaced(ship) && words.misplaced].filter(Boolean).join(", ");

  /**
   * @param {OwnShip} ship
   * @param {Ship} place
   */
  function put(ship, [x, y, width, height]) {
    if (width <= rules.columns && height <= rules.rows) ship[1] = [clamp(x, rules.columns - width), clamp(y, rules.rows - height), width, height];
    selected = ship;
    draw();
  }

  function turn() {
    if (selected) put(selected, [selected[1][0], selected[1][1], selected[1][3], selected[1][2]]);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  function choose(x, y) {
    const ship = shipAt(x, y);
    if (drag?.hasMoved) return;
    if (ship && ship === selected) turn();
    else if (ship) put(ship, ship[1]);
    else if (selected) put(selected, [x, y, selected[1][2], selected[1][3]]);
  }

  const dragging = {
    onpointerdown: (/** @type {PointerEvent} */ event) => {
      const [x, y] = cellUnder(event) ?? [-1, -1];
      const ship = shipAt(x, y);
      drag = ship ? { ship, offset: [x - ship[1][0], y - ship[1][1]], hasMoved: false } : null;
    },
    onpointermove: (/** @type {PointerEvent} */ event) => {
      const cell = cellUnder(event);
      if (!event.buttons) drag = null;
      if (!drag || !cell) return;
      const [[left, top, width, height], x, y] = [drag.ship[1], cell[0] - drag.offset[0], cell[1] - drag.offset[1]];
      drag.hasMoved ||= x !== left || y !== top;
      if (drag.hasMoved) put(drag.ship, [x, y, width, height]);
    },
    // The click that ends a drag comes first, and must not count as a tap.
    onpointerup: () => setTimeout(() => (drag = null)),
  };

  return () => {
    if (selected && !offer.ships.includes(selected)) selected = undefined;
    const hulls = offer.ships.map((ship) => hull(ship[1], `ship${ship === selected ? " selected" : ""}${isMisplaced(ship) ? " misplaced" : ""}`));
    const describeCell = (/** @type {number} */ x, /** @type {number} */ y) => {
      const ship = shipAt(x, y);
      return ship !== undefined && describe(ship);
    };
    const picture = sea(rules, { class: "board placing", role: "grid", "aria-label": words.yourFleet, ...dragging }, hulls, cells(rules, describeCell, choose));
    const isReady = !offer.ships.some(isMisplaced);
    const selection = selected && `${describe(selected)}: ${cellName(selected[1][0], selected[1][1])}–${cellName(selected[1][0] + selected[1][2] - 1, selected[1][1] + selected[1][3] - 1)}`;
    return html(
      "div",
      { key: "placing", class: "boards" },
      figure(
        words.yourFleet,
        picture,
        html("p", { class: "line", "aria-live": "polite" }, isReady ? selection : rules.touch ? words.noOverlap : words.noTouch),
        html("p", { class: "controls" }, button(words.turnShip, turn, { id: "turn", disabled: !selected }), button(words.atRandom, shuffle, { id: "shuffle" })),
      ),
      html(
        "div",
        { class: "form" },
        html("p", {}, words.howToPlace),
        opponentForm(offer, wishes),
        html("p", { class: "quiet" }, words.turnRules[rules.turns]),
        html("p", { class: "controls pinned" }, button(words.begin, () => begin(offer.ships), { id: "begin", class: "main", disabled: !isReady })),
      ),
    );
  };
}
