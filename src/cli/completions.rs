//! `slidebench completions`.

use clap::builder::PossibleValuesParser;
use clap::{Command, CommandFactory};
use clap_complete::Shell;

use super::{Cli, CliError, Verdict, output};
use crate::catalog::{AnyRoster, Catalog};

/// Print a script that completes commands, flags and names in a shell
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  slidebench completions bash > ~/.local/share/bash-completion/completions/slidebench"
)]
pub(super) struct Args {
    /// The shell
    shell: Shell,
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Verdict, CliError> {
    let mut command = with_names(Cli::command(), &catalog.puzzles(None)?);
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(args.shell, &mut command, "slidebench", &mut script);
    output::plain(&String::from_utf8_lossy(&script))?;
    Ok(Verdict::AllIsWell)
}

/// The command with the catalog's names as the choices of its arguments.
fn with_names(command: Command, rosters: &[&dyn AnyRoster]) -> Command {
    let names_for = |id: &str, roster: &dyn AnyRoster| -> Vec<&'static str> {
        match id {
            "puzzle" => vec![roster.spec().name],
            "solver" | "solvers" | "against" => {
                roster.solvers().iter().map(|info| info.name).collect()
            }
            "family" | "families" => roster.families().iter().map(|family| family.name).collect(),
            _ => Vec::new(),
        }
    };
    let command = command.mut_args(|arg| {
        let mut names: Vec<&str> =
            rosters.iter().flat_map(|&roster| names_for(arg.get_id().as_str(), roster)).collect();
        names.sort_unstable();
        names.dedup();
        if names.is_empty() { arg } else { arg.value_parser(PossibleValuesParser::new(names)) }
    });
    command.mut_subcommands(|subcommand| with_names(subcommand, rosters))
}
