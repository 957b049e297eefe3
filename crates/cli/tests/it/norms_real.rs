//! The measured error of the rules, on real text. Run with `--ignored --nocapture` to see the figures.

use std::collections::BTreeMap;
use std::{env, fs};

use diathesis_sentence::Tag;
use diathesis_sentence::lemma::lemma;

use crate::norms::{Row, rows};
use crate::support::Sandbox;

/// A sandbox that holds the development set of UD English EWT as `gold.conllu`, and that file's text.
fn treebank() -> (Sandbox, String) {
    let text = fs::read_to_string(env::var("DIATHESIS_UD_EWT").unwrap()).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("gold.conllu", &text);
    (sandbox, text)
}

/// The columns of each word of a CoNLL-U text.
fn words(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines()
        .map(|line| line.split('\t').collect::<Vec<_>>())
        .filter(|word| word[0].parse::<u32>().is_ok())
}

fn share<T>(what: &str, cases: impl IntoIterator<Item = T>, holds: impl Fn(&T) -> bool) -> f64 {
    let (yes, all) =
        cases.into_iter().fold((0, 0), |(yes, all), case| (yes + u32::from(holds(&case)), all + 1));
    let share = f64::from(yes) / f64::from(all);
    println!("{what}: {yes} of {all}, {:.1}%", 100.0 * share);
    share
}

#[test]
#[ignore = "needs nltk:brown"]
fn brown_gives_the_counts_made_with_nltk() {
    let profile = rows(&Sandbox::new(), "profile nltk:brown --forms ed");
    let ours: Vec<_> =
        profile.iter().map(|row| format!("{},{},{}", row["verb"], row["n"], row["n_vbd"])).collect();
    for line in include_str!("brown-counts.csv").lines().skip(1) {
        assert!(ours.iter().any(|own| own == line), "{line}");
    }
}

#[test]
#[ignore = "needs DIATHESIS_UD_EWT"]
fn derived_lemmas_match_those_of_ewt() {
    let (_, text) = treebank();
    let verbs = words(&text).filter(|word| word[3] == "VERB" && word[4].starts_with("VB"));
    let is_right =
        |word: &Vec<&str>| lemma(word[1], Tag::from_penn(word[4]).unwrap()) == word[2].to_lowercase();
    assert!(share("lemmas", verbs, is_right) >= 0.985);
}

#[test]
#[ignore = "needs DIATHESIS_UD_EWT"]
fn surface_voice_matches_the_gold_parse_of_ewt() {
    let (sandbox, text) = treebank();
    // Only forms and Penn tags: no lemma or universal tag may give the answer away.
    let tagged = |sentence| {
        words(sentence)
            .map(|word| format!("{} {} O\n", word[1].replace(' ', "_"), word[4]))
            .collect::<String>()
            + "\n"
    };
    sandbox.write("tags.txt", text.split("\n\n").map(tagged).collect::<String>());
    let mut gold = BTreeMap::new();
    let mut line = 1;
    for sentence in text.split("\n\n") {
        gold.extend(words(sentence).map(|word| ((line.to_string(), word[0].to_owned()), word)));
        line += words(sentence).count() + 1;
    }
    let tokens = rows(&sandbox, "tuples tags.txt --forms ed");
    let pairs = tokens.iter().map(|row| (row, &gold[&(row["line"].clone(), row["position"].clone())]));
    let (bare, rest): (Vec<_>, Vec<_>) =
        pairs.filter(|(_, word)| word[3] == "VERB").partition(|(row, _)| row["voice"] == "bare");
    share("bare participles that are gold passives", bare, |(_, word)| word[5].contains("Voice=Pass"));
    assert!(
        share("surface voice", rest, |(row, word)| (row["voice"] == "passive")
            == word[5].contains("Voice=Pass"))
            >= 0.98
    );
    let [surface, syntax] = ["surface", "syntax"].map(|rules| {
        let tokens = rows(&sandbox, &format!("tuples gold.conllu --forms ed --rules {rules}"));
        tokens
            .into_iter()
            .map(|row| ((row["line"].clone(), row["position"].clone()), has_object(&row)))
            .collect::<BTreeMap<_, _>>()
    });
    share(
        "surface objects",
        surface.iter().filter_map(|(key, own)| Some((own, syntax.get(key)?))),
        |(own, gold)| own == gold,
    );
}

