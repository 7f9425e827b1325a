//! From `--set` and `--sweep` to families with those values.

use super::error::{SelectError, each_has, listed};
use crate::Puzzle;
use slidebench_model::{Family, ParameterError, Setting, Sweep};

/// The winner map has two axes, so it can show at most two swept parameters.
const MOST_SWEEPS: usize = 2;

/// The values that a user has asked for. A setting is a sweep with one value.
pub struct Settings(Vec<Sweep>);

impl Settings {
    pub fn of(settings: &[Setting], sweeps: &[Sweep]) -> Result<Self, SelectError> {
        let singles = settings.iter().map(|setting| Sweep::new(&setting.name, [setting.value]));
        let mut all: Vec<Sweep> = Vec::new();
        for sweep in sweeps.iter().cloned().chain(singles) {
            match all.iter().find(|other| other.name == sweep.name) {
                None => all.push(sweep),
                Some(other) if *other == sweep => {}
                Some(_) => return Err(SelectError::SetTwice { name: sweep.name }),
            }
        }
        let settings = Self(all);
        if settings.swept().len() > MOST_SWEEPS {
            return Err(SelectError::TooManySweeps);
        }
        Ok(settings)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names of the parameters that have several values.
    pub fn swept(&self) -> Vec<String> {
        self.0.iter().filter(|sweep| sweep.values.len() > 1).map(|at| at.name.clone()).collect()
    }

    /// Whether a family has all the parameters.
    pub fn suit(&self, family: &Family) -> bool {
        self.0.iter().all(|sweep| has(family, &sweep.name))
    }

    /// Each combination of the values. The first sweep's change the fastest.
    pub fn combinations(&self) -> Vec<Vec<Setting>> {
        self.0.iter().fold(vec![Vec::new()], |so_far, Sweep { name, values }| {
            let with = |&value| {
                so_far
                    .iter()
                    .map(move |before| [&before[..], &[Setting::new(name, value)]].concat())
            };
            values.iter().flat_map(with).collect()
        })
    }

    /// The family with each combination of the values.
    pub fn apply_to(&self, family: Family) -> Result<Vec<Family>, ParameterError> {
        let set = |family: Family, setting: &Setting| family.set(&setting.name, setting.value);
        self.combinations().iter().map(|settings| settings.iter().try_fold(family, set)).collect()
    }

    /// Checks that each named family has all the parameters in some puzzle. With no names, it
    /// checks that some family has them all.
    pub fn check(&self, puzzles: &[&Puzzle], named: &[String]) -> Result<(), SelectError> {
        let families = || puzzles.iter().flat_map(|puzzle| &puzzle.families);
        for name in named {
            let alike = families().filter(|family| family.name == name);
            let lacks =
                |family: &&Family| self.0.iter().filter(|at| !has(family, &at.name)).count();
            if let Some(nearest) = alike.min_by_key(lacks) {
                self.apply_to(*nearest)?;
            }
        }
        let is_unknown = |sweep: &&Sweep| families().all(|family| !has(family, &sweep.name));
        if let Some(Sweep { name, .. }) = self.0.iter().find(is_unknown) {
            Err(SelectError::UnknownParameter {
                name: name.clone(),
                valid: each_has(puzzles, parameters_of),
            })
        } else if self.is_empty() || families().any(|family| self.suit(family)) {
            Ok(())
        } else {
            Err(SelectError::NoFamilyHasAll {
                names: listed(self.0.iter().map(|at| at.name.as_str())),
            })
        }
    }
}

fn has(family: &Family, name: &str) -> bool {
    family.parameters().iter().any(|parameter| parameter.name == name)
}

fn parameters_of(puzzle: &Puzzle) -> String {
    let mut names: Vec<&str> = Vec::new();
    for parameter in puzzle.families.iter().flat_map(Family::parameters) {
        names.extend((!names.contains(&parameter.name)).then_some(parameter.name));
    }
    listed(names.into_iter())
}
