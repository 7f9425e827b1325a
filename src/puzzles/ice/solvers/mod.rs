//! The ice maze solvers, one idea to a file.

mod bfs;
mod dial;
mod dijkstra;
mod forward_graph;
mod reverse_graph;
mod slide_graph;

pub use bfs::Bfs;
pub use dial::Dial;
pub use dijkstra::Dijkstra;
pub use forward_graph::ForwardGraph;
pub use reverse_graph::ReverseGraph;