fn has_object(row: &Row) -> bool {
    !row["object"].is_empty()
}

/// Tokens by the text before them, which does not depend on how the text was tokenised.
fn by_offset(rows: Vec<Row>, sentence_of: impl Fn(&Row) -> usize) -> BTreeMap<(usize, usize, String), Row> {
    let key = |row: &Row| {
        let before = row["context"].find(&format!("[{}]", row["form"])).unwrap();
        let letters = row["context"][..before].chars().filter(|letter| letter.is_alphanumeric()).count();
        (sentence_of(row), letters, row["form"].clone())
    };
    rows.into_iter().map(|row| (key(&row), row)).collect()
}

#[test]
#[ignore = "needs DIATHESIS_UD_EWT and spaCy"]
fn the_plain_text_of_ewt_gives_nearly_its_gold_tuples() {
    let (sandbox, text) = treebank();
    let field = |name| text.lines().filter_map(move |line: &str| line.strip_prefix(name));
    let numbers: BTreeMap<_, _> = field("# sent_id = ").zip(0..).collect();
    sandbox.write("plain.txt", field("# text = ").collect::<Vec<_>>().join("\n\n"));
    let gold = by_offset(rows(&sandbox, "tuples gold.conllu"), |row| numbers[&*row["sentence"]]);
    let ours = by_offset(rows(&sandbox, "tuples plain.txt"), |row| row["line"].parse::<usize>().unwrap() / 2);
    let both: Vec<_> = gold.iter().filter_map(|(key, gold)| Some((gold, ours.get(key)?))).collect();
    share("verb recall", gold.keys(), |key| ours.contains_key(key));
    share("verb precision", ours.keys(), |key| gold.contains_key(key));
    let objects = share("objects", &both, |(gold, ours)| has_object(gold) == has_object(ours));
    let passives = || both.iter().filter(|(gold, _)| gold["voice"] == "passive");
    share("passives marked as such", passives(), |(_, ours)| ours["voice"] == "passive");
    let passives =
        share("passives, bare participles included", passives(), |(_, ours)| ours["passive"] == "true");
    let parsed = rows(&sandbox, "profile plain.txt");
    for gold in
        rows(&sandbox, "profile gold.conllu --min-tokens 20").iter().filter(|row| row["too_few"] == "false")
    {
        let ours = parsed.iter().find(|row| row["verb"] == gold["verb"]).unwrap();
        let [truth, found] = [gold, ours].map(|row| row["intr"].parse::<f64>().unwrap());
        let verdict = if (truth - found).abs() > 0.1 { "OFF" } else { "ok" };
        println!("{verdict} {}: intr {found:.2}, gold {truth:.2}, n {}", gold["verb"], gold["n"]);
    }
    assert!(objects >= 0.94 && passives >= 0.89);
}

#[test]
#[ignore = "needs nltk:inaugural and spaCy"]
fn filtering_before_parsing_loses_almost_nothing() {
    let sandbox = Sandbox::new();
    let counts = |flags: &str| -> BTreeMap<String, u32> {
        let profile = rows(&sandbox, &format!("profile nltk:inaugural{flags}"));
        profile.iter().map(|row| (row["verb"].clone(), row["n"].parse().unwrap())).collect()
    };
    let all = counts("");
    // Lists of rare verbs are the hard case: few of their sentences are kept for another verb's sake.
    let every_tenth: Vec<_> =
        all.keys().filter(|verb| verb.chars().all(char::is_alphabetic)).step_by(10).cloned().collect();
    for list in [" --verbs builtin".to_owned(), format!(" --verb {}", every_tenth.join(","))] {
        let kept = counts(&list);
        let tokens = kept
            .iter()
            .flat_map(|(verb, &n)| (0..all.get(verb).copied().unwrap_or(0)).map(move |token| token < n));
        assert!(share(&format!("tokens kept of {} verbs", kept.len()), tokens, |&is_kept| is_kept) > 0.995);
    }
}
