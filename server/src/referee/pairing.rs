//! From the lobby to a table.

use battleship_bots::Bot;
use battleship_engine::{BySide, Dice, Fleet, Game, Side};

use super::{Entrant, Occupant, Opponent, Referee, Table, Unit};

struct Contender {
    name: String,
    fleet: Fleet,
    occupant: Occupant,
}

impl Referee {
    /// Begins a battle for an entrant whose fleet is complete, or leaves it waiting.
    pub(super) fn find_opponent(&mut self, number: u64) -> Option<()> {
        let entrant = self.lobby.get(&number)?;
        if let Some(opponent) = self.settings.opponent.filter(|_| entrant.room.is_empty()) {
            let house = self.house(opponent, entrant.seed);
            let team = self.contender(number)?;
            return self.begin(BySide::facing(opponent.side, house, team));
        }
        let Some(other) = self.waiting.insert(entrant.room.clone(), number) else { return Some(()) };
        let by_handshake = if number < other { Side::First } else { Side::Second };
        let side = entrant.player.identity.desk().seat().unwrap_or(by_handshake);
        let (own, other) = (self.contender(number)?, self.contender(other)?);
        self.begin(BySide::facing(side, own, other))
    }

    pub(super) fn leave_lobby(&mut self, number: u64) -> Option<Entrant> {
        let entrant = self.lobby.remove(&number)?;
        if self.waiting.get(&entrant.room) == Some(&number) {
            self.waiting.remove(&entrant.room);
        }
        self.touch(Unit::Entrant(number));
        Some(entrant)
    }

    fn contender(&mut self, number: u64) -> Option<Contender> {
        let mut entrant = self.leave_lobby(number)?;
        entrant.player.since = self.now.served;
        Some(Contender {
            name: entrant.player.team.clone(),
            fleet: self.fleet_of(&entrant),
            occupant: Occupant::Team(entrant.player.into()),
        })
    }

    fn house(&self, Opponent { mut level, side }: Opponent, players_seed: u64) -> Contender {
        let mut dice = Dice::numbered(players_seed, 0);
        Contender {
            name: self.settings.seats[side].team.clone().unwrap_or_else(|| format!("House ({level})")),
            fleet: level.place(&self.settings.rules, &mut dice),
            occupant: Occupant::House { level, seed: dice.seed(), thinking: false },
        }
    }

    fn begin(&mut self, BySide { first, second }: BySide<Contender>) -> Option<()> {
        self.counters.games += 1;
        self.effects.counters_changed = true;
        let id = self.counters.games;
        self.effects.log.push(format!("game {id} begins: {} against {}", first.name, second.name));
        let game =
            Game::new(BySide::new(first.name, second.name), BySide::new(first.fleet, second.fleet)).ok()?;
        self.seat(Table {
            id,
            started: self.now.unix,
            game,
            occupants: BySide::new(first.occupant, second.occupant),
        });
        Some(())
    }
}
