//! The best scores of `solo`, for each set-up.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use battleship_files::{Readers, write_whole};
use battleship_lang::{Lang, text, tr};
use battleship_terminal::SoloScore;

use crate::exit::Result;
use crate::files::data_folder;

const FILE: &str = "solo-scores.json";
const SCORES_KEPT: usize = 5;

/// Gives the line that tells the best scores, or why this one is not kept.
pub(crate) fn record(lang: Lang, folder: Option<PathBuf>, score: SoloScore) -> String {
    let points = score.points;
    match add(folder, score) {
        Ok(best) => {
            let list = best
                .iter()
                .map(usize::to_string)
                .collect::<Vec<_>>()
                .join(", ");
            let is_record = best.iter().filter(|&&other| other >= points).count() == 1;
            let cheer = if is_record {
                tr!(lang, "solo-new-record")
            } else {
                String::new()
            };
            tr!(lang, "solo-best-scores", cheer, list)
        }
        Err(error) => {
            tr!(lang, "solo-score-not-kept", why = error)
        }
    }
}

/// A file that cannot be understood is left as it is.
fn add(folder: Option<PathBuf>, SoloScore { set_up, points }: SoloScore) -> Result<Vec<usize>> {
    let folder = folder.map_or_else(data_folder, Ok)?;
    let path = folder.join(FILE);
    let mut all: BTreeMap<String, Vec<usize>> = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => BTreeMap::new(),
        bytes => serde_json::from_str(&battleship_protocol::decode(&bytes?)).map_err(|error| {
            let file = path.display();
            text!("file-damaged", file, error = error.to_string())
        })?,
    };
    let best = all.entry(set_up).or_default();
    best.push(points);
    best.sort_by(|one, other| other.cmp(one));
    best.truncate(SCORES_KEPT);
    let best = best.clone();
    write_whole(
        &path,
        &serde_json::to_vec(&all).map_err(std::io::Error::from)?,
        Readers::Owner,
    )?;
    Ok(best)
}
