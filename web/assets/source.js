// Where the pages get their data: a server, or the report that they are part of.

/** @typedef {"first" | "second"} Side */
/**
 * @template T
 * @typedef {Record<Side, T>} BySide
 */
/** @typedef {{en: string, es: string}} Bilingual */
/** @typedef {{winner: Side | null, reason: keyof typeof ENGLISH.reasons}} Ending */
/** @typedef {[left: number, top: number, width: number, height: number]} Ship */
/** @typedef {[by: 0 | 1, column: number, row: number, outcome: 0 | 1 | 2, letter?: string, ship?: Ship]} Move */
/** @typedef {{request: string, message: string, detail: string, detail_es: string}} Rejection */
/** @typedef {{fleet: Ship[], rejections: Rejection[], completed_by_server: boolean, forfeit: keyof typeof ENGLISH.causes | null}} Team */
/** @typedef {{letter: string, name: string, length: number, count: number}} ShipKind */
/** @typedef {{name: string, columns: number, rows: number, ships: ShipKind[], touch: boolean, turns: keyof typeof ENGLISH.turnRules}} Rules */
/** @typedef {{percents: number[], best?: number}} Chances */
/** @typedef {{text: Bilingual, game: number | null, move: number | null}} Remark */
/** @typedef {{moves: (Chances | null)[], players: BySide<{remarks: Remark[], luck: Bilingual}>}} Review */
/** @typedef {{id: number, names: BySide<string>, ending: Ending | null, superseded?: boolean, playoff?: boolean}} Summary */
/** @typedef {Summary & {rules: Rules, moves: Move[], turn: Side | null, teams?: BySide<Team>, review?: Review}} Game */
/** @typedef {{running: Summary[], finished: Summary[], more: boolean}} Games */
/** @typedef {{team: string, against: string, of: string, page: string}} Search */
/** @typedef {{games: number, wins: number, draws: number, losses: number, forfeits: number}} Tally */
/** @typedef {{place: number, best_place: number, worst_place: number, place_change?: number, rating_change?: number}} Places */
/** @typedef {Tally & Places & {name: string, rating: number, rating_low: number, rating_high: number}} Row */
/** @typedef {{rows: Row[], cross: Tally[][], played: number, scheduled: number, is_compared: boolean, bracket: Bracket | null}} Standings */
/** @typedef {{can_play: boolean, has_seats: boolean, tournament: {last_id: number, has_final: boolean} | null}} Site */

/** @type {Side[]} */
const SIDES = ["first", "second"];
const REPORT_PAGE_SIZE = 25;
/** A server that takes longer is taken for hung. */
const PATIENCE_MS = 6000;
const REVIEW_PATIENCE_MS = 35000;

/** @type {{standings: Standings | null, games: Game[], team?: Feedback} | null} */
const report = JSON.parse(document.getElementById("report")?.textContent ?? "null");
/** @type {Site} */
let site = { can_play: false, has_seats: false, tournament: null };

/**
 * A report keeps its pages' addresses after the `#`.
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
function address(path, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
  return (report ? "#" : "") + path + (search && `?${search}`);
}

function currentAddress() {
  return report ? new URL(location.hash.slice(1) || (report.team ? "/" : "/standings"), "http://report") : new URL(location.href);
}

/**
 * Changes the address without leaving the page, so that a reload or Back comes to the same view.
 * @param {string} path
 * @param {Record<string, string>} query
 */
function rememberAddress(path, query) {
  history.replaceState(history.state, "", address(path, query));
}

/** @param {string} path */
async function fetchJson(path, patience = PATIENCE_MS) {
  const response = await fetch(path, { signal: AbortSignal.timeout(patience) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {string} text */
function searchKey(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();
}

/**
 * @param {Search} search
 * @returns {Promise<Games>}
 */
async function loadGames(search) {
  if (!report) return fetchJson(address("/api/games", search));
  const { team, against, of } = search;
  const found = report.games.filter(({ names, playoff }) => {
    const both = [names.first, names.second];
    if (playoff || (of && !both.includes(of))) return false;
    return against ? both.includes(team) && both.includes(against) : both.some((name) => searchKey(name).includes(searchKey(team)));
  });
  const end = Number(search.page || 1) * REPORT_PAGE_SIZE;
  return { running: [], finished: found.reverse().slice(end - REPORT_PAGE_SIZE, end), more: found.length > end };
}

/**
 * @param {number} id
 * @returns {Promise<Game | null>}
 */
async function loadGame(id) {
  return report ? (report.games.find((game) => game.id === id) ?? null) : fetchJson(`/api/games/${id}`);
}

/**
 * @param {Game} game
 * @returns {Promise<Review | null>}
 */
async function loadReview(game) {
  return report ? (game.review ?? null) : fetchJson(`/api/games/${game.id}/review`, REVIEW_PATIENCE_MS);
}

/** @returns {Promise<Standings | null>} */
async function loadStandings() {
  return report ? report.standings : fetchJson("/api/standings");
}

/** How many games of the round robin a report has no room for. */
function gamesLeftOut() {
  return report?.standings ? report.standings.played - report.games.filter((game) => !game.playoff).length : 0;
}

/** @param {number} id of a game that was not found */
function whyNoGame(id) {
  if (report) return report.team || gamesLeftOut() > 0 ? words.notInReport : words.noSuchGame;
  return id < 1 || id > (site.tournament?.last_id ?? Infinity) ? words.noSuchGame : words.notBegun;
}
