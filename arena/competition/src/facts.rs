//! The facts about each team's program, from which its mark follows.

use std::collections::BTreeMap;

use battleship_bots::{Attempt, Measurement, Shots};
use battleship_building::SourceSummary;
use battleship_engine::{BySide, Ending, Fate, Game, Reason, Side};
use battleship_findings::{BuildReport, Cause, Finding, new_findings};
use battleship_games::MachineFault;
use battleship_protocol::{Dialect, Tokens};
use battleship_ranking::{LevelBounds, Scale};
use battleship_store::{
    BuildId, BuildOutcome, GameResult, Owner, Remarks, Source, StoreError, StoredGame,
    SubmissionId, Team, TeamId,
};

use crate::competition::{Competition, measured_build};
use crate::error::Error;
use crate::flags::{Flag, flags_of};
use crate::folder::{Folder, Results};

/// All that is known of one team's program. The playoff is left out.
#[derive(Debug, Clone)]
pub struct TeamFacts {
    pub id: TeamId,
    pub name: String,
    pub owner: Owner,
    /// Whether it could be started at all.
    pub is_built: bool,
    pub is_excluded: bool,
    /// It has failed for want of a compiler, a runtime or a library.
    pub lacks_something: bool,
    pub build: BuildReport,
    pub tokens: Tokens,
    /// The first of each kind, from its build, its check and its games.
    pub findings: Vec<Finding>,
    pub first_forfeit: Option<FirstForfeit>,
    pub games: u64,
    /// The games that it did not forfeit.
    pub finished: u64,
    /// The games that it forfeited or gave up.
    pub abandoned: u64,
    /// The games that its opponent forfeited or gave up, which say nothing of it.
    pub cut_short: u64,
    pub wins_by_play: u64,
    pub wins_by_forfeit: u64,
    /// Up to ten are counted in each game.
    pub rejections: u64,
    /// `None` if it is not measured.
    pub shooting: Option<Shooting>,
    pub flags: Vec<Flag>,
}

/// How it did against fleets that never fire.
#[derive(Debug, Clone, Copy)]
pub struct Shooting {
    pub is_over: bool,
    pub fleets: u64,
    /// The fleets that it did not sink, which its shots leave out.
    pub forfeits: u64,
    pub shots: Option<Shots>,
    pub bounds: Option<LevelBounds>,
}

/// One game, and all that was noted of it. A game of the league goes before any other, as it has a replay.
#[derive(Debug, Clone)]
pub struct FirstForfeit {
    pub occasion: Occasion,
    /// The likeliest cause first.
    pub findings: Vec<Finding>,
    /// The end of what it printed.
    pub output: String,
    /// With the team's side, if it was a game of its check or its measure.
    pub unlisted_game: Option<(StoredGame, Side)>,
}

#[derive(Debug, Clone, Copy)]
pub enum Occasion {
    League {
        game: u64,
        cause: Cause,
    },
    Check,
    /// The fleets are numbered from 1.
    Measure {
        fleet: u64,
    },
}

impl Occasion {
    /// The game's number, if it is stored.
    pub fn game(self) -> Option<u64> {
        match self {
            Self::League { game, .. } => Some(game),
            Self::Check | Self::Measure { .. } => None,
        }
    }
}

impl TeamFacts {
    /// What is most wrong with it, if it did not build or has forfeited.
    pub fn problem(&self) -> Option<&Finding> {
        match &self.first_forfeit {
            Some(forfeit) => forfeit.findings.first(),
            None => self.findings.first().filter(|_| !self.is_built),
        }
    }

    pub fn count(
        &mut self,
        GameResult { id, ending, .. }: &GameResult,
        side: Side,
        remarks: &Remarks,
    ) {
        let has_won = ending.fate(side) == Fate::Win;
        let is_by_forfeit = ending.reason == Reason::Forfeit;
        self.games += 1;
        self.finished += u64::from(has_won || !is_by_forfeit);
        self.abandoned += u64::from(!has_won && !is_played_out(ending));
        self.cut_short += u64::from(has_won && !is_played_out(ending));
        self.wins_by_play += u64::from(has_won && !is_by_forfeit);
        self.wins_by_forfeit += u64::from(has_won && is_by_forfeit);
        self.rejections += remarks.rejections.len() as u64;
        self.findings
            .extend(new_findings(&self.findings, &remarks.findings));
        let has_a_replay = self
            .first_forfeit
            .as_ref()
            .is_some_and(|first| first.occasion.game().is_some());
        if let Some(forfeit) = remarks.forfeit.as_ref().filter(|_| !has_a_replay) {
            let occasion = Occasion::League {
                game: *id,
                cause: forfeit.cause,
            };
            self.first_forfeit = Some(FirstForfeit::new(
                occasion,
                &self.build,
                &remarks.findings,
                &forfeit.output,
            ));
        }
    }
}

