//! Random numbers that depend on a seed and a name, never on threads or order.

use rand::SeedableRng;

/// The generator behind every draw. Its stream is the same on every platform.
pub type Rng = rand_chacha::ChaCha8Rng;

/// The generator for the draw called `name` under a pipeline's `seed`.
pub fn rng(seed: u64, name: &str) -> Rng {
    Rng::from_seed(
        blake3::Hasher::new().update(&seed.to_le_bytes()).update(name.as_bytes()).finalize().into(),
    )
}
