//! Builds version 3 from sentences, or from other lists without spelling them out.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::list::{Outline, SentencesV2, SentencesV3, Unsound, WordType};
use super::v1::SentenceV1;
use crate::{Metadata, Sentence};

/// Gathers sentences into a [`SentencesV3`]. The same sentences give the same list, however they arrive.
#[derive(Debug, Default)]
pub struct Packer {
    stored: SentencesV3,
    documents: FxHashMap<(String, Metadata), u32>,
    /// By its hash, a type's index and where its text starts. Of two with one hash, the second is not shared.
    types: FxHashMap<u64, (u32, usize)>,
}

impl Packer {
    /// Adds a sentence.
    pub fn push(&mut self, sentence: &Sentence) {
        for token in &sentence.tokens {
            let (word, text) = WordType::of(token, &sentence.buffer);
            let index = self.word_type(word, text);
            self.stored.words.push(index);
        }
        let has_heads = sentence.tokens.iter().any(|token| token.head != 0);
        if has_heads {
            self.stored.heads.extend(sentence.tokens.iter().map(|token| token.head));
        }
        let document = self.document(&sentence.document, &sentence.document_metadata);
        self.stored.sentences.push(Outline {
            place: sentence.place,
            document,
            id: sentence.id.clone(),
            layer: sentence.layer,
            constituents: sentence.constituents.clone(),
            metadata: sentence.metadata.clone(),
            words: sentence.tokens.len() as u32,
            has_heads,
            origin: sentence.origin,
        });
    }

    /// Adds all the sentences of a list.
    ///
    /// # Errors
    ///
    /// If the parts of the list do not fit together.
    pub fn append(&mut self, list: &SentencesV3) -> Result<(), Unsound> {
        self.append_some(list, &|_| true, None)
    }

    /// Adds the sentences of a list whose index `keeps` takes, and that have a word that `wants` takes, if given.
    /// `wants` sees each distinct word once, as a sentence of its own.
    ///
    /// # Errors
    ///
    /// If the parts of the list do not fit together.
    pub fn append_some(
        &mut self,
        list: &SentencesV3,
        keeps: &dyn Fn(usize) -> bool,
        wants: Option<&dyn Fn(&Sentence) -> bool>,
    ) -> Result<(), Unsound> {
        let types = list.checked_types().ok_or(Unsound)?;
        let mut alone = Sentence::default();
        let wanted = wants.map(|wants| {
            Vec::from_iter(types.iter().map(|&(word, text)| {
                alone.clear();
                word.token(text).push_to(&mut alone, text, 0);
                wants(&alone)
            }))
        });
        let mut indices = vec![None; types.len()];
        let (mut words_left, mut heads_left) = (&list.words[..], &list.heads[..]);
        for (index, outline) in list.sentences.iter().enumerate() {
            let words = words_left.split_off(..outline.words as usize).ok_or(Unsound)?;
            let heads =
                heads_left.split_off(..if outline.has_heads { words.len() } else { 0 }).ok_or(Unsound)?;
            if !keeps(index)
                || wanted.as_ref().is_some_and(|wanted| !words.iter().any(|&word| wanted[word as usize]))
            {
                continue;
            }
            for &word in words {
                let (kind, text) = types[word as usize];
                let index = *indices[word as usize].get_or_insert_with(|| self.word_type(kind, text));
                self.stored.words.push(index);
            }
            self.stored.heads.extend_from_slice(heads);
            let (name, metadata) = &list.documents[outline.document as usize];
            let document = self.document(name, metadata);
            self.stored.sentences.push(Outline { document, ..outline.clone() });
        }
        Ok(())
    }

    /// The number of words so far.
    pub fn words(&self) -> usize {
        self.stored.words()
    }

    /// The list.
    pub fn finish(self) -> SentencesV3 {
        self.stored
    }

    #[inline]
    fn word_type(&mut self, word: WordType, text: &str) -> u32 {
        let SentencesV3 { types, text: all, .. } = &mut self.stored;
        let new = (types.len() as u32, all.len());
        let (index, start) = *self.types.entry(FxBuildHasher.hash_one((text, word))).or_insert(new);
        if types.get(index as usize) == Some(&word) && all.as_bytes()[start..].starts_with(text.as_bytes()) {
            return index;
        }
        types.push(word);
        all.push_str(text);
        new.0
    }

    fn document(&mut self, name: &str, metadata: &Metadata) -> u32 {
        let SentencesV3 { documents, sentences, .. } = &mut self.stored;
        let is_current = |&index: &u32| {
            documents.get(index as usize).is_some_and(|known| known.0 == name && known.1 == *metadata)
        };
        sentences.last().map(|last| last.document).filter(is_current).unwrap_or_else(|| {
            *self.documents.entry((name.to_owned(), metadata.clone())).or_insert_with_key(|document| {
                documents.push(document.clone());
                documents.len() as u32 - 1
            })
        })
    }
}

impl<'a> FromIterator<&'a Sentence> for SentencesV3 {
    fn from_iter<I: IntoIterator<Item = &'a Sentence>>(sentences: I) -> Self {
        let mut packer = Packer::default();
        sentences.into_iter().for_each(|sentence| packer.push(sentence));
        packer.finish()
    }
}

/// The migration from version 1.
impl From<Vec<SentenceV1>> for SentencesV2 {
    fn from(old: Vec<SentenceV1>) -> Self {
        let mut packer = Packer::default();
        old.into_iter().for_each(|sentence| packer.push(&sentence.unpacked()));
        packer.finish().with_origins(|_| ())
    }
}
