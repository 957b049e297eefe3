//! Keeps an output from replacing a file that the work reads or lists.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use diathesis_corpus::OwnOutput;
use diathesis_system::{FileId, STANDARD_INPUT};

use crate::error::{Error, Result};
use crate::sheet::is_blank_sheet;

/// The files that some work depends on.
#[derive(Debug, Clone, Default)]
pub(crate) struct Guard {
    /// What the user named: files, which are never replaced, and folders.
    named: Vec<PathBuf>,
    /// What a pattern or a walk found, whether or not it was read.
    listed: Vec<Arc<[PathBuf]>>,
    /// Those of them that `parse` made of others, and that were not read.
    copies: Vec<PathBuf>,
}

impl Guard {
    pub(crate) fn add_named(&mut self, path: &Path) {
        let path = STANDARD_INPUT.filter(|_| path == Path::new("-")).map_or(path, Path::new);
        // A program may change its folder before it writes a table.
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        if !self.named.contains(&path) {
            self.named.push(path);
        }
    }

    pub(crate) fn named(&self) -> &[PathBuf] {
        &self.named
    }

    pub(crate) fn add_listed(&mut self, paths: Vec<PathBuf>, copies: Vec<PathBuf>) {
        self.listed.push(paths.into());
        self.copies.extend(copies);
    }

    pub(crate) fn merge(&mut self, other: Self) {
        other.named.iter().for_each(|path| self.add_named(path));
        self.listed.extend(other.listed);
        self.copies.extend(other.copies);
    }

    /// Refuses an output that would replace an input, or a filled review sheet. `columns` are those that the user chose for it.
    pub(crate) fn check(&self, output: &Path, columns: &[String]) -> Result<()> {
        self.check_draft(output, columns, None)
    }

    /// As [`Self::check`]. Once the new `header` is known, it also keeps a table of ours to which a column was added.
    pub(crate) fn check_draft(
        &self,
        output: &Path,
        columns: &[String],
        header: Option<&[String]>,
    ) -> Result<()> {
        let (Some(target), Ok(resolved)) = (FileId::of(output), fs::canonicalize(output)) else {
            return Ok(());
        };
        let is_target = |path: &PathBuf| FileId::of(path) == Some(target);
        let holds_target =
            |path: &PathBuf| fs::canonicalize(path).is_ok_and(|path| resolved.starts_with(path));
        let is_listed = || {
            self.named.iter().any(holds_target) || self.listed.iter().any(|paths| paths.iter().any(is_target))
        };
        let is_blank = is_blank_sheet(output)? || fs::metadata(output).is_ok_and(|file| file.len() == 0);
        let refuse = |detail: &str| {
            let output = output.display();
            Err(Error::Usage(format!(
                "the output would replace the input {output}{detail}; choose another name"
            )))
        };
        if self.named.iter().any(is_target) {
            return refuse("");
        } else if is_blank || !is_listed() {
            return Ok(());
        }
        match OwnOutput::of(output, columns) {
            Some(OwnOutput::Report) => Ok(()),
            Some(OwnOutput::Parse) if self.copies.iter().any(is_target) => Ok(()),
            Some(OwnOutput::Table(unknown)) => {
                let lost =
                    unknown.iter().find(|column| header.is_some_and(|header| !header.contains(column)));
                lost.map_or(Ok(()), |column| refuse(&format!(" and lose its column `{column}`")))
            }
            _ => refuse(""),
        }
    }
}
