//! The page of `slidebench history`, and its text for a terminal.

use std::path::{Path, PathBuf};

use super::document::{Block, Cell, Document, Figure, Section, Table, Tags};
use super::folder::{is_edited, with_hash};
use super::names::EARLIER_PLOT;
use super::puzzle_results::Names;
use super::text::{counted, joined, printable, times};
use super::{ReportError, html, markdown, plot, terminal};
use slidebench_results::atomic::{self, NewFile, Replaces};
use slidebench_results::history::{Move, Quantity, Stage, Timeline};

const TITLE: &str = "slidebench history";
const PAGE_MARK: &str = "<title>slidebench history</title>";
pub const PAGE_NAME: &str = "history.html";
const METHOD: &str = "Work and memory have moved if they changed by over 2% on the same boards, and \
    instructions by over 1%. A time ratio has moved if it changed by 25% beyond its intervals, \
    between two commits on one kind of machine. Times of different runs are never compared.";
const NONE_SHARED: &str = "No workload is in all these runs, so there is nothing to plot.";
/// A terminal gets at most so many moves for each pair of runs.
const MOST_PRINTED: usize = 8;

/// Some runs, and what happened from one to the next.
pub struct History<'a> {
    pub stages: &'a [Stage],
    pub timelines: Vec<Timeline<'a>>,
    pub moves: Vec<Move<'a>>,
    /// The stages that have no boards in common with the one before.
    pub breaks: Vec<usize>,
}

impl History<'_> {
    fn between(&self, from: usize, to: usize) -> String {
        format!("{} and {}", self.stages[from].name, self.stages[to].name)
    }

    /// How many steps had a move, and which could not tell.
    fn verdict(&self) -> String {
        let runs = counted(self.stages.len() as u64, "run");
        let verdict = match self.steps(0).len() as u64 {
            0 => format!("Nothing was seen to move in {runs}."),
            count => format!("Something moved at {} in {runs}.", counted(count, "step")),
        };
        let names: Vec<&String> = self.breaks.iter().map(|&at| &self.stages[at].name).collect();
        match names.is_empty() {
            true => verdict,
            false => format!(
                "{verdict} The counts of {} are on other boards than those of the run before, and \
                 are not compared.",
                joined(&names)
            ),
        }
    }

    /// For each pair of runs between which something moved, a heading and the largest moves.
    fn steps(&self, most: usize) -> Vec<(String, Table)> {
        let step = |moves: &[Move]| {
            let size = |own: &Move| own.factor.map_or(f64::INFINITY, |factor| factor.ln().abs());
            let mut sorted: Vec<&Move> = moves.iter().collect();
            sorted.sort_by(|a, b| size(b).total_cmp(&size(a)));
            let mut table = Table::new([
                "puzzle",
                "solver",
                "measure",
                "workloads",
                "new/old",
                "where it is largest",
            ]);
            for own in sorted.into_iter().take(most) {
                let names = [own.puzzle, own.solver, own.measure].map(Cell::text);
                let rest = [
                    Cell::count(Some(own.workloads as u64)),
                    Cell::optional(own.factor, times),
                    Cell::text(&own.place),
                ];
                table.push_tagged(Tags::solver(own.solver), names.into_iter().chain(rest));
            }
            let heading = format!("Between {}", self.between(moves[0].from, moves[0].to));
            match moves.len() > most {
                true => (format!("{heading}, the {most} largest of {} moves:", moves.len()), table),
                false => (heading + ":", table),
            }
        };
        self.moves.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)).map(step).collect()
    }

    pub fn summary(&self) -> String {
        let step = |(heading, table): (String, Table)| {
            format!("\n{}\n{}", printable(&heading), terminal::table(&table))
        };
        printable(&self.verdict())
            + "\n"
            + &String::from_iter(self.steps(MOST_PRINTED).into_iter().map(step))
    }

    fn plots(&self, timeline: &Timeline<'_>) -> Result<Section, ReportError> {
        let (last, mut blocks) = (timeline.last(), Vec::<Block>::new());
        let subtitle = match &timeline.shared[..] {
            [] => {
                return Ok(Section::new(
                    last.id("history"),
                    last.title(),
                    vec![Block::Note(NONE_SHARED.to_owned())],
                ));
            }
            [only] => format!("On {} at {}", only.label, only.size()),
            all => format!("On average over the {} workloads that all these runs have", all.len()),
        };
        for quantity in Quantity::ALL {
            let (name, axis) = match quantity {
                Quantity::TimeRatio => {
                    ("time", format!("time over that of {}", timeline.base.unwrap_or_default()))
                }
                Quantity::Instructions => ("instructions", "instructions".to_owned()),
                Quantity::Steps => ("work", "steps".to_owned()),
            };
            let (title, mut figures) = (format!("{}: {name}", last.title()), Vec::<Figure>::new());
            for (number, solvers) in (1..).zip(plot::in_plots(&timeline.solvers)) {
                let svg = plot::history(
                    self.stages,
                    timeline,
                    solvers,
                    quantity,
                    [&title, &subtitle, &axis],
                )?;
                let path = format!("history-{}.svg", last.id(&format!("{name}-{number}")));
                figures
                    .extend(svg.map(|svg| Figure { path, ..last.plot(name, title.clone(), svg) }));
            }
            blocks.extend((!figures.is_empty()).then_some(Block::Figures(figures)));
        }
        Ok(Section::new(last.id("history"), last.title(), blocks))
    }

    fn runs(&self) -> Table {
        let mut table = Table::new(["run", "began", "processor", "seed", "rows", "profiled"]);
        for Stage { name, results } in self.stages {
            let began = results.started_at.as_deref().unwrap_or("-");
            let names = [name, began, &results.machine.processor].map(Cell::text);
            let profiled = results.rows.iter().filter(|row| row.profile.is_some()).count();
            let counts = [results.seed, results.rows.len() as u64, profiled as u64];
            table.push(names.into_iter().chain(counts.map(Some).map(Cell::count)));
        }
        table
    }

    /// Writes the page, the same as Markdown, and the plots. It returns their paths.
    pub fn save(&self, dir: &Path) -> Result<Vec<PathBuf>, ReportError> {
        let mut moved = vec![Block::Paragraph(self.verdict()), Block::Note(METHOD.to_owned())];
        for (heading, table) in self.steps(usize::MAX) {
            moved.extend([Block::Paragraph(heading), Block::Table(table)]);
        }
        let plots = self.timelines.iter().map(|timeline| self.plots(timeline));
        let mut sections: Vec<Section> = plots.collect::<Result<_, _>>()?;
        sections.push(Section::new("moves", "What moved", moved));
        sections.push(Section::new("runs", "The runs", vec![Block::Table(self.runs())]));
        let origin = format!("From the runs between {}.", self.between(0, self.stages.len() - 1));
        let document = Document { origin, sections };

        let text = dir.join("history.md");
        let replaces = if is_edited(&text) { Replaces::Nothing } else { EARLIER_PLOT };
        let mut files = vec![
            NewFile::new(dir.join(PAGE_NAME), html::page(TITLE, &document, None)?)
                .replacing(Replaces::Marked(PAGE_MARK)),
            NewFile::new(text, with_hash(markdown::plain(TITLE, &document))).replacing(replaces),
        ];
        let plot = |own: &Figure| {
            NewFile::new(dir.join(&own.path), own.svg.clone()).replacing(EARLIER_PLOT)
        };
        files.extend(document.figures().map(plot));
        atomic::replace_all(&files)?;
        Ok(files.into_iter().map(|file| file.path).collect())
    }
}
