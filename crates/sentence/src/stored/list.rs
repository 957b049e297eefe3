//! Versions 2 and 3: a list of sentences that names each document and spells each distinct word once.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::record::Token;
use crate::{Constituent, Layer, Marks, Metadata, Origin, Place, Relation, Sentence, Tag, Upos};

/// The most memory that one list's words and document names may take once they are spelt out.
const LIMIT: usize = 2 << 30;

/// Sentences as version 2 stores them, with nothing in the place of an origin.
pub type SentencesV2 = SentenceList<()>;

/// Sentences as version 3 stores them.
pub type SentencesV3 = SentenceList<Origin>;

/// A stored list, in which each sentence has an origin of type `O`.
///
/// ```
/// use diathesis_sentence::{Layer, Sentence, WordData, stored::SentencesV3};
///
/// let mut sentence = Sentence::new(Layer::Raw);
/// sentence.push(WordData { form: "Stop!", ..WordData::default() });
/// sentence.document_metadata.insert("year", "1961");
/// assert_eq!(SentencesV3::from_iter([&sentence]).to_sentences(), Ok(vec![sentence]));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SentenceList<O> {
    pub(super) documents: Vec<(String, Metadata)>,
    /// The text of each of `types`, one after another.
    pub(super) text: String,
    pub(super) types: Vec<WordType>,
    pub(super) sentences: Vec<Outline<O>>,
    /// For each word of each sentence, an index into `types`.
    pub(super) words: Vec<u32>,
    /// For each word of each sentence with heads, its head's index plus one; 0 for none.
    pub(super) heads: Vec<u32>,
}

/// All that is known of a word but its head.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct WordType {
    /// The lengths of the form, the lemma, the relation and the features.
    pub(super) lengths: [u32; 4],
    pub(super) tag: Tag,
    pub(super) marks: Marks,
    pub(super) upos: Option<Upos>,
}

/// A sentence without its words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Outline<O> {
    pub(super) place: Place,
    /// An index into `documents`.
    pub(super) document: u32,
    pub(super) id: String,
    pub(super) layer: Layer,
    pub(super) constituents: Vec<Constituent>,
    pub(super) metadata: Metadata,
    pub(super) words: u32,
    pub(super) has_heads: bool,
    pub(super) origin: O,
}

/// Stored sentences whose parts do not fit together, or that would take more than 2 GB.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unsound;

impl fmt::Display for Unsound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "its sentences do not fit together, or are over the limit of {} GB", LIMIT >> 30)
    }
}

impl std::error::Error for Unsound {}

impl WordType {
    #[inline]
    pub(super) fn length(self) -> usize {
        self.lengths.iter().map(|&length| length as usize).sum()
    }

    /// A word of this type, which has this text, before it has a place or a head.
    pub(super) fn token(self, text: &str) -> Token {
        let Self { lengths: [form, lemma, relation, features], tag, marks, upos } = self;
        let known = Relation::from_label(self.label(text));
        Token { start: 0, form, lemma, relation, features, head: 0, tag, marks, upos, known }
    }

    /// Its relation, from some text that ends with its own.
    fn label(self, text: &str) -> &str {
        let end = text.len().saturating_sub(self.lengths[3] as usize);
        text.get(end.saturating_sub(self.lengths[2] as usize)..end).unwrap_or_default()
    }

    /// A token that points outside its buffer, as only a damaged one does, has no text.
    #[inline]
    pub(super) fn of<'a>(token: &Token, buffer: &'a str) -> (Self, &'a str) {
        let Token { start, form, lemma, relation, features, tag, marks, upos, .. } = *token;
        let word = Self { lengths: [form, lemma, relation, features], tag, marks, upos };
        match buffer.get(start as usize..start as usize + word.length()) {
            Some(text) => (word, text),
            None => (Self { lengths: [0; 4], ..word }, ""),
        }
    }
}

impl Token {
    #[inline]
    pub(super) fn push_to(self, sentence: &mut Sentence, text: &str, head: u32) {
        sentence.tokens.push(Self { start: sentence.buffer.len() as u32, head, ..self });
        sentence.buffer.push_str(text);
    }
}

