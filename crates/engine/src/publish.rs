//! Swaps a finished run into its pipeline's folder in one move.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use diathesis_artifact::{Artifact, ArtifactError, Digest, Handle, write_atomically};
use rustix::fs::{CWD, RenameFlags, renameat_with};

use crate::cache::read_if_sound;
use crate::{EngineError, Manifest, Runs};

pub(crate) const MANIFEST: &str = "manifest.json";

impl Runs {
    /// The manifest in a pipeline's folder.
    pub fn shown(&self, pipeline: &str) -> Result<Option<Manifest>, EngineError> {
        Ok(read_if_sound(&self.folder(pipeline).join(MANIFEST))?)
    }

    /// Whether a pipeline's folder holds these files, unchanged.
    pub(crate) fn shows(&self, pipeline: &str, files: &BTreeMap<String, Handle>) -> bool {
        let digest = |name| self.store.hashes().digest(&self.folder(pipeline).join(name)).ok();
        files.iter().all(|(name, handle)| digest(name) == Some(handle.digest))
    }

    /// Files in the folder that the `replaced` run did not write are the user's own, and stay.
    pub(crate) fn publish(
        &self,
        manifest: &Manifest,
        replaced: Option<&Manifest>,
    ) -> Result<(), EngineError> {
        let scratch = self.scratch_folder("run-")?;
        let draft = scratch.path().join("new");
        for (name, handle) in &manifest.files {
            write_atomically(&draft.join(name), self.store.get(handle)?.bytes())?;
        }
        write_atomically(&draft.join(MANIFEST), Artifact::json(manifest)?.bytes())?;

        let folder = self.folder(&manifest.pipeline);
        // Two runs that end together would otherwise take each other's files for the user's.
        let turn = fs::File::create(self.scratch().join("publishing")).map_err(ArtifactError::at(&folder))?;
        if let Err(error) = turn.lock() {
            tracing::debug!(%error, "this file system has no locks");
        }
        let shown = self.shown(&manifest.pipeline)?;
        let written = |name: &str, file: &Path| {
            let recorded = shown.as_ref().or(replaced).and_then(|run| run.files.get(name));
            let unchanged =
                |handle: &Handle| Digest::of_file(file).is_ok_and(|digest| digest == handle.digest);
            (name == MANIFEST && shown.is_some())
                || recorded.into_iter().chain(manifest.files.get(name)).any(unchanged)
        };
        // Where the folder is a link, it is the link's target that must show the new run.
        let folder = fs::canonicalize(&folder).unwrap_or(folder);
        keep_own_files(&folder, &draft, &written).map_err(ArtifactError::at(&folder))?;
        Ok(swap(&draft, &folder, &scratch.path().join("old")).map_err(ArtifactError::at(&folder))?)
    }
}

/// Carries into the draft every file that is not as a run wrote it, under a new name if its own is taken.
fn keep_own_files(folder: &Path, draft: &Path, written: &dyn Fn(&str, &Path) -> bool) -> io::Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    for entry in walkdir::WalkDir::new(folder).min_depth(1) {
        let entry = entry?;
        let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        if entry.file_type().is_dir() || written(&name.to_string_lossy(), entry.path()) {
            continue;
        }
        let mut free = name.to_owned();
        while draft.join(&free).exists() || (free != name && folder.join(&free).exists()) {
            free.as_mut_os_string().push(".yours");
        }
        if free != name {
            tracing::warn!("{:?} is not as a run wrote it, and is kept as {free:?}", entry.path());
        }
        let kept = draft.join(free);
        fs::create_dir_all(kept.parent().unwrap_or(draft))?;
        fs::hard_link(entry.path(), &kept).or_else(|_| fs::copy(entry.path(), &kept).map(drop))?;
    }
    Ok(())
}

fn swap(draft: &Path, folder: &Path, aside: &Path) -> io::Result<()> {
    // Renaming a folder onto a file fails, which leaves a stray file of that name alone.
    if !folder.is_dir() {
        return fs::rename(draft, folder);
    }
    if renameat_with(CWD, draft, CWD, folder, RenameFlags::EXCHANGE).is_ok() {
        return Ok(());
    }
    // NFS cannot exchange. A kill between these two moves leaves no folder, and the next run restores it.
    fs::rename(folder, aside)?;
    fs::rename(draft, folder).or_else(|error| fs::rename(aside, folder).and(Err(error)))
}
