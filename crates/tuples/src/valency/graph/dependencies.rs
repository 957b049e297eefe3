//! Dependency parses. UD hangs a preposition under its noun, so there the two change places.

use diathesis_sentence::{Origin, Relation, Tag};
use smallvec::SmallVec;

use super::tree::{Function, Graph};
use crate::valency::words;

pub(super) fn fill(graph: &mut Graph<'_>) {
    let sentence = graph.sentence;
    graph.is_automatic = matches!(sentence.origin, Origin::Spacy | Origin::BuiltIn);
    for word in sentence.words() {
        let (index, label) = (word.index(), word.relation());
        let Some(head) = word.head() else { continue };
        // Two labels mean one thing or another by their context.
        let relation = match Relation::from_label(label).unwrap_or_default() {
            Relation::NominalModifier if graph.tag(head).is_verb() => Relation::Oblique { agent: false },
            Relation::Indirect if matches!(word.tag(), Tag::In | Tag::To) && label == "dative" => {
                Relation::Preposition { agent: false }
            }
            relation => relation,
        };
        graph.link(index, head, relation);
        if matches!(relation, Relation::Oblique { .. } | Relation::Preposition { .. }) {
            graph.set_function(index, function(label));
        }
    }
    let is_english = sentence.is_english();
    (0..graph.len()).for_each(|index| raise_prepositions(graph, index, is_english));
}

fn function(label: &str) -> Function {
    match label.trim_start_matches(|letter| letter != ':') {
        _ if label == "dative" => Function::Argument,
        ":arg" | ":obj" => Function::Argument,
        ":mod" | ":lmod" | ":cmp" | ":cmpr" => Function::Adjunct,
        _ => Function::Unknown,
    }
}

fn raise_prepositions(graph: &mut Graph<'_>, head: usize, is_english: bool) {
    let is_case = |&child: &usize| graph.relation(child) == Relation::Case && graph.tag(child) != Tag::Pos;
    let is_mark = |&child: &usize| {
        graph.relation(child) == Relation::Mark && matches!(graph.tag(child), Tag::In | Tag::To)
    };
    let relation = graph.relation(head);
    let (markers, inner): (SmallVec<[_; 2]>, _) = match relation {
        Relation::Oblique { .. } | Relation::NominalModifier | Relation::Indirect => {
            (graph.children(head).filter(is_case).collect(), Relation::PrepositionObject)
        }
        Relation::AdverbialClause | Relation::NounClause
            if is_english && is_gerund_or_question(graph, head) =>
        {
            let is_preposition = |&mark: &usize| {
                !words::is_conjunction(graph.form(mark)) && graph.sentence.origin != Origin::Spacy
            };
            (
                graph.children(head).filter(is_mark).filter(is_preposition).collect(),
                Relation::PrepositionClause,
            )
        }
        _ => return,
    };
    let agent = relation == Relation::Oblique { agent: true };
    let function = if relation == Relation::Indirect { Function::Argument } else { graph.function(head) };
    if markers.is_empty() && is_english && matches!(relation, Relation::Oblique { .. }) {
        let is_stranded = matches!(graph.tag(head), Tag::In | Tag::To);
        graph.relabel(head, if is_stranded { Relation::Preposition { agent } } else { Relation::Measure });
    }
    for marker in markers {
        graph.promote(marker, head, Relation::Preposition { agent }, inner);
        graph.set_function(marker, function);
    }
}

fn is_gerund_or_question(graph: &Graph<'_>, clause: usize) -> bool {
    let is_helper = |relation| matches!(relation, Relation::Auxiliary { .. } | Relation::Copula);
    let second = graph.start(clause) + 1;
    graph.tag(graph.find(clause, is_helper).unwrap_or(clause)) == Tag::Vbg
        || matches!(graph.tag(second), Tag::Wrb | Tag::Wp)
        || graph.form(second) == "whether"
}
