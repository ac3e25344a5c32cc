//! One way to account for the hits so far.

/// One assignment of ships to all the hits. The other ships are unseen, somewhere on fresh cells.
#[derive(Clone)]
pub(crate) struct HitAssignment<B> {
    /// The cells of the ships that were hit, fired at or not.
    pub(crate) cells: B,
    /// Where no unseen ship can lie.
    pub(crate) shadow: B,
    /// How many of each class are unseen.
    pub(crate) unseen: [u8; 26],
    /// The logarithm of the number of assignments that it stands for.
    pub(crate) log_copies: f32,
    /// Its last ship, as an index into the `trail` of its `Assignments`.
    pub(super) last: Option<u32>,
}
