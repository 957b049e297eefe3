//! Groups and corpora, set against each other.

use super::groups_corpus::{DESKTOP, opened};
use super::text;
use crate::browser::Browser;

const PAIR: &str = "#table-group-comparisons";

fn choose(browser: &mut Browser, menu: usize, group: &str) {
    let menu = format!("document.querySelectorAll('.pair select')[{menu}]");
    browser.eval(&format!("{menu}.value = '{group}'; {menu}.dispatchEvent(new Event('change'))"));
}

#[test]
#[ignore = "needs chromium"]
fn two_chosen_groups_get_the_figures_of_compare() {
    let (sandbox, mut browser) = opened("valency corpus --by year", DESKTOP, "");
    for [a, b] in [["2020", "1990"], ["1890", "1990"], ["1990", "1890"]] {
        choose(&mut browser, 0, a);
        choose(&mut browser, 1, b);
        let (name, saved) = text(browser.save(&format!("{PAIR} button.csv")));
        assert_eq!(name, format!("group-comparisons-{a}-{b}.csv"));
        let columns = "--columns=verb,measure,a,b,difference,difference_low,difference_high,q,n_a,n_b";
        let (printed, _) =
            sandbox.ok(&["compare", "corpus", "--by=year", &format!("--values={a},{b}"), columns]);
        assert_eq!(saved.lines().count(), printed.lines().count());
        for line in printed.lines().skip(1) {
            let expected = Vec::from_iter(line.split(','));
            let found =
                saved.lines().find(|line| line.starts_with(&format!("{},{},", expected[0], expected[1])));
            let mut numbers = found.unwrap().split(',').zip(&expected).skip(2);
            let number = |text: &str| text.trim_start_matches('<').parse::<f64>().unwrap();
            assert!(
                numbers.all(|(ours, theirs)| (number(ours) - number(theirs)).abs() < 0.0051),
                "{line}\n{saved}"
            );
        }
    }
    // The dative bias of give, and its two valencies.
    assert!(browser.texts(&format!("{PAIR} [aria-live] b"))[0].starts_with("3 of "));
    assert_eq!(browser.texts(&format!("{PAIR} th"))[2..4], ["1990", "1890"]);
    browser.type_into(&format!("{PAIR} input"), "give dative");
    let link = browser.address();
    browser.open(&sandbox.path(&format!("page.html{link}")));
    assert_eq!(browser.texts(&format!("{PAIR} td"))[..5], ["give", "dative", "0.25", "0.75", "-0.50"]);
    browser.click(&format!("{PAIR} td a"));
    browser.until("!viewer.hidden");
    assert_eq!(browser.address(), "#verb/give?row=dative&group=1990&group=1890");
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium"]
fn ticked_groups_hold_from_verb_to_verb_and_name_their_bars_and_sentences() {
    let (_sandbox, mut browser) = opened("profile corpus --by year", DESKTOP, "#verb/give");
    browser.click("#viewer input[value='1890']");
    browser.click(".back");
    browser.until("viewer.hidden");
    browser.click(".verb-links a[href='#verb/send']");
    browser.until("!viewer.hidden");
    assert_eq!(browser.texts("h1"), ["send"]);
    assert_eq!(browser.texts(".rates thead th"), ["", "1990", "2020"]);
    let mut labels = browser.texts(".valency .choice:first-of-type text");
    labels.retain(|text| !text.contains('%'));
    assert_eq!(labels[1..], ["1990", "24 of 48", "2020", "24 of 48"]);
    let sources = browser.texts("#viewer blockquote small");
    let is_ticked = |source: &String| {
        ["1990", "2020"].iter().any(|year| source.starts_with(year) && source.contains(&format!("/{year}-")))
    };
    assert!(sources.len() >= 8 && sources.iter().all(is_ticked), "{sources:?}");
    browser.click(".back");
    browser.until("viewer.hidden");
    let spots = browser.eval("document.querySelector('#figure-verb-map-profile').dataset.spots");
    assert!(spots.as_str().unwrap().contains("\"eat (1890)\""), "{spots}");
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium"]
fn a_commands_table_has_a_section_and_two_corpora_are_two_groups() {
    for (line, sides) in [
        ("compare corpus --by year --values 1990,1890 --measure dative", ["1990", "1890"]),
        ("compare corpus/1990 corpus/1890 --measure dative", ["corpus/1990", "corpus/1890"]),
    ] {
        let (_sandbox, mut browser) = opened(line, DESKTOP, "");
        assert!(browser.texts("nav a").contains(&"Differences".to_owned()));
        assert_eq!(browser.texts("#table-compare th")[2..4], sides);
        assert_eq!(browser.texts("#table-compare td")[..5], ["give", "dative", "0.250", "0.750", "-0.500"]);
        assert!(browser.texts("#figure-compare text").iter().any(|text| text.trim() == "give, dative"));
        browser.click("#table-compare td a");
        browser.until("!viewer.hidden");
        assert_eq!(browser.texts(".rates thead th")[1..], [sides[1], sides[0]]);
        assert!(browser.texts(".alternations small b").contains(&sides[0].to_owned()));
        browser.has_no_complaints();
    }
}
