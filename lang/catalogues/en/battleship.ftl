### All that a person reads, in English. The build checks each use of a message, and its variables, against this file.

## General

decimal-mark = { "." }
# The system's $words are English. Other languages choose theirs by the $kind, which is one of Rust's io::ErrorKind.
system-error =
    { $kind ->
       *[other] { $words }
    }
interrupted = interrupted

## Rules and fleets

fleet-file-not-a-ship = line { $line }: { $text } is not a ship; { $cause }
at-line-illegal-ship = line { $line }: { $placement }: { $cause }
fleet-file-incomplete = ships are missing; add a line for each of { $letters }
place-no-orientation = a ship longer than one cell needs an orientation; add -H or -V
place-fleet-complete = the fleet is complete; place no more ships
place-unknown-ship = the rules have no ship of that letter; use one of the fleet's letters
place-kind-complete = all ships of that kind are placed; place another kind
place-outside = it would not lie wholly on the board; move it or turn it
place-overlaps = it would overlap { $ship }; move it
place-touches = it would touch { $ship }; leave water between them
rules-make-room = use a larger board, or fewer or shorter ships
rules-bad-size = a { $columns }x{ $rows } board is not possible; give columns and rows from 2 to 26
rules-no-ships = there are no ships; add a [[ship]] with a letter, a length and a count
rules-bad-letter = { $letter } cannot name a ship; use a letter from A to Z
rules-doubled-letter = two kinds of ship have the letter { $letter }; give each its own
rules-empty-kind = ship { $letter } has a length or a count of 0; make both at least 1
rules-cannot-fit = the fleet cannot fit on a { $grid } board; { $make_room }
rules-too-crowded = no way was found to fit the fleet on a { $grid } board; { $make_room }
cell-outside = that cell is off the board
cell-repeated = that cell was fired at before
setup-incomplete = the { $side } fleet has ships missing
setup-different-rules = the two fleets were placed under different rules
move-game-over = the game is over
move-out-of-turn = it is the other player's turn
record-illegal-ship = a recorded ship is illegal: { $cause }
record-illegal-move = a recorded move is illegal: { $cause }
syntax-cell = write one column letter and one row number, as in B3
syntax-placement = write the ship's letter, its top left cell and H or V, as in A-B1-H
syntax-move = a move is 1 or 2 and then a cell, `pass`, or `wasted` and a cell
unknown-level = there is no bot called { $name }; choose one of { $levels }
rules-file-title = Battleship rules. Save this file, change it, and play it with --rules FILE.
rules-file-board = The board, from 2x2 to 26x26.
rules-file-touch = false: ships may not touch, not even at their corners.
rules-file-turns = "hit-again" (a hit fires again), "alternate", or "free" (anyone fires at any time).
rules-file-reveal = What a sinking tells: "nothing", the ship's "name", or its "cells".
rules-file-last-shot = true: when the first player sinks the last ship, the second gets one more shot to draw.
rules-file-shot-limit = Shots for each player, or 0 for no limit. When both have used them up, it is a draw.
rules-file-smaller-fleet = true: in `battleship kata`, a player may leave ships out.
rules-file-ships = The fleet: one [[ship]] for each kind, each with its own letter.
rule-board = The board has { $columns } columns and { $rows } rows.
rule-fleet = The fleet: { $ships }.
rule-ship-kind = { $count } × { $letter }, of length { $length }
rule-may-touch = Ships may touch.
rule-never-touch = Ships may not touch, not even at their corners.
rule-reveals-nothing = A sinking does not tell which ship it was.
rule-reveals-name = A sinking tells the ship's letter, and not its cells.
rule-reveals-cells = A sinking tells the ship's letter and its cells.
rule-last-shot = If the first player sinks the last ship, the second gets one more shot to draw.
rule-shot-limit = Each player has { $shot_limit } shots. When both have used them up, it is a draw.
limits-in-words = { $for_a_move } for each move, { $to_start } to start, and { $memory } MB of memory.

## Files of settings

setting-out-of-range = give { $key } from { $low } to { $high }
setting-bad-time = give { $key } as a time above zero and up to a day, like 5, "5s" or "500ms"
bot-bad-name = the name { $fault }
bot-program-with-keys = { $name } has a `program`, so it takes only a name besides; put any other settings in its bot.toml
bot-builtin-with-keys = { $name } is builtin, so it takes only a name; remove its other keys
bot-command-without-dir = { $name }'s command uses { "{" }dir{ "}" }; add dir = "its folder"
bot-nothing-to-run = { $name } has nothing to run; add program = "its folder", builtin = "hunter", or command = "python3 bot.py"
setting-path-missing = { $path } is not there; give a path relative to this file
setting-path-unusable = { $path }: { $cause }; check its permissions
bot-names-look-alike = the names "{ $twin }" and "{ $name }" look the same, as they differ only in invisible characters, spaces or how an accent is encoded; give each bot its own name
setting-playoff-games-alone = add playoff = 4, or some other number of teams
bot-name-doubled = two bots are called { $name }; give each its own name
setting-entrant-count = a tournament needs from 2 to { $max_entrants } [[bot]] tables, or submissions = "a folder of hand-ins"
setting-unknown-language = no language is called { $name }; choose among { $known }
setting-only-for-a-class = milestones, `languages`, and marks for a goal or by hand are for a class's site; make one with `battleship class new`, or delete this
at-line = line { $line }: { $message }
toml-backslash = between double quotes a backslash begins an escape, like \b or \U, so this is not the path that you meant; write / for each \, or use 'single quotes'
toml-typographic-quote = { $quote } is a typographic quote, as a word processor writes them; type a straight " in its place
toml-whole-byte = expected a whole number up to 255
toml-whole-number = expected a whole number
toml-boolean = expected true or false
toml-string = expected a text in quotes
toml-list = expected a list in brackets
toml-letter = expected one letter in quotes
toml-table = expected a table:
toml-one-of = expected one of
toml-example = as in name = "Ana"
toml-needs-quotes = a text needs quotes
toml-expected = expected
toml-unknown-key = unknown field
toml-unknown-word = unknown variant
toml-missing-key = missing field
toml-doubled-key = duplicate key
toml-wrong-type = invalid type
toml-wrong-value = invalid value
toml-no-value = key with no value
toml-found-text = text
toml-found-number = number
toml-found-list = a list
toml-found-table = a table
toml-wrong-length = invalid length
toml-or = or
toml-in = in
# The parser has dozens of English $words about syntax. In another language, one piece of advice stands for them all.
toml-syntax = { $words }
toml-number = expected a number, with no quotes
in-file = { $file }: { $cause }
marks-out-of-range = give each part of the mark a number from 0 to { $most }, and at least one more than 0
marks-out-of-date = These marks are out of date
marks-wrong-sum = the parts add up to { $sum }, and out_of is { $out_of }; change a part, or delete out_of
marks-without-fleets = `shooting` needs a measure; remove `fleets = 0`, or give its points to another part
team-table-without-submissions = a [[team]] corrects a hand-in of `submissions`; add that key, or use [[bot]]
team-table-entry-and-command = give either `entry` or `command`, and not both
team-table-no-reason = give the reason in quotes, as in exclude = "handed in after the deadline"
team-table-which = hand_in = "{ $typed }" does not name exactly one hand-in; write one of these: { $labels }
team-table-doubled = two tables are about "{ $typed }"; join them
team-table-no-entry = entry = "{ $typed }" does not name exactly one file of { $hand_in }; write one of these: { $files }

## Games

outcome-miss = miss
outcome-hit = hit
outcome-sunk-ship = sunk: { $ship }
outcome-sunk = sunk
shot-by = { $who } fires at { $cell }: { $result }
shot-by-you = You fire at { $cell }: { $result }
move-pass = passes
shot-outside = { $cell } is off the board, which ends at { $last }.
shot-repeated = You have already fired at { $cell }. Choose another cell.
misplaced-overlaps = it overlaps another ship
misplaced-touches = it touches another ship
misplaced-outside = it does not fit on the board
misplaced-unknown = no ship has that letter
misplaced-no-orientation = it needs an H or a V at its end
misplaced-no-more = the fleet has no more ships of that kind
fleet-of = { $name }'s fleet
turn-of = { $name }'s turn
board-legend = o miss   x hit   # sunk
reason-sunk = fleet sunk
reason-last-shot = the last shot sank the other fleet too
reason-shot-limit = no shots left
reason-surrender = surrender
reason-timeout = time ran out
reason-forfeit = forfeit
reason-withdrawn = withdrawal
namesake-first = { $name }, the first team,
namesake-second = { $name }, the second team,
ending-win = { $winner } wins ({ $why })
ending-both-lose = Both lose ({ $why })
ending-draw = Draw ({ $why })
fate-win = You win
fate-loss = You lose
fate-draw = Draw
# $key is the $name in lower case, with dashes. The solo game's ships are named in Spanish.
ship-name =
    { $key ->
        [porta-aviones] { $name } (carrier)
        [acorazado] { $name } (battleship)
        [lancha] { $name } (launch)
       *[other] { $name }
    }
your-fleet = Your fleet
enemy-waters = Enemy waters

## Rejections: the DETAIL of a reply

name-empty = is empty; give one of 1 to { $max_name_chars } characters
name-invisible = has only invisible characters; give one that can be read
name-too-long = { $name } is over { $max_name_chars } characters; shorten it
name-control-character = { $name } holds a control character; remove it
rejection-too-large = the file is over 16 KiB; write one request in it, and nothing else
rejection-not-text = the file is not plain text; save it as UTF-8
rejection-bad-json = the JSON cannot be read ({ $cause } at line { $line } column { $column }); send one flat object, like { $json_example }
rejection-doubled-key = { $key } is given twice; keep one, and send one request at a time
rejection-misspelt-key = { $key } is not a key; did you mean { $nearest }?
rejection-unknown-key = { $key } is not a key; the keys are HANDSHAKE, MATCH, TOKEN, PLACEFLEET, ATTACK, STATE, WAIT and SURRENDER
rejection-key-without-equals = { $line } is not a key; write { $key } alone, or { $key }=value
rejection-no-action = there is no action; add a line of its own with HANDSHAKE, PLACEFLEET, ATTACK, STATE, WAIT or SURRENDER
rejection-two-actions = { $first } and { $second } are two actions; send one at a time
rejection-needless-value = { $action } takes no value; remove { $value }
rejection-unreadable-cell = ATTACK={ $value } cannot be read; write one column letter and one row number, as in B3
rejection-unreadable-placement = PLACEFLEET={ $value } cannot be read; write the ship's letter, its top left cell and H or V, as in A-B1-H
rejection-no-orientation = PLACEFLEET={ $ship } cannot be read: a ship longer than one cell needs an orientation; add -H or -V
rejection-no-token = there is no TOKEN; add the TOKEN line of your handshake's reply
rejection-match-without-handshake = MATCH goes only with HANDSHAKE; remove it
rejection-bad-match-name = the MATCH name { $fault }
rejection-bad-team-name = the team name { $fault }
rejection-same-file = another team uses { $other }.in, which on this system is the same file as yours; choose another file name
rejection-bad-token = no player in this mailbox has that TOKEN; copy it from your handshake's reply, or shake hands again
rejection-opponent-without-handshake = OPPONENT goes only with HANDSHAKE; remove it
rejection-match-and-opponent = MATCH asks for a team, and OPPONENT for a built-in bot; remove one of them
rejection-unknown-opponent = no opponent is called { $value }, or that team has no version that plays; choose among { $known }. To meet a team that is connected now, both add one line such as MATCH=final to their handshakes
rejection-too-many-learning-games = { $limit } players have asked for a bot that learns; try again later, or ask for expert
rejection-too-many-players = the server is at its limit of { $limit } unfinished players; try again later
rejection-too-many-held = { $limit } of your requests are held; await their replies first
rejection-fleet-complete = your fleet is complete; fire with ATTACK
rejection-unknown-ship = there is no ship { $letter }; the letters are { $letters }
rejection-kind-complete = every { $letter } is placed; still to place: { $missing }
rejection-ship-outside = { $ship } is off the board; keep all of it within A1 to { $last }
rejection-overlaps = { $ship } would overlap your { $other }; choose free cells
rejection-touches = { $ship } would touch your { $other }; leave water between them, at the corners too
rejection-fleet-incomplete = your fleet lacks { $missing }; place them with PLACEFLEET first
rejection-shot-outside = { $aim } is off the board; fire within A1 to { $last }
rejection-repeated-shot = you have fired at { $aim } before; choose another cell
rejection-shot-held-already = your shot at { $aim } is held already; choose another cell
rejection-no-opponent = the battle has not begun; try again shortly, or send WAIT
rejection-ship-at = { $letter } at { $origin }

## Mailboxes

mailbox-path-failed = cannot use { $path }: { $cause }; { $remedy }
mailbox-in-use = { $path } is in use by another program
remedy-close-it = close it in the program that has it open, or make it writable for this user
remedy-free-space = free some space
remedy-make-writable = make it writable for this user, or choose another folder
remedy-real-folder = a real folder must be there, so move the file or link away
remedy-one-filesystem = keep the whole mailbox on one filesystem
remedy-check-path = check that path, or choose another folder
notice-untaken = in/{ $name } is not taken: { $why }
notice-never-closed = in/{ $name } had to wait because it was never seen closed; close it, and end it with a line end
notice-polling = polling { $folder } from now on: { $why }
notice-remade = { $folder } was deleted or replaced, and is in use again
notice-obstructed = out/{ $name } cannot be replaced; remove it, and the reply will follow
notice-reply-lost = the reply out/{ $name } was lost, through a power cut under --sync=off or a deleted .staging; its request took effect, and its player can send STATE to see how the game stands
untaken-misnamed = a request is called NAME.in, with a NAME of at most 200 bytes of UTF-8
untaken-special = it is a folder, a link, a pipe or a device; write a plain file
untaken-unstarted = it is empty or holds only a token; add an action
untaken-held-open = another program has it open, or this user may not move it; close it
untaken-unreadable = { $cause }; let the server's user read it
untaken-unremovable = { $cause }; let the server's user remove it
polling-cannot-watch = it cannot be watched ({ $error })
polling-no-events = files arrive there without events, as they do on shares and mounts
notice-too-many-unread = out/ holds over { $most } replies that nobody has deleted, so the oldest are removed; some program may be asking under a new name each time

## The server and its store

store-unreadable = { $error }
store-teams-disagree = its lists of teams do not agree
server-already-running = a server is already running with { $folder }, or a `connect` is; stop it, or choose another folder
server-other-setup = { $players } unfinished player(s) began under { $was }; start with those again, or withdraw them with --fresh
server-folder-taken = { $folder } holds a tournament's games, or those of `play` in a terminal; give the server another folder
store-emptied = it is missing or cut short, although games were written to it
store-foreign = it is not a battleship database
store-check-failed = { $finding }
server-setup = the rules { $name } ({ $grid }, turns: { $turns }) and the { $dialect } dialect
store-missing = no games are stored in { $path }; name a server's or a tournament's folder with --dir
store-newer = { $path } has format version { $version }, which is newer than this program; upgrade battleship
store-damaged = { $path } is damaged ({ $cause }) and was left as it is; restore a copy, or move its folder away to start anew
store-unusable = cannot use { $path }: { $cause }; check the free space and the permissions there
store-no-shared-memory = cannot use { $path }: its filesystem cannot share a memory map (mmap), as on some network shares and FUSE mounts; keep the store on a local disk with --state, or a tournament's with --out
store-taken-away = { $path } was deleted or replaced while it was in use, so nothing more is played; { $remedy }
store-rescued = its games were saved, and go on with --state { $folder }
store-not-rescued = start again, and stop the program before you next move or restore that folder
# SQLite's $words are English. Other languages choose theirs by the $code.
store-sqlite-fault =
    { $code ->
       *[other] { $words }
    }
store-in-use = another run is writing to { $folder }; wait for it, or choose another folder
store-on-another-machine = { $machine } is writing to { $folder }, and reading that over the network could damage it; run this on that machine, or once it has stopped
store-other-writer = { $folder } holds a server's games, or those of another kind of run; choose a new folder

## The server's log

log-held = { $file }: { $request } is held, waiting for { $awaited }
log-an-opponent = an opponent
log-an-opponent-of-a-match = an opponent with MATCH={ $name }
log-a-shot = { $team } to fire
log-cancelled = { $file }: the held request is cancelled by a new one
log-placed-at-random = { $team } fired with ships missing, so they are placed at random
log-left = { $team } leaves without a game: { $reason }
log-restarted = { $team } is withdrawn, because a new handshake shows that its program was started again
log-begins = game { $id } begins: { $first } against { $second }
log-won = game { $id } is over: { $team } wins, { $reason }
log-drawn = game { $id } is over: a draw, { $reason }
log-crowded = the server is full, and the team { $team } has { $count } of its players, each under another file name; those that have not begun a battle will give way to other teams
log-same-file = { $file }.in and { $other }.in are one file here, so { $file } is turned away
log-resuming-game = Resuming game { $id }: { $first } against { $second }, after { $moves } moves
log-resuming-waiting = Resuming { $team }, who is waiting for an opponent
log-resuming-placing = Resuming { $team }, who is placing
log-setup = Playing under { $setup }
log-opponent = The built-in bot { $level } is the opponent
log-watching = Watching { $requests } and replying in { $replies }
log-polling = Polling { $requests } and replying in { $replies }
log-ready = Ready. Ctrl-C stops the server.
log-stopped = Stopped.
log-outage = { $fault }. Requests are kept and the clocks stand still until then.
log-outage-over = The fault has cleared; carrying on.

## The client

