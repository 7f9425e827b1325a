//! Many queries on one map, and answers that are not whole.

use std::panic::catch_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};

use slidebench::catalog;
use slidebench::model::{
    Answer, BoardType, Complexity, Info, Kind, Off, Pos, Prepared, Probe, Query, Solver, Stopped,
};
use slidebench::puzzles::ice::Ice;
use slidebench::puzzles::laser::Laser;
use slidebench::puzzles::laser::solvers::RayBfs;
use slidebench_workbench::solve::Solvers;

use crate::board;

fn query([x, y]: [usize; 2], [to_x, to_y]: [usize; 2]) -> Query {
    Query { from: Pos::new(x, y), to: Pos::new(to_x, to_y) }
}

/// `ray-bfs`, which counts how often it prepares. With its flaw it keeps its first answer.
struct Preparing {
    prepared: &'static AtomicUsize,
    keeps_first_answer: bool,
}

impl Solver<Laser> for Preparing {
    fn info(&self) -> Info {
        Info::new("preparing", Kind::Classic, "", Complexity::Linear).without_route()
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        RayBfs.solve(board, probe)
    }

    fn prepare<M: Probe>(
        &self,
        map: &Laser,
        probe: &mut M,
    ) -> Result<Prepared<'_, Laser, M>, Stopped> {
        self.prepared.fetch_add(1, Ordering::Relaxed);
        let first = self.solve(map, probe)?;
        Ok(Box::new(
            move |board, probe| {
                if self.keeps_first_answer { Ok(first) } else { self.solve(board, probe) }
            },
        ))
    }
}

#[test]
fn a_query_moves_the_ends_and_leaves_the_map() {
    let mut laser: Laser = board("C*C/...");
    assert!(laser.set_query(query([0, 1], [2, 0])));
    assert_eq!(laser.to_grid(), board::<Laser>(".*C/C..").to_grid());
    assert_eq!(RayBfs.prepare(&laser, &mut Off).unwrap()(&laser, &mut Off), Ok(Answer::Cost(1)));
    let mut ice: Ice = board("T0R/00E");
    assert!(ice.set_query(query([1, 1], [2, 1])));
    assert_eq!(ice, board("00R/0TE"));
}

#[test]
fn a_query_that_the_map_lacks_changes_nothing() {
    let (mut laser, mut ice): (Laser, Ice) = (board("C*C/..."), board("TRE/000"));
    for lacking in
        [query([0, 1], [1, 0]), query([1, 0], [2, 0]), query([3, 0], [2, 0]), query([0, 1], [0, 1])]
    {
        assert!(!laser.set_query(lacking) && !ice.set_query(lacking), "{lacking:?}");
        assert_eq!((&laser, &ice), (&board("C*C/..."), &board("TRE/000")));
    }
}

#[test]
fn a_map_is_prepared_once_for_all_its_queries() {
    static PREPARED: AtomicUsize = AtomicUsize::new(0);
    let puzzle = catalog::laser()
        .solver(Preparing { prepared: &PREPARED, keeps_first_answer: false })
        .puzzle;
    let mut map = puzzle.validate(board::<Laser>("C*C/...").to_grid()).unwrap();
    let mut solvers =
        Solvers::new(&puzzle, &[puzzle.position("preparing").unwrap()], Some(&*map), false);
    let answers = [[0, 1], [2, 1], [2, 0]].map(|to| {
        assert!(std::sync::Arc::get_mut(&mut map).unwrap().set_query(query([0, 0], to)));
        solvers.solve(&*map).answer()
    });
    assert_eq!(answers, [0, 1, 2].map(|mirrors| Some(Answer::Cost(mirrors))));
    assert_eq!(PREPARED.load(Ordering::Relaxed), 1);
}

#[test]
fn a_solver_that_is_wrong_only_after_preparing_does_not_conform() {
    static PREPARED: AtomicUsize = AtomicUsize::new(0);
    let check = || {
        catalog::laser()
            .assert_conforms(Preparing { prepared: &PREPARED, keeps_first_answer: true })
    };
    let message = catch_unwind(check).unwrap_err().downcast::<String>().unwrap();
    assert!(
        message.contains("wrong-query of preparing: ")
            && message.contains("after preparing this map, it was asked from "),
        "{message}"
    );
}

#[test]
fn a_cost_in_parts_is_printed_in_units() {
    let printed = |parts, answer| Laser::SPEC.counting_in_parts(parts).output(answer).to_string();
    assert_eq!(printed(1, Answer::Cost(7)), "7");
    assert_eq!(printed(2, Answer::Cost(7)), "3.500000");
    assert_eq!(printed(3, Answer::Cost(2)), "0.666667");
    assert_eq!(printed(2, Answer::Unreachable), "-1");
}
