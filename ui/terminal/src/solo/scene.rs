//! The solo game on the full screen.

use battleship_engine::Dice;
use battleship_lang::{Lang, tr};

use super::choices::SetUp;
use super::{Choices, Solo, score};
use crate::screen::{Aiming, AimingInput, Key, Page, Panel, Scene};
use crate::wording;

enum Stage {
    SetUp(SetUp),
    Playing(Box<Solo>),
}

pub(super) struct SoloScene {
    lang: Lang,
    dice: Dice,
    stage: Stage,
    aiming: Aiming,
    log: Vec<String>,
    shows_scoring: bool,
    is_over: bool,
    finished: bool,
}

impl SoloScene {
    pub(super) fn new(lang: Lang, choices: Option<Choices>, mut dice: Dice) -> Self {
        let stage = choices.map_or_else(
            || Stage::SetUp(SetUp::default()),
            |choices| Stage::Playing(Solo::new(lang, &choices, &mut dice).into()),
        );
        Self {
            lang,
            dice,
            stage,
            aiming: Aiming::new(lang),
            log: Vec::new(),
            shows_scoring: false,
            is_over: false,
            finished: false,
        }
    }

    pub(super) fn game(&self) -> Option<&Solo> {
        match &self.stage {
            Stage::SetUp(_) => None,
            Stage::Playing(solo) => Some(solo),
        }
    }
}

impl Scene for SoloScene {
    fn page(&self) -> Page {
        let lang = self.lang;
        let solo = match &self.stage {
            Stage::SetUp(set_up) => return set_up.page(lang),
            Stage::Playing(solo) => solo,
        };
        let mut notes = Vec::from(solo.figures());
        notes.push(String::new());
        if self.shows_scoring {
            notes.extend(score::explained(lang));
        } else if !solo.is_won() {
            notes.push(tr!(lang, "solo-afloat"));
            notes.extend(solo.afloat());
        }
        let panel = Panel {
            caption: wording::legend(lang),
            ..Panel::new("", solo.chart(self.is_over))
        };
        let (cursor, prompt, keys) = if self.is_over {
            (Vec::new(), solo.result(), tr!(lang, "solo-leave-keys"))
        } else {
            (
                vec![self.aiming.cursor],
                self.aiming.prompt(&tr!(lang, "solo-fire")),
                self.aiming.keys(&tr!(lang, "solo-scoring-key")),
            )
        };
        Page {
            title: tr!(lang, "solo-title"),
            subtitle: String::new(),
            panels: vec![Panel { cursor, ..panel }],
            notes,
            log: self.log.clone(),
            prompt,
            keys,
        }
    }

    fn key(&mut self, key: Key) {
        match &mut self.stage {
            Stage::SetUp(set_up) => {
                if let Some(choices) = set_up.key(key) {
                    self.stage =
                        Stage::Playing(Solo::new(self.lang, choices, &mut self.dice).into());
                }
            }
            Stage::Playing(_) if self.is_over && key != Key::Char('?') => {
                self.finished = key.closes()
            }
            Stage::Playing(solo) => match self.aiming.key(key, solo.view()) {
                Some(AimingInput::Fire(cell)) => {
                    self.log.push(solo.fire(cell));
                    self.is_over = solo.is_won();
                }
                Some(AimingInput::Surrender) => self.is_over = true,
                Some(AimingInput::Help) => self.shows_scoring = !self.shows_scoring,
                Some(AimingInput::Mistake(why)) => self.log.push(why),
                None => {}
            },
        }
    }

    fn is_finished(&self) -> bool {
        self.finished
    }
}
