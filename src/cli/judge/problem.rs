//! Judging programs on a problem file: against its reference, or else against each other.

use super::judging::Judging;
use super::{Args, Entrant, Outcome};
use crate::cli::problem::{Prepared, ProblemFile};
use crate::cli::progress::{self, SecondSignal};
use crate::cli::{CliError, Conclusion, output, saved};
use crate::program::Program;
use crate::workbench::Sample;
use crate::workbench::judge::{Judgement, Options, judge_problem};
use crate::workbench::problem::{Answers, FixedList, Jury, Patience, Setup, Test};

pub(super) fn run(args: &Args) -> Result<Conclusion, CliError> {
    let file = ProblemFile::load(&args.puzzle)?;
    let recipes = args.build.recipes(&args.sources)?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let prepared = file.prepare(&args.reference, &args.out, &stop)?;
    let jury = prepared.jury_of(&[], Patience::Short)?;
    let builder =
        args.build.builder(Sample::of(&jury), args.limits.rules(prepared.limits()), &stop);
    let entrants: Vec<Entrant> = args.entrants(&builder, &recipes)?.collect::<Result<_, _>>()?;
    let mut judging = Judging::new(&prepared.problem.name, args, &stop);
    if jury.has_reference() {
        let (list, first) = (FixedList::new(&jury), first_tests(&prepared, &jury, args)?);
        for Entrant { built, words } in entrants {
            let outcome = match built {
                Err(failure) => Outcome::NotBuilt(failure),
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
    // Among three or more, a tie on one input is often settled by a majority on another.
    let answers = Answers::Vote { programs: programs.clone(), reports_ties: programs.len() <= 2 };
    let jury = prepared.begin(Setup { answers, ..prepared.setup(&[], Patience::Short) })?;
    let (list, first) = (FixedList::new(&jury), first_tests(prepared, &jury, args)?);
    let mut judgements: Vec<Judgement> = Vec::new();
    for &program in &programs {
        let judgement =
            judging.search(program, |options| judge_problem(&list, program, &first, options));
        prepared.finish(&jury)?;
        judgements.push(judgement?);
    }
    settle_ties(prepared, &jury, &programs, &mut judgements, judging)?;

    let words = words.join(" ");
    let judged = programs
        .iter()
        .zip(judgements)
        .map(|(program, judgement)| judging.saved(program, judgement, &words));
    let mut judged = judged.collect::<Vec<Outcome>>().into_iter();
    for entrant in entrants {
        let outcome = entrant.built.err().map(Outcome::NotBuilt).or_else(|| judged.next());
        judging.add(outcome.expect("each program was judged"))?;
    }
    Ok(())
}

/// Tries the inputs on which the vote was tied again, among the programs that nothing else has caught.
fn settle_ties(
    prepared: &Prepared<'_>,
    jury: &Jury<'_>,
    programs: &[&Program],
    judgements: &mut [Judgement],
    judging: &Judging<'_>,
) -> Result<(), CliError> {
    let left =
        programs.iter().zip(judgements).filter(|(_, judgement)| judgement.rejection.is_none());
    let (programs, judgements): (Vec<&Program>, Vec<&mut Judgement>) = left.unzip();
    let ties = jury.ties();
    if ties.is_empty() || programs.len() < 2 || jury.is_over() {
        return Ok(());
    }
    let jury = prepared.jury_of(&programs, Patience::Short)?;
    let tests: Vec<Test> = ties.into_iter().filter_map(|input| jury.given(input).ok()).collect();
    let list = FixedList::new(&jury);
    for (program, judgement) in programs.iter().zip(judgements) {
        let again = |options: &Options<'_>| {
            judge_problem(&list, program, &tests, &Options { only_first: true, ..*options })
        };
        let again = judging.search(program, again);
        prepared.finish(&jury)?;
        judgement.rejection = again?.rejection;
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
        let paths = saved::boards_in(&args.out)
            .into_iter()
            .filter(|path| saved::is_of(path, &prepared.problem.name));
        Ok(paths.filter_map(|path| jury.test(prepared.read(&path, false).ok()?)).collect())
    } else {
        args.inputs.iter().map(|path| prepared.given(jury, path, false)).collect()
    };
    prepared.finish(jury).and(tests)
}
