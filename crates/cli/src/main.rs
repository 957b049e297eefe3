//! The `diathesis` binary.

fn main() -> std::process::ExitCode {
    diathesis::main()
}
