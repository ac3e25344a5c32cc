//! Changing `class.toml` on the site: what a new text would do, and saving it.

use std::fs;
use std::path::Path;

use battleship_building::{HandIn, Unusable, is_paperwork};
use battleship_competition::{Error, write_result};
use battleship_games::MachineFault;
use battleship_lang::{Text, text};
use battleship_mailbox::safe_name;
use battleship_protocol::decode;
use battleship_settings::{CLASS_FILE, MOST_TEXT_BYTES};
use battleship_store::STATE_FOLDER;
use battleship_tournament::{ListedBot, Milestone, Tournament};

use crate::backup::{copy_folder, leads_outside};
use crate::class::{Ask, Class};
use crate::milestones::recognise;
use crate::records::{Enrolment, KnownMilestone, MilestoneId, Visitor, hash};
use crate::refusal::Refusal;
use crate::settings::{has_other_games, text_in};
use crate::settings_forms::with_key;

const STATEMENT_FILE: &str = "statement.md";
/// Each starter that is uploaded gets a folder in it.
const STARTERS_FOLDER: &str = "starters";

pub struct SettingsView {
    /// As it is on the disk, whether it is in force or not.
    pub text: String,
    /// Stands for that text, so that a page which is out of date overwrites nothing.
    pub stamp: String,
    pub fault: Option<Text>,
    pub is_being_taken_in: bool,
}

pub fn view(class: &mut Class) -> SettingsView {
    class.read_settings_if_changed(None);
    let text = text_in(class.dir()).unwrap_or_default();
    SettingsView {
        stamp: hash(&text),
        text,
        fault: fault(class),
        is_being_taken_in: class.has_waiting_settings(),
    }
}

/// Why the file on the disk is not in force.
pub fn fault(class: &Class) -> Option<Text> {
    class.settings_file.fault.clone()
}

/// The teacher's link opens the class, and not its machine: no text from a page may reach other files, or start a command.
fn checked(class: &Class, text: &str) -> Result<Tournament, Refusal> {
    if text.len() > MOST_TEXT_BYTES {
        return Err(text!("file-too-large", file = CLASS_FILE).into());
    }
    let paths_in = |text: &str| Tournament::paths_named_in(CLASS_FILE.as_ref(), text);
    let known = paths_in(&class.settings_file.text_in_force).unwrap_or_default();
    let is_private =
        |path: &Path| leads_outside(path) || path.iter().any(|part| part == STATE_FOLDER);
    if let Some(path) = paths_in(text)?
        .iter()
        .find(|path| is_private(path) && !known.contains(path))
    {
        return Err(text!("settings-path-only-on-disk", path).into());
    }
    let settings = (class.settings_file.parse)(text)?;
    let commands = |settings: &Tournament| {
        let tables = settings.bots().iter().filter_map(|(_, bot)| {
            if let ListedBot::Command { table, .. } = bot {
                Some(table.clone())
            } else {
                None
            }
        });
        Vec::from_iter(tables)
    };
    let old = &class.settings;
    if commands(&settings)
        .iter()
        .any(|table| !commands(old).contains(table))
        || settings
            .readable
            .iter()
            .any(|path| !old.readable.contains(path))
    {
        return Err(text!("settings-command-only-on-disk").into());
    }
    class.check_settings(&settings)?;
    Ok(settings)
}

