use std::path::Path;

use diathesis_annotate::{AnnotateParams, Pool};
use diathesis_assets::Assets;
use diathesis_sentence::{Layer, Sentence, WordData};

use crate::mock::{raw, sentence};

fn spacy(mut params: AnnotateParams, cache: &Path) -> Pool {
    let mut assets = Assets::from_env();
    (assets.cache, params.command) = (cache.into(), Some("spacy:en_core_web_sm".into()));
    Pool::with_assets(params, assets)
}

fn relations(sentence: &Sentence) -> String {
    sentence.words().map(|word| word.relation()).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs spaCy and en_core_web_sm in python3 on PATH"]
fn real_spacy_parses_text_and_tokens() {
    let cache = tempfile::tempdir().unwrap();
    let params = AnnotateParams { parse_tagged: true, ..AnnotateParams::default() };
    let given = [
        raw("The butter wasn't melted."),
        raw("THE COMPANY OPENED A NEW PLANT"),
        sentence(Layer::Tagged, "She left . He can't open the well-known door ."),
        raw("# Zoë\u{a0}paid _ £5"),
    ];
    let parsed = spacy(params, cache.path()).parse(&given).unwrap();
    assert_eq!(relations(&parsed[0]), "det nsubjpass auxpass neg ROOT punct");
    assert_eq!(parsed[0].word(4).unwrap().lemma(), Some("melt"));
    assert_eq!(relations(&parsed[1]), "det nsubj ROOT det amod dobj");
    assert_eq!(parsed[2].text(), given[2].text());
    assert_eq!(parsed[2].words().filter(|word| word.head().is_none()).count(), 1);
    assert_eq!(parsed[3].text(), "# Zoë paid _ £ 5");
}

/// The first 500 sentences of UD English EWT, as each word's form and whether it is a verb.
fn ewt() -> Vec<Vec<(String, bool)>> {
    let text = std::fs::read_to_string(std::env::var("DIATHESIS_UD_EWT").unwrap()).unwrap();
    let word = |line: &str| {
        let cells: Vec<&str> = line.split('\t').collect();
        cells[0].parse::<u32>().ok().map(|_| (cells[1].to_owned(), cells[4].starts_with("VB")))
    };
    text.split("\n\n").take(500).map(|block| block.lines().filter_map(word).collect()).collect()
}

#[test]
#[ignore = "needs spaCy on PATH, and DIATHESIS_UD_EWT"]
fn parses_of_ewt_depend_little_on_capitals_and_not_at_all_on_order() {
    let gold = ewt();
    let parse = |gold: &[Vec<(String, bool)>], spell: fn(&str) -> String| {
        let cache = tempfile::tempdir().unwrap();
        let params =
            AnnotateParams { parse_tagged: true, workers: 1.try_into().ok(), ..AnnotateParams::default() };
        let mut given = vec![Sentence::new(Layer::Tagged); gold.len()];
        for (sentence, words) in given.iter_mut().zip(gold) {
            words
                .iter()
                .for_each(|(form, _)| sentence.push(WordData { form: &spell(form), ..WordData::default() }));
        }
        spacy(params, cache.path()).parse(&given).unwrap()
    };
    let recall = |parsed: &[Sentence]| {
        let pairs = parsed.iter().flat_map(Sentence::words).zip(gold.iter().flatten());
        let found: Vec<bool> =
            pairs.filter(|(_, gold)| gold.1).map(|(word, _)| word.tag().is_verb()).collect();
        found.iter().filter(|&&found| found).count() as f64 / found.len() as f64
    };
    let plain = parse(&gold, str::to_owned);
    let (as_written, in_capitals) = (recall(&plain), recall(&parse(&gold, str::to_uppercase)));
    println!("verbs found: {as_written:.3} as written, {in_capitals:.3} in capitals");
    assert!(in_capitals > as_written - 0.02);
    let backwards: Vec<_> = gold.iter().rev().cloned().collect();
    assert!(parse(&backwards, str::to_owned).iter().rev().eq(&plain));
}
