//! Runs the binary in a folder of its own.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

/// Makes the sample pipeline quicker, for tests that run it more than once.
pub const QUICK: &[&str] =
    &["--set=model-verbs.repeats=2", "--set=model-verbs.permutations=0", "--set=bands.seeds=2"];

/// Whether a variable of the user's would change what a command does or prints.
fn is_setting(name: &str) -> bool {
    name.starts_with("DIATHESIS_") || ["CLICOLOR_FORCE", "COLUMNS"].contains(&name)
}

/// An empty working folder with a product cache of its own.
pub struct Sandbox(tempfile::TempDir, bool);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap(), false)
    }

    /// One in which `profile` and `tuples` are given `--rules surface`, so that tagged text needs no parser.
    pub fn by_tags() -> Self {
        Self(tempfile::tempdir().unwrap(), true)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every table of a run's folder, by file name.
    pub fn tables(&self, run: &str) -> BTreeMap<OsString, Vec<u8>> {
        let entries = fs::read_dir(self.path(run).join("tables")).unwrap().map(Result::unwrap);
        entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_diathesis"));
        for (name, _) in std::env::vars_os().filter(|(name, _)| is_setting(&name.to_string_lossy())) {
            command.env_remove(name);
        }
        command.args(args).current_dir(self.0.path()).env("DIATHESIS_CACHE", self.path(".cache"));
        command.env("DIATHESIS_OFFLINE", "1");
        if self.1
            && matches!(args, ["profile" | "tuples", ..])
            && !args.iter().any(|arg| arg.starts_with("--rules"))
        {
            command.arg("--rules=surface");
        }
        command
    }

    /// Runs a command that must succeed, and gives its standard output and standard error.
    pub fn ok(&self, args: &[&str]) -> (String, String) {
        let Output { status, stdout, stderr } = self.command(args).output().unwrap();
        let stderr = String::from_utf8(stderr).unwrap();
        assert!(status.success(), "{args:?} failed: {stderr}");
        (String::from_utf8(stdout).unwrap(), stderr)
    }

    /// Compiles an article that holds these tables, and gives LaTeX's log.
    pub fn typeset(&self, tables: &[String]) -> String {
        let inputs: String = tables.iter().map(|path| format!("\\input{{{path}}}\\clearpage\n")).collect();
        let preamble = "\\documentclass{article}\\usepackage{booktabs}";
        self.write("paper.tex", format!("{preamble}\\begin{{document}}\n{inputs}\\end{{document}}\n"));
        let mut latex = Command::new("pdflatex");
        latex.args(["-interaction=nonstopmode", "-no-shell-escape", "-draftmode", "paper.tex"]);
        let output = latex.current_dir(self.0.path()).env("TEXMFVAR", self.path(".tex")).output().unwrap();
        let log = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{log}");
        log
    }

    /// Runs a command that must end with this exit code, and gives its standard error.
    pub fn fails(&self, args: &[&str], code: i32) -> String {
        let Output { status, stderr, .. } = self.command(args).output().unwrap();
        let stderr = String::from_utf8(stderr).unwrap();
        assert_eq!(status.code(), Some(code), "{args:?}: {stderr}");
        stderr
    }
}
