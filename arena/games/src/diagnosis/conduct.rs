//! What one program has sent and been told during one game.

use std::collections::HashSet;

use battleship_engine::{Aim, Coord, Grid};
use battleship_findings::{Finding, SentRequest};
use battleship_protocol::{
    Action, Body, Code, Order, ParsedRequest, Rejection, Reply, Request, Spelling,
};
use battleship_server::{Observation, ReplyState};
use battleship_store::Remarks;

/// A finding names no more cells than this.
const CELLS_KEPT: usize = 10;

/// Of the places that it has aimed at. The largest board has 676.
const AIMS_KEPT: usize = 2000;
/// So many shots in a row at places that it has tried before show that it is going round in circles.
const SHOTS_IN_A_RUT: u32 = 3;

pub(crate) struct SeenRequest {
    /// The NAME of `NAME.in`.
    name: String,
    /// Its action and value, and never its token.
    line: Option<String>,
    /// The NAME of its reply, once it has one.
    pub(crate) reply_name: Option<String>,
}

impl SeenRequest {
    pub(super) fn quoted(&self) -> SentRequest {
        SentRequest::new(
            &self.name,
            self.line.clone(),
            self.reply_name.as_ref().unwrap_or(&self.name),
        )
    }
}

pub(crate) struct Conduct {
    grid: Grid,
    pub(crate) has_shaken_hands: bool,
    pub(crate) knows_the_result: bool,
    /// The referee keeps none from before a handshake, or from a player that meets nobody.
    pub(crate) remarks: Remarks,
    pub(crate) last_request: Option<SeenRequest>,
    /// When the last request came, an older reply lay where its own would go.
    pub(super) could_mistake_old_reply: bool,
    /// That was so for any of its requests.
    pub(super) leaves_replies: bool,
    /// The first request whose answer it did not wait for, with an older reply lying there.
    pub(super) took_old_reply_for: Option<SeenRequest>,
    pub(super) closed_late: Option<String>,
    pub(super) sent_a_number_as_token: bool,
    pub(super) has_fired_after_the_end: bool,
    pub(super) has_given_up: bool,
    pub(super) was_last_rejected: bool,
    pub(super) was_last_shot_repeated: bool,
    aims: HashSet<Aim>,
    /// How many of its latest shots were at places that it had tried before.
    old_aims_in_a_row: u32,
    pub(super) in_row_zero: Vec<Aim>,
    pub(super) off_board: Vec<Aim>,
    pub(super) repeated: Vec<Aim>,
    /// The first of each `MESSAGE`.
    pub(super) rejections: Vec<(Option<Action>, Rejection)>,
}

impl Conduct {
    pub(crate) fn new(grid: Grid) -> Self {
        Self {
            grid,
            has_shaken_hands: false,
            knows_the_result: false,
            remarks: Remarks::default(),
            last_request: None,
            could_mistake_old_reply: false,
            leaves_replies: false,
            has_fired_after_the_end: false,
            has_given_up: false,
            was_last_rejected: false,
            was_last_shot_repeated: false,
            aims: HashSet::new(),
            old_aims_in_a_row: 0,
            took_old_reply_for: None,
            closed_late: None,
            sent_a_number_as_token: false,
            in_row_zero: Vec::new(),
            off_board: Vec::new(),
            repeated: Vec::new(),
            rejections: Vec::new(),
        }
    }

    pub(crate) fn observe(&mut self, observation: Observation) {
        match observation {
            Observation::LongWait(file) => self.closed_late = Some(format!("in/{file}")),
            Observation::Request {
                name,
                parsed,
                earlier_reply,
                ..
            } => self.note_request(name, &parsed, earlier_reply),
        }
    }

    fn note_request(&mut self, name: String, parsed: &ParsedRequest, earlier_reply: ReplyState) {
        if let Some(last) = self
            .last_request
            .take()
            .filter(|last| last.name == name && self.could_mistake_old_reply)
            && (last.reply_name.is_none() || earlier_reply == ReplyState::Unread)
        {
            self.took_old_reply_for.get_or_insert(last);
        }
        self.could_mistake_old_reply = earlier_reply != ReplyState::Gone;
        self.leaves_replies |= self.could_mistake_old_reply;
        self.was_last_rejected = false;
        self.was_last_shot_repeated = false;
        self.last_request = Some(SeenRequest {
            name,
            line: action_line(parsed),
            reply_name: None,
        });
        self.sent_a_number_as_token |= parsed
            .token
            .as_ref()
            .is_some_and(|token| token.expose().parse::<f64>().is_ok());

        let (aim, is_a_shot) = match parsed.request {
            Ok(Request::Play {
                order: Order::Attack(aim),
                ..
            }) => (aim, true),
            Ok(Request::Play {
                order: Order::Place(ship),
                ..
            }) => (ship.origin(), false),
            Ok(Request::Play {
                order: Order::Surrender,
                ..
            }) => {
                self.has_given_up |= !self.knows_the_result;
                return;
            }
            _ => return,
        };
        if is_a_shot && self.knows_the_result {
            self.has_fired_after_the_end = true;
            return;
        } else if is_a_shot {
            let is_new = self.aims.len() < AIMS_KEPT && self.aims.insert(aim);
            self.old_aims_in_a_row = if is_new {
                0
            } else {
                self.old_aims_in_a_row + 1
            };
        }
        if aim.is_in_row_zero() {
            add_cell(&mut self.in_row_zero, aim);
        } else if is_a_shot && self.grid.locate(aim).is_none() {
            add_cell(&mut self.off_board, aim);
        }
    }

