// A battle, as its player sees it.

import {
  cellCalled,
  cellName,
  chancesLayer,
  describeAfloat,
  describeBest,
  figure,
  frame,
  legend,
  sea,
  shipsAndShots,
  sinkings,
} from "./board.js";
import {
  headline,
  latestMoves,
  namesIn,
  ownSide,
  rulesInShort,
  whatMatters,
} from "./battle_words.js";
import { cellGrid } from "./cell_grid.js";
import { button, html } from "./dom.js";
import { draw } from "./frame.js";
import { describeMove } from "./scene.js";
import { address, otherSide } from "./source.js";
import { say, translated } from "./words.js";

/** @import { Battle, Chances, Game, Shot } from "./api.js" */
/** @import { Cell } from "./board.js" */
/**
 * @typedef {object} BattleActions
 * @property {(cell: string) => unknown} fire
 * @property {() => unknown} hint
 * @property {() => unknown} surrender
 * @property {() => unknown} withdraw
 * @property {() => unknown} rematch
 */
/**
 * @typedef {object} Extras
 * @property {Chances | null} chances
 * @property {Game | null} finished the same game as it is stored
 * @property {string} warning
 * @property {string} aimedAt the name of the cell whose shot has had no answer yet, or else empty
 * @property {number} secondsGone since the battle was last looked at
 */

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

/**
 * @param {Battle} battle
 * @param {Shot[]} newest
 */
function ownWaters({ rules, fleet, incoming }, newest) {
  const title = say("page-your-fleet");
  const caption = describeAfloat(rules, incoming);
  const picture = sea(
    rules,
    { role: "img", "aria-label": `${title}: ${caption}` },
    shipsAndShots(incoming, fleet, newest),
  );
  return figure({ class: "own" }, title, picture, caption);
}

/**
 * Gives the function that draws it.
 * @param {BattleActions} actions
 * @param {Cell} [cursor]
 */
export function battleScreen(
  { fire, hint, surrender, withdraw, rematch },
  cursor,
) {
  const cells = cellGrid(cursor);
  let typed = "";

  /** @param {Event} event */
  function fireAtTyped(event) {
    event.preventDefault();
    fire(typed);
    typed = "";
    draw();
  }

  /**
   * @param {Battle} battle
   * @param {Game | null} finished
   */
  function controls(battle, finished) {
    const { phase, match, game, names } = battle;
    if (phase === "over") {
      const you =
        finished && names.first === names.second
          ? ownSide(battle, finished)
          : "";
      const href = address(`/games/${game}/replay`, { review: 1, you });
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
      isWaiting
        ? withdraw()
        : confirm(say("page-sure-to-surrender")) && surrender();
    return html(
      "form",
      { class: "controls pinned", onsubmit: fireAtTyped },
      box,
      html("button", {}, say("page-fire")),
      match === null && button(say("page-hint"), hint, { id: "hint" }),
      button(say(isWaiting ? "page-stop-waiting" : "page-surrender"), leave, {
        key: isWaiting,
        id: isWaiting ? "withdraw" : "surrender",
      }),
    );
  }

  /**
   * @param {Battle} battle
   * @param {Extras} extras
   * @param {Shot[]} newest
   */
  function enemyWaters(battle, { chances, finished, aimedAt }, newest) {
    const { rules, shots } = battle;
    const fleet = finished?.teams?.[otherSide(ownSide(battle, finished))].fleet;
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
    const target = cellCalled(rules, aimedAt);
    const picture = sea(
      rules,
      { role: "grid", "aria-label": say("page-enemy-waters") },
      shipsAndShots(shots, fleet ?? [], newest),
      chances && chancesLayer(rules, chances),
      target && frame(target, "pending"),
      cells(rules, describe, (cell) => fire(cellName(cell))),
    );
    return figure(
      { class: "enemy" },
      say("page-enemy-waters"),
      picture,
      remainingShips(battle),
    );
  }

  /**
   * @param {Battle} battle
   * @param {Extras} extras
   */
  return (battle, extras) => {
    const { chances, finished, secondsGone } = extras;
    // Why a program has failed is the news of its game.
    const [cause, ...otherNotes] = battle.notes;
    const isCauseFirst = cause && battle.verdict?.reason === "forfeit";
    const warning = isCauseFirst ? translated(cause) : extras.warning;
    const moves = latestMoves(battle, finished);
    /** @param {string} side */
    const newest = (side) =>
      moves.filter(({ by }) => by === side).map(({ shot }) => shot);
    const news = moves.map((move) =>
      html(
        "li",
        { class: `${move.shot.outcome} by-${move.by}` },
        describeMove(namesIn(battle)[move.by], move),
      ),
    );
    const told = chances
      ? describeBest(battle.rules, chances)
      : whatMatters(battle, secondsGone).join(" ");
    return html(
      "div",
      {
        key: "battle",
        class: `battle ${battle.verdict?.fate ?? battle.phase}`,
      },
      html(
        "div",
        { class: "status" },
        html(
          "p",
          { class: "headline", "aria-live": "polite" },
          headline(battle),
        ),
        warning
          ? html(
              "p",
              { key: "warning", class: "warning", role: "alert" },
              warning,
            )
          : html("p", { id: "told" }, told),
      ),
      enemyWaters(battle, extras, newest("first")),
      ownWaters(battle, newest("second")),
      html("ol", { class: "news", "aria-live": "polite" }, news),
      controls(battle, finished),
      html(
        "div",
        { class: "below" },
        (isCauseFirst ? otherNotes : battle.notes).map((note) =>
          html("p", {}, translated(note)),
        ),
        legend(),
        html(
          "p",
          { class: "quiet" },
          rulesInShort(battle.rules),
          " ",
          say("page-how-to-fire"),
        ),
      ),
    );
  };
}
