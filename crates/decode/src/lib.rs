//! Bytes to text, for corpora, verb lists and every other file that people hand over.
//!
//! [`decode`] turns bytes into text, in the [`Encoding`] that the user names or else in one that it detects.
//! A file that is too long for memory is [`Opened`], cut at line ends, and decoded piece by piece, as a
//! [`TextStream`] does.
//!
//! ```
//! use diathesis_decode::decode;
//!
//! let guessed = decode(b"caf\xe9", None);
//! assert_eq!(guessed.text, "café");
//! assert_eq!(guessed.guess.map(|guess| guess.encoding.name()), Some("windows-1252"));
//! assert_eq!(decode(b"caf\x8e", Some("macintosh".parse()?)).text, "café");
//! # Ok::<(), diathesis_decode::UnknownEncoding>(())
//! ```

/// A hash of this crate's source and of everything it depends on.
pub const FINGERPRINT: &str = env!("DIATHESIS_FINGERPRINT");

mod encoding;
mod panics;
mod stream;
mod text;
mod words;

pub use encoding::{Encoding, UnknownEncoding};
pub use panics::guarded;
pub use stream::{
    Doubt, HEAD_BYTES, Opened, PastLimit, RECORD_BYTES, Stream, TextStream, head_text, text_of,
};
pub use text::{Decoded, Guess, decode};
pub use words::{excerpt, lists};
