//! `slidebench hunt` on a problem file.

use std::path::Path;

use super::Args;
use crate::cli::problem::{load, refuse_flags};
use crate::cli::progress::{self, SecondSignal};
use crate::cli::{CliError, Conclusion};
use crate::files::{self, findings};
use crate::report::hunt::Hunted;
use crate::report::plot::Aim;
use crate::workbench::ProgramRunner;
use crate::workbench::hunt::{ProblemOptions, hunt_problem};
use crate::workbench::problem::Patience;

pub(super) fn run(args: &Args) -> Result<Conclusion, CliError> {
    refuse_flags(&[
        ("--solver", args.solver.is_some()),
        ("--known", args.known),
        ("--pattern", args.pattern),
    ])?;
    let (problem, pool) = (load(&args.puzzle)?, args.jobs.pool()?);
    let size = args.size.unwrap_or(problem.sizes.fullest());
    problem.check_size(size)?;
    let mut inputs = args.input_files();
    inputs.extend(
        [args.puzzle.as_ref()]
            .into_iter()
            .chain(args.reference.source(&problem))
            .map(Path::to_owned),
    );
    files::hunt::check(None, args.out.as_deref(), Aim::CpuTime, &inputs)?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let prepared = args.reference.prepare(problem, Path::new(findings::DEFAULT_DIR), &stop)?;
    let builder =
        args.build.builder(prepared.file_check()?, args.limits.rules(prepared.limits()), &stop);
    let Some(programs) = builder.all(args.program.as_slice(), args.command.as_slice())? else {
        return Ok(Conclusion::Finding);
    };
    let runner = ProgramRunner { program: &programs[0], stop: &stop };
    let jury = prepared.jury(&[runner.program], Patience::Short)?;
    prepared.warn_of_unchecked_promise();
    let name = &prepared.problem().name;
    let hunted = Hunted {
        puzzle: name,
        title: name,
        spec: None,
        name: &runner.program.name,
        against: None,
        claim: None,
        aim: Aim::CpuTime,
    };
    args.hunt(&hunted, &stop, |seed, until, on_progress| {
        let worst = pool.install(|| {
            hunt_problem(&jury, &ProblemOptions { runner, size, seed, until, on_progress })
        });
        prepared.finish(&jury)?;
        Ok(worst?)
    })
}
