//! A dependency parse seen from a target verb. It holds no gold annotation.

use diathesis_sentence::{Relation, Sentence, Word, WordRange};

/// A parsed sentence and its target. Relations may be spaCy's or UD's.
pub(super) struct Tree<'a> {
    pub words: Vec<Word<'a>>,
    /// The verb of the target.
    pub verb: usize,
    target: &'a [WordRange],
    relations: Vec<&'a str>,
    heads: Vec<Option<usize>>,
    children: Vec<Vec<usize>>,
    extents: Vec<(usize, usize)>,
}

impl<'a> Tree<'a> {
    /// None if the target lies outside the sentence. Heads out of range or closing a cycle are dropped.
    pub fn new(sentence: &'a Sentence, target: &'a [WordRange]) -> Option<Self> {
        let words: Vec<_> = sentence.words().collect();
        let pieces =
            || target.iter().flat_map(|piece| piece.start as usize..words.len().min(piece.end as usize));
        let verb = pieces().find(|&index| words[index].tag().is_verb()).or(pieces().next())?;
        let mut tree = Self {
            verb,
            target,
            relations: words.iter().map(|word| relation_label(word.relation())).collect(),
            heads: vec![None; words.len()],
            children: vec![Vec::new(); words.len()],
            extents: (0..words.len()).map(|index| (index, index + 1)).collect(),
            words,
        };
        for index in 0..tree.words.len() {
            let head = tree.words[index].head().filter(|&head| head < tree.words.len());
            if let Some(head) = head.filter(|&head| !tree.dominates(index, head)) {
                tree.heads[index] = Some(head);
                tree.children[head].push(index);
                let (start, end) = tree.extents[index];
                for above in std::iter::successors(Some(head), |&word| tree.heads[word]) {
                    let extent = &mut tree.extents[above];
                    *extent = (extent.0.min(start), extent.1.max(end));
                }
            }
        }
        // UD calls the only object of *tell* or *allow* indirect, and spaCy does not.
        for index in 0..tree.words.len() {
            let is_alone = |verb: usize| tree.child(verb, &["dobj"]).is_none();
            if tree.words[index].relation() == "iobj" && tree.head(index).is_some_and(is_alone) {
                tree.relations[index] = "dobj";
            }
        }
        Some(tree)
    }

    pub fn head(&self, word: usize) -> Option<usize> {
        self.heads[word]
    }

    pub fn children(&self, word: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.children[word].iter().copied()
    }

    /// The first dependent with one of these relations.
    pub fn child(&self, word: usize, relations: &[&str]) -> Option<usize> {
        self.children(word).find(|&child| self.is(child, relations))
    }

    /// The relation, as spaCy would label it.
    pub fn relation(&self, word: usize) -> &'a str {
        self.relations[word]
    }

    pub fn is(&self, word: usize, relations: &[&str]) -> bool {
        relations.contains(&self.relation(word))
    }

    /// The word, its head, and so on up to the root.
    pub fn upwards(&self, word: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(word), |&word| self.heads[word])
    }

    pub fn dominates(&self, upper: usize, lower: usize) -> bool {
        self.upwards(lower).any(|word| word == upper)
    }

    /// The first word under a word, and one past the last.
    pub fn extent(&self, word: usize) -> (usize, usize) {
        self.extents[word]
    }

    /// Where a noun's own phrase starts. UD also hangs a preposition, a copula and *and* under the noun.
    pub fn own_start(&self, noun: usize) -> usize {
        let is_outside = |child: usize| {
            self.is(child, &["case", "cop"]) || (self.is(child, &["cc"]) && self.is(noun, &["conj"]))
        };
        let last = self.children(noun).rfind(|&child| child < noun && is_outside(child));
        last.map_or(self.extent(noun).0, |child| self.extent(child).1)
    }

    pub fn in_target(&self, word: usize) -> bool {
        self.target.iter().any(|piece| (piece.start as usize..piece.end as usize).contains(&word))
    }

    /// A span without the punctuation at its edges; None if nothing else is in it.
    pub fn trim(&self, start: usize, end: usize) -> Option<WordRange> {
        let kept = |&index: &usize| self.words.get(index).is_some_and(|word| !is_punctuation(word.form()));
        let end = end.min(self.words.len());
        Some(WordRange { start: (start..end).find(kept)? as u32, end: (start..end).rfind(kept)? as u32 + 1 })
    }
}

fn relation_label(given: &str) -> &str {
    let known = Relation::from_label(given).and_then(Relation::label);
    known.unwrap_or_else(|| given.split(':').next().unwrap_or(given))
}

/// Judged by the form alone, so that scoring does not depend on the parser's tags.
fn is_punctuation(form: &str) -> bool {
    !form.chars().any(|c| c.is_alphanumeric() || "$£€¥%".contains(c))
}
