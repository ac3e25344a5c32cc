//! Thousands of random terms through the real loop. A model of the class says who is really whose teammate, and after each step the
//! site must agree with it, or be in doubt.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use battleship_classroom::{Evidence, Form, MarkedHandIn, attribute, reconcile};
use battleship_competition::made_up::{habit, source_of};
use battleship_engine::Dice;
use battleship_store::{StudentId, TeamId};

use super::test_class::{DAY, NOON, ONLY, TestClass, seeds};
use crate::marked_work::entries;
use crate::{Visitor, links, people, rosters, team_acts};

const TERMS: u64 = 2000;
const STEPS: usize = 12;
const GIVEN_NAMES: [&str; 3] = ["Luis", "Ana", "Caro"];
const SURNAMES: [&str; 3] = ["Soto", "Ruiz", "Paz"];
const NO_TEAM: [&str; 3] = ["", "-", "N/A"];
const DEADLINE: u64 = NOON + DAY / 2 - 1;

struct Person {
    name: String,
    address: String,
    section: usize,
    /// Whose work they share. `None` once they have left.
    team: Option<usize>,
    /// What the teacher's list says. `None` if it lacks them.
    listed_in: Option<usize>,
    /// The team in which they are whenever they have no other.
    own_team: usize,
    /// Their id and their link, as the site first gave them.
    known_as: Option<(StudentId, String)>,
}

#[derive(Default)]
struct Team {
    /// `None` for somebody's own.
    name: Option<String>,
    section: usize,
    /// The code of each version, and whether it is withdrawn.
    versions: Vec<(String, bool)>,
    is_extended: bool,
}

struct Term {
    class: TestClass,
    model: Model,
    /// Each upload that was acknowledged: its team on the site, its number and its code.
    uploads: Vec<(TeamId, usize, String)>,
    markings: usize,
}

struct Model {
    dice: Dice,
    people: Vec<Person>,
    teams: Vec<Team>,
}

impl Model {
    fn new(seed: u64) -> Self {
        let mut model = Self {
            dice: Dice::seeded(seed),
            people: Vec::new(),
            teams: Vec::new(),
        };
        for _ in 0..2 + model.roll(2) {
            let section = model.roll(2);
            let team = model.add_team(section);
            (0..1 + model.roll(3)).for_each(|_| model.add_person(section, Some(team)));
        }
        model
    }

    fn roll(&mut self, sides: usize) -> usize {
        (self.dice.fraction() * sides as f64) as usize
    }

    fn one_of(&mut self, is_fit: impl Fn(&Self, usize) -> bool, count: usize) -> Option<usize> {
        let fit: Vec<usize> = (0..count).filter(|&index| is_fit(self, index)).collect();
        (!fit.is_empty()).then(|| fit[self.roll(fit.len())])
    }

    fn person(&mut self, is_fit: impl Fn(&Self, &Person) -> bool) -> Option<usize> {
        self.one_of(
            |model, index| is_fit(model, &model.people[index]),
            self.people.len(),
        )
    }

    fn present_person(&mut self) -> Option<usize> {
        self.person(|_, person| person.team.is_some())
    }

    /// How many of the class the list has in this team.
    fn listed_size(&self, team: usize) -> usize {
        self.people
            .iter()
            .filter(|person| person.team.is_some() && person.listed_in == Some(team))
            .count()
    }

    fn listed_team(&mut self, section: usize) -> Option<usize> {
        self.one_of(
            |model, team| {
                model.teams[team].name.is_some()
                    && model.teams[team].section == section
                    && model.listed_size(team) > 0
            },
            self.teams.len(),
        )
    }

    /// Both sections number their teams from 1.
    fn free_name(&self, section: usize) -> String {
        let is_free = |name: &String| {
            self.teams
                .iter()
                .all(|team| team.section != section || team.name.as_ref() != Some(name))
        };
        (1..)
            .map(|number| format!("Grupo {number}"))
            .find(is_free)
            .unwrap()
    }

    fn add_team(&mut self, section: usize) -> usize {
        self.teams.push(Team {
            name: Some(self.free_name(section)),
            section,
            ..Team::default()
        });
        self.teams.len() - 1
    }

    /// There are few names, so many have a namesake.
    fn add_person(&mut self, section: usize, team: Option<usize>) {
        let name = format!("{} {}", GIVEN_NAMES[self.roll(3)], SURNAMES[self.roll(3)]);
        let own_team = self.teams.len();
        self.teams.push(Team {
            section,
            ..Team::default()
        });
        let team = team.or(Some(own_team));
        let address = format!("s{}@x.example", self.people.len());
        self.people.push(Person {
            name,
            address,
            section,
            team,
            listed_in: team,
            own_team,
            known_as: None,
        });
    }

