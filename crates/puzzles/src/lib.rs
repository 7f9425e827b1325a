//! The three puzzles, each with its board, rules, solvers and specimens.

pub mod ice;
pub mod laser;
pub mod walk;

/// What a seeded run of the fuzzer finds in one solver.
#[cfg(test)]
fn findings<P: slidebench_model::BoardType>(
    oracle: fn(&P) -> slidebench_model::Answer,
    solver: impl slidebench_model::Solver<P>,
    cases: u64,
) -> Vec<slidebench_workbench::fuzz::Finding> {
    use slidebench_workbench::{Roster, fuzz};
    let name = solver.info().name;
    let roster = Roster::new(oracle).solver(solver);
    let campaigns = [roster.campaign_of(&[name]).unwrap()];
    fuzz::run(&campaigns, 1, fuzz::Limit::Cases(cases), &false.into(), &|_| {}).findings
}
