//! `compare`.

use diathesis::{Compare, Corpus};
use rand::Rng;
use rand::seq::SliceRandom;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::norms::{Row, rows};
use crate::support::Sandbox;
use crate::usage_tables::{DOUBLE, ICE_MELTED, MELTED_ICE, MODIFIER, WITH_TO, document};

/// Twelve documents a year. *Melt* has an object 8 times in 10 in 1990 and twice in 1991, and *give* does not change.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for (year, objects) in [(1990, 8), (1991, 2)] {
        for index in 0..12 {
            let melt = [vec![MELTED_ICE; objects], vec![ICE_MELTED; 10 - objects]].concat();
            let (name, sentences) = (format!("{year}/{index}"), [&melt[..], &[DOUBLE, WITH_TO]].concat());
            sandbox.write(&format!("corpus/{name}.conllu"), document(&name, year, &sentences));
        }
    }
    sandbox
}

fn number(row: &Row, name: &str) -> f64 {
    row[name].parse().unwrap()
}

fn findings(table: &[Row]) -> Vec<String> {
    let found = table.iter().filter(|row| number(row, "q") < 0.05);
    let mut found: Vec<_> = found.map(|row| format!("{} {}", row["verb"], row["measure"])).collect();
    found.sort();
    found
}

#[test]
fn a_planted_difference_is_found_and_nothing_else() {
    let sandbox = sandbox();
    let table = rows(&sandbox, "compare corpus/1990 corpus/1991");
    assert_eq!(findings(&table), ["melt NP", "melt causative", "melt intr", "melt none", "melt pro"]);
    let row = table.iter().find(|row| row["verb"] == "melt" && row["measure"] == "causative").unwrap();
    assert_eq!(["a", "b", "n_a", "documents_b"].map(|name| number(row, name)), [0.8, 0.2, 120.0, 12.0]);
    // Newcombe's interval for 0.8 and 0.2 of 120 × (1.96 / 2.0739)² tokens, with t at 22 degrees of freedom.
    let bounds = ["difference", "difference_low", "difference_high"].map(|name| number(row, name));
    assert!(bounds.iter().zip([0.6, 0.4791, 0.6916]).all(|(a, b)| (a - b).abs() < 1e-4), "{bounds:?}");
    assert_eq!(rows(&sandbox, "compare corpus --by year"), table);
    let turned =
        rows(&sandbox, "compare corpus --by year --values 1991,1990 --measure causative --verb melt");
    assert_eq!(Vec::from_iter(turned.iter().map(|row| number(row, "a"))), [0.2]);

    let [a, b] = ["1990", "1991"].map(|year| Corpus::open([sandbox.path("corpus").join(year)]).unwrap());
    let answer = a.compare(&b, &Compare::default()).unwrap();
    assert_eq!(
        answer.table.values::<f64>("q").unwrap(),
        Vec::from_iter(table.iter().map(|row| number(row, "q")))
    );
    assert!(answer.table.write(sandbox.path("corpus/1991/0.conllu")).is_err());
}

#[test]
fn each_rate_is_that_of_its_own_command() {
    let sandbox = sandbox();
    sandbox.write("corpus/1990/more.conllu", document("more", 1990, &[MODIFIER; 30]));
    let compared =
        rows(&sandbox, "compare corpus --by year --verb melt --measure features,frames,np,causative");
    let rate = |measure: &str| &compared.iter().find(|row| row["measure"] == measure).unwrap()["a"];
    let profile = &rows(&sandbox, "profile corpus/1990 --verb melt")[0];
    for measure in ["vbd", "act", "intr", "pro", "frame_object"] {
        assert_eq!(rate(measure), &profile[measure], "{measure}");
    }
    assert_eq!(rate("NP"), &rows(&sandbox, "valency corpus/1990 --verb melt")[0]["share"]);
    assert_eq!(rate("causative"), &rows(&sandbox, "alternations corpus/1990 --verb melt")[0]["bias"]);
    assert!(compared.iter().all(|row| row["measure"] != "none"));
}

#[test]
fn random_halves_of_bursty_documents_give_next_to_no_findings() {
    let (sandbox, mut rng) = (Sandbox::new(), diathesis_learn::rng(1, "halves"));
    let mut documents = Vec::new();
    for _ in 0..60 {
        let mut sentences = Vec::new();
        for verb in 0..20 {
            // A document has its own rate, often near 0 or 1, and a few documents have most of the tokens.
            let rate = rng.random::<f64>().powi(1 + verb % 5);
            for _ in 0..(rng.random::<f64>().powi(4) * 40.0) as usize {
                let sentence = if rng.random_bool(rate) { MELTED_ICE } else { ICE_MELTED };
                sentences.push(sentence.replace("melt", &format!("{}elt", char::from(b'a' + verb as u8))));
            }
        }
        documents.push(sentences);
    }
    let (mut with_findings, mut naive) = (0, 0);
    for _ in 0..10 {
        let (mut halves, mut merged) = ([String::new(), String::new()], [Vec::new(), Vec::new()]);
        for (index, sentences) in documents.iter().enumerate() {
            let (half, sentences) =
                (rng.random_range(0..2), Vec::from_iter(sentences.iter().map(String::as_str)));
            halves[half] += &document(&index.to_string(), 1990, &sentences);
            merged[half].extend(sentences);
        }
        let compare = |[a, b]: [String; 2]| {
            sandbox.write("a.conllu", a);
            sandbox.write("b.conllu", b);
            usize::from(!findings(&rows(&sandbox, "compare a.conllu b.conllu --measure intr")).is_empty())
        };
        with_findings += compare(halves);
        naive += compare(merged.map(|sentences| document("all", 1990, &sentences)));
    }
    // Without the bounds of the documents, the same tokens differ every time.
    assert!(with_findings <= 1 && naive == 10, "{with_findings} and {naive} of 10");
}

