//! The nine alternations, and the side of each that a token shows.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::LazyLock;

use diathesis_sentence::Remembered;

use super::argument::Argument;
use super::lexicon::{self, Frames};
use super::pattern::{Contrast, Pattern, Side};
use super::record::{CAUSATIVE, VerbUse};
use super::slot::Slot;

/// A side's name, its pattern, and the slots of its theme and of its recipient or place.
type Definition = (&'static str, &'static str, [&'static str; 2]);

const OBJECT: &str = "NP[role=object]";
const TWO_OBJECTS: [&str; 2] = [OBJECT, "NP[role=indirect_object]"];

macro_rules! goals {
    ($before:literal, $after:literal) => {
        concat!($before, "onto,into,on,in,over,upon,around,under,across", $after)
    };
}

/// In the order of [`Alternation::ALL`].
#[rustfmt::skip]
const DEFINITIONS: [(&str, [Definition; 2]); 9] = [
    // The objects of a verb under a causative affix are not the plain verb's.
    ("causative", [
        ("transitive", "transitive=true verb!=*+caus", [OBJECT, ""]),
        ("intransitive", "REFL?+PRT?+PRED?+PP* passive=false verb!=*+caus", ["SUBJ", ""]),
    ]),
    // Two objects look the same in these two. They count for each unless the verb is known for the other alone.
    ("dative", [
        ("double_object", "PRT?+NP+NP+PP* english=true (takes=dative | takes!=benefactive)", TWO_OBJECTS),
        ("prepositional", "PRT?+NP+PP[preposition=to]+PP? english=true", [OBJECT, "PP(to)"]),
    ]),
    ("benefactive", [
        ("double_object", "PRT?+NP+NP+PP* english=true (takes=benefactive | takes!=dative)", TWO_OBJECTS),
        ("prepositional", "PRT?+NP+PP[preposition=for]+PP? english=true", [OBJECT, "PP(for)"]),
    ]),
    ("locative", [
        ("onto", goals!("PRT?+NP+PP[preposition=", "]+PP[preposition!=with]? english=true"), [OBJECT, goals!("PP(", ")")]),
        ("with", goals!("PRT?+NP+PP[preposition=with]+PP[preposition!=", "]? english=true"), ["PP(with)", OBJECT]),
    ]),
    ("conative", [
        ("object", "NP english=true", [OBJECT, ""]),
        ("at", "PP[preposition=at]+PP? english=true", ["PP(at)", ""]),
    ]),
    ("particle", [
        ("joined", "PRT[order<NP]+NP[role=object realised=in_place order>0]+... not NP+NP+... english=true", [OBJECT, ""]),
        ("split", "PRT[order>NP]+NP[role=object realised=in_place order>0]+... not NP+NP+... english=true", [OBJECT, ""]),
    ]),
    ("that", [
        ("that", "THAT+...", ["", ""]),
        ("omitted", "S+... not THAT+...", ["", ""]),
    ]),
    // *Known as* is no sign that *know* prefers an object.
    ("clause", [
        ("object", "NP+PP* transitive=true passive=false", ["", ""]),
        ("clause", "(THAT+... | S+...) not NP+... passive=false", ["", ""]),
    ]),
    ("passive", [
        ("passive", "transitive=true passive=true", [OBJECT, ""]),
        ("active", "transitive=true passive=false", [OBJECT, ""]),
    ]),
];

/// An alternation's contrast, and the slots of each side.
type Compiled = (Contrast, [[Option<Pattern>; 2]; 2]);

static COMPILED: LazyLock<[Option<Compiled>; 9]> = LazyLock::new(|| {
    let read = |text| Pattern::parse(text, &|_| None).ok();
    DEFINITIONS.map(|(_, sides @ [first, second])| {
        let contrast = Contrast { pattern: read(first.1)?, against: Some(read(second.1)?) };
        Some((contrast, sides.map(|(.., slots)| slots.map(read))))
    })
});

/// Two ways to use a verb.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Alternation {
    /// *She melted it*, or *it melted*.
    Causative,
    /// *Give her a book*, or *give a book to her*.
    Dative,
    /// *Bake her a cake*, or *bake a cake for her*.
    Benefactive,
    /// *Load hay onto the cart*, or *load the cart with hay*.
    Locative,
    /// *Kick it*, or *kick at it*.
    Conative,
    /// *Pick up the book*, or *pick the book up*.
    Particle,
    /// A clause with *that*, or without.
    That,
    /// An active verb with an object, or with a clause.
    Clause,
    /// A passive, or an active with an object.
    Passive,
}

impl Alternation {
    /// All of them, in the order of tables.
    pub const ALL: [Self; 9] = [
        Self::Causative,
        Self::Dative,
        Self::Benefactive,
        Self::Locative,
        Self::Conative,
        Self::Particle,
        Self::That,
        Self::Clause,
        Self::Passive,
    ];

    /// The name used in tables.
    pub fn as_str(self) -> &'static str {
        DEFINITIONS[self as usize].0
    }

    /// The names of its first and second side.
    pub fn sides(self) -> [&'static str; 2] {
        DEFINITIONS[self as usize].1.map(|(name, ..)| name)
    }

    /// The patterns of its first and second side.
    pub fn patterns(self) -> [&'static str; 2] {
        DEFINITIONS[self as usize].1.map(|(_, pattern, _)| pattern)
    }
}

