//! The studies that a full run answers.

use slidebench_model::Study;

pub(super) fn ice() -> [Study; 5] {
    [
        Study::new(
            "queues",
            "Which queue is best, as the range of costs grows?",
            &["dijkstra", "dijkstra-4ary", "dijkstra-radix", "dijkstra-buckets"],
        )
        .sweep("max-cost", [1, 2, 4, 9])
        .sweep("rocks", [2, 10, 20]),
        Study::new(
            "precomputing",
            "When does precomputing the slides pay?",
            &["dijkstra", "prefix-sums", "reverse-graph"],
        )
        .sweep("rocks", [1, 2, 5, 10, 20])
        .sweep("goal", [10, 50, 100]),
        Study::new(
            "goal-directed",
            "When do a-star and bidirectional pay?",
            &["dijkstra", "a-star", "bidirectional"],
        )
        .sweep("min-cost", [0, 1, 3, 6, 9])
        .sweep("goal", [10, 50, 100]),
        Study::new(
            "naive-bfs",
            "How bad is the naive bfs, and from what size on?",
            &["dijkstra", "bfs"],
        )
        .family("random")
        .family("stairs")
        .family("relabel")
        .sides([10, 20, 50, 100, 200, 400]),
        Study::new(
            "tuning",
            "Where does the lead of simd come from?",
            &["dijkstra", "two-slides", "vector-slides", "vector-buckets", "simd"],
        )
        .family("random")
        .family("sparse")
        .family("dense")
        .family("stairs"),
    ]
}

pub(super) fn laser() -> [Study; 3] {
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
        Study::new(
            "tuning",
            "Where does the lead of bitboard come from?",
            &["dijkstra", "zero-one-bfs", "ray-bfs", "bitboard"],
        )
        .family("random")
        .family("sparse")
        .family("dense")
        .family("rooms"),
    ]
}
