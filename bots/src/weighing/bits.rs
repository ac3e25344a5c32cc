//! Sets of cells as bits: one `u128` for the usual boards, and eleven words for the rest.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

pub(crate) trait Bits:
    Copy
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const NONE: Self;
    const ONE: Self;
    const WORDS: usize;

    fn word(self, index: usize) -> u64;

    fn has(self, bit: usize) -> bool {
        self.word(bit / 64) >> (bit % 64) & 1 == 1
    }

    fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    fn count(self) -> usize {
        (0..Self::WORDS)
            .map(|index| self.word(index).count_ones() as usize)
            .sum()
    }

    fn ones(self) -> impl Iterator<Item = usize> {
        (0..Self::WORDS).flat_map(move |index| {
            let rests = std::iter::successors(Some(self.word(index)), |rest| {
                Some(rest & rest.wrapping_sub(1))
            });
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }

    /// The place of the set bit that has `skip` before it.
    fn nth(self, mut skip: usize) -> usize {
        for index in 0..Self::WORDS {
            let word = self.word(index);
            match skip.checked_sub(word.count_ones() as usize) {
                Some(rest) => skip = rest,
                None => {
                    return index * 64
                        + (0..skip)
                            .fold(word, |rest, _| rest & (rest - 1))
                            .trailing_zeros() as usize;
                }
            }
        }
        0
    }

    /// Adds `weight` to the total of each set bit, eight at a time. Most of the bot's time goes here.
    fn spread(self, weight: f32, totals: &mut [f32]) {
        static LANES: [[f32; 8]; 256] = {
            let mut lanes = [[0.0; 8]; 256];
            let mut bit = 0;
            while bit < 256 * 8 {
                lanes[bit / 8][bit % 8] = ((bit / 8) >> (bit % 8) & 1) as f32;
                bit += 1;
            }
            lanes
        };
        for (index, totals) in totals
            .as_chunks_mut::<64>()
            .0
            .iter_mut()
            .enumerate()
            .take(Self::WORDS)
        {
            for (byte, totals) in self
                .word(index)
                .to_le_bytes()
                .into_iter()
                .zip(totals.as_chunks_mut::<8>().0)
            {
                for (total, lane) in totals.iter_mut().zip(&LANES[usize::from(byte)]) {
                    *total += weight * lane;
                }
            }
        }
    }
}

impl Bits for u128 {
    const NONE: Self = 0;
    const ONE: Self = 1;
    const WORDS: usize = 2;

    fn word(self, index: usize) -> u64 {
        (self >> (64 * index)) as u64
    }
}

/// Room for 26 rows of 27 bits.
#[derive(Clone, Copy, Eq)]
pub(crate) struct Wide([u64; 11]);

/// The derived one calls `memcmp`, which would take a fifth of a move.
impl PartialEq for Wide {
    fn eq(&self, other: &Self) -> bool {
        let words = self.0.iter().zip(&other.0);
        words.fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
    }
}

impl Bits for Wide {
    const NONE: Self = Self([0; 11]);
    const ONE: Self = Self([1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    const WORDS: usize = 11;

    fn word(self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

impl BitAnd for Wide {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl BitOr for Wide {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl Not for Wide {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

impl Shl<usize> for Wide {
    type Output = Self;

    fn shl(self, by: usize) -> Self {
        let source = |index: usize, back: usize| self.word(index.wrapping_sub(by / 64 + back));
        Self(std::array::from_fn(|index| {
            source(index, 0) << (by % 64) | source(index, 1).unbounded_shr((64 - by % 64) as u32)
        }))
    }
}

impl Shr<usize> for Wide {
    type Output = Self;

    fn shr(self, by: usize) -> Self {
        let source = |index: usize, ahead: usize| self.word(index + by / 64 + ahead);
        Self(std::array::from_fn(|index| {
            source(index, 0) >> (by % 64) | source(index, 1).unbounded_shl((64 - by % 64) as u32)
        }))
    }
}
