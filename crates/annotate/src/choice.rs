//! Picks the parser that the settings ask for, and the one for each other language.

use std::path::{Path, PathBuf, is_separator};

use diathesis_assets::{Assets, pipeline_in};
use diathesis_parser::Model;
use diathesis_sentence::Language;

use crate::AnnotateParams;
use crate::batches::CachedParser;
use crate::cache::{Cache, Format};
use crate::native::Native;
use crate::parser::Parser;
use crate::processes::Processes;
use crate::program::Program;
use crate::request::Kind;

const ENGLISH: &str = "en";
const NAME_A_PIPELINE: &str =
    "check the path; a spaCy pipeline is the folder that holds config.cfg and meta.json";

/// A parser that has not been set up yet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Choice {
    BuiltIn,
    /// spaCy's model for the language with this code, run in this process. English's is called `fast`.
    Published(String),
    /// A pipeline in a folder, likewise, with the code of its language.
    Folder(PathBuf, Option<String>),
    /// A package that Python runs.
    Spacy(String),
    Command(String),
}

impl Choice {
    /// What the settings name for one kind of input. Paths start from `base`.
    pub fn named(params: &AnnotateParams, kind: Kind, base: &Path) -> Self {
        let for_text = params.text_command.as_ref().filter(|_| kind == Kind::Text);
        let Some(command) = for_text.or(params.command.as_ref()) else { return Self::BuiltIn };
        let (name, folder) = (command.trim(), base.join(command.trim()));
        match name.strip_prefix("spacy:") {
            Some(model) => Self::Spacy(model.trim().into()),
            None if name == "fast" => Self::Published(ENGLISH.into()),
            // A program may have the name of a folder that happens to be there.
            None if pipeline_in(&folder).is_some() || (folder.is_dir() && name.contains(is_separator)) => {
                let folder = pipeline_in(&folder).unwrap_or(folder);
                let language = Model::language_in(&folder).ok();
                Self::Folder(folder, language)
            }
            None => Self::Command(command.clone()),
        }
    }

    /// The code of the language that it is known to be made for.
    pub fn language(&self) -> Option<&str> {
        let code = match self {
            Self::BuiltIn => Some(ENGLISH),
            Self::Published(code) => Some(code.as_str()),
            Self::Folder(_, code) => code.as_deref(),
            // The name of a published package starts with its language's code.
            Self::Spacy(model) => model.split_once('_').map(|(code, _)| code).filter(|code| code.len() == 2),
            Self::Command(_) => None,
        };
        code.filter(|code| *code != "xx")
    }

    /// The parser for a sentence in some language, when the settings name this one. Tokens of a language that has
    /// none stay unparsed.
    pub fn for_language(&self, code: &str, kind: Kind) -> Option<Self> {
        // Tokens pass for English unless they show that they are not.
        let is_meant = |own: &str| own == code || (kind == Kind::Tokens && own != ENGLISH);
        match Language::named(code) {
            _ if self.language().is_none_or(is_meant) => Some(self.clone()),
            Some(Language::English) => Some(Self::BuiltIn),
            None if kind == Kind::Tokens => None,
            _ => Some(Self::Published(code.into())),
        }
    }

    /// Finds or fetches what it needs. Commands run in `base`.
    pub fn set_up(
        &self,
        assets: &Assets,
        params: &AnnotateParams,
        base: &Path,
    ) -> Result<CachedParser, String> {
        let version = params.version.as_deref().unwrap_or_default();
        let native = |native| (Box::new(native) as Box<dyn Parser>, Format::Packed);
        let outside = |program| (Box::new(Processes::new(program, params)) as Box<dyn Parser>, Format::Text);
        let (parser, format) = match self {
            Self::BuiltIn => native(Native::built_in().map_err(|error| error.to_string())?),
            Self::Published(code) => {
                let found = assets.native_model(code).map_err(|error| error.to_string())?;
                let how = if code == ENGLISH { "fast" } else { "native" };
                native(Native::spacy(format!("{how}, with {}", found.model), found.model))
            }
            Self::Folder(folder, _) if !folder.join("meta.json").exists() => {
                return Err(format!("{} holds no spaCy pipeline\n  {NAME_A_PIPELINE}", folder.display()));
            }
            Self::Folder(folder, _) => {
                let model = Model::open(folder).map_err(|error| error.to_string())?;
                native(Native::spacy(format!("native, with {model} from a folder"), model))
            }
            Self::Spacy(model) => {
                outside(Program::spacy(assets.spacy(model).map_err(|error| error.to_string())?, version))
            }
            Self::Command(command) if is_missing_path(command.trim(), base) => {
                return Err(format!(
                    "the parser {} is no folder and no program\n  {NAME_A_PIPELINE}",
                    command.trim()
                ));
            }
            Self::Command(command) => outside(Program::shell(command, version, base)),
        };
        let cache = Cache::new(assets.cache.join("parses").join(parser.identity().to_string()), format);
        Ok(CachedParser { parser, cache })
    }
}

/// Whether a command is only a path, with nothing for a shell to expand, at which there is nothing.
fn is_missing_path(command: &str, base: &Path) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || "._-:".contains(letter) || is_separator(letter);
    command.contains(is_separator)
        && command.chars().all(is_plain)
        && !base.join(command).exists()
        // On Windows a program may be named without its ending.
        && which::which_in(command, None::<&str>, Path::new(".").join(base)).is_err()
}

impl AnnotateParams {
    /// The code of the language that the parser of plain text is made for, if that is known. Paths start from `base`.
    pub fn language(&self, base: &Path) -> Option<String> {
        Choice::named(self, Kind::Text, base).language().map(String::from)
    }
}
