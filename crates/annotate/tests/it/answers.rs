use diathesis_annotate::{AnnotateParams, Pool};
use diathesis_assets::Assets;
use diathesis_sentence::{Layer, Marks, Morphology, Sentence, Upos, WordData};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::mock::{Mock, numbered, raw, sentence, show};

fn parse(mock: &Mock, sentence: Sentence) -> Sentence {
    mock.pool().parse(&[sentence]).unwrap().remove(0)
}

#[test]
fn text_is_parsed_and_keeps_its_address() {
    let mut given = raw("Ice melted");
    (given.place.line, given.document, given.id) = (7, "d".into(), "s1".into());
    let parsed = parse(&Mock::new(), given.clone());
    assert_eq!(show(&parsed), "Ice/VBD>0 melted/VBD>1");
    assert_eq!((parsed.layer, parsed.place), (Layer::Dependencies, given.place));
    assert_eq!((parsed.document, parsed.id), (given.document, given.id));
}

#[test]
fn no_parser_is_looked_for_when_nothing_needs_one() {
    let given = [Layer::Dependencies, Layer::Constituents].map(|layer| sentence(layer, "a b"));
    let params = AnnotateParams { command: Some("spacy:absent".into()), ..AnnotateParams::default() };
    let pool = Pool::with_assets(params, Assets::new("/nowhere".into()));
    assert_eq!(pool.parse(&given).unwrap(), given);
    assert!(pool.parse(&[raw("a")]).unwrap_err().to_string().contains("the model absent"));
}

#[test]
fn tagged_text_keeps_its_tokens_and_tags() {
    let mock = Mock::new();
    let parsed = parse(&mock, sentence(Layer::Tagged, "It/PRP wasn't/VBD -LRB-/-LRB- sold/VBN x"));
    assert_eq!(show(&parsed), "It/PRP>0 wasn't/VBD>1 -LRB-/-LRB->2 sold/VBN>3 x/VBD>4");
    assert_eq!(mock.log("words"), ["It", "was", "n't", "(", "sold", "x"]);
}

#[test]
fn capitals_are_sent_in_sentence_case_and_restored() {
    let mock = Mock::new();
    let parsed = mock.pool().parse(&[raw("ÉCU FELL I SAID"), raw("The US and EU met")]).unwrap();
    assert_eq!(parsed[0].text(), "ÉCU FELL I SAID");
    assert_eq!(mock.log("words").join(" "), "Écu fell I said The US and EU met");
}

#[test]
fn a_parser_may_split_sentences_and_use_multiword_tokens() {
    let mock = Mock::printing(concat!(
        "\u{feff}#newdoc\r\n1-2 It's _ _ _ _ _ _ _ _\r\n1 It it PRON PRP _ 3 nsubj _ _\r\n",
        "2 's be AUX VBZ _ 3 aux _ _\r\n3 sold sell VERB _ Tense=Past|VerbForm=Part|Voice=Pass 0 root _ _\r\n",
        "3.1 sold _ _ _ _ _ _ _ _\r\n\r\n1 Go go VERB VB _ 0 root _ _\n2 ! ! PUNCT . _ 1 punct _ _",
    ));
    let parsed = parse(&mock, raw("It's sold Go!"));
    assert_eq!(show(&parsed), "It/PRP>3 's/VBZ>3 sold/VBN>0 Go/VB>0 !/.>4");
    let marks = |index| parsed.word(index).unwrap().marks();
    assert_eq!(
        [marks(0), marks(1), marks(2)],
        [Marks::NO_SPACE_AFTER, Marks::AUX, Marks::VERB | Marks::PASSIVE]
    );
}

#[test]
fn a_parser_that_answers_only_at_the_end_works_with_or_without_being_declared() {
    for streaming in [Some(false), None] {
        let mut mock = Mock::new();
        let command = mock.params.command.take().unwrap();
        mock.params.command = Some(format!("all=$(cat); printf '%s\\n' \"$all\" | {command}"));
        (mock.params.streaming, mock.params.timeout) = (streaming, 8.try_into().ok());
        let pool = mock.pool();
        assert_eq!(show(&pool.parse(&numbered(0..3)).unwrap()[2]), "w2/VBD>0");
        assert_eq!(show(&pool.parse(&numbered(3..5)).unwrap()[1]), "w4/VBD>0");
        assert_eq!(mock.log("starts").len(), 2);
    }
}

