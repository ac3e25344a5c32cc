//! The mistakes that we can name.

use std::time::Duration;

use battleship_engine::{Aim, printable};
use battleship_lang::{Explain, Lang, Text, text, tr};
use battleship_protocol::{Action, Dialect, Rejection, Spelling};
use serde::{Deserialize, Serialize};

use crate::{
    BlockedAccess, BuildFault, Crash, DataFault, FailureSite, LastRequest, Mishap, ProgramFailure,
    Repair, SentRequest, StartFault, WindowsOnly,
};

/// How the compilers of C, Java and C# say that they do not know a header or a package, whoever's it is.
const UNKNOWN_NAME_SIGNS: [&str; 4] = ["fatal error: ", "error: package ", "CS0246", "CS0234"];

/// One mistake. Files are named from the program's working folder. Text that comes from a program is redacted first, as
/// it may hold a token.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    NotBuilt(BuildFault),
    /// A standard header was added, after this error of the compiler's.
    MissingHeader(String),
    ProjectFailed,
    /// Its sources were tried without their project, and failed in another way.
    FallbackFailed(BuildFault),
    Repaired(Repair),
    CompilerWarning(String),
    FailureSite(FailureSite),
    WindowsOnly(WindowsOnly),
    DataFile(DataFault),
    /// It exited without having sent anything.
    NoRequest,
    /// It has fired at every cell but those of these rows and columns, and then had none left.
    NeverFiresAt {
        rows: Vec<String>,
        columns: Vec<String>,
    },
    FiredAfterTheEnd,
    WrongFolder {
        file: String,
    },
    WrongName {
        file: String,
    },
    /// It stayed empty, or without its line end.
    NeverClosed {
        file: String,
    },
    /// It was answered, but only after a wait.
    ClosedLate {
        file: String,
    },
    UnfinishedRequest {
        file: String,
    },
    UnreadReply(SentRequest),
    StaleReply(SentRequest),
    RowsFromZero(Vec<Aim>),
    OffBoard {
        cells: Vec<Aim>,
        last: Aim,
    },
    RepeatedShots(Vec<Aim>),
    WrongDialect {
        plays_in: Dialect,
    },
    NumericToken,
    Rejected {
        action: Option<Action>,
        rejection: Rejection,
    },
    FleetIncomplete,
    Slow {
        slowest: Duration,
        limit: Duration,
    },
    KeptRunning,
    /// It surrendered and then crashed, as one does that surrenders on any error.
    GaveUpOnAnError {
        crash: Crash,
        last_line: String,
    },
    BlockedBySandbox(BlockedAccess),
    /// With the line of its output that shows it.
    MissingModule(String),
    /// It imports this file of its own, which was not handed in.
    ForgottenModule(String),
    ReadsStdin,
    Forfeit {
        failure: ProgramFailure,
        last_request: Option<LastRequest>,
    },
    /// A store of format 1 has its findings only in words.
    #[serde(untagged)]
    Worded {
        code: String,
        text: String,
        text_es: String,
    },
}

impl Finding {
    /// Users' scripts compare these, so they never change.
    pub fn code(&self) -> &str {
        match self {
            Self::NotBuilt(fault) => fault.code(),
            Self::MissingHeader(_) => "missing-header",
            Self::ProjectFailed => "project-failed",
            Self::FallbackFailed(_) => "fallback-failed",
            Self::Repaired(repair) => repair.code(),
            Self::CompilerWarning(_) => "compiler-warning",
            Self::FailureSite(_) => "failed-at",
            Self::WindowsOnly(_) => "windows-only",
            Self::DataFile(_) => "data-file",
            Self::NoRequest => "no-request",
            Self::NeverFiresAt { .. } => "never-fires-at",
            Self::FiredAfterTheEnd => "fired-after-end",
            Self::WrongFolder { .. } => "wrong-folder",
            Self::WrongName { .. } => "wrong-name",
            Self::NeverClosed { .. } | Self::ClosedLate { .. } => "not-closed",
            Self::UnfinishedRequest { .. } => "unfinished-request",
            Self::UnreadReply(_) => "unread-reply",
            Self::StaleReply(_) => "stale-reply",
            Self::RowsFromZero(_) => "rows-from-zero",
            Self::OffBoard { .. } => "off-board",
            Self::RepeatedShots(_) => "repeated-shot",
            Self::WrongDialect { .. } => "wrong-dialect",
            Self::NumericToken => "numeric-token",
            Self::Rejected { .. } => "rejected",
            Self::FleetIncomplete => "fleet-incomplete",
            Self::Slow { .. } => "slow",
            Self::KeptRunning => "kept-running",
            Self::GaveUpOnAnError { .. } => "gave-up-on-an-error",
            Self::BlockedBySandbox(_) => "blocked-by-sandbox",
            Self::MissingModule(_) => "missing-dependency",
            Self::ForgottenModule(_) => "missing-file",
            Self::ReadsStdin => "reads-stdin",
            Self::Forfeit { failure, .. } => failure.code(),
            Self::Worded { code, .. } => code,
        }
    }

