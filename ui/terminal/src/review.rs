//! What `review` prints.

use battleship_bots::{Luck, Pattern, PlayerReview, Remark, TeamReview};
use battleship_engine::{BySide, Game, Side, printable};
use battleship_lang::{Explain, Lang, tr, trln};

use crate::chart::{Chart, Tile};
use crate::columns;
use crate::{Style, table, wording};

/// Each player's shots, habits and luck.
pub fn game_review(lang: Lang, game: &Game, reviews: &BySide<PlayerReview>) -> String {
    let mut text = String::new();
    for side in Side::BOTH
        .into_iter()
        .filter(|&side| !reviews[side].shots.is_empty())
    {
        text += &format!(
            "{}\n\n{}\n",
            printable(&game.names()[side]),
            shot_table(lang, &reviews[side])
        );
    }
    for side in Side::BOTH
        .into_iter()
        .filter(|&side| !reviews[side].shots.is_empty())
    {
        let name = printable(&game.names()[side]);
        let review = &reviews[side];
        text += &format!(
            "{name}\n{}  {}\n\n",
            habits(lang, &review.remarks()),
            review.luck().explain(lang)
        );
    }
    if let Some(ending) = game.ending() {
        text += &(printable(&wording::ending(lang, game.names(), ending)) + ".\n");
    }
    if Side::BOTH
        .into_iter()
        .all(|side| !reviews[side].shots.is_empty())
    {
        text += &(printable(&Luck::explain_result(
            lang,
            game.names(),
            BySide::from_fn(|side| reviews[side].luck()),
        )) + "\n");
    }
    text
}

fn shot_table(lang: Lang, review: &PlayerReview) -> String {
    let header = columns(&tr!(lang, "review-columns"));
    let rows = review.shots.iter().map(|shot| {
        let percent = |chance: f32| format!("{:.1}%", 100.0 * chance);
        let hit = if shot.is_hit { "x" } else { "" };
        let (best_cell, best) = shot.best();
        vec![
            shot.move_number.to_string(),
            shot.aim.to_string(),
            hit.into(),
            percent(shot.chance()),
            best_cell.to_string(),
            percent(best),
        ]
    });
    table(&[header].into_iter().chain(rows).collect::<Vec<_>>())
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
    let luck = review.luck.explain(lang);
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
