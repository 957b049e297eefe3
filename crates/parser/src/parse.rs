//! A parsed sentence.

use std::fmt;

/// One sentence's words, which form one tree.
#[derive(Clone, PartialEq, Eq)]
pub struct Parse {
    /// The text of every word's cells, end to end.
    text: String,
    entries: Vec<Entry>,
}

#[derive(Clone, PartialEq, Eq)]
struct Entry {
    /// Where each cell starts in the text, and where the last ends.
    bounds: [usize; 7],
    head: Option<usize>,
    space_after: bool,
}

/// A word of a [`Parse`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word<'a> {
    /// The word as it was written.
    pub form: &'a str,
    /// Its dictionary form. The built-in model leaves a verb's empty, for `diathesis_sentence::lemma` to find.
    pub lemma: &'a str,
    /// Its universal part of speech, such as `VERB`.
    pub upos: &'a str,
    /// Its Penn Treebank tag, such as `VBD`.
    pub xpos: &'a str,
    /// Its morphology, such as `Tense=Past|VerbForm=Fin`. It may be empty.
    pub features: &'a str,
    /// The position of its head, from 0. The root has none.
    pub head: Option<usize>,
    /// Its relation to its head, in the model's scheme: Universal Dependencies for the built-in one.
    pub relation: &'a str,
    /// Whether a space follows it. Given tokens all have one.
    pub space_after: bool,
}

impl Parse {
    /// The number of words.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether the input was empty.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The words in order.
    pub fn words(&self) -> impl ExactSizeIterator<Item = Word<'_>> {
        self.entries.iter().map(|&Entry { bounds, head, space_after }| {
            let [form, lemma, upos, xpos, features, relation] =
                std::array::from_fn(|cell| &self.text[bounds[cell]..bounds[cell + 1]]);
            Word { form, lemma, upos, xpos, features, head, relation, space_after }
        })
    }

    pub(crate) fn with_room(words: usize) -> Self {
        Self { text: String::with_capacity(48 * words), entries: Vec::with_capacity(words) }
    }

    pub(crate) fn push(&mut self, word: Word<'_>) {
        let mut bounds = [self.text.len(); 7];
        let cells = [word.form, word.lemma, word.upos, word.xpos, word.features, word.relation];
        for (end, cell) in bounds[1..].iter_mut().zip(cells) {
            self.text.push_str(cell);
            *end = self.text.len();
        }
        self.entries.push(Entry { bounds, head: word.head, space_after: word.space_after });
    }
}

impl fmt::Debug for Parse {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.words()).finish()
    }
}