    /// Returns `None` if the edit that it has drawn is impossible now.
    fn edit_the_list(&mut self) -> Option<()> {
        let listed =
            self.person(|_, person| person.team.is_some() && person.listed_in.is_some())?;
        let Person {
            section,
            listed_in,
            own_team,
            ..
        } = self.people[listed];
        let home = listed_in?;
        let is_in_a_team = self.teams[home].name.is_some();
        let can_be_spared = self.listed_size(home) > 1;
        let others_are_in_teams = (0..self.teams.len()).any(|team| {
            team != home && self.teams[team].name.is_some() && self.listed_size(team) > 0
        });
        let relist = |model: &mut Self, team| {
            (model.people[listed].team, model.people[listed].listed_in) = (team, team)
        };
        match self.roll(9) {
            0 => self.people[listed].name += " Gil",
            1 if is_in_a_team => self.teams[home].name = Some(self.free_name(section)),
            2 if is_in_a_team => {
                let other = self.listed_team(section)?;
                let name = self.teams[other].name.clone();
                self.teams[other].name = std::mem::replace(&mut self.teams[home].name, name);
            }
            3 => {
                let other = self.listed_team(section).filter(|&other| other != home)?;
                relist(self, Some(other));
            }
            4 if can_be_spared => {
                let new = self.add_team(section);
                relist(self, Some(new));
            }
            5 if can_be_spared => relist(self, Some(own_team)),
            6 if can_be_spared || others_are_in_teams => relist(self, None),
            7 => {
                let team = self.listed_team(section);
                self.add_person(section, team);
            }
            _ => {}
        }
        Some(())
    }

    /// In a new order each time. A gradebook's export has no teams.
    fn roster(&mut self, is_an_export: bool) -> String {
        let mut rows = Vec::new();
        for index in 0..self.people.len() {
            let placeholder = NO_TEAM[self.roll(3)];
            let Person {
                name,
                address,
                section,
                listed_in: Some(team),
                ..
            } = &self.people[index]
            else {
                continue;
            };
            let team = self.teams[*team].name.as_deref().unwrap_or(placeholder);
            let (given_name, surnames) = name.split_once(' ').unwrap();
            rows.push(if is_an_export {
                format!(
                    "\"{surnames}, {given_name}\",{},,{address},S{section},\n",
                    500 + index
                )
            } else {
                format!("{name},{address},S{section},{team}\n")
            });
        }
        self.dice.shuffle(&mut rows);
        let headings = if is_an_export {
            "Student,ID,SIS User ID,SIS Login ID,Section,Bot (7)\n    Points Possible,,,,,20\n"
        } else {
            "Name,Email,Section,Team\n"
        };
        headings.to_owned() + &rows.concat()
    }

    /// The newest that never fails, or else the newest that plays, or else the newest. Empty if there is none.
    fn work_of(&self, team: usize) -> &str {
        let versions = || {
            self.teams[team]
                .versions
                .iter()
                .rev()
                .filter(|(_, is_withdrawn)| !is_withdrawn)
                .map(|(code, _)| code.as_str())
        };
        let playing = || versions().filter(|code| !code.contains(habit::DOES_NOT_BUILD));
        playing()
            .find(|code| !code.contains(habit::OFTEN_CRASHES))
            .or(playing().next())
            .or(versions().next())
            .unwrap_or_default()
    }
}

impl Term {
    fn new(seed: u64) -> Self {
        let mut model = Model::new(seed);
        let mut class = TestClass::new(&model.roster(false));
        class.now = NOON - 4 * DAY;
        Self {
            class,
            model,
            uploads: Vec::new(),
            markings: 0,
        }
    }

    fn id_of(&self, person: usize) -> StudentId {
        self.model.people[person].known_as.as_ref().unwrap().0
    }

    fn team_on_the_site(&self, person: usize) -> TeamId {
        self.class
            .with(|class| class.register.people[self.id_of(person)].team())
            .unwrap()
    }

    fn fill_in(&self, form: &Form) {
        self.class
            .with(|class| people::fill_in(class, form))
            .unwrap();
    }

    /// By the file and a restart, or on the page.
    fn take_in(&mut self, roster: &str) {
        if self.model.roll(3) == 0 {
            return self.class.edit_roster(roster);
        }
        fs::write(self.class.path("uploaded.csv"), roster).unwrap();
        let key = rosters::propose(&self.class, &self.class.path("uploaded.csv")).unwrap();
        assert!(
            self.class
                .with(|class| rosters::confirm(
                    class,
                    &key,
                    &rosters::preview(class, &key).unwrap().stamp
                ))
                .unwrap()
        );
    }

