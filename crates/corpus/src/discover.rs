//! Turns files, folders, archives and patterns into a catalogue.

mod parsed_copies;
mod twins;

use std::path::PathBuf;

use diathesis_documents::{Found, discover};

use crate::contents::settings;
use crate::{Catalogue, CorpusError, Overrides, ReadOptions};

impl Catalogue {
    /// Finds the files of some inputs, each given with the label under which it is shown.
    ///
    /// An input is `-`, a file, a folder, an archive, a path that leads into one, or a glob pattern.
    /// A file is left out if one of the `exclude` patterns matches its name or its path within the input.
    ///
    /// # Errors
    ///
    /// Fails if an input names nothing, a pattern is malformed, or a folder or archive cannot be listed.
    pub fn discover(inputs: &[(String, PathBuf)], exclude: &[String]) -> Result<Self, CorpusError> {
        Self::discover_with(inputs, exclude, &ReadOptions::default())
    }

    /// As [`Catalogue::discover`]. With a text column, the tables in folders are kept.
    ///
    /// # Errors
    ///
    /// As for [`Catalogue::discover`].
    pub fn discover_with(
        inputs: &[(String, PathBuf)],
        exclude: &[String],
        options: &ReadOptions,
    ) -> Result<Self, CorpusError> {
        Self::discover_until(inputs, exclude, options, &|| false)
    }

    /// As [`Catalogue::discover_with`], until `cancelled` says to stop.
    ///
    /// # Errors
    ///
    /// As for [`Catalogue::discover`], and with [`CorpusError::Cancelled`].
    pub fn discover_until(
        inputs: &[(String, PathBuf)],
        exclude: &[String],
        options: &ReadOptions,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Self, CorpusError> {
        let settings = settings(Overrides::default(), options);
        let Found { sources, listed, skipped, tables, folders } =
            discover(inputs, exclude, options.metadata.as_deref(), &settings, cancelled)?;
        let mut better = twins::find(&sources, &listed, options);
        parsed_copies::find(&sources, options, &mut better);
        let mut catalogue = Self { sources, skipped, tables, folders };
        twins::drop_all(&mut catalogue, &better);
        Ok(catalogue)
    }
}
