//! The page without a mouse.

use super::groups_corpus::{DESKTOP, opened};
use crate::browser::Browser;

fn focused(browser: &mut Browser) -> String {
    browser.eval("document.activeElement.textContent").as_str().unwrap().to_owned()
}

/// Presses Tab until the focus is on such an element, and gives the number of presses.
fn tab_to(browser: &mut Browser, selector: &str) -> usize {
    let arrives = |_: &usize| {
        browser.press("Tab");
        browser.eval(&format!("document.activeElement.matches(\"{selector}\")")) == true
    };
    (1..100).find(arrives).unwrap()
}

#[test]
#[ignore = "needs chromium"]
fn keys_reach_the_methods_choose_a_row_and_come_back() {
    let (sandbox, mut browser) = opened("profile corpus --by year", DESKTOP, "");
    assert!(tab_to(&mut browser, "a[href='#methods']") < 10);
    browser.press("Enter");
    browser.until("document.activeElement.id === 'methods'");

    // However long a table is, its rows are one stop.
    browser.open(&sandbox.path("page.html#table-profile"));
    assert!(tab_to(&mut browser, "#table-profile td a") < 10);
    browser.press("ArrowDown");
    assert_eq!(focused(&mut browser), "send");
    for by_link in [false, true] {
        browser.press("Enter");
        browser.until("!viewer.hidden");
        tab_to(&mut browser, ".valency .choice:nth-of-type(2)");
        let place = browser.eval("viewer.scrollTop");
        browser.press(" ");
        assert_eq!(browser.texts(".valency h4"), ["NP+PP: object + preposition"]);
        assert_eq!(browser.eval("viewer.scrollTop"), place);
        if by_link {
            browser.eval("viewer.focus()");
            tab_to(&mut browser, ".back");
            browser.press("Enter");
        } else {
            browser.back();
        }
        browser.until("viewer.hidden");
        assert_eq!(focused(&mut browser), "send");
    }
    browser.press("Tab");
    assert_eq!(browser.eval("document.activeElement.closest('#table-profile')"), serde_json::Value::Null);
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium"]
fn back_to_the_report_never_leaves_it() {
    let (_sandbox, mut browser) = opened("profile corpus", DESKTOP, "#verb/give");
    for _ in 0..2 {
        browser.click(".back");
        browser.until("document.getElementById('viewer')?.hidden === true");
        assert_eq!(browser.texts("h1"), ["How verbs are used"]);
        browser.back();
        browser.until("!viewer.hidden");
    }
    browser.type_into("#viewer .search input", "eat");
    browser.press("Enter");
    browser.until("document.title.startsWith('eat')");
    browser.click(".back");
    browser.until("document.getElementById('viewer')?.hidden === true");
    browser.has_no_complaints();
}
