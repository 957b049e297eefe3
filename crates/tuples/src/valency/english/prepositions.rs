//! Which prepositional phrases are arguments.
//!
//! Each phrase gets points: the lexicon's evidence that the verb selects its preposition, and more or fewer for the
//! preposition itself, its noun and its place.

use diathesis_sentence::{Relation, Tag};
use smallvec::SmallVec;

use super::{clauses, gaps, nominals};
use crate::valency::argument::Position;
use crate::valency::graph::{Function, Graph};
use crate::valency::lexicon::{Class, Frames, Verb};
use crate::valency::reading::{Filler, Reading};
use crate::valency::slot::Slot;
use crate::valency::word_set::{WordSet, any_of};

/// The points that make a phrase an argument.
const ENOUGH: i32 = 5;

/// Adds the arguments among the phrases that follow `owner`, which is the verb or shares them with it.
pub(super) fn add(graph: &Graph<'_>, verb: usize, owner: usize, reading: &mut Reading) {
    let entry = graph.entry(verb);
    let mut candidates = SmallVec::<[_; 2]>::new();
    // The path of *one's way* is the verb's, wherever a parse has put it.
    let way =
        reading.first(Slot::Object).and_then(|object| object.head).filter(|&head| is_ones_way(graph, head));
    let path = way.into_iter().flat_map(|way| graph.children(way)).filter(|&word| graph.form(word) != "of");
    for preposition in graph.children(owner).chain(path) {
        let Relation::Preposition { agent } = graph.relation(preposition) else { continue };
        let object = graph.preposition_object(preposition);
        reading.phrases.push((preposition, object));
        if reading.fillers.iter().any(|filler| filler.preposition == Some(preposition)) {
            continue;
        }
        let (noun, position) = match object {
            Some(noun) => (noun, if owner == verb { Position::InPlace } else { Position::Shared }),
            None => (
                gaps::antecedent(graph, verb).map_or(preposition, |antecedent| antecedent.head),
                Position::Gap,
            ),
        };
        let could_be_agent = || {
            graph.form(preposition) == "by"
                && graph.function(preposition) == Function::Unknown
                && !graph.tag(noun).is_verb()
                && !nominals::is_time(graph, noun)
        };
        if reading.is_passive() && (agent || could_be_agent()) && !is_extent(graph, preposition, noun) {
            let spoken = Some(noun).filter(|&noun| noun != preposition);
            reading.add(Filler::new(Slot::Subject, spoken).at(Position::Agent).after(preposition));
            continue;
        }
        let points = points(graph, entry, owner, preposition, reading);
        // What a verb shares must suit it well.
        if points >= ENOUGH + 3 * i32::from(owner != verb) {
            candidates.push((points, Filler::new(Slot::Prepositional, noun).at(position).after(preposition)));
        }
    }
    candidates.sort_by_key(|&(points, _)| -points);
    for (points, filler) in candidates {
        let form = |filler: Filler| filler.preposition.map_or("", |preposition| graph.form(preposition));
        let fits = reading.first(Slot::Prepositional).is_none_or(|best| {
            let is_pair = form(filler) == "to" || matches!((form(best), form(filler)), ("to", "from" | "by"));
            form(best) != form(filler) && (is_pair || points >= ENOUGH + 3)
        });
        if fits {
            reading.add(filler);
        }
    }
}