fn is_played_out(ending: &Ending) -> bool {
    matches!(
        ending.reason,
        Reason::Sunk | Reason::LastShot | Reason::ShotLimit
    )
}

impl FirstForfeit {
    fn new(occasion: Occasion, build: &BuildReport, findings: &[Finding], output: &str) -> Self {
        Self {
            occasion,
            findings: [&build.suspicions(findings), findings].concat(),
            output: output.into(),
            unlisted_game: None,
        }
    }
}

/// How a team with a program stands before its first game.
#[derive(Debug, Clone)]
pub struct TeamCheck {
    pub name: String,
    pub readiness: Readiness,
    /// The likeliest cause first.
    pub findings: Vec<Finding>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Readiness {
    Excluded,
    NotBuilt,
    Forfeits,
    Plays(Dialect),
}

impl Competition {
    /// Of the teams that have been checked or have failed to build, by name.
    pub fn team_checks(&self) -> Vec<TeamCheck> {
        let check_of = |team: &Team| {
            let build = self.records.build_of(team)?;
            let readiness = match self.records.check_of(build.id) {
                _ if self.records[build.submission]
                    .corrections
                    .exclusion
                    .is_some() =>
                {
                    Readiness::Excluded
                }
                _ if build.outcome == BuildOutcome::Failed => Readiness::NotBuilt,
                Some(check) if check.forfeit_output.is_some() => Readiness::Forfeits,
                check => Readiness::Plays(check?.conventions.dialect),
            };
            Some(TeamCheck {
                name: team.name.clone(),
                readiness,
                findings: self.findings_of(build),
            })
        };
        let mut checks: Vec<TeamCheck> =
            self.records.present_teams().filter_map(check_of).collect();
        checks.sort_by_key(|check| check.name.to_lowercase());
        checks
    }

    /// The build whose measures are a team's.
    pub(crate) fn build_to_measure(&self, team: &Team) -> Option<BuildId> {
        let is_a_command = matches!(self.records.submission_of(team)?.source, Source::Command(_));
        let is_marked = self.settings.measures_commands;
        measured_build(team).filter(|_| self.settings.fleets > 0 && (is_marked || !is_a_command))
    }

    /// What a `build` made of one `fleet`. `None` if that is still to be played.
    ///
    /// Folders of formats 1 and 2 have no times, and stored a crash as a shot at every cell. Such a fleet is played again.
    pub(crate) fn attempt(&self, build: BuildId, fleet: u64) -> Option<Attempt> {
        let attempt = self.records.measure(build, fleet)?.attempt();
        let may_hide_a_crash = attempt.time.is_zero()
            && !attempt.has_forfeited
            && attempt.shots as usize >= self.settings.rules.grid().area();
        (!may_hide_a_crash).then_some(attempt)
    }

    /// The measurement of a `build`, as far as it has come.
    pub fn measurement_of(&self, build: BuildId) -> Measurement {
        let mut measurement = Measurement::new(self.settings.measure_limits());
        measurement.catch_up(|fleet| self.attempt(build, fleet));
        measurement
    }

    pub fn shooting_of(&self, team: &Team) -> Option<Shooting> {
        let build = self.build_to_measure(team)?;
        let measurement = self.measurement_of(build);
        Some(self.shooting(
            measurement.is_over(),
            measurement.fleets(),
            measurement.forfeits(),
            measurement.shots(),
        ))
    }

    pub fn shooting(
        &self,
        is_over: bool,
        fleets: u64,
        forfeits: u64,
        shots: Option<Shots>,
    ) -> Shooting {
        let bounds = self
            .scale
            .as_ref()
            .zip(shots)
            .map(|(scale, shots)| scale.bounds(shots));
        Shooting {
            is_over,
            fleets,
            forfeits,
            shots,
            bounds,
        }
    }

