//! What the pages show of one version.

use battleship_bots::Measured;
use battleship_competition::Shooting;
use battleship_findings::Finding;
use battleship_lang::{Explain, Lang, Text, text, tr};
use battleship_ranking::Rating;
use battleship_store::{BuildOutcome, SubmissionId};
use battleship_tournament::{Lateness, Milestone};

use super::{in_words, row};
use crate::choice::measure_of;
use crate::class::Class;
use crate::records::MilestoneId;
use crate::storage::can_lose_its_files;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// So many versions are to be judged before it.
    Queued {
        ahead: usize,
    },
    Building,
    Checking,
    NotBuilt,
    /// The class does not allow its language.
    WrongLanguage,
    Forfeits,
    /// It does not finish a game, and its milestone does not ask for that.
    MeetsTheGoal,
    Plays,
    /// It was judged under other rules, or before its team was played again, and would be judged anew if it were picked.
    Outdated,
}

#[derive(Debug, Clone)]
pub struct VersionView {
    /// A team's versions are numbered from 1.
    pub number: usize,
    pub name: String,
    pub received: u64,
    /// Who handed it in, if that is known.
    pub by: Option<Text>,
    pub has_files: bool,
    pub can_lose_its_files: bool,
    pub are_files_deleted: bool,
    pub is_withdrawn: bool,
    pub verdict: Verdict,
    /// The one that it was handed in for.
    pub milestone: Milestone,
    pub milestone_id: MilestoneId,
    /// Whether it meets that one's goal, and if not what it lacks. `None` until that is known.
    pub goal: Option<Result<(), Text>>,
    pub lateness: Option<Lateness>,
    /// Only a team's newest version gets advice.
    pub advice: Option<LateAdvice>,
    /// The likeliest cause first.
    pub findings: Vec<Finding>,
    /// What the compiler or the program printed, if it failed. It may hold paths and tokens.
    pub evidence: String,
    /// Its measure, as far as that has come.
    pub shooting: Option<Shooting>,
    /// `None` unless it is being measured.
    pub fleets_expected: Option<u64>,
    /// Its reach is infinite if format 1 has stored it, without its interval.
    pub rating: Option<Rating>,
    pub is_chosen: bool,
    /// `None` if it is chosen, or another reason keeps it from that.
    pub passed_over: Option<PassedOver>,
    /// `None` unless it has failed for want of a compiler, a runtime or a library.
    pub lack: Option<Lack>,
}

/// Why a version that plays has not taken over from an older one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PassedOver {
    NotYetMeasured,
    FailsMoreOften,
}

/// Where handing a version in late, or not doing so, may not be what its team has meant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LateAdvice {
    /// The version with this number came on time, and meets the goal too.
    GoBackTo(usize),
    /// It would meet the goal of the milestone with this name.
    HandInLateFor(String),
}

impl Explain for LateAdvice {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::GoBackTo(number) => tr!(lang, "late-advice-go-back", number),
            Self::HandInLateFor(name) => tr!(lang, "late-advice-hand-in", name),
        }
    }
}

/// Whose it is that a version lacks something.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lack {
    OfTheMachine,
    OfTheTeam,
}

impl VersionView {
    /// `None` until its measure is over.
    pub fn measured(&self) -> Option<Measured> {
        let Shooting {
            fleets,
            forfeits,
            shots,
            ..
        } = self.shooting.filter(|shooting| shooting.is_over)?;
        Some(Measured {
            fleets,
            forfeits,
            shots,
        })
    }

    pub fn can_be_picked(&self) -> bool {
        let is_built = matches!(
            self.verdict,
            Verdict::Plays | Verdict::MeetsTheGoal | Verdict::Forfeits | Verdict::Outdated
        );
        is_built && !self.is_withdrawn && !self.are_files_deleted
    }
}

impl Verdict {
    pub fn is_pending(self) -> bool {
        matches!(self, Self::Queued { .. } | Self::Building | Self::Checking)
    }
}

/// The one that it was handed in for.
pub(crate) fn milestone_of(class: &Class, version: SubmissionId) -> (MilestoneId, &Milestone) {
    let register = &class.register;
    let id = register.or_the_last(register.versions[version.0].milestone);
    (
        id,
        register.milestone(id).expect("a class has at least one"),
    )
}

fn advice_on_lateness(class: &Class, version: SubmissionId) -> Option<LateAdvice> {
    let (register, competition) = (&class.register, class.competition());
    let team = competition.records[version].team;
    let mut late_chances = register
        .milestones()
        .filter(|&(id, _)| register.price_of_being_late(team, id, class.now).is_some());
    late_chances.find_map(|(id, milestone)| {
        let meets_it = |&version: &SubmissionId| {
            register.goal_verdict(version, milestone, competition) == Some(Ok(()))
        };
        let is_late = |version| register.lateness_of(version, id, class.records()).is_some();
        let meeting = Vec::from_iter(
            register
                .candidates(team, id, class.records())
                .filter(meets_it),
        );
        match meeting.iter().find(|&&other| !is_late(other)) {
            Some(&on_time)
                if is_late(version) && register.chosen_for(team, id).is_none_or(is_late) =>
            {
                Some(LateAdvice::GoBackTo(register.number_of(team, on_time)))
            }
            _ => (meeting.is_empty() && meets_it(&version))
                .then(|| LateAdvice::HandInLateFor(milestone.name.clone())),
        }
    })
}

