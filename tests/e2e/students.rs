//! Small programs with one habit each, and ways to run them.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::harness::{BINARY, CHECKOUT, Process, Scratch};
use crate::outside::{has, has_sandbox};

pub(crate) const BUILT_IN: &str = "[[bot]]\nname = 'House'\nbuiltin = 'random'\n";

/// A habit: it reads the numbered replies of the seats dialect.
pub(crate) const NUMBERED_REPLIES: &str = "
count = 0
def ask(text):
    global count, REPLY
    count += 1
    REPLY = f'out/{os.path.basename(os.getcwd()).title()}Player{count}.out'
    send(text); wait(); return take()";
/// One ship of two cells on a 3x3 board, for games that are over at once.
pub(crate) const TINY_RULES: &str =
    "columns = 3\nrows = 3\n[[ship]]\nletter = 'S'\nlength = 2\ncount = 1\n";
/// A habit for those rules.
pub(crate) const PLAY_TINY: &str = "CELLS = [c + r for c in 'ABC' for r in '123']\nplay(start())";

/// What every program here starts with. A habit replaces one of its parts.
const PRELUDE: &str = r#"
import os, sys, time
REQUEST, REPLY = "in/a.in", "out/a.out"
CELLS = [c + str(r) for c in "ABCDEFGHIJ" for r in range(1, 11)]
def send(text):
    with open(REQUEST, "w") as file: file.write(text + "\n")
def wait():
    while not os.path.exists(REPLY): time.sleep(0.001)
def take():
    with open(REPLY) as file: reply = file.read()
    os.remove(REPLY)
    return reply
def ask(text):
    send(text); wait(); return take()
def start():
    token = ask("HANDSHAKE=x").split("\n")[2] + "\n"
    ask(token + "PLACEFLEET=RANDOM")
    return token
def think(shot): pass
def play(token):
    for shot, cell in enumerate(CELLS):
        think(shot)
        if "RESULT" in ask(token + "ATTACK=" + cell): return
    ask(token + "WAIT")
def escape():
    import subprocess; subprocess.Popen(["sleep", "999"], start_new_session=True)
def spin(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until: pass
"#;

pub(crate) fn source(code: &str) -> String {
    // That module alone would double the time in which Python starts.
    let prelude = if code.contains("subprocess.") {
        PRELUDE.replacen("os, ", "os, subprocess, ", 1)
    } else {
        PRELUDE.into()
    };
    format!("{prelude}{code}\n")
}

/// Writes `NAME.py`, and returns its table for a tournament's file.
pub(crate) fn program(dir: &Scratch, name: &str, code: &str) -> String {
    dir.write(&format!("{name}.py"), source(code));
    format!("[[bot]]\nname = '{name}'\ndir = '.'\ncommand = ['python3', '{{dir}}/{name}.py']\n")
}

/// `None` without Python or the sandbox.
pub(crate) fn scratch() -> Option<Scratch> {
    (has("python3") && has_sandbox()).then(Scratch::new)
}

/// With its temporary files inside the scratch folder, so that what it leaves can be found.
pub(crate) fn command(dir: &Scratch, arguments: &str) -> Command {
    fs::create_dir_all(dir.path("tmp")).unwrap();
    let mut command = dir.command(BINARY);
    command
        .args(arguments.split_whitespace())
        .env("TMPDIR", dir.path("tmp"));
    command
}

pub(crate) fn start(dir: &Scratch, arguments: &str) -> Process {
    Process::start(&mut command(dir, arguments))
}

/// What a command prints on standard output, whether or not it succeeds.
#[track_caller]
pub(crate) fn json_of(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

pub(crate) fn codes(report: &Value) -> Vec<&str> {
    let findings = report["findings"].as_array().into_iter().flatten();
    findings
        .map(|finding| finding["code"].as_str().unwrap())
        .collect()
}

/// Those of the programs that a run in `dir` has started. A sandbox is known by what it has mounted.
pub(crate) fn processes(dir: &Scratch) -> usize {
    let is_ours = |process: &fs::DirEntry| {
        let cwd = fs::read_link(process.path().join("cwd")).unwrap_or_default();
        let mounts = || fs::read_to_string(process.path().join("mountinfo")).unwrap_or_default();
        let is_sandboxed = cwd.ends_with("battleship/first") || cwd.ends_with("battleship/second");
        is_sandboxed && mounts().contains(dir.path("").to_str().unwrap().trim_end_matches('/'))
    };
    fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter(is_ours)
        .count()
}

pub(crate) fn starter(path: &str) -> String {
    fs::read_to_string(format!("{CHECKOUT}/examples/{path}")).unwrap()
}

/// A zip as Windows makes it, with no run bits.
pub(crate) fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        std::io::Write::write_all(&mut zip, content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
