//! All that passed between one program and the server in one game, with what the program printed in between.

use std::io::{self, Read};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use serde::{Deserialize, Serialize};

/// A file from elsewhere could unpack into anything.
const MOST_UNPACKED_BYTES: u64 = 16 << 20;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TranscriptEntry {
    Request {
        /// The NAME of `in/NAME.in`.
        name: String,
        text: String,
        /// What its clock showed, if it was running.
        used: Option<Duration>,
    },
    Reply {
        name: String,
        text: String,
    },
    Printed {
        text: String,
        /// How many shots it had fired by then.
        shots: u32,
    },
    /// It was stopped after so long without the request that was due.
    OutOfTime(Duration),
    LeftOut,
}

/// Its entries as JSON, deflated, in base 64.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transcript(String);

impl Transcript {
    /// Leaves out as much of the middle as it must to fit in `most_bytes`. `None` if too little would be left.
    pub fn of(mut entries: Vec<TranscriptEntry>, most_bytes: usize) -> Option<Self> {
        loop {
            let packed = pack(&entries).expect("it is written to memory");
            if packed.len() <= most_bytes {
                return Some(Self(packed));
            }
            let count = entries.len();
            if count < 4 {
                return None;
            }
            entries.splice(count / 8..count - count * 3 / 8, [TranscriptEntry::LeftOut]);
            entries.dedup_by(|one, other| one == other && *one == TranscriptEntry::LeftOut);
        }
    }

    /// One that is damaged has only a gap.
    pub fn entries(&self) -> Vec<TranscriptEntry> {
        let unpacked = BASE64_STANDARD.decode(&self.0).ok().and_then(|deflated| {
            let json = DeflateDecoder::new(&deflated[..]).take(MOST_UNPACKED_BYTES);
            serde_json::from_reader(io::BufReader::new(json)).ok()
        });
        unpacked.unwrap_or_else(|| vec![TranscriptEntry::LeftOut])
    }
}

fn pack(entries: &[TranscriptEntry]) -> io::Result<String> {
    let mut deflated = Vec::new();
    DeflateEncoder::new(&serde_json::to_vec(entries)?[..], Compression::new(4))
        .read_to_end(&mut deflated)?;
    Ok(BASE64_STANDARD.encode(deflated))
}

#[cfg(test)]
mod tests {
    use battleship_engine::Dice;

    use super::*;

    #[test]
    fn a_transcript_that_is_too_long_keeps_its_start_and_its_end() {
        let mut dice = Dice::seeded(1);
        let print = |shots| TranscriptEntry::Printed {
            text: format!("{:x}", dice.seed()),
            shots,
        };
        let entries: Vec<_> = (0..2000).map(print).collect();
        assert_eq!(
            Transcript::of(entries.clone(), 1 << 20).unwrap().entries(),
            entries
        );
        let short = Transcript::of(entries.clone(), 4000).unwrap();
        assert!(short.0.len() <= 4000);
        let kept = short.entries();
        assert_eq!(
            (kept.first(), kept.last()),
            (entries.first(), entries.last())
        );
        assert_eq!(
            kept.iter()
                .filter(|entry| **entry == TranscriptEntry::LeftOut)
                .count(),
            1
        );
        assert_eq!(Transcript::of(entries, 10), None);
    }
}
