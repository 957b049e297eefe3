//! What every repair asks about its verb and the noun phrases near it.

use diathesis_sentence::{Origin, Relation, Tag};

use crate::valency::english::{clauses, nominals, voice};
use crate::valency::graph::Graph;
use crate::valency::lexicon::Verb;
use crate::valency::word_set::any_of;
use crate::valency::words::REACH;

/// A verb as the parse stands.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub verb: usize,
    pub entry: &'static Verb,
    pub passive: bool,
    /// Its first object of either kind.
    pub object: Option<usize>,
    /// Whether its subject is *it*, which may stand for a clause.
    pub has_it: bool,
}

impl Site {
    pub fn of(graph: &Graph<'_>, verb: usize) -> Self {
        Self {
            verb,
            entry: graph.entry(verb),
            passive: voice::is_passive(graph, verb),
            object: graph.objects(verb).next(),
            has_it: [clauses::subject(graph, verb), graph.child(verb, Relation::Expletive)]
                .into_iter()
                .any(|word| word.is_some_and(|word| graph.form(word) == "it")),
        }
    }

    /// The object, if it follows the verb and there is no other.
    pub fn only_object(self, graph: &Graph<'_>) -> Option<usize> {
        self.object.filter(|&object| object > self.verb && graph.objects(self.verb).count() == 1)
    }

    /// Whether a complement clause of any kind follows the verb.
    pub fn has_clause(self, graph: &Graph<'_>) -> bool {
        graph.children(self.verb).any(|child| child > self.verb && is_clause(graph.relation(child)))
    }
}

/// Whether a verb has an indirect object that is not its only one, as UD's is in *allow them to go*.
pub(super) fn has_recipient(graph: &Graph<'_>, verb: usize) -> bool {
    graph.has(verb, Relation::Indirect)
        && (graph.sentence.origin == Origin::Spacy || graph.has(verb, Relation::Object))
}

pub(super) fn is_clause(relation: Relation) -> bool {
    matches!(relation, Relation::Clause | Relation::OpenClause)
}

/// The words between a word and a verb above it.
pub(super) fn path(graph: &Graph<'_>, word: usize, verb: usize) -> impl Iterator<Item = usize> {
    graph.ancestors(word).take_while(move |&above| above != verb)
}

/// *A bit* and *much* say how far, and *last week* says when.
pub(super) fn is_measure(graph: &Graph<'_>, head: usize) -> bool {
    let is_degree = graph.is(head, any_of!("bit little lot much more less somewhat deal such further"));
    (is_degree && !graph.has_form(head, "of")) || nominals::is_time(graph, head)
}

pub(super) fn opens_noun_phrase(graph: &Graph<'_>, word: usize) -> bool {
    let tag = graph.tag(word);
    tag.is_noun()
        || tag.is_adjective()
        || matches!(tag, Tag::Dt | Tag::Pdt | Tag::PrpPoss | Tag::Cd | Tag::Currency)
        || matches!(graph.relation(word), Relation::Adjective | Relation::Compound)
}

/// The head of the noun phrase that starts at a word, whatever it was attached to.
pub(super) fn phrase_at(graph: &Graph<'_>, start: usize) -> Option<usize> {
    use Relation::{Adjective, Adverb, Compound, Determiner, NominalModifier, Number, Other, Possessor};
    let outer = |&word: &usize| {
        let head = graph.head(word).filter(|&head| head > word)?;
        let is_modifier =
            [Determiner, Adjective, Compound, Possessor, Number, NominalModifier, Other, Adverb]
                .contains(&graph.relation(word));
        (is_modifier && (!graph.tag(head).is_verb() || graph.relation(head) == Adjective)).then_some(head)
    };
    let head = std::iter::successors(Some(start), outer).take(REACH).last()?;
    let is_noun = graph.tag(head).is_noun() || matches!(graph.tag(head), Tag::Cd | Tag::Dt);
    (opens_noun_phrase(graph, start) && is_noun).then_some(head)
}
