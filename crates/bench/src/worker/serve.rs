//! The worker's side: timing this build's solvers for another process.

use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use serde::Serialize;

use super::protocol::{
    CaseText, Greeting, HIDDEN_COMMAND, MARK, PuzzleSolvers, Reply, Request, VERSION,
};
use slidebench_model::{Ends, Strictness};

use crate::{machine, queries, solvers};
use slidebench_workbench::catalog::Puzzles;
use slidebench_workbench::heap::{settle_allocator, warm_heap};
use slidebench_workbench::queries::Queries;
use slidebench_workbench::{Case, Puzzle};

/// Whether this binary looks at its arguments to see if it should be a worker.
static CAN_SERVE: AtomicBool = AtomicBool::new(false);
/// Few solvers hold more for each cell of their board.
const WARM_BYTES_PER_CELL: usize = 128;
/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// The path of this binary, if it can be a worker.
pub fn this_binary() -> Option<PathBuf> {
    // On Linux this name holds even if the binary is rebuilt during the run.
    let path = if cfg!(target_os = "linux") {
        Ok("/proc/self/exe".into())
    } else {
        std::env::current_exe()
    };
    path.ok().filter(|_| CAN_SERVE.load(Ordering::Relaxed))
}

/// Acts as a worker, if that is what the arguments ask for.
pub fn serve_if_asked(catalog: &Puzzles) -> Option<ExitCode> {
    CAN_SERVE.store(true, Ordering::Relaxed);
    std::env::args_os().nth(1).filter(|argument| argument == HIDDEN_COMMAND)?;
    Some(serve(catalog).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

fn serve(catalog: &Puzzles) -> io::Result<()> {
    settle_allocator();
    let puzzles = catalog.iter().map(|puzzle| PuzzleSolvers {
        name: puzzle.spec.name.to_owned(),
        solvers: puzzle.solvers().iter().map(|info| info.name.to_owned()).collect(),
    });
    let (machine, puzzles) = (machine::here(catalog.build), puzzles.collect());
    send(&Greeting { version: VERSION, machine, puzzles, takes_queries: true })?;
    let (mut loaded, mut warm_cells): (Option<(&Puzzle, Boards)>, usize) = (None, 0);
    for line in io::stdin().lock().lines() {
        let reply = match (serde_json::from_str(&line?)?, &loaded) {
            (Request::Qualify { solvers, budget_per_cell }, Some((puzzle, boards))) => {
                Ok(Reply::Qualified(match boards {
                    Boards::Cases(cases) => {
                        solvers::qualify_all(puzzle, &solvers, cases, budget_per_cell)
                    }
                    Boards::Queries(asked) => {
                        queries::qualify_all(puzzle, &solvers, asked, budget_per_cell)
                    }
                }))
            }
            (Request::Time { solver, batch, on_new_thread }, Some((puzzle, boards))) => {
                let time = || match boards {
                    Boards::Cases(cases) => solvers::time(puzzle, solver, cases, batch),
                    Boards::Queries(asked) => queries::time(puzzle, solver, asked, batch),
                };
                Ok(Reply::Timed(if on_new_thread { on_a_new_thread(time)? } else { time() }))
            }
            (request, _) => load(catalog, request).map(|(puzzle, boards)| {
                let cells = match &boards {
                    Boards::Cases(cases) => cases.first().map_or(0, |case| case.size().cells()),
                    Boards::Queries(asked) => asked.map.size().cells(),
                };
                if cells > warm_cells {
                    warm_heap(WARM_BYTES_PER_CELL * cells);
                }
                (loaded, warm_cells) = (Some((puzzle, boards)), cells.max(warm_cells));
                Reply::Loaded
            }),
        };
        send(&reply.unwrap_or_else(Reply::Refused))?;
    }
    Ok(())
}

fn on_a_new_thread<T: Send>(run: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run)?;
        Ok(thread.join().expect("a solver's panic is caught"))
    })
}

/// What a worker has been given to solve.
enum Boards {
    Cases(Vec<Case>),
    Queries(Queries),
}

fn load(catalog: &Puzzles, request: Request) -> Result<(&Puzzle, Boards), String> {
    let (Request::Load { puzzle, .. } | Request::LoadQueries { puzzle, .. }) = &request else {
        return Err("it has no boards".to_owned());
    };
    let puzzle = catalog.puzzle(puzzle).map_err(|_| "it lacks the puzzle")?;
    let read = |text: &str| {
        let reading = puzzle.read(text.as_bytes(), Strictness::Exact, Ends::Seeded(0));
        reading.map(|reading| reading.board).map_err(|error| error.to_string())
    };
    // Only outside programs need legal boards, and a worker has none.
    let case = |CaseText { input, expected }: CaseText| {
        read(&input).map(|board| Case { board, expected, is_legal: false })
    };
    let boards = match request {
        Request::Load { cases, .. } => {
            Boards::Cases(cases.into_iter().map(case).collect::<Result<_, _>>()?)
        }
        Request::LoadQueries { map, asked, .. } => {
            Boards::Queries(Queries { map: read(&map)?, asked })
        }
        _ => unreachable!("it is one of the two"),
    };
    Ok((puzzle, boards))
}

fn send(message: &impl Serialize) -> io::Result<()> {
    // The first line feed ends whatever a solver has printed.
    let line = format!("\n{MARK}{}\n", serde_json::to_string(message)?);
    io::stdout().write_all(line.as_bytes())
}
