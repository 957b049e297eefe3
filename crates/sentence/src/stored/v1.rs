//! Version 1: one record a sentence.

use serde::Deserialize;

use crate::record::Token;
use crate::{Constituent, Layer, Marks, Place, Sentence, Tag};

/// A sentence as version 1 stores it.
#[derive(Debug, Deserialize)]
pub struct SentenceV1 {
    place: Place,
    document: String,
    id: String,
    layer: Layer,
    constituents: Vec<Constituent>,
    buffer: String,
    tokens: Vec<TokenV1>,
}

#[derive(Debug, Deserialize)]
struct TokenV1 {
    start: u32,
    form: u32,
    lemma: u32,
    relation: u32,
    head: u32,
    tag: Tag,
    marks: Marks,
}

impl SentenceV1 {
    /// The sentence, only to be packed: its relations have not been looked up.
    pub(super) fn unpacked(self) -> Sentence {
        let Self { place, document, id, layer, constituents, buffer, tokens } = self;
        let token = |TokenV1 { start, form, lemma, relation, head, tag, marks }| Token {
            start,
            form,
            lemma,
            relation,
            features: 0,
            head,
            tag,
            marks,
            upos: None,
            known: None,
        };
        let tokens = tokens.into_iter().map(token).collect();
        Sentence { place, document, id, layer, constituents, buffer, tokens, ..Sentence::default() }
    }
}
