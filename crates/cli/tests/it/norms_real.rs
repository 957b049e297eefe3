//! The measured error of the rules, on real text. Each figure must be the one in docs/norms.md.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use diathesis_features::verbs::{SURFACE_FRAME_ERROR, SURFACE_TRANSITIVITY_ERROR};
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

/// The percentage of the cases for which something holds, and the number of cases.
fn share<T>(cases: impl IntoIterator<Item = T>, holds: impl Fn(&T) -> bool) -> (f64, u32) {
    let (yes, all) =
        cases.into_iter().fold((0, 0), |(yes, all), case| (yes + u32::from(holds(&case)), all + 1));
    (100.0 * f64::from(yes) / f64::from(all), all)
}

fn manual() -> String {
    fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/norms.md")).unwrap()
}

/// Figures to compare with the table of measured error. All are printed before any can fail.
struct Figures {
    /// By how many points a percentage may differ, and by how many percent its number of cases.
    slack: f64,
    wrong: Vec<String>,
}

impl Figures {
    /// For figures that depend on the rules alone.
    fn exact() -> Self {
        Self { slack: 0.0, wrong: Vec::new() }
    }

    /// For figures of a parser, whose arithmetic may differ between processors.
    fn of_parser() -> Self {
        Self { slack: 0.5, wrong: Vec::new() }
    }

    /// Compares with the row that has this measure, whose result reads like `99.3% of 2,699`.
    fn check(&mut self, measure: &str, (percent, cases): (f64, u32)) {
        println!("{measure}: {percent:.1}% of {cases}");
        let manual = manual();
        let result = manual.split_once(&format!("| {measure} | ")).map_or("", |(_, result)| result);
        let number = |place| result.split(' ').nth(place)?.replace([',', '%'], "").parse::<f64>().ok();
        let agrees = number(0).zip(number(2)).is_some_and(|(stated, stated_cases)| {
            (percent - stated).abs() <= 0.05 + self.slack
                && (f64::from(cases) - stated_cases).abs() <= stated_cases * self.slack / 100.0
        });
        self.wrong.extend((!agrees).then(|| measure.to_owned()));
    }

    fn finish(self) {
        assert!(self.wrong.is_empty(), "docs/norms.md has other figures for {:?}", self.wrong);
    }
}

#[test]
#[ignore = "needs nltk:brown"]
fn brown_gives_the_counts_made_with_nltk() {
    let profile = rows(&Sandbox::new(), "profile nltk:brown --forms ed --rules surface --nonverbal include");
    let ours: Vec<_> =
        profile.iter().map(|row| format!("{},{},{}", row["verb"], row["n"], row["n_vbd"])).collect();
    for line in include_str!("brown-counts.csv").lines().skip(1) {
        assert!(ours.iter().any(|row| row == line), "{line}");
    }
}

#[test]
#[ignore = "needs DIATHESIS_UD_EWT"]
fn derived_lemmas_match_those_of_ewt() {
    let (_, text) = treebank();
    let verbs = words(&text).filter(|word| word[3] == "VERB" && word[4].starts_with("VB"));
    let is_right =
        |word: &Vec<&str>| lemma(word[1], Tag::from_penn(word[4]).unwrap()) == word[2].to_lowercase();
    let mut figures = Figures::exact();
    figures.check("Lemma from form and tag", share(verbs, is_right));
    figures.finish();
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
    let tokens = rows(&sandbox, "tuples tags.txt --forms ed --rules surface");
    let pairs = tokens.iter().map(|row| (row, &gold[&(row["line"].clone(), row["position"].clone())]));
    let (bare, rest): (Vec<_>, Vec<_>) =
        pairs.filter(|(_, word)| word[3] == "VERB").partition(|(row, _)| row["voice"] == "bare");
    let is_passive = |word: &[&str]| word[5].contains("Voice=Pass");
    let mut figures = Figures::exact();
    figures.check("Bare participles that are gold passives", share(bare, |(_, word)| is_passive(word)));
    let voice = share(rest, |(row, word)| (row["voice"] == "passive") == is_passive(word));
    figures.check("Surface voice of past forms that are not bare", voice);
    let [surface, syntax] = ["surface", "syntax"].map(|rules| {
        let tokens = rows(&sandbox, &format!("tuples gold.conllu --forms ed --rules {rules}"));
        tokens
            .into_iter()
            .map(|row| ((row["line"].clone(), row["position"].clone()), has_object(&row)))
            .collect::<BTreeMap<_, _>>()
    });
    let both = surface.iter().filter_map(|(key, surface)| Some((surface, syntax.get(key)?)));
    figures.check(
        "Surface object, present or not, of past forms",
        share(both, |(surface, gold)| surface == gold),
    );
    figures.finish();
}

