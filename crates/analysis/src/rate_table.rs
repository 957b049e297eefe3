//! The pass that `profile`, `valency`, `alternations` and `constructions` share.

use std::collections::HashSet;

use diathesis_features::usage::Scale;
use diathesis_features::verbs::{Collector, Counter, Parts};
use diathesis_table::Table;

use crate::analysis::Analysis;
use crate::checked::{Checker, Findings};
use crate::corpus_tables::finish_table;
use crate::error::Result;
use crate::options::Counting;
use crate::output::Sink;
use crate::remarks;

/// A table of rates, which filled review sheets can correct.
pub(crate) struct RateTable<'a> {
    pub(crate) counting: &'a Counting,
    /// The names of the sheets.
    pub(crate) checked: &'a [String],
    /// The scales that its rates are on.
    pub(crate) scales: Vec<Scale>,
    /// The fewest columns that it has, if each listed verb has a row in each group.
    pub(crate) full_width: Option<usize>,
    /// Adds the corrected rates to a part of it.
    pub(crate) correct: fn(&Findings, Table) -> Result<Table>,
}

impl RateTable<'_> {
    pub(crate) fn write(
        self,
        collector: impl Collector<Output = Parts>,
        analysis: &mut Analysis<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<()> {
        self.count(collector, analysis, &mut |part, counter| sink(finish_table(part, counter)?)).map(drop)
    }

    /// Gives `take` the parts of the table before they are [finished](finish_table).
    pub(crate) fn count(
        self,
        collector: impl Collector<Output = Parts>,
        analysis: &mut Analysis<'_>,
        take: &mut dyn FnMut(Table, &Counter) -> Result<()>,
    ) -> Result<Counter> {
        let context = analysis.context;
        self.counting.require_effect_on(&self.scales)?;
        let mut sheets = Checker::read(self.checked, context)?;
        let counter = analysis.counter_on(self.counting, &self.scales)?;
        let about = analysis.about();
        if let Some(columns) = self.full_width.filter(|_| about.is_whole && counter.by() == Some("file")) {
            context.foresee_table(about.files * counter.listed_rows().len(), columns)?;
        }
        Checker::settle_senses(&mut sheets, &counter, context)?;
        let checker = Checker::new(&sheets, &counter, self.scales)?;
        let ((parts, findings), rows) = analysis.collect(&counter, (collector, checker))?;
        if let Some(findings) = &findings {
            findings.account_for(&sheets, &counter, about.is_whole, context)?;
            findings.remark(&sheets, context);
        }
        let (mut most_documents, mut shown) = (0, HashSet::new());
        for part in parts {
            let part = findings.iter().try_fold(part?, |part, findings| (self.correct)(findings, part))?;
            most_documents = part.values::<u64>("documents")?.into_iter().fold(most_documents, u64::max);
            shown.extend(part.values::<String>("verb")?);
            take(part, &counter)?;
        }
        remarks::on_documents(most_documents, context);
        let used: HashSet<_> = rows.all().iter().filter(|row| row.tokens > 0).map(|row| &*row.verb).collect();
        let missing =
            counter.listed_rows().iter().map(|verb| verb.name.clone()).filter(|verb| !shown.contains(verb));
        let (unshown, unused): (Vec<_>, Vec<_>) = missing.partition(|verb| used.contains(verb.as_str()));
        remarks::on_verbs("listed verbs with no use", &unused, context);
        remarks::on_verbs("listed verbs with no use that these rates count", &unshown, context);
        Ok(counter)
    }
}
