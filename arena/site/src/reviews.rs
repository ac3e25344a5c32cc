//! What the staff make of a team's source: its points by hand, and a comment.

use battleship_engine::printable;
use battleship_lang::text;
use battleship_protocol::search_key;
use battleship_store::TeamId;
use battleship_tournament::{Milestone, Review};

use crate::class::Class;
use crate::marks::{points_typed, version_that_counts, write_marks_file};
use crate::records::{Deed, Edit, MilestoneId, Visitor, hash};
use crate::refusal::Refusal;
use crate::team_acts::enrolment_for_the_staff;

const MOST_COMMENT_CHARACTERS: usize = 4000;

/// What the page on which a team's source is read needs.
pub struct ReviewView {
    pub milestone: Milestone,
    /// The number of the version that counts.
    pub version: Option<usize>,
    pub review: Option<Review>,
    /// It changes with the review, so that nobody overwrites one that they have not seen.
    pub stamp: String,
}

/// The teams that this `visitor` looks after, and that have a version to read, by name. Each says whether it has its review.
fn teams_to_review(class: &Class, visitor: Visitor, id: MilestoneId) -> Vec<(TeamId, bool)> {
    let register = &class.register;
    let needs_points = register
        .milestone(id)
        .is_ok_and(|milestone| milestone.marks.is_some_and(|marks| marks.by_hand > 0.0));
    let with_its_state = |&team: &TeamId| {
        let enrolment = enrolment_for_the_staff(class, visitor, team)
            .ok()
            .filter(|enrolment| enrolment.exclusion.is_none())?;
        let version = version_that_counts(class, team, id)?;
        Some((
            team,
            enrolment.review(id).is_some_and(|review| {
                review.version == version && (review.points.is_some() || !needs_points)
            }),
        ))
    };
    let mut teams = Vec::from_iter(register.members.keys().filter_map(with_its_state));
    teams.sort_by_cached_key(|&(team, _)| search_key(&class.records()[team].name));
    teams
}

/// The first that has no review, going round from the one `after`. With the number of its version.
pub fn next_to_review(
    class: &Class,
    visitor: Visitor,
    id: MilestoneId,
    after: Option<TeamId>,
) -> Option<(TeamId, usize)> {
    let mut teams = teams_to_review(class, visitor, id);
    let first = teams
        .iter()
        .position(|&(team, _)| Some(team) == after)
        .map_or(0, |place| place + 1);
    teams.rotate_left(first);
    let (team, _) = teams
        .into_iter()
        .find(|&(team, is_reviewed)| !is_reviewed && Some(team) != after)?;
    Some((team, version_that_counts(class, team, id)?))
}

pub fn review_of(
    class: &Class,
    visitor: Visitor,
    id: MilestoneId,
    team: TeamId,
) -> Result<ReviewView, Refusal> {
    let review = enrolment_for_the_staff(class, visitor, team)?
        .review(id)
        .cloned();
    Ok(ReviewView {
        milestone: class.register.milestone(id)?.clone(),
        version: version_that_counts(class, team, id),
        stamp: hash(&format!("{review:?}")),
        review,
    })
}

/// Of the teams that this `visitor` looks after, how many have their review, and how many have something to read.
pub fn reviews_done(class: &Class, visitor: Visitor, id: MilestoneId) -> (usize, usize) {
    let teams = teams_to_review(class, visitor, id);
    (
        teams.iter().filter(|(_, is_reviewed)| *is_reviewed).count(),
        teams.len(),
    )
}

/// What is typed on the page of a team's source.
pub struct TypedReview<'a> {
    pub version: usize,
    pub points: &'a str,
    pub comment: &'a str,
    /// The stamp of the review that the page showed.
    pub stamp: &'a str,
}

pub fn review(
    class: &mut Class,
    by: Visitor,
    id: MilestoneId,
    team: TeamId,
    typed: &TypedReview,
) -> Result<(), Refusal> {
    let shown = review_of(class, by, id, team)?;
    class.register.version_of(team, typed.version)?;
    let comment = Vec::from_iter(typed.comment.trim().lines().map(printable)).join("\n");
    if comment.chars().count() > MOST_COMMENT_CHARACTERS {
        return Err(text!("marks-comment-too-long", most = MOST_COMMENT_CHARACTERS).into());
    }
    let out_of = shown.milestone.marks.map_or(0.0, |marks| marks.by_hand);
    let points = points_typed(typed.points, out_of)?;
    let review = Some(Review {
        points,
        out_of,
        comment,
        version: typed.version,
    })
    .filter(|review| points.is_some() || !review.comment.is_empty());
    if review == shown.review {
        return Ok(());
    } else if typed.stamp != shown.stamp {
        return Err(text!("marks-review-has-changed").into());
    }
    let deed = Deed::Reviewed {
        version: typed.version,
        points: points.map(|points| points.to_string()),
    };
    let enrolment = class.register.enrolments[&team].with_terms(id, |terms| terms.review = review);
    class.commit(vec![
        Edit::Enrolment(enrolment),
        class.act_in(id, by, Some(team), deed),
    ])?;
    write_marks_file(class, id);
    Ok(())
}