reply-key-missing = it has no { $key } line
reply-key-doubled = it has two { $key } lines
reply-value-unreadable = { $key }={ $value } cannot be read
reply-bad-json = it is not valid JSON
client-bad-name = the name { $fault }
client-name-in-use = another running program uses the file name { $name }.in; pick another team name
client-seat-in-use = another running program has the { $seat } seat; stop it, or take the other seat
client-bad-rules = the server's rules cannot be played: { $why }
client-bad-fleet = the fleet does not suit the server's rules: { $why }
client-no-cells-left = every cell has been fired at and the game has not ended; check the replies
client-refused = the server refused: { $why }
client-timed-out = no reply came to { $request } in { $waited }; it needs a server and an opponent, as `battleship serve --opponent hunter` in the mailbox's folder gives
client-interrupted = interrupted, and no server confirmed the surrender
foul-shot = the bot chose { $cell }, which is off the board or was fired at before; choose from fresh_cells()
foul-fleet = the bot's fleet does not suit the rules; build it from the rules that `place` is given

## Reviews

habit-impossible = where no ship could be
habit-wounded-left-alone = with a wounded ship left alone
habit-poor-follow-up = on the wrong side of a wounded ship
habit-wasteful-search = searching where few ships fit
remark =
    { $shots ->
        [one] 1 miss
       *[other] { $shots } misses
    } { $habit }. The cost: { $cost }. { $remedy } See { $example }: { $cell } had { $chance }, and { $best_cell } { $best }.
luck-good = That is good luck, or a good guess at where the opponent hides.
luck-bad = That is bad luck, or good hiding by the opponent.
luck-ordinary = That is ordinary luck.
pattern-fleets = The fleets
pattern-fleets-threat = fire there first
pattern-opening = The first shots
pattern-opening-threat = hide elsewhere
pattern-too-few-games = { $what }: too few games to tell.
pattern-predictable = { $what } can be predicted: two games share { $own } of those cells, against { $usual } by chance. An opponent that learns will { $threat }.
pattern-unpredictable = { $what } show no pattern worth using: two games share { $own } of those cells, against { $usual } by chance.
remedy-impossible = Rule out the cells that no remaining ship can cover.
remedy-wounded-left-alone = Finish a ship before you search on.
remedy-poor-follow-up = Follow the line of its hits, on the side with more room.
remedy-wasteful-search = Unless you know where your opponent hides, search open water, and leave gaps that the shortest ship cannot hide in.
remark-cost = about { $cost } shots
remark-cost-a-game = about { $cost } shots a game
remark-move = move { $move_number }
remark-move-of-game = move { $move_number } of game { $game }
shot-not-judged = The chances before the shot at { $cell } cannot be estimated: too many fleets fit the replies.
shot-was-the-best = { $cell } had { $chance }, and no cell had more.
shot-chances = { $cell } had { $chance }. The likeliest cell was { $best_cell }, with { $best }.
shot-was-poor = A poor shot, { $habit }. { $chances }
shot-was-free = { $chances } This miss cost next to nothing: a likely hit can wait, and the ships that are still hidden had to be looked for here too.
luck-figures = { $misses }, where such shots miss { $expected } ± { $usual } times against random fleets
luck-of-aiming = Misses: { $figures }. { $verdict }
luck-of-hiding = The opponents' misses: { $figures }. { $verdict }
luck-too-few-shots = There are too few shots to tell luck from aim.
luck-better-than-chance = Luck alone does that about once in 700 times, so the shots may follow the opponents' habits. Only those where no ship could be are judged.
luck-worse-than-chance = Bad luck seldom explains so many: the opponents may hide where these shots do not go.
hiding-good = The ships were well hidden.
hiding-perhaps-good = The ships were well hidden, or the opponent was unlucky.
hiding-poor = The ships are found sooner than chance explains, so hide them elsewhere.
hiding-figures = The latest opponents search most like these built-in bots: { $opponents }. To sink these fleets, those need about { $own } shots. Other fleets would take: { $others }.
hiding-advice = So place your ships { $hideout }: that gains about { $gain } shots a game, as long as you vary the places.
hiding-no-advice = None of those is surely better than the present ones.
review-not-judged = Shots not judged, as their chances cannot be estimated: { $shots }.
luck-favoured = Luck or hiding favoured { $name }, by about { $hits } hits.
luck-was-even = Luck favoured neither side by much.

## Hand-ins and builds

build-cached = , and built earlier
build-recognised = Recognised: { $name }{ $earlier }
build-step = { "  " }build: { $step }
build-run = { "  " }run:   { $run }
language-cmake = C or C++, with CMake
language-make = C or C++, with Make
language-executable = a program that is ready to run
language-as-instructed = the commands of bot.toml
build-missing-header = It built only with the common standard headers included. Add the #include that this error needs: { $first }
build-project-failed = Its CMakeLists.txt, Makefile or .csproj did not work here, so its sources were built without it. The build log says why.
build-not-recognised = It holds no program, only files such as { $names }. Hand in source in C++, C, Python, Java, JavaScript, C# or Rust. For another language, add a bot.toml with `build` and `command`.
build-several-entry-points = Each of these could be the program: { $names }. Leave one, or add a bot.toml whose `command`, and `build` if it needs one, say which.
build-no-entry-point = It has no main function, or its build makes no executable. Hand in the whole program.
build-missing-tool = { $tool } is not installed on this machine, which is no fault of the program.
build-unusable-tool = { $tool } cannot start in the sandbox of this machine, which is no fault of the program: "{ $error }".
build-missing-dependency = It needs a file or a library that is not here: "{ $line }". Builds have no network, so hand it in with the program, do without it, or ask the teacher for it.
build-forgotten-file = It needs { $file }, which is not among its files. Hand in the whole program, or correct that name.
build-failed = It does not build. Begin with the first error: { $error }
build-over-limits = Its build took over { $seconds } s, { $memory } MB of memory or { $disk } MB of disk. Build only the bot, and do not run it.
build-uncopyable = A file that it has or makes cannot be copied ({ $cause }). Give its files short names and the usual permissions.
hand-in-empty = It holds no files of a program. Hand in the source.
hand-in-other-archive = It is a { $kind } archive, and only zips are unpacked. Pack it as a zip.
hand-in-escapes = Its entry "{ $entry }" leads out of its folder. Zip the project's own folder.
hand-in-link = Its entry "{ $entry }" is a link. Put the file itself there.
hand-in-too-many-files = It has over { $most } files and folders. Leave out builds and installed packages.
hand-in-too-deep = Its folders are nested over { $most } deep. Move its files nearer to the top.
hand-in-too-deeply-zipped = It is a zip inside a zip, over { $most } deep. Zip the project's own folder, once.
hand-in-too-large = It unpacks to over { $most } MiB. Leave out builds and installed packages.
hand-in-bad-zip = The zip cannot be read ({ $cause }). Make it again, with no password.
hand-in-unreadable = It cannot be read ({ $cause }). Check its permissions.
language-dotnet = C#, with its project
build-fallback-failed = Its sources were also tried without their project. { $fault }
build-notebook = { $name } is a notebook, which cannot be started as a program. In Jupyter or Colab, download it as a .py file, and hand that in.
build-failed-silently = It does not build: a step failed, and printed nothing. Run that step yourself to see why.
build-cannot-start = Its build cannot start: { $fault }.
remedy-install-tool = To mend this machine, install { $tool }, and put it on the PATH.
remedy-unusable-tool = If this machine's { $tool } is a snap or a version manager's shim, put the real one first on the PATH, or install the system's own package.
remedy-install-library = To mend this machine, install that library. If it lies outside the system's folders, name its folder in the setting `read`.
remedy-library-or-forgotten-file = If that is a library, install it on this machine. If it is a file of the program's own, it was left out of the hand-in.
remedy-look-at-the-machine = If the program is right, see that this machine has what starts it, and may run it.
repair-encoding = { $file } was made plain UTF-8 for the build. This costs nothing. To be rid of this note, save it as UTF-8 without a BOM.
repair-line-ends = { $file } had Windows' line ends, which were changed. This costs nothing. To be rid of this note, save it with LF line ends.
repair-renamed = { $from } was renamed to { $to }, as the program or its compiler knows it by that spelling. This costs nothing.
repair-reference = In { $file }, "{ $written }" was read as "{ $found }". This costs nothing. Outside Windows, the letter case counts, and folders are parted by /.
repair-data-file = It opens "{ $written }", so its file { $found } was copied there. This costs nothing. A program starts at the top of its hand-in, and outside Windows the letter case and the slashes count.
repair-console-command = In { $file }, system("{ $command }") was made to do nothing, as it is only for Windows' console. This costs nothing.
repair-windows-header = It includes { $header }, which is from Windows, so it was built with a small header of ours. This costs nothing.
repair-flags = It built only with { $flags }. This costs nothing. To be rid of this note, mend this error: { $error }
repair-missing-return = The function that ends at { $place } can end without a return, which crashes or hangs once it is optimised. So it was built without optimisation, and runs slower. Add the return, or make the function void.
repair-command = Its bot.toml says "{ $written }", which was run as "{ $run }" to fit this build. This costs nothing.
hand-in-only-a-link = Only a link was handed in, and links are not followed. Hand in the source files, or a zip of them.
hand-in-only-a-text = Only a typed text was handed in. Hand in the source files, or a zip of them.
hand-in-excluded = The teacher has left it out: { $reason }
hand-in-long-path = The path of one of its files is over { $most } bytes long. Shorten the names of its files and folders.

## Findings

finding-backslash-folder = It wrote its request as { $file }. Only Windows takes a backslash for a folder. Write in/NAME.in with a forward slash, which works everywhere.
finding-wrong-folder = It wrote its request as { $file }, where the server does not look. Write it as in/NAME.in, relative to the working folder.
finding-wrong-name = It wrote { $file }, which the server does not take. Call the request in/NAME.in; its reply is then out/NAME.out.
finding-never-closed = It left { $file } open, empty or without its last line end, so the text may still be in a buffer. End each line, and close the file before you wait for the reply.
finding-closed-late = It wrote { $file } with no last line end, and was not seen to close it. The server then waits 2 s for more, on your clock. End each line, and close the file.
finding-unfinished-request = { $file } holds no action, so the server is waiting for the rest. Write the TOKEN line and the action together, and close the file.
finding-unread-reply = It left { $reply } lying unread, which answers { $line } in { $file }. It waits for some other file, or looked too early. Wait until { $reply } exists, read it, and delete it.
finding-stale-reply = After { $line } it acted on an old { $reply }, which answered an earlier request. Delete each reply once you have read it, and before you send the next request.
finding-rows-from-zero = It aimed at row 0: { $cells }. Rows count from 1, so add 1 to an index that counts from 0.
finding-off-board = It fired off the board: { $cells }. The last cell is { $last }, as SCOPE says in the reply to the handshake.
finding-repeated-shots = It fired again at { $cells }. Keep a list of the cells that you have fired at, and choose among the others.
finding-wrong-dialect = It fails here, but plays a whole game in the { $dialect } dialect. Give `check` the flag --dialect { $dialect }, and put dialect = "{ $dialect }" in its entry in a tournament.
finding-wrong-dialect-on-a-page = It fails here, but plays a whole game in the { $dialect } dialect. Hand it in with a file bot.toml that says dialect = "{ $dialect }".
finding-numeric-token = It reads TOKEN as a number, but a token has letters and dashes too. Keep it as text, or ask for --tokens numeric (in a tournament, tokens = "numeric").
finding-numeric-token-on-a-page = It reads TOKEN as a number, but a token has letters and dashes too. Keep it as text, or hand in a file bot.toml that says tokens = "numeric".
finding-some-request = A request
finding-rejected = { $request } was rejected: { $code }: { $detail }
finding-fleet-incomplete = It fired before all its ships were placed, so the server placed the rest. Place ships until a reply says that the fleet is full.
finding-slow = It is slow: one move took { $slowest }, and the limit is { $limit }. On a slower machine it would forfeit, so think or sleep less.
finding-kept-running = It did not stop at the end. Exit when a MESSAGE is WINNER or GAMEOVER.
finding-gave-up = It gave up the game, which counts as failing it. { $crash }
finding-gave-up-saying = It gave up the game, which counts as failing it. { $crash } Its last line was: { $last_line }
finding-network = It tried to use the network, which the sandbox does not have. Hand in all that it needs with it.
finding-system-call = The sandbox refused it the system call { $call }, which would reach beyond its own game. Use only the files in its working folder.
finding-foreign-code = The sandbox stopped it for running 32-bit code. Hand in its source, or build it for 64 bits.
finding-missing-module = It imports something that is not here: "{ $line }". If it is in a virtual environment, activate that first. Nothing is downloaded for a program, so hand it in with the program, do without it, or ask the teacher for it.
finding-missing-module-on-a-page = It imports something that is not here: "{ $line }". Nothing is downloaded for a program, so hand it in with the program, do without it, or ask the teacher for it.
finding-reads-stdin = It asks for keyboard input, and in a tournament nobody types. Take what it needs from its arguments or from constants.
finding-windows-only = It uses { $used }, which works only on Windows or with Visual C++. The portable form is: { $portable }. The error was: { $line }
finding-windows-only-needless = It uses { $used }, which works only on Windows. A bot has no screen, sound or keyboard, and talks only through files, so remove it. The error was: { $line }
finding-compiler-warning = The compiler warned of this, which may be why it failed: { $line }
finding-no-request = It exited before it had sent any request. It must write HANDSHAKE=Team into in/NAME.in. Check that the code that plays is called, and read what it printed.
finding-never-fires-at = It never fires at { $lines }, and it ran out of other cells. Check where its loops and its random numbers begin and end.
finding-row = row { $row }
finding-column = column { $column }
finding-fired-after-end = It went on firing after it was told that the game was over. Stop when a MESSAGE is WINNER or GAMEOVER.
finding-runs-in-another-folder = It wrote its request as { $file }, where the server does not look. Run it from the folder that has the server's in/, or give that other folder to `connect` or `serve` as --dir.
failed-at-called-from = { $place } (called from { $callers })
failed-at-out-of-range = At { $place } it reads or writes outside an array, a vector or a string. Check the index: 10 cells go from 0 to 9.
failed-at-bad-pointer = At { $place } it uses a pointer that is null or was never set. If that is a file, check that it opened.
failed-at-freed-memory = At { $place } it uses or frees memory that is no longer its own. Look for a pointer or a reference that outlives its object.
failed-at-stack-overflow = At { $place } it runs out of stack. Look for a function that calls itself without end, or a huge local array.
failed-at-division-by-zero = At { $place } it divides by zero. Look for a % by the size of an empty list.
failed-at-abort = At { $place } it throws an exception that nothing catches, or fails an assertion. Its output says which.
failed-at-hang = When its time ran out, it was at { $place }. Look there for a loop that never ends.
data-own-disk = It opens "{ $path }", which is on its author's own disk. Hand the file in with the program, and open it by its name alone.
data-other-spelling = It opens "{ $written }", but the file is "{ $found }". Outside Windows, the letter case counts, and folders are parted by /.
data-missing = It opens "{ $path }", which is not there. Hand the file in with the program, and give its path from the top of the hand-in.
data-encoding = It reads a file that is not UTF-8, as only Windows does unasked: "{ $line }". Save the file as UTF-8, or name its encoding when you open it.

## Forfeits

forfeit-not-started = It cannot start: { $fault }.
forfeit-left-early = It exited before the end of the game. Go on until a MESSAGE is WINNER or GAMEOVER.
forfeit-no-handshake = It sent no handshake that was accepted within { $limit } of its launch. It must write HANDSHAKE=Team into in/NAME.in, relative to its working folder. If it only starts slowly, raise the start timeout.
forfeit-too-slow = It had { $limit } to place a ship or to fire, and did not.
forfeit-second-handshake = It shook hands twice. Send HANDSHAKE once, and keep its TOKEN for the whole game.
forfeit-output-flood = It printed over { $limit } MiB. Look for a print inside a loop that waits.
forfeit-mailbox-flood = It filled its folders with too many files or bytes. Use one request file, and keep any log small.
forfeit-memory-flood = It used over { $limit_mb } MB of memory. Use less, or ask for a higher memory_mb.
forfeit-process-flood = It had over { $limit } processes, or thousands of threads. End each one when its work is done.
forfeit-broke-mailbox = It made in/ or out/ unusable. Leave both folders, and their permissions, as they are.
forfeit-wasted-shots = It wasted four boards' worth of shots. Fire only at fresh cells on the board.
start-command-in-one-word = there is no command "{ $word }"; give the program and each argument as words of their own
start-no-such-command = there is no command "{ $word }" on the PATH; check its spelling
start-file-missing = the file "{ $word }" is missing; check its name and letter case, or build it first
start-not-executable = "{ $word }" is not executable; run `chmod +x` on it, or put its interpreter first, as in python3 bot.py
start-windows-line-ends = the script "{ $word }" has Windows line ends (CRLF), which spoil its #! line; save it with LF line ends, or put its interpreter first
start-no-interpreter = the #! line of "{ $script }" names { $interpreter }, which is not there; correct that line
start-wrong-format = "{ $word }" is not a program for this system; build it here, or put its interpreter first
start-refused = the system refused ({ $cause })
crash-bad-access = It crashed on a bad memory access. Look for an index out of range, a null pointer or endless recursion.
crash-division-by-zero = It crashed on a division by zero. Look for a % by the size of an empty list.
crash-abort = It crashed on an uncaught exception or a failed assertion. Its output may say which.
crash-missing-dll = It crashed for lack of a DLL. Put your compiler's bin folder on the PATH, or link with -static.
crash-signal = It crashed, on signal { $signal }. Its output may say why.
crash-exit-status = It crashed, with exit status { $code }. Its output may say why.
crash-from-outside = It was stopped from outside. If that was not its own doing, play the game again.
last-request-unreadable = unreadable
last-reply-not-due = was not due yet
last-reply-deleted = was read and deleted
last-reply-read = was read
last-reply-just-written = had only just been written
last-reply-unread = was never read
last-reply-left = is still there
last-request = Its last request was { $line }, and the reply, { $reply }, { $fate }.
cause-not-started = could not be started
cause-crashed = crashed
cause-left-early = exited before the end of the game
cause-no-handshake = sent no handshake to in/NAME.in in time
cause-too-slow = took too long to place or to fire
cause-second-handshake = shook hands twice
cause-output-flood = printed too much output
cause-mailbox-flood = flooded its mailbox with files
cause-memory-flood = used too much memory
cause-process-flood = started too many processes
cause-broke-mailbox = broke its mailbox
cause-wasted-shots = wasted shots without end

