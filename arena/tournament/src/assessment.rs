//! From the facts to a mark for each team, and to a row for each student.

use battleship_classroom::{
    Attribution, Hold, MarkedHandIn, Question, Reconciled, StudentWork, attribute,
};
use battleship_competition::{Error, Results, TeamFacts};
use battleship_lang::{Explain, Lang, Text, tr};
use battleship_ranking::{Mark, MarkScheme, Performance, Scale, Standings};
use battleship_store::{Author, Source, StudentId};
use serde::{Deserialize, Serialize};

use crate::marking::Marking;

/// A competition's results, for those who are marked on it.
#[derive(Debug, Clone)]
pub struct Assessment {
    pub marking: Marking,
    pub standings: Standings,
    pub teams: Vec<AssessedTeam>,
    /// Each once. Where no students are known, they are the hand-ins' authors.
    pub students: Vec<AssessedStudent>,
    pub doubts: Vec<Text>,
    /// `None` unless a program is measured against it.
    pub scale: Option<Scale>,
}

#[derive(Debug, Clone)]
pub struct AssessedTeam {
    pub facts: TeamFacts,
    pub performance: Performance,
    /// `None` if there are no `[marks]`.
    pub mark: Option<Result<Mark, Withheld>>,
    /// Those who are to get its page, as their gradebook knows them.
    pub recipients: Vec<Author>,
}

#[derive(Debug, Clone, Default)]
pub struct AssessedStudent {
    /// `None` outside a class.
    pub id: Option<StudentId>,
    pub name: String,
    pub address: Option<String>,
    pub number: Option<String>,
    pub section: Option<String>,
    /// `None` if they work alone.
    pub team: Option<String>,
    /// The place in [`Assessment::teams`] of the work that they are marked on.
    pub work: Option<usize>,
    pub hold: Option<Hold>,
    /// Nothing that was handed in is known to be theirs.
    pub is_absent: bool,
    pub has_a_draft: bool,
    /// There is a roster, and it does not have them.
    pub is_unlisted: bool,
    pub gradebook_rows: Vec<usize>,
}

/// Why a mark is left blank, for the teacher to settle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Withheld {
    Excluded,
    MachineLacksSomething,
    GamesMissing,
    InDoubt,
    Excused,
    /// Nobody has given its points by hand yet.
    AwaitsPoints,
    /// They were in another team at the deadline.
    Moved,
}

impl Explain for Withheld {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Excluded => tr!(lang, "withheld-excluded"),
            Self::MachineLacksSomething => tr!(lang, "withheld-machine"),
            Self::GamesMissing => tr!(lang, "withheld-games-missing"),
            Self::InDoubt => tr!(lang, "withheld-in-doubt"),
            Self::Excused => tr!(lang, "withheld-excused"),
            Self::AwaitsPoints => tr!(lang, "withheld-awaits-points"),
            Self::Moved => tr!(lang, "withheld-moved"),
        }
    }
}

impl Assessment {
    pub fn of(results: &Results) -> Result<Self, Error> {
        let competition = results.competition();
        let marking = Marking::of(results)?;
        let standings = results.standings()?;
        let scale = competition.scale.as_ref();
        let assessed = |facts: TeamFacts| {
            let standing = marking.standing_of(facts.owner.class_team);
            let performance = Performance {
                meets_the_goal: standing.meets_the_goal,
                late_percent: standing.lateness.map_or(0.0, |lateness| lateness.percent),
                ..performance(&facts, &standings, scale)
            };
            let mark = marking.scheme.map(|scheme| {
                withheld(&facts, &standings, scale)
                    .filter(|&why| why != Withheld::GamesMissing || scheme.needs_games())
                    .map_or_else(|| Ok(scheme.mark(&performance)), Err)
            });
            AssessedTeam {
                recipients: facts.owner.authors.clone(),
                facts,
                performance,
                mark,
            }
        };
        let teams: Vec<AssessedTeam> = results.team_facts()?.into_iter().map(assessed).collect();
        let mut submissions = competition
            .records
            .present_teams()
            .filter_map(|team| competition.records.submission_of(team));
        let is_measured = marking.scheme.is_some()
            || submissions.any(|submission| !matches!(submission.source, Source::Command(_)));
        let scale = scale
            .filter(|_| is_measured && competition.settings.fleets > 0)
            .cloned();
        let mut assessment = Self {
            marking,
            standings,
            teams,
            students: Vec::new(),
            doubts: Vec::new(),
            scale,
        };
        if assessment.marking.knows_its_students() {
            assessment.add_students(&assessment.marking.reconciled()?);
        } else {
            assessment.add_authors();
        }
        Ok(assessment)
    }

    /// With the adjustments. `None` if there are no `[marks]`.
    pub fn settled_mark_of(
        &self,
        AssessedTeam { facts, mark, .. }: &AssessedTeam,
    ) -> Option<Result<Mark, Withheld>> {
        let (scheme, hand_in) = (
            self.marking.scheme?,
            facts.owner.hand_in.first().map(String::as_str),
        );
        let adjusted = |played| {
            self.marking
                .adjustments
                .mark_of_team(&scheme, facts.owner.class_team, hand_in, played)
        };
        Some((*mark)?.and_then(adjusted))
    }

