use std::process::Command;

use diathesis_annotate::{AnnotateParams, Pool, Spacy};
use diathesis_sentence::{Layer, Sentence};

use crate::mock::{raw, sentence};

fn on_path() -> Result<Spacy, String> {
    let script = "import sys; from importlib.metadata import version as v\n\
                  print(sys.executable, v('spacy'), v('en_core_web_sm'), sep='\\n')";
    let output = Command::new("python3").args(["-c", script]).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let [python, version, model] = text.lines().collect::<Vec<_>>()[..] else {
        return Err("python3 on PATH has no spaCy".into());
    };
    let (python, version, model_version) = (python.into(), version.into(), model.into());
    Ok(Spacy { python, version, model: "en_core_web_sm".into(), model_version })
}

fn relations(sentence: &Sentence) -> String {
    sentence.words().map(|word| word.relation()).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs spaCy and en_core_web_sm in python3 on PATH"]
fn real_spacy_parses_text_and_tokens() {
    let cache = tempfile::tempdir().unwrap();
    let params = AnnotateParams { parse_tagged: true, ..AnnotateParams::default() };
    let given = [
        raw("The butter wasn't melted."),
        raw("THE COMPANY OPENED A NEW PLANT"),
        sentence(Layer::Tagged, "She left . He can't open the well-known door ."),
        raw("# Zoë\u{a0}paid _ £5"),
    ];
    let parsed = Pool::new(params, cache.path().into(), on_path).parse(&given).unwrap();
    assert_eq!(relations(&parsed[0]), "det nsubjpass auxpass neg ROOT punct");
    assert_eq!(parsed[0].word(4).unwrap().lemma(), Some("melt"));
    assert_eq!(relations(&parsed[1]), "det nsubj ROOT det amod dobj");
    assert_eq!(parsed[2].text(), given[2].text());
    assert_eq!(parsed[2].words().filter(|word| word.head().is_none()).count(), 1);
    assert_eq!(parsed[3].text(), "# Zoë paid _ £ 5");
}
