//! Kinds of noun phrase.

use diathesis_sentence::{Relation, Remembered, Tag};

use crate::valency::graph::Graph;
use crate::valency::lexicon::{self, Class};
use crate::valency::word_set::{WordSet, any_of};
use crate::valency::words::INDEFINITE_PRONOUNS;

const DEMONSTRATIVES: WordSet = any_of!("this that these those");

pub(in crate::valency) fn is_pronoun(graph: &Graph<'_>, head: usize) -> bool {
    matches!(graph.tag(head), Tag::Prp | Tag::PrpPoss | Tag::Wp | Tag::Wdt)
        || graph.is(head, INDEFINITE_PRONOUNS)
        || graph.is(head, DEMONSTRATIVES)
}

/// Names, personal pronouns, and phrases with *the*, a demonstrative, a possessor or a universal quantifier.
pub(in crate::valency) fn is_definite(graph: &Graph<'_>, head: usize) -> bool {
    let is_definite_word = |word: usize| {
        graph.is(word, DEMONSTRATIVES)
            || graph.is(word, any_of!("the all both each every everyone everybody everything"))
    };
    let is_determiner = |&child: &usize| child < head && matches!(graph.tag(child), Tag::Dt | Tag::Pdt);
    match graph.children(head).rfind(is_determiner) {
        Some(determiner) => is_definite_word(determiner),
        None => {
            matches!(graph.tag(head), Tag::Prp | Tag::PrpPoss | Tag::Nnp | Tag::Nnps)
                || is_definite_word(head)
                || graph.has(head, Relation::Possessor)
        }
    }
}

pub(in crate::valency) fn is_animate(graph: &Graph<'_>, head: usize) -> bool {
    class(graph, head) == Class::Animate
}

/// An emoji, a hashtag or an address that stands alone, as they do at the end of a post.
pub(super) fn is_sign(graph: &Graph<'_>, head: usize) -> bool {
    let form = graph.form(head);
    let is_word = || !form.contains("://") && !form.starts_with("www.") && !form.starts_with('#');
    let is_tag =
        || graph.form(head.wrapping_sub(1)) == "#" && !form.starts_with(|first: char| first.is_ascii_digit());
    let is_picture =
        || !form.contains(char::is_alphanumeric) && graph.tag(head) != Tag::Currency && form != "%";
    let is_alone = || {
        !graph.children(head).any(|child| {
            matches!(graph.relation(child), Relation::Determiner | Relation::Possessor | Relation::Number)
        })
    };
    graph.is_automatic && (is_picture() || is_tag() || !is_word()) && is_alone()
}

/// Whether it could be given or told something.
pub(super) fn is_recipient(graph: &Graph<'_>, head: usize) -> bool {
    matches!(class(graph, head), Class::Animate | Class::Group)
        || matches!(graph.tag(head), Tag::Prp | Tag::Nnp | Tag::Nnps)
}

pub(super) fn is_time(graph: &Graph<'_>, head: usize) -> bool {
    let form = graph.form(head);
    let is_year = form.len() >= 4
        && (form.starts_with('1') || form.starts_with("20") || form.starts_with("21"))
        && form.trim_end_matches('s').len() == 4
        && form.bytes().take(4).all(|byte| byte.is_ascii_digit());
    is_year || class(graph, head) == Class::Time
}

/// A number, alone or with its unit.
pub(super) fn is_amount(graph: &Graph<'_>, head: usize) -> bool {
    let is_unit = class(graph, head) == Class::Quantity
        || matches!(
            graph.lemma(head).trim_end_matches('s'),
            "percent" | "cent" | "degree" | "point" | "factor"
        )
        || graph.form(head).len() <= 3;
    matches!(graph.tag(head), Tag::Cd | Tag::Currency)
        || graph.form(head) == "%"
        || (is_unit && graph.has(head, Relation::Number))
}

