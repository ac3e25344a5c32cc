// Before the battle: arranging the fleet, and choosing an opponent.

import { rulesInShort } from "./battle_words.js";
import { cellName, covers, figure, hull, sea } from "./board.js";
import { cellGrid, cellUnder, clamp } from "./cell_grid.js";
import { button, html } from "./dom.js";
import { keepDraft } from "./draft.js";
import { draw } from "./frame.js";
import { say } from "./words.js";

/** @import { PlayChoices, Rules, Ship } from "./api.js" */
/** @import { Cell } from "./board.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Wishes } from "./play_source.js" */

/**
 * Whether two ships overlap, or touch where they may not.
 * @param {Rules} rules
 * @param {Ship} one
 * @param {Ship} other
 */
function clash({ touch }, one, other) {
  const gap = touch ? 0 : 1;
  return (
    one.left < other.left + other.width + gap &&
    other.left < one.left + one.width + gap &&
    one.top < other.top + other.height + gap &&
    other.top < one.top + one.height + gap
  );
}

/** @param {Ship} ship */
function describePlace({ left, top, width, height }) {
  const first = cellName({ column: left, row: top });
  const last = cellName({ column: left + width - 1, row: top + height - 1 });
  return first === last ? first : `${first}–${last}`;
}

/**
 * @param {PlayChoices} choices
 * @param {Draft} draft whose wishes the form changes
 */
function opponentForm({ levels, program, name }, draft) {
  const { wishes } = draft;
  /** @param {keyof Wishes} wish */
  const bound = (wish) => ({
    name: wish,
    value: wishes[wish],
    [wish === "bot" ? "onchange" : "oninput"]: (
      /** @type {{target: HTMLInputElement}} */ { target },
    ) => {
      wishes[wish] = target.value;
      keepDraft(draft);
      draw();
    },
  });
  const box = { type: "text", maxlength: 64 };
  const person = html("option", { value: "" }, say("page-someone"));
  const bots = levels.map((level) =>
    html("option", { value: level }, say("page-bot", { level })),
  );
  return [
    html(
      "label",
      {},
      say("page-your-name"),
      name === null
        ? html("input", {
            ...box,
            placeholder: say("page-player"),
            ...bound("name"),
          })
        : html("output", {}, name),
    ),
    html(
      "label",
      {},
      say("page-opponent"),
      program === null
        ? html("select", bound("bot"), person, bots)
        : html("output", {}, program),
    ),
    !wishes.bot &&
      program === null &&
      html(
        "label",
        { class: "match-name" },
        say("page-match-name"),
        html("input", { ...box, ...bound("match") }),
        html("small", {}, say("page-match-means")),
      ),
  ];
}

/**
 * Gives the function that draws it. A ship may lie on another for a while, or a crowded fleet could not be rearranged.
 * @param {PlayChoices} choices
 * @param {Draft} draft
 * @param {{shuffle: () => unknown, begin: () => unknown}} actions
 */
