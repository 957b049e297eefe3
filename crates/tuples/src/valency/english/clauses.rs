//! Kinds of clause, told by their first words and their verbs.

use diathesis_sentence::{Marks, Relation, Tag};

use super::nominals;
use crate::valency::graph::Graph;
use crate::valency::lexicon::Frames;
use crate::valency::slot::Slot;
use crate::valency::word_set::any_of;
use crate::valency::words;

/// A clause's auxiliaries and copula, with *to*, in order.
pub(super) fn helpers(graph: &Graph<'_>, head: usize) -> impl DoubleEndedIterator<Item = usize> {
    graph.children(head).filter(|&child| match graph.relation(child) {
        Relation::Auxiliary { .. } | Relation::Copula => true,
        Relation::Mark => graph.tag(child) == Tag::To || graph.form(child) == "to",
        _ => false,
    })
}

/// The tag of the word that shows whether the clause is finite.
pub(super) fn leading_tag(graph: &Graph<'_>, head: usize) -> Tag {
    let first = helpers(graph, head).next().unwrap_or(head);
    if first != head && graph.form(first) == "to" { Tag::To } else { graph.tag(first) }
}

pub(super) fn subject(graph: &Graph<'_>, head: usize) -> Option<usize> {
    graph
        .children(head)
        .rfind(|&child| graph.relation(child).is_subject() && child < head)
        .filter(|&subject| !is_speech(graph, head, subject))
        .or_else(|| graph.children(head).find(|&child| child > head && graph.relation(child).is_subject()))
}

/// Whether what a parser calls the subject is what was said: *“Stop,” cried the boy*.
fn is_speech(graph: &Graph<'_>, verb: usize, subject: usize) -> bool {
    let is_quoted = || {
        let start = graph.start(subject);
        is_quotation_mark(graph, start) || is_quotation_mark(graph, start.wrapping_sub(1))
    };
    let is_speaker = |child: usize| {
        let relation = graph.relation(child);
        child > verb
            && (relation.is_subject()
                || (relation == Relation::Object && nominals::is_recipient(graph, child)))
    };
    let has_speaker = || graph.entry(verb).takes(Frames::QUOTE) && graph.children(verb).any(is_speaker);
    graph.is_automatic
        && matches!(graph.tag(verb), Tag::Vbd | Tag::Vbz)
        && closes_speech(graph, verb.wrapping_sub(1))
        && is_quoted()
        && (matches!(graph.tag(subject), Tag::Vb | Tag::Uh) || has_speaker())
}

/// A subject that the verb above could take for its object. That of *there seems to be a flaw* follows *to*.
pub(super) fn outer_subject(graph: &Graph<'_>, head: usize) -> Option<usize> {
    let to = helpers(graph, head).next().filter(|_| is_infinitive(graph, head));
    subject(graph, head).filter(|&subject| to.is_none_or(|to| subject < to))
}

/// The subordinating conjunction.
pub(super) fn conjunction(graph: &Graph<'_>, head: usize) -> Option<usize> {
    graph.children(head).find(|&child| graph.relation(child) == Relation::Mark && graph.form(child) != "to")
}

pub(super) fn is_infinitive(graph: &Graph<'_>, head: usize) -> bool {
    leading_tag(graph, head) == Tag::To
}

pub(super) fn is_finite(graph: &Graph<'_>, head: usize) -> bool {
    let is_nominative =
        subject(graph, head).and_then(|subject| graph.word(subject)).is_some_and(words::is_nominative);
    match leading_tag(graph, head) {
        Tag::To => false,
        tag if words::is_finite(tag) => true,
        _ => is_nominative || conjunction(graph, head).is_some_and(|word| graph.form(word) == "that"),
    }
}

/// The first word that is no punctuation.
pub(super) fn opening(graph: &Graph<'_>, head: usize) -> usize {
    (graph.start(head)..head)
        .take(words::REACH)
        .find(|&word| !graph.tag(word).is_punctuation())
        .unwrap_or(head)
}

/// As [`opening`], but passing over a word that has moved out before the clause's governor: *what do you think she ate*.
fn opening_in_place(graph: &Graph<'_>, head: usize) -> usize {
    let first = opening(graph, head);
    let Some(governor) = graph.head(head).filter(|&governor| first < governor && governor < head) else {
        return first;
    };
    let is_in_place = |&child: &usize| governor < child && child < head && !graph.tag(child).is_punctuation();
    graph.children(head).find(is_in_place).map_or(head, |child| opening(graph, child))
}

