//! Turning a tree into simplified rules.

use super::prune::Pessimism;
use crate::dense::examples::Training;
use crate::dense::node::{Condition, Node, describe, laplace};
use crate::dense::{Line, Prediction};

#[derive(Debug, Clone)]
struct Rule {
    conditions: Vec<Condition>,
    class: usize,
    cases: usize,
    errors: usize,
}

impl Rule {
    fn new(conditions: Vec<Condition>, class: usize, data: Training<'_>) -> Self {
        let mut rule = Self { conditions, class, cases: 0, errors: 0 };
        for (row, &label) in data.rows.iter().zip(data.labels) {
            if rule.covers(row) {
                rule.cases += 1;
                rule.errors += usize::from(label != class);
            }
        }
        rule
    }

    fn covers(&self, row: &[f64]) -> bool {
        self.conditions.iter().all(|condition| condition.holds(row))
    }

    fn prediction(&self) -> Prediction {
        Prediction { class: self.class, confidence: laplace(self.cases, self.errors) }
    }

    /// Drops conditions one at a time, the least useful first, while the pessimistic error does not rise.
    fn simplified(mut self, data: Training<'_>, pessimism: Pessimism) -> Self {
        let error = |rule: &Self| pessimism.rate(rule.cases, rule.errors);
        while self.conditions.len() > 1 {
            let without = |dropped| {
                let mut conditions = self.conditions.clone();
                conditions.remove(dropped);
                Self::new(conditions, self.class, data)
            };
            match (0..self.conditions.len()).map(without).min_by(|a, b| error(a).total_cmp(&error(b))) {
                Some(shorter) if error(&shorter) <= error(&self) => self = shorter,
                _ => break,
            }
        }
        self
    }

    fn describe(&self, names: &[String]) -> String {
        if self.conditions.is_empty() { "otherwise".to_owned() } else { describe(&self.conditions, names) }
    }
}

/// Rules in falling order of confidence. The first that covers a case decides it.
#[derive(Debug, Clone)]
pub(in crate::dense) struct RuleSet {
    rules: Vec<Rule>,
    default: Rule,
}

/// The conditions above each leaf, with its class.
fn paths(node: &Node, path: Vec<Condition>) -> Vec<(Vec<Condition>, usize)> {
    let Some(split) = &node.split else { return vec![(path, node.class())] };
    let below = |(condition, branch): (Condition, &Node)| {
        let mut longer = path.clone();
        condition.tighten(&mut longer);
        paths(branch, longer)
    };
    split.sides().into_iter().flat_map(below).collect()
}

impl RuleSet {
    pub(super) fn from_tree(tree: &Node, data: Training<'_>, pessimism: Pessimism) -> Self {
        let mut rules: Vec<_> = paths(tree, Vec::new())
            .into_iter()
            .filter(|(path, _)| !path.is_empty())
            .map(|(path, class)| Rule::new(path, class, data).simplified(data, pessimism))
            .collect();
        rules.sort_by(|a, b| b.prediction().confidence.total_cmp(&a.prediction().confidence));

        // A rule stays only if it decides some case rightly that the rules before it leave open.
        let mut open = data.all();
        rules.retain(|rule| {
            let useful =
                open.iter().any(|&case| data.labels[case] == rule.class && rule.covers(&data.rows[case]));
            if useful {
                open.retain(|&case| !rule.covers(&data.rows[case]));
            }
            useful
        });
        let rest =
            Node { counts: data.counts(&if open.is_empty() { data.all() } else { open }), split: None };
        let default =
            Rule { conditions: Vec::new(), class: rest.class(), cases: rest.cases(), errors: rest.errors() };
        Self { rules, default }
    }

    fn deciding(&self, row: &[f64]) -> &Rule {
        self.rules.iter().find(|rule| rule.covers(row)).unwrap_or(&self.default)
    }

    pub fn predict(&self, row: &[f64]) -> Prediction {
        self.deciding(row).prediction()
    }

    pub fn explain(&self, row: &[f64], names: &[String]) -> String {
        self.deciding(row).describe(names)
    }

    pub fn lines(&self, names: &[String]) -> Vec<Line> {
        let line = |rule: &Rule| Line {
            depth: 0,
            condition: rule.describe(names),
            outcome: Some(rule.prediction()),
            cases: rule.cases,
            errors: rule.errors,
        };
        self.rules.iter().chain([&self.default]).map(line).collect()
    }
}
