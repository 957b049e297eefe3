//! Intervals on text without marks of documents do not depend on how it is divided into files.

use std::collections::HashMap;
use std::fs;

use rand::seq::{IndexedRandom, SliceRandom};

use crate::support::Sandbox;

type Row = HashMap<String, String>;

const MELTED_ICE: &str = "1\tShe\tshe\tPRON\tPRP\t_\t2\tnsubj\t_\t_\n2\tmelted\tmelt\tVERB\tVBD\t_\t0\troot\t_\t_\n\
                          3\tice\tice\tNOUN\tNN\t_\t2\tobj\t_\t_\n\n";
const ICE_MELTED: &str =
    "1\tIce\tice\tNOUN\tNN\t_\t2\tnsubj\t_\t_\n2\tmelted\tmelt\tVERB\tVBD\t_\t0\troot\t_\t_\n\n";

fn rows(sandbox: &Sandbox, line: &str) -> Vec<Row> {
    let table = sandbox.ok(&Vec::from_iter(line.split(' '))).0;
    csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn number(row: &Row, name: &str) -> f64 {
    row[name].parse().unwrap_or(f64::NAN)
}

/// Writes documents as a file each, as one file, or as three in the proportions of a treebank's parts.
fn lay_out(sandbox: &Sandbox, folder: &str, documents: &[&String], layout: &str) {
    let joined = String::from_iter(documents.iter().map(|text| text.as_str()));
    let sentences = Vec::from_iter(joined.split_inclusive("\n\n"));
    let part =
        |from: usize, to: usize| sentences[sentences.len() * from / 100..sentences.len() * to / 100].concat();
    let files = match layout {
        "whole" => documents.iter().copied().cloned().collect(),
        "split" => vec![part(0, 70), part(70, 85), part(85, 100)],
        _ => vec![part(0, 100)],
    };
    let _ = fs::remove_dir_all(sandbox.path(folder));
    files
        .iter()
        .enumerate()
        .for_each(|(index, text)| sandbox.write(&format!("{folder}/{index}.conllu"), text));
}

#[test]
fn further_files_of_the_same_text_do_not_widen_an_interval() {
    let (sandbox, text) = (Sandbox::new(), (MELTED_ICE.repeat(9) + ICE_MELTED).repeat(40));
    for layout in ["joined", "split"] {
        lay_out(&sandbox, "corpus", &[&text], layout);
        let row = &rows(&sandbox, "profile corpus")[0];
        assert_eq!(row["unit"], if layout == "joined" { "stretch" } else { "mixed" });
        // Wilson's interval for 40 of 400 is 0.074 to 0.133. As three documents, they gave 0.02 to 0.40.
        let (low, high) = (number(row, "intr_low"), number(row, "intr_high"));
        assert!((0.055..0.075).contains(&low) && (0.133..0.17).contains(&high), "{layout}: {low} to {high}");
    }
}

#[test]
fn one_odd_book_is_no_finding_when_the_books_are_joined() {
    let sandbox = Sandbox::new();
    let book = |transitive| (MELTED_ICE.repeat(transitive) + &ICE_MELTED.repeat(10 - transitive)).repeat(20);
    let (usual, odd) = (book(5), book(9));
    for layout in ["whole", "joined"] {
        lay_out(&sandbox, "a", &[&usual, &odd, &usual], layout);
        lay_out(&sandbox, "b", &[&usual, &usual, &usual], layout);
        // As independent tokens, 220 of 600 against 300 of 600 have a p of 0.000004.
        assert!(number(&rows(&sandbox, "compare a b --measure intr")[0], "p") > 0.05, "{layout}");
    }
}

#[test]
fn stretches_run_across_chunks_on_any_number_of_threads_and_survive_a_parse() {
    let sandbox = Sandbox::new();
    sandbox.write("a.conllu", (MELTED_ICE.repeat(700) + &ICE_MELTED.repeat(300)).repeat(15));
    let table = rows(&sandbox, "profile a.conllu --threads 1");
    // By hand: four stretches of 10 sentences, and then each adds a third, which takes 21 more to reach 15,000.
    assert_eq!(table[0]["documents"], "25");
    assert!(sandbox.ok(&["valency", "a.conllu", "--methods"]).1.contains("cut into stretches"));
    sandbox.ok(&["parse", "a.conllu", "-o", "parsed.conllu"]);
    for line in ["profile a.conllu --threads 3", "profile parsed.conllu"] {
        assert_eq!(rows(&sandbox, line), table, "{line}");
    }
}

#[test]
fn books_that_were_parsed_one_by_one_are_documents_again() {
    let sandbox = Sandbox::new();
    for book in 1..=8 {
        let (text, parsed) = (format!("books/{book}.conllu"), format!("parsed/{book}.conllu"));
        sandbox.write(&text, (MELTED_ICE.repeat(book) + &ICE_MELTED.repeat(9 - book)).repeat(20));
        sandbox.ok(&["parse", &text, "-o", &parsed]);
    }
    let table = rows(&sandbox, "profile parsed");
    assert_eq!(table[0]["documents"], "8");
    assert_eq!(table, rows(&sandbox, "profile books"));
}

/// The text of each file of a corpus as CoNLL-U, without any comment.
fn unmarked(sandbox: &Sandbox, corpus: &str) -> Vec<String> {
    let parsed = sandbox.ok(&Vec::from_iter(format!("parse {corpus}").split(' '))).0;
    let (mut files, mut last) = (Vec::<String>::new(), "");
    for line in parsed.split_inclusive('\n') {
        if line.starts_with("# meta::file") && std::mem::replace(&mut last, line) != line {
            files.push(String::new());
        }
        files.last_mut().filter(|_| !line.starts_with('#')).into_iter().for_each(|text| text.push_str(line));
    }
    files
}

/// The corpus stands for a population. A sample is some of its files, drawn with replacement.
#[test]
#[ignore = "needs nltk:brown, nltk:gutenberg and en_core_web_sm"]
fn intervals_cover_and_halves_differ_as_stated_on_real_text_whole_split_and_joined() {
    let (sandbox, mut missing) = (Sandbox::new(), Vec::new());
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/norms.md")).unwrap();
    for (corpus, rules, size) in
        [("nltk:brown --no-parse", "surface", 50), ("nltk:gutenberg --parser fast", "syntax", 3)]
    {
        let (files, mut rng) = (unmarked(&sandbox, corpus), diathesis_learn::rng(1, "stretches"));
        let (mut all, profile) = (Vec::from_iter(&files), format!("profile a --rules {rules}"));
        lay_out(&sandbox, "a", &all, "whole");
        let truth: HashMap<_, _> =
            rows(&sandbox, &profile).into_iter().map(|row| (row["verb"].clone(), row)).collect();
        let mut counts = HashMap::<_, [usize; 4]>::new();
        for _ in 0..8 {
            let sample = Vec::from_iter((0..size).map(|_| files.choose(&mut rng).unwrap()));
            all.shuffle(&mut rng);
            for layout in ["whole", "split", "joined"] {
                let [covered, intervals, findings, tests] = counts.entry(layout).or_default();
                lay_out(&sandbox, "a", &sample, layout);
                for row in rows(&sandbox, &profile).iter().filter(|row| number(row, "n") >= 10.0) {
                    // A sample may name a verb by another spelling than the whole corpus does.
                    let Some(truth) = truth.get(&row["verb"]) else { continue };
                    for rate in ["intr", "act"] {
                        let [low, high] = ["low", "high"].map(|end| number(row, &format!("{rate}_{end}")));
                        *covered += usize::from((low - 1e-9..=high + 1e-9).contains(&number(truth, rate)));
                        *intervals += 1;
                    }
                }
                lay_out(&sandbox, "a", &all[..size], layout);
                lay_out(&sandbox, "b", &all[size..2 * size], layout);
                let compared = rows(&sandbox, &format!("compare a b --rules {rules} --measure intr,act"));
                *findings += compared.iter().filter(|row| number(row, "q") < 0.05).count();
                *tests += compared.len();
            }
        }
        for layout in ["whole", "split", "joined"] {
            let [covered, intervals, findings, tests] = counts[layout];
            let (name, coverage) = (corpus.split(' ').next().unwrap(), covered as f64 / intervals as f64);
            let row = format!("| `{name}` | {layout} | {coverage:.2} | {findings} of {tests} |");
            assert!(coverage >= 0.9, "{row}");
            missing.extend((!manual.contains(&row)).then_some(row));
        }
    }
    assert!(missing.is_empty(), "docs/norms.md should have\n{}", missing.join("\n"));
}
