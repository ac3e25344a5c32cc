//! The page, its style, its modules and its words, compiled in.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use battleship_engine::Dice;
use battleship_lang::{Lang, Piece};
use rust_embed::RustEmbed;
use serde::Serialize;
use serde_json::json;

use crate::api::Report;

pub(crate) const STYLE: &str = include_str!("../assets/style.css");
/// The script gets the messages whose ids begin like this. All but the first are the terminal's too.
const MESSAGE_PREFIXES: [&str; 6] = ["page-", "cause-", "ending-", "fate-", "outcome-", "reason-"];

/// The modules that every page of a class's own has.
const OF_A_CLASS: [&str; 3] = ["class.js", "forms.js", "unsaved.js"];
/// The folder of the editor and its Run button.
const WORKBENCH: &str = "workbench/";

#[derive(RustEmbed)]
#[folder = "assets"]
struct Assets;

/// Each module's file name and source, apart from those that only a class's own pages have.
pub(crate) fn modules() -> impl Iterator<Item = (String, String)> {
    modules_where(|name| !OF_A_CLASS.contains(&name) && !name.starts_with(WORKBENCH))
}

pub(crate) fn modules_of_a_class() -> impl Iterator<Item = (String, String)> {
    modules_where(|name| OF_A_CLASS.contains(&name))
}

pub(crate) fn modules_of_the_workbench() -> impl Iterator<Item = (String, String)> {
    modules_where(|name| name.starts_with(WORKBENCH))
}

fn modules_where(is_wanted: fn(&str) -> bool) -> impl Iterator<Item = (String, String)> {
    let names = Assets::iter().filter(move |name| name.ends_with(".js") && is_wanted(name));
    names.filter_map(|name| {
        Some((
            name.to_string(),
            String::from_utf8_lossy(&Assets::get(&name)?.data).into(),
        ))
    })
}

pub(crate) fn messages(lang: Lang) -> BTreeMap<String, Vec<Piece>> {
    MESSAGE_PREFIXES
        .into_iter()
        .flat_map(|prefix| lang.templates(prefix))
        .collect()
}

/// The one page that a server gives for every address under the path `base`.
pub(crate) fn served_page(base: &str) -> String {
    served_with(base, "")
}

/// A page with its data inside, whose style and modules the server has.
pub(crate) fn served_report(lang: Lang, report: &Report) -> String {
    served_with("", &data_of(lang, report))
}

fn data_of(lang: Lang, report: &Report) -> String {
    format!(
        r#"<script type="application/json" id="report" lang="{}">{}</script>"#,
        lang.code(),
        script_safe(report)
    )
}

fn served_with(base: &str, data: &str) -> String {
    let preloads: String = modules()
        .map(|(name, _)| format!("<link rel=\"modulepreload\" href=\"{base}/assets/{name}\">\n"))
        .collect();
    page(&format!(
        r#"<link rel="stylesheet" href="{base}/assets/style.css">{preloads}{data}<script type="module" src="{base}/assets/main.js"></script>"#
    ))
}

/// A page with its style, its modules and its data inside. It opens in `lang`, until its reader chooses another.
pub(crate) fn self_contained(lang: Lang, report: &Report) -> String {
    // No name can know this, so none can bring its own script.
    let nonce = format!(
        "{:016x}{:016x}",
        Dice::unseeded().seed(),
        Dice::unseeded().seed()
    );
    // A module in a `data:` address has no folder, so it imports the others by the names in an import map.
    let as_an_address = |source: String| {
        format!(
            "data:text/javascript;base64,{}",
            BASE64_STANDARD.encode(source.replace("from \"./", "from \""))
        )
    };
    let imports: BTreeMap<String, String> = modules()
        .map(|(name, source)| (name, as_an_address(source)))
        .collect();
    let import_map = script_safe(&json!({ "imports": imports }));
    let data = data_of(lang, report);
    page(&format!(
        r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; img-src data:; base-uri 'none'; form-action 'none'">
<style nonce="{nonce}">{STYLE}</style>
{data}
<script type="importmap" nonce="{nonce}">{import_map}</script>
<script type="module" nonce="{nonce}">import "main.js";</script>"#
    ))
}

/// The script's messages in every language, as JSON.
pub(crate) fn catalogues() -> String {
    script_safe(&BTreeMap::from_iter(
        Lang::all().map(|lang| (lang.code(), messages(lang))),
    ))
}

fn page(head: &str) -> String {
    let head = format!(
        "{head}\n<script type=\"application/json\" id=\"catalogues\">{}</script>",
        catalogues()
    );
    include_str!("../assets/page.html").replacen("<!-- head -->", &head, 1)
}

/// JSON that cannot close the element that holds it.
fn script_safe(value: &impl Serialize) -> String {
    serde_json::to_string(value)
        .expect("all its keys are text")
        .replace('<', "\\u003c")
}
