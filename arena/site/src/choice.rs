//! Which version counts for a goal. It follows from the records alone, and is never stored.
//!
//! A version takes over by itself only if it fails no more often than the one in use. So the one that is chosen has the lowest
//! share of failures, and is the newest with that share, in whatever order they were judged.

use std::cmp::Ordering;

use battleship_competition::{Competition, MeasureSummary};
use battleship_ranking::{Goal, Shortfall};
use battleship_store::{BuildOutcome, SubmissionId};

use crate::records::Version;

#[derive(Default)]
pub(crate) struct Choice {
    pub(crate) chosen: Option<SubmissionId>,
    /// The versions that need a verdict, the most urgent first.
    pub(crate) unjudged: Vec<SubmissionId>,
    /// The newest version that plays, and whose measure may yet change the choice.
    pub(crate) contender: Option<SubmissionId>,
    /// No verdict or measure that is still to come can change it.
    pub(crate) is_settled: bool,
}

/// The fleets that a version did not sink, whether it forfeited or gave up.
#[derive(Clone, Copy)]
struct Failures {
    count: u64,
    fleets: u64,
}

impl Failures {
    fn compare(self, other: Self) -> Ordering {
        (self.count * other.fleets).cmp(&(other.count * self.fleets))
    }
}

impl Choice {
    /// `versions` are those that may play, the newest first.
    pub(crate) fn among(
        versions: &[&Version],
        goal: Goal,
        picked: Option<SubmissionId>,
        competition: &Competition,
    ) -> Self {
        let mut choice = match goal {
            Goal::Handshake | Goal::Fleet => Self::newest_that_meets(goal, versions, competition),
            Goal::Game => Self::soundest(versions, competition),
            Goal::Level(_) => Self::soundest_that_meets(goal, versions, competition),
        };
        let Some(stored) = versions
            .iter()
            .find(|version| Some(version.submission) == picked)
        else {
            return choice;
        };
        let picked = stored.submission;
        if competition.plays(picked).is_none() {
            choice.unjudged.retain(|&version| version != picked);
            choice.unjudged.insert(0, picked);
            choice.is_settled = false;
        } else if is_built(competition, picked) {
            let is_settled = judge(goal, stored, competition).is_some();
            choice = Self {
                chosen: Some(picked),
                contender: Some(picked).filter(|_| !is_settled),
                is_settled,
                ..choice
            };
        }
        choice
    }

    fn newest_that_meets(goal: Goal, versions: &[&Version], competition: &Competition) -> Self {
        let mut choice = Self {
            is_settled: true,
            ..Self::default()
        };
        for version in versions {
            let id = version.submission;
            match judge(goal, version, competition) {
                None => {
                    let is_next = choice.chosen.is_none() && choice.is_settled;
                    choice
                        .unjudged
                        .extend((is_next || !is_void(id, competition)).then_some(id));
                    choice.is_settled &= choice.chosen.is_some();
                }
                Some(Ok(())) => _ = choice.chosen.get_or_insert(id),
                Some(Err(_)) => {}
            }
        }
        choice
    }

    /// While none is known to meet it, the soundest of all stands in.
    fn soundest_that_meets(goal: Goal, versions: &[&Version], competition: &Competition) -> Self {
        let verdict = |version: &Version| judge(goal, version, competition);
        let hopeful = Vec::from_iter(
            versions
                .iter()
                .copied()
                .filter(|version| !matches!(verdict(version), Some(Err(_)))),
        );
        let of_the_hopeful = Self::soundest(&hopeful, competition);
        if hopeful.iter().any(|version| verdict(version).is_some()) {
            return of_the_hopeful;
        }
        let of_all = Self::soundest(versions, competition);
        Self {
            contender: of_the_hopeful
                .contender
                .or(of_the_hopeful.chosen)
                .or(of_all.contender),
            is_settled: hopeful.is_empty() && of_all.is_settled,
            unjudged: [of_the_hopeful.unjudged, of_all.unjudged].concat(),
            chosen: of_all.chosen,
        }
    }

    fn soundest(versions: &[&Version], competition: &Competition) -> Self {
        let mut unjudged = Vec::new();
        let mut may_play = 0;
        let mut unmeasured = Vec::new();
        let mut soundest: Option<(SubmissionId, Failures)> = None;
        for &version in versions {
            let id = version.submission;
            let could_be_chosen = soundest.is_none_or(|(_, failures)| failures.count > 0);
            let plays = competition.plays(id);
            may_play += usize::from(could_be_chosen && plays != Some(false));
            match (plays, failures_of(version, competition)) {
                (None, _) => {
                    let is_next = could_be_chosen && unjudged.is_empty() && unmeasured.is_empty();
                    unjudged.extend(
                        (is_next || !is_void(id, competition)).then_some((id, could_be_chosen)),
                    );
                }
                (Some(true), None) if could_be_chosen => unmeasured.push(id),
                (Some(true), Some(failures))
                    if soundest.is_none_or(|(_, fewest)| failures.compare(fewest).is_lt()) =>
                {
                    soundest = Some((id, failures));
                }
                _ => {}
            }
        }
        let has_a_rival = may_play > 1;
        let contender = unmeasured.first().copied().filter(|_| has_a_rival);
        Self {
            chosen: soundest.map(|(id, _)| id).or(unmeasured.last().copied()),
            contender,
            is_settled: contender.is_none()
                && !unjudged.iter().any(|&(_, could_be_chosen)| could_be_chosen),
            unjudged: unjudged.into_iter().map(|(id, _)| id).collect(),
        }
    }
}

/// After a change of rules, such versions are judged again one by one, and only while they could be chosen.
fn is_void(version: SubmissionId, competition: &Competition) -> bool {
    competition.records.latest_build(version).is_some()
        && competition.current_build(version).is_none()
}

/// `None` until it is known.
pub(crate) fn judge(
    goal: Goal,
    version: &Version,
    competition: &Competition,
) -> Option<Result<(), Shortfall>> {
    let measure = measure_of(version, competition)
        .map(Into::into)
        .zip(competition.scale.as_ref());
    goal.judge(competition.reach(version.submission)?, measure)
}

/// `None` until its measure is over. Where nothing is measured, its check is all that is known.
fn failures_of(version: &Version, competition: &Competition) -> Option<Failures> {
    if competition.settings.fleets == 0 {
        return Some(Failures {
            count: 0,
            fleets: 1,
        });
    }
    measure_of(version, competition).map(|summary| Failures {
        count: summary.forfeits,
        fleets: summary.fleets,
    })
}

/// `None` until it is over, and once its build no longer counts.
pub(crate) fn measure_of(version: &Version, competition: &Competition) -> Option<MeasureSummary> {
    let build = competition.current_build(version.submission)?;
    version.measured.filter(|summary| summary.build == build.id)
}

pub(crate) fn is_built(competition: &Competition, version: SubmissionId) -> bool {
    competition
        .current_build(version)
        .is_some_and(|build| build.outcome != BuildOutcome::Failed)
}
