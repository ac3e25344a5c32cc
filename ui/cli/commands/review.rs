//! `battleship review`

use std::collections::BTreeSet;
use std::io::{Write, stdout};

use battleship_bots::{Care, Hiding, Pattern, PlayerReview, Remark, ReviewedShot, TeamReview};
use battleship_engine::{BySide, Side};
use battleship_lang::{Explain, text};
use battleship_protocol::name_key;
use battleship_store::{Listing, StoreReader};
use battleship_terminal::{Style, game_review, team_review};
use serde_json::{Value, json};

use crate::arguments::StoredGamesArgs;
use crate::exit::Result;

const MOST_GAMES_OF_A_TEAM: usize = 1000;

#[derive(clap::Args)]
#[command(after_help = "battleship review 7 --dir results
battleship review --team \"Royal Navy\" --dir results")]
pub(crate) struct Args {
    #[arg(required_unless_present = "team")]
    id: Option<u64>,

    #[arg(long, value_name = "NAME", conflicts_with = "id")]
    team: Option<String>,

    #[command(flatten)]
    store: StoredGamesArgs,

    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, style: Style) -> Result {
        let text = match self.id {
            Some(id) => self.of_a_game(style, id)?,
            None => self.of_a_team(style, self.team.as_deref().unwrap_or_default())?,
        };
        Ok(stdout().write_all(text.as_bytes())?)
    }

    fn of_a_game(&self, style: Style, id: u64) -> Result<String> {
        let game = self.store.finished_game(id)?.game;
        let reviews = BySide::from_fn(|side| PlayerReview::of(&game, side, Care::Thorough));
        if !self.json {
            return Ok(game_review(style.lang, &game, &reviews));
        }
        let player = |side: Side| {
            let remarks: Vec<String> = reviews[side]
                .remarks()
                .iter()
                .map(|remark| remark.explain(style.lang))
                .collect();
            let shots: Value = reviews[side].shots.iter().map(shot_json).collect();
            let habits = habits_json(&reviews[side].remarks());
            json!({ "name": game.names()[side], "shots": shots, "remarks": remarks, "habits": habits, "luck": rounded(reviews[side].luck().surplus()) })
        };
        Ok(format!(
            "{:#}\n",
            json!({ "players": Side::BOTH.map(player) })
        ))
    }

    fn of_a_team(&self, style: Style, wanted: &str) -> Result<String> {
        let reader = self.store.reader()?;
        let name = find_team(&reader, wanted)?;
        let games = reader.games_of(&name, MOST_GAMES_OF_A_TEAM)?.into_iter();
        let games: Vec<_> = games
            .map(|(stored, side)| (stored.id, stored.game, side))
            .collect();
        let review = TeamReview::of(&games).ok_or_else(|| text!("review-no-battle", name))?;
        if !self.json {
            return Ok(team_review(style, &name, &review));
        }
        let remarks: Vec<String> = review
            .remarks
            .iter()
            .map(|remark| remark.explain(style.lang))
            .collect();
        let placing = pattern_json(&review.placing);
        let opening = pattern_json(&review.opening);
        Ok(format!(
            "{:#}\n",
            json!({ "name": name, "games": review.games, "remarks": remarks, "habits": habits_json(&review.remarks), "hiding": review.hiding.as_ref().map(hiding_json), "placing": placing, "opening": opening })
        ))
    }
}

/// The team with this name, or else the one whose name differs only in letter case or the like.
fn find_team(reader: &StoreReader, wanted: &str) -> Result<String> {
    let mut names = BTreeSet::new();
    reader.visit(Listing::FINISHED, |game| {
        names.extend([game.names.first, game.names.second])
    })?;
    if let Some(name) = names
        .get(wanted)
        .or_else(|| names.iter().find(|name| name_key(name) == name_key(wanted)))
    {
        return Ok(name.clone());
    }
    let some = names.into_iter().take(20).collect::<Vec<_>>().join(", ");
    Err(text!("review-no-such-team", wanted = format!("{wanted:?}"), some).into())
}

fn rounded(number: f32) -> f64 {
    // Its shortest spelling, without the digits that widening it would add.
    number.to_string().parse().unwrap_or_default()
}

fn habits_json(remarks: &[Remark]) -> Value {
    let habit = |remark: &Remark| json!({ "habit": remark.habit.code(), "lesson": remark.lesson.code(), "shots": remark.shots, "cost": rounded(remark.cost), "game": remark.game, "move": remark.move_number });
    remarks.iter().map(habit).collect()
}

fn hiding_json(hiding: &Hiding) -> Value {
    let opponents: Value = hiding
        .opponents
        .iter()
        .map(|(level, share)| (level.name(), *share))
        .collect();
    let [anywhere, apart, edges] = hiding.others.map(|(_, shots)| shots);
    json!({ "opponents": opponents, "own": hiding.own, "anywhere": anywhere, "apart": apart, "edges": edges, "gain": hiding.gain() })
}

fn shot_json(shot: &ReviewedShot) -> Value {
    let (best_cell, best_chance) = shot.best().unzip();
    json!({
        "move": shot.move_number,
        "cell": shot.aim.to_string(),
        "chance": shot.chance().map(rounded),
        "best_cell": best_cell.map(|cell| cell.to_string()),
        "best_chance": best_chance.map(rounded),
        "habit": shot.mistake.map(|mistake| mistake.habit.code()),
        "cost": shot.mistake.map(|mistake| rounded(mistake.cost)),
    })
}

fn pattern_json(pattern: &Pattern) -> Value {
    let rows = pattern.shares.chunks(pattern.grid.columns().into());
    let map: Vec<Vec<f64>> = rows
        .map(|row| row.iter().copied().map(rounded).collect())
        .collect();
    json!({ "map": map, "predictable": pattern.is_predictable })
}
