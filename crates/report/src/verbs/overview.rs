//! One figure for a command's table: its main measures, for the verbs with the most tokens.

use std::collections::BTreeMap;

use diathesis_table::{Table, TableError};

use super::features::corrected_column;
use crate::chart::{Measure, Panels};
use crate::figures::Names;
use crate::numbers;
use crate::view::{self, Estimate, estimates};

/// The tables that have such a figure, and its title.
pub(crate) const TITLES: [(&str, &str); 4] = [
    ("profile", "Rates of each verb"),
    ("valency", "Valency of each verb"),
    ("alternations", "Bias of each verb in each alternation"),
    ("sketch", "Typical fillers of each slot"),
];

const MOST_VALENCIES: usize = 9;
const MOST_SLOTS: usize = 4;
const MOST_FILLERS: usize = 5;
const HIGHEST_LOG_DICE: f64 = 14.0;
const INTERVALS: &str = "Lines are 95% intervals.";

const RATES: [(&str, &str); 5] = [
    ("intr", "intransitive"),
    ("act", "active"),
    ("vbd", "simple past"),
    ("caus", "causative"),
    ("pro", "pronoun subject"),
];

/// The figure of the table with this name, in at most `most` rows.
pub(crate) fn chart(name: &str, table: &Table, most: usize) -> Result<Panels, TableError> {
    match name {
        "valency" => valency(table, most),
        "alternations" => alternations(table, most),
        "sketch" => sketch(table, most),
        _ => profile(table, most),
    }
}

/// A measure's automatic estimates, and its corrected ones if the table has them.
struct Series([Vec<Option<Estimate>>; 2]);

impl Series {
    fn of(table: &Table, automatic: &str, corrected: &str) -> Result<Self, TableError> {
        Ok(Self([estimates(table, automatic)?, estimates(table, corrected).unwrap_or_default()]))
    }

    /// Draws the table's row `source` in a row and panel of the chart.
    fn draw(&self, chart: &mut Panels, source: usize, row: usize, panel: usize) {
        for (series, estimates) in self.0.iter().enumerate() {
            let Some(&Some((value, interval))) = estimates.get(source) else { continue };
            chart.measures.push(Measure { row, panel, series, value, interval });
            if series > 0 {
                chart.series = ["automatic", "corrected"].map(String::from).to_vec();
            }
        }
    }
}

/// A verb in one group, and its rows of a table.
struct Subject {
    name: String,
    tokens: f64,
    rows: Vec<usize>,
}

/// Up to `most` subjects, those with the most tokens, with each verb's groups together; and a remark if there are more.
fn subjects(
    table: &Table,
    tokens: &[f64],
    most: usize,
) -> Result<(Vec<Subject>, Option<String>), TableError> {
    let verbs = table.values::<String>("verb")?;
    let groups = view::groups(table);
    let (mut first_rows, mut found) = (BTreeMap::new(), BTreeMap::<_, Subject>::new());
    for (row, verb) in verbs.iter().enumerate().filter(|&(row, _)| tokens[row] > 0.0) {
        let group = groups.as_ref().map(|groups| groups[row].clone());
        let name = group.as_ref().map_or(verb.clone(), |group| format!("{verb}, {group}"));
        let key = (*first_rows.entry(verb).or_insert(row), group);
        let subject = found.entry(key).or_insert(Subject { name, tokens: 0.0, rows: Vec::new() });
        subject.tokens = subject.tokens.max(tokens[row]);
        subject.rows.push(row);
    }
    let mut ranked = Vec::from_iter(found.into_iter().map(|((first, _), subject)| (first, subject)));
    let all = ranked.len();
    ranked.sort_by(|a, b| b.1.tokens.total_cmp(&a.1.tokens));
    ranked.truncate(most);
    ranked.sort_by_key(|(first, subject)| (*first, subject.rows[0]));
    let noun = if groups.is_some() { "pairs of a verb and a group" } else { "verbs" };
    let remark =
        format!("Of {} {noun}, the {most} with the most tokens are drawn.", numbers::count(all as f64));
    Ok((ranked.into_iter().map(|(_, subject)| subject).collect(), (all > most).then_some(remark)))
}

fn with_rows(subjects: &[Subject], remarks: impl IntoIterator<Item = String>) -> Panels {
    let rows = subjects.iter().map(|subject| (subject.name.clone(), subject.tokens)).collect();
    Panels { rows, remarks: remarks.into_iter().collect(), ..Panels::default() }
}

fn profile(table: &Table, most: usize) -> Result<Panels, TableError> {
    let (subjects, cut) = subjects(table, &table.values("n")?, most)?;
    let mut chart = with_rows(&subjects, cut.into_iter().chain([INTERVALS.to_owned()]));
    for (panel, (rate, heading)) in RATES.into_iter().enumerate() {
        chart.panels.push([heading, rate].map(String::from));
        let series = Series::of(table, rate, &corrected_column(rate))?;
        for (row, subject) in subjects.iter().enumerate() {
            series.draw(&mut chart, subject.rows[0], row, panel);
        }
    }
    Ok(chart)
}

