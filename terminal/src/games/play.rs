//! `battleship play`: against a bot, or against a second person at the same keyboard.

use std::io::{self, Write, stdout};
use std::time::{Duration, Instant};

use battleship_bots::{Bot, Level};
use battleship_engine::{BySide, Dice, Fleet, Game, Move, PlayedMove, Reason, Rules, Side};
use battleship_lang::{Lang, tr};

use super::battle::{Battle, closing, open_panels, rules_in_short, versus};
use crate::screen::{Aiming, Key, Page, Placing, Scene, Wish};
use crate::{Left, Screen, game_report, wording};

/// Long enough to see each of a bot's shots land.
const BOT_PAUSE: Duration = Duration::from_millis(450);

/// Who plays second.
#[derive(Debug, Clone, Copy)]
pub enum Rival {
    /// A built-in bot.
    Bot(Level),
    /// A second person at the same keyboard.
    Person,
}

/// Plays a whole game, and leaves its report on the terminal.
pub fn play(screen: &Screen, rules: &Rules, rival: Rival, dice: Dice) -> io::Result<Left> {
    let lang = screen.style.lang;
    let names = match rival {
        Rival::Bot(level) => BySide::new(tr!(lang, "Player", "Jugador"), format!("Bot ({level})")),
        Rival::Person => BySide::new(1, 2).map(|number| tr!(lang, "Player {number}", "Jugador {number}")),
    };
    let mut play = Play {
        lang,
        rival,
        names,
        dice,
        stage: Stage::Placing(Placing::new(lang, rules).into(), None),
        seated: Side::First,
        covered: false,
        aiming: BySide::from_fn(|_| Aiming::new(lang)),
        log: Vec::new(),
        last_shot: Instant::now(),
        finished: false,
    };
    let left = screen.run(&mut play)?;
    if let Stage::Battle(game) = &play.stage {
        stdout().write_all(game_report(screen.style, game).as_bytes())?;
    }
    Ok(left)
}

enum Stage {
    /// With the first player's fleet, once the second is placing.
    Placing(Box<Placing>, Option<Fleet>),
    Battle(Box<Game>),
}

struct Play {
    lang: Lang,
    rival: Rival,
    names: BySide<String>,
    dice: Dice,
    stage: Stage,
    /// Who has the keyboard.
    seated: Side,
    /// The fleets are hidden while the keyboard changes hands.
    covered: bool,
    aiming: BySide<Aiming>,
    log: Vec<String>,
    last_shot: Instant,
    finished: bool,
}

impl Play {
    fn place(&mut self, key: Key) {
        let Stage::Placing(placing, first) = &mut self.stage else { return };
        let Some(fleet) = placing.key(key, &mut self.dice) else { return };
        let rules = fleet.rules().clone();
        let fleets = match (first.take(), self.rival) {
            (Some(first), _) => BySide::new(first, fleet),
            (None, Rival::Bot(mut level)) => BySide::new(fleet, level.place(&rules, &mut self.dice)),
            (None, Rival::Person) => {
                self.stage = Stage::Placing(Placing::new(self.lang, &rules).into(), Some(fleet));
                self.hand_over(Side::Second);
                return;
            }
        };
        let Ok(game) = Game::new(self.names.clone(), fleets) else { return };
        self.stage = Stage::Battle(game.into());
        self.log.extend(rules_in_short(self.lang, &rules));
        self.hand_over(Side::First);
    }

    fn hand_over(&mut self, to: Side) {
        if matches!(self.rival, Rival::Person) && to != self.seated {
            (self.seated, self.covered) = (to, true);
        }
    }

    fn game(&mut self) -> Option<&mut Game> {
        match &mut self.stage {
            Stage::Battle(game) => Some(game),
            Stage::Placing(..) => None,
        }
    }

    fn aim(&mut self, key: Key) {
        let (lang, side) = (self.lang, self.seated);
        let Stage::Battle(game) = &mut self.stage else { return };
        let view = game.view(side);
        match self.aiming[side].key(key, &view) {
            Some(Wish::Fire(cell)) => {
                // A quick player need not wait for the bot's pauses.
                while self.bot_fires() {}
                self.make(side, Move::Shot(cell));
            }
            Some(Wish::Surrender) => game.forfeit(side, Reason::Surrender),
            Some(Wish::Help) => self.log.extend(rules_in_short(lang, view.rules())),
            Some(Wish::Mistake(why)) => self.log.push(why),
            None => {}
        }
    }

    /// Returns whether it was the bot's turn.
    fn bot_fires(&mut self) -> bool {
        let Rival::Bot(mut level) = self.rival else { return false };
        let Some(game) = self.game().filter(|game| game.turn() == Some(Side::Second)) else { return false };
        let cell = level.fire(&game.view(Side::Second), &mut self.dice);
        self.make(Side::Second, Move::Shot(cell))
    }

    /// Returns whether the rules allowed the move.
    fn make(&mut self, by: Side, action: Move) -> bool {
        let Stage::Battle(game) = &mut self.stage else { return false };
        let Ok(outcome) = game.play(by, action) else { return false };
        let is_reader = matches!((self.rival, by), (Rival::Bot(_), Side::First));
        let who = (!is_reader).then_some(self.names[by].as_str());
        self.log.push(wording::played(self.lang, game.rules(), who, PlayedMove { by, action, outcome }));
        self.last_shot = Instant::now();
        if let Some(next) = game.turn() {
            self.hand_over(next);
        }
        true
    }

    fn cover(&self) -> Page {
        let (lang, name) = (self.lang, &self.names[self.seated]);
        let ask = tr!(lang, "Pass the keyboard to {name}.", "Pasa el teclado a {name}.");
        Page {
            title: versus(lang, &self.names.first, &self.names.second),
            notes: vec![self.log.last().cloned().unwrap_or_default(), String::new(), ask],
            keys: tr!(
                lang,
                "Enter when the other is not looking   Ctrl-C quit",
                "Enter cuando el otro no mire   Ctrl-C salir"
            ),
            ..Page::default()
        }
    }
}

impl Scene for Play {
    fn page(&self) -> Page {
        let (lang, side) = (self.lang, self.seated);
        let game = match &self.stage {
            _ if self.covered => return self.cover(),
            Stage::Placing(placing, _) => return placing.page(&self.names[side]),
            Stage::Battle(game) => game,
        };
        let status = match (self.rival, game.turn()) {
            (Rival::Bot(_), Some(Side::First)) => tr!(lang, "Your turn", "Tu turno"),
            (_, turn) => wording::turn_of(lang, &self.names[turn.unwrap_or(side)]),
        };
        let title = versus(lang, &self.names.first, &self.names.second);
        let page = Battle {
            lang,
            title,
            view: &game.view(side),
            incoming: game.board(side).shots(),
            log: &self.log,
        }
        .page(&self.aiming[side], &status);
        match game.ending() {
            Some(ending) => closing(
                lang,
                Page { panels: open_panels(lang, game), ..page },
                &wording::ending(lang, &self.names, ending),
            ),
            None => page,
        }
    }

    fn key(&mut self, key: Key) {
        match &self.stage {
            _ if self.covered => self.covered = key != Key::Enter,
            Stage::Placing(..) => self.place(key),
            Stage::Battle(game) if game.ending().is_some() => self.finished = key.closes(),
            Stage::Battle(_) => self.aim(key),
        }
    }

    fn tick(&mut self) {
        if self.last_shot.elapsed() >= BOT_PAUSE {
            self.bot_fires();
        }
    }

    fn is_finished(&self) -> bool {
        self.finished
    }
}
