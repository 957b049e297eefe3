//! The user's own converter, which `--pre` names.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::{fmt, path};

use diathesis_decode::Opened;
use diathesis_system::{allowed_name, quoted, split_command};
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::limits::{EXPANSION_FACTOR, most_expansion};
use crate::refusal::Reason;
use crate::source::Source;

/// What stands for the file in a command.
const PLACE: &str = "{}";

/// A command that writes a file's text to standard output. No shell runs it.
///
/// It gets the file on standard input, and its path in place of `{}` or else as the last argument.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Converter(Vec<String>);

/// Text that is no command.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is empty, has a quotation mark that is not closed, or needs a shell; write one command, such as 'pandoc -t plain'"
)]
pub struct BadConverter(String);

impl FromStr for Converter {
    type Err = BadConverter;

    fn from_str(text: &str) -> Result<Self, BadConverter> {
        let is_plain =
            |words: &Vec<String>| !words.iter().any(|word| matches!(&**word, "|" | "<" | ">" | "&&"));
        let words = split_command(text).filter(|words| !words.is_empty() && is_plain(words));
        words.map(Self).ok_or_else(|| BadConverter(text.to_owned()))
    }
}

impl fmt::Display for Converter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |word: &String| if word == PLACE { word.clone() } else { quoted(word) };
        f.write_str(&Vec::from_iter(self.0.iter().map(quoted)).join(" "))
    }
}

impl TryFrom<String> for Converter {
    type Error = BadConverter;

    fn try_from(text: String) -> Result<Self, BadConverter> {
        text.parse()
    }
}

impl From<Converter> for String {
    fn from(converter: Converter) -> Self {
        converter.to_string()
    }
}

impl Converter {
    /// The same command, with a full path for each of its words that names a file in the folder `base`.
    #[must_use]
    pub fn based_in(&self, base: &Path) -> Self {
        let based = |(index, word): (usize, &String)| {
            // A program's bare name is looked for on PATH alone.
            let file = path::absolute(base.join(word))
                .ok()
                .filter(|file| file.is_file() && (index > 0 || word.contains(path::is_separator)));
            file.map_or_else(|| word.clone(), |file| file.to_string_lossy().into_owned())
        };
        Self(self.0.iter().enumerate().map(based).collect())
    }

    /// The program and the scripts that it is given, on whose content its output depends.
    pub fn files(&self) -> Vec<PathBuf> {
        let scripts =
            self.0[1..].iter().map(PathBuf::from).filter(|file| file.is_absolute() && file.is_file());
        which::which(&self.0[0]).into_iter().chain(scripts).collect()
    }

    /// What the command makes of a file. All of it is in hand before any is read, so a failure loses no part in silence.
    pub(crate) fn run(&self, source: &Source) -> Result<Opened, Failure> {
        let folder = tempfile::tempdir()?;
        let path = match source.file().filter(|_| source.size.is_some()) {
            Some(path) => path.to_owned(),
            None => {
                // Converters tell a file's kind by its name.
                let name = source.name.rsplit('/').find(|part| !matches!(*part, "" | "." | ".."));
                let copy = folder.path().join(allowed_name(name.unwrap_or("input")));
                io::copy(&mut source.location().bytes()?, &mut File::create(&copy)?)?;
                copy
            }
        };
        let (program, most) = (&self.0[0], most_expansion(path.metadata()?.len()));
        // On Windows, only this search finds a script such as `convert.cmd` by its bare name.
        let mut command = Command::new(which::which(program).unwrap_or_else(|_| program.into()));
        command.env("PYTHONIOENCODING", "utf-8");
        for word in &self.0[1..] {
            if word == PLACE {
                command.arg(&path)
            } else {
                command.arg(word.replace(PLACE, &path.to_string_lossy()))
            };
        }
        command.args((!self.0.iter().any(|word| word.contains(PLACE))).then_some(&path));
        let (mut output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        command.stdin(File::open(&path)?).stdout(Stdio::piped()).stderr(errors.try_clone()?);
        let mut child = command.spawn().map_err(|cause| {
            io::Error::other(format!("--pre names `{program}`, which does not start: {cause}"))
        })?;
        let written =
            child.stdout.take().map_or(Ok(0), |text| io::copy(&mut text.take(most + 1), &mut output));
        if !written.as_ref().is_ok_and(|&written| written <= most) {
            // It may have ended already.
            let _ = child.kill();
        }
        let (status, written) = (child.wait()?, written?);
        if written > most {
            let reason =
                format!("--pre makes more of it than the limit of {EXPANSION_FACTOR} times its size");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason).into());
        } else if !status.success() {
            let mut said = Vec::new();
            errors.rewind().and_then(|()| errors.take(1 << 16).read_to_end(&mut said))?;
            let said = String::from_utf8_lossy(&said);
            let last = said.trim().lines().next_back().unwrap_or("it said nothing");
            let message = format!(
                "the command of --pre failed on it ({status}): {}",
                &last[..last.floor_char_boundary(300)]
            );
            return Err(Reason::NotConverted.refusal(message).into());
        } else if written == 0 && source.size != Some(0) {
            let message = "the command of --pre wrote nothing; it must write to standard output, as 'pdftotext {} -' does";
            return Err(Reason::NotConverted.refusal(message).into());
        }
        output.rewind()?;
        Ok(Opened::new(Box::new(output))?)
    }
}
