//! The measured accuracy of valency from plain text. Each row must be the one in docs/valency.md.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use crate::norms::{Row, rows};
use crate::support::Sandbox;

const CLAUSES: [&str; 4] = ["THAT", "S", "WH", "QUOTE"];

/// A labelled token, with what the product says of it.
pub struct Case {
    pub verb: String,
    pub gold: String,
    pub found: String,
}

/// Rows to find in the manual. All are printed before any can fail.
#[derive(Default)]
pub struct Figures(Vec<String>);

impl Figures {
    /// A parser's arithmetic may differ between processors, so a share may differ by 0.01 and a count by 1%.
    fn check(&mut self, label: &str, count: usize, shares: &[f64], decimals: usize) {
        let cells: String = shares.iter().map(|share| format!(" {share:.decimals$} |")).collect();
        let row = format!("| {label} | {count} |{cells}");
        println!("{row}");
        let manual =
            fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/valency.md")).unwrap();
        let agrees =
            manual.lines().filter_map(|line| line.strip_prefix(&format!("| {label} |"))).any(|line| {
                let stated: Vec<f64> = line.split('|').filter_map(|cell| cell.trim().parse().ok()).collect();
                let slack = 0.01 + 0.5 * 0.1_f64.powi(decimals as i32);
                stated.len() == shares.len() + 1
                    && (stated[0] - count as f64).abs() <= 1.0 + count as f64 / 100.0
                    && stated[1..].iter().zip(shares).all(|(stated, share)| (stated - share).abs() <= slack)
            });
        self.0.extend((!agrees).then_some(row));
    }

    fn finish(self) {
        assert!(self.0.is_empty(), "docs/valency.md should have\n{}", self.0.join("\n"));
    }
}

fn share<T>(cases: impl IntoIterator<Item = T>, holds: impl Fn(&T) -> bool) -> f64 {
    let (yes, all) =
        cases.into_iter().fold((0, 0), |(yes, all), case| (yes + u32::from(holds(&case)), all + 1));
    f64::from(yes) / f64::from(all)
}

fn precision_and_recall(cases: &[Case], has: impl Fn(&str) -> bool) -> [f64; 2] {
    let precision = share(cases.iter().filter(|case| has(&case.found)), |case| has(&case.gold));
    [precision, share(cases.iter().filter(|case| has(&case.gold)), |case| has(&case.found))]
}

/// For the verbs with ten tokens or more: how many they are, the correlation of their rates, and the mean error.
fn rates(cases: &[Case], has: impl Fn(&str) -> bool, counts: impl Fn(&str) -> bool) -> (usize, [f64; 2]) {
    let mut verbs: BTreeMap<&str, Vec<&Case>> = BTreeMap::new();
    cases.iter().for_each(|case| verbs.entry(&case.verb).or_default().push(case));
    let pair = |cases: &Vec<&Case>| {
        let gold: Vec<_> = cases.iter().map(|case| &case.gold).filter(|value| counts(value)).collect();
        let found =
            share(cases.iter().map(|case| &case.found).filter(|value| counts(value)), |value| has(value));
        (gold.len() >= 10 && !found.is_nan()).then(|| (share(gold, |value| has(value)), found))
    };
    let pairs: Vec<_> = verbs.values().filter_map(pair).collect();
    let mean =
        |of: &dyn Fn(f64, f64) -> f64| pairs.iter().map(|&(x, y)| of(x, y)).sum::<f64>() / pairs.len() as f64;
    let (gold, found) = (mean(&|x, _| x), mean(&|_, y| y));
    let spread = mean(&|x, _| (x - gold).powi(2)) * mean(&|_, y| (y - found).powi(2));
    (pairs.len(), [mean(&|x, y| (x - gold) * (y - found)) / spread.sqrt(), mean(&|x, y| (x - y).abs())])
}

/// A token's valency in the terms of its gold label. The tables do not tell kinds of clause apart.
fn answer(token: &Row, gold: &str) -> String {
    let slots: Vec<_> = token["valency"]
        .split('+')
        .map(|slot| if CLAUSES.contains(&slot) { "CLAUSE" } else { slot })
        .collect();
    let objects = slots.iter().filter(|&&slot| slot == "NP").count();
    let has_to = token["prepositions"].split('+').any(|preposition| preposition == "to");
    match (gold, objects) {
        ("causative" | "noncausative", 0) => "noncausative".to_owned(),
        ("causative" | "noncausative", _) => "causative".to_owned(),
        ("double_object" | "prepositional", 2) => "double_object".to_owned(),
        ("double_object" | "prepositional", 1) if has_to => "prepositional".to_owned(),
        ("double_object" | "prepositional", _) => "neither".to_owned(),
        _ => slots.join("+"),
    }
}

/// The token that a row is about: the nearest with its form, else the verb's first that is no adjective.
fn token_of<'a>(row: &Row, tokens: &'a [Row]) -> Option<&'a Row> {
    let position = |row: &Row| row["position"].parse::<usize>().unwrap();
    if row["form"].is_empty() {
        return tokens
            .iter()
            .filter(|token| token["verb"] == row["verb"])
            .min_by_key(|token| token["adjectival"] == "true");
    }
    let same = tokens.iter().filter(|token| token["form"].to_lowercase() == row["form"].to_lowercase());
    same.min_by_key(|token| position(token).abs_diff(position(row)))
}

/// The tokens of each sentence, each parsed as a paragraph of plain text.
fn parsed<'a>(sentences: impl Iterator<Item = &'a str>) -> BTreeMap<usize, Vec<Row>> {
    let sandbox = Sandbox::new();
    sandbox.write("plain.txt", sentences.map(|sentence| format!("{sentence}\n\n")).collect::<String>());
    let mut tokens: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for token in rows(&sandbox, "tuples plain.txt --format text --senses exclude") {
        tokens.entry(token["line"].parse::<usize>().unwrap() / 2).or_default().push(token);
    }
    tokens
}

