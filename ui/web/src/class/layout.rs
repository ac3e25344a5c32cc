//! The frame of every page, and the parts that several have. `maud` escapes all that is put into them.

use axum::response::{Html, IntoResponse, Response};
use battleship_competition::class::Visitor;
use battleship_findings::Finding;
use battleship_lang::{Explain, Lang, tr};
use maud::{DOCTYPE, Markup, html};
use serde::Deserialize;

use super::downloads::percent_encoded;
use super::visit::Visit;

/// A part of a list, from 0.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Paging {
    pub(super) page: usize,
}

impl Visit {
    /// The script replaces each element with `data-live` when it changes, and looks sooner while one has `data-soon`.
    pub(super) fn page(&self, title: &str, content: Markup) -> Response {
        let lang = self.lang;
        let other = Lang::all().find(|&other| other != lang).unwrap_or(lang);
        let class_title = self
            .visitor
            .map_or("Battleship", |_| &self.class().keys().title);
        let back = percent_encoded(&self.path);
        let page = html! {
            (DOCTYPE)
            html lang=(lang.code()) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) " · " (class_title) }
                    link rel="icon" href="data:,";
                    link rel="stylesheet" href="/assets/style.css";
                    link rel="stylesheet" href="/assets/class.css";
                    @if self.visitor.is_some() { script type="module" src="/assets/class.js" {} }
                }
                body.class {
                    nav {
                        strong { (class_title) }
                        @for (path, label) in self.navigation() {
                            a href=(path) aria-current=[(self.path == path).then_some("page")] { (label) }
                        }
                        span {
                            a #language href={ "/language/" (other.code()) "?back=" (back) } lang=(other.code()) { (tr!(other, "page-language-name")) }
                            @if self.visitor.is_some() {
                                form method="post" action="/sign-out" { button #sign-out { (tr!(lang, "site-sign-out")) } }
                            }
                        }
                    }
                    main {
                        h1 { (title) }
                        (content)
                    }
                }
            }
        };
        Html(page.into_string()).into_response()
    }

    fn navigation(&self) -> Vec<(&'static str, String)> {
        let lang = self.lang;
        let standings = ("/standings", tr!(lang, "page-standings"));
        match self.visitor {
            Some(Visitor::Team(_)) => vec![
                ("/", tr!(lang, "site-my-team")),
                standings,
                ("/games", tr!(lang, "page-games")),
            ],
            Some(Visitor::Teacher) => vec![
                ("/", tr!(lang, "site-teams")),
                standings,
                ("/teacher/final", tr!(lang, "site-final")),
                ("/teacher/log", tr!(lang, "site-log")),
            ],
            Some(Visitor::Newcomer) | None => Vec::new(),
        }
    }

    /// In seconds since 1970, as the class's clocks show it.
    pub(super) fn time(&self, time: u64) -> String {
        self.class()
            .keys()
            .local(time)
            .strftime("%Y-%m-%d %H:%M")
            .to_string()
    }

    pub(super) fn finding(&self, finding: &Finding) -> Markup {
        html! { code { (finding.code()) } " " (self.site.paths.hide(&finding.explain(self.lang))) }
    }

    /// `path` ends in `?` or `&`.
    pub(super) fn page_links(&self, path: &str, page: usize, has_more: bool) -> Markup {
        html! {
            @if page > 0 || has_more {
                p.controls {
                    @if page > 0 { a href={ (path) "page=" (page - 1) } { (tr!(self.lang, "site-previous")) } }
                    @if has_more { a href={ (path) "page=" (page + 1) } { (tr!(self.lang, "site-next")) } }
                }
            }
        }
    }
}
