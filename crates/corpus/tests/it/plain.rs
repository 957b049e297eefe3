//! Sentences in plain text.

use crate::support::read;

const SENTENCES: [&str; 4] = [
    "Mr. Smith of the U.S. Navy melted the butter that he had bought on Jan. 3 from J. Brown.",
    "\"Did it melt?\" she asked him, and then she went to see it for herself in the pan.",
    "It had cost $3.50, as most things do in the U.S.",
    "The rest of it was left out in the sun for the whole of that long afternoon.",
];

fn wrap(text: &str, width: usize) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}

#[test]
fn every_layout_gives_the_same_sentences() {
    let paragraph = SENTENCES.join(" ");
    for text in [SENTENCES.join("\n"), wrap(&paragraph, 72), wrap(&paragraph, 40), paragraph] {
        assert_eq!(read(&text).texts(), SENTENCES, "{text}");
        assert_eq!(read([text.as_str(); 30].join("\n\n")).texts(), SENTENCES.repeat(30), "{text}");
    }
}

#[test]
fn lines_without_stops_are_sentences() {
    assert_eq!(read("Ice melted .\n\nDogs barked .\n").texts(), ["Ice melted .", "Dogs barked ."]);
    assert_eq!(read("the ice melted\nthe horse raced\n").texts(), ["the ice melted", "the horse raced"]);
    assert_eq!(
        read("it melted . . . so it goes . we left").texts(),
        ["it melted . . .", "so it goes .", "we left"]
    );
}

#[test]
fn a_headline_is_a_sentence_and_entities_are_decoded() {
    let text =
        "ACME &lt;ACM> RAISES ITS PRICES AGAIN\n  Acme said that it had raised the\n  price of butter.\n";
    assert_eq!(
        read(text).texts(),
        ["ACME <ACM> RAISES ITS PRICES AGAIN", "Acme said that it had raised the price of butter."]
    );
}

#[test]
fn a_book_on_one_line_is_read_in_chunks() {
    let read = read("The ice melted here. ".repeat(150_000));
    assert_eq!(read.sentences.len(), 150_000);
    let expected = |(index, sentence): (usize, &diathesis_sentence::Sentence)| {
        (sentence.place.line, sentence.place.column, sentence.len()) == (1, 21 * index as u64, 4)
    };
    assert!(read.sentences.iter().enumerate().all(expected));
}

#[test]
fn ligatures_and_soft_hyphens_are_undone() {
    let read = read(
        "O\u{fb00} \u{fb01}ve \u{fb02}at o\u{fb03}ce ba\u{fb04}es \u{ad} \u{fb05}ood \u{fb06}ill, mel\u{ad}ted and fro\u{ad}\nzen.\n",
    );
    assert_eq!(read.texts(), ["Off five flat office baffles stood still, melted and frozen."]);
    assert_eq!(read.problems(), []);
}

#[test]
fn words_broken_at_a_line_end_are_rejoined_and_reported() {
    let read = read(
        "The butter slowly mel-\nted in the pan of a well-\nknown and rather self-\nish cook of the pre-\nand post-war years.\n",
    );
    assert_eq!(
        read.texts(),
        [
            "The butter slowly melted in the pan of a well-known and rather selfish cook of the pre- and post-war years."
        ]
    );
    assert_eq!(read.problems(), [("hyphen", 1), ("hyphen", 2), ("hyphen", 3)]);
}

#[test]
fn a_dash_hides_no_stop_and_italics_hide_no_word() {
    let read = read(
        "They danced.--Then, \"Go!\"—he said;--and left--fast. It was _broken_. _She painted_ my_door ____ blue.",
    );
    assert_eq!(
        read.texts(),
        [
            "They danced.",
            "Then, \"Go!\" he said; and left--fast.",
            "It was broken.",
            "She painted my_door ____ blue."
        ]
    );
}

/// The text is cut where it has ` | `, and nowhere else.
#[track_caller]
fn check_cuts(marked: &str) {
    assert_eq!(read(marked.replace(" | ", " ")).texts().join(" | "), marked);
}

#[test]
fn a_quotation_stays_with_the_words_that_say_who_spoke() {
    for marked in [
        "\"Is it far?\" Jo asked. | \"No!\" I said, and left.",
        "“Who rows?” Mrs. Reed asked him quietly. | ‘Go!’ Old Al cried.",
        "\"Is it far?\" Jo asked, \"or near?\"",
        "\"It sank.\" Jo said. | \"Why?\" She asked.",
        "\"Is it far?\" | Jo opened the map.",
        "\"Is it far?\" | Jo said nothing.",
        "\"Is it far?\" | He said that it was.",
        "\"Is it far?\" | Jo answered, \"Very.\"",
        "\"It sank.\" | Jo asked him to row.",
    ] {
        check_cuts(marked);
    }
}

