//! Writing all of a competition's result files into its folder.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Component, Path};
use std::{fs, io};

use battleship_building::HandIn;
use battleship_competition::{Error, Results, write_result};
use battleship_files::remove_tree;
use battleship_lang::Lang;
use battleship_mailbox::safe_name;
use battleship_ranking::Standings;
use battleship_store::{Entry, STATE_FOLDER, StoreError, StoreReader, Team, TeamId};
use battleship_tournament::{Assessment, TeamReport};

use crate::gradebook::{FeedbackZip, filled_in};
use crate::marks::marks_sheet;
use crate::sources::write_sources;
use crate::tables::{for_a_reader, grades_sheet, standings_sheet};

pub const REPORT_FILE: &str = "report.html";
pub const MARKS_FILE: &str = "marks.xlsx";
pub const FEEDBACK_FILE: &str = "gradebook/feedback.zip";
/// Its first line says which results the files hold, so that a run with nothing new does not write them again. The other
/// lines name those files, so that none stays that is out of date.
const STAMP: &str = "published";

/// Draws the files that open in a browser, each in `lang` until its reader chooses another.
pub trait Pages {
    fn report(
        &self,
        lang: Lang,
        standings: &Standings,
        reader: &StoreReader,
    ) -> Result<String, StoreError>;

    fn team_page(&self, lang: Lang, report: &TeamReport) -> String;
}

pub struct Published {
    pub assessment: Assessment,
    /// From the folder, with `/` in their paths.
    pub files: BTreeSet<String>,
    /// The first file that could not be written. It has kept no other from being written.
    pub written: Result<(), Error>,
}

struct Publisher<'a> {
    lang: Lang,
    results: &'a Results,
    pages: &'a dyn Pages,
    dir: &'a Path,
    files: BTreeSet<String>,
    written: Result<(), Error>,
}

/// The caller must hold the folder. One shard alone knows too little for grades and teams' pages, so it has no `feedback`.
pub fn publish(
    lang: Lang,
    results: &Results,
    pages: &dyn Pages,
    feedback: bool,
) -> Result<Published, Error> {
    let assessment = Assessment::of(results)?;
    let competition = results.competition();
    let inputs = (
        env!("CARGO_PKG_VERSION"),
        lang,
        feedback,
        competition.last_game_id(),
        competition.teams(),
        &assessment,
    );
    let stamp = blake3::hash(format!("{inputs:?}").as_bytes()).to_string();
    let stamp_file = results.dir().join(STATE_FOLDER).join(STAMP);
    let old_stamp = fs::read_to_string(&stamp_file).unwrap_or_default();
    let old_files = published_files(results.dir());

    let mut publisher = Publisher::new(lang, results, pages, results.dir());
    let rows =
        serde_json::to_string_pretty(&assessment.standings.rows).map(|json| (json + "\n").into());
    publisher.write("standings.json", rows.map_err(Into::into));
    publisher.write(
        "standings.csv",
        standings_sheet(&assessment.standings).to_csv(),
    );
    if old_stamp.lines().next() == Some(&stamp)
        && old_files
            .iter()
            .all(|file| results.dir().join(file).exists())
    {
        return Ok(Published {
            assessment,
            files: old_files,
            written: publisher.written,
        });
    }

    publisher.write(
        REPORT_FILE,
        Ok(pages
            .report(lang, &assessment.standings, results.reader())?
            .into()),
    );
    if feedback && !assessment.teams.is_empty() {
        publisher.write_for_the_teacher(&assessment)?;
    }
    let Publisher { files, written, .. } = publisher;
    // An older release did not list its pages.
    let pages = file_stems(competition.teams())
        .into_iter()
        .filter(|_| feedback)
        .map(|(_, stem)| page_file(&stem));
    let is_current = |old: &String| {
        files
            .iter()
            .any(|file| file.to_lowercase() == old.to_lowercase())
    };
    for old in old_files
        .into_iter()
        .chain(pages)
        .filter(|old| !is_current(old))
    {
        // It may never have been written.
        let _ = remove_tree(&results.dir().join(old));
    }
    let stamp = if written.is_ok() {
        stamp
    } else {
        String::new()
    };
    let lines: Vec<&str> = [&stamp]
        .into_iter()
        .chain(&files)
        .map(String::as_str)
        .collect();
    let written = written.and(write_result(&stamp_file, Ok(lines.join("\n").into())));
    Ok(Published {
        assessment,
        files,
        written,
    })
}

/// Those that the last run has written into a tournament's folder.
pub fn published_files(dir: &Path) -> BTreeSet<String> {
    let stamp = fs::read_to_string(dir.join(STATE_FOLDER).join(STAMP)).unwrap_or_default();
    let is_inside = |file: &&str| {
        !file.is_empty()
            && Path::new(file)
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
    };
    stamp
        .lines()
        .skip(1)
        .filter(is_inside)
        .map(String::from)
        .collect()
}

/// Writes only the teams' pages, into `teams/` of `dir`.
pub fn publish_checks(
    lang: Lang,
    results: &Results,
    assessment: &Assessment,
    pages: &dyn Pages,
    dir: &Path,
) -> Result<(), Error> {
    let mut publisher = Publisher::new(lang, results, pages, dir);
    publisher.write_team_pages(assessment, |_, _| ())?;
    publisher.written
}

impl<'a> Publisher<'a> {
    fn new(lang: Lang, results: &'a Results, pages: &'a dyn Pages, dir: &'a Path) -> Self {
        Self {
            lang,
            results,
            pages,
            dir,
            files: BTreeSet::new(),
            written: Ok(()),
        }
    }

