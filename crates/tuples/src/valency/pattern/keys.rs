//! What a condition can ask of a token or an argument. The keys are the columns of `tuples` and `arguments`.

use std::borrow::Cow;

use diathesis_sentence::lemma::standard;

use crate::valency::argument::Argument;
use crate::valency::lexicon::{self, Frames};
use crate::valency::record::{Standing, VerbUse};

/// A token as it counts. Switches may change what its record says of these three.
pub trait Counted {
    /// Its record.
    fn verb(&self) -> &VerbUse<'_>;
    /// Whether it counts as passive.
    fn is_passive(&self) -> bool;
    /// Whether it counts as transitive.
    fn is_transitive(&self) -> bool;
    /// The name of its frame.
    fn frame_name(&self) -> &'static str;
}

impl Counted for VerbUse<'_> {
    fn verb(&self) -> &VerbUse<'_> {
        self
    }

    fn is_passive(&self) -> bool {
        VerbUse::is_passive(self)
    }

    fn is_transitive(&self) -> bool {
        VerbUse::is_transitive(self)
    }

    fn frame_name(&self) -> &'static str {
        self.frame(true).as_str()
    }
}

/// A cell of a table.
pub(super) enum Value<'a> {
    Empty,
    Flag(bool),
    Number(i64),
    Text(Cow<'a, str>),
    /// A condition need meet only one of them.
    Several(&'static [&'static str]),
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<Option<&'a str>> for Value<'a> {
    fn from(text: Option<&'a str>) -> Self {
        text.map_or(Self::Empty, Self::from)
    }
}

/// The values that a key takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Flag,
    Number,
    Text,
    /// Text whose spellings are one.
    Verb,
    Tag,
    /// These, with spaces between.
    OneOf(&'static str),
}

pub(super) type TokenKey = (&'static str, Kind, fn(&dyn Counted) -> Value<'_>);
pub(super) type ArgumentKey = (&'static str, Kind, for<'a> fn(&'a Argument<'a>) -> Value<'a>);

/// The keys that a token's outline has no value for.
pub(super) const DESCRIBED: [&str; 8] =
    ["auxiliary", "negated", "imperative", "words", "definite", "animate", "possessor", "case"];

/// The keys whose values a model gives.
pub(super) const SENSE: &str = "sense";
pub(super) const SEMANTIC_ROLE: &str = "semantic_role";

const FRAMES: &str = "none object two_objects preposition that_clause infinitive particle other";

pub(super) const OF_TOKEN: &[TokenKey] = &[
    ("verb", Kind::Verb, |token| Value::Text(standard(Cow::Borrowed(&token.verb().lemma)))),
    ("form", Kind::Text, |token| token.verb().form.into()),
    ("tag", Kind::Tag, |token| token.verb().tag.as_str().into()),
    ("voice", Kind::OneOf("active passive bare"), |token| token.verb().voice.as_str().into()),
    ("passive", Kind::Flag, |token| Value::Flag(token.is_passive())),
    ("transitive", Kind::Flag, |token| Value::Flag(token.is_transitive())),
    ("frame", Kind::OneOf(FRAMES), |token| token.frame_name().into()),
    ("subject", Kind::Text, |token| token.verb().subject().map(|subject| subject.form).into()),
    ("object", Kind::Text, |token| token.verb().object().map(|object| object.form).into()),
    ("particle", Kind::Text, |token| token.verb().particle.as_deref().into()),
    ("preposition", Kind::Text, |token| token.verb().preposition().into()),
    ("prepositions", Kind::Text, |token| Value::Text(token.verb().prepositions().into())),
    ("valency", Kind::Text, |token| Value::Text(token.verb().valency.to_string().into())),
    ("auxiliary", Kind::Text, |token| token.verb().auxiliary.as_deref().into()),
    ("negated", Kind::Flag, |token| Value::Flag(token.verb().negated)),
    ("imperative", Kind::Flag, |token| Value::Flag(token.verb().imperative)),
    ("measure", Kind::Flag, |token| Value::Flag(token.verb().measure)),
    ("adjectival", Kind::Flag, |token| Value::Flag(token.verb().standing == Standing::Adjectival)),
    ("verbal", Kind::Flag, |token| Value::Flag(token.verb().is_verbal())),
    ("position", Kind::Number, |token| Value::Number(token.verb().index as i64 + 1)),
    ("rules", Kind::OneOf("syntax surface"), |token| token.verb().rules.as_str().into()),
    ("english", Kind::Flag, |token| Value::Flag(token.verb().english)),
    (SENSE, Kind::Text, |token| token.verb().sense.map(|sense| sense.frame).into()),
    ("takes", Kind::OneOf("dative benefactive"), takes),
];

const ROLES: &str = "subject object indirect_object oblique other";
const POSITIONS: &str = "in_place passive_subject agent gap shared";

pub(super) const OF_ARGUMENT: &[ArgumentKey] = &[
    ("preposition", Kind::Text, |argument| argument.preposition.as_deref().into()),
    ("head", Kind::Text, |argument| argument.form.into()),
    ("lemma", Kind::Text, |argument| Value::Text(Cow::Borrowed(&argument.lemma))),
    ("tag", Kind::Tag, |argument| argument.tag.as_str().into()),
    ("words", Kind::Number, |argument| Value::Number(argument.words as i64)),
    ("pronoun", Kind::Flag, |argument| Value::Flag(argument.pronoun)),
    ("definite", Kind::Flag, |argument| argument.definite.map_or(Value::Empty, Value::Flag)),
    ("animate", Kind::Flag, |argument| argument.animate.map_or(Value::Empty, Value::Flag)),
    ("possessor", Kind::Flag, |argument| Value::Flag(argument.possessor)),
    ("order", Kind::Number, |argument| Value::Number(argument.order.into())),
    ("case", Kind::Text, |argument| argument.case.into()),
    ("role", Kind::OneOf(ROLES), |argument| argument.role.as_str().into()),
    (SEMANTIC_ROLE, Kind::Text, |argument| argument.semantic_role.into()),
    ("realised", Kind::OneOf(POSITIONS), |argument| argument.position.as_str().into()),
];

/// The alternations with two objects that the lexicon knows the verb for.
fn takes(token: &dyn Counted) -> Value<'_> {
    let entry = lexicon::verb(&token.verb().lemma);
    Value::Several(match (entry.takes(Frames::DATIVE), entry.takes(Frames::FOR)) {
        (true, true) => &["dative", "benefactive"],
        (true, false) => &["dative"],
        (false, true) => &["benefactive"],
        (false, false) => &[],
    })
}