    fn step(&mut self) -> Option<()> {
        self.class.now += DAY / 2;
        let person = self.model.present_person()?;
        let team = self.model.people[person].team?;
        let on_the_site = self.team_on_the_site(person);
        match self.model.roll(20) {
            0..6 => self.upload(person, team),
            6..12 => {
                self.model.edit_the_list();
                let roster = self.model.roster(false);
                self.take_in(&roster);
            }
            12 => {
                let export = self.model.roster(true);
                self.take_in(&export);
            }
            13 => {
                let section = self.model.people[person].section;
                let host = self.model.person(|model, other| {
                    other.section == section
                        && other
                            .team
                            .is_some_and(|team| model.teams[team].name.is_some())
                })?;
                self.fill_in(&Form::Move {
                    student: self.id_of(person),
                    team: Some(self.team_on_the_site(host)),
                });
                self.model.people[person].team = self.model.people[host].team;
            }
            14 if self.model.people[person]
                .listed_in
                .is_some_and(|home| self.model.listed_size(home) > 1) =>
            {
                self.fill_in(&Form::Drop(vec![self.id_of(person)]));
                self.model.people[person].team = None;
            }
            15 => {
                self.class
                    .with(|class| {
                        team_acts::extend(class, Visitor::Teacher, on_the_site, ONLY, "2030-01-01")
                    })
                    .unwrap();
                self.model.teams[team].is_extended = true;
            }
            16 => {
                let count = self.model.teams[team].versions.len();
                let place = self.model.one_of(|_, _| true, count)?;
                let is_withdrawn = &mut self.model.teams[team].versions[place].1;
                *is_withdrawn = !*is_withdrawn;
                self.class
                    .with(|class| {
                        team_acts::set_withdrawn(
                            class,
                            Visitor::Teacher,
                            on_the_site,
                            place + 1,
                            *is_withdrawn,
                        )
                    })
                    .unwrap();
            }
            17 => self.fill_in(&Form::Rename {
                team: on_the_site,
                name: format!("Named on day {}", self.class.now),
            }),
            18 => self.mark(),
            _ => self.class.restart(),
        }
        Some(())
    }

    /// It may be cut off by a kill or a fault of the machine before it is judged.
    fn upload(&mut self, person: usize, team: usize) {
        let code = format!(
            "upload {} {}",
            self.uploads.len(),
            [habit::DOES_NOT_BUILD, habit::OFTEN_CRASHES, "", ""][self.model.roll(4)]
        );
        let on_the_site = self.team_on_the_site(person);
        let received =
            self.class
                .upload_as(Visitor::Student(self.id_of(person)), on_the_site, &code);
        assert_eq!(
            received.is_ok(),
            self.class.now <= DEADLINE || self.model.teams[team].is_extended,
            "{received:?}"
        );
        if let Ok(number) = received {
            self.model.teams[team].versions.push((code.clone(), false));
            self.uploads.push((on_the_site, number, code));
        }
        self.class.workers.is_out_of_order = self.model.roll(8) == 0;
        self.class.turn();
        self.class.workers.is_out_of_order = false;
        if self.model.roll(8) == 0 {
            self.class.restart();
        }
    }

    /// On the page or from a terminal, and in a new folder or going on.
    fn mark(&mut self) {
        let is_afresh = self.model.roll(2) == 1;
        self.markings += usize::from(is_afresh);
        let folder = format!("marking{}", self.markings);
        self.class.judge();
        let rows = match self.model.roll(2) {
            0 => self.class.mark(is_afresh),
            _ => {
                self.class
                    .mark_these(self.class.entries_for_a_terminal().unwrap(), &folder)
                    .0
            }
        };
        self.check_rows(rows, true);
    }

    /// The rows that a marking would give now, without its games.
    fn rows(&mut self) -> Vec<(String, Option<String>)> {
        self.class.judge();
        let entries = self
            .class
            .with(|class| entries(&class.register, class.results(), &class.settings, ONLY))
            .unwrap();
        let situation = battleship_classroom::Situation {
            now: 0,
            teams_with_work: entries.teams_with_work,
        };
        let reconciled = reconcile(
            &entries.people,
            Evidence {
                form: None,
                roster: entries.roster.as_ref(),
            },
            &situation,
        )
        .unwrap();
        assert_eq!(
            reconciled.people, entries.people,
            "the same roster again has changed something"
        );
        let hand_ins: Vec<MarkedHandIn> = entries
            .teams
            .iter()
            .map(|team| MarkedHandIn {
                owner: &team.owner,
                is_excluded: false,
            })
            .collect();
        let code_of = |team: usize| {
            entries.teams[team]
                .copy
                .as_ref()
                .map_or(String::new(), |copy| {
                    fs::read_to_string(copy.join("bot.py")).unwrap()
                })
        };
        let row = |work: &battleship_classroom::StudentWork| {
            (
                entries.people[work.student].address.clone().unwrap(),
                work.hold.is_none().then(|| code_of(work.hand_in.unwrap())),
            )
        };
        attribute(&reconciled, entries.roster.as_ref(), None, &hand_ins)
            .students
            .iter()
            .map(row)
            .collect()
    }

