//! Fuzzing passes what is right, catches what is wrong, and shrinks what it catches.

use std::sync::atomic::AtomicBool;

use slidebench::catalog::{self, Catalog};
use slidebench::model::{
    Answer, BoardType, Complexity, Grid, Info, Kind, Off, Pos, Probe, Route, Size, Solver, Stopped,
};
use slidebench::puzzles::laser::Laser;
use slidebench::puzzles::laser::solvers::RayBfs;
use slidebench::workbench::fuzz::{self, Finding, Limit, Origin, Outcome};
use slidebench::workbench::{FailureKind, Roster};

fn fuzzed(catalog: &Catalog, puzzle: Option<&str>, solvers: &[&str], cases: u64) -> Outcome {
    let solvers: Vec<String> = solvers.iter().map(ToString::to_string).collect();
    let campaigns = catalog.campaigns(puzzle, &solvers).unwrap();
    fuzz::run(&campaigns, 7, Limit::Cases(cases), &AtomicBool::new(false), &|_| {})
}

#[test]
fn the_right_solvers_pass_on_every_kind_of_board() {
    let outcome = fuzzed(&Catalog::standard(), None, &[], 30_000);
    assert_eq!(outcome.findings, []);
    assert_eq!(outcome.cases(), 30_000);
    let families = [catalog::ice().puzzle, catalog::laser().puzzle, catalog::walk().puzzle]
        .map(|own| own.families);
    for (coverage, families) in outcome.coverage.iter().zip(families) {
        let others = [
            Origin::Mutated,
            Origin::Tiny,
            Origin::Thin,
            Origin::Wide,
            Origin::Tall,
            Origin::Tiled,
        ];
        for origin in families.iter().map(|family| Origin::Family(family.name)).chain(others) {
            assert!(coverage.origins[&origin] > 100, "{origin}");
        }
        assert!((coverage.boards / 2..coverage.boards).contains(&coverage.solvable));
        assert!(coverage.largest >= Some(Size::square(100)));
    }
}

/// Specimens whose flaw needs a large answer or a long chain, with the cases that reach one.
const NEED_LARGE_BOARDS: [(&str, u64); 4] = [
    ("infinity-is-a-million", 30_000),
    ("sixteen-bit-times", 30_000),
    ("requeues-ties", 20_000),
    ("eight-bit-counts", 20_000),
];

/// Checks the specimens that need large boards, or else the others.
fn check_specimens<P: BoardType>(roster: &Roster<P>, on_large_boards: bool) {
    let specimens: Vec<Info> =
        roster.solvers().into_iter().filter(|info| info.kind == Kind::Specimen).collect();
    assert!(specimens.len() >= 8);
    for Info { name, .. } in specimens {
        let large = NEED_LARGE_BOARDS.iter().find(|(other, _)| *other == name);
        if large.is_some() != on_large_boards {
            continue;
        }
        let cases = large.map_or(4000, |&(_, cases)| cases);
        let findings = fuzzed(&Catalog::standard(), Some(P::SPEC.name), &[name], cases).findings;
        assert!(!findings.is_empty(), "{name} was not caught");
        for finding in findings {
            P::SPEC.judge.check(finding.board.size(), finding.expected).unwrap();
            assert_eq!(finding.route.is_some(), finding.expected != Answer::Unreachable);
            let is_small = finding.is_minimal && finding.board.size().cells() <= 20;
            assert!(is_small || large.is_some(), "{finding:?}");
        }
    }
}

#[test]
#[ignore = "takes long"]
fn specimens_are_caught_and_shrunk_to_small_boards() {
    check_specimens(&catalog::ice(), false);
    check_specimens(&catalog::laser(), false);
    check_specimens(&catalog::walk(), false);
}

#[test]
#[ignore = "takes long"]
fn specimens_that_need_large_boards_are_caught_too() {
    std::thread::scope(|scope| {
        scope.spawn(|| check_specimens(&catalog::ice(), true));
        check_specimens(&catalog::laser(), true);
        check_specimens(&catalog::walk(), true);
    });
}

#[test]
fn the_outcome_does_not_depend_on_the_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let solvers = ["dijkstra", "column-vs-height", "one-count-per-cell"];
        let outcome = pool.install(|| fuzzed(&Catalog::standard(), None, &solvers, 3001));
        (outcome.coverage, outcome.findings)
    };
    let alone = on(1);
    assert_eq!(alone.1.len(), 3);
    assert_eq!(on(5), alone);
}

/// Right answers, with a fault that only one of the other checks can see.
#[derive(Clone, Copy, PartialEq)]
enum Sly {
    WrongWhenTimed,
    NoRoute,
    RouteThroughWalls,
    DearRoute,
    PanicsOnWalls,
}

