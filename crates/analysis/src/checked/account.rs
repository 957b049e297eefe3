//! Accounts for every row of the sheets.

use std::collections::HashSet;

use diathesis_features::verbs::Counter;
use diathesis_sentence::lemma::standard;

use super::findings::Findings;
use crate::context::Context;
use crate::error::Result;
use crate::sheet::{Entry, Sheet};

impl Findings {
    /// Refuses a sheet from other text, and counts the entries that cannot be used.
    pub(crate) fn account_for(
        &self,
        sheets: &[Sheet],
        counter: &Counter,
        is_whole: bool,
        context: &Context,
    ) -> Result<()> {
        let (listed, reads_all) = (counter.lemmas(), is_whole && counter.draw.is_none());
        let is_wanted = |entry: &&Entry| {
            entry.verb.is_empty()
                || listed.as_ref().is_none_or(|listed| {
                    listed.iter().any(|verb| standard(verb.into()) == standard(entry.lemma().into()))
                })
        };
        let used: HashSet<_> =
            self.samples.values().flat_map(|sample| &sample.judged).map(|judged| judged.token).collect();
        for sheet in sheets {
            let (met, missing): (Vec<_>, Vec<_>) =
                sheet.entries.iter().filter(is_wanted).partition(|entry| self.met.contains(&entry.token));
            if let Some(first) = missing.first().filter(|_| reads_all || met.is_empty()) {
                let problem = format!(
                    "the token {} is not in this text (rows like it: {} of {}); a sheet fits only the files that it \
                     was drawn from, unedited and read with the same options",
                    first.token,
                    missing.len(),
                    missing.len() + met.len(),
                );
                return Err(sheet.fault(Some(&first.place), problem));
            }
            let checked = || sheet.entries.iter().filter(|entry| entry.is_checked());
            let unused = || checked().filter(|entry| !used.contains(&entry.token));
            let of_wanted = unused().filter(is_wanted).count();
            let reasons = [
                (unused().count() - of_wanted, "their verbs are not listed"),
                (of_wanted, "these options do not count their tokens"),
            ];
            for (rows, reason) in reasons.into_iter().filter(|&(rows, _)| rows > 0) {
                context.note(format!("{}: checked rows left out because {reason}: {rows}", sheet.name));
            }
            if sheet.entries.iter().any(|entry| !entry.drawn_where.is_empty()) {
                context.note(format!(
                    "{}: it was drawn by a pattern, so it cannot restore the tokens that the pattern missed",
                    sheet.name
                ));
            }
            let (filled, blank) = (checked().count(), sheet.entries.len() - checked().count());
            if filled == 0 {
                context
                    .warn(format!("{}: the column `checked` is empty, so it corrects nothing", sheet.name));
            } else if blank > 0 && !checked().any(|entry| entry.is_ok) {
                context.warn(format!(
                    "{}: no row says ok, and {blank} are blank; a blank is unchecked, so if only the errors were \
                     marked the corrected rates are far off",
                    sheet.name
                ));
            }
        }
        Ok(())
    }
}
