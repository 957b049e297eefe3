//! `parse/frames`: the annotated sentences, shard by shard.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use diathesis_analysis::Located;
use diathesis_analysis::corpus_tables::{self, census};
use diathesis_artifact::{Artifact, Digest};
use diathesis_corpus::framenet::{FrameNetError, Release, Selection};
use diathesis_engine::{Input, Planning, Spec, Step, StepError, Task, Work};
use diathesis_features::frames::{CoreRole, Dropped, Unit};
use diathesis_table::{Record, pack_rows};
use serde_json::{Value, json};

use crate::error::PipelineError;
use crate::sections::FramesConfig;
use crate::settings::Settings;

pub(crate) struct ParseFrames {
    corpus: String,
    selection: Selection,
    settings: Arc<Settings>,
    /// Spares each task the listing of thousands of files.
    release: OnceLock<Release>,
}

impl ParseFrames {
    pub(crate) fn new(settings: &Arc<Settings>, config: &FramesConfig) -> Self {
        let senses = config.senses.as_ref().map(|name| settings.base.join(name));
        Self {
            corpus: config.corpus.clone(),
            selection: Selection { fulltext: config.fulltext, senses },
            settings: Arc::clone(settings),
            release: OnceLock::new(),
        }
    }

    fn release(&self, path: &Path) -> Result<&Release, FrameNetError> {
        match self.release.get() {
            Some(release) => Ok(release),
            None => Release::open(path, &self.selection).map(|release| self.release.get_or_init(|| release)),
        }
    }
}

impl Step for ParseFrames {
    fn spec(&self) -> Spec {
        Spec {
            id: "parse/frames",
            code: vec![
                diathesis_corpus::FINGERPRINT,
                diathesis_table::FINGERPRINT,
                corpus_tables::CODE,
                include_str!("parse_frames.rs"),
            ],
            parameters: json!({}),
            spread: true,
            ..Spec::default()
        }
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        let Located { path, licence, .. } = self.settings.locator_for(planning).locate(&self.corpus)?;
        let release = self.release(&path)?;
        let mut input = Input { name: self.corpus.clone(), licence, files: Default::default() };
        let mut tasks = Vec::new();
        for shard in release.shards() {
            let files = release.digests(shard, planning.hashes())?;
            tasks.push(Task {
                label: files.first().map(|(name, _)| format!("{name} onwards")).unwrap_or_default(),
                data: key(release, &files),
                location: serde_json::to_value((&path, shard))?,
                ..Task::default()
            });
            input.files.extend(files);
        }
        input.files.extend(release.senses_digest().map(|digest| ("the table of senses".to_owned(), digest)));
        planning.note_input(input);
        Ok(tasks)
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let (path, shard): (PathBuf, u64) = work.location()?;
        let release = self.release(&path)?;
        let reading = release.read(shard)?;
        if key(release, &release.digests(shard, work.hashes())?) != work.task().data {
            return Err(PipelineError::Changed(path).into());
        }
        let (units, core_roles, drops) = census(&reading);
        work.output("sentences", &Artifact::pack(&reading.shard)?)?;
        work.output("core-roles", &pack_rows(&core_roles)?)?;
        work.output("units", &pack_rows(&units)?)?;
        Ok(work.output("drops", &pack_rows(&drops)?)?)
    }
}

/// Three of the outputs are tables of `features`. Only their versions count, so that editing it parses nothing again.
fn key(release: &Release, files: &[(String, Digest)]) -> Value {
    let formats = [Unit::FORMAT, CoreRole::FORMAT, Dropped::FORMAT].map(|format| format.stamp());
    json!([Release::content_key(files), release.senses_digest(), formats])
}
