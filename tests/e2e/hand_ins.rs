//! A PROGRAM is what a student hands in: a source file, an executable, a folder or a zip.

use std::fs;

use crate::harness::{BINARY, CHECKOUT, Process, Scratch, assert_has};
use crate::outside::has;
use crate::students::{codes, command, json_of, scratch, source, start, starter, zip_of};

const CHECK: &str = "check --games 1 --rules solo --turns free --move-timeout 20";
/// It gives up as soon as it can, which is enough to show that it was built and runs.
const C_QUITTER: &str = r#"#include <stdio.h>
#include <unistd.h>
int main(void) {
    char token[99] = "", line[99];
    const char *requests[] = {"HANDSHAKE=c", "PLACEFLEET=RANDOM", "SURRENDER"};
    for (int step = 0; step < 3; step++) {
        FILE *file = fopen("in/c.in", "w");
        fprintf(file, "%s%s\n", token, requests[step]);
        fclose(file);
        while (!(file = fopen("out/c.out", "r"))) usleep(1000);
        while (fgets(line, 99, file)) if (line[0] == 'T' && line[2] == 'K') sprintf(token, "%s", line);
        fclose(file);
        remove("out/c.out");
    }
}"#;
const RUST_QUITTER: &str = r#"use std::fs;
fn ask(text: &str) -> String {
    fs::write("in/r.in", format!("{text}\n")).unwrap();
    let reply = loop { if let Ok(reply) = fs::read_to_string("out/r.out") { break reply } };
    fs::remove_file("out/r.out").unwrap();
    reply
}
fn main() {
    let welcome = ask("HANDSHAKE=r");
    for order in ["PLACEFLEET=RANDOM", "SURRENDER"] { ask(&format!("{}\n{order}", welcome.lines().nth(2).unwrap())); }
}"#;

#[track_caller]
fn passes(dir: &Scratch, program: &str, parts: &[&str]) {
    let output = start(dir, &format!("{CHECK} {program}")).succeeds();
    assert_has(&output, &[parts, &["would not forfeit"]].concat());
}

#[track_caller]
fn is_refused(dir: &Scratch, program: &str, code: &str, quoted: &str) {
    let report = json_of(&mut command(dir, &format!("{CHECK} --json {program}")));
    assert_eq!(codes(&report).first(), Some(&code), "{report:#}");
    assert_has(report["findings"][0]["text"].as_str().unwrap(), &[quoted]);
}

fn with(tools: &str) -> Option<Scratch> {
    scratch().filter(|_| has(tools))
}

