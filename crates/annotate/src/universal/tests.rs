//! Small parses in each model's own labels. What is expected follows UD's guidelines.

use super::*;
use crate::answer::rows;

/// Words are `form/lemma/UPOS/tag/features/head/relation`, and `known` has words by falling frequency.
fn converted(code: &str, words: &str, known: &str) -> String {
    let answer: String = words.split_whitespace().map(|word| word.replace('/', "\t") + "\n").collect();
    let rank = |word: &str| Some(100 * known.split(' ').position(|known| known == word)? as u32);
    Conversion::of(code).unwrap().unwrap().apply(&rows(&answer), true, &rank)
}

/// Expects each word's form, relation and head.
#[track_caller]
fn check(code: &str, words: &str, expect: &str) {
    let answer = converted(code, words, "");
    let show =
        |row: &Row<'_>| format!("{}:{}>{}", row.form, row.relation, row.head.map_or(0, |head| head + 1));
    assert_eq!(Vec::from_iter(rows(&answer).iter().map(show)).join(" "), expect);
}

#[test]
fn every_table_can_be_read() {
    for language in Language::ALL {
        assert_eq!(Conversion::of(language.code()).unwrap().is_some(), language != Language::English);
    }
    assert!(rules::read("rel=obj; v=uncle -> lift").is_err_and(|error| error.ends_with("uncle -> lift")));
}

#[test]
fn german_verbs_and_nouns_head_their_function_words() {
    check(
        "de",
        "Es/es/PRON/PPER//2/sb wurde/werden/AUX/VAFIN/VerbForm=Fin/0/ROOT ihr/ihr/PRON/PPER//6/da vom/von/ADP/APPRART//6/sbp
         Vater/Vater/NOUN/NN//4/nk geschenkt/schenken/VERB/VVPP/VerbForm=Part/2/oc",
        "Es:nsubj:pass>6 wurde:aux:pass>6 ihr:iobj>6 vom:case>5 Vater:obl:agent>6 geschenkt:root>0",
    );
    check(
        "de",
        "Sag/sagen/VERB/VVIMP/VerbForm=Fin/0/ROOT dass/dass/SCONJ/KOUS//6/cp es/es/PRON/PPER//6/sb alt/alt/ADV/ADJD//5/pd
         sein/sein/AUX/VAINF/VerbForm=Inf/6/oc muss/müssen/AUX/VMFIN/VerbForm=Fin/1/oc",
        "Sag:root>0 dass:mark>4 es:nsubj>4 alt:ccomp>1 sein:cop>4 muss:aux>4",
    );
    check(
        "de",
        "Komm/kommen/VERB/VVIMP/VerbForm=Fin/0/ROOT und/und/CCONJ/KON//1/cd fang/fangen/VERB/VVIMP/VerbForm=Fin/2/cj
         an/an/ADP/PTKVZ//3/svp",
        "Komm:root>0 und:cc>3 fang:conj>1 an:compound:prt>3",
    );
}

#[test]
fn clitics_become_words() {
    check("es", "Dárselo/dar/VERB//PronType=Prs|VerbForm=Inf/0/ROOT", "Dár:root>0 se:iobj>1 lo:obj>1");
    check("it", "mettersi/mettere/VERB/V_PC/VerbForm=Inf/0/ROOT", "metter:root>0 si:expl>1");
    check("it", "parla/parlare/VERB/V/VerbForm=Fin/0/ROOT", "parla:root>0");
    check(
        "pt",
        "disse-lhe/dizer/VERB//VerbForm=Fin/0/ROOT isso/isso/PRON///1/obj",
        "disse:root>0 -lhe:iobj>1 isso:obj>1",
    );
}

#[test]
fn spanish_passives_and_prepositional_complements_are_marked() {
    check(
        "es",
        "Fue/ser/AUX//Mood=Ind|VerbForm=Fin/2/aux visto/ver/VERB//VerbForm=Part/0/ROOT por/por/ADP///4/case Ana/Ana/PROPN///2/obj",
        "Fue:aux:pass>2 visto:root>0 por:case>4 Ana:obl:agent>2",
    );
    let object = |preposition| {
        format!("Habla/hablar/VERB///0/ROOT {preposition}/{preposition}/ADP///3/case Ana/Ana/PROPN///1/obj")
    };
    check("es", &object("de"), "Habla:root>0 de:case>3 Ana:obl>1");
    check("es", &object("a"), "Habla:root>0 a:case>3 Ana:obj>1");
}

#[test]
fn a_lemma_that_the_form_rules_out_is_mended() {
    for (code, word, known, expect) in [
        ("de", "genossen/nossen/VERB/VVPP/VerbForm=Part", "genießen", "genießen"),
        ("de", "abzuholen/abzuholen/VERB/VVIZU/VerbForm=Inf", "holen", "abholen"),
        ("de", "schlief/schlief/VERB/VVFIN/Tense=Past|VerbForm=Fin", "schlafen", "schlafen"),
        ("nl", "uitlegde/uitlegde/VERB//Tense=Past|VerbForm=Fin", "uitleggen", "uitleggen"),
        ("nl", "uitgelegd/uit_leggen/VERB//VerbForm=Part", "", "uitleggen"),
        (
            "nl",
            "stelde/teleurstellen/VERB//Tense=Past|VerbForm=Fin",
            "stellen stelen teleurstellen",
            "stellen",
        ),
        ("es", "cogemos/cog/VERB//Mood=Ind|VerbForm=Fin", "coger", "coger"),
        ("fr", "reste/reste/VERB//VerbForm=Fin", "reste rester", "rester"),
        ("it", "proteggevano/proteggevare/VERB/V/Mood=Ind|VerbForm=Fin", "proteggere", "proteggere"),
        ("pt", "Fiquei/Fiquar/VERB//Mood=Ind|VerbForm=Fin", "ficar", "ficar"),
        ("sv", "betraktades/betraktade/VERB//Tense=Past|VerbForm=Fin|Voice=Pass", "", "betrakta"),
    ] {
        assert_eq!(rows(&converted(code, &format!("{word}/0/ROOT"), known))[0].lemma, expect);
    }
}

#[test]
fn any_tree_stays_a_tree_that_spells_its_text() {
    let words = [
        "hat/haben/AUX/VAFIN/VerbForm=Fin",
        "wird/werden/AUX/VAFIN/",
        "ist/sein/AUX/VAFIN/",
        "gebaut/bauen/VERB/VVPP/VerbForm=Part",
        "in/in/ADP/APPR/",
        "es/es/PRON/PPER/",
        "İrselo/ir/VERB/V_PC/PronType=Prs|VerbForm=Inf",
        "-se/se/VERB//",
        "se/se/VERB/V_PC/",
    ];
    let relations = ["oc", "pd", "nk", "cj", "cd", "re", "sb", "aux", "obj", "xcomp"];
    let mut state = 1_u64;
    let mut choose = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % count
    };
    for language in Language::ALL.into_iter().skip(1).cycle().take(700) {
        let word = |index: usize| {
            let head = if index == 0 { 0 } else { 1 + choose(index) };
            format!("{}/{head}/{} ", words[choose(words.len())], relations[choose(relations.len())])
        };
        let text: String = (0..8).map(word).collect();
        let answer = converted(language.code(), &text, "");
        let rows = rows(&answer);
        assert!(
            crate::answer::depths(&rows).is_some()
                && rows.iter().filter(|row| row.head.is_none()).count() == 1
        );
        let letters: String = text.split_whitespace().filter_map(|word| word.split('/').next()).collect();
        assert_eq!(rows.iter().map(|row| row.form).collect::<String>(), letters);
    }
}
