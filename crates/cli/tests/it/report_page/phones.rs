//! The page at 390 pixels.

use super::groups_corpus::{PHONE, opened};
use crate::browser::Browser;

/// The height in pixels of the smallest text in any chart that shows.
pub fn smallest_chart_text(browser: &mut Browser) -> f64 {
    let sizes = "[...document.querySelectorAll('svg text')].filter(text => text.checkVisibility({visibilityProperty: true}))\
                 .map(text => parseFloat(getComputedStyle(text).fontSize) * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b))";
    browser.eval(&format!("Math.min(...{sizes})")).as_f64().unwrap()
}

#[test]
#[ignore = "needs chromium"]
fn a_verbs_numbers_show_and_its_sentences_come_to_the_tapped_row() {
    let (_sandbox, mut browser) = opened("sketch corpus --by year", PHONE, "#verb/give");
    let rights =
        "[...viewer.querySelectorAll('svg text, td')].map(text => text.getBoundingClientRect().right)";
    assert!(browser.eval(&format!("Math.max(viewer.scrollWidth, ...{rights})")).as_f64().unwrap() <= 390.0);
    assert!(smallest_chart_text(&mut browser) >= 11.0);
    for (section, row) in [(".valency", ".choice"), (".fillers", ".slot button")] {
        browser.click(&format!("{section} {row}"));
        assert!(browser.is_in_sight(&format!("{section} {row}")), "{section}");
        assert!(browser.is_in_sight(&format!("{section} blockquote")), "{section}");
        browser.click(&format!("{section} .close"));
        assert!(browser.texts(".raised").is_empty());
    }
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium"]
fn a_wide_chart_stays_legible_and_keeps_its_names_in_sight() {
    let (_sandbox, mut browser) = opened("alternations corpus --by year", PHONE, "");
    assert!(browser.eval("document.documentElement.scrollWidth").as_u64().unwrap() <= 390);
    assert!(smallest_chart_text(&mut browser) >= 11.0);
    browser.point_at("#figure-alternations .chart");
    browser.eval("document.querySelector('#figure-alternations .chart').scrollLeft = 300");
    browser.until("document.querySelector('svg.names') !== null");
    assert_eq!(browser.eval("document.querySelector('svg.names').getBoundingClientRect().left"), 16);
    assert_eq!(browser.texts("svg.names text")[0].trim(), "give, 1890");
    browser.has_no_complaints();
}
