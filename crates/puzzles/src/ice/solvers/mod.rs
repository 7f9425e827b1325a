//! The ice maze solvers, one idea to a file.

mod a_star;
mod bfs;
mod bidirectional;
mod dial;
mod dijkstra;
mod forward_graph;
mod from_exit;
mod pathfinding;
mod petgraph;
mod prefix_sums;
mod reverse_graph;
mod simd;
mod slide_graph;
mod stop_graph;
mod two_slides;

pub use self::pathfinding::Pathfinding;
pub use self::petgraph::Petgraph;
pub use a_star::AStar;
pub use bfs::Bfs;
pub use bidirectional::Bidirectional;
pub use dial::Dial;
pub use dijkstra::{Dijkstra, DijkstraWith};
pub use forward_graph::ForwardGraph;
pub use from_exit::FromExit;
pub use prefix_sums::PrefixSums;
pub use reverse_graph::ReverseGraph;
pub use simd::Simd;
pub(crate) use simd::VectorSlides;
pub use two_slides::TwoSlides;
