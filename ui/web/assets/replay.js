// A finished game, with its fleets, to step through.

import { accuracyChart } from "./accuracy.js";
import { button, html, sleep } from "./dom.js";
import { draw } from "./frame.js";
import { howToRepeat, printsAt, transcripts } from "./prints.js";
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
  rememberAddress,
  site,
} from "./source.js";
import { distinct, say, translated, withTheReader } from "./words.js";

/** @import { Game, Review } from "./api.js" */
/** @import { Page } from "./frame.js" */

const SPEEDS = [0.5, 1, 2, 4, 10];
const ASK_AGAIN_MS = 500;
/** Browsers refuse an address that changes too often. */
const REMEMBER_AFTER_MS = 150;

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
  let isReviewing = query.has("review") && hasReview(id);
  let isAskingForTheReview = false;
  let hasReviewFailed = false;
  let remembering = 0;
  let hasLeft = false;

  const you = query.get("you") ?? "";

  /** Worked out at each drawing, as the language may have changed. */
  const withLabels = () =>
    game && { ...game, names: withTheReader(game.names, you) };

  /** @param {boolean} isOtherStore */
  async function refresh(isOtherStore) {
    const loaded = game?.ending && !isOtherStore ? game : await loadGame(id);
    if (loaded !== game && JSON.stringify(loaded) !== JSON.stringify(game)) {
      game = loaded;
      review = null;
      // It opens on the result, and Play starts from the first move.
      goTo(numberIn(query, "move") ?? Infinity);
    }
    askForTheReview();
  }

  /** However long it takes, the page goes on working. */
  async function askForTheReview() {
    if (isAskingForTheReview) return;
    isAskingForTheReview = true;
    while (game?.teams && isReviewing && !review && !hasLeft) {
      const asked = game;
      const answer = await loadReview(id).catch(() => undefined);
      hasReviewFailed = answer === undefined;
      if (asked === game) review = answer ?? null;
      draw();
      if (!review) await sleep(ASK_AGAIN_MS);
    }
    isAskingForTheReview = false;
  }

  function remember() {
    clearTimeout(remembering);
    const move = shown === game?.moves.length ? "" : String(shown);
    const place = { move, review: Number(isReviewing), you };
    remembering = setTimeout(
      () => rememberAddress(`/games/${id}/replay`, place),
      REMEMBER_AFTER_MS,
    );
  }

  /** @param {number} moves */
  function show(moves) {
    shown = Math.max(0, Math.min(moves, game?.moves.length ?? 0));
    if (timer && shown === game?.moves.length) setPlaying(false);
    remember();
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
    remember();
    draw();
    askForTheReview();
  }

  /** @param {1 | -1} step */
  function poorShot(step) {
    const poor =
      review?.moves.flatMap((shot, index) => (shot?.is_poor ? [index] : [])) ??
      [];
    const onThatSide = poor.filter((index) => step * index > step * shown);
    return onThatSide.at(step > 0 ? 0 : -1);
  }

  /** @param {1 | -1} step */
  function goToPoorShot(step) {
    goTo(poorShot(step) ?? shown);
  }

  /**
   * @param {string} sign
   * @param {string} label
   * @param {() => void} action
   */
  function signButton(sign, label, action, attributes = {}) {
    return button(sign, action, {
      "aria-label": label,
      title: label,
      ...attributes,
    });
  }

  /** @param {Game} game */
  function controls({ moves, teams }) {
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
      "div",
      { class: "pinned" },
      isReviewing && reasonLine(),
      html(
        "p",
        { class: "controls steps" },
        button(
          say(timer ? "page-pause" : "page-play"),
          () => setPlaying(!timer),
          { id: "play", class: "wide" },
        ),
        signButton("←", say("page-back"), () => goTo(shown - 1), {
          id: "back",
        }),
        signButton("→", say("page-forward"), () => goTo(shown + 1), {
          id: "forward",
        }),
        slider,
        html(
          "span",
          { class: "counter" },
          // A review speaks of the move that is about to be made.
          say("page-move", {
            shown: review?.moves[shown] && isReviewing ? shown + 1 : shown,
            all: moves.length,
          }),
        ),
        speeds,
        hasReview(id) &&
          Boolean(teams) &&
          html("label", {}, reviewSwitch, say("page-review")),
      ),
    );
  }

  function reasonLine() {
    const shot = review?.moves[shown];
    const waiting = say(
      hasReviewFailed ? "page-review-failed" : "page-reviewing",
    );
    const text = shot ? translated(shot.text) : say("page-no-chances");
    return html(
      "div",
      { class: shot?.is_poor ? "reason poor" : "reason" },
      signButton("⇤", say("page-earlier-poor-shot"), () => goToPoorShot(-1), {
        id: "earlier-poor",
        disabled: poorShot(-1) === undefined,
      }),
      html(
        "p",
        { "aria-live": timer ? "off" : "polite" },
        review ? text : waiting,
      ),
      signButton("⇥", say("page-later-poor-shot"), () => goToPoorShot(1), {
        id: "later-poor",
        disabled: poorShot(1) === undefined,
      }),
    );
  }

  function view() {
    const game = withLabels();
    if (!game || !(game.ending || site.is_stopped)) {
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
      html(
        "div",
        { class: isReviewing ? "replay reviewed" : "replay" },
        scene(game, shown, true, isReviewing ? review?.moves[shown] : null),
        hasMoves && controls(game),
      ),
      notes(game),
      printsAt(game, shown),
      isReviewing && review && gameReview(game, review, goTo),
      hasMoves && [
        ...accuracyChart(game, shown),
        html(
          "p",
          { class: "quiet keys" },
          say("page-keys"),
          " ",
          hasReview(id) && say("page-review-keys"),
        ),
      ],
      rejections(game),
      transcripts(game),
      game.download ? howToRepeat(id, game.download) : [],
    ];
  }

  function leave() {
    hasLeft = true;
    clearInterval(timer);
    clearTimeout(remembering);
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
    p: () => goToPoorShot(-1),
    n: () => goToPoorShot(1),
  };
  const title = () => `${say("page-replay")}: ${gameTitle(id, withLabels())}`;
  return { title, view, refresh, keys, leave };
}
