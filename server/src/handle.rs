//! The way to a running server from other threads.

use std::sync::mpsc::Sender;

use battleship_lang::Text;
use battleship_mailbox::Waker;
use battleship_protocol::Token;
use battleship_protocol::relay::{Parcel, ReturnParcel};
use battleship_store::{StoredGame, TeamId};

use crate::{Doing, LaptopId, RoundsOrder, StandIn, StandInNews};

/// A server that has stopped drops what it is sent, and calls nothing back.
#[derive(Clone)]
pub struct Handle {
    pub(crate) commands: Sender<Command>,
    pub(crate) wake: Waker,
}

pub(crate) enum Command {
    Exchange(Box<Exchange>),
    Look(Box<dyn FnOnce(LabView) + Send>),
    Rounds(RoundsOrder),
    StandIns(Vec<StandIn>),
    StandInNews(Token, StandInNews),
    Duel(Box<StoredGame>),
}

/// A laptop's parcel, and the way back.
pub struct Exchange {
    pub caller: Caller,
    pub parcel: Parcel,
    pub answer: Answer,
}

pub type Answer = Box<dyn FnOnce(Result<ReturnParcel, LaptopRefusal>) + Send>;

/// Who has sent a parcel, as the web server has found out.
#[derive(Debug, Clone)]
pub struct Caller {
    /// The id follows from the parcel's secret.
    pub laptop: LaptopId,
    /// On a class's site, stands for the link that it came with.
    pub link: Option<String>,
    /// The name of its players, whatever their handshakes say.
    pub name: Option<String>,
    pub team: Option<TeamId>,
}

#[derive(Debug)]
pub enum LaptopRefusal {
    /// The server knows so many already. The laptop may try again later.
    TooManyLaptops(usize),
    UnknownOpponent(Text),
}

/// Who is there just now.
#[derive(Debug)]
pub struct LabView {
    /// Each connected laptop's name, if it has one yet, and what it is doing.
    pub laptops: Vec<(Option<String>, Option<Doing>)>,
    pub next_round: Option<NextRound>,
    pub has_stand_ins: bool,
}

#[derive(Debug)]
pub struct NextRound {
    pub number: u64,
    pub seconds_left: u64,
    pub with_absent_teams: bool,
}

impl Handle {
    pub fn exchange(&self, exchange: Exchange) {
        self.send(Command::Exchange(exchange.into()));
    }

    pub fn look(&self, show: impl FnOnce(LabView) + Send + 'static) {
        self.send(Command::Look(Box::new(show)));
    }

    pub fn order_rounds(&self, order: RoundsOrder) {
        self.send(Command::Rounds(order));
    }

    /// Says which programs the host can run from now on.
    pub fn set_stand_ins(&self, stand_ins: Vec<StandIn>) {
        self.send(Command::StandIns(stand_ins));
    }

    pub(crate) fn send(&self, command: Command) {
        let _ = self.commands.send(command);
        (self.wake)();
    }
}
