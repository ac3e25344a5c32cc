//! Requests that the server never took, found among the files that a program has written.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, SystemTime};

use battleship_findings::Finding;
use battleship_protocol::{MAX_REQUEST_BYTES, ParsedRequest, redact};
use battleship_running::Workspace;
use battleship_server::request_name;
use walkdir::WalkDir;

const FILES_LOOKED_AT: usize = 2000;
/// Visual Studio runs a program four folders down.
const DEEPEST: usize = 6;
/// A younger file may still be on its way.
const TIME_TO_SETTLE: Duration = Duration::from_secs(3);

/// One finding of each kind at most. The program must not have been stopped yet, as that closes its files.
pub(crate) fn stray_files(workspace: &Workspace) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for file in workspace.new_files(FILES_LOOKED_AT) {
        let path = workspace.working().join(&file.path);
        let is_held = cfg!(windows) && std::fs::rename(&path, &path).is_err();
        if let Some(finding) = judge(&file.path, &read_request(workspace.open(&file)), is_held)
            && findings
                .iter()
                .all(|earlier| earlier.code() != finding.code())
        {
            findings.push(finding);
        }
    }
    findings
}

/// The same for a project's folder on its author's machine, of the files that were written `since` then. Its `mailboxes` are the
/// folders that hold `in/`.
pub fn stray_requests(dir: &Path, mailboxes: &[&Path], since: SystemTime) -> Vec<Finding> {
    let is_worth_a_look = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
    };
    let judge_entry = |entry: walkdir::DirEntry| {
        let written = entry
            .metadata()
            .ok()
            .filter(|found| found.is_file())?
            .modified()
            .ok()?;
        if written < since || written.elapsed().ok()? < TIME_TO_SETTLE {
            return None;
        }
        let mut roots = mailboxes.iter().chain([&dir]);
        let path = roots.find_map(|root| entry.path().strip_prefix(root).ok())?;
        let is_in_the_mailbox = path.parent() == Some(Path::new("in"));
        let is_named_as_a_request = request_name(&entry.file_name().to_string_lossy()).is_some();
        let content = (is_in_the_mailbox || is_named_as_a_request)
            .then(|| read_request(File::open(entry.path())))?;
        // A build has files such as `config.h.in`.
        (is_in_the_mailbox || content.request.is_ok()).then(|| judge(path, &content, false))?
    };
    let entries = WalkDir::new(dir)
        .max_depth(DEEPEST)
        .into_iter()
        .filter_entry(is_worth_a_look);
    entries
        .flatten()
        .take(FILES_LOOKED_AT)
        .filter_map(judge_entry)
        .collect()
}

fn read_request(opened: io::Result<File>) -> ParsedRequest {
    let mut bytes = Vec::new();
    // A file that cannot be read is judged by its name, as an empty one is.
    let _ = opened.and_then(|file| {
        file.take(MAX_REQUEST_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
    });
    ParsedRequest::of(&bytes)
}

fn judge(path: &Path, content: &ParsedRequest, is_held: bool) -> Option<Finding> {
    let name = path.file_name()?.to_string_lossy();
    let file = redact(
        &path
            .iter()
            .map(|part| part.to_string_lossy())
            .collect::<Vec<_>>()
            .join("/"),
    );
    let is_named_as_a_request = request_name(&name).is_some();
    if path.parent() != Some(Path::new("in")) {
        return (is_named_as_a_request || content.request.is_ok())
            .then_some(Finding::WrongFolder { file });
    }
    match content {
        _ if !is_named_as_a_request => Some(Finding::WrongName { file }),
        ParsedRequest {
            terminated: false, ..
        } => Some(Finding::NeverClosed { file }),
        ParsedRequest {
            unstarted: true, ..
        } => Some(Finding::UnfinishedRequest { file }),
        // Windows lets nobody take a file that is still open.
        _ => is_held.then_some(Finding::NeverClosed { file }),
    }
}
