//! The teacher's own statement, from Markdown.

use axum::response::Response;
use battleship_lang::tr;
use battleship_site::{Refusal, settings_edits};
use maud::{PreEscaped, html};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::visit::Visit;

pub(super) const PATH: &str = "/statement";

pub(super) async fn page(visit: Visit) -> Response {
    visit
        .answer(|visit| {
            visit
                .keys()
                .statement
                .as_ref()
                .ok_or(Refusal::NoSuchThing)?;
            let statement = as_html(&settings_edits::statement(&visit.settings));
            Ok(visit.page(
                &tr!(visit.lang, "site-statement"),
                html! { article.document { (PreEscaped(statement)) } },
            ))
        })
        .await
}

/// HTML in it stays text. The site loads nothing from elsewhere, so a picture becomes a link to it.
pub(super) fn as_html(markdown: &str) -> String {
    let safely = |event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::Start(
            Tag::Link {
                link_type,
                dest_url,
                title,
                id,
            }
            | Tag::Image {
                link_type,
                dest_url,
                title,
                id,
            },
        ) => {
            let is_safe = !dest_url.contains(':')
                || ["https:", "http:", "mailto:"]
                    .iter()
                    .any(|scheme| dest_url.starts_with(scheme));
            Event::Start(Tag::Link {
                link_type,
                dest_url: if is_safe { dest_url } else { "".into() },
                title,
                id,
            })
        }
        // The page has its own title.
        Event::Start(Tag::Heading {
            level: HeadingLevel::H1,
            id,
            classes,
            attrs,
        }) => Event::Start(Tag::Heading {
            level: HeadingLevel::H2,
            id,
            classes,
            attrs,
        }),
        Event::End(TagEnd::Heading(HeadingLevel::H1)) => {
            Event::End(TagEnd::Heading(HeadingLevel::H2))
        }
        Event::End(TagEnd::Image) => Event::End(TagEnd::Link),
        other => other,
    };
    let mut html = String::new();
    pulldown_cmark::html::push_html(
        &mut html,
        Parser::new_ext(
            markdown,
            Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH,
        )
        .map(safely),
    );
    // These scroll, which a keyboard can make them do only if it can reach them.
    html.replace("<table>", r#"<table tabindex="0">"#)
        .replace("<pre>", r#"<pre tabindex="0">"#)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_can_have_no_html_and_no_script() {
        let html = as_html(
            "**Use** vector<int>, <b onclick=x> [a](javascript:x) ![b](https://x.example/b.png)",
        );
        let wanted = r#"<p><strong>Use</strong> vector&lt;int&gt;, &lt;b onclick=x&gt; <a href="">a</a> <a href="https://x.example/b.png">b</a></p>"#;
        assert_eq!(html.trim(), wanted);
    }
}
