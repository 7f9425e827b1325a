//! The studies that a full run answers.

use slidebench_model::{Family, Study};

/// A study on every family, whose figures are then those of the main ranking.
fn on_all(families: &[Family], study: Study) -> Study {
    families.iter().fold(study, |study, family| study.family(family.name))
}

pub(super) fn ice(families: &[Family]) -> [Study; 6] {
    [
        Study::new(
            "queues",
            "Which queue is best, as the range of costs grows?",
            &["dijkstra", "dijkstra-4ary", "dijkstra-radix", "dijkstra-buckets"],
        )
        .sweep("max-cost", [1, 2, 4, 9])
        .sweep("rocks", [2, 10, 20]),
        Study::new("precomputing", "When do tables of slides pay?", &["dijkstra", "prefix-sums"])
            .sweep("rocks", [1, 2, 5, 10, 20])
            .sweep("goal", [10, 50, 100]),
        Study::new(
            "many-queries",
            "From how many starts on one maze does preparing pay?",
            &["dijkstra", "forward-graph", "reverse-graph", "prefix-sums", "from-exit"],
        )
        .family("random")
        .family("dense")
        .family("stairs")
        .sides([200])
        .queries(20),
        Study::new(
            "goal-directed",
            "When do a-star and bidirectional pay?",
            &["dijkstra", "a-star", "bidirectional"],
        )
        .sweep("min-cost", [0, 1, 3, 6, 9])
        .sweep("goal", [10, 50, 100]),
        Study::new(
            "naive-bfs",
            "From what size on does the naive bfs fall behind?",
            &["dijkstra", "bfs"],
        )
        .family("random")
        .family("stairs")
        .family("relabel")
        .sides([20, 50, 100, 200, 500]),
        on_all(
            families,
            Study::new(
                "tuning",
                "Where does the lead of simd come from?",
                &["dijkstra", "two-slides", "vector-slides", "vector-buckets", "simd"],
            ),
        ),
    ]
}

pub(super) fn laser(families: &[Family]) -> [Study; 3] {
    [
        Study::new(
            "queues",
            "What does the deque of zero-one-bfs gain over each queue?",
            &["zero-one-bfs", "dijkstra", "dijkstra-4ary", "dijkstra-radix", "dijkstra-buckets"],
        )
        .sweep("walls", [2, 10, 20, 30]),
        Study::new(
            "goal-directed",
            "When do a-star and bidirectional pay?",
            &["dijkstra", "a-star", "bidirectional"],
        )
        .sweep("goal", [25, 50, 75, 100])
        .sweep("walls", [2, 10, 30]),
        on_all(
            families,
            Study::new(
                "tuning",
                "Where does the lead of bitboard come from?",
                &["dijkstra", "zero-one-bfs", "ray-bfs", "bitboard"],
            ),
        ),
    ]
}

pub(super) fn walk(families: &[Family]) -> [Study; 2] {
    [
        Study::new(
            "gains",
            "What does a-star gain over dijkstra, and jps over a-star, by map and length of route?",
            &["a-star", "dijkstra", "jps"],
        )
        .sweep("goal", [3, 10, 30, 100])
        .queries(16),
        Study::new(
            "preparing",
            "What do memory and preparation buy, when a map gets many queries?",
            &["a-star", "jps", "jps-plus", "landmarks", "hierarchy"],
        )
        .queries(50),
    ]
    .map(|study| on_all(families, study))
}
