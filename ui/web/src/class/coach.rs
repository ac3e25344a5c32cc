//! The review of each team's games on the ladder. It takes seconds, so a page only asks for it, and shows it at a later look.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use battleship_bots::TeamReview;
use battleship_engine::Rules;
use battleship_site::{OpenClass, games};
use battleship_store::TeamId;

use super::visit::Visit;
use crate::team_page::review_of;

/// A version is reviewed anew when it has so many games.
const GAMES_OF_A_REVIEW: [u64; 3] = [2, 10, 30];

#[derive(Default)]
pub(super) struct Coach {
    teams: Mutex<HashMap<TeamId, Known>>,
    /// One review uses every core.
    turn: Mutex<()>,
}

struct Known {
    /// The version's number, and the rules of its games.
    subject: (usize, Rules),
    /// How many it had when its review was last asked for.
    games: u64,
    review: Option<Arc<TeamReview>>,
}

impl Coach {
    fn teams(&self) -> MutexGuard<'_, HashMap<TeamId, Known>> {
        self.teams.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn review(&self, class: &OpenClass, team: TeamId, subject: &(usize, Rules)) {
        let _turn = self.turn.lock();
        let is_wanted = |known: &&mut Known| known.subject == *subject;
        if self.teams().get_mut(&team).filter(is_wanted).is_none() {
            return;
        }
        let report = games::report(class, team, subject.0);
        let review = report.as_ref().ok().and_then(review_of).map(Arc::new);
        if let Some(known) = self.teams().get_mut(&team).filter(is_wanted) {
            known.review = review;
        }
    }
}

impl Visit {
    /// Of the team's version with this `number`, which has played so many `games`. `None` until there is one.
    pub(super) fn review_of(
        &self,
        team: TeamId,
        number: usize,
        games: u64,
    ) -> Option<Arc<TeamReview>> {
        let subject = (number, self.settings.conditions.rules.clone());
        let mut teams = self.site.coach.teams();
        let new = || Known {
            subject: subject.clone(),
            games: 0,
            review: None,
        };
        let known = teams.entry(team).or_insert_with(new);
        if known.subject != subject {
            *known = new();
        }
        if GAMES_OF_A_REVIEW
            .iter()
            .any(|&enough| known.games < enough && enough <= games)
        {
            let site = self.site.clone();
            let reviewing = thread::Builder::new().name(OpenClass::THREAD.into());
            if reviewing
                .spawn(move || site.coach.review(&site.class, team, &subject))
                .is_ok()
            {
                known.games = games;
            }
        }
        known.review.clone()
    }
}
