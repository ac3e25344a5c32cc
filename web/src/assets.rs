//! The page, its style and its script, compiled in.

pub(crate) const STYLE: &str = include_str!("../assets/style.css");
pub(crate) const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("../assets/dom.js"),
    include_str!("../assets/words.js"),
    include_str!("../assets/source.js"),
    include_str!("../assets/board.js"),
    include_str!("../assets/games.js"),
    include_str!("../assets/live.js"),
    include_str!("../assets/replay.js"),
    include_str!("../assets/standings.js"),
    include_str!("../assets/main.js"),
);

/// The one page, with what brings in the style and the script.
pub(crate) fn page(head: &str) -> String {
    include_str!("../assets/page.html").replacen("<!-- head -->", head, 1)
}
