//! `battleship play`: against a bot, or against a second person at the same keyboard.

use std::io::{self, Write, stdout};
use std::time::{Duration, Instant};

use battleship_bots::{Care, Chances};
use battleship_engine::{
    BySide, Coord, Dice, Fleet, Game, Move, PlayedMove, Reason, Rules, Side, printable,
};
use battleship_games::GameWithAProgram;
use battleship_lang::{Lang, tr};

use super::battle::{Battle, closing, open_panels, rules_in_short, show_chances, versus};
use super::naming::Naming;
use super::series::{Opponent, Series};
use crate::screen::{Aiming, AimingInput, Key, Page, Placing, Scene, Size, size_of_a_battle};
use crate::{Left, Screen, game_report, wording};

/// Long enough to see each of a bot's shots land.
const BOT_PAUSE: Duration = Duration::from_millis(450);

pub struct PlayOptions {
    pub opponent: Opponent,
    pub has_hints: bool,
}

/// Plays games until the person leaves, and leaves the last one's report on the terminal. `keep` is given each game
/// that ends, and says how to see it again.
pub fn play(
    screen: &Screen,
    rules: &Rules,
    PlayOptions {
        opponent,
        has_hints,
    }: PlayOptions,
    dice: Dice,
    keep: &mut dyn FnMut(&Game) -> String,
) -> io::Result<Left> {
    let lang = screen.style.lang;
    let names = match &opponent {
        Opponent::Program(program) => {
            BySide::new(tr!(lang, "play-player"), printable(program.name()))
        }
        Opponent::Bot(level) => BySide::new(tr!(lang, "play-player"), format!("Bot ({level})")),
        Opponent::Person => {
            BySide::new(1, 2).map(|number| tr!(lang, "play-numbered-player", number))
        }
    };
    let mut play = Play {
        lang,
        series: Series::new(&opponent, keep),
        naming: matches!(opponent, Opponent::Person).then(|| Naming::new(lang, names.clone())),
        opponent,
        with_a_program: None,
        shot_ahead: None,
        has_hints,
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
        battle_size: size_of_a_battle(rules),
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
    /// A program is placing its fleet.
    Waiting,
    Battle(Box<Game>),
}

struct Play<'a> {
    lang: Lang,
    series: Series<'a>,
    /// Until two people have given their names.
    naming: Option<Naming>,
    opponent: Opponent,
    /// The battle on the screen follows this one, at a pace that can be watched.
    with_a_program: Option<GameWithAProgram>,
    /// Fired while the program was thinking.
    shot_ahead: Option<Coord>,
    has_hints: bool,
    names: BySide<String>,
    dice: Dice,
    stage: Stage,
    /// Who has the keyboard.
    seated: Side,
    /// The fleets are hidden while the keyboard changes hands.
    covered: bool,
    aiming: BySide<Aiming>,
    /// It lasts until the next shot. The inner `None` is for chances that cannot be estimated.
    hint: Option<Option<Chances>>,
    log: Vec<String>,
    last_shot: Instant,
    finished: bool,
    battle_size: Size,
}

impl Play<'_> {
    fn place(&mut self, key: Key) {
        let Stage::Placing(placing, first) = &mut self.stage else {
            return;
        };
        let Some(fleet) = placing.key(key, &mut self.dice) else {
            return;
        };
        if let Opponent::Program(program) = &self.opponent {
            self.with_a_program = Some(program.begin(&self.names.first, fleet));
            self.stage = Stage::Waiting;
            return;
        }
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
        self.begin(game);
    }

    fn begin(&mut self, game: Game) {
        self.log.extend(rules_in_short(self.lang, game.rules()));
        self.stage = Stage::Battle(game.into());
        self.hand_over(Side::First);
        self.note_the_end();
    }

    fn is_alone(&self) -> bool {
        !matches!(self.opponent, Opponent::Person)
    }

    /// Shows the next thing that has happened in the program's game.
    fn follow_the_program(&mut self) {
        let Some(refereed) = self
            .with_a_program
            .as_ref()
            .and_then(GameWithAProgram::game)
        else {
            return;
        };
        let Stage::Battle(game) = &mut self.stage else {
            return self.begin(refereed.record().replay_to(0).unwrap_or(refereed));
        };
        if let Some(next) = refereed.history().get(game.history().len()) {
            self.make(next.by, next.action);
        } else if let Some(ending) = refereed.ending() {
            game.stop(ending);
            self.note_the_end();
        }
    }

    fn hand_over(&mut self, to: Side) {
        if !self.is_alone() && to != self.seated {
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
            self.series
                .count(self.lang, game, self.with_a_program.take());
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
        if key == Key::Tab && self.has_hints {
            self.hint = self
                .hint
                .is_none()
                .then(|| Chances::of(&view, Care::Thorough));
            self.aiming[side].cursor = self
                .hint
                .as_ref()
                .and_then(Option::as_ref)
                .map_or(self.aiming[side].cursor, Chances::best);
            return;
        }
        match self.aiming[side].key(key, &view) {
            Some(AimingInput::Fire(cell)) => {
                // A quick player need not wait for the bot's pauses.
                while self.bot_fires() {}
                if !self.make(side, Move::Shot(cell)) && self.with_a_program.is_some() {
                    self.shot_ahead = Some(cell);
                }
                self.hint = None;
            }
            Some(AimingInput::Surrender) => {
                game.forfeit(side, Reason::Surrender);
                self.note_the_end();
            }
            Some(AimingInput::Help) => self.log.extend(rules_in_short(lang, view.rules())),
            Some(AimingInput::Mistake(why)) => self.log.push(why),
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
        if let (Side::First, Move::Shot(cell), Some(refereed)) = (by, action, &self.with_a_program)
        {
            refereed.fire(cell);
        }
        let is_alone = !matches!(self.opponent, Opponent::Person);
        let is_reader = is_alone && by == Side::First;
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
    fn later_size(&self) -> Size {
        self.battle_size
    }

    fn page(&self) -> Page {
        let lang = self.lang;
        let side = self.seated;
        let game = match &self.stage {
            _ if let Some(naming) = &self.naming => return naming.page(),
            _ if self.covered => return self.cover(),
            Stage::Waiting => {
                let prompt = tr!(lang, "play-program-places", name = self.names.second);
                return Page {
                    prompt,
                    keys: tr!(lang, "online-quit-keys"),
                    ..Page::default()
                };
            }
            Stage::Placing(placing, _) => return placing.page(&self.names[side]),
            Stage::Battle(game) => game,
        };
        let status = match game.turn() {
            Some(Side::First) if self.is_alone() => tr!(lang, "your-turn"),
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
            show_chances(lang, enemy, &view, chances.as_ref());
        }
        if self.has_hints {
            page.keys = tr!(lang, "play-fire-keys");
        }
        page
    }

    fn key(&mut self, key: Key) {
        if let Some(naming) = &mut self.naming {
            if let Some(names) = naming.key(key) {
                self.names = names;
                self.naming = None;
            }
            return;
        }
        match &self.stage {
            Stage::Waiting => {}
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
        if self.last_shot.elapsed() >= BOT_PAUSE || self.shot_ahead.is_some() {
            self.bot_fires();
            self.follow_the_program();
        }
        if let Stage::Battle(game) = &self.stage
            && let Some(cell) = self
                .shot_ahead
                .take_if(|_| game.turn() != Some(Side::Second))
        {
            self.make(Side::First, Move::Shot(cell));
        }
    }

    fn is_finished(&self) -> bool {
        self.finished
    }
}
