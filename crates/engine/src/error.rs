use std::path::PathBuf;

use diathesis_artifact::ArtifactError;

/// A stage's own typed error. The engine knows no stage, so it only carries the error to the user.
pub type StepError = Box<dyn std::error::Error + Send + Sync>;

/// Why a run, or a question about runs, failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// A stage failed.
    #[error("{step}: {source}")]
    Step {
        /// The step's id.
        step: String,
        /// The stage's own error.
        source: StepError,
    },
    /// The store is at fault.
    #[error(transparent)]
    Artifact(#[from] ArtifactError),
    /// The steps do not form a graph.
    #[error("step {step} reads {needs}, which does not come before it")]
    Graph {
        /// The step's id.
        step: &'static str,
        /// The step it names.
        needs: &'static str,
    },
    /// A pipeline's name cannot be a folder under the runs folder.
    #[error("`{0}` cannot name a pipeline's folder; set `name` to a plain word other than `store`")]
    BadName(String),
    /// A pipeline or a table differs from another only in case, on a disk where case does not count.
    #[error("`{0}` is taken in another case, which this disk does not tell apart; choose another name")]
    OtherCase(String),
    /// A run cannot be repeated from its manifest.
    #[error("cannot repeat that run: {0}. Restore its inputs, or name others with --set")]
    NotTheSameInputs(String),
    /// `gc` met a run in progress.
    #[error("a run is using {0}; try again when it has finished")]
    Busy(PathBuf),
    /// `gc` cannot tell what a run needs.
    #[error("cannot tell what the run in {0} needs, because the file is damaged; delete it to drop that run")]
    DamagedRun(PathBuf),
    /// Slurm refused, or a job kept failing.
    #[error("slurm: {0}")]
    Slurm(String),
    /// The runtime could not start, or a task ended abnormally.
    #[error("cannot run tasks: {0}")]
    Runtime(String),
    /// The run was cancelled, by its caller or by a signal.
    #[error("interrupted; finished work is kept, and the same command resumes")]
    Interrupted,
    /// The store's folder, or a pipeline's, exists and is the user's.
    #[error(
        "{0} was not made by diathesis, so it is left alone; move it, or choose another folder with --runs"
    )]
    NotOurFolder(PathBuf),
}

impl EngineError {
    pub(crate) fn in_step(step: &str) -> impl FnOnce(StepError) -> Self + '_ {
        move |source| Self::Step { step: step.to_owned(), source }
    }

    pub(crate) fn runtime(error: impl std::fmt::Display) -> Self {
        Self::Runtime(error.to_string())
    }
}