#[test]
fn every_starter_is_recognised_plays_and_says_when_no_server_answers() {
    let Some(dir) = with("g++ javac node dotnet") else {
        return;
    };
    for (path, language) in [
        ("python/bot.py", "Python"),
        ("cpp/bot.cpp", "C++"),
        ("java/Bot.java", "Java"),
        ("javascript/bot.mjs", "JavaScript"),
        ("csharp/Bot.cs", "C#"),
    ] {
        passes(
            &dir,
            &format!("{CHECKOUT}/examples/{path}"),
            &[
                &format!("Recognised: {language}\n"),
                "(fleet sunk)",
                "finished every",
            ],
        );
    }
    // Each build is in the cache now, with the command that starts it.
    let run = |build: fs::DirEntry| {
        let report: serde_json::Value =
            serde_json::from_slice(&fs::read(build.path().join("report.json")).unwrap()).unwrap();
        let line = report["command"]
            .as_array()
            .unwrap()
            .iter()
            .map(|word| word.as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ");
        Process::start(
            dir.command("sh")
                .args(["-c", &format!("exec {line}")])
                .current_dir(build.path().join("files")),
        )
    };
    let alone: Vec<Process> = fs::read_dir(dir.path(".cache/battleship/builds"))
        .unwrap()
        .flatten()
        .map(run)
        .collect();
    assert_eq!(alone.len(), 5);
    for bot in alone {
        bot.says("No server answers");
    }
}

#[test]
fn the_java_and_csharp_starters_compile_without_a_warning() {
    let Some(dir) = with("javac dotnet") else {
        return;
    };
    let java = format!("{CHECKOUT}/examples/java/Bot.java");
    Process::start(
        dir.command("javac")
            .args(["-Xlint:all", "-Werror", "-d", ".", &java]),
    )
    .succeeds();
    let dotnet = |line: &str| {
        Process::start(
            dir.command("dotnet")
                .args(line.split(' '))
                .env("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
        )
    };
    dotnet("new console --no-restore --no-update-check -o project").succeeds();
    dir.write("project/Program.cs", starter("csharp/Bot.cs"));
    dotnet("build project -warnaserror --disable-build-servers --source .").succeeds();
    passes(&dir, "project", &["C#"]);
}

#[test]
fn a_zip_from_windows_or_a_mac_with_a_stale_build_and_a_missing_header_plays() {
    let Some(dir) = with("cmake g++ make") else {
        return;
    };
    let main = format!("#include <cstdio>\nstd::vector<int> unused;\n{C_QUITTER}");
    let mut zip = zip_of(&[
        ("entrega\\A~o\\main.cpp", main.as_bytes()),
        (
            "entrega\\A~o\\CMakeLists.txt",
            b"cmake_minimum_required(VERSION 3.10)\nproject(p)\nadd_executable(navy main.cpp)\n",
        ),
        (
            "entrega\\A~o\\build\\CMakeCache.txt",
            b"CMAKE_HOME_DIRECTORY:INTERNAL=C:/Users/Ana",
        ),
        (
            "entrega\\A~o\\build\\CMakeCXXCompilerId.cpp",
            b"int main() {}",
        ),
        ("entrega\\informe.pdf", b"%PDF"),
        ("__MACOSX/entrega/._main.cpp", b"\0\x05"),
    ]);
    // In the console's code page, this byte is an n with a tilde.
    for at in (0..zip.len() - 2)
        .filter(|&at| &zip[at..at + 3] == b"A~o")
        .collect::<Vec<_>>()
    {
        zip[at + 1] = 0xa4;
    }
    dir.write("a.zip", zip);
    passes(
        &dir,
        "a.zip",
        &[
            "with CMake",
            "[missing-header]",
            "'vector'",
            "run:   ./.build/navy",
        ],
    );
    fs::rename(dir.path("a.zip"), dir.path("b.ZIP")).unwrap();
    passes(&dir, "b.ZIP", &["built earlier", "[missing-header]"]);
}

#[test]
fn a_module_with_a_capital_accent_is_found_in_a_zip_from_a_spanish_windows() {
    let Some(dir) = scratch() else { return };
    let main = format!("import Índice\n{}", source("play(start())"));
    let mut zip = zip_of(&[("main.py", main.as_bytes()), ("~ndice.py", b"")]);
    for at in 0..zip.len() {
        if zip[at..].starts_with(b"~ndice") {
            zip[at] = 0xd6;
        }
    }
    dir.write("a.zip", zip);
    passes(&dir, "a.zip", &["finished every"]);
}

#[test]
fn c_builds_from_a_makefile_from_loose_sources_and_past_a_project_that_fails() {
    let Some(dir) = with("cmake gcc make") else {
        return;
    };
    for folder in ["made", "loose/src", "newer"] {
        dir.write(&format!("{folder}/main.c"), C_QUITTER);
    }
    dir.write("made/Makefile", "navy: main.c\n\t$(CC) -o navy main.c\n");
    dir.write("made/navy", "MZ built on Windows");
    dir.write(
        "newer/CMakeLists.txt",
        "cmake_minimum_required(VERSION 99.0)\n",
    );
    passes(&dir, "made", &["with Make", "./navy"]);
    passes(&dir, "loose", &["Recognised: C\n"]);
    passes(&dir, "newer", &["[project-failed]", "99.0"]);
    assert_eq!(
        fs::read_to_string(dir.path("made/navy")).unwrap(),
        "MZ built on Windows"
    );

    Process::start(dir.command("gcc").args(["-o", "bot", "loose/src/main.c"])).succeeds();
    dir.write(
        "ready.zip",
        zip_of(&[("bot", &fs::read(dir.path("bot")).unwrap())]),
    );
    passes(&dir, "ready.zip", &["ready to run"]);
    passes(&dir, "bot", &["ready to run"]);
}

#[test]
fn rust_builds_with_cargo_and_without() {
    let Some(dir) = with("cargo rustc") else {
        return;
    };
    dir.write("alone.rs", RUST_QUITTER);
    passes(&dir, "alone.rs", &["Rust"]);
    dir.write("project/src/main.rs", RUST_QUITTER);
    let manifest = "[package]\nname = 'navy'\nversion = '0.1.0'\nedition = '2021'\n";
    dir.write("project/Cargo.toml", manifest);
    passes(&dir, "project", &["./.build/release/navy"]);
    dir.write(
        "project/Cargo.toml",
        format!("{manifest}[dependencies]\nno-such-crate-anywhere = '1'\n"),
    );
    is_refused(&dir, "project", "missing-dependency", "no network");
}

#[test]
fn java_may_be_in_a_package_or_renamed_after_its_team() {
    let Some(dir) = with("javac") else { return };
    dir.write("team.java", format!("\u{feff}{}", starter("java/Bot.java")));
    passes(&dir, "team.java", &["Java"]);
    dir.write(
        "project/src/pe/utec/Bot.java",
        [
            b"package pe.utec; // a\xf1o\n",
            starter("java/Bot.java").as_bytes(),
        ]
        .concat(),
    );
    dir.write("project/pom.xml", "<project/>");
    passes(&dir, "project", &["pe.utec.Bot"]);
}

#[test]
fn two_entry_points_are_named_until_bot_toml_chooses() {
    let Some(dir) = scratch() else { return };
    dir.write(
        "team/main.py",
        format!("import helper\n{}", source("play(start())")),
    );
    dir.write(
        "team/helper.py",
        "if __name__ == '__main__': print('HANDSHAKE')",
    );
    dir.write("team/plot.py", "import matplotlib");
    passes(&dir, "team", &["python3 main.py"]);
    passes(&dir, "team/main.py", &[]);
    dir.write("team/old.py", source("sys.exit(1)"));
    is_refused(&dir, "team", "several-entry-points", "main.py, old.py");
    dir.write(
        "team/bot.toml",
        "name = 'Navy'\nbuild = 'cp main.py made.py && echo done'\ncommand = 'python3 made.py'",
    );
    passes(&dir, "team", &["bot.toml", "python3 made.py"]);
    dir.write("team/bot.toml", "comand = 'x'");
    is_refused(
        &dir,
        "team",
        "bad-bot-toml",
        "line 1: unknown field `comand`",
    );
}

#[test]
fn a_failed_build_shows_its_first_errors_and_a_missing_compiler_is_not_the_students_fault() {
    let Some(dir) = with("g++") else { return };
    dir.write(
        "a.cpp",
        format!(
            "int main() {{ int first = ; {} }}",
            "int later = ;\n".repeat(300)
        ),
    );
    assert_has(
        &start(&dir, "check a.cpp").fails(),
        &["[build-failed]", "a.cpp:1:26: error"],
    );
    dir.write("b.cpp", "#include <no_such_library.h>\nint main() {}");
    is_refused(&dir, "b.cpp", "missing-dependency", "no_such_library.h");
    dir.write("c.py", "def broken(:");
    assert_has(&start(&dir, "check c.py").fails(), &["SyntaxError"]);
    dir.write("d.py", "import no_such_module");
    is_refused(&dir, "d.py", "missing-dependency", "no_such_module");
    let report = json_of(
        dir.command(BINARY)
            .args(["check", "--json", "a.cpp"])
            .env("PATH", "/nowhere"),
    );
    assert_has(
        &report.to_string(),
        &[
            "missing-compiler",
            "g++ is not installed",
            "no fault of the program",
            "install g++",
        ],
    );
}

#[test]
fn a_fallbacks_error_is_shown_and_a_crash_keeps_its_buffered_output() {
    let Some(dir) = with("cmake g++") else { return };
    dir.write("a/CMakeLists.txt", "cmake_minimum_required(VERSION 99.0)\n");
    dir.write("a/main.cpp", "int main() { tablreo; }");
    assert_has(
        &start(&dir, "check a").fails(),
        &["99.0", "[fallback-failed]", "'tablreo'"],
    );
    dir.write("b.cpp", "#include <iostream>\nint main(int count, char **) {\n std::cout << \"so far\"; return 1 / (count - 1) + 7 % (count - 1); }");
    assert_has(
        &start(&dir, "check b.cpp").fails(),
        &["At b.cpp:3 it divides by zero", "| so far"],
    );
}

#[test]
fn clutter_is_left_out_before_it_is_counted() {
    let Some(dir) = scratch() else { return };
    let bot = source("play(start())");
    let names: Vec<String> = (0..42_000)
        .map(|number| format!("p/{}/{number}", [".venv", "node_modules"][number % 2]))
        .collect();
    let mut files = vec![("p/bot.py", bot.as_bytes()), ("p/.venv/pyvenv.cfg", b"")];
    files.extend(names.iter().map(|name| (name.as_str(), &b""[..])));
    dir.write("team/bot.zip", zip_of(&files));
    dir.write("team/marks.csv", "");
    fs::File::create(dir.path("team/demo.mp4"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    passes(&dir, "team", &["python3 bot.py"]);
}

#[test]
fn a_build_is_confined_and_limited() {
    let Some(dir) = scratch() else { return };
    dir.write("secret", "the seed");
    for (build, code, words) in [
        (
            format!("cat {}", dir.path("secret").display()),
            "build-failed",
            "secret: No such file",
        ),
        (
            format!("touch {}", dir.path("team/made").display()),
            "build-failed",
            "cannot touch",
        ),
        (
            "python3 -c 'import time; hoard = b\"x\" * (2100 << 20); time.sleep(999)'".into(),
            "build-over-limits",
            "2048 MB",
        ),
    ] {
        dir.write(
            "team/bot.toml",
            format!("command = 'true'\nbuild = {build:?}"),
        );
        assert_has(
            &start(&dir, &format!("{CHECK} team")).fails(),
            &[&format!("[{code}]"), words],
        );
    }
}

#[test]
fn a_bad_archive_is_refused_and_nothing_of_it_is_written() {
    let Some(dir) = scratch() else { return };
    let mut with_a_link = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    with_a_link
        .add_symlink(
            "bot.py",
            "/etc/hostname",
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
    // Its list claims 4 GB.
    let mut huge = zip_of(&[("bot.py", b"")]);
    let listed = huge
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    huge[listed + 24..listed + 28].copy_from_slice(&[0, 0, 0, 0xf0]);
    for (name, bytes, quoted) in [
        (
            "up.zip",
            zip_of(&[("bot.py", b""), ("../escaped", b"")]),
            "\"../escaped\" leads out",
        ),
        (
            "link.zip",
            with_a_link.finish().unwrap().into_inner(),
            "is a link",
        ),
        ("huge.zip", huge, "over 256 MiB"),
        (
            "cut.zip",
            zip_of(&[("bot.py", b"pass")])[..40].into(),
            "cannot be read",
        ),
        ("empty.zip", zip_of(&[]), "no files"),
        ("renamed.zip", b"Rar!\x1a\x07\0".into(), "RAR archive"),
        ("a.7z", b"7z\xbc\xaf\x27\x1c".into(), "7z archive"),
    ] {
        dir.write(name, bytes);
        is_refused(&dir, name, "bad-hand-in", quoted);
        assert_eq!(fs::read_dir(dir.path("tmp")).unwrap().count(), 0, "{name}");
    }
}
