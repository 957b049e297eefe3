//! What the rules have found for a verb, as indices of words.

use smallvec::SmallVec;

use super::argument::{Position, Role};
use super::record::{Standing, Voice};
use super::slot::{Slot, Valency};

/// An argument. One that is understood but not spoken has no head.
#[derive(Debug, Clone, Copy)]
pub(super) struct Filler {
    pub slot: Slot,
    pub role: Role,
    pub position: Position,
    pub head: Option<usize>,
    /// The first word of its preposition.
    pub preposition: Option<usize>,
    /// The relative pronoun that stands for its head, and shows its case.
    pub pronoun: Option<usize>,
}

impl Filler {
    pub fn new(slot: Slot, head: impl Into<Option<usize>>) -> Self {
        let role = match slot {
            Slot::Subject => Role::Subject,
            Slot::Object => Role::Object,
            Slot::Prepositional => Role::Oblique,
            _ => Role::Other,
        };
        Self { slot, role, position: Position::InPlace, head: head.into(), preposition: None, pronoun: None }
    }

    pub fn at(self, position: Position) -> Self {
        Self { position, ..self }
    }

    pub fn after(self, preposition: usize) -> Self {
        Self { preposition: Some(preposition), ..self }
    }

    pub fn indirect(self) -> Self {
        Self { role: Role::IndirectObject, ..self }
    }
}

#[derive(Debug, Default)]
pub(super) struct Reading {
    pub standing: Standing,
    pub voice: Voice,
    pub progressive: bool,
    pub understands_subject: bool,
    pub measure: bool,
    pub fillers: SmallVec<[Filler; 4]>,
    /// The preposition and the noun of each of its phrases, arguments or not.
    pub phrases: SmallVec<[(usize, Option<usize>); 2]>,
}

impl Reading {
    pub fn is_passive(&self) -> bool {
        self.voice != Voice::Active
    }

    /// Adds an argument, if the valency has room for it.
    pub fn add(&mut self, filler: Filler) {
        if self.count(filler.slot) < filler.slot.limit().max(1) {
            self.fillers.push(filler);
        }
    }

    pub fn count(&self, slot: Slot) -> usize {
        self.fillers.iter().filter(|filler| filler.slot == slot).count()
    }

    pub fn first(&self, slot: Slot) -> Option<Filler> {
        self.fillers.iter().copied().find(|filler| filler.slot == slot)
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.first(slot).is_some()
    }

    pub fn has_any(&self, wanted: impl Fn(Slot) -> bool) -> bool {
        self.fillers.iter().any(|filler| wanted(filler.slot))
    }

    pub fn valency(&self) -> Valency {
        self.fillers.iter().map(|filler| filler.slot).collect()
    }
}
