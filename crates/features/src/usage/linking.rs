//! The table of `linking`: how often each role of a verb takes each slot.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use diathesis_table::Format;
use diathesis_tuples::valency::{Argument, RoleSpan, SenseNeed, Slot, VerbUse};
use rustc_hash::FxHashMap;

use super::rates::{Rates, Reading, RowRates};
use super::scale::{Grain, Label};
use super::tables::{column, with_documents, with_share};
use crate::verbs::{ByRow, Collector, Parts, RowKey, Rows, Token, VerbsError, require_room};

/// The schema of a table of links.
pub const LINKING: Format = Format::new("linking", 1);

/// The most combinations of a row, a frame and a role.
const MOST_ROLES: usize = 2_000_000;

/// The slots of the active clause that these arguments fill, as in `NP+TO`. A particle counts only if it is alone.
pub(super) fn slots_of<'a, 'v: 'a>(
    arguments: impl Iterator<Item = &'a Argument<'v>>,
    grain: Grain,
) -> Option<Label> {
    let preposition = |argument: &'a Argument<'v>| {
        argument
            .preposition
            .as_deref()
            .filter(|_| argument.slot == Slot::Prepositional && grain != Grain::Slots)
    };
    let mut slots = BTreeSet::from_iter(arguments.map(|argument| (argument.slot, preposition(argument))));
    if slots.len() > 1 {
        slots.retain(|(slot, _)| *slot != Slot::Particle);
    }
    let name = |(slot, word): (Slot, Option<&str>)| {
        word.map_or_else(|| slot.to_string(), |word| format!("{slot}({word})"))
    };
    (!slots.is_empty()).then(|| Vec::from_iter(slots.into_iter().map(name)).join("+").into())
}

/// The slots that all the pieces of a role fill, or `none` if it is no argument.
pub(super) fn slot_of(verb: &VerbUse<'_>, role: &RoleSpan, grain: Grain) -> Label {
    let named = verb.arguments.iter().filter(|argument| argument.semantic_role == Some(role.name));
    slots_of(named, grain).unwrap_or(Label::const_new("none"))
}

/// A frame, whether the role is outside its core, and the role.
type FrameRole = (&'static str, bool, &'static str);

/// Collects a row for each verb, frame, role and slot. At a finer grain than slots, a `PP` has its preposition.
#[derive(Debug, Clone)]
pub struct Links(pub Grain);

impl Collector for Links {
    type Part = (<Rates as Collector>::Part, Vec<(RowKey, FrameRole)>, u64);
    /// The slots of each role of each row, and the roles of each row.
    type Sum = (ByRow<RowRates>, FxHashMap<RowKey, BTreeSet<FrameRole>>, u64);
    /// The table, and how many tokens have no role.
    type Output = (Parts, u64);

    fn add(&self, (slots, roles, without): &mut Self::Part, token: &Token<'_>) {
        let Some(sense) = token.verb.sense else { return };
        *without += u64::from(sense.roles.is_empty());
        for (place, role) in sense.roles.iter().enumerate() {
            // A role in several pieces counts once.
            if sense.roles[..place].iter().all(|earlier| earlier.name != role.name) {
                let key = token.key.and(sense.frame).and(role.name);
                slots.push((key, Reading::of(token, slot_of(token.verb, role, self.0))));
                roles.push((token.key, (sense.frame, !role.is_core, role.name)));
            }
        }
    }

    fn needs_descriptions(&self) -> bool {
        false
    }

    fn sense_need(&self) -> SenseNeed {
        SenseNeed::Roles
    }

    fn merge(&self, (slots, roles, without): &mut Self::Sum, part: Self::Part) -> Result<(), VerbsError> {
        *without += part.2;
        slots.extend(part.0);
        part.1.into_iter().for_each(|(row, role)| _ = roles.entry(row).or_default().insert(role));
        require_room(slots.len(), MOST_ROLES)
    }

    fn finish(
        &self,
        (mut slots, mut roles, without): Self::Sum,
        rows: &Arc<Rows>,
    ) -> Result<Self::Output, VerbsError> {
        let parts = rows.in_parts(move |all, part| {
            let mut lines = Vec::new();
            for row in part {
                for role @ (frame, _, name) in roles.remove(&row.key()).unwrap_or_default() {
                    let rates = RowRates::take(&mut slots, row.key().and(frame).and(name));
                    let (taken, start) = (rates.on(0), lines.len());
                    lines
                        .extend(taken.labels().map(|slot| (row, taken.share(slot), (role, slot.to_owned()))));
                    lines[start..]
                        .sort_by_key(|(_, share, (_, slot))| (Reverse(share.count()), slot.clone()));
                }
            }
            let table = all
                .key_columns(lines.iter().map(|line| line.0))?
                .with("frame", column(&lines, |(.., (role, _))| role.0.to_owned()))?
                .with("role", column(&lines, |(.., (role, _))| role.2.to_owned()))?
                .with("core", column(&lines, |(.., (role, _))| !role.1))?
                .with("slot", column(&lines, |(.., (_, slot))| slot.clone()))?
                .with("count", column(&lines, |(_, share, _)| share.count()))?
                .with("n", column(&lines, |(_, share, _)| share.total()))?;
            with_documents(with_share(table, "share", &lines)?, &lines)
        });
        Ok((parts, without))
    }
}
