//! Gives the referee the tokens, seeds and finished players that it cannot have by itself.

use battleship_lang::{Explain, Lang};
use battleship_protocol::Token;
use battleship_protocol::Tokens;
use tracing::warn;

use crate::ledger::Ledger;
use crate::referee::{Credentials, Past};
use crate::tokens::new_token;
use crate::{MailboxId, Referee, Seeds};

pub(super) struct Issuer<'a> {
    pub(super) ledger: &'a dyn Ledger,
    pub(super) tokens: Tokens,
    pub(super) seeds: Seeds,
    pub(super) log_lang: Lang,
}

impl Credentials for Issuer<'_> {
    fn issue(&self, referee: &Referee, mailbox: MailboxId, number: u64) -> (Token, u64) {
        let token = new_token(self.tokens, |token| {
            referee.knows(token) || self.past(token).is_some()
        });
        (token, self.seeds.for_player(mailbox, number))
    }

    fn past(&self, token: &Token) -> Option<Past> {
        self.ledger
            .past(token)
            .inspect_err(|error| warn!("{}", error.explain(self.log_lang)))
            .ok()?
    }
}
