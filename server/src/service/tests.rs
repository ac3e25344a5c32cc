//! The service on real files and a virtual clock, which jumps from timer to timer.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use battleship_engine::{Rules, Turns};
use battleship_mailbox::{Watcher, portable_watcher};
use battleship_protocol::Dialect;
use battleship_store::STATE_FOLDER;
use tempfile::TempDir;

use super::Service;
use crate::{Config, Persistence};

const MOVE_TIMEOUT: Duration = Duration::from_secs(10);
const MOMENT: Duration = Duration::from_millis(200);

struct Rig {
    service: Service,
    watcher: Box<dyn Watcher>,
    now: Instant,
    dir: TempDir,
}

impl Rig {
    fn start(dir: TempDir) -> Self {
        let mut config = Config::new(
            dir.path(),
            Rules::default().with_turns(Turns::Alternate),
            Dialect::Standard,
        );
        config.poll = true;
        config.settings.move_timeout = Some(MOVE_TIMEOUT);
        config.persistence = Persistence::Stored {
            state: dir.path().join(STATE_FOLDER),
            fresh: false,
            sync: true,
        };
        let mut watcher = portable_watcher();
        let now = Instant::now();
        Self {
            service: Service::open(config, &mut *watcher, now).unwrap(),
            watcher,
            now,
            dir,
        }
    }

    /// Two players' `TOKEN` lines. It is the first one's turn.
    fn battle() -> (Self, [String; 2]) {
        let mut rig = Self::start(TempDir::new().unwrap());
        let tokens = ["Ana", "Beto"].map(|name| {
            let token = rig
                .ask(name, &format!("HANDSHAKE={name}"))
                .lines()
                .nth(2)
                .unwrap()
                .to_owned();
            rig.ask(name, &format!("{token}\nPLACEFLEET=RANDOM"));
            token
        });
        (rig, tokens)
    }

    fn crash_and_restart(self) -> Self {
        let Self { service, dir, .. } = self;
        drop(service);
        Self::start(dir)
    }

    fn turn(&mut self) {
        self.service.take_whole_requests(&[], self.now);
        self.service.play_requests(self.now);
        self.service.commit_and_publish(self.now).unwrap();
        self.service
            .run_due_timers(&mut *self.watcher, self.now)
            .unwrap();
    }

    /// Turns the loop at every timer up to `end`.
    fn run_until(&mut self, end: Instant) {
        while self.service.next_timer() <= end {
            self.now = self.now.max(self.service.next_timer());
            self.turn();
        }
        self.now = end;
    }

    fn run_for(&mut self, time: Duration) {
        self.run_until(self.now + time);
    }

    fn deadline(&self) -> Instant {
        self.service
            .clock
            .instant_of(self.service.referee.next_deadline().unwrap())
            .unwrap()
    }

    fn send(&self, name: &str, request: &str) {
        fs::write(
            self.dir.path().join(format!("in/{name}.in")),
            format!("{request}\n"),
        )
        .unwrap();
    }

    fn reply(&self, name: &str) -> Option<String> {
        let path = self.dir.path().join(format!("out/{name}.out"));
        let reply = fs::read_to_string(&path).ok()?;
        fs::remove_file(path).unwrap();
        Some(reply)
    }

    fn ask(&mut self, name: &str, request: &str) -> String {
        self.send(name, request);
        self.run_for(MOMENT);
        self.reply(name).unwrap()
    }
}

#[test]
fn a_silent_player_loses_at_its_deadline_and_not_before() {
    let (mut rig, [_, beto]) = Rig::battle();
    rig.send("Beto", &format!("{beto}\nWAIT"));
    let deadline = rig.deadline();
    rig.run_until(deadline - Duration::from_millis(1));
    assert_eq!(rig.reply("Beto"), None);
    rig.run_until(deadline);
    assert!(
        rig.reply("Beto")
            .unwrap()
            .contains("RESULT=WIN\nREASON=TIMEOUT")
    );
}

