//! The pattern of an instance: which roles it realises, and how.

use std::collections::{BTreeMap, BTreeSet};

use diathesis_sentence::{Element, FrameInstance};

use super::records::InstancePattern;

/// A role in fewer of its frame's instances than one in this many is "very infrequent", and no argument.
const RARE: usize = 100;

const SUBJECT: &str = "SUBJ";
const COMPLEMENT: &str = "COMP";
const MODIFIER: &str = "MOD";
const UNKNOWN: &str = "-";

/// The roles of a frame that are arguments: its `core` ones, or else all, without the very rare.
pub(super) fn arguments<'a>(frame: &'a [FrameInstance], core: Option<&BTreeSet<&str>>) -> BTreeSet<&'a str> {
    // Each role's instances, and the last of them, since one may have a role twice.
    let mut roles = BTreeMap::<&str, (usize, Option<u64>)>::new();
    for instance in frame {
        for element in &instance.elements {
            let (count, last) = roles.entry(&element.role).or_default();
            *count += usize::from(last.replace(instance.id) != Some(instance.id));
        }
    }
    roles.retain(|role, (count, _)| {
        *count * RARE >= frame.len() && core.is_none_or(|core| core.contains(role))
    });
    roles.into_keys().collect()
}

pub(super) fn of_instances(frame: &[FrameInstance], arguments: &BTreeSet<&str>) -> Vec<InstancePattern> {
    let row = |instance: &FrameInstance| {
        let elements = || instance.elements.iter();
        let core = elements().filter(|element| arguments.contains(&*element.role));
        let mut pairs =
            Vec::from_iter(core.filter_map(|element| Some([&*element.role, function(element, instance)?])));
        pairs.sort_unstable();
        pairs.dedup();
        let mut triples = Vec::from_iter(
            elements().map(|element| [&*element.role, &element.function, &element.phrase_type]),
        );
        triples.sort_unstable();
        let has = |wanted| pairs.iter().any(|[_, function]| *function == wanted);
        InstancePattern {
            frame: instance.frame.clone(),
            verb: instance.verb.clone(),
            instance: instance.id,
            pattern: spelt(&pairs),
            fine_pattern: spelt(&triples),
            has_subject: has(SUBJECT),
            has_complement: has(COMPLEMENT),
            has_modifier: has(MODIFIER),
        }
    };
    frame.iter().map(row).collect()
}

/// One of the paper's three functions. A role that the verb incorporates (*peel*) has no constituent, and so none.
fn function(element: &Element, instance: &FrameInstance) -> Option<&'static str> {
    let Element { words, function, .. } = element;
    match function.as_str() {
        "Ext" => Some(SUBJECT),
        "Head" | "Gen" | "Appositive" | "Quant" | "Mod" => Some(MODIFIER),
        UNKNOWN if instance.target.iter().any(|verb| verb.start < words.end && words.start < verb.end) => {
            None
        }
        UNKNOWN => Some(UNKNOWN),
        _ => Some(COMPLEMENT),
    }
}

fn spelt<const N: usize>(parts: &[[&str; N]]) -> String {
    let mut text = String::with_capacity(64);
    for (place, name) in parts.iter().flatten().enumerate() {
        text.extend([
            if place == 0 {
                ""
            } else if place % N == 0 {
                " + "
            } else {
                "/"
            },
            name,
        ]);
    }
    if parts.is_empty() { "none".to_owned() } else { text }
}
