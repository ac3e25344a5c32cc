//! Making sources readable to this machine's tools. Every line keeps its number.

use std::sync::LazyLock;
use std::{fs, io};

use battleship_findings::Repair;
use battleship_lang::decode_text;
use regex_lite::{Captures, Regex};

use crate::build::file_names::{ending_of, file_name};
use crate::build::project::Project;
use crate::build::sources::Family;
use crate::pattern::pattern;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// No person writes a larger source, so it is left as it is.
const MAX_CONVERTED_BYTES: u64 = 16 << 20;

static OTHER_ENCODING_DECLARED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.*\n)?\s*#.*coding[:=]\s*(?i:[^u\s]|u[^t])"));
static CONSOLE_COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"\bsystem\s*\(\s*"((?i:cls|pause|color|title|chcp|mode)(?:[ >][^"\\&|\n]*)?)"\s*\)"#)
});

static OWN_BUFFER_FOR_COUT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\bsync_with_stdio *\( *(false|0|NULL) *\)"));

pub(super) fn convert_texts(project: &mut Project) -> io::Result<()> {
    for name in project.own_names().cloned().collect::<Vec<_>>() {
        let family = Family::of(&name);
        let needs_unix_line_ends = cfg!(unix)
            && (ending_of(&name) == "sh" || file_name(&name).eq_ignore_ascii_case("makefile"));
        let path = project.path_of(&name);
        let is_text = family.is_some()
            || needs_unix_line_ends
            || ["CMakeLists.txt", "package.json"].contains(&file_name(&name));
        if !is_text || path.metadata()?.len() > MAX_CONVERTED_BYTES {
            continue;
        }
        let bytes = fs::read(&path)?;
        let text = decode_text(&bytes);
        // Only javac, make and the shell stumble over the mark.
        let harmless_mark = bytes
            .strip_prefix(BYTE_ORDER_MARK)
            .filter(|_| family != Some(Family::Java) && !needs_unix_line_ends);
        let is_readable = harmless_mark.unwrap_or(&bytes) == text.as_bytes()
            || (family == Some(Family::Python) && OTHER_ENCODING_DECLARED.is_match(&text));
        if needs_unix_line_ends && text.contains("\r\n") {
            fs::write(&path, text.replace("\r\n", "\n"))?;
            project.note(Repair::LineEnds(name));
        } else if !is_readable {
            fs::write(&path, &*text)?;
            project.note(Repair::Encoding(name));
        }
    }
    Ok(())
}

/// `system("cls")` and the like would each start a shell that fails and complains.
pub(super) fn empty_console_commands(project: &mut Project) -> io::Result<()> {
    for source in project.sources() {
        if !matches!(source.family, Family::Native | Family::Python)
            || !CONSOLE_COMMAND.is_match(&source.code)
        {
            continue;
        }
        rewrite(project, &source.name, |project, text| {
            let emptied = CONSOLE_COMMAND.replace_all(text, |found: &Captures| {
                if asks_for_the_system(text, found.get(0).map_or(0, |whole| whole.start())) {
                    return found[0].to_owned();
                }
                project.note(Repair::ConsoleCommand {
                    file: source.name.clone(),
                    command: found[1].into(),
                });
                r#"system("")"#.into()
            });
            emptied.into()
        })?;
    }
    Ok(())
}

/// On the line at this `place`, or just above it. Its author has then seen to the other systems. The starters ask too, but
/// elsewhere and for another reason.
fn asks_for_the_system(text: &str, place: usize) -> bool {
    const LINES_ABOVE: usize = 6;
    let end = text[place..]
        .find('\n')
        .map_or(text.len(), |length| place + length);
    let mut lines = text[..end].lines().rev().take(LINES_ABOVE + 1);
    lines.any(|line| {
        ["WIN32", "_WIN64", "os.name", "platform"]
            .iter()
            .any(|sign| line.contains(sign))
    })
}

/// Otherwise `cout` has a buffer of its own, which a crash loses. Only its speed differs, so this is no finding.
pub(super) fn keep_cout_unbuffered(project: &mut Project) -> io::Result<()> {
    for source in project.sources() {
        if source.family == Family::Native && OWN_BUFFER_FOR_COUT.is_match(&source.code) {
            rewrite(project, &source.name, |_, text| {
                OWN_BUFFER_FOR_COUT
                    .replace_all(text, "sync_with_stdio(true)")
                    .into()
            })?;
        }
    }
    Ok(())
}

/// A file that is not UTF-8 by now stays as it is.
pub(in crate::build) fn rewrite(
    project: &mut Project,
    name: &str,
    change: impl FnOnce(&mut Project, &str) -> String,
) -> io::Result<()> {
    let path = project.path_of(name);
    if path.metadata()?.len() <= MAX_CONVERTED_BYTES
        && let Ok(text) = String::from_utf8(fs::read(&path)?)
    {
        fs::write(path, change(project, &text))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_question_near_the_command_shows_that_it_is_portable() {
        let asks = |gap: usize| {
            let text = format!("#ifdef _WIN32{}system(\"cls\");\n", "\n".repeat(gap));
            asks_for_the_system(&text, text.find("system").unwrap())
        };
        assert_eq!([1, 6, 40].map(asks), [true, true, false]);
    }
}
