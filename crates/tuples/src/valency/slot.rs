//! Slots, and the valency that lists them.

use std::fmt;
use std::str::FromStr;

/// A kind of argument. Slots sort in the order in which a valency lists them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Slot {
    /// `SUBJ`: the subject, or a passive's agent. No valency lists it.
    Subject,
    /// `REFL`: a reflexive marker, in languages other than English.
    Reflexive,
    /// `PRT`: a particle.
    Particle,
    /// `NP`: an object.
    Object,
    /// `PRED`: a predicate adjective or noun.
    Predicate,
    /// `PP`: a prepositional argument.
    Prepositional,
    /// `THAT`: a clause with *that*.
    That,
    /// `S`: a finite clause without *that*.
    Finite,
    /// `WH`: an embedded question.
    Wh,
    /// `QUOTE`: direct speech, or any clause that stands before the verb that reports it.
    Quote,
    /// `TO`: a *to*-infinitive that is no purpose clause.
    To,
    /// `BARE`: a bare infinitive.
    Bare,
    /// `ING`: a gerund.
    Ing,
}

impl Slot {
    /// The slots that a valency can list, in its order.
    pub const COMPLEMENTS: [Self; 12] = [
        Self::Reflexive,
        Self::Particle,
        Self::Object,
        Self::Predicate,
        Self::Prepositional,
        Self::That,
        Self::Finite,
        Self::Wh,
        Self::Quote,
        Self::To,
        Self::Bare,
        Self::Ing,
    ];

    /// The name used in tables.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Subject => "SUBJ",
            Self::Reflexive => "REFL",
            Self::Particle => "PRT",
            Self::Object => "NP",
            Self::Predicate => "PRED",
            Self::Prepositional => "PP",
            Self::That => "THAT",
            Self::Finite => "S",
            Self::Wh => "WH",
            Self::Quote => "QUOTE",
            Self::To => "TO",
            Self::Bare => "BARE",
            Self::Ing => "ING",
        }
    }

    /// How often a valency can list it.
    pub(super) fn limit(self) -> usize {
        match self {
            Self::Subject => 0,
            Self::Object | Self::Prepositional => 2,
            _ => 1,
        }
    }

    /// Whether it is `THAT`, `S`, `WH` or `QUOTE`.
    pub fn is_clause(self) -> bool {
        matches!(self, Self::That | Self::Finite | Self::Wh | Self::Quote)
    }

    /// Whether it is `TO`, `BARE` or `ING`.
    pub(super) fn is_open_clause(self) -> bool {
        matches!(self, Self::To | Self::Bare | Self::Ing)
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

/// A token's complements, without its subject. The default is `none`, which sorts first.
///
/// ```
/// use diathesis_tuples::valency::{Slot, Valency};
///
/// let valency: Valency = "pp + np".parse()?;
/// assert_eq!(valency.to_string(), "NP+PP");
/// assert!(valency.has(Slot::Object));
/// # Ok::<(), diathesis_tuples::valency::ParseValencyError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Valency(u32);

impl Valency {
    /// How often it lists a slot.
    pub fn count(self, slot: Slot) -> usize {
        (self.0 >> (2 * slot as u32)) as usize & 3
    }

    /// Whether it lists a slot.
    pub fn has(self, slot: Slot) -> bool {
        self.count(slot) > 0
    }

    /// Whether it has a finite clause, a question, direct speech or a *to*-infinitive.
    pub fn has_clausal_complement(self) -> bool {
        [Slot::That, Slot::Finite, Slot::Wh, Slot::Quote, Slot::To].into_iter().any(|slot| self.has(slot))
    }

    /// Whether it lists no slots but these.
    #[inline]
    pub fn has_only(self, slots: &[Slot]) -> bool {
        slots.iter().fold(self.0, |rest, &slot| rest & !(3 << (2 * slot as u32))) == 0
    }

    /// Its slots in order, with repeats.
    pub fn slots(self) -> impl Iterator<Item = Slot> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let slot = *Slot::COMPLEMENTS.get((rest.trailing_zeros() as usize / 2).checked_sub(1)?)?;
            rest -= 1 << (2 * slot as u32);
            Some(slot)
        })
    }

    /// Its name, piece by piece.
    pub fn spelling(self) -> impl Iterator<Item = &'static str> {
        self.slots().flat_map(|slot| ["+", slot.as_str()]).skip(1).chain((self.0 == 0).then_some("none"))
    }

    /// The valency with one more slot, if it has room for it.
    pub(super) fn with(self, slot: Slot) -> Option<Self> {
        (self.count(slot) < slot.limit()).then(|| Self(self.0 + (1 << (2 * slot as u32))))
    }
}

/// Leaves out the subject, a third `NP` or `PP`, and a second of any other slot.
impl FromIterator<Slot> for Valency {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Self {
        slots.into_iter().fold(Self::default(), |valency, slot| valency.with(slot).unwrap_or(valency))
    }
}

impl fmt::Display for Valency {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&String::from_iter(self.spelling()))
    }
}

impl fmt::Debug for Valency {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Valency({self})")
    }
}

/// Text that spells no valency.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is no valency: write `none`, or join slots with `+`, as in `NP+PP`. \
     The slots are REFL, PRT, NP, PRED, PP, THAT, S, WH, QUOTE, TO, BARE and ING, and only NP and PP can come twice"
)]
pub struct ParseValencyError(String);

/// Takes slots in any case and order.
impl FromStr for Valency {
    type Err = ParseValencyError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::default());
        }
        let add = |valency: Self, name: &str| {
            valency.with(
                Slot::COMPLEMENTS.into_iter().find(|slot| slot.as_str().eq_ignore_ascii_case(name.trim()))?,
            )
        };
        text.split('+').try_fold(Self::default(), add).ok_or_else(|| ParseValencyError(text.to_owned()))
    }
}
