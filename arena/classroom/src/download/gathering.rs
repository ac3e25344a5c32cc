//! From a download's pieces to one hand-in for each author, whose files have their own names back.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use battleship_building::{HandIn, Unusable, is_paperwork};
use battleship_findings::HandInFault;
use battleship_games::MachineFault;
use battleship_lang::text;
use battleship_running::replace_folder;
use battleship_store::Owner;

use super::listing::Lister;
use super::{Delivery, Part, Piece, moodle};

pub(super) fn gather(
    pieces: Vec<Piece>,
    lister: &mut Lister,
) -> Result<Vec<Delivery>, MachineFault> {
    let mut by_label: BTreeMap<String, Vec<Piece>> = BTreeMap::new();
    for piece in pieces {
        let label = match &piece.author.account {
            Some(account) => format!("{} {}", piece.author.name, account.id)
                .trim()
                .into(),
            None => piece.entry.name.clone(),
        };
        by_label.entry(label).or_default().push(piece);
    }
    let deliveries = by_label
        .into_iter()
        .map(|(label, pieces)| delivery(label, &pieces, lister));
    Ok(moodle::join_members(deliveries.collect::<Result<_, _>>()?))
}

fn delivery(
    label: String,
    pieces: &[Piece],
    lister: &mut Lister,
) -> Result<Delivery, MachineFault> {
    // A student who sends the report later has not taken back the program.
    let last = pieces
        .iter()
        .max_by_key(|piece| (may_hold_a_program(piece), &piece.attempt))
        .expect("each label has a piece");
    let is_taken = |piece: &&Piece| {
        piece.attempt == last.attempt && matches!(piece.part, Part::Whole | Part::Named(_))
    };
    let taken: Vec<&Piece> = pieces.iter().filter(is_taken).collect();
    for piece in pieces
        .iter()
        .filter(|piece| !is_taken(piece) && !taken.is_empty())
    {
        match piece.part {
            Part::Receipt => {}
            Part::Link | Part::Text => {
                lister.pass_over(&piece.entry.name, text!("passed-over-beside-files"))
            }
            Part::Whole | Part::Named(_) => {
                lister.pass_over(&piece.entry.name, text!("passed-over-other-attempt"))
            }
        }
    }
    let files = match taken[..] {
        [] if pieces.iter().any(|piece| matches!(piece.part, Part::Link)) => {
            Err(HandInFault::OnlyALink.into())
        }
        [] => Err(HandInFault::OnlyAText.into()),
        [
            Piece {
                part: Part::Whole,
                entry,
                ..
            },
        ] => HandIn::open(&entry.path),
        _ => {
            let folder = lister.new_folder()?;
            let copied = taken.iter().try_for_each(|piece| copy_into(&folder, piece));
            copied.and_then(|()| HandIn::open(&folder))
        }
    };
    // What could not be unpacked says more than that nothing is there.
    let refused = taken.iter().find_map(|piece| piece.entry.fault.clone());
    let files = files.map_err(|unusable| match (unusable, refused) {
        (Unusable::HandIn(_), Some(fault)) => fault.into(),
        (unusable, _) => unusable,
    });
    let shown = if taken.is_empty() {
        pieces.iter().collect()
    } else {
        taken
    };
    let owner = Owner {
        student: last.author.name.clone(),
        hand_in: shown.iter().map(|piece| piece.entry.name.clone()).collect(),
        authors: vec![shown[0].author.clone()],
        ..Owner::default()
    };
    Ok(Delivery {
        owner,
        label,
        files,
    })
}

fn may_hold_a_program(piece: &Piece) -> bool {
    let has_more_than_paperwork =
        |hand_in: HandIn| hand_in.names().any(|name| !is_paperwork(Path::new(&name)));
    match &piece.part {
        Part::Named(name) => !is_paperwork(Path::new(name)),
        // Only an attempt among others needs to be opened for this.
        Part::Whole if piece.attempt.is_empty() => true,
        Part::Whole => HandIn::open(&piece.entry.path).map_or_else(
            |why| why != HandInFault::Empty.into(),
            has_more_than_paperwork,
        ),
        Part::Link | Part::Text | Part::Receipt => false,
    }
}

fn copy_into(folder: &Path, piece: &Piece) -> Result<(), Unusable> {
    let original = &piece.entry.path;
    let copy = match &piece.part {
        Part::Named(name) if !folder.join(name).exists() => folder.join(name),
        // Two files that had one name both stay.
        _ => folder.join(original.file_name().unwrap_or_default()),
    };
    if original.is_dir() {
        replace_folder(original, &copy)?;
    } else if original.exists() {
        fs::copy(original, copy)?;
    }
    Ok(())
}
