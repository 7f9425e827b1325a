//! Judging programs on a built-in puzzle.

use super::Args;
use super::judging::Judging;
use crate::catalog::Catalog;
use crate::cli::progress::{self, SecondSignal};
use crate::cli::{CliError, Conclusion};
use crate::model::Board;
use crate::program::LimitRules;
use crate::report::judgement::ProgramOutcome;
use crate::workbench::{FileUseCheck, judge};

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    let puzzle = catalog.puzzle(&args.puzzle)?;
    args.reference.check_unused()?;
    let source_files = args.build.source_files(&args.sources)?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let rules = args.limits.rules(LimitRules::of_judge(puzzle.spec.judge));
    let builder = args.build.builder(FileUseCheck::of(puzzle), rules, &stop);
    let entrants = args.entrants(&builder, &source_files)?;
    let mut judging = Judging::new(puzzle.spec.name, args, &stop);
    // Read once, so that one program's finding does not change what the next one is given.
    let loader = args.map.loader(catalog, Some(&args.puzzle), judging.seed);
    let first: Vec<Board> = match args.inputs.as_slice() {
        [] => loader.legal_findings(&args.out),
        paths => paths.iter().map(|path| loader.legal_board(path)).collect::<Result<_, _>>()?,
    };
    for entrant in entrants {
        let entrant = entrant?;
        let outcome = match entrant.built {
            Err(failure) => ProgramOutcome::NotBuilt(failure),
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
