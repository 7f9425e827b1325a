//! A puzzle of your own, with every command: the shortest walk from `A` to `B` between hedges.
//!
//! ```sh
//! cargo run --release --example own_puzzle -- fuzz garden --solver dfs
//! ```

use std::collections::VecDeque;
use std::process::ExitCode;

use slidebench::catalog::Catalog;
use slidebench::model::{
    Answer, BoardError, BoardType, Complexity, Constraints, Family, Grid, Heading, Info, Kind, Pos,
    Probe, Role, Route, RouteError, Size, Solver, Spec, Stopped, Tile, find_markers,
};

use slidebench::search::Trail;

use slidebench::workbench::{CountingAllocator, Roster};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

struct Garden {
    grid: Grid,
    start: Pos,
    goal: Pos,
}

const TILES: &[Tile] = &[
    Tile::new(b'_', "path", Role::Floor, [255, 255, 255]),
    Tile::new(b'#', "hedge", Role::Obstacle, [0, 90, 0]),
    Tile::new(b'A', "start", Role::Marker(1), [255, 200, 0]),
    Tile::new(b'B', "goal", Role::Marker(1), [0, 200, 255]),
];

impl Garden {
    fn is_open(&self, pos: Pos) -> bool {
        self.grid.get(pos).is_some_and(|cell| cell != b'#')
    }
}

impl BoardType for Garden {
    // A step is half a metre, so solvers count steps and answers are printed in metres.
    const SPEC: Spec = Spec::new(
        "garden",
        "Garden walk",
        "metres",
        TILES,
        Constraints::new(Size::square(1), Size::square(30)),
    )
    .counting_in_parts(2);

    fn from_grid(grid: Grid) -> Result<Self, BoardError> {
        let markers = find_markers(&grid, TILES)?;
        Ok(Self { grid, start: markers[0], goal: markers[1] })
    }

    fn to_grid(&self) -> Grid {
        self.grid.clone()
    }

    fn size(&self) -> Size {
        self.grid.size()
    }

    fn replay(&self, route: &Route) -> Result<Vec<u64>, RouteError> {
        let moves = route.moves_between(self.start, self.goal)?;
        match moves.iter().flat_map(|step| step.cells()).find(|&pos| !self.is_open(pos)) {
            Some(pos) => Err(RouteError::Blocked(pos)),
            None => Ok(moves.iter().map(|step| step.cells().count() as u64).collect()),
        }
    }
}

fn oracle(board: &Garden) -> Answer {
    let (mut left, mut front, mut steps) = (board.grid.clone(), vec![board.start], 0);
    while !front.is_empty() && !front.contains(&board.goal) {
        front = front.iter().flat_map(|pos| Heading::ALL.map(|way| pos.step(way))).collect();
        front.retain(|&pos| left.contains(pos) && std::mem::replace(&mut left[pos], b'#') != b'#');
        steps += 1;
    }
    if front.is_empty() { Answer::Unreachable } else { Answer::Cost(steps) }
}

/// Breadth first, or with the flaw of going depth first.
struct Search(Kind);

impl Solver<Garden> for Search {
    fn info(&self) -> Info {
        let name = if self.0 == Kind::Specimen { "dfs" } else { "bfs" };
        Info::new(name, self.0, "Takes each cell once", Complexity::Linear)
    }

    fn solve<M: Probe>(&self, board: &Garden, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = &board.grid;
        let (mut is_seen, mut trail) =
            (vec![false; grid.framed().len()], Trail::<M>::new(grid.framed().len()));
        let mut queue = VecDeque::from([(board.start, 0)]);
        is_seen[grid.cell(board.start)] = true;
        while let Some((at, steps)) =
            if self.0 == Kind::Specimen { queue.pop_back() } else { queue.pop_front() }
        {
            probe.expand(grid.cell(at))?;
            if at == board.goal {
                probe.route(|| trail.route_to(grid.cell(at), |cell| grid.pos(cell)));
                return Ok(Answer::Cost(steps));
            }
            for next in
                Heading::ALL.map(|way| at.step(way)).into_iter().filter(|&pos| board.is_open(pos))
            {
                if !std::mem::replace(&mut is_seen[grid.cell(next)], true) {
                    trail.link(grid.cell(next), grid.cell(at));
                    queue.push_back((next, steps + 1));
                }
            }
        }
        Ok(Answer::Unreachable)
    }
}

fn roster() -> Roster<Garden> {
    let hedges =
        Family::new("hedges", "Scattered hedges", Size::square(2), |size, rng| {
            let mut grid = Grid::from_fn(size, |pos| {
                if pos.x.min(pos.y) > 1 && rng.chance(15) { b'#' } else { b'_' }
            });
            (grid[Pos::new(0, 0)], grid[Pos::new(size.width - 1, size.height - 1)]) = (b'A', b'B');
            grid
        });
    Roster::new(oracle).family(hedges)
}

fn catalog() -> Catalog {
    Catalog::standard()
        .with_puzzle(roster().solver(Search(Kind::Classic)).solver(Search(Kind::Specimen)))
}

fn main() -> ExitCode {
    slidebench::cli::main(&catalog())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use slidebench::catalog::BenchRequest;
    use slidebench::results::{Results, Status};
    use slidebench::workbench::bench::{Interleaved, RunLength};
    use slidebench::workbench::{FailureKind, fuzz};

    use super::*;

    #[test]
    fn it_is_fuzzed_and_its_findings_are_shrunk() {
        let catalog = catalog();
        let campaigns =
            catalog.campaigns(Some("garden"), &["bfs".to_owned(), "dfs".to_owned()]).unwrap();
        let outcome =
            fuzz::run(&campaigns, 1, fuzz::Limit::Cases(2000), &AtomicBool::new(false), &|_| {});
        let [finding] = &outcome.findings[..] else { panic!("{:?}", outcome.findings) };
        assert_eq!((finding.solver, finding.failure.kind()), ("dfs", FailureKind::WrongAnswer));
        assert!(finding.is_minimal && finding.board.size().cells() <= 9, "{}", finding.board);
        roster().assert_conforms(Search(Kind::Classic));
    }

    #[test]
    fn it_is_benchmarked_and_reported() {
        let (catalog, dir) = (catalog(), tempfile::tempdir().unwrap());
        let mut request = BenchRequest::new(RunLength::Smoke);
        request.puzzle = Some("garden".to_owned());
        let plan = catalog.plan(&request).unwrap();
        slidebench::cli::bench_with(
            &plan,
            &mut Interleaved::new(&plan, RunLength::Smoke),
            dir.path(),
        );
        let rows = Results::load(dir.path()).unwrap().rows;
        assert_eq!(
            rows.iter().map(|row| (row.width, row.status)).collect::<Vec<_>>(),
            [(20, Status::Ok), (30, Status::Ok)]
        );
        assert!(dir.path().join("plots/garden-hedges-time.svg").exists());
    }
}
