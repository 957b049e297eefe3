//! Verb groups and clauses.

use super::tree::{Node, inflected, phrase, word};
use super::words::{Nominal, Wording};
use super::{Form, Verb};

/// A verb phrase in this form that agrees with `subject`, with its auxiliaries, negation and adverb.
pub(super) fn predicate(
    verb: &Verb,
    form: Form,
    subject: &Nominal,
    rest: Vec<Node>,
    wording: &mut Wording,
) -> Node {
    let (tag, text) = match form {
        Form::Past => ("VBD", verb.past.clone()),
        Form::Perfect | Form::Passive => ("VBN", verb.past.clone()),
        Form::Present if subject.plural => ("VBP", verb.lemma.clone()),
        Form::Present => ("VBZ", verb.third_person()),
        Form::Progressive => ("VBG", verb.ing()),
        Form::Base => ("VB", verb.lemma.clone()),
    };
    let head = Node { passive: form == Form::Passive, ..inflected(tag, text, verb.lemma.clone()) };
    let mut group = phrase("VP", [head].into_iter().chain(rest));
    for (depth, auxiliary) in auxiliaries(form, subject, wording).into_iter().enumerate().rev() {
        let between = if depth > 0 {
            None
        } else if auxiliary.lemma == "do" || wording.chance(0.1) {
            Some(word("RB", "not").attach("advmod"))
        } else {
            wording.chance(0.15).then(|| wording.adverb(&["also", "never", "finally", "probably"]))
        };
        group = phrase("VP", [Some(auxiliary), between, Some(group)].into_iter().flatten());
    }
    group
}

fn auxiliaries(form: Form, subject: &Nominal, wording: &mut Wording) -> Vec<Node> {
    let was = if subject.plural && subject.head != "I" { "were" } else { "was" };
    let was = inflected("VBD", was, "be");
    let have = match (wording.chance(0.5), subject.plural) {
        (true, _) => inflected("VBD", "had", "have"),
        (false, true) => word("VBP", "have"),
        (false, false) => inflected("VBZ", "has", "have"),
    };
    let (have, modal) =
        (have.attach("aux"), word("MD", *wording.pick(&["will", "could", "might"])).attach("aux"));
    match form {
        Form::Past | Form::Present => vec![],
        Form::Perfect if wording.chance(0.1) => vec![modal, word("VB", "have").attach("aux")],
        Form::Perfect => vec![have],
        Form::Passive if wording.chance(0.2) => vec![have, inflected("VBN", "been", "be").attach("aux:pass")],
        Form::Passive if wording.chance(0.15) => vec![modal, word("VB", "be").attach("aux:pass")],
        Form::Passive => vec![was.attach("aux:pass")],
        Form::Progressive => vec![was.attach("aux")],
        Form::Base if wording.chance(0.3) => vec![inflected("VBD", "did", "do").attach("aux")],
        Form::Base => vec![modal],
    }
}

/// A subject and its verb phrase. A passive subject is the antecedent of the trace `*-1`.
pub(super) fn clause(subject: Node, form: Form, predicate: Node) -> Node {
    let (label, relation) =
        if form == Form::Passive { ("NP-SBJ-1", "nsubj:pass") } else { ("NP-SBJ", "nsubj") };
    phrase("S", [subject.labelled(label).attach(relation), predicate])
}

/// The *by*-phrase of a passive.
pub(super) fn agent(agent: Nominal) -> Node {
    phrase("PP", [word("IN", "by").attach("case"), agent.node.labelled("NP-LGS")]).attach("obl:agent")
}

/// Makes a clause a sentence.
pub(super) fn finish(mut clause: Node) -> Node {
    clause.children.push(word(".", ".").attach("punct"));
    clause.capitalise();
    clause
}
