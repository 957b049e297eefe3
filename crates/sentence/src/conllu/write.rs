//! Writes sentences as CoNLL-U.

use std::borrow::Cow;
use std::fmt::Write;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::extras::{self, ENGLISH, GENERATOR, KEY, MARKS, ORIGIN, TOKENISED, TREE, WRITTEN_APART};
use crate::{Layer, Marks, Metadata, Origin, Sentence, Tag, Upos, Word};

/// Writes one file of CoNLL-U, from which the corpus crate reads the same sentences again.
///
/// ```
/// use diathesis_sentence::{Layer, Sentence, Tag, WordData, conllu::Writer};
///
/// let mut sentence = Sentence::new(Layer::Tagged);
/// sentence.push(WordData { form: "Go", tag: Tag::Vb, ..WordData::default() });
/// let mut text = String::new();
/// Writer::default().write(&sentence, "a.txt", "news", &mut text);
/// assert_eq!(
///     text,
///     "# global.generator = diathesis\n# newdoc id = a.txt\n# meta::file = a.txt\n# meta::genre = news\n\
///      ## sent_id = 1\n# text = Go\n1\tGo\t_\t_\tVB\t_\t_\t_\t_\t_\n\n"
/// );
/// ```
#[derive(Debug, Clone, Default)]
pub struct Writer {
    sentences: u64,
    /// The file, name and metadata of the last sentence's document.
    document: Option<(String, String, Metadata)>,
    /// For the hash of each document's name, that of the first file to use it.
    owners: FxHashMap<u64, u64>,
}

impl Writer {
    /// Appends a sentence of a file to `out`, which the caller may empty between calls.
    ///
    /// The file and the genre become metadata of the document, unless they are empty or it has such keys.
    pub fn write(&mut self, sentence: &Sentence, file: &str, genre: &str, out: &mut String) {
        if sentence.is_empty() {
            return;
        }
        if self.sentences == 0 {
            comment("", GENERATOR.0, GENERATOR.1, out);
        }
        self.sentences += 1;
        self.write_document(sentence, file, genre, out);
        let id = if sentence.id.is_empty() { &self.sentences.to_string() } else { &sentence.id };
        comment("", "sent_id", id, out);
        for (key, value) in sentence.metadata.iter() {
            let reserved = ["sent_id", "newdoc", "newpar", "meta::", "global.", "diathesis::"];
            let is_reserved =
                key.trim() == "text" || reserved.iter().any(|start| key.trim().starts_with(start));
            comment(if is_reserved { KEY } else { "" }, key, value, out);
        }
        if !sentence.is_english() {
            comment("", ENGLISH, "no", out);
        }
        let roots = sentence.words().filter(|word| word.head().is_none());
        let implied = Origin::of_labels(roots.map(Word::relation)).unwrap_or_default();
        if sentence.origin != implied {
            comment("", ORIGIN, sentence.origin.name(), out);
        }
        match sentence.layer {
            Layer::Raw => comment("", TOKENISED, "no", out),
            Layer::Constituents => {
                let _ = write!(out, "# {TREE} =");
                extras::write_tree(sentence, out);
                out.push('\n');
            }
            Layer::Tagged | Layer::Dependencies => {}
        }
        out.push_str("# text =");
        let mut spaced = true;
        for word in sentence.words() {
            out.extend([if spaced { " " } else { "" }, &cell(word.form())]);
            spaced = !word.marks().contains(Marks::NO_SPACE_AFTER);
        }
        out.push('\n');
        sentence.words().for_each(|word| write_word(word, sentence.layer, out));
        out.push('\n');
    }

    fn write_document(&mut self, sentence: &Sentence, file: &str, genre: &str, out: &mut String) {
        let Sentence { document: name, document_metadata: metadata, .. } = sentence;
        if self.document.as_ref().is_some_and(|last| (&*last.0, &last.1, &last.2) == (file, name, metadata)) {
            return;
        }
        self.document = Some((file.to_owned(), name.clone(), metadata.clone()));
        let id = if name.is_empty() { file } else { name };
        let [id_hash, file_hash] = [id, file].map(|text| FxBuildHasher.hash_one(text));
        // Documents of different files stay apart, also where they have one name.
        if *self.owners.entry(id_hash).or_insert(file_hash) == file_hash {
            comment("", "newdoc id", id, out);
        } else {
            comment("", "newdoc id", &format!("{file}#{name}"), out);
        }
        let added = [("file", file), ("genre", genre)].into_iter();
        let added = added.filter(|(key, value)| !value.is_empty() && metadata.get(key).is_none());
        added.chain(metadata.iter()).for_each(|(key, value)| comment("meta::", key, value, out));
    }
}

fn write_word(word: Word<'_>, layer: Layer, out: &mut String) {
    let (morphology, marks) = (word.morphology(), word.marks());
    let tag = match word.tag() {
        _ if marks.contains(Marks::NOT_ENGLISH) => "",
        // OntoNotes' tag for what has none.
        Tag::Unknown => "XX",
        tag => tag.as_str(),
    };
    let _ = write!(out, "{}", word.index() + 1);
    let upos = morphology.upos.map_or("", Upos::name);
    for text in [word.form(), word.lemma().unwrap_or_default(), upos, tag, morphology.features] {
        out.extend(["\t", &cell(text)]);
    }
    if layer == Layer::Dependencies {
        let _ = write!(out, "\t{}\t{}\t_\t", word.head().map_or(0, |head| head + 1), cell(word.relation()));
    } else {
        out.push_str("\t_\t_\t_\t");
    }
    let is_joined = marks.contains(Marks::NO_SPACE_AFTER);
    let implied = extras::marks((word.tag(), Marks::empty()), morphology.upos, morphology.features, "");
    if marks - WRITTEN_APART == implied {
        out.push_str(if is_joined { "SpaceAfter=No\n" } else { "_\n" });
    } else {
        let names = Vec::from_iter((marks - WRITTEN_APART).iter_names().map(|(name, _)| name)).join(",");
        let names = if names.is_empty() { "NONE" } else { &names };
        out.extend([MARKS, names, if is_joined { "|SpaceAfter=No\n" } else { "\n" }]);
    }
}

fn comment(prefix: &str, key: &str, value: &str, out: &mut String) {
    out.extend(["# ", prefix, one_line(&key.replace('=', "_")).trim(), " = ", one_line(value).trim(), "\n"]);
}

fn cell(text: &str) -> Cow<'_, str> {
    if text.trim_ascii().is_empty() { Cow::Borrowed("_") } else { one_line(text) }
}

fn one_line(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte < b' ') {
        Cow::Owned(text.replace(|letter: char| letter < ' ', " "))
    } else {
        Cow::Borrowed(text)
    }
}
