//! `linking`: how often each role of a verb takes each slot.

use std::collections::HashSet;

use diathesis_features::usage::{Grain, LINKING, Links};
use diathesis_tuples::valency::SenseNeed;

use crate::analysis::Analysis;
use crate::corpus_tables::finish_table;
use crate::error::Result;
use crate::options::Counting;
use crate::output::Sink;
use crate::provenance::Method;
use crate::question::{Command, Question};
use crate::remarks;

options! {
    /// Each slot's share of the tokens in which a role of a verb's frame is spoken.
    pub struct Linking("") {
        /// Tell the slots apart by their prepositions too, as in PP(with).
        grain: Grain = Grain::Slots => "GRAIN" in ["slots", "prepositions"];
    }
    including {
        /// What counts.
        counting: Counting = Counting::default();
    }
}

impl Question for Linking {
    fn command(&self) -> Command {
        Command {
            name: "linking",
            summary: "Count how often each FrameNet role of a verb takes each slot",
            examples: &[
                "linking corpus/ --verb load,spray --grain prepositions",
                "linking corpus/ --verbs builtin --pattern transitive=false    the roles of intransitives",
            ],
            format: LINKING,
            needs_roles: true,
            method: Method::SHARES,
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        self.counting.require_effect_on(&[])?;
        let (context, mut counter) = (analysis.context, analysis.counter(&self.counting.with_senses())?);
        counter.needs = SenseNeed::Roles;
        let ((parts, without_roles), _) = analysis.collect(&counter, Links(self.grain))?;
        let (mut most_documents, mut shown) = (0, HashSet::new());
        for part in parts {
            let part = part?;
            most_documents = part.values::<u64>("documents")?.into_iter().fold(most_documents, u64::max);
            shown.extend(part.values::<String>("verb")?);
            sink(finish_table(part, &counter)?)?;
        }
        remarks::on_documents(most_documents, context);
        if without_roles > 0 {
            context.note(format!(
                "tokens with no role, such as those whose sense FrameNet lacks: {without_roles}"
            ));
        }
        let missing =
            counter.listed_rows().iter().map(|verb| verb.name.clone()).filter(|verb| !shown.contains(verb));
        remarks::on_verbs("listed verbs with no role", &Vec::from_iter(missing), context);
        Ok(())
    }
}
