//! Marking a class: a tournament between the teams' chosen versions, in a folder of its own. The same driver plays it, on a thread
//! beside the site's or in a terminal.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;
use std::{fs, thread};

use battleship_competition::{Error, Results, write_result};
use battleship_findings::{BuildFault, HandInFault};
use battleship_games::{MachineFault, unix_time};
use battleship_lang::{Explain, Lang, Text, text};
use battleship_reports::{NoteSection, Pages, publish, teacher_notes};
use battleship_store::{Corrections, Owner, STATE_FOLDER, StoreError, SubmissionId, TeamId};
use battleship_tournament::{
    ClassEntries, ClassEntry, Run, RunEvent, RunOptions, Tournament, read_roster,
};

use crate::class::{Ask, Class, MarkingStatus, void_outdated_builds};
use crate::importing;
use crate::loading::{Loaded, load};
use crate::open_class::{News, OpenClass};
use crate::people_edits::{edits_for, weigh};
use crate::records::{Act, Deed, Edit, Visitor};
use crate::refusal::Refusal;
use crate::register::Register;

/// In a marking's `.battleship/`. It has what its page shows.
const NOTES_FILE: &str = "notes.json";
const MOST_TEAMS_NAMED: usize = 10;
const LOOK_EVERY: Duration = Duration::from_millis(500);

/// For a marking from a terminal. It takes the roster as its file is now, and changes nothing in the class.
pub fn entries_in(dir: &Path, settings: &Tournament) -> Result<ClassEntries, Error> {
    let (register, results) = as_it_is_now(dir, settings)?;
    Ok(entries(&register, &results)?)
}

/// Returns once it is known which version each team plays with. If the site is closed, this opens the class to judge them.
///
/// `tell` gets a line if there is anything to wait for.
pub fn await_choices(
    dir: &Path,
    settings: &Tournament,
    tell: impl FnOnce(Text),
) -> Result<(), Error> {
    let undecided = || {
        as_it_is_now(dir, settings)
            .map(|(register, results)| names_of_the_undecided(&register, &results))
    };
    let Some(teams) = undecided()? else {
        return Ok(());
    };
    tell(text!("class-awaiting-choices", teams));
    let stop = Arc::new(AtomicBool::new(false));
    let (class, owner) = loop {
        let settings = settings.clone();
        match OpenClass::start(
            dir,
            Box::new(move || Ok(settings.clone())),
            stop.clone(),
            Arc::new(drop),
        ) {
            Err(Error::Machine(MachineFault::Store(StoreError::InUse(_)))) => {
                thread::sleep(LOOK_EVERY)
            }
            // Such as a machine without the sandbox. The marking then says which teams it waits for.
            Err(Error::Mistake(_)) => return Ok(()),
            opened => break opened?,
        }
        if undecided()?.is_none() {
            return Ok(());
        }
    };
    let outcome = loop {
        let state = class.ask(|class| {
            Ok((
                class.register.undecided().next().is_none(),
                class.faults.last().cloned(),
            ))
        });
        match state {
            Ok((true, _)) => break Ok(()),
            Ok((false, None)) => thread::sleep(LOOK_EVERY),
            Ok((false, Some((_, fault)))) => break Err(fault),
            Err(refusal) => break Err(refusal.to_text()),
        }
    };
    stop.store(true, SeqCst);
    owner.join().map_err(|_| text!("site-request-failed"))?;
    Ok(outcome?)
}

/// `None` if there are none.
fn names_of_the_undecided(register: &Register, results: &Results) -> Option<String> {
    let names = register
        .undecided()
        .take(MOST_TEAMS_NAMED)
        .map(|team| results.competition().records[team].name.as_str());
    Some(Vec::from_iter(names).join(", ")).filter(|names| !names.is_empty())
}

fn as_it_is_now(dir: &Path, settings: &Tournament) -> Result<(Register, Results), Error> {
    let roster = settings.roster.as_deref().map(read_roster).transpose()?;
    let Loaded {
        mut results,
        mut register,
        ..
    } = load(dir, roster.as_ref())?;
    let reconciled = weigh(
        &register,
        battleship_classroom::Evidence {
            form: None,
            roster: roster.as_ref(),
        },
        unix_time(),
    )?;
    let records = &mut results.competition_mut().records;
    let edits = edits_for(&register, records, &reconciled, None, unix_time());
    for edit in &edits {
        if let Edit::Record(record) = edit {
            records.apply(record);
        }
    }
    register.apply(edits, records);
    register.roster = roster;
    for team in Vec::from_iter(register.members.keys().copied()) {
        void_outdated_builds(&register, &mut results, team);
        register.choose_anew(team, results.competition());
    }
    Ok((register, results))
}