impl fmt::Display for Alternation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

/// Text that names no alternation.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is no alternation: choose from {names}", names = Alternation::ALL.map(Alternation::as_str).join(", "))]
pub struct ParseAlternationError(String);

impl FromStr for Alternation {
    type Err = ParseAlternationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |alternation: &Self| alternation.as_str().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| ParseAlternationError(text.to_owned()))
    }
}

/// The side of an alternation that a token shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant<'a> {
    /// The side.
    pub side: Side,
    /// The arguments whose nouns a true alternation has on both sides: the theme, then the recipient or place.
    pub nouns: [Option<&'a Argument<'a>>; 2],
}

/// All that the definitions ask of a token. A corpus has few of these shapes.
struct Shape<'a>(&'a VerbUse<'a>);

impl Hash for Shape<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let verb = self.0;
        (verb.valency, verb.is_passive(), verb.english, verb.lemma.ends_with(CAUSATIVE)).hash(state);
        if verb.valency.count(Slot::Object) > 1 {
            [Frames::DATIVE, Frames::FOR].map(|frames| lexicon::verb(&verb.lemma).takes(frames)).hash(state);
        }
        for Argument { slot, role, position, order, preposition, .. } in &verb.arguments {
            (slot, role, position, order, preposition).hash(state);
        }
    }
}

/// For each alternation, the side that a token shows, and the places of its two nouns among the arguments.
type Sides = [Option<(Side, [Option<u8>; 2])>; 9];

impl VerbUse<'_> {
    /// The side of an alternation that the token's form shows, if any. Those that name a preposition are English only.
    pub fn alternation(&self, alternation: Alternation) -> Option<Variant<'_>> {
        self.alternations()(alternation)
    }

    /// As [`Self::alternation`], for asking about several.
    #[inline]
    pub fn alternations<'a>(&'a self) -> impl Fn(Alternation) -> Option<Variant<'a>> {
        let sides = self.sides();
        move |alternation| {
            let (side, places) = sides[alternation as usize]?;
            Some(Variant { side, nouns: places.map(|place| self.arguments.get(usize::from(place?))) })
        }
    }

    fn sides(&self) -> Sides {
        thread_local!(static SIDES: Remembered<Sides> = Remembered::default());
        let place = |slot: &Option<Pattern>| slot.as_ref()?.argument(self)?.try_into().ok();
        let side = |compiled: &Option<Compiled>| {
            let (contrast, slots) = compiled.as_ref()?;
            contrast.side(self).map(|side| (side, slots[side as usize].each_ref().map(place)))
        };
        SIDES.with(|sides| sides.get(Shape(self), || COMPILED.each_ref().map(side)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_definitions_ask_only_what_a_shape_holds() {
        for (_, pattern, [theme, other]) in DEFINITIONS.into_iter().flat_map(|(_, sides)| sides) {
            let text = [pattern, theme, other].join(" ");
            for condition in
                text.split([' ', '[', ']', '(', ')']).filter(|piece| piece.contains(['=', '<', '>']))
            {
                let is_held = match condition.split(['=', '!', '<', '>']).next().unwrap() {
                    "verb" => condition == "verb!=*+caus",
                    "takes" => pattern.contains("NP+NP"),
                    key => ["passive", "transitive", "english", "role", "realised", "order", "preposition"]
                        .contains(&key),
                };
                assert!(is_held, "{condition}");
            }
        }
    }
}
