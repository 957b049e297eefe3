//! Confusability (Erk and Padó 2005): how little a role's grammatical functions say about which role it is.

use std::collections::{BTreeMap, BTreeSet};

use diathesis_learn::stats::entropy;
use diathesis_sentence::FrameInstance;

use super::records::RoleConfusability;

/// A function's entropy is that of the roles that it realises. A role gets the mean over its spans' functions.
pub(super) fn of_roles(frame: &[FrameInstance], arguments: &BTreeSet<&str>) -> Vec<RoleConfusability> {
    let mut functions = BTreeMap::<&str, BTreeMap<&str, u64>>::new();
    for element in frame.iter().flat_map(|instance| &instance.elements) {
        *functions.entry(&element.function).or_default().entry(&element.role).or_default() += 1;
    }
    let mut roles = BTreeMap::<&str, (u64, f64)>::new();
    for counts in functions.values() {
        let bits = entropy(counts.values().copied());
        for (role, &count) in counts {
            let (spans, sum) = roles.entry(role).or_default();
            (*spans, *sum) = (*spans + count, *sum + count as f64 * bits);
        }
    }
    let row = |(role, (spans, sum)): (&str, (u64, f64))| RoleConfusability {
        frame: frame[0].frame.clone(),
        role: role.into(),
        is_argument: arguments.contains(role),
        spans,
        confusability: sum / spans as f64,
    };
    roles.into_iter().map(row).collect()
}
