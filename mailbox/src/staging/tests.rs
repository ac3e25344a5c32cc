//! Crashes between the steps, on a virtual clock.

use std::fs;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::{Durability, LINGER, Links, RequestIdentity, StagedName, Staging, TIME_TO_ASK_AGAIN};
use crate::Notice;
use crate::fingerprint::Fingerprint;
use crate::folders::Folders;

struct Mailbox {
    dir: TempDir,
    folders: Folders,
    now: Instant,
}

impl Mailbox {
    fn new() -> Self {
        let dir = TempDir::new().unwrap();
        Self {
            folders: Folders::open(dir.path(), None).unwrap(),
            dir,
            now: Instant::now(),
        }
    }

    fn start(&self, committed: u64) -> Staging {
        Staging::open(
            &self.folders.root,
            Durability::Stored {
                committed,
                sync: false,
            },
            100,
            self.now,
        )
        .unwrap()
    }

    /// Claims `request` as number 1, and stages its reply as number 2.
    fn answer(&self, staging: &mut Staging, request: &[u8]) -> StagedName {
        self.write("in/a.in", request);
        let fingerprint = Some(Fingerprint::of(request));
        let name = StagedName {
            number: 1,
            fingerprint,
            file: "a.in".into(),
        };
        staging.claim(&self.folders.requests, &name).unwrap();
        let identity = RequestIdentity {
            file: "a.in".into(),
            fingerprint: Fingerprint::of(request),
            modified: 0,
        };
        staging
            .confirm(name.clone(), fingerprint, identity)
            .unwrap();
        staging.stage(2, "a.out".into(), "reply\n").unwrap();
        name
    }

    fn write(&self, path: &str, bytes: &[u8]) {
        fs::write(self.dir.path().join(path), bytes).unwrap();
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        fs::read(self.dir.path().join(path)).ok()
    }
}

#[test]
fn the_committed_number_decides_between_playing_again_and_publishing() {
    for committed in [0, 2] {
        let mailbox = Mailbox::new();
        let name = mailbox.answer(&mut mailbox.start(0), b"A1\n");
        let mut staging = mailbox.start(committed);
        staging.publish(&mailbox.folders.replies).unwrap();
        assert_eq!(staging.take_interrupted(), (committed == 0).then_some(name));
        assert_eq!(mailbox.read("out/a.out").is_some(), committed == 2);
        assert_eq!(staging.highest_number(), 2);
    }
}

#[test]
fn a_claim_lingers_for_its_time_and_no_longer() {
    let mailbox = Mailbox::new();
    let mut staging = mailbox.start(0);
    let path = format!(".staging/{}", mailbox.answer(&mut staging, b"A1\n"));
    staging.mark_committed(mailbox.now);
    staging.retire(
        &mailbox.folders.requests,
        mailbox.now + LINGER - Duration::from_millis(1),
        9,
    );
    assert!(mailbox.read(&path).is_some());
    staging.retire(&mailbox.folders.requests, mailbox.now + LINGER, 9);
    assert_eq!(
        (mailbox.read(&path), staging.next_retirement()),
        (None, None)
    );
}

#[test]
fn a_claim_goes_as_soon_as_a_newer_one_of_its_name_is_answered() {
    let mailbox = Mailbox::new();
    let mut staging = mailbox.start(0);
    let paths = [b"A1\n", b"B2\n"].map(|request| {
        let name = mailbox.answer(&mut staging, request);
        staging.mark_committed(mailbox.now);
        format!(".staging/{name}")
    });
    staging.retire(&mailbox.folders.requests, mailbox.now, 9);
    assert_eq!(
        paths.map(|path| mailbox.read(&path).is_some()),
        [false, true]
    );
}

