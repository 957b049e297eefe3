//! Supported, contradicted or undecided: where an interval lies against what a paper claims.

use diathesis_learn::stats::student_95;
use diathesis_table::record;

record! {
    /// A published finding, and what became of it here.
    Finding("findings", 1) {
        /// The claim.
        finding: String,
        /// The lenient rule for `held`.
        rule: String,
        /// Our figures, or why there are none.
        evidence: String,
        /// Whether that rule is met; none if this run cannot test it.
        held: Option<bool>,
        /// A caveat that belongs beside the verdict, or nothing.
        note: String,
        /// `supported`, `contradicted` or `undecided`, if it was tested.
        verdict: Option<String>,
        /// The intervals that decide the verdict, in words.
        intervals: String,
    }
}

record! {
    /// One quantity that a published finding makes a claim about.
    ClaimInterval("claim-intervals", 1) {
        /// The finding, as the table of findings words it.
        finding: String,
        /// What is measured. Accuracy and F are in points.
        quantity: String,
        /// Our value.
        estimate: f64,
        /// The lower end of its 95% interval.
        low: f64,
        /// The upper end.
        high: f64,
        /// Where the finding says that it lies.
        claim: String,
        /// `supported`, `contradicted` or `undecided`, for this part of the finding.
        verdict: String,
    }
}

const SUPPORTED: &str = "supported";
const CONTRADICTED: &str = "contradicted";
const UNDECIDED: &str = "undecided";

/// Where a quantity is claimed to lie.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Claim {
    Above(f64),
    Between(f64, f64),
    /// Within this margin of 0.
    NoDifference(f64),
    /// On either side of 0, and not surely within this margin.
    Difference(f64),
}

impl Claim {
    fn verdict(self, low: f64, high: f64) -> &'static str {
        let is_small = |margin: f64| -margin <= low && high <= margin;
        let is_real = |margin| !is_small(margin) && (low > 0.0 || high < 0.0);
        let (holds, fails) = match self {
            Self::Above(bound) => (low > bound, high < bound),
            Self::Between(from, to) => (from <= low && high <= to, high < from || low > to),
            Self::NoDifference(margin) => (is_small(margin), is_real(margin)),
            Self::Difference(margin) => (is_real(margin), is_small(margin)),
        };
        match (holds, fails) {
            (true, _) => SUPPORTED,
            (_, true) => CONTRADICTED,
            _ => UNDECIDED,
        }
    }

    fn in_words(self) -> String {
        match self {
            Self::Above(bound) => format!("above {}", (bound * 10.0).round() / 10.0),
            Self::Between(from, to) => format!("between {from} and {to}"),
            Self::NoDifference(margin) => format!("no difference, within {margin}"),
            Self::Difference(_) => "a difference".to_owned(),
        }
    }
}

/// A value with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Student's interval, if there is a degree of freedom.
    pub fn student(value: f64, standard_error: f64, freedom: usize) -> Option<Self> {
        let half = student_95(freedom as f64) * standard_error;
        (value.is_finite() && half.is_finite()).then_some(Self {
            value,
            low: value - half,
            high: value + half,
        })
    }

    /// On another scale, given by a rising function.
    pub fn map(self, scale: impl Fn(f64) -> f64) -> Self {
        Self { value: scale(self.value), low: scale(self.low), high: scale(self.high) }
    }

    /// Its row, which has yet to be given its finding.
    pub fn against(self, quantity: impl Into<String>, claim: Claim) -> ClaimInterval {
        ClaimInterval {
            finding: String::new(),
            quantity: quantity.into(),
            estimate: self.value,
            low: self.low,
            high: self.high,
            claim: claim.in_words(),
            verdict: claim.verdict(self.low, self.high).to_owned(),
        }
    }
}

/// What a run saw of a finding.
#[derive(Debug, Clone, Default)]
pub(crate) struct Seen {
    /// Whether the lenient rule is met.
    pub held: bool,
    pub evidence: String,
    pub note: String,
    /// The interval of each part of the claim, unless one of them has none.
    pub parts: Option<Vec<ClaimInterval>>,
}

/// A study's findings.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Findings {
    /// A row for each finding.
    pub rows: Vec<Finding>,
    /// The intervals that decide them.
    pub intervals: Vec<ClaimInterval>,
}

