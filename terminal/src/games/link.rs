//! The threads behind `join --human`. The client's own player loop runs on one, with the person as its bot.
//! Another asks for `STATE`.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use battleship_client::internal::{Event, Lookout, News};
use battleship_client::{Bot, Error, Summary, Team};
use battleship_engine::{Coord, Dice, Fleet, PlayerView, Rules, Shot};

use crate::narrator::trouble;
use crate::{Lang, tr};

/// Each look is a line in the server's log, so they are few while nothing can happen.
const LOOK_IN_THEIR_TURN: Duration = Duration::from_millis(250);
const LOOK_OTHERWISE: Duration = Duration::from_millis(1500);

/// From the screen to the player loop.
pub(super) struct Choices {
    pub(super) fleets: Sender<Fleet>,
    pub(super) shots: Sender<Coord>,
}

/// Begins to play. The last report is [`Report::Ended`].
pub(super) fn connect(lang: Lang, team: Team) -> (Choices, Receiver<Report>) {
    let ((reports, inbox), (fleets, placed), (shots, fired)) = (channel(), channel(), channel());
    thread::spawn(move || {
        let result = play(lang, &team, &mut Person { reports: reports.clone(), placed, fired }, &reports);
        let _ = reports.send(Report::Ended(result));
    });
    (Choices { fleets, shots }, inbox)
}

/// From the other threads to the screen.
pub(super) enum Report {
    WantsFleet(Rules),
    Battle(PlayerView),
    Fired(Shot),
    Refused(String),
    Trouble(String),
    News(News),
    Ended(Result<Summary, Error>),
}

struct Person {
    reports: Sender<Report>,
    placed: Receiver<Fleet>,
    fired: Receiver<Coord>,
}

/// The channels close when the person leaves, and the player loop then surrenders instead of using the answer.
impl Bot for Person {
    fn place(&mut self, rules: &Rules, _: &mut Dice) -> Fleet {
        let _ = self.reports.send(Report::WantsFleet(rules.clone()));
        self.placed.recv().unwrap_or_else(|_| Fleet::empty(rules))
    }

    fn fire(&mut self, _: &PlayerView, _: &mut Dice) -> Coord {
        self.fired.recv().unwrap_or(Coord::ORIGIN)
    }
}

fn play(lang: Lang, team: &Team, person: &mut Person, reports: &Sender<Report>) -> Result<Summary, Error> {
    let (mut lookout, (nudge, nudges)) = (None, channel());
    let mut nudges = Some(nudges);
    thread::scope(|scope| {
        team.play_showing(person, &mut move |event| {
            let report = match event {
                Event::Placing { lookout: given, .. } => return lookout = given,
                Event::Battle { view } => {
                    if let Some((lookout, nudges)) = lookout.take().zip(nudges.take()) {
                        scope.spawn(move || keep_watch(lookout, &nudges, reports));
                    }
                    Report::Battle(view.clone())
                }
                Event::Fired { shot, .. } => {
                    let _ = nudge.send(());
                    Report::Fired(shot)
                }
                Event::ShotRefused { .. } => Report::Refused(trouble(lang, &event).unwrap_or_default()),
                // The prompt says whose turn it is.
                Event::Silence { taken: true, .. } => return,
                Event::Silence { .. } => Report::Trouble(tr!(
                    lang,
                    "No server answers. Is one running in this folder?",
                    "Ningún servidor responde. ¿Hay uno en marcha en esta carpeta?"
                )),
                _ if let Some(trouble) = trouble(lang, &event) => Report::Trouble(trouble),
                _ => return,
            };
            let _ = reports.send(report);
        })
    })
}

/// Looks again when nudged, or after a while, until the game is over.
fn keep_watch(mut lookout: Lookout, nudges: &Receiver<()>, reports: &Sender<Report>) {
    loop {
        let news = lookout.look();
        let pause = if news.as_ref().is_some_and(|news| news.opponent_may_fire) {
            LOOK_IN_THEIR_TURN
        } else {
            LOOK_OTHERWISE
        };
        if let Some(news) = news {
            let _ = reports.send(Report::News(news));
        }
        if nudges.recv_timeout(pause) == Err(RecvTimeoutError::Disconnected) {
            return;
        }
    }
}
