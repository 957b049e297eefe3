//! One file for each kind of text. A kind recognises its files, finds sentence boundaries, and reads.

mod attributes;
mod bnc;
mod brackets;
mod comments;
mod conllu;
mod dialogue;
mod draft;
mod foreign;
mod kind;
mod language;
mod layouts;
mod lines;
mod notes;
mod other_ends;
mod parses;
mod plain;
mod prose;
mod sentence_end;
mod spaces;
mod stray_tags;
mod tagged;
mod tagged_lemmas;
mod tagged_tokens;
mod tags;
mod token_table;
mod tree_labels;
mod trees;
mod typeset;
mod verb_forms;
mod vertical;
mod word_list;

use diathesis_sentence::Sentence;

use crate::batch::Batch;
use crate::limits::HEAD_BYTES;
use crate::{Code, CorpusError, Format, Overrides, Problem};
pub(crate) use kind::{Head, Reader};
use kind::{Kind, Opening};
pub(crate) use lines::Passage;
pub(crate) use plain::Breaks;
pub(crate) use prose::why_not_prose;
pub(crate) use sentence_end::ends_between;
pub(crate) use tags::Tags;
pub(crate) use typeset::letters;

/// Every kind, in the order in which they are asked.
const KINDS: &[Kind] = &[
    bnc::KIND,
    token_table::KIND,
    conllu::KIND,
    brackets::KIND,
    vertical::KIND,
    vertical::UNKNOWN_TAGS,
    foreign::MARKUP,
    tagged::KIND,
    vertical::UNTAGGED,
    plain::KIND,
    prose::ANNOTATED,
    foreign::REST,
];

/// The reader of the file that starts with `head`.
pub(crate) fn detect(head: &Head<'_>) -> Opening {
    kind::detect(KINDS, head)
}

/// Adds the sentences of a passage to a batch.
pub(crate) fn read(reader: &dyn Reader, passage: Passage<'_>, tags: &mut Tags, batch: &mut Batch) {
    tags.switch_to(reader.tagset().unwrap_or_default());
    // An id that ended the last passage belongs to no sentence of this one.
    batch.open.clear();
    reader.read(passage, tags, batch);
}

/// Reads text in a given format, and detects its tagset. A damaged sentence is an error.
///
/// ```
/// use diathesis_corpus::{Format, read_str};
///
/// let sentences = read_str("( (S (NP (NN Ice)) (VP (VBD melted))) (. .) )", Format::Brackets)?;
/// assert_eq!(sentences[0].text(), "Ice melted .");
/// # Ok::<(), diathesis_corpus::CorpusError>(())
/// ```
///
/// # Errors
///
/// Fails if the tagset cannot be told, and at the first damaged sentence.
pub fn read_str(text: &str, format: Format) -> Result<Vec<Sentence>, CorpusError> {
    let damaged = |problem| CorpusError::Damaged { file: "text".to_owned(), problem };
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    let overrides = Overrides { format: Some(format), tagset: None };
    let reader = detect(&Head { text: head, overrides }).map_err(|why| {
        damaged(Problem { code: Code::UnreadFile, source: 0, line: 1, message: why.message })
    })?;
    let mut batch = Batch::default();
    read(&*reader, Passage { text, line: 1, column: 0 }, &mut Tags::default(), &mut batch);
    match batch.problems.first_damage() {
        Some(problem) => Err(damaged(problem.clone())),
        None => Ok(batch.sentences().to_vec()),
    }
}