#[test]
fn a_rewrite_goes_back_and_an_added_line_end_does_not_with_or_without_a_crash() {
    let cases: [(&[u8], &[u8], bool); 9] = [
        (b"A1", b"A1\n", false),
        (b"A1", b"A1 \r\n", false),
        (b"A1", b"A1\0", false),
        (b"A1\n", b"A1\n# sent\n", false),
        (b"A\x001\0", b"A\x001\0\r\0\n\0", false),
        (b"\0A\x001", b"\0A\x001\0\n", false),
        (b"A1", b"A10", true),
        (b"A1\n", b"B2\n", true),
        (b"A1\n", b"", true),
    ];
    for (played, later, goes_back) in cases {
        for crashes in [false, true] {
            let mailbox = Mailbox::new();
            let mut staging = mailbox.start(0);
            let name = mailbox.answer(&mut staging, played);
            staging.mark_committed(mailbox.now);
            mailbox.write(&format!(".staging/{name}"), later);
            if crashes {
                drop(staging);
                staging = mailbox.start(2);
            }
            staging.retire_all(&mailbox.folders.requests, mailbox.now);
            assert_eq!(
                mailbox.read("in/a.in").as_deref(),
                goes_back.then_some(later),
                "{later:?}"
            );
        }
    }
}

#[test]
fn a_reply_that_a_power_cut_damaged_and_that_has_no_receipt_is_reported_and_never_published() {
    for damaged in [&b""[..], b"\0\0\0\0\0\0", b"rep"] {
        let mailbox = Mailbox::new();
        mailbox.answer(&mut mailbox.start(0), b"A1\n");
        mailbox.write(".staging/2-a.out", damaged);
        let mut staging = mailbox.start(2);
        staging.catch_up(&[], &mailbox.folders, |_| true).unwrap();
        staging.publish(&mailbox.folders.replies).unwrap();
        assert_eq!(mailbox.read("out/a.out"), None);
        assert_eq!(staging.notices, [Notice::ReplyLost("a.out".into())]);
    }
}

#[test]
fn claims_without_a_fingerprint_from_earlier_releases_are_understood() {
    let mailbox = Mailbox::new();
    mailbox.start(0);
    mailbox.write(".staging/3-a-b.in", b"answered\n");
    mailbox.write(".staging/5-c.in", b"interrupted\n");
    let mut staging = mailbox.start(4);
    staging.retire_all(&mailbox.folders.requests, mailbox.now);
    assert_eq!(
        (mailbox.read(".staging/3-a-b.in"), mailbox.read("in/a-b.in")),
        (None, None)
    );
    assert_eq!(staging.take_interrupted().unwrap().file, "c.in");
}

#[test]
fn a_crash_between_linking_a_reply_and_removing_it_neither_loses_nor_doubles_it() {
    for player in ["waits", "is reading", "thinks, then asks again"] {
        let mailbox = Mailbox::new();
        let replies = &mailbox.folders.replies;
        let start = |committed| {
            let mut staging = mailbox.start(committed);
            staging.links = Links::open(&staging.folder);
            staging.withhold_doubtful_replies(replies, mailbox.now);
            staging
        };
        mailbox.answer(&mut start(0), b"A1\n");
        mailbox.write(".staging/links/2-a.out", b"reply\n");
        if player == "is reading" {
            mailbox.write("out/a.out", b"reply\n");
        }
        let mut staging = start(2);
        replies.remove("a.out").unwrap();
        staging.release_replies(mailbox.now);
        staging.publish(replies).unwrap();
        assert_eq!(mailbox.read("out/a.out"), None);
        assert_eq!(staging.withholds_a_reply(), player != "is reading");

        if player == "thinks, then asks again" {
            staging.remove_reply("a.out", replies);
        }
        staging.tidy_links(replies);
        staging.release_replies(mailbox.now + TIME_TO_ASK_AGAIN);
        staging.publish(replies).unwrap();
        assert_eq!(
            mailbox.read("out/a.out"),
            (player == "waits").then(|| b"reply\n".into())
        );

        mailbox.folders.replies.remove("a.out").unwrap();
        staging.tidy_links(&mailbox.folders.replies);
        assert_eq!(
            (
                mailbox.read(".staging/2-a.out"),
                mailbox.read(".staging/links/2-a.out")
            ),
            (None, None)
        );
    }
}
