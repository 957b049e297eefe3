//! Dependency labels of UD v1, UD v2 and spaCy, reduced to what the rules tell apart.

use diathesis_sentence::{Sentence, Tag, Word};
use smallvec::SmallVec;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    Subject {
        passive: bool,
    },
    ClausalSubject {
        passive: bool,
    },
    Object,
    /// UD's `iobj`, and spaCy's `dative`, which may also be a preposition.
    Indirect,
    Auxiliary {
        passive: bool,
    },
    Copula,
    /// A noun that has its preposition as a `case` dependent, if it has one.
    Oblique {
        agent: bool,
    },
    /// A preposition that heads its phrase.
    Preposition {
        agent: bool,
    },
    Measure,
    Case,
    Particle,
    Clause,
    OpenClause,
    Predicate,
    Mark,
    Conjunct,
    RelativeClause,
    Adjectival,
    Other,
}

impl Relation {
    pub(super) fn of(word: Word<'_>) -> Self {
        let label = word.relation();
        let (main, subtype) = match label.bytes().position(|byte| byte == b':') {
            Some(colon) => label.split_at(colon),
            None => (label, ""),
        };
        let passive = subtype == ":pass" || main.ends_with("pass");
        match (main, subtype) {
            (_, ":outer") => Self::Other,
            ("nsubj" | "nsubjpass", _) => Self::Subject { passive },
            ("csubj" | "csubjpass", _) => Self::ClausalSubject { passive },
            ("obj" | "dobj", _) => Self::Object,
            ("dative", _) if matches!(word.tag(), Tag::In | Tag::To) => Self::Preposition { agent: false },
            ("iobj" | "dative", _) => Self::Indirect,
            ("aux" | "auxpass", _) => Self::Auxiliary { passive },
            ("cop", _) => Self::Copula,
            ("obl" | "nmod", ":npmod" | ":tmod" | ":unmarked") | ("npadvmod", _) => Self::Measure,
            ("obl" | "nmod", _) => Self::Oblique { agent: subtype == ":agent" },
            ("prep" | "agent", _) => Self::Preposition { agent: main == "agent" },
            ("case", _) => Self::Case,
            ("compound", ":prt") | ("prt", _) => Self::Particle,
            ("ccomp", _) => Self::Clause,
            ("xcomp", _) => Self::OpenClause,
            ("acomp" | "oprd" | "attr", _) => Self::Predicate,
            ("mark", _) => Self::Mark,
            ("conj", _) => Self::Conjunct,
            ("acl", ":relcl") | ("relcl", _) => Self::RelativeClause,
            ("amod" | "compound", _) => Self::Adjectival,
            _ => Self::Other,
        }
    }

    pub(super) fn is_subject(self) -> bool {
        matches!(self, Self::Subject { .. } | Self::ClausalSubject { .. })
    }
}

const NONE: u32 = u32::MAX;

/// The dependents of each word, as linked lists in reading order.
pub(super) struct Dependents<'a> {
    pub sentence: &'a Sentence,
    /// For each word, its first dependent and its next sibling.
    links: SmallVec<[(u32, u32); 96]>,
}

impl<'a> Dependents<'a> {
    pub(super) fn new(sentence: &'a Sentence) -> Self {
        let mut links: SmallVec<[_; 96]> = SmallVec::from_elem((NONE, NONE), sentence.len());
        for word in sentence.words().rev() {
            if let Some(head) = word.head().filter(|&head| head < sentence.len()) {
                links[word.index()].1 = std::mem::replace(&mut links[head].0, word.index() as u32);
            }
        }
        Self { sentence, links }
    }

    /// The dependents of a word, with their relations.
    pub(super) fn of(&self, head: Word<'_>) -> impl Iterator<Item = (Word<'a>, Relation)> {
        let first = self.sentence.word(self.links[head.index()].0 as usize);
        std::iter::successors(first, |word| self.sentence.word(self.links[word.index()].1 as usize))
            .take(4 * super::words::REACH)
            .map(|word| (word, Relation::of(word)))
    }

    /// The first dependent with a matching relation.
    pub(super) fn find(&self, head: Word<'_>, wanted: impl Fn(Relation) -> bool) -> Option<Word<'a>> {
        self.of(head).find(|(_, relation)| wanted(*relation)).map(|(word, _)| word)
    }

    pub(super) fn head(&self, word: Word<'_>) -> Option<Word<'a>> {
        self.sentence.word(word.head()?)
    }
}
