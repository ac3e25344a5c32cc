//! What `games ID --transcript` prints.

use battleship_engine::{Side, printable};
use battleship_lang::{Lang, text, tr};
use battleship_store::{StoredGame, TranscriptEntry};
use serde_json::{Value, json};

use crate::exit::{Result, ensure};
use crate::findings_output::findings_text;

fn transcripts(stored: &StoredGame) -> Result<Vec<(Side, Vec<TranscriptEntry>)>> {
    let of_side = |side: Side| Some((side, stored.remarks[side].transcript.as_ref()?.entries()));
    let found: Vec<_> = Side::BOTH.into_iter().filter_map(of_side).collect();
    ensure!(!found.is_empty(), text!("transcript-none", id = stored.id));
    Ok(found)
}

pub(crate) fn transcript_text(lang: Lang, stored: &StoredGame) -> Result<String> {
    let mut text = String::new();
    for (side, entries) in transcripts(stored)? {
        let remarks = &stored.remarks[side];
        let (id, name) = (stored.id, &stored.game.names()[side]);
        let title = match remarks.seed {
            Some(seed) => tr!(lang, "transcript-title", id, name, seed),
            None => tr!(lang, "transcript-title-without-a-seed", id, name),
        };
        text += &format!(
            "{}\n{}\n",
            printable(&title),
            tr!(lang, "transcript-legend")
        );
        text.extend(entries.iter().map(|entry| entry_text(lang, entry)));
        text += &format!("\n{}", findings_text(lang, &remarks.findings));
    }
    Ok(text)
}

fn entry_text(lang: Lang, entry: &TranscriptEntry) -> String {
    let lines = |sign: char, text: &str| -> String {
        text.lines()
            .map(|line| printable(&format!("{sign} {}", line.replace('\t', "    "))) + "\n")
            .collect()
    };
    match entry {
        TranscriptEntry::Request { name, text, used } => {
            let used = used
                .map(|used| format!("  ({} ms)", used.as_millis()))
                .unwrap_or_default();
            format!("\nin/{}.in{used}\n{}", printable(name), lines('>', text))
        }
        TranscriptEntry::Reply { name, text } => {
            format!("out/{}.out\n{}", printable(name), lines('<', text))
        }
        TranscriptEntry::Printed { text, .. } => format!("\n{}", lines('|', text)),
        TranscriptEntry::OutOfTime(used) => {
            format!("\n{}\n", tr!(lang, "transcript-out-of-time", used))
        }
        TranscriptEntry::LeftOut => format!("\n{}\n", tr!(lang, "transcript-left-out")),
    }
}

pub(crate) fn transcript_json(stored: &StoredGame) -> Result<Value> {
    let entry = |entry: &TranscriptEntry| match entry {
        TranscriptEntry::Request { name, text, used } => {
            json!({ "kind": "request", "name": name, "text": text, "ms": used.map(|used| used.as_millis()) })
        }
        TranscriptEntry::Reply { name, text } => {
            json!({ "kind": "reply", "name": name, "text": text })
        }
        TranscriptEntry::Printed { text, .. } => json!({ "kind": "print", "text": text }),
        TranscriptEntry::OutOfTime(used) => {
            json!({ "kind": "out-of-time", "ms": used.as_millis() })
        }
        TranscriptEntry::LeftOut => json!({ "kind": "left-out" }),
    };
    let sides = transcripts(stored)?.into_iter();
    Ok(sides
        .map(|(side, entries)| (side.name(), entries.iter().map(entry).collect::<Value>()))
        .collect())
}