#[test]
fn marks_that_stand_alone_hide_no_end() {
    for marked in [
        "We won!! 😂 | They lost. :) | It rained 🌧 | We left.",
        "It sank. | - We swam. | $5 was lost. | @al knew.",
        "it sank . | \" swim , \" she said . | we ran. | did it? | no.",
        "1. It sank. | 2. We swam.",
    ] {
        check_cuts(marked);
    }
}

#[test]
fn a_stop_may_lack_its_space() {
    assert_eq!(
        read("it sank.we ran.Did it?nobody saw.I did.").texts(),
        ["it sank.", "we ran.", "Did it?", "nobody saw.", "I did."]
    );
    assert_eq!(read("We met Mr.Reed there.").texts(), ["We met Mr. Reed there."]);
    check_cuts(
        "A Ph.D. at example.org, e.g. in the U.S.A. or www.example.fi, sent notes.txt to al@example.it for 3.5 days.",
    );
}

#[test]
fn note_marks_are_no_words() {
    for mark in ["[1]", "[12][13]", " [1, 2]", "[a]", "[citation needed]", "[note 3]", "[4]:12", "¹²", "12"]
    {
        let read = read(format!("The dam fell.{mark} We left it,{mark} and ran.{mark}"));
        assert_eq!(read.texts(), ["The dam fell.", "We left it, and ran."], "{mark}");
        assert_eq!(read.problems()[0], ("left-out", 1));
    }
    check_cuts("As shown in [3], [t]he 5 km² of fig.2 [sic] cost 3.50 in all.");
}

#[test]
fn a_sentence_runs_over_a_page_break() {
    let page = "The boat sank in the lake that night, and after a long\nsearch by the whole of the village they finally gave";
    for between in [
        "\n\nN\n\nLake Tales\n\n",
        "\n\n- N -\n\n",
        "\nPage N of 9\n\u{c}Lake Tales\n",
        "\n\n\u{c}N     LAKE TALES\n\n",
        "\n\nLake Tales   N\n\n",
        "\n\n\u{c}",
        "\nLake Tales\nN\n\n\u{c}",
        "\nLake Tales\n\u{c}",
    ] {
        let [first, second] = ["7", "8"].map(|number| between.replace('N', number));
        let read = read(format!("{page}{first}the owner a new one. {page}{second}Jo a net.\n"));
        let whole = |end| format!("{} {end}", page.replace('\n', " "));
        assert_eq!(read.texts(), [whole("the owner a new one."), whole("Jo a net.")], "{between:?}");
    }
    let chapters = "Chapter 1\n\nIt sank in the lake.\n\nChapter 2\n\nWe swam to the shore.\n";
    assert_eq!(read(chapters).sentences.len(), 4);
}

#[test]
fn a_refrain_is_no_running_head() {
    let stanza = "The boat went down.\nWe swam to the shore.\nWe dried our coats.\nWe lit a fire.";
    let ending = format!("{stanza}\nAnd the wind blew on\n\n");
    let apart = format!("{stanza}\n\nAnd the wind blew on\n\n").repeat(2);
    for page in [ending, apart] {
        let poem = format!("{page}\u{c}").repeat(3);
        let refrains = read(&poem).texts().iter().filter(|text| text.contains("blew")).count();
        assert_eq!(refrains, poem.matches("blew").count(), "{poem}");
    }
}

/// Each paragraph of the treebank is put on a line. A sentence is right if it starts and ends where the treebank's does.
#[test]
#[ignore = "needs DIATHESIS_UD_EWT"]
fn the_manual_has_the_score_of_splitting_ewt() {
    let treebank = std::fs::read_to_string(std::env::var("DIATHESIS_UD_EWT").unwrap()).unwrap();
    let (mut paragraphs, mut gold) = (Vec::<String>::new(), Vec::new());
    for line in treebank.lines() {
        paragraphs.extend(line.starts_with("# newpar").then(String::new));
        if let Some(sentence) = line.strip_prefix("# text = ") {
            gold.push((2 * paragraphs.len() as u64 - 1, paragraphs.last().unwrap().len() as u64));
            paragraphs.last_mut().unwrap().extend([sentence, " "]);
        }
    }
    let sentences = read(paragraphs.join("\n\n")).sentences;
    let found = Vec::from_iter(sentences.iter().map(|sentence| (sentence.place.line, sentence.place.column)));
    let share = |some: &[(u64, u64)], all: &[(u64, u64)]| {
        let ends = || some.iter().filter(|(_, column)| *column > 0);
        100.0 * ends().filter(|end| all.contains(end)).count() as f64 / ends().count() as f64
    };
    let right = gold.windows(2).filter(|pair| found.windows(2).any(|other| other == *pair)).count();
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/corpora.md")).unwrap();
    let figures = format!(
        "{:.1}% of the cuts are right, {:.1}% of the treebank's are found, and {:.1}% of its sentences come out whole",
        share(&found, &gold),
        share(&gold, &found),
        100.0 * right as f64 / (gold.len() - 1) as f64
    );
    assert!(manual.replace('\n', " ").contains(&figures), "{figures}");
}
