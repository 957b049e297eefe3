//! Repairs of the mistakes that a parser makes again and again. A treebank's own attachments are left as they are.

mod complement_clauses;
mod false_objects;
mod forms;
mod functions;
mod infinitives;
mod missed_objects;
mod particles;
mod phrases;
mod second_objects;
mod site;

use diathesis_sentence::Relation;

use crate::valency::graph::Graph;
use site::Site;

/// The repairs around one verb, in the order in which they build on each other.
const REPAIRS: [fn(&mut Graph<'_>, Site); 8] = [
    complement_clauses::check,
    particles::find_adverb,
    false_objects::drop,
    missed_objects::find,
    second_objects::find,
    second_objects::split_compound,
    infinitives::find,
    phrases::raise,
];

pub(in crate::valency) fn repair(graph: &mut Graph<'_>) {
    if graph.is_automatic {
        (0..graph.len()).for_each(|word| forms::repair(graph, word));
    }
    for verb in 0..graph.len() {
        if !graph.tag(verb).is_verb() || matches!(graph.relation(verb), Relation::Auxiliary { .. }) {
            continue;
        }
        if graph.lacks_functions {
            functions::repair(graph, verb);
        } else if graph.is_automatic && graph.lemma(verb) != "be" {
            let mut site = Site::of(graph, verb);
            for repair in REPAIRS {
                let changes = graph.changes;
                repair(graph, site);
                if graph.changes != changes {
                    site = Site::of(graph, verb);
                }
            }
        }
    }
}
