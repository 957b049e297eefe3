//! The parsers that run in this process.

use std::sync::{Mutex, PoisonError};

use diathesis_artifact::Digest;
use diathesis_parser::{Error, FINGERPRINT, Input, Model, Parse, Word};
use diathesis_sentence::Origin;

use crate::answer::{Row, text};
use crate::parser::{Fault, Parser};
use crate::request::{Kind, Request};

pub(crate) struct Native {
    name: String,
    model: Model,
    origin: Origin,
    /// Sentences a batch: a few tenths of a second's work.
    batch: usize,
    /// Each remembers the words that it has met, so they are kept between batches.
    idle: Mutex<Vec<diathesis_parser::Parser>>,
}

impl Native {
    pub fn built_in() -> Result<Self, Error> {
        let model = Model::english()?;
        Ok(Self {
            name: model.to_string(),
            model,
            origin: Origin::BuiltIn,
            batch: 128,
            idle: Mutex::default(),
        })
    }

    pub fn spacy(name: String, model: Model) -> Self {
        Self {
            name,
            origin: if model.language() == "en" { Origin::Spacy } else { Origin::OtherParser },
            model,
            batch: 512,
            idle: Mutex::default(),
        }
    }
}

impl Parser for Native {
    fn name(&self) -> &str {
        &self.name
    }

    /// The fingerprint covers the parser's source, its libraries and the built-in model.
    fn identity(&self) -> Digest {
        Digest::of_parts([self.name.as_str(), FINGERPRINT, self.model.digest()])
    }

    fn rank(&self, word: &str) -> Option<u32> {
        self.model.rank(word)
    }

    fn origin(&self) -> Option<Origin> {
        Some(self.origin)
    }

    fn batch_size(&self) -> usize {
        self.batch
    }

    /// A batch is short enough for the pool's check between batches.
    fn parse(
        &self,
        requests: &[&Request],
        answers: &mut Vec<String>,
        _: &dyn Fn() -> bool,
    ) -> Result<(), Fault> {
        let tokens = |request: &&Request| {
            (request.kind == Kind::Tokens).then(|| request.pieces().map(String::from).collect())
        };
        let tokens: Vec<Option<Vec<String>>> = requests.iter().map(tokens).collect();
        let inputs: Vec<Input<'_>> = (requests.iter().zip(&tokens))
            .map(|(request, tokens)| {
                tokens.as_deref().map_or(Input::Text(request.text.trim_ascii_end()), Input::Tokens)
            })
            .collect();
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut parser = idle.unwrap_or_else(|| diathesis_parser::Parser::new(&self.model));
        answers.extend(parser.parse(&inputs).iter().map(answer));
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(parser);
        Ok(())
    }
}

fn answer(parse: &Parse) -> String {
    text(parse.words().map(|Word { form, lemma, upos, xpos, features, head, relation, .. }| Row {
        form,
        lemma: lemma.into(),
        upos,
        xpos,
        features: features.into(),
        head,
        relation,
    }))
}
