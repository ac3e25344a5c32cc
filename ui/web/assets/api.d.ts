// Generated from `src/api/` and the English catalogue, by `cargo test -p battleship-web`.

export type Action = { "action": "look" } | { "action": "fire", cell: string, } | { "action": "hint" } | { "action": "surrender" } | { "action": "withdraw" };

export type Advice = { remarks: Array<Remark>,
/**
 * A paragraph each.
 */
notes: Array<Text>, };

export type Battle = { rules: Rules,
/**
 * The person is always the first here, whoever fired first. The second is empty until there is an opponent.
 */
names: BySide<string>,
/**
 * Null against a bot. It is empty for whoever comes.
 */
match: string | null, phase: Phase, verdict: BattleResult | null,
/**
 * Its number, once it is over.
 */
game: number | null, fleet: Array<Ship>, shots: Array<Shot>, incoming: Array<Shot>,
/**
 * On the clock that is running, if there is one.
 */
seconds_left: number | null,
/**
 * Once it is over, whether the opponent is waiting for another game.
 */
is_rematch_wanted: boolean,
/**
 * Once it is over, what was wrong with a program.
 */
notes: Array<Text>, };

export type BattleResult = { fate: Fate, reason: Reason | null, };

/**
 * How a playoff stands. The winners of two neighbouring matches meet in the next round.
 */
export type Bracket = {
/**
 * Empty until the league is over.
 */
rounds: Array<Array<Match>>,
/**
 * Tie-breaks come on top of these.
 */
games_per_match: number, };

/**
 * Games that are compressed together. Each text is JSON, deflated, in base 64.
 */
export type Bundle = {
/**
 * A `GameLine` for each.
 */
lines: string,
/**
 * A `PackedGame` for each.
 */
games: string, };

/**
 * One value for each side, indexed by [`Side`].
 */
export type BySide<T> = { first: T, second: T, };

/**
 * The kind of a [`ProgramFailure`], which is all that spectators are told.
 */
export type Cause = "not-started" | "crashed" | "left-early" | "no-handshake" | "too-slow" | "second-handshake" | "output-flood" | "mailbox-flood" | "memory-flood" | "process-flood" | "broke-mailbox" | "wasted-shots";

export type Chances = {
/**
 * For each cell, row by row.
 */
percents: Array<number>,
/**
 * The index of the best cell.
 */
best: number, };

/**
 * The top of a class's pages, as one visitor has it.
 */
export type ClassNavigation = { title: string, links: Array<NavigationLink>,
/**
 * Where to post, to sign out.
 */
sign_out: string, };

/**
 * What is wrong with a program.
 */
export type Diagnosis = {
/**
 * Each one's code and text.
 */
findings: Array<[string, string]>,
/**
 * What the compiler or the program printed, if it failed.
 */
evidence: string,
/**
 * The error in that, in plain words.
 */
meaning: string | null, };

export type Download = { id: number, address: string, };

export type DraftToSave = { revision: [number, number],
/**
 * The draft that its editor had opened.
 */
parent: [number, number] | null, files: Array<EditorFile>, };

/**
 * What the editor can open, and whom a run can be against.
 */
export type EditorChoices = {
/**
 * The team's drafts and versions from the newest, and then the starters.
 */
sources: Array<EditorSource>,
/**
 * The code of the student's own newest draft, or else of the first source.
 */
first: string | null,
/**
 * A teammate's work that is newer than that draft.
 */
newer: EditorSource | null,
/**
 * Each one's code and name.
 */
rivals: Array<[string, string]>, usual_rival: string, };

export type EditorFile = { name: string,
/**
 * In base 64, if it `is_binary`.
 */
text: string, is_binary: boolean, };

export type EditorSource = { code: string, label: string, };

/**
 * How a game ended.
 */
export type Ending = {
/**
 * `None` for a draw.
 */
winner: Side | null, reason: Reason, };

/**
 * The line of its own source in which a run has failed.
 */
export type FailingLine = { file: string,
/**
 * Lines count from 1.
 */
number: number,
/**
 * By which an editor knows whether the line has been changed since.
 */
text: string, };

/**
 * How a game ended for one player.
 */
export type Fate = "win" | "loss" | "draw";