impl Solver<Laser> for Sly {
    fn info(&self) -> Info {
        Info::new("sly", Kind::Specimen, "", Complexity::Linear)
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let (source, target) = (board.source(), board.target());
        let answer = RayBfs.solve(board, probe)?;
        let corner = Pos::new(source.x, target.y);
        let is_open = !board.floor().framed().contains(&b'*');
        match self {
            Sly::WrongWhenTimed if !M::ON && answer == Answer::Cost(1) => {
                return Ok(Answer::Cost(2));
            }
            Sly::RouteThroughWalls if answer == Answer::Cost(1) => {
                probe.route(|| Route::through([source, corner, target]));
            }
            Sly::DearRoute if is_open && source.y == target.y && source.y > 0 => {
                probe.route(|| {
                    Route::through([source, Pos::new(source.x, 0), Pos::new(target.x, 0), target])
                });
            }
            Sly::PanicsOnWalls => assert!(is_open, "a wall"),
            _ => {}
        }
        Ok(answer)
    }
}

struct Silent;

impl Solver<Laser> for Silent {
    fn info(&self) -> Info {
        Sly::NoRoute.info()
    }

    fn solve<M: Probe>(&self, board: &Laser, _: &mut M) -> Result<Answer, Stopped> {
        RayBfs.solve(board, &mut Off)
    }
}

fn only_finding(solver: impl Solver<Laser>) -> Finding {
    let outcome = fuzzed(&Catalog::standard().with_solver(solver), None, &["sly"], 2000);
    assert_eq!((outcome.cases(), outcome.findings.len()), (2000, 1));
    outcome.findings[0].clone()
}

#[test]
fn each_check_can_fail() {
    let cases = [
        (only_finding(Sly::WrongWhenTimed), FailureKind::ProbeMismatch, "with the probe off", 4),
        (only_finding(Silent), FailureKind::BadRoute, "gave no route", 2),
        (only_finding(Sly::RouteThroughWalls), FailureKind::BadRoute, "cannot enter", 4),
        (only_finding(Sly::DearRoute), FailureKind::BadRoute, "its route costs 2", 4),
        (only_finding(Sly::PanicsOnWalls), FailureKind::Panic, "a wall (tests", 4),
    ];
    for (finding, kind, message, cells) in cases {
        assert_eq!(
            (finding.failure.kind(), finding.board.size().cells()),
            (kind, cells),
            "{finding:?}"
        );
        assert!(finding.failure.to_string().contains(message), "{finding:?}");
    }
}

#[test]
fn an_answer_that_depends_on_how_the_board_lies_is_a_finding() {
    fn lopsided(board: &Laser) -> Answer {
        Answer::Cost(board.source().x as u64)
    }
    let catalog = Catalog::of(Roster::new(lopsided).solver(RayBfs));
    let campaigns = catalog.campaigns(None, &[]).unwrap();
    for limit in [Limit::Cases(200), Limit::Exhaustive(3)] {
        let findings = fuzz::run(&campaigns, 7, limit, &AtomicBool::new(false), &|_| {}).findings;
        assert_eq!(
            (findings[0].solver, findings[0].failure.kind()),
            ("oracle", FailureKind::Asymmetry)
        );
    }
}

#[test]
fn nothing_can_be_cut_from_a_shrunk_board() {
    /// Wrong exactly when three mirrors or more are needed.
    struct Capped;
    impl Solver<Laser> for Capped {
        fn info(&self) -> Info {
            Sly::NoRoute.info().without_route()
        }
        fn solve<M: Probe>(&self, board: &Laser, _: &mut M) -> Result<Answer, Stopped> {
            Ok(RayBfs.solve(board, &mut Off)?.min(Answer::Cost(2)))
        }
    }
    let grid = only_finding(Capped).board;
    let fails = |grid: Grid| {
        Laser::from_grid(grid)
            .is_ok_and(|board| RayBfs.solve(&board, &mut Off).unwrap() > Answer::Cost(2))
    };
    assert!(fails(grid.clone()));
    assert_eq!(grid.size().cells(), 8, "{grid}");
    for wall in grid.positions().filter(|&pos| grid[pos] == b'*') {
        let mut plainer = grid.clone();
        plainer[wall] = b'.';
        assert!(!fails(plainer), "{grid}");
    }
}

#[test]
fn the_stale_flag_shows_on_twelve_cells_as_it_does_in_real_programs() {
    let catalog = Catalog::standard();
    let campaigns = catalog.campaigns(None, &["stale-heading-flag".to_owned()]).unwrap();
    let outcome = fuzz::run(&campaigns, 0, Limit::Exhaustive(12), &AtomicBool::new(false), &|_| {});
    assert_eq!(outcome.findings[0].board.size().cells(), 12);
}
