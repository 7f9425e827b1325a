//! An entry of the Grid-based Path Planning Competition, run by that competition's command line.
//!
//! An entry writes into the folder in which it runs. So each map gets a scratch folder, with links to
//! all that the entry's own folder has. Nothing of the user's is replaced, and runs cannot meet.

mod files;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use slidebench_model::{
    Answer, Ends, Grid, Output, Query, Route, RouteError, Spec, Strictness, find_markers, read_with,
};
use slidebench_workbench::{Puzzle, ValidBoard, Validate};
use tempfile::TempDir;

use super::launch::{Caps, Job, STDERR, STDIN, STDOUT};
use super::{
    Ending, KEPT_ERRORS, Limits, MIB, Program, ProgramError, Run, RunRequest, read_end,
    scratch_folder,
};
pub use files::{map_text, scenario_text};

const MAP: &str = "board.map";
const SCENARIO: &str = "board.map.scen";
const INDEX: &str = "index_data";
const RESULTS: &str = "result.csv";
/// Preparing may take so many times the time limit.
const PREPARING_FACTOR: u32 = 60;
const LARGEST_INDEX_FILE: u64 = 1 << 36;
/// An entry may list every cell of thousands of routes.
const MOST_OUTPUT: u64 = 256 * MIB;

#[derive(Debug)]
pub struct Entry {
    /// As it is run in a scratch folder.
    command: Vec<OsString>,
    /// The folder of its program, or of the script that the program is given.
    home: Option<PathBuf>,
    spec: Spec,
    validate: Validate,
}

/// A folder in which an entry has been run with `-pre`.
pub struct PreparedMap {
    folder: TempDir,
    grid: Grid,
    pub run: Run,
}

/// Why a query has no length.
#[derive(Clone, Debug, thiserror::Error)]
pub enum BadRoute {
    #[error("no line for the query")]
    Missing,
    #[error("an illegal route: {0}")]
    Illegal(RouteError),
}

/// A run with `-check`.
pub struct Checked {
    pub run: Run,
    /// For each query, the length of its route when that is replayed.
    pub answers: Vec<Result<Answer, BadRoute>>,
    /// For each query, the time by the entry's own clock, if it gave them all.
    pub times: Option<Vec<Duration>>,
}

impl Program {
    /// A command that starts an entry. It is split into words as a shell would, but never given to one.
    pub fn from_gppc(line: &str, puzzle: &Puzzle, limits: Limits) -> Result<Self, ProgramError> {
        if !puzzle.spec.has_listed_lengths {
            return Err(ProgramError::NotWalk);
        }
        let program = Self::from_command(line, limits)?;
        let mut command = program.command.clone();
        // A bare first word that is on the search path is that command, whatever lies here.
        let is_own = |&(index, word): &(usize, &OsString)| {
            let path = Path::new(word);
            path.is_file()
                && (index > 0 || path.components().count() > 1 || which::which(word).is_err())
        };
        let own = program.command.iter().enumerate().filter(is_own);
        let own: Vec<(usize, PathBuf)> = own
            .map(|(index, word)| Ok((index, std::path::absolute(word)?)))
            .collect::<Result<_, ProgramError>>()?;
        // In `/usr/bin/python3 entry.py` the script is the entry.
        let home =
            own.iter().take(2).next_back().and_then(|(_, path)| path.parent()).map(Path::to_owned);
        for (index, path) in own {
            let inside = home.as_ref().and_then(|home| path.strip_prefix(home).ok());
            command[index] = inside.map_or(path.clone(), |name| Path::new(".").join(name)).into();
        }
        let gppc = Some(Entry { command, home, spec: puzzle.spec, validate: puzzle.validator() });
        Ok(Self { gppc, ..program })
    }
}

