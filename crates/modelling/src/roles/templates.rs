//! Which features, and which conjunctions of them, each learner sees.

use diathesis_tuples::roles::Feature::{self, *};

/// Each entry is one input of a learner: the conjunction of the features in it.
pub(super) type Templates = &'static [&'static [Feature]];

pub(super) const MAXENT: Templates = &[
    &[Path],
    &[Path, Voice],
    &[Function],
    &[Function, Verb],
    &[Function, Shape],
    &[Function, Class],
    &[Function, Complements],
    &[Function, Preposition],
    &[Relation, Side],
    &[Side, Voice],
    &[Tag],
    &[Preposition],
    &[Preposition, Verb],
    &[Preposition, Class],
    &[Head],
    &[Class],
    &[First],
    &[Shape],
    &[Side, Distance],
    &[Before],
    &[After],
    &[Verb],
    &[Suffix],
    &[Length],
    &[Function, Tag],
];

pub(super) const MBL: Templates = &[
    &[Path],
    &[Function],
    &[Function, Verb],
    &[Function, Shape],
    &[Function, Preposition],
    &[Function, Class],
    &[Side, Voice],
    &[Tag],
    &[Preposition],
    &[Head],
    &[Class],
    &[First],
    &[Shape],
    &[Side, Distance],
    &[Before],
    &[Function, Complements],
    &[Path, Voice],
    &[Preposition, Class],
];

/// The weaker model, chosen to lose about 5 points on frames outside the band sample.
pub(super) const REDUCED: Templates = &[&[Path], &[Voice], &[Shape], &[Preposition], &[Function]];

/// The features that name a word, or a part or class of one.
pub(super) const LEXICAL: &[Feature] = &[Verb, Head, Class, First, Suffix, Preposition, After];
