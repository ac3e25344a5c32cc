//! From a download's hand-ins to teams: what the teacher has corrected, who has handed in together, and what each is called.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use battleship_classroom::{
    Delivery, MarkedHandIn, Reconciled, StudentId, as_a_name, attribute, is_the_same_person,
    numbered_names, squashed,
};
use battleship_games::BotSettings;
use battleship_lang::{Text, text};
use battleship_protocol::{check_name, name_key};
use battleship_store::{Corrections, Owner};

use crate::tournament_file::TeamTable;

pub(crate) struct NamedHandIn {
    pub(crate) name: String,
    pub(crate) delivery: Delivery,
    pub(crate) corrections: Corrections,
    /// The teacher has named it, which is beyond dispute.
    is_named: bool,
}

/// `taken` are the names of the `[[bot]]` tables. What the teacher should hear of is added to the `notes`.
pub(crate) fn named_hand_ins(
    deliveries: Vec<Delivery>,
    tables: &[TeamTable],
    class: &Reconciled,
    taken: &[String],
    notes: &mut Vec<Text>,
) -> Result<Vec<NamedHandIn>, Text> {
    let team = |delivery: Delivery| NamedHandIn {
        name: as_a_name(&delivery.owner.student),
        delivery,
        corrections: Corrections::default(),
        is_named: false,
    };
    let mut teams: Vec<NamedHandIn> = deliveries.into_iter().map(team).collect();
    let mut corrected = HashSet::new();
    for table in tables {
        let index = team_of(table, &teams)?;
        if !corrected.insert(index) {
            return Err(text!("team-table-doubled", typed = table.hand_in));
        }
        teams[index].correct(table)?;
    }
    teams = join_teammates(teams, class);
    take_own_names(&mut teams, class, taken, notes);
    make_names_differ(&mut teams, taken, notes);
    teams.sort_by_cached_key(|team| name_key(&team.name));
    Ok(teams)
}

/// The hand-in that a table means. The name of its file says more than its student's.
fn team_of(table: &TeamTable, teams: &[NamedHandIn]) -> Result<usize, Text> {
    let typed = name_key(table.hand_in.replace('\\', "/").trim_end_matches('/'));
    let by_file = |Delivery { owner, label, .. }: &Delivery| {
        owner
            .hand_in
            .iter()
            .chain([label])
            .any(|name| name_key(name) == typed)
    };
    let by_student = |Delivery { owner, .. }: &Delivery| {
        owner
            .authors
            .iter()
            .map(|author| &author.name)
            .chain([&owner.student])
            .any(|name| is_the_same_person(name, &typed))
    };
    let those = |fits: &dyn Fn(&Delivery) -> bool| {
        Vec::from_iter((0..teams.len()).filter(|&index| fits(&teams[index].delivery)))
    };
    let found = Some(those(&by_file))
        .filter(|found| !found.is_empty())
        .unwrap_or_else(|| those(&by_student));
    if let [index] = found[..] {
        return Ok(index);
    }
    let choices = if found.is_empty() {
        those(&|_| true)
    } else {
        found
    };
    let labels: Vec<&str> = choices
        .iter()
        .map(|&index| teams[index].delivery.label.as_str())
        .collect();
    Err(text!(
        "team-table-which",
        typed = table.hand_in,
        labels = labels.join(", ")
    ))
}

impl NamedHandIn {
    fn correct(&mut self, table: &TeamTable) -> Result<(), Text> {
        if let Some(name) = &table.name {
            self.name.clone_from(name);
            self.is_named = true;
        }
        self.delivery.owner.assigned.clone_from(&table.students);
        self.corrections = Corrections {
            entry: table
                .entry
                .as_deref()
                .map(|typed| self.file_called(typed))
                .transpose()?,
            command: table.command.clone(),
            exclusion: table.exclusion.clone(),
            is_own_fault: table.is_own_fault,
        };
        Ok(())
    }

    /// The teacher may leave out its folders, or name those that wrap the hand-in.
    fn file_called(&self, typed: &str) -> Result<PathBuf, Text> {
        let names: Vec<String> = self
            .delivery
            .files
            .iter()
            .flat_map(|hand_in| hand_in.names())
            .collect();
        let wanted = PathBuf::from(name_key(&typed.replace('\\', "/")));
        let is_meant = |name: &&String| {
            let own = name_key(name);
            Path::new(&own).ends_with(&wanted) || wanted.ends_with(&own)
        };
        let exact = names
            .iter()
            .find(|name| Path::new(&name_key(name)) == wanted);
        match (
            exact,
            &names.iter().filter(is_meant).collect::<Vec<_>>()[..],
        ) {
            (Some(name), _) | (None, &[name]) => Ok(name.into()),
            _ => {
                let files = names[..names.len().min(30)].join(", ");
                Err(text!(
                    "team-table-no-entry",
                    typed,
                    hand_in = self.delivery.label,
                    files
                ))
            }
        }
    }

