//! `valency`: each verb's distribution over valencies.

use diathesis_features::usage::{Grain, LabelShares, Scale, VALENCY};

use crate::analysis::Analysis;
use crate::checked::Findings;
use crate::error::Result;
use crate::options::{Counting, choices};
use crate::output::Sink;
use crate::provenance::Method;
use crate::question::{Command, Question};
use crate::rate_table::RateTable;

options! {
    /// Each verb's share of each valency, with an interval that allows for documents.
    pub struct Valency("") {
        /// Tell valencies apart by their slots (NP+PP), by their prepositions too (NP+PP(to)), or by their cases
        /// as well (NP(Dat)+NP(Acc)).
        grain: Grain = Grain::Slots => "GRAIN" in choices::<Grain>();
        /// Correct the rates by this sheet from `review`, once it is filled in; repeat it for more sheets.
        checked: Vec<String> = Vec::new() => "FILE";
    }
    including {
        /// What counts.
        counting: Counting = Counting::default();
    }
}

impl Question for Valency {
    fn command(&self) -> Command {
        Command {
            name: "valency",
            summary: "Give each verb's distribution over valencies, such as NP+PP or THAT",
            examples: &[
                "valency corpus/ --verbs verbs.xlsx -o valency.csv",
                "valency corpus/ --verb give,load --grain prepositions --by year",
            ],
            format: VALENCY,
            method: Method::SHARES,
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        let scales = vec![Scale::Valency(self.grain)];
        RateTable {
            counting: &self.counting,
            checked: &self.checked,
            scales,
            full_width: None,
            correct: Findings::correct_valencies,
        }
        .write(LabelShares::of_valencies(self.grain), analysis, sink)
    }
}