/// The last auxiliary or copula of the verb itself. UD also puts *is* under *melted* in *the point is that it melted*.
pub(super) fn last_helper(graph: &Graph<'_>, verb: usize) -> Option<usize> {
    let opens_inner_clause = |word: usize| {
        let is_subject = graph.relation(word).is_subject()
            && graph.children(verb).any(|child| graph.label(child).ends_with(":outer"));
        is_subject || graph.relation(word) == Relation::Mark
    };
    helpers(graph, verb).next_back().filter(|&helper| {
        graph.relation(helper) != Relation::Copula
            || !graph.children(verb).any(|child| helper < child && child < verb && opens_inner_clause(child))
    })
}

pub(super) fn is_wh_word(graph: &Graph<'_>, word: usize) -> bool {
    matches!(graph.tag(word), Tag::Wdt | Tag::Wp | Tag::WpPoss | Tag::Wrb) && graph.form(word) != "that"
}

pub(super) fn is_question(graph: &Graph<'_>, head: usize) -> bool {
    let first = opening_in_place(graph, head);
    let has_that = conjunction(graph, head).is_some_and(|word| graph.form(word) == "that");
    // In *said when it rains, it pours*, the first word belongs to an inner clause.
    let is_inner = graph
        .ancestors(first)
        .take_while(|&above| above != head)
        .any(|above| graph.relation(above) == Relation::AdverbialClause);
    !has_that && !is_inner && (is_wh_word(graph, first) || graph.is(first, any_of!("whether if")))
}

pub(super) fn is_quotation_mark(graph: &Graph<'_>, word: usize) -> bool {
    matches!(graph.tag(word), Tag::OpenQuote | Tag::CloseQuote)
        || matches!(graph.form(word), "\"" | "“" | "”" | "``" | "''")
}

/// Whether a word ends direct speech: a quotation mark after other punctuation, or a comma after such a mark.
pub(super) fn closes_speech(graph: &Graph<'_>, word: usize) -> bool {
    let before = word.wrapping_sub(1);
    word >= 2
        && ((is_quotation_mark(graph, word) && graph.tag(before).is_punctuation())
            || (graph.tag(word) == Tag::Comma && is_quotation_mark(graph, before)))
}

/// The slot of a finite clause or a question that complements a verb.
pub(super) fn finite_slot(graph: &Graph<'_>, verb: usize, head: usize) -> Slot {
    let first = opening_in_place(graph, head);
    let marks = || (verb + 1..first).rev().take(3).take_while(|&word| graph.tag(word).is_punctuation());
    let is_set_off = marks().any(|word| is_quotation_mark(graph, word) || graph.form(word) == ":");
    let is_that = |word: usize| {
        graph.form(word) == "that"
            && !graph.relation(word).is_subject()
            && graph.relation(word) != Relation::Determiner
    };
    match () {
        () if conjunction(graph, head).is_some_and(is_that) || (is_that(first) && head > verb) => Slot::That,
        () if is_set_off => Slot::Quote,
        () if head < verb && !graph.relation(head).is_subject() => Slot::Quote,
        () if is_question(graph, head) => Slot::Wh,
        () => Slot::Finite,
    }
}

/// The slot of a complement that has no finite verb.
pub(super) fn open_slot(graph: &Graph<'_>, head: usize) -> Slot {
    let holds_to =
        |verb| graph.has_mark(verb, Marks::CLITIC_MODAL) || graph.is(verb, any_of!("wanna gonna gotta"));
    match leading_tag(graph, head) {
        Tag::To => Slot::To,
        Tag::Vb if graph.head(head).is_some_and(holds_to) => Slot::To,
        Tag::Vbg => Slot::Ing,
        Tag::Vb | Tag::Vbp | Tag::Vbz => Slot::Bare,
        _ => Slot::Predicate,
    }
}

/// The first of a row of coordinated words, and each one between, nearest first.
pub(super) fn earlier_conjuncts(graph: &Graph<'_>, word: usize) -> impl Iterator<Item = usize> {
    let earlier = |&word: &usize| graph.head(word).filter(|_| graph.relation(word) == Relation::Conjunct);
    std::iter::successors(Some(word), earlier).skip(1).take(words::REACH)
}

/// The word whose relation holds for all that are coordinated with it.
pub(super) fn first_conjunct(graph: &Graph<'_>, word: usize) -> usize {
    earlier_conjuncts(graph, word).last().unwrap_or(word)
}
