// A finished game, with its fleets, to step through.

import { accuracyChart } from "./accuracy.js";
import { describeBest } from "./board.js";
import { button, html } from "./dom.js";
import { draw, refreshPage } from "./frame.js";
import { gameReview } from "./review.js";
import {
  MOVE_MS,
  gameHeading,
  gameTitle,
  notes,
  scene,
  whyNoGame,
} from "./scene.js";
import {
  SIDES,
  address,
  hasReview,
  loadGame,
  loadReview,
  numberIn,
} from "./source.js";
import { distinct, say, translated } from "./words.js";

/** @import { Game, Review } from "./api.js" */
/** @import { Page } from "./frame.js" */

const SPEEDS = [0.5, 1, 2, 4, 10];

/** @param {Game} game */
function rejections({ names, teams }) {
  return SIDES.flatMap((side) => {
    const items = (teams?.[side].rejections ?? []).map(
      ({ request, message, detail }) =>
        html(
          "li",
          {},
          html("code", {}, `${request} → ${message}`),
          ` ${translated(detail)}`,
        ),
    );
    const title = say("page-rejections", { name: distinct(names)[side] });
    return items.length ? [html("h2", {}, title), html("ol", {}, items)] : [];
  });
}

/**
 * @param {number} id
 * @param {URLSearchParams} query
 * @returns {Page}
 */
export function replayPage(id, query) {
  /** @type {Game | null | undefined} */
  let game;
  /** @type {Review | null} */
  let review = null;
  let shown = 0;
  let timer = 0;
  let speed = 1;
  let isReviewing = query.has("review");

  /** @param {boolean} isOtherStore */
  async function refresh(isOtherStore) {
    const loaded = game?.ending && !isOtherStore ? game : await loadGame(id);
    if (loaded !== game && JSON.stringify(loaded) !== JSON.stringify(game)) {
      game = loaded;
      review = null;
      // It opens on the result, and Play starts from the first move.
      goTo(numberIn(query, "move") ?? Infinity);
    }
    if (game?.ending && isReviewing) review ??= await loadReview(id);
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

  function switchReview() {
    isReviewing = !isReviewing && hasReview(id);
    draw();
    refreshPage();
  }

  /** @param {Game} game */
  function controls({ moves }) {
    const speeds = html(
      "select",
      {
        "aria-label": say("page-speed"),
        value: `${speed}×`,
        onchange: ({ target }) => setSpeed(target.selectedIndex),
      },
      SPEEDS.map((factor) => html("option", {}, `${factor}×`)),
    );
    const slider = html("input", {
      type: "range",
      min: 0,
      max: moves.length,
      value: String(shown),
      "aria-label": say("page-replay"),
      oninput: ({ target }) => goTo(Number(target.value)),
    });
    const reviewSwitch = html("input", {
      type: "checkbox",
      role: "switch",
      checked: isReviewing,
      onchange: switchReview,
    });
    return html(
      "p",
      { class: "controls pinned" },
      button(
        say(timer ? "page-pause" : "page-play"),
        () => setPlaying(!timer),
        { class: "wide" },
      ),
      button(say("page-back"), () => goTo(shown - 1)),
      button(say("page-forward"), () => goTo(shown + 1)),
      speeds,
      slider,
      html(
        "span",
        { class: "counter" },
        say("page-move", { shown, all: moves.length }),
      ),
      hasReview(id) && html("label", {}, reviewSwitch, say("page-review")),
    );
  }

  /** @param {Game} game */
  function describeChances({ rules }) {
    if (!review) return say("page-reviewing");
    const chances = review.moves[shown];
    return chances ? describeBest(rules, chances) : say("page-no-chances");
  }

  function view() {
    if (!game?.ending) {
      const watch = html(
        "a",
        { href: address(`/games/${id}`) },
        say("page-watch"),
      );
      const notOver = html("p", {}, say("page-not-over"), " ", watch);
      return [
        gameHeading(id, game),
        game ? notOver : game === null && html("p", {}, whyNoGame(id)),
      ];
    }
    const hasMoves = game.moves.length > 0;
    return [
      gameHeading(id, game),
      scene(game, shown, true, isReviewing ? review?.moves[shown] : null),
      hasMoves && controls(game),
      isReviewing && html("p", { class: "line" }, describeChances(game)),
      notes(game),
      isReviewing && review && gameReview(game, review, goTo),
      hasMoves && [
        ...accuracyChart(game, shown),
        html("p", { class: "quiet" }, say("page-keys")),
      ],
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
  const title = () => `${say("page-replay")}: ${gameTitle(id, game)}`;
  return { title, view, refresh, keys, leave: () => clearInterval(timer) };
}
