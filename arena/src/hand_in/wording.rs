//! A build in words: what was done, and what went wrong.

use battleship_engine::LineError;
use battleship_lang::{Explain, Lang, Text, text, tr};
use battleship_programs::{BUILD_LIMITS, BuildFault, BuildReport, HandInFault, Language};
use battleship_server::StoredFinding;

use crate::findings::stored_finding;

pub(super) fn story(report: &BuildReport) -> Vec<Text> {
    let Some(language) = report.language else { return Vec::new() };
    let mut lines = vec![Text::from_fn(|lang| {
        let name = language_name(lang, report.bypassed.unwrap_or(language));
        let earlier = if report.was_cached { tr!(lang, "build-cached") } else { String::new() };
        tr!(lang, "build-recognised", name, earlier)
    })];
    lines.extend(report.steps.iter().map(|step| line(step)).map(|step| text!("build-step", step)));
    lines.extend(report.fault.is_none().then(|| line(&report.command)).map(|run| text!("build-run", run)));
    lines
}

/// A tool's own files are named without their folders, which are nothing to a student.
fn line(command: &[String]) -> String {
    let short = |word: &String| match std::path::Path::new(word) {
        path if path.is_absolute() => path.file_name().unwrap_or_default().to_string_lossy().into(),
        _ if word.contains(' ') => shell_words::quote(word).into(),
        _ => word.clone(),
    };
    command.iter().map(short).collect::<Vec<String>>().join(" ")
}

fn language_name(lang: Lang, language: Language) -> String {
    match language {
        Language::CMake => tr!(lang, "language-cmake"),
        Language::Make => tr!(lang, "language-make"),
        Language::Cpp => "C++".into(),
        Language::C => "C".into(),
        Language::Python => "Python".into(),
        Language::Java => "Java".into(),
        Language::JavaScript => "JavaScript".into(),
        Language::CSharp => "C#".into(),
        Language::Rust => "Rust".into(),
        Language::Executable => {
            tr!(lang, "language-executable")
        }
        Language::AsInstructed => tr!(lang, "language-as-instructed"),
    }
}

pub(super) fn build_findings(report: &BuildReport) -> Vec<StoredFinding> {
    let mut findings: Vec<StoredFinding> = report.fault.iter().map(fault_finding).collect();
    if let Some(errors) = &report.needed_headers {
        let first = errors.lines().find(|line| line.contains("error")).unwrap_or_default();
        let text = text!("build-missing-header", first = format!("{first:.200}"));
        findings.push(stored_finding("missing-header", &text));
    }
    if report.bypassed.is_some() {
        let text = text!("build-project-failed");
        findings.push(stored_finding("project-failed", &text));
    }
    findings
}

fn fault_finding(fault: &BuildFault) -> StoredFinding {
    let (code, text) = match fault {
        BuildFault::NotRecognised => ("not-recognised", text!("build-not-recognised")),
        BuildFault::SeveralEntryPoints(names) => {
            let names = names[..names.len().min(8)].join(", ");
            let text = text!("build-several-entry-points", names);
            ("several-entry-points", text)
        }
        BuildFault::NoEntryPoint => ("no-entry-point", text!("build-no-entry-point")),
        BuildFault::MissingTool(tool) => ("missing-compiler", text!("build-missing-tool", tool)),
        BuildFault::MissingDependency(line) => {
            ("missing-dependency", text!("build-missing-dependency", line = format!("{line:.200}")))
        }
        BuildFault::Failed => ("build-failed", text!("build-failed")),
        BuildFault::OverLimits => {
            let (seconds, memory, disk) =
                (BUILD_LIMITS.time.as_secs(), BUILD_LIMITS.memory_mb, BUILD_LIMITS.disk.bytes >> 20);
            let text = text!("build-over-limits", seconds, memory, disk);
            ("build-over-limits", text)
        }
        BuildFault::Uncopyable(cause) => {
            ("build-failed", Text::from_fn(|lang| tr!(lang, "build-uncopyable", cause)))
        }
        BuildFault::MachineFault(cause) => {
            ("no-room-to-build", Text::from_fn(|lang| tr!(lang, "build-no-room", cause)))
        }
    };
    stored_finding(code, &text)
}

pub(super) fn settings_finding(mistake: &LineError) -> StoredFinding {
    stored_finding("bad-bot-toml", &Text::from_fn(|lang| format!("bot.toml: {}", mistake.explain(lang))))
}

pub(crate) fn hand_in_finding(fault: &HandInFault) -> StoredFinding {
    let text = match fault {
        HandInFault::Empty => {
            text!("hand-in-empty")
        }
        HandInFault::OtherArchive(kind) => text!("hand-in-other-archive", kind),
        HandInFault::Escapes(entry) => text!("hand-in-escapes", entry = format!("{entry:.200}")),
        HandInFault::Link(entry) => text!("hand-in-link", entry = format!("{entry:.200}")),
        HandInFault::TooManyFiles(most) => text!("hand-in-too-many-files", most),
        HandInFault::TooDeep(most) => text!("hand-in-too-deep", most),
        HandInFault::TooDeeplyZipped(most) => text!("hand-in-too-deeply-zipped", most),
        HandInFault::TooLarge(most) => {
            let most = most >> 20;
            text!("hand-in-too-large", most)
        }
        HandInFault::BadZip(cause) => text!("hand-in-bad-zip", cause),
        HandInFault::MachineFault(cause) => return fault_finding(&BuildFault::MachineFault(cause.clone())),
        HandInFault::Unreadable(cause) => Text::from_fn(|lang| tr!(lang, "hand-in-unreadable", cause)),
    };
    stored_finding("bad-hand-in", &text)
}
