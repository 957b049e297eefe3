//! The class of a noun's commonest senses, and the prepositions that it selects.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::lines;
use crate::valency::word_set::key;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::valency) enum Class {
    /// A person or an animal.
    Animate,
    /// An organisation or another group.
    Group,
    Time,
    Place,
    /// A unit or an amount.
    Quantity,
    /// Anything else that WordNet knows.
    Other,
    #[default]
    Unknown,
}

/// A noun's entry.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::valency) struct Noun {
    pub class: Class,
    /// A bit for each of [`Nouns::complements`].
    complements: u64,
}

#[derive(Default)]
struct Nouns {
    /// By their keys.
    common: FxHashMap<u64, Noun>,
    /// The entries that have a capital.
    names: FxHashMap<u64, Noun>,
    /// Prepositions, and `TO` or `THAT` for a clause.
    complements: Vec<&'static str>,
}

static NOUNS: LazyLock<Nouns> = LazyLock::new(|| {
    let mut nouns = Nouns::default();
    let text = include_str!("nouns.txt");
    nouns.common.reserve(text.len() / 12);
    for (fact, lemmas) in lines(text, ':') {
        let class = match fact {
            "animate" => Some(Class::Animate),
            "group" => Some(Class::Group),
            "time" => Some(Class::Time),
            "place" => Some(Class::Place),
            "quantity" => Some(Class::Quantity),
            "other" => Some(Class::Other),
            _ => None,
        };
        nouns.complements.extend(Some(fact).filter(|_| class.is_none() && nouns.bit(fact) == 0));
        let complement = nouns.bit(fact);
        for lemma in lemmas.split_ascii_whitespace() {
            let entries =
                if lemma.starts_with(char::is_uppercase) { &mut nouns.names } else { &mut nouns.common };
            let noun = entries.entry(key(lemma)).or_default();
            *noun = Noun { class: class.unwrap_or(noun.class), complements: noun.complements | complement };
        }
    }
    nouns
});

impl Nouns {
    fn bit(&self, complement: &str) -> u64 {
        let place = self.complements.iter().position(|known| *known == complement);
        place.and_then(|place| 1_u64.checked_shl(place as u32)).unwrap_or(0)
    }
}

pub(in crate::valency) fn noun(lemma: &str) -> Noun {
    NOUNS.common.get(&key(lemma)).copied().unwrap_or_default()
}

/// The class of a name in any case, with `_` between its words.
pub(in crate::valency) fn name(name: &str) -> Class {
    NOUNS.names.get(&key(name)).map(|name| name.class).unwrap_or_default()
}

impl Noun {
    pub fn takes(self, complement: &str) -> bool {
        self.complements != 0 && self.complements & NOUNS.bit(complement) != 0
    }
}