## The sandbox

sandbox-needs-linux = that needs Linux 5.14 or later, which on Windows is WSL2.
sandbox-container = this container forbids namespaces. Start it with `docker run --privileged`, and there run this as root, or with `{ $sudo }`.
sandbox-apparmor = AppArmor forbids user namespaces. Run `{ $sudo }`, whose results will be yours, or load this AppArmor profile once: `{ $profile }`.
sandbox-turned-off = user namespaces are turned off. Turn them on with `sudo sysctl -w { $setting }`.
sandbox-refused = namespaces were refused: { $cause }. Run `{ $sudo }`, whose results will be yours; a container must also be started with --privileged.
sandbox-impossible = programs cannot be sandboxed here: { $remedy } If you trust them with all your files, add --no-sandbox
sandbox-only-landlock = This system forbids the sandbox, so the program runs under Landlock, which only keeps it to its own files.
sandbox-absent = This system has no sandbox, so the program can reach all that you can. In a sandboxed tournament it gets only its own folder.

## Faults of the machine

machine-sandbox-failed = a program's sandbox could not be made: { $cause }; this counts against nobody, so try again, with fewer games at once if the machine is short of memory
machine-cannot-build = { $team } could not be built: { $cause }; this counts against nobody, so leave its files in place, check the free space for temporary files ({ $temporary }) and for the results, and try again
machine-files-changed = { $path } was moved or changed during the run, and its program then failed; that game does not count, so put it back and repeat the command
machine-path-failed = cannot use { $path }: { $cause }; check that path, its permissions and the free space
machine-referee-failed = a game could not be refereed: { $cause }
machine-hand-in-changed = its files changed during the run
machine-no-longer-builds = { $team } built before, and no longer does on this machine: { $cause } This counts against nobody, so install the same compilers and libraries here, or take the new result with --update --again

## Tournaments

tournament-settings-changed = { $folder } was begun with { $what }; restore the file, or choose a new --out
tournament-other-shard = { $folder } belongs to another tournament, with { $what }; merge only shards of one file
tournament-not-there = { $folder } holds no tournament; name a folder that was a tournament's --out
results-held-open = { $file } is open in another program, such as Excel; close it and repeat this command, which plays no game twice
tournament-needs-update = { $folder } was begun with { $what }; add --update to take that in, or choose a new --out
tournament-entrant-count = a tournament takes from 1 to { $most } entrants, and this has { $found }; each source file, folder or zip in the folder is one
tournament-shard-without-seed = shards must play the same tournament, so add a secret `seed = NUMBER` to the file
tournament-too-many-games = this tournament has { $found } games in all, and the limit is { $most }; lower `games`
tournament-no-such-team = no team is called { $name }; give --again one of these: { $teams }
difference-rules = other rules
difference-limits = other limits
difference-series = another setting for series
difference-seed = other dice (its seed differs)
difference-playoff = another playoff
difference-games = other games for each pair
difference-bots = other bots
class-contested-name = More than one entrant is called { $name }: see { $labels }. Each plays by itself, under its file's name.
team-changed-ignored = The files of { $name } have changed. Add --update to play its games again.
team-changed = { $name } has changed, and plays its games again.
team-new-ignored = { $name } is new. Add --update to let it in.
team-new = { $name } is new, and joins.
team-left = { $name } is no longer there, and is withdrawn.
team-left-ignored = { $name } is no longer there. Add --update to withdraw it.
team-anew = { $name } is built and played anew.
team-mended = { $name } now finds what it lacked on this machine, and plays its games again.
difference-version = another version of { $name }
difference-more-games = more games for each pair
difference-fewer-games = fewer games for each pair
game-is-a-race = Under free turns a game is a race: nothing is paused, and the faster program fires more often.
tournament-nothing-to-play = There was nothing to play.
tournament-stopping = Letting the running games end; Ctrl-C again stops at once. The same command goes on later.
results-feedback = { $dir }/teams has a page for each team, and { $dir }/grades.xlsx a row of facts.
results-report = { $played } of { $scheduled } games are played. Open { $dir }/{ $report_file } for the standings and the replays.
results-not-built = { $name } did not build, and plays no games.
results-forfeit = { $name } { $cause }; see `battleship games { $id } --dir { $dir }`.
standings-new-team = new
standings-change = { $places } places, { $rating }
standings-clear-first = { $name } is clearly the strongest.
standings-several-first = Any of { $could_be_first } teams could be the strongest.
standings-could-be = "Could be" is where a team might finish with other luck. More games narrow it.
standings-cross-title = Points against row
playoff-bye = { $a } has a bye
playoff-round = Round { $round }: { $result }
playoff-champion = The champion is { $name }.
playoff-to-be-played = The final is still to be played: run the tournament with this --out, and no --shard.
dry-run-does-not-build = does not build
dry-run-forfeits = forfeits
dry-run-plays-seats = plays (seats dialect)
dry-run-plays = plays
dry-run-ready = { $ready } of { $all } are ready to play.
standings-columns = # | Name | Games | Won | Drawn | Lost | Forfeits | Rating | 95% interval | Could be | Change
dry-run-no-program = has no program
results-no-program = { $name } has no program that can be run, and plays no games.
tournament-which-assignment = say which assignment this is, with assignment = "NAME" in the tournament's file; there are these: { $names }
tournament-input-in-results = { $path } is where this run would write its results; move it, or choose another --out

## Downloads, rosters and marks

download-plain = Found { $count ->
        [one] 1 hand-in
       *[other] { $count } hand-ins
    }, under names that are no gradebook's.
download-of = This is a download from { $platform }, with { $count ->
        [one] 1 hand-in
       *[other] { $count } hand-ins
    }.
download-not-all-canvas = Most files are named as Canvas names them, but { $name } is not, so each file is taken for a team. If this is Canvas's download, move that out, and enter it as a [[bot]].
passed-over = Passed over { $name }: { $why }
passed-over-paperwork = it is no program.
passed-over-not-a-hand-in = it lies beside the folder of hand-ins.
passed-over-beside-files = that student has handed in files too.
passed-over-other-attempt = only the last attempt with a program counts.
class-name-refused = { $hand_in } wants to be called { $name }, which is another's name too. It keeps its own.
roster-unreadable = { $cause }; give `roster` a CSV or an xlsx file
roster-too-large = it is larger than { $most } MB, which no class's list is; keep only the students' rows
roster-too-long = it has more than { $most } students; keep only this class's
roster-not-a-workbook = it is no workbook that can be read; save it as xlsx or CSV, with no password
roster-is-no-table = it is neither a CSV nor an xlsx file; choose the list as a spreadsheet or a gradebook saves it
roster-empty = it is empty; put a row like "Student, Team" in it, and the students below
roster-no-headings = no students were found under a heading for their names, among { $headings }; put a row like "Student, Team" above them
roster-which-team = any of these columns could be the team: { $headings }; keep that heading for one, and rename or delete the rest
roster-read-as-list = Read as a list of students: { $columns }.
roster-read-as-canvas = Read as Canvas's gradebook: { $columns }.
roster-read-as-moodle = Read as Moodle's grading worksheet: { $columns }.
roster-column-name = the name from { $headings }
roster-column-team = the team from { $headings }
roster-column-no-team = no column of teams
roster-column-section = the section from { $headings }
roster-column-identifiers = the address, number or user name from { $headings }
roster-columns-unknown = There is no record of which columns were used.
roster-no-points = it has no assignment that is marked in points; set the assignment to points, and download this file again
roster-upload-again = That roster is no longer waiting here. Upload it again.
roster-cannot-be-named = class.toml is not plain TOML, so the roster's name cannot be written into it. Mend that file, and confirm again.
doubt-nobodys = { $hand_in } is nobody in the roster.
doubt-namesakes = { $hand_in } could be any of these: { $students }.
doubt-unknown-members = { $hand_in } is a group, and Canvas names only one of its members. Add a Team column to the roster.
doubt-several-hand-ins = { $students }: there is more than one hand-in ({ $hand_ins }). Exclude all but one, or mend the team column.
doubt-no-team = { $student } has no team, and no hand-in.
doubt-no-such-student = A [[team]] names "{ $typed }", who is not exactly one student of the roster.
doubt-which-student = The roster has { $row }, who may be somebody already known: { $students }.
doubt-which-team = The roster has { $student } in more than one team: { $teams }.
doubt-similar-names = The teams “{ $one }” and “{ $other }” ({ $students }) have nearly the same name, and may be one.
doubt-across-sections = “{ $team }” has students in several sections ({ $sections }). It may be one team, or one in each.
doubt-too-large = “{ $team }” has { $size } students, far more than a team usually has.
doubt-whose-work = It is not certain whose work “{ $team }” ({ $students }) goes on with. Its members come from: { $teams }.
doubt-many-leave = The roster lacks { $count } students of the class: { $students }.
doubt-work-left-behind = The versions of { $earlier } now count for nobody. These of its members are in { $team }: { $students }.
doubt-has-a-mark = { $student } has no hand-in, but has { $mark } in the gradebook. That is left as it is.
doubt-has-submitted = { $student } has no hand-in here, but the gradebook has a submission. Download the hand-ins again.
doubt-has-an-extension = { $student } has no hand-in, but has an extension in the gradebook. Mark again once that is over.
doubt-mistyped = { $typed } is not in the roster, and may be a slip for { $listed }.
visitor-team = the team's shared link
visitor-newcomer = the registration link
visitor-teacher = the teacher
visitor-download = { $name }, in a download
held-nobodys = The hand-in of { $hand_in } is of nobody in the class.
held-one-of-several = The hand-in of { $hand_in } is one of several of { $name }, which differ.
held-would-replace = The hand-in of { $hand_in } would come after version { $version } of { $name }, which may be newer.
held-namesakes = The hand-in of { $hand_in } could be of any of these: { $teams }.
held-leave-out = Leave it out
held-give-to = Make it a version of { $name }
held-take-all = Take the { $count } hand-ins that come after their teams' versions
held-take = Make it the team's newest version
held-new-team = A new team
held-give = Give it to that team
people-summary = Students: { $students }. Teams: { $teams }.
people-too-many = A class can have had at most { $most } students. Begin a new class.
people-unknown = There is no such student or team. Reload the page.
people-already-here = { $student } is in the class already. For a namesake, give another address.
people-needs-a-member = A team needs a member. Write each one's name on a line of its own.
people-in-a-team-already = { $student } is in a team already, and only the teacher can change that. For a namesake, add their address after the name.
people-namesakes = More than one student is called { $student }. Add their address after the name.
people-bad-address = That is no email address. Write it like ana@example.edu, or leave it out.
answer-one-team = It is one team
answer-two-teams = They are two teams
answer-team-each-section = One in each section
answer-no-team = It is no team
answer-is-student = It is { $student }
answer-new-student = It is somebody new
answer-in-team = In { $team }
answer-work-of = Go on with the work of { $team }
answer-no-work = Begin with nothing
answer-drop = Drop them
answer-keep = Keep them
answer-alone = They work alone
answer-own-work = Keep its own work
change-added-to = { $student } joins { $team }.
change-added = { $student } is added, with no team.
change-dropped = { $student } is dropped.
change-moved = { $student } moves to { $team }.
change-alone = { $student } now has no team.
change-corrected = { $from } is now { $to }.
change-team-renamed = The team { $from } is now called { $to }, and keeps its work.
change-team-emptied = The team { $team } has no members left. Its versions are kept.
change-judges-again = The rules or the limits change, so the versions of every team that has handed in ({ $teams }) are judged again, and the ladder begins anew.
change-of-languages = A version in a language that is not allowed stops counting, in past milestones too.
change-of-goal = The goal of { $name } becomes to { $goal }, so another of a team's versions may count.
change-of-points-by-hand = The points by hand that were given in { $name } keep their share: 3 of 5 becomes 6 of 10.
change-of-order = The milestones change their order, to: { $names }.
change-removes-a-milestone = This removes { $name }. Its marks are hidden, and come back with a milestone of the same name.
change-to-a-past-deadline = The deadline of { $name } has passed already. What was taken for it still counts.
change-outdates-marks = The marks of { $name } may go out of date. Those that are published stay until you publish again.
flag-same-code = the same code as { $others }, apart from layout and comments
flag-starter = the starter, unchanged apart from layout and comments
flag-no-source = a compiled program with no source
flag-holds-battleship = holds a copy of battleship
flag-calls-battleship = has the command `battleship join`, or uses a built-in bot of the Python package
withheld-excluded = No mark: it is excluded.
withheld-machine = No mark yet: it needs something that the marking machine lacks.
withheld-games-missing = No mark yet: its games have not all been played.
withheld-in-doubt = No mark yet: it is not certain which work is theirs.
withheld-excused = No mark: the gradebook has them as excused.
withheld-awaits-points = No mark yet: its points by hand have not been given.
withheld-moved = No mark: they were in another team at the deadline. Set their mark on the milestone's page.
marks-student = Student
marks-problem = Problem
marks-flags = To look into
marks-no-hand-in = Nothing was handed in.
marks-no-scheme = It gives no points.
marks-none-known = No hand-in is known to be theirs.
marks-none-yet = You have no mark for this yet. Your teacher knows why.
marks-not-in-the-roster = The roster does not have this student.
marks-not-final = The marks may still change
marks-has-a-draft = The gradebook has a draft that was never handed in.
marks-address = Email
marks-number = Number
marks-section = Section
marks-need-rules = `[marks]` gives points for `shooting` or `league`, but the file names no `rules`. Under the usual ones, `course`, those marks are mostly luck. Write `rules = "classic"` at the top of the file, or `rules = "course"` if you do mean those
marks-late-percent = Late (% off)
marks-version = Version
marks-comment = Comment
marks-overridden = Set by the staff: { $reason }
marks-bad-points = Give a number from 0 to { $most }.
marks-comment-too-long = A comment has at most { $most } characters. Shorten it.
marks-review-has-changed = Somebody has given this team points or a comment since you opened the page, so yours were not saved. Copy your comment, and reload the page.
marks-have-changed = The marks have changed since you opened the page, so nothing was published. Look at them again.
marks-step-mark = 1. Mark
marks-step-read = 2. Read the sources
marks-step-publish = 3. Publish
marks-step-gradebook = 4. Canvas or Moodle
marks-marked-at = The latest marking began on { $time }.
marks-needs-no-games = Its points need no games, so this is quick.
marks-publish = Publish
marks-publish-means = Each student will see their own mark, its parts, the comment and their games. Publish?
marks-publish-out-of-date = These marks are out of date. Publish them all the same?
marks-unpublished = The students see nothing of it yet.
marks-published = Published, as it stands here.
marks-published-with-changes = Published, but { $count ->
        [one] one student does
       *[other] { $count } students do
    } not see the latest yet.
marks-blanks = Students with no mark yet: { $count }.
marks-withdraw = Hide again
marks-withdraw-means = The students will no longer see these marks, and new games may then lower them. Hide them?
marks-remarks = Remarks
results-marks = { $file } has each student's mark.
results-gradebook = To enter the marks, import { $path }.
results-feedback-zip = To hand the pages out, upload { $path }.
results-flags = Look into these before you give marks:
results-absent = These have handed in nothing:
results-doubts = These are in doubt, and no mark is guessed. Mend the roster, or add a [[team]] table with `hand_in` and `students` or `exclude`:
results-withheld = The marks of these teams or students are left blank:
results-excluded = { $name } is excluded, and plays no games.
results-little-room = These rules leave little room for skill: `expert` needs only { $shots } shots fewer than the starter. To tell programs apart, use rules = "classic".
results-taken-in = What was taken in:
results-advice = Bear in mind:
results-moodle-order = In Moodle, upload the worksheet first and the feedback after it, and tick “Allow updating records that have been modified more recently in Moodle than in the spreadsheet”. Without that, Moodle skips marks.
results-doubts-of-a-class = These are in doubt; see the People page:
dry-run-excluded = is excluded
dry-run-pages = { $dir }/teams has a page for each team.
team-forfeit-in-game = Its first forfeit: game { $game }, against { $opponent }
team-forfeit-in-check = It forfeited the game in which it was checked
team-forfeit-in-measure = It forfeited against fleet { $fleet } of its measure
team-mean-shots = It needs { $mean } ± { $reach } shots to sink a fleet, measured on { $fleets } fleets with the luck taken out.
team-level = It aims like the built-in bot { $level }.
team-level-between = It aims at least like the built-in bot { $low }, and at most like { $high }, which is stronger.
team-level-at-most = It aims at most like the built-in bot { $high }.
team-level-none = That is more than any built-in bot needs.
team-fleets-forfeited = It did not finish against { $forfeits } of { $fleets } fleets: it forfeited, or gave up. Those are not in its mean, so mend that before its aim.
team-mark-out-of = { $points } of { $most }
team-mark-plays = It finished { $finished } of { $games } games, in the league and in its measure. Those that an opponent cut short do not count.
team-mark-shooting = Its { $mean } shots are { $percent }% of the way from the starter's { $starter } to expert's { $expert }. It sank { $fleets_sunk } of { $fleets } fleets.
team-mark-not-measured = It sank too few fleets to be measured.
team-mark-league = It won { $points } of { $games } points.
team-mark-walkover = It had no opponent, so this goes by the games that it finished.
team-mark-goal-met = It meets the goal.
team-mark-goal-missed = It does not meet the goal.
team-mark-by-hand = Given by the teacher, on reading its source.
team-mark-percent-off = −{ $percent }%
team-mark-late = It was handed in after the deadline.
grades-heading = { $column }
grades-built = { $built }

