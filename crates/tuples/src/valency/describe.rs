//! What is said of each argument: its length, its kind and its place.

use std::borrow::Cow;

use diathesis_sentence::{Language, Relation, Tag, Upos};
use smallvec::SmallVec;

use super::argument::Argument;
use super::english;
use super::graph::Graph;
use super::groups::group_start;
use super::reading::{Filler, Reading};
use super::slot::Slot;
use super::words::{self, REACH};

pub(super) fn arguments<'a>(
    graph: &Graph<'a>,
    verb: usize,
    reading: &Reading,
    is_described: bool,
) -> Vec<Argument<'a>> {
    let describe = |&filler: &Filler| argument(graph, verb, reading, filler, is_described);
    let mut fillers = SmallVec::<[_; 4]>::from_slice(&reading.fillers);
    fillers.sort_by_key(|filler| filler.head);
    let mut arguments = Vec::with_capacity(fillers.len());
    arguments.extend(fillers.iter().filter_map(describe));
    let before = arguments.partition_point(|argument| argument.head < verb);
    for (place, argument) in arguments.iter_mut().enumerate() {
        argument.order = place as i32 - before as i32 + i32::from(place >= before);
    }
    arguments
}

fn argument<'a>(
    graph: &Graph<'a>,
    verb: usize,
    reading: &Reading,
    filler: Filler,
    is_described: bool,
) -> Option<Argument<'a>> {
    let (head, is_english) = (filler.head?, graph.sentence.is_english());
    let word = graph.word(head)?;
    let is_nominal =
        matches!(filler.slot, Slot::Subject | Slot::Object | Slot::Prepositional | Slot::Reflexive)
            && !graph.tag(head).is_verb()
            && filler.preposition != Some(head);
    let pronoun = is_nominal
        && if is_english {
            english::is_pronoun(graph, head)
        } else {
            word.morphology().upos == Some(Upos::Pron)
        };
    let is_nominal = is_nominal && is_described;
    let definite =
        || if is_english { Some(english::is_definite(graph, head)) } else { is_definite(graph, head) };
    let case = |word: usize| graph.feature(word, "Case");
    let marked_case =
        || graph.child(head, Relation::Determiner).into_iter().chain(filler.preposition).find_map(case);
    Some(Argument {
        slot: filler.slot,
        role: filler.role,
        position: filler.position,
        preposition: match filler.preposition {
            Some(first) => Some(preposition(graph, first)),
            None if filler.slot == Slot::Prepositional => case(head).map(Cow::Borrowed),
            None => None,
        },
        head,
        form: words::host(word),
        tag: graph.tag(head),
        lemma: match (graph.form(head), graph.lemma(head)) {
            // spaCy's lemmatiser prefers the rare words of which these are irregular plurals.
            ("taxes", "taxis") => "tax".into(),
            ("motives", "motif") => "motive".into(),
            _ => graph.kept_lemma(head),
        },
        words: if is_described { length(graph, head, verb, reading) } else { 0 },
        pronoun,
        definite: is_nominal.then(definite).flatten(),
        animate: (is_nominal && is_english).then(|| english::is_animate(graph, head)),
        possessor: is_nominal && has_possessor(graph, head),
        case: is_nominal
            .then(|| filler.pronoun.map_or_else(|| case(head).or_else(marked_case), case))
            .flatten(),
        order: 0,
        semantic_role: None,
    })
}

fn preposition<'a>(graph: &Graph<'a>, first: usize) -> Cow<'a, str> {
    let with_fixed = |word| {
        std::iter::once(word)
            .chain(graph.children(word).filter(|&child| graph.relation(child) == Relation::Fixed))
    };
    let words: SmallVec<[_; 4]> = graph.preposition_words(first).flat_map(with_fixed).collect();
    match words[..] {
        // Outside English, *zum* and *d'* are forms of *zu* and *de*.
        [only] if graph.sentence.language().is_some_and(|known| known != Language::English) => {
            graph.kept_lemma(only)
        }
        [only] => graph.kept_form(only),
        _ => Cow::Owned(words.iter().map(|&word| graph.form(word)).collect::<Vec<_>>().join(" ")),
    }
}

/// The words under a head, without other arguments and the verb's own clause: one for *butter* in *butter that she melted*.
fn length(graph: &Graph<'_>, head: usize, verb: usize, reading: &Reading) -> usize {
    let is_word = |word: usize| !graph.tag(word).is_punctuation() && graph.tag(word) != Tag::Pos;
    if graph.children(head).next().is_none() {
        return 1;
    }
    let own_clause =
        std::iter::once(verb).chain(graph.ancestors(verb)).find(|&word| graph.head(word) == Some(head));
    let is_apart =
        |word| Some(word) == own_clause || reading.fillers.iter().any(|filler| filler.head == Some(word));
    let (mut waiting, mut words) = (SmallVec::<[_; 16]>::from_slice(&[head]), 0);
    for _ in 0..25 * REACH {
        let Some(word) = waiting.pop() else { break };
        words += usize::from(is_word(word));
        waiting.extend(graph.children(word).filter(|&child| !is_apart(child)));
    }
    words.max(1)
}

fn has_possessor(graph: &Graph<'_>, head: usize) -> bool {
    let is_possessive = |word: usize| matches!(graph.tag(word), Tag::PrpPoss | Tag::Pos);
    let is_possessor = |child: usize| match graph.relation(child) {
        Relation::Possessor => true,
        Relation::Determiner => graph.tag(child) == Tag::PrpPoss || graph.feature(child, "Poss").is_some(),
        _ => false,
    };
    // Tags alone give no word a head.
    graph.children(head).any(is_possessor)
        || (graph.head(head).is_none() && (group_start(graph.sentence, head)..head).any(is_possessive))
}

fn is_definite(graph: &Graph<'_>, head: usize) -> Option<bool> {
    let determiners = graph.children(head).filter(|&child| graph.relation(child) == Relation::Determiner);
    let of_word = |word: usize| match (graph.feature(word, "Definite"), graph.feature(word, "PronType")) {
        (Some("Def" | "Cons"), _) | (None, Some("Prs" | "Dem")) => Some(true),
        (Some("Ind"), _) | (None, Some("Ind" | "Neg")) => Some(false),
        _ => None,
    };
    let is_named =
        graph.word(head)?.morphology().upos == Some(Upos::Propn) || graph.has(head, Relation::Possessor);
    determiners.chain([head]).find_map(of_word).or(is_named.then_some(true))
}
