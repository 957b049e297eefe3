//! Words a planned clause, and sets it in a sentence.

use super::clause::{agent, clause, finish, predicate};
use super::tree::{Node, inflected, phrase, trace, word};
use super::words::{Nominal, PEOPLE, PLACES, Vocabulary, Wording};
use super::{Class, Form, Plan, Verb};

// The verbs of the surrounding clauses, as past form and lemma. None is among the 59.
const SAYING: &[(&str, &str)] =
    &[("said", "say"), ("knew", "know"), ("thought", "think"), ("reported", "report")];
const SEEING: &[(&str, &str)] =
    &[("saw", "see"), ("noticed", "notice"), ("liked", "like"), ("described", "describe")];
const WAITING: &[(&str, &str)] =
    &[("waited", "wait"), ("arrived", "arrive"), ("smiled", "smile"), ("left", "leave")];

/// A sentence, with the truth about the one token of a listed verb in it.
#[derive(Debug, Clone)]
pub struct Example {
    /// The verb's lemma.
    pub verb: String,
    /// What was drawn for it.
    pub plan: Plan,
    /// The lemma of its subject's head.
    pub subject: String,
    /// The lemma of its object's head.
    pub object: Option<String>,
    pub(super) tree: Node,
}

impl Example {
    /// The number of words, punctuation included.
    pub fn words(&self) -> usize {
        self.tree.flatten().tokens.len()
    }
}

pub(super) fn build(verb: &Verb, plan: &Plan, wording: &mut Wording) -> Example {
    let subject = match plan {
        Plan { pronoun: true, .. } => wording.pronoun(),
        Plan { theme_subject: true, .. } => wording.nominal(&verb.objects),
        _ => wording.nominal(PEOPLE),
    };
    let object = plan.object.then(|| wording.nominal(&verb.objects));
    let heads = (subject.head.to_string(), object.as_ref().map(|object| object.head.to_string()));
    let tree = finish(Parts { verb, plan, wording }.sentence(subject, object));
    Example { verb: verb.lemma.clone(), plan: *plan, subject: heads.0, object: heads.1, tree }
}

struct Parts<'a> {
    verb: &'a Verb,
    plan: &'a Plan,
    wording: &'a mut Wording,
}

impl Parts<'_> {
    fn sentence(&mut self, subject: Nominal, object: Option<Nominal>) -> Node {
        let form = self.plan.form;
        if let Some(object) = object.clone().filter(|_| self.wording.chance(0.08)) {
            // We saw the butter that she melted.
            let predicate = self.predicate(&subject, Some(trace("NP", "*T*-2")));
            return self.relative(object, "obj", clause(subject.node, form, predicate));
        }
        if form == Form::Passive && self.wording.chance(0.1) {
            // We saw the butter melted by the cook.
            let head =
                Node { passive: true, ..inflected("VBN", self.verb.past.clone(), self.verb.lemma.clone()) };
            let participle = phrase("VP", [head, trace("NP", "*"), agent(self.wording.nominal(PEOPLE))]);
            return self.other_clause(
                SEEING,
                Some(phrase("NP", [subject.node, participle.attach("acl")]).attach("obj")),
            );
        }
        let object = object.map(|object| object.node.attach("obj"));
        let mut predicate =
            self.predicate(&subject, object.or((form == Form::Passive).then(|| trace("NP", "*-1"))));
        if form != Form::Passive && !self.plan.pronoun && self.wording.chance(0.06) {
            // We saw the butter that melted.
            return self.relative(subject, "nsubj", phrase("S", [trace("NP-SBJ", "*T*-2"), predicate]));
        }
        if form == Form::Past && !self.plan.theme_subject && self.wording.chance(0.12) {
            // She arrived and melted the butter.
            let first = phrase("VP", [self.other_verb(WAITING)]);
            predicate = phrase("VP", [first, word("CC", "and").attach("cc"), predicate.attach("conj")]);
        }
        self.embed(clause(subject.node, form, predicate))
    }

    fn embed(&mut self, main: Node) -> Node {
        let under = |marker, clause| phrase("SBAR", [word("IN", marker).attach("mark"), clause]);
        if self.wording.chance(0.1) {
            self.other_clause(SAYING, Some(under("that", main).attach("ccomp")))
        } else if self.wording.chance(0.06) {
            let marker = *self.wording.pick(&["because", "although"]);
            self.other_clause(WAITING, Some(under(marker, main).labelled("SBAR-ADV").attach("advcl")))
        } else if self.wording.chance(0.06) {
            phrase(
                "S",
                [self.other_clause(WAITING, None), word("CC", "but").attach("cc"), main.attach("conj")],
            )
        } else if self.wording.chance(0.1) {
            let opening = [self.wording.setting(), word(",", ",").attach("punct")];
            phrase("S", opening.into_iter().chain(main.children))
        } else {
            main
        }
    }

    fn predicate(&mut self, subject: &Nominal, object: Option<Node>) -> Node {
        let (wording, passive) = (&mut *self.wording, self.plan.form == Form::Passive);
        let particle = self.verb.particle.filter(|_| wording.chance(0.15));
        let particle = particle.map(|particle| phrase("PRT", [word("RP", particle)]).attach("compound:prt"));
        // The treebank puts a passive's trace first. An overt object stands on either side of a particle.
        let pair = if passive || wording.chance(0.6) { [object, particle] } else { [particle, object] };
        let mut rest: Vec<Node> = pair.into_iter().flatten().collect();
        if wording.chance(0.2) {
            rest.push(wording.manner());
        }
        if self.verb.class == Class::Unergative && wording.chance(0.45) {
            let direction = *wording.pick(&["to", "into", "across", "past", "towards"]);
            rest.push(wording.prepositional(direction, PLACES));
        }
        if passive && wording.chance(0.35) {
            rest.push(agent(wording.nominal(PEOPLE)));
        }
        let (tries, chance) = if wording.vocabulary == Vocabulary::Growing { (3, 0.6) } else { (1, 0.3) };
        for _ in 0..tries {
            if wording.chance(chance) {
                rest.push(wording.setting());
            }
        }
        predicate(self.verb, self.plan.form, subject, rest, wording)
    }

    /// A sentence whose object is `antecedent` with a relative clause, in which it has this relation.
    fn relative(&mut self, antecedent: Nominal, relation: &'static str, gapped: Node) -> Node {
        let pronoun = phrase("WHNP-2", [word("WDT", "that")]).attach(relation);
        let relative = phrase("SBAR", [pronoun, gapped]).attach("acl:relcl");
        self.other_clause(SEEING, Some(phrase("NP", [antecedent.node, relative]).attach("obj")))
    }

    fn other_clause(&mut self, verbs: &[(&'static str, &'static str)], complement: Option<Node>) -> Node {
        let subject =
            if self.wording.chance(0.4) { self.wording.pronoun() } else { self.wording.nominal(PEOPLE) };
        clause(subject.node, Form::Past, phrase("VP", [self.other_verb(verbs)].into_iter().chain(complement)))
    }

    fn other_verb(&mut self, verbs: &[(&'static str, &'static str)]) -> Node {
        let &(past, lemma) = self.wording.pick(verbs);
        inflected("VBD", past, lemma)
    }
}
