//! Flawed programs, each a right one with one mistake put in.

pub struct Flaw {
    pub name: &'static str,
    /// The right program that it starts from.
    pub program: &'static str,
    pub edits: &'static [(&'static str, &'static str)],
    pub verdicts: &'static [&'static str],
    /// Whether a board of 20 cells or fewer shows it.
    pub is_small: bool,
    /// The specimen that it is, if it is one. No other may be named.
    pub like: Option<&'static str>,
    /// Whether that one must be named. If not, it may go unnamed, or be listed beside a relative.
    pub is_plain: bool,
}

const WRONG: &[&str] = &["wrong-answer"];
const WRONG_OR_CRASH: &[&str] = &["wrong-answer", "crash"];
const EXHAUSTED: &[&str] = &["time-limit", "memory-limit"];

const fn flaw(
    name: &'static str,
    program: &'static str,
    edits: &'static [(&'static str, &'static str)],
) -> Flaw {
    Flaw { name, program, edits, verdicts: WRONG, is_small: true, like: None, is_plain: true }
}

const fn known(
    name: &'static str,
    program: &'static str,
    edits: &'static [(&'static str, &'static str)],
) -> Flaw {
    Flaw { like: Some(name), ..flaw(name, program, edits) }
}

const CELL_BY_CELL: &str = r#"
def slides(lane, at):
    found = []
    for step in (1, -1):
        stop, cost = at, 0
        while chr(lane[0][stop + step]) not in "RHE":
            stop += step
            if chr(lane[0][stop]).isdigit():
                cost += int(chr(lane[0][stop]))
        found.append((lane[0][stop + step], stop, cost))
    return found


def main():"#;

const HEAP: (&str, &str) = ("queue<Beam> beams", "priority_queue<Beam> beams");
const FEWEST_FIRST: (&str, &str) = (
    "d, mirrors; };",
    "d, mirrors; bool operator<(Beam other) const { return mirrors > other.mirrors; } };",
);

/// The kinds that published solutions have.
pub static PUBLISHED: [Flaw; 15] = [
    // The first of its starting beams blocks the others, which looks like `starts-right-only`.
    known(
        "never-improves",
        "laser.cpp",
        &[
            ("mirrors < best[y][x][d]", "best[y][x][d] == INF"),
            (" || (isSource && d != beam.d)", ""),
        ],
    ),
    Flaw {
        is_plain: false,
        ..known(
            "closes-cell-when-popped",
            "laser.cpp",
            &[
                HEAP,
                FEWEST_FIRST,
                (
                    "beams.front();",
                    "beams.top(); beams.pop(); static bool closed[101][101]; if (closed[beam.y][beam.x] && beam.mirrors) continue; closed[beam.y][beam.x] = true;",
                ),
                ("; beams.pop()) {", ";) {"),
            ],
        )
    },
    known(
        "first-arrival-wins",
        "laser.cpp",
        &[(
            "beams.front();",
            "beams.front(); if (cells[beam.y][beam.x] == 'C' && beam.x == endX[1] && beam.y == endY[1]) return printf(\"%d\", beam.mirrors) < 0;",
        )],
    ),
    known("never-improves", "laser.cpp", &[("mirrors < best[y][x][d]", "best[y][x][d] == INF")]),
    known(
        "one-count-per-cell",
        "laser.c",
        &[("if (moves[y][x]) continue;", "if (moves[y][x]) break;")],
    ),
    Flaw {
        verdicts: EXHAUSTED,
        is_small: false,
        ..known(
            "requeues-ties",
            "laser.cpp",
            &[("mirrors < best[y][x][d]", "mirrors <= fewest(x, y)")],
        )
    },
    Flaw {
        verdicts: EXHAUSTED,
        is_small: false,
        ..known("requeues-ties", "laser.py", &[("count < best.get", "count <= best.get")])
    },
    known(
        "one-count-per-cell",
        "laser.cpp",
        &[("mirrors < best[y][x][d]", "mirrors < fewest(x, y)")],
    ),
    known("one-count-per-cell", "laser.java", &[("mirrors < known[d]", "mirrors < fewest(known)")]),
    known(
        "stale-heading-flag",
        "laser.java",
        &[(
            "mirrors < known[d]",
            "mirrors < fewest(known) || mirrors == fewest(known) && known[d] == INF",
        )],
    ),
    Flaw { is_small: false, ..known("infinity-is-nine", "laser.py", &[("10**9", "9")]) },
    Flaw {
        verdicts: &["crash"],
        ..known("one-c-per-row", "laser.java", &[("x = rows[y].indexOf('C', x + 1)", "x = -1")])
    },
    Flaw {
        verdicts: WRONG_OR_CRASH,
        ..known("column-vs-height", "ice.java", &[("nx >= w", "nx >= h")])
    },
    Flaw {
        verdicts: &["wrong-answer", "time-limit", "memory-limit"],
        ..known("start-costs-minus-one", "ice.java", &[("cell == 'T' ? 0", "cell == 'T' ? -1")])
    },
    Flaw {
        verdicts: EXHAUSTED,
        is_small: false,
        ..flaw("cell-by-cell", "ice.py", &[("\ndef main():", CELL_BY_CELL)])
    },
];

