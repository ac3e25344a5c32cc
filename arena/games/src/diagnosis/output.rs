//! The cause of a failure, in what the common runtimes print.

use std::sync::LazyLock;

use battleship_building::{is_on_own_disk, windows_only};
use battleship_findings::{DataFault, Finding};
use battleship_protocol::{Tokens, redact};
use regex_lite::Regex;

use super::Evidence;

const NOT_A_NUMBER: [&str; 6] = [
    "stoi",
    "stol",
    "NumberFormatException",
    "invalid literal for int()",
    "FormatException",
    "ParseIntError",
];
const NO_INPUT: [&str; 4] = [
    "EOFError: EOF when reading",
    "NoSuchElementException: No line found",
    "Cannot read keys",
    "Cannot see if a key",
];
const NO_MODULE: [&str; 3] = [
    "ModuleNotFoundError",
    "Cannot find module",
    "Cannot find package",
];
const NOT_UTF_8: [&str; 3] = [
    "UnicodeDecodeError",
    "MalformedInputException",
    "did not contain valid UTF-8",
];

/// One of its groups is the path.
static NO_FILE: LazyLock<Regex> = LazyLock::new(|| {
    let words = r"No such file or directory: '(.+)'|FileNotFoundException: (.+) \(No such|NoSuchFileException: (.+)|ENOENT: .*open '(.+)'|Could not find (?:file|a part of the path) '(.+)'";
    Regex::new(words).expect("the pattern is ours, and tests use it")
});

pub(super) fn cause_in(evidence: &Evidence) -> Option<Finding> {
    let lines = || {
        evidence
            .output
            .lines()
            .rev()
            .map(|line| redact(line.trim()))
    };
    let line_with =
        |signs: &[&str]| lines().find(|line| signs.iter().any(|sign| line.contains(sign)));

    if evidence.tokens == Tokens::Uuid
        && evidence.conduct.has_only_shaken_hands()
        && line_with(&NOT_A_NUMBER).is_some()
    {
        return Some(Finding::NumericToken);
    }
    let mut errors = lines().filter(|line| line.contains("Error") || line.contains("Exception"));
    (errors
        .find_map(|line| windows_only(&line, ""))
        .map(Finding::WindowsOnly))
    .or_else(|| {
        line_with(&NO_MODULE).map(|line| {
            forgotten_module(&line, evidence)
                .map_or(Finding::MissingModule(line), Finding::ForgottenModule)
        })
    })
    .or_else(|| line_with(&NO_INPUT).map(|_| Finding::ReadsStdin))
    .or_else(|| {
        line_with(&NOT_UTF_8)
            .map(|line| Finding::DataFile(DataFault::Encoding(format!("{line:.200}"))))
    })
    .or_else(|| {
        lines()
            .find_map(|line| missing_file(&line, evidence))
            .map(Finding::DataFile)
    })
}

/// Its file, if no library could have that name: it is a path, or lies in one of the program's own packages.
fn forgotten_module(line: &str, evidence: &Evidence) -> Option<String> {
    let name = format!("{:.200}", line.split('\'').nth(1)?);
    if line.contains("ModuleNotFoundError") {
        let path = name.replace('.', "/");
        (evidence.find_file)(path.rsplit_once('/')?.0)?;
        return Some(format!("{path}.py"));
    }
    // Of an `import`, Node.js calls a library a package, and only a file a module.
    let is_a_path =
        name.starts_with('.') || line.contains("ERR_MODULE_NOT_FOUND]: Cannot find module");
    (is_a_path && !name.contains("node_modules")).then_some(name)
}

fn missing_file(line: &str, evidence: &Evidence) -> Option<DataFault> {
    let quoted = NO_FILE
        .captures(line)?
        .iter()
        .skip(1)
        .flatten()
        .next()?
        .as_str();
    // Python doubles each backslash.
    let path = format!("{:.200}", quoted.replace(r"\\", r"\"));
    let is_mail = path.to_lowercase().ends_with(".in") || path.to_lowercase().ends_with(".out");
    // A file that it may do without, such as its last game's notes, can be missed long before a failure.
    let is_early = evidence.conduct.cells_fired_at() == 0;
    match (evidence.find_file)(&path) {
        _ if is_mail => None,
        Some(found) => (found != path).then_some(DataFault::OtherSpelling {
            written: path,
            found,
        }),
        None if is_on_own_disk(&path) => Some(DataFault::OwnDisk(path)),
        None => is_early.then_some(DataFault::Missing(path)),
    }
}