## A class and its site

deadline-unreadable = write the deadline like "2027-01-15 23:59 Europe/Madrid"
deadline-day-or-month = either number could be the day or the month; begin with the year, as in 2027-03-02
deadline-without-zone = the deadline needs its time zone; add one like Europe/Madrid, America/Lima or -05:00
deadline-unknown-zone = { $zone } is no time zone that this machine knows; write one like Europe/Madrid, America/Lima or -05:00
class-file-intro = A class's settings. Change them here or on the site, which takes them in as it runs.
    Any key of a tournament's file may be added.
class-file-deadline = The last minute in which teams may hand in, with its time zone, and how often they may each day.
class-file-roster = Your students, with a column of teams. You can also upload it on your page.
class-file-rules = Skill shows under "classic": a strong bot needs 20 shots fewer than the starter.
    Under "course" it needs 2 fewer, and luck decides most games.
class-file-limits = The seconds for each move, and the megabytes for each program.
class-file-final = When a milestone is marked: the games of each pair, and how many teams reach the final.
class-file-marks = The points: for finishing its games, for needing few shots, and for beating the others.
class-with-submissions = a class's teams hand in on its site; remove `submissions`, and take a download in on the teacher's page
class-needs-sandbox = a class's site runs whatever is sent to it, so it opens only with the sandbox, which cannot be made here. { $remedy }
class-not-there = { $folder } holds no class; make one with `battleship class new`
class-folder-in-use = { $folder } holds something else already; name a new folder
class-still-judging = it is not yet known which version these teams play with: { $teams }. Repeat this once the site has judged and measured their versions, or pick a version on each one's page
import-done = New versions: { $versions }.
import-nothing-new = { $name } has no new program in it.
import-new-version = { $name } has its first version, from { $hand_in }.
import-some-wait = Some hand-ins wait for your answer, on the People page.
site-not-found = There is nothing here. The address may be mistyped, or out of date.
site-machine-failed = The server has failed, through no fault of yours, and nothing was changed. The teacher's page says why. Try again later.
site-pick-does-not-play = A version that was not built, or is withdrawn, cannot be chosen.
site-you-are-excluded = The teacher has excluded this team.
site-too-late = The deadline was { $deadline }. Only the teacher can extend it.
site-too-many-today = A team may hand in { $most } times a day. You can still run your program, and hand it in tomorrow.
site-team-disk-full = With this, your team's versions would take more than { $most } MB. Delete the files of old versions on your team's page, and hand in only the source.
site-files-are-needed = These files must stay: their version is in use, waits for its verdict, or is being kept for the teacher.
site-too-many-teams = A class has at most { $most } teams.
site-too-many-members = A team has at most { $most } members.
site-needs-a-reason = Give the reason.
site-extension-not-later = An extension must be later than the class's deadline.
site-bad-name = The name { $fault }.
site-name-taken = Another team is called { $name }. Choose another name.
class-made = The class is in { $dir }. Run `battleship class open { $dir }`, and its site leads you through the rest.
class-backed-up = { $copy } is a whole copy. To restore it, open it as you would the class.
class-backed-up-but = { $copy } has all the rest. To restore it, open it as you would the class.
class-backup-lacks-path = class.toml names { $path }, a path that leads outside the class's folder. The copy needs it there too, so keep it some other way.
class-backup-lacks-class = { $path } is another class or an earlier copy, and was left out.
class-backup-failed = no copy was made: { $cause }
class-backup-misses = the class needs { $path }, which is missing
class-backup-loop = it is a link to a folder that holds it
class-never-opened = the links need the site's address; run `battleship class open { $dir }` first
class-teachers-link = The teacher's link, which you should keep to yourself: { $link }
class-own-certificate = The site has a certificate of its own, so browsers warn of it. `submit` checks it by the link.
class-only-this-machine = Only this machine can reach it. For your students, open it with --web 0.0.0.0:{ $port }.
class-stays-open = The site is open until Ctrl-C.
class-with-team-tables = The [[team]] tables of class.toml are passed over. On a class's site, settle doubts on the People page, and exclude a team on its own page.
class-has-doubts = Doubts about the roster: { $count }. Settle them on the site's People page.
class-has-no-live-games = Nobody can connect or play live on this site: { $cause }. Mend that, or move the folder live-games aside, and open the site again.
class-awaiting-choices = Waiting for the verdicts and the measures that decide which version these teams play with: { $teams }.
class-lacks-the-windows-program = Teams on Windows have no program to download from this site. Put battleship.exe, from the Linux or the Windows archive, beside the site's own program.
site-lacks-the-windows-program = Students on Windows can use this site, but it has no battleship.exe for them to download. Whoever hosts it can add that.
tls-unusable = { $file } cannot be used for HTTPS ({ $cause }); give a certificate and its own private key, both in PEM
submit-not-a-link = that is no link to a class; paste the whole of the one that your teacher gave you, and then name the program
submit-not-a-teams-link = that link is not a team's; open it in a browser
submit-wrong-certificate = { $url } has another certificate than the link expects, so nothing was sent; check that you have pasted the whole link, or ask your teacher for it again
submit-unreachable = { $url } does not answer: { $cause }. Check your connection, and that the site is open; sending the same files again is harmless
submit-unreachable-by-proxy = { $url } does not answer through the proxy { $proxy }: { $cause }. If the site is on your own network, add its host to NO_PROXY; sending the same files again is harmless
submit-strange-answer = { $url } has answered { $status }, and not as a class's site does; try again, or tell your teacher
submit-not-sent = nothing was handed in
submit-received = The site has it, as version { $version }.
submit-verdict-unknown = version { $version } is handed in, and your page will show its verdict. For now: { $cause }
submit-does-not-play = version { $version } does not play
submit-chosen = Your team plays with version { $number }.
submit-not-chosen = Your team still plays with version { $number }. You can change that on its page.
submit-being-measured = Its shots are being measured. Follow that on your page at { $url }, or add --measure.
submit-misses-the-goal = version { $version } is handed in, but does not meet the goal
submit-counts = The version that counts for it is { $number }.
submit-watch-the-run = Watch the game at { $url }
submit-only-tried = Nothing has been handed in. To do that, leave out --try.
submit-add-late = { $advice } To do so, add --late.
submit-run-fails = the program fails on the site; see the findings
verdict-queued = { $ahead ->
        [0] next in the queue
       *[other] in the queue, behind { $ahead }
    }
verdict-building = being built
verdict-checking = being checked
verdict-no-program = has no program
verdict-not-built = does not build
verdict-forfeits = fails when it plays
verdict-plays = plays
verdict-outdated = to be judged anew
verdict-measuring = Measuring its shots: { $done } of about { $total } fleets.
verdict-failures = fails { $percent }% of its measured games
verdict-not-yet-measured = It takes over once it has been measured, if it fails no more often than the version in use.
verdict-fails-more-often = It fails more often than the version in use, so it has not taken over. Giving up counts as failing. It can still be picked.
verdict-meets-the-goal = meets the goal
verdict-meets-the-goal-of = meets the goal of { $name }
verdict-misses-the-goal = does not meet the goal
verdict-wrong-language = in a language that is not allowed
state-plays = { $count ->
    [one] plays
   *[other] play
}
state-newest-fails = { $count ->
    [one] plays with an older version
   *[other] play with an older version
}
state-fails = { $count ->
    [one] fails
   *[other] fail
}
state-waiting = { $count ->
    [one] awaits a verdict
   *[other] await a verdict
}
state-absent = no hand-in
state-excluded = { $count ->
    [one] excluded
   *[other] excluded
}
state-lacks = { $count ->
    [one] lacks something
   *[other] lack something
}
state-meets-the-goal = { $count ->
    [one] meets the goal without playing
   *[other] meet the goal without playing
}
state-misses-the-goal = { $count ->
    [one] does not meet the next goal yet
   *[other] do not meet the next goal yet
}
site-too-busy = The site has too many uploads in progress. Try again in a moment.
site-only-https = This site speaks only HTTPS. Open its link as it was given, with https:// in front.
site-only-late = Every deadline has passed, but late work is still taken, at a price. Hand it in as late work.
site-request-failed = This request has failed in the server. The rest of the site still works.
site-too-many-requests = That is too many requests. Wait a few seconds.
site-other-origin = Only this site's own pages may ask this.
site-unknown-origin = The site does not know the address of the page that sent this, so nothing was changed. If that page is your class's, tell your teacher to give its address to `battleship class open` with --url.
site-needs-a-link = To come in, open the link that your teacher gave you.
site-unknown-link = This link is incomplete, has been replaced, or is of somebody who has left the class. Ask your teacher for yours.
site-not-done = That could not be done
site-no-answer = The site has not answered. What you typed is still here, so try again in a moment.
site-back = ← Back
site-previous = ← Previous
site-next = Next →
site-my-team = My team
site-teams = Teams
site-log = Log
site-register = Register your team
site-register-once = Only one of you should do this. Each member has a link of their own.
site-deadline = The deadline is { $deadline }.
site-uploads-left = { $count ->
        [0] No more hand-ins today.
        [one] 1 hand-in is left today.
       *[other] { $count } hand-ins are left today.
    }
site-kit = The kit
site-kit-holds = To work on your own computer: the statement, the guide, the protocol and a program that already plays, in:
site-your-link = Your link
site-link-is-a-key = Keep it to yourself. Whoever has it can hand in under your name.
site-link-has-ended = This browser is no longer signed in. Open your link again. If it has been replaced, ask your teacher for your new one.
site-from-a-terminal = To hand in from a terminal:
site-drop-here = To hand in files from your computer, drop them in this box: a file, several, a folder or a zip.
site-choose-files = Hand in files
site-choose-folder = Hand in a folder
site-hand-in = Hand in
site-upload-failed = The upload was cut short. Send it again; if it did arrive, it does not count twice.
site-upload-too-large = An upload may have { $most } MB and { $files } files. Send only the source, without what the compiler or the editor has made.
site-file-too-large = This form takes up to { $most } MB and { $files } files. See that you have chosen the right file.
site-too-many-uploads = Too many uploads are in progress. Let them end, and try again.
site-no-file = No file was sent. Choose your program first.
site-bad-file-name = { $name } is there twice, or its name is too long. Rename it, or send a zip.
site-no-version = Nothing has been handed in yet.
site-no-live-games = This site has no live games just now. Tell your teacher, whose page has the cause.
site-version = Version { $number }
site-progress = Progress
site-whole-verdict = The whole verdict, with its logs, results and review
site-plays-with = Plays with version { $number }
site-provisional = provisional
site-provisional-means = That is provisional, as it has played few games.
site-picked = Version { $number } has been picked, so a newer one does not replace it.
site-unpick = Let newer versions take over
site-pick = Play with this
site-chosen = on the ladder
site-history = Versions
site-chart-shots = Shots to sink a fleet; fewer is better
site-chart-rating = Rating
site-chart-intervals = Each bar shows where the true figure may lie. Where two bars overlap much, the difference may be luck.
site-shots = { $shots } shots
site-verdict = Verdict
site-source = Source
site-read-the-source = Read its source
site-download = Download
site-not-shown = This is no text, or is too long to show. The download has it.
site-machine-fault = A fault of the machine, at { $time }. Pass this on to whoever hosts the site:
site-queue = The queue:
site-ladder-rests = The ladder rests until something changes.
site-ladder-plays = The ladder is playing.
site-ladder-means = A version is provisional until it has { $games } games against those that play now. These standings do not count for marks.
site-all-links = Download every student's link
site-add-team = Add a team
site-team-name = The team's name
site-members = Its members, one on each line, by name or address. Whoever is in another team leaves it.
site-open-registration = Let teams register themselves
site-close-registration = Close the registration
site-registration-link = Whoever has this link can register a team:
site-import = Take in a download
site-import-means = A zip from Moodle, Canvas or the like. A hand-in that is nobody's, or whose team has a version already, waits for your answer.
site-import-needs-a-zip = That is no zip. Choose the download as the gradebook gave it.
site-import-for = Take it in for { $name }
site-for-the-teacher = For the teacher
site-to-the-teachers-forms = Give it an extension, or exclude it
site-rename = Rename
site-own-deadline = Write its own deadline like { $example }. Leave it empty for the class's.
site-extensions = Extensions
site-extend = Set the deadline
site-reason = The reason to exclude it
site-exclude = Exclude
site-readmit = Let it back in
site-play-again = Build and play it anew
site-play-again-means = It will be built, checked and measured anew, and begin again on the ladder.
site-play-in-the-browser = You can also play by hand, in the browser.
site-replace-link = Replace its members' links
site-replace-link-means = The old link stops working, and all who came in by it are signed out.
site-log-holds = Who has handed in, who has changed, and what the staff have done or read.
site-log-is-empty = Nothing has happened yet.
marking-plays-fresh-games = Each team's version plays fresh games against every other. Nothing from the ladder counts.
marking-begin = Work out the marks
marking-update = Update the marks
marking-afresh = Play every game anew
marking-failed = It has stopped before its end.
marking-final-is-in-the-standings = Show the final from the Standings, where nothing is private
site-projector = The final, for the projector
site-downloads = All downloads
site-too-many-assistants = A class has at most { $most } assistants.
site-not-your-team = You are no longer in that team, so nothing was handed in. Reload the page.
site-not-understood = There is no such page or game, or the form was incomplete. Nothing was changed.
site-people = People
site-students = Students: { $count }
site-search = Name or team
site-nobody-passes = Nobody is like that.
site-filter = Show
site-alone = No team
site-dropped = dropped
site-unlisted = not in the roster
site-in-section = Section { $section }
site-all-sections = All sections
site-doubts = Doubts: { $count }
site-doubts-mean = Nothing is guessed. Until you answer, any mark that hangs on a doubt stays blank.
site-doubts-wait = Doubts that wait for the teacher's answer: { $count }
site-put-in-a-team = Put them in a team
site-roster = Upload a roster
site-roster-in-use = The roster is { $file }.
site-roster-means = Your list of students, as CSV or xlsx, or the gradebook's export from Canvas or Moodle
site-roster-preview = See what it would change
site-roster-confirm = Use this roster
site-cancel = Cancel
site-roster-doubts-mean = These change nothing yet. You can answer each once the roster is in use.
site-roster-changes = Changes: { $count }
site-begin-with-a-roster = Upload your list of students
site-add-student = Add a student
site-student-name = Name
site-assistants = Assistants: { $count }
site-assistants-mean = An assistant follows the teams of their sections, reads their code, picks or withdraws versions, gives extensions, excludes, and gives and sets their marks. They cannot publish, or change people or settings.
site-assistant-sections = Only these sections; tick none for all
site-add-assistant = Add an assistant
site-assistant-exists = { $name } is an assistant already, of other sections. Use another name, or remove them first and send them their new link.
site-remove-assistant = Remove
site-remove-assistant-means = Their link stops working.
site-dormant-team = { $name } (no members)
site-dormant-means = This team has no members, so it is on no ladder and in no marks. Its versions are kept: move a student into it to bring it back.
site-dropped-means = This student has been dropped. Their link opens nothing, and they get no mark.
site-move-means = Move them to another. Versions stay with the team that handed them in.
site-move = Move
site-bring-back = Bring back
site-their-link = Their link
site-replace-their-link = Replace their link
site-drop = Drop from the class
site-drop-means = { $student } loses their team's pages and gets no mark. You can bring them back. Teammates whom they registered get new links, which you must send them.
site-anothers-page = That page was of another link or another team than the one that this browser has now, so nothing was done. Open your own link again, and repeat it.
site-anothers-tab = This page is out of date: another link has been opened in this browser, or your team has changed. Open your own link again.
site-withdrawn = withdrawn
site-withdraw = Withdraw
site-restore = Restore
site-delete-files = Delete its files
site-delete-files-means = Delete this version's files for good? It keeps its results, and cannot be chosen again.
site-files-deleted = files deleted
site-members-yourself-first = Its members, one on each line, yourself first
site-registered = The team is registered. Each of you comes in by the link that your teacher gives you.
site-pass-this-on = The link of { $name }. Pass it on to them alone:
site-shared-link-means = Its members can still come in by a link that they share, which does not say who is who. It ends by itself when one of them leaves.
site-end-shared-link = End the shared link
site-lack-for-the-team = This hand-in does not count towards the day's limit, and the teacher sees it on the class's page.
site-lack-for-the-staff = Whatever is installed counts once the site has been restarted. Until this version plays, or you settle this, the team's mark stays blank.
site-own-fault = It is the team's own fault
site-lack-is-own = The teacher has settled that what it lacks was the team's to hand in, so it counts as one of that day's hand-ins.
site-machines-fault = Undo: the machine should have it
site-pick-forfeits = This version forfeited its check. If you pick it, it is the one that counts, and no newer one replaces it until you undo that.
site-pick-too-late = That milestone's deadline has passed, or came before this version. Only the teacher can pick it now.
site-pick-this = Pick
site-teachers-player = Teacher
site-connect = Play from your own computer
site-connect-means = Save battleship in your project's folder, and start it there from a terminal. Then run your program as you always do, even under a debugger. These games count for no rating and no mark.
site-connect-no-windows = This site has no battleship for Windows yet. Ask your teacher for it.
site-connect-opponents = It meets a built-in bot. Add --against and a level, such as expert, or another team's name.
site-program-for = Download battleship for { $system }
site-takes-no-late-work = No late work is taken for that just now, so nothing was handed in. Hand it in as usual, for the next milestone.
site-late-costs-more = Another day has begun, and late work now costs { $percent }% of the mark. Nothing was handed in. Reload the page to hand in at that price.
site-late-heading = Hand in late for { $name }
site-late-means = The deadline was { $deadline }. If this version counts, the whole mark loses that share. You can go back to one that came on time, under Milestones.
site-late-already-met = Version { $number } came on time and already meets the goal, so late work may lower your mark.
site-late-button = Hand in late, for { $percent }% off the mark
site-statement = Statement
site-marks = Marks
site-settings = Settings
site-save = Save
site-milestones = Milestones
site-teams-page = The team's page
site-version-counts = Version { $number } counts
site-version-for = The version that counts for { $name }
site-newest-that-meets = The newest that meets it
site-bot-means = This is a bot from the class's settings. It plays on the ladder, and is in no mark and no final.
site-next-milestone = The next milestone is { $name }.
site-download-the-kit = Download the kit
site-watch-the-failure = Watch the game that it failed
site-latest-game = The latest game
site-level = Version { $number } sinks a fleet in { $mean } ± { $reach } shots.
site-go-in = Go on to the class
site-come-in = Come in by your link
site-signed-out = You have signed out
site-signed-in-already = You are signed in already, and stay so. This link is for students who have no team yet. To use it, sign out first, or open it in a private window.
site-form-too-large = That form has more text than the site takes, so nothing was changed. Shorten it.
site-links-replaced = { $count ->
    [one] The old link no longer works. Send this new one:
   *[other] The old links no longer work. Send each student their new one:
}
site-none-left-before-the-deadline = A team may hand in { $most } times a day, and the deadline is today, so you have no hand-ins left for it. You can still pick one of the versions that you have handed in.
site-extended-to = Extended to { $deadline }
deed-added = Added
deed-renamed = Renamed from { $from } to { $to }
deed-members = Its members set to: { $names }
deed-excluded = Excluded: { $reason }
deed-readmitted = Let back in
deed-link = Link replaced
deed-extended = Deadline extended to { $deadline }
deed-extension-removed = Back to the class's deadline
deed-again = Played again
deed-source = Source of version { $version } read
deed-logs = Verdict and logs of version { $version } read
deed-imported = { $file } taken in. New versions: { $versions }
deed-registration-opened = Registration opened
deed-registration-closed = Registration closed
deed-began-marking = Began a marking
deed-roster = { $file } made the roster
deed-handed-in = Version { $version } handed in
deed-handed-in-late = Handed in version { $version } late
deed-picked = Version { $version } picked
deed-unpicked = Newer versions take over again
deed-withdrew = Version { $version } withdrawn
deed-restored = Version { $version } restored
deed-files-deleted = The files of version { $version } deleted
deed-link-of = The link of { $name } replaced
deed-shared-link-ended = The team's shared link ended
deed-assistant-added = { $name } made an assistant
deed-assistant-removed = { $name } removed as an assistant
deed-own-fault = What version { $version } lacks is the team's own fault
deed-machines-fault = What version { $version } lacks is the machine's to have
deed-gave-points = Gave version { $version } { $points } points by hand
deed-commented = Commented on version { $version }, and gave no points
deed-set-mark = Set the mark of { $student } to { $total }: { $reason }
deed-unset-mark = Gave { $student } their team's mark again
deed-published = Published the marks
deed-unpublished = Hid the marks again
deed-settings = The settings changed
kit-statement-file = statement.txt
kit-task = Write a program that plays Battleship, and sinks a fleet in as few shots as it can.
kit-rules = The rules
kit-limits = The limits
kit-sandbox = It runs on Linux, in a folder of its own, with no network and no keyboard.
kit-handing-in = Handing in
kit-uploads = You may hand in { $count } times a day, and { $most } MB each time.
kit-chosen = A new version counts once it has been measured, if it fails no more often than the one in use. You can also pick one yourself.
kit-marks = "Plays" is for finishing its games, "Shooting" for needing fewer shots than the starter, and "League" for its points against the other teams.
kit-compilers = What builds and runs it
kit-class-file = What this class asks of a program, for `battleship check --class class.toml`.
kit-languages = These languages are allowed: { $allowed }.
kit-own-statement-file = statement.md
kit-own-task = Your teacher's statement is in { $file }.
kit-starter-plays = { $file } already plays, so begin with that.
kit-commands = A program talks to the server through files, as { $protocol } explains.

    Try it as the class's site will:    battleship check { $file } --class class.toml
    Measure it:                         battleship eval { $file } --class class.toml
    Hand it in on your page, or with:   battleship submit LINK { $file }

    Those commands need battleship, which your team's page offers under "Play from your own computer".
