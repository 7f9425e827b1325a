//! An input's answer, from what the reference or the rival programs print.

use std::time::Duration;

use super::answerer::Reply;
use super::error::Role;
use super::{Basis, Jury, Test};
use crate::program::ProgramError;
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
            match answerer.ask(input, text, time) {
                Ok(Reply::Printed(output)) => {
                    votes.push(Vote { program: program.name.clone(), output })
                }
                Ok(Reply::Crashed(run)) if self.has_reference() => {
                    self.blame(Role::Reference, program, run.usage.ending.to_string(), &run, input);
                }
                Ok(_) | Err(ProgramError::Cancelled) => {}
                Err(trouble) => self.fail(trouble),
            }
        }
        votes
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
        // output as the right answer.
        let is_disputed = groups.len() > 1;
        groups.retain(|(output, _)| {
            !is_disputed || self.objection(test, output, output.text()).is_none()
        });
        let most = groups.iter().map(|&(_, count)| count).max().unwrap_or(0);
        let mut leaders = groups.iter().filter(|&&(_, count)| count == most);
        test.output = leaders.next().map(|&(output, _)| output.clone());
        test.basis = match most {
            1.. if self.has_reference() => Basis::Trusted,
            _ if leaders.next().is_some() => Basis::Tie,
            2.. => Basis::Majority,
            _ => Basis::Unknown,
        };
    }
}
