//! Keeping the marking machine's folders out of what students read. Anything else that looks like a path may be their code.

use regex_lite::{Regex, escape};

/// A scratch folder wherever it is, and what a sandbox calls its own.
const OF_EVERY_RUN: &str =
    r#"(?:[A-Za-z]:)?[/\\](?:[^\s"'<>:()]*[/\\])?battleship-scratch-\w+|/run/battleship"#;

pub(crate) struct OwnPaths(Regex);

impl OwnPaths {
    pub(crate) fn new(folders: &[String]) -> Self {
        // `/` is everybody's, and the longest must be tried first.
        let mut folders: Vec<&String> = folders.iter().filter(|folder| folder.len() > 3).collect();
        folders.sort_by_key(|folder| std::cmp::Reverse(folder.len()));
        let known: String = folders
            .iter()
            .map(|folder| format!("|{}", escape(folder).replace(r"\\", r"[/\\]+")))
            .collect();
        let pattern = format!(
            r#"(?m)(^|file://|-[IL]|[\s"'`=:,(\[<‘])(?:{OF_EVERY_RUN}{known})($|[/\\\s"'`:,)\]>’])"#
        );
        Self(Regex::new(&pattern).expect("the folders are escaped"))
    }

    pub(crate) fn hide(&self, text: &str) -> String {
        // One path's end may be the next one's start, and a search does not go back.
        let once = self.0.replace_all(text, "$1…$2");
        self.0.replace_all(&once, "$1…$2").into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_folders_are_hidden() {
        let paths =
            OwnPaths::new(&["/home/ana maría", "/root", "/", r"C:\Users\Ana"].map(String::from));
        for (text, expected) in [
            (
                "File \"/home/ana maría/.pyenv/os.py\", line 3",
                "File \"…/.pyenv/os.py\", line 3",
            ),
            (r"at C:\\Users\\Ana\\x.dll", r"at …\\x.dll"),
            ("/root /root /run/battleship/x", "… … …/x"),
            ("in /var/tmp/battleship-scratch-a1B/files", "in …/files"),
        ] {
            assert_eq!(paths.hide(text), expected);
        }
        let code =
            "(len(near)+1)/2 + (len(fresh)+1/2 - (a)/root / b/root/c /rooted /usr/include/vector";
        assert_eq!(paths.hide(code), code);
    }
}
