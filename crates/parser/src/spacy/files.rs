//! Reads the model's files, and checks that they are the published ones.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::Error;

/// The name of the spaCy model that this crate runs.
pub const MODEL_NAME: &str = "en_core_web_sm";

/// The version of the spaCy model that this crate runs.
pub const MODEL_VERSION: &str = "3.8.0";

/// No file of the model comes near this size, so a larger one need not be read to its end.
const MOST_BYTES: u64 = 16 << 20;

/// A file of the model, with its BLAKE3 hash.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Published {
    pub name: &'static str,
    hash: &'static str,
}

/// Packagers edit this file, so it has no fixed hash. It serves only to name the model.
pub(crate) const META: &str = "meta.json";

pub(crate) const CONFIG: Published = Published {
    name: "config.cfg",
    hash: "50102b20c28f475f5c126289e7dd00782a0de63d07844b63ae4dfde45c74530b",
};
pub(crate) const TOKENISER: Published =
    Published { name: "tokenizer", hash: "233bfa5c4199cc378cc24ea6e88d559daae0987fef882256fc82b65797ca98dc" };
pub(crate) const NORMS: Published = Published {
    name: "vocab/lookups.bin",
    hash: "6e65a63cd9d35119c4c2f7dde97ceaf4a3356852096410f08713cb196649bdc9",
};
pub(crate) const ENCODER: Published = Published {
    name: "tok2vec/model",
    hash: "26f1ed6332cee7546655e5e58147622ee1dd684a1716a40abf2181dde5a1bd68",
};
pub(crate) const TAGS: Published = Published {
    name: "tagger/cfg",
    hash: "98ddaaf9aa3ba5a4796a15a8c2571790a898a8de61a0ab35e93b487158fa5b70",
};
pub(crate) const TAGGER: Published = Published {
    name: "tagger/model",
    hash: "0b54684bcbbb24606d5b2ed6475e7c590d6cbf8ce50c6ae71d2337933b09ee24",
};
pub(crate) const MOVES: Published = Published {
    name: "parser/moves",
    hash: "dadf698d3cd8afb2f8af2eac37709aae4b2a2753ccfb0630f1b111fbcc739320",
};
pub(crate) const PARSER: Published = Published {
    name: "parser/model",
    hash: "1886e6d868f556f884c8829f638fb23e233f820c0c376c2face7270c37f97835",
};
pub(crate) const RULER: Published = Published {
    name: "attribute_ruler/patterns",
    hash: "ee00bfe136dd90037a3045833600eb66684ca526b497f24aad427f75b77c4e9f",
};
pub(crate) const LEMMAS: Published = Published {
    name: "lemmatizer/lookups/lookups.bin",
    hash: "3ec05d9da9a40daa1ea261c24b6dd7e316cc5c85fc3c78a75e98d45104dcd126",
};

pub(crate) const ALL: [Published; 10] =
    [CONFIG, TOKENISER, NORMS, ENCODER, TAGS, TAGGER, MOVES, PARSER, RULER, LEMMAS];

impl Published {
    pub fn read(self, folder: &Path) -> Result<Vec<u8>, Error> {
        let bytes = read(&folder.join(self.name))?;
        if blake3::hash(&bytes).to_hex().as_str() == self.hash {
            Ok(bytes)
        } else {
            Err(self.damaged(folder))
        }
    }

    pub fn decode<T>(self, folder: &Path, decode: impl FnOnce(&[u8]) -> Option<T>) -> Result<T, Error> {
        decode(&self.read(folder)?).ok_or_else(|| self.damaged(folder))
    }

    fn damaged(self, folder: &Path) -> Error {
        Error::Damaged { path: folder.join(self.name) }
    }
}

/// Refuses a folder that says that it holds another model.
pub(crate) fn check_name(folder: &Path) -> Result<(), Error> {
    let path = folder.join(META);
    let found = name_and_version(&read(&path)?).ok_or(Error::Damaged { path })?;
    if found == format!("{MODEL_NAME} {MODEL_VERSION}") {
        Ok(())
    } else {
        Err(Error::OtherModel { folder: folder.into(), found })
    }
}

fn name_and_version(meta: &[u8]) -> Option<String> {
    let meta: serde_json::Value = serde_json::from_slice(meta).ok()?;
    let field = |key: &str| Some(meta.get(key)?.as_str()?.escape_debug());
    Some(format!("{}_{} {}", field("lang")?, field("name")?, field("version")?))
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let read = || {
        let file = File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(MOST_BYTES) as usize);
        file.take(MOST_BYTES).read_to_end(&mut bytes).map(|_| bytes)
    };
    read().map_err(|source| Error::Read { path: path.into(), source })
}
