//! `slidebench bench` on a problem file.

use std::path::{Path, PathBuf};

use super::{Args, conclude, measure};
use crate::catalog::Settings;
use crate::cli::problem::{ProblemError, load, refuse_flags};
use crate::cli::progress::{self, SecondSignal};
use crate::cli::{CliError, Conclusion, output};
use crate::files::findings;
use crate::problem::Family;
use crate::program::{LimitRules, Program};
use crate::report::text::{counted, joined};
use crate::workbench::bench::{Interleaved, ProblemPlan, ProblemRequest};
use crate::workbench::problem::{Patience, Test};
use crate::{files, report};

/// A race should show how slow a program is, where a judge would only say that it is.
const TIME_LIMITS: u32 = 3;

pub(super) fn run(path: &str, inputs: &[PathBuf], args: &Args) -> Result<Conclusion, CliError> {
    refuse_flags(&[
        ("--solver", !args.solvers.is_empty()),
        ("--study", !args.studies.is_empty()),
        ("--baseline", args.baseline.is_some()),
    ])?;
    let problem = load(path)?;
    let families: Result<Vec<&Family>, _> =
        args.families.iter().map(|name| Family::named(name)).collect();
    let (families, settings) =
        (families.map_err(ProblemError::from)?, Settings::of(&args.settings, &args.sweeps)?);
    args.sizes.iter().try_for_each(|&size| problem.check_size(size))?;
    // With nothing else to race, the reference's own times are what is asked for.
    let sources = match args.reference.source(&problem) {
        _ if args.has_programs() => args.programs.clone(),
        reference => vec![reference.ok_or(ProblemError::NoPrograms)?.to_owned()],
    };
    report::check_folder(&args.out)?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let prepared = args.reference.prepare(problem, Path::new(findings::DEFAULT_DIR), &stop)?;
    let rules =
        LimitRules { time: Some(TIME_LIMITS * prepared.problem().time_limit), ..prepared.limits() };
    let Some(programs) =
        args.build.builder(prepared.file_check()?, rules, &stop).all(&sources, &args.commands)?
    else {
        return Ok(Conclusion::Finding);
    };
    let jury = prepared.jury(&programs.iter().collect::<Vec<&Program>>(), Patience::Long)?;

    let spinner = progress::spinner("making the inputs");
    let plan = || -> Result<ProblemPlan, CliError> {
        let mut given: Vec<(String, Test)> = Vec::new();
        for path in files::inputs_among(inputs, prepared.problem())? {
            given
                .push((files::name_of(&path), files::problem::test(&jury, &path, output::notice)?));
        }
        let (settings, swept) = (settings.combinations(), settings.swept());
        let (length, sizes, seed) = (args.length(), args.sizes.clone(), args.seed);
        let request = ProblemRequest { length, families, sizes, settings, swept, given, seed };
        Ok(request.plan(&jury, &programs).map_err(ProblemError::from)?)
    };
    let plan = plan();
    spinner.finish_and_clear();
    prepared.finish(&jury)?;
    let ProblemPlan { plan, workloads, left_out, uncompared } = plan?;
    if workloads == 0 && !jury.is_over() {
        return Err(ProblemError::NoWorkloads.into());
    } else if !left_out.is_empty() && !jury.is_over() {
        output::note(&format!("no legal input was found for {}", joined(&left_out)));
    }
    let results = measure(&plan, &mut Interleaved::new(&plan, args.length()), &stop)?;
    prepared.finish(&jury)?;
    if uncompared > 0 {
        let count = counted(uncompared as u64, "workload");
        output::warning(&format!(
            "on {count} the right answer is not known, so a wrong one would pass"
        ));
    }
    let printed = if args.json { results.to_json() } else { report::summary(&results) };
    conclude(&results, output::plain(&printed), &args.out)
}
