//! Reading the report that a build for debugging leaves when it fails.

use std::io::Read;
use std::sync::LazyLock;

use battleship_findings::{FailureSite, Mishap};
use battleship_lang::decode_text;
use battleship_running::Workspace;
use regex_lite::Regex;

use super::file_names::joined;
use super::recipe::OUTPUT;
use crate::pattern::pattern;

/// These two are set in `debugging.h` and in the flags.
const REPORT_NAME: &str = ".sanitizer.";
static OWN_FRAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^at /hand-in/(.+):(\d+)$"));
const MAX_REPORT_BYTES: u64 = 256 << 10;
const FILES_LOOKED_AT: usize = 2000;

static FAILED_BOUNDS_CHECK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"Assertion '.*(size\(\)|empty\(\))|out_of_range"));

/// `was_interrupted` if the runner ended it for being late. `None` if it left no report with a line of its own in it.
pub fn failure_site(
    workspace: &Workspace,
    output: &str,
    was_interrupted: bool,
) -> Option<FailureSite> {
    let files = workspace.new_files(FILES_LOOKED_AT);
    let report = files
        .iter()
        .find(|file| file.path.to_string_lossy().starts_with(REPORT_NAME))?;
    let mut bytes = Vec::new();
    workspace
        .open(report)
        .ok()?
        .take(MAX_REPORT_BYTES)
        .read_to_end(&mut bytes)
        .ok()?;
    site_in(&decode_text(&bytes), output, was_interrupted)
}

pub(super) fn site_in(report: &str, output: &str, was_interrupted: bool) -> Option<FailureSite> {
    let (_, error) = report.split_once("ERROR: AddressSanitizer: ")?;
    let mishap = match error.split(' ').next()? {
        _ if was_interrupted => Mishap::Hang,
        "stack-overflow" => Mishap::StackOverflow,
        "FPE" => Mishap::DivisionByZero,
        "SEGV" | "BUS" => Mishap::BadPointer,
        // The library's own checks of an index abort.
        "ABRT" if FAILED_BOUNDS_CHECK.is_match(output) => Mishap::OutOfRange,
        "ABRT" => Mishap::Abort,
        kind if kind.contains("use-after") || kind == "attempting" => Mishap::FreedMemory,
        _ => Mishap::OutOfRange,
    };
    // Later paragraphs tell where the memory came from.
    let stack = error.split("\n\n").next()?;
    let place = |frame: regex_lite::Captures| {
        Some(format!("{:.200}:{:.9}", joined("", &frame[1])?, &frame[2]))
    };
    let places = OWN_FRAME
        .captures_iter(stack)
        .filter_map(place)
        .filter(|place| !place.starts_with(OUTPUT));
    FailureSite::of_stack(mishap, places)
}
