// One team's feedback. `team_page.rs` writes its data.

/**
 * @typedef {object} Feedback
 * @property {string} name
 * @property {boolean} built
 * @property {Bilingual[]} story
 * @property {string} log
 * @property {{code: string, text: Bilingual}[]} findings
 * @property {string} output
 * @property {Row | null} row
 * @property {number} teams
 * @property {[mean: number, reach: number] | null} shots
 * @property {string | null} level
 * @property {{name: string, tally: Tally}[]} opponents
 * @property {{remarks: Remark[], luck: Bilingual, maps: (Grid & Chances & {verdict: Bilingual})[]} | null} review
 * @property {{why: keyof typeof ENGLISH.worthWatching, id: number}[]} replays
 */

/** @param {Feedback} team */
function teamSummary({ built, row, teams, shots, level }) {
  return [
    !built && html("p", { class: "warning" }, words.didNotBuild),
    row && html("p", { class: "headline" }, say(words.placeOf, row.place, teams, possiblePlaces(row), Math.round(row.rating))),
    shots && html("p", {}, say(words.meanShots, shots[0].toFixed(1), shots[1].toFixed(1)), " ", level && say(words.matchesLevel, level)),
  ];
}

/** @param {Feedback} team */
function teamFindings({ findings, output }) {
  const items = findings.map(({ code, text }) => html("li", {}, html("code", {}, code), " ", translated(text)));
  return [
    html("h2", {}, words.findings),
    items.length ? html("ul", { class: "remarks" }, items) : html("p", {}, words.noFindings),
    output !== "" && html("p", {}, words.lastOutput),
    output !== "" && html("pre", {}, output),
  ];
}

/** @param {Feedback} team */
function teamResults({ opponents }) {
  const header = html("tr", {}, html("th", { class: "name" }, words.opponent), words.tally.map((title) => html("th", {}, title)));
  const lines = opponents.map(({ name, tally: { wins, draws, losses, forfeits } }) =>
    html("tr", {}, html("th", { class: "name", scope: "row", title: name }, name), [wins, draws, losses, forfeits].map((count) => html("td", {}, count))),
  );
  return lines.length > 0 && [html("h2", {}, words.byOpponent), html("div", { class: "scrolls" }, html("table", {}, header, lines))];
}

/** @param {Feedback} team */
function teamReview({ review, replays }) {
  if (!review) return [];
  /** @param {Remark} remark */
  const linkOf = ({ game, move }) => game !== null && move !== null && replays.some(({ id }) => id === game) && { href: addressOfMove(game, move) };
  const maps = review.maps.map((map, index) =>
    figure(words.maps[index], sea(map, { role: "img", "aria-label": words.maps[index] }, chancesLayer(map, map)), translated(map.verdict)),
  );
  return [html("h2", {}, words.review), remarkList(review.remarks, linkOf), html("p", {}, translated(review.luck)), html("div", { class: "boards" }, maps)];
}

/**
 * @param {Feedback} team
 * @returns {Page}
 */
function teamPage(team) {
  const replays = () => team.replays.map(({ why, id }) => html("li", {}, html("a", { href: address(`/games/${id}/replay`) }, `${words.worthWatching[why]} (${say(words.game, id)})`)));
  const view = () => [
    html("h1", {}, team.name),
    teamSummary(team),
    teamFindings(team),
    teamResults(team),
    teamReview(team),
    team.replays.length > 0 && [html("h2", {}, words.replays), html("ul", { class: "remarks" }, replays())],
    team.story.length > 0 && [html("h2", {}, words.build), html("pre", {}, team.story.map(translated).join("\n"))],
    team.log !== "" && html("pre", {}, team.log),
  ];
  return { title: () => team.name, view };
}
