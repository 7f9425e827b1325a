//! Judging programs on a problem file: against its reference, or else against each other.

use super::judging::Judging;
use super::{Args, Entrant};
use crate::cli::problem::{Prepared, load};
use crate::cli::progress::{self, SecondSignal};
use crate::cli::{CliError, Conclusion, output};
use crate::files;
use crate::program::Program;
use crate::report::judgement::ProgramOutcome;
use crate::workbench::FileUseCheck;
use crate::workbench::judge::{judge_problem, judge_voters};
use crate::workbench::problem::{FixedList, Jury, Patience, Test};

pub(super) fn run(args: &Args) -> Result<Conclusion, CliError> {
    let problem = load(&args.puzzle)?;
    let source_files = args.build.source_files(&args.sources)?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let prepared = args.reference.prepare(problem, &args.out, &stop)?;
    let jury = prepared.jury(&[], Patience::Short)?;
    let builder =
        args.build.builder(FileUseCheck::of(&jury), args.limits.rules(prepared.limits()), &stop);
    let entrants: Vec<Entrant> =
        args.entrants(&builder, &source_files)?.collect::<Result<_, _>>()?;
    let mut judging = Judging::new(&prepared.problem().name, args, &stop);
    if jury.has_reference() {
        let (list, first) = (FixedList::new(&jury), first_tests(&prepared, &jury, args)?);
        for Entrant { built, words } in entrants {
            let outcome = match built {
                Err(failure) => ProgramOutcome::NotBuilt(failure),
                Ok(program) => {
                    let judgement = judging.search(&program, |options| {
                        judge_problem(&list, &program, &first, options)
                    });
                    prepared.finish(&jury)?;
                    judging.saved(&program, judgement?, &words)
                }
            };
            judging.add(outcome)?;
        }
    } else {
        by_vote(&prepared, entrants, &mut judging, args)?;
    }
    judging.conclude()
}

fn by_vote(
    prepared: &Prepared<'_>,
    entrants: Vec<Entrant>,
    judging: &mut Judging<'_>,
    args: &Args,
) -> Result<(), CliError> {
    let voters = || {
        entrants
            .iter()
            .filter_map(|entrant| Some((entrant.built.as_ref().ok()?, entrant.words.as_str())))
    };
    let (programs, words): (Vec<&Program>, Vec<&str>) = voters().unzip();
    match programs.len() {
        0 => {}
        1 => output::warning(
            "there is no reference, so no answer is compared; only crashes and limits can show",
        ),
        _ => output::note("there is no reference, so the programs are checked against each other"),
    }
    let jury = prepared.explained(prepared.programs.voting_jury(&programs))?;
    let first = first_tests(prepared, &jury, args)?;
    let judgements =
        judge_voters(&prepared.programs, &jury, &programs, &first, &|program, search| {
            judging.search(program, search)
        });
    let judgements = prepared.explained(judgements)?;

    let words = words.join(" ");
    let judged = programs
        .iter()
        .zip(judgements)
        .map(|(program, judgement)| judging.saved(program, judgement, &words));
    let mut judged = judged.collect::<Vec<ProgramOutcome>>().into_iter();
    for entrant in entrants {
        let outcome = entrant.built.err().map(ProgramOutcome::NotBuilt).or_else(|| judged.next());
        judging.add(outcome.expect("each program was judged"))?;
    }
    Ok(())
}

/// The inputs of `--input`, which must be legal, or else the earlier findings that are.
fn first_tests(
    prepared: &Prepared<'_>,
    jury: &Jury<'_>,
    args: &Args,
) -> Result<Vec<Test>, CliError> {
    let tests = if args.inputs.is_empty() {
        Ok(files::problem::legal_findings(jury, &args.out, output::notice))
    } else {
        args.inputs
            .iter()
            .map(|path| Ok(files::problem::test(jury, path, output::notice)?))
            .collect()
    };
    prepared.finish(jury).and(tests)
}