pub(crate) fn passed_over(class: &Class, version: SubmissionId) -> Option<PassedOver> {
    let (register, competition) = (&class.register, class.competition());
    let (team, stored) = (
        competition.records[version].team,
        &register.versions[version.0],
    );
    let (id, milestone) = milestone_of(class, version);
    let is_newer =
        register.enrolments[&team].picked(id).is_none() && register.chosen_for(team, id)? < version;
    let misses_the_goal = matches!(
        register.goal_verdict(version, milestone, competition),
        Some(Err(_))
    );
    (is_newer && !misses_the_goal && stored.may_play() && competition.plays(version)?).then(|| {
        measure_of(stored, competition)
            .map_or(PassedOver::NotYetMeasured, |_| PassedOver::FailsMoreOften)
    })
}

pub(crate) fn verdict(class: &Class, version: SubmissionId) -> Verdict {
    let build = class.competition().current_build(version);
    let goal =
        class
            .register
            .goal_verdict(version, milestone_of(class, version).1, class.competition());
    match class.competition().plays(version) {
        _ if class
            .register
            .forbidden_language(version, class.competition())
            .is_some() =>
        {
            Verdict::WrongLanguage
        }
        Some(true) => Verdict::Plays,
        Some(false) if goal == Some(Ok(())) => Verdict::MeetsTheGoal,
        Some(false) if build.is_some_and(|build| build.outcome == BuildOutcome::Failed) => {
            Verdict::NotBuilt
        }
        Some(false) => Verdict::Forfeits,
        None if !class
            .register
            .unjudged(class.records()[version].team)
            .contains(&version) =>
        {
            Verdict::Outdated
        }
        None if class.driver.is_building(version) => Verdict::Building,
        None if build.is_some() => Verdict::Checking,
        None => Verdict::Queued {
            ahead: class.register.queue().range(..version).count(),
        },
    }
}

/// With the fleets that it is expected to take.
pub(crate) fn shooting(class: &Class, version: SubmissionId) -> Option<(Shooting, u64)> {
    let competition = class.competition();
    let build = competition
        .current_build(version)
        .filter(|_| competition.settings.fleets > 0)?
        .id;
    if let Some(summary) = measure_of(&class.register.versions[version.0], competition) {
        return Some((
            competition.shooting(true, summary.fleets, summary.forfeits, summary.shots),
            summary.fleets,
        ));
    }
    let is_chosen = class.register.chosen(competition.records[version].team) == Some(version);
    if competition.plays(version) != Some(true) && !is_chosen
        || class
            .register
            .forbidden_language(version, competition)
            .is_some()
    {
        return None;
    }
    let measurement = competition.measurement_of(build);
    let shooting = competition.shooting(
        measurement.is_over(),
        measurement.fleets(),
        measurement.forfeits(),
        measurement.shots_so_far(),
    );
    Some((shooting, measurement.fleets_expected()))
}

pub(crate) fn version_view(class: &Class, version: SubmissionId) -> VersionView {
    let (register, competition) = (&class.register, class.competition());
    let (submission, stored) = (&competition.records[version], &register.versions[version.0]);
    let build = competition.current_build(version);
    let chosen = register.chosen(submission.team);
    let is_chosen = chosen == Some(version);
    let is_waited_for = (chosen.is_some()
        && [chosen, register.newest(submission.team)].contains(&Some(version)))
        || register
            .contenders(submission.team)
            .any(|contender| contender == version);
    let (id, milestone) = milestone_of(class, version);
    let verdict = verdict(class, version);
    // What a program does after it has met its goal is no failure.
    let failed_build =
        build.filter(|_| ![Verdict::MeetsTheGoal, Verdict::WrongLanguage].contains(&verdict));
    let shooting = shooting(class, version);
    let evidence = failed_build.and_then(|build| match build.outcome {
        BuildOutcome::Failed => Some(build.report.telling_log()),
        _ => competition
            .records
            .check_of(build.id)?
            .forfeit_output
            .as_deref(),
    });
    let on_the_ladder = row(class, submission.team).filter(|_| {
        competition.records[submission.team].entry == battleship_store::Entry::Submission(version)
    });
    let in_a_download = stored
        .authors
        .first()
        .map(|author| text!("visitor-download", name = author.name));
    VersionView {
        number: register.number_of(submission.team, version),
        name: stored.name.clone(),
        received: submission.received.unwrap_or_default(),
        by: in_a_download.or(stored.by.map(|by| in_words(class, by))),
        has_files: stored.has_files(),
        can_lose_its_files: can_lose_its_files(class, version),
        are_files_deleted: stored.are_files_deleted,
        is_withdrawn: stored.is_withdrawn,
        verdict,
        milestone_id: id,
        milestone: milestone.clone(),
        goal: register.goal_verdict(version, milestone, competition),
        lateness: register.lateness_of(version, id, class.records()),
        advice: register
            .newest(submission.team)
            .filter(|&newest| newest == version)
            .and_then(|newest| advice_on_lateness(class, newest)),
        findings: failed_build
            .map(|build| competition.findings_of(build))
            .unwrap_or_default(),
        evidence: evidence.unwrap_or_default().into(),
        shooting: shooting.map(|(shooting, _)| shooting),
        fleets_expected: shooting
            .filter(|(shooting, _)| is_waited_for && !shooting.is_over)
            .map(|(_, expected)| expected),
        rating: on_the_ladder.and_then(Rating::of).or(stored
            .rating
            .map(|value| Rating {
                value,
                reach: stored.rating_reach.unwrap_or(f64::INFINITY),
            })
            .filter(|_| competition.plays(version).is_some())),
        is_chosen,
        passed_over: passed_over(class, version),
        lack: build
            .filter(|build| competition.lacks_something(build.id))
            .map(|_| {
                if stored.is_own_fault {
                    Lack::OfTheTeam
                } else {
                    Lack::OfTheMachine
                }
            }),
    }
}
