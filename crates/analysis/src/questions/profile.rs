//! `profile`: one row of norms for each verb.

use diathesis_features::usage::Scale;
use diathesis_features::verbs::{Norms, PAPER_FEATURES, PROFILE};
use diathesis_table::Table;

use crate::analysis::Analysis;
use crate::checked::Findings;
use crate::context::Context;
use crate::error::Result;
use crate::options::{Counting, FEW_TOKENS};
use crate::output::Sink;
use crate::provenance::{MERLO, Method, STEVENSON};
use crate::question::{Command, Question};
use crate::rate_table::RateTable;

/// The table has at least this many columns.
const COLUMNS: usize = 60;

options! {
    /// Each verb's voice, transitivity, subjects and complements.
    pub struct Profile("") {
        /// Set too_few for verbs with fewer tokens than this.
        min_tokens: u64 = FEW_TOKENS => "N";
        /// Correct the rates by this sheet from `review`, once it is filled in; repeat it for more sheets.
        checked: Vec<String> = Vec::new() => "FILE";
    }
    including {
        /// What counts.
        counting: Counting = Counting::default();
    }
}

impl Question for Profile {
    fn command(&self) -> Command {
        Command {
            name: "profile",
            summary: "Count each verb's voice, transitivity, subjects and complements",
            examples: &[
                "profile corpus/ --verbs verbs.xlsx -o norms.csv --report norms.html",
                "profile nltk:brown --verb melt,race --forms ed --by genre",
            ],
            format: PROFILE,
            method: Method {
                is_about_valency: false,
                has_transitivity: true,
                works: &[STEVENSON, MERLO],
                ..Method::SHARES
            },
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        let intr = Scale::features().filter(|scale| scale.only_rate() == Some("intr"));
        let scales = intr.chain([Scale::Frame]).collect();
        RateTable {
            counting: &self.counting,
            checked: &self.checked,
            scales,
            full_width: Some(COLUMNS),
            correct: Findings::correct_profile,
        }
        .write(Norms { min_tokens: self.min_tokens }, analysis, sink)
    }

    fn brief(&self, part: Table, context: &Context) -> Result<Table> {
        context.note("--wide or --output adds the counts, intervals and complement frames");
        let names = part.names();
        let main = names.iter().take_while(|name| !name.starts_with("n_")).map(String::as_str);
        let corrected = names
            .iter()
            .map(String::as_str)
            .filter(|name| *name == "checked" || name.starts_with("intr_corrected"));
        Ok(part.select(
            &main.chain(["n_vbd", "n_passive"]).chain(PAPER_FEATURES).chain(corrected).collect::<Vec<_>>(),
        )?)
    }
}
