//! FrameNet's tokens, and the way from character offsets to them.
//!
//! FrameNet's text is tokenised by spaces. Nothing else may split a token: gold elements would give
//! their edges away to the parser, and the tag layer skips words and sometimes counts bytes.

use std::ops::Range;

use diathesis_sentence::{Layer, Sentence, WordData, WordRange};

/// A label's first and last character, as FrameNet gives them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub(super) first: i64,
    pub(super) last: i64,
}

#[derive(Debug)]
struct Token {
    characters: Span,
    bytes: Range<usize>,
}

/// A sentence's text and its tokens.
#[derive(Debug, Default)]
pub(super) struct Tokens {
    text: String,
    characters: i64,
    tokens: Vec<Token>,
}

impl Tokens {
    /// The tokens of a text, unless there are more than `limit`.
    pub(super) fn of(text: String, limit: usize) -> Option<Self> {
        let mut tokens = Vec::<Token>::with_capacity(limit.min(text.len() / 4));
        let mut characters = 0;
        for (byte, character) in text.char_indices() {
            if !character.is_whitespace() {
                let end = byte + character.len_utf8();
                if let Some(token) = tokens.last_mut().filter(|token| token.bytes.end == byte) {
                    (token.bytes.end, token.characters.last) = (end, characters);
                } else if tokens.len() < limit {
                    let characters = Span { first: characters, last: characters };
                    tokens.push(Token { characters, bytes: byte..end });
                } else {
                    return None;
                }
            }
            characters += 1;
        }
        Some(Self { text, characters, tokens })
    }

    /// About how much memory a sentence made from these tokens takes.
    pub(super) fn weight(&self) -> usize {
        self.text.len() + self.tokens.len() * size_of::<Token>()
    }

    /// Whether a label lies within the text.
    pub(super) fn holds(&self, span: Span) -> bool {
        0 <= span.first && span.first <= span.last && span.last < self.characters
    }

    /// The tokens that a label touches, if any.
    pub(super) fn touched_by(&self, span: Span) -> Option<WordRange> {
        let start = self.tokens.partition_point(|token| token.characters.last < span.first);
        let end = self.tokens.partition_point(|token| token.characters.first <= span.last);
        (start < end).then_some(WordRange { start: start as u32, end: end as u32 })
    }

    /// The tokens as a sentence that a parser must not retokenise. The parser supplies the tags.
    pub(super) fn sentence(&self, id: &str) -> Sentence {
        let mut sentence = Sentence::new(Layer::Tagged);
        sentence.id = id.into();
        for token in &self.tokens {
            let form = self.text.get(token.bytes.clone()).unwrap_or_default();
            sentence.push(WordData { form, ..WordData::default() });
        }
        sentence
    }
}
