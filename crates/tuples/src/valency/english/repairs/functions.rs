//! What function tags would have said, in brackets that have none.

use diathesis_sentence::{Relation, Tag};

use crate::valency::english::{clauses, nominals, voice};
use crate::valency::graph::Graph;
use crate::valency::lexicon::Frames;
use crate::valency::slot::Slot;
use crate::valency::word_set::{WordSet, any_of};

/// Verbs whose noun phrase is a predicate.
const COPULAS: WordSet = any_of!("be become remain seem appear");
/// Verbs whose object may be a stretch of time.
const SPENDING: WordSet = any_of!("spend take have waste need give");

pub(super) fn repair(graph: &mut Graph<'_>, verb: usize) {
    let entry = graph.entry(verb);
    let has_object = graph.has(verb, Relation::Object) || voice::is_passive(graph, verb);
    for child in graph.children(verb).collect::<Vec<_>>() {
        let is_clause = matches!(graph.relation(child), Relation::Clause | Relation::OpenClause);
        let relation = match graph.relation(child) {
            Relation::Object if graph.lemma_is(verb, COPULAS) => Relation::Attribute,
            Relation::Object if is_date(graph, child) && !graph.lemma_is(verb, SPENDING) => Relation::Measure,
            Relation::Object if entry.transitivity() <= 4 && nominals::is_amount(graph, child) => {
                Relation::Measure
            }
            _ if !is_clause => continue,
            _ if clauses::conjunction(graph, child)
                .is_some_and(|word| !graph.is(word, any_of!("that whether if for"))) =>
            {
                Relation::AdverbialClause
            }
            _ if clauses::is_question(graph, child) || child < verb => {
                let is_setting =
                    graph.is(clauses::opening(graph, child), any_of!("when where if which whether"));
                let asks = entry.takes(Frames::WH) && !has_object && !graph.follows(child, Tag::Comma);
                let reports = entry.takes(Frames::THAT | Frames::QUOTE) && clauses::is_finite(graph, child);
                if (is_setting && !asks) || (child < verb && (is_setting || !reports)) {
                    Relation::AdverbialClause
                } else {
                    continue;
                }
            }
            Relation::OpenClause => match clauses::open_slot(graph, child) {
                Slot::To
                    if !entry.often_takes(if has_object { Frames::NP_TO } else { Frames::TO })
                        && (has_object || !entry.takes(Frames::TO)) =>
                {
                    Relation::AdverbialClause
                }
                Slot::Ing if !entry.often_takes(if has_object { Frames::NP_ING } else { Frames::ING }) => {
                    Relation::AdverbialClause
                }
                _ => continue,
            },
            _ => continue,
        };
        graph.relabel(child, relation);
    }
}

fn is_date(graph: &Graph<'_>, head: usize) -> bool {
    (nominals::is_time(graph, head)
        || (graph.tag(head) == Tag::Cd && nominals::is_time(graph, graph.start(head))))
        && !graph.is(graph.start(head), any_of!("the a an"))
}
