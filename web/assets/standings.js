// A tournament's ranking and its cross table.

/** @param {Row} row */
function possiblePlaces({ best_place, worst_place }) {
  return best_place === worst_place ? `${best_place}` : `${best_place}–${worst_place}`;
}

/** @param {Row} row */
function change({ place_change: places, rating_change: points }) {
  if (places === undefined || points === undefined) return words.newTeam;
  return `${places ? (places > 0 ? "▲" : "▼") + Math.abs(places) : "="} (${points < 0 ? "−" : "+"}${Math.abs(Math.round(points))})`;
}

/** @param {Standings} standings */
function ranking({ rows, is_compared }) {
  const [low, high] = [Math.min(...rows.map((row) => row.rating_low)), Math.max(...rows.map((row) => row.rating_high))];
  const at = (/** @type {number} */ rating) => `${3 + (94 * (rating - low)) / (high - low || 1)}%`;
  const lines = rows.map((row) => {
    const span = `${Math.round(row.rating_low)} – ${Math.round(row.rating_high)}`;
    const interval = svg(
      "svg",
      { role: "img", "aria-label": span },
      svg("title", {}, span),
      svg("line", { x1: at(row.rating_low), x2: at(row.rating_high), y1: "50%", y2: "50%" }),
      svg("circle", { cx: at(row.rating), cy: "50%", r: "0.3em" }),
    );
    return html(
      "tr",
      { key: row.name },
      html("td", {}, row.place),
      html("th", { class: "name", scope: "row", title: row.name }, html("a", { id: `team-${row.name}`, href: address("/", { of: row.name }) }, row.name)),
      [row.wins, row.draws, row.losses, row.forfeits, Math.round(row.rating), possiblePlaces(row)].map((cell) => html("td", {}, cell)),
      is_compared && html("td", {}, change(row)),
      html("td", { class: "interval" }, interval),
    );
  });
  const titles = [words.team, ...words.tally, words.rating, words.couldBe, ...(is_compared ? [words.change] : []), words.interval];
  const header = html("tr", {}, html("th", {}, "#"), titles.map((title, column) => html("th", { class: column === 0 && "name" }, title)));
  return html("table", { class: "ranking" }, header, lines);
}

/** @param {Standings} standings */
function crossTable({ rows, cross }) {
  const lines = rows.map(({ name }, own) => {
    const cells = cross[own].map(({ games, wins, draws, losses }, other) => {
      const link = { href: address("/", { team: name, against: rows[other].name }), title: say(words.versus, name, rows[other].name) };
      return html("td", { key: rows[other].name, class: wins > losses && "ahead" }, games ? html("a", link, wins + draws / 2) : "·");
    });
    return html("tr", { key: name }, html("th", { class: "name", scope: "row", title: name }, name), cells);
  });
  const headings = rows.map(({ name }) => html("th", { scope: "col", title: name }, html("span", {}, name)));
  return html("table", { class: "cross" }, html("tr", {}, html("td", { class: "name" }), headings), lines);
}

/** @returns {Page} */
function standingsPage() {
  /** @type {Standings | null | undefined} */
  let standings;

  function view() {
    const heading = html("h1", {}, words.standings, " ", standings && html("small", {}, say(words.played, standings.played, standings.scheduled)));
    if (!standings) return [heading, standings === null && [html("p", {}, words.noStandings), html("pre", {}, "battleship tournament FILE --out DIR --web 8080")]];
    const scrolling = { class: "scrolls", tabindex: 0, role: "group" };
    return [
      heading,
      html("div", { ...scrolling, "aria-label": words.standings }, ranking(standings)),
      html("p", {}, words.couldBeMeans),
      html("h2", {}, words.cross),
      html("div", { ...scrolling, class: "scrolls both-ways", "aria-label": words.cross }, crossTable(standings)),
    ];
  }
  return { title: () => words.standings, view, refresh: async () => void (standings = await loadStandings()) };
}
