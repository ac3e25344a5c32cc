// A lab's projector: who is connected, every live game at a pace that can be followed, the hour's tally, and the rounds.

import { describeAfloat, sea, shipsAndShots } from "./board.js";
import { button, html, preference } from "./dom.js";
import { draw, hasLoaded, letTheScreenSettle } from "./frame.js";
import { howToAllowPlaying } from "./play.js";
import { MOVE_MS, shotsAt } from "./scene.js";
import {
  SIDES,
  address,
  post,
  rememberAddress,
  site,
  unpackMoves,
} from "./source.js";
import { brief, describeEnding, distinct, say } from "./words.js";

/** @import { Game, Lab, LabRequest, Side } from "./api.js" */
/** @import { Page } from "./frame.js" */
/** @typedef {{game: Game, shown: number, overSince: number | null}} Table a game, and how many of its moves are on the screen */

const LOOK_MS = 1000;
/** A longer game shows several moves at a step, so that it is over before the next round. */
const MOST_STEPS = 100;
const RESULT_STAYS_MS = 12000;
/** The server offers no game for so long after its end. */
const REMEMBERED_MS = 60000;
const TALLY_ROWS = 12;

/** The key comes after the `#` of the teacher's link. It must not stay in an address bar that the class can see. */
function teachersKey() {
  const inTheLink = location.hash.slice(1);
  if (inTheLink) rememberAddress("/lab", {});
  return (preference("lab-key", inTheLink || undefined) ?? inTheLink) || "";
}

/** @param {Table} table */
function isOver({ game, shown }) {
  return game.ending !== null && shown >= game.moves.length;
}

/** @param {Table} table */
function smallBoards(table) {
  const { game, shown } = table;
  const moves = game.moves.slice(0, shown);
  const ending = isOver(table) ? game.ending : null;
  /** @param {Side} side */
  function waters(side) {
    const shots = shotsAt(moves, side);
    const name = distinct(game.names)[side];
    const newest = shots.filter((shot) => shot === moves.at(-1)?.shot);
    const label = `${say("page-waters", { name })}: ${describeAfloat(game.rules, shots)}`;
    return html(
      "div",
      { class: ending?.winner === side && "winner" },
      html("p", { class: "line" }, name),
      sea(
        game.rules,
        { role: "img", "aria-label": label },
        shipsAndShots(
          shots,
          (ending && game.teams?.[side].fleet) || [],
          ending ? [] : newest,
        ),
      ),
    );
  }
  const forfeits = {
    first: game.teams?.first.forfeit ?? null,
    second: game.teams?.second.forfeit ?? null,
  };
  return html(
    "a",
    {
      key: game.id,
      id: `game-${game.id}`,
      href: address(`/games/${game.id}${ending ? "/replay" : ""}`),
    },
    SIDES.map(waters),
    html(
      "p",
      { class: "line result" },
      ending && describeEnding(brief(game.names), ending, forfeits),
    ),
  );
}

/** @param {Lab} lab */
function whoIsThere({ laptops }) {
  const unnamed = laptops.filter(({ name }) => name === null).length;
  const named = laptops.flatMap(({ name, doing }) =>
    name === null
      ? []
      : html(
          "li",
          { class: doing },
          name,
          doing && html("small", {}, " ", say(`page-lab-${doing}`)),
        ),
  );
  return [
    html("h2", {}, say("page-lab-connected", { count: laptops.length })),
    html(
      "ul",
      { id: "connected" },
      named,
      unnamed > 0 &&
        html("li", {}, say("page-lab-unnamed", { count: unnamed })),
    ),
  ];
}

/** @param {Lab} lab */
function hoursTally({ tally }) {
  const headings = html(
    "tr",
    {},
    html("th", { scope: "col" }, say("page-team")),
    [
      say("page-lab-wins"),
      say("page-lab-losses"),
      say("page-lab-against-bots"),
    ].map((heading) => html("th", { scope: "col" }, heading)),
  );
  const rows = tally
    .slice(0, TALLY_ROWS)
    .map(({ name, wins, losses, games_against_bots }) =>
      html(
        "tr",
        { key: name },
        html("th", { scope: "row", title: name }, name),
        [wins, losses, games_against_bots].map((count) =>
          html("td", {}, count),
        ),
      ),
    );
  return [
    html("h2", {}, say("page-lab-tally")),
    rows.length > 0
      ? html("table", { id: "tally" }, headings, rows)
      : html("p", { class: "quiet" }, say("page-lab-no-tally")),
  ];
}

/** @param {Lab} lab */
function howToJoin(lab) {
  return lab.address === null
    ? html(
        "p",
        {},
        say("page-lab-connect-in-a-class"),
        " ",
        html(
          "a",
          { id: "by-hand", href: address("/play") },
          say("page-lab-by-hand"),
        ),
        " · ",
        html(
          "a",
          { id: "live-games", href: address("/") },
          say("page-lab-all-games"),
        ),
      )
    : html(
        "p",
        {},
        say("page-lab-connect"),
        " ",
        html("code", { id: "command" }, `battleship connect ${lab.address}`),
      );
}

