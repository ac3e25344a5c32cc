// The page for playing: placing, the battle, and placing again for a rematch.

import { battleScreen } from "./battle.js";
import { button, html } from "./dom.js";
import { keepDraft, loadDraft } from "./draft.js";
import { draw, hasLoaded, isOffline, letTheScreenSettle } from "./frame.js";
import {
  answerOtherTabs,
  forget,
  keepSecret,
  otherGames,
  secret,
  secretForANewGame,
} from "./own_games.js";
import { placingScreen } from "./placing.js";
import {
  Refusal,
  beginGame,
  findGame,
  loadHint,
  loadOffer,
  makeMove,
} from "./play_source.js";
import { loadGame, site } from "./source.js";
import { brief, say, translated } from "./words.js";

/** @import { Action, Battle, Chances, Game } from "./api.js" */
/** @import { BattleActions } from "./battle.js" */
/** @import { Part } from "./dom.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Page } from "./frame.js" */
/** @import { OtherGame } from "./own_games.js" */

/** How often to ask how the game stands. On a player's own turn, little can change. */
const LOOK_MS = { waiting: 1000, othersTurn: 700, ownTurn: 4000, over: 2000 };

/** @param {Battle} battle */
function timeBetweenLooks({ rules, phase, match }) {
  // Only a person can want a rematch.
  if (phase === "over" && match === null) return Infinity;
  return LOOK_MS[
    rules.turns === "free" && phase === "ownTurn" ? "othersTurn" : phase
  ];
}

/**
 * Whatever is said of one state of a game goes when this changes.
 * @param {Battle | null} battle
 */
function stateOf(battle) {
  return `${battle?.phase} ${battle?.shots.length} ${battle?.incoming.length}`;
}

export function howToAllowPlaying() {
  return [
    html("p", {}, say("page-cannot-play")),
    html("pre", {}, "battleship serve --web 8080 --play"),
  ];
}

