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
    const figures = `${Math.round((100 * hits) / (shots || 1))}%, ${say(words.hits, hits, shots)}`;
    return { line: svg("polyline", { class: side, points: points.join(" ") }), label: html("span", {}, sample, `${names[side]}: ${figures}`) };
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
    const items = (teams?.[side].rejections ?? []).map(({ request, message, detail, detail_es }) => html("li", {}, html("code", {}, `${request} → ${message}`), ` ${words === SPANISH ? detail_es : detail}`));
    return items.length ? [html("h2", {}, say(words.rejections, names[side])), html("ol", {}, ...items)] : [];
  });
}

/**
 * @param {number} id
 * @returns {Page}
 */
function replayPage(id) {
  /** @type {Game | null} */
  let game = null;
  let [shown, timer] = [0, 0];
  const [element, stage, figures, counter] = [html("main", {}), html("div", {}), html("div", {}), html("span", { class: "counter" })];
  const slider = html("input", { type: "range", min: 0, "aria-label": words.replay });
  const speed = html("select", { "aria-label": words.speed }, ...SPEEDS.map((factor) => html("option", { value: factor }, `${factor}×`)));
  const play = button(words.play, () => setPlaying(!timer));
  speed.value = "1";

  /** @param {number} moves */
  function show(moves) {
    if (!game) return;
    shown = Math.max(0, Math.min(moves, game.moves.length));
    slider.value = String(shown);
    fill(counter, say(words.move, shown, game.moves.length));
    fill(stage, ...scene(game, shown, true));
    fill(figures, ...accuracy(game, shown));
    if (timer && shown === game.moves.length) setPlaying(false);
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    clearInterval(timer);
    if (isPlaying && shown === game?.moves.length) show(0);
    timer = isPlaying ? setInterval(() => show(shown + 1), MOVE_MS / Number(speed.value)) : 0;
    fill(play, isPlaying ? words.pause : words.play);
  }

  /** @param {number} moves */
  function goTo(moves) {
    setPlaying(false);
    show(moves);
  }

  /** @param {number} steps */
  function changeSpeed(steps) {
    speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + steps, SPEEDS.length - 1));
    setPlaying(Boolean(timer));
  }

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    " ": () => setPlaying(!timer),
    ArrowLeft: () => goTo(shown - 1),
    ArrowRight: () => goTo(shown + 1),
    Home: () => goTo(0),
    End: () => goTo(Infinity),
    "+": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
  };
  slider.addEventListener("input", () => goTo(Number(slider.value)));
  speed.addEventListener("change", () => changeSpeed(0));
  const [back, forward] = [button(words.back, () => goTo(shown - 1)), button(words.forward, () => goTo(shown + 1))];
  const controls = html("p", { class: "controls" }, play, back, forward, speed, slider, counter);

  async function refresh() {
    if (game) return;
    const loaded = await loadGame(id);
    if (!loaded?.ending) {
      refill(element, html("h1", {}, say(words.game, id)), html("p", {}, words.notOver, " ", html("a", { href: address(`/games/${id}`) }, words.watch)));
      return;
    }
    game = loaded;
    slider.max = String(game.moves.length);
    const player = game.moves.length ? [controls, figures, html("p", { class: "quiet" }, words.keys)] : [];
    fill(element, html("h1", {}, ...gameTitle(game)), stage, ...player, ...rejections(game));
    // It opens on the result, and Play starts from the first move.
    show(Infinity);
  }

  /** @param {string} name */
  function key(name) {
    keys[name]?.();
    return name in keys;
  }
  return { element, refresh, key, leave: () => clearInterval(timer) };
}
