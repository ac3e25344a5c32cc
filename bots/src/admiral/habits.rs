//! How this opponent places its ships, as a prior for the weighing of fleets.
//!
//! A habit is believed only as far as it has predicted games better than chance, before it saw them.

use std::sync::Arc;

use battleship_engine::{Dice, PlayerView, Rules, Ship};

use super::features::History;
use super::regression::Regression;
use super::tallies::kinds;
use crate::weighing::{Contact, Prior, Weighing, weigh};

const EFFORT: usize = 4000;
/// Ways of treating other ships, from never touching them to packing them together.
const CONTACTS: [Contact; 5] = [
    Contact {
        factor: 0.02,
        with_corners: true,
    },
    Contact {
        factor: 0.02,
        with_corners: false,
    },
    Contact {
        factor: 0.3,
        with_corners: true,
    },
    Contact {
        factor: 4.0,
        with_corners: false,
    },
    Contact {
        factor: 100.0,
        with_corners: true,
    },
];
/// Evidence is a sum of logarithms of likelihood ratios. It is kept within this, so that a change soon shows.
const MOST_EVIDENCE: f64 = 8.0;
/// A habit needs this much to be as likely as not.
const CONVINCING: f64 = 2.0;
/// Below this belief it aims as `expert` does. Some doubt always stays, so that no place is ruled out.
const LEAST_BELIEF: f64 = 0.3;
const MOST_BELIEF: f64 = 0.98;
/// A game that speaks this much against a believed habit shows a change.
const BAD_SURPRISE: f64 = 4.0;
/// What is left of a game's weight after each later one.
const RETENTION: f32 = 0.993;
const RETENTION_AFTER_A_CHANGE: f32 = 0.4;
const EVIDENCE_RETENTION: f64 = 0.98;

#[derive(Clone)]
pub(super) struct Habits {
    rules: Rules,
    /// Each kind's places, one kind after another.
    places: Arc<[Ship]>,
    history: History,
    regression: Regression,
    /// That the regression predicts better than an even chance for every place.
    evidence: f64,
    /// That each of the contacts predicts better than indifference.
    contact_evidence: [f64; CONTACTS.len()],
    prior: Prior,
    games: u64,
}

/// A prior's chances before and after a game's replies.
struct Trial {
    expected: Weighing,
    seen: Weighing,
}

impl Trial {
    fn log_likelihood(&self) -> f64 {
        self.seen.log_weight - self.expected.log_weight
    }
}

impl Habits {
    pub(super) fn new(rules: &Rules, places: Arc<[Ship]>) -> Self {
        Self {
            rules: rules.clone(),
            history: History::new(rules, places.clone()),
            places,
            regression: Regression::new(),
            evidence: 0.0,
            contact_evidence: [0.0; CONTACTS.len()],
            prior: Prior::FLAT,
            games: 0,
        }
    }

    pub(super) fn prior(&self) -> &Prior {
        &self.prior
    }

    /// Learns from a game. Where ships stayed unseen, or a sinking named none, each reading counts by its chance.
    pub(super) fn study(&mut self, view: &PlayerView) {
        self.games += 1;
        let features = self.history.features();
        let contact = self.prior.contact;
        let mut fitted = self.weighted(1.0);
        fitted.contact = contact;
        let mut even = Prior::FLAT;
        even.contact = contact;
        // Replies that contradict each other teach nothing.
        let (Some(trial), Some(by_chance)) =
            (self.try_out(view, &fitted), self.try_out(view, &even))
        else {
            return;
        };

        let gain = trial.log_likelihood() - by_chance.log_likelihood();
        // A believed habit that fails badly has probably been dropped.
        let has_changed = gain < -BAD_SURPRISE && self.evidence > CONVINCING;
        self.evidence =
            (EVIDENCE_RETENTION * self.evidence + gain).clamp(-MOST_EVIDENCE / 4.0, MOST_EVIDENCE);
        self.weigh_contacts(view);

        self.regression.fade(if has_changed {
            RETENTION_AFTER_A_CHANGE
        } else {
            RETENTION
        });
        for kind in kinds(&self.places) {
            self.regression
                .expect(&features[kind.clone()], &trial.expected.chances[kind]);
        }
        self.regression
            .correct(&features, &trial.expected.chances, &trial.seen.chances);
        if has_changed {
            self.history.doubt_their_past(RETENTION_AFTER_A_CHANGE);
        }
        self.history.add(view, &trial.seen.chances);

        let belief = 1.0 / (1.0 + (CONVINCING - self.evidence).exp());
        self.prior = if belief < LEAST_BELIEF {
            Prior::FLAT
        } else {
            self.weighted(belief.min(MOST_BELIEF) as f32)
        };
        let contacts = CONTACTS
            .into_iter()
            .zip(self.contact_evidence)
            .filter(|(_, evidence)| *evidence > 1.5 * CONVINCING);
        self.prior.contact = contacts
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(Contact::INDIFFERENT, |(contact, _)| contact);
    }

    fn weigh_contacts(&mut self, view: &PlayerView) {
        if !self.rules.ships_may_touch() {
            return;
        }
        let mut prior = self.prior.clone();
        let mut log_likelihood = |contact| {
            prior.contact = contact;
            Some(self.try_out(view, &prior)?.log_likelihood())
        };
        let Some(indifferent) = log_likelihood(Contact::INDIFFERENT) else {
            return;
        };
        let gains = CONTACTS.map(|contact| {
            log_likelihood(contact).map_or(0.0, |likelihood| likelihood - indifferent)
        });
        let sums: [f64; CONTACTS.len()] = std::array::from_fn(|contact| {
            EVIDENCE_RETENTION * self.contact_evidence[contact] + gains[contact]
        });
        // All are lowered together, so that the best stays the best.
        let excess = sums
            .iter()
            .fold(0.0, |excess, sum| (sum - MOST_EVIDENCE).max(excess));
        self.contact_evidence = sums.map(|sum| (sum - excess).max(-MOST_EVIDENCE / 2.0));
    }

    /// Every prior gets the same dice, so that they differ by more than luck.
    fn try_out(&self, view: &PlayerView, prior: &Prior) -> Option<Trial> {
        let weigh = |view| {
            weigh(
                view,
                prior,
                &self.places,
                EFFORT,
                &mut Dice::seeded(self.games),
            )
        };
        Some(Trial {
            expected: weigh(&view.before_any_shot())?,
            seen: weigh(view)?,
        })
    }

    /// The regression's weights for this share of each ship's chance, and an even chance for the rest.
    fn weighted(&self, share: f32) -> Prior {
        let mut weights: Vec<f32> = self
            .history
            .features()
            .iter()
            .map(|features| self.regression.weight(features))
            .collect();
        for kind in kinds(&self.places) {
            let weights = &mut weights[kind];
            let mean = weights.iter().sum::<f32>() / weights.len() as f32;
            for weight in weights {
                *weight = share * *weight / mean + (1.0 - share);
            }
        }
        Prior::new(&self.rules, self.places.iter().copied().zip(weights))
    }
}
