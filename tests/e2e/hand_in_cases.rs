//! What works on its author's machine plays, and what does not is told the true cause. `tests/hand_ins/` has the cases.

use std::fs;

use crate::harness::{CHECKOUT, Scratch};
use crate::outside::has;
use crate::students::{codes, command, json_of, scratch, zip_of};

const CHECK: &str =
    "check --json --games 1 --rules solo --turns free --move-timeout 20 --start-timeout 5";

fn read(name: &str) -> String {
    fs::read_to_string(format!("{CHECKOUT}/tests/hand_ins/{name}")).unwrap()
}

fn file_of(section: &str) -> (&str, Vec<u8>) {
    let (heading, body) = section.split_once('\n').unwrap_or((section, ""));
    let (name, saved_as) = heading.split_once(" | ").unwrap_or((heading, ""));
    let expanded = |line: &str| {
        line.strip_prefix('@')
            .map_or(format!("{line}\n"), |ending| {
                read(&format!("play.{ending}"))
            })
    };
    let text: String = body.lines().map(expanded).collect();
    let bytes = match saved_as {
        "utf-16" => format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        "latin-1" => text.chars().map(|letter| letter as u8).collect(),
        "bom" => format!("\u{feff}{text}").into(),
        "crlf" => text.replace('\n', "\r\n").into(),
        "cr" => text.replace('\n', "\r").into(),
        _ => text.into(),
    };
    (name, bytes)
}

/// Returns what went wrong, if anything.
fn check(dir: &Scratch, number: usize, case: &str) -> Option<String> {
    let mut sections = case.split("\n--- ");
    let (title, expected) = sections.next().unwrap().split_once('\n').unwrap();
    let files: Vec<(&str, Vec<u8>)> = sections.map(file_of).collect();
    let mut path = format!("case-{number}");
    if title.ends_with(".zip") {
        path += ".zip";
        dir.write(
            &path,
            zip_of(
                &files
                    .iter()
                    .map(|(name, bytes)| (*name, &bytes[..]))
                    .collect::<Vec<_>>(),
            ),
        );
    } else {
        for (name, bytes) in files {
            dir.write(&format!("{path}/{name}"), bytes);
        }
    }
    let report = json_of(&mut command(dir, &format!("{CHECK} {path}")));
    let is_right = match expected
        .strip_prefix("told ")
        .and_then(|told| told.split_once(' '))
    {
        Some((code, text)) => {
            report["forfeits"] == 1
                && codes(&report)[0] == code
                && report["findings"][0]["text"]
                    .as_str()
                    .unwrap()
                    .contains(text)
        }
        None => report["forfeits"] == 0 && expected.split(' ').skip(1).eq(codes(&report)),
    };
    (!is_right).then(|| format!("{title}: expected {expected}, got {report:#}"))
}

fn check_all(name: &str, tools: &str) {
    let Some(dir) = scratch().filter(|_| has(tools)) else {
        return;
    };
    let text = read(name);
    let cases: Vec<&str> = text.split("\n=== ").skip(1).collect();
    let wrong: Vec<String> = cases
        .iter()
        .enumerate()
        .filter_map(|(number, case)| check(&dir, number, case))
        .collect();
    assert!(
        !cases.is_empty() && wrong.is_empty(),
        "{}",
        wrong.join("\n")
    );
}

#[test]
fn troubles_that_other_graders_have_had() {
    check_all("reported.txt", "g++ make cmake javac");
}

#[test]
fn c_and_cpp() {
    check_all("native.txt", "g++ make cmake");
}

#[test]
fn java() {
    check_all("java.txt", "javac");
}

#[test]
fn csharp() {
    check_all("csharp.txt", "dotnet");
}

#[test]
fn python_and_javascript() {
    check_all("scripts.txt", "node");
}
