//! What one commit did to a mailbox, which the store keeps with that commit. A power cut can put the mailbox back to
//! some earlier moment, as none of its files is flushed. The receipts bring it up to date again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::fingerprint::Fingerprint;

/// The requests that one commit took from a mailbox, and the replies that it gave. The store keeps this as JSON.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    pub(super) number: u64,
    pub(super) requests: Vec<RequestIdentity>,
    /// All older replies were removed first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_cleared: bool,
    /// By file name. `None` where an old reply was only removed.
    pub(super) replies: BTreeMap<String, Option<String>>,
}

impl Receipt {
    pub(super) fn is_empty(&self) -> bool {
        self.requests.is_empty() && self.replies.is_empty() && !self.is_cleared
    }
}

/// What tells a request from a later one with the same name, even with the same text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RequestIdentity {
    pub(crate) file: String,
    pub(crate) fingerprint: Fingerprint,
    /// When it was last written, by the filesystem's clock.
    pub(crate) modified: u64,
}

impl RequestIdentity {
    /// Whether a file under its name is this request, or as much of it as had reached the disk.
    pub(super) fn is_found_again(&self, bytes: &[u8], modified: u64, is_complete: bool) -> bool {
        // Some filesystems put zeros in the place of what they have lost.
        let kept = bytes
            .iter()
            .rposition(|&byte| byte != 0)
            .map_or(0, |last| last + 1);
        let is_cut_short = !is_complete && kept < self.fingerprint.length;
        (modified == self.modified && self.fingerprint.is_same_request(bytes))
            || (modified <= self.modified && is_cut_short)
    }
}
