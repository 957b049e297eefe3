//! Picks the parser that the settings ask for.

use std::path::Path;

use diathesis_assets::Assets;

use crate::AnnotateParams;
use crate::batches::CachedParser;
use crate::cache::{Cache, Format};
use crate::native::Native;
use crate::parser::Parser;
use crate::processes::Processes;
use crate::program::Program;
use crate::request::Kind;

/// The name of `en_core_web_sm`, run in this process.
const FAST: &str = "fast";

/// The parser for one kind of input. Commands run in `folder`.
pub(crate) fn parser(
    assets: &Assets,
    params: &AnnotateParams,
    kind: Kind,
    folder: &Path,
) -> Result<CachedParser, String> {
    let cached = |parser: Box<dyn Parser>, format| {
        let cache = Cache::new(assets.cache.join("parses").join(parser.identity().to_string()), format);
        Ok(CachedParser { parser, cache })
    };
    let for_text = params.text_command.as_ref().filter(|_| kind == Kind::Text);
    let command = match for_text.or(params.command.as_ref()) {
        None => {
            return cached(Box::new(Native::built_in().map_err(|error| error.to_string())?), Format::Packed);
        }
        Some(command) if command.trim() == FAST => {
            let found = assets.native_model().map_err(|error| error.to_string())?;
            return cached(Box::new(Native::fast(found.model)), Format::Packed);
        }
        Some(command) => command,
    };
    let version = params.version.as_deref().unwrap_or_default();
    let program = match command.trim().strip_prefix("spacy:").map(str::trim) {
        None => Program::shell(command, version, folder),
        Some(model) => Program::spacy(assets.spacy(model).map_err(|error| error.to_string())?, version),
    };
    cached(Box::new(Processes::new(program, params)), Format::Text)
}
