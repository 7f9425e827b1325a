//! Judging a program on a built-in puzzle, whose solvers and specimens help to explain a failure.

use super::diagnosis::Evidence;
use super::growth::{self, Trend};
use super::schedule::PuzzleSchedule;
use super::search::Search;
use super::session::{Failing, Options, Progress, Session};
use super::{BoardWithRoute, Judgement, Rejection, clues, examine, mistake, reduce};
use crate::model::Board;
use crate::program::{Inspection, Program, ProgramError};
use crate::results::Legend;
use crate::workbench::case::Case;
use crate::workbench::runner::Attempt;
use crate::workbench::traps::SmallBoards;
use crate::workbench::{Puzzle, edges};

/// `first` are tried before any others. Those that are not legal are passed over.
pub(crate) fn judge(
    puzzle: &Puzzle,
    program: &Program,
    first: &[Board],
    options: &Options<'_>,
) -> Result<Judgement, ProgramError> {
    let session = Session::new(puzzle, program, options);
    let pool = SmallBoards::default();
    let schedule = PuzzleSchedule::new(puzzle, &pool, first, options);
    let mut search = Search::new(&session, &schedule);
    let failing = search.until_failure();
    let (covered, passed) = search.covered();
    let rejection = failing.map(|mut failing| {
        (options.on_progress)(Progress::Explaining(failing.attempt.verdict));
        let evidence = explain(&session, &pool, &mut failing, passed.as_ref());
        let (legend, grid) = (Legend::of(&puzzle.spec), failing.case.to_board().grid);
        let solved =
            puzzle.best_route(&failing.case).map(|route| BoardWithRoute { legend, grid, route });
        Rejection { solved, ..Rejection::of(&session, failing, evidence) }
    });
    session.finish().map(|()| Judgement { covered, rejection })
}

/// `passed` is a board on which the program was right.
fn explain(
    session: &Session<'_>,
    pool: &SmallBoards,
    failing: &mut Failing,
    passed: Option<&Case>,
) -> Evidence {
    let (puzzle, spec) = (session.source, &session.source.spec);
    let (first_origin, first_size) = (failing.origin, failing.case.size());
    let edges = [edges::simplest(spec), edges::least(spec), edges::widest(spec, None)];
    let others: Vec<Case> =
        edges.into_iter().filter_map(|board| puzzle.legal_case(board)).collect();
    let narrow = |failing: &mut Failing, evidence: &mut Evidence, baseline: &Attempt| {
        if failing.attempt.verdict.is_exhaustion() {
            evidence.growth = growth::measure(session, failing, baseline);
        }
        evidence.is_minimal = evidence.growth.is_none() && reduce::shrink(session, failing);
    };
    let mut evidence = examine(session, failing, &others, passed, narrow);
    let is_erratic = !evidence.repeats
        || matches!(evidence.inspection, Some(Inspection { reads_unset_memory: true, .. }));
    let printed_a_number = failing.attempt.run.output.trim().parse::<i64>().is_ok();
    match &evidence.growth {
        _ if is_erratic || (evidence.fails_simplest && !printed_a_number) => {}
        Some(growth) if growth.trend != Trend::Explosive => {
            evidence.repetition = clues::repetition(puzzle, growth);
        }
        _ => {
            evidence.right_when_turned = clues::right_when_turned(session, failing);
            evidence.mistake = mistake::find(session, pool, failing, first_origin, first_size);
        }
    }
    evidence
}
