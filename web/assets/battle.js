// A battle, as its player sees it.

/** @typedef {{fire: (cell: string) => unknown, hint: () => unknown, surrender: () => unknown, rematch: () => unknown}} BattleActions */

/** @param {Battle} battle */
function battleHeadline({ phase, verdict, names }) {
  if (verdict) return `${words.fates[verdict.fate]} (${words.reasons[verdict.reason]})`;
  return phase === "waiting" ? words.waiting : phase === "ownTurn" ? words.yourTurn : say(words.turn, names.second);
}

/**
 * Where the rules do not name a sunk ship, no kind can be crossed out.
 * @param {Battle} battle
 */
function remainingShips({ rules, shots }) {
  const sinkings = shots.filter((shot) => shot[3] === 2);
  const kinds = rules.ships.map(({ letter, length, count }) => {
    const left = count - sinkings.filter((shot) => shot[4] === letter).length;
    return left > 0 && html("li", { key: letter }, `${left} × ${say(words.shipOf, letter, length)}`);
  });
  return [html("p", { class: "line" }, afloat(rules, shots)), html("ul", { class: "remaining" }, kinds), sinkings.some((shot) => !shot[4]) && html("small", {}, words.unnamedSinkings)];
}

/**
 * Gives the function that draws it.
 * @param {BattleActions} actions
 */
function battleScreen({ fire, hint, surrender, rematch }) {
  const cells = cellGrid();
  let typed = "";

  /** @param {Event} event */
  function fireAtTyped(event) {
    event.preventDefault();
    fire(typed);
    typed = "";
    draw();
  }

  /** @param {Battle} battle */
  function controls({ phase, bot, game }) {
    if (phase === "over") {
      const replay = game !== null && html("a", { id: "review", href: address(`/games/${game}/replay`, { review: "1" }) }, words.replayAndReview);
      return html("p", { class: "controls pinned" }, button(words.rematch, rematch, { id: "rematch", class: "main" }), replay);
    }
    const box = { type: "text", name: "cell", size: 3, maxlength: 8, placeholder: "B3", autocomplete: "off", "aria-label": words.cell, value: typed };
    return html(
      "form",
      { class: "controls pinned", onsubmit: fireAtTyped },
      html("input", { ...box, oninput: ({ target }) => (typed = target.value) }),
      html("button", {}, words.fire),
      bot !== null && button(words.hint, hint, { id: "hint" }),
      button(phase === "waiting" ? words.stopWaiting : words.surrender, () => (phase === "waiting" || confirm(words.sureToSurrender)) && surrender(), { id: "surrender" }),
    );
  }

  /**
   * @param {Battle} battle
   * @param {Chances | null} chances
   * @param {number} answered how many of the enemy's shots came before the player's last
   */
  return (battle, chances, answered) => {
    const { rules, names, fleet, shots, incoming } = battle;
    const describe = (/** @type {number} */ x, /** @type {number} */ y) => {
      const shot = shots.find((shot) => shot[1] === x && shot[2] === y);
      return shot ? words.outcomes[shot[3]] : chances !== null && `${chances.percents[y * rules.columns + x]}%`;
    };
    const enemyWaters = sea(
      rules,
      { role: "grid", "aria-label": words.enemyWaters },
      shipsAndShots(shots, [], shots.at(-1)),
      chances && chancesLayer(rules, chances),
      cells(rules, describe, (x, y) => fire(cellName(x, y))),
    );
    const ownWaters = sea(rules, { role: "img", "aria-label": `${words.yourFleet}: ${afloat(rules, incoming)}` }, shipsAndShots(incoming, fleet, incoming.at(-1)));
    const news = [...shots.slice(-1).map((shot) => describeMove(names.first, shot)), ...incoming.slice(answered).map((shot) => describeMove(names.second, shot))];
    const told = chances ? describeBest(rules, chances) : news.join(" · ");
    return html(
      "div",
      { key: "battle" },
      html("div", { class: "stacked", "aria-live": "polite", "aria-atomic": "true" }, statusLines(battleHeadline(battle), told)),
      html("div", { class: "boards" }, figure(words.enemyWaters, enemyWaters, remainingShips(battle)), figure(words.yourFleet, ownWaters, afloat(rules, incoming))),
      controls(battle),
      legend(),
      html("p", { class: "quiet" }, words.turnRules[rules.turns], " ", words.howToFire),
    );
  };
}