impl Entry {
    /// Runs `-pre` on a board's map.
    pub fn prepare(
        &self,
        board: &dyn ValidBoard,
        limits: Limits,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<PreparedMap, ProgramError> {
        let (folder, grid) = (scratch_folder()?, board.to_grid());
        for name in
            self.home.iter().map(fs::read_dir).collect::<Result<Vec<_>, _>>()?.into_iter().flatten()
        {
            let name = name?;
            if ![MAP, SCENARIO, INDEX, RESULTS, STDIN, STDOUT, STDERR]
                .iter()
                .any(|own| name.file_name() == *own)
            {
                link(&name.path(), &folder.path().join(name.file_name()))?;
            }
        }
        fs::create_dir(folder.path().join(INDEX))?;
        fs::write(folder.path().join(MAP), map_text(&self.spec, &grid))?;
        let limits = Limits { time: limits.time * PREPARING_FACTOR, ..limits };
        let run = self.launch(folder.path(), ["-pre", MAP, "none"], limits, is_cancelled)?;
        Ok(PreparedMap { folder, grid, run })
    }

    /// Runs `-check`, and replays each route. What the entry says of its routes is not trusted.
    pub fn check(
        &self,
        PreparedMap { folder, grid, .. }: &PreparedMap,
        queries: &[Query],
        limits: Limits,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Checked, ProgramError> {
        let folder = folder.path();
        // The lengths are left out, since no entry needs them.
        let unanswered = queries.iter().map(|&query| (query, 0.0));
        fs::write(folder.join(SCENARIO), scenario_text(MAP, grid.size(), unanswered))?;
        fs::write(folder.join(RESULTS), "")?;
        let run = self.launch(folder, ["-check", MAP, SCENARIO], limits, is_cancelled)?;
        let mut copy = (self.validate)(grid.clone()).expect("it was a board");
        let board = std::sync::Arc::get_mut(&mut copy).expect("it is new");
        let mut routes = files::routes(run.output.text());
        let answer = |&query: &Query| -> Result<Answer, BadRoute> {
            let (_, cells) = routes.find(|(own, _)| *own == query).ok_or(BadRoute::Missing)?;
            if cells.is_empty() {
                return Ok(if query.from == query.to {
                    Answer::Cost(0)
                } else {
                    Answer::Unreachable
                });
            }
            board.set_query(query);
            let costs = board.replay(&Route::through(cells)).expect("walk has rules for routes");
            Ok(Answer::Cost(costs.map_err(BadRoute::Illegal)?.iter().sum()))
        };
        let answers = queries.iter().map(answer).collect();
        drop(routes);
        let times = files::times(read_end(&folder.join(RESULTS), MOST_OUTPUT).text());
        Ok(Checked { run, answers, times: times.filter(|times| times.len() == queries.len()) })
    }

    /// Runs the entry as if it were a program that reads a board and prints its length.
    ///
    /// It is first asked the way back, and the way from the start to itself. Those need no oracle,
    /// and show what one query leaves behind for the next.
    pub(super) fn answer_board(
        &self,
        request: RunRequest<'_>,
        limits: Limits,
    ) -> Result<Run, ProgramError> {
        let board =
            read_with(&self.spec, request.input, Strictness::Exact, Ends::Anywhere, self.validate);
        let board = board.expect("an entry gets only boards").board;
        let prepared = self.prepare(&*board, limits, request.is_cancelled)?;
        if prepared.run.usage.ending != Ending::Exited(0) {
            return Ok(Run { output: Output::default(), ..prepared.run });
        }
        let limits = Limits { time: request.timeout, ..limits };
        let Checked { run, answers, .. } =
            self.check(&prepared, &self.queries_for(&prepared.grid), limits, request.is_cancelled)?;
        let length = |answer: &Answer| self.spec.output(*answer);
        let output = match &answers[..] {
            [_, _, Err(fault)] => Output::new(fault.to_string()),
            [Err(fault), ..] => Output::new(format!("from G back to S, {fault}")),
            [_, Err(fault), _] => Output::new(format!("from S to itself, {fault}")),
            [_, Ok(own), _] if *own != Answer::Cost(0) => {
                Output::new(format!("{} from S to itself", length(own)))
            }
            // Both routes are legal, so the shorter one is the better.
            [Ok(back), _, Ok(own @ Answer::Cost(_))]
                if back > own || *back == Answer::Unreachable =>
            {
                Output::new(format!("{} from G back to S", length(back)))
            }
            [.., Ok(own)] => length(own),
            _ => unreachable!("there are three queries"),
        };
        Ok(Run { output, ..run })
    }

    /// The queries that an entry is asked on a board.
    pub fn queries_for(&self, grid: &Grid) -> [Query; 3] {
        let ends = find_markers(grid, self.spec.tiles).expect("it is a board");
        [[1, 0], [0, 0], [0, 1]].map(|[from, to]| Query { from: ends[from], to: ends[to] })
    }

    fn launch(
        &self,
        folder: &Path,
        arguments: [&str; 3],
        limits: Limits,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Run, ProgramError> {
        fs::write(folder.join(STDIN), "")?;
        let command: Vec<OsString> =
            self.command.iter().cloned().chain(arguments.map(OsString::from)).collect();
        let caps = Caps {
            time: limits.time,
            memory_bytes: limits.memory_bytes,
            stack_bytes: None,
            output_bytes: MOST_OUTPUT,
            file_bytes: if arguments[0] == "-pre" { LARGEST_INDEX_FILE } else { MOST_OUTPUT },
        };
        let job = Job {
            command: &command,
            environment: &[],
            streams: folder,
            folder: Some(folder),
            caps,
        };
        let usage = job.launch(is_cancelled)?;
        let errors = read_end(&folder.join(STDERR), KEPT_ERRORS).to_string();
        Ok(Run { usage, output: read_end(&folder.join(STDOUT), MOST_OUTPUT), errors })
    }
}

impl PreparedMap {
    /// The size of all the files that the entry has written under `index_data`.
    pub fn index_bytes(&self) -> u64 {
        let files = walkdir::WalkDir::new(self.folder.path().join(INDEX)).into_iter().flatten();
        files
            .filter_map(|file| file.metadata().ok())
            .filter(|about| about.is_file())
            .map(|about| about.len())
            .sum()
    }
}

#[cfg(unix)]
fn link(original: &Path, link: &Path) -> std::io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

#[cfg(not(unix))]
fn link(_: &Path, _: &Path) -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}
