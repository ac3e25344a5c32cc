// One team's feedback.

import { chancesLayer, figure, sea } from "./board.js";
import { html } from "./dom.js";
import { howToRepeat, inPlainWords } from "./prints.js";
import { addressOfMove, adviceList, lessonLink } from "./review.js";
import { address } from "./source.js";
import { possiblePlaces, tallyCells, tallyHeadings } from "./standings.js";
import { say, translated } from "./words.js";

/** @import { Feedback, Finding, HeatMap, Remark } from "./api.js" */
/** @import { Page } from "./frame.js" */

/** @param {Feedback} team */
function summary({ built, goal, row, teams, shooting }) {
  const place =
    row &&
    (row.rating === null
      ? say("page-no-rating")
      : say("page-place-of", {
          place: row.place,
          teams,
          range: possiblePlaces(row),
          rating: Math.round(row.rating),
        }));
  return [
    !built && html("p", { class: "warning" }, say("page-did-not-build")),
    goal &&
      html(
        "p",
        { id: "goal", class: goal.is_met ? "notice" : "warning" },
        translated(goal.words),
      ),
    place && html("p", { class: "headline" }, place),
    shooting.length > 0 && html("p", {}, shooting.map(translated).join(" ")),
  ];
}

/** @param {Feedback} team */
function markAndItsParts({ mark }) {
  if (!mark) return [];
  const items = mark.parts.map(({ name, points, why }) =>
    html(
      "li",
      {},
      html("strong", {}, `${translated(name)}: ${translated(points)}.`),
      " ",
      translated(why),
    ),
  );
  return [
    html("h2", {}, say("page-mark")),
    html("p", { class: "headline" }, translated(mark.headline)),
    items.length > 0 && html("ul", { class: "remarks" }, items),
  ];
}

/** @param {Finding[]} findings */
function findingList(findings) {
  const items = findings.map(({ code, text }) =>
    html(
      "li",
      {},
      translated(text),
      " ",
      html("code", { class: "quiet" }, code),
    ),
  );
  return html("ul", { class: "remarks" }, items);
}

/** @param {Feedback} team */
function firstForfeit({ forfeit }) {
  if (!forfeit) return [];
  const { title, game, findings, output, meaning, download } = forfeit;
  const href = address(`/games/${game}/replay`);
  return [
    html("h2", {}, translated(title)),
    findingList(findings),
    output !== "" && html("p", {}, say("page-last-output")),
    output !== "" && html("pre", {}, output),
    inPlainWords(meaning && translated(meaning)),
    game !== null &&
      html("p", {}, html("a", { href }, say("page-watch-that-game"))),
    ...(download ? howToRepeat(download.id, download.address) : []),
  ];
}

/** @param {Feedback} team */
function otherFindings({ findings, forfeit }) {
  if (forfeit && findings.length === 0) return [];
  return [
    html("h2", {}, say(forfeit ? "page-other-findings" : "page-findings")),
    findings.length > 0
      ? findingList(findings)
      : html("p", {}, say("page-no-findings")),
  ];
}

/** @param {Feedback} team */
function results({ opponents, total }) {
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
  const sum = html(
    "tr",
    { class: "total" },
    html(
      "th",
      { class: "name", scope: "row" },
      say("page-total", { games: total.games }),
    ),
    tallyCells(total),
  );
  const table = html(
    "div",
    {
      class: "scrolls",
      tabindex: 0,
      role: "group",
      "aria-label": say("page-by-opponent"),
    },
    html("table", {}, header, lines, sum),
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
  return figure({}, title, picture, translated(map.caption));
}

/** @param {Feedback} team */
function review({ habits, replays, total }) {
  if (!habits) return [];
  /** @param {Remark} remark */
  const linkOf = ({ game, move }) =>
    game !== null &&
    replays.some((replay) => replay.game.id === game) && {
      href: addressOfMove(game, move),
    };
  return [
    html("h2", {}, say("page-review")),
    html(
      "p",
      {},
      say("page-review-covers", {
        weighed: habits.games_weighed,
        reviewed: habits.games,
        games: total.games,
      }),
    ),
    ...adviceList(habits.advice, linkOf),
    habits.hiding &&
      html(
        "p",
        { id: "hiding" },
        html("strong", {}, `${say("page-hiding")}. `),
        translated(habits.hiding),
        lessonLink("hide"),
      ),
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
  const items = replays.flatMap(({ why, game: { id } }) => {
    // The review links to a habit's game, beside its remark.
    if (why === "habit") return [];
    const label =
      say(`page-worth-watching-${why}`) +
      (id > 0 ? ` (${say("page-game", { id })})` : "");
    return html(
      "li",
      {},
      html("a", { href: address(`/games/${id}/replay`) }, label),
    );
  });
  return (
    items.length > 0 && [
      html("h2", {}, say("page-replays")),
      html("ul", { class: "remarks links" }, items),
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
    team.hand_in !== "" &&
      html(
        "p",
        { id: "hand-in", class: "quiet" },
        say("page-of-this-hand-in", { files: team.hand_in }),
      ),
    summary(team),
    markAndItsParts(team),
    firstForfeit(team),
    otherFindings(team),
    review(team),
    replayLinks(team),
    results(team),
    translated(team.story) !== "" && [
      html("h2", {}, say("page-build")),
      html("pre", {}, translated(team.story)),
    ],
    team.log !== "" && html("pre", {}, team.log),
    inPlainWords(
      team.meaning_of_the_log && translated(team.meaning_of_the_log),
    ),
  ];
  return { title: () => team.name, view };
}
