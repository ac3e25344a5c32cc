// The playoff, for the projector. Nothing of a game is shown before its turn has come.

import { button, html, preference } from "./dom.js";
import { draw } from "./frame.js";
import { statusLines } from "./scene.js";
import {
  address,
  loadStandings,
  numberIn,
  rememberAddress,
  site,
} from "./source.js";
import { brief, say } from "./words.js";

/** @import { Bracket, Match } from "./api.js" */
/** @import { Page } from "./frame.js" */

/**
 * The games in the order of showing. It ends with the first match that is still undecided, as that may get more.
 * @param {Bracket} bracket
 */
function gamesToShow({ rounds }) {
  const all = rounds.flatMap((matches, round) =>
    matches.map((match) => ({ match, round })),
  );
  const played = all.filter(({ match }) => !match.is_bye);
  const undecided = played.findIndex(({ match }) => match.winner === null);
  const known = undecided < 0 ? played : played.slice(0, undecided + 1);
  return known.flatMap(({ match, round }) =>
    match.games.map(({ id }) => ({ id, match, round })),
  );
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
      /** @param {number} place */
      const teamAt = (place) =>
        earlier?.[2 * index + place].winner === null
          ? null
          : match.teams[place];
      const games = match.games.filter(({ id }) => ids.has(id));
      const winner = games.length === match.games.length ? match.winner : null;
      return /** @type {Match} */ ({
        ...match,
        teams: [teamAt(0), teamAt(1)],
        games,
        winner,
      });
    });
    known.push(matches);
  }
  return known;
}

/** @param {Match} match */
function matchCard({ teams, is_bye, games, winner }) {
  const wins = teams.map(
    (_, place) => games.filter((game) => game.winner === place).length,
  );
  const lines = teams.map((team, place) =>
    html(
      "p",
      { class: winner === place && "winner" },
      html("span", { class: "quiet" }, team?.seed),
      html(
        "span",
        { title: team?.name },
        team?.name ?? (is_bye ? say("page-bye") : "?"),
      ),
      html("span", {}, games.length > 0 && wins[place]),
    ),
  );
  const replays = games.map(({ id }, index) =>
    html(
      "a",
      { href: address(`/games/${id}/replay`), title: say("page-game", { id }) },
      index + 1,
    ),
  );
  const isBySeed = !is_bye && winner !== null && wins[0] === wins[1];
  return html(
    "div",
    { class: "match" },
    lines,
    html("small", {}, replays, isBySeed && say("page-by-seed")),
  );
}

/**
 * @param {Match[]} round
 * @param {number} index
 * @param {Match[][]} rounds
 */
function roundColumn(round, index, rounds) {
  const fromTheLast = [
    say("page-last-round"),
    say("page-semi-finals"),
    say("page-quarter-finals"),
  ];
  const title =
    fromTheLast[rounds.length - 1 - index] ??
    say("page-round", { number: index + 1 });
  return html(
    "section",
    {},
    html("h2", {}, title),
    html("div", {}, round.map(matchCard)),
  );
}

/**
 * @param {Match} last the match that decides it all
 * @param {Match} [next]
 */
function headline(last, next) {
  const champion = last.winner !== null && last.teams[last.winner];
  if (champion) return say("page-champion", { name: champion.name });
  if (!next)
    return say(site.is_stopped ? "page-final-stopped" : "page-still-playing");
  const [first, second] = next.teams.map((team) => team?.name ?? "");
  return say("page-next-game", {
    teams: say("page-versus", brief({ first, second })),
  });
}

/** @param {URLSearchParams} query */
function placeIn(query) {
  return { shown: numberIn(query, "shown") ?? 0, of: numberIn(query, "of") };
}

/**
 * @param {URLSearchParams} query
 * @returns {Page}
 */
export function finalPage(query) {
  /** @type {Bracket | null | undefined} */
  let bracket;
  /** So many games have been shown, of the final that begins with game `of`. An update replaces a final with another. */
  let place = placeIn(
    // A link from outside begins at the seeds, whatever this tab has rehearsed.
    query.has("go-on")
      ? new URLSearchParams(
          preference("final", undefined, "sessionStorage") ?? "",
        )
      : query,
  );

  const title = () => say("page-final");

  async function refresh() {
    bracket = (await loadStandings())?.bracket ?? null;
    const first = bracket ? gamesToShow(bracket).at(0)?.id : undefined;
    if (place.of !== first)
      remember({ shown: place.of === undefined ? place.shown : 0, of: first });
  }

  /** @param {typeof place} next */
  function remember(next) {
    place = next;
    const query = { shown: String(next.shown), of: String(next.of ?? "") };
    preference("final", String(new URLSearchParams(query)), "sessionStorage");
    rememberAddress("/final", query);
  }

  /** @param {number} games */
  function show(games) {
    const shown = Math.max(
      0,
      Math.min(games, bracket ? gamesToShow(bracket).length : 0),
    );
    remember({ ...place, shown });
    draw();
  }

  /** @param {Bracket} bracket */
  function stage(bracket) {
    const { shown } = place;
    const games = gamesToShow(bracket);
    const next = games.at(shown);
    const rounds = roundsAfter(
      bracket,
      new Set(games.slice(0, shown).map(({ id }) => id)),
    );
    const endOfRound =
      games.findLastIndex(({ round }) => round === next?.round) + 1;
    return [
      statusLines(headline(rounds[rounds.length - 1][0], next?.match)),
      html(
        "p",
        { class: "controls" },
        button(say("page-show-result"), () => show(shown + 1), {
          id: "show-result",
          class: "main",
          disabled: !next,
        }),
        button(say("page-show-round"), () => show(endOfRound), {
          id: "show-round",
          disabled: !next,
        }),
        button(say("page-back"), () => show(shown - 1), {
          disabled: shown === 0,
        }),
        button(say("page-start-again"), () => show(0), {
          id: "start-again",
          disabled: shown === 0,
        }),
        next &&
          html(
            "a",
            {
              id: "watch-next",
              href: address(`/games/${next.id}`),
              onclick: () => remember({ ...place, shown: shown + 1 }),
            },
            say("page-watch-next"),
          ),
      ),
      html(
        "div",
        {
          class: `bracket scrolls of-${rounds[0].length}`,
          tabindex: 0,
          role: "group",
          "aria-label": title(),
        },
        rounds.map(roundColumn),
      ),
      html(
        "p",
        { class: "quiet" },
        say("page-match-rule", { games: bracket.games_per_match }),
      ),
    ];
  }

  function view() {
    const whyNone =
      bracket !== undefined &&
      html("p", {}, say(bracket ? "page-final-comes" : "page-no-final"));
    return [
      html("h1", {}, title()),
      bracket?.rounds.length ? stage(bracket) : whyNone,
    ];
  }

  const forward = () => show(place.shown + 1);
  const back = () => show(place.shown - 1);
  // A presenter's clicker sends the last two.
  const keys = {
    " ": forward,
    ArrowRight: forward,
    ArrowLeft: back,
    PageDown: forward,
    PageUp: back,
  };
  return { title, view, keys, refresh };
}
