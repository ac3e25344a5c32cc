//! Clocks and limits, on a virtual clock. The rest is tested through the real binary.

use std::time::Duration;

use battleship_engine::{Rules, Turns};
use battleship_lang::Lang;
use battleship_protocol::{Dialect, Format, ParsedRequest, Token};

use super::{Credentials, Incoming, MailboxId, Past, Referee, Saved, Settings};
use crate::clock::Now;

/// The nth player's token is `n`.
struct Numbered;

impl Credentials for Numbered {
    fn issue(&self, _: &Referee, _: MailboxId, number: u64) -> (Token, u64) {
        (Token::new(&number.to_string()), number)
    }

    fn past(&self, _: &Token) -> Option<Past> {
        None
    }
}

fn referee(turns: Turns) -> Referee {
    let move_timeout = Some(Duration::from_secs(10));
    let wait_timeout = Some(Duration::from_secs(100));
    let settings = Settings {
        move_timeout,
        wait_timeout,
        max_players: 2,
        ..Settings::new(Rules::default().with_turns(turns))
    };
    Referee::new(settings, Saved::default())
}

impl Referee {
    /// All the replies that a request at second `at` brings about.
    fn ask(&mut self, at: u64, name: &str, body: &str) -> String {
        let incoming = Incoming {
            mailbox: MailboxId::Shared,
            name: name.into(),
            parsed: ParsedRequest::of(body.as_bytes()),
        };
        self.receive(
            Now {
                game_time: at * 1000,
                unix: 0,
            },
            incoming,
            &Numbered,
        );
        self.replies()
    }

    fn replies(&mut self) -> String {
        let replies = self.take_effects().replies;
        replies
            .iter()
            .map(|outgoing| {
                outgoing
                    .reply
                    .print(Format::Text, Dialect::Standard, Lang::ENGLISH)
            })
            .collect()
    }

    fn enter(&mut self, at: u64, number: u64) {
        self.ask(at, "x", &format!("HANDSHAKE=Team {number}"));
        self.ask(at, "x", &format!("TOKEN={number}\nPLACEFLEET=RANDOM"));
    }
}

#[test]
fn only_an_accepted_ship_restarts_the_clock() {
    let mut referee = referee(Turns::Alternate);
    referee.ask(0, "a", "HANDSHAKE=Ana");
    referee.ask(3, "a", "TOKEN=1\nSTATE");
    referee.ask(4, "a", "TOKEN=1\nPLACEFLEET=A-J1-H");
    assert_eq!(referee.next_deadline(), Some(10_000));
    referee.ask(5, "a", "TOKEN=1\nPLACEFLEET=A-A1-H");
    assert_eq!(referee.next_deadline(), Some(15_000));
}

#[test]
fn both_players_can_read_the_clock_that_runs() {
    let mut referee = referee(Turns::Alternate);
    let clock = |referee: &mut Referee, at, token| {
        let reply = referee.ask(at, "x", &format!("TOKEN={token}\nSTATE=CLOCK"));
        let seconds = reply.split_once("SECONDS_LEFT=").unwrap().1;
        seconds.lines().next().unwrap().parse::<u64>().unwrap()
    };
    referee.enter(0, 1);
    assert_eq!(clock(&mut referee, 30, 1), 70);
    referee.enter(50, 2);
    assert_eq!([1, 2].map(|token| clock(&mut referee, 53, token)), [7, 7]);
    assert!(!referee.ask(54, "x", "TOKEN=1\nSTATE").contains("SECONDS"));
}

#[test]
fn a_withdrawal_that_comes_too_late_gives_no_game_up() {
    let mut referee = referee(Turns::Alternate);
    referee.enter(0, 1);
    referee.ask(1, "x", "TOKEN=1\nSURRENDER=IF-WAITING");
    assert_eq!(referee.next_deadline(), None);
    referee.enter(2, 2);
    referee.enter(2, 3);
    let state = referee.ask(3, "x", "TOKEN=2\nSTATE");
    assert_eq!(
        referee.ask(3, "x", "TOKEN=2\nSURRENDER=IF-WAITING"),
        state.replacen("STATE", "SURRENDER", 1)
    );
    assert_eq!(referee.next_deadline(), Some(12_000));
}

