//! Small sentences and counters.

use diathesis_features::verbs::{Collected, Collector, Counter, Group, Labels, Switches, VerbsError};
use diathesis_sentence::{Layer, Sentence, Tag, WordData};

/// Words are `form/TAG`; one without a Penn tag has none.
pub fn tagged(text: &str) -> Sentence {
    let mut sentence = Sentence::new(Layer::Tagged);
    for word in text.split_whitespace() {
        let (form, tag) = word.split_once('/').unwrap_or((word, ""));
        sentence.push(WordData { form, tag: Tag::from_penn(tag).unwrap_or_default(), ..WordData::default() });
    }
    sentence
}

/// Counts these verbs, or with none every verb.
pub fn counter(verbs: &[&str]) -> Counter {
    let listed = verbs.iter().map(|&verb| verb.to_owned().into()).collect();
    Counter::new(Switches::DEFAULT).of_verbs((!verbs.is_empty()).then_some(listed))
}

/// Collects three sentences at a time, each in the group of its speaker.
pub fn collect<C: Collector>(
    counter: &Counter,
    collector: &C,
    sentences: &[Sentence],
    groups: &[Group],
) -> Result<C::Output, VerbsError> {
    let mut sum = Collected::default();
    for some in sentences.chunks(3) {
        let groups = some.iter().map(|sentence| sentence.metadata_value("speaker").unwrap_or_default());
        let part = Collected::part(
            counter,
            collector,
            some,
            groups.map(|group| Labels { group, ..Labels::default() }),
        );
        sum.merge(collector, part)?;
    }
    Ok(sum.finish(counter, collector, groups)?.0)
}
