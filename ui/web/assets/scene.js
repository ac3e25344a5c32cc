// A game after so many moves. The live page and the replay share this.

import {
  cellName,
  chancesLayer,
  describeAfloat,
  figure,
  legend,
  sea,
  shipsAndShots,
} from "./board.js";
import { html } from "./dom.js";
import { SIDES, gamesLeftOut, report, site } from "./source.js";
import { describeEnding, distinct, say } from "./words.js";

/** @import { Chances, Game, Shot, Side } from "./api.js" */

/** A pace that people can follow. */
export const MOVE_MS = 400;

/**
 * @param {string} name
 * @param {Shot | null} shot
 */
export function describeMove(name, shot) {
  if (!shot) return say("page-no-shot", { name });
  const outcome =
    say(`outcome-${shot.outcome}`) + (shot.letter ? ` (${shot.letter})` : "");
  return say("page-shot", { name, cell: cellName(shot), outcome });
}

/**
 * @param {Game} game
 * @param {number} shown
 */
function headline({ names, ending, moves, rules, turn }, shown) {
  const next = moves.at(shown);
  if (ending && !next) return describeEnding(names, ending);
  if (rules.turns === "free") return say("page-both-fire");
  return say("page-turn", {
    name: distinct(names)[next?.by ?? turn ?? "first"],
  });
}

/**
 * Its height never changes from move to move, so that nothing below it moves.
 * @param {Game} game
 * @param {number} shown how many moves
 * @param {boolean} showFleets
 * @param {Chances | null} [chances] those of the player who fires next
 */
export function scene(game, shown, showFleets, chances) {
  const names = distinct(game.names);
  const moves = game.moves.slice(0, shown);
  const last = moves.at(-1);
  const next = game.moves.at(shown);

  /** @param {Side} side */
  function waters(side) {
    const shots = moves.flatMap(({ by, shot }) =>
      by !== side && shot ? [shot] : [],
    );
    const fleet = (showFleets && game.teams?.[side].fleet) || [];
    const framed = shots.find((shot) => shot === last?.shot);
    const title = say("page-waters", { name: names[side] });
    const caption = describeAfloat(game.rules, shots);
    const picture = sea(
      game.rules,
      { role: "img", "aria-label": `${title}: ${caption}` },
      shipsAndShots(shots, fleet, framed),
      chances && next && next.by !== side && chancesLayer(game.rules, chances),
    );
    return figure(title, picture, caption);
  }

  const hadBattle = game.teams?.first.fleet.length !== 0;
  return html(
    "div",
    {},
    statusLines(
      headline(game, shown),
      last && describeMove(names[last.by], last.shot),
    ),
    hadBattle && html("div", { class: "boards" }, SIDES.map(waters)),
    hadBattle && legend(),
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
    html("p", { class: "headline", title: first }, first),
    html("p", { title: second }, second),
  );
}

/** @param {Game} game */
export function notes({ names, teams }) {
  const texts = SIDES.flatMap((side) => {
    const name = distinct(names)[side];
    const forfeit = teams?.[side].forfeit;
    return [
      forfeit && say("page-forfeits", { name, cause: say(`cause-${forfeit}`) }),
      teams?.[side].completed_by_server && say("page-completed", { name }),
    ];
  });
  return texts.map((text) => text && html("p", { class: "warning" }, text));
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
  const subtitle =
    game &&
    html("small", {}, `${say("page-game", { id })} · ${game.rules.name}`);
  return html("h1", {}, gameTitle(id, game), " ", subtitle);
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
  return say(mayBegin ? "page-not-begun" : "page-no-such-game");
}
