//! From the facts to a mark for each team, and to a row for each student.

use battleship_lang::{Explain, Lang, tr};
use battleship_ranking::{Mark, MarkScheme, Performance, Scale, Standings};
use battleship_store::Owner;
use serde::{Deserialize, Serialize};

use crate::flags::Flag;
use crate::roster::{Doubt, MarkColumn, Roster};
use crate::{Error, Results, TeamFacts};

/// What the teacher's files say about marks. None of it changes a game, so each run takes it anew.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Marking {
    pub scheme: Option<MarkScheme>,
    pub roster: Option<Roster>,
    /// Where the marks go in the roster, if it is a gradebook's.
    pub column: Option<MarkColumn>,
}

/// A competition's results, for those who are marked on it.
#[derive(Debug, Clone)]
pub struct Assessment {
    pub standings: Standings,
    pub teams: Vec<AssessedTeam>,
    /// Those of the roster, and then the authors of any hand-in that is nobody's there.
    pub students: Vec<AssessedStudent>,
    pub doubts: Vec<Doubt>,
}

#[derive(Debug, Clone)]
pub struct AssessedTeam {
    pub facts: TeamFacts,
    pub performance: Performance,
    /// `None` if there are no `[marks]`.
    pub mark: Option<Result<Mark, Withheld>>,
}

#[derive(Debug, Clone)]
pub struct AssessedStudent {
    pub name: String,
    /// As the roster has it.
    pub team: Option<String>,
    pub work: Work,
    pub gradebook_row: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Work {
    /// That of the team at this place of [`Assessment::teams`].
    OfTeam(usize),
    Nothing,
    /// No hand-in is known to be theirs, but one may be.
    NoneKnown,
    Several,
}

/// Why a mark is left blank, for the teacher to settle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Withheld {
    Excluded,
    MachineLacksSomething,
    GamesMissing,
    InDoubt,
}

impl Explain for Withheld {
    fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Excluded => tr!(lang, "withheld-excluded"),
            Self::MachineLacksSomething => tr!(lang, "withheld-machine"),
            Self::GamesMissing => tr!(lang, "withheld-games-missing"),
            Self::InDoubt => tr!(lang, "withheld-in-doubt"),
        }
    }
}

impl Results {
    pub fn assessment(&self) -> Result<Assessment, Error> {
        let standings = self.standings()?;
        let Marking { scheme, roster, .. } = &self.competition.marking;
        let scale = self.competition.scale.as_ref();
        let assessed = |facts: TeamFacts| {
            let performance = performance(&facts, &standings, scale);
            let mark = scheme.map(
                |scheme| match withheld(&facts, &scheme, &standings, scale) {
                    Some(why) => Err(why),
                    None => Ok(scheme.mark(&performance)),
                },
            );
            AssessedTeam {
                facts,
                performance,
                mark,
            }
        };
        let teams: Vec<AssessedTeam> = self.team_facts()?.into_iter().map(assessed).collect();
        let (mut students, doubts) = roster
            .as_ref()
            .map(|roster| students_of(roster, &teams))
            .unwrap_or_default();
        for (index, team) in teams.iter().enumerate() {
            if students
                .iter()
                .all(|student| student.work != Work::OfTeam(index))
            {
                students.extend(
                    team.facts
                        .owner
                        .authors
                        .iter()
                        .map(|author| AssessedStudent {
                            name: author.name.clone(),
                            team: None,
                            work: Work::OfTeam(index),
                            gradebook_row: None,
                        }),
                );
            }
        }
        Ok(Assessment {
            standings,
            teams,
            students,
            doubts,
        })
    }
}

impl Assessment {
    pub fn mark_of(
        &self,
        student: &AssessedStudent,
        scheme: &MarkScheme,
    ) -> Result<Mark, Withheld> {
        match student.work {
            Work::OfTeam(team) => self.teams[team].mark.unwrap_or(Err(Withheld::GamesMissing)),
            Work::Nothing => Ok(scheme.mark(&Performance::default())),
            Work::NoneKnown | Work::Several => Err(Withheld::InDoubt),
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
    // Luck could give the untouched starter a little.
    let shots = facts
        .shooting
        .and_then(|shooting| shooting.shots)
        .filter(|_| !facts.flags.contains(&Flag::Starter));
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
    }
}

fn withheld(
    facts: &TeamFacts,
    scheme: &MarkScheme,
    standings: &Standings,
    scale: Option<&Scale>,
) -> Option<Withheld> {
    let is_measured = facts
        .shooting
        .is_none_or(|shooting| shooting.is_over && (shooting.shots.is_none() || scale.is_some()));
    let has_played = standings.played == standings.scheduled
        && (facts.games > 0 || (scheme.league == 0.0 && facts.shooting.is_some()));
    if facts.is_excluded {
        Some(Withheld::Excluded)
    } else if facts.lacks_something {
        Some(Withheld::MachineLacksSomething)
    } else {
        (facts.is_built && !(is_measured && has_played)).then_some(Withheld::GamesMissing)
    }
}

/// An excluded hand-in is a student's only if they have no other.
fn students_of(roster: &Roster, teams: &[AssessedTeam]) -> (Vec<AssessedStudent>, Vec<Doubt>) {
    let nobody = Owner::default();
    let matching = |is_excluded: bool| {
        let owners = teams.iter().map(|team| {
            if team.facts.is_excluded == is_excluded {
                &team.facts.owner
            } else {
                &nobody
            }
        });
        roster.matching(&owners.collect::<Vec<_>>())
    };
    let counting = matching(false);
    let excluded = matching(true);
    let assessed = roster.students.iter().enumerate().map(|(index, student)| {
        let own = &counting.hand_ins[index];
        let work = match own.first().or(excluded.hand_ins[index].first()) {
            _ if own.len() > 1 => Work::Several,
            Some(&team) => Work::OfTeam(team),
            None if counting.is_absence_in_doubt(student) => Work::NoneKnown,
            None => Work::Nothing,
        };
        AssessedStudent {
            name: student.name.clone(),
            team: student.team.clone(),
            work,
            gradebook_row: Some(student.row),
        }
    });
    (assessed.collect(), counting.doubts.clone())
}
