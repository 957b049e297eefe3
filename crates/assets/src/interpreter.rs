//! The Pythons on this machine, and what they have installed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Assets;

/// What a Python says about itself.
pub(crate) struct Interpreter {
    pub executable: PathBuf,
    pub import_path: Vec<PathBuf>,
}

impl Interpreter {
    pub fn ask(python: &Path) -> Option<Self> {
        let script = "import sys; print(sys.executable, *sys.path, sep='\\n')";
        let mut command = Command::new(python);
        command.args(["-c", script]).env("PYTHONIOENCODING", "utf-8");
        let output = command.stdin(Stdio::null()).output().ok()?;
        let text = String::from_utf8(output.stdout).ok()?;
        let mut lines = text.lines().filter(|line| !line.is_empty()).map(PathBuf::from);
        Some(Self { executable: lines.next()?, import_path: lines.collect() })
    }

    /// Reads a package's version off the name of its folder, so that nothing is imported.
    pub fn version_of(&self, package: &str) -> Option<String> {
        let mut entries =
            self.import_path.iter().flat_map(|folder| fs::read_dir(folder).into_iter().flatten().flatten());
        entries.find_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let stem = name.strip_suffix(".dist-info").or_else(|| name.strip_suffix(".egg-info"))?;
            let mut parts = stem.split('-');
            parts.next()?.eq_ignore_ascii_case(package).then(|| parts.next().map(String::from))?
        })
    }
}

impl Assets {
    /// The Pythons to consider.
    pub(crate) fn pythons(&self) -> Vec<PathBuf> {
        if let Some(python) = &self.python {
            return vec![python.clone()];
        }
        let names = ["python3", "python"].map(|name| format!("{name}{}", std::env::consts::EXE_SUFFIX));
        let first_in =
            |folder: PathBuf| names.iter().map(|name| folder.join(name)).find(|path| path.is_file());
        std::env::split_paths(&self.path).filter_map(first_in).collect()
    }
}