    pub(crate) fn note_reply(&mut self, name: &str, reply: &Reply) {
        if let Some(last) = &mut self.last_request {
            last.reply_name = Some(name.into());
        }
        match &reply.body {
            Body::Welcome { .. } => self.has_shaken_hands = true,
            Body::Over { .. } => self.knows_the_result = true,
            // It is no mistake to fire early where nothing is held.
            Body::Rejected(Rejection::NoOpponent) => {}
            Body::Rejected(_) if self.has_fired_after_the_end => {}
            Body::Rejected(rejection) => self.note_rejection(reply.action, rejection),
            _ => {}
        }
    }

    fn note_rejection(&mut self, action: Option<Action>, rejection: &Rejection) {
        self.remarks.note(action, rejection);
        self.was_last_rejected = true;
        match *rejection {
            Rejection::RepeatedShot(aim) | Rejection::ShotHeldAlready(aim) => {
                self.was_last_shot_repeated = true;
                self.note_repeated_shot(aim);
            }
            Rejection::ShotOutside { .. } => {}
            _ if self.was_rejected_as(&rejection.code()) => {}
            _ => self.rejections.push((action, rejection.clone())),
        }
    }

    pub(crate) fn note_repeated_shot(&mut self, aim: Aim) {
        add_cell(&mut self.repeated, aim);
    }

    pub(crate) fn has_only_shaken_hands(&self) -> bool {
        self.last_request
            .as_ref()
            .is_some_and(|last| last.line.as_deref() == Some(Action::Handshake.word()))
    }

    pub(super) fn is_in_a_rut(&self) -> bool {
        self.old_aims_in_a_row >= SHOTS_IN_A_RUT
    }

    pub(super) fn has_last_fired(&self) -> bool {
        let line = self
            .last_request
            .as_ref()
            .and_then(|last| last.line.as_ref());
        line.is_some_and(|line| line.starts_with(Action::Attack.word()))
    }

    pub(super) fn cells_fired_at(&self) -> usize {
        self.aims
            .iter()
            .filter(|&&aim| self.grid.locate(aim).is_some())
            .count()
    }

    /// If it has fired at every cell but those of a few whole rows and columns.
    pub(super) fn lines_left_out(&self) -> Option<Finding> {
        let (fired, left): (Vec<Coord>, Vec<Coord>) = self
            .grid
            .cells()
            .partition(|&cell| self.aims.contains(&cell.into()));
        let rows: Vec<u8> = (0..self.grid.rows())
            .filter(|&row| fired.iter().all(|cell| cell.row() != row))
            .collect();
        let columns: Vec<u8> = (0..self.grid.columns())
            .filter(|&column| fired.iter().all(|cell| cell.column() != column))
            .collect();
        let are_few = rows.len() <= usize::from(self.grid.rows() / 5).max(1)
            && columns.len() <= usize::from(self.grid.columns() / 5).max(1);
        let is_in_those =
            |cell: &Coord| rows.contains(&cell.row()) || columns.contains(&cell.column());
        (are_few && !left.is_empty() && left.iter().all(is_in_those)).then(|| {
            Finding::NeverFiresAt {
                rows: rows.iter().map(|row| (row + 1).to_string()).collect(),
                columns: columns
                    .iter()
                    .map(|column| char::from(b'A' + column).into())
                    .collect(),
            }
        })
    }

    pub(super) fn was_rejected_as(&self, code: &Code) -> bool {
        self.rejections
            .iter()
            .any(|(_, rejection)| rejection.code() == *code)
    }
}

fn add_cell(cells: &mut Vec<Aim>, aim: Aim) {
    if cells.len() < CELLS_KEPT && !cells.contains(&aim) {
        cells.push(aim);
    }
}

fn action_line(parsed: &ParsedRequest) -> Option<String> {
    let word = parsed.action?.word();
    Some(match &parsed.request {
        Ok(Request::Play {
            order: Order::Attack(aim),
            ..
        }) => format!("{word}={aim}"),
        Ok(Request::Play {
            order: Order::Place(ship),
            ..
        }) => format!("{word}={ship}"),
        Ok(Request::Play {
            order: Order::PlaceRandom,
            ..
        }) => format!("{word}=RANDOM"),
        _ => word.into(),
    })
}
