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
