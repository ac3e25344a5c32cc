//! A class's teams as the entrants of a tournament. The site may be open meanwhile.

use std::path::Path;

use battleship_building::HandIn;
use battleship_findings::{BuildFault, HandInFault};
use battleship_games::MachineFault;
use battleship_store::{Corrections, Owner, SubmissionId};

use super::register::Register;
use crate::Error;
use crate::download::Delivery;
use crate::naming::ClassTeam;

/// The same for every shard, and of no use for working out the ladder's games or the other way round.
pub(crate) fn final_seed(dir: &Path) -> Result<u64, Error> {
    Ok(Register::load(dir)?.results.competition.seed_of(0))
}

/// Each has its chosen version. One with none that plays has its newest, so that its row says what is wrong.
pub(crate) fn final_teams(dir: &Path) -> Result<Vec<ClassTeam>, Error> {
    let register = Register::load(dir)?;
    let records = register.records();
    // Which version is chosen must not depend on how far the queue has come.
    let could_be_chosen = |&&version: &&SubmissionId| {
        let team = records[version].team;
        let picked = register
            .enrolments
            .get(&team)
            .and_then(|enrolment| enrolment.picked);
        register.chosen(team).is_none_or(|chosen| {
            picked != Some(chosen) && (version > chosen || picked == Some(version))
        })
    };
    let waiting: Vec<String> = register
        .unjudged
        .iter()
        .filter(could_be_chosen)
        .map(|&version| records[records[version].team].name.clone())
        .collect();
    if !waiting.is_empty() {
        return Err(Error::StillJudging(waiting));
    }

    let mut teams = Vec::new();
    for (&id, enrolment) in &register.enrolments {
        let history = register.history(id);
        let version = register.chosen(id).or(history.last().copied());
        let files = match version.map(|version| (&records[version].fingerprint, version)) {
            None => Err(HandInFault::Nothing.into()),
            Some((Some(fingerprint), version)) => {
                let copy = register.results.copy_of(fingerprint);
                Ok(HandIn::of_copy(&copy, records[version].lone_file.clone())
                    .map_err(MachineFault::at(&copy))?)
            }
            Some((None, version)) => match records
                .latest_build(version)
                .and_then(|build| build.report.fault.clone())
            {
                Some(BuildFault::HandIn(fault)) => Err(fault.into()),
                _ => Err(HandInFault::Empty.into()),
            },
        };
        // A download's authors have the numbers under which a gradebook takes feedback.
        let imported = history
            .iter()
            .rev()
            .map(|version| &register.versions[version.0].authors)
            .find(|authors| !authors.is_empty());
        let name = records[id].name.clone();
        let members: Vec<&str> = enrolment
            .members
            .iter()
            .map(|member| member.name.as_str())
            .collect();
        let owner = Owner {
            student: if members.is_empty() {
                name.clone()
            } else {
                members.join(" / ")
            },
            hand_in: Vec::from_iter(version.map(|version| {
                format!(
                    "v{} {}",
                    register.number_of(version),
                    register.versions[version.0].name
                )
            })),
            authors: imported
                .filter(|_| enrolment.roster_key.is_some())
                .unwrap_or(&enrolment.members)
                .clone(),
            assigned: Vec::new(),
            roster_key: enrolment.roster_key.clone(),
        };
        let corrections = Corrections {
            exclusion: enrolment.exclusion.clone(),
            ..version
                .map(|version| records[version].corrections.clone())
                .unwrap_or_default()
        };
        teams.push(ClassTeam::named(
            name.clone(),
            Delivery {
                owner,
                label: name,
                files,
            },
            corrections,
        ));
    }
    Ok(teams)
}
