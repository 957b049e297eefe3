//! Decides whether an annotation set is an instance.

use diathesis_sentence::{Element, WordRange};

use super::tokens::{Span, Tokens};

/// Why an annotation set of a verb is no instance. The first reason that applies is the one counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DropReason {
    /// Its status is `UNANN`. Every sentence has one such set, which holds its tags.
    Unannotated,
    /// In running text, it names no lexical unit and frame, so it may not be a verb's either.
    NoUnit,
    /// No word is labelled as the target.
    NoTarget,
    /// It has no first-layer element, or null instantiations only.
    NoOvertElement,
    /// The target or an element lies outside the text.
    OffsetsOutsideText,
    /// The target or an element covers only white space.
    BlankLabel,
    /// The user's table gives its sense no frame.
    Unlisted,
}

impl DropReason {
    /// The reason in words, to follow "annotation sets".
    pub fn describe(self) -> &'static str {
        match self {
            Self::Unannotated => "marked UNANN",
            Self::NoUnit => "without a lexical unit",
            Self::Unlisted => "whose sense is not in the table of senses",
            Self::NoTarget => "without a target",
            Self::NoOvertElement => "without an overt frame element",
            Self::OffsetsOutsideText => "with offsets outside the text",
            Self::BlankLabel => "with a label on white space only",
        }
    }
}

/// The layers that matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LayerKind {
    Target,
    Elements,
    Functions,
    PhraseTypes,
}

impl LayerKind {
    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "Target" => Some(Self::Target),
            "FE" => Some(Self::Elements),
            "GF" => Some(Self::Functions),
            "PT" => Some(Self::PhraseTypes),
            _ => None,
        }
    }
}

/// The overt first-rank labels of one annotation set. Identical labels count once.
#[derive(Debug, Default)]
pub(super) struct AnnotationSet {
    target: Vec<Span>,
    elements: Vec<(Span, String)>,
    functions: Vec<(Span, String)>,
    phrase_types: Vec<(Span, String)>,
}

impl AnnotationSet {
    pub(super) fn add(&mut self, layer: LayerKind, span: Span, name: &str) {
        match layer {
            LayerKind::Target => self.target.push(span),
            LayerKind::Elements => self.elements.push((span, name.into())),
            LayerKind::Functions => self.functions.push((span, name.into())),
            LayerKind::PhraseTypes => self.phrase_types.push((span, name.into())),
        }
    }

    /// The target and the elements, as words.
    pub(super) fn resolve(mut self, tokens: &Tokens) -> Result<(Vec<WordRange>, Vec<Element>), DropReason> {
        if self.target.is_empty() {
            return Err(DropReason::NoTarget);
        }
        if self.elements.is_empty() {
            return Err(DropReason::NoOvertElement);
        }
        let mut spans = self.target.iter().chain(self.elements.iter().map(|(span, _)| span));
        if !spans.all(|&span| tokens.holds(span)) {
            return Err(DropReason::OffsetsOutsideText);
        }
        self.target.sort_unstable();
        self.elements.sort_unstable();
        self.elements.dedup();
        self.functions.sort_by_key(|(span, _)| *span);
        self.phrase_types.sort_by_key(|(span, _)| *span);
        let words = |span: &Span| tokens.touched_by(*span).ok_or(DropReason::BlankLabel);
        let mut target = self.target.iter().map(words).collect::<Result<Vec<_>, _>>()?;
        target.dedup();
        let elements = self.elements.into_iter().map(|(span, role)| {
            Ok(Element {
                role,
                words: words(&span)?,
                function: label(&self.functions, span),
                phrase_type: label(&self.phrase_types, span),
            })
        });
        Ok((target, elements.collect::<Result<_, _>>()?))
    }
}

/// The last label that a sorted layer puts on exactly this span, else `-`.
fn label(layer: &[(Span, String)], span: Span) -> String {
    let last = layer.iter().take(layer.partition_point(|(other, _)| *other <= span)).next_back();
    last.filter(|(other, _)| *other == span).map_or("-", |(_, name)| name).into()
}
