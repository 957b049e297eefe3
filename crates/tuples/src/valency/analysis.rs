//! From a sentence to the record of each of its verb tokens.

use std::borrow::Cow;

use diathesis_sentence::{Layer, Marks, Relation, Sentence, Word};

use super::argument::Position;
use super::graph::{self, Graph};
use super::reading::Reading;
use super::record::{Phrase, Rules, Standing, VerbUse};
use super::slot::Slot;
use super::{auxiliaries, describe, english, lemmas, surface, universal, verb_group, words};

/// Calls `found` with each verb token whose lemma is `wanted`, in order.
///
/// The syntax rules find nothing in a sentence without a parse, and outside English they need dependencies.
/// The surface rules read English alone.
pub fn each_use<'a>(
    sentence: &'a Sentence,
    rules: Rules,
    wanted: impl Fn(&str) -> bool,
    mut found: impl FnMut(VerbUse<'a>),
) {
    visit(sentence, rules, true, &wanted, &mut found);
}

/// As [`each_use`], but quicker, for counts that need no more of an argument than its head and its place. No argument
/// has a length, a definiteness, an animacy, a possessor or a case, and no token an auxiliary, a negation or a mood.
pub fn each_outline<'a>(
    sentence: &'a Sentence,
    rules: Rules,
    wanted: impl Fn(&str) -> bool,
    mut found: impl FnMut(VerbUse<'a>),
) {
    visit(sentence, rules, false, &wanted, &mut found);
}

fn visit<'a>(
    sentence: &'a Sentence,
    rules: Rules,
    is_described: bool,
    wanted: &dyn Fn(&str) -> bool,
    found: &mut dyn FnMut(VerbUse<'a>),
) {
    let is_english = sentence.is_english();
    let can_read = match rules {
        Rules::Syntax if is_english => Rules::best_for(sentence) == Rules::Syntax,
        Rules::Syntax => sentence.layer == Layer::Dependencies,
        Rules::Surface => is_english,
    };
    if !can_read {
        return;
    }
    let lemmas = lemmas::of_verbs(sentence);
    let verbs = || lemmas.iter().filter(|(verb, _)| lemmas::is_last_piece(sentence, *verb));
    if is_english && !verbs().any(|(_, lemma)| wanted(lemma)) {
        return;
    }
    let mut graph = graph::of(sentence, &lemmas, rules == Rules::Syntax);
    match rules {
        Rules::Syntax if is_english => english::repair(&mut graph),
        Rules::Syntax => universal::raise_light_verbs(&mut graph),
        Rules::Surface => {}
    }
    for &(verb, _) in verbs().filter(|(verb, _)| is_token(&graph, *verb, rules)) {
        let index = verb.index();
        let lemma = if is_english { graph.kept_lemma(index) } else { universal::lemma(&graph, index) };
        if wanted(&lemma) {
            let reading = match rules {
                Rules::Surface => surface::read(sentence, verb, &lemma),
                Rules::Syntax if is_english => english::read(&graph, index),
                Rules::Syntax => universal::read(&graph, index),
            };
            if !auxiliaries::is_stranded(sentence, verb, &lemma, &reading) {
                found(record(&graph, verb, lemma, rules, &reading, is_described));
            }
        }
    }
}

/// A token is no auxiliary. *Be* is one only in *there is*.
fn is_token(graph: &Graph<'_>, verb: Word<'_>, rules: Rules) -> bool {
    let index = verb.index();
    match graph.relation(index) {
        _ if rules == Rules::Surface => surface::is_token(graph.sentence, verb, graph.lemma(index)),
        Relation::Auxiliary { .. } | Relation::Copula => false,
        _ if graph.sentence.is_english() && graph.lemma(index) == "be" => {
            auxiliaries::is_existential(graph.sentence, index)
        }
        _ => !verb.marks().contains(Marks::AUX),
    }
}

fn record<'a>(
    graph: &Graph<'a>,
    verb: Word<'a>,
    lemma: Cow<'a, str>,
    rules: Rules,
    reading: &Reading,
    is_described: bool,
) -> VerbUse<'a> {
    let (index, english) = (verb.index(), graph.sentence.is_english());
    let particle = reading.first(Slot::Particle).and_then(|particle| particle.head);
    let particle = if english { particle } else { graph.child(index, Relation::Particle) };
    let in_name = words::is_participle(verb.tag()) && verb.marks().contains(Marks::TITLE);
    let phrase = |&(index, noun): &(usize, Option<usize>)| Phrase {
        preposition: graph.kept_form(index),
        index,
        noun: noun.map(|noun| graph.kept_lemma(noun)),
    };
    let group = if is_described { verb_group::of(graph, index, rules, reading) } else { Default::default() };
    VerbUse {
        index,
        form: verb.form(),
        lemma,
        tag: Some(graph.tag(index)).filter(|tag| tag.is_verb()).unwrap_or(verb.tag()),
        rules,
        english,
        language: graph.sentence.language(),
        voice: reading.voice,
        standing: if in_name { Standing::InName } else { reading.standing },
        valency: reading.valency(),
        arguments: describe::arguments(graph, index, reading, is_described),
        particle: particle.map(|particle| graph.kept_form(particle)),
        phrases: reading.phrases.iter().map(phrase).collect(),
        measure: reading.measure,
        progressive: reading.progressive,
        understands_subject: reading.understands_subject,
        auxiliary: group.auxiliary.map(|auxiliary| verb_group::lemma(graph, auxiliary, index, reading)),
        negated: group.is_negated,
        imperative: group.is_imperative,
        sense: None,
        promotes_object: (reading.fillers.iter())
            .any(|filler| (filler.slot, filler.position) == (Slot::Object, Position::PassiveSubject)),
    }
}
