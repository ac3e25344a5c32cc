// The final, for the projector. Nothing of a game is shown before its turn has come.

/** @typedef {{seed: number, name: string}} Seed */
/** @typedef {{teams: (Seed | null)[], is_bye: boolean, games: {id: number, winner: number | null}[], winner: number | null}} Match */
/** @typedef {{rounds: Match[][], games_per_match: number}} Bracket */

/**
 * The games in the order of showing. It ends with the first match that is still undecided, as that may get more.
 * @param {Bracket} bracket
 */
function gamesToShow({ rounds }) {
  const matches = rounds.flatMap((round, index) => round.filter((match) => !match.is_bye).map((match) => ({ match, round: index })));
  const undecided = matches.findIndex(({ match }) => match.winner === null);
  return matches.slice(0, undecided + 1 || Infinity).flatMap(({ match, round }) => match.games.map(({ id }) => ({ id, match, round })));
}

/**
 * The bracket as it stood after these games.
 * @param {Bracket} bracket
 * @param {Set<number>} ids
 */
function roundsAfter({ rounds }, ids) {
  /** @type {Match[][]} */
  const known = [];
  for (const round of rounds) {
    const earlier = known.at(-1);
    const matches = round.map((match, index) => {
      const teams = match.teams.map((team, place) => (earlier?.[2 * index + place].winner === null ? null : team));
      const games = match.games.filter(({ id }) => ids.has(id));
      return { ...match, teams, games, winner: games.length === match.games.length ? match.winner : null };
    });
    known.push(matches);
  }
  return known;
}

/** @param {Match} match */
function matchCard({ teams, is_bye, games, winner }) {
  const wins = teams.map((_, place) => games.filter((game) => game.winner === place).length);
  const lines = teams.map((team, place) =>
    html(
      "p",
      { class: winner === place && "winner" },
      html("span", { class: "quiet" }, team?.seed),
      html("span", { title: team?.name }, team?.name ?? (is_bye ? words.bye : "?")),
      html("span", {}, games.length > 0 && wins[place]),
    ),
  );
  const replays = games.map(({ id }, index) => html("a", { href: address(`/games/${id}/replay`), title: say(words.game, id) }, index + 1));
  const isBySeed = !is_bye && winner !== null && wins[0] === wins[1];
  return html("div", { class: "match" }, lines, html("small", {}, replays, isBySeed && words.bySeed));
}

/**
 * @param {URLSearchParams} query
 * @returns {Page}
 */
function finalPage(query) {
  /** @type {Bracket | null | undefined} */
  let bracket;
  let shown = Number(/^\d{1,6}$/.exec(query.get("shown") ?? "")?.[0] ?? 0);
  const order = () => (bracket ? gamesToShow(bracket) : []);

  /** @param {number} games */
  function show(games) {
    shown = Math.max(0, Math.min(games, order().length));
    rememberAddress("/final", { shown: String(shown || "") });
    draw();
  }

  /** @param {Bracket} bracket */
  function stage(bracket) {
    const games = order();
    const [next, rounds] = [games.at(shown), roundsAfter(bracket, new Set(games.slice(0, shown).map(({ id }) => id)))];
    const last = rounds[rounds.length - 1][0];
    const champion = last.winner === null ? null : last.teams[last.winner];
    const coming = next && say(words.nextGame, say(words.versus, ...next.match.teams.map((team) => team?.name ?? "")));
    const column = (/** @type {Match[]} */ round, /** @type {number} */ index) =>
      html("section", {}, html("h2", {}, words.lastRounds[rounds.length - 1 - index] ?? say(words.round, index + 1)), html("div", {}, round.map(matchCard)));
    return [
      statusLines(champion ? say(words.champion, champion.name) : (coming ?? words.stillPlaying)),
      html(
        "p",
        { class: "controls" },
        button(words.showResult, () => show(shown + 1), { id: "show-result", disabled: !next }),
        button(words.showRound, () => show(games.findLastIndex(({ round }) => round === next?.round) + 1), { id: "show-round", disabled: !next }),
        button(words.back, () => show(shown - 1), { disabled: shown === 0 }),
        next && html("a", { href: address(`/games/${next.id}`) }, words.watchNext),
      ),
      html("div", { class: "bracket scrolls" }, rounds.map(column)),
      html("p", { class: "quiet" }, say(words.matchRule, bracket.games_per_match)),
    ];
  }

  function view() {
    const body = bracket?.rounds.length ? stage(bracket) : bracket !== undefined && html("p", {}, bracket ? words.finalComes : words.noFinal);
    return [html("h1", {}, words.final), body];
  }
  const keys = { " ": () => show(shown + 1), ArrowRight: () => show(shown + 1), ArrowLeft: () => show(shown - 1) };
  return { title: () => words.final, view, keys, refresh: async () => void (bracket = (await loadStandings())?.bracket ?? null) };
}
