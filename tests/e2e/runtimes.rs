//! Ordinary programs work in the sandbox as they do by hand, with their real runtimes.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::harness::{CHECKOUT, Process, Scratch, assert_has};
use crate::outside::{can, has};
use crate::site::{RunningSite, link_of, with_a_class};
use crate::students::{BUILT_IN, codes, command, json_of, program, scratch, source, start};
use crate::tournaments::standings;

const CHECK: &str = "check --games 1 --move-timeout 20 --rules solo";

/// These play no game. Each does something that a sandbox could break, and then leaves the game to a Python program.
const JAVA: &str = r#"
public class Bot {
    public static void main(String[] arguments) throws Exception {
        java.io.File.createTempFile("bot", ".tmp");
        byte[][] recent = new byte[50][];
        for (int i = 0; i < 3000; i++) recent[i % 50] = new byte[1 << 20];
        System.exit(new ProcessBuilder("python3", "a.py").inheritIO().start().waitFor());
    }
}"#;
const NODE: &str = "require('fs').writeFileSync(require('os').tmpdir() + '/x', '');\n\
                    require('child_process').execFileSync('python3', ['a.py']);";
const CSHARP: &str = "System.IO.Path.GetTempFileName();\n\
                      System.Diagnostics.Process.Start(\"python3\", \"a.py\").WaitForExit();";
const PROJECT: &str = "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup><OutputType>Exe</OutputType>\
                       <TargetFramework>net8.0</TargetFramework><UseAppHost>false</UseAppHost></PropertyGroup></Project>";

#[track_caller]
fn passes(check: &mut Command) {
    // As most people run it, which puts a small program's folder in memory.
    assert_has(
        &Process::start(check.env_remove("TMPDIR")).succeeds(),
        &["It finished every game"],
    );
}

fn with_a_python_player(runtimes: &str) -> Option<Scratch> {
    let dir = scratch().filter(|_| has(runtimes))?;
    program(&dir, "a", "play(start())");
    Some(dir)
}

#[test]
fn a_program_uses_its_own_files_and_changes_neither_its_folder_nor_the_next_game() {
    let Some(dir) = scratch() else { return };
    let habit = "assert open('data/weights.txt').read() == '7' and not os.path.exists('log')\n\
                 open('data/weights.txt', 'w').write('8'); open('log', 'w')\nplay(start())";
    dir.write("team/bot.py", source(habit));
    dir.write("team/data/weights.txt", "7");
    dir.write("team/out/a.out", "a reply from a game by hand");
    passes(command(&dir, "check --games 2 -- python3 bot.py").current_dir(dir.path("team")));
    dir.write(
        "t.toml",
        format!(
            "games = 4\n{BUILT_IN}[[bot]]\nname = 'T'\ndir = 'team'\ncommand = 'python3 bot.py'"
        ),
    );
    start(&dir, "tournament t.toml --out results --jobs 1").succeeds();
    assert!(
        standings(&dir, "results")
            .iter()
            .all(|row| row["forfeits"] == 0)
    );
    assert_eq!(
        fs::read_to_string(dir.path("team/data/weights.txt")).unwrap(),
        "7"
    );
    assert!(!dir.path("team/log").exists());
}

#[test]
fn python_may_have_a_pool_idle_threads_and_a_shared_table() {
    let Some(dir) = scratch() else { return };
    for habit in [
        "import multiprocessing\nwith multiprocessing.get_context('fork').Pool(2) as pool: pool.map(abs, [1, 2])\nplay(start())",
        "import threading\nfor _ in range(150): threading.Thread(target=time.sleep, args=(99,), daemon=True).start()\nplay(start())",
        "table = b'x' * (120 << 20)\nreader, writer = os.pipe()\nfor _ in range(4):\n    \
         if os.fork() == 0: os.close(writer); os.read(reader, 1); os._exit(0)\nplay(start())",
    ] {
        program(&dir, "a", habit);
        passes(&mut command(&dir, &format!("{CHECK} -- python3 a.py")));
    }
}

