//! The report of the sample run: its files, and its page in a real browser.

use std::fs;

use serde_json::json;

use crate::browser::Browser;
use crate::report_page::phones::smallest_chart_text;
use crate::support::Sandbox;

const PAGE: &str = "runs/sample/report.html";

/// The path and text of each file that the report wrote.
fn outputs(sandbox: &Sandbox) -> Vec<(String, String)> {
    let within = |folder: &str| {
        let entries = fs::read_dir(sandbox.path("runs/sample").join(folder)).unwrap();
        entries.map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display())).collect::<Vec<_>>()
    };
    let paths = [
        ["report.html", "results.json", "summary.txt"].map(String::from).to_vec(),
        within("tables"),
        within("figures"),
    ];
    paths
        .concat()
        .into_iter()
        .map(|path| (path.clone(), sandbox.read(&format!("runs/sample/{path}"))))
        .collect()
}

#[test]
fn the_sample_report_is_whole_says_it_is_synthetic_and_can_leave_sentences_out() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["run-experiment"]);
    let (files, page) = (outputs(&sandbox), sandbox.read(PAGE));
    for (path, text) in &files {
        let has_no_row = path.ends_with(".csv") && text.lines().count() == 1;
        assert!(text.to_lowercase().contains("synthetic"), "{path}");
        assert!(has_no_row || text.contains("cargo xtask run-experiment "), "{path}");
    }
    assert!(!page.contains("Held") && !page.contains("findings held") && !page.contains("replicates"));
    // A page that is sent alone has no dead link.
    for link in page.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next()) {
        assert!(page.contains(&format!("id=\"{}\"", link.strip_prefix('#').unwrap())), "{link}");
    }
    let figures = "feature-paper-caus verb-map-paper accuracy confusion-paper size-curve \
                   frame-funnel bands uniformity-mbl correlations-maxent";
    for figure in figures.split_whitespace() {
        let is_written = files.iter().any(|(path, _)| *path == format!("figures/{figure}.svg"));
        assert!(is_written && page.contains(&format!("id=\"figure-{figure}\"")), "{figure}");
    }
    for (table, columns) in [
        ("accuracy", "task,features,forms,learner,protocol,accuracy,se,baseline,"),
        ("frame-scores", "seed,frame,learner,exact_f,overlap_f,nu,wu,"),
    ] {
        assert!(sandbox.read(&format!("runs/sample/tables/{table}.csv")).starts_with(columns));
    }

    assert!(sandbox.read("runs/sample/tables/frame-findings.tex").contains("The shuffle control"));
    assert!(page.contains("With a margin of 5 points, the interval must lie above 58.7."));

    let results: serde_json::Value = serde_json::from_str(&sandbox.read("runs/sample/results.json")).unwrap();
    let quoted = ["verb-examples", "use-examples", "role-examples"]
        .map(|name| results["tables"][name][0]["text"].as_str().unwrap());
    sandbox.ok(&["run-experiment", "--set", "report.sentences=false"]);
    for (path, text) in outputs(&sandbox) {
        assert!(
            !text.contains("<blockquote")
                && !text.contains("id=\"verb-sentences")
                && !quoted.iter().any(|sentence| text.contains(sentence)),
            "{path}"
        );
    }
}

