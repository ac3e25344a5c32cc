//! When two names are one person's or one team's, and when they only might be.

use battleship_engine::printable;
use battleship_protocol::{check_name, search_key};

const LONGEST_NAME: usize = 64;
/// A name has fewer. More would only make comparing slow.
const MOST_WORDS: usize = 12;
/// In a shorter word, one other letter makes another word.
const SHORTEST_WORD_WITH_A_TYPO: usize = 5;

/// Makes any text fit to be a team's name.
pub fn as_a_name(text: &str) -> String {
    let name = format!("{:.LONGEST_NAME$}", printable(text.trim()));
    if check_name(&name).is_ok() {
        name.trim().into()
    } else {
        "?".into()
    }
}

/// `Rojo`, `Rojo (2)`, `Rojo (3)` and so on, for finding one that is free.
pub fn numbered_names(name: &str) -> impl Iterator<Item = String> {
    [name.to_owned()]
        .into_iter()
        .chain((2..).map(move |number| format!("{name:.58} ({number})")))
}

/// Only the letters and digits, in lower case and without accents, which is how Canvas writes a name.
pub fn squashed(name: &str) -> String {
    search_key(name)
        .chars()
        .filter(|c| c.is_alphanumeric())
        .collect()
}

fn words(name: &str) -> Vec<String> {
    name.splitn(MOST_WORDS, [' ', ','])
        .map(squashed)
        .filter(|word| !word.is_empty())
        .collect()
}

/// A name with each of its words first in turn, so that `Ana Ruiz Paz` is also `Ruiz Paz, Ana`.
pub(crate) fn rotations(name: &str) -> Vec<String> {
    let words = words(name);
    (0..words.len())
        .map(|first| words[first..].concat() + &words[..first].concat())
        .collect()
}

pub fn is_the_same_person(name: &str, other: &str) -> bool {
    name == other
        || rotations(name).contains(&squashed(other))
        || rotations(other).contains(&squashed(name))
}

/// Equal for a name with its surnames first and with them last.
pub(crate) fn person_key(name: &str) -> String {
    rotations(name)
        .into_iter()
        .min()
        .unwrap_or_else(|| name.into())
}

/// A person's name, ready to be compared with many others.
pub(crate) struct NameWords(Vec<String>);

impl NameWords {
    pub(crate) fn of(name: &str) -> Self {
        Self(words(name))
    }

    /// Whether the two have a word in common, or nearly.
    pub(crate) fn resembles(&self, other: &Self) -> bool {
        self.0.iter().any(|word| other.has_about(word))
    }

    /// Whether one could be the other cut short or mistyped, as `Fer Luz` is of `Fernando Luz Gil`.
    pub(crate) fn nearly_is(&self, other: &Self) -> bool {
        let is_within = |part: &Self, whole: &Self| {
            !part.0.is_empty() && part.0.iter().all(|word| whole.has_about(word))
        };
        is_within(self, other) || is_within(other, self)
    }

    fn has_about(&self, word: &str) -> bool {
        let is_about = |own: &String| {
            let is_shortened = own.starts_with(word) || word.starts_with(own.as_str());
            let is_mistyped =
                || own.len().min(word.len()) > 2 && strsim::osa_distance(own, word) == 1;
            own == word || (!word.contains(char::is_numeric) && (is_shortened || is_mistyped()))
        };
        self.0.iter().any(is_about)
    }
}

/// `Grupo 1.2` and `Grupo 12` are two teams, and so are two that have only symbols for names.
pub(crate) fn team_key(team: &str) -> String {
    search_key(team).replace([' ', '_'], "")
}

/// A team's name, ready to be compared with many others.
pub(crate) struct TeamSpelling {
    letters: Vec<char>,
    /// Without their leading zeros, which a spreadsheet drops.
    numbers: Vec<String>,
    last_word_length: usize,
}

impl TeamSpelling {
    pub(crate) fn of(name: &str) -> Self {
        let numbers = name
            .split(|c: char| !c.is_ascii_digit())
            .filter(|run| !run.is_empty());
        let last_word = words(name)
            .into_iter()
            .rfind(|word| word.contains(char::is_alphabetic));
        Self {
            letters: squashed(name)
                .chars()
                .filter(|c| !c.is_ascii_digit())
                .collect(),
            numbers: numbers
                .map(|run| run.trim_start_matches('0').into())
                .collect(),
            last_word_length: last_word.map_or(0, |word| word.chars().count()),
        }
    }

    pub(crate) fn is_numbered(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// Whether they differ only in punctuation and leading zeros.
    pub(crate) fn reads_as(&self, other: &Self) -> bool {
        let has_only_symbols = self.letters.is_empty() && self.numbers.is_empty();
        !has_only_symbols && self.letters == other.letters && self.numbers == other.numbers
    }

    /// Whether one could be a slip for the other. `Equipo A` and `Equipo B` are told apart by their ends, on purpose.
    pub(crate) fn nearly_is(&self, other: &Self) -> bool {
        let but_the_last = |of: &Self| of.letters.split_last().map(|(_, start)| start.to_vec());
        let has_one_typo = || {
            self.numbers == other.numbers
                && self.last_word_length.max(other.last_word_length) >= SHORTEST_WORD_WITH_A_TYPO
                && self.last_word_length.abs_diff(other.last_word_length) <= 1
                && but_the_last(self) != but_the_last(other)
                && strsim::generic_damerau_levenshtein(&self.letters, &other.letters) == 1
        };
        self.reads_as(other) || has_one_typo()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn team_names_nearly_match_only_where_one_could_be_a_slip() {
        let nearly =
            |(one, other): (&str, &str)| TeamSpelling::of(one).nearly_is(&TeamSpelling::of(other));
        let slips = [
            ("Rojo", "Rojo."),
            ("Grupo 01", "Grupo 1"),
            ("Los Piratas", "Los Pirtas"),
            ("Rojo", "Rojos"),
        ];
        let others = [
            ("Equipo A", "Equipo B"),
            ("EquipoA", "EquipoB"),
            ("Equipo I", "Equipo II"),
            ("Grupo 1.2", "Grupo 12"),
            ("Rojo", "Roca"),
            ("🐙", "🦑"),
        ];
        assert_eq!(
            (slips.map(nearly), others.map(nearly)),
            ([true; 4], [false; 6])
        );
    }
}
