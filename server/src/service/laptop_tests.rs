//! Laptops, rounds and stand-ins, on a real store and a virtual clock.

use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use battleship_engine::{Coord, Dice, Ending, Fleet, Move, Reason, Rules, Side, Turns};
use battleship_mailbox::portable_watcher;
use battleship_protocol::relay::{Errand, OutChange, Parcel, RelayedRequest, ReturnParcel, Wishes};
use battleship_protocol::{Dialect, Token};
use battleship_store::{Listing, Remarks, StoreReader, TeamId};
use tempfile::TempDir;

use super::Service;
use super::laptop_mailbox::MOST_UNCONFIRMED;
use super::laptops::{MOST_LAPTOPS, MOST_LAPTOPS_OF_A_LINK};
use crate::handle::Command;
use crate::{
    Caller, Config, Effects, Exchange, LaptopId, LaptopRefusal, Persistence, RoundsOrder, StandIn,
    StandInNews,
};

const GAMES_KEPT: u64 = 10;

struct Rig {
    service: Service,
    now: Instant,
    dir: TempDir,
    /// What the latest commit has done.
    effects: Effects,
}

#[derive(Clone)]
struct Laptop {
    caller: Caller,
    taken: u64,
    received: u64,
    token: String,
}

fn rules() -> Rules {
    Rules::default().with_turns(Turns::Alternate)
}

fn laptop(id: i64) -> Laptop {
    let caller = Caller {
        laptop: LaptopId(id),
        link: None,
        name: None,
        team: None,
    };
    Laptop {
        caller,
        taken: 0,
        received: 0,
        token: String::new(),
    }
}

fn laptop_of(team: usize, id: i64) -> Laptop {
    let mut laptop = laptop(id);
    laptop.caller.link = Some(team.to_string());
    laptop.caller.name = Some(format!("Team {team}"));
    laptop.caller.team = Some(TeamId(team));
    laptop
}

fn stand_in(team: usize) -> StandIn {
    StandIn {
        name: format!("Team {team}"),
        team: Some(TeamId(team)),
    }
}

impl Rig {
    fn start(dir: TempDir) -> Self {
        let mut config = Config::new(dir.path(), rules(), Dialect::Standard);
        config.poll = true;
        config.settings.stand_ins = (1..=5).map(stand_in).collect();
        config.settings.most_games_kept = Some(GAMES_KEPT);
        config.persistence = Persistence::Stored {
            state: dir.path().join("state"),
            fresh: false,
            sync: false,
        };
        let now = Instant::now();
        let service = Service::open(config, &mut *portable_watcher(), now).unwrap();
        let mut rig = Self {
            service,
            now,
            dir,
            effects: Effects::default(),
        };
        rig.commit();
        rig
    }

    fn new() -> Self {
        Self::start(TempDir::new().unwrap())
    }

    fn crash_and_restart(self) -> Self {
        let Self { service, dir, .. } = self;
        drop(service);
        Self::start(dir)
    }

    fn commit(&mut self) {
        self.effects = self.service.commit_and_publish(self.now).unwrap();
    }

    fn obey(&mut self, command: Command) {
        self.service.obey(command, self.now);
        self.commit();
    }

    /// The laptop does not note the answer, as if that were lost.
    fn post(&mut self, laptop: &Laptop, texts: &[&str]) -> Result<ReturnParcel, LaptopRefusal> {
        let request = |(text, number): (&&str, u64)| RelayedRequest {
            number,
            seat: None,
            name: format!("n{number}"),
            bytes: text.as_bytes().into(),
        };
        let parcel = Parcel {
            secret: String::new(),
            wishes: Wishes::default(),
            taken: laptop.taken,
            received: laptop.received,
            errand: Errand::Send(texts.iter().zip(laptop.taken + 1..).map(request).collect()),
        };
        let (answer, answered) = channel();
        let answer = Box::new(move |result| answer.send(result).unwrap());
        self.obey(Command::Exchange(Box::new(Exchange {
            caller: laptop.caller.clone(),
            parcel,
            answer,
        })));
        answered.try_recv().unwrap()
    }

    /// All the replies that are new for the laptop.
    fn ask(&mut self, laptop: &mut Laptop, text: &str) -> String {
        let parcel = self
            .post(laptop, &[&format!("{}\n{text}\n", laptop.token)])
            .unwrap();
        laptop.taken = parcel.taken;
        laptop.received = parcel
            .deliveries
            .last()
            .map_or(laptop.received, |last| last.number);
        let text = |change| {
            if let OutChange::Reply { text, .. } = change {
                text
            } else {
                String::new()
            }
        };
        parcel
            .deliveries
            .into_iter()
            .map(|delivery| text(delivery.change))
            .collect()
    }

