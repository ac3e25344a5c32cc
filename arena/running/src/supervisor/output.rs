//! Keeping the start and the end of what a program prints, and when it printed it.
//!
//! The runner writes a [`Bookmark`] into the program's own pipe at each event, so the order is exact however late the
//! pipe is read.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Weak};

use battleship_lang::decode_text;
use memchr::memmem::{self, Finder};

use crate::environment::JAVA_NOTICE;

/// How much of the end is kept as one text.
pub const OUTPUT_KEPT_BYTES: usize = 4 << 10;
/// Of a compiler, the first errors matter.
const HEAD_BYTES: usize = 16 << 10;
const TAIL_BYTES: usize = 48 << 10;
/// A program that prints more is stopped.
pub const MAX_OUTPUT_BYTES: usize = 8 << 20;

/// Random, so that no program prints it. The bookmark's number follows it.
type Tag = [u8; 12];
const BOOKMARK_BYTES: usize = size_of::<Tag>() + size_of::<u32>();

/// What follows the bookmark of this number is the runtime's answer to an interruption, and not the program's output.
const INTERRUPTION: u32 = u32::MAX;
const STACK_DUMP_BYTES: usize = 64 << 10;
/// The JVM runs on after it has printed its stacks, which this follows.
const END_OF_JAVAS_STACKS: &[u8] = b"\nJNI global ref";

/// The pipe into which a program will print.
pub struct OutputPipe {
    pub(super) reader: PipeReader,
    pub(super) writer: Arc<PipeWriter>,
    pub(super) tag: Tag,
}

/// Marks a place in a program's output. It does nothing once the program has ended.
pub struct Bookmark {
    writer: Weak<PipeWriter>,
    tag: Tag,
    count: AtomicU32,
}

impl OutputPipe {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let mut tag = Tag::default();
        getrandom::fill(&mut tag).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self {
            reader,
            writer: writer.into(),
            tag,
        })
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            writer: Arc::downgrade(&self.writer),
            tag: self.tag,
            count: 0.into(),
        }
    }
}

impl Bookmark {
    pub fn place(&self) {
        let number = self.count.fetch_add(1, Ordering::Relaxed) + 1;
        self.write(number);
    }

    pub(super) fn place_before_an_interruption(&self) {
        self.write(INTERRUPTION);
    }

    fn write(&self, number: u32) {
        if let Some(writer) = self.writer.upgrade() {
            // If it is lost, two prints run together.
            let _ = (&*writer).write(&[&self.tag[..], &number.to_le_bytes()].concat());
        }
    }
}

/// What a program printed between two bookmarks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Print {
    /// How many came before it.
    pub bookmarks: u32,
    /// `None` stands for the middle of a long output, which is left out.
    pub text: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Output {
    head: Vec<Chunk>,
    tail: VecDeque<Chunk>,
    tail_bytes: usize,
    total_bytes: usize,
    bookmarks: u32,
    /// `None` until it is interrupted.
    stack_dump: Option<Vec<u8>>,
}

#[derive(Debug, Clone)]
struct Chunk {
    bookmarks: u32,
    bytes: Vec<u8>,
}

