//! The ice maze as a contest problem.

use slidebench_model::{Edit, Rejected, Statement};

pub(crate) const STATEMENT: Statement = Statement {
    text: include_str!("statement.tex"),
    samples: &["5 4\nT31R2\n4H20R\n1R6E9\n00R25\n", "3 3\nT1H\n2E3\n456\n"],
    accepted: include_str!("accepted.cpp"),
    rejected: &[
        Rejected {
            name: "holes-are-rocks",
            is_slow: false,
            mistake: "Wrong: stops in front of a hole or the edge.",
            edits: &[Edit { old: "ahead == 'R'", new: "ahead == 'R' || ahead == 'H'" }],
        },
        Rejected {
            name: "start-is-rock",
            is_slow: false,
            mistake: "Wrong: cannot slide over the start.",
            edits: &[Edit { old: "cells[start] = '0'", new: "cells[start] = 'R'" }],
        },
        Rejected {
            name: "infinity-is-a-million",
            is_slow: false,
            mistake: "Wrong: takes 1,000,000 for infinity.",
            edits: &[Edit { old: "NEVER = 1000000000", new: "NEVER = 1000000" }],
        },
        Rejected {
            name: "scans-for-the-earliest",
            is_slow: true,
            mistake: "Slow: looks through all states for the earliest, in place of a heap.",
            edits: &[Edit {
                old: "using Queue = std::priority_queue<Arrival, std::vector<Arrival>, std::greater<Arrival>>;",
                new: include_str!("scanning-queue.cpp"),
            }],
        },
    ],
};
