//! `match`: two groups of verbs that differ in one column and are alike in others.

mod pairs;
mod source;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::num::NonZeroUsize;

use diathesis_learn::stats::{mean, sd};
use diathesis_sentence::lemma::standard;
use diathesis_table::{Column, Format, Table, Value};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::analysis::Analysis;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::options::Counting;
use crate::output::Sink;
use crate::provenance::Fact;
use crate::question::{Command, Question};
use pairs::Item;

const SIZE: NonZeroUsize = NonZeroUsize::MIN.saturating_add(15);
const LARGEST_SIZE: usize = 1_000;

/// A group's name, and what a message calls it.
type Label = (String, String);

/// A number, which may be written as text.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Number(pub f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        let number = value
            .as_f64()
            .or_else(|| value.as_str()?.trim().parse().ok())
            .filter(|number| number.is_finite());
        number.map(Self).ok_or_else(|| de::Error::custom(format!("{value} is no number")))
    }
}

options! {
    /// Stimuli in matched pairs, from the built-in norms or from any table.
    pub struct Match("") {
        /// A table with a row for each verb (by default, the built-in norms).
        table: Option<String> = None => "FILE";
        /// The column in which the groups differ: its lowest third against its highest, for a bias under 1/3 against over
        /// 2/3, or its two values.
        split: Option<String> = None => "COLUMN";
        /// The most that the low group may have in that column, and the least that the high one may.
        bounds: Vec<Number> = Vec::new() => "LOW,HIGH";
        /// The columns in which they are to be alike. Every table has frequency and length.
        on: Vec<String> = Vec::new() => "COLUMN,...";
        /// The verbs in each group.
        size: NonZeroUsize = SIZE => "N";
        /// How far the groups' means may differ, in standard deviations.
        tolerance: f64 = 0.1 => "SD";
        /// Only the rows that meet this condition, such as 'length<=8' or alternation=clause.
        r#where: Vec<String> = Vec::new() => "CONDITION";
        /// In a table of diathesis, leave out verbs whose value for --split rests on fewer tokens.
        min_tokens: u64 = 20 => "N";
        /// The kind of text of the built-in norms.
        kind: Option<String> = None => "KIND";
    }
    including {
        /// The verbs to pick from, and the seed.
        counting: Counting = Counting::default(), keeping |name| name == "verbs" || name == "seed";
    }
}

impl Question for Match {
    fn command(&self) -> Command {
        Command {
            name: "match",
            summary: "Pick two groups of verbs that differ in one column and are matched on others",
            examples: &[
                "match --split clause_bias --on frequency,length --size 16 -o stimuli.csv",
                "match ratings.xlsx --split valence --bounds 3,7 --on arousal,frequency --size 20 --seed 2",
            ],
            format: Format::new("stimuli", 1),
            has_report: false,
            argument: Some("table"),
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        let table = match (&self.table, self.kind.as_deref()) {
            (Some(_), Some(_)) => {
                return Err(Error::Usage("--kind is for the built-in norms, not for a table".into()));
            }
            (Some(name), None) => source::read(name, analysis.context)?,
            (None, kind) => source::built_in(kind, analysis.context)?,
        };
        sink(self.pick(table, analysis.context)?)
    }
}

impl Match {
    /// The stimuli from a table that is at hand.
    ///
    /// # Errors
    /// If a column is missing or does not suit, or no set is found.
    pub fn pick(&self, mut table: Table, context: &Context) -> Result<Table> {
        let Some(split) = self.split.as_ref().filter(|_| !self.on.is_empty()) else {
            return Err(Error::Usage(
                "name the columns, as in --split clause_bias --on frequency,length".into(),
            ));
        };
        if self.size.get() > LARGEST_SIZE || self.tolerance.is_nan() || self.tolerance < 0.0 {
            return Err(Error::Usage(format!(
                "--size takes at most {LARGEST_SIZE}, and --tolerance at least 0"
            )));
        }
        let mut names = Vec::new();
        for typed in [split].into_iter().chain(&self.on) {
            let name = source::provide(&mut table, typed, context)?;
            if names.contains(&name) {
                return Err(Error::Usage(format!("--split and --on name `{name}` twice")));
            }
            names.push(name);
        }
        let table = self.candidates(table, &names, context)?;
        let (labels, groups) = self.groups(&table, &names[0])?;
        let [low, high] = groups.each_ref().map(Vec::len);
        let sizes = format!("{low} verbs are {}, and {high} are {}", labels[0].1, labels[1].1);
        if low.min(high) < self.size.get() {
            return Err(Error::NoMatch(format!("{sizes}; lower --size, or widen --bounds")));
        }
        context.note(format!("candidates: {sizes}"));
        let pairs = self.pairs(&table, &names, groups, context)?;
        let (rows, verbs) = (pairs.concat(), source::verbs(&table)?);
        let chosen = Table::default()
            .with("set", Column::of((0..rows.len()).map(|place| place / 2 + 1)))?
            .with("group", Column::of((0..rows.len()).map(|place| labels[place % 2].0.clone())))?
            .with("verb", Column::of(rows.iter().map(|&row| verbs[row].clone())))?;
        let values = table.select(&names)?.take(&rows).without(&["set", "group", "verb"]);
        Ok(values.columns().try_fold(chosen, |chosen, (name, cells)| chosen.with(name, cells.clone()))?)
    }

