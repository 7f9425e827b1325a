//! The comparison that a puzzle's report opens with: a few solvers against one, on every family.

use super::answers::{self, Scope};
use super::document::{Block, Cell, Highlight, Section, Table, Term};
use super::puzzle_results::Names;
use super::{ReportError, faults, plot, tables};
use slidebench_results::standings::{Curve, Standings};

/// A question of the puzzle's, with those of its solvers that the run has.
pub struct Comparison<'a> {
    standings: &'a Standings<'a>,
    scope: Scope<'a>,
    pub text: &'a str,
    base: &'a str,
    rivals: Vec<&'a str>,
}

impl<'a> Comparison<'a> {
    /// A run with two solvers, one workload, a sweep or queries has its own question, and gets none of these.
    pub fn all_in(standings: &'a Standings<'a>, swept: &[String]) -> Vec<Self> {
        let is_broad = standings.solvers.len() > 2
            && standings.curves.len() > 1
            && swept.is_empty()
            && standings.rows().all(|row| row.queries.is_none());
        let ran = |solver: &&str| standings.solvers.contains(solver);
        let questions =
            standings.entry.iter().filter(|_| is_broad).flat_map(|entry| &entry.questions);
        let all = questions.map(|question| Self {
            standings,
            scope: Scope::headline(standings),
            text: &question.text,
            base: &question.solver,
            rivals: question.rivals.iter().map(String::as_str).filter(ran).collect(),
        });
        all.filter(|own| ran(&own.base) && !own.rivals.is_empty()).collect()
    }

    pub fn answers(&self) -> Vec<Highlight> {
        let answer = |rival: &&str| answers::against(&self.scope, rival, self.base);
        self.rivals.iter().filter_map(answer).collect()
    }

    pub fn caption(&self) -> String {
        let at_size = self.standings.headline_size().map(|size| format!(" at {size}"));
        format!("Time over that of {}{}; lower is faster", self.base, at_size.unwrap_or_default())
    }

    pub fn table(&self) -> Table {
        let mut table = Table::of_solvers(&self.rivals);
        for named in &self.scope.workloads {
            let ratios =
                self.rivals.iter().map(|rival| tables::ratio(named.workload, rival, self.base));
            table.push([Cell::text(&named.name)].into_iter().chain(ratios));
        }
        table
    }

    /// `number` counts the puzzle's questions from 1.
    pub fn section(&self, number: usize) -> Result<Section, ReportError> {
        let Self { standings, scope, base, rivals, .. } = self;
        let name = format!("question-{number}");
        let svg = plot::ratios(standings, &scope.workloads, rivals, base, &self.caption())?;
        let mut left = vec![
            Block::Highlights(self.answers()),
            Block::Note(format!("{}.", self.caption())),
            Block::Table(self.table()),
        ];
        left.extend(Block::notes(faults::swings(scope, rivals, base)));
        let family = |curve: &Curve<'_>| {
            Some(Term { name: curve.name.to_owned(), meaning: standings.about(curve)? })
        };
        left.extend(Block::terms(standings.curves.iter().filter_map(family).collect()));
        let mut right = vec![Block::Figures(vec![standings.plot(&name, self.caption(), svg)])];
        right.extend(Block::terms(standings.ideas([base].into_iter().chain(rivals).copied())));
        Ok(Section::new(standings.id(&name), self.text, vec![Block::Columns([left, right])]))
    }
}
