//! Hashes this crate for cache keys.

fn main() -> std::io::Result<()> {
    diathesis_fingerprint::emit()
}
