//! The battle screen, which `play` and `join --human` share.

use battleship_bots::{Chances, Percent};
use battleship_engine::{Game, Outcome, PlayerView, Reveal, Rules, Shot, Side, Turns};
use battleship_lang::{Lang, tr};

use crate::chart::Chart;
use crate::screen::{Aiming, Page, Panel};
use crate::wording;

/// One player's side of a battle.
pub(super) struct Battle<'a> {
    pub(super) lang: Lang,
    pub(super) title: String,
    pub(super) view: &'a PlayerView,
    pub(super) incoming: &'a [Shot],
    pub(super) log: &'a [String],
}

impl Battle<'_> {
    /// A game goes on with a fleet sunk only for that shot.
    fn last_shot(&self) -> Option<String> {
        let is_sunk = |shots| ships_afloat(self.view.rules(), shots) == 0;
        if is_sunk(self.incoming) {
            Some(format!(
                "{} {}",
                tr!(self.lang, "page-your-last-shot"),
                tr!(self.lang, "page-your-last-shot-means")
            ))
        } else {
            is_sunk(self.view.shots()).then(|| tr!(self.lang, "battle-their-last-shot"))
        }
    }

    pub(super) fn page(self, aiming: &Aiming, status: &str) -> Page {
        let lang = self.lang;
        let [own, enemy] = wording::own_and_enemy(self.lang);
        let rules = self.view.rules();
        let own = Panel {
            caption: afloat(lang, rules, self.incoming),
            ..Panel::new(own, Chart::own(self.view.fleet(), self.incoming))
        };
        let enemy = Panel {
            caption: afloat(lang, rules, self.view.shots()),
            cursor: vec![aiming.cursor],
            ..Panel::new(enemy, Chart::enemy(self.view))
        };
        Page {
            title: format!("{:<46.46}  {}", self.title, wording::legend(lang)),
            subtitle: self
                .last_shot()
                .unwrap_or_else(|| remaining_ships(lang, self.view)),
            panels: vec![own, enemy],
            notes: Vec::new(),
            log: self.log.to_vec(),
            prompt: aiming.prompt(status),
            keys: aiming.keys(&tr!(lang, "battle-rules-key")),
        }
    }
}

/// A battle's page, once there is nothing left to do but read it.
pub(super) fn closing(lang: Lang, mut page: Page, result: &str) -> Page {
    for panel in &mut page.panels {
        panel.cursor.clear();
    }
    Page {
        prompt: tr!(lang, "battle-over", result),
        subtitle: String::new(),
        keys: tr!(lang, "battle-leave-keys"),
        ..page
    }
}

/// Both fleets, with nothing hidden.
pub(super) fn open_panels(lang: Lang, game: &Game) -> Vec<Panel> {
    let panel = |side| Panel {
        caption: afloat(lang, game.rules(), game.board(side).shots()),
        ..Panel::new(
            wording::fleet_of(lang, &game.names()[side]),
            Chart::open(game.board(side)),
        )
    };
    Side::BOTH.map(panel).into()
}

pub(super) fn versus(lang: Lang, first: &str, second: &str) -> String {
    tr!(lang, "battle-versus", first, second)
}

fn ships_afloat(rules: &Rules, shots: &[Shot]) -> usize {
    let all: usize = rules
        .ships()
        .iter()
        .map(|kind| usize::from(kind.count))
        .sum();
    let sunk = shots
        .iter()
        .filter(|shot| matches!(shot.outcome, Outcome::Sunk(_)));
    all.saturating_sub(sunk.count())
}

fn afloat(lang: Lang, rules: &Rules, shots: &[Shot]) -> String {
    tr!(
        lang,
        "battle-afloat",
        left = ships_afloat(rules, shots),
        all = ships_afloat(rules, &[])
    )
}

fn remaining_ships(lang: Lang, view: &PlayerView) -> String {
    let sunk: Vec<Option<char>> = view
        .shots()
        .iter()
        .filter_map(|shot| {
            if let Outcome::Sunk(revealed) = shot.outcome {
                Some(revealed.letter())
            } else {
                None
            }
        })
        .collect();
    let times_sunk = |letter| sunk.iter().filter(|&&other| other == letter).count();
    let ships = ship_list(view.rules(), |letter| times_sunk(Some(letter)));
    match times_sunk(None) {
        0 => tr!(lang, "battle-enemy-ships", ships),
        count => tr!(lang, "battle-enemy-ships-unsure", count, ships),
    }
}

fn ship_list(rules: &Rules, sunk: impl Fn(char) -> usize) -> String {
    let kinds = rules.ships().iter().filter_map(|kind| {
        let shape = kind.letter.to_string().repeat(kind.length.into());
        match usize::from(kind.count).saturating_sub(sunk(kind.letter)) {
            0 => None,
            1 => Some(shape),
            count => Some(format!("{count} x {shape}")),
        }
    });
    kinds.collect::<Vec<_>>().join(", ")
}

/// Shows the waters as their attacker knows them, with each cell's chance.
pub(super) fn show_chances(
    lang: Lang,
    panel: &mut Panel,
    view: &PlayerView,
    chances: Option<&Chances>,
) {
    let Some(chances) = chances else {
        panel.chart = Chart::enemy(view);
        panel.caption = tr!(lang, "battle-no-chances");
        return;
    };
    let best = chances.best();
    panel.chart = Chart::with_chances(view, chances);
    panel.caption = tr!(
        lang,
        "battle-chances",
        best,
        percent = Percent(chances.at(best))
    );
}

/// What `?` tells.
pub(super) fn rules_in_short(lang: Lang, rules: &Rules) -> [String; 2] {
    let lengths = ship_list(rules, |_| 0);
    let touch = if rules.ships_may_touch() {
        tr!(lang, "battle-ships-may-touch")
    } else {
        tr!(lang, "battle-ships-never-touch")
    };
    let turns = match rules.turns() {
        Turns::HitAgain => tr!(lang, "battle-turns-hit-again"),
        Turns::Alternate => tr!(lang, "battle-turns-alternate"),
        _ => tr!(lang, "battle-turns-free"),
    };
    let reveal = match rules.reveal() {
        Reveal::Cells => tr!(lang, "battle-sunk-shown"),
        _ => tr!(lang, "battle-sunk-hidden"),
    };
    [
        tr!(lang, "battle-ships", touch, lengths),
        format!("{turns} {reveal}"),
    ]
}