#[test]
#[ignore = "needs chromium"]
fn the_page_sorts_filters_and_opens_examples_in_chromium() {
    const VERBS: &str = "[data-table=verb-vectors]";
    let sandbox = Sandbox::new();
    sandbox.ok(&["run-experiment"]);
    let mut browser = Browser::start();
    browser.open(&sandbox.path(PAGE));

    let tokens = |browser: &mut Browser| -> Vec<u32> {
        browser.texts(&format!("{VERBS} td:nth-child(3)")).iter().map(|cell| cell.parse().unwrap()).collect()
    };
    assert!(!tokens(&mut browser).is_sorted());
    browser.click(&format!("{VERBS} th:nth-child(3) button"));
    let falling = tokens(&mut browser);
    assert!(falling.len() == 59 && falling.iter().rev().is_sorted());
    browser.click(&format!("{VERBS} th:nth-child(3) button"));
    assert!(tokens(&mut browser).iter().rev().eq(&falling));

    browser.type_into(&format!("{VERBS} input"), "MELT");
    assert_eq!(browser.texts(&format!("{VERBS} td a")), ["melt"]);
    assert!(browser.texts("blockquote").is_empty());
    browser.click(&format!("{VERBS} td a"));
    browser.until("!viewer.hidden");
    let marked = browser.texts("#viewer mark.v");
    assert!(!marked.is_empty() && marked.iter().all(|verb| verb.to_lowercase().starts_with("melt")));
    assert!(browser.texts("#viewer sub").contains(&"SUBJ".to_owned()));
    assert_eq!(browser.texts("#viewer h2")[..3], ["Valency", "Alternations", "Fillers"]);
    browser.click("#viewer .back");
    browser.until("viewer.hidden");
    assert!(browser.texts("blockquote").is_empty());

    browser.click("[data-table=frame-means] td a");
    browser.until("!viewer.hidden");
    let readings = browser.texts("#viewer blockquote small").join(" ");
    assert!(readings.contains("Gold roles") && readings.contains("Predicted by"));
    browser.click("#viewer th:nth-child(3) button");
    let counts = browser.texts("#viewer td:nth-child(3)");
    assert!(counts.len() > 1 && counts.iter().rev().map(|count| count.parse::<u32>().unwrap()).is_sorted());
    assert_eq!(browser.texts("#viewer th[aria-sort]"), ["Count"]);

    // A role is marked as wrong just where the reading differs from the gold one above it.
    let readings = "[...document.querySelectorAll('#frames .cards blockquote')].map(quote => [quote.querySelector('small').textContent, \
                    quote.innerHTML.split('</small>')[1], quote.querySelectorAll('mark.wrong').length])";
    let readings: Vec<(String, String, usize)> = serde_json::from_value(browser.eval(readings)).unwrap();
    let mut gold = "";
    for (heading, marked, wrong) in &readings {
        if heading.starts_with("Gold") {
            gold = marked;
        } else {
            assert_eq!(
                (heading.contains("All right"), heading.contains("Wrong")),
                (marked == gold, *wrong > 0),
                "{heading}"
            );
        }
    }
    assert!(readings.iter().any(|(.., wrong)| *wrong > 0));

    // On a phone, a frozen column leaves most of the width to the data.
    browser.resize(390, 800);
    browser.open(&sandbox.path(PAGE));
    let frozen =
        "Math.max(...[...document.querySelectorAll('.pinned td:first-child')].map(cell => cell.offsetWidth))";
    assert!(browser.eval(frozen).as_u64().unwrap() <= 125 && smallest_chart_text(&mut browser) >= 11.0);

    // On a phone without JavaScript, nothing sticks out and a verb's link still leads to its sentences.
    browser.call("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    browser.resize(360, 740);
    browser.open(&sandbox.path(PAGE));
    assert!(browser.texts("th button").is_empty());
    assert!(browser.eval("document.documentElement.scrollWidth").as_u64().unwrap() <= 360);
    browser.click(&format!("{VERBS} td a"));
    assert!(!browser.texts("blockquote mark.v").is_empty());
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium and pdflatex"]
fn every_table_of_a_page_that_is_sent_alone_is_saved_and_fits_a_paper() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["run-experiment"]);
    sandbox.write("sent/report.html", sandbox.read(PAGE));
    let mut browser = Browser::start();
    browser.open(&sandbox.path("sent/report.html"));
    browser.eval("document.querySelectorAll('details.more').forEach(more => more.open = true)");
    let count = browser.eval(
        "[...document.querySelectorAll('button.latex')].map((button, at) => button.id = `save-${at}`).length",
    );
    let saved = (0..count.as_u64().unwrap()).map(|at| {
        // Chromium holds back a page that saves more than ten files in a second.
        std::thread::sleep(std::time::Duration::from_millis(120));
        let (name, latex) = browser.save(&format!("#save-{at}"));
        sandbox.write(&name, latex);
        name
    });
    let saved = Vec::from_iter(saved);
    let log = sandbox.typeset(&saved);
    assert!(saved.len() > 25 && !log.contains("Overfull"), "{log}");
    assert!(sandbox.read("frame-findings.tex").contains("The shuffle control"));
    assert!(saved.iter().all(|name| sandbox.read(name).contains("synthetic")));
    browser.has_no_complaints();
}

#[test]
fn profile_writes_a_page_in_which_corpus_text_stays_text() {
    let sandbox = Sandbox::new();
    let sentence = "She/PRP melted/VBD <script>/NN =1+1/NN \\input{x}/NN \u{1b}[31m/NN ./.\n";
    sandbox.write("corpus.txt", format!("The/DT horse/NN raced/VBD ./.\n{sentence}"));
    sandbox.ok(&["profile", "corpus.txt", "--rules=surface", "--report", "norms.html"]);
    let page = sandbox.read("norms.html");
    assert!(page.contains("<mark class=v>melted</mark>") && page.contains("&lt;script&gt;"));
    assert!(
        page.matches("<script>").count() == 1 && !page.contains('\u{1b}') && !page.contains("href=\"tables")
    );
    sandbox.ok(&["profile", "corpus.txt", "--rules=surface", "--report", "norms.html", "--no-sentences"]);
    assert!(!sandbox.read("norms.html").contains("=1+1"));
    assert!(sandbox.fails(&["profile", "--report", "corpus.txt", "corpus.txt"], 2).contains("norms.html"));
}

#[test]
fn profile_predicts_the_classes_of_a_list_that_has_them() {
    let sandbox = Sandbox::new();
    let args = ["profile", "sample:verbs", "--verbs", "builtin", "--report", "norms.html"];
    sandbox.ok(&args);
    let page = sandbox.read("norms.html");
    assert!(page.contains("figure-confusion-norms") && page.contains("The data here is synthetic"));
    sandbox.ok(&[&args[..], &["--by", "genre"]].concat());
    assert!(sandbox.read("norms.html").contains("Not run: predicting the classes"));
}

#[test]
#[ignore = "needs pdflatex"]
fn the_latex_tables_compile_and_the_main_ones_fit_a_page() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["run-experiment"]);
    let tables = outputs(&sandbox).into_iter().filter(|(path, _)| path.ends_with(".tex"));
    let (main, others): (Vec<_>, Vec<_>) =
        tables.partition(|(_, text)| text.starts_with("% The main columns"));
    for name in [
        "accuracy",
        "verb-vectors",
        "valency",
        "alternations",
        "verb-findings",
        "frame-scores",
        "correlations",
    ] {
        let (_, text) = main.iter().find(|(path, _)| *path == format!("tables/{name}.tex")).unwrap();
        let mut headings = text.lines().skip_while(|line| *line != r"\toprule");
        assert!(!headings.nth(1).unwrap().contains('_'), "{name}");
    }
    let inputs = |tables: &[(String, String)]| {
        Vec::from_iter(tables.iter().map(|(path, _)| format!("runs/sample/{path}")))
    };
    let log = sandbox.typeset(&inputs(&main));
    assert!(!log.contains("Overfull"), "{log}");
    sandbox.typeset(&inputs(&others));
}
