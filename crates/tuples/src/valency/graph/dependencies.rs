//! Dependency parses. UD hangs a preposition under its noun, so there the two change places.

use diathesis_sentence::{Origin, Relation, Tag};
use smallvec::SmallVec;

use super::tree::{Function, Graph};
use crate::valency::words;

/// Brings the parse to the shape that the rules expect.
pub(super) fn settle(graph: &mut Graph<'_>) {
    use Relation::{AdverbialClause, Indirect, NominalModifier, NounClause, Oblique, Preposition};
    graph.is_automatic = matches!(graph.sentence.origin, Origin::Spacy | Origin::BuiltIn);
    let is_phrase = |&word: &usize| {
        matches!(
            graph.relation(word),
            Oblique { .. } | NominalModifier | Indirect | Preposition { .. } | AdverbialClause | NounClause
        )
    };
    let phrases: SmallVec<[_; 16]> = (0..graph.len()).filter(is_phrase).collect();
    for &word in &phrases {
        // Two labels mean one thing or another by their context.
        let relation = match graph.relation(word) {
            NominalModifier if graph.head(word).is_some_and(|head| graph.tag(head).is_verb()) => {
                Oblique { agent: false }
            }
            Indirect if matches!(graph.tag(word), Tag::In | Tag::To) && graph.label(word) == "dative" => {
                Preposition { agent: false }
            }
            relation => relation,
        };
        if matches!(relation, Oblique { .. } | Preposition { .. }) {
            graph.relabel(word, relation);
            graph.set_function(word, function(graph.label(word)));
        }
    }
    let is_english = graph.sentence.is_english();
    phrases.into_iter().for_each(|word| raise_prepositions(graph, word, is_english));
}

fn function(label: &str) -> Function {
    match label.bytes().position(|byte| byte == b':').map_or(label, |colon| &label[colon..]) {
        "dative" | ":arg" | ":obj" => Function::Argument,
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
