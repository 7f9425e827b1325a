//! The worst board that a hunt found for each solver.

use super::document::{Block, Cell, Figure, Section, Table, Tags};
use super::puzzle_results::Names;
use super::puzzle_results::PuzzleResults;
use super::text::{self, joined, slug, three_digits};
use super::{ReportError, picture};
use slidebench_results::WorstCase;
use slidebench_results::standings::{Standings, grouped};

/// A board is shown if it costs this many times as much as the hardest family's.
const WORTH_SHOWING: u64 = 2;

pub(crate) fn section(puzzle: &PuzzleResults<'_>) -> Result<Option<Section>, ReportError> {
    let (standings, cases) = (puzzle.standings, &puzzle.worst_cases);
    let Some(first) = cases.first() else { return Ok(None) };
    let tiles = standings.entry.map_or(&[][..], |entry| &entry.tiles);
    let mut corners: Vec<Figure> = Vec::new();
    let is_new =
        |worst: &&&WorstCase| worst.hardest_family_work <= Some(worst.work / WORTH_SHOWING);
    let alike = grouped(cases.iter().filter(is_new), |a, b| a.corner == b.corner);
    for WorstCase { solver, corner, .. } in alike.iter().map(|same| same[0]) {
        let name = format!("worst-for-{}", slug(solver));
        let description = format!("A corner of the worst board for {solver}");
        let svg = picture::thumbnail(corner, tiles, Some(solver))?;
        corners.extend(svg.map(|svg| standings.picture(&name, description, svg)));
    }
    let mut blocks = vec![
        Block::Paragraph(introduction(first, puzzle.seed)),
        Block::Table(table(standings, cases)),
    ];
    blocks.extend(Block::list(findings(standings, cases)));
    if !corners.is_empty() {
        let caption =
            "The top left corner of each board that is at least twice as hard as any family:";
        blocks.extend([Block::Paragraph(caption.to_owned()), Block::Figures(corners)]);
    }
    let (id, heading) = (standings.id("worst"), format!("{} worst boards", standings.puzzle));
    Ok(Some(Section::new(id, heading, blocks).folded("The board that costs each solver the most")))
}

fn introduction(first: &WorstCase, seed: u64) -> String {
    let WorstCase { puzzle, solver, size, cases, used_known, .. } = first;
    let (start, known) = match used_known {
        true => ("the worst boards that longer hunts have found", " --known"),
        false => ("random boards", ""),
    };
    format!(
        "Each solver was hunted briefly at {size}, from {start}. The true worst case may be \
         worse. Growth is the power of the cells that the worst work found follows, from a board with a \
         quarter of the side. A library's hidden steps are not counted. To get a board, give its solver and \
         the boards tried: slidebench hunt {puzzle} --solver {solver} --size {size}{known} --seed {seed} --cases {cases}"
    )
}

fn growth(worst: &WorstCase) -> Option<f64> {
    worst.growth_hundredths.map(|hundredths| hundredths as f64 / 100.0)
}

fn table(standings: &Standings<'_>, cases: &[&WorstCase]) -> Table {
    let mut table = Table::new([
        "solver",
        "steps per cell",
        "over random",
        "over the hardest family",
        "growth",
        "claim",
        "boards tried",
    ]);
    for worst in cases {
        let at_least = if worst.over_budget { "over " } else { "" };
        let over = |other: Option<u64>, name: String| {
            let ratio = other.filter(|&work| work > 0).map(|work| worst.work as f64 / work as f64);
            Cell::optional(ratio, |ratio| format!("{name}{at_least}{}", text::times(ratio)))
        };
        let per_cell =
            worst.work as f64 / (worst.size.width as f64 * worst.size.height as f64).max(1.0);
        let hardest = worst.hardest_family.as_ref().map(|name| format!("({name}) "));
        let cells = [
            Cell::text(&worst.solver),
            Cell::number(format!("{at_least}{}", three_digits(per_cell)), per_cell),
            over(worst.random_work, String::new()),
            over(worst.hardest_family_work, hardest.unwrap_or_default()),
            Cell::optional(growth(worst), three_digits),
            super::tables::claim(standings, &worst.solver),
            Cell::count(Some(worst.cases)),
        ];
        table.push_tagged(Tags::solver(&worst.solver), cells);
    }
    table
}

fn findings(standings: &Standings<'_>, cases: &[&WorstCase]) -> Vec<String> {
    let (mut sentences, mut kept): (Vec<String>, Vec<&str>) = Default::default();
    for worst in cases {
        let (solver, claim) =
            (&worst.solver, standings.solver(&worst.solver).and_then(|entry| entry.complexity));
        if let Some(family) = worst.hardest_family.as_ref().filter(|_| worst.is_of_family) {
            sentences.push(format!(
                "For {solver} no hunt beat {family}, so its board is that of seed 0."
            ));
        }
        match (&worst.failure, growth(worst).zip(claim)) {
            (Some(failure), _) => {
                sentences.push(format!("{solver} is wrong on its board: {failure}."))
            }
            (_, Some((growth, claim))) if claim.is_broken_by(growth) => {
                sentences.push(format!(
                    "{solver} claims {claim}, but its worst work grows as n^{growth:.2}."
                ));
            }
            (_, Some(_)) => kept.push(solver),
            _ if worst.over_budget => sentences.push(format!(
                "{solver} was stopped at the hunt's budget, so its growth is not known."
            )),
            _ => {}
        }
    }
    sentences.extend(
        (!kept.is_empty())
            .then(|| format!("No board found breaks the claim of {}.", joined(&kept))),
    );
    sentences
}
