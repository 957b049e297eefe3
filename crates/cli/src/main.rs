//! The `diathesis` binary.

/// Threads hand one another many small strings, which the system's allocator is slow to free.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    diathesis::main()
}
