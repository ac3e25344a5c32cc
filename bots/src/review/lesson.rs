//! What a team should learn, to be rid of a habit.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lesson {
    Finishing,
    Parity,
    Counting,
    Hiding,
}

impl Lesson {
    /// In the order in which they are best learnt.
    pub const ALL: [Self; 4] = [Self::Finishing, Self::Parity, Self::Counting, Self::Hiding];

    /// As an address and `review --json` have it.
    pub fn code(self) -> &'static str {
        match self {
            Self::Finishing => "finish",
            Self::Parity => "parity",
            Self::Counting => "count",
            Self::Hiding => "hide",
        }
    }
}
