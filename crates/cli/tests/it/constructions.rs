//! Patterns, `constructions` and pooling.

use diathesis_tuples::valency::Alternation;

use crate::norms::{Row, cells, rows};
use crate::support::Sandbox;
use crate::usage_tables::{DOUBLE, MELTED_ICE, WITH_TO, document};

/// Each verb with its tokens of `NP+NP`, `NP+PP` and `NP`, dealt over ten documents.
fn sandbox() -> Sandbox {
    let (sandbox, mut sentences) = (Sandbox::new(), Vec::new());
    for (verb, counts) in [("gave/give", [30, 10, 20]), ("sent/send", [6, 14, 10]), ("took/take", [0, 4, 56])]
    {
        for (sentence, count) in [DOUBLE, WITH_TO, MELTED_ICE].into_iter().zip(counts) {
            sentences.extend(vec![sentence.replace("gave/give", verb).replace("melted/melt", verb); count]);
        }
    }
    for index in 0..10 {
        let some = Vec::from_iter(sentences.iter().skip(index).step_by(10).map(String::as_str));
        sandbox.write(&format!("corpus/{index}.conllu"), document("a", 1990 + index as u32 % 2, &some));
    }
    sandbox
}

#[track_caller]
pub fn assert_close(row: &Row, columns: &str, expected: &[f64]) {
    for (name, expected) in columns.split(' ').zip(expected) {
        let found: f64 = row[name].parse().unwrap();
        assert!((found - expected).abs() <= 1e-5 * expected.abs(), "{name}: {found} is not {expected}");
    }
}

/// From scipy's `chi2_contingency`, `fisher_exact` and `false_discovery_control`, and statsmodels' `Table2x2`.
#[test]
fn collexemes_are_those_of_scipy() {
    let (sandbox, columns) = (sandbox(), "expected log_odds log_odds_low log_odds_high g2 p q");
    let simple = rows(&sandbox, "constructions corpus --pattern NP+NP");
    assert_eq!(cells(&simple, "verb count n"), "give,30,60 send,6,30 take,0,60");
    assert_close(
        &simple[0],
        columns,
        &[14.4, 2.564949, 1.622424, 3.507475, 38.058912, 1.593826e-9, 2.390738e-9],
    );
    assert_close(&simple[1], columns, &[7.2, -0.239248, -1.196423, 0.717927, 0.339398, 0.640353, 0.640353]);
    assert_close(
        &simple[2],
        columns,
        &[14.4, -4.394902, -7.209532, -1.580272, 44.181878, 3.743933e-10, 1.12318e-9],
    );
    let distinctive = rows(&sandbox, "constructions corpus --pattern NP+NP --against NP+PP(to)");
    assert_eq!(cells(&distinctive, "verb count n"), "give,30,40 take,0,4 send,6,20");
    assert_close(
        &distinctive[0],
        columns,
        &[22.5, 2.11232, 0.976343, 3.248297, 15.74132, 1.918942e-4, 5.756826e-4],
    );
    assert_close(
        &distinctive[1],
        columns,
        &[2.25, -2.595864, -5.56211, 0.370382, 6.958818, 0.032225, 0.032225],
    );
    assert_eq!(cells(&rows(&sandbox, "constructions corpus --pattern NP+NP --verb give"), "share p"), "0.5,");
}

/// With half a token in each cell, 0 of 1 against 36 of 150 would have an odds ratio of 57.25 / 54.75.
#[test]
fn a_verb_without_the_pattern_never_looks_attracted() {
    let sandbox = sandbox();
    sandbox.write("corpus/rare.conllu", document("b", 1990, &[MELTED_ICE]));
    let mut table = rows(&sandbox, "constructions corpus --pattern NP+NP");
    table.retain(|row| row["verb"] == "melt");
    assert_eq!(cells(&table, "count n log_odds log_odds_low log_odds_high"), "0,1,,,");
}

