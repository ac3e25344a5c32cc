//! A team's measure and its mark, in words from which it can check the sum.

use battleship_bots::Level;
use battleship_competition::Shooting;
use battleship_lang::{Decimal, Explain, Text, text};
use battleship_ranking::{LevelBounds, Performance};
use battleship_tournament::TeamReport;

use crate::api::{MarkPart, TeamMark};

pub(crate) fn shooting_of(
    Shooting {
        fleets,
        forfeits,
        shots,
        bounds,
        ..
    }: Shooting,
) -> Vec<Text> {
    let mean = shots.map(|shots| {
        text!(
            "team-mean-shots",
            mean = Decimal(shots.mean, 1),
            reach = Decimal(shots.reach, 1),
            fleets = fleets - forfeits
        )
    });
    let level = bounds.map(|LevelBounds { low, high }| {
        match (low.map(Level::name), high.map(Level::name)) {
            (Some(level), _) if low == high => text!("team-level", level),
            (Some(low), Some(high)) => text!("team-level-between", low, high),
            (None, Some(high)) => text!("team-level-at-most", high),
            (_, None) => text!("team-level-none"),
        }
    });
    let failed = (forfeits > 0).then(|| text!("team-fleets-forfeited", forfeits, fleets));
    [mean, level, failed].into_iter().flatten().collect()
}

/// `None` if there are no marks.
pub(crate) fn mark_of(
    TeamReport {
        team,
        scheme,
        scale,
        ..
    }: &TeamReport,
) -> Option<TeamMark> {
    let scheme = (*scheme)?;
    let mark = match team.mark? {
        Ok(mark) => mark,
        Err(why) => {
            return Some(TeamMark {
                headline: why.to_text(),
                parts: Vec::new(),
            });
        }
    };
    let Performance {
        games,
        finished,
        skill,
        fleets,
        fleets_sunk,
        league,
        meets_the_goal,
        late_percent,
    } = team.performance;
    let shots = team.facts.shooting.and_then(|shooting| shooting.shots);
    let aim = match shots.zip(scale.as_ref()) {
        None => text!("team-mark-not-measured"),
        Some((shots, scale)) => text!(
            "team-mark-shooting",
            mean = Decimal(shots.mean, 2),
            percent = Decimal(100.0 * skill, 1),
            starter = Decimal(scale.mean_of(Level::Starter), 2),
            expert = Decimal(scale.mean_of(Level::Expert), 2),
            fleets_sunk,
            fleets
        ),
    };
    let points = if league.games == 0 && games > 0 {
        text!("team-mark-walkover")
    } else {
        text!(
            "team-mark-league",
            points = Decimal::brief(league.points()),
            games = league.games
        )
    };
    let goal = if meets_the_goal {
        text!("team-mark-goal-met")
    } else {
        text!("team-mark-goal-missed")
    };
    let parts = [
        (text!("page-mark-goal"), mark.goal, scheme.goal, goal),
        (
            text!("page-mark-plays"),
            mark.plays,
            scheme.plays,
            text!("team-mark-plays", finished, games),
        ),
        (
            text!("page-mark-shooting"),
            mark.shooting,
            scheme.shooting,
            aim,
        ),
        (
            text!("page-mark-league"),
            mark.league,
            scheme.league,
            points,
        ),
        (
            text!("page-mark-by-hand"),
            mark.by_hand,
            scheme.by_hand,
            text!("team-mark-by-hand"),
        ),
    ];
    let parts = parts.into_iter().filter(|&(_, _, most, _)| most > 0.0);
    let out_of = |points: f64, most: f64| {
        text!(
            "team-mark-out-of",
            points = Decimal::brief(points),
            most = Decimal::brief(most)
        )
    };
    let late = (late_percent > 0.0).then(|| MarkPart {
        name: text!("page-mark-late"),
        points: text!(
            "team-mark-percent-off",
            percent = Decimal::brief(late_percent)
        ),
        why: text!("team-mark-late"),
    });
    Some(TeamMark {
        headline: out_of(mark.total, scheme.out_of),
        parts: parts
            .map(|(name, points, most, why)| MarkPart {
                name,
                points: out_of(points, most),
                why,
            })
            .chain(late)
            .collect(),
    })
}
