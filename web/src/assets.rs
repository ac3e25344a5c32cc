//! The page, its style and its script, compiled in.

use battleship_engine::Dice;
use battleship_lang::Lang;
use serde_json::Value;

pub(crate) const STYLE: &str = include_str!("../assets/style.css");
pub(crate) const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("../assets/dom.js"),
    include_str!("../assets/english.js"),
    include_str!("../assets/spanish.js"),
    include_str!("../assets/words.js"),
    include_str!("../assets/source.js"),
    include_str!("../assets/board.js"),
    include_str!("../assets/scene.js"),
    include_str!("../assets/review.js"),
    include_str!("../assets/games.js"),
    include_str!("../assets/live.js"),
    include_str!("../assets/replay.js"),
    include_str!("../assets/standings.js"),
    include_str!("../assets/bracket.js"),
    include_str!("../assets/team.js"),
    include_str!("../assets/play_source.js"),
    include_str!("../assets/cell_grid.js"),
    include_str!("../assets/placing.js"),
    include_str!("../assets/battle.js"),
    include_str!("../assets/play.js"),
    include_str!("../assets/main.js"),
);

/// The one page, with what brings in the style and the script.
pub(crate) fn page(head: &str) -> String {
    include_str!("../assets/page.html").replacen("<!-- head -->", head, 1)
}

/// A page with its style, its script and its `data` inside. It opens in `lang`, until its reader chooses another.
pub(crate) fn self_contained(lang: Lang, data: &str) -> String {
    // No name can know this, so none can bring its own script.
    let (nonce, lang) =
        (format!("{:016x}{:016x}", Dice::unseeded().seed(), Dice::unseeded().seed()), lang.code());
    page(&format!(
        r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; img-src data:; base-uri 'none'; form-action 'none'">
<style nonce="{nonce}">{STYLE}</style>
<script type="application/json" id="report" lang="{lang}">{data}</script>
<script type="module" nonce="{nonce}">{SCRIPT}</script>"#
    ))
}

/// JSON that cannot close the element that holds it.
pub(crate) fn script_safe(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}
