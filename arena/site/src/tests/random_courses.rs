//! Random courses with three milestones, through the real loop. A model says what each student's mark should be. After each step the
//! staff's page must have that mark or say that it is out of date, and each student must see just what was last published.

use battleship_competition::made_up::habit;
use battleship_engine::Dice;
use battleship_store::TeamId;

use super::test_class::{DAY, NOON, TestClass, seeds};
use crate::uploads::Timing;
use crate::{MilestoneId, Visitor, marks, out_of_date, team_acts};

const COURSES: u64 = 100;
const STEPS: usize = 24;
/// In the order of their rows, each with their team.
const STUDENTS: [(&str, usize); 4] = [("Ada", 0), ("Ana", 0), ("Beto", 1), ("Caro", 2)];
/// Each reaches one goal more than the one before it.
const PROGRAMS: [&str; 5] = [
    habit::DOES_NOT_BUILD,
    habit::ONLY_SHAKES_HANDS,
    habit::ONLY_PLACES,
    "blunt",
    habit::IS_SHARP,
];
/// Each with the first of those programs that meets it.
const GOALS: [(&str, usize); 3] = [("fleet", 2), ("game", 3), ("hunter", 4)];
const END_OF_THE_15TH: u64 = NOON + DAY / 2 - 1;
const LATE_DAYS: u64 = 3;

struct Version {
    program: usize,
    received: u64,
    milestone: usize,
    is_late: bool,
}

#[derive(Default)]
struct Team {
    versions: Vec<Version>,
    extensions: [u64; 3],
    points: [Option<f64>; 3],
    is_excluded: bool,
}

struct Course {
    class: TestClass,
    dice: Dice,
    ids: [MilestoneId; 3],
    team_ids: [TeamId; 3],
    teams: [Team; 3],
    /// For each milestone, how often it has been renamed, and so many days after the 15th is its deadline.
    renamings: [usize; 3],
    days: [u64; 3],
    memory_mb: usize,
    overrides: [[Option<f64>; 4]; 3],
    published: [[Option<f64>; 4]; 3],
}

impl Course {
    fn new(seed: u64) -> Self {
        let class = TestClass::new(super::milestones::ROSTER);
        let mut course = Self {
            team_ids: ["Ana", "Beto", "Caro"].map(|word| class.team_of(word)),
            class,
            dice: Dice::seeded(seed),
            ids: Default::default(),
            teams: Default::default(),
            renamings: [0; 3],
            days: [1, 3, 8],
            memory_mb: 512,
            overrides: Default::default(),
            published: Default::default(),
        };
        course.write_settings();
        course.ids = [0, 1, 2].map(|milestone| course.class.milestone(&course.name(milestone)));
        course
    }

    fn roll(&mut self, sides: usize) -> usize {
        (self.dice.fraction() * sides as f64) as usize
    }

    fn name(&self, milestone: usize) -> String {
        format!("Hito {milestone}.{}", self.renamings[milestone])
    }

    /// The tables come in a new order each time.
    fn write_settings(&mut self) {
        let mut tables = [0, 1, 2].map(|milestone| {
            let (name, day, goal) = (self.name(milestone), 15 + self.days[milestone], GOALS[milestone].0);
            format!(
                "[[milestone]]\nname = '{name}'\ndeadline = '2027-01-{day} America/Lima'\ngoal = '{goal}'\n\
                 late = {{ days = {LATE_DAYS}, percent_a_day = 10 }}\nmarks = {{ goal = 15, by_hand = 5 }}\n"
            )
        });
        self.dice.shuffle(&mut tables);
        self.class.edit_settings(&format!(
            "rules = 'classic'\nmemory_mb = {}\n{}",
            self.memory_mb,
            tables.concat()
        ));
    }

    fn deadline(&self, team: usize, milestone: usize) -> u64 {
        (END_OF_THE_15TH + self.days[milestone] * DAY).max(self.teams[team].extensions[milestone])
    }

    /// Of those that could count, the newest that meets the goal, or else the newest that plays where only a level is missed, or else
    /// the newest.
    fn version(&self, team: usize, milestone: usize) -> Option<&Version> {
        let in_time = |version: &&Version| {
            version.milestone == milestone || version.received <= self.deadline(team, milestone)
        };
        let newest_from = |program: usize| {
            self.teams[team]
                .versions
                .iter()
                .filter(in_time)
                .rfind(|version| version.program >= program)
        };
        newest_from(GOALS[milestone].1)
            .or(newest_from(3))
            .or(newest_from(0))
    }

    fn marks(&self, milestone: usize) -> Vec<Option<f64>> {
        let of_team = |team: usize| {
            let Some(version) = self
                .version(team, milestone)
                .filter(|_| !self.teams[team].is_excluded)
            else {
                return (!self.teams[team].is_excluded).then_some(0.0);
            };
            let is_late = version.is_late && version.milestone == milestone;
            let days = version
                .received
                .saturating_sub(self.deadline(team, milestone))
                .div_ceil(DAY)
                * u64::from(is_late);
            let goal = if version.program >= GOALS[milestone].1 {
                15.0
            } else {
                0.0
            };
            Some(
                ((goal + self.teams[team].points[milestone]?)
                    * (100.0 - 10.0 * days as f64).max(0.0))
                .round()
                    / 100.0,
            )
        };
        STUDENTS
            .iter()
            .zip(self.overrides[milestone])
            .map(|(&(_, team), set)| set.or(of_team(team)))
            .collect()
    }