#[test]
fn a_streaming_parser_is_started_once_without_being_declared() {
    let mut mock = Mock::new();
    mock.params.streaming = None;
    let pool = mock.pool();
    (0..3).for_each(|call| drop(pool.parse(&numbered(call..call + 1)).unwrap()));
    assert_eq!(mock.log("starts").len(), 1);
}

#[test]
fn a_batch_larger_than_a_pipe_does_not_block() {
    let given: Vec<_> = (0..40).map(|number| raw(&format!("{number}{}", "x".repeat(8000)))).collect();
    assert_eq!(Mock::new().pool().parse(&given).unwrap()[39].text(), given[39].text());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_tokens_come_back_unchanged(forms in prop::collection::vec("[aAİß#_ \t\n\u{a0}]{0,3}('s|N'T)?", 1..6)) {
        let mut given = Sentence::new(Layer::Tagged);
        forms.iter().for_each(|form| given.push(WordData { form, ..WordData::default() }));
        let parsed = parse(&Mock::new(), given);
        prop_assert_eq!(parsed.words().map(|word| word.form()).collect::<Vec<_>>(), forms);
        prop_assert!(parsed.words().all(|word| word.head() == word.index().checked_sub(1)));
    }

    #[test]
    fn any_output_gives_an_error_or_the_same_letters(
        output in "((1|1|2|1-2) (a|b|ab|ab|) _ _ _ _ [0012_] dep _ _\n\n?){0,4}"
    ) {
        if let Ok(parsed) = Mock::printing(&output).pool().parse(&[raw("ab")]) {
            prop_assert!(parsed[0].text().replace(' ', "") == "ab");
            prop_assert!(parsed[0].words().any(|word| word.head().is_none()));
        }
    }
}

#[test]
fn metadata_and_morphology_are_kept() {
    let mock = Mock::printing("1 sold sell VERB VBD Tense=Past 0 root _ _\n\n");
    let check = |mut given: Sentence, upos, features| {
        given.metadata.insert("speaker", "A");
        given.document_metadata.insert("year", "1961");
        let parsed = parse(&mock, given.clone());
        assert_eq!(parsed.word(0).unwrap().morphology(), Morphology::new(upos, features));
        assert_eq!((parsed.metadata, parsed.document_metadata), (given.metadata, given.document_metadata));
    };
    check(raw("sold"), Some(Upos::Verb), "Tense=Past");
    check(sentence(Layer::Tagged, "sold/VBD"), Some(Upos::Verb), "Tense=Past");
    check(sentence(Layer::Tagged, "sold/VBN"), Some(Upos::Verb), "");
    check(sentence(Layer::Tagged, "sold/JJ"), None, "");
    let mut given = Sentence::new(Layer::Tagged);
    given.push(WordData {
        form: "sold",
        morphology: Morphology::new(Some(Upos::Aux), "A=B"),
        ..WordData::default()
    });
    check(given, Some(Upos::Aux), "A=B");
}

#[test]
fn apostrophes_are_sent_straight_and_restored() {
    let mock = Mock::new();
    let given = [raw("‘He’s gone,’ theyʼd say"), sentence(Layer::Tagged, "It ’s ‘ wasn’t ’")];
    let parsed = mock.pool().parse(&given).unwrap();
    assert_eq!([parsed[0].text(), parsed[1].text()], [given[0].text(), given[1].text()]);
    assert_eq!(mock.log("words").join(" "), "It 's ‘ was n't ’ ‘He's gone,’ they'd say");
}

#[test]
fn colloquial_spellings_are_sent_in_full_and_restored() {
    let mock = Mock::new();
    let given = [raw("Gimme it, I dunno. We wanna be makin’ tea"), raw("‘Goin’ to the cabin’")];
    let parsed = mock.pool().parse(&given).unwrap();
    assert_eq!(parsed[0].text(), "Gim me it, I du n no. We wan na be makin’ tea");
    assert_eq!(parsed[1].text(), given[1].text());
    let sent = mock.log("words").join(" ");
    assert!(sent.contains("Give me it, I do n't know. We want to be making tea"), "{sent}");
    assert!(sent.contains("‘Going to the cabin’"), "{sent}");
}
