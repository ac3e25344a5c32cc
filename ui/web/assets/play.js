// The page for playing: placing, the battle, and placing again for a rematch.

import { battleScreen } from "./battle.js";
import { button, html, preference } from "./dom.js";
import { draw, hasLoaded, isOffline } from "./frame.js";
import { placingScreen } from "./placing.js";
import {
  Refusal,
  beginGame,
  dropSecret,
  keepSecret,
  loadHint,
  loadOffer,
  makeMove,
  secret,
  stopOffering,
  unfinishedSecret,
} from "./play_source.js";
import { site } from "./source.js";
import { say, translated } from "./words.js";

/** @import { Action, Battle, Chances, Offer, Ship } from "./api.js" */
/** @import { BattleActions } from "./battle.js" */
/** @import { Part } from "./dom.js" */
/** @import { Page } from "./frame.js" */
/** @import { Wishes } from "./play_source.js" */

/** How often to ask how the game stands. On a player's own turn, little can change. */
const LOOK_MS = {
  waiting: 1000,
  othersTurn: 700,
  ownTurn: 4000,
  over: Infinity,
};

/** @param {Battle} battle */
function timeBetweenLooks({ rules, phase }) {
  return LOOK_MS[
    rules.turns === "free" && phase === "ownTurn" ? "othersTurn" : phase
  ];
}

/**
 * @param {Offer} offer
 * @returns {Wishes}
 */
function lastWishes({ bot }) {
  const ofThisTab = preference("wishes", undefined, "sessionStorage");
  return ofThisTab
    ? JSON.parse(ofThisTab)
    : { name: preference("name") ?? "", bot: bot ?? "", match: "" };
}

/** @returns {Page} */
export function playPage() {
  /** @type {Battle | null} */
  let battle = null;
  /** @type {(() => Part) | null} */
  let placing = null;
  /** @type {Chances | null} */
  let chances = null;
  /** @type {unknown} */
  let failure = null;
  let answered = 0;
  let lastLook = 0;
  let pending = 0;
  let queue = Promise.resolve();

  /**
   * One request at a time, so that an old answer never replaces a newer one.
   * @param {() => unknown} request
   */
  function inOrder(request) {
    pending += 1;
    queue = queue.then(async () => {
      try {
        await request();
      } catch (error) {
        failure = error;
        if (error instanceof Refusal && error.isGameGone) dropSecret();
      }
      pending -= 1;
      lastLook = performance.now();
      draw();
    });
  }

  /** @param {() => unknown} [request] of the player's own, which clears the last failure */
  function act(request) {
    inOrder(() => {
      failure = null;
      return request?.();
    });
  }

  /** @param {Action} action */
  async function move(action) {
    const latest = await makeMove(action);
    if (latest.shots.length !== battle?.shots.length) {
      chances = null;
      answered =
        battle?.incoming.length ?? Math.max(0, latest.incoming.length - 1);
    }
    const isOver = latest.phase === "over";
    if (isOver) stopOffering();
    const isNewScreen =
      placing !== null || (isOver && battle?.phase !== "over");
    battle = latest;
    placing = null;
    draw();
    // The control that had the keyboard has gone, or is of no more use.
    if (isNewScreen)
      document
        .getElementById(isOver ? "rematch" : "cell-0-0")
        ?.focus({ preventScroll: true });
  }

  async function enterBattle() {
    fighting = battleScreen(actions);
    await move({ action: "look" });
  }

  /**
   * @param {Wishes} wishes
   * @param {Ship[]} ships
   */
  async function begin(wishes, ships) {
    if (!placing) return;
    preference("wishes", JSON.stringify(wishes), "sessionStorage");
    preference("name", wishes.name);
    await beginGame(wishes, ships);
    await enterBattle();
    scrollTo(0, 0);
  }

  async function place() {
    const offer = await loadOffer();
    const wishes = lastWishes(offer);
    battle = null;
    chances = null;
    placing = placingScreen(offer, wishes, {
      shuffle: () => act(async () => (offer.ships = (await loadOffer()).ships)),
      begin: (ships) => act(() => begin(wishes, ships)),
    });
  }

  async function resume() {
    keepSecret(unfinishedSecret());
    if (secret) await enterBattle();
  }

  /** @type {BattleActions} */
  const actions = {
    fire: (cell) => act(() => move({ action: "fire", cell })),
    hint: () => act(async () => (chances = chances ? null : await loadHint())),
    surrender: () => act(() => move({ action: "surrender" })),
    rematch: () => act(place),
  };
  let fighting = battleScreen(actions);

  function keepUp() {
    const isDue =
      performance.now() - lastLook >=
      (battle && secret ? timeBetweenLooks(battle) : 0);
    if (!site.can_play || isOffline || pending || placing || !isDue) return;
    inOrder(() => (secret ? move({ action: "look" }) : place()));
  }

  function title() {
    return battle?.names.second
      ? say("page-versus", battle.names)
      : say("page-play-game");
  }

  function view() {
    const howToAllow = [
      html("p", {}, say("page-cannot-play")),
      html("pre", {}, "battleship serve --web 8080 --play"),
    ];
    const resumeButton = button(say("page-resume"), () => act(resume), {
      id: "resume",
    });
    const warning =
      failure instanceof Refusal
        ? translated(failure.text)
        : say("page-not-sent");
    return [
      html("h1", {}, title()),
      hasLoaded && !site.can_play && howToAllow,
      placing && unfinishedSecret() !== "" && html("p", {}, resumeButton),
      placing ? placing() : battle && fighting(battle, chances, answered),
      failure !== null &&
        html(
          "p",
          { class: "warning floating", role: "alert", onclick: () => act() },
          warning,
        ),
    ];
  }

  const timer = setInterval(keepUp, 200);
  return { title, view, leave: () => clearInterval(timer) };
}