    /// Where the mark is blank, the site must not have to have them yet.
    fn check_rows(&self, rows: Vec<(String, Option<String>)>, are_all_there: bool) {
        let by_address: BTreeMap<&String, &Option<String>> =
            rows.iter().map(|(address, code)| (address, code)).collect();
        assert_eq!(by_address.len(), rows.len(), "somebody has two rows");
        for person in &self.model.people {
            match (person.team, by_address.get(&person.address)) {
                (Some(team), Some(Some(code))) => {
                    assert_eq!(code, self.model.work_of(team), "{}", person.address)
                }
                (Some(_), found) => assert!(
                    !are_all_there && (found.is_some() || person.known_as.is_none()),
                    "{} has no mark",
                    person.address
                ),
                (None, found) => assert!(
                    found.is_none() || (!are_all_there && found == Some(&&None)),
                    "{} has left",
                    person.address
                ),
            }
        }
    }

    /// As the teacher would, who knows the truth.
    fn settle_the_doubts(&mut self) {
        for _ in 0..100 {
            let Some(doubt) = self.class.with(people::doubts).unwrap().into_iter().next() else {
                return;
            };
            let question = doubt.question.to_string();
            let truth = [
                "in each section",
                "It is one team",
                "somebody new",
                "They work alone",
                "Begin with nothing",
                "Keep its own work",
            ];
            let answer = truth.iter().find_map(|words| {
                doubt
                    .answers
                    .iter()
                    .position(|answer| answer.to_string().contains(words))
            });
            assert!(!question.contains("whose work"), "{question}");
            self.class
                .with(|class| people::settle(class, &doubt.key, answer.expect(&question)))
                .unwrap();
        }
        panic!("a doubt cannot be settled");
    }

    fn check(&mut self) {
        if self.class.with(people::doubt_count).unwrap() > 0 {
            let rows = self.rows();
            self.check_rows(rows, false);
            self.settle_the_doubts();
        }
        let rows = self.rows();
        self.check_rows(rows, true);

        let mut teams = BTreeSet::new();
        for person in &mut self.model.people {
            let (id, link) = person.known_as.get_or_insert_with(|| {
                let id = self.class.student(&format!("({}", person.address));
                (
                    id,
                    self.class
                        .with(|class| links::link_of(class, Visitor::Student(id)))
                        .unwrap(),
                )
            });
            let identity = self
                .class
                .with(|class| links::identify(class, link.rsplit('/').next().unwrap()));
            assert_eq!(
                identity.as_ref().map(|identity| identity.visitor),
                person.team.map(|_| Visitor::Student(*id))
            );
            teams.extend(person.team.zip(identity.and_then(|identity| identity.team)));
        }
        let (in_the_model, on_the_site): (BTreeSet<_>, BTreeSet<_>) = teams.iter().copied().unzip();
        assert!(
            in_the_model.len() == teams.len() && on_the_site.len() == teams.len(),
            "links lead to the wrong teams: {teams:?}"
        );
        for (team, number, code) in &self.uploads {
            assert_eq!(
                self.class.with(|class| source_of(
                    class.results(),
                    class.register.version_of(*team, *number).unwrap()
                )),
                *code
            );
        }
    }
}

fn play_terms(seeds: impl Iterator<Item = u64>) {
    for seed in seeds {
        let play = || {
            let mut term = Term::new(seed);
            for _ in 0..STEPS {
                term.check();
                term.step();
            }
            term.check();
        };
        assert!(
            std::panic::catch_unwind(play).is_ok(),
            "the term of seed {seed} has gone wrong"
        );
    }
}

#[test]
fn each_student_has_one_row_for_their_own_teams_work_in_the_even_terms() {
    play_terms(seeds(TERMS).step_by(2));
}

#[test]
fn each_student_has_one_row_for_their_own_teams_work_in_the_odd_terms() {
    play_terms(seeds(TERMS).skip(1).step_by(2));
}
