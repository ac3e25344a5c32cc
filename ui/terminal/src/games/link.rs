//! The threads behind `join --human`. The client's own player loop runs on one, with the person as its bot.
//! Another asks for `STATE`.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use battleship_bots::Bot;
use battleship_engine::{Coord, Dice, Fleet, PlayerView, Rules, Shot};
use battleship_lang::{Lang, tr};
use battleship_observer::{Error, Summary, Team, play_showing};
use battleship_observer::{Event, GameStatus, StatePoller};

use crate::narrator::trouble;

/// Each look is a line in the server's log, so they are few while nothing can happen.
const LOOK_IN_THEIR_TURN: Duration = Duration::from_millis(250);
const LOOK_OTHERWISE: Duration = Duration::from_millis(1500);

/// From the screen to the player loop.
pub(super) struct Choices {
    pub(super) fleets: Sender<Fleet>,
    pub(super) shots: Sender<Coord>,
}

/// Begins to play. The last update is [`Update::Ended`].
pub(super) fn connect(lang: Lang, team: Team) -> (Choices, Receiver<Update>) {
    let (updates, inbox) = channel();
    let (fleets, placed) = channel();
    let (shots, fired) = channel();
    thread::spawn(move || {
        let result = play(
            lang,
            &team,
            &mut Person {
                updates: updates.clone(),
                placed,
                fired,
            },
            &updates,
        );
        let _ = updates.send(Update::Ended(result));
    });
    (Choices { fleets, shots }, inbox)
}

/// From the other threads to the screen.
pub(super) enum Update {
    WantsFleet(Rules),
    Battle(PlayerView),
    Fired(Shot),
    Refused(String),
    Trouble(String),
    GameStatus(GameStatus),
    Ended(Result<Summary, Error>),
}

struct Person {
    updates: Sender<Update>,
    placed: Receiver<Fleet>,
    fired: Receiver<Coord>,
}

/// The channels close when the person leaves, and the player loop then surrenders instead of using the answer.
impl Bot for Person {
    fn place(&mut self, rules: &Rules, _: &mut Dice) -> Fleet {
        let _ = self.updates.send(Update::WantsFleet(rules.clone()));
        self.placed.recv().unwrap_or_else(|_| Fleet::empty(rules))
    }

    fn fire(&mut self, _: &PlayerView, _: &mut Dice) -> Coord {
        self.fired.recv().unwrap_or(Coord::ORIGIN)
    }
}

fn play(
    lang: Lang,
    team: &Team,
    person: &mut Person,
    updates: &Sender<Update>,
) -> Result<Summary, Error> {
    let mut poller = None;
    let (nudge, nudges) = channel();
    let mut nudges = Some(nudges);
    thread::scope(|scope| {
        play_showing(team, person, &mut move |event| {
            let update = match event {
                Event::Placing { rules, player } => {
                    poller = player.map(|player| StatePoller::new(player, rules));
                    return;
                }
                Event::Battle { view } => {
                    if let Some((poller, nudges)) = poller.take().zip(nudges.take()) {
                        scope.spawn(move || poll_until_over(poller, &nudges, updates));
                    }
                    Update::Battle(view.clone())
                }
                Event::Fired { shot, .. } => {
                    let _ = nudge.send(());
                    Update::Fired(shot)
                }
                Event::ShotRefused { .. } => {
                    Update::Refused(trouble(lang, &event).unwrap_or_default())
                }
                // The prompt says whose turn it is.
                Event::Silence { taken: true, .. } => return,
                Event::Silence { .. } => Update::Trouble(tr!(lang, "online-no-server")),
                _ if let Some(trouble) = trouble(lang, &event) => Update::Trouble(trouble),
                _ => return,
            };
            let _ = updates.send(update);
        })
    })
}

/// Looks again when nudged, or after a while, until the game is over.
fn poll_until_over(mut poller: StatePoller, nudges: &Receiver<()>, updates: &Sender<Update>) {
    loop {
        let game_status = poller.poll();
        let pause = if game_status
            .as_ref()
            .is_some_and(|game_status| game_status.opponent_may_fire)
        {
            LOOK_IN_THEIR_TURN
        } else {
            LOOK_OTHERWISE
        };
        if let Some(game_status) = game_status {
            let _ = updates.send(Update::GameStatus(game_status));
        }
        if nudges.recv_timeout(pause) == Err(RecvTimeoutError::Disconnected) {
            return;
        }
    }
}
