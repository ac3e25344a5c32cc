//! Marking a milestone on the site: a tournament between the versions that count, in a folder of its own that is never used again.
//!
//! The request for one is stored, and the class's owner starts it as soon as it can, after a restart too. The same driver as ever plays
//! it, on a thread beside the site's.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use battleship_competition::{Error, Progress, Results};
use battleship_files::{flush_tree, remove_tree};
use battleship_games::MachineFault;
use battleship_lang::{Explain, Lang, Text, text};
use battleship_mailbox::safe_name;
use battleship_reports::{NoteSection, Pages, pages_of_a_class, publish, teacher_notes};
use battleship_store::{STATE_FOLDER, StoreError, TeamId};
use battleship_tournament::{ClassEntries, Run, RunEvent, RunOptions, Tournament};

use crate::backup::copy_folder;
use crate::class::Class;
use crate::marked_work::{basis, entries, names_of_the_undecided};
use crate::marks::write_marks_file;
use crate::marks_records::{Basis, MarkingRecord, MarksRecord, Outcome};
use crate::records::{Deed, Edit, MilestoneId, Visitor};
use crate::refusal::Refusal;
use crate::team_acts;

/// In a class's folder. The first is for a class that names no milestone, and gets a number after its first marking.
const ONLY_FOLDER: &str = "final";
const FOLDER_OF_MILESTONES: &str = "marks";

const MOST_MARKINGS: usize = 200;

/// One marking runs at a time.
#[derive(Default)]
pub(crate) struct Marker {
    running: Option<(MilestoneId, Option<Progress>)>,
    /// These are tried again when the teacher asks, or at the next start.
    failures: BTreeMap<MilestoneId, Text>,
}

#[derive(Debug, Clone)]
pub enum MarkingStatus {
    Idle,
    /// The text says what it waits for.
    Waiting(Text),
    Running(Option<Progress>),
    Failed(Text),
}

pub struct MarkingRequest {
    /// The language of its files.
    pub lang: Lang,
    /// It keeps no game of the last one, and has a new seed.
    pub is_afresh: bool,
    /// This team is judged and played anew.
    pub again: Option<TeamId>,
    /// How many markings its page knew of. With fewer than there are, it is a second press.
    pub markings_seen: Option<usize>,
}

/// All that playing a marking needs.
pub(crate) struct Job {
    pub(crate) milestone: MilestoneId,
    basis: Basis,
    settings: Tournament,
    entries: ClassEntries,
    folder: PathBuf,
    /// The marking whose games it keeps, as far as they still count.
    earlier: Option<PathBuf>,
    again: Vec<String>,
    lang: Lang,
}

impl Marker {
    pub(crate) fn is_running(&self) -> bool {
        self.running.is_some()
    }
}

pub fn begin(
    class: &mut Class,
    by: Visitor,
    id: MilestoneId,
    request: &MarkingRequest,
) -> Result<(), Refusal> {
    if let Some(team) = request.again {
        team_acts::enrolment_for_the_staff(class, by, team)?;
    }
    class.read_settings_if_changed(None);
    if let Some(fault) = class.settings_file.fault.clone() {
        return Err(fault.into());
    }
    let name = class.register.milestone(id)?.name.clone();
    let mut record = class.marks_record(id);
    if let Some(unfinished) = record.unfinished() {
        class.marker.failures.remove(&id);
        let is_in_hand = request
            .again
            .is_none_or(|team| unfinished.again.contains(&team));
        return if is_in_hand {
            Ok(())
        } else {
            Err(text!("marking-is-busy").into())
        };
    }
    let mut unseen = record
        .markings
        .iter()
        .skip(request.markings_seen.unwrap_or(usize::MAX));
    if unseen.any(|marking| {
        request
            .again
            .is_none_or(|team| marking.again.contains(&team))
    }) {
        return Ok(());
    } else if class.register.members.is_empty() {
        return Err(text!("marking-has-no-teams").into());
    } else if record.markings.len() >= MOST_MARKINGS {
        return Err(Refusal::OverALimit(text!(
            "marking-too-many",
            most = MOST_MARKINGS
        )));
    }
    if let Some(team) = request.again {
        team_acts::play_again(class, by, team)?;
    }
    let stem = if name.is_empty() {
        ONLY_FOLDER.into()
    } else {
        format!(
            "{FOLDER_OF_MILESTONES}/{}",
            safe_name(&name).trim_start_matches('.')
        )
    };
    let folder = numbered(stem).find(|folder| {
        !class.is_a_markings(folder) && class.dir().join(folder).symlink_metadata().is_err()
    });
    record.markings.push(MarkingRecord {
        folder: folder.unwrap_or_default(),
        began: class.now,
        lang: request.lang.code().into(),
        is_afresh: request.is_afresh,
        again: Vec::from_iter(request.again),
        basis: None,
    });
    Ok(class.commit(vec![
        Edit::Marks(record),
        class.act_in(id, by, None, Deed::BeganMarking),
    ])?)
}