impl<O> SentenceList<O> {
    /// The same sentences with other origins. `origin` is given the labels of each.
    pub(super) fn with_origins<N>(
        self,
        origin: impl Fn(&mut dyn Iterator<Item = &str>) -> N,
    ) -> SentenceList<N> {
        let Self { documents, text, types, sentences, words, heads } = self;
        let mut end = 0;
        let labels = Vec::from_iter(types.iter().map(|word| {
            end += word.length();
            word.label(text.get(..end).unwrap_or_default())
        }));
        let mut rest = &words[..];
        let sentences = Vec::from_iter(sentences.into_iter().map(|old| {
            let Outline { place, document, id, layer, constituents, metadata, words, has_heads, .. } = old;
            let own = rest.split_off(..words as usize).unwrap_or_default();
            let origin = origin(&mut own.iter().filter_map(|&word| labels.get(word as usize).copied()));
            Outline { place, document, id, layer, constituents, metadata, words, has_heads, origin }
        }));
        SentenceList { documents, text, types, sentences, words, heads }
    }
}

/// The migration from version 2.
impl From<SentencesV2> for SentencesV3 {
    fn from(old: SentencesV2) -> Self {
        old.with_origins(|labels| Origin::of_labels(labels).unwrap_or_default())
    }
}

impl SentencesV3 {
    /// The number of words in all the sentences.
    pub fn words(&self) -> usize {
        self.words.len()
    }

    /// The layer of each sentence.
    pub fn layers(&self) -> impl Iterator<Item = Layer> {
        self.sentences.iter().map(|outline| outline.layer)
    }

    /// Every sentence. Those of one document share its metadata.
    ///
    /// # Errors
    ///
    /// If the parts of the list do not fit together.
    pub fn to_sentences(&self) -> Result<Vec<Sentence>, Unsound> {
        let mut sentences = Vec::with_capacity(self.sentences.len());
        self.for_each(&mut |sentence| sentences.push(sentence.clone()))?;
        Ok(sentences)
    }

    /// Shows each sentence in turn, in the memory of one.
    ///
    /// # Errors
    ///
    /// If the parts of the list do not fit together. Then no sentence is shown.
    pub fn for_each(&self, visit: &mut dyn FnMut(&Sentence)) -> Result<(), Unsound> {
        let types = self.checked_types().ok_or(Unsound)?;
        let types = Vec::from_iter(types.into_iter().map(|(word, text)| (word.token(text), text)));
        let (mut words, mut heads) = (self.words.iter(), self.heads.iter());
        let (mut sentence, mut document) = (Sentence::default(), None);
        for outline in &self.sentences {
            sentence.clear();
            if document.replace(outline.document) != Some(outline.document) {
                (sentence.document, sentence.document_metadata) =
                    self.documents[outline.document as usize].clone();
            }
            (sentence.place, sentence.layer, sentence.origin) =
                (outline.place, outline.layer, outline.origin);
            sentence.id.clone_from(&outline.id);
            sentence.constituents.clone_from(&outline.constituents);
            sentence.metadata.clone_from(&outline.metadata);
            for &word in words.by_ref().take(outline.words as usize) {
                let (word, text) = types[word as usize];
                let head = if outline.has_heads { heads.next().copied().unwrap_or_default() } else { 0 };
                word.push_to(&mut sentence, text, head);
            }
            visit(&sentence);
        }
        Ok(())
    }

    /// Each type with its text, if every index and count holds and the whole is within the limit.
    pub(super) fn checked_types(&self) -> Option<Vec<(WordType, &str)>> {
        let mut rest = self.text.as_str();
        let mut types = Vec::with_capacity(self.types.len());
        for &word in &self.types {
            let text;
            (text, rest) = rest.split_at_checked(word.length())?;
            types.push((word, text));
        }
        let (mut bytes, mut words, mut heads) = (0, 0, 0);
        for &word in &self.words {
            bytes += types.get(word as usize)?.1.len() + size_of::<Token>();
        }
        for outline in &self.sentences {
            bytes += self.documents.get(outline.document as usize)?.0.len();
            words += outline.words as usize;
            heads += if outline.has_heads { outline.words as usize } else { 0 };
        }
        (bytes <= LIMIT && words == self.words.len() && heads == self.heads.len()).then_some(types)
    }
}
