//! The address holds what is shown.

use super::groups_corpus::{DESKTOP, PHONE, opened};

#[test]
#[ignore = "needs chromium"]
fn a_link_opens_at_the_chosen_row_and_groups() {
    let (sandbox, mut browser) = opened("valency corpus --by year", DESKTOP, "#verb/give");
    browser.click("#viewer input[value='2020']");
    browser.click("#viewer .alternations .choice");
    let link = browser.address();
    assert_eq!(link, "#verb/give?group=1890&group=1990&row=dative");
    for (width, height) in [DESKTOP, PHONE] {
        browser.resize(width, height);
        browser.open(&sandbox.path(&format!("page.html{link}")));
        assert!(browser.is_in_sight(".alternations [aria-pressed=true]"), "{width}");
        assert!(browser.is_in_sight(".alternations blockquote"), "{width}");
        assert_eq!(
            browser.texts(".alternations h4"),
            ["double object: 48 tokens", "prepositional: 48 tokens"]
        );
    }
    browser.open(&sandbox.path("page.html#verb/EAT?row=dative"));
    assert_eq!(browser.texts("#viewer .notice"), ["There is no row “dative” for eat in the ticked groups."]);
    for (place, name) in
        [("verb/gives", "verb “gives”"), ("verb/100%", "verb “100%”"), ("frame/Giving", "frame “Giving”")]
    {
        browser.open(&sandbox.path(&format!("page.html#{place}")));
        assert_eq!(browser.texts("#viewer .notice"), [format!("This report has no {name}.")]);
    }
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium"]
fn a_link_opens_at_a_table_with_its_filter_and_order() {
    let (sandbox, mut browser) = opened("profile corpus --by year", DESKTOP, "");
    browser.type_into("#table-valency input", "give");
    browser.type_into("#table-valency input[type=number]", "20");
    browser.click("#table-valency th[data-key=count] button");
    browser.click("#table-valency th[data-key=count] button");
    let link = browser.address();
    assert_eq!(link, "#table-valency?valency.filter=give&valency.least=20&valency.order=count");
    browser.open(&sandbox.path(&format!("page.html{link}")));
    assert!(browser.is_in_sight("#table-valency td"));
    assert_eq!(browser.texts("#table-valency td:nth-child(4)"), ["24", "24", "36", "36"]);

    // A row's link leads to its count, and the contents leave the table as it is.
    browser.click("#table-valency tr:nth-child(2) a");
    browser.until("!viewer.hidden");
    assert_eq!(browser.texts(".valency h4"), ["NP+PP: object + preposition"]);
    browser.click(".back");
    assert_eq!(browser.address(), link);
    browser.click("nav a[href='#methods']");
    browser.until("location.hash.startsWith('#methods?valency.filter=give')");
    assert!(browser.is_in_sight("#methods h2"));
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium"]
fn the_page_works_in_the_frame_of_a_notebook() {
    let (sandbox, mut browser) = opened("profile corpus", DESKTOP, "");
    // The frame's scripts cannot be reached from outside, so one of its own does the steps and reports.
    let steps = "<script>(async () => {
        const until = async (holds) => { while (!holds()) await new Promise((done) => setTimeout(done, 20)); };
        await until(() => !document.documentElement.matches('.loading'));
        document.querySelector('#table-alternations a').click();
        await until(() => !viewer.hidden);
        const name = viewer.querySelector('h1').textContent;
        viewer.querySelector('.back').click();
        await until(() => viewer.hidden);
        parent.postMessage(name, '*');
    })()</script>";
    let page = sandbox.read("page.html").replacen("<head>", "<head><base href=\"about:srcdoc\">", 1) + steps;
    let page = page.replace('&', "&amp;").replace('"', "&quot;");
    let frame = format!("<iframe sandbox=\"allow-scripts\" width=900 height=700 srcdoc=\"{page}\"></iframe>");
    let listener = "<meta charset=utf-8><script>onmessage = ({ data }) => (document.title = data)</script>";
    sandbox.write("notebook.html", format!("{listener}{frame}"));
    browser.open(&sandbox.path("notebook.html"));
    browser.until("document.title === 'give'");
}
