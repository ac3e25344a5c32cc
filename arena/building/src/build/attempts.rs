//! Trying a hand-in's recipes in turn, each with the remedies that its errors ask for.

use std::path::Path;
use std::{fs, io};

use battleship_findings::{BuildFault, BuildReport, Language, Repair, command_line};
use battleship_running::Workspace;

use super::errors::telling_warnings;
use super::own_command::fitted_to_the_build;
use super::products::new_executable;
use super::recipe::{BuildPurpose, COPY, OUTPUT, Recipe, Words};
use super::remedies::Remedy;
use super::step::StepRunner;
use super::tool_trial::ToolTrial;
use crate::BUILD_LIMITS;

pub(super) struct Attempts<'a> {
    pub(super) runner: StepRunner<'a>,
    pub(super) tool_trial: ToolTrial<'a>,
    pub(super) purpose: BuildPurpose,
    /// That of its `bot.toml`, if it has no `build` there.
    pub(super) own_command: Option<&'a Words>,
}

/// The last attempt at one recipe.
struct Attempt {
    workspace: Workspace,
    log: String,
    /// The command that starts the program.
    outcome: Result<Words, BuildFault>,
    /// Each with the log that asked for it.
    remedies: Vec<(Remedy, String)>,
}

impl Attempts<'_> {
    /// Fills the `report`, and returns the folder in which a recipe has worked. The error is the machine's.
    pub(super) fn try_in_turn(
        &self,
        recipes: &[Recipe],
        report: &mut BuildReport,
    ) -> io::Result<Option<Workspace>> {
        for recipe in recipes {
            let is_a_fallback = *report.language.get_or_insert(recipe.language) != recipe.language;
            let Attempt {
                workspace,
                log,
                outcome,
                remedies,
            } = self.with_remedies(recipe, &mut report.steps)?;
            match self
                .unusable_tool(recipe, &outcome, &log)?
                .map_or(outcome, Err)
            {
                Ok(command) => {
                    report.fault = None;
                    report.bypassed = report
                        .language
                        .replace(recipe.language)
                        .filter(|_| is_a_fallback);
                    report.command = command;
                    report.warnings = telling_warnings(&log);
                    if !is_a_fallback {
                        report.log = log;
                    }
                    for (remedy, asking_log) in remedies {
                        report.repairs.extend(remedy.repair(&asking_log));
                        if remedy == Remedy::CommonHeaders {
                            report.needed_headers = Some(asking_log);
                        }
                    }
                    self.fit_own_command(recipe, &workspace, report);
                    return Ok(Some(workspace));
                }
                // Without its build tool, the compiler's own errors say more. Without the compiler, its project had to fail.
                Err(fault)
                    if fault.is_about_a_tool()
                        || report
                            .fault
                            .as_ref()
                            .is_none_or(BuildFault::is_about_a_tool) =>
                {
                    report.fault = Some(fault);
                    report.log = log;
                }
                Err(fault) => {
                    report.fallback =
                        Some(fault).filter(|fault| report.fault.as_ref() != Some(fault))
                }
            }
        }
        Ok(None)
    }

    /// One that may be why the recipe has failed, or else that its program will need and its steps have not tried.
    fn unusable_tool(
        &self,
        recipe: &Recipe,
        outcome: &Result<Words, BuildFault>,
        log: &str,
    ) -> io::Result<Option<BuildFault>> {
        let steps = recipe.steps.iter().flatten().map(String::as_str);
        match outcome {
            Ok(command) => {
                let first = self
                    .own_command
                    .unwrap_or(command)
                    .first()
                    .map(String::as_str);
                let untried = first.filter(|first| steps.clone().all(|word| word != *first));
                self.tool_trial.unusable_among(untried.into_iter())
            }
            // A script or a Makefile starts tools too, and only its output names them.
            Err(_) if recipe.language == Language::AsInstructed => {
                self.tool_trial.unusable_among(steps.chain(log.lines()))
            }
            Err(_) => {
                let tools = recipe.steps.iter().filter_map(|step| step.first());
                self.tool_trial.unusable_among(tools.map(String::as_str))
            }
        }
    }

    fn with_remedies(&self, recipe: &Recipe, steps_run: &mut Vec<Words>) -> io::Result<Attempt> {
        let mut remedies = Vec::from_iter(
            (self.purpose == BuildPurpose::Debugging).then(|| (Remedy::Sanitizers, String::new())),
        );
        let mut unhelpful = Vec::new();
        let mut before: Option<Attempt> = None;
        loop {
            let attempt = self.follow(recipe, remedies.clone(), steps_run)?;
            // A remedy that leaves the first error as it was would only add errors of its own.
            let attempt = match before.take() {
                Some(before) if before.outcome.is_err() && before.outcome == attempt.outcome => {
                    unhelpful.extend(remedies.pop().map(|(remedy, _)| remedy));
                    before
                }
                _ => attempt,
            };
            let tried: Vec<Remedy> = remedies
                .iter()
                .map(|&(remedy, _)| remedy)
                .chain(unhelpful.iter().copied())
                .collect();
            let next = match &attempt.outcome {
                _ if !recipe.takes_flags() => None,
                Ok(_) => Remedy::for_success(&attempt.log, &tried),
                Err(BuildFault::OverLimits { .. }) => None,
                Err(_) => Remedy::for_failure(&attempt.log, &tried),
            };
            let Some(next) = next else { return Ok(attempt) };
            remedies.push((next, attempt.log.clone()));
            before = Some(attempt);
        }
    }

    fn follow(
        &self,
        recipe: &Recipe,
        remedies: Vec<(Remedy, String)>,
        steps_run: &mut Vec<Words>,
    ) -> io::Result<Attempt> {
        let workspace = self.runner.installed.take_workspace("build")?;
        let output = workspace.working().join(OUTPUT);
        fs::create_dir_all(&output)?;
        let for_remedies = remedies
            .iter()
            .flat_map(|(remedy, _)| remedy.helper_files());
        for (name, text) in for_remedies.chain(recipe.helper_files.iter().cloned()) {
            fs::write(output.join(name), text)?;
        }
        let flags: Vec<&str> = remedies
            .iter()
            .flat_map(|(remedy, _)| remedy.flags())
            .copied()
            .collect();
        let mut log = String::new();
        let mut outcome = Ok(());
        for step in recipe.steps_with(&flags) {
            if outcome.is_ok() {
                steps_run.push(step.iter().map(|word| word.replace(COPY, ".")).collect());
                outcome = self.runner.run(&step, &workspace, &mut log)?;
            }
        }
        let outcome = outcome.and_then(|()| match &recipe.command {
            Some(command) => Ok(command.clone()),
            // Among several executables, the author's command chooses.
            None => new_executable(&workspace)
                .or_else(|doubt| self.own_command.map(|own| own[..1].into()).ok_or(doubt)),
        });
        Ok(Attempt {
            workspace,
            log,
            outcome,
            remedies,
        })
    }

    fn fit_own_command(&self, recipe: &Recipe, workspace: &Workspace, report: &mut BuildReport) {
        let Some(own) = self.own_command.filter(|own| **own != report.command) else {
            return;
        };
        // An executable that came with the hand-in was built for another system.
        let is_runnable = |name: &str| {
            let new_files = workspace.new_files(BUILD_LIMITS.disk.entries);
            new_files.iter().any(|file| file.path == Path::new(name))
        };
        report.command = fitted_to_the_build(own, &report.command, recipe.language, is_runnable);
        if report.command != *own {
            report.repairs.push(Repair::Command {
                written: command_line(own),
                run: command_line(&report.command),
            });
        }
    }
}
