//! What beginners' commonest errors mean, and which line of their own an error points at.

use battleship_lang::{Text, text};

/// What Python, g++, javac, C# and Node.js print, and what that means.
type Meaning = (&'static [&'static str], fn() -> Text);

/// The first that fits is the most telling.
const MEANINGS: [Meaning; 22] = [
    (&["IndentationError", "TabError"], || {
        text!("meaning-indentation")
    }),
    (&["expected ':'"], || text!("meaning-colon")),
    (
        &[
            "expected ';'",
            "expected ‘;’",
            "';' expected",
            "; expected",
            "expected ‘,’ or ‘;’",
            "expected ',' or ';'",
        ],
        || text!("meaning-semicolon"),
    ),
    (
        &[
            "unterminated string",
            "unterminated f-string",
            "EOL while scanning",
            "missing terminating",
            "unclosed string literal",
            "Newline in constant",
        ],
        || text!("meaning-quote"),
    ),
    (
        &[
            "was never closed",
            "unmatched '",
            "does not match opening",
            "expected '}'",
            "expected ‘}’",
            "expected ')'",
            "expected ‘)’",
            "')' expected",
            "} expected",
            ") expected",
            "reached end of file",
            "Unexpected end of input",
            "missing ) after",
        ],
        || text!("meaning-bracket"),
    ),
    (
        &[
            "SyntaxError",
            "illegal start of",
            "expected primary-expression",
            "expected expression",
            "Invalid expression term",
        ],
        || text!("meaning-syntax"),
    ),
    (
        &[
            "UnboundLocalError",
            "might not have been initialized",
            "Use of unassigned local",
            "before initialization",
        ],
        || text!("meaning-no-value-yet"),
    ),
    (
        &[
            "NameError",
            "was not declared",
            "undeclared",
            "cannot find symbol",
            "does not exist in the current context",
            "ReferenceError",
            "does not name a type",
        ],
        || text!("meaning-unknown-name"),
    ),
    (&["undefined reference"], || text!("meaning-no-body")),
    (
        &[
            "from an empty sequence",
            "pop from empty",
            "is an empty sequence",
            "argument is empty",
            "bound must be positive",
            "Sequence contains no elements",
        ],
        || text!("meaning-empty-choice"),
    ),
    (
        &[
            "IndexError",
            "IndexOutOfBounds",
            "IndexOutOfRange",
            "ArgumentOutOfRange",
            "out_of_range",
        ],
        || text!("meaning-index"),
    ),
    (&["not in list"], || text!("meaning-not-in-list")),
    (&["KeyError", "KeyNotFoundException"], || {
        text!("meaning-key")
    }),
    (
        &[
            "NoneType",
            "NullPointerException",
            "NullReferenceException",
            "of undefined",
            "of null",
            "undefined is not iterable",
        ],
        || text!("meaning-nothing"),
    ),
    (
        &["ZeroDivisionError", "/ by zero", "DivideByZeroException"],
        || text!("meaning-zero"),
    ),
    (
        &[
            "RecursionError",
            "StackOverflowError",
            "Stack overflow",
            "Maximum call stack",
        ],
        || text!("meaning-recursion"),
    ),
    (
        &[
            "invalid literal for int",
            "NumberFormatException",
            "FormatException",
            "stoi",
        ],
        || text!("meaning-number"),
    ),
    (&["values to unpack", "cannot unpack"], || {
        text!("meaning-unpacking")
    }),
    (
        &[
            "required positional argument",
            "positional argument but",
            "positional arguments but",
            "too few arguments",
            "too many arguments",
            "no matching function",
            "cannot be applied to given types",
            "no argument given",
            "No overload for",
        ],
        || text!("meaning-arguments"),
    ),
    (
        &[
            "AttributeError",
            "has no member",
            "is not a function",
            "does not contain a definition",
        ],
        || text!("meaning-member"),
    ),
    (
        &["missing return statement", "not all code paths return"],
        || text!("meaning-no-return"),
    ),
    (
        &[
            "TypeError",
            "incompatible types",
            "cannot convert",
            "invalid conversion",
            "Cannot implicitly convert",
            "no match for",
        ],
        || text!("meaning-type"),
    ),
];

/// A line of a program's source.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    /// Lines count from 1.
    pub line: usize,
}

/// Of the first error in a compiler's output, as the rest may follow from it.
pub fn meaning_of_a_build_error(log: &str) -> Option<Text> {
    meaning_of(log.lines().find(|line| names_an_error(line))?)
}

