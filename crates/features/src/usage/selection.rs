//! Picks the tokens behind one count of a valency, an alternation or a filler.

use std::fmt;
use std::str::FromStr;

use diathesis_tuples::valency::{Alternation, Argument, Role, Side, Slot, Valency, Variant, VerbUse};
use serde::{Deserialize, Serialize};

/// An alternation, or one side of it: `dative`, `dative:first` or `dative:double_object`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub struct AlternationSide {
    /// The alternation.
    pub alternation: Alternation,
    /// The side, or either.
    pub side: Option<Side>,
}

impl AlternationSide {
    /// The name of a side of this alternation.
    pub fn name_of(self, side: Side) -> &'static str {
        self.alternation.sides()[usize::from(side == Side::Second)]
    }
}

impl FromStr for AlternationSide {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, side) = text.split_once(':').unwrap_or((text, ""));
        let alternation: Alternation = name.parse().map_err(|error| format!("{error}"))?;
        let [first, second] = alternation.sides();
        let side = match side.trim().to_lowercase().as_str() {
            "" => None,
            name if name == "first" || name == first => Some(Side::First),
            name if name == "second" || name == second => Some(Side::Second),
            name => {
                return Err(format!(
                    "{alternation} has no side `{name}`: write first or {first}, second or {second}"
                ));
            }
        };
        Ok(Self { alternation, side })
    }
}

impl fmt::Display for AlternationSide {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.side {
            Some(side) => write!(formatter, "{}:{}", self.alternation, self.name_of(side)),
            None => self.alternation.fmt(formatter),
        }
    }
}

impl TryFrom<String> for AlternationSide {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<AlternationSide> for String {
    fn from(choice: AlternationSide) -> Self {
        choice.to_string()
    }
}

/// A lemma in any slot, or in one: `book`, `NP:book`, `PP(to):child` or `indirect_object:child`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Filler {
    lemma: String,
    slot: Option<Slot>,
    role: Option<Role>,
    preposition: Option<String>,
}

impl Filler {
    const ROLES: [Role; 4] = [Role::Subject, Role::Object, Role::IndirectObject, Role::Oblique];

    fn read(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        // A time such as 9:30 is a lemma.
        let is_place = |(place, _): &(&str, &str)| place.starts_with(char::is_alphabetic);
        let Some((place, lemma)) = text.split_once(':').filter(is_place) else {
            return Ok(Self { lemma: text, ..Self::default() });
        };
        let mut pieces = place.split(['(', ')']).map(str::trim);
        let (name, preposition) = (pieces.next().unwrap_or_default(), pieces.next().map(String::from));
        let mut slots = Slot::COMPLEMENTS.into_iter().chain([Slot::Subject]);
        let slot = slots.find(|slot| slot.as_str().eq_ignore_ascii_case(name));
        let role = Self::ROLES.into_iter().find(|role| role.as_str() == name);
        if slot.is_none() && role.is_none() {
            let examples = "book, NP:book, SUBJ:child, PP(to):child or indirect_object:child";
            return Err(format!("`{name}` is no slot or role: write a filler as in {examples}"));
        }
        Ok(Self { lemma: lemma.trim().to_owned(), slot, role, preposition })
    }

    fn is(&self, argument: &Argument<'_>) -> bool {
        argument.lemma == self.lemma
            && self.slot.is_none_or(|slot| slot == argument.slot)
            && self.role.is_none_or(|role| role == argument.role)
            && (self.preposition.is_none()
                || self.preposition == argument.preposition.as_deref().map(str::to_lowercase))
    }
}

/// Which uses to list. The default is all of them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// The valency, with the prepositions of its `PP`s if they matter.
    valency: Option<(Valency, Vec<String>)>,
    /// The alternation that the use must show.
    pub alternation: Option<AlternationSide>,
    filler: Option<Filler>,
}

impl Selection {
    /// The uses with a valency such as `NP+PP` or `NP+PP(to)`, and on a side of an alternation.
    ///
    /// # Errors
    /// If the text spells no valency.
    pub fn new(valency: Option<&str>, alternation: Option<AlternationSide>) -> Result<Self, String> {
        let read = |text: &str| {
            let pieces = || text.split(['(', ')']);
            let slots: Valency =
                pieces().step_by(2).collect::<String>().parse().map_err(|error| format!("{error}"))?;
            Ok::<_, String>((
                slots,
                pieces().skip(1).step_by(2).map(|word| word.trim().to_lowercase()).collect(),
            ))
        };
        Ok(Self { valency: valency.map(read).transpose()?, alternation, filler: None })
    }

    /// Of these, the uses with a filler such as `book`, `NP:book`, `PP(to):child` or `indirect_object:child`.
    ///
    /// # Errors
    /// If what stands before the colon is no slot or role.
    pub fn with_filler(self, filler: Option<&str>) -> Result<Self, String> {
        Ok(Self { filler: filler.map(Filler::read).transpose()?, ..self })
    }

    /// Whether the use is among them.
    pub fn holds(&self, usage: &VerbUse<'_>) -> bool {
        let has_valency = |(slots, prepositions): &(Valency, Vec<String>)| {
            usage.valency == *slots
                && (prepositions.is_empty() || usage.prepositions().to_lowercase() == prepositions.join("+"))
        };
        let has_filler = |filler: &Filler| usage.arguments.iter().any(|argument| filler.is(argument));
        self.valency.as_ref().is_none_or(has_valency)
            && self.filler.as_ref().is_none_or(has_filler)
            && (self.alternation.is_none() || self.variant(usage).is_some())
    }

    /// How the use shows the chosen alternation.
    pub fn variant<'a>(&self, usage: &'a VerbUse<'_>) -> Option<Variant<'a>> {
        let choice = self.alternation?;
        usage
            .alternation(choice.alternation)
            .filter(|variant| choice.side.is_none_or(|side| side == variant.side))
    }

    /// The name of the side that the use shows.
    pub fn side(&self, usage: &VerbUse<'_>) -> Option<String> {
        Some(self.alternation?.name_of(self.variant(usage)?.side).to_owned())
    }
}
