//! The senses on a verb's page.

use crate::browser::Browser;
use crate::senses::sandbox;

#[test]
#[ignore = "needs chromium"]
fn a_verbs_page_shows_its_senses_and_marks_the_roles_in_their_sentences() {
    let (sandbox, mut browser) = (sandbox(), Browser::start());
    browser.resize(1000, 700);
    for (page, by) in [("all.html", &[][..]), ("senses.html", &["--by", "sense"])] {
        sandbox.ok(&[&["valency", "corpus", "--report", page], by].concat());
        browser.open(&sandbox.path(&format!("{page}#verb/fire?row=Shoot_projectiles")));
        browser.until("document.querySelector('#viewer .senses blockquote') !== null");
        let rows = browser.texts("#viewer .senses .choice");
        assert!(rows.len() == 2 && rows[0].contains("Firing") && rows[0].contains("75%"), "{rows:?}");
        let first = "#viewer .senses blockquote:first-of-type";
        assert_eq!(browser.texts(&format!("{first} mark")), ["The soldier", "fired", "three bullets"]);
        assert_eq!(browser.texts(&format!("{first} sub")), ["Agent", "Projectile"]);
        browser.has_no_complaints();
    }
}
