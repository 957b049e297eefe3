//! Turns files, folders, archives and patterns into a catalogue.

mod parsed_copies;
mod twins;

use std::path::PathBuf;

use diathesis_documents::{Found, discover};

use crate::contents::settings;
use crate::{Catalogue, CorpusError, Overrides, ReadOptions};

impl Catalogue {
    /// Finds the files of some inputs as [`discover`] does, and leaves out second copies of a text.
    ///
    /// # Errors
    ///
    /// As for [`discover`], and if the keys of paths fit few files.
    pub fn discover(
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
        options
            .path_keys
            .iter()
            .try_for_each(|keys| keys.apply(&mut catalogue.sources, &catalogue.folders))?;
        Ok(catalogue)
    }
}