/** @returns {Page} */
export function playPage() {
  /** @type {Battle | null} */
  let battle = null;
  /** @type {Game | null} the same game as it is stored, once it is over */
  let finished = null;
  /** @type {((warning: string) => Part) | null} */
  let placing = null;
  /** @type {Chances | null} */
  let chances = null;
  /** @type {{words: () => string, isAnOutage: boolean} | null} */
  let notice = null;
  /** @type {OtherGame | undefined} */
  let abandoned;
  /** @type {Set<string>} */
  const pending = new Set();
  let lastLook = 0;
  let lookedAt = 0;
  let queue = Promise.resolve();

  /**
   * One request at a time, so that an old answer never replaces a newer one. One that is under way is not sent again.
   * @param {string} what
   * @param {() => unknown} request
   */
  function inOrder(what, request) {
    if (pending.has(what)) return;
    pending.add(what);
    queue = queue.then(async () => {
      try {
        if (what !== "look") notice = null;
        await request();
        if (notice?.isAnOutage) notice = null;
      } catch (error) {
        const refusal = error instanceof Refusal ? error : null;
        notice = {
          words: () =>
            refusal ? translated(refusal.text) : say("page-not-sent"),
          isAnOutage: refusal?.isAnOutage ?? true,
        };
        if (refusal?.isGameGone) leaveTheGame();
      }
      pending.delete(what);
      lastLook = performance.now();
      draw();
    });
  }

  function leaveTheGame() {
    forget(secret);
    keepSecret("");
  }

  /** @param {Battle} latest */
  async function show(latest) {
    const isOver = latest.phase === "over";
    if (isOver && latest.names.second === "") {
      // There never was a game.
      await place();
      const why =
        latest.verdict?.reason === "timeout"
          ? "page-nobody-came"
          : "page-wait-ended";
      notice = { words: () => say(why), isAnOutage: false };
      return;
    }
    if (stateOf(latest) !== stateOf(battle)) {
      chances = null;
      notice = null;
    }
    if (isOver) forget(secret);
    if (isOver && latest.game !== null)
      finished ??= await loadGame(latest.game);
    const isFirst = battle === null;
    const isNewScreen = isFirst || (isOver && battle?.phase !== "over");
    if (isFirst) fighting = battleScreen(actions);
    battle = latest;
    placing = null;
    lookedAt = performance.now();
    if (!isNewScreen) return;
    letTheScreenSettle();
    draw();
    if (isFirst) scrollTo(0, 0);
    // The control that had the keyboard has gone, or is of no more use.
    document
      .getElementById(isOver ? "rematch" : "cell-0-0")
      ?.focus({ preventScroll: true });
  }

  /** @param {Action} action */
  async function move(action) {
    await show(await makeMove(secret, action));
  }

  /**
   * An earlier wait is replaced. A game that was left in the middle is given up, if the player agrees.
   * @param {Draft["wishes"]} wishes
   */
  async function mayBegin({ name, match, bot }) {
    for (const other of await otherGames()) {
      const { phase, names } = other.battle;
      const isTheSameWait =
        !bot && names.first === name && other.battle.match === match;
      if (phase === "waiting" && (isTheSameWait || !other.isOpenElsewhere)) {
        await makeMove(other.secret, { action: "withdraw" });
      } else if (!other.isOpenElsewhere) {
        abandoned = other;
        if (!confirm(say("page-sure-to-abandon", { name: names.second })))
          return false;
        await makeMove(other.secret, { action: "surrender" });
      }
    }
    abandoned = undefined;
    return true;
  }

  /** @param {Draft} draft */
  async function begin(draft) {
    const wishes = {
      ...draft.wishes,
      name: draft.wishes.name.trim() || say("page-player"),
      match: draft.wishes.match.trim(),
    };
    if (!placing || !(await mayBegin(wishes))) return;
    await show(await beginGame(secretForANewGame(), wishes, draft.ships));
  }

  async function place() {
    const offer = await loadOffer();
    const draft = loadDraft(offer);
    leaveTheGame();
    abandoned = (await otherGames()).findLast(
      ({ isOpenElsewhere }) => !isOpenElsewhere,
    );
    if (battle) letTheScreenSettle();
    battle = null;
    finished = null;
    async function shuffle() {
      draft.ships = (await loadOffer()).ships;
      keepDraft(draft);
    }
    placing = placingScreen(offer, draft, {
      shuffle: () => inOrder("shuffle", shuffle),
      begin: () => inOrder("begin", () => begin(draft)),
    });
  }

  /** While placing, a secret means that Start has had no reply. */
  async function look() {
    if (battle && secret) return move({ action: "look" });
    const found = secret ? await findGame(secret) : null;
    if (found) await show(found);
    else if (!placing) await place();
  }

  function resume() {
    keepSecret(abandoned?.secret ?? secret);
    abandoned = undefined;
    return look();
  }

  /** @type {BattleActions} */
  const actions = {
    fire: (cell) =>
      inOrder(`fire ${cell}`, () => move({ action: "fire", cell })),
    hint: () =>
      inOrder(
        "hint",
        async () => (chances = chances ? null : await loadHint(secret)),
      ),
    surrender: () => inOrder("surrender", () => move({ action: "surrender" })),
    withdraw: () => inOrder("withdraw", () => move({ action: "withdraw" })),
    rematch: () => inOrder("rematch", () => battle && place()),
  };
  let fighting = battleScreen(actions);

  function keepUp() {
    if (battle?.seconds_left) draw();
    const hasNothingToAsk = placing && !secret && !notice?.isAnOutage;
    const pause =
      battle && secret && !notice?.isAnOutage
        ? timeBetweenLooks(battle)
        : LOOK_MS.waiting;
    const isDue = lastLook === 0 || performance.now() - lastLook >= pause;
    if (
      site.can_play &&
      !isOffline &&
      pending.size === 0 &&
      !hasNothingToAsk &&
      isDue
    )
      inOrder("look", look);
  }

  function title() {
    return battle?.names.second
      ? say("page-versus", brief(battle.names))
      : say("page-play-game");
  }

  function view() {
    const resumeButton = button(
      say("page-resume"),
      () => inOrder("resume", resume),
      { id: "resume" },
    );
    const warning = notice?.words() ?? "";
    const secondsGone = (performance.now() - lookedAt) / 1000;
    return [
      html("h1", { class: "of-play" }, title()),
      hasLoaded && !site.can_play && howToAllowPlaying(),
      placing && abandoned && html("p", {}, resumeButton),
      placing
        ? placing(warning)
        : battle &&
          fighting(battle, { chances, finished, warning, secondsGone }),
    ];
  }

  answerOtherTabs();
  const timer = setInterval(keepUp, 200);
  return { title, view, leave: () => clearInterval(timer) };
}