/// Scores a table of the folder that `DIATHESIS_GOLD` names, and checks its overall figures.
pub fn scored(name: &str, figures: &mut Figures) -> Vec<Case> {
    let path = Path::new(&env::var("DIATHESIS_GOLD").unwrap()).join(format!("{name}.tsv"));
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_path(path).unwrap();
    let table: Vec<Row> = reader.deserialize().map(Result::unwrap).collect();
    let tokens = parsed(table.iter().map(|row| row["sentence"].as_str()));
    let case = |(number, row): (usize, &Row)| {
        let labels: Vec<_> = row["gold"].split('|').collect();
        let token = tokens.get(&number).and_then(|tokens| token_of(row, tokens));
        let found = token.map_or_else(|| "missing".to_owned(), |token| answer(token, labels[0]));
        // Where a label allows several values, the product's stands if it is among them.
        let is_allowed = |label: &&&str| without_phrases(label) == without_phrases(&found);
        let gold = labels.iter().find(is_allowed).unwrap_or(&labels[0]).to_string();
        Case { verb: format!("{name} {}", row["verb"]), gold, found }
    };
    let cases: Vec<_> = table.iter().enumerate().map(case).collect();
    let shares = [
        share(&cases, |case| case.gold == case.found),
        share(&cases, |case| without_phrases(&case.gold) == without_phrases(&case.found)),
        share(&cases, |case| case.found == "missing"),
    ];
    figures.check(&format!("`{name}`"), cases.len(), &shares, 3);
    cases
}

fn without_phrases(valency: &str) -> Vec<&str> {
    valency.split('+').filter(|&slot| slot != "PP" && slot != "none").collect()
}

#[test]
#[ignore = "needs DIATHESIS_GOLD"]
fn each_valency_is_as_accurate_as_stated_on_gold() {
    let mut figures = Figures::default();
    let mut cases = scored("valency-general", &mut figures);
    cases.extend(scored("valency-environment", &mut figures));
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    cases.iter().for_each(|case| *counts.entry(&case.gold).or_default() += 1);
    let mut common: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= 30).collect();
    common.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    for (valency, count) in common {
        let (_, rates) = rates(&cases, |value| value == valency, |value| value != "missing");
        let shares = [precision_and_recall(&cases, |value| value == valency), rates].concat();
        figures.check(&format!("`{valency}`"), count, &shares, 2);
    }
    let is_object = |value: &str| matches!(value, "NP" | "NP+PP");
    let is_clause = |value: &str| matches!(value, "CLAUSE" | "PP+CLAUSE");
    let (verbs, rates) = rates(&cases, is_object, |value| is_object(value) || is_clause(value));
    figures.check("Object, not clause", verbs, &rates, 2);
    figures.finish();
}

#[test]
#[ignore = "needs DIATHESIS_GOLD"]
fn alternations_are_as_accurate_as_stated_on_gold() {
    let mut figures = Figures::default();
    for (name, label, first) in [
        ("dative", "Double object, not *to*", "double_object"),
        ("causative", "Transitive, not intransitive", "causative"),
    ] {
        let cases = scored(name, &mut figures);
        let (verbs, rates) =
            rates(&cases, |value| value == first, |value| !matches!(value, "missing" | "neither"));
        figures.check(label, verbs, &rates, 2);
    }
    figures.finish();
}

/// What tells a token within its sentence, however that was cut into words: the letters before it.
fn offset(token: &Row) -> usize {
    let before = token["context"].find(&format!("[{}]", token["form"])).unwrap();
    token["context"][..before].chars().filter(|letter| letter.is_alphanumeric()).count()
}

#[test]
#[ignore = "needs DIATHESIS_UD_EWT"]
fn plain_text_gives_nearly_the_slots_of_the_trees_of_ewt() {
    let text = fs::read_to_string(env::var("DIATHESIS_UD_EWT").unwrap()).unwrap();
    let field = |name| text.lines().filter_map(move |line: &str| line.strip_prefix(name));
    let numbers: BTreeMap<_, _> = field("# sent_id = ").zip(0..).collect();
    let sandbox = Sandbox::new();
    sandbox.write("gold.conllu", &text);
    let mut pairs: BTreeMap<_, Case> = BTreeMap::new();
    let mut note = |sentence: usize, token: &Row, is_gold: bool| {
        let missing = || "missing".to_owned();
        let blank = || Case { verb: token["verb"].clone(), gold: missing(), found: missing() };
        let case = pairs.entry((sentence, offset(token), token["form"].clone())).or_insert_with(blank);
        *(if is_gold { &mut case.gold } else { &mut case.found }) = token["valency"].clone();
    };
    rows(&sandbox, "tuples gold.conllu")
        .iter()
        .for_each(|token| note(numbers[&*token["sentence"]], token, true));
    for (sentence, tokens) in parsed(field("# text = ")) {
        tokens.iter().for_each(|token| note(sentence, token, false));
    }
    let cases: Vec<_> = pairs.into_values().collect();
    let mut figures = Figures::default();
    for slot in ["NP", "PP", "TO", "PRED", "PRT", "THAT", "S", "WH", "QUOTE", "BARE", "ING"] {
        let has = |value: &str| value.split('+').any(|found| found == slot);
        let count = cases.iter().filter(|case| has(&case.gold)).count();
        figures.check(&format!("`{slot}`"), count, &precision_and_recall(&cases, has), 2);
    }
    figures.finish();
}
