//! Which files are requests and replies.

const MAX_NAME_BYTES: usize = 200;
/// Ample for a `STATE` reply on the largest board.
pub(crate) const MAX_REPLY_BYTES: usize = 1 << 20;

/// The NAME of `NAME.in`, in any letter case and with or without Notepad's `.txt`.
pub fn request_name(file: &str) -> Option<&str> {
    let name = without(without(file, ".txt").unwrap_or(file), ".in")?;
    // U+FFFD stands for bytes that are not UTF-8, which no reply could be named after.
    (!is_hidden(file) && name.len() <= MAX_NAME_BYTES && !name.contains('\u{fffd}')).then_some(name)
}

pub(crate) fn reply_file(name: &str) -> String {
    format!("{name}.out")
}

pub(crate) fn is_hidden(file: &str) -> bool {
    file.starts_with('.')
}

fn without<'a>(file: &'a str, ending: &str) -> Option<&'a str> {
    let (name, end) = file.split_at_checked(file.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(name)
}

/// `text` as a NAME that works on Linux, macOS and Windows.
pub fn safe_name(text: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || r#"/\<>:"|?*"#.contains(c) || c == '\u{fffd}';
    let mut name = text.replace(is_unsafe, "_");
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_ascii_uppercase();
    let is_port = stem.len() == 4
        && matches!(
            stem.trim_end_matches(|c: char| c.is_ascii_digit()),
            "COM" | "LPT"
        );
    if is_port || ["", "CON", "PRN", "AUX", "NUL"].contains(&stem.as_str()) {
        name.insert(0, '_');
    }
    // Leaves room for a second name made from this one.
    name.truncate(name.floor_char_boundary(MAX_NAME_BYTES - 10));
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_request_files_have_a_name() {
        for file in ["Ana.in", "Ana.IN", "Ana.in.txt", "Ana.In.TXT"] {
            assert_eq!(request_name(file), Some("Ana"));
        }
        for file in [
            ".in",
            ".Ana.in",
            "Ana.txt",
            "Ana.in~",
            "ññ",
            &format!("{}.in", "x".repeat(201)),
        ] {
            assert_eq!(request_name(file), None, "{file}");
        }
    }

    #[test]
    fn any_team_gets_a_name_that_the_server_takes() {
        assert_eq!(safe_name("Royal Navy"), "Royal Navy");
        assert_eq!(safe_name("../a:b"), "_.._a_b");
        assert_eq!(safe_name("nul"), "_nul");
        assert!(request_name(&format!("{}.in", safe_name(&"🚢".repeat(64)))).is_some());
    }
}
