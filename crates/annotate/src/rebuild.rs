//! Joins a parser's answer to the sentence that it was asked about.

use std::borrow::Cow;

use diathesis_sentence::lemma::lemma;
use diathesis_sentence::tagset::{self, Tagset};
use diathesis_sentence::{Layer, Marks, Morphology, Origin, Remembered, Sentence, Tag, Upos, WordData};

use crate::answer::{Row, depths};
use crate::request::{Kind, Request, UNWRITTEN};

/// The sentence with its parse. Forms are spelled as in the original, whatever the parser was sent.
/// Without an `origin`, the labels tell it. `language` is a code.
pub(crate) fn rebuild(
    original: &Sentence,
    request: &Request,
    rows: &[Row<'_>],
    origin: Option<Origin>,
    language: &str,
) -> Sentence {
    let (mut parsed, english) = (blank_copy(original, Layer::Dependencies), language == "en");
    let by_labels = || Origin::of_labels(rows.iter().map(|row| row.relation));
    parsed.origin = origin.or_else(by_labels).unwrap_or(Origin::OtherParser);
    let bytes = |row: &Row<'_>| 2 * row.form.len() + row.relation.len() + row.features.len() + 1;
    parsed.reserve(rows.len(), rows.iter().map(bytes).sum());
    match request.kind {
        Kind::Text => fill_from_text(&mut parsed, &request.written, rows, english),
        Kind::Tokens => fill_from_tokens(&mut parsed, original, &request.owners, rows, english),
    }
    if !english {
        parsed.set_language(language);
    }
    parsed
}

/// A sentence with the same address and metadata, and no words.
pub(crate) fn blank_copy(original: &Sentence, layer: Layer) -> Sentence {
    let mut copy = Sentence::new(layer);
    copy.place = original.place;
    copy.document.clone_from(&original.document);
    copy.id.clone_from(&original.id);
    copy.metadata.clone_from(&original.metadata);
    copy.document_metadata.clone_from(&original.document_metadata);
    copy
}

/// What the parser says of a word, but for its lemma.
#[inline]
fn word<'a>(row: &'a Row<'_>, english: bool) -> WordData<'a> {
    thread_local!(static READ: Remembered<(Option<Upos>, Option<Tag>)> = Remembered::default());
    let read = || (Upos::from_name(row.upos), Tagset::Penn.read(row.xpos).map(|(tag, _)| tag));
    let (upos, penn) = READ.with(|known| known.get((row.upos, row.xpos), read));
    let universal = || match upos.filter(|_| !english) {
        Some(upos) => Some(tagset::universal_in_any_language(row.form, upos, &row.features)),
        None => tagset::universal(row.form, row.upos, &row.features),
    };
    let tag = penn.filter(|_| english).or_else(universal).unwrap_or_default();
    let mut marks = Marks::empty();
    marks.set(Marks::VERB, upos == Some(Upos::Verb));
    marks.set(Marks::AUX, upos == Some(Upos::Aux));
    // Few features have this letter, and looking for it takes no branch.
    let may_be_passive = row.features.bytes().fold(false, |so_far, byte| so_far | (byte == b'c'));
    marks.set(
        Marks::PASSIVE,
        may_be_passive && row.features.split('|').any(|feature| feature == "Voice=Pass"),
    );
    let (head, morphology) = (row.head.map(|head| head as u32), Morphology::new(upos, &row.features));
    WordData { form: row.form, lemma: "", relation: row.relation, tag, marks, head, morphology }
}

/// The built-in parser leaves verbs' lemmas to us, so that a change to those keeps the cached parses.
fn lemma_of<'a>(row: &'a Row<'_>, tag: Tag, origin: Origin) -> Cow<'a, str> {
    if origin == Origin::BuiltIn && row.lemma.is_empty() {
        lemma(row.form, tag)
    } else {
        Cow::Borrowed(&row.lemma)
    }
}

fn fill_from_text(parsed: &mut Sentence, mut written: &str, rows: &[Row<'_>], english: bool) {
    for row in rows {
        let (form, rest) = match written.strip_prefix(row.form) {
            Some(rest) => (row.form.into(), rest),
            None => as_written(written, row.form.chars().count()),
        };
        let after_space = rest.strip_prefix(' ');
        written = after_space.unwrap_or(rest);
        let mut word = word(row, english);
        let lemma = lemma_of(row, word.tag, parsed.origin);
        (word.form, word.lemma) = (if form.is_empty() { &lemma } else { &form }, &lemma);
        word.marks
            .set(Marks::NO_SPACE_AFTER, after_space.is_none() && !rest.is_empty() && !row.form.is_empty());
        parsed.push(word);
    }
}

/// What was written for the next so many characters that were sent, and what follows it.
fn as_written(written: &str, characters: usize) -> (Cow<'_, str>, &str) {
    let taken = written.char_indices().filter(|&(_, character)| character != ' ').take(characters);
    let (form, rest) = written.split_at(taken.last().map_or(0, |(at, last)| at + last.len_utf8()));
    (form.replace([' ', UNWRITTEN], "").into(), rest)
}

/// The corpus's own tags, features and lemmas stand, so a parse never changes which tokens are verbs. A word
/// that was sent in two takes the place of the piece nearer the root.
fn fill_from_tokens(
    parsed: &mut Sentence,
    original: &Sentence,
    owners: &[usize],
    rows: &[Row<'_>],
    english: bool,
) {
    let depths = (owners.len() > original.len()).then(|| depths(rows)).flatten().unwrap_or_default();
    let mut start = 0;
    for (given, pieces) in original.words().zip(owners.chunk_by(|a, b| a == b)) {
        let top = (start..start + pieces.len()).min_by_key(|&piece| depths.get(piece));
        start += pieces.len();
        let lemma;
        let mut data = given.data();
        if let Some(row) = top.and_then(|piece| rows.get(piece)) {
            let guess = word(row, english);
            if data.tag == Tag::Unknown {
                data.tag = guess.tag;
            }
            let agreed =
                (data.tag.is_verb(), data.tag.is_noun()) == (guess.tag.is_verb(), guess.tag.is_noun());
            if agreed {
                data.marks |= guess.marks;
            }
            // Features say what the tag says, so the parser's would contradict a tag that it did not choose.
            if agreed && data.morphology == Morphology::default() {
                data.morphology = guess.morphology;
                if data.tag != guess.tag {
                    data.morphology.features = "";
                }
            }
            // The lemma of *lay* or *found* depends on the tag.
            if data.lemma.is_empty() && data.tag == guess.tag {
                lemma = lemma_of(row, guess.tag, parsed.origin);
                data.lemma = &lemma;
            }
            data.relation = guess.relation;
            data.head = row.head.and_then(|head| owners.get(head)).map(|&owner| owner as u32);
        }
        parsed.push(data);
    }
}
