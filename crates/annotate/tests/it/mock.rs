use std::fs;
use std::path::PathBuf;

use diathesis_annotate::{AnnotateParams, Pool};
use diathesis_assets::Assets;
use diathesis_sentence::{Layer, Sentence, Tag, WordData};
use tempfile::TempDir;

/// Hangs every word on the one before it, and logs its starts and the words that it sees.
const PARSER: &str = r#"
cd "$(dirname "$0")"; set -f; echo $$ >> starts
tab=$(printf '\t'); n=0
row() { n=$((n + 1)); printf '%s\t%s\tlemma\tVERB\tVBD\t_\t%s\tdep\t_\t_\n' $n "$1" $((n - 1)); }
word() { form=$1; echo "$form" >> words; HOOK
  row "$form"; }
while IFS= read -r line; do
  case $line in
    '') echo; n=0 ;;
    *"$tab"*) line=${line#*"$tab"}; word "${line%%"$tab"*}" ;;
    *) for piece in $line; do word "$piece"; done ;;
  esac
done
"#;

pub struct Mock {
    pub folder: TempDir,
    pub params: AnnotateParams,
}

impl Mock {
    /// The usual parser, which runs `hook` with each word in `$form`.
    pub fn with(hook: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let script = folder.path().join("parser.sh");
        fs::write(&script, PARSER.replace("HOOK", hook)).unwrap();
        let params = AnnotateParams {
            command: Some(format!("sh '{}'", script.display())),
            parse_tagged: true,
            streaming: Some(true),
            workers: 2.try_into().ok(),
            ..AnnotateParams::default()
        };
        Self { folder, params }
    }

    pub fn new() -> Self {
        Self::with("")
    }

    /// A parser that prints this whatever it is sent. Spaces stand for tabs.
    pub fn printing(conllu: &str) -> Self {
        let mut mock = Self::new();
        fs::write(mock.path("answer"), conllu.replace(' ', "\t")).unwrap();
        mock.params.command = Some(format!("cat '{}'", mock.path("answer").display()));
        mock
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn pool(&self) -> Pool {
        Pool::with_assets(self.params.clone(), Assets::new(self.path("cache")))
    }

    pub fn log(&self, name: &str) -> Vec<String> {
        fs::read_to_string(self.path(name)).unwrap_or_default().lines().map(String::from).collect()
    }

    pub fn error(&self, sentences: &[Sentence]) -> String {
        self.pool().parse(sentences).unwrap_err().to_string()
    }
}

pub fn sentence(layer: Layer, text: &str) -> Sentence {
    let mut sentence = Sentence::new(layer);
    for word in text.split(' ') {
        let (form, tag) = word.split_once('/').unwrap_or((word, ""));
        sentence.push(WordData { form, tag: Tag::from_penn(tag).unwrap_or_default(), ..WordData::default() });
    }
    sentence
}

pub fn raw(text: &str) -> Sentence {
    sentence(Layer::Raw, text)
}

/// Distinct sentences of one word, each on its own line.
pub fn numbered(range: std::ops::Range<u64>) -> Vec<Sentence> {
    let make = |number| {
        let mut sentence = raw(&format!("w{number}"));
        sentence.place.line = number;
        sentence
    };
    range.map(make).collect()
}

/// `form/TAG>head` for each word, with heads from 1 and 0 for a root.
pub fn show(sentence: &Sentence) -> String {
    let words = sentence.words();
    let words = words.map(|w| format!("{}/{}>{}", w.form(), w.tag().as_str(), w.head().map_or(0, |h| h + 1)));
    words.collect::<Vec<_>>().join(" ")
}
