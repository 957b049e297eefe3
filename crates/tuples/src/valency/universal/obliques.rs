//! Which prepositional phrases are arguments, where the parse does not say.
//!
//! A language with a parser has a table in `obliques/`, written by a language model from its knowledge of the
//! language. Each line has some prepositions, a colon, and the verbs that govern them. In place of verbs, `*` says
//! that the prepositions bring in an argument of any verb, unless the phrase stands where a setting would. A
//! preposition may ask for a case, as `in:Acc` does. Two lines are of another kind: `settings` has the nouns of time
//! and of set phrases, and `objects` the prepositions that no object has, whatever its label.

use std::sync::OnceLock;

use diathesis_sentence::{Language, Relation, Tag};
use rustc_hash::{FxHashMap, FxHashSet};

use super::predicates::with_particle;
use crate::valency::graph::{Function, Graph};
use crate::valency::word_set::{WordSet, any_of};

/// Cases that do the work of an adposition.
const SEMANTIC_CASES: WordSet =
    any_of!("Ela Ill All Abl Lat Del Sbl Sub Spl Sbe Ter Tra Com Ben Cau Per Add Abe");
/// Cases that do so where the treebank does not call their noun an object.
const OBLIQUE_CASES: WordSet = any_of!("Dat Ins");
/// Cases of rest in a place, a time or a state.
const STATIC_CASES: WordSet = any_of!("Loc Ine Ade Sup Ess Tem");

#[derive(Default)]
struct Table {
    /// By verb, its prepositions, each with its case or with none.
    governed: FxHashMap<&'static str, Vec<(&'static str, &'static str)>>,
    settings: FxHashSet<&'static str>,
    objects: FxHashSet<&'static str>,
}

impl Table {
    fn of(graph: &Graph<'_>) -> Option<&'static Self> {
        static READ: [OnceLock<Table>; Language::ALL.len()] = [const { OnceLock::new() }; _];
        let language = graph.sentence.language()?;
        let text = match language {
            Language::English => return None,
            Language::German => include_str!("obliques/de.txt"),
            Language::Spanish => include_str!("obliques/es.txt"),
            Language::French => include_str!("obliques/fr.txt"),
            Language::Italian => include_str!("obliques/it.txt"),
            Language::Dutch => include_str!("obliques/nl.txt"),
            Language::Portuguese => include_str!("obliques/pt.txt"),
            Language::Swedish => include_str!("obliques/sv.txt"),
        };
        Some(READ[language as usize].get_or_init(|| Self::read(text)))
    }

    /// An indented line goes on with the one above.
    fn read(text: &'static str) -> Self {
        let (mut table, mut heading) = (Self::default(), "");
        for mut line in text.lines().filter(|line| !line.starts_with('#')) {
            (heading, line) = line.split_once(" : ").unwrap_or((heading, line));
            let prepositions = || heading.split(' ').map(|word| word.split_once(':').unwrap_or((word, "")));
            for word in line.split_whitespace() {
                match heading {
                    "settings" => _ = table.settings.insert(word),
                    "objects" => _ = table.objects.insert(word),
                    _ => table.governed.entry(word).or_default().extend(prepositions()),
                }
            }
        }
        table
    }

    fn has_argument(&self, graph: &Graph<'_>, verb: usize, preposition: usize, noun: usize) -> bool {
        let determiners = graph.children(noun).filter(|&child| graph.relation(child) == Relation::Determiner);
        let case = determiners.chain([preposition, noun]).find_map(|word| graph.feature(word, "Case"));
        let governs = |prepositions: &Vec<(&str, &str)>| {
            prepositions.iter().any(|&(wanted, wanted_case)| {
                wanted == graph.lemma(preposition) && (wanted_case.is_empty() || Some(wanted_case) == case)
            })
        };
        // A verb that is not listed with its particle goes by what is listed without it.
        let of_verb =
            self.governed.get(&*with_particle(graph, verb)).or_else(|| self.governed.get(graph.lemma(verb)));
        let is_set_off = || graph.form(graph.start(preposition).wrapping_sub(1)) == ",";
        let is_usual = || {
            self.governed.get("*").is_some_and(governs)
                && !is_set_off()
                && !opens_clause(graph, verb, preposition, noun)
        };
        let is_setting = self.settings.contains(graph.lemma(noun)) || is_year(graph.form(noun));
        !is_setting
            && !graph.has(preposition, Relation::Fixed)
            && (of_verb.is_some_and(governs) || is_usual())
    }
}

/// Whether a phrase is an argument. A noun whose case stands for a preposition is its own `preposition`.
pub(super) fn is_argument(graph: &Graph<'_>, verb: usize, preposition: usize, noun: usize) -> bool {
    match (graph.function(preposition), Table::of(graph)) {
        (Function::Argument, _) => true,
        (Function::Adjunct | Function::Closed, _) => false,
        (Function::Unknown, Some(table)) => table.has_argument(graph, verb, preposition, noun),
        (Function::Unknown, None) => !looks_like_setting(graph, verb, preposition, noun),
    }
}

/// The preposition that shows a word which is labelled as an object to be none: *gostar de música*.
pub(super) fn preposition_of_object(graph: &Graph<'_>, object: usize) -> Option<usize> {
    let preposition = graph.child(object, Relation::Case)?;
    let is_governed = Table::of(graph)?.objects.contains(graph.lemma(preposition));
    (is_governed && !graph.has(preposition, Relation::Fixed)).then_some(preposition)
}

/// Whether the case of a noun without an adposition makes a `PP` of it, as that of *kahvista* does.
pub(super) fn stands_for_phrase(graph: &Graph<'_>, noun: usize) -> bool {
    graph.feature(noun, "Case").is_some_and(|case| {
        SEMANTIC_CASES.has(case)
            || STATIC_CASES.has(case)
            || (OBLIQUE_CASES.has(case) && graph.function(noun) != Function::Argument)
    })
}

/// Without a table, every oblique counts but those that look like dates or settings, or stand beside a marked argument.
fn looks_like_setting(graph: &Graph<'_>, verb: usize, preposition: usize, noun: usize) -> bool {
    let is_marked = |word: usize| {
        graph.function(word) == Function::Argument
            && (graph.is_preposition(word) || stands_for_phrase(graph, word))
    };
    let is_number = |word: usize| {
        graph.tag(word) == Tag::Cd || graph.form(word).starts_with(|first: char| first.is_ascii_digit())
    };
    is_number(noun)
        || graph.children(noun).any(is_number)
        || opens_clause(graph, verb, preposition, noun)
        || graph.feature(noun, "Case").is_some_and(|case| STATIC_CASES.has(case))
        || graph.children(verb).any(is_marked)
}

/// Where the subject is left out and the verb comes last, an argument may come first too.
fn opens_clause(graph: &Graph<'_>, verb: usize, preposition: usize, noun: usize) -> bool {
    let is_after = |child: usize| {
        child > verb
            && (graph.is_preposition(child)
                || matches!(graph.relation(child), Relation::Object | Relation::OpenClause))
    };
    noun < verb
        && (graph.find(verb, Relation::is_subject).is_some() || graph.children(verb).any(is_after))
        && graph.children(verb).find(|&child| !graph.tag(child).is_punctuation()) == Some(preposition)
}

fn is_year(form: &str) -> bool {
    form.len() == 4 && form.bytes().all(|digit| digit.is_ascii_digit())
}
