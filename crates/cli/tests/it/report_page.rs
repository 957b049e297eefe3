//! The page of `--report` and the figure of `--figure`, on a corpus whose counts are known.

mod groups;
mod groups_corpus;
mod keyboard;
mod links;
pub mod phones;
mod reading;
mod senses;
mod tables;

use crate::browser::Browser;
use crate::support::Sandbox;
use crate::usage_tables::{DOUBLE, WITH_TO, document};

const VERBS: &str = "[data-table=profile]";
const MAP: &str = "#figure-verb-map-profile";

/// Made-up verbs, with their tokens and their passives. Every third is too rare for a filter at 50.
fn invented() -> Vec<(String, usize, usize)> {
    let verb = |index: usize| {
        let name = format!("bl{}{}ck", ["a", "i", "o"][index % 3], char::from(b'a' + index as u8 / 3));
        (name, if index.is_multiple_of(3) { 49 } else { 50 }, index * 7 % 45)
    };
    (0..45).map(verb).collect()
}

/// Those verbs, which are always transitive; `give`; `melt`, which alone is ever intransitive; and one token of `be`.
fn sandbox() -> Sandbox {
    let mut sentences = Vec::new();
    for (verb, tokens, passives) in invented() {
        let passive =
            format!("Ice/ice/NOUN/NN/3/nsubj:pass was/be/AUX/VBD/3/aux:pass {verb}ed/{verb}/VERB/VBN/0/root");
        let active =
            format!("She/she/PRON/PRP/2/nsubj {verb}ed/{verb}/VERB/VBD/0/root ice/ice/NOUN/NN/2/obj");
        sentences.extend((0..tokens).map(|token| if token < passives { &passive } else { &active }.clone()));
    }
    let there_is = "There/there/PRON/EX/2/expl is/be/VERB/VBZ/0/root ice/ice/NOUN/NN/2/nsubj";
    let melted = ["Ice/ice/NOUN/NN/2/nsubj melted/melt/VERB/VBD/0/root"; 12];
    let early =
        Vec::from_iter(sentences.iter().map(String::as_str).chain([DOUBLE, DOUBLE, WITH_TO, there_is]));
    let sandbox = Sandbox::new();
    sandbox.write("corpus/a.conllu", document("a", 1890, &[&early[..], &melted].concat()));
    sandbox.write("corpus/b.conllu", document("b", 1990, &[DOUBLE]));
    sandbox
}

/// Runs a command line with `--report`, and opens its page at a fragment.
fn opened(line: &str, fragment: &str) -> (Sandbox, Browser) {
    let sandbox = sandbox();
    sandbox.ok(&Vec::from_iter(line.split(' ').chain(["--report", "page.html"])));
    let mut browser = Browser::start();
    browser.resize(1000, 700);
    browser.open(&sandbox.path(&format!("page.html{fragment}")));
    (sandbox, browser)
}

/// The labels of the chart of valency, without the intervals.
fn valency_labels(browser: &mut Browser) -> Vec<String> {
    let mut texts = browser.texts("#viewer .valency .choice :is(tspan, text:not(:has(tspan)))");
    texts.retain(|text| !text.is_empty() && !text.contains('–'));
    texts
}

fn text(saved: (String, Vec<u8>)) -> (String, String) {
    (saved.0, String::from_utf8(saved.1).unwrap())
}

