//! Clients that play real games, each with one request in flight. The echo gets the same files.

use std::fs;
use std::io::Read;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use rustix::fs::inotify;

const FLEET: &str = "A-A1-H B-F1-H B-A3-H S-E3-H S-H3-H S-A5-V T-C5-H T-E5-H T-G5-H T-J7-H";
const TARGETS: &str = "A1 B1 C1 D1 F1 G1 H1 A3 B3 C3 E3 F3 H3 I3 A5 A6 C5 E5 G5 J7";

/// Who sends each request of a game, and what.
pub(crate) type Script = Vec<(usize, String)>;

fn cells(rows: &[u8]) -> impl Iterator<Item = String> {
    rows.iter()
        .flat_map(|row| ('A'..='J').map(move |column| format!("{column}{row}")))
}

/// Two handshakes and two fleets.
pub(crate) fn opening() -> Script {
    let fleets = [0, 1].into_iter().flat_map(|player| {
        FLEET
            .split(' ')
            .map(move |ship| (player, format!("PLACEFLEET={ship}")))
    });
    [0, 1]
        .map(|player| (player, "HANDSHAKE".into()))
        .into_iter()
        .chain(fleets)
        .collect()
}

/// A whole game of `course` in which no shot is held: 60 misses each, and then 20 hits.
pub(crate) fn whole_game() -> Script {
    let misses = cells(&[2, 4, 8, 9, 10])
        .chain("E1 I1 J1 D3 G3 J3 B5 D5 F5 H5".split(' ').map(String::from));
    let misses = misses.flat_map(|cell| [0, 1].map(|player| (player, format!("ATTACK={cell}"))));
    opening()
        .into_iter()
        .chain(misses)
        .chain(TARGETS.split(' ').map(|cell| (0, format!("ATTACK={cell}"))))
        .collect()
}

/// One player who keeps the built-in bot thinking.
pub(crate) fn against_the_bot() -> Script {
    let shots = cells(&[1, 2, 3]).map(|cell| format!("ATTACK={cell}"));
    ["HANDSHAKE ALONE".into(), "PLACEFLEET=RANDOM".into()]
        .into_iter()
        .chain(shots)
        .chain(["SURRENDER".into()])
        .map(|line| (0, line))
        .collect()
}

/// The costliest use of `OPPONENT`: each game is a new team's, so the server makes a new bot that learns.
pub(crate) fn new_admirals() -> Script {
    ["HANDSHAKE ADMIRAL", "PLACEFLEET=RANDOM", "SURRENDER"]
        .map(|line| (0, line.into()))
        .into()
}

/// How a request gets into `in/`.
#[derive(Clone, Copy)]
pub(crate) enum Delivery {
    WrittenInPlace,
    Renamed,
    /// Raises no close event, as no request does on Windows.
    Linked,
}

/// How a reply is read. On ext4 without a journal, a look at any file's times makes the next flush write an inode too.
/// The server always looks, so it does worst against the echo where the client does not.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Reading {
    /// As most languages' libraries do.
    AfterAStat,
    Bare,
}

impl Reading {
    fn read(self, path: &Path) -> anyhow::Result<String> {
        let mut file = fs::File::open(path)?;
        if let Self::AfterAStat = self {
            file.metadata()?;
        }
        let mut bytes = [0; 4096];
        let length = file.read(&mut bytes)?;
        Ok(str::from_utf8(&bytes[..length])?.into())
    }
}

struct Client {
    script: Script,
    sent: usize,
    sent_at: Instant,
    tokens: [String; 2],
}

pub(crate) struct Driver {
    mailbox: PathBuf,
    watch: OwnedFd,
    clients: Vec<Client>,
    /// Keeps its teams apart from another driver's.
    label: &'static str,
    pub(crate) delivery: Delivery,
    pub(crate) reading: Reading,
}

impl Driver {
    pub(crate) fn new(
        mailbox: &Path,
        label: &'static str,
        scripts: impl IntoIterator<Item = Script>,
    ) -> anyhow::Result<Self> {
        let watch = inotify::init(inotify::CreateFlags::CLOEXEC)?;
        inotify::add_watch(&watch, mailbox.join("out"), inotify::WatchFlags::MOVED_TO)?;
        let clients = scripts.into_iter().map(|script| Client {
            script,
            sent: 0,
            sent_at: Instant::now(),
            tokens: Default::default(),
        });
        Ok(Self {
            mailbox: mailbox.into(),
            watch,
            clients: clients.collect(),
            label,
            delivery: Delivery::WrittenInPlace,
            reading: Reading::Bare,
        })
    }

    /// Plays on while `goes_on` holds for a client's count of requests. Gives each client's round trips.
    pub(crate) fn play(
        &mut self,
        goes_on: impl Fn(usize) -> bool,
    ) -> anyhow::Result<Vec<Vec<Duration>>> {
        let mut trips = vec![Vec::new(); self.clients.len()];
        let mut in_flight = self.clients.len();
        (0..in_flight).try_for_each(|number| self.send(number))?;
        let mut buffer = [MaybeUninit::uninit(); 4096];
        let mut events = inotify::Reader::new(self.watch.try_clone()?, &mut buffer);
        while in_flight > 0 {
            let event = events.next()?;
            let file = event.file_name().context("events were lost")?.to_str()?;
            let Some(number) = file
                .strip_prefix(self.label)
                .and_then(|rest| rest.strip_suffix(".out")?.parse::<usize>().ok())
            else {
                continue;
            };
            let path = self.mailbox.join("out").join(file);
            let client = &mut self.clients[number];
            let reply = self.reading.read(&path)?;
            trips[number].push(client.sent_at.elapsed());
            fs::remove_file(path)?;
            ensure!(reply.contains("STATUS=ACCEPTED"), "{reply}");
            if let Some(token) = reply.lines().find(|line| line.starts_with("TOKEN=")) {
                client.tokens[client.script[(client.sent - 1) % client.script.len()].0] =
                    token.into();
            }
            if goes_on(client.sent) {
                self.send(number)?
            } else {
                in_flight -= 1
            }
        }
        Ok(trips)
    }

    fn send(&mut self, number: usize) -> anyhow::Result<()> {
        let label = self.label;
        let client = &mut self.clients[number];
        let game = client.sent / client.script.len();
        let (player, line) = &client.script[client.sent % client.script.len()];
        let request = match line.as_str() {
            "HANDSHAKE" => format!("HANDSHAKE={label} {game} {player}\nMATCH={label} {number}\n"),
            "HANDSHAKE ADMIRAL" => format!("HANDSHAKE={label} {game}\nOPPONENT=admiral\n"),
            "HANDSHAKE ALONE" => format!("HANDSHAKE={label}\n"),
            _ => format!("{}\n{line}\n", client.tokens[*player]),
        };
        let path = self.mailbox.join(format!("in/{label}{number}.in"));
        client.sent += 1;
        client.sent_at = Instant::now();
        let draft = self.mailbox.join("draft");
        let write_draft = || fs::write(&draft, &request);
        Ok(match self.delivery {
            Delivery::WrittenInPlace => fs::write(path, &request),
            Delivery::Renamed => write_draft().and_then(|()| fs::rename(&draft, path)),
            Delivery::Linked => write_draft()
                .and_then(|()| fs::hard_link(&draft, path))
                .and_then(|()| fs::remove_file(&draft)),
        }?)
    }
}