fn valency(table: &Table, most: usize) -> Result<Panels, TableError> {
    let (labels, counts) = (table.values::<String>("valency")?, table.values::<f64>("count")?);
    let series = Series::of(table, "share", "corrected")?;
    let (subjects, cut) = subjects(table, &table.values("n")?, most)?;
    let mut chart = with_rows(&subjects, cut.into_iter().chain([INTERVALS.to_owned()]));
    // A single verb has room for a row for each valency.
    if let [Subject { name, rows, .. }] = &subjects[..] {
        chart.rows = rows.iter().take(most).map(|&source| (labels[source].clone(), counts[source])).collect();
        chart.panels = vec![[name.clone(), "share of its uses".to_owned()]];
        rows.iter().take(most).enumerate().for_each(|(row, &source)| series.draw(&mut chart, source, row, 0));
        chart.remarks.extend(
            (rows.len() > most)
                .then(|| format!("Of {} valencies, the {most} commonest are drawn.", rows.len())),
        );
        return Ok(chart);
    }
    // Squares favour the main valency of one verb over a minor one of many.
    let mut weights = BTreeMap::<_, f64>::new();
    for subject in &subjects {
        subject.rows.iter().for_each(|&row| {
            *weights.entry(&labels[row]).or_default() += (counts[row] / subject.tokens).powi(2)
        });
    }
    let mut ranked = Vec::from_iter(weights);
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let drawn = ranked.len().min(MOST_VALENCIES);
    ranked[..drawn].sort_by_key(|&(label, _)| (label != "none", label));
    for (panel, &(label, _)) in ranked.iter().take(MOST_VALENCIES).enumerate() {
        chart.panels.push([label.clone(), String::new()]);
        for (row, subject) in subjects.iter().enumerate() {
            match subject.rows.iter().find(|&&source| labels[source] == *label) {
                Some(&source) => series.draw(&mut chart, source, row, panel),
                None => chart.measures.push(Measure { row, panel, series: 0, value: 0.0, interval: None }),
            }
        }
    }
    let rarer = Vec::from_iter(ranked.iter().skip(MOST_VALENCIES).map(|&(label, _)| label));
    if !rarer.is_empty() {
        for (row, subject) in subjects.iter().enumerate() {
            let others = subject.rows.iter().filter(|&&source| rarer.contains(&&labels[source]));
            let value = others.map(|&source| counts[source]).sum::<f64>() / subject.tokens;
            chart.measures.push(Measure { row, panel: MOST_VALENCIES, series: 0, value, interval: None });
        }
        chart.panels.push([format!("{} more", rarer.len()), String::new()]);
    }
    Ok(chart)
}

fn alternations(table: &Table, most: usize) -> Result<Panels, TableError> {
    let (names, sides) = (table.values::<String>("alternation")?, table.values::<String>("first")?);
    let counts = table.values::<f64>("n_first")?.into_iter().zip(table.values::<f64>("n_second")?);
    let tokens = Vec::from_iter(counts.map(|(first, second)| first + second));
    let series = Series::of(table, "bias", "corrected")?;
    let (subjects, cut) = subjects(table, &tokens, most)?;
    let remark =
        format!("Share of the named side. {INTERVALS} Tokens are those of the verb's largest alternation.");
    let mut chart = with_rows(&subjects, cut.into_iter().chain([remark]));
    let drawn = Names::of(subjects.iter().flat_map(|subject| &subject.rows).map(|&row| &names[row]));
    for (panel, name) in Names::of(&names).0.into_iter().filter(|name| drawn.0.contains(name)).enumerate() {
        let side = names.iter().position(|other| *other == name).map(|row| sides[row].replace('_', " "));
        for (row, subject) in subjects.iter().enumerate() {
            let sources = subject.rows.iter().filter(|&&source| names[source] == name);
            sources.for_each(|&source| series.draw(&mut chart, source, row, panel));
        }
        chart.panels.push([name, side.unwrap_or_default()]);
    }
    Ok(chart)
}

fn sketch(table: &Table, most: usize) -> Result<Panels, TableError> {
    let [slots, roles, lemmas] = ["slot", "role", "lemma"].map(|name| table.values::<String>(name));
    let (slots, roles, lemmas) = (slots?, roles?, lemmas?);
    let (prepositions, scores) =
        (table.values::<Option<String>>("preposition")?, table.values::<Option<f64>>("log_dice")?);
    let (counts, totals) = (table.values::<f64>("count")?, table.values::<f64>("slot_count")?);
    let slot = |row: usize| match &prepositions[row] {
        Some(preposition) => format!("{}({preposition})", slots[row]),
        None if roles[row] == "indirect_object" => "indirect object".to_owned(),
        None => slots[row].clone(),
    };
    let (subjects, cut) = subjects(table, &totals, (most / MOST_SLOTS / MOST_FILLERS).max(1))?;
    let is_scored = scores.iter().any(Option::is_some);
    let remark = format!("The {MOST_FILLERS} first fillers of a verb's {MOST_SLOTS} commonest slots.");
    let mut chart = with_rows(&[], cut.into_iter().chain([remark]));
    chart.panels = vec![[if is_scored { "logDice" } else { "share of the slot" }.to_owned(), String::new()]];
    chart.top = is_scored.then_some(HIGHEST_LOG_DICE);
    for subject in &subjects {
        let mut by_slot = Vec::from_iter(subject.rows.chunk_by(|&a, &b| slot(a) == slot(b)));
        by_slot.sort_by(|a, b| totals[b[0]].total_cmp(&totals[a[0]]));
        by_slot.truncate(MOST_SLOTS);
        by_slot.sort_unstable();
        for &source in by_slot.into_iter().flat_map(|rows| rows.iter().take(MOST_FILLERS)) {
            let value = scores[source].unwrap_or(counts[source] / totals[source]);
            chart.measures.push(Measure {
                row: chart.rows.len(),
                panel: 0,
                series: 0,
                value,
                interval: None,
            });
            chart
                .rows
                .push((format!("{} {}: {}", subject.name, slot(source), lemmas[source]), counts[source]));
        }
    }
    Ok(chart)
}
