//! Verbs of several parts: with a separable particle, a causative, or the noun of a light verb.

use std::borrow::Cow;

use diathesis_sentence::Relation;

use crate::valency::graph::Graph;
use crate::valency::record::CAUSATIVE;

pub(in crate::valency) fn lemma<'a>(graph: &Graph<'a>, verb: usize) -> Cow<'a, str> {
    let is_causative = graph.feature(verb, "Voice").is_some_and(|voice| voice.contains("Cau"))
        || graph.children(verb).any(|child| graph.label(child) == "aux:caus");
    with_particle(graph, verb) + if is_causative { CAUSATIVE } else { "" }
}

/// A separable verb's whole lemma, as *anfangen* is of *fängt an*. A treebank may have joined it already.
pub(super) fn with_particle<'a>(graph: &Graph<'a>, verb: usize) -> Cow<'a, str> {
    let (lemma, form) = (graph.kept_lemma(verb), graph.form(verb));
    let particle = graph.child(verb, Relation::Particle).map(|particle| graph.form(particle));
    // Dutch has *in_brengen* for *ingebracht*. Basque's *behar_izan* for *behar* is two words.
    if let Some((front, stem)) = lemma.split_once('_') {
        let is_joined = |rest: &str| stem.chars().next().is_some_and(|first| rest.contains(first));
        let is_one_word = particle.is_some() || form.strip_prefix(front).is_none_or(is_joined);
        return if is_one_word && !stem.is_empty() { lemma.replace('_', "").into() } else { lemma };
    }
    let Some(particle) = particle else { return lemma };
    if lemma.starts_with(particle) && !form.starts_with(particle) && lemma.len() > particle.len() + 2 {
        lemma
    } else {
        format!("{particle}{lemma}").into()
    }
}

/// Turkish hangs *etmek* under the noun of *fark etmek*, and the clause with it. The verb takes the noun's place.
pub(in crate::valency) fn raise_light_verbs(graph: &mut Graph<'_>) {
    use Relation::{Adjective, Compound, Determiner, Flat, NominalModifier, Number, Possessor};
    for verb in 0..graph.len() {
        let is_light = graph.tag(verb).is_verb() && graph.relation(verb) == Compound;
        let Some(noun) =
            graph.head(verb).filter(|&noun| is_light && noun < verb && !graph.tag(noun).is_verb())
        else {
            continue;
        };
        graph.promote(verb, noun, graph.relation(noun), Compound);
        for child in graph.children(noun).collect::<Vec<_>>() {
            let relation = graph.relation(child);
            if ![Adjective, Compound, Determiner, Flat, NominalModifier, Number, Possessor]
                .contains(&relation)
            {
                graph.attach(child, verb, relation);
            }
        }
    }
}
