//! What went wrong with a program, as text and as JSON.

use battleship_engine::printable;
use battleship_findings::{
    Finding, first_telling_line, meaning_of_a_build_error, meaning_of_a_crash,
};
use battleship_lang::{Explain, Lang, Text, tr};
use battleship_practice::OwnBuild;
use battleship_site_client::Diagnosis;
use battleship_store::{Rejected, Remarks};
use serde_json::{Value, json};

/// A player's first rejections, its forfeit, its findings and its output, or nothing.
pub(crate) fn remarks_text(lang: Lang, name: &str, remarks: &Remarks) -> String {
    let mut lines = Vec::new();
    for same in remarks.rejections.chunk_by(|a, b| a == b) {
        let rejected = &same[0];
        let again = if same.len() > 1 {
            tr!(lang, "games-rejected-again")
        } else {
            String::new()
        };
        lines.push(tr!(
            lang,
            "games-rejected",
            name,
            request = rejected.request,
            again,
            message = rejected.message(),
            detail = rejected.detail(lang)
        ));
    }
    let details =
        findings_text(lang, &remarks.findings) + &output_text(lang, remarks.printed(), usize::MAX);
    if let Some(forfeit) = &remarks.forfeit {
        // Without findings, the detail is all that says what happened.
        let detail = forfeit
            .detail
            .as_ref()
            .filter(|detail| remarks.findings.is_empty() && !detail.is_empty());
        let detail = detail
            .map(|detail| format!(" ({detail})"))
            .unwrap_or_default();
        lines.push(tr!(
            lang,
            "games-forfeit",
            name,
            cause = forfeit.cause,
            detail
        ));
    } else if !details.is_empty() {
        lines.push(format!("{name}:"));
    }
    lines
        .iter()
        .map(|line| printable(line) + "\n")
        .collect::<String>()
        + &details
}

/// What was recognised and run, and for a build with findings, the compiler's first words.
pub(crate) fn build_text(
    lang: Lang,
    OwnBuild {
        report, was_cached, ..
    }: &OwnBuild,
) -> String {
    const LOG_LINES: usize = 20;
    let story: String = report
        .story(lang, *was_cached)
        .iter()
        .map(|line| printable(line) + "\n")
        .collect();
    let findings = report.findings();
    if !report.has_errors() {
        return story + &findings_text(lang, &findings);
    }
    let log = report.telling_log();
    story
        + &findings_text(lang, &findings)
        + &quoted(log.lines().skip(first_telling_line(log)).take(LOG_LINES))
        + &meaning_text(lang, meaning_of_a_build_error(log))
}

fn meaning_text(lang: Lang, meaning: Option<Text>) -> String {
    meaning
        .map(|meaning| format!("  {}\n", tr!(lang, "page-in-plain-words", meaning)))
        .unwrap_or_default()
}

/// The end of what a program printed before it forfeited, and what the error there means.
pub(crate) fn forfeit_output_text(lang: Lang, output: &str) -> String {
    const LINES: usize = 15;
    output_text(lang, output, LINES) + &meaning_text(lang, meaning_of_a_crash(output))
}

/// Lays out a diagnosis that a class's site has worded.
pub(crate) fn diagnosis_text(
    lang: Lang,
    Diagnosis {
        findings,
        evidence,
        meaning,
    }: &Diagnosis,
) -> String {
    let findings: String = findings
        .iter()
        .map(|(code, words)| printable(&format!("  [{code}] {words}")) + "\n")
        .collect();
    findings
        + &quoted(evidence.lines())
        + &meaning_text(
            lang,
            meaning.as_deref().map(printable).map(Text::untranslated),
        )
}

pub(crate) fn diagnosis_json(diagnosis: &Diagnosis) -> Value {
    diagnosis
        .findings
        .iter()
        .map(|(code, text)| json!({ "code": code, "text": text }))
        .collect()
}

/// The `remarks` of `games --json`. What is empty is left out.
pub(crate) fn remarks_json(remarks: &Remarks) -> Value {
    let rejection = |rejected: &Rejected| json!({ "request": rejected.request, "message": rejected.message(), "detail": rejected.detail(Lang::ENGLISH) });
    let finding = |finding: &Finding| json!({ "code": finding.code(), "text": finding.explain(Lang::ENGLISH), "text_es": finding.explain(Lang::SPANISH) });
    let mut json = json!(Remarks {
        transcript: None,
        long_waits: Vec::new(),
        ..remarks.clone()
    });
    if let Some(rejections) = json.get_mut("rejections") {
        *rejections = remarks.rejections.iter().map(rejection).collect();
    }
    if let Some(findings) = json.get_mut("findings") {
        *findings = remarks.findings.iter().map(finding).collect();
    }
    let is_the_forfeit = |finding: &&Finding| matches!(finding, Finding::Forfeit { .. });
    if let Some(Finding::Forfeit { failure, .. }) = remarks.findings.iter().find(is_the_forfeit) {
        json["forfeit"]["detail"] = failure.detail().into();
    }
    json
}

fn quoted<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines
        .map(|line| printable(&format!("  | {:.300}", line.replace('\t', "    "))) + "\n")
        .collect()
}

/// Whoever reads a terminal can mend its machine, and so is told how.
fn with_its_remedy(lang: Lang, finding: &Finding) -> String {
    match finding.remedy_for_the_teacher() {
        Some(remedy) => format!("{} {}", finding.explain(lang), remedy.explain(lang)),
        None => finding.explain(lang),
    }
}

pub(crate) fn finding_line(lang: Lang, finding: &Finding) -> String {
    format!("[{}] {}", finding.code(), with_its_remedy(lang, finding))
}

pub(crate) fn findings_text(lang: Lang, findings: &[Finding]) -> String {
    findings
        .iter()
        .map(|finding| printable(&format!("  {}", finding_line(lang, finding))) + "\n")
        .collect()
}

pub(crate) fn findings_json(lang: Lang, findings: &[Finding]) -> Value {
    findings
        .iter()
        .map(|finding| json!({ "code": finding.code(), "text": with_its_remedy(lang, finding) }))
        .collect()
}

/// The last `most_lines` of what a program printed, or nothing.
fn output_text(lang: Lang, output: &str, most_lines: usize) -> String {
    let lines: Vec<&str> = output.lines().collect();
    let shown = quoted(
        lines[lines.len().saturating_sub(most_lines)..]
            .iter()
            .copied(),
    );
    if shown.is_empty() {
        shown
    } else {
        tr!(lang, "program-output", shown)
    }
}
