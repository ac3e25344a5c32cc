//! How far the relay has got with the server. No I/O.

use battleship_engine::Side;
use battleship_mailbox::request_name;
use battleship_protocol::relay::{
    Delivery, MOST_REQUESTS_IN_A_PARCEL, OutChange, RelayedRequest, ReturnParcel,
};
use battleship_protocol::{ParsedRequest, Request};
use serde::{Deserialize, Serialize};

/// The journal keeps this as JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The last request that the server is known to have taken.
    pub(crate) taken: u64,
    /// The requests after that one.
    pending: Vec<RelayedRequest>,
    /// The last delivery that has been dealt with.
    pub(crate) received: u64,
}

impl Progress {
    /// Further requests wait in `in/`.
    pub(crate) fn has_room(&self) -> bool {
        self.pending.len() < MOST_REQUESTS_IN_A_PARCEL
    }

    pub(crate) fn pending(&self) -> &[RelayedRequest] {
        &self.pending
    }

    pub(crate) fn add(&mut self, seat: Option<Side>, name: String, bytes: Vec<u8>) {
        let number = self.taken.saturating_add(self.pending.len() as u64 + 1);
        self.pending.push(RelayedRequest {
            number,
            seat,
            name,
            bytes,
        });
    }

    /// Returns the deliveries that are to be made in `out/`, each of them once, however late or often the parcel comes.
    pub(crate) fn take_in(&mut self, parcel: &mut ReturnParcel) -> Vec<Delivery> {
        let mut wanted = Vec::new();
        for delivery in parcel.deliveries.drain(..) {
            if delivery.number > self.received {
                self.received = delivery.number;
                wanted.extend(
                    (stays_in_its_folder(&delivery) && !self.is_outdated(&delivery))
                        .then_some(delivery),
                );
            }
        }
        self.taken = self.taken.max(parcel.taken);
        self.pending.retain(|request| request.number > parcel.taken);
        wanted
    }

    /// A program that has asked again meanwhile would take this reply for the answer to that.
    fn is_outdated(&self, delivery: &Delivery) -> bool {
        let OutChange::Reply { name, .. } = &delivery.change else {
            return false;
        };
        let mut later = self
            .pending
            .iter()
            .filter(|request| request.number > delivery.after && request.seat == delivery.seat);
        later.any(|request| match request.seat {
            None => request.name == *name,
            Some(_) => matches!(
                ParsedRequest::of(&request.bytes).request,
                Ok(Request::Handshake { .. })
            ),
        })
    }
}

/// Whoever runs the server must not get to write elsewhere on this machine.
fn stays_in_its_folder(delivery: &Delivery) -> bool {
    let separators: &[char] = if cfg!(windows) {
        &['/', '\\', ':', '\0']
    } else {
        &['/', '\0']
    };
    match &delivery.change {
        OutChange::Reply { name, .. } | OutChange::Remove { name } => {
            !name.contains(separators) && request_name(&format!("{name}.in")).is_some()
        }
        OutChange::RemoveAll => delivery.seat.is_some(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names of the replies that are made of a parcel, in which the nth reply came after the nth request.
    fn replies(progress: &mut Progress, taken: u64, names: &[&str]) -> Vec<String> {
        let reply = |(name, number): (&&str, u64)| Delivery {
            number,
            after: number,
            seat: None,
            change: OutChange::Reply {
                name: (*name).into(),
                text: String::new(),
                rejection: None,
            },
        };
        let mut parcel = ReturnParcel {
            taken,
            deliveries: names.iter().zip(1..).map(reply).collect(),
            ..ReturnParcel::default()
        };
        let name = |delivery: Delivery| match delivery.change {
            OutChange::Reply { name, .. } => name,
            other => panic!("{other:?}"),
        };
        progress
            .take_in(&mut parcel)
            .into_iter()
            .map(name)
            .collect()
    }

    fn asked(names: &[&str]) -> Progress {
        let mut progress = Progress::default();
        names
            .iter()
            .for_each(|&name| progress.add(None, name.into(), Vec::new()));
        progress
    }

    #[test]
    fn a_parcel_that_is_late_or_repeated_changes_nothing() {
        let mut progress = asked(&["a", "b", "c"]);
        assert_eq!(replies(&mut progress, 2, &["a", "b"]), ["a", "b"]);
        assert!(replies(&mut progress, 1, &["a"]).is_empty());
        assert_eq!((progress.taken, progress.pending[0].number), (2, 3));
        assert_eq!(replies(&mut progress, 3, &["a", "b", "c"]), ["c"]);
    }

    #[test]
    fn a_program_that_was_started_again_while_the_line_was_down_gets_no_old_reply() {
        assert_eq!(replies(&mut asked(&["a", "b", "a"]), 2, &["a", "b"]), ["b"]);
    }

    #[test]
    fn after_a_power_cut_the_numbers_go_on_from_the_servers() {
        let mut progress = asked(&["a"]);
        replies(&mut progress, 9, &[]);
        progress.add(None, "b".into(), Vec::new());
        assert_eq!(
            Vec::from_iter(progress.pending.iter().map(|request| request.number)),
            [10]
        );
    }

    #[test]
    fn a_server_cannot_name_a_file_outside_out() {
        let names = ["../x", "/etc/x", ".hidden", "", &"x".repeat(300), "fine"];
        assert_eq!(replies(&mut Progress::default(), 0, &names), ["fine"]);
    }
}
