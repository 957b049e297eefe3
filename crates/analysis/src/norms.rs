//! The built-in norms, which `xtask/lexicons/norms.py` packs from a run of the pipeline `norms`.
//!
//! The file has tabs between its cells. Its first lines say what the norms rest on, and name their valencies. Each other
//! line has a kind of text, a verb, its tokens, documents and tokens per million, and then a cell for each rate that it has:
//! the rate's name, its count and total, and the ends of its interval in thousandths.

use std::io::Read;

use diathesis_learn::stats::wilson;
use diathesis_table::{Column, Table};
use diathesis_tuples::valency::Alternation;
use flate2::read::GzDecoder;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::provenance::Fact;

static PACKED: &[u8] = include_bytes!("norms/norms.tsv.gz");

/// The kind that stands for the whole text.
pub(crate) const ALL: &str = "all";

pub(crate) struct Norms(String);

/// One verb in one kind of text.
pub(crate) struct Entry<'a> {
    pub(crate) kind: &'a str,
    pub(crate) verb: &'a str,
    rest: &'a str,
}

impl Norms {
    /// Unpacks them, and says what they rest on.
    pub(crate) fn open(context: &Context) -> Result<Self> {
        let mut text = String::new();
        GzDecoder::new(PACKED).read_to_string(&mut text).map_err(Error::at("the built-in norms".as_ref()))?;
        let norms = Self(text);
        let source = norms.header("source").collect::<String>();
        context.note(format!("the built-in norms rest on {source}"));
        context.trace_fact(Fact::Statement(format!("The program's built-in norms rest on {source}.")));
        Ok(norms)
    }

    fn header(&self, name: &str) -> impl Iterator<Item = &str> {
        let line = self.0.lines().find_map(|line| line.strip_prefix('#')?.strip_prefix(name));
        line.unwrap_or_default().split('\t').skip(1)
    }

    /// The entries of some kinds of text, kind by kind and the commonest verbs first.
    pub(crate) fn entries(&self, kinds: &[String]) -> Result<Vec<Entry<'_>>> {
        let (known, mut entries) = (Vec::from_iter(self.header("kinds")), Vec::new());
        for wanted in kinds {
            let unknown =
                || Error::Usage(format!("`{wanted}` is no kind of text; choose from {}", known.join(", ")));
            let kind =
                *known.iter().find(|kind| kind.eq_ignore_ascii_case(wanted.trim())).ok_or_else(unknown)?;
            let lines = self
                .0
                .lines()
                .filter_map(|line| line.strip_prefix(kind)?.strip_prefix('\t')?.split_once('\t'));
            entries.extend(lines.map(|(verb, rest)| Entry { kind, verb, rest }));
        }
        Ok(entries)
    }

    /// A row for each entry, with a column for each valency and each bias.
    pub(crate) fn table(&self, entries: &[&Entry<'_>]) -> Result<Table> {
        let cells = Vec::from_iter(entries.iter().map(|entry| Vec::from_iter(entry.rest.split('\t'))));
        let number = |cells: &[&str], place: usize| cells.get(place)?.parse::<f64>().ok();
        let whole = |number: Option<f64>| number.map(|number| number as u64);
        let mut table = Table::default()
            .with("verb", Column::of(entries.iter().map(|entry| entry.verb.to_owned())))?
            .with("per_million", Column::of(cells.iter().map(|cells| number(cells, 2))))?
            .with("n", Column::of(cells.iter().map(|cells| whole(number(cells, 0)))))?
            .with("documents", Column::of(cells.iter().map(|cells| whole(number(cells, 1)))))?;
        let valencies = self.header("valencies").map(|name| (name, false));
        for (name, is_bias) in valencies.chain(Alternation::ALL.map(|one| (one.as_str(), true))) {
            let rate = |cells: &Vec<&str>| {
                let Some(cell) = cells.iter().find_map(|cell| cell.strip_prefix(name)?.strip_prefix(' '))
                else {
                    // Of a valency that was never seen, each document is worth one token.
                    return (!is_bias).then(|| Some([0.0, 0.0, wilson(0.0, number(cells, 1)?).1, 0.0]))?;
                };
                let parts = Vec::from_iter(cell.split(' '));
                let [count, total, low, high] = [0, 1, 2, 3].map(|place| number(&parts, place));
                Some([count? / total?, low? / 1000.0, high? / 1000.0, total?])
            };
            let rates = Vec::from_iter(cells.iter().map(rate));
            let part = |place: usize| rates.iter().map(move |rate| rate.map(|rate| rate[place]));
            let column = if is_bias { format!("{name}_bias") } else { name.to_owned() };
            for (place, end) in ["", "_low", "_high"].into_iter().enumerate() {
                table = table.with(&format!("{column}{end}"), Column::of(part(place)))?;
            }
            if is_bias {
                table = table.with(&format!("{name}_n"), Column::of(part(3).map(whole)))?;
            }
        }
        Ok(table)
    }
}
