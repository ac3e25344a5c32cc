// Running one game, and showing it: the findings, the boards, the prints at each move, and the transcript.

import { button, html, patch, sleep } from "../dom.js";
import { inPlainWords, printsAt, transcripts } from "../prints.js";
import { MOVE_MS, scene } from "../scene.js";
import { PREFIX } from "../source.js";
import { say } from "../words.js";
import { beginToWait } from "./attention.js";
import { currentFiles, markFailingLine, showFailingLine } from "./editor.js";
import { sendFiles } from "./files.js";
import { Refusal, addressOf, ask, messageOf } from "./requests.js";

/** @import { EditorChoices, Game, RunOutcome, RunStatus } from "../api.js" */

const SHORTEST_PAUSE_MS = 40;
const LONGEST_PAUSE_MS = 1000;
/** A whole game then takes about ten seconds to watch. */
const STEP_MS = MOVE_MS / 4;
const FINDINGS_SHOWN = 3;

const controls = /** @type {HTMLElement} */ (
  document.getElementById("run-controls")
);
const panel = /** @type {HTMLElement} */ (document.getElementById("run"));

/**
 * The last run that has ended. It stays in view until the next one has.
 * @type {{ticket: number, words: string, outcome: RunOutcome, game: Game | null, hasItsLine: boolean} | null}
 */
let last = null;
/** What the run under way is waiting for. */
let progress = "";
let complaint = "";
/** Only the latest press is followed. */
let presses = 0;
/** How many of the game's moves are shown. */
let shown = 0;
let timer = 0;
/** @type {EditorChoices["rivals"]} */
let rivals = [];
let rival = "";

let tellOfTheEnd = async () => {};

/** @param {typeof tellOfTheEnd} listener */
export function onRunEnded(listener) {
  tellOfTheEnd = listener;
}

/** @param {EditorChoices} choices */
export function offerRivals(choices) {
  rivals = choices.rivals;
  rival ||= choices.usual_rival;
  draw();
}

export function run(isTheSameGame = false) {
  /** @type {Record<string, string>} */
  const game =
    isTheSameGame && last ? { again: String(last.ticket) } : { against: rival };
  return follow(
    () => sendFiles(addressOf("/api/runs", game), currentFiles()),
    true,
  );
}

/** After a reload, the student's last run is there again. */
export function showTheLatestRun() {
  return presses === 0 && follow(() => ask("/api/runs"), false);
}

/**
 * @param {() => Promise<RunStatus | null>} begin
 * @param {boolean} isNew
 */
async function follow(begin, isNew) {
  const [press, began] = [++presses, performance.now()];
  const isStillWaiting = beginToWait();
  [progress, complaint] = [isNew ? say("page-run-playing") : "", ""];
  draw();
  try {
    let status = await begin();
    if (!status && !isNew) return;
    while (status && !status.outcome && press === presses) {
      progress = status.words;
      draw();
      const pause = Math.min(
        Math.max((performance.now() - began) / 10, SHORTEST_PAUSE_MS),
        LONGEST_PAUSE_MS,
      );
      await sleep(pause);
      status = await askAgain(status);
    }
    const game = status?.outcome?.game
      ? await ask(`/api/games/${status.outcome.game}`)
      : null;
    if (press !== presses) return;
    if (!status?.outcome) throw new Error(say("page-run-lost"));
    const { run: ticket, words, outcome } = status;
    if (!isNew && rivals.some(([code]) => code === outcome.against))
      rival = outcome.against;
    last = {
      ticket,
      words,
      outcome,
      game,
      hasItsLine: markFailingLine(outcome.failing_line),
    };
    if (isStillWaiting()) showFailingLine();
  } catch (error) {
    if (press !== presses) return;
    complaint = isNew || error instanceof Refusal ? messageOf(error) : "";
  }
  progress = "";
  goTo(Infinity);
  if (!isNew) return;
  // What is above the panel changes its height.
  await tellOfTheEnd();
  if (press !== presses || !isStillWaiting()) return;
  // A panel that fills the window does not move, though its headline may be above it.
  for (const part of [panel, document.getElementById("run-says")])
    part?.scrollIntoView({ block: "nearest" });
}

/**
 * A site that does not answer may be restarting.
 * @param {RunStatus} status
 * @returns {Promise<RunStatus | null>}
 */
