//! What a player has done with a reply.

/// What has become of a published reply.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReplyState {
    /// It is not in `out/`.
    Gone,
    /// It is there, and nobody has read it.
    Unread,
    /// It is there, and has been read.
    Read,
    /// It is there, on a filesystem that does not record reads.
    Left,
}
