//! `cargo xtask fixtures`: the sample corpus that the binary embeds.

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::files::{self, Files};
use crate::synthetic::{Format, Generator, Link, Vocabulary, framenet};

/// The seed of the sample.
pub const SEED: u64 = 1;

const GENRES: [&str; 3] = ["fiction", "letters", "news"];

/// Folder, format, documents in each genre, and sentences in each document.
const CORPORA: [(&str, Format, usize, usize); 2] =
    [("treebank", Format::Brackets, 8, 120), ("ud", Format::Conllu, 2, 70)];

const README: &str = "\
This data is synthetic. `cargo xtask fixtures` writes it from a seeded generator, so do not edit it.
Its rates are planted, and say nothing about English.

verbs/         sentences for the 59 verbs: different ones in each of two formats, all with their parses
framenet/      eight made-up frames, as FrameNet 1.7 lexical-unit files; the less uniform, the harder to label
frames.conllu  the parses of the frames' sentences
";

/// The folder of the committed sample.
pub fn folder() -> PathBuf {
    files::checkout().join("fixtures/sample")
}

/// Every file of the sample.
pub fn sample() -> Files {
    let mut texts = vec![("README".to_owned(), README.to_owned())];
    let mut generator = Generator::new(SEED, "sample", Vocabulary::Fixed);
    for (corpus, format, documents, sentences) in CORPORA {
        let mut categories = String::new();
        for (genre, number) in
            GENRES.iter().flat_map(|genre| (1..=documents).map(move |number| (genre, number)))
        {
            let name = format!("{genre}{number}");
            let file = format!("{name}.{}", format.extension());
            categories.push_str(&format!("{file} {genre}\n"));
            texts.push((
                format!("verbs/{corpus}/{file}"),
                format.render(&name, &generator.sentences(sentences)),
            ));
        }
        texts.push((format!("verbs/{corpus}/cats.txt"), categories));
    }
    let (units, parses) = framenet(SEED, Link::Planted);
    texts.extend(units.into_iter().map(|(name, text)| (format!("framenet/lu/{name}"), text)));
    texts.push(("frames.conllu".to_owned(), parses));
    texts.into_iter().map(|(path, text)| (path.into(), text.into_bytes())).collect()
}

/// Replaces the contents of `folder` with the sample.
pub(crate) fn write(folder: &Path) -> Result<()> {
    let sample = sample();
    files::remove(folder)?;
    sample.iter().try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))?;
    let bytes: usize = sample.values().map(Vec::len).sum();
    println!("wrote {} files, {bytes} bytes, to {}", sample.len(), folder.display());
    Ok(())
}