#[test]
#[ignore = "needs chromium"]
fn the_ten_most_passive_verbs_with_fifty_tokens_can_be_found_and_saved() {
    let (_sandbox, mut browser) = opened("profile corpus", "");
    let scroller = format!("document.querySelector('{VERBS} .scroll')");
    browser.type_into(&format!("{VERBS} input[type=number]"), "50");
    browser.eval(&format!("{scroller}.scrollTop = 200"));
    assert_eq!(browser.eval(&format!("{scroller}.scrollTop")), 200);
    browser.click(&format!("{VERBS} th[data-key=passive_share] button"));
    assert_eq!(browser.eval(&format!("{scroller}.scrollTop")), 0);

    let mut expected = invented();
    expected.retain(|(_, tokens, _)| *tokens >= 50);
    expected.sort_by_key(|(.., passives)| std::cmp::Reverse(*passives));
    let names = Vec::from_iter(expected.iter().map(|(verb, ..)| verb.as_str()));
    assert_eq!(browser.texts(&format!("{VERBS} td a")), names);

    browser.eval(&format!("{scroller}.scrollLeft = 9999"));
    let left = |element: &str| format!("{element}.getBoundingClientRect().left");
    let offset = format!("{} - {}", left(&format!("{scroller}.querySelector('td')")), left(&scroller));
    assert_eq!(browser.eval(&format!("{scroller}.scrollLeft > 100 && Math.abs({offset}) < 2")), true);

    let (name, csv) = text(browser.save(&format!("{VERBS} button.csv")));
    let rows = Vec::from_iter(csv.lines().map(|line| Vec::from_iter(line.split(','))));
    assert!(name == "profile.csv" && rows.iter().all(|row| row.len() == rows[0].len()), "{csv}");
    let passive = rows[0].iter().position(|name| *name == "passive_share").unwrap();
    assert_eq!(Vec::from_iter(rows[1..].iter().map(|row| row[0])), names);
    // The most passive has 44 of 50.
    assert_eq!(rows[1][passive], "0.880");
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium"]
fn a_verbs_page_has_its_own_link_and_sentences_for_each_count() {
    let (_sandbox, mut browser) = opened("sketch corpus --verb give,melt", "#verb/give");
    assert_eq!(browser.texts("h1"), ["give"]);
    assert_eq!(
        valency_labels(&mut browser),
        [
            "NP+NP",
            "object + object",
            "75%",
            "3 of 4, too few",
            "NP+PP",
            "object + preposition",
            "25%",
            "1 of 4, too few"
        ]
    );
    assert_eq!(browser.texts("#viewer .valency mark"), ["She", "gave", "him", "book"]);
    browser.click("#viewer .valency .choice:nth-of-type(2)");
    assert_eq!(browser.texts("#viewer .valency mark"), ["She", "gave", "book", "teacher"]);
    assert_eq!(
        browser.texts("#viewer .alternations h4"),
        ["double object: 3 tokens", "prepositional: 1 token"]
    );
    assert_eq!(browser.texts("#viewer .alternations blockquote").len(), 2);
    browser.click("#viewer .alternations .choice:nth-of-type(2)");
    assert_eq!(browser.texts("#viewer .alternations h4"), ["transitive: 4 tokens"]);
    assert_eq!(browser.texts("#viewer .slot button span"), ["book", "4", "14.0", "teacher", "1", "14.0"]);
    browser.click("#viewer .slot:nth-child(2) button");
    assert_eq!(browser.texts("#viewer .fillers sub"), ["SUBJ", "NP", "PP"]);

    // A stray click does not close it.
    browser.click_at((3.0, 300.0));
    assert_eq!(browser.texts("h1"), ["give"]);
    let (name, svg) = text(browser.save("#viewer .valency button.svg"));
    assert!(name == "valency-give.svg" && svg.contains("xmlns=") && svg.contains("3 of 4"), "{svg}");
    assert!(browser.save("#viewer .valency button.png").1.starts_with(b"\x89PNG"));

    browser.resize(360, 740);
    browser.until("viewer.querySelector('svg').width.baseVal.value < 360 && viewer.scrollWidth <= 360");
    browser.click("#viewer .back");
    browser.until("viewer.hidden");
    assert_eq!(browser.texts("h1"), ["How verbs are used"]);
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium"]
fn back_returns_from_a_verb_to_the_same_place() {
    let (_sandbox, mut browser) = opened("profile corpus", "");
    browser.type_into(&format!("{VERBS} input"), "bl");
    browser.click(&format!("{VERBS} th:first-child button"));
    let link = format!("{VERBS} tr:nth-child(30) a");
    let place = format!(
        "[scrollY, document.querySelector('{VERBS} .scroll').scrollTop, document.querySelector('{VERBS} tbody').textContent]"
    );
    for by_link in [false, true] {
        let at = browser.point_at(&link);
        let (before, verb) = (browser.eval(&place), browser.texts(&link));
        assert!(before[0].as_f64() > Some(0.0) && before[1].as_f64() > Some(0.0));
        browser.click_at(at);
        browser.until("!viewer.hidden");
        assert_eq!(browser.texts("h1"), verb);
        assert_eq!(browser.eval("location.hash"), format!("#verb/{}", verb[0]));
        if by_link {
            browser.click("#viewer .back")
        } else {
            browser.back()
        }
        browser.until("viewer.hidden");
        assert_eq!(browser.eval(&place), before);
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_point_on_the_map_names_its_verb_and_opens_it() {
    let (_sandbox, mut browser) = opened("profile corpus", "");
    let caption = browser.texts(&format!("{MAP} figcaption")).concat();
    assert!(caption.contains("Not on the map: 2 verbs with too few tokens."), "{caption}");
    browser.click(".unmapped summary");
    assert_eq!(browser.texts(".unmapped a"), ["give", "be"]);

    // Points are drawn from left to right, and only melt is on the right.
    let at = browser.point_at(&format!("{MAP} circle:last-of-type"));
    browser.until("document.querySelector('.tip:not([hidden])') !== null");
    assert_eq!(browser.texts(".tip"), ["melt n = 12, intr 100%, pro 0%"]);
    browser.click_at(at);
    browser.until("!viewer.hidden");
    assert_eq!(browser.texts("h1"), ["melt"]);
    browser.back();
    browser.until("viewer.hidden");

    // The invented verbs share one place, so a click offers them all.
    browser.click(&format!("{MAP} circle:nth-last-of-type(2)"));
    let offered = browser.texts(".tip a");
    assert_eq!(offered.len(), invented().len());
    browser.click(".tip a");
    browser.until("!viewer.hidden");
    assert_eq!(browser.texts("h1"), offered[..1]);
    browser.back();
    browser.until("viewer.hidden");
    let (name, svg) = text(browser.save(&format!("{MAP} button.svg")));
    assert!(name == "verb-map-profile.svg" && svg.contains("melt"));
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium"]
fn a_verbs_page_sets_groups_side_by_side() {
    let (_sandbox, mut browser) =
        opened("valency corpus --verb give --grain prepositions --by year", "#verb/give");
    let counts = |browser: &mut Browser| {
        let texts =
            valency_labels(browser).into_iter().filter(|text| text.contains(" of ") || text.contains("NP"));
        Vec::from_iter(texts.map(|text| text.replace(", too few", "")))
    };
    assert_eq!(counts(&mut browser), ["NP+NP", "2 of 3", "1 of 1", "NP+PP(to)", "1 of 3", "0 of 1"]);
    browser.click("#viewer .valency .choice:nth-of-type(2)");
    assert!(browser.texts("#viewer .valency mark").contains(&"teacher".to_owned()));
    browser.click("#viewer fieldset input");
    assert_eq!(counts(&mut browser), ["NP+NP", "1 of 1"]);
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium and pdflatex"]
fn a_page_explains_its_counts_and_gives_its_tables_as_latex() {
    let (sandbox, mut browser) = opened("profile corpus --by year --no-sentences", "");
    assert!(browser.texts("#error ~ ul").concat().contains("the corpus’s own parses"));
    let tables = ["profile", "valency", "alternations", "fillers"].map(|table| {
        let (name, latex) = browser.save(&format!("[data-table={table}] button.latex"));
        sandbox.write(&name, latex);
        name
    });
    let log = sandbox.typeset(&tables);
    assert!(!log.contains("Overfull"), "{log}");
    assert!(sandbox.read("valency.tex").contains("give & 1890 & NP+NP & 2 & 3 & 0.67 & "));

    browser.open(&sandbox.path("page.html#verb/be"));
    assert!(browser.texts("#viewer p").concat().contains("why it is so rare"));
    assert!(
        browser.texts("#viewer h2").contains(&"Valency".to_owned()) && browser.texts("blockquote").is_empty()
    );
    browser.has_no_complaints();
}

#[test]
fn the_notes_of_a_page_follow_its_switches() {
    let sandbox = sandbox();
    let page = |switch: &str| {
        sandbox.ok(&["profile", "corpus", "--verb=give", switch, "--report=page.html"]);
        sandbox.read("page.html")
    };
    let [passive, neither] = ["--bare-participles=passive", "--bare-participles=neither"].map(page);
    assert!(passive.contains("counts as passive") && passive.contains("were counted as passive"));
    assert!(!passive.contains("as neither") && !neither.contains("counted as passive"));
    assert!(neither.contains("counts as neither") && neither.contains("were counted as neither"));
}

#[test]
fn every_counting_command_has_a_page_that_obeys_by_and_where() {
    let sandbox = sandbox();
    for command in ["profile", "valency", "alternations", "arguments", "tuples", "sketch"] {
        let options =
            ["--verb=give", "--by=year", "--where=year=1990", "--columns=verb", "--report=page.html"];
        sandbox.ok(&[&[command, "corpus"], &options[..]].concat());
        let page = sandbox.read("page.html");
        assert!(page.contains(&format!(" · {command}<")) && page.contains("(where year=1990)"), "{command}");
        assert!(page.contains(">1990<td class=t>NP+NP<td>1<td>1<") && !page.contains(">1890<"), "{command}");
    }
}

#[test]
fn a_figure_draws_the_commands_table() {
    let sandbox = sandbox();
    let labels = |line: &str| {
        sandbox.ok(&Vec::from_iter(line.split(' ').chain(["corpus", "--figure", "corpus/figure.svg"])));
        let svg = sandbox.read("corpus/figure.svg");
        Vec::from_iter(svg.lines().filter(|line| !line.starts_with('<'))).join("|")
    };
    assert!(labels("valency --verb give").contains("NP+NP|3|NP+PP|1|75%|25%"));
    assert!(
        labels("valency --verb give,melt").contains("none|NP+NP|NP+PP|give|4|melt|12|0%|100%|75%|0%|25%|0%")
    );
    let dative = labels("alternations --verb give --alternation dative --by year --columns verb");
    assert!(dative.contains("dative|double object|give, 1890|3|give, 1990|1|67%|100%"), "{dative}");
    assert!(labels("sketch --verb give").contains("give NP: book|4"));
    assert!(labels("profile").contains("melt|12"));

    let refusal =
        |command, verb, name| sandbox.fails(&[command, "corpus", "--verb", verb, "--figure", name], 2);
    assert!(refusal("valency", "give", "figure.png").contains("norms.svg"));
    assert!(refusal("tuples", "give", "figure.svg").contains("`tuples` has no figure"));
    assert!(refusal("valency", "fly", "figure.svg").contains("no token to draw"));
    sandbox.write("corpus/drawing.svg", "<svg/>");
    sandbox.ok(&["valency", "corpus", "--verb", "give", "--figure", "corpus/drawing.svg"]);
    assert_eq!(sandbox.read("corpus/drawing.svg.yours"), "<svg/>");
}

#[test]
#[ignore = "needs chromium"]
fn a_verb_with_an_awkward_name_has_a_page_on_which_text_stays_text() {
    let sandbox = Sandbox::new();
    let sentence = "<b>/<b>/NOUN/NN/2/nsubj zoë's\"ed/zoë's\"/VERB/VBD/0/root =1+1/=1+1/NOUN/NN/2/obj";
    sandbox.write("a.conllu", document("a", 1990, &[sentence, DOUBLE]));
    sandbox.ok(&["sketch", "a.conllu", "--report", "page.html"]);
    let mut browser = Browser::start();
    browser.open(&sandbox.path("page.html"));
    let (_, csv) = text(browser.save("[data-table=fillers] button.csv"));
    assert!(csv.contains("\n\"zoë's\"\"\",NP,,object,'=1+1,1,1,14.0\n"), "{csv}");
    browser.click(".verb-links a:nth-child(2)");
    browser.until("!viewer.hidden");
    assert_eq!(browser.texts("h1"), ["zoë's\""]);
    assert_eq!(browser.texts("#viewer .fillers mark"), ["<b>", "zoë's\"ed", "=1+1"]);
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium"]
fn corrected_rates_stand_beside_the_automatic_ones() {
    let sandbox = sandbox();
    sandbox.ok(&["review", "corpus", "--verb", "give", "--output", "sheet.csv"]);
    let sheet = sandbox.read("sheet.csv");
    let (header, rows) = sheet.split_once('\n').unwrap();
    sandbox.write(
        "sheet.csv",
        format!("{header}\n") + &rows.lines().map(|row| format!("{row}NP+PP\n")).collect::<String>(),
    );
    let mut browser = Browser::start();
    for (command, column) in
        [("profile", "intr_corrected"), ("alternations", "corrected"), ("valency", "corrected")]
    {
        let options =
            ["--verb=give,melt", "--checked=sheet.csv", "--report=page.html", "--figure=figure.svg"];
        sandbox.ok(&[&[command, "corpus"], &options[..]].concat());
        assert!(sandbox.read("figure.svg").contains("\ncorrected\n"), "{command}");
        browser.open(&sandbox.path("page.html"));
        assert_eq!(
            browser.texts(&format!("[data-table={command}] th[data-key={column}]")).len(),
            1,
            "{command}"
        );
    }
    browser.open(&sandbox.path("page.html#verb/give"));
    // All four tokens were checked, and all were said to be NP+PP.
    let texts = valency_labels(&mut browser).join("|").replace(", too few", "");
    assert!(
        texts.contains("75%|3 of 4|0%|corrected") && texts.contains("25%|1 of 4|100%|corrected"),
        "{texts}"
    );
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium"]
fn a_page_of_thousands_of_verbs_stays_small_and_keeps_the_sentences_of_the_rarest() {
    let tail = " indeed/indeed/ADV/RB/2/advmod".repeat(25);
    let name = |number: u32| -> String {
        format!("{number:04}").bytes().map(|digit| char::from(digit + 49)).collect()
    };
    let sentence = |verb: String, noun: &str| {
        format!(
            "She/she/PRON/PRP/2/nsubj {verb}ked/{verb}k/VERB/VBD/0/root {noun}/{noun}/NOUN/NN/2/obj{tail}"
        )
    };
    let sentences = (0..5000).flat_map(|number| ["ice", "snow"].map(|noun| sentence(name(number), noun)));
    let (sandbox, sentences) = (Sandbox::new(), Vec::from_iter(sentences));
    sandbox.write("a.conllu", document("a", 1990, &Vec::from_iter(sentences.iter().map(String::as_str))));
    sandbox.ok(&["profile", "a.conllu", "--report", "page.html"]);
    let page = sandbox.read("page.html");
    assert!(page.len() < 10_000_000, "{} bytes", page.len());
    let mut browser = Browser::start();
    browser.open(&sandbox.path(&format!("page.html#verb/{}k", name(4999))));
    assert_eq!(browser.texts("#viewer .fillers mark"), ["She", "ejjjked", "ice"]);
    browser.click(".back");
    browser.until("viewer.hidden");
    browser.type_into("#table-fillers input", "ejjjk");
    assert_eq!(browser.texts("#table-fillers td:nth-child(5)"), ["ice", "snow"]);
    browser.has_no_complaints();
}
