//! A roster that the teacher uploads: what it would change, and making it the class's file.

use std::fs;
use std::path::Path;

use battleship_classroom::{Reconciled, Roster};
use battleship_competition::{Error, write_result};
use battleship_games::MachineFault;
use battleship_lang::{Explain, Text, text};
use battleship_mailbox::safe_name;
use battleship_settings::CLASS_FILE;

use crate::class::{Ask, Class, ProposedRoster};
use crate::records::{Deed, Visitor, hash};
use crate::refusal::Refusal;
use crate::settings::text_in;
use crate::settings_edits::replace_and_keep;
use crate::settings_forms::with_key;

const PROPOSALS_KEPT: usize = 3;
const ENDINGS: [&str; 4] = [".csv", ".tsv", ".txt", ".xlsx"];

pub struct Preview {
    pub file_name: String,
    /// Which columns were used, and how many students and teams there would be.
    pub summary: [Text; 2],
    pub changes: Vec<Text>,
    pub doubts: Vec<Text>,
    /// Stands for these changes, so that no others are made by confirming them.
    pub stamp: String,
}

/// Returns the key by which it is previewed and confirmed. Nothing changes until then.
pub fn propose(class: &impl Ask, path: &Path) -> Result<String, Refusal> {
    let name = safe_name(&format!(
        "{:.100}",
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .trim_start_matches('.')
    ));
    let roster = Roster::read(path).map_err(|mistake| Error::in_file(name.as_ref(), &mistake))?;
    // It must never take the place of the settings or the rules.
    let file_name = if ENDINGS
        .iter()
        .any(|ending| name.to_lowercase().ends_with(ending))
    {
        name
    } else {
        name + ".csv"
    };
    let content = fs::read(path).map_err(MachineFault::at(path))?;
    let key = hash(&format!("{file_name} {}", blake3::hash(&content)));
    class.ask(move |class| {
        class.proposed_rosters.push_front(ProposedRoster {
            key: key.clone(),
            file_name,
            content,
            roster,
        });
        class.proposed_rosters.truncate(PROPOSALS_KEPT);
        Ok(key)
    })
}

pub(crate) fn proposed<'a>(class: &'a Class, key: &str) -> Result<&'a ProposedRoster, Text> {
    let mut all = class.proposed_rosters.iter();
    all.find(|proposed| proposed.key == key)
        .ok_or_else(|| text!("roster-upload-again"))
}

fn weighed<'a>(
    class: &'a Class,
    key: &str,
) -> Result<(&'a ProposedRoster, Reconciled, String), Refusal> {
    let proposed = proposed(class, key)?;
    let reconciled = class.weigh_roster(Some(&proposed.roster))?;
    let stamp = hash(&format!("{:?}", reconciled.changes));
    Ok((proposed, reconciled, stamp))
}

pub fn preview(class: &Class, key: &str) -> Result<Preview, Refusal> {
    let (
        proposed,
        Reconciled {
            people,
            changes,
            doubts,
            ..
        },
        stamp,
    ) = weighed(class, key)?;
    Ok(Preview {
        file_name: proposed.file_name.clone(),
        summary: [proposed.roster.columns.to_text(), people.summary()],
        changes: changes.iter().map(|(_, change)| change.to_text()).collect(),
        doubts: doubts.iter().map(Explain::to_text).collect(),
        stamp,
    })
}

/// Returns `false`, and changes nothing, if it would now make other changes than those of the `stamp`.
pub fn confirm(class: &mut Class, key: &str, stamp: &str) -> Result<bool, Refusal> {
    let (proposed, reconciled, current_stamp) = weighed(class, key)?;
    if stamp != current_stamp && !reconciled.changes.is_empty() {
        return Ok(false);
    }
    let ProposedRoster {
        file_name,
        content,
        roster,
        ..
    } = proposed.clone();
    // The file comes first: after a crash, the next start takes it in.
    make_the_roster(class.dir(), &file_name, content)?;
    if class.register.roster.as_ref() != Some(&roster) {
        class.commit(vec![class.act(
            Visitor::Teacher,
            None,
            Deed::TookInRoster { file: file_name },
        )])?;
    }
    class.take_in_roster(Some(roster), Some(Visitor::Teacher))?;
    class.read_settings_if_changed(Some(Visitor::Teacher));
    Ok(true)
}

/// The file's name, and which of its columns are used.
pub fn in_use(class: &Class) -> Option<(String, Text)> {
    Some((
        class
            .settings
            .roster
            .as_ref()?
            .file_name()?
            .to_string_lossy()
            .into(),
        class.register.roster.as_ref()?.columns.to_text(),
    ))
}

/// Another file of that name is kept in `.battleship/rosters/`.
fn make_the_roster(dir: &Path, file_name: &str, content: Vec<u8>) -> Result<(), Error> {
    let old_settings = text_in(dir)?;
    let settings = with_key(&old_settings, "roster", Some(file_name))
        .map_err(|_| text!("roster-cannot-be-named"))?;
    replace_and_keep(dir, file_name.as_ref(), content, "rosters")?;
    if settings != old_settings {
        write_result(&dir.join(CLASS_FILE), Ok(settings.into()))?;
    }
    Ok(())
}
