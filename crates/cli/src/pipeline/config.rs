//! The keys of a pipeline file. Each section is the parameter type of the stage that reads it.

use serde::{Deserialize, Serialize};

/// The version of the pipeline file format that this release writes.
pub(crate) const VERSION: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Config {
    /// The version of the file format.
    pub(crate) version: u32,
    /// The name of the run's folder; by default, the file's name without `.toml`.
    pub(crate) name: Option<String>,
    /// Every random draw derives its own seed from this one.
    pub(crate) seed: u64,
    /// Whether the data is made up, so that every output must say so.
    pub(crate) synthetic: bool,
    pub(crate) slurm: diathesis_engine::SlurmOptions,
    // The verb study's text.
    pub(crate) verbs: Option<super::VerbsConfig>,
    pub(crate) select: diathesis_corpus::SelectParams,

    // The parser.
    pub(crate) annotate: diathesis_annotate::AnnotateParams,

    // Verb counts.
    pub(crate) aggregate: diathesis_features::verbs::AggregateParams,

    // Verb models.
    /// Which verbs are classified.
    pub(crate) sample: diathesis_sampling::verbs::Params,
    /// The experiments of the verb study.
    pub(crate) model_verbs: diathesis_modelling::verbs::Params,

    // Frames.
    /// The frame study runs only with this section.
    pub(crate) frames: Option<crate::steps::parse_frames::FramesConfig>,
    pub(crate) bands: diathesis_sampling::frames::BandParams,
    pub(crate) uniformity: diathesis_features::frames::UniformityParams,
    pub(crate) correlate: diathesis_modelling::correlate::CorrelateParams,
    // Role labelling.
    #[serde(deserialize_with = "crate::steps::model_roles::checked")]
    pub(crate) model_roles: diathesis_modelling::roles::RoleParams,

    // The report.
    pub(crate) report: diathesis_report::ReportParams,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: None,
            seed: 1,
            synthetic: false,
            slurm: Default::default(),
            // The verb study's text.
            verbs: None,
            select: Default::default(),

            // The parser.
            annotate: Default::default(),

            // Verb counts.
            aggregate: Default::default(),

            // Verb models.
            sample: Default::default(),
            model_verbs: Default::default(),

            // Frames.
            frames: None,
            bands: Default::default(),
            uniformity: Default::default(),
            correlate: Default::default(),
            // Role labelling.
            model_roles: Default::default(),

            // The report.
            report: diathesis_report::ReportParams::default(),
        }
    }
}
