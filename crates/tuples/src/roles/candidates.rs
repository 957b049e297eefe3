//! The spans that may bear a role, read off a parse.

use diathesis_sentence::WordRange;

use super::grammar::SUBJECTS;
use super::tree::Tree;

const FUNCTION_WORDS: &[&str] =
    &["punct", "aux", "auxpass", "cop", "cc", "preconj", "det", "case", "mark", "neg", "expl", "intj"];
/// Modifiers that a parser often hangs on the word before them when they belong to the verb.
const MOVABLE: &[&str] = &["prep", "nmod", "obl", "relcl", "acl", "advcl", "advmod", "npadvmod", "appos"];
const PREPOSITIONAL: &[&str] = &["prep", "obl", "nmod", "agent"];

/// The candidates, in order. None holds the target's verb.
pub(super) fn candidates(tree: &Tree<'_>) -> Vec<WordRange> {
    let mut spans = Spans { tree, found: Vec::new() };
    spans.dependents(tree.verb);
    spans.outside();
    spans.found.sort_unstable();
    spans.found.dedup();
    spans.found
}

struct Spans<'a> {
    tree: &'a Tree<'a>,
    found: Vec<WordRange>,
}

impl Spans<'_> {
    fn add(&mut self, start: usize, end: usize) {
        if !(start..end).contains(&self.tree.verb) {
            self.found.extend(self.tree.trim(start, end));
        }
    }

    /// A word's subtree, without the branch that holds the target.
    fn phrase(&mut self, word: usize) {
        let tree = self.tree;
        let (start, end) = tree.extent(word);
        match tree.upwards(tree.verb).find(|&branch| tree.head(branch) == Some(word)) {
            None => self.add(start, end),
            Some(branch) if branch > word => self.add(start, tree.extent(branch).0),
            Some(branch) => self.add(tree.extent(branch).1, end),
        }
    }

    /// The phrases under a word of the target.
    fn dependents(&mut self, word: usize) {
        let tree = self.tree;
        let mut previous: Option<usize> = None;
        for child in tree.children(word).filter(|&child| !tree.is(child, FUNCTION_WORDS)) {
            if tree.in_target(child) {
                self.dependents(child);
                continue;
            }
            if tree.is(child, &["conj"]) {
                continue;
            }
            self.phrase(child);
            if child > word {
                self.detach(child);
                // "ran [out] [into the road]" may be one path.
                let (start, end) = tree.extent(child);
                let adverb = previous.filter(|&before| before > word && tree.is(before, &["prt", "advmod"]));
                if let Some(adverb) =
                    adverb.filter(|&adverb| tree.extent(adverb).1 == start && tree.is(child, PREPOSITIONAL))
                {
                    self.add(tree.extent(adverb).0, end);
                }
            }
            previous = Some(child);
        }
    }

    /// Splits a phrase before each modifier on its right edge, and offers both parts.
    fn detach(&mut self, phrase: usize) {
        let tree = self.tree;
        let start = tree.extent(phrase).0;
        let mut word = phrase;
        while let Some(last) = tree.children(word).rfind(|&child| child > word && !tree.is(child, &["punct"]))
        {
            for child in tree.children(word).filter(|&child| child > word && tree.is(child, MOVABLE)) {
                if !tree.words[tree.extent(child).0].form().eq_ignore_ascii_case("of") {
                    self.add(start, tree.extent(child).0);
                    self.phrase(child);
                }
            }
            if last > word && tree.words[last].tag().is_verb() {
                break;
            }
            word = last;
        }
    }

    /// The phrases of higher clauses: controllers, antecedents, quotations and misattached modifiers.
    fn outside(&mut self) {
        let tree = self.tree;
        tree.subject().into_iter().for_each(|subject| self.phrase(subject));
        let mut own_subject = tree.child(tree.verb, SUBJECTS).is_some();
        for (below, above) in tree.upwards(tree.verb).zip(tree.upwards(tree.verb).skip(1)) {
            if tree.is(below, &["relcl", "acl", "amod", "compound", "parataxis"]) {
                self.phrase(above);
            }
            for child in tree.children(above).filter(|&child| child != below) {
                let argument =
                    tree.is(child, SUBJECTS) || (child < below && tree.is(child, &["dobj", "poss"]));
                let next = child > below
                    && tree.is(child, MOVABLE)
                    && tree.trim(tree.extent(tree.verb).1, tree.extent(child).0).is_none();
                if (argument && !own_subject) || next {
                    self.phrase(child);
                }
            }
            own_subject |= false;
        }
    }
}
