// A tournament's ranking and its cross table.

/** @param {Row[]} rows */
function ranking(rows) {
  const [low, high] = [Math.min(...rows.map((row) => row.rating_low)), Math.max(...rows.map((row) => row.rating_high))];
  const at = (/** @type {number} */ rating) => `${3 + (94 * (rating - low)) / (high - low || 1)}%`;
  const classes = ["name", "", "optional", "optional", "optional", "", "interval"];
  const lines = rows.map((row, index) => {
    const range = `${Math.round(row.rating_low)} – ${Math.round(row.rating_high)}`;
    const interval = svg(
      "svg",
      { role: "img", "aria-label": range },
      svg("title", {}, range),
      svg("line", { x1: at(row.rating_low), x2: at(row.rating_high), y1: "50%", y2: "50%" }),
      svg("circle", { cx: at(row.rating), cy: "50%", r: "0.3em" }),
    );
    const name = html("a", { href: address("/", { team: row.name }) }, row.name);
    const cells = [name, row.wins, row.draws, row.losses, row.forfeits, Math.round(row.rating), interval];
    return html("tr", {}, html("td", {}, index + 1), ...cells.map((cell, column) => html("td", { class: classes[column] }, cell)));
  });
  const header = html("tr", {}, html("th", {}, "#"), ...words.columns.map((title, column) => html("th", { class: classes[column] }, title)));
  return html("table", { class: "ranking" }, header, ...lines);
}

/** @param {Standings} standings */
function crossTable({ rows, cross }) {
  const lines = rows.map(({ name }, own) => {
    const cells = cross[own].map(({ games, wins, draws, losses }, other) => {
      const link = { href: address("/", { team: name, against: rows[other].name }), title: say(words.versus, name, rows[other].name) };
      return html("td", { class: wins > losses ? "ahead" : "" }, games ? html("a", link, wins + draws / 2) : "·");
    });
    return html("tr", {}, html("th", { class: "name", scope: "row" }, `${own + 1} ${name}`), ...cells);
  });
  return html("table", { class: "cross" }, html("tr", {}, html("td", {}), ...rows.map((_, index) => html("th", {}, index + 1))), ...lines);
}

/** @returns {Page} */
function standingsPage() {
  const element = html("main", {});
  // These stay, so that a refresh does not undo a scroll.
  const [top, bottom] = [html("div", { class: "scrolls" }), html("div", { class: "scrolls" })];
  const [title, tooClose] = [html("h1", {}), html("p", {})];

  async function refresh() {
    const standings = await loadStandings();
    if (!standings) {
      fill(element, html("h1", {}, words.standings), html("p", {}, words.noStandings), html("pre", {}, "battleship tournament FILE --out DIR --web 8080"));
      return;
    }
    fill(title, words.standings, " ", html("small", {}, say(words.played, standings.played, standings.scheduled)));
    fill(tooClose, standings.too_close.length > 0 && say(words.tooClose, standings.too_close.map((run) => run.join("–")).join(", ")));
    refill(top, ranking(standings.rows));
    refill(bottom, crossTable(standings));
    if (!title.isConnected) fill(element, title, top, tooClose, html("h2", {}, words.cross), bottom);
  }
  return { element, refresh };
}
