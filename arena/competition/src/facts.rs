//! The facts about each team's program, from which a teacher can give a mark.

use std::collections::BTreeMap;

use battleship_engine::{BySide, Fate, Reason, Side};
use battleship_findings::{BuildReport, Cause, Finding, new_findings};
use battleship_protocol::Dialect;
use battleship_ranking::{CommonFleets, Shooting};
use battleship_store::{
    BuildOutcome, GameResult, Measure, Purpose, Remarks, StoreError, Team, TeamId,
};

use crate::plan::measured_build;
use crate::{Competition, Results};

/// All that is known of one team's program. The playoff is left out.
#[derive(Debug, Clone)]
pub struct TeamFacts {
    pub id: TeamId,
    pub name: String,
    /// Whether it could be started at all.
    pub is_built: bool,
    pub build: BuildReport,
    /// The first of each kind, from its build, its check and its games.
    pub findings: Vec<Finding>,
    /// The end of what it printed in its first forfeit.
    pub output: String,
    pub first_forfeit: Option<FirstForfeit>,
    pub games: u64,
    /// The games that it did not forfeit.
    pub finished: u64,
    pub wins_by_play: u64,
    pub wins_by_forfeit: u64,
    /// Up to ten are counted in each game.
    pub rejections: u64,
    pub shooting: Option<Shooting>,
}

#[derive(Debug, Clone)]
pub struct FirstForfeit {
    pub game: u64,
    pub cause: Cause,
    pub likeliest_finding: Option<Finding>,
}

impl TeamFacts {
    fn count(&mut self, GameResult { id, ending, .. }: &GameResult, side: Side, remarks: &Remarks) {
        let has_won = ending.fate(side) == Fate::Win;
        let is_by_forfeit = ending.reason == Reason::Forfeit;
        self.games += 1;
        self.finished += u64::from(has_won || !is_by_forfeit);
        self.wins_by_play += u64::from(has_won && !is_by_forfeit);
        self.wins_by_forfeit += u64::from(has_won && is_by_forfeit);
        self.rejections += remarks.rejections.len() as u64;
        self.findings
            .extend(new_findings(&self.findings, &remarks.findings));
        if let Some(forfeit) = &remarks.forfeit {
            self.first_forfeit.get_or_insert_with(|| FirstForfeit {
                game: *id,
                cause: forfeit.cause,
                likeliest_finding: remarks.findings.first().cloned(),
            });
            if self.output.is_empty() {
                self.output.clone_from(&forfeit.output);
            }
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

    /// `None` for a built-in bot.
    fn facts_before_games(&self, team: &Team, fleets: &CommonFleets) -> Option<TeamFacts> {
        self.records.submission_of(team)?;
        let build = self.records.build_of(team);
        let check = build.and_then(|build| self.records.check_of(build.id));
        let measures: Vec<Measure> = measured_build(team)
            .into_iter()
            .flat_map(|build| self.records.measures_of(build))
            .copied()
            .collect();
        Some(TeamFacts {
            id: team.id,
            name: team.name.clone(),
            is_built: self.contender_of(team).is_some(),
            build: build.map(|build| build.report.clone()).unwrap_or_default(),
            findings: build
                .map(|build| self.findings_of(build))
                .unwrap_or_default(),
            output: check
                .and_then(|check| check.forfeit_output.clone())
                .unwrap_or_default(),
            first_forfeit: None,
            games: 0,
            finished: 0,
            wins_by_play: 0,
            wins_by_forfeit: 0,
            rejections: 0,
            shooting: fleets.shooting(&measures),
        })
    }
}

impl Results {
    /// For each team with a program that has not withdrawn.
    pub fn team_facts(&self) -> Result<Vec<TeamFacts>, StoreError> {
        let competition = &self.competition;
        let fleets = CommonFleets::new(
            &competition.settings.rules,
            competition.settings.seed,
            competition.settings.fleets,
        );
        let of_teams = competition
            .records
            .present_teams()
            .filter_map(|team| competition.facts_before_games(team, &fleets));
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
        Ok(facts.into_values().collect())
    }

    /// What was noted in each game that counts for the standings.
    pub(crate) fn visit_league_remarks(
        &self,
        mut visit: impl FnMut(GameResult, BySide<Remarks>),
    ) -> Result<(), StoreError> {
        self.reader().visit_remarks(|result, remarks| {
            if self.competition.league.purpose(&result) == Some(Purpose::League) {
                visit(result, remarks);
            }
        })
    }
}
