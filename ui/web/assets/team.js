// One team's feedback.

import { chancesLayer, figure, sea } from "./board.js";
import { html } from "./dom.js";
import { addressOfMove, adviceList } from "./review.js";
import { address } from "./source.js";
import { possiblePlaces, tallyCells, tallyHeadings } from "./standings.js";
import { say, translated } from "./words.js";

/** @import { Feedback, HeatMap, Remark } from "./api.js" */
/** @import { Page } from "./frame.js" */

/** @param {Feedback} team */
function summary({ built, row, teams, shooting }) {
  const place =
    row &&
    say("page-place-of", {
      place: row.place,
      teams,
      range: possiblePlaces(row),
      rating: Math.round(row.rating),
    });
  const shots =
    shooting &&
    say("page-mean-shots", {
      mean: translated(shooting.mean_shots),
      reach: translated(shooting.reach),
    });
  const level =
    shooting?.level && say("page-matches-level", { level: shooting.level });
  return [
    !built && html("p", { class: "warning" }, say("page-did-not-build")),
    place && html("p", { class: "headline" }, place),
    shots && html("p", {}, shots, " ", level),
  ];
}

/** @param {Feedback} team */
function findings({ findings, output }) {
  const items = findings.map(({ code, text }) =>
    html("li", {}, html("code", {}, code), " ", translated(text)),
  );
  return [
    html("h2", {}, say("page-findings")),
    items.length
      ? html("ul", { class: "remarks" }, items)
      : html("p", {}, say("page-no-findings")),
    output !== "" && html("p", {}, say("page-last-output")),
    output !== "" && html("pre", {}, output),
  ];
}

/** @param {Feedback} team */
function results({ opponents }) {
  const header = html(
    "tr",
    {},
    html("th", { class: "name" }, say("page-opponent")),
    tallyHeadings(),
  );
  const lines = opponents.map(({ name, tally }) =>
    html(
      "tr",
      {},
      html("th", { class: "name", scope: "row", title: name }, name),
      tallyCells(tally),
    ),
  );
  const table = html(
    "div",
    { class: "scrolls" },
    html("table", {}, header, lines),
  );
  return lines.length > 0 && [html("h2", {}, say("page-by-opponent")), table];
}

/**
 * @param {string} title
 * @param {HeatMap} map
 */
function heatMap(title, map) {
  const picture = sea(
    map,
    { role: "img", "aria-label": title },
    chancesLayer(map, map),
  );
  return figure(title, picture, translated(map.caption));
}

/** @param {Feedback} team */
function review({ habits, replays }) {
  if (!habits) return [];
  /** @param {Remark} remark */
  const linkOf = ({ game, move }) =>
    game !== null &&
    replays.some((replay) => replay.game.id === game) && {
      href: addressOfMove(game, move),
    };
  return [
    html("h2", {}, say("page-review")),
    ...adviceList(habits.advice, linkOf),
    html(
      "div",
      { class: "boards" },
      heatMap(say("page-map-of-placing"), habits.placing),
      heatMap(say("page-map-of-opening"), habits.opening),
    ),
  ];
}

/** @param {Feedback} team */
function replayLinks({ replays }) {
  const items = replays.map(({ why, game: { id } }) => {
    const label = `${say(`page-worth-watching-${why}`)} (${say("page-game", { id })})`;
    return html(
      "li",
      {},
      html("a", { href: address(`/games/${id}/replay`) }, label),
    );
  });
  return (
    items.length > 0 && [
      html("h2", {}, say("page-replays")),
      html("ul", { class: "remarks" }, items),
    ]
  );
}

/**
 * @param {Feedback} team
 * @returns {Page}
 */
export function teamPage(team) {
  const view = () => [
    html("h1", {}, team.name),
    summary(team),
    findings(team),
    results(team),
    review(team),
    replayLinks(team),
    translated(team.story) !== "" && [
      html("h2", {}, say("page-build")),
      html("pre", {}, translated(team.story)),
    ],
    team.log !== "" && html("pre", {}, team.log),
  ];
  return { title: () => team.name, view };
}
