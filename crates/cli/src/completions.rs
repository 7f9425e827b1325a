//! `slidebench completions`.

use clap::builder::PossibleValuesParser;
use clap::{Command, CommandFactory};
use clap_complete::Shell;

use super::{Cli, CliError, Conclusion, output};
use slidebench_workbench::Puzzle;
use slidebench_workbench::catalog::Puzzles;

/// Print a script that completes commands, flags and names in a shell
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  slidebench completions bash > ~/.local/share/bash-completion/completions/slidebench"
)]
pub(crate) struct Args {
    /// The shell
    shell: Shell,
}

pub(crate) fn run(catalog: &Puzzles, args: &Args) -> Result<Conclusion, CliError> {
    let mut command = with_names(Cli::command(), &catalog.puzzles(None)?);
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(args.shell, &mut command, "slidebench", &mut script);
    output::plain(&String::from_utf8_lossy(&script))?;
    Ok(Conclusion::AllIsWell)
}

/// The command with the catalog's names as the choices of its arguments.
fn with_names(command: Command, puzzles: &[&Puzzle]) -> Command {
    let names_for = |id: &str, puzzle: &Puzzle| -> Vec<&'static str> {
        match id {
            "puzzle" => vec![puzzle.spec.name],
            "solver" | "solvers" | "against" => puzzle
                .solvers()
                .iter()
                .flat_map(|info| [Some(info.name), info.alias])
                .flatten()
                .collect(),
            "family" | "families" => puzzle.families.iter().map(|family| family.name).collect(),
            "studies" => puzzle.studies.iter().map(|study| study.name).collect(),
            _ => Vec::new(),
        }
    };
    let command = command.mut_args(|arg| {
        let mut names: Vec<&str> =
            puzzles.iter().flat_map(|&puzzle| names_for(arg.get_id().as_str(), puzzle)).collect();
        names.sort();
        names.dedup();
        if names.is_empty() { arg } else { arg.value_parser(PossibleValuesParser::new(names)) }
    });
    command.mut_subcommands(|subcommand| with_names(subcommand, puzzles))
}
