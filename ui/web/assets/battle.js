// A battle, as its player sees it.

import {
  cellName,
  chancesLayer,
  describeAfloat,
  describeBest,
  figure,
  legend,
  sea,
  shipsAndShots,
  sinkings,
} from "./board.js";
import { cellGrid } from "./cell_grid.js";
import { button, html } from "./dom.js";
import { draw } from "./frame.js";
import { describeMove, statusLines } from "./scene.js";
import { address } from "./source.js";
import { say } from "./words.js";

/** @import { Battle, Chances } from "./api.js" */
/** @import { Cell } from "./board.js" */
/**
 * @typedef {object} BattleActions
 * @property {(cell: string) => unknown} fire
 * @property {() => unknown} hint
 * @property {() => unknown} surrender
 * @property {() => unknown} rematch
 */

/** @param {Battle} battle */
function headline({ phase, verdict, names }) {
  if (verdict)
    return (
      say(`fate-${verdict.fate}`) +
      (verdict.reason ? ` (${say(`reason-${verdict.reason}`)})` : "")
    );
  if (phase === "waiting") return say("page-waiting");
  return phase === "ownTurn"
    ? say("page-your-turn")
    : say("page-turn", { name: names.second });
}

/**
 * The player's last shot, and those that have answered it.
 * @param {Battle} battle
 * @param {number} answered how many of the enemy's shots came before the player's last
 */
function news({ names, shots, incoming }, answered) {
  const own = shots.slice(-1).map((shot) => describeMove(names.first, shot));
  const others = incoming
    .slice(answered)
    .map((shot) => describeMove(names.second, shot));
  return [...own, ...others].join(" · ");
}

/**
 * Where the rules do not name a sunk ship, no kind can be crossed out.
 * @param {Battle} battle
 */
function remainingShips({ rules, shots }) {
  const kinds = rules.ships.map(({ letter, length, count }) => {
    const left =
      count - sinkings(shots).filter((shot) => shot.letter === letter).length;
    return (
      left > 0 &&
      html(
        "li",
        { key: letter },
        `${left} × ${say("page-ship-of", { letter, length })}`,
      )
    );
  });
  return [
    html("p", { class: "line" }, describeAfloat(rules, shots)),
    html("ul", { class: "remaining" }, kinds),
    sinkings(shots).some((shot) => !shot.letter) &&
      html("small", {}, say("page-unnamed-sinkings")),
  ];
}

/** @param {Battle} battle */
function ownWaters({ rules, fleet, incoming }) {
  const title = say("page-your-fleet");
  const caption = describeAfloat(rules, incoming);
  const picture = sea(
    rules,
    { role: "img", "aria-label": `${title}: ${caption}` },
    shipsAndShots(incoming, fleet, incoming.at(-1)),
  );
  return figure(title, picture, caption);
}

/**
 * Gives the function that draws it.
 * @param {BattleActions} actions
 */
export function battleScreen({ fire, hint, surrender, rematch }) {
  const cells = cellGrid();
  let typed = "";

  /** @param {Event} event */
  function fireAtTyped(event) {
    event.preventDefault();
    fire(typed);
    typed = "";
    draw();
  }

  /** @param {Battle} battle */
  function controls({ phase, bot, game }) {
    if (phase === "over") {
      const href = address(`/games/${game}/replay`, { review: 1 });
      const replay =
        game !== null &&
        html("a", { id: "review", href }, say("page-replay-and-review"));
      return html(
        "p",
        { class: "controls pinned" },
        button(say("page-rematch"), rematch, { id: "rematch", class: "main" }),
        replay,
      );
    }
    const box = html("input", {
      type: "text",
      name: "cell",
      size: 3,
      maxlength: 8,
      placeholder: "B3",
      autocomplete: "off",
      "aria-label": say("page-cell"),
      value: typed,
      oninput: ({ target }) => (typed = target.value),
    });
    const isWaiting = phase === "waiting";
    const leave = () =>
      (isWaiting || confirm(say("page-sure-to-surrender"))) && surrender();
    return html(
      "form",
      { class: "controls pinned", onsubmit: fireAtTyped },
      box,
      html("button", {}, say("page-fire")),
      bot !== null && button(say("page-hint"), hint, { id: "hint" }),
      button(say(isWaiting ? "page-stop-waiting" : "page-surrender"), leave, {
        id: "surrender",
      }),
    );
  }

  /**
   * @param {Battle} battle
   * @param {Chances | null} chances
   */
  function enemyWaters(battle, chances) {
    const { rules, shots } = battle;
    /** @param {Cell} cell */
    const describe = ({ column, row }) => {
      const shot = shots.find(
        (shot) => shot.column === column && shot.row === row,
      );
      if (shot) return say(`outcome-${shot.outcome}`);
      return (
        chances !== null && `${chances.percents[row * rules.columns + column]}%`
      );
    };
    const picture = sea(
      rules,
      { role: "grid", "aria-label": say("page-enemy-waters") },
      shipsAndShots(shots, [], shots.at(-1)),
      chances && chancesLayer(rules, chances),
      cells(rules, describe, (cell) => fire(cellName(cell))),
    );
    return figure(say("page-enemy-waters"), picture, remainingShips(battle));
  }

  /**
   * @param {Battle} battle
   * @param {Chances | null} chances
   * @param {number} answered how many of the enemy's shots came before the player's last
   */
  return (battle, chances, answered) => {
    const told = chances
      ? describeBest(battle.rules, chances)
      : news(battle, answered);
    return html(
      "div",
      { key: "battle" },
      html(
        "div",
        { class: "stacked", "aria-live": "polite", "aria-atomic": "true" },
        statusLines(headline(battle), told),
      ),
      html(
        "div",
        { class: "boards" },
        enemyWaters(battle, chances),
        ownWaters(battle),
      ),
      controls(battle),
      legend(),
      html(
        "p",
        { class: "quiet" },
        say(`page-turn-rules-${battle.rules.turns}`),
        " ",
        say("page-how-to-fire"),
      ),
    );
  };
}
