//! Short lessons, each with two boards. They give ideas, and no code.

use axum::extract::Path;
use axum::response::Response;
use battleship_bots::Lesson;
use battleship_engine::{Coord, Grid};
use battleship_lang::{Lang, tr};
use battleship_site::Refusal;
use maud::{Markup, html};

use super::boards::{hull, sea, shaded, shot};
use super::visit::Visit;

const SIDE: usize = 6;

/// The length of the ship whose places are counted.
const LENGTH: i8 = 3;

/// A row each: `o` is a miss, `x` a hit, `?` a good next shot, and `#` a ship. A `+` is water that shows its count.
type Sketch = [&'static str; SIDE];

pub(super) fn path_of(lesson: Lesson) -> String {
    format!("/lessons/{}", lesson.code())
}

pub(super) fn title_of(lang: Lang, lesson: Lesson) -> String {
    match lesson {
        Lesson::Finishing => tr!(lang, "lesson-finish"),
        Lesson::Parity => tr!(lang, "lesson-parity"),
        Lesson::Counting => tr!(lang, "lesson-count"),
        Lesson::Hiding => tr!(lang, "lesson-hide"),
    }
}

/// Its paragraphs, one on each line, and its boards with their captions.
fn content_of(lang: Lang, lesson: Lesson) -> (String, [(Sketch, String); 2]) {
    match lesson {
        Lesson::Finishing => (
            tr!(lang, "lesson-finish-text"),
            [
                (
                    ["o.....", "..?...", ".?x?..", "..?..o", "......", "...o.."],
                    tr!(lang, "lesson-finish-one-hit"),
                ),
                (
                    ["o.....", "..o...", ".?xx?.", ".....o", "......", "...o.."],
                    tr!(lang, "lesson-finish-two-hits"),
                ),
            ],
        ),
        Lesson::Parity => (
            tr!(lang, "lesson-parity-text"),
            [
                (
                    ["?.?.?.", ".?.?.?", "?.?.?.", ".?.?.?", "?.?.?.", ".?.?.?"],
                    tr!(lang, "lesson-parity-two"),
                ),
                (
                    ["?..?..", ".?..?.", "..?..?", "?..?..", ".?..?.", "..?..?"],
                    tr!(lang, "lesson-parity-three"),
                ),
            ],
        ),
        Lesson::Counting => (
            tr!(lang, "lesson-count-text"),
            [
                (["++++++"; SIDE], tr!(lang, "lesson-count-empty")),
                (
                    ["++o+++", "+o++++", "o+o+++", "++++++", "+o++++", "++++o+"],
                    tr!(lang, "lesson-count-after-misses"),
                ),
            ],
        ),
        Lesson::Hiding => (
            tr!(lang, "lesson-hide-text"),
            [
                (
                    ["++++++", "++++++", "+###++", "++++#+", "++++#+", "++++++"],
                    tr!(lang, "lesson-hide-middle"),
                ),
                (
                    ["###+++", "++++++", "++++++", "++++++", "+++++#", "+++++#"],
                    tr!(lang, "lesson-hide-edges"),
                ),
            ],
        ),
    }
}

pub(super) async fn page(visit: Visit, Path(code): Path<String>) -> Response {
    let lang = visit.lang;
    let Some(lesson) = Lesson::ALL.into_iter().find(|lesson| lesson.code() == code) else {
        return visit.refuse(&Refusal::NoSuchThing);
    };
    let (text, boards) = content_of(lang, lesson);
    let content = html! {
        p.tabs { @for other in Lesson::ALL { a href=(path_of(other)) aria-current=[(other == lesson).then_some("page")] { (title_of(lang, other)) } } }
        article.lesson {
            div.boards { @for (sketch, caption) in &boards { figure { (picture_of(sketch, caption)) figcaption { (caption) } } } }
            div { @for paragraph in text.lines() { p { (paragraph) } } }
        }
    };
    visit.page(&title_of(lang, lesson), content)
}

fn sign_at(sketch: &Sketch, cell: Coord) -> Option<char> {
    sketch
        .get(usize::from(cell.row()))?
        .chars()
        .nth(cell.column().into())
}

/// In how many ways a ship can cover the `cell`, and no miss.
fn count_at(sketch: &Sketch, cell: Coord) -> usize {
    let is_open = |right, down| {
        cell.offset(right, down)
            .and_then(|other| sign_at(sketch, other))
            .is_some_and(|sign| sign != 'o')
    };
    let across =
        (1 - LENGTH..=0).filter(|&start| (start..start + LENGTH).all(|step| is_open(step, 0)));
    let down =
        (1 - LENGTH..=0).filter(|&start| (start..start + LENGTH).all(|step| is_open(0, step)));
    across.count() + down.count()
}

fn picture_of(sketch: &Sketch, caption: &str) -> Markup {
    let grid = Grid::new(SIDE as u8, SIDE as u8).expect("it is an ordinary size");
    let is_a_ship = |cell: &Coord| sign_at(sketch, *cell) == Some('#');
    let next_of_its_ship = |cell: &Coord, way: i8| {
        [(way, 0), (0, way)]
            .into_iter()
            .filter_map(|(right, down)| cell.offset(right, down))
            .find(is_a_ship)
    };
    let end_of = |first| {
        std::iter::successors(Some(first), |cell| next_of_its_ship(cell, 1))
            .last()
            .unwrap_or(first)
    };
    let layers = html! {
        @for cell in grid.cells() {
            @match sign_at(sketch, cell) {
                Some(sign @ ('o' | 'x')) => (shot(cell, sign == 'x')),
                Some('?') => (shaded(cell, 0.7, "")),
                Some('+') => {
                    @let count = count_at(sketch, cell);
                    (shaded(cell, count as f64 / f64::from(2 * LENGTH), &count.to_string()))
                }
                Some('#') if next_of_its_ship(&cell, -1).is_none() => (hull(cell, end_of(cell))),
                _ => {}
            }
        }
    };
    sea(grid, caption, layers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counts_are_those_that_the_captions_give() {
        let (_, [(empty, _), (after_misses, _)]) = content_of(Lang::ENGLISH, Lesson::Counting);
        let counts = |sketch| {
            [(0, 0), (2, 2), (1, 2), (3, 3)]
                .map(|(right, down)| count_at(sketch, Coord::ORIGIN.offset(right, down).unwrap()))
        };
        assert_eq!(
            [counts(&empty), counts(&after_misses)],
            [[2, 6, 5, 6], [0, 0, 0, 6]]
        );
    }
}
