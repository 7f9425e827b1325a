//! Parts that solvers may share. Inner loops are not among them: those are what is compared.

mod binary_heap;
mod bucket_ring;
mod four_ary_heap;
mod queue;
mod radix_heap;
mod shared_probe;
mod trail;

pub use binary_heap::BinaryHeap;
pub use bucket_ring::BucketRing;
pub use four_ary_heap::FourAryHeap;
pub use queue::{Entry, Queue};
pub use radix_heap::RadixHeap;
pub use shared_probe::SharedProbe;
pub use trail::Trail;
