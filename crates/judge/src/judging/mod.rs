//! Judging an outside program: finding a legal input on which it fails, and explaining why.

mod clues;
mod diagnosis;
mod explain;
mod growth;
mod mistake;
mod reduce;
mod search;
mod session;
mod suspects;
mod voting;

pub use clues::{Repeated, Repetition};
pub use diagnosis::{Diagnosis, Evidence, Resource};
pub use growth::{Growth, Trend};
pub use mistake::MistakeMatch;
pub use search::Covered;
use search::Search;
pub use session::{Extent, Options, Progress};
use session::{Failing, Session};
use slidebench_model::Output;
pub use voting::judge_voters;

use crate::jury::{Basis, Shortfall, Test};
use crate::program::{Program, ProgramError};
use crate::runner::Attempt;
use crate::schedule::{FixedList, Schedule};

pub struct Judgement {
    pub covered: Covered,
    pub rejection: Option<Rejection>,
    /// Why it is no pass, even without a rejection.
    pub shortfall: Option<Shortfall>,
}

/// A failure, on the smallest input that was found for it.
pub struct Rejection {
    pub test: Test,
    /// If the programs tied, a different output that another of them printed.
    pub rival: Option<Output>,
    pub attempt: Attempt,
    pub evidence: Evidence,
    pub diagnoses: Vec<Diagnosis>,
}

/// `given` are tried before any other tests. It uses as many threads as the current rayon pool has.
pub fn judge<'a>(
    list: &'a FixedList<'a>,
    program: &'a Program,
    given: &'a [Test],
    options: &'a Options<'a>,
) -> Result<Judgement, ProgramError> {
    let session = Session::new(list, program, options);
    let schedule = Schedule::new(given, list, options.extent == Extent::OnlyGiven, options.seed);
    let mut search = Search::new(&session, &schedule);
    let failing = search.until_failure();
    let (covered, passed) = search.covered();
    let shortfall = covered.answered.shortfall(list.jury, options.extent == Extent::OnlyGiven);
    let rejection = failing.map(|mut failing| {
        (options.on_progress)(Progress::Explaining(failing.attempt.verdict));
        let evidence = explain::examine(&session, &mut failing, passed.as_ref());
        let Failing { test, attempt, .. } = failing;
        let votes = (test.basis == Basis::Tie).then(|| list.jury.votes_on(&test));
        let mut outputs = votes.into_iter().flatten().map(|vote| vote.output);
        let rival = outputs.find(|output| !list.jury.agree(&test, output, &attempt.run.output));
        let diagnoses = evidence.diagnoses(&attempt, test.size(), test.expected());
        Rejection { test, rival, attempt, evidence, diagnoses }
    });
    session.finish().map(|()| Judgement { covered, rejection, shortfall })
}
