//! The sentences that more than one game needs.

use battleship_engine::{
    BySide, Draft, Ending, Fate, Outcome, PlaceError, PlayedMove, Reason, Reveal, Rules, ShotError,
    Side, Turns, printable,
};
use battleship_lang::{Argument, Lang, tr};

pub fn ship_name(lang: Lang, rules: &Rules, letter: char) -> String {
    let name = rules
        .kind(letter)
        .map_or(letter.into(), |kind| printable(&kind.name));
    tr!(
        lang,
        "ship-name",
        key = name.to_lowercase().replace(' ', "-"),
        name
    )
}

pub(crate) fn outcome(lang: Lang, rules: &Rules, outcome: Outcome) -> String {
    match outcome {
        Outcome::Miss => tr!(lang, "outcome-miss"),
        Outcome::Hit => tr!(lang, "outcome-hit"),
        Outcome::Sunk(sunk) => match sunk.letter().map(|letter| ship_name(lang, rules, letter)) {
            Some(ship) => tr!(lang, "outcome-sunk-ship", ship),
            None => tr!(lang, "outcome-sunk"),
        },
    }
}

/// A shot by `who`, or by the reader.
pub(crate) fn shot(
    lang: Lang,
    rules: &Rules,
    who: Option<&str>,
    cell: impl Argument,
    result: Outcome,
) -> String {
    let result = outcome(lang, rules, result);
    match who.map(printable) {
        Some(who) => tr!(lang, "shot-by", who, cell, result),
        None => tr!(lang, "shot-by-you", cell, result),
    }
}

pub(crate) fn played(lang: Lang, rules: &Rules, who: Option<&str>, played: PlayedMove) -> String {
    match played.action.aim() {
        Some(aim) => shot(lang, rules, who, aim, played.outcome),
        None => format!(
            "{} {}",
            printable(who.unwrap_or_default()),
            tr!(lang, "move-pass")
        ),
    }
}

pub(crate) fn bad_shot(
    lang: Lang,
    cell: impl Argument,
    last: impl Argument,
    error: ShotError,
) -> String {
    match error {
        ShotError::Outside => tr!(lang, "shot-outside", cell, last),
        ShotError::Repeated => tr!(lang, "shot-repeated", cell),
    }
}

pub(crate) fn bad_place(lang: Lang, error: PlaceError) -> String {
    match error {
        PlaceError::Overlaps(_) => tr!(lang, "misplaced-overlaps"),
        PlaceError::Touches(_) => tr!(lang, "misplaced-touches"),
        PlaceError::Outside => tr!(lang, "misplaced-outside"),
        PlaceError::UnknownShip => tr!(lang, "misplaced-unknown"),
        PlaceError::NoOrientation => {
            tr!(lang, "misplaced-no-orientation")
        }
        _ => {
            tr!(lang, "misplaced-no-more")
        }
    }
}

pub(crate) fn fleet_of(lang: Lang, name: &str) -> String {
    let name = printable(name);
    tr!(lang, "fleet-of", name)
}

pub(crate) fn turn_of(lang: Lang, name: &str) -> String {
    let name = printable(name);
    tr!(lang, "turn-of", name)
}

pub(crate) fn own_and_enemy(lang: Lang) -> [String; 2] {
    [tr!(lang, "your-fleet"), tr!(lang, "enemy-waters")]
}

pub(crate) fn legend(lang: Lang) -> String {
    tr!(lang, "board-legend")
}

fn reason(lang: Lang, reason: Reason) -> String {
    match reason {
        Reason::Sunk => tr!(lang, "reason-sunk"),
        Reason::LastShot => tr!(lang, "reason-last-shot"),
        Reason::ShotLimit => tr!(lang, "reason-shot-limit"),
        Reason::Surrender => tr!(lang, "reason-surrender"),
        Reason::Timeout => tr!(lang, "reason-timeout"),
        Reason::Forfeit => tr!(lang, "reason-forfeit"),
        _ => tr!(lang, "reason-withdrawn"),
    }
}

/// Who won and why, for a reader who is neither player.
pub fn ending(lang: Lang, names: &BySide<String>, ending: Ending) -> String {
    let why = reason(lang, ending.reason);
    let name = |side: Side| match (printable(&names[side]), side) {
        (name, _) if names.first != names.second => name,
        (name, Side::First) => tr!(lang, "namesake-first", name),
        (name, Side::Second) => tr!(lang, "namesake-second", name),
    };
    match ending.winner.map(name) {
        Some(winner) => tr!(lang, "ending-win", winner, why),
        None if ending.reason == Reason::Forfeit => tr!(lang, "ending-both-lose", why),
        None => tr!(lang, "ending-draw", why),
    }
}

/// Who won and why, for one of the players.
pub(crate) fn fate(lang: Lang, fate: Fate, why: Option<Reason>) -> String {
    let fate = match fate {
        Fate::Win => tr!(lang, "fate-win"),
        Fate::Loss => tr!(lang, "fate-loss"),
        Fate::Draw => tr!(lang, "fate-draw"),
    };
    match why {
        Some(why) => format!("{fate} ({})", reason(lang, why)),
        None => fate,
    }
}

/// All of them, a sentence each.
pub fn rules_in_words(lang: Lang, rules: &Rules) -> Vec<String> {
    let &Draft {
        columns,
        rows,
        touch,
        turns,
        reveal,
        last_shot,
        shot_limit,
        ..
    } = Draft::of(rules);
    let kinds = rules.ships().iter().map(|kind| {
        tr!(
            lang,
            "rule-ship-kind",
            count = kind.count,
            letter = kind.letter,
            length = kind.length
        )
    });
    let turns = match turns {
        Turns::HitAgain => tr!(lang, "battle-turns-hit-again"),
        Turns::Alternate => tr!(lang, "battle-turns-alternate"),
        _ => tr!(lang, "battle-turns-free"),
    };
    let reveal = match reveal {
        Reveal::Cells => tr!(lang, "rule-reveals-cells"),
        Reveal::Nothing => tr!(lang, "rule-reveals-nothing"),
        _ => tr!(lang, "rule-reveals-name"),
    };
    let mut lines = vec![
        tr!(lang, "rule-board", columns, rows),
        tr!(
            lang,
            "rule-fleet",
            ships = kinds.collect::<Vec<_>>().join("; ")
        ),
        if touch {
            tr!(lang, "rule-may-touch")
        } else {
            tr!(lang, "rule-never-touch")
        },
        turns,
        reveal,
    ];
    lines.extend(last_shot.then(|| tr!(lang, "rule-last-shot")));
    lines.extend((shot_limit > 0).then(|| tr!(lang, "rule-shot-limit", shot_limit)));
    lines
}