/// Mistakes that no specimen has, though some are milder forms of one.
pub static INVENTED: [Flaw; 13] = [
    flaw("counts-straight-runs", "laser.c", &[("[targetX] - 2", "[targetX] - 1")]),
    known(
        "misses-a-heading-at-the-end",
        "laser.cpp",
        &[("best[y][x] + 4); }", "best[y][x] + 3); }")],
    ),
    Flaw {
        is_plain: false,
        ..known(
            "starts-right-only",
            "laser.cpp",
            &[
                ("d < 4; d++) {\n        best", "d < 2; d++) {\n        best"),
                (" || (isSource && d != beam.d)", ""),
            ],
        )
    },
    flaw(
        "hole-ends-all-slides",
        "ice.cpp",
        &[("if (ahead == 'H') continue;", "if (ahead == 'H') break;")],
    ),
    flaw("nine-is-free", "ice.cpp", &[("ahead <= '9'", "ahead < '9'")]),
    flaw("index-by-height", "ice.cpp", &[("best[y * w + x]", "best[y * h + x]")]),
    flaw(
        "backwards-sum-is-shifted",
        "ice.py",
        &[("sums[at - 1] - sums[behind]", "sums[at] - sums[behind + 1]")],
    ),
    Flaw {
        is_small: false,
        ..flaw("column-in-eight-bits", "ice.java", &[("(int) entry & 511", "(int) entry & 255")])
    },
    flaw(
        "walks-round-the-edge",
        "laser.py",
        &[("0 <= nx < width and", "-width <= nx < width and")],
    ),
    Flaw {
        is_small: false,
        ..flaw(
            "sees-ninety-cells",
            "laser.c",
            &[("cells[y][x] && ", "cells[y][x] && x - fromX < 90 && ")],
        )
    },
    // A turn costs one, so this drops the same beams as one count for each cell does.
    Flaw {
        like: Some("one-count-per-cell"),
        ..flaw(
            "improves-by-two-only",
            "laser.java",
            &[("mirrors < known[d]", "mirrors < known[d] - 1")],
        )
    },
    Flaw {
        like: Some("never-improves"),
        is_plain: false,
        ..flaw(
            "improves-twice-at-most",
            "laser.cpp",
            &[(
                "mirrors < best[y][x][d]",
                "static int visits[101][101]; mirrors < best[y][x][d] && visits[y][x]++ < 2",
            )],
        )
    },
    Flaw {
        is_small: false,
        ..flaw(
            "queue-too-short",
            "laser.js",
            &[("lit.push([x, y]);", "if (lit.length < 9000) lit.push([x, y]);")],
        )
    },
];