    /// The rows that may be picked. Those that are passed over for a lack are counted.
    fn candidates(&self, mut table: Table, names: &[String], context: &Context) -> Result<Table> {
        for condition in &self.r#where {
            let (typed, rest) =
                condition.split_at(condition.find(['=', '!', '<', '>', '~']).unwrap_or(condition.len()));
            let filter = format!("{}{rest}", source::provide(&mut table, typed, context)?).parse();
            table = filter
                .and_then(|filter| table.filter(&[filter]))
                .map_err(|error| Error::Usage(error.to_string()))?;
        }
        let spelt = |verb: &str| standard(verb.to_lowercase().into()).into_owned();
        let listed = self.counting.listed(context, || true)?;
        let listed =
            listed.map(|verbs| HashSet::<String>::from_iter(verbs.iter().map(|verb| spelt(&verb.name))));
        let (verbs, tokens, needed) =
            (source::verbs(&table)?, tokens(&table, &names[0]), table.select(names)?);
        let (mut rows, mut seen, mut incomplete, mut rare) = (Vec::new(), HashSet::new(), 0, 0);
        for (row, verb) in
            verbs.iter().enumerate().filter_map(|(row, verb)| Some((row, spelt(verb.as_ref()?))))
        {
            if listed.as_ref().is_some_and(|listed| !listed.contains(&verb)) {
                continue;
            } else if needed.row(row).any(|value| value == Value::Null) {
                incomplete += 1;
            } else if !seen.insert(verb.clone()) {
                let remedy = "keep one with --where, as in --where alternation=clause";
                return Err(Error::Usage(format!("the table has several rows for `{verb}`; {remedy}")));
            } else if tokens.as_ref().is_some_and(|tokens| tokens[row] < self.min_tokens as f64) {
                rare += 1;
            } else {
                rows.push(row);
            }
        }
        let reasons = [
            (incomplete, "an empty cell".to_owned()),
            (rare, format!("under {} tokens (--min-tokens)", self.min_tokens)),
        ];
        for (count, reason) in reasons.into_iter().filter(|(count, _)| *count > 0) {
            context.note(format!("verbs left out for {reason}: {count}"));
        }
        Ok(table.take(&rows))
    }

    /// The label of each group, and its rows.
    fn groups(&self, table: &Table, split: &str) -> Result<([Label; 2], [Vec<usize>; 2])> {
        let cells = table.column(split)?;
        let rows =
            |is_in: &dyn Fn(usize) -> bool| Vec::from_iter((0..table.height()).filter(|&row| is_in(row)));
        let Ok(values) = table.values::<f64>(split) else {
            let values = BTreeSet::from_iter((0..table.height()).map(|row| cells.get(row).to_string()));
            let values = <[_; 2]>::try_from(Vec::from_iter(values)).ok().filter(|_| self.bounds.is_empty());
            let values = values.ok_or_else(|| not_numbers(cells, split))?;
            let groups = values.each_ref().map(|value| rows(&|row| cells.get(row).to_string() == *value));
            return Ok((values.map(|value| (value.clone(), value)), groups));
        };
        let mut sorted = values.clone();
        sorted.sort_by(f64::total_cmp);
        let at = |place: usize| sorted.get(place).copied().unwrap_or_default();
        let (third, last) = (values.len().div_ceil(3).saturating_sub(1), values.len().saturating_sub(1));
        let (low, high) = match self.bounds[..] {
            [] if split.ends_with("bias") && at(0) >= 0.0 && at(last) <= 1.0 && at(0) < 0.5 => {
                (1.0 / 3.0, 2.0 / 3.0)
            }
            [] if at(third) == at(last) && at(0) < at(last) => {
                (at(sorted.partition_point(|&value| value < at(last)) - 1), at(last))
            }
            [] => (at(third), at(last - third)),
            [Number(middle)] => (middle, middle),
            [Number(low), Number(high)] if low <= high => (low, high),
            _ => {
                return Err(Error::Usage(
                    "--bounds takes a lower and a higher number, as in --bounds 0.3,0.7".into(),
                ));
            }
        };
        let groups = [rows(&|row| values[row] <= low), rows(&|row| values[row] >= high && values[row] > low)];
        let label = |name: &str, side, bound| {
            (name.to_owned(), format!("{name} ({split} {side} {})", Value::Float(bound).rounded()))
        };
        Ok((
            [label("low", "up to", low), label("high", if low < high { "from" } else { "over" }, high)],
            groups,
        ))
    }

