//! The rules for English.

mod clauses;
mod complements;
mod gaps;
mod nominals;
mod prepositions;
mod repairs;
mod sharing;
mod voice;

pub(super) use nominals::{is_animate, is_definite, is_pronoun};
pub(super) use repairs::repair;

use diathesis_sentence::Relation;

use super::argument::Position;
use super::graph::Graph;
use super::reading::Reading;
use super::record::Voice;

pub(super) fn read(graph: &Graph<'_>, verb: usize) -> Reading {
    let verb = if graph.is_automatic { graph.last_piece(verb) } else { verb };
    let mut reading = Reading {
        standing: voice::standing(graph, verb),
        voice: voice::of(graph, verb),
        progressive: voice::is_progressive(graph, verb),
        measure: graph.children(verb).any(|child| child > verb && graph.relation(child) == Relation::Measure),
        ..Reading::default()
    };
    complements::add_own(graph, verb, &mut reading);
    sharing::add_subject(graph, verb, &mut reading);
    gaps::add_object(graph, verb, &mut reading);
    prepositions::add(graph, verb, verb, &mut reading);
    sharing::add_complements(graph, verb, &mut reading);
    gaps::resolve_pronouns(graph, verb, &mut reading);
    complements::settle_objects(graph, verb, &mut reading);
    if reading.fillers.iter().any(|filler| filler.position == Position::Agent) {
        reading.voice = Voice::Passive;
    }
    reading
}
