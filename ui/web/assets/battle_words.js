// What a player is told of a battle. All of it follows from how the battle stands, so none of it can go stale.

import { isAllSunk } from "./board.js";
import { SIDES, otherSide } from "./source.js";
import { brief, say, withTheReader } from "./words.js";

/** @import { Battle, Game, Move, Rules, Shot } from "./api.js" */

/** A longer clock would only distract. */
const LONGEST_CLOCK_SHOWN = 3600;

/** @param {Battle} battle */
export function namesIn({ names }) {
  return brief(withTheReader(names, "first"));
}

/** @param {Battle} battle */
function firesAgain({ rules, shots }) {
  const last = shots.at(-1);
  return (
    rules.turns === "hit-again" && last !== undefined && last.outcome !== "miss"
  );
}

/** @param {Battle} battle */
export function headline(battle) {
  const { phase, verdict, rules, shots, incoming, match } = battle;
  const name = namesIn(battle).second;
  if (verdict)
    return (
      say(`fate-${verdict.fate}`) +
      (verdict.reason ? ` (${say(`reason-${verdict.reason}`)})` : "")
    );
  if (phase === "waiting")
    return match === null
      ? say("page-is-placing", { name })
      : say("page-waiting");
  if (phase === "othersTurn")
    return say(isAllSunk(rules, shots) ? "page-last-shot-of" : "page-turn", {
      name,
    });
  if (isAllSunk(rules, incoming)) return say("page-your-last-shot");
  if (firesAgain(battle))
    return say(
      shots.at(-1)?.outcome === "sunk"
        ? "page-sunk-fire-again"
        : "page-hit-fire-again",
    );
  return say("page-your-turn");
}

/**
 * The rules that are about to matter.
 * @param {Battle} battle
 * @param {number} secondsGone since the server said so
 */
export function whatMatters(battle, secondsGone) {
  const { phase, rules, shots, incoming, match, seconds_left } = battle;
  const name = namesIn(battle).second;
  if (phase === "over")
    return battle.is_rematch_wanted
      ? [say("page-rematch-wanted", { name })]
      : [];
  const seconds = Math.max(
    0,
    Math.ceil((seconds_left ?? Infinity) - secondsGone),
  );
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const clocks = {
    waiting: say("page-wait-clock", { time }),
    ownTurn: say("page-own-clock", { time }),
    othersTurn: say("page-others-clock", { time, name }),
  };
  const sentences = [
    phase === "waiting" && match && say("page-waiting-under", { match }),
    isAllSunk(rules, shots) && say("page-their-last-shot-means"),
    isAllSunk(rules, incoming) && say("page-your-last-shot-means"),
    seconds <= LONGEST_CLOCK_SHOWN && clocks[phase],
    phase !== "waiting" &&
      !isAllSunk(rules, shots) &&
      !isAllSunk(rules, incoming) &&
      rules.shot_limit > 0 &&
      say("page-shots-left", { shots: rules.shot_limit - shots.length }),
  ];
  return sentences.filter(
    (sentence) => typeof sentence === "string" && sentence !== "",
  );
}

/** @param {Rules} rules */
export function rulesInShort({ touch, turns, last_shot, shot_limit }) {
  const sentences = [
    !touch && say("page-no-touch"),
    say(`page-turn-rules-${turns}`),
    last_shot && say("page-last-shot-rule"),
    shot_limit > 0 && say("page-shot-limit-rule", { shots: shot_limit }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * The side of a stored game that the player had.
 * @param {Battle} battle
 * @param {Game} game
 */
export function ownSide({ names, fleet, verdict }, game) {
  const winner = game.ending?.winner;
  if (winner) return verdict?.fate === "win" ? winner : otherSide(winner);
  // After a draw, players of one name are told apart by their fleets.
  const isOwn = SIDES.filter((side) => game.names[side] === names.first);
  return (
    isOwn.find(
      (side) =>
        JSON.stringify(game.teams?.[side].fleet) === JSON.stringify(fleet),
    ) ?? isOwn[0]
  );
}

/**
 * The player's last shot and the enemy's latest turn, in their order. The player is the first side here.
 * @param {Battle} battle
 * @param {Game | null} finished
 * @returns {(Move & {shot: Shot})[]}
 */
export function latestMoves(battle, finished) {
  const { rules, phase, shots, incoming } = battle;
  const own = shots.slice(-1).map((shot) => ({ by: SIDES[0], shot }));
  const earlierTurns =
    rules.turns === "hit-again"
      ? incoming
          .slice(0, -1)
          .findLastIndex(({ outcome }) => outcome === "miss") + 1
      : -1;
  const others = incoming
    .slice(earlierTurns)
    .map((shot) => ({ by: SIDES[1], shot }));
  if (finished)
    return finished.moves.at(-1)?.by === ownSide(battle, finished)
      ? own
      : [...own, ...others];
  const isEnemyStillFiring =
    rules.turns === "hit-again" && incoming.at(-1)?.outcome !== "miss";
  const hasEnemyFiredSince =
    phase === "othersTurn"
      ? isEnemyStillFiring
      : !firesAgain(battle) || isAllSunk(rules, incoming);
  return hasEnemyFiredSince || rules.turns === "free"
    ? [...own, ...others]
    : own;
}