    /// Whether it tells only how a program has failed, where a bug in its source could be why.
    pub fn leaves_the_cause_open(&self) -> bool {
        match self {
            Self::Forfeit { failure, .. } => {
                failure.may_be_a_misunderstanding()
                    || matches!(failure, ProgramFailure::OutputFlood { .. })
            }
            Self::FailureSite(site) => site.mishap == Mishap::Hang,
            other => matches!(other, Self::NoRequest | Self::UnreadReply(_)),
        }
    }

    pub fn is_a_wrong_dialect(&self) -> bool {
        matches!(self, Self::WrongDialect { .. })
    }

    /// Whether it says that what was handed in holds no program that could be built.
    pub fn is_no_program(&self) -> bool {
        matches!(self, Self::NotBuilt(fault) if !fault.is_about_a_program())
    }

    /// Whether installing a compiler, a runtime or a library could mend it.
    pub fn is_a_lack_of_the_machine(&self) -> bool {
        match self {
            Self::NotBuilt(
                BuildFault::MissingTool(_)
                | BuildFault::UnusableTool { .. }
                | BuildFault::MissingDependency(_),
            )
            | Self::MissingModule(_)
            | Self::Forfeit {
                failure: ProgramFailure::NotStarted(_),
                ..
            } => true,
            Self::Worded { code, .. } => [
                "missing-compiler",
                "missing-dependency",
                "cannot-start",
                "no-room-to-build",
            ]
            .contains(&code.as_str()),
            _ => false,
        }
    }

    /// Whether it is a lack of the machine that could as well be a file that its team forgot, as with `import tablero`.
    pub fn may_be_a_forgotten_file(&self) -> bool {
        match self {
            Self::NotBuilt(BuildFault::MissingDependency(line)) => {
                UNKNOWN_NAME_SIGNS.iter().any(|sign| line.contains(sign))
            }
            Self::MissingModule(_)
            | Self::Forfeit {
                failure: ProgramFailure::NotStarted(StartFault::Missing(_)),
                ..
            } => true,
            Self::Worded { code, .. } => code == "missing-dependency",
            _ => false,
        }
    }

    /// Its words for a page, whose reader has no terminal in which to give a flag.
    pub fn for_a_page(&self) -> Text {
        match self {
            Self::WrongDialect { plays_in } => text!(
                "finding-wrong-dialect-on-a-page",
                dialect = plays_in.spec().name
            ),
            Self::NumericToken => text!("finding-numeric-token-on-a-page"),
            Self::WrongFolder { file } if !file.contains('\\') => {
                text!("finding-wrong-folder", file = printable(file))
            }
            Self::MissingModule(line) => text!(
                "finding-missing-module-on-a-page",
                line = printable(&format!("{line:.200}"))
            ),
            other => other.to_text(),
        }
    }

    /// What whoever runs the machine can do about a lack of it. The finding's own words are for the student.
    pub fn remedy_for_the_teacher(&self) -> Option<Text> {
        self.is_a_lack_of_the_machine().then(|| match self {
            Self::NotBuilt(BuildFault::MissingTool(tool))
            | Self::Forfeit {
                failure:
                    ProgramFailure::NotStarted(
                        StartFault::NoSuchCommand(tool)
                        | StartFault::NoInterpreter {
                            interpreter: tool, ..
                        },
                    ),
                ..
            } => {
                let tool = printable(tool);
                text!("remedy-install-tool", tool)
            }
            Self::NotBuilt(BuildFault::UnusableTool { tool, .. }) => {
                let tool = printable(tool);
                text!("remedy-unusable-tool", tool)
            }
            Self::NotBuilt(_) | Self::MissingModule(_) if self.may_be_a_forgotten_file() => {
                text!("remedy-library-or-forgotten-file")
            }
            Self::NotBuilt(_) => text!("remedy-install-library"),
            _ => text!("remedy-look-at-the-machine"),
        })
    }
}

