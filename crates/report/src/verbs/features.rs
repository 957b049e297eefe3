//! The verbs' feature values: their distributions by class, and a map of two of them.

use std::collections::BTreeSet;

use diathesis_table::{Join, Table, TableError, record};
use minijinja::{Value, context};

use super::mistakes::{Mistakes, RING};
use crate::chart::{Axis, Point, Scatter, Strip};
use crate::figures::{Figures, Names};
use crate::{ReportError, Results, numbers, view};

/// The table of `profile`, and the name of its feature set.
pub(super) const PROFILE: &str = "profile";
const VECTORS: &str = "verb-vectors";
const RATES: [&str; 5] = ["vbd", "act", "intr", "caus", "pro"];
/// With more classes than this, a chart by class cannot be read, so the verbs are pooled.
const MOST_CLASSES: usize = 30;
/// Of a set with more features than this, only the first `FIRST_CHARTS` get a chart.
const MOST_CHARTS: usize = 40;
const FIRST_CHARTS: usize = 15;

/// The column in which a profile has a rate as a review sheet corrects it.
pub(super) fn corrected_column(rate: &str) -> String {
    format!("{rate}_corrected")
}

record! { SetupFeature("verb-setups", 1) { setup: String, feature: String, forms: String, passive_is_transitive: bool } }
record! { Setting("verb-vectors", 1) { forms: String, passive_is_transitive: bool, share: f64 } }

/// Features, with a row for each verb.
pub(super) struct FeatureSet {
    pub name: String,
    pub features: Vec<String>,
    pub table: Table,
}

/// The profile if there is one, then each set-up of the study. A study without a set-up has its plain rates for a
/// profile.
pub(super) fn sets(results: &Results) -> Result<Vec<FeatureSet>, ReportError> {
    let (vectors, setups) = (results.get(VECTORS), results.rows::<SetupFeature>()?);
    let whole = |vectors: &Table, forms: &str, passive_is_transitive| {
        let wanted =
            Table::from_rows(&[Setting { forms: forms.to_owned(), passive_is_transitive, share: 1.0 }]);
        let table = vectors.join(&wanted, &["forms", "passive_is_transitive", "share"], Join::Inner);
        table.map_err(ReportError::in_table(VECTORS))
    };
    let plain =
        vectors.filter(|_| setups.is_empty()).map(|vectors| whole(vectors, "all", true)).transpose()?;
    let profile = results.get(PROFILE).cloned().or(plain);
    let features = RATES.map(String::from).to_vec();
    let mut sets =
        Vec::from_iter(profile.map(|table| FeatureSet { name: PROFILE.to_owned(), features, table }));
    let Some(vectors) = vectors else { return Ok(sets) };
    for of_setup in setups.chunk_by(|a, b| a.setup == b.setup) {
        let SetupFeature { setup, forms, passive_is_transitive, .. } = &of_setup[0];
        let features = of_setup.iter().map(|row| row.feature.clone()).collect();
        sets.push(FeatureSet {
            name: setup.clone(),
            features,
            table: whole(vectors, forms, *passive_is_transitive)?,
        });
    }
    Ok(sets)
}

impl FeatureSet {
    pub fn view(&self) -> Value {
        context! {
            name => self.name,
            features => self.features,
            rows => view::rows(&self.table),
            columns => self.table.names(),
            group_keys => view::group_keys(&self.table),
            unmapped => self.unmapped().unwrap_or_default(),
        }
    }

    pub fn has_classes(&self) -> bool {
        self.table.values::<Option<String>>("class").is_ok_and(|classes| classes.iter().any(Option::is_some))
    }

    /// The verbs that the map leaves out, under each reason.
    fn unmapped(&self) -> Result<Vec<(&'static str, Vec<String>)>, TableError> {
        let (verbs, tokens) = (self.table.values::<String>("verb")?, self.table.values::<u64>("n")?);
        let (across, up) = (self.observed("intr")?, self.observed("pro")?);
        let mut reasons =
            ["no token", "too few tokens", "no subject to count"].map(|reason| (reason, Vec::new()));
        for (row, verb) in verbs.into_iter().enumerate() {
            match (across[row], up[row]) {
                _ if tokens[row] == 0 => reasons[0].1.push(verb),
                _ if self.name != PROFILE => {}
                (None, _) => reasons[1].1.push(verb),
                (_, None) => reasons[2].1.push(verb),
                _ => {}
            }
        }
        Ok(reasons.into_iter().filter(|(_, verbs)| !verbs.is_empty()).collect())
    }

