//! The pages of the manual that a team gets: in its kit, and the protocol on the site too.

use std::sync::LazyLock;

use axum::response::Response;
use battleship_lang::{Lang, tr};
use maud::{PreEscaped, html};
use regex_lite::{Captures, Regex};

use super::statement::as_html;
use super::visit::Visit;

pub(super) const PROTOCOL_PATH: &str = "/protocol";

static LINK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\[([^\]]+)\]\(([^)#\s]*)[^)\s]*\)").expect("the pattern is ours, and tests use it")
});

/// The guide to writing a bot and the protocol, each with its file's name. They link only to each other.
pub(super) fn for_the_kit(lang: Lang) -> [(String, String); 2] {
    let documents = if lang == Lang::SPANISH {
        [
            (
                "escribir-un-bot.md",
                include_str!("../../../../docs/es/escribir-un-bot.md"),
            ),
            (
                "protocolo.md",
                include_str!("../../../../docs/es/protocolo.md"),
            ),
        ]
    } else {
        [
            (
                "writing-a-bot.md",
                include_str!("../../../../docs/writing-a-bot.md"),
            ),
            ("protocol.md", include_str!("../../../../docs/protocol.md")),
        ]
    };
    documents.map(|(name, text)| {
        (
            name.into(),
            with_links_only_to(&documents.map(|(name, _)| name), text),
        )
    })
}

/// Any other link becomes its words. A line that is nothing but a link leads to another language, and goes.
fn with_links_only_to(files: &[&str], markdown: &str) -> String {
    let is_only_a_link = |line: &&str| LINK.find(line).is_some_and(|link| link.as_str() == *line);
    let text =
        Vec::from_iter(markdown.lines().filter(|line| !is_only_a_link(line))).join("\n") + "\n";
    let kept = |link: &Captures| {
        link[usize::from(!files.contains(&&link[2]) && !link[2].starts_with("https:"))].to_owned()
    };
    LINK.replace_all(&text, kept).into()
}

pub(super) async fn protocol(visit: Visit) -> Response {
    let [_, (_, protocol)] = for_the_kit(visit.lang);
    let (_title, body) = protocol.split_once('\n').unwrap_or_default();
    visit.page(
        &tr!(visit.lang, "editor-protocol"),
        html! { article.document { (PreEscaped(as_html(&with_links_only_to(&[], body)))) } },
    )
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Parser, Tag};

    use super::*;

    #[test]
    fn the_kits_documents_link_to_each_other_and_to_nothing_else() {
        for lang in Lang::all() {
            let documents = for_the_kit(lang);
            let targets = documents
                .iter()
                .flat_map(|(_, text)| Parser::new(text))
                .filter_map(|event| match event {
                    Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                        Some(dest_url.to_string())
                    }
                    _ => None,
                });
            assert_eq!(Vec::from_iter(targets), [documents[1].0.clone()]);
        }
    }
}
