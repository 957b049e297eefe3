//! A valency with the cases that its verb governs.

use diathesis_sentence::Language;

use super::argument::{Argument, Position, Role};
use super::record::VerbUse;
use super::slot::Slot;

impl VerbUse<'_> {
    /// The valency with its cases and prepositions, as in `NP(Dat)+NP(Acc)` and `PP(auf:Acc)`. An indirect object
    /// comes first, wherever it stands in the sentence.
    pub fn with_cases(&self) -> String {
        let mut objects = Vec::from_iter(self.filling(Slot::Object));
        objects.sort_by_key(|object| (object.role != Role::IndirectObject, self.case_of(object)));
        let (mut objects, mut phrases) = (objects.into_iter(), self.filling(Slot::Prepositional));
        let name = |slot: Slot| {
            let detail = match slot {
                // One that is not spoken is a passive's subject.
                Slot::Object => objects
                    .next()
                    .map_or(self.language.map(|_| "Acc"), |object| self.case_of(object))
                    .map(String::from),
                Slot::Prepositional => phrases.next().and_then(|phrase| {
                    let preposition = phrase.preposition.as_deref()?;
                    let case = phrase.case.filter(|case| self.inflects_nouns() && *case != preposition);
                    Some(case.map_or(preposition.into(), |case| format!("{preposition}:{case}")))
                }),
                _ => None,
            };
            detail.map_or_else(|| slot.to_string(), |detail| format!("{slot}({detail})"))
        };
        let names = Vec::from_iter(self.valency.slots().map(name));
        if names.is_empty() { self.valency.to_string() } else { names.join("+") }
    }

    /// Where only pronouns show a case, it would tell pronouns from nouns, and not one verb from another.
    fn inflects_nouns(&self) -> bool {
        matches!(self.language, None | Some(Language::German))
    }

    /// The case that an object has in the active clause.
    fn case_of<'s>(&self, object: &Argument<'s>) -> Option<&'s str> {
        let by_role = if object.role == Role::IndirectObject { "Dat" } else { "Acc" };
        match object.case {
            _ if !self.inflects_nouns() => Some(by_role),
            Some("Nom") if object.position == Position::PassiveSubject => Some("Acc"),
            // A German object is never in the nominative, which often looks like the accusative.
            None | Some("Nom") if self.language.is_some() => Some(by_role),
            _ if self.language.is_some() && object.position == Position::PassiveSubject => Some("Acc"),
            case => case,
        }
    }
}
