//! Judging programs on a built-in puzzle.

use std::path::PathBuf;

use super::judging::Judging;
use super::{Args, Outcome};
use crate::catalog::Catalog;
use crate::cli::progress::{self, SecondSignal};
use crate::cli::{CliError, Conclusion, input, saved};
use crate::model::{Board, Strictness};
use crate::program::LimitRules;
use crate::workbench::{Puzzle, Sample, judge};

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    let puzzle = catalog.puzzle(&args.puzzle)?;
    args.reference.check_unused()?;
    let recipes = args.build.recipes(&args.sources)?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let rules = args.limits.rules(LimitRules::of_judge(puzzle.spec.judge));
    let builder = args.build.builder(Sample::of(puzzle), rules, &stop);
    let entrants = args.entrants(&builder, &recipes)?;
    let mut judging = Judging::new(puzzle.spec.name, args, &stop);
    // Read once, so that one program's finding does not change what the next one is given.
    let first = first_boards(catalog, puzzle, args, judging.seed)?;
    for entrant in entrants {
        let entrant = entrant?;
        let outcome = match entrant.built {
            Err(failure) => Outcome::NotBuilt(failure),
            Ok(program) => {
                let judgement = judging
                    .search(&program, |options| judge::judge(puzzle, &program, &first, options))?;
                judging.saved(&program, judgement, &entrant.words)
            }
        };
        judging.add(outcome)?;
    }
    judging.conclude()
}

/// The boards of `--input`, which must be legal, or else the earlier findings that are.
fn first_boards(
    catalog: &Catalog,
    puzzle: &Puzzle,
    args: &Args,
    seed: u64,
) -> Result<Vec<Board>, CliError> {
    let load = |path: &PathBuf| -> Result<Board, CliError> {
        let input = input::load(
            catalog,
            path,
            Some(&args.puzzle),
            Strictness::Lenient,
            args.map.ends(seed),
        )?;
        let verdict = puzzle.spec.judge.check(input.board.size(), input.case()?.expected);
        verdict.map_err(|cause| CliError::IllegalBoard { file: input.name, cause })?;
        Ok(input.board.to_board())
    };
    if !args.inputs.is_empty() {
        return args.inputs.iter().map(load).collect();
    }
    let mut boards: Vec<Board> = Vec::new();
    // The folder also holds the other puzzle's findings, and those of fuzzing that are not legal.
    for board in saved::boards_in(&args.out).iter().filter_map(|path| load(path).ok()) {
        if !boards.contains(&board) {
            boards.push(board);
        }
    }
    Ok(boards)
}
