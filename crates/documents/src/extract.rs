//! The second step from a file to sentences: taking the text out of what wraps it. One file for each kind.

mod blocks;
mod cells;
mod coca;
mod column;
mod concordance;
mod documents;
mod entities;
mod fields;
mod gutenberg;
mod html;
mod markdown;
pub(crate) mod markup;
mod tables;
mod tei;
mod tei_header;
mod token_lines;
mod transcripts;
mod wrapper;

pub(crate) use blocks::Extract;
pub use blocks::{Block, Context};
pub use coca::text_id;
pub(crate) use column::{is_ours, own_table};
pub(crate) use html::write_chapter;
pub(crate) use tables::take_from;
pub(crate) use wrapper::{Extractor, Inside, Start, Wrapper};

/// Every wrapper, in the order in which they are asked.
const WRAPPERS: &[Wrapper] = &[
    tables::JSON,
    transcripts::elan::WRAPPER,
    transcripts::praat::WRAPPER,
    transcripts::ice::WRAPPER,
    tei::WRAPPER,
    html::WRAPPER,
    transcripts::subtitles::WRAPPER,
    transcripts::chat::WRAPPER,
    coca::WRAPPER,
    gutenberg::WRAPPER,
    documents::WRAPPER,
    transcripts::lines::WRAPPER,
    tables::DELIMITED,
    markdown::WRAPPER,
    documents::LINE_BREAKS,
];

/// The wrapper of the paragraphs of a document that start so, such as the turns of an interview.
pub(crate) fn detect_in_paragraphs(start: &Start<'_>) -> Option<&'static Wrapper> {
    let wrappers = WRAPPERS.iter().filter(|wrapper| !wrapper.is_table && !start.text.starts_with('<'));
    wrappers.into_iter().find(|wrapper| (wrapper.recognises)(start))
}

/// The wrapper of the file that starts so, if it has one.
pub(crate) fn detect(start: &Start<'_>) -> Option<&'static Wrapper> {
    WRAPPERS.iter().find(|wrapper| (wrapper.recognises)(start))
}
