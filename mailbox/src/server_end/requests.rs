//! Taking a whole request out of `in/`, and deleting it once it has been answered.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use battleship_lang::Explain;

use super::ServerEnd;
use crate::fingerprint::Fingerprint;
use crate::folder::{Writer, is_held_open};
use crate::names::request_name;
use crate::staging::{RequestIdentity, StagedName};
use crate::{Completeness, Error, Notice, Untaken};

/// A request that is claimed within this time of being read is not read again first.
const FRESH_LOOK: Duration = Duration::from_millis(5);

/// A request that has left `in/`.
#[derive(Debug)]
pub struct Claimed<R> {
    /// The NAME of `NAME.in`.
    pub name: String,
    pub request: R,
}

impl<R> ServerEnd<R> {
    /// Claims a whole file under `number`. It comes back after a crash until that number is committed.
    ///
    /// `None` if it is gone or being written again, in which case it will be reported whole anew; or if the
    /// mailbox [is blocked](Self::is_blocked), in which case the claim should be repeated later.
    pub fn claim(&mut self, file: &str, number: u64, now: Instant) -> Option<Claimed<R>> {
        let whole = self.arrivals.take(file)?;
        let fingerprint = (!whole.is_linked).then_some(whole.fingerprint);
        let name = StagedName {
            number,
            fingerprint,
            file: file.into(),
        };
        if let Err(error) = self.staging.claim(&self.folders.requests, &name) {
            if self.affects_every_request(&error) {
                self.fault = Some(Error::Io {
                    path: self.folders.requests.path().into(),
                    cause: error,
                });
                self.arrivals.keep(file, whole);
            } else if error.kind() == ErrorKind::NotFound {
                // Either the file is gone, or the staging folder is and the next check makes it again.
                self.arrivals.expect(file, now);
            } else if is_held_open(&error) {
                self.arrivals.set_aside(file, whole, Untaken::HeldOpen, now);
            } else {
                self.arrivals
                    .set_aside(file, whole, Untaken::Unremovable(error.to_text()), now);
            }
            return None;
        }
        self.hurry(now);
        // Its writer may have come back since our look. If that was only just now, retiring it finds that out.
        let is_fresh = now - whole.read_at < FRESH_LOOK && fingerprint.is_some();
        if is_fresh || self.staging.holds(&name, whole.fingerprint) {
            let identity = RequestIdentity {
                file: file.into(),
                fingerprint: whole.fingerprint,
                modified: whole.modified,
            };
            self.confirm(name, identity, whole.is_linked, whole.request, now)
        } else {
            self.inspect_claim(name, false, now)
        }
    }

    fn affects_every_request(&self, error: &io::Error) -> bool {
        use ErrorKind::{
            CrossesDevices, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull,
        };
        match error.kind() {
            StorageFull | QuotaExceeded | ReadOnlyFilesystem | CrossesDevices => true,
            PermissionDenied => self.folders.requests.check_writable().is_err(),
            _ => false,
        }
    }

    /// The number of the oldest request that a crash interrupted. Those must be claimed first, in this order.
    pub fn oldest_interrupted(&self) -> Option<u64> {
        self.staging.oldest_interrupted()
    }

    /// Claims that request again. `None` if its writer is at it again, in which case it goes back to `in/`.
    pub fn claim_interrupted(&mut self, now: Instant) -> Option<Claimed<R>> {
        let name = self.staging.take_interrupted()?;
        self.inspect_claim(name, true, now)
    }

    /// Reads a claimed file whose bytes are not known, and puts it back unless it is whole.
    fn inspect_claim(
        &mut self,
        name: StagedName,
        is_from_last_run: bool,
        now: Instant,
    ) -> Option<Claimed<R>> {
        if let Some(contents) = self.staging.read(&name) {
            let inspection = (self.inspect)(&contents.bytes);
            let is_whole = match inspection.completeness {
                Completeness::Unstarted => false,
                Completeness::Doubtful => {
                    is_from_last_run && self.writers.writer_of(&contents) != Writer::Open
                }
                Completeness::Extensible | Completeness::Complete => true,
            };
            if is_whole {
                let identity = RequestIdentity {
                    file: name.file.clone(),
                    fingerprint: Fingerprint::of(&contents.bytes),
                    modified: contents.modified,
                };
                return self.confirm(name, identity, contents.is_linked, inspection.request, now);
            }
        }
        self.put_back(&name, now);
        None
    }

    fn confirm(
        &mut self,
        name: StagedName,
        identity: RequestIdentity,
        is_linked: bool,
        request: R,
        now: Instant,
    ) -> Option<Claimed<R>> {
        let played = (!is_linked).then_some(identity.fingerprint);
        if self
            .staging
            .confirm(name.clone(), played, identity)
            .is_err()
        {
            self.put_back(&name, now);
            return None;
        }
        Some(Claimed {
            name: request_name(&name.file)?.into(),
            request,
        })
    }

    fn put_back(&mut self, name: &StagedName, now: Instant) {
        match self.staging.put_back(name, &self.folders.requests) {
            Ok(()) => self.arrivals.expect(&name.file, now),
            Err(error) => {
                let why = Untaken::Unremovable(error.to_text());
                self.arrivals
                    .notices
                    .push(Notice::Untaken(name.file.clone(), why));
            }
        }
    }

    /// When the oldest answered request may be deleted.
    pub fn next_retirement(&self) -> Option<Instant> {
        self.staging.next_retirement()
    }

    /// Deletes answered requests whose time has come. One that was written again goes back to `in/`.
    pub fn retire(&mut self, now: Instant, at_most: usize) {
        for file in self.staging.retire(&self.folders.requests, now, at_most) {
            self.arrivals.expect(&file, now);
        }
    }

    /// Clears away the requests that have taken effect.
    pub fn close(&mut self, now: Instant) {
        self.staging.retire_all(&self.folders.requests, now);
    }
}