impl Findings {
    /// Judges a finding. One that could not be tested keeps its row, with the reason and no verdict.
    pub(crate) fn add(&mut self, finding: &str, rule: &str, seen: Result<Seen, String>) {
        let held = seen.as_ref().ok().map(|seen| seen.held);
        let Seen { evidence, note, parts, .. } =
            seen.unwrap_or_else(|evidence| Seen { evidence, ..Seen::default() });
        let parts = parts.unwrap_or_default();
        let intervals = match &parts[..] {
            _ if held.is_none() => String::new(),
            [] => "These data give no interval.".to_owned(),
            [part] => format!("{}.", in_words(part)),
            _ => Vec::from_iter(parts.iter().map(|part| format!("{}: {}.", in_words(part), part.verdict)))
                .join(" "),
        };
        let verdict = held.map(|_| of_all(&parts).to_owned());
        self.rows.push(Finding {
            finding: finding.into(),
            rule: rule.into(),
            evidence,
            held,
            note,
            verdict,
            intervals,
        });
        self.intervals
            .extend(parts.into_iter().map(|part| ClaimInterval { finding: finding.into(), ..part }));
    }
}

fn of_all(parts: &[ClaimInterval]) -> &'static str {
    if parts.iter().any(|part| part.verdict == CONTRADICTED) {
        CONTRADICTED
    } else if !parts.is_empty() && parts.iter().all(|part| part.verdict == SUPPORTED) {
        SUPPORTED
    } else {
        UNDECIDED
    }
}

fn in_words(part: &ClaimInterval) -> String {
    let ClaimInterval { quantity, estimate, low, high, claim, .. } = part;
    let digits = match high - low {
        2.0.. => 1,
        0.1.. => 2,
        _ => 3,
    };
    format!("{quantity} is {estimate:.digits$} ({low:.digits$} to {high:.digits$}); the claim is {claim}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_decides_only_if_it_lies_wholly_on_one_side() {
        let check = |claim: Claim, intervals: [(f64, f64); 3]| {
            let found = intervals.map(|(low, high)| claim.verdict(low, high));
            assert_eq!(found, [SUPPORTED, CONTRADICTED, UNDECIDED], "{claim:?}");
        };
        check(Claim::Above(58.7), [(59.0, 80.0), (35.0, 58.0), (35.0, 60.0)]);
        check(Claim::Between(2.5, 5.5), [(3.0, 5.0), (-4.0, 2.0), (2.0, 4.0)]);
        check(Claim::Between(2.5, 5.5), [(2.5, 5.5), (6.0, 9.0), (0.0, 9.0)]);
        check(Claim::NoDifference(5.0), [(1.0, 4.0), (-9.0, -1.0), (-6.0, 1.0)]);
        check(Claim::Difference(0.8), [(-1.5, -0.2), (-0.6, 0.7), (-0.1, 1.2)]);
    }

    #[test]
    fn students_interval_matches_the_printed_table() {
        let found = Estimate::student(1.0, 2.0, 7).unwrap();
        assert!(
            (found.high - (1.0 + 2.0 * 2.365)).abs() < 1e-3 && (found.low + found.high - 2.0).abs() < 1e-9
        );
        assert_eq!(Estimate::student(1.0, 2.0, 0), None);
    }

    #[test]
    fn a_finding_needs_all_its_parts_and_falls_with_one() {
        let part =
            |low, high| Estimate { value: (low + high) / 2.0, low, high }.against("r", Claim::Above(0.0));
        let (yes, no, open) = (part(0.2, 0.6), part(-0.6, -0.2), part(-0.2, 0.2));
        let mut findings = Findings::default();
        for parts in [Some(vec![yes.clone()]), Some(vec![yes.clone(), open]), Some(vec![yes, no]), None] {
            findings.add("a", "", Ok(Seen { parts, ..Seen::default() }));
        }
        findings.add("a", "", Err(String::new()));
        let verdicts = Vec::from_iter(findings.rows.iter().map(|row| row.verdict.as_deref()));
        assert_eq!(verdicts, [Some(SUPPORTED), Some(UNDECIDED), Some(CONTRADICTED), Some(UNDECIDED), None]);
        assert_eq!(findings.rows[0].intervals, "r is 0.40 (0.20 to 0.60); the claim is above 0.");
    }
}
