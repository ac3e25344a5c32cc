// The list of games.

/** @param {Summary[]} games */
function gameList(games) {
  const items = games.map(({ id, names, ending }) =>
    html(
      "li",
      {},
      html("span", { class: "quiet" }, id),
      html("a", { class: "teams", href: address(`/games/${id}${ending ? "/replay" : ""}`) }, say(words.versus, names.first, names.second)),
      html("span", { class: "result" }, ending && result(names, ending)),
      html("a", { href: address(`/games/${id}`) }, words.watch),
    ),
  );
  return html("ul", { class: "games" }, ...items);
}

/**
 * @param {URLSearchParams} query
 * @returns {Page}
 */
function gamesPage(query) {
  const search = { team: query.get("team") ?? "", against: query.get("against") ?? "", page: /^[1-9]\d{0,6}$/.exec(query.get("page") ?? "")?.[0] ?? "" };
  const [title, lists] = [html("h1", {}), html("div", {})];
  const box = html("input", { type: "search", placeholder: words.search, "aria-label": words.search, value: search.against ? "" : search.team });

  async function refresh() {
    const asked = JSON.stringify(search);
    const { running, finished, more } = await loadGames(search);
    if (asked !== JSON.stringify(search)) return;
    const page = Number(search.page || 1);
    const pager = (/** @type {number} */ to, /** @type {string} */ label) => html("a", { href: address("/", { ...search, page: String(to) }) }, label);
    const isEmpty = !running.length && !finished.length;
    const howToStart = [html("p", {}, words.noGames), html("pre", {}, "battleship join --team Armada\nbattleship join --team Corsarios")];
    fill(title, search.against ? say(words.versus, search.team, search.against) : words.games);
    refill(
      lists,
      ...(running.length && page === 1 ? [html("h2", {}, words.running), gameList(running)] : []),
      ...(finished.length ? [html("h2", {}, words.finished), gameList(finished)] : []),
      ...(!isEmpty ? [] : search.team || page > 1 ? [html("p", {}, words.noMatch)] : howToStart),
      html("p", { class: "controls" }, page > 1 && pager(page - 1, words.newer), more && pager(page + 1, words.older)),
      report && report.games.length < report.standings.played && html("p", {}, say(words.leftOut, report.games.length, report.standings.played)),
    );
  }

  box.addEventListener("input", () => {
    Object.assign(search, { team: box.value, against: "", page: "" });
    history.replaceState(null, "", address("/", search));
    refreshPage();
  });
  return { element: html("main", {}, title, box, lists), refresh };
}
