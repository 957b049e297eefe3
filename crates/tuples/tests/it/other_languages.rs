//! Treebanks that are not English. Expected tuples are worked out by hand.

use diathesis_sentence::{Layer, Marks, Morphology, Sentence, Upos, WordData, tagset};
use diathesis_tuples::valency::{Rules, each_use};

use crate::verbs::check;

/// Words are `form/lemma/UPOS/FEATS/head/relation`.
fn foreign(text: &str) -> Sentence {
    let mut sentence = Sentence::new(Layer::Dependencies);
    for word in text.split_whitespace() {
        let [form, lemma, upos, features, head, relation] =
            word.split('/').collect::<Vec<_>>().try_into().unwrap();
        let tag = tagset::universal(form, upos, features).unwrap();
        let head = head.parse::<u32>().unwrap().checked_sub(1);
        let morphology = Morphology::new(Upos::from_name(upos), features);
        sentence.push(WordData { form, lemma, relation, tag, marks: Marks::NOT_ENGLISH, head, morphology });
    }
    sentence
}

#[test]
fn only_the_universal_columns_are_read() {
    for (text, expected) in [
        ("hat/haben/AUX/_/2/aux gelacht/lachen/VERB/VerbForm=Part/0/root", "lachen active"),
        ("wird/werden/AUX/_/2/aux:pass gebaut/bauen/VERB/VerbForm=Part/0/root", "bauen passive"),
        ("se/se/PRON/_/2/expl:pass vende/vender/VERB/_/0/root", "vender passive"),
        ("читавший/читать/VERB/VerbForm=Part|Voice=Act/0/root", "читать active"),
        ("geldiğini/gel/VERB/Person[psor]=3|VerbForm=Part/0/root", "gel active"),
        ("bitten/bitten/VERB/_/0/root", "bitten active"),
        ("ber/be/VERB/_/0/root", "be active"),
        ("fängt/fangen/VERB/_/0/root an/an/ADP/_/1/compound:prt", "anfangen active prt=an"),
        ("fängt/anfangen/VERB/_/0/root an/an/ADP/_/1/compound:prt", "anfangen active prt=an"),
        ("auf/auf/ADP/_/2/case ihn/er/PRON/_/3/obl wartet/warten/VERB/_/0/root", "warten active p=auf"),
        (
            "Eis/Eis/NOUN/_/0/root das/der/PRON/PronType=Rel/3/nsubj taut/tauen/VERB/_/1/acl",
            "tauen active s=Eis",
        ),
    ] {
        check(&foreign(text), &format!("{expected} NOT_ENGLISH"));
    }
}

#[test]
fn coordinated_participles_share_their_voice() {
    check(
        &foreign(
            "es/es/PRON/_/3/nsubj:pass wird/werden/AUX/_/3/aux:pass gebaut/bauen/VERB/VerbForm=Part/0/root
             verkauft/verkaufen/VERB/VerbForm=Part/3/conj steht/stehen/VERB/_/3/conj",
        ),
        "bauen passive s=es NOT_ENGLISH; verkaufen passive s=es NOT_ENGLISH; stehen active s=es NOT_ENGLISH",
    );
}

#[test]
fn the_surface_rules_are_off() {
    let mut tokens = 0;
    each_use(&foreign("lacht/lachen/VERB/_/0/root"), Rules::Surface, |_| true, |_| tokens += 1);
    assert_eq!(tokens, 0);
}