/// The class of what a phrase refers to: that of *women* in *some of the women*.
pub(super) fn class(graph: &Graph<'_>, head: usize) -> Class {
    let is_part = || {
        matches!(graph.tag(head), Tag::Cd | Tag::Dt | Tag::Jj | Tag::Jjr | Tag::Jjs)
            || graph.lemma_is(
                head,
                any_of!(
                    "one none lot number couple majority rest half dozen hundred thousand million plenty"
                ),
            )
    };
    graph.class(head, || {
        let of = graph.children(head).find(|&child| child > head && graph.form(child) == "of" && is_part());
        class_of_word(graph, of.and_then(|of| graph.preposition_object(of)).unwrap_or(head))
    })
}

fn class_of_word(graph: &Graph<'_>, word: usize) -> Class {
    let form = graph.form(word);
    match graph.tag(word) {
        Tag::Prp | Tag::PrpPoss if matches!(form, "it" | "its" | "itself") => Class::Other,
        Tag::Prp | Tag::PrpPoss => Class::Animate,
        _ if graph.is(word, any_of!("who whom whoever others")) => Class::Animate,
        _ if graph.is(word, INDEFINITE_PRONOUNS) && !form.ends_with("thing") => Class::Animate,
        _ if form == "those" && graph.children(word).next().is_some() => Class::Animate,
        Tag::Nnp | Tag::Nnps => class_of_name(graph, word),
        Tag::Nn | Tag::Nns => class_of_noun(graph.lemma(word)),
        _ => Class::Unknown,
    }
}

fn class_of_noun(lemma: &str) -> Class {
    thread_local!(static CLASSES: Remembered<Class> = Remembered::default());
    CLASSES.with(|classes| classes.get(lemma, || listed_class(lemma)))
}

/// A corpus without lemmas leaves plurals as they are.
fn listed_class(lemma: &str) -> Class {
    const PLURALS: [(&str, &str); 8] = [
        ("men", "man"),
        ("children", "child"),
        ("mice", "mouse"),
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ves", "f"),
        ("ves", "fe"),
    ];
    let known = |word: &str| Some(lexicon::noun(word).class).filter(|&class| class != Class::Unknown);
    let singular = |word: &str| {
        PLURALS.iter().find_map(|(plural, singular)| known(&[word.strip_suffix(plural)?, singular].concat()))
    };
    let listed = known(lemma).filter(|_| !lemma.ends_with("men"));
    let last = || lemma.rsplit_once('-').map(|(_, last)| listed_class(last));
    listed.or_else(|| singular(lemma)).or_else(|| known(lemma)).or_else(last).unwrap_or_default()
}

/// A name is a person's, unless the lexicon or its shape says otherwise.
fn class_of_name(graph: &Graph<'_>, word: usize) -> Class {
    let listed = |name: &str| lexicon::name(name.trim_end_matches('.'));
    let is_name_part = |&part: &usize| matches!(graph.relation(part), Relation::Compound | Relation::Flat);
    let other = graph.children(word).find(is_name_part).unwrap_or(word);
    let (first, last) = (graph.form(other.min(word)), graph.form(other.max(word)));
    let has_determiner = graph.has(word, Relation::Determiner);
    let is_short_form = graph
        .word(word)
        .is_some_and(|word| word.form().ends_with('.') || !word.form().contains(char::is_lowercase));
    let common = class_of_noun(graph.lemma(word));
    match listed(graph.form(word)) {
        _ if matches!(first.trim_end_matches('.'), "mr" | "mrs" | "ms" | "miss" | "dr" | "sir") => {
            Class::Animate
        }
        _ if other != word && listed(&[first, "_", last].concat()) == Class::Place => Class::Place,
        _ if other != word
            && listed(first) == Class::Animate
            && !matches!(common, Class::Group | Class::Place) =>
        {
            Class::Animate
        }
        Class::Unknown if common != Class::Unknown => common,
        Class::Unknown if has_determiner || is_short_form => Class::Group,
        Class::Unknown => Class::Animate,
        class => class,
    }
}
