//! `battleship play`: against a bot, or against a second person at the same keyboard.

use std::io::{self, Write, stdout};
use std::time::{Duration, Instant};

use battleship_bots::{Care, Chances};
use battleship_engine::{
    BySide, Dice, Fleet, Game, Move, PlayedMove, Reason, Rules, Side, printable,
};
use battleship_lang::{Lang, tr};

use super::battle::{Battle, closing, open_panels, rules_in_short, show_chances, versus};
use super::series::{Opponent, Series};
use crate::screen::{Aiming, Key, Page, Placing, Scene, Wish};
use crate::{Left, Screen, game_report, wording};

/// Long enough to see each of a bot's shots land.
const BOT_PAUSE: Duration = Duration::from_millis(450);

/// Plays games until the person leaves, and leaves the last one's report on the terminal. `keep` is given each game
/// that ends, and says how to see it again.
pub fn play(
    screen: &Screen,
    rules: &Rules,
    opponent: Opponent,
    dice: Dice,
    keep: &mut dyn FnMut(&Game) -> String,
) -> io::Result<Left> {
    let lang = screen.style.lang;
    let names = match opponent {
        Opponent::Bot(level) => BySide::new(tr!(lang, "play-player"), format!("Bot ({level})")),
        Opponent::Person => {
            BySide::new(1, 2).map(|number| tr!(lang, "play-numbered-player", number))
        }
    };
    let mut play = Play {
        lang,
        series: Series::new(opponent, keep),
        names,
        dice,
        stage: Stage::Placing(Placing::new(lang, rules).into(), None),
        seated: Side::First,
        covered: false,
        aiming: BySide::from_fn(|_| Aiming::new(lang)),
        hint: None,
        log: Vec::new(),
        last_shot: Instant::now(),
        finished: false,
    };
    let left = screen.run(&mut play)?;
    if let Stage::Battle(game) = &play.stage {
        stdout().write_all(game_report(screen.style, game).as_bytes())?;
    }
    for line in play.series.news() {
        writeln!(stdout(), "{}", printable(line))?;
    }
    Ok(left)
}

enum Stage {
    /// With the first player's fleet, once the second is placing.
    Placing(Box<Placing>, Option<Fleet>),
    Battle(Box<Game>),
}

struct Play<'a> {
    lang: Lang,
    series: Series<'a>,
    names: BySide<String>,
    dice: Dice,
    stage: Stage,
    /// Who has the keyboard.
    seated: Side,
    /// The fleets are hidden while the keyboard changes hands.
    covered: bool,
    aiming: BySide<Aiming>,
    /// It lasts until the next shot.
    hint: Option<Chances>,
    log: Vec<String>,
    last_shot: Instant,
    finished: bool,
}