#[test]
fn a_pattern_narrows_any_command() {
    let sandbox = sandbox();
    assert_eq!(
        cells(&rows(&sandbox, "profile corpus --pattern NP+NP|NP+PP"), "verb n"),
        "give,40 send,20 take,4"
    );
    assert_eq!(
        cells(&rows(&sandbox, "valency corpus --pattern NP+PP? --verb send"), "valency count n"),
        "NP+PP,14,24 NP,10,24"
    );
    let tokens = rows(&sandbox, "tuples corpus --verb send --pattern NP+NP --against NP");
    let count = |side: &str| tokens.iter().filter(|row| row["matches"] == side).count();
    assert_eq!([count("pattern"), count("against")], [6, 10]);
    let compared = rows(&sandbox, "compare corpus --by year --verb give --pattern NP+NP --against NP+PP");
    assert_eq!(cells(&compared, "measure count_a n_a count_b n_b"), "pattern,15,20,15,20");
    let error = sandbox.fails(&["valency", "corpus", "--pattern", "NP+PP[prep=to]"], 2);
    assert!(
        error.contains("the keys are preposition,") && error.contains("\n  NP+PP[prep=to]\n        ^"),
        "{error}"
    );
    assert!(sandbox.fails(&["tuples", "corpus", "--pattern", "dative"], 2).contains("dative:double_object"));
}

#[test]
fn a_page_names_the_pattern_that_narrowed_its_counts() {
    let sandbox = sandbox();
    sandbox.ok(&["valency", "corpus", "--pattern", "NP+NP", "--report", "some.html"]);
    assert!(sandbox.read("some.html").contains(", taking only the uses that match NP+NP."));
    // Here the pattern is the rate, and every use counts.
    sandbox.ok(&["constructions", "corpus", "--pattern", "NP+NP", "--report", "all.html"]);
    assert!(!sandbox.read("all.html").contains("taking only the uses"));
}

#[test]
fn the_methods_and_the_page_spell_out_a_named_pattern() {
    let sandbox = sandbox();
    sandbox.write("mine.txt", "two = NP+NP\n");
    let line = "constructions corpus --patterns mine.txt --pattern two --against NP --report a.html --methods -o a.csv";
    let methods = sandbox.ok(&Vec::from_iter(line.split(' '))).0;
    assert!(methods.contains("The pattern `two` (in full, `NP+NP`) was set against `NP`."), "{methods}");
    let page = Vec::from_iter(sandbox.read("a.html").split_whitespace()).join(" ");
    assert!(page.contains("--pattern NP+NP --against NP</code>"));
}

