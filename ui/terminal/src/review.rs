//! What `review` prints.

use battleship_bots::{Pattern, Percent, PlayerReview, Remark, TeamReview, explain_luck_of_a_game};
use battleship_engine::{BySide, Game, Side, printable};
use battleship_lang::{Decimal, Explain, Lang, tr, trln};

use crate::chart::{Chart, Tile};
use crate::columns;
use crate::{Style, table, wording};

/// Each player's habits and luck, and then its shots.
pub fn game_review(lang: Lang, game: &Game, reviews: &BySide<PlayerReview>) -> String {
    let sides = Side::BOTH
        .into_iter()
        .filter(|&side| !reviews[side].shots.is_empty());
    let mut text = String::new();
    for side in sides.clone() {
        let review = &reviews[side];
        let luck = indented(&review.notes(lang, &reviews[side.other()]));
        text += &format!(
            "{}\n{}{luck}\n",
            printable(&game.names()[side]),
            habits(lang, &review.remarks())
        );
    }
    if let Some(ending) = game.ending() {
        text += &(printable(&wording::ending(lang, game.names(), ending)) + ".\n");
    }
    if sides.clone().count() == 2 {
        text += &(printable(&explain_luck_of_a_game(lang, game.names(), reviews)) + "\n");
    }
    for side in sides {
        text += &format!(
            "\n{}\n\n{}",
            printable(&game.names()[side]),
            shot_table(lang, &reviews[side])
        );
    }
    text
}

/// Each of a player's shots, with its chance.
fn shot_table(lang: Lang, review: &PlayerReview) -> String {
    let header = columns(&tr!(lang, "review-columns"));
    let rows = review.shots.iter().map(|shot| {
        let percent =
            |chance: Option<f32>| chance.map_or("?".into(), |chance| Percent(chance).explain(lang));
        let (best_cell, best) = shot.best().unzip();
        vec![
            shot.move_number.to_string(),
            shot.aim.to_string(),
            if shot.is_hit { "x" } else { "" }.into(),
            percent(shot.chance()),
            best_cell.map_or("?".into(), |cell| cell.to_string()),
            percent(best),
            shot.mistake
                .map(|mistake| Decimal(mistake.cost.into(), 1).explain(lang))
                .unwrap_or_default(),
        ]
    });
    table(&[header].into_iter().chain(rows).collect::<Vec<_>>())
}

fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

fn habits(lang: Lang, remarks: &[Remark]) -> String {
    if remarks.is_empty() {
        return trln!(lang, "review-no-habit");
    }
    remarks
        .iter()
        .zip(1..)
        .map(|(remark, rank)| format!("  {rank}. {}\n", remark.explain(lang)))
        .collect()
}

/// A team's habits, and its two maps.
pub fn team_review(style: Style, name: &str, review: &TeamReview) -> String {
    let lang = style.lang;
    let name = printable(name);
    let TeamReview {
        games,
        games_weighed,
        ..
    } = review;
    let chart = |pattern: &Pattern| {
        Chart::new(pattern.grid, |cell| {
            Tile::share(pattern.shares[pattern.grid.index(cell)])
        })
    };
    let titles = [
        tr!(lang, "review-placing-map"),
        tr!(lang, "review-opening-map"),
    ];
    let maps = style.boards(&[
        (&titles[0], &chart(&review.placing)),
        (&titles[1], &chart(&review.opening)),
    ]);
    let habits = habits(lang, &review.remarks);
    let hiding = review.hiding.iter().map(|hiding| hiding.explain(lang));
    let luck = indented(&Vec::from_iter(hiding.chain(review.notes(lang))));
    let [placing, opening] = review.explain_patterns(lang);
    trln!(
        lang,
        "review-of-team",
        name,
        games_weighed,
        habits,
        luck,
        maps,
        games,
        placing,
        opening
    )
}
