//! Where a model's folder lies in packages and environments.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use diathesis_parser::Published;

use crate::Assets;
use crate::interpreter::Interpreter;

fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect::<BTreeSet<_>>().into_iter().collect()
}

fn is_pipeline(folder: &Path) -> bool {
    folder.join("config.cfg").is_file()
}

/// The folder of the spaCy pipeline that a user means by a folder: its own, or that of its package.
pub fn pipeline_in(folder: &Path) -> Option<PathBuf> {
    [folder.to_owned()].into_iter().chain(children(folder)).find(|folder| is_pipeline(folder))
}

/// What a model's own folder is called.
pub(super) fn name(model: &Published) -> String {
    format!("{}-{}", model.name, model.version)
}

/// The model in a folder of Python packages, or of models.
fn in_site(site: &Path, model: &Published) -> Option<PathBuf> {
    let package = site.join(model.name);
    let wanted =
        [package.join(name(model)), site.join(name(model))].into_iter().find(|folder| is_pipeline(folder));
    wanted.or_else(|| pipeline_in(&package))
}

/// The models in an environment, or in an unpacked conda package.
fn in_prefix<'a>(prefix: &Path, model: &'a Published) -> impl Iterator<Item = PathBuf> + use<'a> {
    let is_python = |folder: &PathBuf| {
        folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"python3"))
    };
    let libraries = children(&prefix.join("lib"))
        .into_iter()
        .filter(is_python)
        .chain([prefix.join("Lib"), prefix.to_owned()]);
    let sites =
        libraries.flat_map(|library| ["site-packages", "dist-packages"].map(|site| library.join(site)));
    sites.chain([prefix.to_owned()]).filter_map(move |site| in_site(&site, model))
}

/// The model that a user means by a folder: an environment that has it, its package, or the model's own.
pub(super) fn within(folder: &Path, model: &Published) -> Option<PathBuf> {
    in_prefix(folder, model).next().or_else(|| pipeline_in(folder))
}

/// The installed models, each once. No Python is run until the folders beside them all have been tried.
pub(super) fn installed(assets: &Assets, model: &Published) -> impl Iterator<Item = PathBuf> {
    let pythons = assets.pythons();
    let beside = pythons.iter().filter_map(|python| Some(python.parent()?.parent()?.into()));
    let prefixes: Vec<PathBuf> = assets.model_folders.iter().cloned().chain(beside).collect();
    let import_paths = pythons
        .into_iter()
        .filter_map(|python| Interpreter::ask(&python))
        .flat_map(|found| found.import_path);
    let mut seen = BTreeSet::new();
    (prefixes.into_iter().flat_map(move |prefix| in_prefix(&prefix, model)))
        .chain(import_paths.filter_map(move |site| in_site(&site, model)))
        .filter(move |folder| seen.insert(folder.canonicalize().ok()))
}