    fn owner(&self) -> &Owner {
        &self.delivery.owner
    }
}

/// For each student, the places of the hand-ins that are theirs or a teammate's.
fn hand_ins_by_student(
    teams: &[NamedHandIn],
    class: &Reconciled,
) -> BTreeMap<StudentId, BTreeSet<usize>> {
    let hand_ins: Vec<MarkedHandIn> = teams
        .iter()
        .map(|team| MarkedHandIn {
            owner: team.owner(),
            is_excluded: false,
        })
        .collect();
    attribute(class, None, None, &hand_ins).hand_ins
}

/// Where several members of a team have each handed in the same files, those are one hand-in.
fn join_teammates(teams: Vec<NamedHandIn>, class: &Reconciled) -> Vec<NamedHandIn> {
    let by_student = hand_ins_by_student(&teams, class);
    let names = class.people.distinct_names([]);
    let mut teams: Vec<Option<NamedHandIn>> = teams.into_iter().map(Some).collect();
    for (student, own) in by_student {
        let mut own = own.into_iter();
        let team = class.people[student]
            .team()
            .filter(|&team| !class.people[team].is_solo);
        let (Some(first), Some(team_name)) = (own.next(), team.map(|team| &names[&team])) else {
            continue;
        };
        for other in own {
            if let Ok([Some(kept), copy]) = teams.get_disjoint_mut([first, other])
                && let Some(copy) = copy.take_if(|copy| {
                    copy.corrections == kept.corrections
                        && !copy.is_named
                        && copy.delivery.fingerprint() == kept.delivery.fingerprint()
                })
            {
                kept.delivery.absorb(copy.delivery, team_name.clone());
                if !kept.is_named {
                    kept.name = as_a_name(team_name);
                }
            }
        }
    }
    teams.into_iter().flatten().collect()
}

/// Gives each team the name in its `bot.toml`, unless that is somebody else's or another team wants it too.
fn take_own_names(
    teams: &mut [NamedHandIn],
    class: &Reconciled,
    taken: &[String],
    notes: &mut Vec<Text>,
) {
    let wish_of = |team: &NamedHandIn| {
        let settings = BotSettings::of(
            team.delivery
                .files
                .as_ref()
                .ok()
                .filter(|_| !team.is_named)?,
        )
        .ok()?;
        settings
            .name()
            .filter(|name| check_name(name).is_ok())
            .map(String::from)
    };
    let wishes: Vec<Option<String>> = teams.iter().map(wish_of).collect();
    // Each name of a person or a group, with the hand-ins that may bear it.
    let mut known: Vec<(String, Vec<usize>)> = taken
        .iter()
        .map(|name| (name.clone(), Vec::new()))
        .collect();
    for (index, team) in teams.iter().enumerate() {
        let authors = team.owner().authors.iter().map(|author| &author.name);
        known.extend(
            authors
                .chain([&team.name])
                .map(|name| (name.clone(), vec![index])),
        );
    }
    let by_student = hand_ins_by_student(teams, class);
    for student in class.people.present_students() {
        let own = Vec::from_iter(by_student.get(&student.id).into_iter().flatten().copied());
        // A team's name in the roster may be all that ties a hand-in to it, which its authors cannot settle.
        let team = student.team().map(|team| &class.people[team].name);
        known.extend(
            [&student.name]
                .into_iter()
                .chain(team)
                .map(|name| (name.clone(), own.clone())),
        );
    }
    for (index, wish) in wishes.iter().enumerate() {
        let Some(name) = wish else { continue };
        let is_that = |other: &str| {
            name_key(other) == name_key(name)
                || (!squashed(name).is_empty() && is_the_same_person(name, other))
        };
        let is_anothers = known
            .iter()
            .any(|(other, bearers)| !bearers.contains(&index) && is_that(other));
        let is_contested = wishes
            .iter()
            .flatten()
            .filter(|other| name_key(other) == name_key(name))
            .count()
            > 1;
        let team = &mut teams[index];
        if !(is_anothers || is_contested) {
            team.name.clone_from(name);
        } else if name_key(name) != name_key(&team.name) {
            notes.push(text!(
                "class-name-refused",
                hand_in = team.delivery.label,
                name
            ));
        }
    }
}

