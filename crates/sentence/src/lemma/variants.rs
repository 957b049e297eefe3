//! Verbs with several spellings. The American one stands for them all.
//!
//! *-ise* and *-yse* go by rule. `variants.txt` gives the rest: on each line the standard spelling, then the others.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// The ends of the verbs whose *-ise* is no suffix.
const NO_SUFFIX: &str = "aise oise uise wise prise advise devise revise supervise televise improvise exercise excise \
    incise circumcise abscise promise surmise demise premise advertise chastise despise franchise merchandise mortise";

/// For each listed spelling, all those of its verb.
static LISTED: LazyLock<FxHashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let lines = include_str!("variants.txt").lines();
    lines
        .flat_map(|line| line.split(' ').map(move |spelling| (spelling, line.split(' ').collect())))
        .collect()
});

/// The stem of a verb with the suffix, before its *-se* or *-ze*.
fn suffixed(lemma: &str) -> Option<&str> {
    let [_, _, _, .., b'i' | b'y', b's' | b'z', b'e'] = lemma.as_bytes() else { return None };
    let stem = &lemma[..lemma.len() - 2];
    let is_whole = |end: &str| stem.ends_with(&end[..end.len() - 2]);
    (!NO_SUFFIX.split(' ').any(is_whole)).then_some(stem)
}

/// The spelling that stands for a lower-case lemma and its variants: *realize* for *realise*.
pub fn standard(lemma: Cow<'_, str>) -> Cow<'_, str> {
    match (LISTED.get(&*lemma), suffixed(&lemma)) {
        (Some(spellings), _) => Cow::Borrowed(spellings[0]),
        (None, Some(stem)) if lemma.ends_with("se") => Cow::Owned(format!("{stem}ze")),
        _ => lemma,
    }
}

/// All the spellings of a lower-case lemma, the standard one first; none if it has but one.
pub(super) fn spellings(lemma: &str) -> Vec<Cow<'static, str>> {
    match (LISTED.get(lemma), suffixed(lemma)) {
        (Some(spellings), _) => spellings.iter().copied().map(Cow::Borrowed).collect(),
        (None, Some(stem)) => vec![format!("{stem}ze").into(), format!("{stem}se").into()],
        (None, None) => Vec::new(),
    }
}
