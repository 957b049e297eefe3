//! The keys of a pipeline file. Each section is the parameter type of the stage that reads it.

use std::collections::BTreeMap;

use diathesis_analysis::options::{ByName, Values};
use diathesis_analysis::{Context, Counting, Patterns, QUESTIONS, Question, WebCorpus};
use diathesis_corpus::keys_of;
use diathesis_features::verbs::SenseKey;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::sections::{AggregateConfig, FramesConfig, SelectConfig, ValencyConfig, VerbsConfig};

/// The version of the pipeline file format that this release writes.
pub(crate) const VERSION: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Config {
    /// The version of the file format.
    #[serde(deserialize_with = "checked_version")]
    pub(crate) version: u32,
    /// The name of the run's folder; by default, the file's name without `.toml`.
    pub(crate) name: Option<String>,
    /// Every random draw derives its own seed from this one.
    pub(crate) seed: u64,
    /// Whether the data is made up, so that every output must say so.
    pub(crate) synthetic: bool,
    pub(crate) slurm: diathesis_engine::SlurmOptions,
    /// The corpora that this pipeline's `web:NAME` can name, beside the built-in ones.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) web: BTreeMap<String, WebCorpus>,
    pub(crate) verbs: Option<VerbsConfig>,
    pub(crate) select: SelectConfig,
    pub(crate) annotate: diathesis_annotate::AnnotateParams,
    pub(crate) aggregate: AggregateConfig,
    pub(crate) valency: ValencyConfig,
    /// The patterns that the tables can call by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) patterns: BTreeMap<String, String>,
    /// Further tables, each with the name of a command and some of its options.
    #[serde(skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "checked_tables")]
    pub(crate) tables: BTreeMap<String, Values>,
    /// Which verbs are classified.
    pub(crate) sample: diathesis_sampling::verbs::Params,
    /// The experiments of the verb study.
    #[serde(deserialize_with = "checked_verbs")]
    pub(crate) model_verbs: diathesis_modelling::verbs::Params,
    /// The frame study runs only with this section.
    pub(crate) frames: Option<FramesConfig>,
    pub(crate) bands: diathesis_sampling::frames::BandParams,
    pub(crate) uniformity: diathesis_features::frames::UniformityParams,
    pub(crate) correlate: diathesis_modelling::correlate::CorrelateParams,
    #[serde(deserialize_with = "checked_roles")]
    pub(crate) model_roles: diathesis_modelling::roles::RoleParams,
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
            web: BTreeMap::new(),
            verbs: None,
            select: Default::default(),
            annotate: Default::default(),
            aggregate: Default::default(),
            valency: Default::default(),
            patterns: BTreeMap::new(),
            tables: BTreeMap::new(),
            sample: Default::default(),
            model_verbs: Default::default(),
            frames: None,
            bands: Default::default(),
            uniformity: Default::default(),
            correlate: Default::default(),
            model_roles: Default::default(),
            report: diathesis_report::ReportParams::default(),
        }
    }
}

impl Config {
    /// What the tables of valency count.
    pub(crate) fn uses(&self) -> Counting {
        let counting = self.aggregate.counting.clone();
        let nonverbal = self.valency.nonverbal.unwrap_or(counting.nonverbal);
        counting.nonverbal(nonverbal)
    }

    /// The keys that some table counts apart or shows.
    pub(crate) fn keys(&self) -> Vec<String> {
        let own = self
            .tables
            .values()
            .flat_map(|keys| ["by", "over", "keys"].map(|option| keys.get(option)?.as_str()));
        [self.aggregate.counting.by.as_deref()]
            .into_iter()
            .chain(own)
            .flat_map(keys_of)
            .filter(|key| !SenseKey::is(key))
            .collect()
    }

    /// Whether some table gives the offsets of words.
    pub(crate) fn needs_offsets(&self) -> bool {
        self.tables
            .keys()
            .any(|name| self.question(name).is_ok_and(|question| question.command().has_offsets))
    }

    /// The question of the section `[tables.NAME]`. It starts from the pipeline's seed and the keys of `[aggregate]`.
    pub(crate) fn question(&self, name: &str) -> Result<Box<dyn Question>, String> {
        table_question(name, self.table_keys(name), &self.aggregate.counting.clone().seed(self.seed))
    }

