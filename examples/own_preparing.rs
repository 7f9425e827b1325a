//! A solver of your own that prepares a map:
//! `cargo run --release --example own_preparing -- bench walk --queries 100 --solver a-star --solver areas`.

use slidebench::catalog::Catalog;
use slidebench::model::{Answer, Complexity, Info, Kind, Prepared, Probe, Solver, Stopped};
use slidebench::puzzles::walk::{Walk, solvers::Jps};

#[global_allocator] // Lets `bench` report the size of what was prepared.
static ALLOCATOR: slidebench::workbench::CountingAllocator =
    slidebench::workbench::CountingAllocator;

struct Areas;

impl Solver<Walk> for Areas {
    fn info(&self) -> Info {
        let idea = "Like jps, but knows at once if the ends lie in different areas";
        Info::new("areas", Kind::Classic, idea, Complexity::CellsTimesSide)
    }

    fn solve<M: Probe>(&self, board: &Walk, probe: &mut M) -> Result<Answer, Stopped> {
        self.prepare(board, probe)?(board, probe)
    }

    fn prepare<M: Probe>(
        &self,
        map: &Walk,
        probe: &mut M,
    ) -> Result<Prepared<'_, Walk, M>, Stopped> {
        // Each free cell gets the first cell of its area.
        let grid = map.floor();
        let mut areas: Vec<usize> = vec![0; grid.framed().len()];
        for first in grid.body() {
            let mut waiting = vec![first];
            while let Some(cell) = waiting.pop() {
                probe.scan(cell);
                if grid.framed()[cell] == Walk::FREE && areas[cell] == 0 {
                    areas[cell] = first;
                    waiting.extend(grid.steps().map(|step| cell.wrapping_add_signed(step)));
                }
            }
        }
        let mut search = Jps.prepare(map, probe)?;
        Ok(Box::new(move |board, probe| {
            let [start, goal] =
                [board.start(), board.goal()].map(|end| areas[board.floor().cell(end)]);
            if start == goal { search(board, probe) } else { Ok(Answer::Unreachable) }
        }))
    }
}

fn main() -> std::process::ExitCode {
    slidebench::cli::main(&Catalog::standard().with_solver(Areas))
}

#[test]
fn conforms() {
    slidebench::catalog::walk().assert_conforms(Areas);
}