/// `final`, `final-2` and so on.
fn numbered(stem: String) -> impl Iterator<Item = String> {
    (1..).map(move |number| {
        if number == 1 {
            stem.clone()
        } else {
            format!("{stem}-{number}")
        }
    })
}

pub fn status(class: &Class, id: MilestoneId) -> MarkingStatus {
    let is_wanted = class
        .register
        .marks
        .get(&id)
        .is_some_and(|record| record.unfinished().is_some());
    match (&class.marker.running, class.marker.failures.get(&id)) {
        (Some((running, progress)), _) if *running == id => {
            MarkingStatus::Running(progress.clone())
        }
        (_, Some(fault)) => MarkingStatus::Failed(fault.clone()),
        _ if !is_wanted => MarkingStatus::Idle,
        _ => match names_of_the_undecided(&class.register, class.results(), id) {
            Some(teams) => MarkingStatus::Waiting(text!("class-awaiting-choices", teams)),
            None => MarkingStatus::Waiting(text!("marking-waits-its-turn")),
        },
    }
}

impl Class {
    pub(crate) fn marks_record(&self, id: MilestoneId) -> MarksRecord {
        self.register
            .marks
            .get(&id)
            .cloned()
            .unwrap_or(MarksRecord {
                milestone: id,
                ..MarksRecord::default()
            })
    }

    fn is_a_markings(&self, folder: &str) -> bool {
        let mut markings = self
            .register
            .marks
            .values()
            .flat_map(|record| &record.markings);
        markings.any(|marking| marking.folder.to_lowercase() == folder.to_lowercase())
    }

    /// Format 1 kept no record of them. The next marking keeps their games, even if they were stopped.
    pub(crate) fn adopt_markings_of_format_1(&mut self) -> Result<(), StoreError> {
        let mut record = self.marks_record(MilestoneId::default());
        if !record.markings.is_empty() || self.register.keys.names_its_milestones() {
            return Ok(());
        }
        let folders = numbered(ONLY_FOLDER.into())
            .take_while(|folder| self.dir().join(folder).join(STATE_FOLDER).exists());
        let adopted = |folder| MarkingRecord {
            folder,
            basis: Some(Basis::default()),
            ..MarkingRecord::default()
        };
        record.markings = folders
            .filter(|folder| !self.is_a_markings(folder))
            .map(adopted)
            .collect();
        self.commit(Vec::from_iter(
            (!record.markings.is_empty()).then_some(Edit::Marks(record)),
        ))
    }

    /// The marking that can begin now, if there is one. Its caller must [end](Self::end_marking) it.
    pub(crate) fn next_marking(&mut self) -> Option<Job> {
        if self.marker.is_running() || self.has_waiting_settings() {
            return None;
        }
        let register = &self.register;
        let (id, job) = register
            .milestones()
            .enumerate()
            .find_map(|(place, (id, _))| {
                let record = register
                    .marks
                    .get(&id)
                    .filter(|_| !self.marker.failures.contains_key(&id))?;
                let marking = record
                    .unfinished()
                    .filter(|_| register.undecided(id).next().is_none())?;
                let settings = self.settings.for_milestone(place);
                let entries = entries(register, self.results(), &settings, id).ok()?;
                let again = marking
                    .again
                    .iter()
                    .filter(|team| register.members.contains_key(team));
                let earlier = record.latest_done().filter(|_| !marking.is_afresh);
                let job = Job {
                    milestone: id,
                    basis: basis(register, self.competition(), &settings, id),
                    settings,
                    entries: ClassEntries {
                        is_for_the_site: true,
                        ..entries
                    },
                    folder: self.dir().join(&marking.folder),
                    earlier: earlier.map(|(_, earlier)| self.dir().join(&earlier.folder)),
                    again: again
                        .map(|&team| self.records()[team].name.clone())
                        .collect(),
                    lang: Lang::of_code(&marking.lang).unwrap_or(Lang::ENGLISH),
                };
                Some((id, job))
            })?;
        self.marker.running = Some((id, None));
        Some(job)
    }