    /// The keys of that section, with the pipeline's named patterns if it may use them.
    pub(crate) fn table_keys(&self, name: &str) -> Values {
        let mut keys = self.tables.get(name).cloned().unwrap_or_default();
        if keys.contains_key("pattern") && !self.patterns.is_empty() {
            keys.entry("patterns").or_insert(serde_json::json!(self.patterns));
        }
        keys
    }

    /// Refuses a mistake in a pattern now, and not after hours of parsing.
    pub(crate) fn check_patterns(&self, context: &Context) -> diathesis_analysis::Result<()> {
        for name in self.tables.keys() {
            let keys = self.table_keys(name);
            let named = keys.get("patterns").and_then(|named| Patterns::deserialize(named).ok());
            for (key, text) in
                ["pattern", "against"].into_iter().filter_map(|key| Some((key, keys.get(key)?.as_str()?)))
            {
                Patterns::parse(named.as_ref(), &format!("tables.{name}.{key}"), text, context)?;
            }
        }
        Ok(())
    }
}

fn table_question(name: &str, mut keys: Values, counting: &Counting) -> Result<Box<dyn Question>, String> {
    // These word their errors as serde does, so that the nearest name is suggested.
    fn unknown<'a>(kind: &str, typed: &str, known: impl Iterator<Item = &'a str>) -> String {
        format!("unknown {kind} `{typed}`, expected one of `{}`", Vec::from_iter(known).join("`, `"))
    }
    if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter)) {
        return Err(format!("`{name}` cannot name a table; use letters, digits and hyphens"));
    }
    let all = || QUESTIONS.iter().map(|new| new()).filter(|question| question.command().in_pipelines);
    let command = keys.remove("command").unwrap_or_default();
    let command = command
        .as_str()
        .ok_or_else(|| format!("[tables.{name}] needs a command, as in command = \"valency\""))?;
    let found = all().find(|question| question.command().name == command);
    let mut question =
        found.ok_or_else(|| unknown("variant", command, all().map(|question| question.command().name)))?;
    // The text is selected and parsed for the pipeline's own verbs.
    let known = question.options().into_iter().map(|option| option.name);
    let reads_text = question.command().argument.is_none();
    let known =
        Vec::from_iter(known.filter(|key| !(reads_text && ["verbs", "verb", "max_tokens"].contains(key))));
    if let Some(key) = keys.keys().find(|key| !known.contains(&key.as_str())) {
        return Err(unknown("field", key, known.into_iter()));
    }
    let (mut chosen, usual) = (counting.values(), Counting::default().values());
    chosen.retain(|key, value| usual.get(key) != Some(value));
    let set = question.set_all(&chosen).and_then(|()| question.set_all(&keys));
    set.map(|()| question).map_err(|(key, error)| format!("tables.{name}.{key}: {error}"))
}

fn checked_tables<'de, D: Deserializer<'de>>(section: D) -> Result<BTreeMap<String, Values>, D::Error> {
    checked(section, |tables: &BTreeMap<String, Values>| {
        tables
            .iter()
            .try_for_each(|(name, keys)| table_question(name, keys.clone(), &Counting::default()).map(drop))
    })
}

/// Values out of range are refused as the file is read, not after hours of parsing.
fn checked<'de, D: Deserializer<'de>, T: Deserialize<'de>, E: std::fmt::Display>(
    section: D,
    check: fn(&T) -> Result<(), E>,
) -> Result<T, D::Error> {
    let value = T::deserialize(section)?;
    check(&value).map_err(de::Error::custom)?;
    Ok(value)
}

fn checked_version<'de, D: Deserializer<'de>>(key: D) -> Result<u32, D::Error> {
    checked(key, |version| {
        (1..=VERSION).contains(version).then_some(()).ok_or("this release knows no such version")
    })
}

fn checked_verbs<'de, D: Deserializer<'de>>(
    section: D,
) -> Result<diathesis_modelling::verbs::Params, D::Error> {
    checked(section, diathesis_modelling::verbs::Params::check)
}

fn checked_roles<'de, D: Deserializer<'de>>(
    section: D,
) -> Result<diathesis_modelling::roles::RoleParams, D::Error> {
    checked(section, diathesis_modelling::roles::RoleParams::validate)
}
