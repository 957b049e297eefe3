//! The spans that may bear a role, read off a parse.
//!
//! Besides the phrases that the parse offers, these are the phrases that its commonest mistakes hide.

use diathesis_sentence::{Tag, WordRange};

use super::grammar::{NOUN_MODIFIERS, SUBJECTS};
use super::tree::Tree;

const FUNCTION_WORDS: &[&str] =
    &["punct", "aux", "auxpass", "cop", "cc", "preconj", "det", "case", "mark", "neg", "expl", "intj"];
/// Modifiers that a parser often hangs on the wrong word.
const MOVABLE: &[&str] = &["prep", "nmod", "obl", "relcl", "acl", "advcl", "advmod", "npadvmod", "appos"];
const ADJUNCTS: &[&str] = &["prep", "obl", "advmod", "npadvmod"];

/// The candidates, in order. Only one holds the verb: the verb alone, which may incorporate a role.
pub(super) fn candidates(tree: &Tree<'_>) -> Vec<WordRange> {
    let mut spans = Spans { tree, found: Vec::from_iter(tree.trim(tree.verb, tree.verb + 1)) };
    spans.dependents(tree.verb);
    spans.shared_with_conjunct();
    spans.higher_clauses();
    spans.neighbours();
    spans.quotation();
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

    /// A word's subtree, up to the branch that holds the target.
    fn phrase(&mut self, word: usize) {
        let tree = self.tree;
        let (start, end) = tree.extent(word);
        match tree.upwards(tree.verb).find(|&branch| tree.head(branch) == Some(word)) {
            None => self.add(start, end),
            Some(branch) if branch > word => self.add(tree.own_start(word), tree.extent(branch).0),
            Some(branch) => self.add(tree.extent(branch).1, end),
        }
    }

    /// The phrases under a word of the target.
    fn dependents(&mut self, word: usize) {
        let tree = self.tree;
        // Where the phrases start that run on into the present one.
        let mut starts = Vec::new();
        for child in tree.children(word) {
            if tree.in_target(child) {
                self.dependents(child);
            } else if tree.is(child, &["conj", "cc"]) {
                starts.clear();
            } else if !tree.is(child, FUNCTION_WORDS) {
                self.phrase(child);
                let (start, end) = tree.extent(child);
                if child > word {
                    self.detach(child);
                    self.split_clause(child);
                    // "ran [out] [into the road]" may be one path.
                    starts.iter().rev().take(2).for_each(|&earlier| self.add(earlier, end));
                    starts.push(start);
                } else if tree.is(child, SUBJECTS) && tree.is(start, &["advmod", "cc", "mark"]) {
                    self.add(start + 1, end);
                }
            }
        }
    }

    /// Splits a phrase before each modifier on its right edge, and offers both parts.
    fn detach(&mut self, phrase: usize) {
        let tree = self.tree;
        let start = tree.extent(phrase).0;
        let last =
            |&word: &usize| tree.children(word).rfind(|&child| child > word && !tree.is(child, &["punct"]));
        for word in std::iter::successors(Some(phrase), last) {
            if word != phrase && tree.words[word].tag().is_verb() {
                break;
            }
            for child in tree.children(word).filter(|&child| child > word) {
                let cut = tree.extent(child).0;
                let movable = tree.is(child, MOVABLE) && !tree.words[cut].form().eq_ignore_ascii_case("of");
                // UD hangs *and* under the conjunct that follows it.
                let has_conjunction =
                    tree.is(child, &["conj"]) && tree.child(child, &["cc"]).is_some_and(|and| and < child);
                if movable || has_conjunction || tree.is(child, &["cc"]) {
                    self.add(start, cut);
                }
                if movable && !tree.is(child, &["appos"]) {
                    self.phrase(child);
                }
            }
        }
    }

    /// "helped [us] [move]": the parser's clause may be an object and a complement.
    fn split_clause(&mut self, clause: usize) {
        let tree = self.tree;
        let (start, end) = tree.extent(clause);
        let subject = tree.child(clause, SUBJECTS).filter(|_| tree.is(clause, &["ccomp"]));
        if let Some((_, middle)) = subject.map(|word| tree.extent(word)).filter(|extent| extent.0 == start) {
            self.add(start, middle);
            self.add(middle, end);
        }
    }

    /// "boil or scramble [the eggs]": the last conjunct holds what they share.
    fn shared_with_conjunct(&mut self) {
        let tree = self.tree;
        if tree.children(tree.verb).all(|child| child < tree.verb || tree.is(child, &["conj", "cc", "punct"]))
        {
            let conjuncts = std::iter::successors(Some(tree.verb), |&verb| tree.child(verb, &["conj"]));
            conjuncts.skip(1).take(2).for_each(|verb| {
                let shared = tree
                    .children(verb)
                    .filter(|&child| child > verb && tree.is(child, &["dobj", "prep", "obl", "ccomp"]));
                shared.for_each(|child| self.phrase(child));
            });
        }
    }

    /// Controllers, antecedents, and the modifiers of higher verbs.
    fn higher_clauses(&mut self) {
        let tree = self.tree;
        tree.subject().into_iter().for_each(|subject| self.phrase(subject));
        let needs_subject = tree.child(tree.verb, SUBJECTS).is_none();
        for (below, above) in tree.upwards(tree.verb).zip(tree.upwards(tree.verb).skip(1)) {
            let first = below == tree.verb;
            if tree.is(below, NOUN_MODIFIERS) {
                self.phrase(above);
                let (start, end) = (tree.own_start(above), tree.extent(above).1);
                let modifiers = tree.children(above).filter(|&child| above < child && child < below);
                modifiers.for_each(|child| self.add(start, tree.extent(child).0.min(end)));
            } else if first && tree.is(below, &["aux"]) {
                self.add(above, tree.extent(above).1);
            }
            for child in tree.children(above).filter(|&child| child != below) {
                let earlier = child < below && tree.is(child, &["dobj", "poss", "attr"]);
                let adjunct =
                    first && child < above && tree.is(below, &["xcomp", "conj"]) && tree.is(child, ADJUNCTS);
                let of_auxiliary = first && tree.is(below, &["aux"]) && !tree.is(child, FUNCTION_WORDS);
                if (needs_subject && (earlier || tree.is(child, SUBJECTS))) || adjunct || of_auxiliary {
                    self.phrase(child);
                }
            }
        }
    }

    /// The phrases that touch the target's clause, wherever the parser hung them.
    fn neighbours(&mut self) {
        let tree = self.tree;
        let (start, end) = tree.extent(tree.verb);
        let modifies = tree.child(tree.verb, SUBJECTS).is_none() || tree.is(tree.verb, NOUN_MODIFIERS);
        if let Some(before) = tree.trim(0, start).filter(|_| modifies) {
            let nominal =
                |&word: &usize| tree.words[word].tag().is_noun() || tree.words[word].tag() == Tag::Prp;
            let chain = tree
                .upwards(before.end as usize - 1)
                .take_while(|&word| word < start && !tree.words[word].tag().is_verb());
            chain.filter(nominal).for_each(|word| self.add(tree.own_start(word), start));
        }
        for edge in [tree.verb + 1, end] {
            let Some(next) = tree.trim(edge, tree.words.len()).map(|rest| rest.start as usize) else {
                continue;
            };
            let outermost = tree.upwards(next).take_while(|&word| tree.extent(word).0 >= edge).last();
            let plausible = |&word: &usize| {
                let near = word < end || edge == tree.verb + 1;
                tree.is(word, MOVABLE)
                    || (near && !tree.is(word, FUNCTION_WORDS) && !tree.is(word, &["conj"]))
            };
            outermost.filter(plausible).into_iter().for_each(|word| self.phrase(word));
        }
    }

    /// "[It works] , she said": all that stands before a reporting clause.
    fn quotation(&mut self) {
        let tree = self.tree;
        let Some(subject) = tree.child(tree.verb, SUBJECTS) else { return };
        let start = tree.extent(subject).0.min(tree.verb);
        if start > 0 && tree.trim(start - 1, start).is_none() && tree.child(tree.verb, &["dobj"]).is_none() {
            self.add(0, start);
        }
    }
}