/// What the teacher should know before this `text` is saved. It is refused if it would not be taken in.
pub fn consequences(class: &Class, text: &str, stamp: &str) -> Result<Vec<Text>, Refusal> {
    let text = &made_from_the_disk(class, text, stamp)?;
    let (new, old, register) = (checked(class, text)?, &class.settings, &class.register);
    let teams = register.situation(class.now).teams_with_work.len();
    let mut lines = Vec::new();
    if teams > 0 && has_other_games(class.competition(), &new) {
        lines.push(text!("change-judges-again", teams));
    }
    if teams > 0 && new.class_keys.languages != old.class_keys.languages {
        lines.push(text!("change-of-languages"));
    }
    let recognised = recognise(&register.site.milestones, &new.class_keys.milestones);
    for (old_place, (id, before)) in register.milestones().enumerate() {
        let name = before.title();
        let Some(place) = recognised
            .iter()
            .position(|known| known.id == id && !known.is_gone)
        else {
            lines.push(text!("change-removes-a-milestone", name));
            continue;
        };
        let after = &new.class_keys.milestones[place];
        let decides_marks = |settings: Tournament| (settings.settings(0), settings.marks);
        let decides_versions = (before.goal, before.time(), &before.sections, before.late)
            != (after.goal, after.time(), &after.sections, after.late);
        if teams > 0 && before.goal != after.goal {
            lines.push(text!("change-of-goal", name, goal = after.goal_in_words()));
        }
        if after.time() != before.time() && after.time().is_some_and(|time| time < class.now) {
            lines.push(text!("change-to-a-past-deadline", name));
        }
        let by_hand = |milestone: &Milestone| milestone.marks.map_or(0.0, |marks| marks.by_hand);
        let has_points = |enrolment: &Enrolment| {
            enrolment
                .review(id)
                .is_some_and(|review| review.points.is_some())
        };
        if by_hand(before) != by_hand(after) && register.enrolments.values().any(has_points) {
            lines.push(text!("change-of-points-by-hand", name));
        }
        let is_marked = register
            .marks
            .get(&id)
            .is_some_and(|record| record.latest_done().is_some());
        if is_marked
            && (decides_versions
                || decides_marks(old.for_milestone(old_place))
                    != decides_marks(new.for_milestone(place)))
        {
            lines.push(text!("change-outdates-marks", name));
        }
    }
    let kept = |all: &[KnownMilestone]| {
        let is_in_both = |id: &MilestoneId| {
            register.milestone(*id).is_ok()
                && recognised
                    .iter()
                    .any(|known| known.id == *id && !known.is_gone)
        };
        Vec::from_iter(all.iter().map(|known| known.id).filter(is_in_both))
    };
    if kept(&register.site.milestones) != kept(&recognised) {
        let names = new
            .class_keys
            .milestones
            .iter()
            .map(|milestone| milestone.name.as_str());
        let names = Vec::from_iter(names).join(", ");
        lines.push(text!("change-of-order", names));
    }
    let added = recognised
        .iter()
        .zip(&new.class_keys.milestones)
        .filter(|(known, _)| register.milestone(known.id).is_err());
    for (_, milestone) in
        added.filter(|(_, milestone)| milestone.time().is_some_and(|time| time < class.now))
    {
        lines.push(text!("change-to-a-past-deadline", name = milestone.title()));
    }
    Ok(lines)
}

pub fn confirm(class: &mut Class, text: &str, stamp: &str) -> Result<(), Refusal> {
    save(class, &made_from_the_disk(class, text, stamp)?)
}

/// `stamp` is that of the text which this one was made from. Returns it with our line ends.
fn made_from_the_disk(class: &Class, text: &str, stamp: &str) -> Result<String, Text> {
    let on_the_disk = text_in(class.dir()).unwrap_or_default();
    let text = decode(text.as_bytes());
    if text != on_the_disk && hash(&on_the_disk) != stamp {
        return Err(text!("form-is-out-of-date"));
    }
    Ok(text)
}

/// The text that it replaces is kept in `.battleship/settings/`.
pub(crate) fn save(class: &mut Class, text: &str) -> Result<(), Refusal> {
    checked(class, text)?;
    replace(class.dir(), Path::new(CLASS_FILE), text)?;
    class.read_settings_if_changed(Some(Visitor::Teacher));
    fault(class).map_or(Ok(()), |fault| Err(fault.into()))
}

fn replace(dir: &Path, file: &Path, text: &str) -> Result<(), Error> {
    if fs::read(dir.join(file)).is_ok_and(|old| decode(&old) == text) {
        return Ok(());
    }
    replace_and_keep(dir, file, text.into(), "settings")
}