#[test]
fn an_active_virtual_environment_is_used() {
    let Some(dir) = scratch() else { return };
    let home = Scratch::new();
    if !can(home
        .command("python3")
        .args(["-m", "venv", "--without-pip", "env"]))
    {
        return;
    }
    let version = fs::read_dir(home.path("env/lib"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    fs::write(version.join("site-packages/installed_by_pip.py"), "").unwrap();
    program(&dir, "a", "import installed_by_pip\nplay(start())");
    let path = format!(
        "{}:{}",
        home.path("env/bin").display(),
        std::env::var("PATH").unwrap()
    );
    passes(
        command(&dir, &format!("{CHECK} -- python3 a.py"))
            .env("PATH", path)
            .env("VIRTUAL_ENV", home.path("env")),
    );
    passes(&mut command(
        &dir,
        &format!("{CHECK} -- {} a.py", home.path("env/bin/python").display()),
    ));
}

#[test]
fn java_makes_a_temporary_file_and_collects_its_garbage_within_the_limit() {
    let Some(dir) = with_a_python_player("java javac") else {
        return;
    };
    dir.write("Bot.java", JAVA);
    Process::start(dir.command("javac").arg("Bot.java")).succeeds();
    passes(&mut command(&dir, &format!("{CHECK} -- java Bot")));
}

#[test]
fn node_runs() {
    let Some(dir) = with_a_python_player("node") else {
        return;
    };
    dir.write("bot.js", NODE);
    passes(&mut command(&dir, &format!("{CHECK} -- node bot.js")));
}

#[test]
fn a_tool_that_cannot_start_in_the_sandbox_is_a_lack_of_the_machine() {
    let Some(dir) = scratch().filter(|_| has("node javac g++")) else {
        return;
    };
    dir.write("instructed/bot.js", "");
    dir.write("instructed/bot.toml", "command = 'node bot.js'");
    for (tool, program) in [
        ("node", format!("{CHECKOUT}/examples/javascript/bot.mjs")),
        ("node", "instructed".into()),
        ("java", format!("{CHECKOUT}/examples/java/Bot.java")),
        ("g++", format!("{CHECKOUT}/examples/cpp/bot.cpp")),
    ] {
        let home = Scratch::new();
        let path = path_with_a_shim(&home, tool);
        let report = json_of(command(&dir, &format!("{CHECK} --json {program}")).env("PATH", path));
        assert_eq!(codes(&report), ["missing-compiler"], "{report:#}");
        assert_has(
            report["findings"][0]["text"].as_str().unwrap(),
            &[&format!("{tool} cannot start in the sandbox"), "shim"],
        );
    }
}

#[test]
fn a_class_is_offered_only_the_kits_that_build() {
    let Some(dir) = with_a_class().filter(|_| has("node")) else {
        return;
    };
    let home = Scratch::new();
    let mut serve = command(&dir, "class open curso --web 0");
    let site = RunningSite::of(Process::start(
        serve.env("PATH", path_with_a_shim(&home, "node")),
    ));
    let team = site.sign_in(&link_of(&dir, "curso", "Piratas"));
    let page = site.page(&team, "/teams/3");
    assert!(
        page.contains("starter=python") && !page.contains("starter=javascript"),
        "{page}"
    );
    assert_eq!(
        site.ask("GET /kit?starter=javascript", &team, b"").status,
        404
    );
}

/// As a version manager's does, the shim starts something in a home folder, which no sandbox shows.
fn path_with_a_shim(home: &Scratch, tool: &str) -> String {
    let shim = format!("bin/{tool}");
    for (name, text) in [
        (
            &*shim,
            format!(
                "#!/bin/sh\nexec {} \"$@\"\n",
                home.path("manager").display()
            ),
        ),
        (
            "manager",
            format!("#!/bin/sh\nexec /usr/bin/{tool} \"$@\"\n"),
        ),
    ] {
        home.write(name, text);
        fs::set_permissions(home.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    format!(
        "{}:{}",
        home.path("bin").display(),
        std::env::var("PATH").unwrap()
    )
}

#[test]
fn a_tournament_gives_the_line_of_an_endless_loop_and_keeps_what_was_printed_before() {
    let Some(dir) = scratch().filter(|_| has("javac")) else {
        return;
    };
    dir.write(
        "class/ana.py",
        "print('last words')\nwhile True:\n    pass\n",
    );
    dir.write(
        "class/Beto.java",
        "class Beto { public static void main(String[] a) { System.out.println(\"last words\");\nwhile (true) {} } }",
    );
    dir.write(
        "t.toml",
        "submissions = 'class'\ngames = 2\nfleets = 0\nmove_timeout = 1\nstart_timeout = 2",
    );
    start(&dir, "tournament t.toml --out results").succeeds();
    let game = dir.run("games 1 --dir results");
    assert_has(&game, &["it was at ana.py:", "it was at Beto.java:2"]);
    assert_eq!(game.matches("  | ").count(), 2, "{game}");
}

#[test]
fn dotnet_runs() {
    let Some(dir) = with_a_python_player("dotnet") else {
        return;
    };
    dir.write("Bot.cs", CSHARP);
    dir.write("Bot.csproj", PROJECT);
    let build = [
        "build",
        "--disable-build-servers",
        "--source",
        ".",
        "-o",
        "built",
    ];
    Process::start(
        dir.command("dotnet")
            .args(build)
            .env("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    )
    .succeeds();
    passes(&mut command(
        &dir,
        &format!("{CHECK} -- dotnet built/Bot.dll"),
    ));
}

#[test]
fn what_c_and_cpp_print_before_a_crash_is_kept_among_their_moves_however_they_are_built() {
    let Some(dir) = scratch().filter(|_| has("g++ make stdbuf")) else {
        return;
    };
    let program = |start: &str, print: &str| {
        let [before, after] = ["before", "after"].map(|word| print.replace("WORD", word));
        format!(
            "{}\nint main() {{ {start}; {before}; ask(\"HANDSHAKE=c\"); {after}; *(volatile int *)0 = 1; }}",
            include_str!("../hand_ins/play.c")
        )
    };
    dir.write("class/ana/main.c", program("", r#"printf("WORD %d", 42)"#));
    dir.write("class/ana/Makefile", "navy:\n\tgcc -o navy main.c\n");
    let cpp = program(
        "std::ios::sync_with_stdio(false)",
        r#"std::cout << "WORD " << 42"#,
    );
    dir.write("class/beto.cpp", format!("#include <iostream>\n{cpp}"));
    dir.write("t.toml", "submissions = 'class'\ngames = 2\nfleets = 0");
    start(&dir, "tournament t.toml --out results").succeeds();
    let transcript = dir.run("games 1 --transcript --dir results");
    let marks = ["| before 42", "> HANDSHAKE=c", "| after 42"];
    let found: Vec<&str> = transcript
        .lines()
        .filter_map(|line| marks.into_iter().find(|mark| line.contains(mark)))
        .collect();
    assert_eq!(found, [marks, marks].concat(), "{transcript}");
}

#[test]
fn cpp_runs_with_the_address_sanitizer() {
    let Some(dir) = scratch().filter(|_| has("g++")) else {
        return;
    };
    let starter = format!("{CHECKOUT}/examples/cpp/bot.cpp");
    Process::start(dir.command("g++").args([
        "-std=c++17",
        "-fsanitize=address",
        "-o",
        "bot",
        &starter,
    ]))
    .succeeds();
    passes(&mut command(&dir, &format!("{CHECK} -- ./bot")));
}
