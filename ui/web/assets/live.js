// A game as it is played, at a pace that people can follow.

import { button, html } from "./dom.js";
import { draw } from "./frame.js";
import {
  MOVE_MS,
  gameHeading,
  gameTitle,
  notes,
  scene,
  whyNoGame,
} from "./scene.js";
import { address, loadGame, site } from "./source.js";
import { say } from "./words.js";

/** @import { Game } from "./api.js" */
/** @import { Page } from "./frame.js" */

/**
 * @param {number} id
 * @returns {Page}
 */
export function livePage(id) {
  /** @type {Game | null | undefined} */
  let game;
  let shown = 0;

  const movesShown = () => JSON.stringify(game?.moves.slice(0, shown) ?? []);

  /** @param {boolean} isOtherStore */
  async function refresh(isOtherStore) {
    if (game?.ending && !isOtherStore) return;
    const latest = await loadGame(id);
    const shownBefore = game !== undefined && movesShown();
    game = latest;
    // A spectator who comes late joins a running game where it is, and sees a finished one from its start.
    if (movesShown() !== shownBefore)
      shown = game && !game.ending ? game.moves.length : 0;
  }

  /** @param {number} moves */
  function show(moves) {
    if (!game || shown === game.moves.length) return;
    shown = Math.min(moves, game.moves.length);
    draw();
  }

  function view() {
    if (!game)
      return [
        gameHeading(id, game),
        game === null && html("p", {}, whyNoGame(id)),
      ];
    const isOver = Boolean(game.ending) && shown === game.moves.length;
    const skip = button(say("page-skip"), () => show(Infinity), {
      disabled: shown === game.moves.length,
    });
    // The replay opens on the result.
    const replay =
      (isOver || (site.is_stopped && !game.ending)) &&
      html("a", { href: address(`/games/${id}/replay`) }, say("page-replay"));
    return [
      gameHeading(id, game),
      scene(game, shown, isOver),
      html("p", { class: "controls pinned" }, skip, replay),
      notes(game),
    ];
  }

  const timer = setInterval(() => show(shown + 1), MOVE_MS);
  return {
    title: () => gameTitle(id, game),
    view,
    refresh,
    leave: () => clearInterval(timer),
  };
}
