//! The one shape in which the rules see any parse: a dependency tree whose prepositions head their phrases.

mod brackets;
mod constituents;
mod dependencies;
mod family;
mod letters;
mod tree;

pub(super) use tree::{Function, Graph, Trace};

use diathesis_sentence::{Layer, Sentence};

/// The graph of a sentence. Without a parse, no word has a head.
pub(super) fn of(sentence: &Sentence) -> Graph<'_> {
    let mut graph = Graph::unattached(sentence);
    match sentence.layer {
        Layer::Dependencies => dependencies::fill(&mut graph),
        Layer::Constituents => brackets::fill(&mut graph),
        Layer::Raw | Layer::Tagged => {}
    }
    graph
}