    fn step(&mut self) {
        self.class.now += DAY / 2;
        let (student, milestone) = (self.roll(4), self.roll(3));
        let (word, team) = STUDENTS[student];
        let (id, team_id, teacher) = (self.ids[milestone], self.team_ids[team], Visitor::Teacher);
        let is_marked = !self.class.totals(id).is_empty();
        match self.roll(24) {
            0..6 => self.upload(word, team, None),
            6..9 => self.upload(word, team, Some(milestone)),
            9 => {
                let day = 16 + self.days[milestone];
                self.class
                    .with(|class| {
                        team_acts::extend(class, teacher, team_id, id, &format!("2027-01-{day}"))
                    })
                    .unwrap();
                self.teams[team].extensions[milestone] = END_OF_THE_15TH + (day - 15) * DAY;
            }
            10 => {
                let is_excluded = self.teams[team].is_excluded;
                let act = |class: &mut _| {
                    if is_excluded {
                        team_acts::readmit(class, teacher, team_id)
                    } else {
                        team_acts::exclude(class, teacher, team_id, "why")
                    }
                };
                self.class.with(act).unwrap();
                self.teams[team].is_excluded = !is_excluded;
            }
            11..15 if self.version(team, milestone).is_some() => {
                let points = self.roll(6);
                self.class.give_points(id, team_id, &points.to_string());
                self.teams[team].points[milestone] = Some(points as f64);
            }
            15 => {
                let student_id = self.class.student(word);
                self.class
                    .with(|class| marks::set_mark(class, teacher, id, student_id, "11", "why"))
                    .unwrap();
                self.overrides[milestone][student] = Some(11.0);
            }
            16 => {
                match self.roll(4) {
                    0 => self.renamings[milestone] += 1,
                    1 if milestone != 1 => self.days[milestone] ^= 1,
                    2 => self.memory_mb += 1,
                    _ => self.class.edit_settings("wrong"),
                }
                self.write_settings();
            }
            17 => self.class.restart(),
            18 | 19 if is_marked => {
                self.class.publish(id);
                self.published[milestone] = self.class.totals(id).try_into().unwrap();
            }
            _ => self.mark(milestone, team_id),
        }
    }

    /// For the next milestone, or `late_for` one.
    fn upload(&mut self, word: &str, team: usize, late_for: Option<usize>) {
        let (now, program) = (self.class.now, self.roll(PROGRAMS.len()));
        let target = match late_for {
            Some(milestone) => Some(milestone).filter(|_| {
                (1..=LATE_DAYS * DAY).contains(&now.saturating_sub(self.deadline(team, milestone)))
            }),
            None => (0..3)
                .filter(|&milestone| now <= self.deadline(team, milestone))
                .min_by_key(|&milestone| self.deadline(team, milestone)),
        };
        let target = target.filter(|_| !self.teams[team].is_excluded);
        let timing = late_for.map_or(Timing::ForTheNextMilestone, |milestone| Timing::Late {
            milestone: Some(self.name(milestone)),
            price: None,
        });
        let received =
            self.class
                .upload_late(word, &format!("{} {now}", PROGRAMS[program]), timing);
        assert_eq!(received.is_ok(), target.is_some(), "{received:?}");
        self.teams[team]
            .versions
            .extend(target.map(|milestone| Version {
                program,
                received: now,
                milestone,
                is_late: late_for.is_some(),
            }));
    }

    /// It may be cut off by a kill, before or after it has begun.
    fn mark(&mut self, milestone: usize, team: TeamId) {
        let (is_afresh, again) = (self.roll(3) == 0, Some(team).filter(|_| self.roll(3) == 0));
        self.class
            .ask_for_marks(self.ids[milestone], is_afresh, again);
        if self.roll(4) == 0 {
            self.class.with(crate::Class::next_marking);
            self.class.restart();
        }
        self.class.play_markings();
        assert_eq!(
            self.class.totals(self.ids[milestone]),
            self.marks(milestone)
        );
        assert_eq!(
            self.class
                .with(|class| out_of_date::why_out_of_date(
                    class,
                    Visitor::Teacher,
                    self.ids[milestone]
                ))
                .unwrap(),
            []
        );
    }

    fn check(&mut self) {
        self.class.judge();
        for (milestone, id) in self.ids.into_iter().enumerate() {
            let totals = self.class.totals(id);
            let is_out_of_date = !self
                .class
                .with(|class| out_of_date::why_out_of_date(class, Visitor::Teacher, id))
                .unwrap()
                .is_empty();
            assert!(
                totals.is_empty() || is_out_of_date || totals == self.marks(milestone),
                "{totals:?} {:?}",
                self.marks(milestone)
            );
            assert_eq!(
                STUDENTS.map(|(word, _)| self.class.seen_by(word, id)),
                self.published[milestone]
            );
        }
    }
}

#[test]
fn each_mark_is_right_or_said_to_be_out_of_date_and_only_publishing_shows_it() {
    for seed in seeds(COURSES) {
        let play = || {
            let mut course = Course::new(seed);
            for _ in 0..STEPS {
                course.step();
                course.check();
            }
        };
        assert!(
            std::panic::catch_unwind(play).is_ok(),
            "the course of seed {seed} has gone wrong"
        );
    }
}
