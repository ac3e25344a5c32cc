//! From the lobby to a battle.

use battleship_engine::{BySide, Dice, Fleet, Game, Side};

use super::{Battle, LobbyPlayer, Occupant, Opponent, Referee, RowId, bot_name};
use crate::log::LogLine;

/// One side of a battle that is about to begin.
pub(super) struct ReadySide {
    pub(super) name: String,
    pub(super) fleet: Fleet,
    pub(super) occupant: Occupant,
}

impl Referee {
    /// Begins a battle for a player whose fleet is complete, or leaves it waiting.
    pub(super) fn find_opponent(&mut self, number: u64) {
        let Some(newcomer) = self.lobby.get(&number) else {
            return;
        };
        if !self.meets_whoever_comes(newcomer) {
            self.summon_for_the_lobby(number);
        } else if let Some(bot) = self.bot_for(newcomer) {
            self.pair_with_a_bot(number, bot);
        } else if let Some(other) = self.waiting.insert(newcomer.match_key.clone(), number) {
            self.pair(number, other);
        }
    }

    /// `false` if it waits for its stand-in, or for the next round.
    pub(super) fn meets_whoever_comes(&self, player: &LobbyPlayer) -> bool {
        player.stand_in.is_none() && !(self.counters.rounds.is_some() && player.asks_for_nobody())
    }

    fn bot_for(&self, newcomer: &LobbyPlayer) -> Option<Opponent> {
        let mailbox = newcomer.player.identity.mailbox();
        let on_the_free_side = |level| Opponent {
            level,
            side: mailbox.seat().map_or(Side::Second, Side::other),
        };
        let of_laptops = mailbox.laptop().and(self.settings.opponent_of_laptops);
        let usual = self.settings.opponent.or(of_laptops.map(on_the_free_side));
        (newcomer.opponent.map(on_the_free_side))
            .or(usual.filter(|_| newcomer.match_key.is_empty()))
    }

    pub(super) fn pair_with_a_bot(&mut self, number: u64, opponent: Opponent) {
        let Some(seed) = self.lobby.get(&number).map(|waiting| waiting.seed) else {
            return;
        };
        if let Some(player) = self.take_from_the_lobby(number) {
            let bot = self.bot_contender(opponent, seed, &player.name);
            self.begin(BySide::facing(opponent.side, bot, player));
        }
    }

    /// The earlier handshake fires first, unless they have seats.
    pub(super) fn pair(&mut self, number: u64, other: u64) {
        let by_handshake = if number < other {
            Side::First
        } else {
            Side::Second
        };
        let seat = self.lobby[&number].player.identity.mailbox().seat();
        if let (Some(one), Some(other)) = (
            self.take_from_the_lobby(number),
            self.take_from_the_lobby(other),
        ) {
            self.begin(BySide::facing(seat.unwrap_or(by_handshake), one, other));
        }
    }

    pub(super) fn leave_lobby(&mut self, number: u64) -> Option<LobbyPlayer> {
        let lobby_player = self.lobby.remove(&number)?;
        if self.waiting.get(&lobby_player.match_key) == Some(&number) {
            self.waiting.remove(&lobby_player.match_key);
        }
        self.touch(RowId::LobbyPlayer(number));
        Some(lobby_player)
    }

    pub(super) fn take_from_the_lobby(&mut self, number: u64) -> Option<ReadySide> {
        let mut lobby_player = self.leave_lobby(number)?;
        lobby_player.player.since = self.now.game_time;
        Some(ReadySide {
            name: lobby_player.player.team.clone(),
            fleet: self.fleet_of(&lobby_player),
            occupant: Occupant::Team(lobby_player.player.into()),
        })
    }

    fn bot_contender(
        &mut self,
        Opponent { level, side }: Opponent,
        players_seed: u64,
        team: &str,
    ) -> ReadySide {
        let mut dice = Dice::numbered(players_seed, 0);
        ReadySide {
            name: self.settings.seats[side]
                .team
                .clone()
                .unwrap_or_else(|| bot_name(level)),
            fleet: self
                .built_in_bot(level, team)
                .strategy()
                .fleet(&self.settings.rules, &mut dice),
            occupant: Occupant::Bot {
                level,
                seed: dice.seed(),
                thinking: false,
            },
        }
    }

    pub(super) fn begin(&mut self, BySide { first, second }: BySide<ReadySide>) {
        let names = BySide::new(first.name, second.name);
        if let Ok(game) = Game::new(names, BySide::new(first.fleet, second.fleet)) {
            self.open_battle(game, BySide::new(first.occupant, second.occupant));
        }
    }

    pub(super) fn open_battle(&mut self, game: Game, occupants: BySide<Occupant>) {
        let id = self.next_game_id();
        self.effects.log.push(LogLine::Begins {
            id,
            names: game.names().clone(),
        });
        self.seat(Battle {
            id,
            started: self.now.unix,
            game,
            occupants,
        });
    }

    pub(super) fn next_game_id(&mut self) -> u64 {
        self.counters.games += 1;
        self.effects.counters_changed = true;
        self.counters.games
    }
}
