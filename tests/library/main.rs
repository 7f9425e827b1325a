//! Tests through the public library. They share one binary, which keeps linking short.

mod back_ends;
mod bench;
mod claims;
mod conformance;
mod criterion_adapter;
mod disguises;
mod families;
mod fuzzing;

mod maps;
mod parameters;
mod passes;
mod problem_files;
mod queries;
mod reading;
mod results;
mod rules;
mod studies;
mod variants;
mod walking;
mod workbench;

#[path = "../../benches/solvers/baselines.rs"]
mod baselines;
#[path = "../../benches/solvers/invocation.rs"]
mod invocation;
#[expect(dead_code, reason = "these tests time no solver")]
#[path = "../../benches/solvers/sampler.rs"]
mod sampler;
#[expect(dead_code, reason = "few of these tests run the binary")]
#[path = "../cli/workdir.rs"]
mod workdir;

use slidebench::model::{Answer, BoardType, Budget, Meter, Solver, Strictness, Work, read_board};
use slidebench::workbench::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// A board from rows separated by `/`.
fn board<P: BoardType>(rows: &str) -> P {
    let rows: Vec<&str> = rows.split('/').collect();
    let text = format!("{} {}\n{}\n", rows[0].len(), rows.len(), rows.join("\n"));
    read_board(text.as_bytes(), Strictness::Exact).unwrap()
}

fn metered<P: BoardType>(solver: impl Solver<P>, board: &P) -> (Answer, Work) {
    let mut meter = Meter::new(Budget::UNLIMITED);
    (solver.solve(board, &mut meter).unwrap(), meter.work())
}