#[test]
fn a_page_says_which_values_it_counted_and_gives_years_without_decimals() {
    let sandbox = sandbox();
    sandbox.ok(&["compare", "corpus", "--by", "year", "--values", "1990,1991", "--report", "two.html"]);
    assert!(sandbox.read("two.html").contains(", counting only the part that is 1990 or 1991."));
    sandbox.ok(&["trend", "corpus", "--over", "year", "--report", "trend.html"]);
    let page = sandbox.read("trend.html");
    assert!(page.contains(r#"data-key="from" data-format="0""#) && !page.contains("1990.000"));
    assert!(!page.contains("counting only the part"));
}

#[test]
fn patterns_have_names_in_a_file_and_in_a_pipeline() {
    let sandbox = sandbox();
    sandbox.write("mine.txt", "# Datives\r\ntwo = NP+NP\r\n\r\neither = \"two | dative:prepositional\"\r\n");
    let table = rows(&sandbox, "constructions corpus --patterns mine.txt --pattern either --verb give,take");
    assert_eq!(cells(&table, "verb count n"), "give,40,60 take,4,60");
    sandbox.write("verbs.txt", "give\ntake\nsend\n");
    sandbox.write(
        "study.toml",
        "verbs = { corpora = [{ path = 'corpus', kind = 'made up' }], list = 'verbs.txt' }\n\
         select.dedupe = false\n\
         patterns.two = 'NP+NP'\n\
         tables.doubles = { command = 'constructions', pattern = 'two' }\n\
         tables.kinds = { command = 'constructions', pattern = 'two', by = 'kind,year:10', pool = 'all' }\n\
         tables.stimuli = { command = 'match', table = 'doubles', split = 'share', on = ['n'], size = 1 }\n\
         tables.known = { command = 'lookup', verb = ['melt'] }\n",
    );
    sandbox.ok(&["run-stage", "tables", "study.toml"]);
    let table = |name: &str, columns| {
        cells(&rows(&sandbox, &format!("inspect tables study.toml --table {name}")), columns)
    };
    assert_eq!(table("doubles", "verb count"), "give,30 send,6 take,0");
    assert_eq!(table("kinds", "kind year verb count n"), "made up,1990,(all),36,150");
    assert_eq!(table("stimuli", "group verb"), "low,take high,give");
    assert_eq!(table("known", "verb"), "melt");
    let changed = sandbox.ok(&["status", "study.toml", "--set", "patterns.two=NP"]).0;
    assert!(!changed.contains("tables: up to date"), "{changed}");
    assert!(sandbox.fails(&["status", "study.toml", "--set", "patterns.two=NP+"], 2).contains("in `two`"));
}

#[test]
fn a_sheet_drawn_by_a_pattern_corrects_its_rate() {
    let sandbox = sandbox();
    let pattern = "--verb give --pattern NP+PP[lemma=teacher]";
    let sheet = rows(&sandbox, &format!("review corpus {pattern} --sample 5"));
    assert_eq!(cells(&sheet[..1], "drawn_from drawn_where"), "10,NP+PP[lemma=teacher]");
    let lines = sheet
        .iter()
        .zip(["ok", "ok", "no", "NP", "ok"])
        .map(|(row, label)| format!("{},give,NP+PP,to,{},{label}\n", row["token"], row["drawn_where"]));
    sandbox.write(
        "sheet.csv",
        format!("token,verb,valency,prepositions,drawn_where,checked\n{}", String::from_iter(lines)),
    );
    // Two of five are wrong, so four of the ten matches are: 6 of the verb's 60 tokens remain.
    let table = rows(&sandbox, &format!("constructions corpus {pattern} --checked sheet.csv"));
    assert_close(&table[0], "count n checked corrected error", &[10.0, 60.0, 5.0, 0.1, 0.4]);
    let line = format!("constructions corpus {pattern} --checked sheet.csv");
    let (_, said) = sandbox.ok(&Vec::from_iter(line.split(' ')));
    assert!(said.contains("the valency or pattern of 40.0% of 5 checked tokens was wrong"), "{said}");
    let other =
        sandbox.fails(&["constructions", "corpus", "--pattern", "NP+PP", "--checked", "sheet.csv"], 1);
    assert!(other.contains("its `no` was said of `NP+PP[lemma=teacher]`"), "{other}");
}

#[test]
fn a_pool_has_one_row_whose_interval_allows_for_verbs() {
    let sandbox = sandbox();
    let pooled = rows(&sandbox, "constructions corpus --pattern NP+NP --pool all");
    assert_eq!(cells(&pooled, "verb count n documents"), "(all),36,150,10");
    // The documents agree, and Wilson's interval for 36 of 150 is 0.18 to 0.31. But the verbs have 0.5, 0.2 and 0.
    let [low, high] = ["share_low", "share_high"].map(|name| pooled[0][name].parse::<f64>().unwrap());
    assert!(low < 0.05 && high > 0.6, "{low} {high}");
    let ends = cells(&pooled, "share share_low share_high");
    assert_eq!(cells(&rows(&sandbox, "valency corpus --pool all")[1..2], "share share_low share_high"), ends);
    let profile = rows(&sandbox, "profile corpus --pool all");
    assert_eq!(cells(&profile, "frame_two_objects frame_two_objects_low frame_two_objects_high"), ends);
    sandbox.write("verbs.csv", "verb,class\ngive,giving\ntake,taking\nsend,giving\n");
    let classes = rows(&sandbox, "alternations corpus --verbs verbs.csv --pool class --alternation dative");
    assert_eq!(cells(&classes, "verb n_first n_second"), "giving,36,24 taking,0,4");
    assert!(sandbox.fails(&["valency", "corpus", "--pool", "class"], 2).contains("a column `class`"));
}

#[test]
fn the_manual_shows_the_patterns_of_the_built_in_alternations() {
    let page = include_str!("../../../../docs/constructions.md");
    for pattern in Alternation::ALL.into_iter().flat_map(Alternation::patterns) {
        assert!(page.contains(&format!(" = {pattern}\n")), "{pattern}");
    }
}
