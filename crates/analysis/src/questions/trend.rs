//! `trend`: which rates of which verbs rise or fall with a number, such as the year.

mod points;
mod series;

use std::collections::BTreeSet;

use diathesis_corpus::key_name;
use diathesis_features::usage::Grain;
use diathesis_features::verbs::{Counter, Row, Rows};
use diathesis_table::{Record, Table, record};
use rayon::prelude::*;

use crate::analysis::Analysis;
use crate::context::Context;
use crate::corpus_tables::finish_table;
use crate::error::{Error, Result};
use crate::options::{Counting, FEW_TOKENS, choices};
use crate::output::Sink;
use crate::provenance::{Fact, Method};
use crate::question::{Command, Question};
use crate::rates::{LEVEL, Measures, Slope, false_discovery_rates};
use crate::remarks;
use crate::token_list::grouped;
use points::{Point, points};
use series::{Series, Tallies};

/// How many trends a figure shows.
const DRAWN: usize = 12;

options! {
    /// The logistic slope of each verb's rates over a key, with errors that allow for documents.
    pub struct Trend("") {
        /// The key, whose values are numbers or dates. With year:10, the points of the figure are decades.
        over: Option<String> = None => "KEY";
        /// Only these rates: features, alternations, valency, frames, or one of them, such as intr, dative or NP+PP
        /// (by default, that of --pattern, or else all but frames).
        measure: Vec<String> = Vec::new() => "NAME,...";
        /// Tell valencies apart by their slots (NP+PP), by their prepositions too (NP+PP(to)), or by their cases
        /// as well (NP(Dat)+NP(Acc)).
        grain: Grain = Grain::Slots => "GRAIN" in choices::<Grain>();
        /// Leave out a rate that rests on fewer tokens than this.
        min_tokens: u64 = FEW_TOKENS => "N";
        /// Give a row for each value or bin, with its observed and fitted share.
        points: bool = false;
    }
    including {
        /// What counts.
        counting: Counting = Counting::default();
    }
}

record! {
    /// One rate of one verb.
    TrendRow("trend", 1) {
        verb: String,
        measure: String,
        slope: f64,
        slope_low: f64,
        slope_high: f64,
        p: f64,
        q: f64,
        /// The fitted shares at the two ends.
        first: f64,
        last: f64,
        /// The values at those ends.
        from: f64,
        to: f64,
        count: u64,
        n: u64,
        documents: usize,
        unit: Option<String>,
    }
}

/// A rate that has a slope.
struct Fitted<'a> {
    row: &'a Row,
    scale: usize,
    measure: &'a str,
    /// Its count and total.
    tokens: [u64; 2],
    slope: Slope,
}

impl Question for Trend {
    fn command(&self) -> Command {
        Command {
            name: "trend",
            summary: "Find which rates rise or fall over a key such as the year, and draw their time lines",
            examples: &[
                "trend corpus/ --path-keys '{year}/*' --over year --verbs verbs.xlsx -o trends.csv",
                "trend corpus/ --over year:10 --verb help --pattern 'BARE | NP+BARE' --against 'TO | NP+TO' --figure help.svg",
                "trend corpus/ --over date --measure that --pool all",
            ],
            format: if self.points { Point::FORMAT } else { TrendRow::FORMAT },
            method: Method {
                has_transitivity: true,
                is_clustered: true,
                statistics: "Each slope is from a logistic regression, with errors clustered by document and, given ten \
                             values or more, by value, and with Benjamini and Hochberg's control of the false discovery \
                             rate over all verbs and rates.",
                ..Method::VALENCY
            },
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        let over = self.over.as_deref().map(str::trim).filter(|over| !over.contains(','));
        let over = over.ok_or_else(|| Error::Usage("name one key with --over, as in --over year".into()))?;
        let ((key, width), context) = (key_name(over), analysis.context);
        let measures = Measures::of(&self.measure, self.grain, self.counting.pattern.is_some())?;
        self.counting.require_effect_on(&measures.scales)?;
        let mut counter = analysis.counter_on(&self.counting, &measures.scales)?;
        counter.keys = Some(key.to_owned());
        let (tallies, rows) = analysis.collect(&counter, Series { key, scales: &measures.scales })?;
        let (values, unplaced) = (tallies.values(), tallies.unplaced);
        let too_few = format!(
            "a trend needs tokens at two numbers or dates of `{key}`; `diathesis check` shows its values"
        );
        match values {
            0 if unplaced > 0 => return Err(Error::Usage(too_few)),
            1 => context.warn(too_few),
            _ => {}
        }
        if unplaced > 0 {
            context.warn(format!("tokens left out because their `{key}` is no number or date: {unplaced}"));
        }
        let fitted = self.fit(&measures, &tallies, &rows, context)?;
        let of = |fitted: &[Fitted<'_>]| {
            let of_one = |one: &Fitted<'_>| {
                let observations = tallies.on(one.row.key(), one.scale).observations(one.measure);
                let points = points([&one.row.verb, one.measure, key], width, observations, &one.slope);
                Vec::from_iter(points.into_iter().map(|point| (one.row.group.to_string(), point)))
            };
            table(fitted.iter().flat_map(of_one), &counter)
        };
        analysis.drawn = Some(of(&fitted[..fitted.len().min(DRAWN)])?);
        let slopes = slopes(&fitted, &counter, context)?;
        sink(if self.points { of(&fitted)? } else { slopes })
    }

