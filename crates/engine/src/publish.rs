//! Shows a finished run in its pipeline's folder, and keeps all that the user has put there.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use diathesis_artifact::{
    Artifact, ArtifactError, Digest, Handle, OUTPUT_MARKER, SetAside, is_own_output, write_atomically,
};
use diathesis_system::{
    check_file_name, check_not_held, exchange_folders, has_same_access, open_to_lock, real_path,
    relative_path, rename, slashed,
};
use walkdir::WalkDir;

use crate::cache::read_if_sound;
use crate::runs::{MARKER_TEXT, is_vacant};
use crate::{Control, EngineError, Manifest, Runs};

pub(crate) const MANIFEST: &str = "manifest.json";

impl Runs {
    /// The manifest in a pipeline's folder.
    ///
    /// # Errors
    ///
    /// If the manifest cannot be read, or a later release wrote it.
    pub fn shown(&self, pipeline: &str) -> Result<Option<Manifest>, EngineError> {
        Ok(read_if_sound(&self.folder(pipeline).join(MANIFEST))?)
    }

    /// A pipeline's folder is passed on to others, so there a setting that is an absolute path starts from the folder.
    pub(crate) fn portable(&self, manifest: &Manifest) -> Manifest {
        let (mut copy, folder) = (manifest.clone(), self.folder(&manifest.pipeline));
        let root = || Some(real_path(self.root()).ok()?.join(&manifest.pipeline));
        let Some(folder) = real_path(folder).ok().or_else(root) else { return copy };
        for setting in copy.settings.as_object_mut().into_iter().flat_map(|settings| settings.values_mut()) {
            let path = setting.as_str().filter(|path| Path::new(path).is_absolute());
            if let Some(path) = path.and_then(|path| relative_path(&real_path(path).ok()?, &folder)) {
                *setting = path.into();
            }
        }
        copy
    }

    /// Whether a pipeline's folder holds these files, unchanged.
    pub(crate) fn shows(&self, pipeline: &str, files: &BTreeMap<String, Handle>) -> bool {
        files.iter().all(|(name, handle)| self.shows_file(pipeline, name, handle))
    }

    fn shows_file(&self, pipeline: &str, name: &str, handle: &Handle) -> bool {
        self.store.hashes().digest(&self.folder(pipeline).join(name)).ok() == Some(handle.digest)
    }

    /// Refuses a pipeline's folder that holds something, unless a run made it.
    pub(crate) fn check_folder(&self, pipeline: &str, last: Option<&Manifest>) -> Result<(), EngineError> {
        let folder = self.folder(pipeline);
        let mut published = last.into_iter().flat_map(|run| &run.files);
        if is_vacant(&folder)?
            || is_own_output(&folder)
            || published.any(|(name, handle)| self.shows_file(pipeline, name, handle))
        {
            return Ok(());
        }
        Err(EngineError::NotOurFolder(folder))
    }

    /// Files in the folder that the `replaced` run did not write are the user's, and stay.
    pub(crate) fn publish(
        &self,
        manifest: &Manifest,
        replaced: Option<&Manifest>,
        control: &Control,
    ) -> Result<(), EngineError> {
        let scratch = self.scratch_folder("run-")?;
        let draft = scratch.path().join("new");
        let mut names = vec![OUTPUT_MARKER];
        write_atomically(&draft.join(OUTPUT_MARKER), MARKER_TEXT.as_bytes())?;
        for (name, handle) in &manifest.files {
            // Where case does not count, the tables `Give` and `give` would be one file.
            if draft.join(name).exists() {
                return Err(EngineError::OtherCase(name.clone()));
            }
            name.split('/').try_for_each(check_file_name).map_err(ArtifactError::at(Path::new(name)))?;
            write_atomically(&draft.join(name), self.store.get(handle)?.bytes())?;
            names.push(name);
        }
        write_atomically(&draft.join(MANIFEST), Artifact::json(manifest)?.bytes())?;
        names.push(MANIFEST);

        let folder = self.folder(&manifest.pipeline);
        // Two runs that end together would otherwise take each other's files for the user's.
        let turn = open_to_lock(&self.scratch().join("publishing")).map_err(ArtifactError::at(&folder))?;
        if let Err(error) = turn.lock() {
            tracing::debug!(%error, "this file system has no locks");
        }
        self.check_folder(&manifest.pipeline, replaced)?;
        if !folder.exists() && fs::rename(&draft, &folder).is_ok() {
            return Ok(());
        }
        let shown = self.shown(&manifest.pipeline)?;
        let written = |name: &str, file: &Path| {
            let recorded = shown.as_ref().or(replaced).and_then(|run| run.files.get(name));
            let unchanged =
                |handle: &Handle| Digest::of_file(file).is_ok_and(|digest| digest == handle.digest);
            name == OUTPUT_MARKER
                || (name == MANIFEST && shown.is_some())
                || recorded.into_iter().chain(manifest.files.get(name)).any(unchanged)
        };
        let update = Update::survey(&folder, draft, &written).map_err(ArtifactError::at(&folder))?;
        if let Err(error) = update.exchange() {
            tracing::debug!(%error, "replacing the run's files one by one");
            // A table that is open in Excel must stop this before the first file goes.
            for path in update.outgoing().map(|name| folder.join(name)) {
                check_not_held(&path).map_err(ArtifactError::at(&path))?;
            }
            update.in_place(&names).map_err(ArtifactError::at(&folder))?;
        }
        for (name, kept) in update.users.iter().filter(|(name, kept)| name != kept) {
            control.warn(SetAside { from: folder.join(name), to: kept.clone() }.to_string());
        }
        Ok(())
    }
}

