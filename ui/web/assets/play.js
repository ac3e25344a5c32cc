// The page for playing: placing, the battle, and placing again for a rematch.

import { battleScreen } from "./battle.js";
import { namesIn } from "./battle_words.js";
import { button, html, preference } from "./dom.js";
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
  loadPlayChoices,
  makeMove,
  withdrawOnLeaving,
} from "./play_source.js";
import { loadGame, site } from "./source.js";
import { say, translated } from "./words.js";

/** @import { Action, Battle, Chances, Game } from "./api.js" */
/** @import { BattleActions } from "./battle.js" */
/** @import { Part } from "./dom.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Page } from "./frame.js" */
/** @import { OtherGame } from "./own_games.js" */

/** How often to ask how the game stands. On a player's own turn, little can change. */
const LOOK_MS = { waiting: 1000, othersTurn: 700, ownTurn: 4000, over: 2000 };
/** In a battle, a refusal takes the place of the clock for so long. */
const REFUSAL_MS = 4000;

/**
 * A tab that closes stops waiting. It cannot tell that from a reload, after which it must wait again.
 * @param {boolean} [value]
 */
function hasLeftAWait(value) {
  return (
    preference("left-a-wait", value?.toString(), "sessionStorage") === "true"
  );
}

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
  let aimedAt = "";
  let noticedAt = 0;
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
        noticedAt = performance.now();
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

  /**
   * @param {Battle} latest
   * @returns {Promise<void>}
   */
  async function show(latest) {
    const isOver = latest.phase === "over";
    if (isOver && latest.names.second === "") {
      // There never was a game.
      const draft = await place();
      if (!draft) return;
      if (hasLeftAWait() && latest.verdict?.reason !== "timeout")
        return begin(draft);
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
    const { column, row } = latest.shots.at(-1) ?? { column: 0, row: 0 };
    if (isFirst) fighting = battleScreen(actions, { column, row });
    battle = latest;
    placing = null;
    lookedAt = performance.now();
    if (!isNewScreen) return;
    letTheScreenSettle();
    draw();
    if (isFirst) scrollTo(0, 0);
    // The control that had the keyboard has gone, or is of no more use.
    document
      .getElementById(isOver ? "rematch" : `cell-${column}-${row}`)
      ?.focus({ preventScroll: true });
  }

  /** @param {Action} action */
  async function move(action) {
    await show(await makeMove(secret, action));
  }

  /**
   * A wait that no tab has open is replaced. A game that was left in the middle is given up, if the player agrees.
   */
  async function mayBegin() {
    for (const other of await otherGames()) {
      const { phase, names } = other.battle;
      if (other.isOpenElsewhere || phase === "over") continue;
      if (phase === "waiting") {
        await makeMove(other.secret, { action: "withdraw" });
      } else {
        abandoned = other;
        if (!confirm(say("page-sure-to-abandon", { name: names.second })))
          return false;
        await makeMove(other.secret, { action: "surrender" });
        forget(other.secret);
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
    hasLeftAWait(false);
    if (!placing || !(await mayBegin())) return;
    await show(await beginGame(secretForANewGame(), wishes, draft.ships));
  }

  /** Gives nothing if a game that has ended unseen must be shown first. */
  async function place() {
    const choices = await loadPlayChoices();
    const draft = loadDraft(choices);
    leaveTheGame();
    abandoned = (await otherGames()).findLast(
      ({ isOpenElsewhere }) => !isOpenElsewhere,
    );
    if (battle) letTheScreenSettle();
    battle = null;
    finished = null;
    if (abandoned?.battle.phase === "over") return void (await resume());
    async function shuffle() {
      draft.ships = (await loadPlayChoices()).ships;
      keepDraft(draft);
    }
    placing = placingScreen(choices, draft, {
      shuffle: () => inOrder("shuffle", shuffle),
      begin: () => inOrder("begin", () => begin(draft)),
    });
    return draft;
  }

  /**
   * While placing, a secret means that Start has had no reply.
   * @returns {Promise<void>}
   */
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

  /**
   * One shot at a time: a player who sees no answer yet would fire again.
   * @param {string} cell
   */
  function fire(cell) {
    if (pending.has("fire")) return;
    aimedAt = cell;
    inOrder("fire", () =>
      move({ action: "fire", cell }).finally(() => (aimedAt = "")),
    );
    draw();
  }

  function withdraw() {
    hasLeftAWait(false);
    inOrder("withdraw", () => move({ action: "withdraw" }));
  }

  /** @type {BattleActions} */
  const actions = {
    fire,
    hint: () =>
      inOrder(
        "hint",
        async () => (chances = chances ? null : await loadHint(secret)),
      ),
    surrender: () => inOrder("surrender", () => move({ action: "surrender" })),
    withdraw,
    rematch: () => inOrder("rematch", () => battle && place()),
  };
  let fighting = battleScreen(actions);

  function keepUp() {
    const hasNoticePassed =
      battle &&
      notice &&
      !notice.isAnOutage &&
      performance.now() - noticedAt > REFUSAL_MS;
    if (hasNoticePassed && secret) notice = null;
    if (battle?.seconds_left || hasNoticePassed) draw();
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
      ? say("page-versus", namesIn(battle))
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
          fighting(battle, {
            chances,
            finished,
            warning,
            aimedAt,
            secondsGone,
          }),
    ];
  }

  answerOtherTabs();
  addEventListener("pagehide", () => {
    if (hasLeftAWait(battle?.phase === "waiting" && battle.match !== null))
      withdrawOnLeaving(secret);
  });
  const timer = setInterval(keepUp, 200);
  return { title, view, leave: () => clearInterval(timer) };
}
