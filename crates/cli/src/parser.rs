//! Sets up the parser pool, for a command or a pipeline.

use std::num::{NonZeroU64, NonZeroUsize};

use clap::Args;
use diathesis_annotate::{AnnotateParams, Pool, Progress, Spacy};
use diathesis_assets::{MODEL, SpacyPython};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::locate::Locator;
use crate::terminal;

#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Parsing")]
pub(crate) struct ParserArgs {
    /// Parse tagged corpora too (plain text is always parsed)
    #[arg(long)]
    pub(crate) parse: bool,
    /// A shell command that prints CoNLL-U, in place of spaCy
    #[arg(long, value_name = "COMMAND")]
    parser: Option<String>,
    /// Seconds that the parser may take over its next sentence [default: 600]
    #[arg(long, value_name = "SECONDS")]
    parser_timeout: Option<NonZeroU64>,
}

impl ParserArgs {
    pub(crate) fn params(&self) -> AnnotateParams {
        AnnotateParams {
            parse_tagged: self.parse,
            command: self.parser.clone(),
            timeout: self.parser_timeout,
            ..AnnotateParams::default()
        }
    }

    /// Costs nothing until a sentence needs parsing. Then it shows a bar on a terminal, until dropped.
    pub(crate) fn pool(&self) -> Pool {
        let pool = pool(&self.params(), Locator::here());
        if !terminal::shows_progress() {
            return pool;
        }
        let style =
            ProgressStyle::with_template("{spinner} parsed {human_pos} sentences ({msg} cached), {elapsed}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        pool.observed_by(move |Progress { cached, queued, parsed }| {
            if queued > 0 {
                bar.set_position(parsed);
                bar.set_message(cached.to_string());
            }
        })
    }
}

pub(crate) fn pool(params: &AnnotateParams, Locator { assets, base }: Locator) -> Pool {
    let workers = params.workers.or(NonZeroUsize::new(rayon::current_num_threads()));
    let cache = assets.cache.join("parses");
    let find_spacy = move || {
        let SpacyPython { python, version, model_version } =
            assets.spacy().map_err(|error| error.to_string())?;
        Ok(Spacy { python, version, model: MODEL.into(), model_version })
    };
    Pool::new(AnnotateParams { workers, ..params.clone() }, cache, find_spacy).working_in(base)
}
