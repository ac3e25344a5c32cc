// A game after so many moves. The live page and the replay share this.

import {
  cellName,
  chancesLayer,
  describeAfloat,
  figure,
  frame,
  isAllSunk,
  legend,
  sea,
  shipsAndShots,
} from "./board.js";
import { html } from "./dom.js";
import { SIDES, gamesLeftOut, report, site } from "./source.js";
import { brief, describeEnding, distinct, say } from "./words.js";

/** @import { Game, Move, ReviewedShot, Side } from "./api.js" */

/** A pace that people can follow. */
export const MOVE_MS = 400;

/**
 * @param {string} name
 * @param {Omit<Move, "by">} move
 */
export function describeMove(name, { shot, wasted }) {
  if (wasted)
    return say(
      wasted.is_off_the_board ? "page-shot-outside" : "page-shot-repeated",
      { name, cell: wasted.cell },
    );
  if (!shot) return say("page-no-shot", { name });
  const outcome =
    say(`outcome-${shot.outcome}`) + (shot.letter ? ` (${shot.letter})` : "");
  return say("page-shot", { name, cell: cellName(shot), outcome });
}

/**
 * @param {Move[]} moves
 * @param {Side} side
 */
export function shotsAt(moves, side) {
  return moves.flatMap(({ by, shot }) => (by !== side && shot ? [shot] : []));
}

/**
 * @param {Game} game
 * @param {number} shown
 */
function headline({ names, ending, moves, rules, turn, teams }, shown) {
  const next = moves.at(shown);
  const forfeits = {
    first: teams?.first.forfeit ?? null,
    second: teams?.second.forfeit ?? null,
  };
  if (ending && !next) return describeEnding(brief(names), ending, forfeits);
  if (site.is_stopped && !next) return say("page-unfinished-game");
  if (rules.turns === "free") return say("page-both-fire");
  const side = next?.by ?? turn ?? "first";
  const name = brief(names)[side];
  if (isAllSunk(rules, shotsAt(moves.slice(0, shown), side)))
    return say("page-last-shot-of", { name });
  return say("page-turn", { name });
}

/**
 * Its height never changes from move to move, so that nothing below it moves.
 * @param {Game} game
 * @param {number} shown how many moves
 * @param {boolean} showFleets
 * @param {ReviewedShot | null} [reviewed] the next move. Its board is then shown as its player knew it.
 */
export function scene(game, shown, showFleets, reviewed) {
  const names = brief(game.names);
  const moves = game.moves.slice(0, shown);
  const last = moves.at(-1);
  const next = game.moves.at(shown);

  /** @param {Side} side */
  function waters(side) {
    const shots = shotsAt(moves, side);
    const isReviewed = Boolean(reviewed) && next?.by !== side;
    const fleet = (showFleets && !isReviewed && game.teams?.[side].fleet) || [];
    const newest = reviewed ? [] : shots.filter((shot) => shot === last?.shot);
    const title =
      isReviewed && next
        ? say("page-as-known-to", { name: names[next.by] })
        : say("page-waters", { name: names[side] });
    const caption = describeAfloat(game.rules, shots);
    const picture = sea(
      game.rules,
      { role: "img", "aria-label": `${title}: ${caption}` },
      shipsAndShots(shots, fleet, newest),
      isReviewed &&
        reviewed?.chances &&
        chancesLayer(game.rules, reviewed.chances),
      isReviewed &&
        next?.shot &&
        frame(next.shot, reviewed?.is_poor ? "next poor" : "next"),
    );
    return figure(
      { class: Boolean(reviewed) && !isReviewed && "aside" },
      title,
      picture,
      caption,
    );
  }

  const hadBattle = game.teams?.first.fleet.length !== 0;
  const told = reviewed ? next : last;
  return html(
    "div",
    { class: "scene" },
    statusLines(
      headline(game, shown),
      told && describeMove(names[told.by], told),
    ),
    hadBattle && html("div", { class: "boards" }, SIDES.map(waters)),
  );
}

/**
 * @param {string} first
 * @param {string} [second]
 */
export function statusLines(first, second) {
  return html(
    "div",
    { class: "status" },
    html("p", { class: "headline" }, first),
    html("p", {}, second),
  );
}

/** @param {Game} game */
export function notes({ names, teams }) {
  const completed = SIDES.filter((side) => teams?.[side].completed_by_server);
  const warnings = completed.map((side) =>
    html(
      "p",
      { class: "warning" },
      say("page-completed", { name: distinct(names)[side] }),
    ),
  );
  return html("div", {}, teams?.first.fleet.length !== 0 && legend(), warnings);
}

/**
 * @param {number} id
 * @param {Game | null | undefined} game
 */
export function gameTitle(id, game) {
  return game
    ? say("page-versus", distinct(game.names))
    : say("page-game", { id });
}

/**
 * @param {number} id
 * @param {Game | null | undefined} game
 */
export function gameHeading(id, game) {
  // The forfeited game of a check has no number.
  const number = id > 0 ? `${say("page-game", { id })} · ` : "";
  const subtitle = game && html("small", {}, number + game.rules.name);
  const title = game
    ? say("page-versus", brief(game.names))
    : gameTitle(id, game);
  return html("h1", { title: gameTitle(id, game) }, title, " ", subtitle);
}

/** @param {number} id of a game that was not found */
export function whyNoGame(id) {
  if (report)
    return say(
      report.team || gamesLeftOut() > 0
        ? "page-not-in-report"
        : "page-no-such-game",
    );
  const mayBegin = id >= 1 && id <= (site.tournament?.last_id ?? Infinity);
  if (site.is_a_class) return say("page-game-is-private-or-gone");
  return say(mayBegin ? "page-not-begun" : "page-no-such-game");
}
