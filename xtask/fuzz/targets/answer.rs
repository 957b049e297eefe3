//! What a parser process prints. The reader is private to its crate, so its modules are compiled in here.
#![no_main]

#[path = "../../../crates/annotate/src/answer.rs"]
#[expect(dead_code)]
mod answer;
#[path = "../../../crates/annotate/src/contractions.rs"]
mod contractions;
#[path = "../../../crates/annotate/src/error.rs"]
#[expect(dead_code)]
mod error;
#[path = "../../../crates/annotate/src/rebuild.rs"]
mod rebuild;
#[path = "../../../crates/annotate/src/request.rs"]
#[expect(dead_code)]
mod request;

use diathesis_sentence::{Layer, Sentence, WordData};

/// The first line is the sentence that was sent, and the rest is the answer.
fn read(text: &str, layer: Layer) {
    let mut lines = text.split_inclusive('\n');
    let mut sentence = Sentence::new(layer);
    for form in lines.next().unwrap_or_default().split_ascii_whitespace() {
        sentence.push(WordData { form, ..WordData::default() });
    }
    let request = request::Request::new(&sentence);
    if request.text.is_empty() {
        return;
    }
    let mut reader = answer::Reader::new(&request);
    if let Some(Ok(answer)) = lines.find_map(|line| reader.line(line).transpose()) {
        diathesis_fuzz::assert_sound(&rebuild::rebuild(
            &sentence,
            &request,
            &answer::rows(&answer),
            None,
            "en",
        ));
    }
}

libfuzzer_sys::fuzz_target!(|bytes| {
    for layer in [Layer::Raw, Layer::Tagged] {
        read(&String::from_utf8_lossy(bytes), layer);
    }
});
