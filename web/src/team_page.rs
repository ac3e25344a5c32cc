//! One team's feedback, as a file to send to it. It holds nothing of another team's program, no token and no path of ours.

use std::collections::HashSet;
use std::sync::LazyLock;

use battleship_arena::{Standings, TeamFacts};
use battleship_bots::{Pattern, TeamReview};
use battleship_engine::{Fate, Reason, Side};
use battleship_lang::{Explain, Lang, Text};
use battleship_mailbox::safe_name;
use battleship_protocol::redact;
use battleship_server::{Found, StoreError, StoreReader, StoredGame};
use regex_lite::Regex;
use serde_json::{Value, json};

use crate::assets::{script_safe, self_contained};
use crate::data;

const MOST_GAMES_REVIEWED: usize = 100;

/// The folders of an absolute path, on any system. Paths inside a hand-in have been made relative already.
static FOLDERS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(^|[^\w./\\-])(?:[A-Za-z]:)?(?:[/\\]+[^/\\\n"':<>]*[^/\\\s"':<>])+[/\\]"#)
        .expect("the pattern is ours, and a test uses it")
});

/// Where a team's page goes.
pub struct TeamFile {
    /// The team.
    pub team: String,
    /// From the tournament's folder.
    pub path: String,
    /// Whether the team is still in the tournament.
    pub is_present: bool,
}

/// Names that differ only where a file system does not tell them apart are numbered, in the order of the `teams`.
pub fn team_files<'a>(teams: impl Iterator<Item = (&'a str, bool)>) -> Vec<TeamFile> {
    let mut taken = HashSet::new();
    let file = |(team, is_present): (&str, bool)| {
        let stem = safe_name(team);
        let mut stems = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem} ({number})")));
        let stem = stems.find(|stem| taken.insert(stem.to_lowercase())).unwrap_or_default();
        TeamFile { team: team.into(), path: format!("teams/{stem}.html"), is_present }
    };
    teams.map(file).collect()
}

/// The page of the team with these `facts`.
pub fn team_page(
    lang: Lang,
    facts: &TeamFacts,
    standings: &Standings,
    reader: &StoreReader,
) -> Result<String, StoreError> {
    let games = reader.games_of(&facts.name, MOST_GAMES_REVIEWED)?;
    let review = TeamReview::of(
        &games.iter().map(|(stored, side)| (stored.id, stored.game.clone(), *side)).collect::<Vec<_>>(),
    );
    let worth_watching = worth_watching(&games, review.as_ref());
    let own = standings.rows.iter().zip(&standings.cross).find(|(row, _)| row.name == facts.name);
    let opponents = own
        .iter()
        .flat_map(|(_, against)| standings.rows.iter().zip(*against))
        .filter(|(_, tally)| tally.games > 0);
    let finding = |it: &battleship_server::StoredFinding| json!({ "code": it.code, "text": Text::from_fn(|lang| without_folders(it.text(lang))) });
    let team = json!({
        "name": facts.name,
        "built": facts.is_built,
        "story": facts.story.iter().map(|line| Text::from_fn(|lang| without_folders(line.get(lang)))).collect::<Vec<_>>(),
        "log": without_folders(&facts.build_log),
        "findings": facts.findings.iter().map(finding).collect::<Value>(),
        "output": without_folders(&redact(&facts.output)),
        "row": own.map(|(row, _)| row),
        "teams": standings.rows.len(),
        "shots": facts.shots,
        "level": facts.level,
        "opponents": opponents.map(|(row, tally)| json!({ "name": row.name, "tally": tally })).collect::<Value>(),
        "review": review.as_ref().map(review_json),
        "replays": worth_watching.iter().map(|(why, (stored, _))| json!({ "why": why, "id": stored.id })).collect::<Value>(),
    });
    let replays: Value = worth_watching.iter().map(|(_, (stored, side))| own_replay(stored, *side)).collect();
    Ok(self_contained(lang, &script_safe(&json!({ "standings": null, "games": replays, "team": team }))))
}

fn without_folders(text: &str) -> String {
    FOLDERS.replace_all(text, "$1…/").into()
}

/// Without the opponent's rejections, which quote its requests.
fn own_replay(stored: &StoredGame, side: Side) -> Value {
    let mut stored = stored.clone();
    stored.remarks[side.other()].rejections.clear();
    let review = data::review(&stored.game, battleship_bots::Care::Quick);
    let mut replay = data::game(stored.id, &Found::Finished(stored.into()));
    replay["review"] = review;
    replay
}

/// Each with the key of the words that say why.
fn worth_watching<'a>(
    games: &'a [(StoredGame, Side)],
    review: Option<&TeamReview>,
) -> Vec<(&'static str, &'a (StoredGame, Side))> {
    let ended = |fate, is_by_forfeit: bool| {
        games.iter().filter(move |(stored, side)| {
            stored
                .game
                .ending()
                .is_some_and(|it| it.fate(*side) == fate && (it.reason == Reason::Forfeit) == is_by_forfeit)
        })
    };
    let cells_left = |(stored, side): &&(StoredGame, Side)| stored.game.board(side.other()).intact_cells();
    let mut chosen = vec![
        ("best", ended(Fate::Win, false).min_by_key(|(stored, side)| stored.game.shots_used(*side))),
        ("closest", ended(Fate::Loss, false).min_by_key(cells_left)),
        ("worst", ended(Fate::Loss, false).max_by_key(cells_left)),
        ("forfeit", ended(Fate::Loss, true).next()),
    ];
    let of_habits = review.iter().flat_map(|review| &review.remarks).filter_map(|remark| remark.game);
    chosen.extend(of_habits.map(|id| ("habit", games.iter().find(|(stored, _)| stored.id == id))));
    let mut seen = HashSet::new();
    chosen
        .into_iter()
        .filter_map(|(why, game)| Some((why, game?)))
        .filter(|(_, (stored, _))| seen.insert(stored.id))
        .collect()
}

fn review_json(review: &TeamReview) -> Value {
    let map = |pattern: &Pattern, which: usize| {
        let verdict = Text::from_fn(|lang| review.explain_patterns(lang)[which].clone());
        json!({ "columns": pattern.grid.columns(), "rows": pattern.grid.rows(), "percents": data::percents(&pattern.shares), "verdict": verdict })
    };
    json!({
        "remarks": review.remarks.iter().map(data::remark).collect::<Value>(),
        "luck": review.luck.to_text(),
        "maps": [map(&review.placing, 0), map(&review.opening, 1)],
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_outside_the_hand_in_lose_their_folders() {
        for (text, expected) in [
            ("File \"/home/ana maría/.pyenv/lib/os.py\", line 3", "File \"…/os.py\", line 3"),
            ("/usr/include/c++/12/vector:64: note", "…/vector:64: note"),
            (r"at C:\Users\Ana\x.dll", "at …/x.dll"),
            ("src/main.cpp:3: in/a.in ./bot ../x/y a / b", "src/main.cpp:3: in/a.in ./bot ../x/y a / b"),
        ] {
            assert_eq!(without_folders(&redact(text)), expected);
        }
    }
}
