//! The ice maze solvers, one idea to a file.

mod bfs;
mod dial;
mod dijkstra;
mod forward_graph;
mod pathfinding;
mod peer_slide;
mod petgraph;
mod reverse_graph;
mod simd;
mod slide_graph;

pub use self::pathfinding::Pathfinding;
pub use self::petgraph::Petgraph;
pub use bfs::Bfs;
pub use dial::Dial;
pub use dijkstra::Dijkstra;
pub use forward_graph::ForwardGraph;
pub use reverse_graph::ReverseGraph;
pub use simd::Simd;
