use diathesis_annotate::{AnnotateParams, Pool};
use diathesis_assets::Assets;
use diathesis_sentence::{Layer, Origin, Sentence};

use crate::mock::{raw, sentence};

fn pool(cache: &std::path::Path, command: Option<&str>, workers: usize) -> Pool {
    let mut assets = Assets::from_env();
    assets.may_fetch = false;
    assets.model = command.map(|_| assets.native_model("en").unwrap().folder);
    assets.cache = cache.into();
    let (command, workers) = (command.map(String::from), workers.try_into().ok());
    Pool::with_assets(
        AnnotateParams { parse_tagged: true, command, workers, ..AnnotateParams::default() },
        assets,
    )
}

#[test]
fn the_built_in_parser_needs_nothing_and_its_verbs_get_lemmas() {
    let cache = tempfile::tempdir().unwrap();
    for _from_the_cache in [false, true] {
        let parsed = pool(cache.path(), None, 1).parse(&[raw("The mice weren’t fed.")]).unwrap().remove(0);
        let lemmas: Vec<_> = parsed.words().filter_map(|word| word.lemma()).collect();
        assert_eq!((parsed.origin, lemmas.join(" ").as_str()), (Origin::BuiltIn, "the mouse be not feed ."));
    }
}

#[test]
#[ignore = "needs spaCy and en_core_web_sm"]
fn the_fast_parser_gives_what_spacy_gives_and_features_too() {
    let cache = tempfile::tempdir().unwrap();
    let given = [
        raw("The butter wasn’t melted."),
        raw("THE COMPANY OPENED A NEW PLANT"),
        sentence(Layer::Tagged, "He can't open the well-known door ."),
        raw("Zoë\u{a0}paid £5 for them."),
    ];
    let [native, spacy] = [Some("fast"), Some("spacy:en_core_web_sm")]
        .map(|command| pool(cache.path(), command, 1).parse(&given).unwrap());
    for (native, spacy) in native.iter().flat_map(Sentence::words).zip(spacy.iter().flat_map(Sentence::words))
    {
        assert_eq!((native.data(), native.morphology().upos), (spacy.data(), spacy.morphology().upos));
    }
    assert_eq!(native[0].word(4).unwrap().morphology().feature("VerbForm"), Some("Part"));
}

#[test]
#[ignore = "needs DIATHESIS_UD_EWT"]
fn native_parses_of_ewt_do_not_depend_on_order_threads_or_the_cache() {
    let text = std::fs::read_to_string(std::env::var("DIATHESIS_UD_EWT").unwrap()).unwrap();
    let given: Vec<Sentence> =
        text.lines().filter_map(|line| line.strip_prefix("# text = ")).map(raw).collect();
    let [first, second] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let parsed = pool(first.path(), None, 1).parse(&given).unwrap();
    let backwards: Vec<_> = given.iter().rev().cloned().collect();
    assert!(pool(second.path(), None, 3).parse(&backwards).unwrap().iter().rev().eq(&parsed));
    let warm = pool(first.path(), None, 1);
    assert!(warm.parse(&given).unwrap() == parsed);
    assert_eq!(warm.progress().queued, 0);
}
