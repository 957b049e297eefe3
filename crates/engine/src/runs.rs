//! The runs folder: the store, each pipeline's latest run, and the manifests of earlier ones.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use diathesis_artifact::{Artifact, ArtifactError, OUTPUT_MARKER, Store, is_own_output, write_atomically};
use diathesis_system::{check_file_name, listed_name, open_to_lock};

use crate::cache::read_if_sound;
use crate::{EngineError, Manifest, StepRecord};

const STORE: &str = "store";

pub(crate) const MARKER_TEXT: &str =
    "diathesis writes this folder, and never reads it as part of a corpus.\n";

/// A runs folder. Any number of processes may run pipelines in it at once.
#[derive(Debug, Clone)]
pub struct Runs {
    root: PathBuf,
    pub(crate) store: Arc<Store>,
}

/// A run on record, known from its file's name, `SERIAL-ID.json`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RunEntry {
    /// The pipeline's name.
    pub pipeline: String,
    /// The run's id.
    pub id: String,
    /// Its manifest.
    pub path: PathBuf,
    serial: u64,
}

impl RunEntry {
    /// The run's manifest, unless it is damaged.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or a later release wrote it.
    pub fn manifest(&self) -> Result<Option<Manifest>, EngineError> {
        Ok(read_if_sound(&self.path)?)
    }
}

pub(crate) fn check_name(name: &str) -> Result<(), EngineError> {
    let is_odd = name.contains(|c: char| c.is_control() || c == '\\') || check_file_name(name).is_err();
    if name.is_empty() || name.starts_with('.') || is_odd || name.eq_ignore_ascii_case(STORE) {
        return Err(EngineError::BadName(name.to_owned()));
    }
    Ok(())
}

/// The entries of a folder, which need not exist.
pub(crate) fn children(folder: &Path) -> Result<Vec<PathBuf>, ArtifactError> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    match listed {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Vec::new())
        }
        listed => listed.map_err(ArtifactError::at(folder)),
    }
}

/// Whether there is nothing at a path, or an empty folder.
pub(crate) fn is_vacant(path: &Path) -> Result<bool, ArtifactError> {
    Ok(if path.is_dir() { children(path)?.is_empty() } else { path.symlink_metadata().is_err() })
}

impl Runs {
    /// The runs folder at `root`. Nothing is written until something runs.
    ///
    /// # Errors
    ///
    /// If `root` is relative and the working folder is gone.
    pub fn open(root: &Path) -> Result<Self, EngineError> {
        let store = path::absolute(root.join(STORE)).map_err(ArtifactError::at(root))?;
        Ok(Self { root: root.to_owned(), store: Arc::new(Store::open(&store)) })
    }

