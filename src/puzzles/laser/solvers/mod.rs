//! The laser solvers, one idea to a file.

mod cell_heap;
mod dijkstra;
mod ray_bfs;
mod zero_one_bfs;

pub use cell_heap::CellHeap;
pub use dijkstra::Dijkstra;
pub use ray_bfs::RayBfs;
pub use zero_one_bfs::ZeroOneBfs;
