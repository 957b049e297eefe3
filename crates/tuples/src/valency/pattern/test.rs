//! A pattern once it has been read, and how a token is held against it.

use std::cmp::Ordering;

use diathesis_sentence::lemma::lower_case;
use smallvec::SmallVec;

use super::keys::{Counted, OF_ARGUMENT, OF_TOKEN, Value};
use crate::valency::argument::Argument;
use crate::valency::record::VerbUse;
use crate::valency::slot::Slot;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Test {
    Any(Vec<Self>),
    All(Vec<Self>),
    Not(Box<Self>),
    Token(Condition),
    /// Some argument is the subject, and meets these conditions.
    Subject(Vec<Condition>),
    /// The valency has these slots, and unless it is open no others.
    Valency {
        slots: Vec<Slot>,
        items: Vec<Item>,
        is_open: bool,
    },
}

/// One slot of a valency. Those of a kind stand together.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Item {
    pub slot: Slot,
    pub conditions: Vec<Condition>,
    pub is_optional: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Condition {
    /// The place of its key among those of tokens, or of arguments.
    pub key: usize,
    /// How the value must stand to one of the wanted ones.
    pub order: Ordering,
    pub is_inclusive: bool,
    pub is_negated: bool,
    pub wanted: Vec<Wanted>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Wanted {
    Flag(bool),
    Number(i64),
    /// The same key's value for the last argument in this slot.
    Slot(Slot),
    /// In lower case, and cut at each `*`.
    Text(Vec<String>),
}

impl Test {
    pub fn holds(&self, token: &dyn Counted, verb: &VerbUse<'_>) -> bool {
        match self {
            Self::Any(tests) => tests.iter().any(|test| test.holds(token, verb)),
            Self::All(tests) => tests.iter().all(|test| test.holds(token, verb)),
            Self::Not(test) => !test.holds(token, verb),
            Self::Token(condition) => condition.holds(&(OF_TOKEN[condition.key].2)(token), |_| Value::Empty),
            Self::Subject(_) => self.argument(verb).is_some(),
            Self::Valency { slots, items, is_open } => {
                (*is_open || verb.valency.has_only(slots))
                    && items.chunk_by(|a, b| a.slot == b.slot).all(|items| fills(items, *is_open, verb))
            }
        }
    }

    /// Every condition, with the name of its key.
    pub fn conditions(&self) -> Vec<(&'static str, &Condition)> {
        fn of_argument(condition: &Condition) -> (&'static str, &Condition) {
            (OF_ARGUMENT[condition.key].0, condition)
        }
        match self {
            Self::Any(tests) | Self::All(tests) => tests.iter().flat_map(Self::conditions).collect(),
            Self::Not(test) => test.conditions(),
            Self::Token(condition) => vec![(OF_TOKEN[condition.key].0, condition)],
            Self::Subject(conditions) => conditions.iter().map(of_argument).collect(),
            Self::Valency { items, .. } => {
                items.iter().flat_map(|item| &item.conditions).map(of_argument).collect()
            }
        }
    }

    /// The place of the first argument that fits the test's first slot.
    pub fn argument(&self, verb: &VerbUse<'_>) -> Option<usize> {
        let (slot, conditions) = match self {
            Self::Subject(conditions) => (Slot::Subject, conditions),
            Self::Valency { items, .. } => items.first().map(|item| (item.slot, &item.conditions))?,
            _ => return None,
        };
        verb.arguments
            .iter()
            .position(|argument| argument.slot == slot && meets(Some(argument), conditions, verb))
    }
}

/// Whether the valency's slots of one kind can be dealt out to these items.
fn fills(items: &[Item], is_open: bool, verb: &VerbUse<'_>) -> bool {
    let (slot, needed) = (items[0].slot, items.iter().filter(|item| !item.is_optional).count());
    let count = verb.valency.count(slot);
    if count < needed || (count > items.len() && !is_open) {
        return false;
    }
    if items.iter().all(|item| item.conditions.is_empty()) {
        return true;
    }
    let mut fillers: SmallVec<[_; 2]> = verb.filling(slot).map(Some).collect();
    // An argument that is understood, and not spoken, has no value for any key.
    fillers.resize(fillers.len().max(count), None);
    deal(items, &fillers, count, is_open, verb)
}

/// Whether the items can take `count` of the fillers, or fewer if the valency is open.
fn deal(
    items: &[Item],
    fillers: &[Option<&Argument<'_>>],
    count: usize,
    is_open: bool,
    verb: &VerbUse<'_>,
) -> bool {
    let Some((item, later)) = items.split_first() else { return count == 0 || is_open };
    let takes = |place: usize| {
        let mut others = SmallVec::<[_; 2]>::from_slice(fillers);
        meets(others.remove(place), &item.conditions, verb) && deal(later, &others, count - 1, is_open, verb)
    };
    (count > 0 && (0..fillers.len()).any(takes))
        || (item.is_optional && deal(later, fillers, count, is_open, verb))
}

fn meets(argument: Option<&Argument<'_>>, conditions: &[Condition], verb: &VerbUse<'_>) -> bool {
    conditions.iter().all(|condition| {
        let read = OF_ARGUMENT[condition.key].2;
        let of_slot = |slot| verb.filling(slot).last().map_or(Value::Empty, read);
        condition.holds(&argument.map_or(Value::Empty, read), of_slot)
    })
}

impl Condition {
    fn holds<'a>(&self, value: &Value<'_>, of_slot: impl Fn(Slot) -> Value<'a>) -> bool {
        let compares = |number: &i64, other| {
            let order = number.cmp(&other);
            order == self.order || (self.is_inclusive && order.is_eq())
        };
        let is = |wanted: &Wanted| match (value, wanted) {
            (Value::Flag(flag), Wanted::Flag(wanted)) => flag == wanted,
            (Value::Number(number), Wanted::Number(wanted)) => compares(number, *wanted),
            (Value::Number(number), Wanted::Slot(slot)) => {
                matches!(of_slot(*slot), Value::Number(other) if compares(number, other))
            }
            (Value::Text(text), Wanted::Text(pieces)) => {
                !text.is_empty() && spells(&lower_case(text), pieces)
            }
            (Value::Several(texts), Wanted::Text(pieces)) => texts.iter().any(|text| spells(text, pieces)),
            _ => false,
        };
        self.wanted.iter().any(is) != self.is_negated
    }
}

/// Whether the text is these pieces, with anything between them.
pub(super) fn spells(text: &str, pieces: &[String]) -> bool {
    let [first, middle @ .., last] = pieces else { return pieces.first().is_some_and(|whole| whole == text) };
    let inside = text.strip_prefix(first.as_str()).and_then(|rest| rest.strip_suffix(last.as_str()));
    let after =
        |inside| middle.iter().try_fold(inside, |rest, piece| Some(str::split_once(rest, piece.as_str())?.1));
    inside.and_then(after).is_some()
}
