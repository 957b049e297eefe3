//! Reads FrameNet's sentences with the built-in parser, so that the model of roles learns from what it will be given.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use diathesis_parser::english_states;
use diathesis_sentence::Tag;
use diathesis_sentence::lemma::{lemma, standard};

use crate::error::{Result, at, failed};
use crate::files;

/// A state's numbers are stored in 16 bits, as multiples of one over this.
const STEPS: f32 = 1024.0;

/// Turns `sentences.txt` into `states.bin` and `words.tsv`, and `verbs.txt` into `spellings.txt`.
pub(super) fn write(folder: &Path) -> Result<()> {
    let read = |name| fs::read_to_string(folder.join(name)).map_err(at(folder.join(name)));
    let spellings: Vec<_> =
        read("verbs.txt")?.lines().map(|verb| standard(verb.into()).into_owned()).collect();
    files::write(&folder.join("spellings.txt"), spellings.join("\n"))?;

    let spaced = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let sentences: Vec<_> = read("sentences.txt")?.lines().map(spaced).collect();
    let path = folder.join("states.bin");
    let (mut file, mut words) = (BufWriter::new(File::create(&path).map_err(at(&path))?), String::new());
    for some in sentences.chunks(8) {
        let (parses, states) =
            english_states(&Vec::from_iter(some.iter().map(String::as_str))).map_err(failed)?;
        let bytes = states.iter().flat_map(|number| ((number * STEPS).round() as i16).to_le_bytes());
        file.write_all(&Vec::from_iter(bytes)).map_err(at(&path))?;
        for parse in parses {
            for (place, word) in parse.words().enumerate() {
                // Any word may be one of FrameNet's verbs, whatever the parser took it for.
                let tag = Tag::from_penn(word.xpos).filter(|tag| tag.is_verb()).unwrap_or(Tag::Vbn);
                let (form, head) = (word.form, word.head.unwrap_or(place));
                let verb = standard(lemma(form, tag));
                writeln!(words, "{form}\t{}\t{head}\t{}\t{verb}", word.xpos, word.relation)
                    .map_err(failed)?;
            }
            words.push('\n');
        }
    }
    file.flush().map_err(at(&path))?;
    let (unfinished, path) = (folder.join("unfinished"), folder.join("words.tsv"));
    files::write(&unfinished, words)?;
    fs::rename(&unfinished, &path).map_err(at(&path))
}