export type Feedback = { name: string,
/**
 * The version or the files that it is about. It may be empty.
 */
hand_in: string, built: boolean,
/**
 * On a class's site, whether this version meets its milestone's goal.
 */
goal: GoalVerdict | null,
/**
 * How it was built.
 */
story: Text, log: string,
/**
 * Its first error, in plain words.
 */
meaning_of_the_log: Text | null, forfeit: TeamForfeit | null,
/**
 * Apart from those of that forfeit.
 */
findings: Array<Finding>, mark: TeamMark | null, row: Row | null,
/**
 * How many have a row.
 */
teams: number,
/**
 * What its measure has shown, a sentence each.
 */
shooting: Array<Text>, total: Tally, opponents: Array<Opponent>, habits: Habits | null, replays: Array<Replay>, };

export type Finding = { code: string, text: Text, };

export type Game = { id: number, rules: Rules, names: BySide<string>, moves: Array<Move>, turn: Side | null, ending: Ending | null,
/**
 * Only once it is over.
 */
teams?: BySide<Team> | null,
/**
 * On a class's site, where the reader gets it as a file.
 */
download?: string | null, };

export type GameLine = { forfeits: BySide<Cause | null>, id: number, names: BySide<string>,
/**
 * The name of its rules.
 */
rules: string,
/**
 * When it began, in seconds since 1970.
 */
started: number,
/**
 * `None` while it runs.
 */
ending: Ending | null,
/**
 * A tournament has replaced it, as one of its teams has changed or withdrawn.
 */
superseded?: boolean,
/**
 * It belongs to a tournament's final.
 */
playoff?: boolean, };

export type Games = { running: Array<GameLine>, finished: Array<GameLine>, more: boolean, };

export type GoalVerdict = { is_met: boolean, words: Text, };

export type Habits = {
/**
 * How many games it covers.
 */
games: number,
/**
 * How many of those its remarks cover.
 */
games_weighed: number, advice: Advice,
/**
 * What its fleets cost its opponents, and what others would.
 */
hiding: Text | null, placing: HeatMap, opening: HeatMap, };

export type HeatMap = { columns: number, rows: number, percents: Array<number>, caption: Text, };

export type Lab = {
/**
 * What to give `connect`. Null on a class's site, where each has a link.
 */
address: string | null,
/**
 * In the order of their names.
 */
laptops: Array<Laptop>,
/**
 * Those that are running or have just ended, the newest first.
 */
games: Array<PackedGame>,
/**
 * Of the games that began in the last hour, and have ended.
 */
tally: Array<TallyRow>, next_round: NextRound | null,
/**
 * The reader may start and stop rounds.
 */
may_lead: boolean,
/**
 * Teams that are not connected could play with their chosen versions.
 */
has_versions: boolean, };

export type LabRequest = {
/**
 * On a plain server, the key from the teacher's link.
 */
key: string,
/**
 * The games that were running at its last look.
 */
running: Array<number>,
/**
 * The games that have ended, but that the page is still showing. They are not sent again, and not yet counted.
 */
showing: Array<number>,
/**
 * The games that have ended and have been shown.
 */
shown: Array<number>, order: { order: 'start', with_absent_teams: boolean } | { order: 'play', round: number } | { order: 'stop' } | null, };

export type Laptop = {
/**
 * Null until its first handshake.
 */
name: string | null, doing: 'placing' | 'waiting' | 'playing' | null, };

export type MarkPart = { name: Text, points: Text, why: Text, };

/**
 * Two teams, of which one goes on.
 */
export type Match = {
/**
 * `None` for a team that is not known yet, or for the opponent of a team with a bye.
 */
teams: [Seed | null, Seed | null],
/**
 * Whether its one team goes on without playing.
 */
is_bye: boolean,
/**
 * The games that have been played.
 */
games: Array<MatchGame>,
/**
 * Which of the two goes on, once that is known.
 */
winner: number | null, };

export type MatchGame = { id: number,
/**
 * Which of the match's two teams won it, if one did.
 */
winner: number | null, };

export type Move = { by: Side,
/**
 * Null if the turn was lost.
 */
shot: Shot | null,
/**
 * The shot that lost it.
 */
wasted?: WastedShot | null, };

export type MoveRequest = { secret: Secret, } & ({ "action": "look" } | { "action": "fire", cell: string, } | { "action": "hint" } | { "action": "surrender" } | { "action": "withdraw" });

export type NavigationLink = { path: string, label: Text, };

export type NewGameRequest = { secret: Secret, name: string, bot: string | null, match: string,
/**
 * As in `A-B1-H`.
 */
ships: Array<string>, };

export type NextRound = { number: number, seconds_left: number, with_absent_teams: boolean, };

export type OpenedSource = { files: Array<EditorFile>,
/**
 * Null unless it is a draft.
 */
revision: [number, number] | null, };

