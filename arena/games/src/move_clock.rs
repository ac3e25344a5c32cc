//! One program's clock. It is charged only the time in which the program could have run.

use std::time::Duration;

/// However busy the machine is, a step ends after this many times its limit.
const MOST_STRETCH: u32 = 50;

/// What a program's clock is running for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TimedStep {
    ShakeHands,
    /// Place or fire, as it has had to since this game time.
    Move(Duration),
    LearnTheResult,
    Exit,
}

/// One moment, as a program's clock sees it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Moment {
    pub(crate) game_time: Duration,
    /// How long the program has been kept from running so far.
    pub(crate) excused: Duration,
}

#[derive(Default)]
pub(crate) struct MoveClock {
    running: Option<(TimedStep, Moment)>,
    /// What it showed at the latest request of this step.
    at_last_request: Duration,
    move_times: Vec<Duration>,
}

impl MoveClock {
    pub(crate) fn step(&self) -> Option<TimedStep> {
        self.running.map(|(step, _)| step)
    }

    pub(crate) fn move_times(&self) -> &[Duration] {
        &self.move_times
    }

    /// Starts the clock anew, unless it is running for this same step.
    pub(crate) fn set_step(&mut self, step: Option<TimedStep>, now: Moment) {
        if step == self.step() {
            return;
        }
        if let Some(TimedStep::Move(_)) = self.step() {
            self.move_times.push(self.charged(now));
        }
        self.running = step.map(|step| (step, now));
        self.at_last_request = Duration::ZERO;
    }

    pub(crate) fn note_request(&mut self, now: Moment) {
        self.at_last_request = self.charged(now);
    }

    /// Whether a request came in the later half of this step, as one does from a program that repeats them at any pace.
    pub(crate) fn has_had_a_late_request(&self, now: Moment) -> bool {
        self.at_last_request > self.charged(now) / 2
    }

    pub(crate) fn is_over(&self, limit: Duration, now: Moment) -> bool {
        self.charged(now) > limit || self.is_far_over(limit, now)
    }

    /// Whether no excuse can help any more.
    pub(crate) fn is_far_over(&self, limit: Duration, now: Moment) -> bool {
        self.running
            .is_some_and(|(_, began)| now.game_time - began.game_time > limit * MOST_STRETCH)
    }

    pub(crate) fn charged(&self, now: Moment) -> Duration {
        let since = |began: Moment| {
            (now.game_time - began.game_time).saturating_sub(now.excused - began.excused)
        };
        self.running
            .map_or(Duration::ZERO, |(_, began)| since(began))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Duration = Duration::from_secs(5);

    fn at(game_time: u64, excused: u64) -> Moment {
        Moment {
            game_time: Duration::from_secs(game_time),
            excused: Duration::from_secs(excused),
        }
    }

    #[test]
    fn only_the_present_step_is_charged_less_what_is_excused() {
        let mut clock = MoveClock::default();
        let first_move = Some(TimedStep::Move(Duration::ZERO));
        clock.set_step(Some(TimedStep::ShakeHands), at(0, 0));
        clock.set_step(first_move, at(9, 2));
        clock.set_step(first_move, at(12, 2));
        assert!(clock.is_over(LIMIT, at(15, 2)) && !clock.is_over(LIMIT, at(15, 3)));
        assert!(!clock.is_over(LIMIT, at(200, 190)) && clock.is_over(LIMIT, at(300, 290)));
        clock.set_step(None, at(15, 4));
        assert!(!clock.is_over(LIMIT, at(999, 4)));
        assert_eq!(clock.move_times(), [Duration::from_secs(4)]);
    }
}