#[test]
fn what_cannot_be_compared_is_refused_or_named() {
    let sandbox = sandbox();
    sandbox.write("corpus/1992.conllu", document("last", 1992, &[MELTED_ICE; 10]));
    for (line, message) in [
        ("corpus", "two corpora, not 1"),
        ("corpus --by year", "are 1990, 1991, 1992; choose two"),
        ("corpus --by year --values 1990,1999", "never `1999`"),
        ("corpus --by year --values 1990", "two different values"),
        ("corpus --by year --values 1990,1990", "two different values"),
        ("corpus/1990 corpus/1991 --values a,b", "needs --by"),
        ("corpus/1990 corpus/1991 --measure caus", "`caus` is no share"),
        ("corpus/1990 corpus/1991 --measure NP+PP(to)", "needs --grain"),
    ] {
        let error = sandbox.fails(&Vec::from_iter(format!("compare {line}").split(' ')), 2);
        assert!(error.contains(message), "{error}");
    }
    let notes = sandbox.ok(&["compare", "corpus/1990", "corpus/1992.conllu"]).1;
    assert!(
        notes.contains("1992.conllu come from one document") && notes.contains("on a side (1): give"),
        "{notes}"
    );
    sandbox.write("b.csv", "text\nThe ice melted.\n");
    assert!(sandbox.fails(&["compare", "corpus", "b.csv", "-o", "b.csv"], 2).contains("would replace"));
}

/// The findings of Pearson's test at the same false discovery rate, which knows nothing of documents.
fn naive_findings(table: &[Row]) -> usize {
    let p = |row: &Row| {
        let [a, b, n_a, n_b] = ["a", "b", "n_a", "n_b"].map(|name| number(row, name));
        let pooled = (a * n_a + b * n_b) / (n_a + n_b);
        let statistic = (a - b).powi(2) / (pooled * (1.0 - pooled) * (1.0 / n_a + 1.0 / n_b));
        statistic.is_finite().then(|| ChiSquared::new(1.0).unwrap().sf(statistic))
    };
    let mut sorted: Vec<_> = table.iter().filter_map(p).collect();
    sorted.sort_by(f64::total_cmp);
    (1..=sorted.len())
        .rfind(|&rank| sorted[rank - 1] <= 0.05 * rank as f64 / sorted.len() as f64)
        .unwrap_or(0)
}

#[test]
#[ignore = "needs nltk:brown, nltk:gutenberg and en_core_web_sm"]
fn random_halves_of_real_corpora_give_next_to_no_findings() {
    let sandbox = Sandbox::new();
    for corpus in ["nltk:brown", "nltk:gutenberg"] {
        let mut files =
            rows(&sandbox, &format!("profile {corpus} --verb melt --by file --columns file --parser fast"));
        let (mut rng, mut sums) = (diathesis_learn::rng(1, corpus), [0; 3]);
        for _ in 0..5 {
            files.shuffle(&mut rng);
            let halves = files.iter().zip(["a", "b"].iter().cycle());
            let sheet: String = halves.map(|(row, half)| format!("{},{half}\n", row["file"])).collect();
            sandbox.write("halves.csv", format!("file,half\n{sheet}"));
            let table =
                rows(&sandbox, &format!("compare {corpus} --metadata halves.csv --by half --parser fast"));
            let counts = [table.len(), findings(&table).len(), naive_findings(&table)];
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
        let [rates, found, naive] = sums;
        println!("| `{corpus}` | {} | {rates} | {found} | {naive} |", files.len());
        assert!(rates > 25_000 && found <= 5);
    }
}

#[test]
fn a_page_says_what_was_tested_and_how() {
    let sandbox = crate::senses::sandbox();
    let page = |line: &str| {
        let line = format!("{line} --senses exclude --report page.html");
        let (_, notes) = sandbox.ok(&Vec::from_iter(line.split(' ')));
        (sandbox.read("page.html"), notes)
    };
    // *Fire* is always transitive, and sometimes passive.
    let (text, notes) = page("compare corpus --by year --verb fire --measure intr,passive");
    assert!(notes.contains("of 1 tested"), "{notes}");
    assert!(
        text.contains("Of 2 rows") && text.contains("leaves 1 to be tested") && text.contains("Newcombe")
    );
    assert!(page("constructions corpus --pattern NP").0.contains("<li>Stefanowitsch and Gries (2003)."));
}

#[test]
fn the_methods_say_once_that_single_documents_were_compared() {
    let arguments = ["compare", "corpus/d0.conllu", "corpus/d1.conllu", "-o", "out.csv", "--methods"];
    let (methods, _) = crate::senses::sandbox().ok(&arguments);
    assert_eq!(methods.matches("only one document").count(), 1, "{methods}");
}