export type Opponent = { name: string, tally: Tally, };

export type Outcome = "miss" | "hit" | "sunk";

/**
 * What a tournament will have, however far it has come.
 */
export type Outline = {
/**
 * No game has a higher number. Null until the games are scheduled.
 */
last_id: number | null, has_final: boolean, };

export type PackedGame = { game: Game, numbers: Array<number>, };

export type Phase = "waiting" | "ownTurn" | "othersTurn" | "over";

export type PlayChoices = { rules: Rules, levels: Array<string>,
/**
 * The opponent to offer first. Null offers another person.
 */
bot: string | null,
/**
 * The only opponent, if it is a program of the player's own.
 */
program: string | null,
/**
 * On a class's site, the name that the person plays under.
 */
name: string | null,
/**
 * Placed at random.
 */
ships: Array<Ship>, };

/**
 * What a program printed after so many of its shots.
 */
export type Print = { shots: number, text: string, };

/**
 * Why a game ended.
 */
export type Reason = "sunk" | "last-shot" | "shot-limit" | "surrender" | "timeout" | "withdrawn" | "forfeit";

export type Refused = { refusal: Text, };

export type Rejection = { request: string, message: string, detail: Text, };

export type Remark = { text: Text,
/**
 * As its address on a class's site has it.
 */
lesson: string, game: number | null,
/**
 * Moves count from 1.
 */
move: number, };

export type Replay = { why: WorthWatching, game: Game, review: Review, };

/**
 * The data inside a page that opens without a server.
 */
export type Report = { standings: Standings | null, games: Array<Bundle>, team: Feedback | null,
/**
 * A class's site serves it, so it has that site's links at its top.
 */
is_on_a_site: boolean, };

export type Review = {
/**
 * For each move but a pass.
 */
moves: Array<ReviewedShot | null>, players: BySide<Advice>, };

export type ReviewedShot = {
/**
 * Those that its player had. Null where they cannot be estimated.
 */
chances: Chances | null, text: Text, is_poor: boolean, };

/**
 * One row of `standings.json`.
 */
export type Row = { name: string,
/**
 * Where the field's mean is 1500. `None` until it has played a game that it did not forfeit.
 */
rating: number | null,
/**
 * The ends of its 95% interval.
 */
rating_low: number | null, rating_high: number | null,
/**
 * From 1. Equal records share one.
 */
place: number,
/**
 * The places that it could have with other luck.
 */
best_place: number, worst_place: number,
/**
 * The places that it has gained since the earlier tournament, if one was named and had this team.
 */
place_change?: number | null, rating_change?: number | null, games: number, wins: number, draws: number,
/**
 * Forfeits included.
 */
losses: number,
/**
 * Those lost because its program failed.
 */
forfeits: number, };

export type Rules = { name: string, columns: number, rows: number, ships: Array<ShipKind>, touch: boolean, turns: Turns, last_shot: boolean,
/**
 * 0 for none.
 */
shot_limit: number, };

export type RunOutcome = {
/**
 * The opponent, as `against` names it in a request.
 */
against: string, plays: boolean,
/**
 * Whether it does all that the next milestone asks, as far as one game can show that.
 */
is_enough: boolean,
/**
 * `None` where all that is asked of it is to play.
 */
goal: string | null, diagnosis: Diagnosis,
/**
 * `None` if it did not build.
 */
game: number | null, failing_line: FailingLine | null, };

/**
 * All its words are in the visitor's language.
 */
export type RunStatus = {
/**
 * The run's ticket.
 */
run: number,
/**
 * What it is waiting for, or how it has ended.
 */
words: string,
/**
 * `None` until it is over.
 */
outcome: RunOutcome | null, };

export type Search = {
/**
 * Part of a name.
 */
team: string,
/**
 * With an opponent, both names must match exactly.
 */
against: string,
/**
 * A whole name.
 */
of: string, page: number, };

/**
 * A browser makes one up for each game, so that asking twice begins it once. It has no `Debug`, so that it cannot reach a log.
 */
export type Secret = string;

/**
 * A team in the playoff.
 */
export type Seed = {
/**
 * Its row of the standings, from 1.
 */
seed: number, name: string, };

export type Ship = { letter: string, left: number, top: number, width: number, height: number, };

/**
 * One kind of ship in a fleet.
 */
export type ShipKind = {
/**
 * Its letter in requests.
 */
letter: string,
/**
 * Its name for people.
 */
name: string,
/**
 * How many cells it covers.
 */
length: number,
/**
 * How many of it a fleet has.
 */
count: number, };

