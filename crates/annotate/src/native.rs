//! The parsers that run in this process.

use std::fmt::Write;
use std::sync::{Mutex, PoisonError};

use diathesis_artifact::Digest;
use diathesis_parser::{Error, FINGERPRINT, Input, Model, Parse, Word};
use diathesis_sentence::Origin;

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
        let text = |request: &&Request| (request.kind == Kind::Text).then(|| request.pieces.join(" "));
        let texts: Vec<Option<String>> = requests.iter().map(text).collect();
        let inputs: Vec<Input<'_>> = (requests.iter().zip(&texts))
            .map(|(request, text)| text.as_deref().map_or(Input::Tokens(&request.pieces), Input::Text))
            .collect();
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut parser = idle.unwrap_or_else(|| diathesis_parser::Parser::new(&self.model));
        answers.extend(parser.parse(&inputs).iter().map(answer));
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(parser);
        Ok(())
    }
}

fn answer(parse: &Parse) -> String {
    let mut answer = String::with_capacity(64 * parse.len());
    for Word { form, lemma, upos, xpos, features, head, relation, .. } in parse.words() {
        for cell in [form, lemma, upos, xpos, features] {
            answer.push_str(cell);
            answer.push('\t');
        }
        let _ = writeln!(answer, "{}\t{relation}", head.map_or(0, |head| head + 1));
    }
    answer
}
