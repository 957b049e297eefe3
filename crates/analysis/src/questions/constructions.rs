//! `constructions`: each verb's rate of a pattern, and which verbs the pattern attracts.

use diathesis_features::usage::{LabelShares, Scale};
use diathesis_features::verbs::GROUP;
use diathesis_table::{Column, Format, Table, TableError, Value};

use crate::analysis::Analysis;
use crate::checked::Findings;
use crate::context::Context;
use crate::corpus_tables::finish_table;
use crate::error::{Error, Result};
use crate::options::Counting;
use crate::output::Sink;
use crate::provenance::Method;
use crate::question::{Command, Question};
use crate::rate_table::RateTable;
use crate::rates::{Attraction, false_discovery_rates};

/// A terminal shows so many rows.
const ROWS_ON_SCREEN: usize = 40;

options! {
    /// Each verb's share of a pattern, among all its tokens or against another pattern, with a collexeme analysis.
    pub struct Constructions("") {
        /// Correct the rates by this sheet from `review`, once it is filled in; repeat it for more sheets.
        checked: Vec<String> = Vec::new() => "FILE";
    }
    including {
        /// What counts, and the patterns.
        counting: Counting = Counting::default();
    }
}

impl Question for Constructions {
    fn command(&self) -> Command {
        Command {
            name: "constructions",
            summary: "Give each verb's rate of a pattern, and find the verbs that it attracts",
            examples: &[
                "constructions corpus/ --pattern 'NP+PP[preposition=into tag=VBG]'",
                "constructions corpus/ --pattern 'NP[lemma=way possessor=true]+PP+...'",
                "constructions corpus/ --pattern 'passive=true auxiliary=get' --against 'passive=true auxiliary=be'",
                "constructions corpus/ --verb help --pattern 'BARE | NP+BARE' --against 'TO | NP+TO' --by genre",
                "constructions corpus/ --pattern that:omitted --against that:that --pool all",
            ],
            format: Format::new("constructions", 1),
            method: Method {
                is_clustered: true,
                statistics: "Shares have 95% Wilson intervals at an effective sample size that allows for tokens \
                             clustering in documents. The collexeme analysis (Stefanowitsch and Gries 2003) sets each verb \
                             against the other counted verbs by the log-likelihood ratio and Fisher's exact test, which \
                             take tokens as independent, with Benjamini and Hochberg's control of the false discovery rate.",
                works: &[
                    "Stefanowitsch and Gries (2003). Collostructions: Investigating the interaction of words and \
                          constructions. International Journal of Corpus Linguistics 8(2).",
                ],
                ..Method::VALENCY
            },
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        let (counting, context) = (&self.counting, analysis.context);
        if counting.pattern.is_none() {
            return Err(Error::Usage("name the construction with --pattern, as in --pattern NP+NP".into()));
        }
        let rates = RateTable {
            counting,
            checked: &self.checked,
            scales: vec![Scale::Pattern],
            full_width: None,
            correct: Findings::correct_pattern,
        };
        let mut table = Table::default();
        let counter =
            rates.count(LabelShares::of_pattern(), analysis, &mut |part, _| Ok(table.append(part)?))?;
        if table.values::<u64>("count")?.iter().all(|&count| count == 0) {
            context.warn("no token matches --pattern; `tuples` and `arguments` show what the tokens have");
        }
        if counter.draw.is_some() {
            context
                .note("a draw hides how frequent each verb is, so the verbs are not set against each other");
        } else if !counter.listed().is_empty() && counter.listed_rows().len() > 1 {
            context.note(
                "each row is set against the other listed verbs; without a list, it is set against all verbs",
            );
        }
        sink(finish_table(with_attraction(&table, counter.draw.is_none())?, &counter)?)
    }

    fn brief(&self, part: Table, context: &Context) -> Result<Table> {
        let is_lesser = |name: &String| {
            ["p", "documents", "unit", "rules"].contains(&name.as_str())
                || name.starts_with("log_odds_")
                || name.starts_with("error")
        };
        let is_filled = |name: &String| {
            part.column(name).is_ok_and(|cells| (0..part.height()).any(|row| cells.get(row) != Value::Null))
        };
        let names = Vec::from_iter(
            part.names()
                .into_iter()
                .filter(|name| !is_lesser(name) && (part.height() == 0 || is_filled(name))),
        );
        let shown =
            if self.counting.by.is_some() { part.height() } else { part.height().min(ROWS_ON_SCREEN) };
        context.note(format!(
            "a terminal shows {shown} of {} rows; --wide or --output gives all, with more columns",
            part.height()
        ));
        Ok(part.head(shown).select(&names)?)
    }
}

/// Sets each row against the rest of its group, if that `is_possible`, and puts the most attracted first.
fn with_attraction(table: &Table, is_possible: bool) -> Result<Table, TableError> {
    let groups = table.values::<String>(GROUP).unwrap_or_else(|_| vec![String::new(); table.height()]);
    let (counts, totals) = (table.values::<u64>("count")?, table.values::<u64>("n")?);
    let (mut order, mut found) = (Vec::from_iter(0..table.height()), Vec::new());
    for rows in order.chunk_by_mut(|&a, &b| groups[a] == groups[b]) {
        let all = [&counts, &totals].map(|cells| rows.iter().map(|&row| cells[row]).sum());
        found.extend(
            rows.iter().map(|&row| Attraction::new([counts[row], totals[row]], all).filter(|_| is_possible)),
        );
        let strength =
            |row: usize| found[row].map_or(0.0, |one| one.g2.copysign(counts[row] as f64 - one.expected));
        rows.sort_by(|&a, &b| strength(b).total_cmp(&strength(a)));
    }
    let mut tested =
        Vec::from_iter(found.iter().enumerate().filter_map(|(row, one)| Some((row, one.as_ref()?.p))));
    tested.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (rows, p): (Vec<_>, Vec<_>) = tested.into_iter().unzip();
    let mut q = vec![None; table.height()];
    rows.into_iter().zip(false_discovery_rates(&p)).for_each(|(row, rate)| q[row] = Some(rate));
    let column = |of: fn(Attraction) -> f64| Column::of(found.iter().map(|one| one.map(of)));
    // The added half tokens would make a rare verb look attracted to a pattern that it never has.
    let is_signed_right = |row: usize| {
        let log_odds = found[row].map_or(0.0, |one| one.log_odds);
        (counts[row] > 0 || log_odds < 0.0) && (counts[row] < totals[row] || log_odds > 0.0)
    };
    let odds = |of: fn(Attraction) -> f64| {
        Column::of((0..found.len()).map(|row| found[row].filter(|_| is_signed_right(row)).map(of)))
    };
    let mut whole = Table::default();
    for (name, cells) in table.columns() {
        if name == "documents" {
            whole = whole
                .with("expected", column(|one| one.expected))?
                .with("log_odds", odds(|one| one.log_odds))?
                .with("log_odds_low", odds(|one| one.bounds.0))?
                .with("log_odds_high", odds(|one| one.bounds.1))?
                .with("g2", column(|one| one.g2))?
                .with("p", column(|one| one.p))?
                .with("q", Column::of(q.clone()))?;
        }
        whole = whole.with(name, cells.clone())?;
    }
    Ok(whole.take(&order))
}
