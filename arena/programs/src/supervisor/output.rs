//! Keeping the start and the end of what a program prints.

use std::collections::VecDeque;
use std::io::Read;

use battleship_lang::decode_text;

use crate::environment::JAVA_NOTICE;

/// How much of the end is kept.
pub const OUTPUT_KEPT_BYTES: usize = 4 << 10;
/// Of a compiler, the first errors matter.
const HEAD_BYTES: usize = 16 << 10;
/// A program that prints more is stopped.
pub const MAX_OUTPUT_BYTES: usize = 8 << 20;

#[derive(Default)]
pub(super) struct Output {
    pub(super) head: String,
    pub(super) tail: String,
    pub(super) is_flood: bool,
}

/// Reads until the program's last process has ended, or has printed too much.
pub(super) fn read_output(mut pipe: impl Read) -> Output {
    let mut kept = VecDeque::new();
    let mut total = 0;
    let mut buffer = vec![0; 64 << 10];
    let mut head: Vec<u8> = Vec::new();
    while total <= MAX_OUTPUT_BYTES
        && let Ok(count @ 1..) = pipe.read(&mut buffer)
    {
        head.extend(&buffer[..count.min(HEAD_BYTES - head.len())]);
        total += count;
        kept.extend(&buffer[..count]);
        kept.drain(..kept.len().saturating_sub(OUTPUT_KEPT_BYTES));
    }
    // Half a character at a cut would make the whole look like another encoding.
    while total > HEAD_BYTES && head.pop_if(|byte| !byte.is_ascii()).is_some() {}
    while total > OUTPUT_KEPT_BYTES && kept.pop_front_if(|byte| *byte & 0xc0 == 0x80).is_some() {}
    Output {
        head: as_text(&head),
        tail: as_text(kept.make_contiguous()),
        is_flood: total > MAX_OUTPUT_BYTES,
    }
}

fn as_text(bytes: &[u8]) -> String {
    decode_text(bytes)
        .split_inclusive('\n')
        .filter(|line| !line.starts_with(JAVA_NOTICE))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_is_read_in_its_own_encoding_wherever_it_is_cut() {
        assert_eq!(
            read_output(&b"Se\xf1al de ca\xf1\xf3n\n"[..]).tail,
            "Señal de cañón\n"
        );
        for padding in ["", "x", "xx"] {
            let printed = format!("{padding}{}{padding}", "ñ€ ".repeat(HEAD_BYTES));
            let Output { head, tail, .. } = read_output(printed.as_bytes());
            assert!(printed.starts_with(&head) && head.len() > HEAD_BYTES - 9);
            assert!(printed.ends_with(&tail) && tail.len() > OUTPUT_KEPT_BYTES - 9);
        }
    }
}
