//! `lookup`: the built-in norms of English verbs.

use std::collections::HashMap;

use diathesis_sentence::Tag;
use diathesis_sentence::lemma::{lemma, standard};
use diathesis_table::{Column, Format, Table, record};

use crate::analysis::Analysis;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::norms::{ALL, Norms};
use crate::options::{Counting, FEW_TOKENS};
use crate::output::Sink;
use crate::question::{Command, Question};

/// A terminal shows the valencies with at least this share.
const LEAST_SHOWN: f64 = 0.02;
/// Of more rows than this, it shows only the frequencies.
const MOST_SPELT_OUT: usize = 100;
/// How many missing verbs a message names.
const NAMED: usize = 12;

options! {
    /// The frequency, valencies and biases of English verbs, from norms that are built in.
    pub struct Lookup("") {
        /// The verbs (by default, all).
        verb: Vec<String> = Vec::new() => "LEMMA,...";
        /// A row for each of these kinds of text: all, encyclopaedia, fiction, reports, speeches.
        kind: Vec<String> = Vec::new() => "KIND,...";
    }
    including {
        /// A list of the verbs.
        counting: Counting = Counting::default(), keeping |name| name == "verbs";
    }
}

record! {
    /// One rate of one verb, as a terminal shows it.
    Shown("lookup-rates", 1) { measure: String, share: f64, low: Option<f64>, high: Option<f64>, n: u64 }
}

impl Question for Lookup {
    fn command(&self) -> Command {
        Command {
            name: "lookup",
            summary: "Give the built-in norms of English verbs, with no corpus",
            examples: &[
                "lookup give melt",
                "lookup give --kind fiction,reports",
                "lookup --verbs verbs.xlsx -o norms.csv",
            ],
            format: Format::new("lookup", 1),
            has_report: false,
            argument: Some("verb"),
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        let context = analysis.context;
        let listed = self.counting.clone().verb(self.verb.clone()).listed(context, || true)?;
        let (norms, kinds) =
            (Norms::open(context)?, if self.kind.is_empty() { vec![ALL.into()] } else { self.kind.clone() });
        let entries = norms.entries(&kinds)?;
        let (mut chosen, mut missing) = (Vec::new(), Vec::new());
        let mut by_verb = HashMap::<_, Vec<_>>::new();
        entries.iter().for_each(|entry| by_verb.entry(entry.verb).or_default().push(entry));
        for verb in listed.iter().flatten().map(|verb| verb.name.as_str()) {
            let lemmas = [verb.into(), lemma(verb, Tag::Vbd), lemma(verb, Tag::Vbg), lemma(verb, Tag::Vbz)];
            match lemmas.into_iter().find_map(|lemma| by_verb.get(&*standard(lemma))) {
                Some(found) => chosen.extend(found),
                None => missing.push(verb),
            }
        }
        if !missing.is_empty() {
            let named = missing[..missing.len().min(NAMED)].join(", ");
            let problem =
                format!("verbs too rare for these norms, or not English lemmas ({}): {named}", missing.len());
            if chosen.is_empty() {
                return Err(Error::NotInNorms(problem));
            }
            context.warn(problem);
        }
        chosen.extend(entries.iter().filter(|_| listed.is_none()));
        let table = norms.table(&chosen)?;
        if self.kind.is_empty() {
            return sink(table);
        }
        let kinds =
            Table::default().with("kind", Column::of(chosen.iter().map(|entry| entry.kind.to_owned())))?;
        sink(table.columns().try_fold(kinds, |whole, (name, cells)| whole.with(name, cells.clone()))?)
    }

    fn brief(&self, part: Table, context: &Context) -> Result<Table> {
        context.note("--wide or --output gives a row for each verb, with a column for every rate");
        let (names, tokens) = (part.names(), part.values::<u64>("n")?);
        let keys = part.select(&Vec::from_iter(names.iter().take_while(|name| *name != "n")))?;
        if part.height() > MOST_SPELT_OUT {
            return Ok(keys);
        }
        let mut shown = Vec::new();
        for name in names.iter().filter_map(|name| name.strip_suffix("_low")) {
            let [shares, lows, highs] =
                ["", "_low", "_high"].map(|end| part.values::<Option<f64>>(&format!("{name}{end}")));
            let (shares, lows, highs, bias) = (shares?, lows?, highs?, name.strip_suffix("_bias"));
            let totals = part.values::<Option<u64>>(&bias.map_or("n".into(), |bias| format!("{bias}_n")))?;
            for (row, (share, n)) in shares.into_iter().zip(totals).enumerate() {
                let Some((share, n)) = share.zip(n) else { continue };
                let weight = if bias.is_some() { n as f64 / tokens[row] as f64 } else { share };
                if weight >= LEAST_SHOWN && (bias.is_none() || n >= FEW_TOKENS) {
                    let rank = if bias.is_some() { 0.0 } else { -share };
                    shown.push((
                        row,
                        rank,
                        Shown { measure: name.to_owned(), share, low: lows[row], high: highs[row], n },
                    ));
                }
            }
        }
        shown.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let (rows, rates): (Vec<_>, Vec<_>) = shown.into_iter().map(|(row, _, rate)| (row, rate)).unzip();
        Ok(Table::from_rows(&rates)
            .columns()
            .try_fold(keys.take(&rows), |table, (name, cells)| table.with(name, cells.clone()))?)
    }
}
