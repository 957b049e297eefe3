//! The sentence record. A sentence keeps all its strings in one buffer, so it costs two allocations.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Metadata, Morphology, Origin, Relation, Tag, Upos};

/// How much annotation a sentence carries.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Layer {
    /// Untokenised text: the words are the pieces between spaces, and have no tags.
    #[default]
    Raw,
    /// Tokens with tags, which a parser must not split or join.
    Tagged,
    /// Tagged tokens with heads and relations.
    Dependencies,
    /// Tagged tokens under [`Constituent`]s.
    Constituents,
}

bitflags::bitflags! {
    /// What a corpus says about a word beyond its Penn tag.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Marks: u16 {
        /// The tagset says that this is a form of *be* (Brown `bez`, CLAWS `VBZ`).
        const BE = 1;
        /// The tagset says that this is a form of *have*.
        const HAVE = 1 << 1;
        /// The tagset says that this is a form of *do*.
        const DO = 1 << 2;
        /// The word ends in a contracted *be* (Brown `It's/pps+bez`).
        const CLITIC_BE = 1 << 3;
        /// The word ends in a contracted *have* (Brown `he'd/pps+hvd`).
        const CLITIC_HAVE = 1 << 4;
        /// The word ends in a contracted modal, *do* or *to* (Brown `he'll/pps+md`, `gonna/vbg+to`).
        const CLITIC_MODAL = 1 << 5;
        /// The word ends in a contracted pronoun (Brown `let's/vb+ppo`).
        const CLITIC_PRONOUN = 1 << 6;
        /// A noun that includes its possessive ending (Brown `man's/nn$`).
        const POSSESSIVE = 1 << 7;
        /// The universal part of speech is `VERB`.
        const VERB = 1 << 8;
        /// The universal part of speech is `AUX`.
        const AUX = 1 << 9;
        /// The word has the feature `Voice=Pass`.
        const PASSIVE = 1 << 10;
        /// The word is part of a name or title (Brown `-tl`).
        const TITLE = 1 << 11;
        /// No space follows the word in the original text.
        const NO_SPACE_AFTER = 1 << 12;
        /// The word is of another language, so any tag of it was made from UPOS and FEATS.
        const NOT_ENGLISH = 1 << 13;
    }
}

impl Marks {
    /// *Have*, *be* or *do*, if the tagset says that the word is a form of it.
    #[inline]
    pub fn verb(self) -> Option<&'static str> {
        let verbs = [(Self::HAVE, "have"), (Self::BE, "be"), (Self::DO, "do")];
        verbs.into_iter().find(|&(mark, _)| self.contains(mark)).map(|(_, verb)| verb)
    }
}

/// Where a sentence stands. Places sort in reading order within a source.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    /// The file, as a key into a catalogue. Sentences hold no file names, so a rename changes none.
    pub source: u64,
    /// The line on which the sentence starts, from 1.
    pub line: u64,
    /// The byte offset of its start within that line of the decoded text.
    pub column: u64,
}

/// A word to add to a sentence.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct WordData<'a> {
    /// The word as written.
    pub form: &'a str,
    /// The corpus's own lemma, or empty.
    pub lemma: &'a str,
    /// The dependency relation as written, or empty.
    pub relation: &'a str,
    /// The tag.
    pub tag: Tag,
    /// Further facts.
    pub marks: Marks,
    /// The index of the head, from 0. The root and unparsed words have none.
    pub head: Option<u32>,
    /// The universal part of speech and features.
    pub morphology: Morphology<'a>,
}

/// A node of a bracketed tree, above the tags.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Constituent {
    /// The label as written, such as `NP-SBJ-1`. For an empty element, its text, such as `*T*-1`.
    pub label: String,
    /// The index of the parent, which comes earlier: nodes are in preorder. Top nodes have none.
    pub parent: Option<u32>,
    /// The first word under the node.
    pub start: u32,
    /// One past the last word under the node.
    pub end: u32,
    /// Whether this is a `-NONE-` leaf. It covers no word, and stands before the word `start`.
    pub empty_element: bool,
}

/// A word's form, lemma, relation and features lie side by side in the sentence's buffer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Token {
    pub(crate) start: u32,
    pub(crate) form: u32,
    pub(crate) lemma: u32,
    pub(crate) relation: u32,
    pub(crate) features: u32,
    /// The head's index plus one; 0 for none.
    pub(crate) head: u32,
    pub(crate) tag: Tag,
    pub(crate) marks: Marks,
    pub(crate) upos: Option<Upos>,
    /// What its relation means.
    pub(crate) known: Option<Relation>,
}

/// One sentence, with whatever annotation its corpus gives.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sentence {
    /// Where it stands.
    pub place: Place,
    /// The document within the file (`# newdoc`, `<text id>`); empty when the file is the document.
    pub document: String,
    /// The corpus's own name for the sentence (`# sent_id`, `<s n>`), or empty.
    pub id: String,
    /// How much annotation it carries.
    pub layer: Layer,
    /// Who made its parse.
    pub origin: Origin,
    /// The tree, at [`Layer::Constituents`].
    pub constituents: Vec<Constituent>,
    /// What the corpus says about the document, such as its year.
    pub document_metadata: Metadata,
    /// What the corpus says about this sentence alone, such as its speaker.
    pub metadata: Metadata,
    pub(crate) buffer: String,
    pub(crate) tokens: Vec<Token>,
}

impl Sentence {
    /// An empty sentence.
    pub fn new(layer: Layer) -> Self {
        Self { layer, ..Self::default() }
    }