pub(crate) fn entries(register: &Register, results: &Results) -> Result<ClassEntries, Text> {
    let records = &results.competition().records;
    // Which version is chosen must not depend on how far the queue has come.
    if let Some(teams) = names_of_the_undecided(register, results) {
        return Err(text!("class-still-judging", teams));
    }
    let teams = Vec::from_iter(
        register
            .members
            .keys()
            .map(|&team| entry(register, results, team)),
    );
    let fingerprint_of = |&team: &TeamId| {
        records[marked_version(register, results, team)?]
            .fingerprint
            .as_deref()
    };
    let fingerprints = Vec::from_iter(register.members.keys().map(fingerprint_of));
    Ok(ClassEntries {
        seed_of_shards: results
            .competition()
            .seed_for(&format!("marking {fingerprints:?}")),
        teams,
        people: register.people.clone(),
        roster: register.roster.clone(),
        teams_with_work: register.situation(0).teams_with_work,
        doubts: importing::doubts(register, records),
    })
}

/// A team with no version that plays enters its newest, so that its row says what is wrong. So does one whose newest might have
/// taken over, had the machine not lacked something.
fn marked_version(register: &Register, results: &Results, team: TeamId) -> Option<SubmissionId> {
    let newest = register.newest(team)?;
    let is_held = register.enrolments[&team].picked.is_none()
        && register.versions[newest.0].waits_for_the_machine(results.competition());
    register.chosen(team).filter(|_| !is_held).or(Some(newest))
}

fn entry(register: &Register, results: &Results, team: TeamId) -> ClassEntry {
    let records = &results.competition().records;
    let enrolment = &register.enrolments[&team];
    let version = marked_version(register, results, team);
    let why_it_has_none = |version: SubmissionId| match records
        .latest_build(version)
        .and_then(|build| build.report.fault.clone())
    {
        Some(BuildFault::HandIn(fault)) => Err(fault),
        // The copy has been lost, which the marking then says.
        _ => records[version]
            .fingerprint
            .as_ref()
            .map(|name| battleship_competition::copy_of(results.dir(), name))
            .ok_or(HandInFault::Empty),
    };
    let members = register.members[&team]
        .iter()
        .map(|&member| register.people[member].name.as_str());
    let label = |version: SubmissionId| {
        format!(
            "v{} {}",
            register.number_of(team, version),
            register.versions[version.0].name
        )
    };
    ClassEntry {
        name: records[team].name.clone(),
        owner: Owner {
            student: Vec::from_iter(members).join(" / "),
            hand_in: Vec::from_iter(version.map(label)),
            authors: enrolment.authors.clone(),
            assigned: Vec::new(),
            class_team: Some(team),
        },
        copy: version.map_or(Err(HandInFault::Nothing), |version| {
            results
                .copy_of(version)
                .map_or_else(|| why_it_has_none(version), Ok)
        }),
        lone_file: version.and_then(|version| records[version].lone_file.clone()),
        corrections: Corrections {
            exclusion: enrolment.exclusion.clone(),
            is_own_fault: version.is_some_and(|version| register.versions[version.0].is_own_fault),
            ..version
                .map(|version| records[version].corrections.clone())
                .unwrap_or_default()
        },
    }
}

/// `final`, `final-2` and so on. None is ever deleted.
fn folders(dir: &Path) -> impl Iterator<Item = PathBuf> {
    (1..).map(move |number| {
        dir.join(if number == 1 {
            "final".into()
        } else {
            format!("final-{number}")
        })
    })
}

pub fn latest_folder(dir: &Path) -> Option<PathBuf> {
    folders(dir).take_while(|folder| folder.exists()).last()
}

/// What the teacher should read of the marking in this `folder`.
pub fn notes_in(folder: &Path) -> Vec<NoteSection> {
    let stored = fs::read(folder.join(STATE_FOLDER).join(NOTES_FILE)).unwrap_or_default();
    serde_json::from_slice(&stored).unwrap_or_default()
}

