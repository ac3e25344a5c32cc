// A tournament's ranking and its cross table.

import { html, svg } from "./dom.js";
import { address, loadStandings } from "./source.js";
import { inFigures, say } from "./words.js";

/** @import { Row, Standings, Tally } from "./api.js" */
/** @import { Page } from "./frame.js" */

/** @param {Row} row */
export function possiblePlaces({ best_place, worst_place }) {
  return best_place === worst_place
    ? `${best_place}`
    : `${best_place}–${worst_place}`;
}

export function tallyHeadings() {
  const titles = [
    say("page-won"),
    say("page-drawn"),
    say("page-lost"),
    say("page-forfeited"),
  ];
  return titles.map((title) => html("th", {}, title));
}

/** @param {Tally} tally */
export function tallyCells({ wins, draws, losses, forfeits }) {
  return [wins, draws, losses, forfeits].map((count) => html("td", {}, count));
}

/** @param {Row} row */
function change({ place_change, rating_change }) {
  if (typeof place_change !== "number") return say("page-new-team");
  const places = place_change
    ? (place_change > 0 ? "▲" : "▼") + Math.abs(place_change)
    : "=";
  if (typeof rating_change !== "number") return places;
  return `${places} (${rating_change < 0 ? "−" : "+"}${Math.abs(Math.round(rating_change))})`;
}

/** @param {Standings} standings */
function ranking({ rows, is_compared }) {
  const low = Math.min(...rows.flatMap((row) => row.rating_low ?? []));
  const high = Math.max(...rows.flatMap((row) => row.rating_high ?? []));
  /** @param {number} rating */
  const at = (rating) => `${3 + (94 * (rating - low)) / (high - low || 1)}%`;
  /** @param {Row} row */
  function interval({ rating, rating_low, rating_high }) {
    if (rating === null || rating_low === null || rating_high === null)
      return false;
    const span = `${Math.round(rating_low)} – ${Math.round(rating_high)}`;
    return svg(
      "svg",
      { role: "img", "aria-label": span },
      svg("title", {}, span),
      svg("line", {
        x1: at(rating_low),
        x2: at(rating_high),
        y1: "50%",
        y2: "50%",
      }),
      svg("circle", { cx: at(rating), cy: "50%", r: "0.3em" }),
    );
  }
  const lines = rows.map((row) => {
    const link = html(
      "a",
      { id: `team-${row.name}`, href: address("/", { of: row.name }) },
      row.name,
    );
    return html(
      "tr",
      { key: row.name },
      html("td", {}, row.place),
      html("th", { class: "name", scope: "row", title: row.name }, link),
      html("td", {}, row.rating === null ? "–" : Math.round(row.rating)),
      html("td", {}, possiblePlaces(row)),
      is_compared && html("td", {}, change(row)),
      tallyCells(row),
      html("td", { class: "interval" }, interval(row)),
    );
  });
  const header = html(
    "tr",
    {},
    html("th", {}, "#"),
    html("th", { class: "name" }, say("page-team")),
    html("th", {}, say("page-rating")),
    html("th", {}, say("page-could-be")),
    is_compared && html("th", {}, say("page-change")),
    tallyHeadings(),
    html("th", {}, say("page-interval")),
  );
  return html("table", { class: "ranking" }, header, lines);
}

/** @param {Standings} standings */
function crossTable({ rows, cross }) {
  const lines = rows.map(({ name }, own) => {
    const cells = cross[own].map(({ games, wins, draws, losses }, other) => {
      const against = rows[other].name;
      const href = address("/", { team: name, against });
      const title = say("page-versus", { first: name, second: against });
      const points = games
        ? html("a", { href, title }, inFigures(wins + draws / 2))
        : "·";
      return html(
        "td",
        { key: against, class: wins > losses && "ahead" },
        points,
      );
    });
    return html(
      "tr",
      { key: name },
      html("th", { class: "name", scope: "row", title: name }, name),
      cells,
    );
  });
  const headings = rows.map(({ name }) =>
    html("th", { scope: "col", title: name }, html("span", {}, name)),
  );
  return html(
    "table",
    { class: "cross" },
    html("tr", {}, html("td", { class: "name" }), headings),
    lines,
  );
}

/** @returns {Page} */
export function standingsPage() {
  /** @type {Standings | null | undefined} */
  let standings;

  const title = () => say("page-standings");

  async function refresh() {
    standings = await loadStandings();
  }

  function view() {
    const played =
      standings &&
      say("page-played", {
        played: standings.played,
        all: standings.scheduled,
      });
    const heading = html(
      "h1",
      {},
      title(),
      " ",
      played && html("small", {}, played),
    );
    if (!standings)
      return [
        heading,
        standings === null &&
          html("p", { class: "empty" }, say("page-no-standings")),
      ];
    const scrolling = { class: "scrolls", tabindex: 0, role: "group" };
    return [
      heading,
      html("div", { ...scrolling, "aria-label": title() }, ranking(standings)),
      html("p", {}, say("page-could-be-means")),
      html("h2", {}, say("page-cross")),
      html(
        "div",
        {
          ...scrolling,
          class: "scrolls both-ways",
          "aria-label": say("page-cross"),
        },
        crossTable(standings),
      ),
    ];
  }

  return { title, view, refresh };
}
