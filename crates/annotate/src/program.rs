//! Which program runs, and the identity under which its parses are cached.

use std::path::{Path, PathBuf};

use diathesis_artifact::Digest;
use diathesis_assets::Spacy;
use tokio::process::Command;

const BRIDGE: &str = include_str!("bridge.py");

/// Workers run side by side, so each keeps its linear algebra to one thread.
const THREAD_VARIABLES: [&str; 5] = [
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
];

#[derive(Debug)]
enum Invocation {
    Spacy(Spacy),
    Shell { line: String, folder: PathBuf },
}

/// A program that returns CoNLL-U.
#[derive(Debug)]
pub(crate) struct Program {
    invocation: Invocation,
    /// For messages and the manifest.
    pub name: String,
    /// Covers all that we can know to change a parse, apart from the text.
    pub identity: Digest,
}

impl Program {
    /// A model of spaCy. Its parses are kept apart under the user's name for its version, unless that is empty.
    pub fn spacy(spacy: Spacy, version: &str) -> Self {
        let name = format!("spaCy {} with {} {}", spacy.version, spacy.model, spacy.model_version);
        let name = with_version(&name, version);
        Self { invocation: Invocation::Spacy(spacy), identity: Digest::of_parts([&name, BRIDGE]), name }
    }

    /// The user's command.
    pub fn shell(command: &str, version: &str, folder: &Path) -> Self {
        let name = with_version(command, version);
        let folder = Path::new(".").join(folder);
        let mut parts = vec![command.to_owned(), version.to_owned()];
        parts.extend(
            files_named(command, &folder).filter_map(|file| Some(Digest::of_file(&file).ok()?.to_string())),
        );
        Self {
            invocation: Invocation::Shell { line: command.into(), folder },
            name,
            identity: Digest::of_parts(parts),
        }
    }

    pub fn is_bridge(&self) -> bool {
        matches!(self.invocation, Invocation::Spacy(_))
    }

    pub fn command(&self) -> Command {
        match &self.invocation {
            Invocation::Spacy(spacy) => {
                let mut command = Command::new(&spacy.python);
                command.args(["-c", BRIDGE, &spacy.model, &spacy.version, &spacy.model_version]);
                // Python would import a user's `random.py` from the current folder.
                command.current_dir("/").envs(THREAD_VARIABLES.map(|name| (name, "1")));
                command
            }
            Invocation::Shell { line, folder } => {
                let mut command = Command::from(diathesis_system::shell(line));
                command.current_dir(folder).env("PYTHONUNBUFFERED", "1").env("PYTHONIOENCODING", "utf-8");
                let unset = THREAD_VARIABLES.into_iter().filter(|name| std::env::var_os(name).is_none());
                command.envs(unset.map(|name| (name, "1")));
                command
            }
        }
    }
}

fn with_version(name: &str, version: &str) -> String {
    if version.is_empty() { name.into() } else { format!("{name}, version {version}") }
}

/// The program, scripts and models that a command names. Files that it redirects output to are left out.
fn files_named(command: &str, folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let words = diathesis_system::split_command(command).unwrap_or_default();
    let program =
        words.first().and_then(|program| which::which_in(program, std::env::var_os("PATH"), folder).ok());
    let arguments = words.windows(2).filter(|pair| !pair[0].ends_with('>')).map(|pair| {
        let word = pair[1].split_once('=').map_or(pair[1].as_str(), |(_, value)| value);
        match (word.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => folder.join(word),
        }
    });
    program.into_iter().chain(arguments.collect::<Vec<_>>()).filter(|path| path.is_file())
}
