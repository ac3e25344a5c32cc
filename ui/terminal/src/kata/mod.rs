//! `battleship kata`: the game as commands.

mod command;
mod printing;
mod prompt;

use std::io::{self, Write, stderr, stdout};

use battleship_bots::{Bot, Level};
use battleship_engine::{
    BySide, Dice, Draft, Fleet, Game, Move, MoveError, Orientation, PlaceError, Placement, Reveal,
    Rules, ShotError, Side, Turns,
};
use battleship_lang::{Lang, tr, trln};

use self::command::{Command, Point, ShipOrder};
use crate::chart::Chart;
use crate::{Line, wording};

/// What to print, or why the command changes nothing.
type Answer = Result<String, String>;

struct Participant {
    name: String,
    bot: Option<Level>,
    fleet: Option<Fleet>,
}

/// A game of commands.
pub struct Kata {
    lang: Lang,
    rules: Rules,
    dice: Dice,
    players: Vec<Participant>,
    game: Option<Game>,
    /// The person whose fleet `print` shows before the game.
    last_to_place: Option<usize>,
    /// Who gives the commands. After a shot, the engine's turn is ahead of this until `endTurn`.
    current: Side,
    has_quit: bool,
}

impl Kata {
    /// A game on the board and with the fleet of `rules`. The turns are the kata's own.
    pub fn new(lang: Lang, rules: &Rules, dice: Dice) -> Self {
        let draft = Draft {
            turns: Turns::Alternate,
            reveal: Reveal::Cells,
            last_shot: false,
            shot_limit: 0,
            smaller_fleet: true,
            ..Draft::of(rules).clone()
        };
        let rules = draft.check().unwrap_or_else(|_| rules.clone());
        Self {
            lang,
            rules,
            dice,
            players: Vec::new(),
            game: None,
            last_to_place: None,
            current: Side::First,
            has_quit: false,
        }
    }

    /// Plays a script, naming each wrong line on standard error. Gives how many were wrong.
    pub fn script(&mut self, lines: impl Iterator<Item = io::Result<Line>>) -> io::Result<usize> {
        let mut wrong = 0;
        for (number, line) in (1..).zip(lines) {
            match line?.text(self.lang).and_then(|line| self.obey(&line)) {
                Ok(_) if self.has_quit => break,
                Ok(text) => stdout().write_all(text.as_bytes())?,
                Err(why) => {
                    wrong += 1;
                    writeln!(stderr(), "{}", tr!(self.lang, "kata-at-line", number, why))?;
                }
            }
        }
        Ok(wrong)
    }

    fn obey(&mut self, line: &str) -> Answer {
        match Command::read(self.lang, line, &self.names())? {
            Some(Command::AddPlayer { name, bot }) => self.add_player(name, bot),
            Some(Command::Start { name, ships }) => self.start(&name, ships),
            Some(Command::StartAgain) => self.start_again(),
            Some(Command::Fire(point)) => self.fire(point),
            Some(Command::EndTurn) => self.end_turn(),
            Some(Command::Print) => self.print(),
            Some(Command::Help) => Ok(printing::help(self.lang, &self.rules)),
            command => {
                self.has_quit = command.is_some();
                Ok(String::new())
            }
        }
    }

    fn is_over(&self) -> bool {
        self.game
            .as_ref()
            .is_some_and(|game| game.ending().is_some())
    }

    fn names(&self) -> Vec<String> {
        self.players
            .iter()
            .map(|player| player.name.clone())
            .collect()
    }

    fn current_name(&self) -> &str {
        self.game
            .as_ref()
            .filter(|_| !self.is_over())
            .map_or("", |game| &game.names()[self.current])
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.players
            .iter()
            .position(|player| player.name.to_lowercase() == name.to_lowercase())
    }

    fn add_player(&mut self, name: String, bot: Option<Level>) -> Answer {
        let lang = self.lang;
        if self.find(&name).is_some() {
            return Err(tr!(lang, "kata-player-exists", name));
        } else if self.players.len() == 2 {
            return Err(tr!(lang, "kata-two-players"));
        }
        let text = trln!(lang, "kata-joins", name);
        self.players.push(Participant {
            name,
            bot,
            fleet: bot.map(|mut level| level.place(&self.rules, &mut self.dice)),
        });
        Ok(text + &self.begin_if_ready()?)
    }

    fn start(&mut self, name: &str, ships: Option<Vec<ShipOrder>>) -> Answer {
        let lang = self.lang;
        let index = self
            .find(name)
            .ok_or_else(|| tr!(lang, "kata-no-such-player", name))?;
        if self.game.is_some() && !self.is_over() {
            return Err(tr!(lang, "kata-fleets-fixed"));
        } else if self.players[index].bot.is_some() {
            return Err(tr!(lang, "kata-bot-places", name));
        }
        let mut fleet = if ships.is_some() {
            Fleet::empty(&self.rules)
        } else {
            Fleet::random(&self.rules, &mut self.dice)
        };
        for ship in ships.iter().flatten() {
            let placed = self
                .placement(ship)
                .and_then(|placement| fleet.place(placement));
            placed.map_err(|error| format!("{ship}: {}.", wording::bad_place(lang, error)))?;
        }
        if self.is_over() {
            self.clear_the_table();
        }
        self.players[index].fleet = Some(fleet);
        self.last_to_place = Some(index);
        let name = &self.players[index].name;
        Ok(trln!(lang, "kata-fleet-ready", name) + &self.begin_if_ready()?)
    }

