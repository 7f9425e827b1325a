//! Which tables, plots and sentences a report has, and in which order.

use super::document::{Block, Document, Figure, Section, Tags};
use super::names::PLOTS;
use super::plot::{self, Measure, WinnerMap};
use super::study::Answered;
use super::text::{counted, slug};
use super::{ReportError, comparison, findings, picture, questions, study, sweep, tables, worst};
use crate::parallel;
use crate::results::compare::with_baseline;
use crate::results::standings::{Curve, Standings};
use crate::results::sweep::Swept;
use crate::results::{Baseline, Clock, Machine, Results, Sampling, Source, WorstCase};

pub(super) fn report(
    results: &Results,
    all_standings: &[Standings<'_>],
    studies: &[Answered<'_>],
) -> Result<Document, ReportError> {
    let mut sections: Vec<Section> = warnings(results).into_iter().collect();
    sections.extend(results.baseline.as_ref().map(|baseline| against_baseline(results, baseline)));
    for standings in all_standings {
        sections.extend(sweep::report(standings, &results.swept)?);
        sections.push(overview(standings, !results.swept.is_empty())?);
    }
    sections.extend(study::report(studies)?);
    sections.push(about_the_run(results));
    for standings in all_standings {
        sections.extend(worst_cases(results, standings)?);
        sections.push(details(standings, results.swept.is_empty())?);
        let each_curve =
            parallel::map(&standings.curves, |curve| one_curve(standings, curve, &results.swept))
                .into_iter();
        sections.extend(each_curve.collect::<Result<Vec<Section>, ReportError>>()?);
    }
    Ok(Document { title: "slidebench report".to_owned(), sections })
}

pub(super) fn title(standings: &Standings<'_>) -> String {
    let title = standings.entry.map_or(standings.puzzle, |entry| &entry.title);
    match standings.clock {
        Clock::InProcess => title.to_owned(),
        Clock::WholeProcess => format!("{title}, as whole processes"),
    }
}

/// What the main ranking is taken over.
pub(super) fn ranking_scope(standings: &Standings<'_>) -> String {
    let workloads = counted(standings.headline().len() as u64, "workload");
    let at = standings.headline_size().map(|size| format!(" at {size}")).unwrap_or_default();
    format!("geometric mean over {workloads}{at}")
}

pub(super) fn section(
    level: usize,
    heading: String,
    standings: Option<&Standings<'_>>,
    blocks: Vec<Block>,
) -> Section {
    let tags =
        Tags { puzzle: standings.map(|standings| standings.puzzle.to_owned()), ..Tags::default() };
    Section { level, heading, tags, blocks }
}

pub(super) fn figure(
    standings: &Standings<'_>,
    name: &str,
    description: String,
    svg: String,
) -> Figure {
    let clock = if standings.clock == Clock::InProcess {
        String::new()
    } else {
        format!("-{}", standings.clock)
    };
    Figure {
        path: format!("{PLOTS}/{}{clock}-{name}.svg", slug(standings.puzzle)),
        description,
        svg,
    }
}

fn warnings(results: &Results) -> Option<Section> {
    let warnings = [
        (
            results.machine.is_debug(),
            "These times are from a debug build, and say little about speed.",
        ),
        (!results.complete, "The run was interrupted, and lacks some workloads or samples."),
        (results.all_rows().next().is_none(), "The run has no rows."),
    ];
    let items: Vec<String> =
        warnings.iter().filter(|(holds, _)| *holds).map(|(_, text)| text.to_string()).collect();
    (!items.is_empty()).then(|| section(2, "Warning".to_owned(), None, vec![Block::List(items)]))
}

fn against_baseline(results: &Results, baseline: &Baseline) -> Section {
    let compared = with_baseline(results, baseline);
    let Baseline { binary, machine: Machine { version, commit, .. }, .. } = baseline;
    let mut facts = vec![
        comparison::verdict(&compared, None),
        format!("The baseline is {binary}: slidebench {version}, commit {commit}."),
    ];
    facts.extend(comparison::notes(&compared));
    let mut blocks = vec![Block::List(facts)];
    for part in comparison::parts(&compared) {
        blocks.extend([Block::Paragraph(format!("{}:", part.title)), Block::Table(part.table)]);
    }
    section(2, "Against the baseline".to_owned(), None, blocks)
}

fn overview(standings: &Standings<'_>, is_sweep: bool) -> Result<Section, ReportError> {
    let (title, scope) = (title(standings), ranking_scope(standings));
    let workloads = standings.headline();
    let svg =
        plot::ranking(standings, &standings.ranking(&workloads), workloads.len(), &title, &scope)?;
    let mut blocks = vec![
        Block::Figures(vec![figure(standings, "ranking", format!("{title}: {scope}"), svg)]),
        Block::Table(tables::ranking(standings)),
    ];
    let findings =
        if is_sweep { findings::beside_sweep(standings) } else { findings::all(standings) };
    blocks.extend((!findings.is_empty()).then_some(Block::List(findings)));
    for question in standings.entry.iter().filter(|_| !is_sweep).flat_map(|entry| &entry.questions)
    {
        let answers = questions::answer(standings, question);
        if !answers.is_empty() {
            blocks.extend([Block::Paragraph(question.text.clone()), Block::List(answers)]);
        }
    }
    Ok(section(2, title, Some(standings), blocks))
}

fn about_the_run(results: &Results) -> Section {
    let Machine { processor, cores, vectors, target, compiler, profile, version, commit } =
        &results.machine;
    let sampler = match results.sampler {
        Sampling::Criterion => {
            "criterion, one solver after another. The intervals are not paired, and do not cover \
             the machine's drift between solvers."
        }
        Sampling::Interleaved if results.all_rows().any(|row| !row.raw_samples.is_empty()) => {
            "interleaved, in rounds of changing order that are spread over the whole run. A range \
             in brackets is a 95% confidence interval, which covers the scatter between passes \
             through the run and between boards."
        }
        Sampling::Interleaved => {
            "interleaved, in rounds of changing order. The intervals are paired."
        }
    };
    let mut facts = vec![
        format!(
            "Machine: {processor}, {}, {target}, {vectors} vectors.",
            counted(*cores as u64, "core")
        ),
        format!("Build: slidebench {version}, commit {commit}, {profile} profile, {compiler}."),
        format!("Sampler: {sampler}"),
        "A time is the median for one board, on one thread. In-process times run from the parsed \
         board to the answer. Every answer was checked against the oracle."
            .to_owned(),
        format!(
            "A step is a cell scanned, a state expanded or a queue push. A solver is over-budget \
             past {} steps a cell and 10,000 more, and is then skipped on larger sizes. One that is too-slow was \
             left out past the judge's size to keep the run short.",
            results.budget_per_cell
        ),
        "A dash is a count that a library does not let be seen. Such solvers are not in the work \
         plots, and their exponent of work is from the counts that they have."
            .to_owned(),
        "A plot of growth with more than eight solvers leaves out the variants, such as a-star. The \
         tables have them."
            .to_owned(),
        "In a ranking, solvers that cannot be told apart share a rank. An unfinished workload counts as the worst ratio on it, or as the solver's \
         own worst if that is worse, and puts the solver behind all that finished more."
            .to_owned(),
        format!("Each workload's boards have the seeds from {} up.", results.seed),
    ];
    facts.extend(results.started_at.iter().map(|time| format!("The run began at {time}.")));
    section(2, "This run".to_owned(), None, vec![Block::List(facts)])
}

fn worst_cases(
    results: &Results,
    standings: &Standings<'_>,
) -> Result<Option<Section>, ReportError> {
    let is_own = |worst: &&WorstCase| {
        worst.puzzle == standings.puzzle && standings.clock == Clock::InProcess
    };
    let cases: Vec<&WorstCase> = results.worst_cases.iter().filter(is_own).collect();
    let Some(first) = cases.first() else { return Ok(None) };
    let tiles = standings.entry.map_or(&[][..], |entry| &entry.tiles);
    let mut corners: Vec<Figure> = Vec::new();
    for WorstCase { solver, corner, .. } in &cases {
        let (name, description) = (
            format!("worst-for-{}", slug(solver)),
            format!("A corner of the worst board for {solver}"),
        );
        corners.extend(
            picture::thumbnail(corner, tiles, Some(solver))?
                .map(|svg| figure(standings, &name, description, svg)),
        );
    }
    let blocks = vec![
        Block::Paragraph(worst::introduction(first, results.seed)),
        Block::Table(worst::table(standings, &cases)),
        Block::List(worst::findings(standings, &cases)),
        Block::Paragraph("The top left corner of each board:".to_owned()),
        Block::Figures(corners),
    ];
    Ok(Some(section(
        2,
        format!("{}, the worst boards found", title(standings)),
        Some(standings),
        blocks,
    )))
}

/// The maps of the fastest solver and of the fastest classic: by family and size, or else along the
/// sweep of these parameters.
pub(super) fn winner_maps(
    standings: &Standings<'_>,
    swept: &[String],
) -> Result<Vec<Block>, ReportError> {
    let map = |of: &Standings, name: &str, who: &str| -> Result<Block, ReportError> {
        let heading = format!("{}: the fastest {who}", title(standings));
        let sweep = Swept::by_parameters(of, swept);
        let map = sweep.as_ref().map_or_else(|| WinnerMap::by_size(of), WinnerMap::of_sweep);
        let svg = plot::winners(of, &map, &heading)?;
        Ok(Block::Figures(vec![figure(standings, name, heading, svg)]))
    };
    let mut blocks: Vec<Block> = Vec::new();
    if standings.solvers.len() > 1 {
        blocks.push(map(standings, "winners", "solver")?);
    }
    if let Some(classics) = standings.among_classics() {
        blocks.push(map(&classics, "classic-winners", "classic solver")?);
    }
    Ok(blocks)
}

fn details(standings: &Standings<'_>, has_maps: bool) -> Result<Section, ReportError> {
    let mut blocks = vec![Block::Table(tables::solvers(standings))];
    if has_maps {
        blocks.extend(winner_maps(standings, &[])?);
    }
    Ok(section(2, format!("{}, board by board", title(standings)), Some(standings), blocks))
}

fn one_curve(
    standings: &Standings<'_>,
    curve: &Curve<'_>,
    swept: &[String],
) -> Result<Section, ReportError> {
    // A label leaves out a value that is the default, but in a sweep that is one value among others.
    let row = curve.workloads[0].places[0].row;
    let settings =
        swept.iter().filter_map(|name| Some(format!(" {name}={}", row.parameter(name)?)));
    let defaults: String = settings.filter(|setting| !curve.name.contains(setting)).collect();
    let heading = format!("{} {}{defaults}", standings.puzzle, curve.name);
    let is_family = curve.source == Source::Family;
    let named = |what: &str, svg: String| -> Figure {
        let name = format!("{}{}-{what}", if is_family { "" } else { "file-" }, slug(curve.name));
        figure(standings, &name, format!("{heading}: {what}"), svg)
    };
    let mut blocks: Vec<Block> = Vec::new();
    let mut figures: Vec<Figure> = Vec::new();
    if let Some(entry) = standings.entry.filter(|_| is_family)
        && let Some(family) = entry.families.iter().find(|family| family.name == curve.name)
    {
        blocks.push(Block::Paragraph(format!("{}.", family.about)));
        figures.extend(
            picture::thumbnail(&family.thumbnail, &entry.tiles, None)?
                .map(|svg| named("board", svg)),
        );
    }
    let typical = curve.typical(standings.entry.map(|entry| entry.judge_size));
    if curve.workloads.len() == 1 {
        let scope = format!("at {}", typical.size);
        figures.insert(
            0,
            named(
                "time",
                plot::ranking(standings, &standings.ranking(&[typical]), 1, &heading, &scope)?,
            ),
        );
        blocks.push(Block::Figures(figures));
    } else {
        let plot_of = |measure: Measure| -> Result<Option<Figure>, ReportError> {
            Ok(plot::scaling(standings, curve, measure, &heading)?
                .map(|svg| named(measure.name(), svg)))
        };
        let [time, work, memory] = [Measure::Time, Measure::Work, Measure::Memory].map(plot_of);
        blocks.push(Block::Figures(
            [time?, work?, memory?].into_iter().flatten().chain(figures).collect(),
        ));
        let by_size = curve.workloads.iter().map(|at| (at.size.to_string(), at)).collect();
        blocks.push(Block::Table(tables::times(standings, by_size)));
        blocks.push(Block::Table(tables::growth(standings, curve)));
    }
    let boards = counted(typical.places[0].row.boards as u64, "board");
    blocks.push(Block::Paragraph(format!("At {}, on {boards}:", typical.size)));
    blocks.push(Block::Table(tables::workload(typical)));
    let mut section = section(3, heading.clone(), Some(standings), blocks);
    section.tags.family = Some(curve.name.to_owned());
    Ok(section)
}
