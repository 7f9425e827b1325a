//! The laser solvers, one idea to a file.

mod a_star;
mod bidirectional;
mod bitboard;
mod cell_heap;
mod dijkstra;
mod pathfinding;
mod petgraph;
mod ray_bfs;
mod run_graph;
mod zero_one_bfs;

pub use self::pathfinding::Pathfinding;
pub use self::petgraph::Petgraph;
pub use a_star::AStar;
pub use bidirectional::Bidirectional;
pub use bitboard::Bitboard;
pub use cell_heap::CellHeap;
pub use dijkstra::{Dijkstra, DijkstraWith};
pub use ray_bfs::RayBfs;
pub use zero_one_bfs::ZeroOneBfs;
