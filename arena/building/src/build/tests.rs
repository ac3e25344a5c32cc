//! What is made of a hand-in's files and of a tool's words, without running any tool.

use std::fs;

use battleship_findings::{BuildFault, Language, Mishap, command_line};

use super::errors::first_error;
use super::failure_site::site_in;
use super::own_command::fitted_to_the_build;
use super::portable::make_portable;
use super::project::Project;
use super::recipe::{BuildPurpose, Instructions};
use super::recognise::recognise;
use super::sources::is_named_as_a_test;
use crate::{HandIn, Unusable};

const BOT: &str = "print('HANDSHAKE=x')";

fn portable(files: &[(&str, &str)]) -> (tempfile::TempDir, Project) {
    let dir = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
        fs::write(dir.path().join(name), text).unwrap();
    }
    let project = make_portable(&HandIn::of_copy(dir.path(), None).unwrap()).unwrap();
    (dir, project)
}

fn command_for(files: &[(&str, &str)]) -> Result<String, Unusable<BuildFault>> {
    let (_dir, mut project) = portable(files);
    let recipes = recognise(
        &mut project,
        &Instructions::default(),
        BuildPurpose::Playing,
    )?
    .recipes;
    Ok(command_line(recipes[0].command.as_ref().unwrap()))
}

#[test]
fn the_entry_point_speaks_the_protocol_and_is_at_the_top() {
    for (files, entry) in [
        (
            &[("a.py", "print(1)  # HANDSHAKE"), ("b/b.py", BOT)][..],
            "b/b.py",
        ),
        (&[("a.py", BOT), ("b/b.py", BOT)], "a.py"),
        (
            &[("a.py", BOT), ("test_a.py", BOT), ("prueba2.py", BOT)],
            "a.py",
        ),
        (&[("a.py", "import b\nb.go()"), ("b.py", BOT)], "a.py"),
        (
            &[("a.py", BOT), ("b.py", "def go(): send('HANDSHAKE')")],
            "a.py",
        ),
        (&[("a.py", BOT), ("chart.cpp", "int main() {}")], "a.py"),
    ] {
        assert_eq!(command_for(files), Ok(format!("python3 {entry}")));
    }
    let tie = BuildFault::SeveralEntryPoints(vec!["a.py".into(), "b.py".into()]);
    assert_eq!(
        command_for(&[("a.py", BOT), ("b.py", BOT)]),
        Err(tie.into())
    );
}

#[test]
fn a_test_is_known_by_a_whole_word_of_its_name() {
    for name in [
        "test_a.py",
        "a.test.js",
        "BotTest.java",
        "TestBot.java",
        "Bot.Tests/A.cs",
        "tests/a.c",
        "tests",
    ] {
        assert!(is_named_as_a_test(name), "{name}");
    }
    for name in ["contest.py", "Latest.java", "fastest/a.c"] {
        assert!(!is_named_as_a_test(name), "{name}");
    }
}

#[test]
fn a_numbered_file_gets_its_name_back_only_if_the_program_asks_for_that() {
    let main = "import board\nopen('map-1.txt'), open('map.txt')";
    let (_dir, project) = portable(&[
        ("main.py.txt", main),
        ("board (1).py", ""),
        ("board (2).py", ""),
        ("map-1.txt", ""),
        ("notes-1.txt", ""),
    ]);
    assert_eq!(
        Vec::from_iter(&project.names),
        [
            "board (1).py",
            "board.py",
            "main.py",
            "map-1.txt",
            "notes-1.txt"
        ]
    );
}

#[test]
fn no_path_in_a_source_gets_a_file_copied_out_of_its_project() {
    let (dir, mut project) = portable(&[("a/data.txt", "1")]);
    let outside = dir.path().with_extension("txt");
    let climbing = format!("../{}", outside.file_name().unwrap().display());
    for path in [
        outside.to_str().unwrap(),
        &climbing,
        "a/data.txt",
        "a/data.txt/inside",
        "",
    ] {
        assert!(!project.copy("a/data.txt", path).unwrap(), "{path}");
    }
    assert!(!outside.exists());
}

#[test]
fn the_first_error_is_found_among_commands_and_warnings() {
    for (log, error) in [
        (
            "g++ -Werror error.cpp\nerror.cpp:1:1: warning: x\nerror.cpp:2:1: error: y\nmake: *** Error 1",
            "error.cpp:2:1: error: y",
        ),
        (
            "  File \"a.py\", line 3\n    x =\nSyntaxError: invalid syntax",
            "a.py:3: SyntaxError: invalid syntax",
        ),
        (
            "A.cs(1,2): error CS1002: ; expected [A.csproj]",
            "A.cs(1,2): error CS1002: ; expected",
        ),
        (
            "error[E0425]: cannot find value\n --> a.rs:1:1",
            "error[E0425]: cannot find value",
        ),
        ("one\ntwo\n", "two"),
    ] {
        assert_eq!(first_error(log), error);
    }
}

#[test]
fn a_sanitizers_report_gives_the_programs_own_lines() {
    let report = "==7==ERROR: AddressSanitizer: heap-use-after-free on address\nat /usr/include/vector:9\nat /hand-in/./a.h:3\n\
                  at /hand-in/a.h:3\nat /hand-in/.build/windows.h:1\nat /hand-in/a.cpp:8\n\nfreed by\nat /hand-in/b.cpp:1\n";
    let site = site_in(report, "", false).unwrap();
    assert_eq!(
        (site.mishap, &*site.place, site.callers),
        (Mishap::FreedMemory, "a.h:3", vec!["a.cpp:8".into()])
    );
    assert_eq!(site_in(report, "", true).unwrap().mishap, Mishap::Hang);
}

#[test]
fn an_authors_command_keeps_its_arguments() {
    let split = |line: &str| line.split(' ').map(String::from).collect::<Vec<_>>();
    for (own, built, language, fitted) in [
        (
            "./navy -q",
            "./.build/bot",
            Language::Cpp,
            "./.build/bot -q",
        ),
        ("./made -q", "./other", Language::Make, "./made -q"),
        (
            "java -Xss9m -cp bin a.B 1",
            "java -cp . a.C",
            Language::Java,
            "java -Xss9m -cp . a.B 1",
        ),
        (
            "java -jar target/a.jar 1",
            "java -cp . a.C",
            Language::Java,
            "java -cp . a.C 1",
        ),
        (
            "dotnet run -- 1",
            "dotnet a.dll",
            Language::DotNet,
            "dotnet a.dll 1",
        ),
    ] {
        assert_eq!(
            fitted_to_the_build(&split(own), &split(built), language, |name| name == "made"),
            split(fitted)
        );
    }
}

#[test]
fn quotes_and_comments_that_never_end_are_no_trouble() {
    let unclosed = format!("{BOT}\n\"ñ\n'\n{}\n\"\"\"ñ", r#"\" 'a' "#.repeat(20_000));
    let comments = r#"/* "a" "#.repeat(20_000);
    assert_eq!(
        command_for(&[("a.py", &unclosed), ("b.js", &comments)]),
        Ok("python3 a.py".into())
    );
}