    pub fn draw(
        &self,
        mistakes: &Mistakes,
        classes: &mut Names,
        figures: &mut Figures,
    ) -> Result<(), ReportError> {
        let failed = |error| ReportError::in_table(&self.name)(error);
        let row_classes = self.classes();
        for class in row_classes.iter().collect::<BTreeSet<_>>() {
            classes.index(class);
        }
        let series: Vec<_> = row_classes.iter().map(|class| classes.index(class)).collect();
        for feature in self.charted() {
            let strip = self.strip(feature, &series, classes).map_err(failed)?;
            figures.add(&["feature", &self.name, feature], &format!("Distribution of {feature}"), &strip)?;
        }
        if self.name == PROFILE {
            let map = self.map(&series, mistakes, classes).map_err(failed)?;
            figures.add(&["verb-map", PROFILE], "Map of the verbs", &map)?;
        }
        Ok(())
    }

    fn charted(&self) -> &[String] {
        if self.features.len() > MOST_CHARTS { &self.features[..FIRST_CHARTS] } else { &self.features }
    }

    /// Each row's class, or else its group, or what stands in for one.
    fn classes(&self) -> Vec<String> {
        let classes = self.table.values::<Option<String>>("class").unwrap_or_default();
        if (1..=MOST_CLASSES).contains(&Names::of(classes.iter().flatten()).0.len()) {
            classes.into_iter().map(|class| class.unwrap_or_else(|| "no class".to_owned())).collect()
        } else {
            let groups =
                view::groups(&self.table).filter(|groups| BTreeSet::from_iter(groups).len() <= MOST_CLASSES);
            groups.unwrap_or_else(|| vec!["all verbs".to_owned(); self.table.height()])
        }
    }

    /// A feature's values, but none for a verb that never occurs, whose smoothed rate is no observation.
    /// Verbs flagged as too rare have none either, unless all are flagged.
    fn observed(&self, feature: &str) -> Result<Vec<Option<f64>>, TableError> {
        let rare = self
            .table
            .values::<bool>("too_few")
            .ok()
            .filter(|flags| flags.contains(&false))
            .unwrap_or_default();
        let values =
            self.table.values::<Option<f64>>(feature)?.into_iter().zip(self.table.values::<u64>("n")?);
        Ok(values
            .enumerate()
            .map(|(row, (value, n))| value.filter(|_| n > 0 && rare.get(row) != Some(&true)))
            .collect())
    }

    fn strip(&self, feature: &str, series: &[usize], classes: &Names) -> Result<Strip, TableError> {
        let values = self.observed(feature)?;
        let group = |(index, class): (usize, &String)| {
            let members = values.iter().zip(series).filter(|(_, row_series)| **row_series == index);
            (class.clone(), index, members.filter_map(|(value, _)| *value).collect())
        };
        let groups =
            classes.0.iter().enumerate().filter(|(index, _)| series.contains(index)).map(group).collect();
        // With nothing but zeros, the axis would centre on zero and show negative rates.
        let top = if values.iter().flatten().all(|&value| value == 0.0) { 1.0 } else { 0.0 };
        Ok(Strip { axis: Axis::new(feature).including(&[0.0, top]), groups, rule: None, wide: false })
    }

    fn map(&self, series: &[usize], mistakes: &Mistakes, classes: &Names) -> Result<Scatter, TableError> {
        let (across, up) = (self.observed("intr")?, self.observed("pro")?);
        let (verbs, tokens) = (self.table.values::<String>("verb")?, self.table.values::<u64>("n")?);
        let mut rows: Vec<_> = (0..verbs.len()).collect();
        rows.sort_by_key(|&row| std::cmp::Reverse(tokens[row]));
        let groups = view::groups(&self.table);
        let point = |row: usize| {
            let (x, y) = (across[row]?, up[row]?);
            let group = groups.as_ref().map(|groups| format!(" ({})", groups[row])).unwrap_or_default();
            let (n, intr, pro) = (numbers::count(tokens[row] as f64), 100.0 * x, 100.0 * y);
            let detail = format!("n = {n}, intr {intr:.0}%, pro {pro:.0}%");
            let label = format!("{}{group}", verbs[row]);
            Some(
                mistakes
                    .mark(Point { at: (x, y), label, detail, series: series[row], is_ringed: false }, None),
            )
        };
        Ok(Scatter {
            x: Axis::new("Intransitive uses (intr)").percent().including(&[0.0, 1.0]),
            y: Axis::new("Subjects that are personal pronouns (pro)").percent().including(&[0.0, 1.0]),
            series: classes.0.clone(),
            points: rows.into_iter().filter_map(point).collect(),
            line: None,
            ring: RING,
        })
    }
}
