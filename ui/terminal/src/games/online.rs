//! `battleship join --human`: the battle screen, played through a mailbox.

use std::io::{self, Write, stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;

use battleship_engine::{BySide, Coord, Dice, Outcome, PlayerView, Shot, Side};
use battleship_lang::{Lang, tr};
use battleship_observer::GameStatus;
use battleship_observer::{Error, Summary, Team};

use super::battle::{Battle, closing, rules_in_short, versus};
use super::link::{Choices, Update, connect};
use super::shot_log::ShotLog;
use crate::report::summary_report;
use crate::screen::{Aiming, AimingInput, Key, Page, Placing, Scene};
use crate::{Left, Screen, wording};

/// Plays one game as `team`, and leaves its report on the terminal. Leaving early surrenders.
pub fn join_as_human(
    screen: &Screen,
    team: Team,
    name: &str,
    dice: Dice,
) -> io::Result<(Left, Option<Error>)> {
    let lang = screen.style.lang;
    let stop = Arc::new(AtomicBool::new(false));
    let (choices, inbox) = connect(lang, team.stop_on(stop.clone()));
    let mut online = Online {
        lang,
        name: name.into(),
        dice,
        inbox,
        choices: Some(choices),
        stop,
        stage: Stage::Connecting,
        aiming: Aiming::new(lang),
        game_status: None,
        shot_log: ShotLog::default(),
        held: None,
        log: Vec::new(),
        result: None,
        finished: false,
    };
    let left = screen.run(&mut online);
    online.leave();
    let ended = online.result.or_else(|| {
        online.inbox.iter().find_map(|update| {
            if let Update::Ended(result) = update {
                Some(result)
            } else {
                None
            }
        })
    });
    match ended.unwrap_or(Err(Error::Interrupted)) {
        Ok(summary) => stdout()
            .write_all(summary_report(screen.style, name, &summary).as_bytes())
            .and(left)
            .map(|left| (left, None)),
        Err(error) => left.map(|left| (left, Some(error))),
    }
}

enum Stage {
    Connecting,
    Placing(Placing),
    Battle(PlayerView),
}

struct Online {
    lang: Lang,
    name: String,
    dice: Dice,
    inbox: Receiver<Update>,
    /// `None` once the person has left.
    choices: Option<Choices>,
    stop: Arc<AtomicBool>,
    stage: Stage,
    aiming: Aiming,
    game_status: Option<GameStatus>,
    shot_log: ShotLog,
    /// The shot that awaits its reply.
    held: Option<Coord>,
    log: Vec<String>,
    result: Option<Result<Summary, Error>>,
    finished: bool,
}

impl Online {
    /// After the end, a surrender only fetches the result.
    fn leave(&mut self) {
        self.stop.store(true, Ordering::SeqCst);
        self.choices = None;
    }

    fn hear(&mut self, update: Update) {
        let lang = self.lang;
        match (update, &mut self.stage) {
            (Update::WantsFleet(rules), _) => {
                self.stage = Stage::Placing(Placing::new(lang, &rules))
            }
            (Update::Battle(view), _) => {
                self.log = rules_in_short(lang, view.rules()).into();
                self.stage = Stage::Battle(view);
            }
            (Update::Fired(Shot { cell, outcome }), Stage::Battle(view)) => {
                view.record(cell, outcome);
                self.held = None;
                // Otherwise the next `STATE` tells it, after the shots that came before it.
                if self.game_status.is_none() {
                    let shots = view.shots().to_vec();
                    self.tell(BySide::new(&shots, &[]), "", None);
                }
            }
            (Update::GameStatus(game_status), Stage::Battle(_)) => {
                let GameStatus {
                    shots,
                    incoming,
                    opponent,
                    your_turn,
                    over,
                    ..
                } = &game_status;
                let turn = if *your_turn {
                    Side::First
                } else {
                    Side::Second
                };
                self.tell(
                    BySide::new(shots, incoming),
                    opponent,
                    (!over && !opponent.is_empty()).then_some(turn),
                );
                if game_status.over {
                    self.leave();
                }
                self.game_status = Some(game_status);
            }
            (Update::Refused(why), Stage::Battle(view)) => {
                if let Some(cell) = self.held.take() {
                    view.record(cell, Outcome::Miss);
                }
                self.log.push(why);
            }
            (Update::Trouble(text), _) if self.choices.is_some() => self.log.push(text),
            (Update::Ended(result), stage) => {
                self.finished = result.is_err() || !matches!(stage, Stage::Battle(_));
                if let Ok(Summary {
                    view,
                    incoming,
                    opponent,
                    ..
                }) = &result
                {
                    self.tell(
                        BySide::new(view.shots(), incoming),
                        opponent.as_deref().unwrap_or_default(),
                        None,
                    );
                }
                self.result = Some(result);
            }
            _ => {}
        }
    }

    fn tell(&mut self, shots: BySide<&[Shot]>, opponent: &str, turn: Option<Side>) {
        let Stage::Battle(view) = &self.stage else {
            return;
        };
        for (side, Shot { cell, outcome }) in self.shot_log.news(view.rules().turns(), shots, turn)
        {
            self.log.push(wording::shot(
                self.lang,
                view.rules(),
                (side == Side::Second).then_some(opponent),
                cell,
                outcome,
            ));
        }
    }

    fn status(&self) -> String {
        let lang = self.lang;
        let turn = match &self.game_status {
            Some(game_status) if game_status.opponent.is_empty() => {
                tr!(lang, "online-waiting-for-opponent")
            }
            Some(game_status) if !game_status.your_turn => {
                wording::turn_of(lang, &format!("{:.30}", game_status.opponent))
            }
            _ => tr!(lang, "your-turn"),
        };
        self.held.map_or(turn.clone(), |cell| {
            tr!(lang, "online-shot-waits", turn, cell)
        })
    }
}

impl Scene for Online {
    fn page(&self) -> Page {
        let lang = self.lang;
        let view = match &self.stage {
            Stage::Connecting => {
                let prompt = tr!(lang, "online-waiting-for-server");
                let keys = tr!(lang, "online-quit-keys");
                return Page {
                    title: self.name.clone(),
                    log: self.log.clone(),
                    prompt,
                    keys,
                    ..Page::default()
                };
            }
            Stage::Placing(placing) => return placing.page(&self.name),
            Stage::Battle(view) => view,
        };
        let game_status = self
            .game_status
            .as_ref()
            .filter(|game_status| !game_status.opponent.is_empty());
        let title = game_status.map_or(self.name.clone(), |game_status| {
            versus(lang, &self.name, &game_status.opponent)
        });
        let battle = Battle {
            lang,
            title,
            view,
            incoming: game_status.map_or(&[], |game_status| &game_status.incoming),
            log: &self.log,
        };
        match &self.result {
            Some(Ok(summary)) => {
                let page = Battle {
                    incoming: &summary.incoming,
                    ..battle
                }
                .page(&self.aiming, "");
                closing(
                    lang,
                    page,
                    &wording::fate(lang, summary.fate, summary.reason),
                )
            }
            _ => battle.page(&self.aiming, &self.status()),
        }
    }

    fn key(&mut self, key: Key) {
        let lang = self.lang;
        match (&mut self.stage, &self.choices) {
            _ if self.result.is_some() => self.finished = key.closes(),
            (Stage::Placing(placing), Some(Choices { fleets, .. })) => {
                if let Some(fleet) = placing.key(key, &mut self.dice) {
                    let _ = fleets.send(fleet);
                    self.stage = Stage::Connecting;
                }
            }
            (Stage::Battle(view), Some(Choices { shots, .. })) => {
                match self.aiming.key(key, view) {
                    Some(AimingInput::Fire(_)) if self.held.is_some() => {
                        self.log.push(tr!(lang, "online-one-shot"))
                    }
                    Some(AimingInput::Fire(cell)) => {
                        self.held = shots.send(cell).ok().map(|()| cell)
                    }
                    Some(AimingInput::Surrender) => self.leave(),
                    Some(AimingInput::Help) => self.log.extend(rules_in_short(lang, view.rules())),
                    Some(AimingInput::Mistake(why)) => self.log.push(why),
                    None => {}
                }
            }
            _ => {}
        }
    }

    fn tick(&mut self) {
        while let Ok(update) = self.inbox.try_recv() {
            self.hear(update);
        }
    }

    fn is_finished(&self) -> bool {
        self.finished
    }
}
