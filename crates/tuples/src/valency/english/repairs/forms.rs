//! Words that were taken for the wrong form of a verb, or for verbs.

use diathesis_sentence::{Origin, Relation, Tag};

use crate::valency::english::clauses;
use crate::valency::graph::Graph;
use crate::valency::lexicon::{self, Class, Frames};
use crate::valency::word_set::any_of;

pub(super) fn repair(graph: &mut Graph<'_>, word: usize) {
    if !graph.tag(word).is_verb() {
        return;
    }
    join_hyphenated(graph, word);
    settle_past_form(graph, word);
    restore_preposition(graph, word);
}

/// The pieces of *e-mail* and *re-open* share out one verb's dependents. The last piece becomes the verb, with them all.
fn join_hyphenated(graph: &mut Graph<'_>, verb: usize) {
    let last = graph.last_piece(verb);
    let Some(first) = last
        .checked_sub(2)
        .filter(|&first| graph.is_hyphen(first + 1) && graph.lemma(verb).trim_matches('-').contains('-'))
    else {
        return;
    };
    graph.copy_verb(verb, last);
    let is_inside = |word: usize| (first..=last).contains(&word);
    let is_top = |&piece: &usize| graph.tag(piece).is_verb() && !graph.ancestors(piece).any(is_inside);
    if let Some(top) = (first..last).find(is_top) {
        graph.promote(last, top, graph.relation(top), Relation::Compound);
    }
    for piece in first..last {
        for child in graph.children(piece).filter(|&child| !is_inside(child)).collect::<Vec<_>>() {
            graph.attach(child, last, graph.relation(child));
        }
        graph.attach(piece, last, Relation::Compound);
        graph.retag(piece, if piece == first { Tag::Unknown } else { Tag::Hyphen });
    }
}

/// A past form without an auxiliary is a tense or a passive participle, and the tag often has it wrong.
fn settle_past_form(graph: &mut Graph<'_>, verb: usize) {
    let is_past = matches!(graph.tag(verb), Tag::Vbd | Tag::Vbn);
    if !is_past
        || clauses::helpers(graph, verb).next().is_some()
        || graph.has(verb, Relation::Preposition { agent: true })
    {
        return;
    }
    let entry = graph.entry(verb);
    let has_subject = clauses::subject(graph, verb).is_some();
    // *A bird, called a rail*.
    let is_name = |child: usize| match graph.relation(child) {
        Relation::OpenClause => graph.sentence.origin == Origin::BuiltIn && graph.tag(child).is_noun(),
        relation => relation == Relation::ObjectPredicate,
    };
    let names = graph.children(verb).any(is_name)
        && entry.often_takes(Frames::NP_PRED)
        && !entry.often_takes(Frames::PRED);
    if names && !has_subject && !graph.has(verb, Relation::Object) {
        return graph.retag(verb, Tag::Vbn);
    }
    // *Broken* and *done* are participles for certain.
    if graph.form(verb).ends_with("en")
        || graph.form(verb).ends_with("wn")
        || graph.form(verb).ends_with("ne")
        || entry.transitivity() > 8
    {
        return;
    }
    let is_rarely_passive = entry.transitivity() <= if graph.tag(verb) == Tag::Vbd { 5 } else { 3 };
    let is_tense = match (graph.relation(verb), graph.head(verb)) {
        (Relation::NounClause, Some(noun))
            if is_rarely_passive || lacks_verb(graph, noun) || is_joined_to_past(graph, verb) =>
        {
            if graph.relation(noun) == Relation::Root {
                graph.promote(verb, noun, Relation::Root, Relation::Subject { passive: false });
            } else {
                graph.relabel(verb, Relation::Apposition);
            }
            true
        }
        (Relation::Clause | Relation::AdverbialClause, Some(head)) if has_subject => {
            let takes_small_clause = graph.entry(head).often_takes(Frames::NP_PRED | Frames::NP_ING);
            let is_small = takes_small_clause && head < verb && graph.relation(verb) == Relation::Clause;
            !is_small && graph.form(clauses::opening(graph, verb)) != "with"
        }
        (Relation::Root, _) => follows_noun(graph, verb),
        (Relation::AdverbialClause, Some(head)) => is_rarely_passive && head < verb,
        _ => false,
    };
    if is_tense {
        graph.retag(verb, Tag::Vbd);
    }
}

fn follows_noun(graph: &Graph<'_>, verb: usize) -> bool {
    (0..verb)
        .rev()
        .take(3)
        .find(|&word| !graph.tag(word).is_adverb())
        .is_some_and(|word| graph.tag(word).is_noun())
}

fn is_joined_to_past(graph: &Graph<'_>, verb: usize) -> bool {
    graph
        .child(verb, Relation::Conjunct)
        .is_some_and(|next| graph.tag(next) == Tag::Vbd && graph.has(next, Relation::Object))
}

/// Whether a noun stands where a clause should.
fn lacks_verb(graph: &Graph<'_>, noun: usize) -> bool {
    let follows_clause = graph.relation(noun) == Relation::Conjunct
        && graph.head(noun).is_some_and(|head| graph.tag(head).is_verb());
    let is_sentence = graph.relation(noun) == Relation::Root && graph.tag(graph.len() - 1).is_punctuation();
    let follows_conjunction = graph
        .is(graph.start(noun).wrapping_sub(1), any_of!("while when because although if until before after"));
    let has_later_subject = graph.relation(noun).is_subject()
        && graph.head(noun).and_then(|verb| clauses::subject(graph, verb)) != Some(noun);
    is_sentence
        || has_later_subject
        || follows_clause
        || follows_conjunction
        || matches!(graph.relation(noun), Relation::Clause | Relation::AdverbialClause)
}

/// In *threw it to catcher Smith*, a noun after *to* passes for an infinitive.
fn restore_preposition(graph: &mut Graph<'_>, word: usize) {
    let Some(to) = word.checked_sub(1).filter(|&to| graph.form(to) == "to" && graph.head(to) == Some(word))
    else {
        return;
    };
    let form = graph.form(word);
    let is_verb = lexicon::verb(form).is_known() || graph.entry(word).is_known();
    let is_name = graph.word(word).is_some_and(|word| word.form().starts_with(char::is_uppercase));
    let is_noun = !is_verb
        && (is_name
            || lexicon::noun(form).class != Class::Unknown
            || graph.relation(word) == Relation::AdverbialClause)
        && !graph.is_hyphen(word + 1);
    if is_noun && graph.head(word).is_some() {
        graph.retag(word, Tag::Nn);
        graph.retag(to, Tag::In);
        graph.promote(to, word, Relation::Preposition { agent: false }, Relation::PrepositionObject);
    }
}
