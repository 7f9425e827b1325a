//! An input's answer, from what the reference or the rival programs print.

use std::time::Duration;

use super::answerer::Reply;
use super::{Basis, Jury, Test};
use slidebench_model::Output;
use slidebench_model::problem::Input;

/// What one program printed.
pub struct Vote {
    pub program: String,
    pub output: Output,
}

impl Jury<'_> {
    /// What each program that answers a test printed.
    pub(crate) fn votes_on(&self, test: &Test) -> Vec<Vote> {
        self.votes(&test.input, &test.text, self.time_for(test.input.cells()))
    }

    pub(super) fn votes(&self, input: &Input, text: &str, time: Duration) -> Vec<Vote> {
        let mut votes: Vec<Vote> = Vec::new();
        for answerer in
            self.answerers.iter().filter(|_| self.may_ask(input.size()) && !self.is_over())
        {
            let program = answerer.runner.program;
            match self.unless_failed(answerer.ask(input, text, time)) {
                Some(Reply::Printed(output)) => {
                    votes.push(Vote { program: program.name.clone(), output })
                }
                Some(Reply::Crashed(_)) if self.has_reference() => self.reference_fails(input),
                _ => {}
            }
        }
        votes
    }

    /// Whether two outputs are equally right.
    pub(crate) fn agree(&self, test: &Test, one: &Output, other: &Output) -> bool {
        let accepts = |answer, output| self.objection(test, answer, output).is_none();
        one == other || (accepts(one, other) && accepts(other, one))
    }

    /// Fills in a test's answer.
    pub(super) fn decide(&self, test: &mut Test, votes: &[Output]) {
        let mut groups: Vec<(&Output, usize)> = Vec::new();
        for vote in votes {
            match groups.iter_mut().find(|(first, _)| self.agree(test, first, vote)) {
                Some((_, count)) => *count += 1,
                None => groups.push((vote, 1)),
            }
        }
        // In a dispute, an output gets no votes if the checker refuses it even when given that same
        // output as the right answer, or finds it wrong as the answer to a better one.
        let outputs: Vec<&Output> = groups.iter().map(|&(output, _)| output).collect();
        let is_refuted = |own: &Output| {
            let is_better = |other: &&Output| {
                self.objection(test, own, other).is_some_and(|found| found.failure.is_some())
            };
            self.objection(test, own, own).is_some() || outputs.iter().any(is_better)
        };
        groups.retain(|(output, _)| outputs.len() == 1 || !is_refuted(output));
        let most = groups.iter().map(|&(_, count)| count).max().unwrap_or(0);
        let mut leaders = groups.iter().filter(|&&(_, count)| count == most);
        test.output = leaders.next().map(|&(output, _)| output.clone());
        test.basis = match most {
            1.. if self.has_reference() => Basis::Trusted,
            _ if leaders.next().is_some() => Basis::Tie,
            2.. => Basis::Majority,
            1 if outputs.len() > 1 => Basis::Unrefuted,
            _ => Basis::Unknown,
        };
    }
}