    fn write(&mut self, name: &str, content: io::Result<Vec<u8>>) {
        self.note(name, write_result(&self.dir.join(name), content));
    }

    fn note(&mut self, name: &str, outcome: Result<(), Error>) {
        self.files.insert(name.into());
        if self.written.is_ok() {
            self.written = outcome;
        }
    }

    fn write_for_the_teacher(&mut self, assessment: &Assessment) -> Result<(), Error> {
        let marking = &assessment.marking;
        // The site's staff may yet adjust the marks, so only the file that the site keeps up to date has them.
        let are_marks_final = !marking.is_for_the_site();
        let grades = grades_sheet(
            self.lang,
            assessment,
            marking.scheme.as_ref().filter(|_| are_marks_final),
        );
        self.write("grades.csv", grades.to_csv());
        self.write("grades.xlsx", for_a_reader(self.lang, grades).to_xlsx());
        if let Some(scheme) = &marking.scheme {
            let rows = assessment.rows(scheme);
            self.write(
                MARKS_FILE,
                marks_sheet(self.lang, &rows, scheme, &marking.adjustments).to_xlsx(),
            );
            let gradebook = marking
                .roster
                .as_ref()
                .and_then(|roster| roster.gradebook.as_ref());
            if let Some((gradebook, column)) =
                gradebook.zip(marking.column).filter(|_| are_marks_final)
            {
                let name = format!("gradebook/{}.csv", safe_name(&gradebook.file_name));
                let totals = rows.iter().flat_map(|row| {
                    let total = row.settled(scheme, &marking.adjustments).total();
                    row.gradebook_rows
                        .iter()
                        .filter_map(move |&place| Some((place, total?)))
                });
                self.write(&name, filled_in(gradebook, column, totals, scheme));
            }
        }

        let mut feedback = FeedbackZip::new(assessment);
        self.write_team_pages(assessment, |team, page| feedback.add(team, page))?;
        if let Some(zip) = feedback.finish() {
            self.write(FEEDBACK_FILE, zip);
        }

        for (team, stem) in file_stems(self.results.competition().teams()) {
            if assessment
                .teams
                .iter()
                .any(|assessed| assessed.facts.id == team)
                && let Entry::Submission(submission) =
                    self.results.competition().records[team].entry
                && let Some(Ok(files)) = self
                    .results
                    .files_of(submission)?
                    .map(HandIn::within_the_limits)
            {
                let name = format!("sources/{stem}");
                self.note(&name, write_sources(&files, &self.dir.join(&name)));
            }
        }
        Ok(())
    }

    /// `also` is given each page, and its team's place in the `assessment`. The reason for an exclusion is the teacher's to tell.
    fn write_team_pages(
        &mut self,
        assessment: &Assessment,
        mut also: impl FnMut(usize, &str),
    ) -> Result<(), Error> {
        for (id, stem) in file_stems(self.results.competition().teams()) {
            let found = assessment
                .teams
                .iter()
                .enumerate()
                .find(|(_, team)| team.facts.id == id);
            if let Some((index, team)) = found.filter(|(_, team)| !team.facts.is_excluded) {
                let page = self
                    .pages
                    .team_page(self.lang, &TeamReport::of(self.results, assessment, team)?);
                also(index, &page);
                self.write(&page_file(&stem), Ok(page.into()));
            }
        }
        Ok(())
    }
}

/// Where the page of each of a class's teams is, from its marking's folder.
pub fn pages_of_a_class(results: &Results) -> BTreeMap<TeamId, String> {
    let competition = results.competition();
    let written = published_files(results.dir());
    let pages = file_stems(competition.teams())
        .into_iter()
        .map(|(team, stem)| (&competition.records[team], page_file(&stem)));
    pages
        .filter(|(team, page)| !team.is_withdrawn && written.contains(page))
        .filter_map(|(team, page)| Some((team.owner.class_team?, page)))
        .collect()
}

fn page_file(stem: &str) -> String {
    format!("teams/{stem}.html")
}

/// What the files of each team with a program are called. Names that a file system cannot tell apart are numbered.
fn file_stems(teams: &[Team]) -> Vec<(TeamId, String)> {
    let mut taken = HashSet::new();
    let stem = |team: &Team| {
        // Windows drops these from the end of a folder's name, and dots alone lead out of it.
        let stem = safe_name(&team.name);
        let stem = if stem.ends_with(['.', ' ']) {
            stem + "_"
        } else {
            stem
        };
        let mut stems = [stem.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{stem} ({number})")));
        (
            team.id,
            stems
                .find(|stem| taken.insert(stem.to_lowercase()))
                .unwrap_or_default(),
        )
    };
    teams
        .iter()
        .filter(|team| matches!(team.entry, Entry::Submission(_)))
        .map(stem)
        .collect()
}

#[cfg(test)]
mod tests {
    use battleship_store::SubmissionId;

    use super::*;

    #[test]
    fn no_team_gets_the_files_of_another() {
        let team = |(name, id): (&str, usize)| Team {
            id: TeamId(id),
            name: name.into(),
            entry: Entry::Submission(SubmissionId(id)),
            is_withdrawn: false,
            scheduled: None,
            owner: Default::default(),
        };
        let teams: Vec<Team> = ["a/b", "A:B", "a_b (2)", "..", "."]
            .into_iter()
            .zip(0..)
            .map(team)
            .collect();
        let stems: HashSet<String> = file_stems(&teams)
            .into_iter()
            .map(|(_, stem)| stem.to_lowercase())
            .collect();
        assert_eq!(stems.len(), 5);
        assert!(
            stems
                .iter()
                .all(|stem| !stem.contains('/') && !stem.ends_with('.')),
            "{stems:?}"
        );
    }
}
