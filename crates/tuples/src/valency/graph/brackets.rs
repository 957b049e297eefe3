//! Penn brackets as dependencies. Function tags and traces are used where the treebank has them.

use diathesis_sentence::{Relation, Tag};

use super::constituents::{Child, Tree};
use super::tree::{Function, Graph, Trace};
use crate::valency::auxiliaries::{self, Auxiliary};
use crate::valency::words::is_participle;

const ADVERBIAL: [&str; 7] = ["ADV", "TMP", "EXT", "LOC", "MNR", "PRP", "VOC"];

/// A word or phrase under a constituent, with its head. An empty element has none.
#[derive(Clone, Copy)]
struct Part<'a> {
    node: Option<usize>,
    /// The phrase's category; empty for a word.
    category: &'a str,
    head: Option<usize>,
}

struct Conversion<'a, 'b> {
    graph: &'b mut Graph<'a>,
    tree: &'b Tree<'a>,
    heads: Vec<Option<usize>>,
}

pub(super) fn fill(graph: &mut Graph<'_>) {
    let tree = &Tree::new(graph.sentence);
    let nodes = &tree.sentence.constituents;
    graph.has_traces = nodes.iter().any(|node| node.empty_element);
    let is_tagged = |node| {
        ["SBJ", "PRD", "CLR"].iter().chain(&ADVERBIAL).any(|function| tree.has_function(node, &[function]))
    };
    graph.lacks_functions = !(0..nodes.len()).any(is_tagged);
    let mut conversion = Conversion { graph, tree, heads: vec![None; nodes.len()] };
    // Nodes are in preorder, so each comes before all that it holds.
    (0..nodes.len()).rev().for_each(|node| conversion.convert(node));
}

