//! Machines that forbid the sandbox, and the way round that with `sudo`.

use std::os::unix::fs::MetadataExt;
use std::process::Command;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::harness::{Process, Scratch, assert_has};
use crate::outside::{has, has_landlock};
use crate::students::{BUILT_IN, command, program, scratch};
use crate::teachers::ORDINARY_USER;

/// Starts a command for which these system calls fail, as they do in a container.
fn start_without(calls: &[libc::c_long], command: &mut Command) -> Process {
    let rules = calls.iter().map(|&call| (call, Vec::new())).collect();
    let refusal = SeccompAction::Errno(libc::EPERM as u32);
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        refusal,
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    // A filter binds one thread, and what it starts.
    let start = || {
        seccompiler::apply_filter(&filter)
            .map(|()| Process::start(command))
            .unwrap()
    };
    std::thread::scope(|scope| scope.spawn(start).join().unwrap())
}

#[test]
fn a_tournament_refuses_before_it_builds_and_says_what_to_do() {
    if !has("python3") {
        return;
    }
    let dir = Scratch::new();
    dir.write(
        "t.toml",
        format!(
            "games = 1\n{BUILT_IN}{}",
            program(&dir, "a", "play(start())")
        ),
    );
    // Ubuntu allows the namespace itself, and refuses the first mount in it.
    for forbidden in [libc::SYS_unshare, libc::SYS_mount, libc::SYS_pivot_root] {
        for flags in ["--out results", "--dry-run"] {
            let output = start_without(
                &[forbidden],
                &mut command(&dir, &format!("tournament t.toml {flags}")),
            )
            .fails();
            assert_has(
                &output,
                &["cannot be sandboxed here", "sudo ", "--no-sandbox"],
            );
            assert_eq!(output.lines().count(), 1);
        }
    }
    assert!(!dir.path("results").exists());
    start_without(
        &[libc::SYS_unshare],
        &mut command(&dir, "tournament t.toml --out results --no-sandbox"),
    )
    .succeeds();
    dir.write(
        "t.toml",
        format!("{BUILT_IN}{}", BUILT_IN.replace("House", "Guest")),
    );
    start_without(
        &[libc::SYS_unshare],
        &mut command(&dir, "tournament t.toml --out builtin"),
    )
    .succeeds();
}

#[test]
fn check_and_eval_run_under_landlock_and_say_so_once() {
    if !(has("python3") && has_landlock()) {
        return;
    }
    let dir = Scratch::new();
    dir.write("beto.py", "");
    let peek = format!(
        "import glob, multiprocessing\nmultiprocessing.Lock()\n\
         try: open('{}/bet' + 'o.py'); sys.exit('peeked')\nexcept PermissionError: play(start())",
        dir.path("").display()
    );
    program(&dir, "ana", &peek);
    for arguments in ["check --games 1 ana.py", "eval --games 2 ana.py"] {
        let output = start_without(&[libc::SYS_unshare], &mut command(&dir, arguments)).succeeds();
        assert_eq!(output.matches("under Landlock").count(), 1, "{output}");
    }
    let without_either = [libc::SYS_unshare, libc::SYS_landlock_create_ruleset];
    let output = start_without(
        &without_either,
        &mut command(&dir, "check --games 1 ana.py"),
    )
    .fails();
    assert_has(&output, &["has no sandbox", "peeked"]);
}

#[test]
fn after_sudo_the_results_belong_to_its_caller() {
    let Some(dir) = scratch().filter(|_| has("root")) else {
        return;
    };
    program(&dir, "a", "play(start())");
    dir.write(
        "t.toml",
        format!("games = 1\nfleets = 0\n{BUILT_IN}[[bot]]\nname = 'A'\nprogram = 'a.py'"),
    );
    dir.write("old/roots-own", "");
    for out in ["new/week1", "old"] {
        let mut run = command(&dir, &format!("tournament t.toml --out {out}"));
        Process::start(
            run.envs(["SUDO_UID", "SUDO_GID"].map(|name| (name, ORDINARY_USER.to_string()))),
        )
        .succeeds();
    }
    let entries = ["new", "old"]
        .into_iter()
        .flat_map(|top| walkdir::WalkDir::new(dir.path(top)))
        .flatten();
    let roots: Vec<_> = entries
        .filter(|entry| entry.metadata().unwrap().uid() == 0)
        .map(|entry| entry.into_path())
        .collect();
    assert_eq!(roots, [dir.path("old"), dir.path("old/roots-own")]);
    assert_eq!(
        dir.path("new/week1/grades.csv").metadata().unwrap().gid(),
        ORDINARY_USER
    );
}
