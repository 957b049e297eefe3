//! The gold pattern of a frame instance: how it realises its elements.

use diathesis_sentence::FrameInstance;
use diathesis_table::record;

record! {
    /// One instance and its pattern.
    InstancePattern("patterns", 1) {
        /// The frame.
        frame: String,
        /// The verb.
        verb: String,
        /// The id of the annotation set.
        instance: u64,
        /// The sorted (role, function, phrase type) triples, as in `Agent/Ext/NP + Theme/Obj/NP`.
        pattern: String,
    }
}

impl From<&FrameInstance> for InstancePattern {
    fn from(instance: &FrameInstance) -> Self {
        let mut triples: Vec<_> = (instance.elements.iter())
            .map(|element| format!("{}/{}/{}", element.role, element.function, element.phrase_type))
            .collect();
        triples.sort_unstable();
        Self {
            frame: instance.frame.clone(),
            verb: instance.verb.clone(),
            instance: instance.id,
            pattern: triples.join(" + "),
        }
    }
}

#[cfg(test)]
mod tests {
    use diathesis_sentence::{Element, WordRange};

    use super::*;

    #[test]
    fn a_pattern_ignores_word_order_and_keeps_repeats() {
        let triples =
            [("Theme", "Ext", "NP"), ("Path", "Dep", "PP"), ("Agent", "-", "-"), ("Path", "Dep", "PP")];
        let elements = triples.iter().zip(0..).map(|(&(role, function, phrase_type), start)| Element {
            role: role.into(),
            words: WordRange { start, end: start + 1 },
            function: function.into(),
            phrase_type: phrase_type.into(),
        });
        let (frame, verb) = ("Motion".into(), "roll".into());
        let instance = FrameInstance { id: 1, frame, verb, target: vec![], elements: elements.collect() };
        assert_eq!(
            InstancePattern::from(&instance).pattern,
            "Agent/-/- + Path/Dep/PP + Path/Dep/PP + Theme/Ext/NP"
        );
    }
}
