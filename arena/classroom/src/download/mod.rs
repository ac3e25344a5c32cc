//! The hand-ins of a whole class: a folder or a zip, as the teacher has collected them or as a gradebook names them.

mod attempts;
mod canvas;
mod fault;
mod gathering;
mod listing;
mod moodle;
mod teams;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::Path;

use battleship_building::{HandIn, Unusable, is_zip};
use battleship_files::ScratchFolder;
use battleship_games::MachineFault;
use battleship_lang::{Text, text};
use battleship_store::{Account, Author, Owner, Platform};
use regex_lite::Regex;

pub use self::fault::DownloadFault;
use self::listing::{Entry, Lister};

const MOST_WRAPPERS: usize = 4;

#[derive(Default)]
pub struct Download {
    pub deliveries: Vec<Delivery>,
    /// What was recognised, and all that was passed over.
    pub notes: Vec<Text>,
    /// Holds what had to be unpacked or gathered.
    pub scratch: Option<ScratchFolder>,
}

/// What one student or group has handed in.
pub struct Delivery {
    pub owner: Owner,
    /// Tells it from another of the same name.
    pub label: String,
    pub files: Result<HandIn, Unusable>,
}

/// Where to look, and what the teacher's other files say.
pub struct Search<'a> {
    pub path: &'a Path,
    /// This folder is no hand-in.
    pub out: &'a Path,
    /// Which folder to take, where each student has one for each assignment.
    pub assignment: Option<&'a str>,
    pub has_a_canvas_roster: bool,
}

/// An entry, and whose it is.
struct Piece {
    entry: Entry,
    author: Author,
    /// Later attempts sort after earlier ones.
    attempt: Vec<u64>,
    part: Part,
}

enum Part {
    /// The entry is all of a hand-in.
    Whole,
    /// One of a hand-in's files or folders, which its author called this.
    Named(String),
    Link,
    Text,
    /// The gradebook's own record of a hand-in.
    Receipt,
}

impl Download {
    pub fn find(search: &Search) -> Result<Self, DownloadFault> {
        let scratch = ScratchFolder::new().map_err(MachineFault::in_temporary_folder)?;
        let mut lister = Lister::new(scratch.path(), search.out);
        let top = dunce::canonicalize(search.path).map_err(MachineFault::at(search.path))?;
        let mut entries = lister.entries_of(&top)?;
        let mut is_from_canvas = search.has_a_canvas_roster || canvas::is_its_zip(&top);
        for _ in 0..MOST_WRAPPERS {
            let Some((wrapper, inner)) = unwrapped(&entries, &mut lister, is_from_canvas)? else {
                break;
            };
            is_from_canvas |= canvas::is_its_zip(&wrapper.path);
            let beside = std::mem::replace(&mut entries, inner);
            for entry in beside.iter().filter(|entry| entry.path != wrapper.path) {
                lister.pass_over(&entry.name, text!("passed-over-not-a-hand-in"));
            }
        }

        let pieces = match teams::pieces(&entries, search.assignment, &mut lister)? {
            Some(pieces) => pieces,
            None => pieces(entries, is_from_canvas, &mut lister),
        };
        let mut platforms: Vec<Platform> = pieces.iter().filter_map(Piece::platform).collect();
        platforms.sort();
        platforms.dedup();
        let deliveries = gathering::gather(pieces, &mut lister)?;
        let names: Vec<String> = platforms.iter().map(|name| format!("{name:?}")).collect();
        let count = deliveries.len();
        let recognised = if names.is_empty() {
            text!("download-plain", count)
        } else {
            text!("download-of", platform = names.join(", "), count)
        };
        Ok(Self {
            deliveries,
            notes: [vec![recognised], lister.into_notes()].concat(),
            scratch: Some(scratch),
        })
    }
}

impl Delivery {
    /// Equal for the same files, and for two that lack files in the same way.
    pub fn fingerprint(&self) -> Option<String> {
        match &self.files {
            Ok(hand_in) => hand_in.fingerprint().ok(),
            Err(Unusable::HandIn(fault)) => Some(format!("{fault:?}")),
            Err(Unusable::Machine(_)) => None,
        }
    }

    /// Makes it also the hand-in of a teammate who has the same files.
    pub fn absorb(&mut self, teammate: Self, team: String) {
        self.owner.hand_in.extend(teammate.owner.hand_in);
        self.owner.authors.extend(teammate.owner.authors);
        self.owner.assigned.extend(teammate.owner.assigned);
        self.owner.student = team;
    }
}

impl Piece {
    fn new(entry: &Entry, platform: Platform, name: &str, id: &str, part: Part) -> Self {
        let account = Account {
            platform,
            id: id.into(),
            attachment: None,
        };
        Self {
            entry: entry.clone(),
            author: Author {
                name: name.trim().into(),
                account: Some(account),
            },
            attempt: Vec::new(),
            part,
        }
    }

