//! Judging programs against each other, where a problem has no reference.

use super::{Extent, Judgement, Options, judge};
use crate::jury::{Jury, JuryError, JuryPrograms, Patience, Test};
use crate::program::{Program, ProgramError};
use crate::schedule::FixedList;

/// The search for one program's failure.
pub type SearchOne<'a> = &'a dyn Fn(&Options<'_>) -> Result<Judgement, ProgramError>;

/// Gives a program's search its options, and runs it.
type RunSearch<'a> = &'a dyn Fn(&Program, SearchOne<'_>) -> Result<Judgement, ProgramError>;

/// A judgement for each of the voters. `jury` is their [`JuryPrograms::voting_jury`], and `first`
/// are tried before any other tests.
pub fn judge_voters(
    programs: &JuryPrograms<'_>,
    jury: &Jury<'_>,
    voters: &[&Program],
    first: &[Test],
    run: RunSearch<'_>,
) -> Result<Vec<Judgement>, JuryError> {
    let (list, mut judgements) = (FixedList::new(jury), Vec::new());
    for &voter in voters {
        let judgement = run(voter, &|options| judge(&list, voter, first, options));
        jury.finish()?;
        judgements.push(judgement?);
    }

    // The inputs on which the vote was tied are tried again, among those that nothing has caught.
    let left = voters.iter().zip(&mut judgements).filter(|(_, one)| one.rejection.is_none());
    let (voters, left): (Vec<&Program>, Vec<&mut Judgement>) = left.unzip();
    let ties = jury.ties();
    if ties.is_empty() || voters.len() < 2 || jury.is_over() {
        return Ok(judgements);
    }
    let jury = programs.jury(&voters, Patience::Short)?;
    let tests: Vec<Test> = ties.into_iter().filter_map(|input| jury.given(input).ok()).collect();
    let list = FixedList::new(&jury);
    for (voter, judgement) in voters.iter().zip(left) {
        let again = run(voter, &|options| {
            judge(&list, voter, &tests, &Options { extent: Extent::OnlyGiven, ..*options })
        });
        jury.finish()?;
        judgement.rejection = again?.rejection;
    }
    Ok(judgements)
}
