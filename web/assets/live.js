// A game as it is played, at a pace that people can follow.

const MOVE_MS = 400;

/**
 * @param {number} id
 * @returns {Page}
 */
function livePage(id) {
  /** @type {Game | null} */
  let game = null;
  let [shown, isFirstLook] = [0, true];
  const [title, stage] = [html("h1", {}), html("div", {})];
  const replay = html("a", { href: address(`/games/${id}/replay`), hidden: "" }, words.replay);
  const skip = button(words.skip, () => show(Infinity));

  /** @param {number} moves */
  function show(moves) {
    shown = Math.min(moves, game?.moves.length ?? 0);
    const isOver = Boolean(game?.ending) && shown === game?.moves.length;
    fill(title, ...(game ? gameTitle(game) : [say(words.game, id)]));
    fill(stage, ...(game ? scene(game, shown, isOver) : [html("p", {}, words.notBegun)]));
    [replay.hidden, skip.hidden] = [!game?.ending, shown + 3 > (game?.moves.length ?? 0)];
  }

  async function refresh() {
    if (game?.ending) return;
    game = await loadGame(id);
    // A spectator who comes late joins a running game where it is, and sees a finished one from its start.
    show(isFirstLook && !game?.ending ? Infinity : shown);
    isFirstLook = false;
  }

  const timer = setInterval(() => game && shown < game.moves.length && show(shown + 1), MOVE_MS);
  return { element: html("main", {}, title, stage, html("p", { class: "controls" }, skip, replay)), refresh, leave: () => clearInterval(timer) };
}