/// Writes a `file` of the class in `dir`. What it held before goes into the folder `.battleship/ARCHIVE/`.
pub(crate) fn replace_and_keep(
    dir: &Path,
    file: &Path,
    content: Vec<u8>,
    archive: &str,
) -> Result<(), Error> {
    let path = dir.join(file);
    if let Some(old) = fs::read(&path).ok().filter(|old| *old != content) {
        let name = file.file_name().unwrap_or_default().display();
        let kept = format!("{:.8} {name}", blake3::hash(&old).to_hex());
        write_result(&dir.join(STATE_FOLDER).join(archive).join(kept), Ok(old))?;
    }
    write_result(&path, Ok(content))
}

/// In Markdown. Empty if the teacher has given none.
pub fn statement(settings: &Tournament) -> String {
    let file = settings.class_keys.statement.as_ref().filter(|file| {
        file.metadata()
            .is_ok_and(|found| found.len() <= MOST_TEXT_BYTES as u64)
    });
    decode(
        &file
            .and_then(|file| fs::read(file).ok())
            .unwrap_or_default(),
    )
}

pub fn stamp_of_the_statement(settings: &Tournament) -> String {
    hash(&statement(settings))
}

/// With nothing typed, the class has only ours again.
pub fn set_statement(class: &mut Class, typed: &str, stamp: &str) -> Result<(), Refusal> {
    let typed = decode(typed.as_bytes());
    if typed.len() > MOST_TEXT_BYTES {
        return Err(text!("file-too-large", file = STATEMENT_FILE).into());
    } else if typed != statement(&class.settings)
        && stamp != stamp_of_the_statement(&class.settings)
    {
        return Err(text!("form-is-out-of-date").into());
    }
    let named = Some(STATEMENT_FILE).filter(|_| !typed.trim().is_empty());
    let settings = with_key(&text_in(class.dir())?, "statement", named)?;
    if named.is_some() {
        replace(class.dir(), STATEMENT_FILE.as_ref(), &typed)?;
    }
    save(class, &settings)
}

/// `upload` is a file, a zip or a folder. With `None`, the class has our starters again.
pub fn set_starter(class: &impl Ask, upload: Option<&Path>) -> Result<(), Refusal> {
    let kept = upload
        .map(|upload| keep_starter(class.dir(), upload))
        .transpose()?;
    class.ask(move |class| {
        save(
            class,
            &with_key(&text_in(class.dir())?, "starter", kept.as_deref())?,
        )
    })
}

/// Returns its path from the class's folder.
fn keep_starter(dir: &Path, upload: &Path) -> Result<String, Refusal> {
    let refusal = |why: Unusable| match why {
        Unusable::HandIn(cause) => Refusal::Mistake(text!("settings-bad-starter", cause)),
        Unusable::Machine(cause) => Refusal::Machine(cause),
    };
    let files = HandIn::open(upload).map_err(refusal)?;
    // A roster that is chosen by mistake would go to every student.
    if !files.names().any(|name| may_be_a_program(&name)) {
        return Err(text!("settings-starter-is-no-program").into());
    }
    let fingerprint = files.fingerprint().map_err(refusal)?;
    let folder = format!("{STARTERS_FOLDER}/{fingerprint:.8}");
    if upload.is_dir() {
        copy_folder(upload, &dir.join(&folder))?;
        return Ok(folder);
    }
    let file = format!(
        "{folder}/{}",
        safe_name(&upload.file_name().unwrap_or_default().to_string_lossy())
    );
    write_result(
        &dir.join(&file),
        Ok(fs::read(upload).map_err(MachineFault::at(upload))?),
    )?;
    Ok(file)
}

fn may_be_a_program(name: &str) -> bool {
    let name = name.to_lowercase();
    !(name.ends_with(".csv") || name.ends_with(".tsv") || is_paperwork(Path::new(&name)))
}
