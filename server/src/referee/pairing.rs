//! From the lobby to a battle.

use battleship_engine::{BySide, Dice, Fleet, Game, Side};

use super::{Battle, LobbyPlayer, Occupant, Opponent, Referee, RowId, bot_name};
use crate::log::LogLine;

struct Contender {
    name: String,
    fleet: Fleet,
    occupant: Occupant,
}

impl Referee {
    /// Begins a battle for a player whose fleet is complete, or leaves it waiting.
    pub(super) fn find_opponent(&mut self, number: u64) {
        if let Some(contenders) = self.pair_up(number) {
            self.begin(contenders);
        }
    }

    /// Takes the player and its opponent out of the lobby. `None` if it has to wait for one.
    fn pair_up(&mut self, number: u64) -> Option<BySide<Contender>> {
        let newcomer = self.lobby.get(&number)?;
        let free_side = newcomer
            .player
            .identity
            .mailbox()
            .seat()
            .map_or(Side::Second, Side::other);
        let asked_for = newcomer.opponent.map(|level| Opponent {
            level,
            side: free_side,
        });
        if let Some(opponent) = asked_for.or(self
            .settings
            .opponent
            .filter(|_| newcomer.match_key.is_empty()))
        {
            let seed = newcomer.seed;
            let team = newcomer.player.team.clone();
            let bot = self.bot_contender(opponent, seed, &team);
            return Some(BySide::facing(opponent.side, bot, self.contender(number)?));
        }
        let other = self.waiting.insert(newcomer.match_key.clone(), number)?;
        let by_handshake = if number < other {
            Side::First
        } else {
            Side::Second
        };
        let side = newcomer
            .player
            .identity
            .mailbox()
            .seat()
            .unwrap_or(by_handshake);
        Some(BySide::facing(
            side,
            self.contender(number)?,
            self.contender(other)?,
        ))
    }

    pub(super) fn leave_lobby(&mut self, number: u64) -> Option<LobbyPlayer> {
        let lobby_player = self.lobby.remove(&number)?;
        if self.waiting.get(&lobby_player.match_key) == Some(&number) {
            self.waiting.remove(&lobby_player.match_key);
        }
        self.touch(RowId::LobbyPlayer(number));
        Some(lobby_player)
    }

    fn contender(&mut self, number: u64) -> Option<Contender> {
        let mut lobby_player = self.leave_lobby(number)?;
        lobby_player.player.since = self.now.game_time;
        Some(Contender {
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
    ) -> Contender {
        let mut dice = Dice::numbered(players_seed, 0);
        Contender {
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

    fn begin(&mut self, BySide { first, second }: BySide<Contender>) {
        self.counters.games += 1;
        self.effects.counters_changed = true;
        let id = self.counters.games;
        let names = BySide::new(first.name, second.name);
        self.effects.log.push(LogLine::Begins {
            id,
            names: names.clone(),
        });
        let fleets = BySide::new(first.fleet, second.fleet);
        let Ok(game) = Game::new(names, fleets) else {
            return;
        };
        self.seat(Battle {
            id,
            started: self.now.unix,
            game,
            occupants: BySide::new(first.occupant, second.occupant),
        });
    }
}