    fn enter(&mut self, mut laptop: Laptop, more: &str) -> Laptop {
        laptop.token.clear();
        let welcome = self.ask(&mut laptop, &format!("HANDSHAKE=Ana\n{more}"));
        laptop.token = welcome
            .lines()
            .rfind(|line| line.starts_with("TOKEN="))
            .unwrap()
            .into();
        self.ask(&mut laptop, "PLACEFLEET=RANDOM");
        laptop
    }

    fn opponent_of(&mut self, laptop: &mut Laptop) -> String {
        let state = self.ask(laptop, "STATE");
        state
            .lines()
            .find_map(|line| line.strip_prefix("OPPONENT="))
            .unwrap_or_default()
            .into()
    }

    fn tell(&mut self, opponent: &Laptop, news: StandInNews) {
        self.obey(Command::StandInNews(
            Token::new(&opponent.token["TOKEN=".len()..]),
            news,
        ));
    }

    fn play_round(&mut self, round: u64) {
        self.obey(Command::Rounds(RoundsOrder::Play { round }));
    }
}

#[test]
fn a_parcel_that_is_sent_again_after_a_crash_is_played_once_and_gets_the_same_reply() {
    let mut rig = Rig::new();
    let first = rig.post(&laptop(1), &["HANDSHAKE=Ana"]).unwrap();
    let mut rig = rig.crash_and_restart();
    let second = rig.post(&laptop(1), &["HANDSHAKE=Ana"]).unwrap();
    assert_eq!(
        (first.deliveries.len(), second.taken, second.had_forgotten),
        (1, 1, false)
    );
    assert_eq!(first.deliveries, second.deliveries);
    assert_eq!(rig.service.referee().counters().players, 1);
}

#[test]
fn a_laptop_that_knows_more_than_the_store_is_told_so_and_goes_on() {
    let mut ana = Rig::new().enter(laptop(1), "");
    let mut other = Rig::new();
    assert!(other.post(&ana, &[]).unwrap().had_forgotten);
    assert!(other.ask(&mut ana, "STATE").contains("BAD TOKEN"));
}

#[test]
fn a_token_is_of_no_use_on_another_laptop() {
    let mut rig = Rig::new();
    let token = rig.enter(laptop(1), "").token;
    assert!(
        rig.ask(&mut Laptop { token, ..laptop(2) }, "STATE")
            .contains("BAD TOKEN")
    );
}

#[test]
fn a_laptop_that_confirms_nothing_is_held_back_and_loses_nothing() {
    let mut rig = Rig::new();
    let mut deaf = laptop(1);
    for _ in 0..10 {
        deaf.taken = rig.post(&deaf, &["STATE"; 32]).unwrap().taken;
    }
    assert_eq!(deaf.taken, MOST_UNCONFIRMED as u64);
    assert!(
        rig.ask(&mut laptop(2), "HANDSHAKE=Beto")
            .contains("ACCEPTED")
    );
    deaf.received = deaf.taken;
    assert!(rig.ask(&mut deaf, "HANDSHAKE=Ana").contains("ACCEPTED"));
}

#[test]
fn a_flood_of_laptops_or_of_handshakes_costs_nobody_else_a_game() {
    let mut rig = Rig::new();
    let mut ana = rig.enter(laptop(-1), "");
    let mut looping = laptop(-2);
    for _ in 0..100 {
        rig.ask(&mut looping, "HANDSHAKE=Ana");
    }
    for id in 0..2 * MOST_LAPTOPS as i64 {
        rig.post(&laptop(id), &[]).unwrap();
    }
    assert_eq!(
        (
            rig.service.laptops.mailboxes.len(),
            rig.service.referee().player_count()
        ),
        (MOST_LAPTOPS, 65)
    );
    assert!(rig.ask(&mut ana, "STATE").contains("WAITING"));
}

#[test]
fn a_link_has_eight_laptops_and_one_that_has_gone_makes_way() {
    let mut rig = Rig::new();
    for id in 0..MOST_LAPTOPS_OF_A_LINK as i64 {
        rig.ask(&mut laptop_of(1, id), "HANDSHAKE=Ana");
    }
    assert!(matches!(
        rig.post(&laptop_of(1, 99), &[]),
        Err(LaptopRefusal::TooManyLaptops(8))
    ));
    assert!(rig.post(&laptop_of(2, 98), &[]).is_ok());
    rig.now += Duration::from_secs(30);
    assert!(rig.post(&laptop_of(1, 99), &[]).is_ok());
    assert_eq!(rig.crash_and_restart().service.referee().player_count(), 7);
}

