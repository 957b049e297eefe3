//! The facts that only the extended features use: animacy, kinds of preposition and aspect.

use diathesis_sentence::Tag;
use diathesis_sentence::lemma::lower_case;
use diathesis_tuples::valency::{Argument, Slot, VerbUse};

use super::facts::{Facts, is_one_of};

/// Words of motion along a path, as preposition or as particle.
const PATHS: [&str; 17] = [
    "across", "along", "around", "round", "about", "through", "toward", "towards", "past", "over", "onto",
    "away", "back", "down", "off", "behind", "forward",
];
/// With the paths, the words of direction.
const GOALS_AND_SOURCES: [&str; 5] = ["to", "into", "from", "out", "up"];

fn is_animate(argument: &Argument<'_>) -> bool {
    argument.animate == Some(true)
}

/// The extended facts of a token that has the basic `facts`.
pub(super) fn cues(tuple: &VerbUse<'_>, facts: Facts) -> Facts {
    let subject = tuple.subject().filter(|_| facts.contains(Facts::SUBJECT));
    let object = tuple.object().filter(|_| facts.contains(Facts::ACTIVE));
    let pronoun_object = object.filter(|head| head.pronoun);
    let has_preposition = |list: &[&str]| tuple.preposition().is_some_and(|word| is_one_of(word, list));
    let has_either = |list: &[&str]| {
        has_preposition(list) || tuple.particle.as_deref().is_some_and(|word| is_one_of(word, list))
    };
    let is_topic = has_preposition(&["about", "of", "for"]);
    let is_path = has_either(&PATHS) && !is_topic;
    Facts::ANIMATE_SUBJECT.when(subject.is_some_and(is_animate))
        | Facts::INANIMATE_SUBJECT.when(subject.is_some_and(|head| !is_animate(head)))
        | Facts::IT_SUBJECT.when(subject.is_some_and(|head| is_one_of(head.form, &["it"])))
        | Facts::OBJECT.when(object.is_some())
        | Facts::ANIMATE_OBJECT.when(object.is_some_and(is_animate))
        | Facts::PRONOUN_OBJECT.when(pronoun_object.is_some())
        | Facts::REFLEXIVE_OBJECT
            .when(pronoun_object.is_some_and(|head| lower_case(head.form).contains("sel")))
        | Facts::PARTICLE.when(tuple.particle.is_some())
        | Facts::PREPOSITION.when(tuple.preposition().is_some())
        | Facts::DIRECTION.when(is_path || has_either(&GOALS_AND_SOURCES))
        | Facts::PATH.when(is_path)
        | Facts::LOCATION.when(has_preposition(&["in", "on", "at"]))
        | Facts::WITH.when(has_preposition(&["with"]))
        | Facts::BY.when(has_preposition(&["by"]))
        | Facts::TOPIC.when(is_topic)
        | Facts::VBN.when(tuple.tag == Tag::Vbn)
        | Facts::VBG.when(tuple.tag == Tag::Vbg)
        | Facts::BASE.when(tuple.tag == Tag::Vb)
        | Facts::PROGRESSIVE.when(tuple.progressive)
        | Facts::MEASURE.when(tuple.measure)
        | Facts::CLAUSAL.when(tuple.valency.has_clausal_complement())
        | Facts::ALONE.when(tuple.valency.has_only(&[Slot::Prepositional]) && tuple.preposition().is_none())
}
