//! Mistakes that people make, each as an edit of a right program in `problems/`.

pub struct Flaw {
    pub problem: &'static str,
    pub name: &'static str,
    pub edits: &'static [(&'static str, &'static str)],
    /// Whether an input of 30 cells or fewer shows it.
    pub is_small: bool,
}

const fn small(
    problem: &'static str,
    name: &'static str,
    edits: &'static [(&'static str, &'static str)],
) -> Flaw {
    Flaw { problem, name, edits, is_small: true }
}

const fn large(
    problem: &'static str,
    name: &'static str,
    edits: &'static [(&'static str, &'static str)],
) -> Flaw {
    Flaw { problem, name, edits, is_small: false }
}

#[rustfmt::skip]
pub const FLAWS: [Flaw; 26] = [
    small("one-wall", "only-right-and-down", &[("d < 4", "d < 2")]),
    small("one-wall", "one-flag-for-both-states", &[("seen[y][x][broken]", "seen[y][x][0]")]),
    large("one-wall", "length-in-sixteen-bits", &[("int x, y, broken, length;", "int x, y, broken; short length;")]),
    small("runs", "stops-at-a-visited-cell", &[("runs[y][x] && runs[y][x] <= own", "runs[y][x]")]),
    large("runs", "scans-every-run-whole", &[("if (runs[y][x] && runs[y][x] <= own) break;", "")]),
    small("runs", "one-cell-too-far", &[("length <= k", "length <= k + 1")]),
    small("cave", "never-goes-up", &[("d < 4", "d < 3")]),
    large("cave", "small-infinity", &[("FAR = 1000000000", "FAR = 2000")]),
    small("cave", "sums-left-from-the-last-case", &[("cave(side * side), least(side * side, FAR);", "cave(side * side); static std::vector<int> least; least.resize(side * side, FAR);")]),
    small("dragon-maze", "keeps-the-first-walk", &[("best[at] + power[next] > best[next]", "!best[next]")]),
    small("dragon-maze", "cells-left-from-the-last-case", &[("memset(power, -1,", "if (number == 1) memset(power, -1,")]),
    small("dragon-maze", "takes-longer-walks", &[("steps[next] == steps[at] + 1 && ", "")]),
    small("labyrinth", "letters-swapped", &[("\"RDLU\"", "\"RULD\"")]),
    large("labyrinth", "copies-the-route-at-each-step", &[("route += \"RDLU\"[towards[at]]", "route = route + \"RDLU\"[towards[at]]")]),
    large("arrow-trail", "gives-up-after-1000-steps", &[("steps < height * width", "steps < 1000")]),
    small("pegman", "count-left-from-the-last-case", &[("int turns = 0, alone = 0;", "static int alone; int turns = 0;")]),
    small("pegman", "width-for-height", &[("&& y < height; x +=", "&& y < width; x +=")]),
    small("skating", "stops-at-a-touched-cell", &[("rink[at] == '.';", "rink[at] == '.' && (at == stops[head] || !touched[at]);")]),
    small("pond", "stops-at-a-queued-cell", &[("pond[at] != '@';", "pond[at] == '.';")]),
    small("crucible", "four-steps-straight", &[("steps <= 3", "steps <= 4")]),
    small("arrow-trail", "never-notices-a-cycle", &[("steps < height * width; steps++) {", "; steps++) { asm volatile(\"\");")]),
    large("laser", "lights-cells-again", &[("if (!rays[y][x]) rays", "if (!rays[y][x] || rays[y][x] > rays[from.y][from.x]) rays")]),
    small("crucible", "only-right-and-down", &[("sign : {1, -1}", "sign : {1}")]),
    small("laser", "stops-at-a-lit-cell", &[("field[y][x] != '*';", "field[y][x] != '*' && (!rays[y][x] || (x == from.x && y == from.y));")]),
    small("ice", "one-flag-for-all-headings", &[("done[y][x][heading]", "done[y][x][heading == 4]")]),
    large("ice", "small-infinity", &[("if (done[y][x][heading])", "if (done[y][x][heading] || -minusTime >= 500 * 500)")]),
];
