//! Laser routing as a contest problem.

use slidebench_model::{Edit, Rejected, Statement};

pub(crate) const STATEMENT: Statement = Statement {
    text: include_str!("statement.tex"),
    samples: &["6 4\nC..*..\n.*...*\n.*.*..\n...*.C\n", "3 1\nC.C\n"],
    accepted: include_str!("accepted.cpp"),
    rejected: &[
        Rejected {
            name: "one-count-per-cell",
            is_slow: false,
            mistake: "Wrong: keeps one count for a cell, not one for each heading.",
            edits: &[Edit { old: "mirrors >= best[next][way]", new: "mirrors >= fewest(next)" }],
        },
        Rejected {
            name: "never-improves",
            is_slow: false,
            mistake: "Wrong: takes the first arrival in a state for the best.",
            edits: &[Edit { old: "mirrors >= best[next][way]", new: "best[next][way] != NEVER" }],
        },
        Rejected {
            name: "infinity-is-a-thousand",
            is_slow: false,
            mistake: "Wrong: takes 1,000 for infinity.",
            edits: &[Edit { old: "NEVER = 1000000000", new: "NEVER = 1000" }],
        },
        Rejected {
            name: "follows-ties-again",
            is_slow: true,
            mistake: "Slow: goes depth first, and follows an equally good arrival again.",
            edits: &[
                Edit { old: "mirrors >= best[next][way]", new: "mirrors > best[next][way]" },
                Edit { old: "turns ? beams.end() : beams.begin()", new: "beams.begin()" },
            ],
        },
    ],
};
