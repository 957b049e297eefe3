//! `roles`: each token's FrameNet frame, and a row for each of its roles.

use diathesis_corpus::word_offsets;
use diathesis_features::usage::RoleRow;
use diathesis_features::verbs::Token;
use diathesis_table::{Record, Table};
use diathesis_tuples::valency::SenseNeed;

use crate::analysis::Analysis;
use crate::context::Context;
use crate::corpus_tables::finish_table;
use crate::error::Result;
use crate::options::{Counting, TokenOptions};
use crate::output::Sink;
use crate::provenance::Method;
use crate::question::{Command, Question};
use crate::token_list::{Extras, Listed, Wants, grouped};

options! {
    /// The frame of each English verb token, and the words that have each of its roles.
    pub struct Roles("") {}
    including {
        /// Which tokens are listed.
        tokens: TokenOptions = TokenOptions::default();
        /// What counts.
        counting: Counting = Counting::default(), keeping |name| name != "pool";
    }
}

impl Question for Roles {
    fn command(&self) -> Command {
        Command {
            name: "roles",
            summary: "Give each verb token its FrameNet frame, and find the words that have its roles",
            examples: &[
                "roles story.txt -o roles.csv",
                "roles corpus/ --verb load --pattern sense=Filling --sample 20",
            ],
            format: RoleRow::FORMAT,
            has_offsets: true,
            needs_roles: true,
            is_list: true,
            method: Method::VALENCY,
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        self.counting.require_effect_on(&[])?;
        let mut counter = self.tokens.counter(analysis, &self.counting.with_senses())?;
        counter.needs = SenseNeed::Roles;
        let describe = |token: &Token<'_>| Some(RoleRow::of(token, &word_offsets(token.sentence)));
        let mut unplaced = 0;
        self.tokens.list(analysis, &counter, self.counting.seed, Wants::default(), describe, |tokens| {
            unplaced +=
                tokens.iter().filter(|token| token.item.iter().any(|row| row.verb_start.is_none())).count();
            let (extras, mut rows, mut groups) =
                (Extras::of(&tokens, &counter, Vec::len), Vec::new(), Vec::new());
            for Listed { group, verb, item, .. } in tokens {
                rows.extend(item.into_iter().map(|mut row| {
                    row.verb.clone_from(&verb);
                    row
                }));
                groups.resize(rows.len(), group);
            }
            sink(finish_table(grouped(extras.add_to(Table::from_rows(&rows))?, groups, &counter)?, &counter)?)
        })?;
        if unplaced > 0 {
            analysis.context.note(format!(
                "tokens without offsets, which only plain text without markup has: {unplaced}"
            ));
        }
        Ok(())
    }

    fn brief(&self, part: Table, context: &Context) -> Result<Table> {
        context.note("--wide or --output adds the ids, offsets and files");
        let lesser = [
            "token",
            "start",
            "end",
            "frame_confidence",
            "core",
            "verb_start",
            "verb_end",
            "file",
            "document",
        ];
        Ok(part.without(&lesser))
    }
}
