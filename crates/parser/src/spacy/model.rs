//! The weights and rules of `en_core_web_sm`.

use std::path::Path;

use crate::error::Error;
use crate::spacy::lemmatiser::Lemmatiser;
use crate::spacy::network::{Encoder, Network, Norms, Scorer, Tagger};
use crate::spacy::ruler::Ruler;
use crate::spacy::syntax::Moves;
use crate::spacy::{files, tokeniser};
use crate::tokeniser::Tokeniser;

pub(crate) struct Model {
    pub tokeniser: Tokeniser,
    pub network: Network,
    pub tags: Vec<String>,
    pub moves: Moves,
    pub ruler: Ruler,
    pub lemmatiser: Lemmatiser,
}

impl Model {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        files::check_name(folder)?;
        files::CONFIG.read(folder)?;
        let tags: Vec<String> = files::TAGS.decode(folder, |bytes| {
            let mut settings: serde_json::Value = serde_json::from_slice(bytes).ok()?;
            serde_json::from_value(settings.get_mut("labels")?.take()).ok()
        })?;
        let moves = files::MOVES.decode(folder, Moves::decode)?;
        let norms = files::NORMS.decode(folder, Norms::decode)?;
        Ok(Self {
            tokeniser: files::TOKENISER.decode(folder, tokeniser::decode)?,
            network: Network {
                encoder: files::ENCODER.decode(folder, |bytes| Encoder::decode(bytes, norms))?,
                tagger: files::TAGGER.decode(folder, |bytes| Tagger::decode(bytes, tags.len()))?,
                scorer: files::PARSER.decode(folder, |bytes| Scorer::decode(bytes, moves.list.len()))?,
            },
            ruler: files::RULER.decode(folder, |bytes| Ruler::decode(bytes, &tags, &moves.relations))?,
            lemmatiser: files::LEMMAS.decode(folder, Lemmatiser::decode)?,
            tags,
            moves,
        })
    }

    pub fn files() -> impl Iterator<Item = &'static str> {
        files::ALL.into_iter().map(|file| file.name).chain([files::META])
    }
}