/// Tokens by the line of their sentence and their position in it.
fn by_place(rows: Vec<Row>) -> BTreeMap<(String, String), Row> {
    rows.into_iter().map(|row| ((row["line"].clone(), row["position"].clone()), row)).collect()
}

/// The share of the tokens of both tables that have the same cell in a column.
fn agreement(tables: &[BTreeMap<(String, String), Row>; 2], column: &str) -> (f64, u32) {
    let both = tables[0].iter().filter_map(|(place, first)| Some((first, tables[1].get(place)?)));
    share(both, |(first, second)| first[column] == second[column])
}

#[test]
#[ignore = "needs DIATHESIS_UD_EWT"]
fn the_stated_error_of_the_surface_rules_is_that_on_ewt() {
    let (sandbox, _) = treebank();
    let tables = ["surface", "syntax"]
        .map(|rules| by_place(rows(&sandbox, &format!("tuples gold.conllu --rules {rules}"))));
    let [transitivity, frame] = ["transitive", "frame"].map(|column| agreement(&tables, column));
    let mut figures = Figures::exact();
    figures.check("Surface transitivity, of all forms", transitivity);
    figures.check("Surface frame, of all forms", frame);
    figures.finish();
    let errors = [transitivity, frame].map(|(percent, _)| (100.0 - percent).round() as u32);
    assert_eq!(errors, [SURFACE_TRANSITIVITY_ERROR, SURFACE_FRAME_ERROR]);
}

/// The next tree of a Penn file's tokens on one line: as it is, and as a parser would write it.
fn next_tree<'a>(tokens: &mut impl Iterator<Item = &'a str>) -> (String, Option<String>) {
    let (mut label, mut gold, mut plain) = (None, String::new(), String::new());
    while let Some(token) = tokens.next().filter(|&token| token != ")") {
        let (as_is, stripped) = match token {
            "(" => next_tree(tokens),
            _ if label.is_none() && gold.is_empty() => {
                label = Some(token);
                continue;
            }
            word => (word.to_owned(), Some(word.to_owned())),
        };
        gold += &format!(" {as_is}");
        plain.extend(stripped.map(|part| format!(" {part}")));
    }
    let label = label.unwrap_or_default();
    let category = label.split(['-', '=']).next().filter(|start| !start.is_empty()).unwrap_or(label);
    (
        format!("({label}{gold})"),
        (label != "-NONE-" && !plain.is_empty()).then(|| format!("({category}{plain})")),
    )
}

