//! Writing all of a competition's result files into its folder.

use std::collections::HashSet;
use std::fs;

use battleship_competition::{Error, TeamFacts, TournamentFolder};
use battleship_lang::Lang;
use battleship_mailbox::safe_name;
use battleship_ranking::Standings;
use battleship_store::{Entry, STATE_FOLDER, StoreError, StoreReader, Team, TeamId};

use crate::tables::{grades_sheet, standings_sheet};

pub const REPORT_FILE: &str = "report.html";
/// Says which results the files hold, so that a run with nothing new does not write them again.
const STAMP: &str = "published";

/// Draws the files that open in a browser, each in `lang` until its reader chooses another.
pub trait Pages {
    fn report(
        &self,
        lang: Lang,
        standings: &Standings,
        reader: &StoreReader,
    ) -> Result<String, StoreError>;

    fn team_page(
        &self,
        lang: Lang,
        team: &TeamFacts,
        standings: &Standings,
        reader: &StoreReader,
    ) -> Result<String, StoreError>;
}

pub struct Published {
    pub standings: Standings,
    pub facts: Vec<TeamFacts>,
    /// Whether there are grades and teams' pages.
    pub has_feedback: bool,
    /// The first file that could not be written. It has kept no other from being written.
    pub written: Result<(), Error>,
}

/// One shard alone knows too little for grades and teams' pages, so it has no `feedback`.
pub fn publish(
    lang: Lang,
    folder: &TournamentFolder,
    pages: &dyn Pages,
    feedback: bool,
) -> Result<Published, Error> {
    let results = folder.results();
    let standings = results.standings()?;
    let facts = results.team_facts()?;
    let team_files = if feedback {
        team_files(results.competition().teams())
    } else {
        Vec::new()
    };
    let has_feedback = !team_files.is_empty();
    let facts_of = |team: TeamId| facts.iter().find(|facts| facts.id == team);

    let rows = serde_json::to_string_pretty(&standings.rows).map(|json| (json + "\n").into());
    let mut written = folder.write_file("standings.json", rows.map_err(Into::into));
    written = written.and(folder.write_file("standings.csv", standings_sheet(&standings).to_csv()));

    let inputs = (
        env!("CARGO_PKG_VERSION"),
        lang,
        has_feedback,
        results.competition().last_game_id(),
        &standings,
        &facts,
    );
    let stamp = blake3::hash(format!("{inputs:?}").as_bytes()).to_string();
    let stamp_file = format!("{STATE_FOLDER}/{STAMP}");
    let mut expected = vec![REPORT_FILE];
    expected.extend(
        ["grades.csv", "grades.xlsx"]
            .into_iter()
            .filter(|_| has_feedback),
    );
    expected.extend(
        team_files
            .iter()
            .filter(|(team, _)| facts_of(*team).is_some())
            .map(|(_, file)| file.as_str()),
    );
    let is_up_to_date = expected
        .iter()
        .all(|file| results.dir().join(file).exists())
        && fs::read_to_string(results.dir().join(&stamp_file)).is_ok_and(|old| old == stamp);
    if is_up_to_date {
        return Ok(Published {
            standings,
            facts,
            has_feedback,
            written,
        });
    }

    written = written.and(folder.write_file(
        REPORT_FILE,
        Ok(pages.report(lang, &standings, results.reader())?.into()),
    ));
    if has_feedback {
        let grades = grades_sheet(&facts, &standings);
        written = written.and(folder.write_file("grades.csv", grades.to_csv()));
        written = written.and(folder.write_file("grades.xlsx", grades.to_xlsx()));
    }
    for (team, file) in &team_files {
        if let Some(team) = facts_of(*team) {
            written = written.and(
                folder.write_file(
                    file,
                    Ok(pages
                        .team_page(lang, team, &standings, results.reader())?
                        .into()),
                ),
            );
        } else {
            // A team that has withdrawn may never have had a page.
            let _ = fs::remove_file(results.dir().join(file));
        }
    }
    written = written.and_then(|()| folder.write_file(&stamp_file, Ok(stamp.into())));
    Ok(Published {
        standings,
        facts,
        has_feedback,
        written,
    })
}

/// Where the page of each team with a program goes. Names that a file system cannot tell apart are numbered.
fn team_files(teams: &[Team]) -> Vec<(TeamId, String)> {
    let mut taken = HashSet::new();
    let file = |team: &Team| {
        let stem = safe_name(&team.name);
        let mut stems = [stem.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{stem} ({number})")));
        let stem = stems
            .find(|stem| taken.insert(stem.to_lowercase()))
            .unwrap_or_default();
        (team.id, format!("teams/{stem}.html"))
    };
    teams
        .iter()
        .filter(|team| matches!(team.entry, Entry::Submission(_)))
        .map(file)
        .collect()
}

#[cfg(test)]
mod tests {
    use battleship_store::SubmissionId;

    use super::*;

    #[test]
    fn no_team_gets_the_page_of_another() {
        let team = |(name, id): (&str, usize)| Team {
            id: TeamId(id),
            name: name.into(),
            entry: Entry::Submission(SubmissionId(id)),
            is_withdrawn: false,
            scheduled: None,
        };
        let teams: Vec<Team> = ["a/b", "A:B", "a_b (2)"]
            .into_iter()
            .zip(0..)
            .map(team)
            .collect();
        let files: HashSet<String> = team_files(&teams)
            .into_iter()
            .map(|(_, file)| file.to_lowercase())
            .collect();
        assert_eq!(files.len(), 3);
        assert!(
            files.iter().all(|file| file.matches('/').count() == 1),
            "{files:?}"
        );
    }
}