impl Explain for Finding {
    fn explain(&self, lang: Lang) -> String {
        let list = |cells: &[Aim]| {
            cells
                .iter()
                .map(Aim::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        };
        printable(&match self {
            Self::NotBuilt(fault) => fault.explain(lang),
            Self::MissingHeader(error) => tr!(
                lang,
                "build-missing-header",
                first = format!("{error:.200}")
            ),
            Self::ProjectFailed => tr!(lang, "build-project-failed"),
            Self::FallbackFailed(fault) => tr!(lang, "build-fallback-failed", fault),
            Self::Repaired(repair) => repair.explain(lang),
            Self::CompilerWarning(line) => tr!(lang, "finding-compiler-warning", line),
            Self::FailureSite(site) => site.explain(lang),
            Self::WindowsOnly(found) => found.explain(lang),
            Self::DataFile(fault) => fault.explain(lang),
            Self::NoRequest => tr!(lang, "finding-no-request"),
            Self::NeverFiresAt { rows, columns } => {
                let rows = rows.iter().map(|row| tr!(lang, "finding-row", row));
                let columns = columns
                    .iter()
                    .map(|column| tr!(lang, "finding-column", column));
                tr!(
                    lang,
                    "finding-never-fires-at",
                    lines = rows.chain(columns).collect::<Vec<_>>().join(", ")
                )
            }
            Self::FiredAfterTheEnd => tr!(lang, "finding-fired-after-end"),
            Self::WrongFolder { file } if file.contains('\\') => {
                tr!(lang, "finding-backslash-folder", file)
            }
            Self::WrongFolder { file } if file.contains("/in/") => {
                tr!(lang, "finding-runs-in-another-folder", file)
            }
            Self::WrongFolder { file } => tr!(lang, "finding-wrong-folder", file),
            Self::WrongName { file } => tr!(lang, "finding-wrong-name", file),
            Self::NeverClosed { file } => tr!(lang, "finding-never-closed", file),
            Self::ClosedLate { file } => tr!(lang, "finding-closed-late", file),
            Self::UnfinishedRequest { file } => tr!(lang, "finding-unfinished-request", file),
            Self::UnreadReply(sent) => tr!(
                lang,
                "finding-unread-reply",
                reply = sent.reply,
                line = sent.line(lang),
                file = sent.file
            ),
            Self::StaleReply(sent) => {
                tr!(
                    lang,
                    "finding-stale-reply",
                    reply = sent.reply,
                    line = sent.line(lang)
                )
            }
            Self::RowsFromZero(cells) => tr!(lang, "finding-rows-from-zero", cells = list(cells)),
            Self::OffBoard { cells, last } => {
                tr!(lang, "finding-off-board", cells = list(cells), last)
            }
            Self::RepeatedShots(cells) => tr!(lang, "finding-repeated-shots", cells = list(cells)),
            Self::WrongDialect { plays_in } => {
                tr!(
                    lang,
                    "finding-wrong-dialect",
                    dialect = plays_in.spec().name
                )
            }
            Self::NumericToken => tr!(lang, "finding-numeric-token"),
            Self::Rejected { action, rejection } => {
                let request = action.map_or_else(
                    || tr!(lang, "finding-some-request"),
                    |action| action.word().into(),
                );
                tr!(
                    lang,
                    "finding-rejected",
                    request,
                    code = rejection.code().to_string(),
                    detail = rejection.detail(lang)
                )
            }
            Self::FleetIncomplete => tr!(lang, "finding-fleet-incomplete"),
            Self::Slow { slowest, limit } => tr!(lang, "finding-slow", slowest, limit),
            Self::KeptRunning => tr!(lang, "finding-kept-running"),
            Self::GaveUpOnAnError { crash, last_line } if last_line.is_empty() => {
                tr!(lang, "finding-gave-up", crash)
            }
            Self::GaveUpOnAnError { crash, last_line } => {
                tr!(lang, "finding-gave-up-saying", crash, last_line)
            }
            Self::BlockedBySandbox(refusal) => refusal.explain(lang),
            Self::MissingModule(line) => tr!(
                lang,
                "finding-missing-module",
                line = format!("{line:.200}")
            ),
            Self::ForgottenModule(file) => BuildFault::ForgottenFile(file.clone()).explain(lang),
            Self::ReadsStdin => tr!(lang, "finding-reads-stdin"),
            Self::Forfeit {
                failure,
                last_request: Some(last),
            } if failure.may_be_a_misunderstanding() => {
                format!("{} {}", failure.explain(lang), last.explain(lang))
            }
            Self::Forfeit { failure, .. } => failure.explain(lang),
            Self::Worded { text_es, .. } if lang == Lang::SPANISH => text_es.clone(),
            Self::Worded { text, .. } => text.clone(),
        })
    }
}

/// Adds it to the `findings` of a forfeit, unless they name a cause already.
pub fn add_failure_site(findings: &mut Vec<Finding>, site: FailureSite) {
    let Some(first) = findings
        .first()
        .filter(|first| first.leaves_the_cause_open())
    else {
        return;
    };
    // A program that waits for the wrong file also hangs, and there the file says more than the line.
    let is_a_wait = site.mishap == Mishap::Hang && matches!(first, Finding::UnreadReply(_));
    findings.insert(usize::from(is_a_wait), Finding::FailureSite(site));
}

/// Those of `findings` whose kind is not among the `known`.
pub fn new_findings(known: &[Finding], findings: &[Finding]) -> Vec<Finding> {
    findings
        .iter()
        .filter(|finding| known.iter().all(|known| known.code() != finding.code()))
        .cloned()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Crash, ReplyFate};

