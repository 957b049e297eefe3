//! Rebuilds when a built-in pipeline or a file of the sample is added or changed.
//!
//! Both folders are links to the top of the checkout. `cargo package` follows them.

fn main() {
    println!("cargo::rerun-if-changed=pipelines");
    println!("cargo::rerun-if-changed=sample");
}
