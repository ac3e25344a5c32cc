//! Messages with their variables left open, for the pages' script to fill in.

use std::collections::BTreeMap;

use fluent_syntax::ast::{Expression, InlineExpression, Pattern, PatternElement, VariantKey};
use serde::Serialize;

use crate::Lang;

/// A part of a message.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Piece {
    Words(String),
    Variable {
        variable: String,
    },
    /// The variants are named by a value or a plural category. The default one is `*`.
    Choice {
        by: String,
        variants: BTreeMap<String, Vec<Piece>>,
    },
}

impl Piece {
    pub fn variables(&self) -> Vec<String> {
        match self {
            Self::Words(_) => Vec::new(),
            Self::Variable { variable } => vec![variable.clone()],
            Self::Choice { by, variants } => variants
                .values()
                .flatten()
                .flat_map(Self::variables)
                .chain([by.clone()])
                .collect(),
        }
    }
}

impl Lang {
    /// An example's source with its comments in this language. Each is a message whose id begins with `example-`.
    pub fn example(self, source: &str) -> String {
        let ids = Self::ENGLISH.templates("example-").into_keys();
        ids.filter_map(|id| Self::ENGLISH.message(&id).zip(self.message(&id)))
            .fold(source.into(), |source, (english, own)| {
                source.replace(&english, &own)
            })
    }

    /// The messages whose ids begin with `prefix`, by their ids.
    pub fn templates(self, prefix: &str) -> BTreeMap<String, Vec<Piece>> {
        self.catalogue()
            .with_message_iter(&self.identifier(), |messages| {
                messages
                    .filter(|message| message.id.name.starts_with(prefix))
                    .filter_map(|message| {
                        Some((message.id.name.into(), pieces(message.value.as_ref()?)))
                    })
                    .collect()
            })
    }
}

fn pieces(pattern: &Pattern<&str>) -> Vec<Piece> {
    let piece = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => Piece::Words((*value).into()),
        PatternElement::Placeable { expression } => placeable(expression),
    };
    pattern.elements.iter().map(piece).collect()
}

fn placeable(expression: &Expression<&str>) -> Piece {
    match expression {
        Expression::Inline(InlineExpression::StringLiteral { value }) => {
            Piece::Words((*value).into())
        }
        Expression::Inline(InlineExpression::VariableReference { id }) => Piece::Variable {
            variable: id.name.into(),
        },
        Expression::Select {
            selector: InlineExpression::VariableReference { id },
            variants,
        } => {
            let variants = variants.iter().map(|variant| {
                let (VariantKey::Identifier { name } | VariantKey::NumberLiteral { value: name }) =
                    variant.key;
                (
                    if variant.default { "*" } else { name }.into(),
                    pieces(&variant.value),
                )
            });
            Piece::Choice {
                by: id.name.into(),
                variants: variants.collect(),
            }
        }
        other => {
            panic!(
                "a test finds only variables, choices and literals in the catalogues, and not {other:?}"
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn variables(pieces: &[Piece]) -> BTreeSet<String> {
        pieces.iter().flat_map(Piece::variables).collect()
    }

    #[test]
    fn every_language_has_every_message_and_no_variable_that_english_lacks() {
        let english = Lang::ENGLISH.templates("");
        assert!(Lang::all().any(|lang| lang == Lang::SPANISH));
        for lang in Lang::all() {
            let path = format!(
                "{}/catalogues/{}/battleship.ftl",
                env!("CARGO_MANIFEST_DIR"),
                lang.code()
            );
            let source = std::fs::read_to_string(path).unwrap();
            assert_eq!(
                fluent_syntax::parser::parse(&*source)
                    .err()
                    .map(|(_, errors)| errors),
                None
            );
            let messages = lang.templates("");
            assert_eq!(
                Vec::from_iter(messages.keys()),
                Vec::from_iter(english.keys()),
                "{lang:?}"
            );
            for (id, pieces) in &messages {
                assert!(
                    variables(pieces).is_subset(&variables(&english[id])),
                    "{id} in {lang:?}"
                );
            }
        }
    }
}
