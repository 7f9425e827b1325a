//! A solver of your own, with every command: `cargo run --release --example own_solver -- fuzz`.

use std::collections::VecDeque;

use slidebench::catalog::Catalog;
use slidebench::model::{Answer, Complexity, Heading, Info, Kind, Probe, Solver, Stopped};
use slidebench::puzzles::laser::Laser;

#[global_allocator] // Lets `bench` report peak memory.
static ALLOCATOR: slidebench::workbench::CountingAllocator =
    slidebench::workbench::CountingAllocator;

struct Mine;

impl Solver<Laser> for Mine {
    fn info(&self) -> Info {
        Info::new("mine", Kind::Classic, "Whole beams, in order of mirrors", Complexity::Linear)
            .without_route()
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let mut lit = vec![[false; 4]; grid.framed().len()];
        let mut beams = VecDeque::from(Heading::ALL.map(|way| (board.source(), way, 0)));
        while let Some((mut at, way, mirrors)) = beams.pop_front() {
            probe.expand(grid.cell(at))?;
            while grid.get(at.step(way)) == Some(b'.') && !lit[grid.cell(at)][way as usize] {
                lit[grid.cell(at)][way as usize] = true;
                at = at.step(way);
                probe.scan(grid.cell(at));
                if at == board.target() {
                    return Ok(Answer::Cost(mirrors));
                }
                for turn in way.turns() {
                    beams.push_back((at, turn, mirrors + 1));
                    probe.push(beams.len());
                }
            }
        }
        Ok(Answer::Unreachable)
    }
}

fn main() -> std::process::ExitCode {
    slidebench::cli::main(&Catalog::standard().with_solver(Mine))
}

#[test]
fn conforms() {
    slidebench::catalog::laser().assert_conforms(Mine);
}