/// Of the last error in a program's output.
pub fn meaning_of_a_crash(output: &str) -> Option<Text> {
    meaning_of(output.lines().rfind(|line| names_an_error(line))?)
}

/// Indented lines quote the source or the stack.
fn names_an_error(line: &str) -> bool {
    const SIGNS: [&str; 7] = [
        "error:",
        "error CS",
        "Error",
        "Exception",
        "terminate called",
        "undefined reference",
        "Stack overflow",
    ];
    !line.starts_with([' ', '\t']) && SIGNS.iter().any(|sign| line.contains(sign))
}

fn meaning_of(error: &str) -> Option<Text> {
    let (_, meaning) = MEANINGS
        .iter()
        .find(|(signs, _)| signs.iter().any(|sign| error.contains(sign)))?;
    Some(meaning())
}

/// The innermost of the `files` that an error or a stack trace names. Python prints that one last, and the others first.
pub fn place_in(text: &str, files: &[String]) -> Option<Place> {
    let place_of = |line: &str| {
        let named = files
            .iter()
            .filter_map(|file| Some((file, line_number_after(file, line)?)));
        let (file, line) = named.max_by_key(|(file, _)| (line.contains(*file), file.len()))?;
        Some(Place {
            file: file.clone(),
            line,
        })
    };
    let of_python = text.lines().rev().filter(|line| {
        line.starts_with("  File \"")
            && !line.contains("-packages/")
            && !line.contains("/lib/python")
    });
    of_python.chain(text.lines()).find_map(place_of)
}

/// Java names a file without its folder.
fn line_number_after(file: &str, line: &str) -> Option<usize> {
    let name = file.rsplit('/').next()?;
    line.match_indices(name).find_map(|(start, _)| {
        let is_whole =
            !line[..start].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
        let rest = &line[start + name.len()..];
        let digits = ["\", line ", ":line ", ":", "("]
            .iter()
            .find_map(|joint| rest.strip_prefix(joint))?;
        digits
            .split(|letter: char| !letter.is_ascii_digit())
            .next()?
            .parse()
            .ok()
            .filter(|_| is_whole)
    })
}

#[cfg(test)]
mod tests {
    use battleship_lang::Lang;

    use super::*;

    #[test]
    fn a_crash_is_explained_by_its_error_and_placed_in_the_programs_own_innermost_line() {
        let files = ["bot.py", "robot.py", "src/Bot.java", "bot.mjs", "Bot.cs"].map(String::from);
        for (output, words, file, line) in [
            (
                "no KeyError yet\n  File \"robot.py\", line 9, in <module>\n  File \"bot.py\", line 4, in choose\n    raise TypeError\n  \
                 File \"/usr/lib/python3.11/bot.py\", line 373, in choice\nIndexError: Cannot choose from an empty sequence",
                "that is empty",
                "bot.py",
                4,
            ),
            (
                "  File \"robot.py\", line 7, in f\nTypeError: cannot unpack non-iterable NoneType object",
                "holds nothing",
                "robot.py",
                7,
            ),
            (
                "Exception in thread \"main\" java.lang.ArrayIndexOutOfBoundsException: Index 10\n\tat Bot.choose(Bot.java:12)\n\tat Bot.main(Bot.java:40)",
                "begin at 0",
                "src/Bot.java",
                12,
            ),
            (
                "file://./bot.mjs:5\nReferenceError: x is not defined\n    at main (file://./bot.mjs:30:1)",
                "not known here",
                "bot.mjs",
                5,
            ),
            (
                "Unhandled exception. System.DivideByZeroException: x\n   at Bot.Main() in /hand-in/Bot.cs:line 8",
                "by zero",
                "Bot.cs",
                8,
            ),
        ] {
            assert!(
                meaning_of_a_crash(output)
                    .unwrap()
                    .get(Lang::ENGLISH)
                    .contains(words),
                "{output}"
            );
            assert_eq!(
                place_in(output, &files),
                Some(Place {
                    file: file.into(),
                    line
                })
            );
        }
        assert_eq!(meaning_of_a_crash("the index is not in list yet"), None);
    }

    #[test]
    fn only_a_builds_first_error_is_explained() {
        let log = "bot.cpp: In function 'int main()':\nbot.cpp:3:5: error: expected ‘;’ before ‘x’\nbot.cpp:4:1: error: ‘y’ was not declared";
        assert!(
            meaning_of_a_build_error(log)
                .unwrap()
                .get(Lang::SPANISH)
                .starts_with("Falta un `;`")
        );
        assert_eq!(
            meaning_of_a_build_error(&format!("a.cpp:1:1: error: something rare\n{log}")),
            None
        );
    }
}
