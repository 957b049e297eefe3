//! Filters, and what is saved.

use super::groups_corpus::{DESKTOP, opened};
use super::text;

#[test]
#[ignore = "needs chromium"]
fn a_filter_takes_whole_words_several_verbs_and_a_rows_own_tokens() {
    let (_sandbox, mut browser) = opened("valency corpus --by year", DESKTOP, "");
    let mut check = |typed: &str, least: &str, expected: &[&str]| {
        browser.type_into("#table-valency input", typed);
        browser.type_into("#table-valency input[type=number]", least);
        let cells = browser.texts("#table-valency td:nth-child(-n+3)");
        assert_eq!(Vec::from_iter(cells.chunks(3).map(|row| row.join(" "))), expected, "{typed}");
        browser.texts("#table-valency output").concat()
    };
    check("eat 1890", "0", &["eat 1890 NP", "eat 1890 none"]);
    // The verb has 17 tokens there, but only 5 without an object.
    check("eat 1890", "10", &["eat 1890 NP"]);
    check("*eat* 1990", "0", &["create 1990 NP", "eat 1990 NP"]);
    check("cre year:2020", "0", &["create 2020 NP"]);
    for both in ["give, send 1990 np+np", "NP+NP 1990 give send"] {
        assert!(check(both, "0", &["give 1990 NP+NP", "send 1990 NP+NP"]).contains("Verb: give or send."));
    }
    assert!(check("reate", "0", &[]).contains("No row has “reate”."));
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium"]
fn what_is_saved_is_what_is_shown() {
    let (_sandbox, mut browser) = opened(
        "valency corpus --by year",
        DESKTOP,
        "#table-valency?valency.filter=give+NP%2BNP&valency.order=share",
    );
    let (_, csv) = text(browser.save("#table-valency button.csv"));
    let (name, latex) = text(browser.save("#table-valency button.latex"));
    assert_eq!(name, "valency.tex");
    let rows = ["give,1990,NP+NP,12,48,0.25,", "give,2020,NP+NP,24,48,0.50,", "give,1890,NP+NP,36,48,0.75,"];
    let lines = Vec::from_iter(latex.lines().filter(|line| line.starts_with("give")));
    assert_eq!((csv.lines().count(), lines.len()), (4, 3), "{csv}{latex}");
    for ((row, saved), printed) in rows.into_iter().zip(csv.lines().skip(1)).zip(lines) {
        assert!(saved.starts_with(row) && printed.starts_with(&row.replace(',', " & ")), "{csv}{latex}");
    }
    browser.has_no_complaints();
}
