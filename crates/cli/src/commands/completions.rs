use clap::Args;

use crate::error::CliError;
use crate::output::to_stdout;

/// Print a script that completes diathesis commands in your shell
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  diathesis completions bash > ~/.local/share/bash-completion/completions/diathesis"
)]
pub(crate) struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Result<(), CliError> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::command(), "diathesis", &mut script);
        to_stdout(&script)
    }
}
