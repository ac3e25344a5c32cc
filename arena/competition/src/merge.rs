//! Joining the shards of a tournament.

use std::path::{Path, PathBuf};

use battleship_engine::BySide;
use battleship_games::{MachineFault, flush_snapshot};
use battleship_lang::{Text, text};
use battleship_ranking::Standings;
use battleship_running::replace_folder;
use battleship_store::{Check, Found, Measure, Record, Source, Team};

use crate::competition::{Competition, measured_build};
use crate::error::Error;
use crate::folder::{Folder, Results, copy_of};
use crate::plan::GameSet;
use crate::settings::first_difference;

const MISSING_GAMES_NAMED: usize = 10;
/// Games that share one transaction and one flush.
const BATCH: usize = 2000;

pub struct Merged {
    pub folder: Folder,
    /// Games that were there already.
    pub duplicates: u64,
    /// How many games no shard had.
    pub missing: u64,
    pub first_missing: Vec<MissingGame>,
}

pub struct MissingGame {
    pub id: u64,
    pub names: BySide<String>,
}

/// Copies the games of `shards` into `out`, which may be one of them. Nothing is copied unless all agree.
pub fn merge(shards: &[PathBuf], out: &Path) -> Result<Merged, Error> {
    let read = |dir: &PathBuf| {
        let results =
            Results::read(dir)?.filter(|results| results.competition.league.is_scheduled());
        results.ok_or_else(|| Error::no_tournament(dir))
    };
    let first = read(shards.first().ok_or_else(|| Error::no_tournament(out))?)?.competition;
    let agrees = |other: &Competition, folder: &Path| {
        first.difference(other).map_or(Ok(()), |what| {
            Err(Error::from(text!("tournament-other-shard", folder, what)))
        })
    };
    shards
        .iter()
        .try_for_each(|shard| agrees(&read(shard)?.competition, shard))?;
    let mut folder = Folder::open(out, |begun| match begun {
        Some(begun) => agrees(begun, out).map(|()| None),
        None => Ok(Some(Competition {
            earlier_rows: None,
            ..first.clone()
        })),
    })?;

    let last_id = first.league.playoff_ids().end;
    let mut merged = GameSet::default();
    folder
        .results
        .visit_results(|result| merged.insert(result.id.min(last_id)))?;
    let mut duplicates = 0;
    for shard in shards {
        let shard = read(shard)?;
        copy_files(&shard, &folder.results, &merged)?;
        let mut changes = folder
            .competition_mut()
            .adopt_checks_and_measures(&shard.competition);
        let mut results = Vec::new();
        shard.visit_results(|result| results.extend((result.id < last_id).then_some(result)))?;
        for result in results {
            if merged.contains(result.id) {
                duplicates += 1;
            } else if let Some(Found::Finished(game)) = shard.reader().find(result.id)? {
                changes.extend([
                    Record::Pairing(folder.results.competition.pairing_of(&result)),
                    Record::Game(game),
                ]);
                merged.insert(result.id);
            }
            if changes.len() >= BATCH {
                folder.write(&std::mem::take(&mut changes))?;
            }
        }
        folder.write(&changes)?;
    }
    folder.write(&folder.marks()?)?;
    folder.complete_scale()?;
    let first_missing = (first.league.schedule().fixtures())
        .filter(|fixture| !merged.contains(fixture.id))
        .take(MISSING_GAMES_NAMED)
        .map(|fixture| MissingGame {
            id: fixture.id,
            names: fixture.teams.map(|team| first.records[team].name.clone()),
        })
        .collect();
    let Standings {
        scheduled, played, ..
    } = folder.results.standings()?;
    Ok(Merged {
        folder,
        duplicates,
        missing: scheduled - played,
        first_missing,
    })
}

impl Competition {
    /// What makes `other` a shard of another tournament. A command's files may have been built on each machine, and so differ.
    fn difference(&self, other: &Self) -> Option<Text> {
        let teams = |of: &Self| {
            let entered = |team: &Team| {
                let submission = of.records.submission_of(team);
                let hand_in = submission
                    .filter(|submission| !matches!(submission.source, Source::Command(_)));
                let level = submission.is_none().then_some(team.entry);
                let source = submission
                    .map(|submission| (submission.source.clone(), submission.corrections.clone()));
                (
                    team.name.clone(),
                    team.is_withdrawn,
                    level,
                    source,
                    hand_in.map(|hand_in| hand_in.fingerprint.clone()),
                )
            };
            of.teams().iter().map(entered).collect::<Vec<_>>()
        };
        self.settings
            .other_games(&other.settings)
            .or(first_difference([
                (
                    self.settings.playoff != other.settings.playoff,
                    text!("difference-playoff"),
                ),
                (
                    self.settings.games_per_pair != other.settings.games_per_pair,
                    text!("difference-games"),
                ),
                (
                    self.league != other.league || teams(self) != teams(other),
                    text!("difference-bots"),
                ),
            ]))
    }

    /// Each hand-in is measured by only one of the shards, and a shard that was cut short may lack a check.
    fn adopt_checks_and_measures(&mut self, shard: &Self) -> Vec<Record> {
        let mut changes = Vec::new();
        for (ours, theirs) in self.teams().iter().zip(shard.teams()) {
            if let (Some(build), Some(their_build)) =
                (self.records.build_of(ours), shard.records.build_of(theirs))
                && self.records.check_of(build.id).is_none()
            {
                changes.extend(shard.records.check_of(their_build.id).map(|check| {
                    Record::Check(Check {
                        build: build.id,
                        ..check.clone()
                    })
                }));
            }
            if let (Some(build), Some(their_build)) = (measured_build(ours), measured_build(theirs))
            {
                let is_new = |measure: &&Measure| self.attempt(build, measure.fleet).is_none();
                changes.extend(shard.records.measures_of(their_build).filter(is_new).map(
                    |measure| {
                        Record::Measure(Measure {
                            build,
                            ..measure.clone()
                        })
                    },
                ));
            }
        }
        changes
            .into_iter()
            .map(|change| self.apply(change))
            .collect()
    }
}

/// The hand-ins, and the memories with which an unfinished series can go on. Each snapshot is named after its game.
fn copy_files(shard: &Results, joined: &Results, merged: &GameSet) -> Result<(), MachineFault> {
    let entries = |folder: PathBuf| std::fs::read_dir(folder).into_iter().flatten().flatten();
    let records = &shard.competition.records;
    let fingerprints = records
        .present_teams()
        .filter_map(|team| records.submission_of(team)?.fingerprint.as_ref());
    let mut copies: Vec<(PathBuf, PathBuf)> = fingerprints
        .map(|name| (copy_of(&shard.dir, name), copy_of(&joined.dir, name)))
        .collect();
    for owner in entries(shard.memories()) {
        let is_wanted = |snapshot: &std::fs::DirEntry| {
            snapshot
                .file_name()
                .to_string_lossy()
                .parse()
                .is_ok_and(|id| !merged.contains(id))
        };
        let folder = joined.memories().join(owner.file_name());
        copies.extend(
            entries(owner.path())
                .filter(is_wanted)
                .map(|snapshot| (snapshot.path(), folder.join(snapshot.file_name()))),
        );
    }
    for (original, copy) in copies
        .into_iter()
        .filter(|(original, copy)| original.is_dir() && !copy.exists())
    {
        replace_folder(&original, &copy)
            .and_then(|()| flush_snapshot(&copy))
            .map_err(MachineFault::at(&copy))?;
    }
    Ok(())
}