#[test]
#[ignore = "needs nltk:treebank"]
fn trees_without_traces_give_nearly_the_tuples_of_the_treebank() {
    let folder = Path::new(&env::var("NLTK_DATA").unwrap()).join("corpora/treebank/combined");
    let (mut gold, mut plain) = (String::new(), String::new());
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let text = fs::read_to_string(&file).unwrap().replace('(', " ( ").replace(')', " ) ");
        let mut tokens = text.split_whitespace();
        while file.extension().is_some_and(|extension| extension == "mrg") && tokens.next().is_some() {
            let (as_is, stripped) = next_tree(&mut tokens);
            gold += &(as_is + "\n");
            plain += &(stripped.unwrap() + "\n");
        }
    }
    let sandbox = Sandbox::new();
    let tables = [gold, plain].map(|trees| {
        sandbox.write("trees.mrg", trees);
        by_place(rows(&sandbox, "tuples trees.mrg"))
    });
    let mut figures = Figures::exact();
    figures.check("Transitivity without traces and function tags", agreement(&tables, "transitive"));
    figures.check("Frame without traces and function tags", agreement(&tables, "frame"));
    figures.finish();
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
#[ignore = "needs DIATHESIS_UD_EWT"]
fn the_plain_text_of_ewt_gives_nearly_its_gold_tuples() {
    let (sandbox, text) = treebank();
    let field = |name| text.lines().filter_map(move |line: &str| line.strip_prefix(name));
    let numbers: BTreeMap<_, _> = field("# sent_id = ").zip(0..).collect();
    sandbox.write("plain.txt", field("# text = ").collect::<Vec<_>>().join("\n\n"));
    let gold = by_offset(rows(&sandbox, "tuples gold.conllu"), |row| numbers[&*row["sentence"]]);
    let ours = by_offset(rows(&sandbox, "tuples plain.txt"), |row| row["line"].parse::<usize>().unwrap() / 2);
    let both: Vec<_> = gold.iter().filter_map(|(key, gold)| Some((gold, ours.get(key)?))).collect();
    let mut figures = Figures::of_parser();
    figures.check("Verb recall", share(gold.keys(), |key| ours.contains_key(key)));
    figures.check("Verb precision", share(ours.keys(), |key| gold.contains_key(key)));
    let objects = share(&both, |(gold, ours)| has_object(gold) == has_object(ours));
    figures.check("Object, present or not, where both sides have a verb", objects);
    let passives = || both.iter().filter(|(gold, _)| gold["voice"] == "passive");
    let counted = share(passives(), |(_, ours)| ours["passive"] == "true");
    figures.check("Gold passives counted as passive, likewise", counted);
    let marked = share(passives(), |(_, ours)| ours["voice"] == "passive");
    figures.check("The same with `--bare-participles neither`", marked);
    let parsed = rows(&sandbox, "profile plain.txt --nonverbal include");
    let frequent = rows(&sandbox, "profile gold.conllu --min-tokens 20 --nonverbal include");
    let is_near = |gold: &&Row| {
        let ours = parsed.iter().find(|row| row["verb"] == gold["verb"]).unwrap();
        let [truth, found] = [gold, ours].map(|row| row["intr"].parse::<f64>().unwrap());
        println!("{}: intr {found:.2}, gold {truth:.2}, n {}", gold["verb"], gold["n"]);
        (truth - found).abs() <= 0.1
    };
    let near = share(frequent.iter().filter(|row| row["too_few"] == "false"), is_near);
    figures.check("`intr` within 0.1 of gold, for verbs with 20 gold tokens or more", near);
    figures.finish();
}

#[test]
#[ignore = "needs nltk:inaugural"]
fn filtering_before_parsing_loses_almost_nothing() {
    let sandbox = Sandbox::new();
    let counts = |flags: &str| -> BTreeMap<String, u32> {
        let profile = rows(&sandbox, &format!("profile nltk:inaugural --nonverbal include{flags}"));
        profile.iter().map(|row| (row["verb"].clone(), row["n"].parse().unwrap())).collect()
    };
    let all = counts("");
    // Lists of rare verbs are the hard case: few of their sentences are kept for another verb's sake.
    let every_tenth: Vec<_> =
        all.keys().filter(|verb| verb.chars().all(char::is_alphabetic)).step_by(10).cloned().collect();
    let mut figures = Figures::of_parser();
    for (measure, list) in [
        ("Tokens of the 59 verbs kept by filtering before parsing", " --verbs builtin".to_owned()),
        ("The same for every tenth verb", format!(" --verb {}", every_tenth.join(","))),
    ] {
        let kept = counts(&list);
        let tokens = kept
            .iter()
            .flat_map(|(verb, &n)| (0..all.get(verb).copied().unwrap_or(0)).map(move |token| token < n));
        figures.check(measure, share(tokens, |&is_kept| is_kept));
    }
    figures.finish();
}
