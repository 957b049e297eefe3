//! What the user says about how to read each file.

use diathesis_decode::Encoding;

use crate::convert::Converter;
use crate::readers::Readers;

/// How to open each file.
#[derive(Debug, Clone)]
pub struct Settings {
    /// The encoding of every text file that has no byte-order mark.
    pub encoding: Option<Encoding>,
    /// The column or JSON key that holds the text of a table.
    pub column: Option<String>,
    /// The command through which each file goes first.
    pub converter: Option<Converter>,
    /// Whether the user names the format, so that text is read as it stands.
    pub is_format_named: bool,
    /// Those who will read the text.
    pub readers: Readers,
}
