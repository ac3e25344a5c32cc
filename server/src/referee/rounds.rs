//! A lab's rounds. While they are on, a player that asks for nobody waits, and all who wait are paired at once, every minute.

use std::collections::HashSet;

use battleship_bots::Level;
use battleship_engine::{BySide, Side};
use battleship_store::TeamId;
use serde::Deserialize;

use super::state::Rounds;
use super::{LaptopId, LobbyPlayer, Opponent, Referee, RowId, StandIn};
use crate::clock::{Millis, Now};

/// The projector shows a round's games in this time, and students start their programs again.
const BETWEEN_ROUNDS: Millis = 60_000;
/// It meets the odd one out, unless the server has a bot for everybody.
const SPARE_OPPONENT: Level = Level::Hunter;

/// What the teacher asks. Each can be repeated to no effect.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(tag = "order", rename_all = "lowercase")]
pub enum RoundsOrder {
    Start {
        with_absent_teams: bool,
    },
    /// Play the round with this number now, if it is the next.
    Play {
        round: u64,
    },
    Stop,
}

/// Who is behind a player or a stand-in. Nobody is paired with themselves.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Entrant {
    Team(TeamId),
    Laptop(LaptopId),
    Named(String),
}

enum Entry {
    LobbyPlayer(u64),
    StandIn(StandIn),
}

impl Entrant {
    fn behind(LobbyPlayer { player, number, .. }: &LobbyPlayer) -> Self {
        let laptop = player.identity.mailbox().laptop().map(Self::Laptop);
        let known = player.remarks.team.map(Self::Team).or(laptop);
        // In the shared mailbox, two players of one name may be anybody's.
        known.unwrap_or_else(|| Self::Named(format!("{} {number}", player.team)))
    }

    fn with(&self, other: &Self) -> [Self; 2] {
        [self.min(other).clone(), self.max(other).clone()]
    }
}

impl Referee {
    /// Only the players of the `connected` laptops are paired, and those of the server's own mailbox.
    pub(crate) fn order_rounds(
        &mut self,
        now: Now,
        order: RoundsOrder,
        connected: &HashSet<LaptopId>,
    ) {
        self.now = now;
        self.effects.counters_changed = true;
        match (order, &mut self.counters.rounds) {
            (RoundsOrder::Start { with_absent_teams }, Some(rounds)) => {
                rounds.with_absent_teams = with_absent_teams
            }
            (RoundsOrder::Start { with_absent_teams }, None) => {
                self.waiting.remove("");
                self.counters.rounds = Some(Rounds {
                    played: 0,
                    next_at: now.game_time + BETWEEN_ROUNDS,
                    with_absent_teams,
                });
            }
            (RoundsOrder::Play { round }, Some(rounds)) if round == rounds.played + 1 => {
                rounds.next_at = now.game_time + BETWEEN_ROUNDS;
                let rounds = Rounds {
                    played: round,
                    ..*rounds
                };
                // A round that nobody is there for keeps its number.
                if !self.entries(rounds, connected).is_empty() {
                    self.counters.rounds = Some(rounds);
                    self.play_round(rounds, connected);
                }
            }
            (RoundsOrder::Stop, Some(_)) => {
                self.counters.rounds = None;
                for number in self.waiting_for_a_round() {
                    self.find_opponent(number);
                }
            }
            (RoundsOrder::Play { .. } | RoundsOrder::Stop, _) => {}
        }
    }

    /// In the order of their handshakes.
    fn waiting_for_a_round(&self) -> Vec<u64> {
        let waiting = self
            .lobby
            .values()
            .filter(|waiting| waiting.ready && waiting.asks_for_nobody());
        let mut numbers = Vec::from_iter(waiting.map(|waiting| waiting.number));
        numbers.sort_unstable();
        numbers
    }

    fn entries(&self, rounds: Rounds, connected: &HashSet<LaptopId>) -> Vec<(Entrant, Entry)> {
        let is_there = |waiting: &&LobbyPlayer| {
            let laptop = waiting.player.identity.mailbox().laptop();
            laptop.is_none_or(|laptop| connected.contains(&laptop))
        };
        let players = self
            .waiting_for_a_round()
            .into_iter()
            .map(|number| &self.lobby[&number]);
        let players = players
            .filter(is_there)
            .map(|waiting| (Entrant::behind(waiting), Entry::LobbyPlayer(waiting.number)));
        let present: HashSet<TeamId> = connected
            .iter()
            .filter_map(|&id| self.laptop(id)?.team)
            .collect();
        let absent = |stand_in: &StandIn| {
            let team = stand_in
                .team
                .filter(|team| rounds.with_absent_teams && !present.contains(team))?;
            Some((Entrant::Team(team), Entry::StandIn(stand_in.clone())))
        };
        let mut stand_ins = Vec::from_iter(self.settings.stand_ins.iter().filter_map(absent));
        // So that another one is left over each time.
        let shift = rounds.played as usize % stand_ins.len().max(1);
        stand_ins.rotate_left(shift);
        players.chain(stand_ins).collect()
    }

    /// Each in turn gets the one that it has met least often, and of those a player before a stand-in.
    fn play_round(&mut self, rounds: Rounds, connected: &HashSet<LaptopId>) {
        let mut unpaired = self.entries(rounds, connected);
        while !unpaired.is_empty() {
            let (entrant, entry) = unpaired.remove(0);
            let others = unpaired
                .iter()
                .enumerate()
                .filter(|(_, (other, _))| *other != entrant);
            let least_met =
                others.min_by_key(|(_, (other, _))| self.meetings.get(&entrant.with(other)));
            let partner = least_met
                .map(|(place, _)| place)
                .map(|place| unpaired.remove(place));
            if let Some((other, _)) = &partner {
                *self.meetings.entry(entrant.with(other)).or_default() += 1;
            }
            match (entry, partner.map(|(_, entry)| entry)) {
                (Entry::LobbyPlayer(one), Some(Entry::LobbyPlayer(other))) => self.pair(one, other),
                (Entry::LobbyPlayer(number), Some(Entry::StandIn(stand_in))) => {
                    self.lobby
                        .entry(number)
                        .and_modify(|waiting| waiting.stand_in = Some(stand_in));
                    self.touch(RowId::LobbyPlayer(number));
                    self.summon_for_the_lobby(number);
                }
                (Entry::LobbyPlayer(number), None) => {
                    let spare = Opponent {
                        level: SPARE_OPPONENT,
                        side: Side::Second,
                    };
                    self.pair_with_a_bot(number, self.settings.opponent.unwrap_or(spare));
                }
                (Entry::StandIn(first), Some(Entry::StandIn(second))) => {
                    self.effects.duels.push(BySide::new(first, second))
                }
                (Entry::StandIn(_), _) => {}
            }
        }
    }
}
