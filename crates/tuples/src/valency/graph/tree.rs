//! Words with heads and relations that can be changed. Words go by their index, and every search is bounded.

use std::borrow::Cow;
use std::cell::Cell;
use std::mem::take;

use diathesis_sentence::{Marks, Relation, Sentence, Tag, Word};

use super::family::Family;
use super::letters::{Letters, Span};
use crate::valency::lemmas::Lemmas;
use crate::valency::lexicon::{self, Class, Verb};
use crate::valency::word_set::WordSet;
use crate::valency::words::REACH;

/// The most dependents of one word.
const MOST_CHILDREN: usize = 4 * REACH;

/// What a treebank says of a phrase's standing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::valency) enum Function {
    #[default]
    Unknown,
    Argument,
    Adjunct,
    /// A conjunct that is a whole phrase, and so keeps its complements to itself.
    Closed,
}

/// An empty element that stands for one of a verb's complements.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::valency) enum Trace {
    /// The object that a passive has made its subject.
    Passive,
    /// An object that stands elsewhere, with its head.
    Object(Option<usize>),
    /// The clause that surrounds or precedes a verb of saying.
    Clause,
}

/// The entry and the class are looked up when first asked for: of most words they never are.
struct Node {
    form: Span,
    lemma: Span,
    entry: Cell<Option<&'static Verb>>,
    class: Cell<Option<Class>>,
    tag: Tag,
    relation: Relation,
    function: Function,
}

pub(in crate::valency) struct Graph<'a> {
    pub sentence: &'a Sentence,
    nodes: Vec<Node>,
    letters: Letters,
    family: Family,
    /// Each with its verb, in the order of the verbs.
    traces: Vec<(usize, Trace)>,
    /// How often it has been changed.
    pub changes: usize,
    /// Whether the labels are a parser's, whose attachments the rules may overrule.
    pub is_automatic: bool,
    /// Whether the tree marks its gaps, so that none need be guessed.
    pub has_traces: bool,
    /// Whether these are brackets without function tags, which do not tell complements from adjuncts.
    pub lacks_functions: bool,
}

thread_local!(
    /// The memory of the last graph, which is still in the processor's cache.
    static SPARE: Cell<(Vec<Node>, Letters, Family)> = Cell::default()
);

impl Drop for Graph<'_> {
    fn drop(&mut self) {
        SPARE.set((take(&mut self.nodes), take(&mut self.letters), take(&mut self.family)));
    }
}

impl<'a> Graph<'a> {
    /// The words, `with_heads` and relations as the corpus gives them, or else with no head.
    pub(super) fn new(sentence: &'a Sentence, verbs: &Lemmas<'_>, with_heads: bool) -> Self {
        let (mut nodes, mut letters, mut family) = SPARE.take();
        letters.lower(sentence);
        family.start(sentence.words().map(|word| word.head().filter(|_| with_heads)), MOST_CHILDREN);
        nodes.clear();
        nodes.extend(sentence.words().map(|word| {
            let ([form, lemma], (entry, class, function)) = (letters.spell(word), Default::default());
            let relation = family
                .head(word.index())
                .map_or(Relation::Root, |_| word.known_relation().unwrap_or_default());
            Node { form, lemma, entry, class, tag: word.tag(), relation, function }
        }));
        for (verb, lemma) in verbs {
            nodes[verb.index()].lemma = letters.respell(nodes[verb.index()].lemma, lemma);
        }
        Self {
            sentence,
            nodes,
            letters,
            family,
            traces: Vec::new(),
            changes: 0,
            is_automatic: false,
            has_traces: false,
            lacks_functions: false,
        }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn word(&self, index: usize) -> Option<Word<'a>> {
        self.sentence.word(index)
    }

    /// The form in lower case; outside the sentence, nothing.
    #[inline]
    pub fn form(&self, index: usize) -> &str {
        self.nodes.get(index).map_or("", |node| self.letters.get(node.form))
    }

    /// The lemma in lower case, else the form.
    #[inline]
    pub fn lemma(&self, index: usize) -> &str {
        self.nodes.get(index).map_or("", |node| self.letters.get(node.lemma))
    }

