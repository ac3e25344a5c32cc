//! One team's feedback, as a file to send to it. It holds nothing of another team's program, no token and no path of ours.

use std::collections::HashSet;

use battleship_bots::{Care, Pattern, Percent, TeamReview};
use battleship_competition::{FirstForfeit, Occasion};
use battleship_engine::{BySide, Fate, Reason, Side};
use battleship_findings::{Finding, meaning_of_a_build_error, meaning_of_a_crash, new_findings};
use battleship_lang::{Explain, Text, text};
use battleship_protocol::{Tokens, redact, redact_uuids};
use battleship_ranking::Tally;
use battleship_store::StoredGame;
use battleship_tournament::TeamReport;

use crate::api::{
    self, Advice, Feedback, Habits, HeatMap, Opponent, Replay, TeamForfeit, WorthWatching,
};
use crate::own_paths::OwnPaths;
use crate::team_mark::{mark_of, shooting_of};

/// The number that a page gives the forfeited game of a check or a measure, which has none among the others.
pub(crate) const UNLISTED_GAME: u64 = 0;

pub(crate) fn feedback(report: &TeamReport) -> Feedback {
    let facts = &report.team.facts;
    let games = &report.games;
    let paths = OwnPaths::new(&report.own_paths);
    let opponent = report
        .forfeited
        .as_ref()
        .map_or("", |(stored, side)| &stored.game.names()[side.other()]);
    let review = review_of(report);
    let finding = |finding: &Finding| api::Finding {
        code: finding.code().into(),
        text: Text::from_fn(|lang| paths.hide(finding.for_a_page().get(lang))),
    };
    let without_tokens = if facts.tokens == Tokens::Uuid {
        redact_uuids
    } else {
        redact
    };
    let tidy = |printed: &str| paths.hide(&without_tokens(printed));
    let forfeit = |FirstForfeit {
                       occasion,
                       findings,
                       output,
                       unlisted_game,
                   }: &FirstForfeit| TeamForfeit {
        title: match *occasion {
            Occasion::League { game, .. } => text!("team-forfeit-in-game", game, opponent),
            Occasion::Check => text!("team-forfeit-in-check"),
            Occasion::Measure { fleet } => text!("team-forfeit-in-measure", fleet),
        },
        game: occasion
            .game()
            .or(unlisted_game.as_ref().map(|_| UNLISTED_GAME)),
        findings: findings.iter().map(finding).collect(),
        output: tidy(output),
        meaning: meaning_of_a_crash(output),
        download: None,
    };
    let told = facts
        .first_forfeit
        .as_ref()
        .map_or(&[][..], |forfeit| &forfeit.findings);
    let unlisted = facts
        .first_forfeit
        .as_ref()
        .and_then(|forfeit| forfeit.unlisted_game.clone());
    let unlisted = unlisted.map(|(mut stored, side)| {
        stored.id = UNLISTED_GAME;
        stored.game.rename(BySide::facing(
            side,
            facts.name.clone(),
            stored.game.names()[side.other()].clone(),
        ));
        (stored, side)
    });
    let forfeited = unlisted
        .iter()
        .chain(&report.forfeited)
        .map(|(stored, side)| own_replay(WorthWatching::Forfeit, stored, *side, &tidy));
    let seen = report
        .forfeited
        .iter()
        .map(|(stored, _)| stored.id)
        .collect();
    let replays = forfeited
        .chain(worth_watching(games, review.as_ref(), seen, &tidy))
        .collect();
    Feedback {
        name: facts.name.clone(),
        hand_in: facts.owner.hand_in.join(", "),
        built: facts.is_built,
        goal: None,
        story: Text::from_fn(|lang| paths.hide(&facts.build.story(lang, false).join("\n"))),
        log: paths.hide(facts.build.telling_log()),
        meaning_of_the_log: meaning_of_a_build_error(facts.build.telling_log())
            .filter(|_| !facts.is_built),
        forfeit: facts.first_forfeit.as_ref().map(forfeit),
        findings: new_findings(told, &facts.findings)
            .iter()
            .map(finding)
            .collect(),
        mark: mark_of(report),
        row: report.row.clone(),
        teams: report.teams,
        total: Tally::sum(report.opponents.iter().map(|(_, tally)| *tally)),
        shooting: facts.shooting.map(shooting_of).unwrap_or_default(),
        opponents: report
            .opponents
            .iter()
            .map(|(name, tally)| Opponent {
                name: name.clone(),
                tally: *tally,
            })
            .collect(),
        habits: review.as_ref().map(|review| habits(review, games.len())),
        replays,
    }
}

pub(crate) fn review_of(report: &TeamReport) -> Option<TeamReview> {
    TeamReview::of(&Vec::from_iter(
        report
            .games
            .iter()
            .map(|(stored, side)| (stored.id, stored.game.clone(), *side)),
    ))
}

fn own_replay(
    why: WorthWatching,
    stored: &StoredGame,
    side: Side,
    tidy: &dyn Fn(&str) -> String,
) -> Replay {
    Replay {
        why,
        game: api::Game::for_owners(stored, |owned| owned == side, tidy),
        review: api::Review::of(&stored.game, Care::Quick),
    }
}

/// Apart from those that have been `seen`.
fn worth_watching(
    games: &[(StoredGame, Side)],
    review: Option<&TeamReview>,
    mut seen: HashSet<u64>,
    tidy: &dyn Fn(&str) -> String,
) -> Vec<Replay> {
    let ended = |fate| {
        games.iter().filter(move |(stored, side)| {
            stored.game.ending().is_some_and(|ending| {
                ending.fate(*side) == fate && ending.reason != Reason::Forfeit
            })
        })
    };
    let cells_left =
        |(stored, side): &&(StoredGame, Side)| stored.game.board(side.other()).intact_cells();
    let mut chosen = vec![
        (
            WorthWatching::Best,
            ended(Fate::Win).min_by_key(|(stored, side)| stored.game.shots_used(*side)),
        ),
        (
            WorthWatching::Closest,
            ended(Fate::Loss).min_by_key(cells_left),
        ),
        (
            WorthWatching::Worst,
            ended(Fate::Loss).max_by_key(cells_left),
        ),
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
    chosen
        .into_iter()
        .filter_map(|(why, game)| Some((why, game?)))
        .filter(|(_, (stored, _))| seen.insert(stored.id))
        .map(|(why, (stored, side))| own_replay(why, stored, *side, tidy))
        .collect()
}

fn habits(review: &TeamReview, games: usize) -> Habits {
    let heat_map = |pattern: &Pattern, which: usize| HeatMap {
        columns: pattern.grid.columns(),
        rows: pattern.grid.rows(),
        percents: pattern
            .shares
            .iter()
            .map(|&share| Percent(share).whole())
            .collect(),
        caption: Text::from_fn(|lang| review.explain_patterns(lang)[which].clone()),
    };
    Habits {
        games,
        games_weighed: review.games_weighed,
        advice: Advice {
            remarks: review.remarks.iter().map(api::Remark::of).collect(),
            notes: api::paragraphs(|lang| review.notes(lang)),
        },
        hiding: review.hiding.as_ref().map(Explain::to_text),
        placing: heat_map(&review.placing, 0),
        opening: heat_map(&review.opening, 1),
    }
}