    /// A bare `start`, after the end.
    fn start_again(&mut self) -> Answer {
        if !self.is_over() {
            return Err(command::start_usage(self.lang));
        }
        self.clear_the_table();
        Ok(trln!(self.lang, "kata-new-game") + &self.begin_if_ready()?)
    }

    fn clear_the_table(&mut self) {
        self.game = None;
        self.last_to_place = None;
        self.current = Side::First;
        for player in &mut self.players {
            player.fleet = player
                .bot
                .map(|mut level| level.place(&self.rules, &mut self.dice));
        }
    }

    fn placement(&self, ship: &ShipOrder) -> Result<Placement, PlaceError> {
        let kind = self
            .rules
            .kind(ship.letter)
            .ok_or(PlaceError::UnknownShip)?;
        let way = ship
            .orientation
            .or((kind.length == 1).then_some(Orientation::Horizontal))
            .ok_or(PlaceError::NoOrientation)?;
        Ok(Placement::new(
            ship.letter,
            ship.origin.cell().ok_or(PlaceError::Outside)?,
            way,
        ))
    }

    fn begin_if_ready(&mut self) -> Answer {
        let [
            Participant {
                name: first,
                fleet: Some(own),
                ..
            },
            Participant {
                name: second,
                fleet: Some(other),
                ..
            },
        ] = &self.players[..]
        else {
            return Ok(String::new());
        };
        self.game = Game::new(
            BySide::new(first.clone(), second.clone()),
            BySide::new(own.clone(), other.clone()),
        )
        .ok();
        Ok(trln!(self.lang, "kata-game-begins") + &self.play_bots()?)
    }

    fn game(&mut self) -> Result<&mut Game, String> {
        let lang = self.lang;
        self.game
            .as_mut()
            .ok_or_else(|| tr!(lang, "kata-not-begun"))
    }

    fn fire(&mut self, point: Point) -> Answer {
        let lang = self.lang;
        let side = self.current;
        let last = Point::from(self.rules.grid().last());
        let game = self.game()?;
        let shot = point
            .cell()
            .ok_or(ShotError::Outside.into())
            .and_then(|cell| game.play(side, Move::Shot(cell)));
        let outcome = shot.map_err(|error| match error {
            MoveError::Over => tr!(lang, "kata-game-over"),
            MoveError::OutOfTurn => {
                tr!(lang, "kata-one-torpedo")
            }
            MoveError::Shot(error) => wording::bad_shot(lang, point, last, error),
        })?;
        let mut text = wording::shot(
            lang,
            game.rules(),
            Some(&game.names()[side]),
            point,
            outcome,
        ) + "\n";
        if let Some(ending) = game.ending() {
            let [first, second] = Side::BOTH.map(|side| printing::report(lang, game, side));
            text += &format!(
                "{}\n\n{first}\n{second}",
                wording::ending(lang, game.names(), ending)
            );
        }
        Ok(text)
    }

    fn end_turn(&mut self) -> Answer {
        let side = self.current;
        // The engine refuses the pass if the turn was used for a shot.
        let _ = self.game()?.play(side, Move::Pass);
        self.current = side.other();
        self.play_bots()
    }

    /// Plays until it is a person's turn, and says whose.
    fn play_bots(&mut self) -> Answer {
        let mut text = String::new();
        while !self.is_over() {
            let side = self.current;
            let Some(mut level) = BySide::new(&self.players[0], &self.players[1])[side].bot else {
                return Ok(text + &wording::turn_of(self.lang, self.current_name()) + ".\n");
            };
            let cell = level.fire(&self.game()?.view(side), &mut self.dice);
            text += &self.fire(cell.into())?;
            self.current = side.other();
        }
        Ok(text)
    }

    fn print(&mut self) -> Answer {
        let lang = self.lang;
        let side = self.current;
        let placed = self
            .last_to_place
            .filter(|_| self.game.is_none())
            .map(|index| &self.players[index]);
        if let Some(Participant {
            name,
            fleet: Some(fleet),
            ..
        }) = placed
        {
            return Ok(format!(
                "{}\n{}",
                wording::fleet_of(lang, name),
                printing::board(&Chart::own(fleet, &[]))
            ));
        }
        let game = self.game()?;
        let own = wording::fleet_of(lang, &game.names()[side]);
        let enemy = &game.names()[side.other()];
        let enemy = tr!(lang, "kata-waters", enemy);
        Ok(format!(
            "{own}\n{}\n{enemy}\n{}",
            printing::board(&Chart::open(game.board(side))),
            printing::board(&Chart::enemy(&game.view(side)))
        ))
    }
}