    /// Removes the words, the parse, the id and its own metadata, and keeps the memory for the next sentence.
    pub fn clear(&mut self) {
        self.id.clear();
        self.origin = Origin::default();
        self.metadata = Metadata::default();
        self.constituents.clear();
        self.buffer.clear();
        self.tokens.clear();
    }

    /// Makes room for so many more words, with so many bytes of [strings](Self::strings).
    pub fn reserve(&mut self, words: usize, bytes: usize) {
        self.tokens.reserve(words);
        self.buffer.reserve(bytes);
    }

    /// Adds a word at the end. Readers keep sentences far below the 4 GB that offsets can address.
    #[inline(always)]
    pub fn push(&mut self, word: WordData<'_>) {
        self.tokens.push(Token {
            start: self.buffer.len() as u32,
            form: word.form.len() as u32,
            lemma: word.lemma.len() as u32,
            relation: word.relation.len() as u32,
            features: word.morphology.features.len() as u32,
            upos: word.morphology.upos,
            head: word.head.map_or(0, |head| head.saturating_add(1)),
            tag: word.tag,
            marks: word.marks,
            known: Relation::from_label(word.relation),
        });
        self.buffer.push_str(word.form);
        // With AVX-512, even copying no bytes is slow if their address is not mapped, as that of `""` is not.
        for part in [word.lemma, word.relation, word.morphology.features] {
            if !part.is_empty() {
                self.buffer.push_str(part);
            }
        }
    }

    /// The value of a metadata key: the sentence's own, else its document's. Keys ignore ASCII case.
    pub fn metadata_value(&self, key: &str) -> Option<&str> {
        self.metadata.get(key).or_else(|| self.document_metadata.get(key))
    }

    /// Whether it is English, as all sentences are but those whose words have [`Marks::NOT_ENGLISH`].
    #[inline]
    pub fn is_english(&self) -> bool {
        self.tokens.first().is_none_or(|token| !token.marks.contains(Marks::NOT_ENGLISH))
    }

    /// The number of words.
    #[inline]
    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// Whether it has no words.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    /// The word at an index, from 0.
    #[inline]
    pub fn word(&self, index: usize) -> Option<Word<'_>> {
        self.tokens.get(index).map(|token| Word { buffer: &self.buffer, token, index })
    }

    /// The words in order.
    #[inline]
    pub fn words(&self) -> impl DoubleEndedIterator<Item = Word<'_>> + ExactSizeIterator + Clone {
        self.tokens.iter().enumerate().map(|(index, token)| Word { buffer: &self.buffer, token, index })
    }

    /// The strings of all its words, side by side. [`Word::spans`] says where each lies.
    #[inline]
    pub fn strings(&self) -> &str {
        &self.buffer
    }

    /// The forms with one space between each two. For [`Layer::Raw`], this is the text.
    pub fn text(&self) -> String {
        self.words().map(Word::form).collect::<Vec<_>>().join(" ")
    }
}

/// A view of one word of a [`Sentence`].
#[derive(Debug, Clone, Copy)]
pub struct Word<'a> {
    buffer: &'a str,
    token: &'a Token,
    index: usize,
}

impl<'a> Word<'a> {
    /// The position in the sentence, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }

    /// Where its form and its lemma lie in [`Sentence::strings`].
    #[inline]
    pub fn spans(self) -> [Range<usize>; 2] {
        let [start, form, lemma] =
            [self.token.start, self.token.form, self.token.lemma].map(|at| at as usize);
        [start..start + form, start + form..start + form + lemma]
    }

    /// The word as written.
    #[inline]
    pub fn form(self) -> &'a str {
        self.part(0, self.token.form)
    }

    /// The corpus's own lemma, if it gives one.
    #[inline]
    pub fn lemma(self) -> Option<&'a str> {
        Some(self.part(self.token.form as usize, self.token.lemma)).filter(|lemma| !lemma.is_empty())
    }

    /// The dependency relation as written, or empty.
    #[inline]
    pub fn relation(self) -> &'a str {
        self.part(self.token.form as usize + self.token.lemma as usize, self.token.relation)
    }

    /// What that relation means, if some scheme has its label.
    #[inline]
    pub fn known_relation(self) -> Option<Relation> {
        self.token.known
    }

    /// The tag.
    #[inline]
    pub fn tag(self) -> Tag {
        self.token.tag
    }

    /// What the corpus says beyond the tag.
    #[inline]
    pub fn marks(self) -> Marks {
        self.token.marks
    }

    /// The index of the head, from 0. The root and unparsed words have none.
    #[inline]
    pub fn head(self) -> Option<usize> {
        (self.token.head as usize).checked_sub(1)
    }

    /// The universal part of speech and features, as far as the corpus or the parser gives them.
    #[inline]
    pub fn morphology(self) -> Morphology<'a> {
        let Token { form, lemma, relation, features, upos, .. } = *self.token;
        Morphology::new(upos, self.part(form as usize + lemma as usize + relation as usize, features))
    }

    /// The word, ready to push onto another sentence.
    pub fn data(self) -> WordData<'a> {
        WordData {
            form: self.form(),
            lemma: self.lemma().unwrap_or_default(),
            relation: self.relation(),
            tag: self.tag(),
            marks: self.marks(),
            head: self.token.head.checked_sub(1),
            morphology: self.morphology(),
        }
    }

    #[inline]
    fn part(self, offset: usize, length: u32) -> &'a str {
        let start = self.token.start as usize + offset;
        self.buffer.get(start..start + length as usize).unwrap_or_default()
    }
}