    /// For the names that nothing but a gradebook gives.
    fn unmistakable(entry: &Entry, blackboard: &attempts::Blackboard) -> Option<Self> {
        moodle::piece(entry)
            .or_else(|| blackboard.piece(entry))
            .or_else(|| attempts::of_brightspace(entry))
    }

    fn plain(entry: Entry) -> Self {
        let stem = Path::new(&entry.name)
            .file_stem()
            .filter(|_| !entry.path.is_dir());
        let name = stem.map_or(entry.name.clone(), |stem| stem.to_string_lossy().into());
        Self {
            entry,
            author: Author {
                name,
                account: None,
            },
            attempt: Vec::new(),
            part: Part::Whole,
        }
    }

    fn platform(&self) -> Option<Platform> {
        Some(self.author.account.as_ref()?.platform)
    }
}

impl Part {
    /// Reads the part of a file's name that follows the gradebook's prefix.
    fn after_prefix(own_name: &str) -> Self {
        if own_name.trim_matches('.').is_empty() {
            Self::Whole
        } else {
            Self::Named(own_name.into())
        }
    }
}

fn pieces(entries: Vec<Entry>, is_from_canvas: bool, lister: &mut Lister) -> Vec<Piece> {
    let blackboard = attempts::Blackboard::among(&entries);
    let mut pieces = match canvas::pieces(&entries, is_from_canvas) {
        Ok(pieces) => pieces,
        Err(misfit) => {
            lister.note(misfit.map(|name| text!("download-not-all-canvas", name)));
            entries
                .iter()
                .filter_map(|entry| Piece::unmistakable(entry, &blackboard))
                .collect()
        }
    };
    let known: HashSet<String> = pieces
        .iter()
        .map(|piece| piece.entry.name.clone())
        .collect();
    for entry in entries
        .into_iter()
        .filter(|entry| !known.contains(&entry.name))
    {
        if entry.is_paperwork() {
            lister.pass_over(&entry.name, text!("passed-over-paperwork"));
        } else {
            pieces.push(Piece::plain(entry));
        }
    }
    pieces
}

/// The one entry that holds the class, and what it holds. `None` if the `entries` are the hand-ins themselves.
fn unwrapped(
    entries: &[Entry],
    lister: &mut Lister,
    is_from_canvas: bool,
) -> Result<Option<(Entry, Vec<Entry>)>, DownloadFault> {
    let is_a_gradebooks = |entries: &[Entry], is_from_canvas: bool| {
        let blackboard = attempts::Blackboard::among(entries);
        canvas::pieces(entries, is_from_canvas).is_ok()
            || entries
                .iter()
                .any(|entry| Piece::unmistakable(entry, &blackboard).is_some())
            || teams::has_its_layout(entries)
    };
    if let Some(submitted) = entries
        .iter()
        .find(|entry| teams::holds_the_hand_ins(entry))
    {
        return Ok(Some((
            submitted.clone(),
            lister.entries_of(&submitted.path)?,
        )));
    }
    let contents: Vec<&Entry> = entries
        .iter()
        .filter(|entry| !entry.is_paperwork())
        .collect();
    let [only] = contents[..] else {
        return Ok(None);
    };
    if only.is_a_project()
        || !(only.path.is_dir() || is_zip(&only.path))
        || is_a_gradebooks(entries, is_from_canvas)
    {
        return Ok(None);
    }
    let mut trial = lister.clone();
    let inner = match trial.entries_of(&only.path) {
        Err(DownloadFault::Unreadable { .. }) => return Ok(None),
        other => other?,
    };
    let holds_the_class = is_a_gradebooks(&inner, is_from_canvas || canvas::is_its_zip(&only.path))
        || inner.iter().any(teams::holds_the_hand_ins)
        || (only.path.is_dir()
            && holds_several_programs(&inner, MOST_WRAPPERS, &mut trial.clone()));
    if holds_the_class {
        *lister = trial;
    }
    Ok(holds_the_class.then(|| (only.clone(), inner)))
}

/// Side by side, or inside no more than `wrappers` folders that hold nothing else.
fn holds_several_programs(entries: &[Entry], wrappers: usize, lister: &mut Lister) -> bool {
    let mut programs = entries.iter().filter(|entry| entry.could_play());
    match (programs.next(), programs.next()) {
        (Some(only), None) if wrappers > 0 && only.path.is_dir() && !only.is_a_project() => lister
            .entries_of(&only.path)
            .is_ok_and(|inner| holds_several_programs(&inner, wrappers - 1, lister)),
        (_, second) => second.is_some(),
    }
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are ours, and tests use each")
}
