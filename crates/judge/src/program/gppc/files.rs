//! The files that a GPPC entry reads, and the lines that it writes.

use std::time::Duration;

use slidebench_model::{Grid, Pos, Query, Role, Size, Spec};

/// A board as a Moving AI map.
pub fn map_text(spec: &Spec, grid: &Grid) -> String {
    let (Size { width, height }, walls) = (grid.size(), spec.symbols(Role::Obstacle));
    let mut text = format!("type octile\nheight {height}\nwidth {width}\nmap\n");
    for y in 0..height {
        text.extend(grid.row(y).iter().map(|cell| if walls.contains(cell) { '@' } else { '.' }));
        text.push('\n');
    }
    text
}

/// A scenario of queries with their lengths, on the map of this name.
pub fn scenario_text(
    map: &str,
    Size { width, height }: Size,
    queries: impl Iterator<Item = (Query, f64)>,
) -> String {
    let line = |(Query { from, to }, length): (Query, f64)| {
        format!(
            "0\t{map}\t{width}\t{height}\t{}\t{}\t{}\t{}\t{length:.8}\n",
            from.x, from.y, to.x, to.y
        )
    };
    "version 1\n".to_owned() + &queries.map(line).collect::<String>()
}

/// The queries and routes in the output of `-check`. Any other line is the entry's own business.
pub(super) fn routes(output: &str) -> impl Iterator<Item = (Query, Vec<Pos>)> {
    output.lines().filter_map(|line| {
        let words: Vec<&str> = line.split_ascii_whitespace().collect();
        let [x, y, to_x, to_y, _verdict, count, numbers @ .., _length] = &words[..] else {
            return None;
        };
        // A negative number wraps to a place on no map.
        let pos = |&[x, y]: &[&str; 2]| -> Option<Pos> {
            Some(Pos::new(x.parse::<isize>().ok()? as usize, y.parse::<isize>().ok()? as usize))
        };
        let query = Query { from: pos(&[x, y])?, to: pos(&[to_x, to_y])? };
        let (pairs, []) = numbers.as_chunks() else { return None };
        let cells: Vec<Pos> = pairs.iter().map(pos).collect::<Option<_>>()?;
        (count.parse() == Ok(cells.len())).then_some((query, cells))
    })
}

/// The column `time_cost` of `result.csv`, which is in nanoseconds.
pub(super) fn times(results: &str) -> Option<Vec<Duration>> {
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(results.as_bytes());
    let column = reader.headers().ok()?.iter().position(|name| name == "time_cost")?;
    let time = |record: csv::Result<csv::StringRecord>| {
        Duration::try_from_secs_f64(record.ok()?.get(column)?.parse::<f64>().ok()? / 1e9).ok()
    };
    reader.records().map(time).collect()
}
