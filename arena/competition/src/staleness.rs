//! Which builds must be made again. Where only the files are gone or out of date, the results stand. Where the machine may have
//! been at fault, the verdict is void.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use battleship_engine::Side;
use battleship_files::remove_tree;
use battleship_findings::Finding;
use battleship_games::MachineFault;
use battleship_store::{Build, BuildId, BuildOutcome, StoreError, SubmissionId, TeamId};

use crate::folder::{Folder, Results};
use crate::scheduling::Retries;

impl Folder {
    /// Call this once, before anything is planned. Unless it `may_retry`, no verdict changes.
    pub(crate) fn review_builds(
        &mut self,
        toolchain: &str,
        may_retry: bool,
    ) -> Result<Retries, StoreError> {
        let results = &self.results;
        let retries = retries(results, may_retry)?;
        let competition = &results.competition;
        let records = &competition.records;
        let is_outdated = |build: &Build| {
            build.toolchain.as_ref().is_some_and(|old| old != toolchain)
                && results.has_a_copy(build.submission)
        };
        let is_runnable = |build: &&Build| {
            let made = records.made_for(build.id);
            match &made.outcome {
                BuildOutcome::Built { folder, .. } => {
                    results.builds().join(folder).is_dir() && !is_outdated(made)
                }
                outcome => *outcome == BuildOutcome::RunsInPlace,
            }
        };
        let latest_builds = records
            .submissions()
            .iter()
            .filter_map(|submission| records.latest_build(submission.id));
        let runnable = latest_builds
            .filter(is_runnable)
            .map(|build| build.id)
            .collect();

        let newest: HashMap<TeamId, SubmissionId> = records
            .submissions()
            .iter()
            .map(|submission| (submission.team, submission.id))
            .collect();
        let deserves_another_try = |(team, submission): (TeamId, SubmissionId)| {
            let build = records.latest_build(submission).filter(|_| may_retry)?;
            let may_be_mended = match build.outcome {
                BuildOutcome::RunsInPlace => retries.lacked_in_games.contains(&team),
                BuildOutcome::Failed if is_outdated(build) => true,
                _ => competition.lacks_something(build.id) && results.has_a_copy(submission),
            };
            may_be_mended.then_some(build.id)
        };
        let void: Vec<BuildId> = newest
            .into_iter()
            .filter_map(deserves_another_try)
            .collect();
        self.results.competition.runnable_builds = runnable;
        self.results.competition.void_builds.extend(void);
        Ok(retries)
    }

    /// Removes what was made of a submission, so that the builder does not find it.
    pub fn forget_build(&self, submission: SubmissionId) -> Result<(), MachineFault> {
        let records = &self.results.competition.records;
        let cached = records
            .latest_build(submission)
            .and_then(|build| cache_name(records.made_for(build.id)));
        let cached = cached.map(|name| self.results.builds().join(name));
        cached.map_or(Ok(()), |cached| {
            remove_tree(&cached).map_err(MachineFault::at(&cached))
        })
    }

    /// A term's builds would fill the disk. No compiler may be running. One that is wanted again is made again.
    pub(crate) fn keep_only(&mut self, builds: &HashSet<BuildId>) {
        let present = std::fs::read_dir(self.results.builds())
            .into_iter()
            .flatten()
            .flatten();
        let competition = &mut self.results.competition;
        let needed: HashSet<&Path> = builds
            .iter()
            .filter_map(|&build| cache_name(competition.records.made_for(build)))
            .collect();
        for needless in present.filter(|entry| !needed.contains(Path::new(&entry.file_name()))) {
            // What stays is tried again next time.
            let _ = remove_tree(&needless.path());
        }
        competition
            .runnable_builds
            .retain(|build| builds.contains(build));
    }
}

impl Results {
    /// Has a submission built and checked anew, if its latest build is older than `first`. It is for the caller to remember that.
    pub fn void_build_before(&mut self, submission: SubmissionId, first: BuildId) {
        let void = self
            .competition
            .current_build(submission)
            .filter(|build| build.id < first && self.has_a_copy(submission));
        self.competition
            .void_builds
            .extend(void.map(|build| build.id));
    }
}

/// A build's own folder is `HASH/files`.
fn cache_name(build: &Build) -> Option<&Path> {
    match &build.outcome {
        BuildOutcome::Built { folder, .. } => {
            folder.parent().and_then(Path::file_name).map(Path::new)
        }
        _ => None,
    }
}

fn retries(results: &Results, are_allowed: bool) -> Result<Retries, StoreError> {
    let records = &results.competition.records;
    let with_outcome = |outcome: BuildOutcome| -> HashSet<TeamId> {
        let teams = records.present_teams().filter(|team| {
            records
                .build_of(team)
                .is_some_and(|build| build.outcome == outcome)
        });
        teams.map(|team| team.id).collect()
    };
    let commands = with_outcome(BuildOutcome::RunsInPlace);
    let mut lacked = HashSet::new();
    let mut did_not = HashSet::new();
    if are_allowed && !commands.is_empty() {
        results.visit_league_remarks(|result, remarks| {
            for side in Side::BOTH
                .into_iter()
                .filter(|&side| commands.contains(&result.teams[side]))
            {
                let shows_a_lack = remarks[side]
                    .findings
                    .iter()
                    .any(Finding::is_a_lack_of_the_machine);
                match remarks[side].forfeit {
                    Some(_) if shows_a_lack => _ = lacked.insert(result.teams[side]),
                    // A win by forfeit shows little of the winner.
                    None if remarks[side.other()].forfeit.is_some() => {}
                    _ => _ = did_not.insert(result.teams[side]),
                }
            }
        })?;
    }
    Ok(Retries {
        are_allowed,
        lacked_in_games: &lacked - &did_not,
        were_not_built: with_outcome(BuildOutcome::Failed),
    })
}