#[test]
fn a_shot_written_just_in_time_is_played_behind_any_queue() {
    let (mut rig, [ana, beto]) = Rig::battle();
    rig.run_until(rig.deadline() - Duration::from_micros(1));
    for number in 0..300 {
        rig.send(
            &format!("Aa{number}"),
            &format!("{}\nSTATE", if number % 2 == 0 { &ana } else { &beto }),
        );
    }
    rig.send("Ana", &format!("{ana}\nATTACK=A1"));
    rig.run_for(MOMENT);
    let reply = rig.reply("Ana").unwrap();
    assert!(
        reply.contains("ACCEPTED") && !reply.contains("RESULT"),
        "{reply}"
    );
}

#[test]
fn an_endless_flood_cannot_put_a_deadline_off() {
    let (mut rig, [ana, beto]) = Rig::battle();
    rig.send("Beto", &format!("{beto}\nWAIT"));
    rig.run_until(rig.deadline() - Duration::from_millis(1));
    for round in 0..10 {
        for number in 0..50 {
            rig.send(&format!("{round}-{number}"), &format!("{ana}\nSTATE"));
        }
        rig.now += Duration::from_millis(1);
        rig.turn();
    }
    assert!(rig.service.mailboxes[0].has_requests());
    assert!(rig.reply("Beto").unwrap().contains("REASON=TIMEOUT"));
}

#[test]
fn clocks_stand_still_while_the_mailbox_is_unusable() {
    let (mut rig, [ana, _]) = Rig::battle();
    let requests = rig.dir.path().join("in");
    rig.run_until(rig.deadline() - Duration::from_millis(1));
    fs::remove_dir(&requests).unwrap();
    fs::write(&requests, "a file in the folder's place").unwrap();
    rig.run_for(3 * MOVE_TIMEOUT);
    assert!(rig.service.fault(battleship_lang::Lang::ENGLISH).is_some());

    fs::remove_file(&requests).unwrap();
    rig.run_for(Duration::from_millis(600));
    assert!(
        !rig.ask("Ana", &format!("{ana}\nATTACK=A1"))
            .contains("RESULT")
    );
}

#[test]
fn a_request_that_was_claimed_and_not_committed_is_played_once() {
    for is_stopped_before_its_first_turn in [false, true] {
        let (mut rig, [ana, _]) = Rig::battle();
        rig.send("Ana", &format!("{ana}\nATTACK=A1"));
        rig.service.mailboxes[0].end.scan(rig.now);
        rig.service.take_whole_requests(&[], rig.now);
        rig.service.play_requests(rig.now);
        assert!(!rig.dir.path().join("in/Ana.in").exists());

        let mut rig = rig.crash_and_restart();
        if is_stopped_before_its_first_turn {
            rig.service.commit_last(rig.now).unwrap();
            rig = rig.crash_and_restart();
        }
        rig.run_for(MOMENT);
        assert!(rig.reply("Ana").unwrap().contains("ACCEPTED"));
        let mut rig = rig.crash_and_restart();
        rig.run_for(MOMENT);
        assert_eq!(rig.reply("Ana"), None);
    }
}

#[test]
fn a_request_that_changes_while_it_is_queued_is_played_as_it_was_written_last() {
    let (mut rig, [ana, _]) = Rig::battle();
    rig.send("Ana", &format!("{ana}\nSTATE"));
    rig.service.mailboxes[0].end.scan(rig.now);
    rig.now += MOMENT;
    assert!(
        rig.ask("Ana", &format!("{ana}\nATTACK=A1"))
            .starts_with("ATTACK")
    );
    rig.run_for(5 * MOMENT);
    assert_eq!(rig.reply("Ana"), None);
}

/// What a power cut does to a mailbox, none of whose files is flushed.
impl Rig {
    fn copy_mailbox(&self) -> Vec<(PathBuf, Vec<u8>, SystemTime)> {
        let folders = ["in", "out", ".staging"]
            .map(|folder| fs::read_dir(self.dir.path().join(folder)).unwrap());
        let copy = |path: PathBuf| {
            (
                path.clone(),
                fs::read(&path).unwrap(),
                path.metadata().unwrap().modified().unwrap(),
            )
        };
        folders
            .into_iter()
            .flatten()
            .map(|entry| copy(entry.unwrap().path()))
            .collect()
    }