function askAgain(status) {
  return ask(`/api/runs/${status.run}`).catch((error) => {
    if (error instanceof Refusal) throw error;
    return { ...status, words: messageOf(error) };
  });
}

/** @param {number} moves */
function show(moves) {
  const all = last?.game?.moves.length ?? 0;
  shown = Math.max(0, Math.min(moves, all));
  if (shown === all) stopPlaying();
  draw();
}

/** @param {number} moves */
function goTo(moves) {
  stopPlaying();
  show(moves);
}

function stopPlaying() {
  clearInterval(timer);
  timer = 0;
}

/** @param {Game} game */
function playOrPause({ moves }) {
  if (timer) return goTo(shown);
  timer = setInterval(() => show(shown + 1), STEP_MS);
  show(shown % moves.length);
}

/** @param {Game} game */
function steps(game) {
  /** @param {string} id @param {string} sign @param {string} title @param {number} way */
  const step = (id, sign, title, way) =>
    button(sign, () => goTo(shown + way), { id, "aria-label": title, title });
  return html(
    "p",
    { class: "controls steps" },
    button(say(timer ? "page-pause" : "page-play"), () => playOrPause(game), {
      id: "play",
    }),
    step("back", "←", say("page-back"), -1),
    step("forward", "→", say("page-forward"), 1),
    html("input", {
      type: "range",
      min: 0,
      max: game.moves.length,
      value: String(shown),
      "aria-label": say("page-replay"),
      oninput: ({ target }) => goTo(Number(target.value)),
    }),
  );
}

/** @param {NonNullable<typeof last>} run */
function result({ words, outcome, hasItsLine }) {
  const { plays, is_enough, goal, diagnosis, failing_line: line } = outcome;
  const findings = diagnosis.findings
    .slice(0, FINDINGS_SHOWN)
    .map(([, text]) => html("li", {}, text));
  return [
    html(
      "p",
      { id: "run-says", class: !plays && !is_enough && "bad" },
      html("strong", {}, words),
    ),
    goal !== null && html("p", {}, goal),
    inPlainWords(diagnosis.meaning),
    line &&
      hasItsLine &&
      html(
        "p",
        {},
        button(
          say("page-run-go-to-line", { number: line.number, file: line.file }),
          () => showFailingLine(true),
          { id: "go-to-line" },
        ),
      ),
    findings.length > 0 && html("ul", { class: "remarks" }, findings),
    diagnosis.evidence !== "" &&
      html("pre", { class: "source" }, diagnosis.evidence),
  ];
}

/** @param {Game} game */
function replay(game) {
  const hasMoves = game.moves.length > 0;
  const review = html(
    "a",
    {
      id: "review-the-run",
      href: `${PREFIX}/games/${game.id}/replay?review=1`,
    },
    say("page-run-review"),
  );
  return [
    hasMoves && scene(game, shown, true),
    hasMoves && steps(game),
    hasMoves && printsAt(game, shown),
    transcripts(game),
    hasMoves && html("p", {}, review),
  ];
}

function draw() {
  const options = rivals.map(([code, name]) =>
    html("option", { key: code, value: code }, name),
  );
  patch(controls, [
    button(`▶ ${say("page-run")}`, run, { id: "run-button", class: "main" }),
    html(
      "label",
      {},
      html("span", {}, say("page-run-against")),
      html(
        "select",
        {
          id: "against",
          value: rival,
          onchange: ({ target }) => {
            rival = target.value;
            draw();
          },
        },
        options,
      ),
    ),
    button(say("page-run-again"), () => run(true), {
      id: "again",
      title: say("page-run-again-means"),
      disabled: last?.outcome.against !== rival,
    }),
  ]);
  panel.toggleAttribute("data-running", progress !== "");
  panel.toggleAttribute(
    "data-plays-second",
    last?.game?.teams?.first.transcript.length === 0,
  );
  const news = html(
    "div",
    { "aria-live": "polite" },
    progress !== "" && html("p", { id: "run-progress" }, progress),
    complaint !== "" &&
      html("p", { id: "run-complaint", class: "warning" }, complaint),
    last
      ? html("div", { class: "of-the-last-run" }, ...result(last))
      : progress === "" &&
          html("p", { class: "quiet" }, say("page-run-none-yet")),
  );
  patch(panel, [
    news,
    last?.game &&
      html("div", { class: "of-the-last-run" }, ...replay(last.game)),
  ]);
}