    /// Before any game. `measured` is the build whose measures count.
    pub fn facts_of(
        &self,
        team: &Team,
        submission: SubmissionId,
        measured: Option<BuildId>,
    ) -> TeamFacts {
        let build = self.records.latest_build(submission);
        let report = build.map(|build| build.report.clone()).unwrap_or_default();
        let check = build.and_then(|build| self.records.check_of(build.id));
        let in_its_check = check.and_then(|check| {
            let with_its_side = |stored: &StoredGame| {
                let side = Side::BOTH
                    .into_iter()
                    .find(|&side| stored.remarks[side].forfeit.is_some());
                Some((stored.clone(), side?))
            };
            Some(FirstForfeit {
                unlisted_game: check.forfeited_game.as_deref().and_then(with_its_side),
                ..FirstForfeit::new(
                    Occasion::Check,
                    &report,
                    &check.findings,
                    check.forfeit_output.as_ref()?,
                )
            })
        });
        let mut measures = measured
            .into_iter()
            .flat_map(|build| self.records.measures_of(build));
        let in_its_measure = measures.find_map(|measure| {
            let remarks = measure.remarks.as_ref()?;
            let fleet = measure.fleet + 1;
            let as_stored = |game: &Game| StoredGame {
                id: fleet,
                started: 0,
                ended: 0,
                game: game.clone(),
                remarks: BySide::new(Remarks::clone(remarks), Remarks::default()),
            };
            Some(FirstForfeit {
                unlisted_game: measure
                    .game
                    .as_deref()
                    .map(|game| (as_stored(game), Side::First)),
                ..FirstForfeit::new(
                    Occasion::Measure { fleet },
                    &report,
                    &remarks.findings,
                    remarks.printed(),
                )
            })
        });
        TeamFacts {
            id: team.id,
            name: team.name.clone(),
            owner: team.owner.clone(),
            is_built: build.is_some_and(|build| build.outcome != BuildOutcome::Failed),
            is_excluded: self.records[submission].corrections.exclusion.is_some(),
            lacks_something: !self.records[submission].corrections.is_own_fault
                && build.is_some_and(|build| self.lacks_something(build.id)),
            build: report,
            // Unless a check has shown otherwise, any long number may be a token.
            tokens: check.map_or(Tokens::Numeric, |check| check.conventions.tokens),
            findings: build
                .map(|build| self.findings_of(build))
                .unwrap_or_default(),
            first_forfeit: in_its_check.or(in_its_measure),
            games: 0,
            finished: 0,
            abandoned: 0,
            cut_short: 0,
            wins_by_play: 0,
            wins_by_forfeit: 0,
            rejections: 0,
            shooting: self.shooting_of(team),
            flags: Vec::new(),
        }
    }
}

impl Results {
    /// For each team with a program that has not withdrawn.
    pub fn team_facts(&self) -> Result<Vec<TeamFacts>, Error> {
        let competition = &self.competition;
        let of_teams = competition.records.present_teams().filter_map(|team| {
            Some(competition.facts_of(
                team,
                competition.records.submission_of(team)?.id,
                measured_build(team),
            ))
        });
        let mut facts: BTreeMap<TeamId, TeamFacts> =
            of_teams.map(|facts| (facts.id, facts)).collect();
        if !facts.is_empty() {
            self.visit_league_remarks(|result, remarks| {
                for side in Side::BOTH {
                    facts
                        .entry(result.teams[side])
                        .and_modify(|team| team.count(&result, side, &remarks[side]));
                }
            })?;
        }
        let mut summaries = Vec::new();
        for &id in facts.keys() {
            let build = competition.records.build_of(&competition.records[id]);
            let summary = competition
                .records
                .submission_of(&competition.records[id])
                .map(|submission| self.files_of(submission.id))
                .transpose()?
                .flatten()
                .as_ref()
                .map(|files| SourceSummary::of(files, build.map(|build| &build.report)))
                .transpose();
            summaries.push((
                competition.records[id].name.as_str(),
                summary.map_err(MachineFault::at(&self.dir))?,
            ));
        }
        let flagged = facts
            .into_values()
            .zip(flags_of(&summaries, competition.teachers_starter));
        Ok(flagged
            .map(|(facts, flags)| TeamFacts { flags, ..facts })
            .collect())
    }
}

impl Folder {
    /// Measures the built-in bots under its rules, once a program has to be placed among them.
    pub fn complete_scale(&mut self) -> Result<(), StoreError> {
        let competition = self.competition_mut();
        let has_shots = |team| {
            competition
                .shooting_of(team)
                .is_some_and(|shooting| shooting.shots.is_some())
        };
        if competition.scale.is_some() || !competition.records.present_teams().any(has_shots) {
            return Ok(());
        }
        competition.scale = Some(Scale::of(&competition.settings.rules));
        let record = competition.own_record();
        self.write(&[record])
    }
}