/// Whether the people or their versions have changed since a marking was last begun on the site.
pub fn is_out_of_date(class: &Class) -> bool {
    let acts = &class.register.acts;
    let may_change_a_mark = |act: &Act| {
        matches!(
            act.deed,
            Deed::People(_)
                | Deed::Settled { .. }
                | Deed::HandedIn { .. }
                | Deed::Picked(_)
                | Deed::Withdrew { .. }
                | Deed::Restored { .. }
                | Deed::SettledLack { .. }
                | Deed::Excluded(_)
                | Deed::Readmitted
                | Deed::TookInRoster { .. }
                | Deed::Imported { .. }
        )
    };
    let began = acts.iter().rposition(|act| act.deed == Deed::BeganMarking);
    began.is_some_and(|began| acts[began..].iter().any(may_change_a_mark))
}

pub fn status(class: &Class) -> MarkingStatus {
    class.marking.clone()
}

/// It goes on with the latest marking, unless it is `afresh`. While one is running, it does nothing.
pub fn begin(
    class: &Arc<OpenClass>,
    is_afresh: bool,
    lang: Lang,
    pages: &'static (dyn Pages + Sync),
) -> Result<(), Refusal> {
    // The marks and the roster may have been edited since the site opened, but its verdicts hold only for its own rules.
    let settings = (class.read_settings)()?;
    if let Some(what) = settings
        .settings(0)
        .other_games(&class.settings().settings(0))
    {
        return Err(text!("site-restart-first", what).into());
    }
    let Some(entries) = freeze(&**class, &settings)? else {
        return Ok(());
    };
    let own = class.clone();
    let play = move || {
        let dir = own.dir();
        let folder = latest_folder(dir)
            .filter(|_| !is_afresh)
            .or_else(|| folders(dir).find(|folder| !folder.exists()))
            .unwrap_or_default();
        let status = match catch_unwind(AssertUnwindSafe(|| {
            play(&own, &settings, entries, &folder, lang, pages)
        })) {
            Ok(Ok(())) => MarkingStatus::Idle,
            Ok(Err(error)) => MarkingStatus::Failed(error.to_text()),
            Err(_) => MarkingStatus::Failed(text!("site-request-failed")),
        };
        (own.tell)(News::Marked);
        own.send(move |class| class.marking = status);
    };
    thread::Builder::new()
        .name(OpenClass::THREAD.into())
        .spawn(play)
        .map_err(|error| {
            class.send(|class| class.marking = MarkingStatus::Idle);
            MachineFault::at(class.dir())(error)
        })?;
    Ok(())
}

/// Takes in the roster's file, and marks the class as being marked. `None` if it is already.
pub(crate) fn freeze(
    class: &impl Ask,
    settings: &Tournament,
) -> Result<Option<ClassEntries>, Refusal> {
    let roster = settings.roster.as_deref().map(read_roster).transpose()?;
    let file = settings.roster.clone();
    class.ask(move |class| {
        if matches!(class.marking, MarkingStatus::Running(_)) {
            return Ok(None);
        }
        class.take_in_roster(roster, None)?;
        class.settings.roster = file;
        let entries = entries(&class.register, class.results())?;
        class.commit(vec![class.act(Visitor::Teacher, None, Deed::BeganMarking)])?;
        class.marking = MarkingStatus::Running(None);
        Ok(Some(entries))
    })
}

fn play(
    class: &OpenClass,
    settings: &Tournament,
    entries: ClassEntries,
    folder: &Path,
    lang: Lang,
    pages: &dyn Pages,
) -> Result<(), Error> {
    let mut run = Run::open(
        settings,
        Some(entries),
        Some(folder),
        RunOptions {
            update: true,
            ..RunOptions::default()
        },
    )?;
    let mut warnings = Vec::new();
    run.finish(&class.stop, &mut |event| match event {
        RunEvent::Warning(line) => warnings.push(line),
        RunEvent::Progress(progress) => {
            class.send(move |class| class.marking = MarkingStatus::Running(Some(progress)))
        }
    })?;
    let published = publish(lang, run.folder().results(), pages, true)?;
    let mut notes = teacher_notes(&published.assessment);
    notes.push(NoteSection {
        title: text!("results-taken-in"),
        lines: warnings,
    });
    notes.retain(|section| !section.lines.is_empty());
    write_result(
        &folder.join(STATE_FOLDER).join(NOTES_FILE),
        serde_json::to_vec(&notes).map_err(Into::into),
    )?;
    published.written?;
    if class.stop.load(SeqCst) {
        Err(text!("interrupted").into())
    } else {
        Ok(())
    }
}
