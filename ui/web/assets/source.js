// Where the pages get their data: a server, or the report that they are part of.

/** @import { ClassNavigation, Game, GameLine, Games, PackedGame, Report, Review, Search, Side, SiteSummary, Standings } from "./api.js" */

/** @type {Side[]} */
export const SIDES = ["first", "second"];
/** @param {Side} side */
export const otherSide = (side) => (side === "first" ? "second" : "first");
const REPORT_PAGE_SIZE = 25;
/** A server that takes longer is taken for hung. */
const PATIENCE_MS = 6000;
const NOT_FOUND = 404;

/** @type {Report | null} */
export const report = JSON.parse(
  document.getElementById("report")?.textContent ?? "null",
);
/** @type {SiteSummary} */
export let site = {
  can_play: false,
  has_seats: false,
  is_stopped: report !== null,
  is_a_class: false,
  is_in_a_class: false,
  tournament: null,
};

export let isSiteKnown = report !== null;
/** @type {ClassNavigation | null} */
export let classNavigation = null;

/** @type {GameLine[][]} */
let bundledLines = [];

/** The path that the site is under, as in `/barcos`, or else empty. A report's own modules are not served. */
export const PREFIX = import.meta.url.startsWith("http")
  ? new URL("..", import.meta.url).pathname.slice(0, -1)
  : "";

/**
 * What is empty or zero is left out.
 * @param {string} path
 * @param {Record<string, string | number>} query
 */
function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value);
  const search = new URLSearchParams(
    given.map(([name, value]) => [name, String(value)]),
  ).toString();
  return path + (search && `?${search}`);
}

/**
 * A report keeps its pages' addresses after the `#`.
 * @param {string} path
 * @param {Record<string, string | number>} [query]
 */
export function address(path, query = {}) {
  return (report ? "#" : PREFIX) + withQuery(path, query);
}

export function currentAddress() {
  if (!report) {
    const here = new URL(location.href);
    here.pathname = here.pathname.slice(PREFIX.length);
    return here;
  }
  return new URL(
    location.hash.slice(1) || (report.team ? "/" : "/standings"),
    "http://report",
  );
}

/**
 * Changes the address without leaving the page, so that a reload or Back comes to the same view.
 * @param {string} path
 * @param {Record<string, string | number>} query
 */
export function rememberAddress(path, query) {
  history.replaceState(history.state, "", address(path, query));
}

/**
 * @param {URLSearchParams} query
 * @param {string} name
 */
export function numberIn(query, name) {
  const value = query.get(name) ?? "";
  return /^\d{1,7}$/.test(value) ? Number(value) : undefined;
}

/**
 * @param {string} path
 * @param {string} [prefix]
 */
export async function fetchJson(path, prefix = PREFIX) {
  const response = await fetch(prefix + path, {
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok)
    throw new Error(await response.text(), { cause: response.status });
  return response.json();
}

/**
 * @param {string} path
 * @param {unknown} request
 * @param {number} [patience] in milliseconds
 * @param {boolean} [outlivesThePage]
 */
export function post(
  path,
  request,
  patience = PATIENCE_MS,
  outlivesThePage = false,
) {
  return fetch(PREFIX + path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    referrerPolicy: "same-origin",
    keepalive: outlivesThePage,
    signal: AbortSignal.timeout(patience),
  });
}

/** The path of the class whose live games these are, or else of these pages. */
export function outermostPrefix() {
  return site.is_in_a_class ? PREFIX.slice(0, PREFIX.lastIndexOf("/")) : PREFIX;
}

export async function refreshSite() {
  if (!report) site = await fetchJson("/api/site");
  else
    bundledLines = await Promise.all(
      report.games.map(({ lines }) => unpack(lines)),
    );
  if (site.is_a_class || site.is_in_a_class || report?.is_on_a_site)
    classNavigation = await fetchJson("/api/navigation", outermostPrefix());
  isSiteKnown = true;
}

/** @param {string} text */
function searchKey(text) {
  const plain = text.replace(/[‘’ʼ´]/g, "'").normalize("NFKD");
  return plain.replace(/\p{M}/gu, "").trim().toLowerCase();
}

/** @param {string} packed JSON, deflated, in base 64 */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
  const json = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("deflate-raw"));
  return new Response(json).json();
}

/**
 * Undoes `take_moves_as_numbers` in `api/game.rs`.
 * @param {PackedGame} packed
 * @returns {Game}
 */
export function unpackMoves({ game, numbers }) {
  const { columns } = game.rules;
  let others = 0;
  /** @type {Game["moves"]} */
  const moves = numbers.map((number) => {
    if (number === 0) return game.moves[others++];
    const cell = (number >> 2) - 1;
    return {
      by: SIDES[number & 1],
      shot: {
        column: cell % columns,
        row: Math.floor(cell / columns),
        outcome: number & 2 ? "hit" : "miss",
      },
    };
  });
  return { ...game, moves };
}

/**
 * @param {Search} search
 * @returns {Promise<Games>}
 */
export async function loadGames(search) {
  if (!report) return fetchJson(withQuery("/api/games", search));
  const { team, against, of, page } = search;
  const found = bundledLines.flat().filter(({ names, playoff }) => {
    const both = [names.first, names.second];
    if (playoff || (of && !both.includes(of))) return false;
    if (against) return both.includes(team) && both.includes(against);
    return both.some((name) => searchKey(name).includes(searchKey(team)));
  });
  const end = (page || 1) * REPORT_PAGE_SIZE;
  const finished = found.reverse().slice(end - REPORT_PAGE_SIZE, end);
  return { running: [], finished, more: found.length > end };
}

/** @param {number} id */
function teamsReplay(id) {
  return report?.team?.replays.find(({ game }) => game.id === id);
}

/**
 * @param {number} id
 * @returns {Promise<Game | null>}
 */
export async function loadGame(id) {
  if (!report)
    return fetchJson(`/api/games/${id}`).catch((error) => {
      if (error.cause === NOT_FOUND) return null;
      throw error;
    });
  /** @param {GameLine} line */
  const isWanted = (line) => line.id === id;
  const bundle = bundledLines.findIndex((lines) => lines.some(isWanted));
  if (bundle < 0) return teamsReplay(id)?.game ?? null;
  const games = await unpack(report.games[bundle].games);
  return unpackMoves(games[bundledLines[bundle].findIndex(isWanted)]);
}

/** @param {number} id */
export function hasReview(id) {
  return !report || Boolean(teamsReplay(id));
}

/**
 * @param {number} id
 * @returns {Promise<Review | null>} null while it is being made
 */
export async function loadReview(id) {
  if (report) return teamsReplay(id)?.review ?? null;
  return fetchJson(`/api/games/${id}/review`);
}

/** @returns {Promise<Standings | null>} */
export async function loadStandings() {
  return report ? report.standings : fetchJson("/api/standings");
}

/** How many games of the league a report has no room for. */
export function gamesLeftOut() {
  if (!report?.standings) return 0;
  return (
    report.standings.played -
    bundledLines.flat().filter(({ playoff }) => !playoff).length
  );
}
