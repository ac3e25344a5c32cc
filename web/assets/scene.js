// A game after so many moves. The live page and the replay share this.

/**
 * @param {string} name
 * @param {Move} move
 */
function describeMove(name, [, x, y, outcome, letter]) {
  return x < 0 ? say(words.noShot, name) : say(words.shot, name, cellName(x, y), words.outcomes[outcome] + (letter ? ` (${letter})` : ""));
}

/**
 * @param {Game} game
 * @param {number} shown
 */
function headline({ names, ending, moves, rules, turn }, shown) {
  const next = moves.at(shown);
  if (ending && !next) return result(names, ending);
  return rules.turns === "free" ? words.bothFire : say(words.turn, distinct(names)[next ? SIDES[next[0]] : (turn ?? "first")]);
}

/**
 * Its height never changes from move to move, so that nothing below it moves.
 * @param {Game} game
 * @param {number} shown how many moves
 * @param {boolean} showFleets
 * @param {Chances | null} [chances] those of the player who fires next
 */
function scene(game, shown, showFleets, chances) {
  const [names, moves] = [distinct(game.names), game.moves.slice(0, shown)];
  const [last, next] = [moves.at(-1), game.moves.at(shown)];
  const waters = (/** @type {Side} */ side) => {
    const shots = moves.filter(([by, x]) => SIDES[by] !== side && x >= 0);
    const [title, caption] = [say(words.waters, names[side]), afloat(game.rules, shots)];
    const picture = sea(
      game.rules,
      { role: "img", "aria-label": `${title}: ${caption}` },
      shipsAndShots(shots, (showFleets && game.teams?.[side].fleet) || [], shots.find((shot) => shot === last)),
      chances && next && SIDES[next[0]] !== side && chancesLayer(game.rules, chances),
    );
    return figure(title, picture, caption);
  };
  const hadBattle = game.teams?.first.fleet.length !== 0;
  return html(
    "div",
    {},
    statusLines(headline(game, shown), last && describeMove(names[SIDES[last[0]]], last)),
    hadBattle && html("div", { class: "boards" }, SIDES.map(waters)),
    hadBattle && legend(),
  );
}

/**
 * @param {string} first
 * @param {string} [second]
 */
function statusLines(first, second) {
  return html("div", { class: "status" }, html("p", { class: "headline", title: first }, first), html("p", { title: second }, second));
}

/** @param {Game} game */
function notes(game) {
  const names = distinct(game.names);
  const texts = SIDES.flatMap((side) => {
    const team = game.teams?.[side];
    return [team?.forfeit && say(words.forfeits, names[side], words.causes[team.forfeit]), team?.completed_by_server && say(words.completed, names[side])];
  });
  return texts.map((text) => text && html("p", { class: "warning" }, text));
}

/**
 * @param {number} id
 * @param {Game | null | undefined} game
 */
function gameTitle(id, game) {
  return game ? say(words.versus, distinct(game.names).first, distinct(game.names).second) : say(words.game, id);
}

/**
 * @param {number} id
 * @param {Game | null | undefined} game
 */
function gameHeading(id, game) {
  return html("h1", {}, gameTitle(id, game), " ", game && html("small", {}, `${say(words.game, id)} · ${game.rules.name}`));
}
