//! Parses sentences in groups, and hands their verbs to the model of roles.

use std::fmt;

use super::model::{Model, Reading};
use super::network::Workspace;
use super::sense::{Passage, Sense};
use crate::arithmetic::Instructions;
use crate::english::{model as parser, network as encoder};
use crate::error::Error;
use crate::token::Token;

/// Labels English verbs with the frames and roles of FrameNet 1.7 on one thread, and keeps its working memory.
///
/// It parses the given tokens with the built-in model, whatever parsed them before. An answer depends on its own
/// sentence, position and lemma, and on nothing else.
///
/// ```
/// use diathesis_parser::{Labeller, Passage};
///
/// let passage = Passage { forms: vec!["She", "sold", "the", "farm", "."], verbs: vec![(1, "sell")] };
/// let sense = &Labeller::new()?.label(&[passage])[0][0];
/// assert_eq!(sense.frame, Some("Commerce_sell"));
/// assert_eq!((sense.roles[1].name, sense.roles[1].words.clone()), ("Goods", 2..4));
/// # Ok::<(), diathesis_parser::Error>(())
/// ```
pub struct Labeller {
    instructions: Instructions,
    parser: &'static parser::Model,
    model: &'static Model,
    parsing: Box<encoder::Workspace>,
    workspace: Box<Workspace>,
}

impl Labeller {
    /// The number rises with each training.
    pub const NAME: &str = "diathesis-roles 2";

    /// A labeller that uses the fastest instructions that the processor has.
    ///
    /// # Errors
    ///
    /// If the program was built from damaged files.
    pub fn new() -> Result<Self, Error> {
        Self::with_instructions(Instructions::default())
    }

    /// A labeller that uses the given instructions.
    ///
    /// # Errors
    ///
    /// If the program was built from damaged files.
    pub fn with_instructions(instructions: Instructions) -> Result<Self, Error> {
        let (parser, model) = parser::Model::built_in().zip(Model::built_in()).ok_or(Error::BuiltIn)?;
        Ok(Self { instructions, parser, model, parsing: Box::default(), workspace: Box::default() })
    }

    /// For each passage, the sense of each of its verbs. A position outside the sentence has no frame.
    pub fn label(&mut self, passages: &[Passage<'_>]) -> Vec<Vec<Sense>> {
        self.answer(passages, true)
    }

    /// The frames that [`Labeller::label`] gives, without their roles, which is a little faster.
    pub fn frames(&mut self, passages: &[Passage<'_>]) -> Vec<Vec<Sense>> {
        self.answer(passages, false)
    }

    /// The frames of a verb and of the phrases that it heads, in alphabetical order.
    pub fn frames_of(&self, lemma: &str) -> Vec<&'static str> {
        let lexicon = &self.model.lexicon;
        let mut names: Vec<_> =
            lexicon.units(lemma).iter().map(|unit| lexicon.frames[unit.frame].name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Every frame that has a verb.
    pub fn frame_names(&self) -> Vec<&'static str> {
        self.model.lexicon.frames.iter().map(|frame| frame.name).collect()
    }

    /// The roles of each of those frames, so many names come more than once.
    pub fn role_names(&self) -> Vec<&'static str> {
        self.model.lexicon.frames.iter().flat_map(|frame| &frame.roles).map(|role| role.0).collect()
    }

    /// Whether a role is one of a frame's core elements.
    pub fn is_core(&self, frame: &str, role: &str) -> bool {
        self.model.lexicon.frame(frame).is_some_and(|frame| frame.roles.contains(&(role, true)))
    }

    fn answer(&mut self, passages: &[Passage<'_>], with_roles: bool) -> Vec<Vec<Sense>> {
        let unknown = Sense { frame: None, confidence: 1.0, roles: Vec::new() };
        let mut senses: Vec<_> = passages.iter().map(|it| vec![unknown.clone(); it.verbs.len()]).collect();
        let lexicon = &self.model.lexicon;
        let is_known = |(_, lemma): &(usize, &str)| !lexicon.units(lemma).is_empty();
        let mut wanted =
            passages.iter().zip(&mut senses).filter(|(it, _)| it.verbs.iter().any(is_known)).peekable();
        while wanted.peek().is_some() {
            let (mut tokens, mut sentences, mut group) = (Vec::new(), Vec::new(), Vec::new());
            while let Some((passage, senses)) = wanted.next_if(|_| tokens.len() < parser::Model::GROUP) {
                sentences.push(tokens.len()..tokens.len() + passage.forms.len());
                tokens.extend(passage.forms.iter().map(|form| Token { form, space_after: true }));
                group.push((passage, senses));
            }
            let parses = self.parser.parse(self.instructions, &tokens, &sentences, &mut self.parsing);
            let readings =
                (group.into_iter().zip(&parses).zip(sentences)).map(|(((passage, senses), parse), words)| {
                    Reading { parse, states: &self.parsing.states[words], verbs: &passage.verbs, senses }
                });
            let embedding = &self.parser.network.embedding;
            self.model.label(
                self.instructions,
                embedding,
                readings.collect(),
                with_roles,
                &mut self.workspace,
            );
        }
        senses
    }
}

impl fmt::Debug for Labeller {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Labeller({})", self.instructions)
    }
}