impl<'a> Conversion<'a, '_> {
    fn convert(&mut self, node: usize) {
        let part = |child| match child {
            Child::Word(word) => Part { node: None, category: "", head: Some(word.index()) },
            Child::Node(node) => {
                Part { node: Some(node), category: self.tree.category(node), head: self.heads[node] }
            }
        };
        let parts: Vec<_> = self.tree.children(node).map(part).collect();
        let category = self.tree.category(node);
        let Some(main) = self.main_part(node, category, &parts) else { return };
        let Some(head) = parts[main].head else { return };
        self.heads[node] = Some(head);
        let is_verbal = matches!(category, "VP" | "S" | "SQ" | "SINV" | "SBAR" | "SBARQ" | "RRC" | "PRN");
        // Of coordinated verbs, the latest takes what follows.
        let mut owner = head;
        for (place, &part) in parts.iter().enumerate().filter(|&(place, _)| place != main) {
            let Some(word) = part.head else {
                self.note_trace(owner, category, part);
                continue;
            };
            let is_joined =
                || parts[main.min(place)..place].iter().any(|&before| self.tag(before) == Some(Tag::Cc));
            let is_twin = place > main
                && part.category == parts[main].category
                && (part.node.is_some() || self.graph.tag(word).is_verb() == self.graph.tag(head).is_verb());
            let relation = match self.tag(part) {
                Some(tag) if tag.is_punctuation() => Relation::Punctuation,
                Some(Tag::Cc) => Relation::Coordinator,
                _ if part.category == "PRN" && self.graph.tag(word).is_verb() => Relation::Parataxis,
                _ if is_twin && is_verbal && !self.has(part, &ADVERBIAL) => Relation::Conjunct,
                _ if is_twin && is_joined() => Relation::Conjunct,
                _ if part.category == "UCP" && self.graph.tag(word) == Tag::In => {
                    Relation::Preposition { agent: false }
                }
                _ if category == "VP" => self.in_verb_phrase(owner, part, word),
                _ if is_verbal => self.in_clause(head, category, &parts[place..], word),
                _ if matches!(category, "PP" | "WHPP") && place > main => match part.category {
                    "PP" => Relation::Preposition { agent: false },
                    "S" | "SBAR" | "VP" => Relation::PrepositionClause,
                    _ => Relation::PrepositionObject,
                },
                // A relative clause has a noun phrase as its sister. In *the fact that she left*, the noun itself is.
                _ if (parts[main].category, part.category) == ("NP", "SBAR")
                    && self.graph.form(self.graph.start(word)) == "that" =>
                {
                    Relation::RelativeClause
                }
                _ => self.in_noun_phrase(head, part, word),
            };
            self.graph.attach(word, owner, relation);
            if relation == Relation::Conjunct && part.node.is_none() && is_verbal {
                owner = word;
            }
            if relation == Relation::Conjunct && part.node.is_some() {
                self.graph.set_function(word, Function::Closed);
            } else if self.has(part, &["CLR", "DTV", "PUT", "DIR"]) {
                self.graph.set_function(word, Function::Argument);
            } else if self.has(part, &ADVERBIAL) && !self.has(part, &["PRD"]) {
                self.graph.set_function(word, Function::Adjunct);
            }
        }
    }

    fn tag(&self, part: Part<'_>) -> Option<Tag> {
        part.head.filter(|_| part.node.is_none()).map(|word| self.graph.tag(word))
    }

    fn has(&self, part: Part<'_>, functions: &[&str]) -> bool {
        part.node.is_some_and(|node| self.tree.has_function(node, functions))
    }

    fn auxiliary(&self, word: usize) -> Option<Auxiliary> {
        match (self.graph.tag(word), self.graph.lemma(word)) {
            (Tag::To, _) => Some(Auxiliary::Other),
            (_, "get") => Some(Auxiliary::Be),
            _ => Auxiliary::of(self.graph.sentence, self.graph.word(word)?),
        }
    }

    /// The place of the part that gives the constituent its head.
    fn main_part(&self, node: usize, category: &str, parts: &[Part<'_>]) -> Option<usize> {
        let phrase = |categories: &[&str]| {
            parts.iter().position(|part| {
                part.head.is_some()
                    && categories.contains(&part.category)
                    && !self.has(*part, &["TPC", "SBJ", "ADV"])
            })
        };
        let word =
            |wanted: fn(Tag) -> bool| parts.iter().position(|&part| self.tag(part).is_some_and(wanted));
        let is_content =
            |part: &Part<'_>| part.head.is_some() && !self.tag(*part).is_some_and(Tag::is_punctuation);
        let found = match category {
            "VP" => {
                // An auxiliary has a verb phrase as its sister, or a participle, as in `(VP has melted)`.
                let is_lexical = |place: usize| {
                    let mut later = parts[place + 1..].iter().filter_map(|&part| self.tag(part));
                    let is_flat = later.find(|tag| !tag.is_adverb()).is_some_and(is_participle);
                    parts[place].head.is_some_and(|verb| self.auxiliary(verb).is_none())
                        || (phrase(&["VP"]).is_none() && !is_flat)
                };
                let is_verb = |place: usize| self.tag(parts[place]).is_some_and(Tag::is_verb);
                (0..parts.len())
                    .find(|&place| is_verb(place) && is_lexical(place))
                    .or_else(|| phrase(&["VP"]))
            }
            "S" | "SQ" | "SINV" | "RRC" | "PRN" => phrase(&["VP"])
                .or_else(|| word(Tag::is_verb))
                .or_else(|| parts.iter().position(|&part| part.head.is_some() && self.has(part, &["PRD"])))
                .or_else(|| phrase(&["S", "SINV", "SQ", "ADJP"]))
                .or_else(|| parts.iter().rposition(is_content)),
            "SBAR" | "SBARQ" => phrase(&["S", "SQ", "SINV", "SBAR", "FRAG"]),
            "PP" | "WHPP" => word(|tag| matches!(tag, Tag::In | Tag::To | Tag::Vbg | Tag::Vbn | Tag::Rp))
                .or_else(|| phrase(&["PP"])),
            "ADJP" | "WHADJP" => word(|tag| tag.is_adjective() || tag.is_verb()),
            "ADVP" => word(Tag::is_adverb),
            "UCP" => phrase(&["PP"]),
            "NP" | "NX" | "NML" | "WHNP" | "QP" => {
                let head = self.tree.head(node).map(|word| word.index());
                let direct = parts.iter().position(|part| part.head.is_some() && part.head == head);
                direct
                    .or_else(|| phrase(&["NP", "NX", "WHNP"]))
                    .or_else(|| parts.iter().rposition(is_content))
            }
            _ => None,
        };
        found.or_else(|| parts.iter().position(is_content))
    }

    fn note_trace(&mut self, head: usize, category: &str, part: Part<'_>) {
        let Some(node) = part.node.filter(|_| category == "VP" && !self.has(part, &ADVERBIAL)) else {
            return;
        };
        let Some(trace) = self.tree.trace(node) else { return };
        let is_passive = trace == "*" || trace.starts_with("*-");
        let is_moved = ["*T*", "*RNR*", "*ICH*"].iter().any(|kind| trace.starts_with(kind));
        match part.category {
            "NP" if is_passive => self.graph.add_trace(head, Trace::Passive),
            "NP" if is_moved && !self.has(part, &["PRD"]) => {
                self.graph.add_trace(head, Trace::Object(self.tree.head(node).map(|word| word.index())));
            }
            "S" | "SBAR" | "SQ" | "SBARQ" if trace == "0" || trace.starts_with("*T*") => {
                self.graph.add_trace(head, Trace::Clause);
            }
            _ => {}
        }
    }

    /// The relation of a word that stands beside a verb or its phrase.
    fn beside_verb(&self, verb: usize, word: usize) -> Relation {
        match (self.graph.tag(word), self.auxiliary(word)) {
            (Tag::Rp, _) => Relation::Particle,
            (_, Some(auxiliary)) => {
                let is_closest = !self
                    .graph
                    .children(verb)
                    .any(|child| matches!(self.graph.relation(child), Relation::Auxiliary { .. }));
                let of_participle = || {
                    let (auxiliary, verb) = (self.graph.word(word)?, self.graph.word(verb)?);
                    auxiliaries::of_participle(self.graph.sentence, auxiliary, verb)
                };
                let is_be = of_participle().unwrap_or(auxiliary) == Auxiliary::Be;
                Relation::Auxiliary {
                    passive: is_closest && is_be && matches!(self.graph.tag(verb), Tag::Vbn | Tag::Vbd),
                }
            }
            (Tag::In | Tag::Dt, _) => Relation::Mark,
            _ => Relation::Adverb,
        }
    }

    fn in_verb_phrase(&self, verb: usize, part: Part<'_>, word: usize) -> Relation {
        let is_adverbial = self.has(part, &ADVERBIAL) && !self.has(part, &["CLR", "PRD"]);
        let has_subject = self.graph.find(word, Relation::is_subject).is_some();
        match part.category {
            "" => self.beside_verb(verb, word),
            "PRT" => Relation::Particle,
            "PP" => {
                let is_agent = |node| self.tree.has_function(node, &["LGS"]);
                Relation::Preposition {
                    agent: part
                        .node
                        .is_some_and(|node| is_agent(node) || self.tree.nodes(node).any(is_agent)),
                }
            }
            "NP" if is_adverbial => Relation::Measure,
            "NP" if self.has(part, &["PRD"]) => Relation::Attribute,
            "NP" => Relation::Object,
            "S" | "SBAR" | "ADJP" if is_adverbial => Relation::AdverbialClause,
            // The treebank marks purposes and results so: *priced to yield 7%*.
            "S" if self.has(part, &["CLR"]) && !has_subject && self.graph.tag(word) == Tag::Vb => {
                Relation::AdverbialClause
            }
            "ADJP" => Relation::AdjectiveComplement,
            "S" | "VP" if !has_subject => Relation::OpenClause,
            "S" | "SBAR" | "SBARQ" | "SQ" | "SINV" => Relation::Clause,
            "ADVP" => Relation::Adverb,
            _ => Relation::Other,
        }
    }

    /// The relation of the first of `parts`, which are what remains of a clause.
    fn in_clause(&self, head: usize, category: &str, parts: &[Part<'_>], word: usize) -> Relation {
        let part = parts[0];
        let is_last_before = || {
            let before = parts[1..].iter().take_while(|later| later.head != Some(head));
            before.into_iter().all(|later| later.category != "NP" || self.has(*later, &ADVERBIAL))
        };
        match part.category {
            "" if category == "SBAR" => Relation::Mark,
            "" => self.beside_verb(head, word),
            "NP" if self.graph.tag(word) == Tag::Ex => Relation::Expletive,
            "NP" if self.has(part, &["SBJ"]) => Relation::Subject { passive: false },
            "S" | "SBAR" if self.has(part, &["SBJ"]) => Relation::ClausalSubject { passive: false },
            "NP" if self.has(part, &ADVERBIAL) || self.has(part, &["TPC"]) => Relation::Measure,
            "NP" if is_last_before() => Relation::Subject { passive: false },
            "WHNP" => self.of_question_word(head),
            "PP" | "WHPP" => Relation::Preposition { agent: false },
            "S" | "SQ" | "SBARQ" | "SINV" if self.has(part, &["TPC"]) || !self.has(part, &ADVERBIAL) => {
                Relation::Clause
            }
            "S" | "SBAR" => Relation::AdverbialClause,
            "ADVP" | "WHADVP" => Relation::Adverb,
            _ => Relation::Other,
        }
    }

    /// A fronted *wh*-phrase is the subject of a finite clause that has none. Else the rules look for its gap.
    fn of_question_word(&self, verb: usize) -> Relation {
        let is_infinitive =
            self.graph.children(verb).any(|child| self.graph.form(child) == "to" && child < verb);
        if self.graph.find(verb, Relation::is_subject).is_none() && !is_infinitive {
            Relation::Subject { passive: false }
        } else {
            Relation::Other
        }
    }

    fn in_noun_phrase(&self, head: usize, part: Part<'_>, word: usize) -> Relation {
        let tag = self.graph.tag(word);
        match part.category {
            "PP" => Relation::Preposition { agent: false },
            "SBAR" if self.graph.has(word, Relation::Mark) => Relation::NounClause,
            "SBAR" => Relation::RelativeClause,
            "S" | "VP" | "RRC" if word > head && self.graph.tag(head).is_adjective() => Relation::OpenClause,
            "S" | "VP" | "RRC" if word > head => Relation::NounClause,
            "NP" if word > head => Relation::Apposition,
            _ if tag == Tag::PrpPoss
                || self.graph.tag(self.graph.end(word)) == Tag::Pos && part.node.is_some() =>
            {
                Relation::Possessor
            }
            _ if matches!(tag, Tag::Dt | Tag::Pdt | Tag::Wdt) => Relation::Determiner,
            _ if tag == Tag::Cd => Relation::Number,
            _ if tag.is_noun() => Relation::Compound,
            _ if tag.is_adjective() || (tag.is_verb() && word < head) => Relation::Adjective,
            _ => Relation::Other,
        }
    }
}
