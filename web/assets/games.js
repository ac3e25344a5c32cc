// The list of games.

/** @param {Summary[]} games */
function gameList(games) {
  const items = games.map(({ id, names, ending, superseded }) => {
    const [teams, told] = [distinct(names), ending && result(names, ending) + (superseded ? `; ${words.superseded}` : "")];
    return html(
      "li",
      { key: id },
      html("span", { class: "quiet" }, id),
      html("a", { id: `game-${id}`, class: "teams", href: address(`/games/${id}${ending ? "/replay" : ""}`) }, say(words.versus, teams.first, teams.second)),
      html("span", { class: "result" }, told),
      html("a", { id: `watch-${id}`, href: address(`/games/${id}`) }, words.watch),
    );
  });
  return html("ul", { class: "games" }, items);
}

function howToStart() {
  if (report || site.tournament) return [html("p", {}, words.noneYet)];
  const seat = (/** @type {Side} */ side) => (site.has_seats ? ` --dialect seats --seat ${side}` : "");
  return [html("p", {}, words.noGames), html("pre", {}, `battleship join --team Armada${seat("first")}\nbattleship join --team Corsarios${seat("second")}`)];
}

/**
 * @param {URLSearchParams} query
 * @returns {Page}
 */
function gamesPage(query) {
  const [team, against, of] = ["team", "against", "of"].map((name) => query.get(name) ?? "");
  /** @type {Search} */
  let search = { team, against, of, page: /^[1-9]\d{0,6}$/.exec(query.get("page") ?? "")?.[0] ?? "" };
  /** @type {Games | undefined} */
  let games;

  async function refresh() {
    const asked = search;
    const found = await loadGames(asked);
    if (asked === search) games = found;
  }

  /** @param {{target: HTMLInputElement}} event */
  function searchFor({ target }) {
    search = { team: target.value, against: "", of: "", page: "" };
    rememberAddress("/", search);
    refreshPage();
  }

  /** @param {Games} games */
  function lists({ running, finished, more }) {
    const page = Number(search.page || 1);
    const pager = (/** @type {number} */ to, /** @type {string} */ label) => html("a", { href: address("/", { ...search, page: String(to) }) }, label);
    return html(
      "div",
      {},
      running.length > 0 && [html("h2", {}, words.running), gameList(running)],
      finished.length > 0 && [html("h2", {}, words.finished), gameList(finished)],
      running.length + finished.length === 0 && (search.team || search.of || page > 1 ? html("p", {}, words.noMatch) : howToStart()),
      html("p", { class: "controls" }, page > 1 && pager(page - 1, words.newer), more && pager(page + 1, words.older)),
      gamesLeftOut() > 0 && html("p", {}, say(words.leftOut, gamesLeftOut())),
    );
  }

  const title = () => (search.against ? say(words.versus, search.team, search.against) : search.of ? say(words.gamesOf, search.of) : words.games);
  const box = () => html("input", { type: "search", placeholder: words.search, "aria-label": words.search, value: search.against ? "" : search.team, oninput: searchFor });
  return { title, refresh, view: () => [html("h1", {}, title()), box(), games && lists(games)] };
}
