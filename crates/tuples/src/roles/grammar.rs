//! The target's voice and its subject, which may stand in another clause.

use diathesis_sentence::{Marks, Tag};

use super::tree::Tree;

pub(super) const SUBJECTS: &[&str] = &["nsubj", "nsubjpass", "csubj"];
pub(super) const NOUN_MODIFIERS: &[&str] = &["relcl", "acl", "amod", "compound"];

impl Tree<'_> {
    /// Whether the target is passive, bare participles included.
    pub fn is_passive(&self) -> bool {
        let mut conjuncts = std::iter::successors(Some(self.verb), |&verb| {
            self.head(verb).filter(|_| self.is(verb, &["conj"]) && self.child(verb, SUBJECTS).is_none())
        });
        let word = self.words[self.verb];
        word.marks().contains(Marks::PASSIVE)
            || self.child(self.verb, &["auxpass", "nsubjpass", "agent"]).is_some()
            || (word.tag() == Tag::Vbn
                && self.child(self.verb, &["nsubj", "dobj"]).is_none()
                && conjuncts
                    .find_map(|verb| self.child(verb, &["auxpass"]).or(self.child(verb, &["aux"])))
                    .is_none_or(|auxiliary| self.is(auxiliary, &["auxpass"])))
    }

    /// The target's own subject, or else the phrase that controls it or that it modifies.
    pub fn subject(&self) -> Option<usize> {
        for word in self.upwards(self.verb) {
            if let Some(subject) = self
                .children(word)
                .rfind(|&child| self.is(child, SUBJECTS) && !self.dominates(child, self.verb))
            {
                return Some(subject);
            }
            if let Some(owner) = self.child(word, &["poss"]) {
                return Some(owner);
            }
            let head = self.head(word)?;
            let infinitive = self.children(word).any(|child| self.words[child].tag() == Tag::To);
            if self.is(word, NOUN_MODIFIERS) && !infinitive && !self.words[head].tag().is_verb() {
                return Some(head);
            }
            let object = self.child(head, &["dobj"]).filter(|&object| object < word);
            if self.is(word, &["xcomp", "oprd"]) && object.is_some() {
                return object;
            }
        }
        None
    }

    /// The noun that a relative pronoun stands for.
    pub fn antecedent(&self, pronoun: usize) -> Option<usize> {
        let word = self.words[pronoun];
        let relative = matches!(word.tag(), Tag::Wdt | Tag::Wp) || word.form().eq_ignore_ascii_case("that");
        let clause = self.upwards(pronoun).find(|&word| self.is(word, &["relcl"]));
        self.head(clause.filter(|_| relative)?)
    }

    /// The phrase's preposition or subordinator, and the head of what it introduces.
    pub fn marker_and_content(&self, head: usize) -> (Option<usize>, usize) {
        let complement = |word| self.child(word, &["pobj", "pcomp"]);
        let inner = complement(head).or_else(|| {
            complement(self.child(head, &["prep"])?)
                .filter(|_| !self.words[head].tag().is_noun() && !self.words[head].tag().is_verb())
        });
        if let Some(content) = inner {
            return (Some(head), content);
        }
        let to = || self.children(head).find(|&child| self.words[child].tag() == Tag::To);
        (
            self.children(head).find(|&child| child < head && self.is(child, &["case", "mark"])).or_else(to),
            head,
        )
    }
}
