//! Lemmas of all words but verbs.

use std::borrow::Cow;

/// Ends of plurals that no rule undoes, with the singular's. Those of five letters or more end compounds too.
const PLURALS: &str = "children:child women:woman men:man feet:foot teeth:tooth geese:goose mice:mouse lice:louse \
    oxen:ox wives:wife knives:knife lives:life leaves:leaf halves:half wolves:wolf shelves:shelf selves:self \
    calves:calf loaves:loaf thieves:thief scarves:scarf hooves:hoof elves:elf sheaves:sheaf wharves:wharf \
    dwarves:dwarf crises:crisis analyses:analysis theses:thesis diagnoses:diagnosis criteria:criterion \
    phenomena:phenomenon bacteria:bacterium strata:stratum stimuli:stimulus fungi:fungus nuclei:nucleus \
    indices:index matrices:matrix appendices:appendix larvae:larva formulae:formula corpora:corpus \
    series:series species:species clothes:clothes news:news lenses:lens politics:politics economics:economics";

/// `lower` is the word in lower case. `rank` is a word's place in the vocabulary, where the commonest come first.
pub(super) fn lemma<'a>(
    form: &'a str,
    lower: &'a str,
    tag: &str,
    rank: impl Fn(&str) -> Option<usize>,
) -> Cow<'a, str> {
    let commonest = |stems: Vec<String>| {
        let best = stems.into_iter().min_by_key(|stem| rank(stem).unwrap_or(usize::MAX));
        best.map_or(Cow::Borrowed(lower), Cow::Owned)
    };
    Cow::Borrowed(match (tag, lower) {
        ("VB" | "VBD" | "VBG" | "VBN" | "VBP" | "VBZ", _) => "",
        ("NNP" | "NNPS", _) => form,
        ("NNS", _) => {
            return irregular_singular(lower).map_or_else(|| commonest(singulars(lower)), Cow::Owned);
        }
        ("JJR" | "JJS", "better" | "best") => "good",
        ("RBR" | "RBS", "better" | "best") => "well",
        ("JJR" | "JJS", "worse" | "worst") => "bad",
        ("JJR" | "JJS" | "RBR" | "RBS", "further" | "furthest" | "farther" | "farthest") => "far",
        ("JJR" | "JJS", "elder" | "eldest") => "old",
        ("JJR" | "JJS" | "RBR" | "RBS", _) => return commonest(positives(lower)),
        ("PRP", "i" | "me") => "I",
        ("PRP", "him") => "he",
        ("PRP", "her") => "she",
        ("PRP", "us" | "'s") => "we",
        ("PRP", "them" | "'em" | "em") => "they",
        ("MD", "ca") => "can",
        ("MD", "wo" | "'ll" | "ll") => "will",
        ("MD", "sha") => "shall",
        ("MD", "'d" | "d") => "would",
        ("RB", "n't" | "nt") => "not",
        ("TO", "na" | "ta") => "to",
        _ => lower,
    })
}

fn irregular_singular(plural: &str) -> Option<String> {
    PLURALS.split_whitespace().filter_map(|pair| pair.split_once(':')).find_map(|(end, singular)| {
        let start = plural
            .strip_suffix(end)
            .filter(|start| start.is_empty() || (end.len() > 4 && end != singular) || end == "men");
        // *Olives* are no kind of life.
        start.filter(|start| start.len() != 1).map(|start| format!("{start}{singular}"))
    })
}

/// What a regular plural may come from, with the likeliest spelling first.
fn singulars(plural: &str) -> Vec<String> {
    let Some(stem) = plural.strip_suffix('s').filter(|stem| stem.len() > 1 && !stem.ends_with('s')) else {
        return Vec::new();
    };
    match stem.strip_suffix('e').filter(|short| short.len() > 2) {
        Some(short) if short.ends_with('i') => vec![format!("{}y", &short[..short.len() - 1]), stem.into()],
        Some(short) if ["ss", "x", "ch", "sh", "zz"].iter().any(|end| short.ends_with(end)) => {
            vec![short.into(), stem.into()]
        }
        // *Doses* and *corpses*, but *buses*, *gases* and *biases*.
        Some(short) if short.ends_with("us") || short.ends_with("as") || short.ends_with('o') => {
            vec![stem.into(), short.into()]
        }
        _ => vec![stem.into()],
    }
}

/// What a comparative or superlative may come from, with the likeliest spelling first.
fn positives(word: &str) -> Vec<String> {
    let Some(stem) = word.strip_suffix("er").or_else(|| word.strip_suffix("est")) else { return Vec::new() };
    match stem.as_bytes() {
        [.., b'i'] => vec![format!("{}y", &stem[..stem.len() - 1])],
        [.., first, last] if first == last && b"bdgmnt".contains(last) => vec![stem[..stem.len() - 1].into()],
        _ => vec![stem.into(), format!("{stem}e")],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(tag: &str, forms: &str, expect: &str) {
        let rank = |word: &str| {
            ["us", "use", "movie", "bus", "ache", "hero", "large"].iter().position(|known| *known == word)
        };
        let lemmas: Vec<_> =
            forms.split(' ').map(|form| lemma(form, &form.to_lowercase(), tag, rank).into_owned()).collect();
        assert_eq!(lemmas.join(" "), expect);
    }

    #[test]
    fn plurals_become_singulars() {
        check("NNS", "Dogs uses movies cities ties buses houses", "dog use movie city tie bus house");
        check("NNS", "nurseries doses", "nursery dose");
        check("NNS", "boxes aches heroes shoes glasses people", "box ache hero shoe glass people");
        check(
            "NNS",
            "grandchildren firemen lives olives leaves series",
            "grandchild fireman life olive leaf series",
        );
    }

    #[test]
    fn other_words_lose_their_inflection() {
        check("JJR", "larger bigger happier smaller better more", "large big happy small good more");
        check("PRP", "Me him them it", "I he they it");
        check("NNPS", "Alps", "Alps");
    }
}
