//! Where a late program was, from the stacks that Python, Java or Node.js print when they are interrupted.

use std::path::Path;
use std::sync::LazyLock;

use battleship_findings::{FailureSite, Mishap};
use battleship_protocol::redact;
use percent_encoding::percent_decode_str;
use regex_lite::{Captures, Regex};

/// A frame of each runtime, with two groups: its file and its line. Java's own classes have a module before their file.
static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    let frames = r#"(?m)^  File "(.+)", line (\d+) in |^\tat [^(\n]+\(([^/()\n]+\.java):(\d+)\)|^    at (?:[^(\n]* \(|async )?(?:file://)?(.+):(\d+):\d+\)?$"#;
    Regex::new(frames).expect("the pattern is ours, and tests use it")
});
static PYTHONS_ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\x([0-9a-f]{2})|\\u([0-9a-f]{4})").expect("the pattern is ours, and tests use it")
});
/// One of these is in the path of each file that is the runtime's, a library's or ours.
const NOT_ITS_OWN: [&str; 7] = [
    "/lib/python",
    "/lib64/python",
    "-packages/",
    "<",
    "node:",
    "node_modules/",
    ".build/",
];
/// How Java and Python mark a thread that is not just waiting for another.
const BUSY_THREAD: [&str; 2] = ["State: RUNNABLE", "Current thread"];

/// `None` if no thread was in a file of its own.
pub(crate) fn hang_site(stack_dump: &str) -> Option<FailureSite> {
    let mut threads: Vec<&str> = stack_dump.split("\n\n").collect();
    threads.sort_by_key(|thread| !BUSY_THREAD.iter().any(|mark| thread.contains(mark)));
    threads.into_iter().find_map(|thread| {
        FailureSite::of_stack(
            Mishap::Hang,
            FRAME.captures_iter(thread).filter_map(own_place),
        )
    })
}

fn own_place(frame: Captures) -> Option<String> {
    let mut groups = frame.iter().skip(1).flatten().map(|group| group.as_str());
    let (path, line) = (groups.next()?, groups.next()?);
    if NOT_ITS_OWN.iter().any(|sign| path.contains(sign)) {
        return None;
    }
    let path = unescaped(path);
    let name = match Path::new(&path) {
        outside if outside.has_root() => outside.file_name()?.to_str()?,
        _ => path.trim_start_matches("./"),
    };
    Some(redact(&format!("{name:.200}:{line:.9}")))
}

/// Python and Node.js each write an accent in ASCII.
fn unescaped(path: &str) -> String {
    let letter = |found: &Captures| {
        let digits = found.get(1).or(found.get(2))?.as_str();
        char::from_u32(u32::from_str_radix(digits, 16).ok()?)
    };
    let path =
        PYTHONS_ESCAPE.replace_all(path, |found: &Captures| String::from_iter(letter(found)));
    percent_decode_str(&path).decode_utf8_lossy().into()
}