impl Play<'_> {
    fn place(&mut self, key: Key) {
        let Stage::Placing(placing, first) = &mut self.stage else {
            return;
        };
        let Some(fleet) = placing.key(key, &mut self.dice) else {
            return;
        };
        let rules = fleet.rules().clone();
        let fleets = match (first.take(), self.series.bot()) {
            (Some(first), _) => BySide::new(first, fleet),
            (None, Some(bot)) => BySide::new(fleet, bot.strategy().fleet(&rules, &mut self.dice)),
            (None, None) => {
                self.stage = Stage::Placing(Placing::new(self.lang, &rules).into(), Some(fleet));
                self.hand_over(Side::Second);
                return;
            }
        };
        let Ok(game) = Game::new(self.names.clone(), fleets) else {
            return;
        };
        self.stage = Stage::Battle(game.into());
        self.log.extend(rules_in_short(self.lang, &rules));
        self.hand_over(Side::First);
    }

    fn hand_over(&mut self, to: Side) {
        if !self.series.has_a_bot() && to != self.seated {
            self.seated = to;
            self.covered = true;
        }
    }

    fn rematch(&mut self, rules: &Rules) {
        self.stage = Stage::Placing(Placing::new(self.lang, rules).into(), None);
        self.seated = Side::First;
        self.hint = None;
        self.log.clear();
    }

    /// Must follow whatever may have ended the game.
    fn note_the_end(&mut self) {
        if let Stage::Battle(game) = &self.stage
            && game.ending().is_some()
        {
            self.series.count(self.lang, game);
            self.log.extend_from_slice(self.series.news());
        }
    }

    fn aim(&mut self, key: Key) {
        let lang = self.lang;
        let side = self.seated;
        let Stage::Battle(game) = &mut self.stage else {
            return;
        };
        let view = game.view(side);
        if key == Key::Tab {
            self.hint = self
                .hint
                .is_none()
                .then(|| Chances::of(&view, Care::Thorough));
            self.aiming[side].cursor = self
                .hint
                .as_ref()
                .map_or(self.aiming[side].cursor, Chances::best);
            return;
        }
        match self.aiming[side].key(key, &view) {
            Some(Wish::Fire(cell)) => {
                // A quick player need not wait for the bot's pauses.
                while self.bot_fires() {}
                self.make(side, Move::Shot(cell));
                self.hint = None;
            }
            Some(Wish::Surrender) => {
                game.forfeit(side, Reason::Surrender);
                self.note_the_end();
            }
            Some(Wish::Help) => self.log.extend(rules_in_short(lang, view.rules())),
            Some(Wish::Mistake(why)) => self.log.push(why),
            None => {}
        }
    }

    /// Returns whether it was the bot's turn.
    fn bot_fires(&mut self) -> bool {
        let (Some(bot), Stage::Battle(game)) = (self.series.bot(), &self.stage) else {
            return false;
        };
        if game.turn() != Some(Side::Second) {
            return false;
        }
        let choice = bot
            .strategy()
            .choose(&game.view(Side::Second), &mut self.dice);
        self.make(Side::Second, choice)
    }

    /// Returns whether the rules allowed the move.
    fn make(&mut self, by: Side, action: Move) -> bool {
        let Stage::Battle(game) = &mut self.stage else {
            return false;
        };
        let Ok(outcome) = game.play(by, action) else {
            return false;
        };
        let is_reader = self.series.has_a_bot() && by == Side::First;
        let who = (!is_reader).then_some(self.names[by].as_str());
        self.log.push(wording::played(
            self.lang,
            game.rules(),
            who,
            PlayedMove {
                by,
                action,
                outcome,
            },
        ));
        self.last_shot = Instant::now();
        if let Some(next) = game.turn() {
            self.hand_over(next);
        }
        self.note_the_end();
        true
    }

    fn cover(&self) -> Page {
        let lang = self.lang;
        let name = &self.names[self.seated];
        let ask = tr!(lang, "play-pass-keyboard", name);
        Page {
            title: versus(lang, &self.names.first, &self.names.second),
            notes: vec![
                self.log.last().cloned().unwrap_or_default(),
                String::new(),
                ask,
            ],
            keys: tr!(lang, "play-cover-keys"),
            ..Page::default()
        }
    }
}

impl Scene for Play<'_> {
    fn page(&self) -> Page {
        let lang = self.lang;
        let side = self.seated;
        let game = match &self.stage {
            _ if self.covered => return self.cover(),
            Stage::Placing(placing, _) => return placing.page(&self.names[side]),
            Stage::Battle(game) => game,
        };
        let status = match game.turn() {
            Some(Side::First) if self.series.has_a_bot() => tr!(lang, "your-turn"),
            turn => wording::turn_of(lang, &self.names[turn.unwrap_or(side)]),
        };
        let title = versus(lang, &self.names.first, &self.names.second);
        let view = game.view(side);
        let battle = Battle {
            lang,
            title,
            view: &view,
            incoming: game.board(side).shots(),
            log: &self.log,
        };
        let mut page = battle.page(&self.aiming[side], &status);
        if let Some(ending) = game.ending() {
            let page = closing(
                lang,
                Page {
                    panels: open_panels(lang, game),
                    ..page
                },
                &wording::ending(lang, &self.names, ending),
            );
            return Page {
                keys: tr!(lang, "play-rematch-keys"),
                ..page
            };
        }
        if let (Some(chances), [_, enemy]) = (&self.hint, &mut page.panels[..]) {
            show_chances(lang, enemy, &view, chances);
        }
        page.keys = tr!(lang, "play-fire-keys");
        page
    }

    fn key(&mut self, key: Key) {
        match &self.stage {
            _ if self.covered => self.covered = key != Key::Enter,
            Stage::Placing(..) => self.place(key),
            Stage::Battle(game) if game.ending().is_some() => match key {
                Key::Char('r' | 'R') => self.rematch(&game.rules().clone()),
                _ => self.finished = key.closes(),
            },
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
