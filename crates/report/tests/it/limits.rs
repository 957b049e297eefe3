use diathesis_report::{Provenance, ReportParams, single_page};

use crate::support::profile;

fn page(verbs: usize) -> String {
    let verbs: Vec<_> = (0..verbs).map(|number| format!("verb{number}")).collect();
    let results = profile(&verbs, "unaccusative", &"a very long sentence ".repeat(40));
    single_page(results, &Provenance::default(), &ReportParams::default()).unwrap()
}

#[test]
fn five_thousand_verbs_with_long_sentences_fit_in_ten_megabytes() {
    let page = page(5_000);
    assert!(page.len() < 10_000_000, "{} bytes", page.len());
    assert_eq!(page.matches("<blockquote>").count(), 2 * 5_000);
}

#[test]
fn a_longer_list_keeps_its_most_frequent_verbs_and_says_so() {
    let page = page(6_001);
    assert!(page.len() < 10_000_000, "{} bytes", page.len());
    assert!(page.contains("Of 6,001 rows, the page holds the 6,000 most frequent."));
    assert!(page.contains(">verb6000</a>") && !page.contains(">verb0</a>"));
}

#[test]
fn no_verbs_give_a_page_without_charts() {
    assert!(!page(0).contains("<svg"));
}
