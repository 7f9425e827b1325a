//! The trait that every solver implements, and what a solver says about itself.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Answer, BoardType, Complexity, Probe, Stopped};

/// One way to solve a puzzle.
///
/// ```
/// use slidebench::model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};
/// use slidebench::puzzles::ice::{Ice, solvers::{Dial, Dijkstra}};
///
/// struct Hybrid;
///
/// impl Solver<Ice> for Hybrid {
///     fn info(&self) -> Info {
///         Info::new("hybrid", Kind::Classic, "A heap only on small boards", Complexity::Linear)
///     }
///
///     fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
///         let is_small = board.floor().size().cells() < 400;
///         if is_small { Dijkstra.solve(board, probe) } else { Dial.solve(board, probe) }
///     }
/// }
///
/// assert_eq!(slidebench::catalog::ice().solver(Hybrid).solvers().pop().unwrap().name, "hybrid");
/// ```
pub trait Solver<P: BoardType>: Send + Sync + 'static {
    /// Its name, idea and complexity.
    fn info(&self) -> Info;

    /// Answers a board, and tells the probe what it does on the way.
    fn solve<M: Probe>(&self, board: &P, probe: &mut M) -> Result<Answer, Stopped>;

    /// Does once what all the queries on a board's map have in common, and returns the function that
    /// answers each. That gets the same board, with its ends moved by [`BoardType::set_query`].
    ///
    /// The default prepares nothing, and calls [`Solver::solve`] for each query.
    fn prepare<M: Probe>(&self, _board: &P, _probe: &mut M) -> Result<Prepared<'_, P, M>, Stopped> {
        Ok(Box::new(|board, probe| self.solve(board, probe)))
    }
}

/// A solver with its tables for one map. It answers the query that a board of that map has.
pub type Prepared<'a, P, M> = Box<dyn FnMut(&P, &mut M) -> Result<Answer, Stopped> + 'a>;

/// What a solver says about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The name on the command line.
    pub name: &'static str,
    /// Which group it belongs to.
    pub kind: Kind,
    /// Its idea in one line. For a specimen, its flaw.
    pub idea: &'static str,
    /// For a specimen, how its flaw is usually mended.
    pub fix: Option<&'static str>,
    /// How its work grows on the worst boards.
    pub complexity: Complexity,
    /// Whether it hands its route to the probe. If so, a missing route is a finding.
    pub gives_route: bool,
    /// Whether it tells the probe of its queue. If not, results have no such counts for it.
    pub counts_queue: bool,
    /// Whether it tells the probe of the states that it expands.
    pub counts_expansions: bool,
    /// Another name that selects it.
    pub alias: Option<&'static str>,
    /// Whether it is another solver with one thing changed.
    pub is_variant: bool,
}

impl Info {
    /// A solver that gives its route.
    pub const fn new(
        name: &'static str,
        kind: Kind,
        idea: &'static str,
        complexity: Complexity,
    ) -> Self {
        Self {
            name,
            kind,
            idea,
            fix: None,
            complexity,
            gives_route: true,
            counts_queue: true,
            counts_expansions: true,
            alias: None,
            is_variant: false,
        }
    }

    pub const fn also_named(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    pub const fn variant(self) -> Self {
        Self { is_variant: true, ..self }
    }

    /// The same specimen, with the usual way to mend its flaw.
    pub const fn with_fix(self, fix: &'static str) -> Self {
        Self { fix: Some(fix), ..self }
    }

    /// The same solver, giving only the answer.
    pub const fn without_route(self) -> Self {
        Self { gives_route: false, ..self }
    }

    /// The same solver, whose queue is out of its sight, inside a library.
    pub const fn without_queue_counts(self) -> Self {
        Self { counts_queue: false, ..self }
    }

    /// The same solver, whose whole search is out of its sight.
    pub const fn with_scans_only(self) -> Self {
        Self { counts_queue: false, counts_expansions: false, ..self }
    }
}

/// The groups of solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// A textbook algorithm, well written.
    Classic,
    /// Written for speed alone.
    Tuned,
    /// A search through somebody else's library.
    Peer,
    /// Has one deliberate flaw, and runs only when named.
    Specimen,
    /// Somebody's own program, run as a process.
    Program,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Classic => "classic",
            Self::Tuned => "tuned",
            Self::Peer => "peer",
            Self::Specimen => "specimen",
            Self::Program => "program",
        })
    }
}
