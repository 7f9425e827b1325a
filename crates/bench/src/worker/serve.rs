//! The worker's side: timing this build's solvers for another process.

use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use super::protocol::{
    CaseText, Greeting, HIDDEN_COMMAND, MARK, PuzzleSolvers, Reply, Request, VERSION,
};
use slidebench_model::{Ends, ReadError, Strictness};

use crate::machine;
use crate::solvers::SolverTimer;
use crate::timer::{Loaded, Timer};
use slidebench_workbench::Case;
use slidebench_workbench::catalog::Puzzles;
use slidebench_workbench::heap::{settle_allocator, warm_heap};

/// Whether this binary looks at its arguments to see if it should be a worker.
pub(super) static CAN_SERVE: AtomicBool = AtomicBool::new(false);

/// Acts as a worker, if that is what the arguments ask for.
pub fn serve_if_asked(catalog: &Puzzles) -> Option<ExitCode> {
    CAN_SERVE.store(true, Ordering::Relaxed);
    std::env::args_os().nth(1).filter(|argument| argument == HIDDEN_COMMAND)?;
    Some(serve(catalog).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

fn serve(catalog: &Puzzles) -> io::Result<()> {
    let timers: &[SolverTimer] = &catalog.iter().map(SolverTimer).collect::<Vec<_>>();
    settle_allocator();
    warm_heap();
    let puzzles = timers.iter().map(|timer| PuzzleSolvers {
        name: timer.name().to_owned(),
        solvers: timer.solvers().into_iter().map(|solver| solver.name).collect(),
    });
    send(&Greeting {
        version: VERSION,
        machine: machine::here(catalog.build),
        puzzles: puzzles.collect(),
    })?;
    let mut loaded: Option<Rc<dyn Loaded>> = None;
    for line in io::stdin().lock().lines() {
        let reply = match (serde_json::from_str(&line?)?, &loaded) {
            (Request::Load { puzzle, cases }, _) => load(timers, &puzzle, &cases).map(|boards| {
                loaded = Some(boards);
                Reply::Loaded
            }),
            (_, None) => Err("it has no boards".to_owned()),
            (Request::Qualify { solvers, budget_per_cell }, Some(loaded)) => loaded
                .qualify(&solvers, budget_per_cell)
                .map(Reply::Qualified)
                .map_err(|error| error.to_string()),
            (Request::Time { solver, batch }, Some(loaded)) => {
                Ok(Reply::Timed(loaded.time(solver, batch)))
            }
        };
        send(&reply.unwrap_or_else(Reply::Refused))?;
    }
    Ok(())
}

fn load<'a>(
    timers: &'a [SolverTimer<'_>],
    puzzle: &str,
    cases: &[CaseText],
) -> Result<Rc<dyn Loaded + 'a>, String> {
    let timer = timers.iter().find(|timer| timer.name() == puzzle).ok_or("it lacks the puzzle")?;
    let case = |CaseText { input, expected }: &CaseText| -> Result<Case, ReadError> {
        let board = timer.0.read(input.as_bytes(), Strictness::Exact, Ends::Seeded(0))?.board;
        // Only outside programs need legal boards, and a worker has none.
        Ok(Case { board, expected: *expected, is_legal: false })
    };
    let cases: Result<Vec<Case>, ReadError> = cases.iter().map(case).collect();
    Ok(timer.load(cases.map_err(|error| error.to_string())?))
}

fn send(message: &impl Serialize) -> io::Result<()> {
    // The first line feed ends whatever a solver has printed.
    let line = format!("\n{MARK}{}\n", serde_json::to_string(message)?);
    io::stdout().write_all(line.as_bytes())
}
