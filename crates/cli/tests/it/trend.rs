//! `trend`.

use rand::Rng;
use rand::seq::SliceRandom;

use crate::constructions::assert_close;
use crate::norms::{Row, cells, rows};
use crate::support::Sandbox;
use crate::usage_tables::{ICE_MELTED, MELTED_ICE, document};

/// Each document is a year, and for each verb its tokens with an object and all its tokens.
fn sandbox(documents: impl Iterator<Item = (u32, Vec<(usize, usize)>)>) -> Sandbox {
    let text = documents.enumerate().map(|(index, (year, verbs))| {
        let mut sentences = Vec::new();
        for (verb, (count, total)) in ('a'..).zip(verbs) {
            let own = |sentence: &str| sentence.replace("melted/melt", &format!("z{verb}ked/z{verb}k"));
            sentences.extend([vec![own(MELTED_ICE); count], vec![own(ICE_MELTED); total - count]].concat());
        }
        document(&index.to_string(), year, &Vec::from_iter(sentences.iter().map(String::as_str)))
    });
    let sandbox = Sandbox::new();
    sandbox.write("corpus.conllu", text.collect::<String>());
    sandbox
}

fn findings(sandbox: &Sandbox) -> Vec<Row> {
    let table = rows(sandbox, "trend corpus.conllu --over year --pattern NP");
    assert!(!table.is_empty());
    table.into_iter().filter(|row| row["q"].parse::<f64>().unwrap() < 0.05).collect()
}

/// From statsmodels' binomial `GLM`. Its own error, 0.00624984, is larger than the sandwich's, and t has 35.456 degrees of freedom.
#[test]
fn the_slope_is_that_of_statsmodels() {
    let sandbox =
        sandbox((0..60).map(|d| {
            (1950 + d as u32 % 6 * 10, vec![((d % 6 * 2 + d * d % 5) * (6 + d % 7) / 16, 6 + d % 7)])
        }));
    let table =
        rows(&sandbox, "trend corpus.conllu --over year --pattern NP --against none --figure line.svg");
    let expected =
        [0.05747741, 0.0447954, 0.07015942, 0.11718284, 0.70150769, 1950.0, 2000.0, 206.0, 534.0, 60.0];
    assert_close(&table[0], "slope slope_low slope_high first last from to count n documents", &expected);
    assert!(table[0]["q"].parse::<f64>().unwrap() < 1e-5);
    let figure = sandbox.read("line.svg");
    assert!(figure.contains("<polygon") && figure.matches("<circle").count() == 6, "{figure}");
    let same = rows(&sandbox, "trend corpus.conllu --over year --measure causative");
    assert_eq!(cells(&same, "slope p"), cells(&table, "slope p"));
    let points = rows(&sandbox, "trend corpus.conllu --over year:50 --pattern NP --points");
    assert_eq!(cells(&points, "value"), "1950.0 2000.0");
    assert_close(&points[1], "fitted", &[0.70150769]);
    assert!(
        sandbox.fails(&["trend", "corpus.conllu", "--over", "genre"], 2).contains("two numbers or dates")
    );
}

#[test]
fn habits_of_documents_and_news_of_years_are_no_trend() {
    let mut rng = diathesis_learn::rng(1, "no trend");
    let rates: Vec<[f64; 20]> =
        (0..15).map(|_| std::array::from_fn(|_| rng.random_range(0.05..0.95))).collect();
    // Even verbs have a rate for each year, and odd ones for each document.
    let documents = (0..75).map(|index| {
        let mut tokens = |verb: usize| {
            let rate =
                if verb.is_multiple_of(2) { rates[index % 15][verb] } else { rng.random_range(0.0..1.0) };
            ((0..6).filter(|_| rng.random_bool(rate)).count(), 6)
        };
        (1900 + index as u32 % 15, (0..20).map(&mut tokens).collect())
    });
    assert_eq!(findings(&sandbox(documents)), []);
}

#[test]
fn a_burst_is_no_trend_but_a_complete_change_is() {
    let documents = (0..40).map(|index| {
        (
            1900 + index,
            vec![if index == 39 { (40, 40) } else { (0, 10) }, (if index < 20 { 0 } else { 10 }, 10)],
        )
    });
    assert_eq!(cells(&findings(&sandbox(documents)), "verb"), "zbk");
}

#[test]
#[ignore = "needs nltk:state_union"]
fn shuffled_years_give_next_to_no_findings() {
    let sandbox = Sandbox::new();
    let files = rows(&sandbox, "profile nltk:state_union --verb give --path-keys {year}-* --by file,year");
    let (mut years, mut found) = (Vec::from_iter(files.iter().map(|row| &row["year"])), 0);
    for seed in 1..=5 {
        years.shuffle(&mut diathesis_learn::rng(seed, "years"));
        let lines = files.iter().zip(&years).map(|(row, year)| format!("{},{year}\n", row["file"]));
        sandbox.write("years.csv", format!("file,year\n{}", String::from_iter(lines)));
        let table = rows(&sandbox, "trend nltk:state_union --metadata years.csv --over year");
        assert!(table.len() > 4000, "{}", table.len());
        found += table.iter().filter(|row| row["q"].parse::<f64>().unwrap() < 0.05).count();
    }
    assert!(found <= 2, "{found}");
}