    /// The content store.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The folder that shows a pipeline's latest finished run.
    pub fn folder(&self, pipeline: &str) -> PathBuf {
        self.root.join(pipeline)
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// Where unfinished folders and cluster jobs lie until they are done, or until `gc`.
    pub(crate) fn scratch(&self) -> PathBuf {
        self.store.root().join("scratch")
    }

    pub(crate) fn scratch_folder(&self, prefix: &str) -> Result<tempfile::TempDir, ArtifactError> {
        let scratch = self.scratch();
        fs::create_dir_all(&scratch).map_err(ArtifactError::at(&scratch))?;
        diathesis_system::temporary_folder_in(&scratch, prefix).map_err(ArtifactError::at(&scratch))
    }

    /// Every run on record: by pipeline, and newest first.
    ///
    /// # Errors
    ///
    /// If the store cannot be listed.
    pub fn entries(&self) -> Result<Vec<RunEntry>, EngineError> {
        let mut entries = Vec::new();
        for folder in children(&self.store.root().join("runs"))? {
            let pipeline = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
            entries.extend(children(&folder)?.into_iter().filter_map(|path| {
                let (serial, id) = path.file_name()?.to_str()?.strip_suffix(".json")?.split_once('-')?;
                let is_id = id.len() == 8 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
                (is_id && serial.len() >= 6).then_some(())?;
                Some(RunEntry {
                    pipeline: pipeline.clone(),
                    id: id.to_owned(),
                    serial: serial.parse().ok()?,
                    path,
                })
            }));
        }
        entries.sort_by(|a, b| (&a.pipeline, b.serial, &a.id).cmp(&(&b.pipeline, a.serial, &b.id)));
        Ok(entries)
    }

    /// A pipeline's last finished run, after any runs of single stages since: newest first.
    ///
    /// # Errors
    ///
    /// If a manifest cannot be read, or a later release wrote it.
    pub fn recent(&self, pipeline: &str) -> Result<Vec<Manifest>, EngineError> {
        let mut recent: Vec<Manifest> = Vec::new();
        for entry in self.entries()?.iter().filter(|entry| entry.pipeline == pipeline) {
            recent.extend(entry.manifest()?);
            if recent.last().is_some_and(|manifest| manifest.complete) {
                break;
            }
        }
        Ok(recent)
    }

    /// Puts a run on record as its pipeline's newest. An earlier record of the same run goes.
    pub(crate) fn remember(&self, manifest: &Manifest) -> Result<(), EngineError> {
        let mut earlier = self.entries()?;
        earlier.retain(|entry| entry.pipeline == manifest.pipeline);
        let serial = earlier.first().map_or(1, |newest| newest.serial.saturating_add(1));
        let folder = self.store.root().join("runs").join(&manifest.pipeline);
        let path = folder.join(format!("{serial:06}-{}.json", manifest.id));
        write_atomically(&path, Artifact::json(manifest)?.bytes())?;
        for entry in earlier.iter().filter(|entry| entry.id == manifest.id && entry.path != path) {
            // A second record of one run does no harm, and another process may have removed it.
            let _ = fs::remove_file(&entry.path);
        }
        Ok(())
    }

    /// Keeps `gc` out while the returned file is open. The system drops the lock when its holder dies.
    pub(crate) fn share(&self) -> Result<File, EngineError> {
        let file = self.lock_file()?;
        if let Err(error) = file.lock_shared() {
            tracing::debug!(%error, "this file system has no locks");
        }
        Ok(file)
    }

    /// Keeps runs out while the returned file is open.
    pub(crate) fn exclude(&self) -> Result<File, EngineError> {
        let file = self.lock_file()?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(EngineError::Busy(self.root.clone())),
            Err(TryLockError::Error(error)) => {
                tracing::warn!(%error, "cannot check that no run is using the store")
            }
            Ok(()) => {}
        }
        Ok(file)
    }

    /// Refuses a store's folder that holds something, unless it is marked as ours or has a run on record.
    pub(crate) fn check_store(&self) -> Result<(), EngineError> {
        let root = self.store.root();
        let is_sound = |entry: &RunEntry| !matches!(entry.manifest(), Ok(None));
        if is_vacant(root)? || root.join(OUTPUT_MARKER).is_file() || self.entries()?.iter().any(is_sound) {
            return Ok(());
        }
        Err(EngineError::NotOurFolder(self.root.join(STORE)))
    }

    /// Refuses a pipeline whose records would be mixed with another's, because the disk ignores case.
    pub(crate) fn check_case(&self, pipeline: &str) -> Result<(), EngineError> {
        match listed_name(&self.store.root().join("runs").join(pipeline)) {
            Some(listed) if listed != pipeline => Err(EngineError::OtherCase(pipeline.to_owned())),
            _ => Ok(()),
        }
    }

    /// Makes and marks the store if need be. The marker is its first file, so no other process finds it unmarked.
    fn lock_file(&self) -> Result<File, EngineError> {
        self.check_store()?;
        let root = self.store.root();
        let is_new = !self.root.exists();
        fs::create_dir_all(root).map_err(ArtifactError::at(root))?;
        if is_new {
            // Release 0.1.0 knows a runs folder in a corpus by this alone.
            fs::write(self.root.join(OUTPUT_MARKER), "").map_err(ArtifactError::at(&self.root))?;
        }
        if !is_own_output(root) {
            fs::write(root.join(OUTPUT_MARKER), MARKER_TEXT).map_err(ArtifactError::at(root))?;
        }
        let path = root.join("in-use");
        Ok(open_to_lock(&path).map_err(ArtifactError::at(&path))?)
    }
}

/// A step as the newest of `recent` that has it recorded it.
pub(crate) fn last_record<'a>(recent: &'a [Manifest], id: &str) -> Option<&'a StepRecord> {
    recent.iter().find_map(|manifest| manifest.step(id))
}