/// What lies in a pipeline's folder, by relative path, and the draft of the run that it is to show.
struct Update {
    folder: PathBuf,
    draft: PathBuf,
    /// The folder itself and those in it, each after its own.
    folders: Vec<(PathBuf, fs::Metadata)>,
    /// The files that are as a run wrote them.
    ours: Vec<(PathBuf, fs::Metadata)>,
    /// Each other file, and the name that it will have: another only if the new run takes its own.
    users: Vec<(PathBuf, PathBuf)>,
}

impl Update {
    fn survey(folder: &Path, draft: PathBuf, written: &dyn Fn(&str, &Path) -> bool) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        // Where the folder is a link, it is the link's target that must show the new run.
        let folder = real_path(folder)?;
        let (mut folders, mut ours, mut users) = (Vec::new(), Vec::new(), Vec::new());
        for entry in WalkDir::new(&folder).contents_first(true) {
            let entry = entry?;
            let name = entry.path().strip_prefix(&folder).unwrap_or(entry.path()).to_owned();
            if entry.file_type().is_dir() {
                folders.push((name, entry.metadata()?));
            } else if entry.file_type().is_file() && written(&slashed(&name), entry.path()) {
                ours.push((name, entry.metadata()?));
            } else if draft.join(&name).exists() {
                let is_taken = |name: &Path| {
                    [&draft, &folder].iter().any(|root| root.join(name).symlink_metadata().is_ok())
                };
                let SetAside { from, to } = SetAside::new(name, is_taken);
                users.push((from, to));
            } else {
                users.push((name.clone(), name));
            }
        }
        Ok(Self { folder, draft, folders, ours, users })
    }

    /// The files that are to be removed or set aside.
    fn outgoing(&self) -> impl Iterator<Item = &PathBuf> {
        let set_aside = self.users.iter().filter(|(name, kept)| name != kept).map(|(name, _)| name);
        self.ours.iter().map(|(name, _)| name).chain(set_aside)
    }

    /// Makes the draft a likeness of the folder, and swaps the two in one move. If that cannot be done, as on
    /// another device or on NFS, the folder is left as it was.
    fn exchange(&self) -> io::Result<()> {
        let ourselves = fs::metadata(&self.draft)?;
        for (name, old) in self.folders.iter().chain(&self.ours) {
            if !has_same_access(&self.folder.join(name), old, &ourselves) {
                return Err(io::Error::other("the folder has another device, owner or access list"));
            }
        }
        for (name, _) in &self.folders {
            let is_outdated = self.ours.iter().any(|(file, _)| file.starts_with(name));
            if !is_outdated {
                fs::create_dir_all(self.draft.join(name))?;
            }
        }
        for (name, kept) in &self.users {
            let kept = self.draft.join(kept);
            fs::create_dir_all(kept.parent().unwrap_or(&self.draft))?;
            fs::hard_link(self.folder.join(name), kept)?;
        }
        restore_permissions(self.ours.iter().chain(&self.folders), &self.draft)?;
        exchange_folders(&self.draft, &self.folder)
    }

    /// The old files all go before the first new one comes, so a kill leaves part of one run, never a mix of two.
    /// The marker comes first and the manifest last, so the next run knows the folder and completes it.
    fn in_place(&self, names: &[&str]) -> io::Result<()> {
        let copy = |name: &str| {
            write_atomically(&self.folder.join(name), &fs::read(self.draft.join(name))?)
                .map_err(io::Error::other)
        };
        copy(OUTPUT_MARKER)?;
        for (name, kept) in self.users.iter().filter(|(name, kept)| name != kept) {
            rename(&self.folder.join(name), &self.folder.join(kept))?;
        }
        for (name, _) in self.ours.iter().filter(|(name, _)| name != Path::new(OUTPUT_MARKER)) {
            fs::remove_file(self.folder.join(name))?;
        }
        names.iter().copied().try_for_each(copy)?;
        restore_permissions(self.ours.iter(), &self.folder)
    }
}

fn restore_permissions<'a>(
    entries: impl Iterator<Item = &'a (PathBuf, fs::Metadata)>,
    under: &Path,
) -> io::Result<()> {
    for (name, old) in entries {
        let path = under.join(name);
        if fs::metadata(&path).is_ok_and(|new| new.permissions() != old.permissions()) {
            fs::set_permissions(path, old.permissions())?;
        }
    }
    Ok(())
}
