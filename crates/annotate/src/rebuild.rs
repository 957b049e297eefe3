//! Joins a parser's answer to the sentence that it was asked about.

use std::borrow::Cow;

use diathesis_sentence::lemma::lemma;
use diathesis_sentence::tagset::{self, Tagset};
use diathesis_sentence::{Layer, Marks, Morphology, Origin, Sentence, Tag, Upos, WordData};

use crate::answer::{Row, depths, rows};
use crate::request::{Kind, Request, written};

/// The sentence with its parse. Forms are spelled as in the original, whatever the parser was sent.
/// Without an `origin`, the labels tell it. `language` is a code.
pub(crate) fn rebuild(
    original: &Sentence,
    request: &Request,
    answer: &str,
    origin: Option<Origin>,
    language: &str,
) -> Sentence {
    let (mut parsed, english) = (blank_copy(original, Layer::Dependencies), language == "en");
    let given = rows(answer);
    let by_labels = || Origin::of_labels(given.iter().map(|row| row.relation));
    parsed.origin = origin.or_else(by_labels).unwrap_or(Origin::OtherParser);
    // The built-in parser leaves verbs' lemmas to us, so that a change to those keeps the cached parses.
    let lemmas: Vec<Cow<'_, str>> = (given.iter())
        .map(|row| match parsed.origin {
            Origin::BuiltIn if row.lemma.is_empty() => lemma(row.form, word(row, english).tag),
            _ => row.lemma.into(),
        })
        .collect();
    let rows: Vec<_> = given.iter().zip(&lemmas).map(|(row, lemma)| Row { lemma, ..*row }).collect();
    match request.kind {
        Kind::Text => fill_from_text(&mut parsed, original, &rows, english),
        Kind::Tokens => fill_from_tokens(&mut parsed, original, &request.owners, &rows, english),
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

fn word<'a>(row: &Row<'a>, english: bool) -> WordData<'a> {
    let upos = Upos::from_name(row.upos);
    let universal = || match upos.filter(|_| !english) {
        Some(upos) => Some(tagset::universal_in_any_language(row.form, upos, row.features)),
        None => tagset::universal(row.form, row.upos, row.features),
    };
    let penn = Tagset::Penn.read(row.xpos).filter(|_| english).map(|(tag, _)| tag);
    let tag = penn.or_else(universal).unwrap_or_default();
    let mut marks = Marks::empty();
    marks.set(Marks::VERB, row.upos == "VERB");
    marks.set(Marks::AUX, row.upos == "AUX");
    marks.set(
        Marks::PASSIVE,
        row.features.as_bytes().split(|byte| *byte == b'|').any(|feature| feature == b"Voice=Pass"),
    );
    let head = row.head.map(|head| head as u32);
    let morphology = Morphology::new(upos, row.features);
    WordData { form: row.form, lemma: row.lemma, relation: row.relation, tag, marks, head, morphology }
}

fn fill_from_text(parsed: &mut Sentence, original: &Sentence, rows: &[Row<'_>], english: bool) {
    let mut characters = written(original).into_iter();
    let mut form = String::new();
    for row in rows {
        let mut spaced = true;
        form.clear();
        for (character, ends_piece) in characters.by_ref().take(row.form.chars().count()) {
            character.into_iter().for_each(|character| form.push(character));
            spaced = ends_piece;
        }
        let mut word = word(row, english);
        word.form = if form.is_empty() { row.lemma } else { &form };
        word.marks.set(Marks::NO_SPACE_AFTER, !spaced);
        parsed.push(word);
    }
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
    let depths = depths(rows).unwrap_or_default();
    let mut start = 0;
    for (given, pieces) in original.words().zip(owners.chunk_by(|a, b| a == b)) {
        let top = (start..start + pieces.len()).min_by_key(|&piece| depths.get(piece));
        start += pieces.len();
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
                data.lemma = guess.lemma;
            }
            data.relation = guess.relation;
            data.head = row.head.and_then(|head| owners.get(head)).map(|&owner| owner as u32);
        }
        parsed.push(data);
    }
}
