// The list of games.

import { html } from "./dom.js";
import { refreshPage } from "./frame.js";
import {
  address,
  gamesLeftOut,
  loadGames,
  numberIn,
  rememberAddress,
  report,
  site,
} from "./source.js";
import { brief, describeEnding, distinct, say } from "./words.js";

/** @import { GameLine, Games, Search } from "./api.js" */
/** @import { Page } from "./frame.js" */

/** @param {GameLine} game */
function gameLine({ id, names, ending, superseded, forfeits }) {
  const result =
    ending &&
    describeEnding(brief(names), ending, forfeits) +
      (superseded ? `; ${say("page-superseded")}` : "");
  const href = address(
    `/games/${id}${ending || site.is_stopped ? "/replay" : ""}`,
  );
  return html(
    "li",
    { key: id },
    html("span", { class: "quiet" }, id),
    html(
      "a",
      { id: `game-${id}`, class: "teams", href },
      say("page-versus", distinct(names)),
    ),
    html("span", { class: "result" }, result),
    html(
      "a",
      { id: `watch-${id}`, href: address(`/games/${id}`) },
      say("page-watch"),
    ),
  );
}

/**
 * @param {string} title
 * @param {GameLine[]} games
 */
function gameList(title, games) {
  return (
    games.length > 0 && [
      html("h2", {}, title),
      html("ul", { class: "games" }, games.map(gameLine)),
    ]
  );
}

function howToStart() {
  if (report || site.tournament || site.is_in_a_class)
    return [html("p", { class: "empty" }, say("page-none-yet"))];
  const commands = Object.entries({ first: "Armada", second: "Corsarios" }).map(
    ([seat, team]) =>
      `battleship join --team ${team}` +
      (site.has_seats ? ` --dialect seats --seat ${seat}` : ""),
  );
  return [
    html("p", {}, say("page-no-games")),
    html("pre", {}, commands.join("\n")),
  ];
}

/**
 * @param {Games} games
 * @param {Search} search
 */
function lists({ running, finished, more }, search) {
  const page = search.page || 1;
  const isFiltered = search.team || search.against || search.of || page > 1;
  const newer = html(
    "a",
    { href: address("/", { ...search, page: page - 1 }) },
    say("page-newer"),
  );
  const older = html(
    "a",
    { href: address("/", { ...search, page: page + 1 }) },
    say("page-older"),
  );
  return html(
    "div",
    {},
    gameList(
      say(site.is_stopped ? "page-unfinished" : "page-running"),
      running,
    ),
    gameList(say("page-finished"), finished),
    running.length + finished.length === 0 &&
      (isFiltered ? html("p", {}, say("page-no-match")) : howToStart()),
    html("p", { class: "controls" }, page > 1 && newer, more && older),
    gamesLeftOut() > 0 &&
      html("p", {}, say("page-left-out", { count: gamesLeftOut() })),
  );
}

/**
 * @param {URLSearchParams} query
 * @returns {Page}
 */
export function gamesPage(query) {
  const [team, against, of] = ["team", "against", "of"].map(
    (name) => query.get(name) ?? "",
  );
  /** @type {Search} */
  let search = { team, against, of, page: numberIn(query, "page") ?? 0 };
  /** @type {Games | undefined} */
  let games;

  async function refresh() {
    const asked = search;
    const found = await loadGames(asked);
    if (asked === search) games = found;
  }

  /** @param {{target: HTMLInputElement}} event */
  function searchFor({ target }) {
    search = { team: target.value, against: "", of: "", page: 0 };
    rememberAddress("/", search);
    refreshPage();
  }

  function title() {
    if (search.against)
      return say("page-versus", { first: search.team, second: search.against });
    return search.of
      ? say("page-games-of", { name: search.of })
      : say("page-games");
  }

  function view() {
    const box = html("input", {
      type: "search",
      placeholder: say("page-search"),
      "aria-label": say("page-search"),
      value: search.against ? "" : search.team,
      oninput: searchFor,
    });
    return [html("h1", {}, title()), box, games && lists(games, search)];
  }

  return { title, refresh, view };
}