#[test]
fn waiting_for_the_other_costs_no_time() {
    let mut referee = referee(Turns::Alternate);
    referee.enter(0, 1);
    assert_eq!(referee.next_deadline(), Some(100_000));
    referee.enter(50, 2);
    assert_eq!(referee.next_deadline(), Some(60_000));
    referee.ask(59, "a", "TOKEN=1\nATTACK=A1");
    assert_eq!(referee.ask(60, "a", "TOKEN=1\nATTACK=A2"), "");

    referee.expire(
        Now {
            game_time: 68_999,
            unix: 0,
        },
        68_999,
    );
    assert_eq!(referee.replies(), "");
    referee.expire(
        Now {
            game_time: 69_000,
            unix: 0,
        },
        69_000,
    );
    assert!(
        referee
            .replies()
            .contains("WINNER\nRESULT=WIN\nREASON=TIMEOUT")
    );
    assert_eq!(
        (
            referee.next_deadline(),
            referee.player_count(),
            referee.holders.len()
        ),
        (None, 0, 0)
    );
}

#[test]
fn under_free_turns_both_clocks_run() {
    let mut referee = referee(Turns::Free);
    referee.enter(0, 1);
    assert!(
        referee
            .ask(0, "a", "TOKEN=1\nATTACK=A1")
            .contains("NO OPPONENT")
    );
    referee.enter(0, 2);
    referee.ask(9, "a", "TOKEN=1\nATTACK=A1");
    assert_eq!(referee.next_deadline(), Some(10_000));
}

#[test]
fn players_and_held_requests_have_limits() {
    let mut referee = referee(Turns::Alternate);
    referee.enter(0, 1);
    referee.enter(0, 2);
    assert!(referee.ask(0, "x", "HANDSHAKE=Third").contains("TOO MANY"));
    for number in 0..256 {
        assert_eq!(referee.ask(0, &number.to_string(), "TOKEN=2\nWAIT"), "");
    }
    assert!(referee.ask(0, "more", "TOKEN=2\nWAIT").contains("TOO MANY"));
    assert_eq!(
        referee
            .ask(0, "a", "TOKEN=1\nATTACK=A1")
            .matches("YOUR TURN")
            .count(),
        256
    );
    assert!(
        referee.ask(0, "x", "HANDSHAKE=Team 2").contains("ACCEPTED"),
        "a restart needs no room"
    );
}

#[test]
fn a_wish_for_an_opponent_that_cannot_be_met_is_refused_with_the_way_out() {
    let mut referee = referee(Turns::Alternate);
    for (request, advice) in [
        (
            "HANDSHAKE=Ana\nOPPONENT=Beto",
            "choose among random, starter",
        ),
        ("HANDSHAKE=Ana\nOPPONENT=hunter\nMATCH=final", "remove one"),
        ("TOKEN=1\nSTATE\nOPPONENT=hunter", "only with HANDSHAKE"),
        ("HANDSHAKE=Ana\nOPONENTE=hunter", "OPPONENT"),
    ] {
        let reply = referee.ask(0, "x", request);
        assert!(
            reply.contains("MALFORMED") && reply.contains(advice),
            "{reply}"
        );
    }
}

#[test]
fn only_so_many_players_at_a_time_can_have_a_bot_that_learns() {
    let mut referee = Referee::new(Settings::new(Rules::default()), Saved::default());
    let mut is_let_in = |number: usize, level: &str| {
        referee
            .ask(
                0,
                &number.to_string(),
                &format!("HANDSHAKE={number}\nOPPONENT={level}"),
            )
            .contains("ACCEPTED")
    };
    assert_eq!(
        (0..300)
            .filter(|&number| is_let_in(number, "admiral"))
            .count(),
        200
    );
    assert!(is_let_in(300, "expert") && is_let_in(0, "learner"));
}
