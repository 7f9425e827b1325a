//! The small boards by which a report shows a puzzle and its solvers.

use super::entrant::Entrant;
use super::plan::PuzzlePlan;
use slidebench_model::{Budget, Family, Legend, Size};
use slidebench_results::{Clock, Example, ReplayEntry, Row, Source};
use slidebench_workbench::Puzzle;
use slidebench_workbench::trace::Tracer;

const EXAMPLE_SIZE: Size = Size::new(17, 6);
/// A route of this many moves shows the rules, and can still be followed by eye.
const EXAMPLE_MOVES: usize = 6;
const EXAMPLE_TRIES: u64 = 40;
/// The size and the number of solvers of a replay that cannot use the puzzle's showcase.
const REPLAY_SIZE: Size = Size::new(48, 36);
const REPLAY_SOLVERS: usize = 3;

/// A board of the puzzle's first family, with a route of about the right length and many kinds of cell.
pub fn example(puzzle: &Puzzle) -> Option<Example> {
    let family = puzzle.families.first()?;
    let of_seed = |seed: u64| -> Option<Example> {
        let case = puzzle.family_case(family, EXAMPLE_SIZE.at_least(family.smallest), seed)?;

        Some(Example {
            legend: Legend::of(&puzzle.spec),
            board: case.to_grid(),
            route: puzzle.best_route(&case)?.waypoints().to_vec(),
            answer: puzzle.spec.in_words(case.expected),
        })
    };
    let flaws = |example: &Example| {
        let tiles = puzzle.spec.tiles.iter();
        let missing = tiles.filter(|tile| !example.board.framed().contains(&tile.symbol)).count();
        missing + example.route.len().abs_diff(EXAMPLE_MOVES + 1)
    };
    (0..EXAMPLE_TRIES).filter_map(of_seed).min_by_key(flaws)
}

/// Records the report's replay. It has the family and the solvers of the puzzle's showcase if the
/// run has them, and otherwise the run's first family and first few solvers.
pub fn replay(plan: &PuzzlePlan<'_>, rows: &[Row]) -> Option<ReplayEntry> {
    let puzzle = plan.timer.puzzle();
    let is_own = |row: &&Row| row.puzzle == puzzle.spec.name && row.study.is_none();
    let rows = || rows.iter().filter(is_own);
    let has_rows =
        |entrant: &&Entrant| !entrant.in_baseline && rows().any(|row| row.solver == entrant.name);
    let entrants: Vec<&Entrant> = plan.entrants.iter().filter(has_rows).collect();
    if entrants.is_empty() || plan.study.is_some() || plan.timer.clock() != Clock::InProcess {
        return None;
    }
    let has_only_files = rows().all(|row| row.source == Source::File);
    let was_run = |name: &str| has_only_files || rows().any(|row| row.workload == name);
    let own = puzzle.showcase.filter(|showcase| was_run(showcase.family));
    let is_chosen = |family: &&Family| match own {
        Some(showcase) => family.name == showcase.family,
        None => was_run(family.name),
    };
    let family = puzzle.families.iter().find(is_chosen)?;
    let size = own.map_or(REPLAY_SIZE, |showcase| showcase.size).at_least(family.smallest);
    let case = puzzle.family_case(family, size, 0)?;

    let entered = |name: &&str| Some(entrants.iter().find(|one| one.name == *name)?.solver);
    let first = || entrants.iter().map(|one| one.solver).take(REPLAY_SOLVERS).collect();
    let solvers: Option<Vec<usize>> = own.and_then(|own| own.solvers.iter().map(entered).collect());
    let tracer = Tracer::new(puzzle, &case);
    let budget = Budget::per_cell(Budget::USUAL_PER_CELL, size);
    let title = format!("{}, {} at {size}", puzzle.spec.title, family.name);
    Some(ReplayEntry {
        puzzle: puzzle.spec.name.to_owned(),
        family: family.name.to_owned(),
        replay: tracer.replay(title, &solvers.unwrap_or_else(first), budget),
    })
}
