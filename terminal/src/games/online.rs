//! `battleship join --human`: the battle screen, played through a mailbox.

use std::io::{self, Write, stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;

use battleship_client::internal::News;
use battleship_client::{Error, Summary, Team};
use battleship_engine::{Coord, Dice, Outcome, PlayerView, Shot};

use super::battle::{Battle, closing, rules_in_short, versus};
use super::link::{Choices, Report, connect};
use crate::report::summary_report;
use crate::screen::{Aiming, Key, Page, Placing, Scene, Wish};
use crate::{Lang, Left, Screen, tr, wording};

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
        news: None,
        held: None,
        log: Vec::new(),
        result: None,
        finished: false,
    };
    let left = screen.run(&mut online);
    online.leave();
    let ended = online.result.or_else(|| {
        online
            .inbox
            .iter()
            .find_map(|report| if let Report::Ended(result) = report { Some(result) } else { None })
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
    inbox: Receiver<Report>,
    /// `None` once the person has left.
    choices: Option<Choices>,
    stop: Arc<AtomicBool>,
    stage: Stage,
    aiming: Aiming,
    news: Option<News>,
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

    fn hear(&mut self, report: Report) {
        let lang = self.lang;
        match (report, &mut self.stage) {
            (Report::WantsFleet(rules), _) => self.stage = Stage::Placing(Placing::new(lang, &rules)),
            (Report::Battle(view), _) => {
                self.log = rules_in_short(lang, view.rules()).into();
                self.stage = Stage::Battle(view);
            }
            (Report::Fired(Shot { cell, outcome }), Stage::Battle(view)) => {
                view.record(cell, outcome);
                self.log.push(wording::shot(lang, view.rules(), None, cell, outcome));
                self.held = None;
            }
            (Report::News(news), Stage::Battle(view)) => {
                let known = self.news.as_ref().map_or(0, |old| old.incoming.len());
                let landed = news.incoming.iter().skip(known);
                self.log.extend(landed.map(|shot| {
                    wording::shot(lang, view.rules(), Some(&news.opponent), shot.cell, shot.outcome)
                }));
                if news.over {
                    self.leave();
                }
                self.news = Some(news);
            }
            (Report::Refused(why), Stage::Battle(view)) => {
                self.held.take().into_iter().for_each(|cell| view.record(cell, Outcome::Miss));
                self.log.push(why);
            }
            (Report::Trouble(text), _) if self.choices.is_some() => self.log.push(text),
            (Report::Ended(result), stage) => {
                self.finished = result.is_err() || !matches!(stage, Stage::Battle(_));
                self.result = Some(result);
            }
            _ => {}
        }
    }

    fn status(&self) -> String {
        let lang = self.lang;
        let turn = match &self.news {
            Some(news) if news.opponent.is_empty() => {
                tr!(lang, "Waiting for an opponent", "Esperando a un rival")
            }
            Some(news) if !news.your_turn => wording::turn_of(lang, &format!("{:.30}", news.opponent)),
            _ => tr!(lang, "Your turn", "Tu turno"),
        };
        self.held.map_or(turn.clone(), |cell| {
            tr!(lang, "{turn}. {cell} waits for your turn", "{turn}. {cell} espera tu turno")
        })
    }
}

impl Scene for Online {
    fn page(&self) -> Page {
        let lang = self.lang;
        let view = match &self.stage {
            Stage::Connecting => {
                let (prompt, keys) = (
                    tr!(lang, "Waiting for the server", "Esperando al servidor"),
                    tr!(lang, "Ctrl-C quit", "Ctrl-C salir"),
                );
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
        let news = self.news.as_ref().filter(|news| !news.opponent.is_empty());
        let title = news.map_or(self.name.clone(), |news| versus(lang, &self.name, &news.opponent));
        let battle =
            Battle { lang, title, view, incoming: news.map_or(&[], |news| &news.incoming), log: &self.log };
        match &self.result {
            Some(Ok(summary)) => {
                let page = Battle { incoming: &summary.incoming, ..battle }.page(&self.aiming, "");
                closing(lang, page, &wording::fate(lang, summary.fate, summary.reason))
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
            (Stage::Battle(view), Some(Choices { shots, .. })) => match self.aiming.key(key, view) {
                Some(Wish::Fire(_)) if self.held.is_some() => {
                    self.log.push(tr!(lang, "One shot at a time.", "Un disparo cada vez."))
                }
                Some(Wish::Fire(cell)) => self.held = shots.send(cell).ok().map(|()| cell),
                Some(Wish::Surrender) => self.leave(),
                Some(Wish::Help) => self.log.extend(rules_in_short(lang, view.rules())),
                Some(Wish::Mistake(why)) => self.log.push(why),
                None => {}
            },
            _ => {}
        }
    }

    fn tick(&mut self) {
        while let Ok(report) = self.inbox.try_recv() {
            self.hear(report);
        }
    }

    fn is_finished(&self) -> bool {
        self.finished
    }
}
