//! Whether a program meets the goal of its class's milestone, as the site would say.

use std::path::Path;

use battleship_bots::MeasureLimits;
use battleship_competition::measure_alone;
use battleship_findings::{BuildReport, Language};
use battleship_games::{Conditions, Contestant, unix_time};
use battleship_lang::{Lang, Text, tr};
use battleship_ranking::{Reach, Scale};
use battleship_tournament::{ClassKeys, Milestone, shortfall_in_words};

use crate::exit::Result;
use crate::files::read_demands;
use crate::progress::Steps;

pub(crate) struct Demands {
    milestone: Milestone,
    keys: ClassKeys,
    limits: MeasureLimits,
}

pub(crate) struct GoalVerdict {
    pub(crate) milestone: String,
    pub(crate) is_met: bool,
    pub(crate) words: Text,
}

impl Demands {
    /// Those of the milestone with this `name`, or else of the next one.
    pub(crate) fn of(class_file: &Path, name: Option<&str>) -> Result<Self> {
        let (keys, limits) = read_demands(class_file)?;
        let next = || {
            keys.milestones
                .iter()
                .position(|milestone| milestone.time() >= Some(unix_time()))
                .unwrap_or(keys.milestones.len() - 1)
        };
        let place = name.map_or_else(|| Ok(next()), |name| keys.milestone_called(Some(name)))?;
        Ok(Self {
            milestone: keys.milestones[place].clone(),
            keys,
            limits,
        })
    }

    /// Whether a program that comes only so far has done all that is asked of it.
    pub(crate) fn excuses(&self, reach: Reach) -> bool {
        reach >= self.milestone.goal.reach()
    }

    pub(crate) fn forbidden_language(&self, report: &BuildReport) -> Option<Language> {
        report
            .language
            .filter(|language| !language.is_among(&self.keys.languages))
    }

    /// `program` is `None` if it was not built. `None` where all that is asked of it is to play.
    pub(crate) fn verdict(
        &self,
        lang: Lang,
        report: &BuildReport,
        reach: Reach,
        program: Option<(&Contestant, &Conditions, u64)>,
    ) -> Result<Option<GoalVerdict>> {
        let milestone = &self.milestone;
        let forbidden = self.forbidden_language(report);
        if forbidden.is_none() && !self.keys.names_its_milestones() {
            return Ok(None);
        }
        let mut verdict = milestone.goal.judge(reach, None);
        if let (None, None, Some((program, conditions, seed))) = (forbidden, verdict, program) {
            let steps = Steps::new();
            let show =
                |done, total| steps.show(done, total, &tr!(lang, "verdict-measuring", done, total));
            let measured = measure_alone(conditions, program, self.limits, seed, &show)?;
            verdict = milestone
                .goal
                .judge(reach, Some((measured, &Scale::of(&conditions.rules))));
        }
        let missing = forbidden
            .map(|language| self.keys.why_not_in(language))
            .or(verdict.and_then(|verdict| verdict.err().map(shortfall_in_words)));
        Ok(Some(GoalVerdict {
            milestone: milestone.name.clone(),
            is_met: missing.is_none(),
            words: milestone.verdict_in_words(missing),
        }))
    }
}