    fn brief(&self, part: Table, context: &Context) -> Result<Table> {
        context.note("--wide or --output adds more columns");
        Ok(part.without(&["p", "count", "documents", "unit", "over", "mean"]))
    }
}

impl Trend {
    /// The clearest first.
    fn fit<'a>(
        &self,
        measures: &Measures,
        tallies: &'a Tallies,
        rows: &'a Rows,
        context: &Context,
    ) -> Result<Vec<Fitted<'a>>> {
        // `None` stands for a rate that cannot be fitted.
        let of_row = |row: &'a Row| {
            let mut found = Vec::new();
            for (place, &scale) in measures.scales.iter().enumerate().filter(|_| !context.is_cancelled()) {
                let tokens = tallies.on(row.key(), place);
                // The tokens against a rate have an empty label.
                let needs_sign = self.measure.is_empty() && scale.needs_second_side();
                if !tokens.labels().any(|label| !needs_sign || label.is_empty()) {
                    continue;
                }
                for measure in measures.on(scale, tokens.labels()) {
                    let observations = tokens.observations(measure);
                    let tokens = observations
                        .iter()
                        .fold([0, 0], |[count, total], one| [count + one.count, total + one.total]);
                    let slope = (tokens[1] >= self.min_tokens).then(|| Slope::fit(&observations)).flatten();
                    found.push(slope.map(|slope| Fitted { row, scale: place, measure, tokens, slope }));
                }
            }
            found
        };
        let found: Vec<_> = rows.all().par_iter().flat_map_iter(of_row).collect();
        context.stop_if_cancelled()?;
        let (rates, mut fitted) = (found.len(), Vec::from_iter(found.into_iter().flatten()));
        fitted.sort_by(|a, b| a.slope.p.total_cmp(&b.slope.p));
        if fitted.len() < rates {
            context.note(format!(
                "rates left out for having under {} tokens, one value, or only tokens that are alike: {}",
                self.min_tokens,
                rates - fitted.len()
            ));
        }
        Ok(fitted)
    }
}

fn slopes(fitted: &[Fitted<'_>], counter: &Counter, context: &Context) -> Result<Table> {
    let q = false_discovery_rates(&Vec::from_iter(fitted.iter().map(|one| one.slope.p)));
    let shown = BTreeSet::from_iter(fitted.iter().map(|one| one.row.verb.as_str()));
    let missing = counter
        .listed_rows()
        .iter()
        .map(|verb| verb.name.clone())
        .filter(|verb| !shown.contains(verb.as_str()));
    remarks::on_verbs("listed verbs with no slope", &Vec::from_iter(missing), context);
    if fitted.iter().any(|one| one.slope.documents == 1) {
        context.trace_fact(Fact::OneDocument);
        context.warn("some rates come from one document, so their tokens are taken as independent");
    }
    let found = q.iter().filter(|&&q| q < LEVEL).count();
    context.note(format!("rates that change at q < {LEVEL}: {found} of {} tested", fitted.len()));
    let row = |(&Fitted { row, measure, tokens: [count, n], slope, .. }, q): (&Fitted<'_>, f64)| {
        let (from, to) = slope.range;
        let trend = TrendRow {
            verb: row.verb.to_string(),
            measure: measure.to_owned(),
            slope: slope.slope,
            slope_low: slope.slope - slope.margin,
            slope_high: slope.slope + slope.margin,
            p: slope.p,
            q,
            first: slope.at(from)[0],
            last: slope.at(to)[0],
            from,
            to,
            count,
            n,
            documents: slope.documents,
            unit: row.unit(),
        };
        (row.group.to_string(), trend)
    };
    table(fitted.iter().zip(q).map(row), counter)
}

/// The finished table of some rows, each with its group.
fn table<R: Record>(rows: impl Iterator<Item = (String, R)>, counter: &Counter) -> Result<Table> {
    let (groups, rows): (Vec<_>, Vec<_>) = rows.unzip();
    Ok(finish_table(grouped(Table::from_rows(&rows), groups, counter)?, counter)?)
}
