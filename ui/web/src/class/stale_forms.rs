//! A form that replaces a value says which one its page showed, so that an old tab overwrites nothing unseen.

use battleship_lang::text;
use battleship_site::Refusal;
use maud::{Markup, html};

/// Its form needs `autocomplete="off"`. A browser would otherwise put what was typed before a reload beside today's value.
pub(super) fn seen_field(shown: &str) -> Markup {
    html! { input type="hidden" name="seen" value=(shown); }
}

/// A second press finds what it has `typed` there already, and is harmless.
pub(super) fn check_not_stale(
    seen: Option<&str>,
    current: &str,
    typed: &str,
) -> Result<(), Refusal> {
    if seen.is_none_or(|seen| seen == current) || typed.trim() == current {
        Ok(())
    } else {
        Err(text!("form-is-out-of-date").into())
    }
}