kit-libraries-file = libraries.txt
kit-libraries = On the class's site, a program can use its language's standard library, and those below. Nothing is downloaded for it, so hand in any other with your files.
kit-guide = { $guide } shows how to debug and improve it, and { $libraries } says which libraries the site has.

## Commands

games-still-running = game { $id } is still running, so its fleets are secret; try again when it is over, or stop its server
games-no-such-game = there is no game { $id }; `battleship games` lists them
solo-new-record = A new record!{ " " }
solo-best-scores = { $cheer }Best with this board and these ships: { $list }
solo-score-not-kept = This score is not kept ({ $why }). --state names another folder.
file-damaged = { $file }: { $error }
play-games-not-kept = These games will not be kept ({ $why }). --state names another folder.
play-unfinished-game = a game was left unfinished under { $was }; start with those rules to go on with it, or add --fresh to give it up
play-list-later = To list your games later: battleship games --state "{ $state }"
play-ctrl-c-stops = Ctrl-C stops it.
check-name-a-program = name a program, as in: battleship check bot.py
check-your-program = Your program
check-playing = Playing the built-in bot { $check_opponent }, which takes its time in the last game.
check-progress = Game { $number } of { $games }: { $shots } shots
check-games-kept = The games are kept: see `battleship games --dir { $out }`.
check-would-forfeit = it would forfeit in a tournament
check-passed = It finished every game, and would not forfeit.
check-passed-with-findings = It would not forfeit, but see the findings above.
check-game = Game { $id }: { $result }, after { $shots ->
    [one] one shot
   *[other] { $shots } shots
}.
demo-no-temporary-folder = cannot make a temporary folder: { $cause }; set TMPDIR to a writable one
demo-intro =
    A server and two teams, { $first } and { $second }, are starting. They talk only through files.
    These are { $first }'s handshake, first ship and first shot:
