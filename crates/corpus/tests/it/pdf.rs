//! PDF: paragraphs across lines, columns and pages, without the furniture.

use crate::support::{check, check_refused, read};

/// A PDF of letter-sized pages with these contents. It has no index of its objects, which readers rebuild.
fn pdf(pages: &[String]) -> String {
    let resources = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >> >> >>";
    let kids = String::from_iter((0..pages.len()).map(|page| format!("{} 0 R ", 3 + 2 * page)));
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} >>", pages.len()),
    ];
    for content in pages {
        let number = objects.len() + 2;
        objects.push(format!("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources {resources} /Contents {number} 0 R >>"));
        objects.push(format!("<< /Length {} >>\nstream\n{content}\nendstream", content.len()));
    }
    let numbered =
        objects.iter().zip(1..).map(|(object, number)| format!("{number} 0 obj\n{object}\nendobj\n"));
    format!("%PDF-1.4\n{}trailer\n<< /Root 1 0 R >>\n%%EOF\n", String::from_iter(numbered))
}

/// Lines of type in a size, the first of which starts so far from the left and the foot.
fn text(size: u32, x: u32, y: u32, lines: &[&str]) -> String {
    let shown = String::from_iter(lines.iter().map(|line| format!("({line}) Tj T* ")));
    format!("BT /F {size} Tf {} TL {x} {y} Td {shown}ET\n", size + 2)
}

const PICTURE: &str = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x\nEI Q\n";

#[test]
fn a_sentence_runs_on_past_a_footnote_a_page_number_and_a_running_head() {
    let furniture = |number: &str| text(10, 72, 750, &["The Gift Was Given"]) + &text(10, 300, 40, &[number]);
    let first = text(14, 72, 700, &["My Summer"])
        + &text(10, 72, 680, &["In the long summer all the ice mel-", "ted in the sun. My aunt then gave"])
        + &text(8, 72, 90, &["1 The editor broke the rule."]);
    let second = text(10, 72, 700, &["Margaret a kite with a long tail."]);
    let file = pdf(&[furniture("1") + &first, furniture("- 2 -") + &second]);
    check(
        &file,
        &[
            "1 My Summer",
            "1 In the long summer all the ice melted in the sun.",
            "1 My aunt then gave Margaret a kite with a long tail.",
        ],
    );
    assert_eq!(read(&file).problems().iter().filter(|(code, _)| *code == "left-out").count(), 5);
}

#[test]
fn columns_are_read_one_after_the_other_however_they_are_drawn() {
    let (left, right) =
        (["My aunt gave me a", "kite with a tail and"], ["then she gave the", "bicycle to my brother."]);
    let by_column = text(10, 72, 600, &left) + &text(10, 320, 600, &right);
    let row = |row: usize, y| text(10, 72, y, &[left[row]]) + &text(10, 320, y, &[right[row]]);
    for page in [by_column, row(0, 600) + &row(1, 588)] {
        check(
            pdf(&[page]),
            &["1 My aunt gave me a kite with a tail and then she gave the bicycle to my brother."],
        );
    }
}

#[test]
fn text_that_every_page_has_is_no_running_head() {
    let page = text(10, 72, 720, &["She gave me a kite."]);
    check(pdf(&[page.clone(), page]), &["1 She gave me a kite.", "2 She gave me a kite."]);
}

#[test]
fn a_scan_is_refused_and_a_scanned_page_is_told() {
    let (stamp, page) = (text(8, 72, 20, &["Copied by the library"]), text(10, 72, 600, &["It sank."]));
    check_refused(pdf(&[PICTURE.to_owned() + &stamp]), "scanned PDF");
    let mixed = read(pdf(&[page.clone(), PICTURE.to_owned(), page.clone()]));
    assert_eq!((mixed.texts().len(), mixed.problems()), (2, vec![("unread-page", 2)]));
    check_refused(&pdf(&[page])[..300], "cut short");
}