    #[test]
    fn a_finding_is_stored_without_words_and_without_its_token() {
        let token = "7c9e6679-7425-40de-944b-e07fc1f90ae7";
        let request = SentRequest::new(token, Some("ATTACK=B3".into()), token);
        let last_request = Some(LastRequest {
            request,
            reply_fate: ReplyFate::Unread,
        });
        let finding = Finding::Forfeit {
            failure: ProgramFailure::Crashed(Crash::Code(3)),
            last_request,
        };
        let stored = serde_json::to_string(&finding).unwrap();
        assert!(!stored.contains(' ') && !stored.contains(token), "{stored}");
        assert_eq!(serde_json::from_str::<Finding>(&stored).unwrap(), finding);
        assert!(finding.explain(Lang::SPANISH).contains("con el código 3"));
    }

    #[test]
    fn only_the_teacher_is_told_to_install_what_the_machine_lacks() {
        let of_a_build = |line: &str| Finding::NotBuilt(BuildFault::MissingDependency(line.into()));
        let of_a_start = |fault| Finding::Forfeit {
            failure: ProgramFailure::NotStarted(fault),
            last_request: None,
        };
        for (lack, may_be_forgotten) in [
            (
                Finding::MissingModule("No module named 'tablero'".into()),
                true,
            ),
            (
                of_a_build("a.c:1:10: fatal error: tablero.h: No such file or directory"),
                true,
            ),
            (
                of_a_build("A.java:1: error: package tablero does not exist"),
                true,
            ),
            (
                of_a_build("ld: cannot find -lgmp: No such file or directory"),
                false,
            ),
            (
                of_a_build("CMake Error at CMakeLists.txt:3 (find_package):"),
                false,
            ),
            (
                Finding::NotBuilt(BuildFault::MissingTool("g++".into())),
                false,
            ),
            (of_a_start(StartFault::NoSuchCommand("ruby".into())), false),
            (of_a_start(StartFault::Missing("bot.rb".into())), true),
        ] {
            assert_eq!(lack.may_be_a_forgotten_file(), may_be_forgotten, "{lack:?}");
            assert!(lack.remedy_for_the_teacher().is_some(), "{lack:?}");
            for lang in Lang::all() {
                let words = lack.explain(lang).to_lowercase();
                assert!(
                    ["install ", "instale", "instál"]
                        .iter()
                        .all(|order| !words.contains(order)),
                    "{words}"
                );
            }
        }
        let forgotten = Finding::NotBuilt(BuildFault::ForgottenFile("tablero.h".into()));
        assert!(!forgotten.is_a_lack_of_the_machine() && !forgotten.may_be_a_forgotten_file());
        assert!(forgotten.remedy_for_the_teacher().is_none());
    }

    #[test]
    fn one_that_was_stored_in_words_keeps_them() {
        let stored = r#"{"code":"missing-compiler","text":"Install it.","text_es":"Instálalo."}"#;
        let finding: Finding = serde_json::from_str(stored).unwrap();
        assert_eq!(finding.explain(Lang::SPANISH), "Instálalo.");
        assert!(finding.is_a_lack_of_the_machine());
        assert_eq!(serde_json::to_string(&finding).unwrap(), stored);
    }
}
