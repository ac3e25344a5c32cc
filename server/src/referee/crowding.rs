//! Making room on a full server when one team has taken it, as a program that shakes hands in a loop does.

use battleship_engine::{Reason, Side};

use super::{PlayerLocation, Referee};
use crate::log::LogLine;

/// A team gives up a place only to one that has at least this many fewer.
const UNFAIR_LEAD: usize = 3;

impl Referee {
    /// Withdraws an idle player of the team that has the most. Returns whether there was one.
    pub(super) fn make_room_for(&mut self, newcomer: &str) -> bool {
        let Some((team, &count)) = self
            .team_sizes
            .iter()
            .max_by_key(|&(team, count)| (count, team))
        else {
            return false;
        };
        let team = team.clone();
        if count < UNFAIR_LEAD {
            return false;
        }
        if self.crowding_team.replace(team.clone()).as_ref() != Some(&team) {
            self.effects.warnings.push(LogLine::Crowded {
                team: team.clone(),
                count,
            });
        }
        if count < self.team_sizes.get(newcomer).unwrap_or(&0) + UNFAIR_LEAD {
            return false;
        }
        let Some(idle) = self.oldest_idle_player(&team) else {
            return false;
        };
        self.forfeit(idle, Reason::Withdrawn);
        true
    }

    /// One without an opponent, or else one in whose battle nobody has fired. No battle is ever cut short.
    fn oldest_idle_player(&self, team: &str) -> Option<PlayerLocation> {
        let in_lobby = self
            .lobby
            .values()
            .filter(|waiting| waiting.player.team == team);
        if let Some(number) = in_lobby.map(|waiting| waiting.number).min() {
            return Some(PlayerLocation::Lobby(number));
        }
        let unplayed = self
            .battles
            .values()
            .filter(|battle| battle.game.history().is_empty());
        let seats = unplayed.flat_map(|battle| Side::BOTH.map(|side| (battle, side)));
        let (battle, side) = seats
            .filter(|(battle, side)| {
                battle
                    .player(*side)
                    .is_some_and(|player| player.team == team)
            })
            .min_by_key(|(battle, _)| battle.id)?;
        Some(PlayerLocation::Battle(battle.id, side))
    }
}