impl Output {
    /// Reads until the program's last process has ended. `stop` is called if it prints too much, or has given its stacks.
    pub(super) fn read(mut pipe: impl Read, tag: Tag, stop: impl Fn()) -> Self {
        let mut output = Self::default();
        let finder = Finder::new(&tag);
        let mut buffer = vec![0; 64 << 10];
        let mut unsorted = Vec::new();
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            unsorted.extend(&buffer[..count]);
            let mut rest = &unsorted[..];
            while let Some(at) = finder.find(rest)
                && let Some((number, after)) = rest[at + tag.len()..].split_first_chunk()
            {
                output.add(&rest[..at]);
                match u32::from_le_bytes(*number) {
                    INTERRUPTION => output.stack_dump = Some(Vec::new()),
                    number => output.bookmarks = number,
                }
                rest = after;
            }
            // The last bytes may be the start of a bookmark.
            let (printed, doubtful) = rest.split_at(rest.len().saturating_sub(BOOKMARK_BYTES));
            output.add(printed);
            unsorted = doubtful.into();
            if output.is_a_flood() || output.has_a_whole_stack_dump() {
                stop();
            }
        }
        output.add(&unsorted);
        output
    }

    fn add(&mut self, bytes: &[u8]) {
        if let Some(dump) = &mut self.stack_dump {
            return dump.extend(bytes.iter().take(STACK_DUMP_BYTES - dump.len()));
        }
        let (early, late) =
            bytes.split_at(bytes.len().min(HEAD_BYTES.saturating_sub(self.total_bytes)));
        let chunk = |bytes: &[u8]| {
            (!bytes.is_empty()).then(|| Chunk {
                bookmarks: self.bookmarks,
                bytes: bytes.into(),
            })
        };
        self.head.extend(chunk(early));
        self.tail.extend(chunk(late));
        self.total_bytes += bytes.len();
        self.tail_bytes += late.len();
        while self.tail_bytes > TAIL_BYTES
            && let Some(oldest) = self.tail.front_mut()
        {
            let surplus = oldest.bytes.len().min(self.tail_bytes - TAIL_BYTES);
            oldest.bytes.drain(..surplus);
            self.tail_bytes -= surplus;
            self.tail.pop_front_if(|oldest| oldest.bytes.is_empty());
        }
    }

    pub(super) fn is_a_flood(&self) -> bool {
        self.total_bytes > MAX_OUTPUT_BYTES
    }

    fn has_a_whole_stack_dump(&self) -> bool {
        self.stack_dump.as_ref().is_some_and(|dump| {
            dump.len() == STACK_DUMP_BYTES || memmem::find(dump, END_OF_JAVAS_STACKS).is_some()
        })
    }

    /// What was printed after it was [interrupted](super::Supervisor::interrupt), which is no part of the rest.
    pub fn stack_dump(&self) -> String {
        self.stack_dump.as_deref().map(as_text).unwrap_or_default()
    }

    /// The start of the output.
    pub fn beginning(&self) -> String {
        as_text(&joined(&self.head))
    }

    /// The end of the output.
    pub fn ending(&self) -> String {
        let bytes = joined(self.head.iter().chain(&self.tail));
        as_text(&bytes[bytes.len().saturating_sub(OUTPUT_KEPT_BYTES)..])
    }

    /// What was printed, in order.
    pub fn prints(&self) -> Vec<Print> {
        let prints = |chunks: &[Chunk]| -> Vec<Print> {
            let groups = chunks.chunk_by(|one, next| one.bookmarks == next.bookmarks);
            groups
                .map(|group| Print {
                    bookmarks: group[0].bookmarks,
                    text: Some(as_text(&joined(group))),
                })
                .collect()
        };
        let tail = Vec::from(self.tail.clone());
        match self.head.last() {
            Some(&Chunk { bookmarks, .. }) if self.total_bytes > HEAD_BYTES + TAIL_BYTES => [
                prints(&self.head),
                vec![Print {
                    bookmarks,
                    text: None,
                }],
                prints(&tail),
            ]
            .concat(),
            _ => prints(&[&self.head[..], &tail].concat()),
        }
    }
}

fn joined<'a>(chunks: impl IntoIterator<Item = &'a Chunk>) -> Vec<u8> {
    chunks
        .into_iter()
        .flat_map(|chunk| &chunk.bytes)
        .copied()
        .collect()
}

fn as_text(bytes: &[u8]) -> String {
    // Half a character at a cut would make the whole look like another encoding.
    let split_off = bytes
        .iter()
        .take(3)
        .take_while(|&&byte| byte & 0xc0 == 0x80)
        .count();
    let whole = match str::from_utf8(&bytes[split_off..]) {
        Ok(text) => text.as_bytes(),
        Err(error) if error.error_len().is_none() => &bytes[split_off..][..error.valid_up_to()],
        Err(_) => bytes,
    };
    decode_text(whole)
        .split_inclusive('\n')
        .filter(|line| !line.starts_with(JAVA_NOTICE))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TAG: Tag = *b"\xfe\x01a-long-tag";

    fn read(bytes: &[u8]) -> Output {
        Output::read(bytes, TAG, || ())
    }

    #[test]
    fn output_is_read_in_its_own_encoding_wherever_it_is_cut() {
        assert_eq!(
            read(b"Se\xf1al de ca\xf1\xf3n\n").ending(),
            "Señal de cañón\n"
        );
        for padding in ["", "x", "xx"] {
            let printed = format!("{padding}{}{padding}", "ñ€ ".repeat(HEAD_BYTES));
            let output = read(printed.as_bytes());
            assert!(
                printed.starts_with(&output.beginning())
                    && output.beginning().len() > HEAD_BYTES - 9
            );
            assert!(
                printed.ends_with(&output.ending())
                    && output.ending().len() > OUTPUT_KEPT_BYTES - 9
            );
            let is_kept: Vec<bool> = output
                .prints()
                .iter()
                .map(|print| print.text.is_some())
                .collect();
            assert_eq!(is_kept, [true, false, true]);
        }
    }

    #[test]
    fn prints_keep_their_place_among_the_bookmarks_however_the_pipe_is_read() {
        let bytes = [
            &b"one\n"[..],
            &TAG,
            &[1, 0, 0, 0],
            &TAG,
            &[2, 0, 0, 0],
            b"two, which is a longer line\n",
        ]
        .concat();
        for cut in 1..bytes.len() {
            let output = Output::read(bytes[..cut].chain(&bytes[cut..]), TAG, || ());
            let prints: Vec<_> = output
                .prints()
                .into_iter()
                .map(|print| (print.bookmarks, print.text.unwrap()))
                .collect();
            assert_eq!(
                prints,
                [
                    (0, "one\n".into()),
                    (2, "two, which is a longer line\n".into())
                ]
            );
        }
    }
}
