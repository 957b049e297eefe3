//! Reads `config.cfg`: sections of keys, whose values are JSON or stand for other keys.

use std::collections::BTreeMap;

use serde_json::Value;

/// A value may stand for one that stands for another, but not for ever.
const MOST_STEPS: usize = 8;

/// The text of each value, by its section and key with a stop between them.
pub(super) struct Config(BTreeMap<String, String>);

impl Config {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (mut values, mut section, mut last) = (BTreeMap::<String, String>::new(), "", String::new());
        for line in str::from_utf8(bytes).ok()?.lines() {
            if line.starts_with(char::is_whitespace) {
                values.entry(last.clone()).or_default().push_str(line.trim());
            } else if let Some(name) = line.strip_prefix('[') {
                section = name.trim_end().strip_suffix(']')?;
            } else if let Some((key, value)) = line.split_once('=') {
                last = format!("{section}.{}", key.trim());
                values.insert(last.clone(), value.trim().into());
            }
        }
        values.contains_key("nlp.pipeline").then_some(Self(values))
    }

    /// `Null` if there is no such key.
    pub fn get(&self, section: &str, key: &str) -> Value {
        let referred = |text: &&String| {
            self.0.get(&text.trim_matches('"').strip_prefix("${")?.strip_suffix('}')?.replace(':', "."))
        };
        let text = std::iter::successors(self.0.get(&format!("{section}.{key}")), referred).take(MOST_STEPS);
        text.last().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default()
    }

    pub fn text(&self, section: &str, key: &str) -> String {
        self.get(section, key).as_str().unwrap_or_default().into()
    }

    pub fn texts(&self, section: &str, key: &str) -> Vec<String> {
        serde_json::from_value(self.get(section, key)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_may_run_on_or_stand_for_others() {
        let text = "[nlp]\r\npipeline = [\"a\",\n  \"b\"]\n\n[a.b]\nwidth = 96\nsame = ${a.b:width}\n\
                    again = ${a.b.same}\ncircle = ${a.b.circle}\n";
        let config = Config::decode(text.as_bytes()).unwrap();
        assert_eq!(config.texts("nlp", "pipeline"), ["a", "b"]);
        let numbers = ["same", "again", "circle", "absent"].map(|key| config.get("a.b", key).as_u64());
        assert_eq!(numbers, [Some(96), Some(96), None, None]);
    }
}
