// The page for playing: placing, the battle, and placing again for a rematch.

/** How often to ask how the game stands. On a player's own turn, little can change. */
const LOOK_MS = { waiting: 1000, othersTurn: 700, ownTurn: 4000, over: Infinity };

/** @returns {Page} */
function playPage() {
  /** @type {Battle | null} */
  let battle = null;
  /** @type {(() => Part) | null} */
  let placing = null;
  /** @type {Chances | null} */
  let chances = null;
  /** @type {Refusal | null} */
  let refusal = null;
  let [answered, lastLook, pending, queue] = [0, 0, 0, Promise.resolve()];

  /**
   * One request at a time, so that an old answer never replaces a newer one.
   * @param {() => Promise<unknown>} request
   */
  function inOrder(request) {
    pending += 1;
    queue = queue.then(async () => {
      try {
        await request();
      } catch (error) {
        refusal = error instanceof Refusal ? error : new Refusal({ en: ENGLISH.notSent, es: SPANISH.notSent }, 0);
        if (refusal.isGameGone) dropSecret();
      }
      [pending, lastLook] = [pending - 1, performance.now()];
      draw();
    });
  }

  /** @param {() => Promise<unknown>} request of the player's own, which clears the last refusal */
  function act(request) {
    inOrder(() => {
      refusal = null;
      return request();
    });
  }

  /** @param {Battle} latest */
  function show(latest) {
    if (latest.shots.length !== battle?.shots.length) [chances, answered] = [null, battle?.incoming.length ?? Math.max(0, latest.incoming.length - 1)];
    if (latest.phase === "over") stopOffering();
    const isNewScreen = placing !== null || (latest.phase === "over" && battle?.phase !== "over");
    [battle, placing] = [latest, null];
    draw();
    // The control that had the keyboard has gone, or is of no more use.
    if (isNewScreen) document.getElementById(latest.phase === "over" ? "rematch" : "cell-0-0")?.focus({ preventScroll: true });
  }

  async function enterBattle() {
    fighting = battleScreen(actions);
    show(await makeMove("look"));
  }

  async function place() {
    const offer = await loadOffer();
    const wishes = JSON.parse(preference("wishes", undefined, "sessionStorage") ?? "null") ?? { name: preference("name") ?? "", bot: offer.bot ?? "", match: "" };
    const begin = async (/** @type {OwnShip[]} */ ships) => {
      if (!placing) return;
      preference("wishes", JSON.stringify(wishes), "sessionStorage");
      preference("name", wishes.name);
      await beginGame(wishes, ships);
      await enterBattle();
      scrollTo(0, 0);
    };
    const shuffle = () => act(async () => (offer.ships = (await loadOffer()).ships));
    [battle, chances, placing] = [null, null, placingScreen(offer, wishes, { shuffle, begin: (ships) => act(() => begin(ships)) })];
  }

  async function resume() {
    keepSecret(unfinishedSecret());
    if (secret) await enterBattle();
  }

  /** @type {BattleActions} */
  const actions = {
    fire: (cell) => act(async () => show(await makeMove("fire", cell))),
    hint: () => act(async () => (chances = chances ? null : await loadHint())),
    surrender: () => act(async () => show(await makeMove("surrender"))),
    rematch: () => act(place),
  };
  let fighting = battleScreen(actions);

  function keepUp() {
    const wait = battle && secret ? LOOK_MS[battle.rules.turns === "free" && battle.phase === "ownTurn" ? "othersTurn" : battle.phase] : 0;
    if (!site.can_play || isOffline || pending || placing || performance.now() - lastLook < wait) return;
    inOrder(async () => (secret ? show(await makeMove("look")) : place()));
  }

  const title = () => (battle?.names.second ? say(words.versus, battle.names.first, battle.names.second) : words.playGame);
  const view = () => [
    html("h1", {}, title()),
    hasLoaded && !site.can_play && [html("p", {}, words.cannotPlay), html("pre", {}, "battleship serve --web 8080 --play")],
    placing && unfinishedSecret() !== "" && html("p", {}, html("button", { id: "resume", onclick: () => act(resume) }, words.resume)),
    placing ? placing() : battle && fighting(battle, chances, answered),
    refusal && html("p", { class: "warning floating", role: "alert", onclick: () => act(async () => {}) }, translated(refusal.text)),
  ];
  const timer = setInterval(keepUp, 200);
  return { title, view, leave: () => clearInterval(timer) };
}
