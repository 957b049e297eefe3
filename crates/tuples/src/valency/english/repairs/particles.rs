//! Particles that were taken for adverbs or prepositions, and the reverse.

use diathesis_sentence::{Relation, Tag};

use super::site::{self, Site};
use crate::valency::graph::Graph;
use crate::valency::lexicon::Frames;
use crate::valency::word_set::any_of;

const PREPOSITION: Relation = Relation::Preposition { agent: false };

/// *Give the game away*.
pub(super) fn find_adverb(graph: &mut Graph<'_>, site: Site) {
    let Site { verb, entry, .. } = site;
    let is_particle = |&child: &usize| {
        child > verb
            && graph.relation(child) == Relation::Adverb
            && graph.is(child, any_of!("away back out up down off aside apart"))
            && entry.takes_particle(graph.form(child))
            && graph.form(child + 1) != "of"
    };
    let particle = graph.children(verb).find(is_particle);
    let is_transitive = site.object.is_some() || site.passive;
    if let Some(particle) = particle.filter(|_| is_transitive && !graph.has(verb, Relation::Particle)) {
        graph.relabel(particle, Relation::Particle);
        // *Give it back to her*.
        if let Some(preposition) = graph.child(particle, PREPOSITION) {
            graph.attach(preposition, verb, PREPOSITION);
        }
    }
}

/// *Who did she give it to*: the fronted phrase is the stranded preposition's, and no second object.
pub(super) fn fill_stranded(graph: &mut Graph<'_>, Site { verb, .. }: Site) {
    let is_object = |&child: &usize| matches!(graph.relation(child), Relation::Object | Relation::Indirect);
    let is_bare_preposition = |&child: &usize| {
        let is_dative = graph.relation(child) == Relation::Indirect && graph.is(child, any_of!("to for"));
        child > verb && (graph.is_stranded(child) || (is_dative && graph.children(child).next().is_none()))
    };
    let fronted = graph.children(verb).filter(is_object).find(|&child| child < verb);
    let has_another =
        graph.children(verb).any(|child| child > verb && graph.relation(child) == Relation::Object);
    let stranded = graph.children(verb).find(is_bare_preposition);
    if let Some((fronted, preposition)) = fronted.zip(stranded).filter(|_| has_another) {
        graph.relabel(preposition, PREPOSITION);
        graph.attach(fronted, preposition, Relation::PrepositionObject);
    }
}

pub(super) fn restore_preposition(graph: &mut Graph<'_>, site: Site) {
    if let Some((preposition, noun)) = selected(graph, site).or_else(|| path(graph, site)) {
        graph.attach(preposition, site.verb, PREPOSITION);
        noun.into_iter().for_each(|noun| graph.attach(noun, preposition, Relation::PrepositionObject));
    }
}

/// *Called on them to act*: a supposed particle, before a noun phrase that is not the verb's.
fn selected(graph: &Graph<'_>, site: Site) -> Option<(usize, Option<usize>)> {
    let next = site.verb + 1;
    let noun = site::phrase_at(graph, next + 1);
    let is_selected = graph.child(site.verb, Relation::Particle) == Some(next)
        && site.entry.selects(graph.form(next), false) >= 5;
    let fits = site.object.is_none()
        && graph.has(site.verb, Relation::OpenClause)
        && (site.passive || noun.is_some());
    (is_selected && fits).then_some((next, noun))
}

/// *Limped up the bank*: a verb that seldom has an object has a path there, not a particle and an object.
fn path(graph: &Graph<'_>, site: Site) -> Option<(usize, Option<usize>)> {
    let Site { verb, entry, .. } = site;
    let object = site.only_object(graph)?;
    let is_path = |&word: &usize| {
        word > verb
            && graph.is(word, any_of!("up down off out round around about along over through in outside"))
    };
    let start = graph.start(object);
    let word = [start.wrapping_sub(1), start].into_iter().find(is_path)?;
    let is_phrasal =
        entry.takes_particle(graph.form(word)) && !graph.is(word, any_of!("round around about along"));
    let fits = match is_phrasal {
        true => entry.transitivity() <= 1 && graph.form(word) != "out",
        false => entry.transitivity() <= if entry.takes(Frames::PATH) { 4 } else { 1 },
    };
    (fits && word != object && graph.tag(word + 1) != Tag::Cd).then_some((word, Some(object)))
}
