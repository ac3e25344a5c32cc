//! What went wrong with a program, in plain words.

use battleship_arena::Build;
use battleship_engine::printable;
use battleship_lang::{Lang, tr};
use battleship_server::{Cause, Rejected, Remarks, StoredFinding};
use serde_json::{Value, json};

/// Completes "The program …".
pub(crate) fn cause(lang: Lang, cause: Cause) -> String {
    match cause {
        Cause::NotStarted => tr!(lang, "cause-not-started"),
        Cause::Crashed => tr!(lang, "cause-crashed"),
        Cause::LeftEarly => {
            tr!(lang, "cause-left-early")
        }
        Cause::NoHandshake => {
            tr!(lang, "cause-no-handshake")
        }
        Cause::TooSlow => {
            tr!(lang, "cause-too-slow")
        }
        Cause::SecondHandshake => tr!(lang, "cause-second-handshake"),
        Cause::OutputFlood => tr!(lang, "cause-output-flood"),
        Cause::MailboxFlood => tr!(lang, "cause-mailbox-flood"),
        Cause::MemoryFlood => tr!(lang, "cause-memory-flood"),
        Cause::ProcessFlood => tr!(lang, "cause-process-flood"),
        Cause::BrokeMailbox => tr!(lang, "cause-broke-mailbox"),
        Cause::WastedShots => tr!(lang, "cause-wasted-shots"),
    }
}

/// A player's first rejections, its forfeit, its findings and its output, or nothing.
pub(crate) fn troubles(lang: Lang, name: &str, remarks: &Remarks) -> String {
    let mut lines = Vec::new();
    for same in remarks.rejections.chunk_by(|a, b| a == b) {
        let (Rejected { request, message, .. }, detail) = (&same[0], same[0].detail(lang));
        let again = if same.len() > 1 { tr!(lang, "games-rejected-again") } else { String::new() };
        lines.push(tr!(lang, "games-rejected", name, request, again, message, detail));
    }
    let details = findings_text(lang, &remarks.findings) + &output_text(lang, remarks.printed(), usize::MAX);
    if let Some(forfeit) = &remarks.forfeit {
        // Games of earlier releases have no findings, and only this English detail.
        let has_detail = remarks.findings.is_empty() && !forfeit.detail.is_empty();
        let detail = if has_detail { format!(" ({})", forfeit.detail) } else { String::new() };
        let cause = cause(lang, forfeit.cause);
        lines.push(tr!(lang, "games-forfeit", name, cause, detail));
    } else if !details.is_empty() {
        lines.push(format!("{name}:"));
    }
    lines.iter().map(|line| printable(line) + "\n").collect::<String>() + &details
}

/// What was recognised and run, and for a build with findings, the compiler's first words.
pub(crate) fn build_text(lang: Lang, build: &Build) -> String {
    const LOG_LINES: usize = 20;
    let story: String = build.story.iter().map(|line| printable(line.get(lang)) + "\n").collect();
    // Build tools print much before anything goes wrong. Python names the error last, after the lines that show it.
    let first_error = build.log.lines().position(|line| line.to_lowercase().contains("error")).unwrap_or(0);
    let log = build.log.lines().skip(first_error.saturating_sub(3)).take(LOG_LINES);
    story
        + &findings_text(lang, &build.findings)
        + &if build.findings.is_empty() { String::new() } else { quoted(log) }
}

fn quoted<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(|line| printable(&format!("  | {:.300}", line.replace('\t', "    "))) + "\n").collect()
}

pub(crate) fn findings_text(lang: Lang, findings: &[StoredFinding]) -> String {
    findings
        .iter()
        .map(|finding| printable(&format!("  [{}] {}", finding.code, finding.text(lang))) + "\n")
        .collect()
}

pub(crate) fn findings_json(lang: Lang, findings: &[StoredFinding]) -> Value {
    findings.iter().map(|finding| json!({ "code": finding.code, "text": finding.text(lang) })).collect()
}

/// The last `most_lines` of what a program printed, or nothing.
pub(crate) fn output_text(lang: Lang, output: &str, most_lines: usize) -> String {
    let lines: Vec<&str> = output.lines().collect();
    let shown = quoted(lines[lines.len().saturating_sub(most_lines)..].iter().copied());
    if shown.is_empty() { shown } else { tr!(lang, "program-output", shown) }
}
