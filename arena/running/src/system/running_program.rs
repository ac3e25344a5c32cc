//! What a supervisor can do with its program, in a sandbox or not.

use battleship_findings::BlockedAccess;

use super::{Census, TreeEvent};
use crate::End;

pub(crate) type Tell = Box<dyn Fn(TreeEvent) + Send>;

/// All the processes of one program.
pub(crate) trait RunningProgram: Send {
    /// Calls `tell` on another thread as processes end.
    fn follow(&mut self, tell: Tell);

    fn census(&self) -> Census;

    fn pause(&mut self);

    fn resume(&mut self);

    /// Has it report where it is, if the system can do that.
    fn interrupt(&mut self) {
        self.kill();
    }

    /// It may have to be called again, for a process that was just being forked.
    fn kill(&mut self);

    /// Whether it is worth calling [`broken_limit`](Self::broken_limit) between two censuses.
    fn has_quick_limits(&self) -> bool {
        false
    }

    /// A limit that the kernel keeps, and that the program has reached.
    fn broken_limit(&self) -> Option<End> {
        None
    }

    /// What the sandbox has refused it.
    fn refusal(&self, _end: &End) -> Option<BlockedAccess> {
        None
    }
}

pub(crate) type Launched = Box<dyn RunningProgram>;