/// The points of a phrase. Of those that fall short of [`ENOUGH`], the number is not worked out in full.
fn points(graph: &Graph<'_>, entry: &Verb, verb: usize, preposition: usize, reading: &Reading) -> i32 {
    let form = graph.form(preposition);
    let noun = graph.preposition_object(preposition);
    match graph.function(preposition) {
        Function::Argument if form != "for" || !graph.is_automatic => return 3 * ENOUGH,
        Function::Adjunct if !entry.often_takes(Frames::PLACE) => return 0,
        _ => {}
    }
    let object = reading.first(Slot::Object);
    let has_object = object.is_some();
    let evidence = entry.evidence(form).map(i32::from);
    let lexical = evidence[usize::from(has_object)].max(evidence[usize::from(!has_object)] - 5);
    let is_idiom = object
        .and_then(|object| object.head)
        .is_some_and(|object| entry.selects_after(graph.lemma(object), form));
    let key = graph.key(preposition);
    let is = |forms: WordSet| forms.has_key(key);
    let is_path =
        is(any_of!("to from towards toward through across along out off up down past over around round"));
    let is_place = is(any_of!("in on at upon under inside behind beside near between against over"));
    let suits = (is_path && entry.takes(Frames::PATH)) || (is_place && entry.takes(Frames::PLACE));
    let is_between = |child: usize| {
        verb < child
            && child < preposition
            && !matches!(graph.relation(child), Relation::Object | Relation::Particle | Relation::Adverb)
    };
    let is_first = !graph.children(verb).any(is_between);
    let class = || noun.map(|noun| nominals::class(graph, noun));
    let is_goal = || {
        !has_object
            || (is_first && !reading.is_passive())
            || noun.is_some_and(|noun| nominals::is_recipient(graph, noun))
    };
    let of_preposition = if is(any_of!("into onto of")) || (is(any_of!("to")) && is_goal()) {
        5
    } else if is(any_of!("to towards toward")) {
        3
    } else if is(any_of!("from about against out off between")) {
        2
    } else if is(any_of!("as with")) {
        0
    } else {
        -1
    };
    let gains = [
        (is_idiom, 9),
        // *Elbow one's way through the crowd*.
        (
            (is_path || is_place)
                && object.and_then(|object| object.head).is_some_and(|head| is_ones_way(graph, head)),
            12,
        ),
        // A beneficiary that could as well be a first object.
        (is(any_of!("for")) && has_object && entry.takes(Frames::FOR) && class() == Some(Class::Animate), 6),
        (suits && (!is_place || has_object), 3),
        // A verb without an object leans on the phrase next to it.
        (
            !has_object
                && is_first
                && (lexical > if is_place { 1 } else { 0 }
                    || (suits && !is_place)
                    || is(any_of!("with between"))),
            3,
        ),
        (
            is_place
                && is_first
                && entry.often_takes(Frames::PLACE)
                && has_object == (entry.transitivity() >= 5),
            6,
        ),
        (noun.is_some_and(|noun| is_extent(graph, preposition, noun)), 6),
        (noun.is_none(), 3),
        // *Come up with*, *run out of*.
        (!has_object && follows_particle(graph, verb, preposition), 5),
    ];
    let most = lexical + of_preposition + sum(&gains);
    if most < ENOUGH {
        return most;
    }
    // Of the phrases before a verb, only one that opens a relative clause or a question can be an argument.
    // In *in which you happen to live*, it is the inner verb's.
    let is_relative = noun.is_some_and(|noun| clauses::is_wh_word(graph, graph.start(noun)));
    let is_compound = graph.has(preposition, Relation::Fixed)
        || matches!((form, graph.form(preposition + 1)), ("as", "to" | "of" | "for") | ("along", "with"));
    if (preposition < verb && (!is_relative || (lexical < 7 && reading.has_any(Slot::is_open_clause))))
        || is_compound
        || graph.lemma(verb) == "be"
        || noun.is_some_and(|noun| {
            is_adverbial(graph, form, noun)
                || (matches!(form, "at" | "from")
                    && is_hour(graph, noun)
                    && (form == "at" || graph.tag(noun) != Tag::Cd))
        })
        || (form == "at" && graph.is(preposition + 1, any_of!("once")))
    {
        return 0;
    }
    let follows_clause = reading.fillers.iter().any(|filler| {
        (filler.slot.is_clause() || filler.slot.is_open_clause() || filler.slot == Slot::Predicate)
            && filler.head.is_some_and(|head| verb < head && head < preposition)
    });
    let losses = [
        // *Thank you for your time* names no time.
        (
            noun.is_some_and(|noun| {
                nominals::is_time(graph, noun) && (is_place || !graph.has(noun, Relation::Possessor))
            }),
            -8,
        ),
        (
            matches!(form, "in" | "at") && !entry.often_takes(Frames::PLACE) && class() == Some(Class::Place),
            -4,
        ),
        (preposition > verb && graph.follows(preposition, Tag::Comma), -5),
        (!is_first, -2),
        (follows_clause, -5),
        (reading.count(Slot::Object) > 1, -5),
    ];
    most + sum(&losses)
}

fn sum(points: &[(bool, i32)]) -> i32 {
    points.iter().map(|&(holds, points)| i32::from(holds) * points).sum()
}

/// Whether a preposition makes a phrasal verb with the particle before it.
fn follows_particle(graph: &Graph<'_>, verb: usize, preposition: usize) -> bool {
    preposition == verb + 2
        && graph.is(verb + 1, any_of!("up out on down away through forward off in"))
        && graph.is(preposition, any_of!("with of to on for from against"))
}

fn is_ones_way(graph: &Graph<'_>, head: usize) -> bool {
    graph.is(head, any_of!("way")) && graph.children(head).any(|child| graph.tag(child) == Tag::PrpPoss)
}

/// *At noon*, *at six*, *at five o'clock*; not *at the years ahead* or *at six pictures*.
fn is_hour(graph: &Graph<'_>, noun: usize) -> bool {
    let is_alone = graph.children(noun).next().is_none();
    let is_clock = graph.tag(noun) == Tag::Cd && graph.form(noun).contains(':');
    is_clock
        || graph.is(noun, any_of!("o'clock am pm a.m. p.m."))
        || (is_alone && graph.is(noun, any_of!("two three four five six seven eight nine ten eleven twelve")))
        || (is_alone && graph.tag(noun).is_noun() && nominals::is_time(graph, noun))
}

/// *By five metres*.
fn is_extent(graph: &Graph<'_>, preposition: usize, noun: usize) -> bool {
    graph.is(preposition, any_of!("by"))
        && nominals::is_amount(graph, noun)
        && !nominals::is_time(graph, noun)
        && !nominals::is_animate(graph, noun)
}

/// Whether a noun makes an adverbial of this preposition's phrase, whatever the verb.
pub(super) fn is_adverbial(graph: &Graph<'_>, preposition: &str, noun: usize) -> bool {
    let nouns = match preposition {
        "as" => any_of!("result consequence whole rule matter possible well such"),
        "at" => {
            any_of!("all least most best last first once present length rate pace speed stage expense cost")
        }
        "for" => any_of!("example instance reason sake while good part"),
        "from" => any_of!("perspective viewpoint standpoint outset"),
        "in" => any_of!(
            "fact addition order general particular turn case way manner fashion respect regard sense effect part practice \
         principle accordance response relation term spite view absence event end course light short conjunction line \
         exchange return favour favor detail advance circumstance"
        ),
        "of" => any_of!("course"),
        "on" => any_of!("basis behalf average occasion hand whole scale own account condition"),
        "to" => any_of!("extent degree date surprise"),
        "with" => any_of!(
            "regard respect view exception aim ease care help difficulty speed force haste caution enthusiasm"
        ),
        "under" => any_of!("circumstance condition"),
        _ => return false,
    };
    // *At all* is one, but not *at all of them*.
    let is_part = || !graph.tag(noun).is_noun() && graph.form(noun + 1) == "of";
    (graph.lemma_is(noun, nouns) || graph.is(noun, nouns)) && !is_part()
}
