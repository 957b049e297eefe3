//! Cuts sentences into tokens, and hands them to a model in groups.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::arithmetic::Instructions;
use crate::model::{Kind, Model};
use crate::parse::Parse;
use crate::token::Token;
use crate::tokeniser::Tokeniser;
use crate::{english, spacy};

/// One sentence to parse.
#[derive(Debug, Clone, Copy)]
pub enum Input<'a> {
    /// Text, in which the parser finds the tokens. White space other than single spaces makes tokens too.
    Text(&'a str),
    /// Tokens, which the parser keeps.
    Tokens(&'a [String]),
}

/// Parses on one thread, and keeps its working memory between calls.
pub struct Parser {
    instructions: Instructions,
    worker: Worker,
}

enum Worker {
    English(&'static english::Model, Box<english::Workspace>),
    Spacy(Arc<spacy::Model>, Box<spacy::Workspace>),
}

impl Parser {
    /// A parser that uses the fastest instructions that the processor has.
    pub fn new(model: &Model) -> Self {
        Self::with_instructions(model, Instructions::default())
    }

    /// A parser that uses the given instructions.
    pub fn with_instructions(model: &Model, instructions: Instructions) -> Self {
        let worker = match model.0.clone() {
            Kind::English(model) => Worker::English(model, Box::default()),
            Kind::Spacy(model) => Worker::Spacy(model, Box::default()),
        };
        Self { instructions, worker }
    }

    /// Parses each input as one sentence. A parse depends on its own input and on nothing else.
    pub fn parse(&mut self, inputs: &[Input<'_>]) -> Vec<Parse> {
        let instructions = self.instructions;
        match &mut self.worker {
            Worker::English(model, workspace) => {
                in_groups(inputs, model.tokeniser, english::Model::GROUP, |tokens, sentences| {
                    model.parse(instructions, tokens, sentences, workspace)
                })
            }
            Worker::Spacy(model, workspace) => {
                in_groups(inputs, &model.tokeniser, spacy::Model::GROUP, |tokens, sentences| {
                    model.parse(instructions, tokens, sentences, workspace)
                })
            }
        }
    }
}

/// Gives `parse` the tokens of several sentences, end to end, whenever there are at least `size`.
fn in_groups(
    inputs: &[Input<'_>],
    tokeniser: &Tokeniser,
    size: usize,
    mut parse: impl FnMut(&[Token<'_>], &[Range<usize>]) -> Vec<Parse>,
) -> Vec<Parse> {
    let mut parses = Vec::with_capacity(inputs.len());
    let (mut tokens, mut sentences) = (Vec::new(), Vec::new());
    for (index, input) in inputs.iter().enumerate() {
        let start = tokens.len();
        match input {
            Input::Text(text) => tokeniser.tokenise(text, &mut tokens),
            Input::Tokens(forms) => tokens.extend(forms.iter().map(|form| Token { form, space_after: true })),
        }
        sentences.push(start..tokens.len());
        if tokens.len() >= size || index + 1 == inputs.len() {
            parses.extend(parse(&tokens, &sentences));
            tokens.clear();
            sentences.clear();
        }
    }
    parses
}

impl fmt::Debug for Parser {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Parser({})", self.instructions)
    }
}