    pub(crate) fn note_progress(&mut self, progress: Progress) {
        if let Some((_, shown)) = &mut self.marker.running {
            *shown = Some(progress);
        }
    }

    pub(crate) fn end_marking(&mut self, id: MilestoneId, played: Result<Basis, Text>) {
        self.marker.running = None;
        let stored = played.and_then(|basis| {
            let mut record = self.marks_record(id);
            if let Some(marking) = record.markings.last_mut() {
                marking.basis = Some(basis);
            }
            self.commit(vec![Edit::Marks(record)])
                .map_err(|error| error.to_text())
        });
        match stored {
            Ok(()) => write_marks_file(self, id),
            Err(fault) => _ = self.marker.failures.insert(id, fault),
        }
    }
}

impl Job {
    /// `finish` plays the run to its end, or says why it has not.
    pub(crate) fn play(
        self,
        pages: &dyn Pages,
        mut tell: impl FnMut(Progress),
        finish: impl FnOnce(&mut Run, &mut dyn FnMut(RunEvent)) -> Result<(), Error>,
    ) -> Result<Basis, Error> {
        self.prepare_folder()?;
        let options = RunOptions {
            update: true,
            again: self.again,
            ..RunOptions::default()
        };
        let mut run = Run::open(
            &self.settings,
            Some(self.entries),
            Some(&self.folder),
            options,
        )?;
        let mut warnings = Vec::new();
        finish(&mut run, &mut |event| match event {
            RunEvent::Warning(line) => warnings.push(line),
            RunEvent::Progress(progress) => tell(progress),
        })?;
        let results = run.folder().results();
        let published = publish(self.lang, results, pages, true)?;
        published.written?;
        let mut notes = teacher_notes(&published.assessment);
        notes.push(NoteSection {
            title: text!("results-taken-in"),
            lines: warnings,
        });
        notes.retain(|section| !section.lines.is_empty());
        let scheme = self.settings.marks;
        let rows = published.assessment.rows(&scheme.unwrap_or_default());
        Outcome {
            scheme,
            rows,
            notes,
            pages: pages_of_a_class(results),
        }
        .write(&self.folder)?;
        Ok(self.basis)
    }

    /// Leaves in its folder only games that it can go on from.
    fn prepare_folder(&self) -> Result<(), Error> {
        // One that cannot be read only costs its games.
        let can_go_on_from = |folder: &&PathBuf| matches!(Results::read(folder), Ok(Some(begun)) if self.settings.can_go_on_from(&begun.competition().settings));
        if can_go_on_from(&&self.folder) {
            return Ok(());
        }
        let draft = self.folder.with_file_name(".draft-marking");
        // It has never been finished, so nobody has seen marks from it.
        for unfinished in [&self.folder, &draft]
            .into_iter()
            .filter(|folder| folder.exists())
        {
            remove_tree(unfinished).map_err(MachineFault::at(unfinished))?;
        }
        if let Some(earlier) = self.earlier.as_ref().filter(can_go_on_from) {
            copy_folder(earlier, &draft)?;
            flush_tree(&draft)
                .and_then(|()| fs::rename(&draft, &self.folder))
                .map_err(MachineFault::at(&self.folder))?;
        }
        Ok(())
    }
}

/// Whether a marking has, or may yet get, a folder of this name in the class's own.
pub(crate) fn is_kept_for_markings(name: &str) -> bool {
    name == FOLDER_OF_MILESTONES
        || numbered(ONLY_FOLDER.into())
            .take(2 * MOST_MARKINGS)
            .any(|folder| folder == name)
}
