//! From the names that a user gives to the puzzles, solvers and families that they mean.

use super::Puzzles;
use super::error::{SelectError, listed, unknown_solver};
use super::settings::Settings;
use crate::Puzzle;
use slidebench_model::{GenerateError, Kind, Setting, Size};

use crate::fuzz::Campaign;

/// The name that stands for every solver that is no specimen, or for every study.
pub const ALL: &str = "all";

/// A family is fuzzed with the given values only if it can draw a board whose sides are this much
/// longer than its smallest.
const MEDIUM: usize = 60;

impl Puzzles {
    /// The puzzle of this name, or else all.
    pub fn puzzles(&self, name: Option<&str>) -> Result<Vec<&Puzzle>, SelectError> {
        match name {
            Some(name) => Ok(vec![self.puzzle(name)?]),
            None => Ok(self.iter().collect()),
        }
    }

    /// The name of a problem file's puzzle is its path.
    pub fn puzzle(&self, name: &str) -> Result<&Puzzle, SelectError> {
        let is_named = |puzzle: &&Puzzle| match &puzzle.problem.file {
            Some(file) => file.as_os_str() == name,
            None => puzzle.spec.name == name,
        };
        let puzzles = self.iter();
        puzzles.clone().find(is_named).ok_or_else(|| {
            let valid = listed(puzzles.map(|puzzle| puzzle.spec.name));
            SelectError::UnknownPuzzle { name: name.to_owned(), valid }
        })
    }

    /// A campaign for each puzzle that has any of the solvers. No names mean every right solver.
    pub fn campaigns(
        &self,
        puzzle: Option<&str>,
        solvers: &[String],
    ) -> Result<Vec<Campaign<'_>>, SelectError> {
        let puzzles = self.puzzles(puzzle)?;
        let mut campaigns: Vec<Campaign> = Vec::new();
        for (puzzle, mut chosen) in puzzles.iter().zip(find_solvers(&puzzles, solvers)?) {
            chosen.sort();
            chosen.dedup();
            if !chosen.is_empty() {
                campaigns.push(Campaign::new(puzzle, chosen));
            }
        }
        Ok(campaigns)
    }

    /// The same campaigns, on only the boards of the families that have all these parameters.
    pub fn campaigns_with(
        &self,
        puzzle: Option<&str>,
        solvers: &[String],
        settings: &[Setting],
    ) -> Result<Vec<Campaign<'_>>, SelectError> {
        let (campaigns, settings) =
            (self.campaigns(puzzle, solvers)?, Settings::of(settings, &[])?);
        if settings.is_empty() {
            return Ok(campaigns);
        }
        settings.check(&campaigns.iter().map(|at| at.puzzle).collect::<Vec<&Puzzle>>(), &[])?;
        let (mut narrowed, mut refusal): (Vec<Campaign>, Option<GenerateError>) =
            Default::default();
        for campaign in campaigns {
            let (puzzle, mut families) = (campaign.puzzle, Vec::new());
            for family in puzzle.families.iter().filter(|family| settings.suit(family)) {
                let family = settings.apply_to(*family)?[0];
                let Size { width, height } = family.smallest;
                match family.draw(&puzzle.spec, Size::new(width + MEDIUM, height + MEDIUM), 0) {
                    Ok(_) => families.push(family),
                    Err(error) => refusal = refusal.or(Some(error)),
                }
            }
            narrowed.extend((!families.is_empty()).then(|| campaign.on(families)));
        }
        let kept: Vec<&Puzzle> = narrowed.iter().map(|campaign| campaign.puzzle).collect();
        match (
            refusal,
            solvers.iter().find(|name| find_solvers(&kept, &[name.to_string()]).is_err()),
        ) {
            (Some(refusal), _) if kept.is_empty() => Err(refusal.into()),
            (_, Some(name)) => Err(SelectError::Unmatched { name: name.clone() }),
            _ => Ok(narrowed),
        }
    }
}

/// For each puzzle, the indices of those of the solvers that it has. Each name must be in one.
pub fn find_solvers(puzzles: &[&Puzzle], names: &[String]) -> Result<Vec<Vec<usize>>, SelectError> {
    let mut chosen: Vec<Vec<usize>> = vec![Vec::new(); puzzles.len()];
    for name in names.iter().map(String::as_str).chain(names.is_empty().then_some(ALL)) {
        let mut is_known = false;
        for (puzzle, chosen) in puzzles.iter().zip(&mut chosen) {
            let named = puzzle.position(name);
            for (index, info) in puzzle.solvers().iter().enumerate() {
                if named == Some(index) || (name == ALL && info.kind != Kind::Specimen) {
                    chosen.push(index);
                    is_known = true;
                }
            }
        }
        if !is_known {
            return Err(unknown_solver(puzzles, name));
        }
    }
    Ok(chosen)
}