export function placingScreen(choices, draft, { shuffle, begin }) {
  const { rules } = choices;
  const cells = cellGrid();
  /** @type {Ship | undefined} */
  let selected;
  /** @type {{ship: Ship, across: number, down: number, hasMoved: boolean} | null} */
  let drag = null;

  /**
   * The selected ship lies on top, so that it can be taken off one that it covers.
   * @param {Cell} cell
   */
  function shipAt(cell) {
    const here = draft.ships.filter((ship) => covers(ship, cell));
    return here.find((ship) => ship === selected) ?? here.at(-1);
  }
  /** @param {Ship} ship */
  const isMisplaced = (ship) =>
    draft.ships.some((other) => other !== ship && clash(rules, ship, other));

  /** @param {Ship} ship */
  function describe(ship) {
    const kind = say("page-ship-of", {
      letter: ship.letter,
      length: Math.max(ship.width, ship.height),
    });
    const parts = [
      kind,
      ship === selected && say("page-selected"),
      isMisplaced(ship) && say("page-misplaced"),
    ];
    return parts.filter(Boolean).join(", ");
  }

  /**
   * Selects a ship, and moves it as near to its new place as the board allows.
   * @param {Ship} ship
   * @param {Partial<Ship>} changes
   */
  function put(ship, changes) {
    const { left, top, width, height } = { ...ship, ...changes };
    if (width <= rules.columns && height <= rules.rows) {
      Object.assign(ship, {
        left: clamp(left, rules.columns - width),
        top: clamp(top, rules.rows - height),
        width,
        height,
      });
    }
    selected = ship;
    keepDraft(draft);
    draw();
  }

  function turn() {
    if (selected)
      put(selected, { width: selected.height, height: selected.width });
  }

  /** @param {Cell} cell */
  function choose(cell) {
    const ship = shipAt(cell);
    if (drag?.hasMoved) return;
    if (ship && ship === selected) turn();
    else if (ship) put(ship, {});
    else if (selected) put(selected, { left: cell.column, top: cell.row });
  }

  const dragging = {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      const cell = cellUnder(event);
      const ship = cell && shipAt(cell);
      drag = ship
        ? {
            ship,
            across: cell.column - ship.left,
            down: cell.row - ship.top,
            hasMoved: false,
          }
        : null;
    },
    /** @param {PointerEvent} event */
    onpointermove(event) {
      const cell = cellUnder(event);
      if (!event.buttons) drag = null;
      if (!drag || !cell) return;
      const left = cell.column - drag.across;
      const top = cell.row - drag.down;
      drag.hasMoved ||= left !== drag.ship.left || top !== drag.ship.top;
      if (drag.hasMoved) put(drag.ship, { left, top });
    },
    // The click that ends a drag comes first, and must not count as a tap.
    onpointerup: () => setTimeout(() => (drag = null)),
  };

  function board() {
    const fromTheBottom = draft.ships.toSorted(
      (one, other) => Number(one === selected) - Number(other === selected),
    );
    const hulls = fromTheBottom.map((ship) => {
      const classes = [
        "ship",
        ship === selected && "selected",
        isMisplaced(ship) && "misplaced",
      ];
      return hull(ship, classes.filter(Boolean).join(" "));
    });
    /** @param {Cell} cell */
    const describeCell = (cell) => {
      const ship = shipAt(cell);
      return ship !== undefined && describe(ship);
    };
    const attributes = {
      class: "board placing",
      role: "grid",
      "aria-label": say("page-your-fleet"),
      ...dragging,
    };
    return sea(
      rules,
      attributes,
      hulls,
      cells(rules, describeCell, choose, (cell) => shipAt(cell) !== undefined),
    );
  }

  /** @param {string} warning */
  return (warning) => {
    if (selected && !draft.ships.includes(selected)) selected = undefined;
    const isReady = !draft.ships.some(isMisplaced);
    const selection =
      selected && `${describe(selected)}: ${describePlace(selected)}`;
    const line = isReady
      ? selection
      : say(rules.touch ? "page-no-overlap" : "page-no-touch");
    const turnButton = button(say("page-turn-ship"), turn, {
      id: "turn",
      disabled: !selected,
    });
    const shuffleButton = button(say("page-at-random"), shuffle, {
      id: "shuffle",
    });
    const beginButton = html(
      "button",
      { id: "begin", class: "main", disabled: !isReady },
      say("page-begin"),
    );
    /** @param {Event} event */
    function onsubmit(event) {
      event.preventDefault();
      if (isReady) begin();
    }
    const caption =
      warning && isReady
        ? html(
            "p",
            { key: "warning", class: "warning", role: "alert" },
            warning,
          )
        : html(
            "p",
            { class: !isReady && "warning", "aria-live": "polite" },
            line ??
              say("page-how-to-place") +
                (rules.touch ? "" : ` ${say("page-keep-apart")}`),
          );
    return html(
      "form",
      { key: "placing", class: "arranging", onsubmit },
      html("div", { class: "form" }, opponentForm(choices, draft)),
      figure({}, say("page-your-fleet"), board(), caption),
      html(
        "p",
        { class: "controls pinned" },
        turnButton,
        shuffleButton,
        beginButton,
      ),
      html(
        "p",
        { class: "quiet below" },
        rulesInShort(rules),
        " ",
        say("page-placing-keys"),
      ),
    );
  };
}
