//! The class of `demo --class`: a course in mid-term, which is gone when it closes.

use std::fs;
use std::io::{Write, stdout};
use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use battleship_classroom::Form;
use battleship_competition::STARTERS;
use battleship_files::ScratchFolder;
use battleship_games::unix_time;
use battleship_lang::{Lang, tr, trln};
use battleship_settings::CLASS_FILE;
use battleship_site::marking::{self, MarkingRequest, MarkingStatus};
use battleship_site::marks;
use battleship_site::reviews::{self, TypedReview};
use battleship_site::uploads::{self, Timing, Upload};
use battleship_site::{
    Ask, Class, OpenClass, Refusal, Visitor, create_class, links, people, publishing,
};
use battleship_store::TeamId;
use battleship_tournament::ClassKeys;
use battleship_web::Hosting;

use crate::class_site;
use crate::exit::Result;

const DAY: u64 = 86_400;
const LOOK_EVERY: Duration = Duration::from_millis(200);
const RANDOM_CHOICE: &str = "random.choice(near or fresh)";
/// One team was a day late for the first deadline.
const DAYS_SINCE_THE_LATE_ONE: u64 = 4;
/// Each with its name, its member and its versions.
const TEAMS: [(&str, &str, &[Version]); 4] = [
    ("Armada", "Ana", &[(8, RANDOM_CHOICE)]),
    (
        "Corsarios",
        "Beto",
        &[
            (7, RANDOM_CHOICE),
            (
                1,
                "random.choice(near or [c for c in fresh if sum(c) % 2] or fresh)",
            ),
        ],
    ),
    (
        "Grumetes",
        "Caro",
        &[(DAYS_SINCE_THE_LATE_ONE, "random.choice(fresh)")],
    ),
    (
        "Krakens",
        "Dani",
        &[(6, "random.choice(near)"), (2, "random.choice(near)")],
    ),
];

/// So many days ago, the Python starter was handed in with this in place of its choice of a cell.
type Version = (u64, &'static str);

pub(crate) fn run(lang: Lang, address: SocketAddr) -> Result {
    let scratch = ScratchFolder::new()?;
    let dir = scratch.path().join("demo");
    create_class(&dir, lang, None)?;
    fs::write(dir.join(CLASS_FILE), class_file(lang))?;
    let hosting = Hosting {
        address,
        url: None,
        certificate_and_key: None,
    };
    class_site::run(lang, &dir, &hosting, class_site::Opening::Demo, |class| {
        let path = scratch.path().join("bot.py");
        for (name, member, versions) in TEAMS {
            let team = add_team(class, name, member)?;
            versions
                .iter()
                .try_for_each(|&version| hand_in(lang, class, &path, team, version))?;
        }
        let yours = add_team(class, &tr!(lang, "demo-your-team"), &tr!(lang, "demo-you"))?;
        hand_in(lang, class, &path, yours, (9, "random.choice(fresh[:9])"))?;
        let link =
            class.ask(move |class| links::link_of(class, yours.1).ok_or(Refusal::NoSuchThing))?;
        let class = class.clone();
        // The site is open meanwhile. If this fails, the milestone's page says why.
        std::thread::spawn(move || drop(mark_the_first_milestone(&class, lang)));
        Ok(stdout().write_all(trln!(lang, "demo-teams-link", link).as_bytes())?)
    })
}

fn class_file(lang: Lang) -> String {
    let milestone = |number: u64, time: u64, rest: &str| {
        let (name, deadline) = (
            tr!(lang, "demo-milestone", number),
            ClassKeys::default().spelled(time),
        );
        format!("\n[[milestone]]\nname = \"{name}\"\ndeadline = \"{deadline}\"\n{rest}\n")
    };
    let now = unix_time();
    [
        "title = \"demo\"\nrules = \"classic\"\nplayoff = 4\n".into(),
        milestone(1, now - 5 * DAY + 3600, "goal = \"fleet\"\nlate = { days = 3, percent_a_day = 10 }\nmarks = { goal = 15, by_hand = 5 }"),
        milestone(2, now + 9 * DAY, "goal = \"game\"\nlate = { days = 3, percent_a_day = 10 }\nmarks = { goal = 10, plays = 5, by_hand = 5 }"),
        milestone(3, now + 30 * DAY, "goal = \"hunter\"\nmarks = { goal = 6, plays = 4, shooting = 6, league = 4 }"),
    ]
    .concat()
}

fn add_team(class: &OpenClass, name: &str, member: &str) -> Result<(TeamId, Visitor)> {
    let form = Form::AddTeam {
        name: name.into(),
        members: member.into(),
    };
    Ok(class.ask(move |class| {
        let added = people::fill_in(class, &form)?;
        added
            .team
            .zip(added.students.first().copied().map(Visitor::Student))
            .ok_or(Refusal::NoSuchThing)
    })?)
}

fn hand_in(
    lang: Lang,
    class: &OpenClass,
    path: &Path,
    (team, student): (TeamId, Visitor),
    (days_ago, choice): Version,
) -> Result {
    fs::write(
        path,
        lang.example(STARTERS[0].source)
            .replace(RANDOM_CHOICE, choice),
    )?;
    let timing = if days_ago == DAYS_SINCE_THE_LATE_ONE {
        Timing::Late {
            milestone: None,
            price: None,
        }
    } else {
        Timing::ForTheNextMilestone
    };
    uploads::receive(
        class,
        student,
        team,
        &Upload {
            path,
            name: "bot.py",
            entry: None,
            arrived: unix_time() - days_ago * DAY,
            timing,
        },
    )?;
    Ok(())
}

/// As its teacher would have: marked, read and published.
fn mark_the_first_milestone(class: &OpenClass, lang: Lang) -> Result {
    let first = class.ask(move |class| {
        let (first, _) = marks::milestones(class)[0];
        marking::begin(
            class,
            Visitor::Teacher,
            first,
            &MarkingRequest {
                lang,
                is_afresh: false,
                again: None,
                markings_seen: None,
            },
        )?;
        Ok(first)
    })?;
    let read_and_publish = move |class: &mut Class| {
        if matches!(
            marking::status(class, first),
            MarkingStatus::Waiting(_) | MarkingStatus::Running(_)
        ) {
            return Ok(false);
        }
        while let Some((team, version)) =
            reviews::next_to_review(class, Visitor::Teacher, first, None)
        {
            let stamp = reviews::review_of(class, Visitor::Teacher, first, team)?.stamp;
            let review = TypedReview {
                version,
                points: "4",
                comment: &tr!(lang, "demo-comment"),
                stamp: &stamp,
            };
            reviews::review(class, Visitor::Teacher, first, team, &review)?;
        }
        publishing::view(class, first)
            .stamp
            .map_or(Ok(()), |stamp| publishing::publish(class, first, &stamp))?;
        Ok(true)
    };
    while !class.ask(read_and_publish)? {
        std::thread::sleep(LOOK_EVERY);
    }
    Ok(())
}