    fn cut_back_to(
        self,
        copy: &[(PathBuf, Vec<u8>, SystemTime)],
        meanwhile: impl FnOnce(&Self),
    ) -> Self {
        self.copy_mailbox()
            .iter()
            .for_each(|(path, ..)| fs::remove_file(path).unwrap());
        for (path, bytes, modified) in copy {
            fs::write(path, bytes).unwrap();
            fs::File::options()
                .write(true)
                .open(path)
                .unwrap()
                .set_modified(*modified)
                .unwrap();
        }
        meanwhile(&self);
        let mut rig = self.crash_and_restart();
        rig.run_for(15 * MOMENT);
        rig
    }
}

#[test]
fn an_answered_request_that_comes_back_is_not_played_again_however_much_of_it_is_left() {
    for lost_bytes in [0, 2, 12, usize::MAX] {
        let (mut rig, [ana, beto]) = Rig::battle();
        rig.send("Ana", &format!("{ana}\nATTACK=A10"));
        let mut copy = rig.copy_mailbox();
        let request = &mut copy
            .iter_mut()
            .find(|(path, ..)| path.ends_with("in/Ana.in"))
            .unwrap()
            .1;
        request.truncate(request.len().saturating_sub(lost_bytes));
        rig.run_for(MOMENT);
        rig.reply("Ana").unwrap();
        rig.ask("Beto", &format!("{beto}\nATTACK=B2"));
        let latest = rig.ask("Ana", &format!("{ana}\nSTATE"));

        let mut rig = rig.cut_back_to(&copy, |_| ());
        assert_eq!(rig.reply("Ana").as_ref(), Some(&latest));
        assert_eq!(fs::read_dir(rig.dir.path().join("in")).unwrap().count(), 0);
        assert_eq!(rig.ask("Ana", &format!("{ana}\nSTATE")), latest);
    }
}

#[test]
fn a_player_who_asks_again_before_the_restart_gets_only_the_new_answer() {
    let (mut rig, [ana, beto]) = Rig::battle();
    let copy = rig.copy_mailbox();
    rig.ask("Beto", &format!("{beto}\nSTATE"));
    let mut rig = rig.cut_back_to(&copy, |rig| rig.send("Beto", &format!("{beto}\nATTACK=A1")));
    assert_eq!(rig.reply("Beto"), None);
    rig.ask("Ana", &format!("{ana}\nATTACK=A1"));
    assert!(
        rig.reply("Beto")
            .unwrap()
            .starts_with("ATTACK\nSTATUS=ACCEPTED")
    );
}

#[test]
fn a_published_reply_that_has_lost_its_text_gets_it_back() {
    let (mut rig, [ana, _]) = Rig::battle();
    rig.send("Ana", &format!("{ana}\nSTATE"));
    rig.run_for(MOMENT);
    let mut copy = rig.copy_mailbox();
    copy.iter_mut().for_each(|(_, bytes, _)| bytes.fill(0));
    let reply = rig.reply("Ana");
    assert_eq!(rig.cut_back_to(&copy, |_| ()).reply("Ana"), reply);
}

#[test]
fn receipts_are_forgotten_once_the_mailbox_is_on_its_disk() {
    let (mut rig, _) = Rig::battle();
    let store =
        rusqlite::Connection::open(rig.dir.path().join(STATE_FOLDER).join("games.db")).unwrap();
    let receipts = || {
        store
            .query_row("SELECT count(*) FROM receipts", [], |row| {
                row.get::<_, u32>(0)
            })
            .unwrap()
    };
    rig.run_for(Duration::from_secs(20));
    assert_eq!(receipts(), 4);
    // The flush is on a real thread, however fast this clock runs.
    while rig.service.forgetting.due_at().is_some() {
        rig.run_for(Duration::from_secs(15));
    }
    assert_eq!(receipts(), 0);
}

#[test]
fn clocks_stand_still_while_nothing_can_be_written_although_the_disk_says_that_it_has_room() {
    let (mut rig, [ana, _]) = Rig::battle();
    let in_the_way = rig.dir.path().join(".staging/probe");
    fs::create_dir(&in_the_way).unwrap();
    rig.run_for(3 * MOVE_TIMEOUT);
    fs::remove_dir(in_the_way).unwrap();
    rig.run_for(MOVE_TIMEOUT / 2);
    assert!(
        !rig.ask("Ana", &format!("{ana}\nATTACK=A1"))
            .contains("RESULT")
    );
}