demo-no-game = the server stored no game
demo-whole-game = The whole game (x hit, # sunk):
demo-process-failed = a process of the demo failed
demo-server-stopped = the server stopped before the game did
eval-out-without-program = --out keeps a program's games; name a program
eval-all-forfeited = a program forfeited every game; see the findings
eval-does-not-build = { $name } cannot be measured until it gives a program that runs
eval-title = { $bot } under { $name }: { $games } games from seed { $seed }
games-none = No games.
games-running = running
games-superseded = { $result }; superseded
games-only-newest = These are the first { $limit }; --limit shows more.
games-title = Game { $id }, { $began } UTC
games-fleet-completed = { $name } fired with ships missing, and the server placed them.
init-cannot-write = cannot write { $path }: { $cause }; choose a folder that you can write in
init-done =
    Wrote { $written } files, and left { $kept } that were there already.

      manual/README.md           play either side by hand
      examples/python/bot.py     a starter bot; try: battleship check examples/python/bot.py
      examples/                  the same in C++, Java, JavaScript and C#
      examples/tournament.toml   try: battleship tournament examples/tournament.toml --out results
join-score = In all: { $won } won, { $drawn } drawn, { $lost } lost.
join-seat-without-dialect = --seat belongs to the seats dialect; add --dialect seats
kata-wrong-commands = { $wrong } wrong command(s); see above
merge-duplicates = { $duplicates } duplicate games were ignored.
merge-missing = { $missing } games are missing: { $named }; merge their shards too, or run the tournament with this --out
review-no-battle = { $name } has not reached a battle yet; `battleship games ID` says why
review-no-such-team = no team is called { $wanted }; there are: { $some }
serve-seats-with-play = the seats dialect has only two players, so the pages cannot play in it; leave out --play or --dialect
solo-ship-twice = --ships names a ship twice, but there is only one of each; name each once
web-no-such-folder = there is no folder { $dir }; name a server's --dir or a tournament's --out
eval-better = It is better than { $name }.
eval-worse = It is worse than { $name }.
eval-unclear = It is unclear which is better. If the difference is as it seems, --games { $games_needed } would settle it.
eval-forfeits = Forfeits: { $forfeits }
file-unreadable = cannot read { $file }: { $cause }; check its name and its permissions
file-too-large = { $file } is over 1 MiB; check that it is the right file
input-too-large = input in UTF-16 may have at most 1 MiB; send it in UTF-8
no-home-folder = you have no home folder
rules-not-found = there is no preset or file called { $name }; choose one of { $presets }, or a TOML file
play-see-again = See it again: battleship replay { $id } { $flag } (or review)
play-game-not-kept = This game is not kept ({ $why }). --state names another folder.
program-needs-a-clock = a tournament always has a clock; give a --move-timeout and a --start-timeout above zero and up to a day
program-not-found = cannot find { $line }; check its name, or if it is a command, write: battleship { $subcommand } -- { $line }
program-several-words = give one file or folder, or put -- before a command, as in: battleship { $subcommand } -- { $line }
path-not-found = cannot find { $shown }; check its name
needs-a-terminal = this game needs a terminal; solo and kata can read a pipe
web-watch-at = Watch at { $url }
web-play-at = Play at { $url }
web-cannot-listen = cannot listen on { $address }: { $cause }; choose another port
web-stays-up = The pages stay up until Ctrl-C.
web-connect-with = Each team runs: battleship connect { $url }
web-lab-at = For the projector, with the buttons for rounds: { $url }
games-rejected-again = , again and again
games-rejected = { $name }: { $request } was rejected{ $again }: { $message }: { $detail }
games-forfeit = { $name } forfeits: it { $cause }{ $detail }.
program-output =
    { "  " }Its output ends:
    { $shown }
games-columns = ID | Began (UTC) | First | Second | Rules | Shots | Result
progress-built = Built { $done } of { $total } programs.
progress-checked = Checked { $done } of { $total } programs.
progress-played = Played { $done } of { $total } games.
progress-playoff = Playing the final; games so far: { $done }.
progress-measured = Measured { $done } of { $total } fleets.
progress-time-left = About { $time } left.
progress-waiting = Waiting for { $teams }.
check-debugging = Playing that game again with a build for debugging, to find the line.
check-conditions = Rules: { $rules }, on { $grid }. Limits: { $limits }
demo-your-team = Your team
demo-teams-link = A student's link: { $link }
demo-you = You
demo-milestone = Milestone { $number }
demo-comment = It is clear and it works. Give the loop that fires a function of its own.
replay-same = This run is the same as the first: the same fleet, and the same shots ({ $shots }).
replay-other-fleet = This run first differs in its fleet. If you have not changed that code, seed its random numbers with BATTLESHIP_SEED.
replay-other-shot = This run first differs at its shot { $number } (move { $move_number }): { $now } now, and { $then } then. If you have not changed that code, seed its random numbers with BATTLESHIP_SEED.
replay-goes-on = This run fires the same shots as the first ({ $shots }), and goes on where that one ended.
replay-ends-sooner = This run fires the same first shots ({ $shots }), and then ends sooner than the first run did.
too-many-failed-games = one run keeps only its first { $most }
failed-game =
    Game { $id } is kept.
    { "  " }See it:    { $show }
    { "  " }Repeat it: { $repeat }
failed-other-games = These are kept there too, each with the program's side: { $ids }
failed-games-not-kept = Not every failed game is kept ({ $why }). With --out, all games are kept.
replay-which-side = say which side the program plays: --side first for { $first }, or --side second for { $second }
replay-has-no-seed = That game gave its players no BATTLESHIP_SEED, so only the fleets and the opponent's shots are the same.
replay-has-no-memory = That game was part of a series. The program's memory of the earlier games is not kept, so it begins with none.
replay-no-such-move = game { $id } has only { $all } moves; give a --move up to that
check-playing-again = Playing game { $id } again, with its seed, its fleets and its opponent's shots.
check-passed-again = It finished that game, and did not forfeit.
check-shows-little = So few games ({ $games }) show little: a program that fails { $percent }% of its games would pass them half of the time. `battleship eval` plays many more.
check-stops-after-its-goal = It does not finish its game, which this milestone does not ask for.
check-misses-the-goal = it does not meet the goal
serve-replay-alone = --replay has its own opponent, and keeps no game to show; leave out --opponent and --web
serve-replay-seed = Give your program the environment variable BATTLESHIP_SEED={ $seed }
serve-replay-ready = Ready. Start your program in { $mailbox }: each handshake begins game { $id } again, with no clock. Ctrl-C stops this.
transcript-none = game { $id } has no transcript; only the games of programs that check, eval, play or a competition has run have one, and those that came through connect
transcript-title = Game { $id }: { $name }, with BATTLESHIP_SEED={ $seed }
transcript-legend = > a request, after the time that it used   < a reply   | what the program printed
transcript-out-of-time = It was stopped after { $used } without the request that was due.
transcript-left-out = [A part is left out here, as the transcript would be too long.]
transcript-title-without-a-seed = Game { $id }: { $name }
game-file-unreadable = { $file } is not a game from a class's site; download it again, or name a folder of games
game-file-of-another-game = { $file } holds game { $found }; give that number
game-file-lacks-the-game = { $file } has no game { $id }; `battleship games { $file }` lists those that it has
games-neither-id-nor-folder = { $word } is neither a game's number nor a folder; `battleship games` lists the numbers
games-none-pass = No game is like that.
games-download = { $count ->
    [one] Download this game
   *[other] Download these { $count } games in one file
}
games-run = run
games-challenge = challenge
games-all = All
games-all-opponents = All
games-lost = Lost
games-failed = Lost by a failure
games-version = Version
games-result = Result
games-filter = Filter
games-own-failure = its own failure
no-such-program-or-level = cannot find { $word }; give a file, a folder, or a built-in bot: { $levels }
play-does-not-build = { $name } cannot play until it gives a program that runs
eval-baseline-shots = { $name }, on the same fleets, in shots: { $shots }
eval-baseline-duels = { $name }, against the same opponent: { $wins } won, { $draws } drawn, { $losses } lost
eval-difference = Difference: { $mean } { $unit } (95% interval { $low } to { $high })
eval-in-shots = shots
eval-in-points = wins in 100 games
eval-built-in-bots = The built-in bots need: { $means }
eval-little-room = Little skill can show under these rules: expert needs only { $shots } shots fewer than the starter. Try --rules classic.
eval-remembers-nothing = { $bot } learns its opponent, but here it remembers nothing from one game to the next. Add --series 100 to meet it at its full strength.
eval-opponent-forfeits = Forfeits of { $opponent }, which count as wins against it: { $forfeits }

## Help and mistakes in a command line

help-battleship = Battleship through files: a server, its clients, and games for the terminal.
help-for-players = For players
help-for-students = For students who write a bot
help-for-teachers = For teachers
help-for-everybody = For everybody
help-usage = Usage
help-commands = Commands
help-arguments = Arguments
help-options = Options
help-running = Running the program
help-examples = Examples
help-default = default: { $value }
help-choices = one of: { $choices }
help-exit-codes =
    Exit codes:
      0    done, whoever won
      1    it could not be done; one line says why
      2    the command line is wrong
      130  interrupted before the end
help-placeholder = { $word }
help-help = Print this help
help-version = Print the version
help-lang = The language: en or es [default: the system's; for serve's DETAIL lines, en]
help-any-rules = A preset (course, no-touch, kata, solo, classic) or a TOML file
help-any-turns = Who fires next, instead of what the rules say
help-any-seed = Repeat every random choice
help-any-dir = The mailbox: the folder that holds in/ and out/
help-any-state = Where games are stored [default: DIR/.battleship]
help-any-mine = Your own games of `battleship play`
help-any-json = Print JSON
help-any-id = The game, as `battleship games` lists it
help-any-web = Serve the spectator pages: a port on this machine only, or HOST:PORT
help-any-no-spoilers = Print no result, so that the projector can
help-any-hand-in = A source file, an executable, a folder or a zip
help-any-command = Instead: the command that starts it, as you would type it in its folder
help-any-class = Use the rules in this file from your class's kit
help-check-class = Use the rules, the limits and the goal in this file from your class's kit
help-eval-class = Use the rules and the limits in this file from your class's kit, and say what the result is worth in points
help-any-move-timeout = The time for each move
help-any-start-timeout = The time from launch to handshake [default: 10s, or the move's if that is longer]
help-any-memory-mb = The memory for all its processes together
help-any-read = Another path that it may read
help-any-dialect = What it speaks [default: standard]
help-any-tokens = What tokens look like [default: uuid, or numeric in the seats dialect]
help-any-no-pause = Let it run while it waits for its opponent
help-any-no-sandbox = Let programs reach all that you can
help-any-replay = Play this stored game again, with the same seed, fleets and opponent's shots
help-any-from = The folder that holds that game, or its file from the class's site [default: your failed games]
help-any-side = Which side of that game is yours, if both were programs
help-check = Try a program as a tournament would, and say what is wrong with it
help-check-games = How many games. It stops at the first forfeit
help-check-out = Keep all the games in this folder, for `games` and `replay`
help-check-json = Print the forfeits and the findings as JSON
help-check-dir = The folder of a COMMAND, which runs in a copy of it
help-check-milestone = With --class, check the goal of this milestone, and not of the next
help-class = Open a site where teams hand in for themselves, and see the verdict
help-new = Make a class's folder, with a class.toml to edit
help-new-dir = The class's folder
help-new-roster = Your students and their teams: a CSV or xlsx, or the export of Canvas or Moodle
help-open = Serve its site until Ctrl-C, and print the teacher's link
help-open-dir = The class's folder
help-open-web = A port on this machine only, or HOST:PORT, which serves only HTTPS
help-open-url = What the links begin with, as behind a proxy [default: this machine's address]
help-open-certificate = The site's certificate with its chain, in PEM [default: one of its own]
help-open-key = That certificate's private key
help-open-new-link = Give the teacher a new link, and end the old one's sessions
help-links = Print each team's link, as a CSV
help-links-dir = The class's folder
help-backup = Copy it whole, even while it is open
help-backup-dir = The class's folder
help-backup-copy = A new folder, which can itself be opened
help-completions = Print a script that completes commands and flags in a shell
help-completions-shell = Which shell. Put the example's line in its start-up file
help-demo = Watch a real server and two real clients play a game in a temporary folder
help-demo-bot = Who plays both sides [default: expert]
help-demo-web = Play slowly, and show it in a browser [default: a free port]
help-demo-class = Use the rules in this file from your class's kit. With no file, open a throw-away class's site instead, with a few teams playing
help-eval = Measure a program or a built-in bot, on all cores
help-eval-bot = Measure this built-in bot instead [default: expert]
help-eval-baseline = Compare it with this program or built-in bot, on the same fleets
help-eval-against = Play whole games against this program or built-in bot, instead of sinking random fleets
help-eval-games = How many games [default: until the mean is within ±1, as for a mark; 200 whole games; 1000 for a built-in bot; ten series; with --baseline, until it is sure]
help-eval-series = Play the games in series of N, within which both sides remember
help-eval-seed = The same seed gives the same fleets [default: a new one, which is printed]
help-eval-out = Keep all of a program's games in this folder, for `review` and `replay`
help-eval-jobs = How many of a program's games at a time [default: as many as the machine can carry]
help-eval-dir = The folder of a COMMAND, which runs in a copy of it
help-games = List the stored games, or print a finished one
help-games-id = The game to print, or the folder or the file whose games to list
help-games-team = Only the games of teams whose name holds this
help-games-limit = At most this many games [default: a screenful, or all as JSON]
help-games-sort = Which games come first
help-games-transcript = Print each request and reply, the time of each move, and the program's own prints
help-games-jsonl = Print whole games as JSON, one on each line
help-init = Write the by-hand steps, the starter bots and an example tournament, overwriting nothing
help-init-dir = Where to write them
help-join = Play as a team, through a mailbox
help-join-team = The team's name, which also names its files [default: Player]
help-join-match-name = Meet only a team that gives the same name
help-join-opponent = Meet this built-in bot of the server's, instead of a team
help-join-bot = Who places and fires
help-join-games = How many games in a row. A bot that learns remembers them all
help-join-human = Play yourself, on the screen
help-join-fleet = Place these ships: one like A-B1-H on each line
help-join-dialect = The server's dialect
help-join-seat = Which seat to take in the seats dialect
help-join-timeout = Surrender if one reply takes longer; 0 for no limit
help-join-pace = Pause this long after each shot, for spectators
help-join-poll = Poll out/ instead of watching it
help-join-quiet = Print only trouble and the result
help-join-show-files = Print the first request of each kind and its reply, as the files they are
help-kata = Play by commands: addPlayer, start, fire, endTurn, print
help-kata-file = Read the commands from this file, instead of a prompt or a pipe
help-kata-rules = Take the board and the fleet from this preset or TOML file
help-merge = Join the shards of a tournament
help-merge-shards = The shards' --out folders
help-merge-out = Where the whole goes
help-play = Play a whole game against a bot, or against a second person
help-play-bot = The opponent: your own program, or random, starter, hunter, density, expert, learner or admiral
help-play-hot-seat = Two people share the keyboard
help-play-no-hints = Turn off the key that shows each cell's chance
help-play-state = Where finished games are kept [default: your data folder]
help-play-web = Play in a browser [default: port 8765, or a free one]
help-play-fresh = Give up the games that were left unfinished in the browser
help-replay = Step or run through a stored game
help-replay-chances = Begin with the chances of a hit shown on the board, as the key C does
help-replay-move-number = Begin at this move
help-review = Go through a game, or all of a team's, as a coach would
help-review-team = Sum up this team's games, with maps of where it places and where it fires first
help-rules = Print a rule set as a commented TOML file to start from
help-rules-name = A preset (course, no-touch, kata, solo, classic), or a file to check
help-serve = Referee any number of matches through a mailbox
help-serve-dialect = seats stands in for the course's own server, with DIR/first and DIR/second
help-serve-opponent = A team that gives no MATCH or OPPONENT plays this built-in bot. One that learns remembers each team by its name
help-serve-move-timeout = A player loses if it takes longer to place or to fire; 0 for no limit
help-serve-wait-timeout = A player waits this long for an opponent; 0 for no limit
help-serve-max-players = The most unfinished players at a time
help-serve-seed = Repeat RANDOM fleets and the built-in bot; whoever knows it can work out those fleets
help-serve-play = Let people play through those pages, and programs through `connect`
help-serve-poll = Poll in/ instead of watching it
help-serve-sync = Put each request on the disk before it is answered, so that it survives a power cut; off is for throw-away games
help-serve-fresh = Withdraw the unfinished players of the last run
help-serve-practice = Play the game of manual/: a fixed token and opponent, no clock, and nothing kept
help-solo = Find a hidden fleet, for points
help-solo-rows = From 8 to 10. Any of these three flags skips the set-up screen
help-solo-cols = From 8 to 10
help-solo-ships = Any of porta-aviones, acorazado and lancha, between commas
help-solo-state = Where the best scores are kept [default: your data folder]
help-submit = Hand a program in to your class's site, and print its verdict
help-submit-link = Your team's link
help-submit-program = A source file, a folder or a zip. The exit code is 0 if it meets its milestone's goal, and 1 if not
help-submit-measure = Also wait until its shots have been measured
help-submit-json = Print the verdict and the findings as JSON
help-submit-late = Hand it in for a milestone whose deadline has passed, at its price
help-submit-milestone = Which one, if several take late work
help-submit-try = Only have the site play one game with it. That is no hand-in
help-submit-against = In that game, a built-in bot, a classmate's team, or one of your versions, such as v2 [default: starter]
help-tournament = Run a class's competition, or go on with one
help-tournament-file = The tournament's TOML file, a folder or zip of hand-ins, or a class's folder
help-tournament-out = Where its games and results go
help-tournament-dry-run = Only build and check each program, and print a line for each; with --out, write their pages too
help-tournament-update = Take in changed, new and withdrawn teams and a higher `games`, and play only what that needs
help-tournament-again = Build and play this team anew, though its files are the same; repeat it for more teams
help-tournament-since = Show each team's change from the tournament in this folder
help-tournament-jobs = How many games at a time [default: as many as the cores and the memory can carry]
help-tournament-shard = Play only this share of the games, for `battleship merge` to join
help-tournament-milestone = Which of a class's milestones to mark
help-web = Show a server's or a tournament's games in a browser
help-web-dir = A server's --dir, or a tournament's --out
help-connect = Make this folder a mailbox of a server on another machine
help-connect-address = The server's address, or your link to a class's site
help-connect-against = Whom a program meets that names nobody: a built-in bot, or on a class's site a classmate's team
help-connect-dialect = seats serves the course's own clients, in DIR/first and DIR/second
help-connect-poll = Poll in/ instead of watching it
usage-mistake = error: { $mistake }; see --help
usage-unknown-argument = unexpected argument '{ $typed }'
usage-unknown-command = there is no command '{ $typed }'
usage-perhaps = { $mistake }; perhaps you mean '{ $meant }'
usage-wrong-value = invalid value '{ $typed }' for '{ $argument }': { $remedy }
usage-no-value = '{ $argument }' needs a value
usage-takes-no-value = '{ $argument }' takes no value
usage-missing = { $arguments } is required
usage-conflict = '{ $argument }' cannot be used with '{ $others }'
usage-repeated = '{ $argument }' cannot be given twice
usage-unreadable = the command line cannot be read
usage-choose = choose from { $choices }
usage-whole-number = give a whole number
usage-number-between = give a whole number from { $least } to { $most }
usage-duration = give seconds, or a number and a unit, as in 500ms, 30s or 10m
usage-address = give a port like 8080, or 0.0.0.0:8080 for other machines too
usage-url = give https://, a host, and any path in plain letters and digits, as in https://example.edu/barcos
usage-folder = give a folder, not a web address; to play on that server, run `battleship connect { $address }`
usage-shard = write K/N with K from 1 to N, as in 2/8

## Comments in the files that init writes

example-starter = A starter bot.
example-run = Run it in the mailbox's folder:
example-build = Build it with:
example-dotnet = Make it the Program.cs of `dotnet new console`, and in the mailbox's folder:
example-team = { "[TEAM]" }
example-cell = column and row, both from 1
example-from-one = Both count from 1.
example-ask = Sends one request, and waits for its reply.
example-not-yet = not there yet, or Windows still holds it
example-no-server = No server answers. Run `battleship serve --opponent hunter` or `connect` in this folder.
example-reserve = Reserves a file name until this program ends, however it ends. False if another copy has it.
example-no-locks = where nothing can be locked, it plays all the same
example-own-name = Two copies in one folder need a file name each.
example-keep-lock = kept, or the lock would end
example-process-list = Node cannot lock a file, so the name belongs to the first process in this list that still runs.
example-signal-zero = signal 0 only asks
example-held = on Windows, another program has it open for a moment
example-delete = On Windows this fails while another program has the file open, so it tries again.
example-step = On Windows a step fails while another program has the file open, so it tries again.
example-patiently = Repeats a step until it works. A reply may not be there yet, and Windows may hold any file for a moment.
example-choose = Fires next to a hit if it can, and anywhere otherwise.
example-choose-first = Fires next to a hit if it can, and at the first fresh cell otherwise.
example-choose-take = Takes a cell next to a hit out of `fresh` if it can, and its first otherwise.
example-improve = Make this better!
example-scope = the last cell, like J-10
example-seed = so that a game can be played again
example-getenv = or Visual Studio refuses getenv
example-random = Like Math.random, which takes no seed.
example-rules = a preset, or a rules file
example-games = for each pair; they take turns to start
example-seconds = in seconds
example-secret = repeats the tournament, and is needed for shards; keep it secret
example-relative = relative to this file
example-after-building = After building
example-python-team = Python starter
example-cpp-team = C++ starter
example-shards = One shard for each task of a Slurm array. The file needs a seed, and all nodes must see this folder.
example-shard-again = To finish a shard that was cut short, submit its task again, as with --array=3.
example-shard-arguments = Further arguments, like --update, are passed on.
example-shard-count = The first array fixes the number of shards. A task that is submitted again alone is an array of one.
example-shard-disk = SQLite is not safe on a shared folder, so the games are played on this node's disk and then copied back.
example-shard-signal = A signal ends the first wait early, while the runner still lets its games end.

## Games in the terminal

battle-rules-key = rules
battle-over = Game over. { $result }
battle-leave-keys = Enter leave
battle-versus = { $first } against { $second }
battle-afloat = Afloat: { $left } of { $all }
battle-enemy-ships = Enemy ships left: { $ships }
battle-enemy-ships-unsure = Enemy ships, less { $count } unknown sunk: { $ships }
battle-chances = Tenths. Best: { $best }, { $percent }
battle-ships-may-touch = may touch
battle-ships-never-touch = never touch
battle-turns-hit-again = A hit fires again.
battle-turns-alternate = One shot a turn.
battle-turns-free = There are no turns.
battle-sunk-shown = A sunk ship is shown whole.
battle-sunk-hidden = Only the shot that sinks a ship shows as #.
battle-ships = Ships { $touch }: { $lengths }.
online-no-server = No server answers. In the mailbox, run `battleship serve --opponent hunter`.
online-waiting-for-opponent = Waiting for an opponent
your-turn = Your turn
online-shot-waits = { $turn }. { $cell } waits for your turn
online-waiting-for-server = Waiting for the server
online-quit-keys = Ctrl-C quit
online-one-shot = One shot at a time.
play-player = Player
play-numbered-player = Player { $number }
play-pass-keyboard = Pass the keyboard to { $name }.
play-cover-keys = Enter when the other is not looking   Ctrl-C quit
play-rematch-keys = R rematch   Enter leave
play-fire-keys = Fire: B3 Enter, arrows and Space, or click  Tab hint  ? rules  Esc surrender
replay-running = Running at speed { $speed }
replay-paused = Paused
replay-move = Move { $shown } of { $all }. { $state }
replay-keys = Left/Right step  Space run or pause  +/- speed  Home/End  C chances  Q quit
replay-needs-from = game { $id } is not among the failed games that are kept on this computer; name its folder or its file with --from
play-score = Score: { $first }, { $second }
play-try-admiral = Now try --bot admiral, which learns your habits over rematches.
kata-not-a-command = "{ $line }" is not a command. They are { $words }.
kata-write-like-this = Write it like this: { $form }
kata-at-line = line { $number }: { $why }
kata-player-exists = { $name } is already a player. Choose another name.
kata-two-players = There are two players already.
kata-joins = { $name } joins the game.
kata-no-such-player = There is no player { $name }. Use addPlayer first.
kata-fleets-fixed = The game has begun, so the fleets stay as they are.
kata-bot-places = { $name } is a bot, and places by itself.
kata-fleet-ready = { $name }'s fleet is ready.
kata-new-game = A new game, with new fleets.
kata-game-begins = The game begins.
kata-not-begun = The game has not begun. It needs two players, each with a fleet.
kata-game-over = The game is over.
kata-one-torpedo = One torpedo a turn. Use endTurn.
kata-waters = { $enemy }'s waters
kata-report =
    { "[" } { $name }
    Total shots: { $shots }
    Misses: { $misses }
    Hits: { $hits }
    Ships Sunk: [{ $sunk } ]

    { $board }
kata-ship-kind = { "  " }{ $letter }  { $name }: length { $length }, at most { $count }
kata-help =
    addPlayer NAME [ai [LEVEL]]   add a person, or a bot
    start NAME SHIP...            set a fleet, like c(8,4)V g(7,2), or random
    fire X Y                      one torpedo a turn
    endTurn                       pass the turn
    print                         both boards: o miss, x hit, X sunk
    help, quit
    Cells go from (0,0) to { $last }: x across, y down. The ships:
kata-welcome = Begin with addPlayer NAME. help lists the commands.
kata-after-the-game = start begins a new game, and quit leaves.
line-too-long = That line is over 1 MiB, so it was ignored. Give one command on each line.
eval-shooting =
    Shots:  { $shots }
    Misses: { $misses }
eval-percentile = Percentile
eval-shots = Shots
eval-duels =
    Against { $opponent }: { $wins } won, { $draws } drawn, { $losses } lost
    Win rate: { $rate } (95% interval { $low } to { $high })
eval-tenth = Tenth of the series
eval-won = Won
eval-move-times = A move: mean { $mean }, 99th percentile { $p99 }, longest { $max }
join-step-handshake = Step 1: handshake, as { $team }
join-step-placing = Step 2: placing the fleet ({ $name } rules, { $grid })
join-placed = Placed { $placed } of { $all }{ $last }
join-step-battle = Step 3: battle
join-shot = Shot { $number } at { $cell }: { $outcome }
join-ship-rejected = { $ship } was rejected ({ $why }). Trying elsewhere.
join-shot-rejected = The shot was rejected ({ $why }).
join-opponent-silent = The opponent has not joined or fired yet.
join-not-taken = No server has taken { $request }. In the mailbox's folder, run `battleship serve --opponent hunter`.
join-awaiting-reply = Waiting for the reply to { $action } in { $reply }. { $cause }
join-no-opponent = Waiting for an opponent.
join-ignoring = Ignoring { $reply }: { $why }. Waiting for another.
join-polling = No events come from { $folder }; polling it from now on.
join-surrendering = Surrendering.
report-sank = { $name } sank:
review-no-habit = { "  " }No costly habit.
review-of-team =
    { $name }, in its last { $games_weighed } games:
    { $habits }{ $luck }
    { $maps }
    A digit is the share of its { $games } games, in tenths, and - is never.
    { $placing }
    { $opening }
aim-not-a-cell = "{ $line }" is not a cell. Give a letter and a number, like B3.
aim-surrender = Surrender? Y gives up; any other key plays on.
aim-keys = Fire: B3 Enter, arrows and Space, or click   ? { $help }   Esc surrender
window-too-small = The window is too small. Make it at least { $width }x{ $height }, or leave with Ctrl-C.
placing-ready = The fleet is ready. Enter begins the battle.
placing-refused = { $name } cannot go at { $cell }: { $fault }.
placing-ask = Place { $name } at { $cell }?
placing-list = To place
placing-title = { $player }: place your fleet
placing-keys = Arrows move   R rotate   Space place   A random   Backspace undo   Ctrl-C quit
solo-rows = Rows      < { $rows } >
solo-columns = Columns   < { $columns } >
solo-ship-choice = { "[" }{ $tick }] { $name }, { $length } cells
solo-set-up = Solo: choose the board and the ships to hide
solo-choose-a-ship = Choose at least one ship.
solo-set-up-keys = Arrows choose and change   Space tick   Enter play   Ctrl-C quit
solo-shots = Shots: { $shots }
solo-points = Points: { $points }
solo-victory = Victory!
solo-surrendered = You surrendered.
solo-no-ships = none
solo-ships-sunk = Ships sunk: { $names }
solo-intro =
    Hidden from A1 to { $last }: { $ships }.
    Give a cell like B3, rules or surrender on each line.
solo-afloat = Afloat
solo-leave-keys = Enter leave   ? scoring
solo-fire = Fire
solo-scoring-key = scoring
solo-title = Solo
solo-scoring = Scoring
solo-scoring-hit = A hit: { $hit }, less 1 for each miss so far.
solo-scoring-sunk = A sunk ship: { $sunk_cell } for each of its cells.
solo-scoring-victory = Sinking them all: { $victory }.
solo-scoring-floor = Points are never taken away.
report-columns = Battle report | Shots | Hits | Misses | Accuracy | Sunk
review-columns = Move | Shot |  | Chance | Best | Chance | Cost
review-placing-map = Where it places
review-opening-map = Where it fires first
review-free-misses = { $shots } misses passed over a far likelier cell, and cost next to nothing. A likely hit can wait, and those cells had to be searched anyway: a small ship can hide almost anywhere. Once the last ship has been found, each such miss costs a whole shot.
eval-mean = { $mean } (95% interval { $low } to { $high })
eval-opponent-needs = To sink its fleet, { $opponent } needs about { $shots } shots (median).
eval-opponent-needs-more = To sink its fleet, { $opponent } needs over { $shots } shots; the games ended too soon to say how many.
eval-as-marked = It sank { $sunk } of { $fleets } fleets. Its mean is of those, with the luck taken out, as in a mark.
eval-difference-with-failures = In this difference, a fleet that was not sunk counts as the whole board.
battle-no-chances = Too hard to estimate
play-who-plays = Who plays?
play-ask-name = Name of { $offered }
play-naming-keys = Type a name and Enter, or just Enter   Ctrl-C quit
play-program-places = { $name } is placing its fleet.
battle-their-last-shot = You have sunk the fleet. It has one last shot: a hit draws, a miss loses.

## Refusals to a player in the browser

refusal-unknown-game = The server no longer knows this game. Start a new one.
refusal-bad-fleet = This fleet does not fit the server's rules. Reload the page, and place it again.
refusal-not-a-cell = Write a cell as a letter and a number, like B3.
refusal-not-your-turn = Wait for your turn.
refusal-no-hint = Hints are for games against a built-in bot.
refusal-too-many-players = Too many people are playing. Try again in half an hour.
refusal-too-many-requests = Too many requests come from your address. Wait a second.
refusal-unavailable = The server cannot play just now. Try again, and look at its log if this goes on.
refusal-no-estimate = The chances cannot be estimated here: too many fleets fit the replies.

## Pages. The script gets every message that begins with page-.

page-games = Games
page-standings = Standings
page-theme = Light / dark
page-sign-out = Sign out
page-back-to-the-class = ← The class
page-offline = The server does not answer. Reconnecting…
page-search = Search by team
page-running = Playing now
page-finished = Finished
page-no-games = No games yet. Run these in the server's folder, each in its own terminal:
page-no-match = No games match.
page-newer = ← Newer
page-older = Older →
page-left-out = This report has no room for the replays of the last { $count } games. They count in the standings.
page-versus = { $first } vs { $second }
page-game = Game { $id }
page-not-begun = There is no game with this number yet. If one begins, it will appear here.
page-not-over = The replay comes when the game is over.
page-watch = Watch
page-replay = Replay
page-skip = Skip ahead
page-turn = { $name } to fire
page-shot = { $name } fires at { $cell }: { $outcome }
page-no-shot = { $name } passes
page-waters = { $name }'s waters
page-afloat = { $afloat } of { $all } ships afloat
page-accuracy = Accuracy
page-play = Play
page-pause = Pause
page-back = Back
page-forward = Forward
page-speed = Speed
page-move = Move { $shown } of { $all }
page-keys = Keys: Space plays or pauses, ← and → step, Home and End jump, + and − change the speed.
page-rejections = First rejections for { $name }
page-no-standings = Standings come with a tournament, and these games are not of one.
page-played = { $played } of { $all } games played
page-cross = Points against each team
page-no-such-page = There is no such page
page-no-such-game = There is no game with this number.
page-not-in-report = This file does not hold this game. Whoever ran the tournament can show it with “battleship web”.
page-none-yet = No games yet.
page-games-of = Games of { $name }
page-superseded = superseded
page-as-first = { $name } (1st)
page-as-second = { $name } (2nd)
page-both-fire = Both may fire
page-completed = { $name } fired with ships missing, and the server placed them.
page-review = Review
page-review-of = Review of { $name }
page-reviewing = Working out the chances…
page-best-cell = The best cell is { $cell }, with a { $percent }% chance of a hit.
page-no-chances = Step to a shot to see the chances that its player had.
page-no-remarks = No mistake stands out.
page-team = Team
page-won = Won
page-drawn = Drawn
page-lost = Lost
page-forfeited = Forfeits
page-rating = Rating
page-could-be = Could be
page-change = Change
page-new-team = new
page-interval = 95% interval
page-could-be-means = “Could be” is where a team might finish with other luck. More games narrow it.
page-final = The final
page-no-final = There is no final here. “playoff = 4” in a tournament’s file adds one.
page-final-comes = The final begins when the round robin is over.
page-last-round = Final
page-semi-finals = Semi-finals
page-quarter-finals = Quarter-finals
page-round = Round { $number }
page-bye = (bye)
page-by-seed = Level, so the better seed goes on.
page-next-game = Next: { $teams }
page-still-playing = The next game is being played…
page-champion = The champion is { $name }
page-watch-next = Watch this game
page-show-result = Show its result
page-show-round = Show the whole round
page-match-rule = A match is the best of { $games }. If it ends level, up to four more games decide, and then the better seed. Space or → shows the next result.
page-did-not-build = This hand-in gave no program that can be run, so it played no games.
page-place-of = Place { $place } of { $teams } (could be { $range }), with a rating of { $rating }
page-findings = Findings
page-no-findings = Nothing was found wrong with the program.
page-last-output = The last that it printed in that game:
page-by-opponent = Results by opponent
page-opponent = Opponent
page-map-of-placing = Where the ships lie (%)
page-map-of-opening = Where the first shots go (%)
page-replays = Games worth watching
page-worth-watching-best = Its quickest win
page-worth-watching-closest = Its closest loss
page-worth-watching-worst = Its heaviest loss
page-worth-watching-forfeit = Its first forfeit
page-build = How it was built
page-play-game = Play
page-cannot-play = This server only shows games. To let people play, start it like this:
page-resume = Go back to the game that you left unfinished
page-player = Player
page-your-name = Your name
page-someone = A person or a program
page-match-name = Match name
page-match-means = You meet whoever gives the same name. A program gives it as MATCH.
page-your-fleet = Your fleet
page-enemy-waters = Enemy waters
page-ship-of = ship { $letter } of length { $length }
page-selected = selected
page-misplaced = misplaced
page-how-to-place = Drag a ship, or tap it and then its new place. Tap it again to turn it.
page-keep-apart = Ships may not touch.
page-no-overlap = Ships may not overlap.
page-no-touch = Ships may not overlap or touch, not even at their corners.
page-turn-ship = Turn
page-at-random = At random
page-begin = Start
page-turn-rules-hit-again = After a hit you fire again.
page-turn-rules-alternate = You fire in turns.
page-turn-rules-free = There are no turns: fire as fast as you can.
page-how-to-fire = To fire, tap a cell, write its name, or use the arrows and Enter.
page-waiting = Waiting for an opponent…
page-your-turn = Your turn
page-unnamed-sinkings = These rules do not say which ships have sunk.
page-cell = Cell
page-fire = Fire
page-hint = Hint
page-surrender = Surrender
page-stop-waiting = Stop waiting
page-sure-to-surrender = Give up this game?
page-rematch = Rematch
page-replay-and-review = Replay and review
page-not-sent = The server did not answer. Nothing is lost, so try again in a moment.
page-language-name = English
page-bot =
    { $level ->
        [random] Very easy
        [starter] Easy
        [hunter] Medium
        [density] Hard
        [expert] Very hard
        [learner] Hard, learns
       *[admiral] Hardest, learns
    } ({ $level })
page-hits-in-shots =
    { $hits ->
        [one] { $hits } hit
       *[other] { $hits } hits
    } in { $shots ->
        [one] { $shots } shot
       *[other] { $shots } shots
    }
page-mark = Mark
page-mark-plays = Plays
page-mark-shooting = Shooting
page-mark-league = League
page-mark-goal = Goal
page-mark-by-hand = By hand
page-mark-late = Late
page-no-rating = It has no rating, as it has not played a game without forfeiting it.
page-watch-that-game = Watch that game
page-other-findings = Other findings, from its build and its other games
page-total = Total, of { $games }
page-review-covers = Of the { $games } games, the remarks cover the last { $weighed }, and the maps the last { $reviewed }.
page-shot-outside = { $name } fires at { $cell }, off the board
page-shot-repeated = { $name } fires at { $cell } again
page-unfinished = Unfinished, as their server has stopped
page-unfinished-game = The game stopped here, unfinished
page-final-stopped = The tournament was stopped before the next game.
page-last-shot-of = { $name } has one last shot, for a draw
page-your-last-shot = Your last shot!
page-your-last-shot-means = Your fleet is sunk. A hit draws, and a miss loses.
page-their-last-shot-means = You have sunk the fleet. If that shot misses, you win.
page-last-shot-rule = If the first player sinks the fleet when the second is one hit from winning, the second gets a last shot, for a draw.
page-shot-limit-rule = Each side has { $shots } shots, and it is a draw if both run out.
page-shots-left = Shots left: { $shots }.
page-hit-fire-again = Hit! You fire again
page-sunk-fire-again = Sunk! You fire again
page-own-clock = Fire within { $time }, or you lose.
page-others-clock = You win if { $name } does not fire within { $time }.
page-wait-clock = The wait ends in { $time }.
page-waiting-under = Your opponent must give the match name “{ $match }”.
page-is-placing = { $name } is placing its fleet…
page-nobody-came = Nobody came in time, so there was no game.
page-wait-ended = You are no longer waiting, and there was no game.
page-sure-to-abandon = Your game against { $name } is not over. Give it up, and start a new one?
page-rematch-wanted = { $name } is waiting for a rematch.
page-placing-keys = On the keyboard, place with the arrows and Enter.
page-as-known-to = What { $name } knew
page-as-you = { $name } (you)
page-earlier-poor-shot = The poor shot before
page-later-poor-shot = The next poor shot
page-review-failed = The review has not come yet. Asking again…
page-review-keys = C switches the review, and P and N go to the poor shots.
page-prints = All that { $name } printed
page-your-program = PROGRAM
page-download-game = Download this game
page-on-your-own-computer = Play it again on your own computer
page-download-means = to read its transcript, or to play it again on your own machine:
page-lab = Lab
page-lab-connect = To join in, run this in your project’s folder, and then your program:
page-lab-connect-in-a-class = To join in, see “Play from your own computer” on your team’s page.
page-lab-by-hand = Play by hand
page-lab-all-games = All live games
page-lab-connected = Connected: { $count }
page-lab-unnamed = No program yet: { $count }
page-lab-placing = placing
page-lab-waiting = waiting
page-lab-playing = playing
page-lab-no-games = Nobody is playing just now.
page-lab-no-tally = No game has ended yet.
page-lab-tally = The last hour
page-lab-wins = Won
page-lab-losses = Lost
page-lab-against-bots = Games with bots
page-lab-next-round = Round { $number } in { $seconds } s. Run your program now.
page-lab-start = Start rounds
page-lab-stop = Stop rounds
page-lab-now = Play it now
page-lab-absent-teams = Teams that are not connected play with their chosen version
page-transcript = Transcript of { $name }
page-transcript-gap = [A part is left out here.]
page-in-plain-words = In plain words: { $meaning }
page-lesson = Lesson
page-hiding = Where to place
page-run = Run
page-run-again = Again
page-run-again-means = The same game, with the code as it is now
page-run-against = Against
page-run-playing = Building and playing…
page-run-lost = That run was dropped: a newer one of yours has taken its place, or the site has restarted. Run it again.
page-run-none-yet = Press Run, and the game appears here, with what your program prints at each move.
page-run-go-to-line = Go to line { $number } of { $file }
page-run-review = Review this game, shot by shot
page-run-no-answer = The site does not answer. Try again in a moment.
page-editor-open = Open…
page-editor-open-files = Run files…
page-editor-open-it = Open it
page-editor-new-file = New file
page-editor-rename = Rename
page-editor-delete = Delete
page-editor-file-name = The file's name, with its ending, as in board.py:
page-editor-name-taken = There is a file called { $name } already. Choose another name:
page-editor-really-delete = Delete { $name }? It stays in the list under Open…, in the draft before this one.
page-editor-code-of = The code of { $name }
page-editor-binary = This file is not text. It stays as it is.
page-editor-indent = Indent
page-editor-unindent = Unindent
page-editor-keys = Ctrl+Enter runs. Tab indents; to leave the editor with it, press Esc first. You can drop files here to run them.
page-editor-saved = Draft saved.
page-editor-saving = Saving…
page-editor-not-saved = Not saved on the site yet; this browser keeps it meanwhile. { $why }
page-editor-newer = A teammate has something newer: { $label }.
page-editor-uses-dropped = { $why } Until you type here, Run and Hand in use the files that you have given.
page-editor-received = Received as v{ $version }.
page-editor-bad-name = A file cannot be called { $name }. Use letters, digits, _ and a dot, as in board.py:
page-prints-before = What { $name } had printed before its shot { $shot }
page-game-is-private-or-gone = This game is no longer kept, or it is another team's run or challenge, which only that team sees.
page-start-again = Start again
page-of-this-hand-in = This is about { $files }.

connect-not-an-address = that is no server's address; give the one that your teacher shows, as in http://aula-3:8080, or your whole link to the class
connect-strange-answer = { $url } has answered { $status }, and not as a Battleship server does. Check the address; the server must be a recent one, with --web and --play
connect-unreachable = { $url } does not answer: { $cause }. Check the address and your network, and that the server runs with --web 0.0.0.0:PORT and its firewall lets that port through
connect-unreachable-by-proxy = { $url } does not answer through the proxy { $proxy }: { $cause }. If the server is on your own network, add its host to NO_PROXY
connect-folder-in-use = another `connect` or `serve` is using { $folder }; stop it, or choose another --dir
connect-server-stopping = the server is stopping, or too busy to answer
connect-parcel-unreadable = the server cannot read what `connect` has sent; use the same version of battleship as the server's
connect-too-many = { $most } folders are connected and playing, which is the limit; stop one `connect`, and try again in half a minute
connect-only-watching = that server is only for watching; whoever runs it must use `serve --web ADDRESS --play`
connect-needs-a-link = that is a class's site; give `connect` your whole link, which is on your team's page
connect-connected = Connected to { $url }. The rules are { $rules }. Ctrl-C stops this.
connect-connected-as = Connected to { $url } as { $team }. The rules are { $rules }. Ctrl-C stops this.
connect-run-it-in = Leave this open, and run your program in { $folder }
connect-meets = It meets { $opponent }, unless its handshake has an OPPONENT or a MATCH.
connect-meets-anybody = It meets whoever comes next. To meet a built-in bot at once, connect with --against hunter.
connect-watch-all = All the games are at { $url }
connect-game-begins = Watch game { $id } at { $url }
connect-game-over = Game { $id } is over. Its replay is at { $url }
connect-line-down = The line is down. Nothing is lost, and it is tried every second. For now: { $cause }
connect-line-up = The line is up again.
connect-forgotten = The server does not have this folder's earlier games. If your program is in the middle of one, start it again.
connect-rounds-on = The teacher has started rounds: a program that names no opponent waits for the next one. Run yours once for each round.
connect-rounds-off = The rounds are over.
connect-speaks-no-https = { $url } does not speak HTTPS; begin the address with http://

milestone-only = the assignment
milestone-too-many = a class has at most { $most } milestones
milestone-name-doubled = two milestones are called { $name }; give each a name of its own
milestone-level-without-fleets = a level is found by measuring, which `fleets = 0` turns off; remove that line, or choose another goal
milestone-unknown-goal = a goal is one of { $goals }
milestone-bad-late = late work is taken for 0 to { $most } days, at 0 to 100 percent a day
milestone-late-lacks-days = say for how many days late work is taken
milestone-beside-the-classs = with milestones, each has its own { $key }; move this into a [[milestone]], or delete it
milestone-none-named = this class has no [[milestone]]; leave --milestone out
milestone-which = say which milestone, with --milestone and one of: { $names }
milestone-is-gone = That milestone is no longer in the class's settings. Reload the page.
milestone-goal-is = The goal is to { $goal }.
milestone-parts = The mark is out of { $out_of }: { $parts }.
milestone-late-rule = Late work is taken for { $days ->
        [one] a day
       *[other] { $days } days
    }, and each day that has begun takes { $percent }% off the mark.
milestone-lateness = { $days ->
        [one] 1 day
       *[other] { $days } days
    } late: −{ $percent }%

goal-handshake = shake hands with the server
goal-fleet = place a whole fleet
goal-game = play a game to its end
goal-level = shoot as well as { $level }
goal-met = It meets the goal of { $name }: to { $goal }.
goal-missed = It does not meet the goal of { $name }, which is to { $goal }. { $missing }
goal-lacks-a-handshake = No handshake of its own was accepted.
goal-lacks-a-fleet = It shakes hands, but does not place all its ships.
goal-lacks-a-game = It places its fleet, but does not finish its game.
goal-fails-too-often = It fails in { $percent }% of its games, and may in { $most }% at most.
goal-needs-fewer-shots = It needs { $mean } shots on average, and the limit is { $most }.
goal-wrong-language = It is in { $language }, and this class allows only: { $allowed }.
goal-own-commands = Its bot.toml has commands of its own, and this class allows only: { $allowed }. Delete its `build` and `command` lines.

settings-refused = class.toml has not been taken in, and the settings before it stay: { $cause }
settings-taken-in = The settings have been taken in.
settings-would-show-secrets = Every student gets the starter and the statement, so { $path } cannot be one of them. Give each a file or a folder of its own.
settings-mend-the-text = class.toml has a mistake, so its forms cannot be used. Mend it as text, on the page of settings.
settings-path-only-on-disk = On this page you can name only files in the class's folder. To name { $path }, edit class.toml on the server.
settings-command-only-on-disk = A `command` or a `read` cannot be added on this page, as it opens the server itself. Edit class.toml on the server.
form-is-out-of-date = This has been changed since you opened the page, so nothing was saved. Copy what you typed, and reload the page.
form-unsaved = This form has changes that you have not saved.
form-overtaken = This was changed before you saved it, so the form shows the new value. Copy what you still need of your changes:
form-discard = Discard them
doubt-is-gone = That doubt has been answered or has changed since you opened the page, so this answer changed nothing. Reload the page to see what still waits. The Log page has each answer.
settings-bad-starter = That cannot be a starter: { $cause }
settings-starter-is-no-program = Every student gets the starter, and that holds only documents, tables or pictures. Choose the source of a program.
settings-being-taken-in = The new settings are being taken in, once the running games have ended.
settings-not-saved-yet = Nothing has been saved yet. If you save this:
form-not-saved = Nothing has been saved: { $cause }
settings-confirm = Save it
settings-milestones-mean = An upload is for the next milestone.
settings-add-milestone = Add a milestone
settings-remove-milestone = Remove it
settings-name = Name
settings-deadline = Deadline
settings-deadline-like = Write a deadline like { $example }.
settings-points = Points. The mark is out of their sum.
settings-points-goal = For the goal: all or nothing
settings-points-plays = For finishing its games
settings-points-shooting = For needing few shots
settings-points-league = For beating the others
settings-points-by-hand = By hand, on reading the source
settings-late = Late work
settings-late-days = Days for which it is taken
settings-late-percent = Percent off for each day
settings-sections = Sections with a deadline of their own
settings-class = The class
settings-title = Title
settings-rules = Rules
settings-a-number = A number, such as 5 or 2.5
settings-move-timeout = Seconds for each move
settings-memory = Megabytes for each program
settings-per-day = Hand-ins a day
settings-games = Games of each pair in a marking
settings-playoff = Teams in the final
settings-languages = Languages that are allowed. With none ticked, all are.
settings-statement = Your own statement, in Markdown. It becomes a page of the site, and goes into the kit.
settings-save-statement = Save the statement
settings-save-starter = Upload the starter
settings-starter = Your own starter, in place of ours: files or a zip
settings-starter-is = { $more ->
        [0] Your starter is { $files }.
       *[other] Your starter is { $files } and { $more } more.
    }
settings-see-the-kit = Download the kit with your starter
settings-our-starters = Go back to our starters
settings-our-starter-plays = Our starter already meets every goal up to playing a game, so give your own if those are to be work.
settings-as-text = Edit all of it as text
settings-text-means = class.toml. A key of the whole class goes near the top, above the first line in brackets.

marking-is-busy = This milestone is being marked. Have the team judged again once that is done.
marking-has-no-teams = There is nobody to mark. Upload your roster first, under People.
marking-too-many = A milestone is marked at most { $most } times on the site. You can still set any mark yourself.
marking-no-longer-builds = { $team } built before, and no longer does on this machine: { $cause } This counts against nobody. Ask whoever hosts the site to put its compilers and libraries back, or take the new result: click one of its students, and have their team judged again.
marking-waits-its-turn = It begins in a moment, or when the marking before it has ended.

stale-has-no-rows = The last marking has no rows for this page. Updating it keeps the games that it has.
stale-settings = The settings of its games or its marks have changed.
stale-excluded = { $name } has been excluded.
stale-readmitted = { $name } has been readmitted.
stale-no-version = { $name } no longer has a version that counts.
stale-late-version = { $name } has handed in version { $version } late.
stale-other-version = Version { $version } of { $name } counts now.
stale-other-verdict = The verdict or the lateness of version { $version } of { $name } has changed.
stale-student = { $name } has joined, left or changed team.
stale-people = A name, a section or a doubt has changed.
stale-being-judged = These teams have versions that are being judged: { $teams }.
stale-and-more = And { $count } more.

open-deadline = Teams can still hand in, until { $deadline }.
open-for-late-work = Late work is still taken, until { $deadline }.
open-extension = { $name } has an extension, and can hand in until { $deadline }.
open-review = The points by hand and the comment of { $name } were given for version { $read }, and version { $version } counts now.
open-extension-for-late-work = { $name } has had an extension, and can hand in late until { $deadline }.

export-is-no-gradebooks = That is neither an export of Canvas's gradebook nor a grading worksheet of Moodle's. Download one there, and upload it unchanged.
export-unknown-student = { $name } is not certain to be one of the students who were marked.
export-excused = { $name } is excused there.
export-has-more = { $name } handed in nothing here, but has a mark, a hand-in or an extension there.
export-has-no-marks = There are no marks to enter yet. Mark the milestone, and choose its column.
export-lacks-student = { $name } has no row in this file.
export-upload-means = Upload a fresh export of your gradebook, and get it back with these marks.
export-upload = Upload the export
export-heading = The gradebook's file
export-which-column = Which column takes the marks of { $name }?
export-column-known = This export can take the marks. Upload a fresh one once they are worked out.
export-column-taken = { $heading } takes the marks of { $name }, which these would replace. Choose another column, or first give { $name } another on its own page.
export-enters = No other assignment is changed. Marks to enter: { $count }, out of { $most }.
export-rescales = Each is scaled to that from the { $out_of } points that it is out of here.
export-download = Download the file to import
export-left-out = These get no mark in it

steps-heading = First steps
steps-done = done
steps-roster = A spreadsheet with a column of teams, or an export of Canvas or Moodle. Teams can also register themselves: see “Add a team”.
steps-set-milestones = Set the milestones
steps-milestones = Each has a deadline, a goal and its points. The class begins with one, in four weeks.
steps-links = Send each student their own. It is all that they need: it leads to the kit, and takes their hand-ins.

override-heading = Set this student's mark
override-total = Mark, out of { $most }; empty for their team's
override-reason = Reason, which the student sees

again-heading = Judge their team again
again-means = Its version is built, checked and played anew. No other team's published mark goes down.

files-marks = The marks, as a spreadsheet
files-sources = The sources that were marked, for a check for copying
files-teams = A page for each team, with its games
files-feedback = Those pages, as feedback for Canvas or Moodle
files-others = For your own scripts:
files-earlier = Earlier markings

own-marks-need-an-own-link = Your whole team shares this link, so it shows no marks. Ask your teacher for your own.
own-marks-unpublished = Its marks have not been published.
own-marks-games = The games behind it
own-marks-final = The standings and the final
own-marks-version = For { $hand_in }

source-other-version = For { $name }, version { $counts } is the one that counts. Read that one.
source-of-another-version = These were given for version { $read }. Save them again if they hold for this one.
source-points = Points by hand, out of { $most }
source-comment = Comment, for the whole team
source-save-and-next = Save, and read the next team
source-progress = Teams read: { $done } of { $teams }.
source-is-optional = It has no points by hand, so a comment is optional.
source-next = Read the next team

late-advice-go-back = Version { $number } came on time, and meets the goal too. To lose nothing, pick that one on your team's page, under Milestones.
late-advice-hand-in = It would meet the goal of { $name }, which your team has not met, and which still takes late work. To have it count for that, hand it in again as late work.

hideout-anywhere = at random
hideout-apart = apart from each other
hideout-along-the-edges = apart and along the edges
hideout-would-take = { $shots } with the ships { $hideout }

meaning-indentation = Python goes by the spaces at the start of each line. The lines of one block need the same number, and more than the line with `:` above them.
meaning-colon = A line with `if`, `for`, `while`, `def` or `else` must end in `:`.
meaning-semicolon = A `;` is missing, usually at the end of this line or of the one before.
meaning-quote = A text begins with a quote that is never closed on its line.
meaning-bracket = The brackets do not pair up: each `(`, `[` and `{"{"}` needs its partner. The one that is missing may be some lines above.
meaning-syntax = This line is not written as the language wants. Look for a missing or spare sign at the mark, and at the end of the line before.
meaning-no-value-yet = A variable is read before it has been given a value. In Python, a function that assigns to a name has its own variable of that name, unless it says `global`.
meaning-no-body = A function is declared and called, but no file has its body. Check that both spell its name and its parameters alike.
meaning-no-return = A function promises a value, and has a way to end without one. Put a `return` at its end too.
meaning-unknown-name = This name is not known here. Check its spelling and its capitals, and that it is defined or imported before this line, in a place that this line can see.
meaning-empty-choice = The program picks from a list that is empty. Decide what it should do when no cell is left in that list.
meaning-index = A position lies outside its list. Positions begin at 0, so the last of 10 is 9. This often happens beside an edge of the board.
meaning-not-in-list = The program looks for something that is not in the list. Often that is a cell off the board, or one that it has fired at already.
meaning-key = A dictionary lacks the key that is asked for. If it is a reply, print it: not every reply has every line.
meaning-nothing = A value is used that holds nothing. Often a function has ended without a `return`, or a variable has not been set.
meaning-zero = A number is divided by zero. Check the divisor first.
meaning-recursion = A function calls itself without end. Give it a case in which it stops.
meaning-number = A text that is no number is read as one. Print the text, to see what it holds.
meaning-unpacking = A line like `x, y = …` needs exactly as many values on its right as it has names on its left.
meaning-arguments = A function is called with other arguments than it takes. Compare the call with the line that defines it.
meaning-member = This value has no method or field of that name. Check the spelling, and that the value is of the kind that you think.
meaning-type = A value is of another kind than this line needs, such as a text in place of a number.

worth-part = { $points } of { $most } points for “{ $part }”
worth-in-the-mark = In the mark, that is worth about { $parts }.
worth-in-a-milestone = In { $name }, that is worth about { $parts }.

trial-no-such-rival = No opponent that plays is called “{ $typed }”. There are: { $names }.
trial-rival-is-gone = { $name } does not play just now. Choose another.
trial-forgotten = That game is no longer kept. Run a new one.
trial-how-many-games = A challenge has from 1 to { $most } games.
trial-too-many-today = A team can ask for { $most } runs and games of a challenge a day, and yours has { $left } left. They begin anew at midnight, and you can still hand in.

editor-anothers-draft = That draft is a teammate's. Reload the page.
editor-title = Your program
editor-protocol = The protocol
editor-lessons = Lessons
editor-hand-in-late = Hand in late for { $name }, and lose { $percent }%
editor-as-a-question = { $words }?
editor-draft = Draft by { $who } · { $time } · { $name }
editor-starter = The starter in { $language }
editor-teachers-starter = Your teacher's starter
editor-draft-is-gone = Its author has gone on from that draft. Choose the newer one in the list.
editor-too-large = The editor holds up to { $files } files, and { $most } MB in all.

trend-being-measured = It is not yet known whether version { $new } is better than version { $old }: it is being measured.
trend-not-yet-known = It is not yet known whether version { $new } is better than version { $old }: the difference is no more than luck can explain.
trend-fails-more-often = Version { $new } is worse than version { $old }: it fails more often.
trend-fails-less-often = Version { $new } is better than version { $old }: it fails less often.
trend-needs-more-shots = Version { $new } is worse than version { $old }: it needs { $shots } more shots.
trend-needs-fewer-shots = Version { $new } is better than version { $old }: it needs { $shots } fewer shots.
trend-wins-more-often = Version { $new } is better than version { $old }: it needs about as many shots, but wins more often.
trend-wins-less-often = Version { $new } is worse than version { $old }: it needs about as many shots, but wins less often.

next-step = Your next step
next-run = Press Run
next-run-why = It plays one game with the program below, and costs no hand-in. Then change something, and run it again.
next-mend-the-draft = Make it finish a game
next-mend-the-draft-why = Its last game ended in a failure. Mend that, and press Again to try the same game.
next-mend-why = It fails, and that costs more than any poor shot. Its verdict says why.
next-hand-in = Hand it in
next-hand-in-why = It has played a whole game. Once it is handed in, it is measured, meets your classmates, and gets advice.
next-wait = Give it a moment
next-wait-why = Your version is being measured and is playing its first games. The advice will appear here by itself.
next-play-a-game = Make it play a whole game
next-play-a-game-why = It does all that its milestone asks. To meet your classmates, it must fire until the game is over.
next-mend = Mend version { $number }
next-habit-why = In its last { $games } games, it wasted about { $cost } shots a game { $habit }.
next-hide-why = With your ships better placed, the opponents that you meet would need about { $gain } more shots.
next-read-the-lesson = Read the lesson
next-see-an-example = See it in a game
next-challenge = Challenge a rival
next-challenge-why = No habit in its games costs it a shot. Look at the games that it loses, and try an idea of your own.

lesson-finish = Finish a wounded ship
lesson-finish-text =
    A hit is the best news that you get: the rest of that ship is right beside it. So let your bot have two moods. It searches until it hits something, and then it finishes that ship before it searches again.
    After one hit, there are up to four cells worth trying. After two hits in a row you know which way the ship lies, and only the two ends of that line are left. Try the end with more open water first.
    When the reply says that a ship is sunk, its hits have nothing more to tell. Take them off your list, or your bot will go on firing around a wreck.
    Ships may lie side by side. If both ends of a line miss and nothing has sunk, those hits are of different ships: go on from each of them, the other way.
    To see whether it works, print the hits that are still on your list before each shot, and step through a run.
lesson-finish-one-hit = One hit: try its four neighbours.
lesson-finish-two-hits = Two in a row: only the ends are left.
lesson-parity = Use parity
lesson-parity-text =
    Colour the sea like a chessboard. Wherever a ship of two cells or more lies, it covers a dark cell. So a search of the dark cells alone finds every such ship, in half of the shots.
    A cell's colour depends on its column and its row together: add them up, and see whether the sum is even.
    This is only for searching. Once you have hit a ship, finish it on whichever colour it lies.
    You can go further. When the shortest ship afloat has three cells, every third diagonal is enough.
    A ship of one cell can hide on any colour. If your rules have those, search the other cells once the dark ones are used up.
lesson-parity-two = No ship of two cells fits between these.
lesson-parity-three = No ship of three fits between these.
lesson-count = Count placements
lesson-count-text =
    Some cells are likelier than others, because a ship can cover them in more ways. You can count those ways.
    Before each shot, go through every ship that is still afloat, and every place where it could lie, across and down. Skip a place that leaves the board, or covers a miss or a sunk ship. For each other place, give its cells one point. Then fire at the fresh cell with the most points.
    A cell with no points cannot hold a ship, so your bot stops wasting shots on small gaps. Parity comes by itself, as a miss takes points from its neighbours.
    The same count finishes a wounded ship. Let a place count many times over for each hit that it covers, and the cells in line with those hits come first.
    To check your counts, print them as a grid. In the review of a game you can see the chance of every cell, and compare.
lesson-count-empty = The ways in which a ship of three covers each cell: 2 in a corner, 6 in the middle.
lesson-count-after-misses = After six misses, some gaps count 0.
lesson-hide = Hide your fleet
lesson-hide-text =
    A game is a race, so a shot that your opponent wastes is worth as much as one that you save.
    Keep your ships apart. An opponent that is finishing one ship fires all around it, and finds a neighbour for nothing.
    An opponent that counts placements begins in the middle, and comes to the edges last. Against those, put your ships there, above all the shortest. Against the others the edges do not help, and your version's page says which kind you meet.
    Do not use the same places each time. Choose at random among the good ones, and now and then put a ship in the middle, or a rival who watches your games will know where to fire.
    Instead of asking for a random fleet, send one PLACEFLEET request for each ship, as the protocol explains. Against an opponent that searches blindly, every place is as good as any other.
lesson-hide-middle = These lie where an opponent that counts looks first.
lesson-hide-edges = These lie where it looks last.

run-waiting = { $ahead ->
    [one] Waiting for its turn, after 1 team…
   *[other] Waiting for its turn, after { $ahead } teams…
}
run-after-a-fault = The class's machine has a fault, which is not your program's. Your teacher has been told, and it will try again by itself.
run-not-built = Your program does not build.
run-failed = Your program { $cause }. Shots fired: { $shots }.
run-played = { $result }. Shots fired by your program: { $shots }.
run-goal-needs-a-measure = One game cannot show whether it meets the goal of { $name } ({ $goal }). Hand it in, and it is measured.

challenge-title = Challenge a rival
challenge-needs-a-version = A challenge is played by a version that you have handed in, and that plays.
challenge-means = These games count for no rating and no mark, and only your team sees them.
challenge-with = With
challenge-begin = Challenge
challenge-result = v{ $version } against { $rival }: { $wins } won, { $draws } drawn, { $losses } lost.
challenge-so-far = That is { $played } of { $games } games so far…
challenge-is-stopped = It has stopped, as one of the two does not play just now.
challenge-see-the-games = See their games

python-needs-a-reset = no game is under way; call reset() to begin one
python-too-many-ships = the Python package takes fleets of up to { $most } ships; use rules with fewer
python-bad-action = { $action } is no action; give a whole number from 0 to { $last }
python-bad-render-mode = there is no render_mode { $mode }; use one of: { $known }
python-bad-observation = observation["{ $key }"] is missing, or is not as the environment gives it; pass the whole observation of one board
python-one-for-each-board = { $name } needs one number for each of the { $boards } boards, but has the shape { $shape }
python-nothing-to-choose = this observation leaves no cell to choose; begin a new game
python-repeated-shot = your function chose { $action } ({ $cell }), where it has fired before; choose a cell where observation["board"][0] is 1
python-measure = { $mean } ± { $reach } shots to sink a fleet, from { $fleets } fleets under { $rules }
python-no-fleets = with fleets = 0 nothing is measured; pass fleets=1000
python-no-server = Nobody has taken { $request } yet. Start `battleship serve` in that folder, or have `battleship check` run this program.
python-action-is-no-number = { $action } is no action; give a cell's number, which is row * columns + column, both from 0
