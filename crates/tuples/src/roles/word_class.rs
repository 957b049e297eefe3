//! Coarse classes of head words, which let a model trained on a few sentences generalise.

use diathesis_sentence::Tag;

/// The class of a word, given as its lower-cased lemma.
pub(super) fn word_class(lemma: &str, tag: Tag) -> &'static str {
    match lemma {
        "i" | "me" | "you" | "he" | "him" | "she" | "her" | "we" | "us" | "who" | "whom" | "someone"
        | "anyone" | "everyone" | "somebody" | "anybody" | "everybody" | "nobody" | "my" | "your" | "his"
        | "our" | "man" | "woman" | "people" | "person" | "child" | "boy" | "girl" | "mother" | "father"
        | "parent" | "son" | "daughter" | "wife" | "husband" | "brother" | "sister" | "friend" | "family"
        | "police" | "they" => "person",
        "time" | "moment" | "second" | "minute" | "hour" | "day" | "night" | "morning" | "afternoon"
        | "evening" | "week" | "weekend" | "month" | "year" | "century" | "today" | "yesterday"
        | "tomorrow" | "tonight" | "now" | "then" | "later" | "ago" | "soon" | "early" | "summer"
        | "winter" | "autumn" | "while" | "monday" | "tuesday" | "wednesday" | "thursday" | "friday"
        | "saturday" | "sunday" | "january" | "february" | "march" | "april" | "may" | "june" | "july"
        | "august" | "september" | "october" | "november" | "december" => "time",
        "head" | "face" | "eye" | "ear" | "nose" | "mouth" | "lip" | "cheek" | "chin" | "hair" | "neck"
        | "throat" | "shoulder" | "arm" | "hand" | "finger" | "chest" | "stomach" | "leg" | "knee"
        | "foot" | "skin" | "body" => "body",
        "back" | "away" | "up" | "down" | "out" | "off" | "forward" | "along" | "around" | "round"
        | "about" | "over" | "across" | "past" | "through" | "home" | "upwards" | "downwards"
        | "backwards" | "north" | "south" | "east" | "west" => "direction",
        "also" | "just" | "only" | "even" | "still" | "never" | "always" | "so" | "however" | "perhaps"
        | "probably" | "actually" | "really" | "simply" | "already" | "thus" | "therefore" => "focus",
        _ if lemma.ends_with("self") || lemma.ends_with("selves") => "reflexive",
        _ if tag == Tag::Cd && lemma.parse().is_ok_and(|year: u16| (1500..2100).contains(&year)) => "time",
        _ if tag.is_adverb() && lemma.ends_with("ly") => "manner",
        _ if matches!(tag, Tag::Nnp | Tag::Nnps) => "name",
        _ if tag.is_noun()
            && ["ion", "ment", "ness", "ity", "nce", "ing"].iter().any(|end| lemma.ends_with(end)) =>
        {
            "abstract"
        }
        _ if tag.is_noun() => "noun",
        _ if tag.is_verb() => "clause",
        _ => tag.as_str(),
    }
}
