//! Real power cuts, for the tests and the benchmark. They need root, `mkfs.ext4` and a loop device.

mod disk;
mod player;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use battleship_engine::Dice;

pub(crate) use self::disk::Disk;
use self::player::Player;

const PLAYERS: usize = 6;
/// Up to this many requests are answered between two things that happen to the disks.
const LONGEST_STRETCH: usize = 60;

/// Where the store is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    OneDisk,
    StoreOnItsOwnDisk,
}

/// What the cuts did.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub(crate) answered: usize,
    /// Cuts after which the mailbox had lost replies or had answered requests back.
    pub(crate) mailbox_went_back: usize,
    /// Each promise that was broken.
    pub(crate) faults: Vec<String>,
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Cuts the power under a server with `flags` so many times, or until a promise is broken.
pub(crate) fn cut_repeatedly(
    dir: &Path,
    layout: Layout,
    flags: &[&str],
    cuts: usize,
    seed: u64,
) -> Tally {
    let mut disks = vec![Disk::new(&dir.join("mailbox"))];
    disks.extend((layout == Layout::StoreOnItsOwnDisk).then(|| Disk::new(&dir.join("store"))));
    let mailbox = disks[0].path().join("class");
    let state = disks[disks.len() - 1].path().join("state");
    let mut dice = Dice::seeded(seed);
    let mut players: Vec<Player> = (0..PLAYERS)
        .map(|number| Player::new(&mailbox, number))
        .collect();
    let mut tally = Tally::default();
    let mut unread: Vec<(PathBuf, String)> = Vec::new();

    let mut server = start_server(dir, &mailbox, &state, flags);
    for cut in 0..cuts {
        let answered = AtomicUsize::new(0);
        let is_cut = AtomicBool::new(false);
        thread::scope(|scope| {
            for player in &mut players {
                scope.spawn(|| player.play(&answered, &is_cut));
            }
            // The mailbox comes back as it was at its last commit of names, and with what data was written out by then.
            for _ in 0..=dice.below(3) {
                match dice.below(4) {
                    0 => disks[0].write_everything_out(),
                    1 => disks[0].commit_names(),
                    2 => unread.push(player::leave_a_reply_unread(&mailbox, unread.len())),
                    _ => {}
                }
                let target = answered.load(SeqCst) + dice.below(LONGEST_STRETCH);
                wait_until("requests", || answered.load(SeqCst) >= target);
            }
            disks.iter().for_each(Disk::lose_power);
            is_cut.store(true, SeqCst);
        });
        drop(server);
        disks.iter_mut().for_each(Disk::come_back);
        tally.answered += answered.into_inner();
        tally.mailbox_went_back += usize::from(players.iter().any(Player::finds_older_files));

        server = start_server(dir, &mailbox, &state, flags);
        let log = fs::read_to_string(dir.join("log")).unwrap();
        let faults = players
            .iter_mut()
            .filter_map(|player| player.check_after_a_cut(&log).err());
        let lost = unread
            .iter()
            .filter(|(path, text)| fs::read_to_string(path).ok().as_ref() != Some(text));
        let faults = faults.chain(lost.map(|(path, _)| format!("{} is lost", path.display())));
        tally
            .faults
            .extend(faults.map(|fault| format!("cut {cut}: {fault}")));
        if !tally.faults.is_empty() {
            break;
        }
    }
    tally
}

fn start_server(dir: &Path, mailbox: &Path, state: &Path, flags: &[&str]) -> Server {
    let log = File::create(dir.join("log")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_battleship"));
    command
        .arg("serve")
        .arg("--dir")
        .arg(mailbox)
        .arg("--state")
        .arg(state)
        .args(flags);
    let mut server = Server(
        command
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap(),
    );
    wait_until("the server", || {
        let log = fs::read_to_string(dir.join("log")).unwrap();
        assert!(server.0.try_wait().unwrap().is_none(), "{log}");
        log.contains("Ready")
    });
    server
}

/// The deadline only turns a hang into a failure.
fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_micros(100));
    }
}
