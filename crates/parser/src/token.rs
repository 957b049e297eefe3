//! A word before it is parsed.

/// A word as it was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token<'a> {
    /// Its characters.
    pub form: &'a str,
    /// Whether a space follows it.
    pub space_after: bool,
}
