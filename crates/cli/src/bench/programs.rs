//! `slidebench bench` with outside programs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use slidebench_bench::{BenchRequest, Gaps, Interleaved};
use slidebench_judge::jury::Patience;
use slidebench_judge::program::{LimitRules, Limits, Program, ProgramError};
use slidebench_report::text::{counted, joined};
use slidebench_workbench::Puzzle;
use slidebench_workbench::catalog::{Puzzles, find_solvers};

use super::{Args, measure};
use crate::files::findings;
use crate::progress::{self, SecondSignal};
use crate::{CliError, Conclusion, output};

/// A race should show how slow a program is, where a judge would only say that it is. So a run
/// gets ten times the time limit. Past `LONG_RUN` it gets that long, or three times the limit.
const LONG_RUN: Duration = Duration::from_secs(10);

/// A GPPC entry gets this long for the queries of a round, and so many MiB.
const ENTRY_TIME: Duration = Duration::from_secs(600);
const ENTRY_MEMORY_MIB: u64 = 16 << 10;

/// Races GPPC entries beside the solvers.
pub(super) fn race_entries(
    catalog: &Puzzles,
    request: &BenchRequest,
    args: &Args,
) -> Result<Conclusion, CliError> {
    let puzzle = catalog.puzzle(request.puzzle.as_deref().ok_or(ProgramError::NotWalk)?)?;
    let rules = LimitRules {
        problem: &puzzle.problem,
        time: Some(ENTRY_TIME),
        memory_mib: Some(ENTRY_MEMORY_MIB),
    };
    let entries = args.entries.iter().map(|line| Program::from_gppc(line, puzzle, rules.of(None)));
    let entries: Vec<Program> = entries.collect::<Result<_, _>>()?;
    let mut plan = args.profiled(request.plan(catalog)?)?;
    plan.add_entries(request, puzzle, &entries)?;
    let _lock = slidebench_report::reserve_folder(&args.out)?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    args.conclude(&measure(&plan, &mut Interleaved::new(&plan, request.scale), &stop)?)
}

pub(super) fn race(
    catalog: &Puzzles,
    request: &BenchRequest,
    sources: &[PathBuf],
    args: &Args,
) -> Result<Conclusion, CliError> {
    let name = request.puzzle.as_deref().ok_or(CliError::ProgramsNeedPuzzle)?;
    let puzzle = catalog.puzzle(name)?;
    // Mistakes in the arguments should not wait for the compilers.
    request.families_for_programs(puzzle)?;
    let plan = if request.solvers.is_empty() {
        request.plan_without_solvers(catalog)
    } else {
        request.plan(catalog)
    };
    let plan = args.profiled(plan?)?;
    let _lock = slidebench_report::reserve_folder(&args.out)?;

    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let prepared = args.reference.prepare(puzzle, Path::new(findings::DEFAULT_DIR), &stop)?;
    let limit = puzzle.problem.time_limit;
    let time = Some((10 * limit).min(LONG_RUN).max(3 * limit));
    let rules = LimitRules { time, ..LimitRules::of_problem(&puzzle.problem) };
    let jury = prepared.jury(&[], Patience::Short)?;
    let builder = args.build.builder(&jury, rules, &stop);
    let Some(mut programs) = builder.all(sources, &args.commands)? else {
        return Ok(Conclusion::Finding);
    };
    prepared.finish(&jury)?;
    for program in programs.iter().filter(|program| args.profile && !program.is_machine_code) {
        let name = &program.name;
        output::note(&format!("{name} gets no profile, which is for sources in C, C++ and Rust"));
    }
    programs.splice(..0, own_programs(puzzle, request, rules.of(None))?);

    let jury = prepared.jury(&programs.iter().collect::<Vec<&Program>>(), Patience::Long)?;
    let (spinner, mut plan) = (progress::spinner("making the inputs"), plan);
    let gaps = plan.add_programs(request, &jury, &programs);
    spinner.finish_and_clear();
    prepared.finish(&jury)?;
    let Gaps { left_out, uncompared } = gaps?;
    if !left_out.is_empty() && !jury.is_over() {
        output::note(&format!("no legal input was found for {}", joined(&left_out)));
    }
    let finished = measure(&plan, &mut Interleaved::new(&plan, request.scale), &stop)?;
    prepared.finish(&jury)?;
    if uncompared > 0 {
        let count = counted(uncompared as u64, "workload");
        output::warning(&format!(
            "on {count} the right answer is not known, so a wrong one would pass"
        ));
    }
    args.conclude(&finished)
}

/// `slidebench solve` with its fastest solver, and with each that was named.
fn own_programs(
    puzzle: &Puzzle,
    request: &BenchRequest,
    limits: Limits,
) -> Result<Vec<Program>, CliError> {
    let binary = std::env::current_exe().map_err(ProgramError::from)?;
    let program = |name: &str, flags: &[&str]| -> Result<Program, ProgramError> {
        let words = [&["solve", "--puzzle", puzzle.spec.name], flags].concat();
        let command = [binary.clone().into()].into_iter().chain(words.iter().map(OsString::from));
        let mut program = Program::from_words(name, command.collect(), limits)?;
        (program.how, program.is_machine_code) = (format!("slidebench {}", words.join(" ")), true);
        Ok(program)
    };
    let mut all: Vec<Program> = Vec::new();
    if !puzzle.by_speed().is_empty() {
        all.push(program("slidebench solve", &[])?);
    }
    if !request.solvers.is_empty() {
        for solver in find_solvers(&[puzzle], &request.solvers)?.concat() {
            let name = puzzle.solver(solver).info().name;
            all.push(program(name, &["--solver", name])?);
        }
    }
    Ok(all)
}
