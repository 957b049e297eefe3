//! The key `sense`. Its value is a token's own, where that of any other key is a sentence's.

use diathesis_sentence::KEY_SEPARATOR;

/// The place of `sense` among the keys of the groups.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SenseKey {
    place: usize,
    is_alone: bool,
}

impl SenseKey {
    /// Its name, which is also that of its column.
    pub const NAME: &str = "sense";

    /// Finds it among keys with commas between.
    pub fn among(keys: Option<&str>) -> Option<Self> {
        Some(Self { place: keys?.split(',').position(Self::is)?, is_alone: !keys?.contains(',') })
    }

    /// Whether a key is this one.
    pub fn is(key: &str) -> bool {
        key.trim().eq_ignore_ascii_case(Self::NAME)
    }

    /// The other keys, which the text must have.
    pub fn text_keys(keys: Option<&str>) -> Option<String> {
        let others = Vec::from_iter(keys?.split(',').filter(|key| !Self::is(key)));
        (!others.is_empty()).then(|| others.join(","))
    }

    /// The group of a token with this sense, in a sentence of this group.
    pub fn group(self, text_group: &str, sense: &str) -> String {
        let mut values = Vec::from_iter(text_group.split(KEY_SEPARATOR).filter(|_| !self.is_alone));
        values.insert(self.place.min(values.len()), sense);
        values.join(KEY_SEPARATOR)
    }

    /// The group of the sentences that a group's tokens stand in.
    pub fn text_group(self, group: &str) -> String {
        let values = group.split(KEY_SEPARATOR).enumerate().filter(|&(place, _)| place != self.place);
        Vec::from_iter(values.map(|(_, value)| value)).join(KEY_SEPARATOR)
    }
}
