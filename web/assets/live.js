// A game as it is played, at a pace that people can follow.

const MOVE_MS = 400;

/**
 * @param {number} id
 * @returns {Page}
 */
function livePage(id) {
  /** @type {Game | null | undefined} */
  let game;
  let shown = 0;

  /** @param {boolean} isOtherStore */
  async function refresh(isOtherStore) {
    if (game?.ending && !isOtherStore) return;
    const earlier = game;
    game = await loadGame(id);
    const moves = game?.moves ?? [];
    const goesOn = earlier !== undefined && JSON.stringify(moves.slice(0, shown)) === JSON.stringify(earlier?.moves.slice(0, shown) ?? []);
    // A spectator who comes late joins a running game where it is, and sees a finished one from its start.
    if (!goesOn) shown = game?.ending ? 0 : moves.length;
  }

  /** @param {number} moves */
  function show(moves) {
    if (!game || shown === game.moves.length) return;
    shown = Math.min(moves, game.moves.length);
    draw();
  }

  function view() {
    if (!game) return [gameHeading(id, game), game === null && html("p", {}, whyNoGame(id))];
    const isOver = Boolean(game.ending) && shown === game.moves.length;
    const skip = button(words.skip, () => show(Infinity), { disabled: shown === game.moves.length });
    const replay = game.ending && html("a", { href: address(`/games/${id}/replay`) }, words.replay);
    return [gameHeading(id, game), scene(game, shown, isOver), html("p", { class: "controls pinned" }, skip, replay), isOver && notes(game)];
  }

  const timer = setInterval(() => show(shown + 1), MOVE_MS);
  return { title: () => gameTitle(id, game), view, refresh, leave: () => clearInterval(timer) };
}
