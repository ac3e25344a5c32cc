// Where the pages get their data: a server, or the report that they are part of.

/** @typedef {"first" | "second"} Side */
/**
 * @template T
 * @typedef {Record<Side, T>} BySide
 */
/** @typedef {{winner: Side | null, reason: keyof typeof ENGLISH.reasons}} Ending */
/** @typedef {[left: number, top: number, width: number, height: number]} Ship */
/** @typedef {[by: 0 | 1, column: number, row: number, outcome: 0 | 1 | 2, letter?: string, ship?: Ship]} Move */
/** @typedef {{request: string, message: string, detail: string, detail_es: string}} Rejection */
/** @typedef {{fleet: Ship[], rejections: Rejection[], forfeit: keyof typeof ENGLISH.causes | null}} Team */
/** @typedef {{name: string, columns: number, rows: number, ships: {count: number}[]}} Rules */
/** @typedef {{id: number, names: BySide<string>, ending: Ending | null}} Summary */
/** @typedef {Summary & {rules: Rules, moves: Move[], turn: Side | null, teams?: BySide<Team>}} Game */
/** @typedef {{running: Summary[], finished: Summary[], more: boolean}} Games */
/** @typedef {{games: number, wins: number, draws: number, losses: number, forfeits: number}} Tally */
/** @typedef {Tally & {name: string, rating: number, rating_low: number, rating_high: number}} Row */
/** @typedef {{rows: Row[], cross: Tally[][], too_close: number[][], played: number, scheduled: number}} Standings */
/** @typedef {{element: Element, refresh: () => Promise<void>, key?: (key: string) => boolean, leave?: () => void}} Page */

/** @type {Side[]} */
const SIDES = ["first", "second"];
const REPORT_PAGE_SIZE = 25;

/** @type {{standings: Standings, games: Game[]} | null} */
const report = JSON.parse(document.getElementById("report")?.textContent ?? "null");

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
  return report ? new URL(location.hash.slice(1) || "/standings", "http://report") : new URL(location.href);
}

/** @param {string} path */
async function fetchJson(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * @param {{team: string, against: string, page: string}} search
 * @returns {Promise<Games>}
 */
async function loadGames(search) {
  if (!report) return fetchJson(address("/api/games", search));
  const { team, against } = search;
  const found = report.games.filter(({ names }) => {
    const both = [names.first, names.second];
    return against ? both.includes(team) && both.includes(against) : both.some((name) => name.toLowerCase().includes(team.toLowerCase()));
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

/** @returns {Promise<Standings | null>} */
async function loadStandings() {
  return report ? report.standings : fetchJson("/api/standings");
}

/**
 * Calls `changed` at each change of the store, and on each reconnection.
 * @param {() => void} changed
 * @param {(isOnline: boolean) => void} connected
 */
function follow(changed, connected) {
  /** @type {EventSource | null} */
  let events = null;
  let failures = 0;
  const connect = () => {
    events?.close();
    // A browser allows only six connections to a server, so hidden tabs give theirs up.
    if (document.hidden) return;
    events = new EventSource("/api/events");
    events.onmessage = () => {
      failures = 0;
      connected(true);
      changed();
    };
    events.onerror = () => {
      // The server ends every stream after a while, so one failure means nothing.
      connected(++failures < 2);
      if (events?.readyState === EventSource.CLOSED) setTimeout(connect, 1000);
    };
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