fn make_names_differ(teams: &mut [NamedHandIn], taken: &[String], notes: &mut Vec<Text>) {
    let named = teams
        .iter()
        .filter(|team| team.is_named)
        .map(|team| &team.name);
    let mut in_use: HashSet<String> = taken
        .iter()
        .chain(named)
        .map(|name| name_key(name))
        .collect();
    let mut others: Vec<&mut NamedHandIn> =
        teams.iter_mut().filter(|team| !team.is_named).collect();
    others.sort_by_cached_key(|team| name_key(&team.name));
    let (contested, alone): (Vec<_>, Vec<_>) = others
        .chunk_by_mut(|one, other| name_key(&one.name) == name_key(&other.name))
        .partition(|same| same.len() > 1 || in_use.contains(&name_key(&same[0].name)));
    in_use.extend(alone.iter().map(|same| name_key(&same[0].name)));
    for same in contested {
        let labels: Vec<&str> = same
            .iter()
            .map(|team| team.delivery.label.as_str())
            .collect();
        notes.push(text!(
            "class-contested-name",
            name = same[0].name,
            labels = labels.join(", ")
        ));
        for team in same {
            let label = as_a_name(&team.delivery.label);
            team.name = numbered_names(&label)
                .find(|name| in_use.insert(name_key(name)))
                .unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use battleship_lang::{Explain, Lang};

    use crate::Tournament;
    use crate::entrants::Entrants;

    /// Each team's name and student. A file that is `NAME=WISH` is a folder with a `bot.toml`.
    fn teams(files: &[&str], roster: &str, tables: &str) -> Result<Vec<String>, String> {
        let dir = tempfile::tempdir().unwrap();
        for file in files {
            let (path, content) = match file.split_once('=') {
                Some((folder, wish)) => (format!("{folder}/bot.toml"), format!("name = '{wish}'")),
                None => (file.to_string(), String::new()),
            };
            let path = dir.path().join("class").join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        fs::write(
            dir.path().join("list.csv"),
            format!("student,team\nZoe Vega,Z\n{roster}"),
        )
        .unwrap();
        let text = format!(
            "submissions = 'class'\nroster = 'list.csv'\n[[bot]]\nname = 'House'\nbuiltin = 'random'\n{tables}"
        );
        let found = Tournament::parse(
            &dir.path().join("t.toml"),
            &text,
            &[],
            &|_, _| unreachable!(),
        )
        .and_then(|tournament| {
            Entrants::find(
                &tournament,
                None,
                &Default::default(),
                &dir.path().join("out"),
            )
        })
        .map_err(|error| error.explain(Lang::ENGLISH))?;
        Ok(found.all[1..]
            .iter()
            .map(|entrant| format!("{}/{}", entrant.name, entrant.owner.student))
            .collect())
    }

    #[test]
    fn nobody_gets_the_name_of_another() {
        let files = [
            "ruizana.py",
            "beto=Ana Ruiz",
            "caro=Vega, Zoe",
            "dani=Corsarios",
            "eva=corsarios",
            "gil=Navy",
            "house.py",
        ];
        assert_eq!(
            teams(&files, "", "").unwrap(),
            [
                "beto/beto",
                "caro/caro",
                "dani/dani",
                "eva/eva",
                "house.py/house",
                "Navy/gil",
                "ruizana/ruizana"
            ]
        );
    }

    #[test]
    fn teammates_with_the_same_files_are_one_team_and_classmates_are_not() {
        let files = ["Ana Ruiz/bot.py", "Beto Paz/bot.py", "Caro Sol/bot.py"];
        assert_eq!(
            teams(&files, "Ana Ruiz,A\nBeto Paz,A\nCaro Sol,B", "").unwrap(),
            ["A/A", "Caro Sol/Caro Sol"]
        );
    }

    #[test]
    fn the_teachers_table_wins_and_its_mistakes_name_the_choices() {
        let files = ["ana/src/main.py", "ana/src/old.py", "beto=Navy"];
        let table = |keys: &str| teams(&files, "", &format!("[[team]]\n{keys}"));
        assert_eq!(
            table("hand_in = 'ANA'\nname = 'Navy'\nentry = 'src\\Main.py'").unwrap(),
            ["beto/beto", "Navy/ana"]
        );
        assert!(
            table("hand_in = 'anna'\nname = 'A'")
                .unwrap_err()
                .contains("ana, beto")
        );
        assert!(
            table("hand_in = 'ana'\nentry = 'bot.py'")
                .unwrap_err()
                .contains("main.py, old.py")
        );
        assert!(
            table("hand_in = 'ana'\nname = 'house'")
                .unwrap_err()
                .contains("line 8")
        );
    }
}
