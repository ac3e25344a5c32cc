//! Running the same tournament as root and as an ordinary user, whose sandboxes are made in different ways.

use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::lchown;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::harness::{BINARY, Process, Scratch};
use crate::outside::{has, has_sandbox};

pub(crate) const ORDINARY_USER: u32 = 61_000;

/// Somebody who runs a tournament in a folder of their own.
pub(crate) struct Teacher {
    pub(crate) dir: Scratch,
    /// `None` for whoever runs the tests.
    user: Option<u32>,
}

impl Teacher {
    /// Whoever runs the tests and, if that is root, a user who can have no cgroup.
    pub(crate) fn each() -> Vec<Self> {
        if !(has("/usr/bin/python3") && has_sandbox()) {
            return Vec::new();
        }
        let users = [None]
            .into_iter()
            .chain(has("root").then_some(Some(ORDINARY_USER)));
        users
            .map(|user| Self {
                dir: Scratch::new(),
                user,
            })
            .collect()
    }

    /// All that has been written in the folder so far becomes the teacher's.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        fs::create_dir_all(self.dir.path("tmp")).unwrap();
        let mut command = match self.user {
            None => self.dir.command(BINARY),
            Some(user) => {
                // The checkout may be in a home folder that this user cannot enter.
                let copy = ["--no-clobber", BINARY, "battleship"];
                self.dir.command("cp").args(copy).status().unwrap();
                give_to(user, &self.dir.path(""));
                let mut command = self.dir.command(self.dir.path("battleship"));
                command.uid(user).gid(user);
                command
            }
        };
        command
            .args(arguments.split_whitespace())
            .env("PATH", "/usr/bin:/bin")
            .env("TMPDIR", self.dir.path("tmp"));
        command
    }

    /// Plays `t.toml` in a fresh `results` folder.
    pub(crate) fn play(&self, flags: &str) {
        let _ = fs::remove_dir_all(self.dir.path("results"));
        Process::start(&mut self.command(&format!("tournament t.toml --out results {flags}")))
            .succeeds();
    }

    /// What is known of a team in one of the games.
    pub(crate) fn remarks(&self, game: u64, team: &str) -> Value {
        let output =
            Process::start(&mut self.command(&format!("games {game} --json --dir results")))
                .succeeds();
        let game: Value = serde_json::from_str(&output).unwrap();
        let side = if game["names"]["first"] == team {
            "first"
        } else {
            "second"
        };
        assert_eq!(game["names"][side], team, "{game}");
        game["remarks"][side].clone()
    }
}

/// Unlike `chown -R`, it does not mind that an earlier run is still clearing its files away.
fn give_to(user: u32, path: &Path) {
    if let Err(error) = lchown(path, Some(user), Some(user)) {
        assert_eq!(error.kind(), ErrorKind::NotFound, "{}", path.display());
    }
    if !path.is_symlink() {
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            give_to(user, &entry.path());
        }
    }
}