export type Shot = {
/**
 * Columns and rows count from 0.
 */
column: number, row: number, outcome: Outcome,
/**
 * The kind of ship that sank, where the rules tell that.
 */
letter?: string | null,
/**
 * The ship that sank, where the rules show it.
 */
ship?: Ship | null, };

/**
 * One of the two players.
 */
export type Side = "first" | "second";

export type SiteSummary = { can_play: boolean, has_seats: boolean,
/**
 * No server or tournament is playing its games.
 */
is_stopped: boolean,
/**
 * The other pages are a class's, which the server draws.
 */
is_a_class: boolean,
/**
 * These are the live games of a class, whose own pages are one folder up.
 */
is_in_a_class: boolean, tournament: Outline | null, };

/**
 * A tournament's results so far, the best first.
 */
export type Standings = {
/**
 * One for each team.
 */
rows: Array<Row>,
/**
 * Each row's games against each other row.
 */
cross: Array<Array<Tally>>,
/**
 * Runs of places, from 1, whose first the games cannot tell from the rest.
 */
too_close: Array<[number, number]>,
/**
 * How many games are finished.
 */
played: number,
/**
 * How many there are in all.
 */
scheduled: number,
/**
 * Whether the rows are compared with an earlier tournament.
 */
is_compared: boolean,
/**
 * `None` if there is no playoff.
 */
bracket: Bracket | null, };

/**
 * Games and how they ended for one team.
 */
export type Tally = { games: number, wins: number, draws: number,
/**
 * Forfeits included.
 */
losses: number,
/**
 * Those lost because its program failed.
 */
forfeits: number, };

export type TallyRow = { name: string,
/**
 * Against others than the built-in bots.
 */
wins: number, losses: number, games_against_bots: number, };

/**
 * A forfeit's findings and output stay out, as they can hold paths and tokens.
 */
export type Team = { fleet: Array<Ship>, rejections: Array<Rejection>, completed_by_server: boolean, forfeit: Cause | null,
/**
 * What the program printed, which only its owner gets.
 */
prints: Array<Print>,
/**
 * Its requests and replies, which only its owner gets.
 */
transcript: Array<TranscriptPart>, };

/**
 * One game, with its own findings and output.
 */
export type TeamForfeit = { title: Text,
/**
 * `None` if it has no replay.
 */
game: number | null, findings: Array<Finding>, output: string,
/**
 * The error in that, in plain words.
 */
meaning: Text | null,
/**
 * On a class's site, the game as a file.
 */
download: Download | null, };

export type TeamMark = {
/**
 * The sum, or why there is none.
 */
headline: Text, parts: Array<MarkPart>, };

/**
 * The same words in every language, by its code. As an error, it is English.
 */
export type Text = { [key in string]: string };

/**
 * A file that a program wrote or was given, or what it printed.
 */
export type TranscriptPart = { "kind": "request", name: string, text: string, } | { "kind": "reply", name: string, text: string, } | { "kind": "print", text: string, } | { "kind": "gap" };

/**
 * Who fires next.
 */
export type Turns = "hit-again" | "alternate" | "free";

export type WastedShot = { cell: string,
/**
 * Otherwise it was a repeated one.
 */
is_off_the_board: boolean, };

export type WorthWatching = "best" | "closest" | "worst" | "forfeit" | "habit";