    /// The mark from play, before the staff's adjustments.
    pub fn mark_of(
        &self,
        student: &AssessedStudent,
        scheme: &MarkScheme,
    ) -> Result<Mark, Withheld> {
        match (student.hold, student.work) {
            (Some(Hold::Excused), _) => Err(Withheld::Excused),
            (Some(Hold::InDoubt), _) => Err(Withheld::InDoubt),
            (None, Some(team)) => self.teams[team].mark.unwrap_or(Err(Withheld::GamesMissing)),
            (None, None) => Ok(scheme.mark(&Performance::default())),
        }
    }

    fn add_authors(&mut self) {
        for (index, team) in self.teams.iter().enumerate() {
            let student = |author: &Author| AssessedStudent {
                name: author.name.clone(),
                work: Some(index),
                ..AssessedStudent::default()
            };
            self.students
                .extend(team.facts.owner.authors.iter().map(student));
        }
    }

    fn add_students(&mut self, class: &Reconciled) {
        let roster = self.marking.roster.as_ref();
        let hand_ins = self.teams.iter().map(|team| MarkedHandIn {
            owner: &team.facts.owner,
            is_excluded: team.facts.is_excluded,
        });
        let Attribution {
            students,
            recipients,
            doubts,
            ..
        } = attribute(
            class,
            roster,
            self.marking.column,
            &Vec::from_iter(hand_ins),
        );
        // A doubt that holds back no mark is no longer worth the teacher's time.
        let is_held = |id| {
            students
                .iter()
                .any(|work| work.student == id && work.hold == Some(Hold::InDoubt))
        };
        let of_people = class.doubts.iter().filter(|doubt| {
            matches!(doubt.question, Question::ManyLeave { .. })
                || doubt
                    .held
                    .iter()
                    .chain(&doubt.concerned)
                    .any(|&id| is_held(id))
        });
        self.doubts = of_people
            .map(Explain::to_text)
            .chain(doubts.iter().map(Explain::to_text))
            .collect();

        let names = class.people.distinct_names([]);
        let assessed = |StudentWork {
                            student,
                            hand_in,
                            hold,
                            is_absent,
                            has_a_draft,
                            rows,
                        }: StudentWork| {
            let student = &class.people[student];
            AssessedStudent {
                id: self.marking.is_of_a_class().then_some(student.id),
                name: student.name.clone(),
                address: student.address.clone(),
                number: student
                    .number
                    .clone()
                    .or(student.accounts.last().map(|account| account.id.clone())),
                section: student.section.clone(),
                team: student
                    .team()
                    .filter(|&team| !class.people[team].is_solo)
                    .map(|team| names[&team].clone()),
                work: hand_in,
                hold,
                is_absent,
                has_a_draft,
                is_unlisted: roster.is_some() && !student.is_listed(),
                gradebook_rows: roster
                    .iter()
                    .flat_map(|roster| rows.iter().map(|&row| roster.students[row].row))
                    .collect(),
            }
        };
        self.students = students.into_iter().map(assessed).collect();
        for (index, (team, recipients)) in self.teams.iter_mut().zip(recipients).enumerate() {
            team.recipients = recipients;
            let mut theirs = self
                .students
                .iter()
                .filter(|student| student.work == Some(index))
                .peekable();
            if theirs.peek().is_some() && theirs.all(|student| student.hold == Some(Hold::InDoubt))
            {
                team.mark = team.mark.map(|mark| mark.and(Err(Withheld::InDoubt)));
            }
        }
    }
}

fn performance(facts: &TeamFacts, standings: &Standings, scale: Option<&Scale>) -> Performance {
    let (fleets, forfeits) = facts
        .shooting
        .map_or((0, 0), |shooting| (shooting.fleets, shooting.forfeits));
    // An opponent's failure must neither save nor cost anything, unless there is nothing else to go by.
    let cut_short = if fleets == 0 && facts.cut_short == facts.games {
        0
    } else {
        facts.cut_short
    };
    let games = facts.games - cut_short + fleets;
    let shots = facts.shooting.and_then(|shooting| shooting.shots);
    let row = standings.rows.iter().find(|row| row.team == facts.id);
    Performance {
        games,
        finished: games - facts.abandoned - forfeits,
        skill: scale
            .zip(shots)
            .map_or(0.0, |(scale, shots)| scale.skill(shots.mean)),
        fleets,
        fleets_sunk: fleets - forfeits,
        league: row.map(|row| row.tally).unwrap_or_default(),
        ..Performance::default()
    }
}

fn withheld(facts: &TeamFacts, standings: &Standings, scale: Option<&Scale>) -> Option<Withheld> {
    let is_measured = facts
        .shooting
        .is_none_or(|shooting| shooting.is_over && (shooting.shots.is_none() || scale.is_some()));
    let has_played =
        standings.played == standings.scheduled && (facts.games > 0 || facts.shooting.is_some());
    if facts.is_excluded {
        Some(Withheld::Excluded)
    } else if facts.lacks_something {
        Some(Withheld::MachineLacksSomething)
    } else {
        (facts.is_built && !(is_measured && has_played)).then_some(Withheld::GamesMissing)
    }
}