#[test]
fn rounds_pair_those_who_have_met_least_and_never_teammates() {
    let mut rig = Rig::new();
    rig.obey(Command::Rounds(RoundsOrder::Start {
        with_absent_teams: false,
    }));
    let mut laptops = Vec::from_iter((1..=4).map(|team| laptop_of(team, team as i64)));
    let mut met = Vec::new();
    for round in 1..=3 {
        laptops = laptops
            .into_iter()
            .map(|laptop| rig.enter(laptop, ""))
            .collect();
        assert_eq!(rig.opponent_of(&mut laptops[0]), "");
        rig.play_round(round);
        met.push(rig.opponent_of(&mut laptops[0]));
    }
    assert_eq!(met, ["Team 2", "Team 3", "Team 4"]);

    let mut teammates = [10, 11].map(|id| rig.enter(laptop_of(9, id), ""));
    rig.play_round(3);
    assert_eq!(rig.opponent_of(&mut teammates[0]), "", "that round is over");
    rig.play_round(4);
    assert_eq!(
        teammates.each_mut().map(|laptop| rig.opponent_of(laptop)),
        ["Bot (hunter)"; 2]
    );
}

#[test]
fn rounds_outlive_a_restart_and_those_who_wait_meet_when_they_stop() {
    let mut rig = Rig::new();
    let mut early = rig.enter(laptop_of(1, 1), "");
    rig.obey(Command::Rounds(RoundsOrder::Start {
        with_absent_teams: false,
    }));
    rig.enter(laptop_of(2, 2), "");
    let mut rig = rig.crash_and_restart();
    assert_eq!(rig.opponent_of(&mut early), "");
    rig.obey(Command::Rounds(RoundsOrder::Stop));
    assert_eq!(rig.opponent_of(&mut early), "Team 2");
}

#[test]
fn a_round_comes_by_itself_and_absent_teams_play_with_their_versions() {
    let mut rig = Rig::new();
    rig.obey(Command::Rounds(RoundsOrder::Start {
        with_absent_teams: true,
    }));
    let waiting = rig.enter(laptop_of(1, 1), "");
    let began = rig.now;
    while rig.effects.summonses.is_empty() || rig.now == began {
        rig.now += Duration::from_secs(1);
        // Team 2 is there, with no program running.
        for laptop in [&waiting, &laptop_of(2, 2)] {
            rig.post(laptop, &[]).unwrap();
        }
        rig.service
            .run_due_timers(&mut *portable_watcher(), rig.now)
            .unwrap();
        rig.commit();
    }
    assert_eq!((rig.now - began).as_secs(), 60);
    let duel = &rig.effects.duels[0];
    let mut absent = [
        &rig.effects.summonses[0].1.stand_in,
        &duel.first,
        &duel.second,
    ]
    .map(|absent| absent.team.unwrap().0);
    absent.sort_unstable();
    assert_eq!(absent, [3, 4, 5]);
}

#[test]
fn a_stand_in_that_is_run_again_goes_on_from_its_first_fresh_shot() {
    let shot = |cell: &str| StandInNews::Fired(Move::Shot(cell.parse::<Coord>().unwrap()));
    let mut rig = Rig::new();
    let mut ana = rig.enter(laptop(1), "OPPONENT=team  2");
    assert!(!rig.effects.summonses[0].1.is_resumed);
    rig.tell(
        &ana,
        StandInNews::Placed(Fleet::random(&rules(), &mut Dice::seeded(1))),
    );
    rig.ask(&mut ana, "ATTACK=A1");
    rig.tell(&ana, shot("C3"));

    let mut rig = rig.crash_and_restart();
    assert!(rig.effects.summonses[0].1.is_resumed);
    let forfeit = Ending {
        winner: Some(Side::First),
        reason: Reason::Forfeit,
    };
    for news in [
        shot("C3"),
        shot("D4"),
        StandInNews::ended_unplayed(&rules(), forfeit, Remarks::default()),
    ] {
        rig.tell(&ana, news);
    }
    rig.ask(&mut ana, "ATTACK=A2");
    let state = rig.ask(&mut ana, "STATE");
    let incoming = state
        .lines()
        .find_map(|line| line.strip_prefix("INCOMING="))
        .unwrap();
    assert_eq!(
        Vec::from_iter(incoming.split(',').map(|shot| &shot[..2])),
        ["C3", "D4"]
    );
    assert!(
        state.contains("YOUR TURN"),
        "it fails only when its next shot is due"
    );
    assert!(rig.ask(&mut ana, "ATTACK=A3").contains("ACCEPTED"));
    assert!(rig.ask(&mut ana, "STATE").contains("RESULT=WIN"));
}

#[test]
fn only_the_latest_games_are_kept_where_that_is_asked_for() {
    let mut rig = Rig::new();
    let mut ana = laptop(1);
    for _ in 0..520 {
        ana = rig.enter(ana, "OPPONENT=random");
        rig.ask(&mut ana, "SURRENDER");
    }
    let kept = StoreReader::open(&rig.dir.path().join("state"))
        .unwrap()
        .list(Listing::ALL)
        .unwrap();
    assert_eq!((kept[0].id, kept.len() as u64), (520, GAMES_KEPT + 20));
}
