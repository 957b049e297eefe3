//! `alternations`: each verb's bias in each alternation.

use diathesis_features::usage::{ALTERNATIONS, Biases};
use diathesis_table::Table;
use diathesis_tuples::valency::Alternation;

use crate::analysis::Analysis;
use crate::checked::Findings;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::options::Counting;
use crate::output::Sink;
use crate::provenance::Method;
use crate::question::{Command, Question};
use crate::rate_table::RateTable;

options! {
    /// Each verb's bias in each alternation, and how far the same nouns fill its slots on both sides.
    pub struct Alternations("") {
        /// Only these alternations (by default, each of the nine of which a verb shows a sign).
        alternation: Vec<String> = Vec::new() => "NAME,..." in Alternation::ALL.map(Alternation::as_str);
        /// Correct the rates by this sheet from `review`, once it is filled in; repeat it for more sheets.
        checked: Vec<String> = Vec::new() => "FILE";
    }
    including {
        /// What counts.
        counting: Counting = Counting::default();
    }
}

impl Question for Alternations {
    fn command(&self) -> Command {
        Command {
            name: "alternations",
            summary: "Give each verb's bias in nine alternations, with the evidence from shared nouns",
            examples: &[
                "alternations corpus/ --verbs verbs.xlsx --alternation dative,clause,causative",
                "alternations corpus/ --verb give --max-tokens 1000 --report give.html",
            ],
            format: ALTERNATIONS,
            method: Method::SHARES,
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        let named =
            self.alternation.iter().map(|name| name.parse::<Alternation>()).collect::<Result<Vec<_>, _>>();
        let biases = Biases::new(&named.map_err(|error| Error::Usage(error.to_string()))?);
        let scales = biases.rates.scales.clone();
        RateTable {
            counting: &self.counting,
            checked: &self.checked,
            scales,
            full_width: None,
            correct: Findings::correct_alternations,
        }
        .write(biases, analysis, sink)
    }

    fn brief(&self, part: Table, context: &Context) -> Result<Table> {
        context.note("--wide or --output adds the counts of nouns and documents");
        let names = part.names();
        let corrected = names.iter().filter(|name| *name == "checked" || name.starts_with("corrected"));
        Ok(part.select(&Vec::from_iter(names.iter().take_while(|name| *name != "shared").chain(corrected)))?)
    }
}
