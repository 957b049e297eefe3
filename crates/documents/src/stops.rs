//! The marks that end a sentence, or that stand for a part of one.

/// What stands for words that are missing, as in COCA. Its sentence is left out.
pub(crate) const GAP: &str = " @ @ @ ";

/// Whether a piece of plain text ends in a stop, closing marks aside.
pub fn has_stop(text: &str) -> bool {
    without_closers(text.trim_end()).trim_end().ends_with(['.', '?', '!', '…'])
}

/// Text without the quotation marks and brackets that close it.
pub fn without_closers(text: &str) -> &str {
    text.trim_end_matches(['"', '\'', '”', '’', '»', ')', ']', '_', '*'])
}