    /// The rows of each pair. The balance of each column of numbers is told, and a pair agrees in each column of text.
    fn pairs(
        &self,
        table: &Table,
        names: &[String],
        groups: [Vec<usize>; 2],
        context: &Context,
    ) -> Result<Vec<[usize; 2]>> {
        let (mut numbers, mut texts) = (Vec::new(), Vec::new());
        for name in &names[1..] {
            let cells = table.column(name)?;
            match table.values::<f64>(name) {
                Ok(values) => numbers.push((name, values)),
                Err(_) if looks_numeric(cells) => return Err(not_numbers(cells, name)),
                Err(_) => texts.push(cells),
            }
        }
        let mut strata = HashMap::new();
        let mut item = |row: usize| {
            let (stratum, next) =
                (Vec::from_iter(texts.iter().map(|cells| cells.get(row).to_string())), strata.len());
            let values = numbers.iter().map(|(_, values)| values[row]).collect();
            Item { row, values, stratum: *strata.entry(stratum).or_insert(next) }
        };
        let groups = groups.map(|rows| Vec::from_iter(rows.into_iter().map(&mut item)));
        let spreads = pairs::spreads(&groups);
        let pairs = pairs::choose(groups, self.size.get(), self.tolerance, self.counting.seed);
        if pairs.len() < self.size.get() {
            return Err(Error::NoMatch(format!(
                "only {} pairs agree in the columns of text; lower --size",
                pairs.len()
            )));
        }
        let (mut balance, mut is_balanced) = (Vec::new(), true);
        for ((name, values), spread) in numbers.iter().zip(spreads) {
            let [first, second] =
                [0, 1].map(|side| Vec::from_iter(pairs.iter().map(|pair| values[pair[side]])));
            let imbalance = pairs::imbalance([&first, &second], spread);
            is_balanced &= imbalance <= self.tolerance + 1e-9;
            let shown = |values: &[f64]| {
                format!("{:.3} (SD {:.3})", mean(values).unwrap_or_default(), sd(values).unwrap_or_default())
            };
            balance.push(format!(
                "{name} has the means {} and {}, which differ by {imbalance:.3} SD",
                shown(&first),
                shown(&second)
            ));
        }
        if !is_balanced {
            let remedy = "lower --size, widen --bounds, match on less, or raise --tolerance";
            return Err(Error::NoMatch(format!("in the closest one, {}; {remedy}", balance.join("; "))));
        }
        balance.iter().for_each(|line| context.note(format!("balance: {line}")));
        context.trace_fact(Fact::Statement(format!(
            "Verbs that differ in {} were paired on {} by a local search (seed {}){}.",
            names[0],
            names[1..].join(" and "),
            self.counting.seed,
            balance.iter().flat_map(|line| ["; ", line]).collect::<String>()
        )));
        Ok(pairs)
    }
}

/// The tokens behind each value of a column, if the table is one of ours.
fn tokens(table: &Table, column: &str) -> Option<Vec<f64>> {
    let counts =
        |name: &str| Some(table.values::<Option<f64>>(name).ok()?.into_iter().map(Option::unwrap_or_default));
    table.column("documents").ok()?;
    let own = counts(&format!("{}_n", column.trim_end_matches("_bias"))).or_else(|| counts("n"));
    own.map(Vec::from_iter)
        .or_else(|| Some(counts("n_first")?.zip(counts("n_second")?).map(|(a, b)| a + b).collect()))
}

/// Whether most cells of a column of text start as numbers do.
fn looks_numeric(cells: &Column) -> bool {
    let Column::Text(cells) = cells else { return false };
    let is_number = |cell: &&String| {
        cell.trim_start_matches('-').chars().all(|letter| letter.is_ascii_digit() || ".,%".contains(letter))
    };
    2 * cells.iter().flatten().filter(is_number).count() > cells.len()
}

fn not_numbers(cells: &Column, name: &str) -> Error {
    let texts = if let Column::Text(texts) = cells { &texts[..] } else { &[] };
    let odd = texts.iter().flatten().find(|text| text.parse::<f64>().is_err());
    let odd = odd
        .map(|text| format!(", since it has `{}`", String::from_iter(text.chars().take(40))))
        .unwrap_or_default();
    Error::Usage(format!(
        "the column `{name}` is not of numbers{odd}; write numbers without separators of thousands, or keep two values with --where"
    ))
}