export type Messages = {
  "cause-broke-mailbox": [],
  "cause-crashed": [],
  "cause-left-early": [],
  "cause-mailbox-flood": [],
  "cause-memory-flood": [],
  "cause-no-handshake": [],
  "cause-not-started": [],
  "cause-output-flood": [],
  "cause-process-flood": [],
  "cause-second-handshake": [],
  "cause-too-slow": [],
  "cause-wasted-shots": [],
  "ending-both-lose": [{ why: string | number }],
  "ending-draw": [{ why: string | number }],
  "ending-win": [{ why: string | number, winner: string | number }],
  "fate-draw": [],
  "fate-loss": [],
  "fate-win": [],
  "outcome-hit": [],
  "outcome-miss": [],
  "outcome-sunk": [],
  "outcome-sunk-ship": [{ ship: string | number }],
  "page-accuracy": [],
  "page-afloat": [{ afloat: string | number, all: string | number }],
  "page-as-first": [{ name: string | number }],
  "page-as-known-to": [{ name: string | number }],
  "page-as-second": [{ name: string | number }],
  "page-as-you": [{ name: string | number }],
  "page-at-random": [],
  "page-back": [],
  "page-back-to-the-class": [],
  "page-begin": [],
  "page-best-cell": [{ cell: string | number, percent: string | number }],
  "page-bot": [{ level: string | number }],
  "page-both-fire": [],
  "page-build": [],
  "page-by-opponent": [],
  "page-by-seed": [],
  "page-bye": [],
  "page-cannot-play": [],
  "page-cell": [],
  "page-champion": [{ name: string | number }],
  "page-change": [],
  "page-completed": [{ name: string | number }],
  "page-could-be": [],
  "page-could-be-means": [],
  "page-cross": [],
  "page-did-not-build": [],
  "page-download-game": [],
  "page-download-means": [],
  "page-drawn": [],
  "page-earlier-poor-shot": [],
  "page-editor-bad-name": [{ name: string | number }],
  "page-editor-binary": [],
  "page-editor-code-of": [{ name: string | number }],
  "page-editor-delete": [],
  "page-editor-file-name": [],
  "page-editor-indent": [],
  "page-editor-keys": [],
  "page-editor-name-taken": [{ name: string | number }],
  "page-editor-new-file": [],
  "page-editor-newer": [{ label: string | number }],
  "page-editor-not-saved": [{ why: string | number }],
  "page-editor-open": [],
  "page-editor-open-files": [],
  "page-editor-open-it": [],
  "page-editor-really-delete": [{ name: string | number }],
  "page-editor-received": [{ version: string | number }],
  "page-editor-rename": [],
  "page-editor-saved": [],
  "page-editor-saving": [],
  "page-editor-unindent": [],
  "page-editor-uses-dropped": [{ why: string | number }],
  "page-enemy-waters": [],
  "page-final": [],
  "page-final-comes": [],
  "page-final-stopped": [],
  "page-findings": [],
  "page-finished": [],
  "page-fire": [],
  "page-forfeited": [],
  "page-forward": [],
  "page-game": [{ id: string | number }],
  "page-game-is-private-or-gone": [],
  "page-games": [],
  "page-games-of": [{ name: string | number }],
  "page-hiding": [],
  "page-hint": [],
  "page-hit-fire-again": [],
  "page-hits-in-shots": [{ hits: string | number, shots: string | number }],
  "page-how-to-fire": [],
  "page-how-to-place": [],
  "page-in-plain-words": [{ meaning: string | number }],
  "page-interval": [],
  "page-is-placing": [{ name: string | number }],
  "page-keep-apart": [],
  "page-keys": [],
  "page-lab": [],
  "page-lab-absent-teams": [],
  "page-lab-against-bots": [],
  "page-lab-all-games": [],
  "page-lab-by-hand": [],
  "page-lab-connect": [],
  "page-lab-connect-in-a-class": [],
  "page-lab-connected": [{ count: string | number }],
  "page-lab-losses": [],
  "page-lab-next-round": [{ number: string | number, seconds: string | number }],
  "page-lab-no-games": [],
  "page-lab-no-tally": [],
  "page-lab-now": [],
  "page-lab-placing": [],
  "page-lab-playing": [],
  "page-lab-start": [],
  "page-lab-stop": [],
  "page-lab-tally": [],
  "page-lab-unnamed": [{ count: string | number }],
  "page-lab-waiting": [],
  "page-lab-wins": [],
  "page-language-name": [],
  "page-last-output": [],
  "page-last-round": [],
  "page-last-shot-of": [{ name: string | number }],
  "page-last-shot-rule": [],
  "page-later-poor-shot": [],
  "page-left-out": [{ count: string | number }],
  "page-lesson": [],
  "page-lost": [],
  "page-map-of-opening": [],
  "page-map-of-placing": [],
  "page-mark": [],
  "page-mark-by-hand": [],
  "page-mark-goal": [],
  "page-mark-late": [],
  "page-mark-league": [],
  "page-mark-plays": [],
  "page-mark-shooting": [],
  "page-match-means": [],
  "page-match-name": [],
  "page-match-rule": [{ games: string | number }],
  "page-misplaced": [],
  "page-move": [{ all: string | number, shown: string | number }],
  "page-new-team": [],
  "page-newer": [],
  "page-next-game": [{ teams: string | number }],
  "page-no-chances": [],
  "page-no-final": [],
  "page-no-findings": [],
  "page-no-games": [],
  "page-no-match": [],
  "page-no-overlap": [],
  "page-no-rating": [],
  "page-no-remarks": [],
  "page-no-shot": [{ name: string | number }],
  "page-no-standings": [],
  "page-no-such-game": [],
  "page-no-such-page": [],
  "page-no-touch": [],
  "page-nobody-came": [],
  "page-none-yet": [],
  "page-not-begun": [],
  "page-not-in-report": [],
  "page-not-over": [],
  "page-not-sent": [],
  "page-of-this-hand-in": [{ files: string | number }],
  "page-offline": [],
  "page-older": [],
  "page-on-your-own-computer": [],
  "page-opponent": [],
  "page-other-findings": [],
  "page-others-clock": [{ name: string | number, time: string | number }],
  "page-own-clock": [{ time: string | number }],
  "page-pause": [],
  "page-place-of": [{ place: string | number, range: string | number, rating: string | number, teams: string | number }],
  "page-placing-keys": [],
  "page-play": [],
  "page-play-game": [],
  "page-played": [{ all: string | number, played: string | number }],
  "page-player": [],
  "page-prints": [{ name: string | number }],
  "page-prints-before": [{ name: string | number, shot: string | number }],
  "page-quarter-finals": [],
  "page-rating": [],
  "page-rejections": [{ name: string | number }],
  "page-rematch": [],
  "page-rematch-wanted": [{ name: string | number }],
  "page-replay": [],
  "page-replay-and-review": [],
  "page-replays": [],
  "page-resume": [],
  "page-review": [],
  "page-review-covers": [{ games: string | number, reviewed: string | number, weighed: string | number }],
  "page-review-failed": [],
  "page-review-keys": [],
  "page-review-of": [{ name: string | number }],
  "page-reviewing": [],
  "page-round": [{ number: string | number }],
  "page-run": [],
  "page-run-again": [],
  "page-run-again-means": [],
  "page-run-against": [],
  "page-run-go-to-line": [{ file: string | number, number: string | number }],
  "page-run-lost": [],
  "page-run-no-answer": [],
  "page-run-none-yet": [],
  "page-run-playing": [],
  "page-run-review": [],
  "page-running": [],
  "page-search": [],
  "page-selected": [],
  "page-semi-finals": [],
  "page-ship-of": [{ length: string | number, letter: string | number }],
  "page-shot": [{ cell: string | number, name: string | number, outcome: string | number }],
  "page-shot-limit-rule": [{ shots: string | number }],
  "page-shot-outside": [{ cell: string | number, name: string | number }],
  "page-shot-repeated": [{ cell: string | number, name: string | number }],
  "page-shots-left": [{ shots: string | number }],
  "page-show-result": [],
  "page-show-round": [],
  "page-sign-out": [],
  "page-skip": [],
  "page-someone": [],
  "page-speed": [],
  "page-standings": [],
  "page-start-again": [],
  "page-still-playing": [],
  "page-stop-waiting": [],
  "page-sunk-fire-again": [],
  "page-superseded": [],
  "page-sure-to-abandon": [{ name: string | number }],
  "page-sure-to-surrender": [],
  "page-surrender": [],
  "page-team": [],
  "page-their-last-shot-means": [],
  "page-theme": [],
  "page-total": [{ games: string | number }],
  "page-transcript": [{ name: string | number }],
  "page-transcript-gap": [],
  "page-turn": [{ name: string | number }],
  "page-turn-rules-alternate": [],
  "page-turn-rules-free": [],
  "page-turn-rules-hit-again": [],
  "page-turn-ship": [],
  "page-unfinished": [],
  "page-unfinished-game": [],
  "page-unnamed-sinkings": [],
  "page-versus": [{ first: string | number, second: string | number }],
  "page-wait-clock": [{ time: string | number }],
  "page-wait-ended": [],
  "page-waiting": [],
  "page-waiting-under": [{ match: string | number }],
  "page-watch": [],
  "page-watch-next": [],
  "page-watch-that-game": [],
  "page-waters": [{ name: string | number }],
  "page-won": [],
  "page-worth-watching-best": [],
  "page-worth-watching-closest": [],
  "page-worth-watching-forfeit": [],
  "page-worth-watching-worst": [],
  "page-your-fleet": [],
  "page-your-last-shot": [],
  "page-your-last-shot-means": [],
  "page-your-name": [],
  "page-your-program": [],
  "page-your-turn": [],
  "reason-forfeit": [],
  "reason-last-shot": [],
  "reason-shot-limit": [],
  "reason-sunk": [],
  "reason-surrender": [],
  "reason-timeout": [],
  "reason-withdrawn": [],
};
