//! Placing the fleet, one request a ship.

use std::time::Instant;

use battleship_bots::Bot;
use battleship_engine::{Fleet, PlayerView, Rules, Ship};
use battleship_lang::Explain;
use battleship_protocol::{Body, Code, Order};

use super::{Halt, Session, refused};
use crate::Error;
use crate::event::Event;

/// A server that refuses this many ships has other rules than it said.
const MAX_REFUSED_SHIPS: usize = 100;

impl Session<'_> {
    pub(super) fn plan(&mut self, bot: &mut dyn Bot, rules: &Rules) -> Result<Vec<Ship>, Halt> {
        let fleet = match &self.team.fleet_text {
            Some(text) => battleship_engine::read_fleet(rules, text)
                .map_err(|error| error.explain(self.team.lang)),
            None => Fleet::of(rules, bot.place(rules, &mut self.dice).placements())
                .map_err(|error| error.explain(self.team.lang)),
        };
        Ok(fleet
            .map_err(Error::BadFleet)?
            .filled(&mut self.dice)
            .ships()
            .to_vec())
    }

    pub(super) fn place(&mut self, mut plan: Vec<Ship>) -> Result<(), Halt> {
        let mut fleet = self.view.fleet().clone();
        let mut refusals = Vec::new();
        while let Some(&ship) = plan.get(fleet.ships().len()) {
            match self.ask(Order::Place(ship.into()), Instant::now())? {
                Body::Placed { full, ships } => {
                    // A person playing the server may declare the fleet complete, and even say how it lies.
                    let told = ships.and_then(|ships| Fleet::of(fleet.rules(), ships).ok());
                    let ship = if told.is_some() {
                        None
                    } else {
                        fleet.place(ship.into()).ok()
                    };
                    fleet = told.unwrap_or(fleet);
                    self.view = PlayerView::new(fleet.clone());
                    (self.listener)(Event::Placed {
                        ship,
                        fleet: &fleet,
                    });
                    if full {
                        break;
                    }
                }
                Body::Rejected(rejection) if rejection.code() == Code::Full => break,
                Body::Rejected(rejection) => {
                    if matches!(rejection.code(), Code::BadToken | Code::NoHandshake)
                        || refusals.len() == MAX_REFUSED_SHIPS
                    {
                        return Err(refused(&rejection));
                    }
                    (self.listener)(Event::ShipRefused {
                        ship,
                        why: &rejection.to_string(),
                    });
                    refusals.push(ship);
                    plan[fleet.ships().len()] = self.elsewhere(&plan, ship, &refusals);
                }
                Body::Over { verdict, .. } => return Err(Halt::Over(verdict)),
                Body::Welcome { .. } | Body::Fired(_) | Body::State(..) => {}
            }
        }
        Ok(())
    }

    /// Another place for `ship` that leaves the rest of the plan as it is.
    fn elsewhere(&mut self, plan: &[Ship], ship: Ship, refusals: &[Ship]) -> Ship {
        let rules = self.view.rules();
        let others = Fleet::of(
            rules,
            plan.iter()
                .filter(|&&other| other != ship)
                .map(|&other| other.into()),
        );
        let is_free = |spot: &Ship| {
            !refusals.contains(spot)
                && others
                    .as_ref()
                    .is_ok_and(|others| others.check((*spot).into()).is_ok())
        };
        let spots: Vec<Ship> = rules
            .kind(ship.letter())
            .into_iter()
            .flat_map(|kind| rules.positions(kind))
            .filter(is_free)
            .collect();
        self.dice.pick(&spots).unwrap_or(ship)
    }
}
