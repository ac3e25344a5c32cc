//! `battleship.play`: one game through a mailbox.
//!
//! The player's loop waits on a thread of its own. So the user's functions run on Python's, which also hears Ctrl-C.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use battleship_bots::Bot;
use battleship_engine::{Coord, Dice, Fate, Fleet, PlayerView, Rules};
use battleship_lang::{Lang, Text, text};
use battleship_observer::{Event, Team, play_showing, with_lang};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arguments::{
    action_among, cell_of, check_fleet_size, in_words, opponent_called, value_error, whole_number,
};
use crate::observations::Observations;
use crate::placing::Placing;

const LISTEN_FOR_CTRL_C: Duration = Duration::from_millis(50);

/// What the player's loop wants of Python's thread.
enum Question {
    Fleet(Rules, Dice, Sender<Fleet>),
    Shot(PlayerView, Sender<Coord>),
    Say(Text),
}

/// With no answer the team has been stopped, and surrenders whatever this gives.
struct QuestionSender(Sender<Question>);

impl QuestionSender {
    fn ask<T>(&self, question: impl FnOnce(Sender<T>) -> Question) -> Option<T> {
        let (to_answer, answer) = channel();
        self.0.send(question(to_answer)).ok()?;
        answer.recv().ok()
    }
}

impl Bot for QuestionSender {
    fn place(&mut self, rules: &Rules, dice: &mut Dice) -> Fleet {
        self.ask(|answer| Question::Fleet(rules.clone(), dice.clone(), answer))
            .unwrap_or_else(|| Fleet::empty(rules))
    }

    fn fire(&mut self, view: &PlayerView, _: &mut Dice) -> Coord {
        self.ask(|answer| Question::Shot(view.clone(), answer))
            .unwrap_or(Coord::ORIGIN)
    }
}

/// Plays one game through the `in/` and `out/` of `dir`. Gives "win", "loss" or "draw".
#[pyfunction]
#[pyo3(signature = (choose, *, place = None, team = "Python", dir = ".".into(), opponent = None, seed = None))]
pub(crate) fn play(
    choose: &Bound<PyAny>,
    place: Option<&Bound<PyAny>>,
    team: &str,
    dir: PathBuf,
    opponent: Option<&Bound<PyAny>>,
    seed: Option<u64>,
) -> PyResult<&'static str> {
    let stop = Arc::new(AtomicBool::new(false));
    let mut team = with_lang(
        Team::new(team).dir(dir).stop_on(stop.clone()),
        Lang::from_locale(),
    );
    if let Some(level) = opponent_called(opponent)? {
        team = team.opponent(level);
    }
    let runners_seed = std::env::var("BATTLESHIP_SEED")
        .ok()
        .and_then(|seed| seed.parse().ok());
    if let Some(seed) = seed.or(runners_seed) {
        team = team.seed(seed);
    }
    let (asker, mut questions) = channel();
    let player = thread::Builder::new().spawn(move || {
        let speaker = asker.clone();
        play_showing(&team, &mut QuestionSender(asker), &mut |event| {
            if let Event::Silence {
                request,
                taken: false,
                ..
            } = event
            {
                speaker
                    .send(Question::Say(text!("python-no-server", request)))
                    .ok();
            }
        })
    })?;
    let wait_for_the_end = || {
        choose
            .py()
            .detach(|| player.join().expect("the player's loop does not panic"))
    };
    if let Err((exception, unanswered)) = answer_all(&mut questions, choose, place) {
        if runners_seed.is_some() {
            // A runner would take a surrender for a sound game, and not show the exception. So the loop is left waiting.
            std::mem::forget((unanswered, questions));
        } else {
            stop.store(true, Ordering::SeqCst);
            drop((unanswered, questions));
            wait_for_the_end().ok();
        }
        return Err(exception);
    }
    let summary = wait_for_the_end().map_err(|error| PyRuntimeError::new_err(in_words(&error)))?;
    Ok(match summary.fate {
        Fate::Win => "win",
        Fate::Loss => "loss",
        Fate::Draw => "draw",
    })
}

/// Until the game is over. An exception comes with the question that it has left unanswered.
fn answer_all(
    questions: &mut Receiver<Question>,
    choose: &Bound<PyAny>,
    place: Option<&Bound<PyAny>>,
) -> Result<(), (PyErr, Option<Box<Question>>)> {
    let py = choose.py();
    loop {
        let waiting = &mut *questions;
        match py.detach(move || waiting.recv_timeout(LISTEN_FOR_CTRL_C)) {
            Ok(question) => py
                .check_signals()
                .and_then(|()| answer(&question, choose, place))
                .map_err(|exception| (exception, Some(question.into())))?,
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().map_err(|exception| (exception, None))?
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

fn answer(
    question: &Question,
    choose: &Bound<PyAny>,
    place: Option<&Bound<PyAny>>,
) -> PyResult<()> {
    match question {
        Question::Fleet(rules, dice, answer) => {
            check_fleet_size(rules)?;
            let fleet = place
                .map(|place| ask_for_a_fleet(place, rules, &mut dice.clone()))
                .transpose()?;
            answer
                .send(fleet.unwrap_or_else(|| Fleet::empty(rules)))
                .ok();
        }
        Question::Shot(view, answer) => drop(answer.send(ask_for_a_shot(choose, view)?)),
        Question::Say(words) => drop(
            choose
                .py()
                .import("sys")?
                .getattr("stderr")?
                .call_method1("write", (in_words(words) + "\n",))?,
        ),
    }
    Ok(())
}

/// Asks `place` for a fleet, as a duel does.
fn ask_for_a_fleet(place: &Bound<PyAny>, rules: &Rules, dice: &mut Dice) -> PyResult<Fleet> {
    let mut placing = Placing::of(Fleet::empty(rules));
    while !placing.is_done() {
        let observation = Observations::new(rules, 1).of_one_board(place.py(), 0)?;
        placing.add_to(&observation, &[])?;
        let action = whole_number(&place.call1((observation,))?)?;
        placing.place(action_among(2 * rules.grid().area(), action)?, dice);
    }
    Ok(placing.fleet)
}

/// Asks `choose` for a cell, and refuses one that is not fresh.
pub(crate) fn ask_for_a_shot(choose: &Bound<PyAny>, view: &PlayerView) -> PyResult<Coord> {
    let observation = Observations::of(view).of_one_board(choose.py(), 0)?;
    let action = whole_number(&choose.call1((observation,))?)?;
    let cell = cell_of(view.rules().grid(), action)?;
    if !view.is_fresh(cell) {
        return Err(value_error(text!(
            "python-repeated-shot",
            action = action.to_string(),
            cell
        )));
    }
    Ok(cell)
}
