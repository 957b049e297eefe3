//! The rates that a comparison or a trend is asked for.

use std::collections::BTreeSet;

use diathesis_features::usage::{Grain, Scale};
use diathesis_tuples::valency::Alternation;

use crate::error::{Error, Result};
use crate::sheet::Reading;

pub(crate) struct Measures {
    pub(crate) scales: Vec<Scale>,
    /// The scales of which every rate is wanted.
    whole: Vec<Scale>,
    /// The rates that are wanted of the others.
    single: BTreeSet<String>,
}

impl Measures {
    /// Without names, a pattern is the measure. With them, it only says which tokens count.
    pub(crate) fn of(names: &[String], grain: Grain, has_pattern: bool) -> Result<Self> {
        if has_pattern && names.iter().all(|name| name.trim().eq_ignore_ascii_case(Scale::PATTERN)) {
            return Ok(Self { scales: vec![Scale::Pattern], whole: Vec::new(), single: BTreeSet::new() });
        }
        Self::named(names, grain)
    }

    pub(crate) fn named(names: &[String], grain: Grain) -> Result<Self> {
        let families = [
            ("features", Scale::features().collect()),
            ("alternations", Alternation::ALL.map(Scale::Alternation).to_vec()),
            ("valency", vec![Scale::Valency(grain)]),
            ("frames", vec![Scale::Frame]),
        ];
        let all = || families.iter().flat_map(|(_, scales)| scales).copied();
        let (mut whole, mut parts, mut single) = (Vec::new(), Vec::new(), BTreeSet::new());
        whole.extend(all().filter(|&scale| names.is_empty() && scale != Scale::Frame));
        for name in names.iter().map(|name| name.trim()) {
            // THAT is a valency, and `that` an alternation.
            let lower = if name == "THAT" { name.to_owned() } else { name.to_lowercase() };
            if let Some((_, scales)) = families.iter().find(|(family, _)| *family == lower) {
                whole.extend(scales);
            } else if let Some(scale) = all().find(|scale| scale.only_rate() == Some(&lower)) {
                whole.push(scale);
            } else if Scale::frames().any(|frame| frame == lower) {
                parts.push(Scale::Frame);
                single.insert(lower);
            } else if grain == Grain::Case && name.contains('(') {
                parts.push(Scale::Valency(grain));
                single.insert(name.to_owned());
            } else {
                let reading = Reading::parse(name).ok_or_else(|| unknown(name, all()))?;
                if !reading.prepositions.is_empty() && grain == Grain::Slots {
                    return Err(Error::Usage(format!("--measure {name} needs --grain prepositions")));
                }
                parts.push(Scale::Valency(grain));
                single.insert(reading.to_string());
            }
        }
        let scales = all().filter(|scale| whole.contains(scale) || parts.contains(scale)).collect();
        Ok(Self { scales, whole, single })
    }

    /// The wanted rates of a scale on which a verb's tokens have these labels.
    pub(crate) fn on<'a>(&self, scale: Scale, labels: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
        let is_wanted = |label: &&str| {
            let slots: String = label.split(['(', ')']).step_by(2).collect();
            self.whole.contains(&scale) || self.single.contains(*label) || self.single.contains(&slots)
        };
        scale.only_rate().map_or_else(|| labels.filter(is_wanted).collect(), |rate| [rate].into())
    }
}

fn unknown(name: &str, scales: impl Iterator<Item = Scale>) -> Error {
    let rates: Vec<_> = scales.filter_map(Scale::only_rate).collect();
    Error::Usage(format!(
        "`{name}` is no share of tokens that can be compared: choose from features, alternations, valency, frames, {}, \
         a valency such as NP+PP, or a frame such as frame_object",
        rates.join(", ")
    ))
}