/** @returns {Page} */
export function labPage() {
  let key = teachersKey();
  /** @type {Lab | null} */
  let lab = null;
  /** @type {Map<number, Table>} */
  const tables = new Map();
  let withAbsentTeams = false;
  let looks = Promise.resolve();
  let isLooking = false;

  /** @param {(table: Table) => boolean} isWanted */
  const idsOf = (isWanted) =>
    [...tables.values()].filter(isWanted).map(({ game }) => game.id);

  /** @param {LabRequest["order"]} order */
  async function look(order) {
    const running = idsOf(({ game }) => !game.ending);
    /** @type {LabRequest} */
    const request = {
      key,
      order,
      running,
      showing: idsOf((table) => table.game.ending !== null && !isOver(table)),
      shown: idsOf(isOver),
    };
    /** @type {Lab} */
    const latest = await (await post("/api/lab", request)).json();
    const games = latest.games.map(unpackMoves).reverse();
    for (const id of running)
      if (!games.some((game) => game.id === id)) tables.delete(id);
    for (const game of games) {
      // A page that has just been opened joins a running game where it is.
      const start = lab === null && !game.ending ? game.moves.length : 0;
      tables.set(game.id, {
        game,
        shown: tables.get(game.id)?.shown ?? start,
        overSince: null,
      });
    }
    withAbsentTeams = latest.next_round?.with_absent_teams ?? withAbsentTeams;
    lab = latest;
  }

  /**
   * One request at a time, so that an old answer never replaces a newer one.
   * @param {LabRequest["order"]} order
   */
  function inOrder(order) {
    isLooking = true;
    looks = looks.then(async () => {
      // The frame tells of a server that does not answer. The games stay, so that none is shown twice once it is back.
      await look(order).catch(() => {});
      if (order) letTheScreenSettle();
      isLooking = false;
      draw();
    });
  }

  function step() {
    const now = performance.now();
    for (const [id, table] of tables) {
      const { length } = table.game.moves;
      table.shown = Math.min(
        length,
        table.shown + Math.ceil(length / MOST_STEPS),
      );
      if (isOver(table)) table.overSince ??= now;
      if (now - (table.overSince ?? now) > REMEMBERED_MS) tables.delete(id);
    }
    if (tables.size > 0) draw();
  }

  /**
   * Another button takes this one's place, and the second half of a double press must not reach it.
   * @param {LabRequest["order"]} order
   */
  function give(order) {
    letTheScreenSettle();
    inOrder(order);
  }

  /** @param {Lab} lab */
  function teachersControls({ next_round, has_versions }) {
    const absentTeams = html("input", {
      id: "absent-teams",
      type: "checkbox",
      checked: withAbsentTeams,
      onchange: () => {
        withAbsentTeams = !withAbsentTeams;
        if (next_round)
          inOrder({ order: "start", with_absent_teams: withAbsentTeams });
      },
    });
    return html(
      "p",
      { class: "controls" },
      !next_round &&
        button(
          say("page-lab-start"),
          () => give({ order: "start", with_absent_teams: withAbsentTeams }),
          { id: "start", class: "main" },
        ),
      next_round && [
        button(
          say("page-lab-now"),
          () => give({ order: "play", round: next_round.number }),
          { id: "now", key: "now", class: "main" },
        ),
        button(say("page-lab-stop"), () => give({ order: "stop" }), {
          id: "stop",
          key: "stop",
        }),
      ],
      has_versions &&
        html("label", {}, absentTeams, say("page-lab-absent-teams")),
    );
  }

  function view() {
    const heading = html("h1", {}, say("page-lab"));
    if (!lab)
      return [heading, hasLoaded && !site.can_play && howToAllowPlaying()];
    const now = performance.now();
    const onTheScreen = [...tables.values()].filter(
      ({ overSince }) => now - (overSince ?? now) < RESULT_STAYS_MS,
    );
    const { next_round } = lab;
    const countdown =
      next_round &&
      say("page-lab-next-round", {
        number: next_round.number,
        seconds: next_round.seconds_left,
      });
    const size =
      [1, 4, 6, 12, 24].find((most) => onTheScreen.length <= most) ?? "all";
    return [
      html(
        "div",
        { class: "lab-heading" },
        heading,
        html("p", { id: "round", class: "headline" }, countdown),
        lab.may_lead && teachersControls(lab),
      ),
      howToJoin(lab),
      html(
        "div",
        { class: "lab" },
        onTheScreen.length > 0
          ? html(
              "div",
              { class: `tables up-to-${size}` },
              onTheScreen.map(smallBoards),
            )
          : html("p", { class: "empty" }, say("page-lab-no-games")),
        html("div", {}, whoIsThere(lab), hoursTally(lab)),
      ),
    ];
  }

  function keepUp() {
    if (site.can_play && !isLooking) inOrder(null);
  }

  // Pasting the teacher's link over this page changes only what follows the `#`.
  window.addEventListener("hashchange", () => (key = teachersKey()));
  const timers = [setInterval(keepUp, LOOK_MS), setInterval(step, MOVE_MS)];
  return {
    title: () => say("page-lab"),
    view,
    refresh: async (isOtherStore) => {
      if (isOtherStore) keepUp();
    },
    leave: () => timers.forEach(clearInterval),
  };
}
