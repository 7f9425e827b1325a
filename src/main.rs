//! The `slidebench` command.

use std::process::ExitCode;

use slidebench::catalog::Catalog;
use slidebench::workbench::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    slidebench::cli::main(&Catalog::standard())
}
