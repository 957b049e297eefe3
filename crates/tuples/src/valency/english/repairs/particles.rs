//! Particles that were taken for adverbs.

use diathesis_sentence::Relation;

use super::site::Site;
use crate::valency::graph::Graph;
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
