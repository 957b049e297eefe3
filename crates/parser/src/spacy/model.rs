//! The weights and rules of a pipeline.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::config::Config;
use super::files::Files;
use super::lemmatiser::{EditTrees, English, Lemmatiser, Romance};
use super::network::{self, Network, Parts};
use super::plan::{Lemmas, Plan};
use super::published::Published;
use super::ruler::{Labels, Ruler};
use super::syntax::Moves;
use super::tokeniser;
use super::vectors::Vectors;
use crate::error::Error;
use crate::tokeniser::Tokeniser;

pub(crate) struct Model {
    /// With its version.
    pub name: String,
    pub language: String,
    /// A hash of all the files that were read.
    pub digest: String,
    pub tokeniser: Tokeniser,
    pub(super) network: Arc<dyn Network>,
    pub(super) vectors: Option<Arc<Vectors>>,
    /// Without a tagger there is one, which is empty.
    pub(super) tags: Vec<String>,
    /// Each is a part of speech with its features. Without a morphologizer there is one, which is empty.
    pub(super) morphologies: Vec<(String, String)>,
    pub(super) moves: Moves,
    pub(super) ruler: Ruler,
    pub(super) lemmatiser: Lemmatiser,
}

impl Model {
    pub fn open(folder: &Path, published: Option<&Published>) -> Result<Self, Error> {
        let (mut files, name) = Files::open(folder, published)?;
        let config = files.decode("config.cfg", Config::decode)?;
        let plan = Plan::of(&config).map_err(|part| files.unsupported(part))?;
        let tokeniser = tokeniser::open(&mut files)?;
        let tags = labels(&mut files, plan.tagger.as_deref(), |_, settings| {
            serde_json::from_value(settings.get("labels")?.clone()).ok()
        })?;
        let morphologies = labels(&mut files, plan.morphologiser.as_deref(), morphologies)?;
        let moves = files.decode(&format!("{}/moves", plan.parser.0), Moves::decode)?;
        let lemmatiser = lemmatiser(&mut files, &plan)?;
        let vectors =
            plan.encoder.1.has_vectors.then(|| Vectors::open(&mut files)).transpose()?.map(Arc::new);
        let trees = match (&plan.lemmatiser, &lemmatiser) {
            (Some((name, _)), Lemmatiser::EditTrees(trees)) => Some((name.as_str(), trees.count())),
            _ => None,
        };
        let parts = Parts {
            encoder: (&plan.encoder.0, &plan.encoder.1),
            parser: (&plan.parser.0, plan.parser.1),
            labellers: [
                plan.tagger.as_deref().map(|name| (name, tags.len())),
                plan.morphologiser.as_deref().map(|name| (name, morphologies.len())),
                trees,
            ],
            moves: moves.list.len(),
            vectors: vectors.clone(),
        };
        let network = network::open(&mut files, parts)?;
        let labels = Labels { tags: &tags, morphologies: &morphologies, relations: &moves.relations };
        let ruler = match &plan.ruler {
            Some(name) => Ruler::decode(&files.read(&format!("{name}/patterns"))?, labels),
            None => Ruler::new(&[], labels),
        };
        let ruler = ruler.ok_or_else(|| {
            files.unsupported(
                "its attribute_ruler has over 192 patterns, or tests more than tags and single words",
            )
        })?;
        let (language, digest) = (plan.language, files.digest.finalize().to_string());
        Ok(Self {
            name,
            language,
            digest,
            tokeniser,
            network,
            vectors,
            tags,
            morphologies,
            moves,
            ruler,
            lemmatiser,
        })
    }

    pub fn rank(&self, word: &str) -> Option<u32> {
        self.vectors.as_ref()?.rank(word)
    }
}

/// A component's labels, in the order in which its network scores them.
fn labels<T: Default>(
    files: &mut Files<'_>,
    component: Option<&str>,
    read: impl FnOnce(&str, Value) -> Option<Vec<T>>,
) -> Result<Vec<T>, Error> {
    let Some(component) = component else { return Ok(vec![T::default()]) };
    files.decode(&format!("{component}/cfg"), |bytes| {
        read(str::from_utf8(bytes).ok()?, serde_json::from_slice(bytes).ok()?)
            .filter(|labels| !labels.is_empty())
    })
}

/// The labels are the keys of an object, and their order is that of the text.
fn morphologies(text: &str, settings: Value) -> Option<Vec<(String, String)>> {
    let (known, text) = (settings.get("labels_morph")?.as_object()?, text.split_once("\"labels_morph\"")?.1);
    let labels = text.split('"').skip(1).step_by(4).take(known.len());
    let morphology = |label: &str| {
        let upos = label.split('|').find_map(|feature| feature.strip_prefix("POS=")).unwrap_or_default();
        let features = known.get(label)?.as_str()?;
        Some((upos.to_owned(), if features == "_" { "" } else { features }.to_owned()))
    };
    labels.map(morphology).collect()
}

fn lemmatiser(files: &mut Files<'_>, plan: &Plan) -> Result<Lemmatiser, Error> {
    let Some((name, kind)) = &plan.lemmatiser else { return Ok(Lemmatiser::None) };
    let tables = format!("{name}/lookups/lookups.bin");
    Ok(match kind {
        Lemmas::EditTrees => Lemmatiser::EditTrees(EditTrees::open(files, name)?),
        Lemmas::EnglishRules => Lemmatiser::English(files.decode(&tables, English::decode)?),
        Lemmas::FrenchRules => Lemmatiser::French(files.decode(&tables, Romance::decode)?),
        Lemmas::SpanishRules => Lemmatiser::Spanish(files.decode(&tables, Romance::decode)?),
        Lemmas::Lookup => Lemmatiser::Lookup(files.decode(&tables, Romance::decode)?),
    })
}