    /// What the lexicon knows of a verb.
    pub fn entry(&self, verb: usize) -> &'static Verb {
        let look_up = || lexicon::verb(self.lemma(verb));
        self.nodes.get(verb).map_or_else(look_up, |node| once(&node.entry, look_up))
    }

    /// The class of a phrase, which `work_out` gives when it is first asked for.
    pub fn class(&self, head: usize, work_out: impl FnOnce() -> Class) -> Class {
        self.nodes.get(head).map_or(Class::Unknown, |node| once(&node.class, work_out))
    }

    /// The key of the form, for asking several [`WordSet`]s.
    #[inline(always)]
    pub fn key(&self, index: usize) -> u64 {
        self.nodes.get(index).map_or(0, |node| self.letters.key(node.form))
    }

    /// Whether the form is one of these.
    #[inline(always)]
    pub fn is(&self, index: usize, forms: WordSet) -> bool {
        forms.has_key(self.key(index))
    }

    /// Whether the lemma is one of these.
    #[inline(always)]
    pub fn lemma_is(&self, index: usize, lemmas: WordSet) -> bool {
        self.nodes.get(index).is_some_and(|node| lemmas.has_key(self.letters.key(node.lemma)))
    }

    pub fn kept_form(&self, index: usize) -> Cow<'a, str> {
        self.nodes.get(index).map(|node| self.letters.kept(node.form, self.sentence)).unwrap_or_default()
    }

    pub fn kept_lemma(&self, index: usize) -> Cow<'a, str> {
        self.nodes.get(index).map(|node| self.letters.kept(node.lemma, self.sentence)).unwrap_or_default()
    }

    /// The tag; outside the sentence, a full stop.
    pub fn tag(&self, index: usize) -> Tag {
        self.nodes.get(index).map_or(Tag::Stop, |node| node.tag)
    }

    /// The label as the corpus writes it.
    pub fn label(&self, index: usize) -> &'a str {
        self.word(index).map_or("", Word::relation)
    }

    pub fn feature(&self, index: usize, name: &str) -> Option<&'a str> {
        self.word(index)?.morphology().feature(name)
    }

    pub fn relation(&self, index: usize) -> Relation {
        self.nodes.get(index).map_or(Relation::Other, |node| node.relation)
    }

    pub fn function(&self, index: usize) -> Function {
        self.nodes.get(index).map(|node| node.function).unwrap_or_default()
    }

    pub fn traces(&self, verb: usize) -> impl Iterator<Item = Trace> {
        let own = self.traces[self.traces.partition_point(|trace| trace.0 < verb)..].iter();
        own.take_while(move |trace| trace.0 == verb).take(REACH).map(|trace| trace.1)
    }

    pub fn has_mark(&self, index: usize, marks: Marks) -> bool {
        self.word(index).is_some_and(|word| word.marks().intersects(marks))
    }

    pub fn head(&self, index: usize) -> Option<usize> {
        self.family.head(index)
    }

    /// The head, its head, and so on.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.head(index), |&word| self.head(word)).take(REACH)
    }

    /// The dependents in reading order.
    pub fn children(&self, index: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.family.children(index)
    }

    /// The first dependent with this relation.
    pub fn child(&self, index: usize, relation: Relation) -> Option<usize> {
        self.find(index, |found| found == relation)
    }

    /// The first dependent with a matching relation.
    pub fn find(&self, index: usize, wanted: impl Fn(Relation) -> bool) -> Option<usize> {
        self.children(index).find(|&child| wanted(self.relation(child)))
    }

    pub fn has(&self, index: usize, relation: Relation) -> bool {
        self.child(index, relation).is_some()
    }

    /// Whether a dependent has this form.
    pub fn has_form(&self, index: usize, form: &str) -> bool {
        self.children(index).any(|child| self.form(child) == form)
    }

    /// The objects of either kind.
    pub fn objects(&self, verb: usize) -> impl Iterator<Item = usize> {
        self.children(verb)
            .filter(|&child| matches!(self.relation(child), Relation::Object | Relation::Indirect))
    }

    pub fn is_preposition(&self, index: usize) -> bool {
        matches!(self.relation(index), Relation::Preposition { .. })
    }

    /// Whether the word before a phrase has this tag.
    pub fn follows(&self, head: usize, tag: Tag) -> bool {
        self.tag(self.start(head).wrapping_sub(1)) == tag
    }

    /// The words of a preposition that heads its phrase: two for *out of*.
    pub fn preposition_words(&self, preposition: usize) -> impl Iterator<Item = usize> {
        let is_inner = |relation| matches!(relation, Relation::Preposition { .. });
        let inner =
            move |&outer: &usize| self.find(outer, is_inner).filter(|_| self.own_object(outer).is_none());
        std::iter::successors(Some(preposition), inner).take(3)
    }

    /// The noun or clause under a preposition. A stranded one has none.
    pub fn preposition_object(&self, preposition: usize) -> Option<usize> {
        self.own_object(self.preposition_words(preposition).last()?)
    }

    /// Whether a word is a preposition without its noun: *about* in *what she spoke about*.
    pub fn is_stranded(&self, word: usize) -> bool {
        self.is_preposition(word) && self.children(word).next().is_none()
    }

    /// Whether a word is a hyphen that joins its neighbours.
    pub fn is_hyphen(&self, index: usize) -> bool {
        let is_closed = |index| self.has_mark(index, Marks::NO_SPACE_AFTER);
        self.word(index).is_some_and(|word| word.form() == "-")
            && (self.tag(index) == Tag::Hyphen || (is_closed(index) && is_closed(index.wrapping_sub(1))))
    }

    /// The last of the three words that a tokeniser made of a verb like *e-mail*; else the verb itself.
    pub fn last_piece(&self, verb: usize) -> usize {
        let is_cut = || {
            self.lemma(verb).trim_matches('-').contains('-')
                && (self.form(verb) == "-" || !self.form(verb).contains('-'))
        };
        let hyphen = [verb, verb.wrapping_sub(1), verb + 1].into_iter().find(|&word| self.is_hyphen(word));
        hyphen.filter(|_| is_cut()).map_or(verb, |hyphen| hyphen + 1).min(self.len().saturating_sub(1))
    }

    fn own_object(&self, preposition: usize) -> Option<usize> {
        self.find(preposition, |relation| {
            matches!(relation, Relation::PrepositionObject | Relation::PrepositionClause)
        })
    }

    /// The first word of the phrase that a word heads.
    pub fn start(&self, index: usize) -> usize {
        let outer = |&word: &usize| self.children(word).next().filter(|&child| child < word);
        std::iter::successors(Some(index), outer).take(REACH).last().unwrap_or(index)
    }

    /// The last word of the phrase that a word heads.
    pub fn end(&self, index: usize) -> usize {
        let outer = |&word: &usize| self.children(word).next_back().filter(|&child| child > word);
        std::iter::successors(Some(index), outer).take(REACH).last().unwrap_or(index)
    }

    /// Makes `index` a dependent of `head`, unless that would close a circle or overload `head`.
    pub fn attach(&mut self, index: usize, head: usize, relation: Relation) {
        if !self.ancestors(head).any(|above| above == index) {
            self.move_under(index, head, relation);
        }
    }

    fn move_under(&mut self, index: usize, head: usize, relation: Relation) {
        if head != index && self.family.has_room(index, head, MOST_CHILDREN) {
            self.family.part(index);
            self.link(index, head, relation);
        }
    }

    /// A quick [`attach`](Self::attach) for a word that has no head yet. It lets circles be.
    pub(super) fn link(&mut self, index: usize, head: usize, relation: Relation) {
        if head != index && self.family.has_room(index, head, MOST_CHILDREN) {
            self.family.join(index, head);
            self.relabel(index, relation);
        }
    }

    /// Puts a word in the place of another, which becomes its dependent.
    pub fn promote(&mut self, index: usize, old: usize, relation: Relation, old_relation: Relation) {
        // A dependent of `old` can close no circle.
        let attach = if self.head(index) == Some(old) { Self::move_under } else { Self::attach };
        let head = self.head(old);
        self.family.part(index);
        self.relabel(index, relation);
        if let Some(head) = head {
            attach(self, index, head, relation);
        }
        attach(self, old, index, old_relation);
    }

    pub fn relabel(&mut self, index: usize, relation: Relation) {
        self.change(index, |node| node.relation = relation);
    }

    pub fn retag(&mut self, index: usize, tag: Tag) {
        self.change(index, |node| (node.tag, node.class) = (tag, Cell::new(None)));
    }

    /// Gives a word a verb's tag and lemma.
    pub fn copy_verb(&mut self, verb: usize, to: usize) {
        let Some(&Node { tag, lemma, .. }) = self.nodes.get(verb) else { return };
        self.change(to, |node| (node.tag, node.lemma, node.entry) = (tag, lemma, Cell::new(None)));
    }

    pub fn set_function(&mut self, index: usize, function: Function) {
        self.change(index, |node| node.function = function);
    }

    pub(super) fn add_trace(&mut self, index: usize, trace: Trace) {
        self.traces.insert(self.traces.partition_point(|known| known.0 <= index), (index, trace));
    }

    fn change(&mut self, index: usize, change: impl FnOnce(&mut Node)) {
        self.changes += 1;
        self.nodes.get_mut(index).map(change);
    }
}

/// The cell's value, which `work_out` gives the first time.
fn once<T: Copy>(cell: &Cell<Option<T>>, work_out: impl FnOnce() -> T) -> T {
    let value = cell.get().unwrap_or_else(work_out);
    cell.set(Some(value));
    value
}
