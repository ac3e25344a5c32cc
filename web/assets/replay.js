// A finished game, with its fleets, to step through.

const SPEEDS = [0.5, 1, 2, 4, 10];

/**
 * Each side's share of hits, move by move.
 * @param {Game} game
 * @param {number} shown
 */
function accuracy({ moves, names }, shown) {
  const sides = SIDES.map((side) => {
    let [shots, hits] = [0, 0];
    const points = moves.slice(0, shown).flatMap(([by, , , outcome], index) => {
      if (SIDES[by] !== side) return [];
      [shots, hits] = [shots + 1, hits + Math.sign(outcome)];
      return [`${((index + 1) / moves.length) * 100},${100 - (100 * hits) / shots}`];
    });
    const sample = svg("svg", { viewBox: "0 0 2 1", "aria-hidden": "true" }, svg("polyline", { class: side, points: "0,.5 2,.5" }));
    const figures = `${Math.round((100 * hits) / (shots || 1))}%, ${say(words.hitsIn, counted(words.hits, hits), counted(words.shots, shots))}`;
    return { line: svg("polyline", { class: side, points: points.join(" ") }), label: html("span", {}, sample, `${distinct(names)[side]}: ${figures}`) };
  });
  const chart = svg(
    "svg",
    { viewBox: "0 -2 100 104", preserveAspectRatio: "none", role: "img", "aria-label": words.accuracy },
    svg("path", { class: "guide", d: "M0 0H100M0 50H100M0 100H100" }),
    ...sides.map(({ line }) => line),
  );
  const axis = html("div", { class: "quiet" }, ...["100%", "50%", "0%"].map((share) => html("span", {}, share)));
  return [html("h2", {}, words.accuracy), html("p", { class: "legend" }, ...sides.map(({ label }) => label)), html("div", { class: "chart" }, axis, chart)];
}

/** @param {Game} game */
function rejections({ names, teams }) {
  return SIDES.flatMap((side) => {
    const items = (teams?.[side].rejections ?? []).map(({ request, message, detail, detail_es }) => html("li", {}, html("code", {}, `${request} → ${message}`), ` ${translated({ en: detail, es: detail_es })}`));
    return items.length ? [html("h2", {}, say(words.rejections, distinct(names)[side])), html("ol", {}, ...items)] : [];
  });
}

/**
 * @param {number} id
 * @param {URLSearchParams} query
 * @returns {Page}
 */
function replayPage(id, query) {
  /** @type {Game | null | undefined} */
  let game;
  /** @type {Review | null} */
  let review = null;
  let [shown, timer, speed, isReviewing] = [0, 0, 1, query.has("review")];

  /** @param {boolean} isOtherStore */
  async function refresh(isOtherStore) {
    const loaded = game?.ending && !isOtherStore ? game : await loadGame(id);
    if (loaded !== game && JSON.stringify(loaded) !== JSON.stringify(game)) {
      [game, review] = [loaded, null];
      // It opens on the result, and Play starts from the first move.
      goTo(Number(/^\d+$/.exec(query.get("move") ?? "")?.[0] ?? Infinity));
    }
    if (game?.ending && isReviewing) review ??= await loadReview(game);
  }

  /** @param {number} moves */
  function show(moves) {
    shown = Math.max(0, Math.min(moves, game?.moves.length ?? 0));
    if (timer && shown === game?.moves.length) setPlaying(false);
    draw();
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    clearInterval(timer);
    if (isPlaying && shown === game?.moves.length) shown = 0;
    timer = isPlaying ? setInterval(() => show(shown + 1), MOVE_MS / speed) : 0;
    draw();
  }

  /** @param {number} moves */
  function goTo(moves) {
    setPlaying(false);
    show(moves);
  }

  /** @param {number} index among the speeds */
  function setSpeed(index) {
    speed = SPEEDS[index] ?? speed;
    setPlaying(Boolean(timer));
  }

  const canReview = () => !report || Boolean(game?.review);
  function switchReview() {
    isReviewing = !isReviewing && canReview();
    draw();
    refreshPage();
  }

  /** @param {Game} game */
  function controls({ moves }) {
    const speeds = SPEEDS.map((factor) => html("option", {}, `${factor}×`));
    return html(
      "p",
      { class: "controls pinned" },
      button(timer ? words.pause : words.play, () => setPlaying(!timer), { class: "wide" }),
      button(words.back, () => goTo(shown - 1)),
      button(words.forward, () => goTo(shown + 1)),
      html("select", { "aria-label": words.speed, value: `${speed}×`, onchange: ({ target }) => setSpeed(target.selectedIndex) }, speeds),
      html("input", { type: "range", min: 0, max: moves.length, value: String(shown), "aria-label": words.replay, oninput: ({ target }) => goTo(Number(target.value)) }),
      html("span", { class: "counter" }, say(words.move, shown, moves.length)),
      canReview() && html("label", {}, html("input", { type: "checkbox", role: "switch", checked: isReviewing, onchange: switchReview }), words.review),
    );
  }

  function view() {
    if (!game?.ending) {
      const notOver = html("p", {}, words.notOver, " ", html("a", { href: address(`/games/${id}`) }, words.watch));
      return [gameHeading(id, game), game ? notOver : game === null && html("p", {}, whyNoGame(id))];
    }
    const [hasMoves, chances] = [game.moves.length > 0, isReviewing ? review?.moves[shown] : null];
    return [
      gameHeading(id, game),
      scene(game, shown, true, chances),
      hasMoves && controls(game),
      isReviewing && html("p", { class: "line" }, !review ? words.reviewing : chances ? describeBest(game.rules, chances) : words.noChances),
      notes(game),
      isReviewing && review && gameReview(game, review, goTo),
      hasMoves && [...accuracy(game, shown), html("p", { class: "quiet" }, words.keys)],
      rejections(game),
    ];
  }

  const keys = {
    " ": () => setPlaying(!timer),
    ArrowLeft: () => goTo(shown - 1),
    ArrowRight: () => goTo(shown + 1),
    Home: () => goTo(0),
    End: () => goTo(Infinity),
    "+": () => setSpeed(SPEEDS.indexOf(speed) + 1),
    "-": () => setSpeed(SPEEDS.indexOf(speed) - 1),
    c: switchReview,
  };
  return { title: () => `${words.replay}: ${gameTitle(id, game)}`, view, refresh, keys, leave: () => clearInterval(timer) };
}
