//! The one shape in which the rules see any parse: a dependency tree whose prepositions head their phrases.

mod brackets;
mod constituents;
mod dependencies;
mod family;
mod letters;
mod tree;

pub(super) use tree::{Function, Graph, Trace};

use diathesis_sentence::{Layer, Sentence};

use super::lemmas::Lemmas;

/// The graph of a sentence whose verbs have these lemmas. Unless it `follows_parse` and has one, no word has a head.
pub(super) fn of<'a>(sentence: &'a Sentence, verbs: &Lemmas<'_>, follows_parse: bool) -> Graph<'a> {
    let layer = if follows_parse { sentence.layer } else { Layer::Tagged };
    let mut graph = Graph::new(sentence, verbs, layer == Layer::Dependencies);
    match layer {
        Layer::Dependencies => dependencies::settle(&mut graph),
        Layer::Constituents => brackets::fill(&mut graph),
        Layer::Raw | Layer::Tagged => {}
    }
    graph
}
