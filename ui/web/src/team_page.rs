//! One team's feedback, as a file to send to it. It holds nothing of another team's program, no token and no path of ours.

use std::collections::HashSet;
use std::sync::LazyLock;

use battleship_bots::{Care, Pattern, TeamReview};
use battleship_competition::TeamFacts;
use battleship_engine::{Fate, Reason, Side};
use battleship_findings::Finding;
use battleship_lang::{Decimal, Explain, Text};
use battleship_protocol::redact;
use battleship_ranking::Standings;
use battleship_store::{StoreError, StoreReader, StoredGame};
use regex_lite::Regex;

use crate::api::{
    self, Advice, Feedback, Habits, HeatMap, Opponent, Replay, Shooting, WorthWatching,
};

const MOST_GAMES_REVIEWED: usize = 100;

/// The folders of an absolute path, on any system. Paths inside a hand-in have been made relative already.
static FOLDERS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(^|[^\w./\\-])(?:[A-Za-z]:)?(?:[/\\]+[^/\\\n"':<>]*[^/\\\s"':<>])+[/\\]"#)
        .expect("the pattern is ours, and a test uses it")
});

pub(crate) fn feedback(
    facts: &TeamFacts,
    standings: &Standings,
    reader: &StoreReader,
) -> Result<Feedback, StoreError> {
    let games = reader.games_of(&facts.name, MOST_GAMES_REVIEWED)?;
    let reviewed: Vec<_> = games
        .iter()
        .map(|(stored, side)| (stored.id, stored.game.clone(), *side))
        .collect();
    let review = TeamReview::of(&reviewed);
    let own = standings
        .rows
        .iter()
        .zip(&standings.cross)
        .find(|(row, _)| row.team == facts.id);
    let opponents = own
        .iter()
        .flat_map(|(_, against)| standings.rows.iter().zip(*against))
        .filter(|(_, tally)| tally.games > 0);
    let finding = |finding: &Finding| api::Finding {
        code: finding.code().into(),
        text: Text::from_fn(|lang| without_folders(&finding.explain(lang))),
    };
    Ok(Feedback {
        name: facts.name.clone(),
        built: facts.is_built,
        story: Text::from_fn(|lang| without_folders(&facts.build.story(lang, false).join("\n"))),
        log: without_folders(facts.build.telling_log()),
        findings: facts.findings.iter().map(finding).collect(),
        output: without_folders(&redact(&facts.output)),
        row: own.map(|(row, _)| row.clone()),
        teams: standings.rows.len(),
        shooting: facts.shooting.map(|shooting| Shooting {
            mean_shots: Decimal(shooting.mean_shots, 1).to_text(),
            reach: Decimal(shooting.reach, 1).to_text(),
            level: shooting.level.map(|level| level.name()),
        }),
        opponents: opponents
            .map(|(row, &tally)| Opponent {
                name: row.name.clone(),
                tally,
            })
            .collect(),
        habits: review.as_ref().map(habits),
        replays: worth_watching(&games, review.as_ref()),
    })
}

fn without_folders(text: &str) -> String {
    FOLDERS.replace_all(text, "$1…/").into()
}

/// Without the opponent's rejections, which quote its requests.
fn own_replay(why: WorthWatching, stored: &StoredGame, side: Side) -> Replay {
    let mut stored = stored.clone();
    stored.remarks[side.other()].rejections.clear();
    Replay {
        why,
        game: api::Game::finished(&stored),
        review: api::Review::of(&stored.game, Care::Quick),
    }
}

fn worth_watching(games: &[(StoredGame, Side)], review: Option<&TeamReview>) -> Vec<Replay> {
    let ended = |fate, is_by_forfeit: bool| {
        games.iter().filter(move |(stored, side)| {
            stored.game.ending().is_some_and(|ending| {
                ending.fate(*side) == fate && (ending.reason == Reason::Forfeit) == is_by_forfeit
            })
        })
    };
    let cells_left =
        |(stored, side): &&(StoredGame, Side)| stored.game.board(side.other()).intact_cells();
    let mut chosen = vec![
        (
            WorthWatching::Best,
            ended(Fate::Win, false).min_by_key(|(stored, side)| stored.game.shots_used(*side)),
        ),
        (
            WorthWatching::Closest,
            ended(Fate::Loss, false).min_by_key(cells_left),
        ),
        (
            WorthWatching::Worst,
            ended(Fate::Loss, false).max_by_key(cells_left),
        ),
        (WorthWatching::Forfeit, ended(Fate::Loss, true).next()),
    ];
    let of_habits = review
        .iter()
        .flat_map(|review| &review.remarks)
        .filter_map(|remark| remark.game);
    chosen.extend(of_habits.map(|id| {
        (
            WorthWatching::Habit,
            games.iter().find(|(stored, _)| stored.id == id),
        )
    }));
    let mut seen = HashSet::new();
    chosen
        .into_iter()
        .filter_map(|(why, game)| Some((why, game?)))
        .filter(|(_, (stored, _))| seen.insert(stored.id))
        .map(|(why, (stored, side))| own_replay(why, stored, *side))
        .collect()
}

fn habits(review: &TeamReview) -> Habits {
    let heat_map = |pattern: &Pattern, which: usize| HeatMap {
        columns: pattern.grid.columns(),
        rows: pattern.grid.rows(),
        percents: pattern.shares.iter().copied().map(api::percent).collect(),
        caption: Text::from_fn(|lang| review.explain_patterns(lang)[which].clone()),
    };
    Habits {
        advice: Advice {
            remarks: review.remarks.iter().map(api::Remark::of).collect(),
            luck: review.luck.to_text(),
        },
        placing: heat_map(&review.placing, 0),
        opening: heat_map(&review.opening, 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_outside_the_hand_in_lose_their_folders() {
        for (text, expected) in [
            (
                "File \"/home/ana maría/.pyenv/lib/os.py\", line 3",
                "File \"…/os.py\", line 3",
            ),
            ("/usr/include/c++/12/vector:64: note", "…/vector:64: note"),
            (r"at C:\Users\Ana\x.dll", "at …/x.dll"),
            (
                "src/main.cpp:3: in/a.in ./bot ../x/y a / b",
                "src/main.cpp:3: in/a.in ./bot ../x/y a / b",
            ),
        ] {
            assert_eq!(without_folders(&redact(text)), expected);
        }
    }
}
