//! UD trees of other languages.

use diathesis_tuples::valency::Alternation;

use super::{check, described};

#[test]
fn separable_particles_join_their_verb() {
    check("Er/PRON/2/nsubj fängt/VERB/0/root/fangen an/ADP/2/compound:prt", "anfangen none");
    check("Hij/PRON/2/nsubj belt/VERB/0/root/opbellen op/ADP/2/compound:prt", "opbellen none");
    let text = "Fang/VERB/0/root/fangen an/ADP/1/compound:prt";
    assert_eq!(described(text, |usage| format!("{:?}", usage.particle)), r#"Some("an")"#);
}

#[test]
fn reflexive_markers_come_first() {
    check(
        "Er/PRON/2/nsubj freut/VERB/0/root/freuen sich/PRON/2/obj/sich/Reflex=Yes auf/ADP/5/case Ferien/NOUN/2/obl:arg",
        "freuen REFL+PP(auf)",
    );
    check("Il/PRON/3/nsubj se/PRON/3/expl:pv souvient/VERB/0/root/souvenir", "souvenir REFL");
    check("Se/PRON/2/expl:pass/él/Reflex=Yes venden/VERB/0/root/vender casas/NOUN/2/nsubj:pass", "vender NP");
}

#[test]
fn subtypes_tell_arguments_from_adjuncts() {
    check("Gib/VERB/0/root/geben ihr/PRON/1/obl:arg Geld/NOUN/1/obj", "geben NP+NP");
    check(
        "Parle/VERB/0/root/parler à/ADP/3/case Marie/PROPN/1/obl:arg dans/ADP/5/case Paris/PROPN/1/obl:mod",
        "parler PP(à)",
    );
    check(
        "Mluví/VERB/0/root/mluvit o/ADP/3/case tom/PRON/1/obl:arg s/ADP/5/case chutí/NOUN/1/obl",
        "mluvit PP(o)",
    );
    check("Veo/VERB/0/root/ver a/ADP/3/case Juan/PROPN/1/obj", "ver NP");
}

#[test]
fn unmarked_obliques_count_unless_they_look_like_settings() {
    check("Er/PRON/2/nsubj wartet/VERB/0/root/warten auf/ADP/4/case sie/PRON/2/obl", "warten PP(auf)");
    check("Er/PRON/2/nsubj wartet/VERB/0/root/warten seit/ADP/4/case 1990/NUM/2/obl", "warten none");
    check("In/ADP/2/case Bonn/PROPN/3/obl wartet/VERB/0/root/warten er/PRON/3/nsubj", "warten none");
    check("Кроме/ADP/2/case того/PRON/3/obl дают/VERB/0/root/давать чай/NOUN/3/obj", "давать NP");
    check("Спит/VERB/0/root/спать в/ADP/3/case саду/NOUN/1/obl/сад/Case=Loc", "спать none");
}

#[test]
fn clauses_go_by_marks_and_verb_forms() {
    check(
        "Sag/VERB/0/root/sagen dass/SCONJ/4/mark es/PRON/4/nsubj geht/VERB/1/ccomp/gehen/VerbForm=Fin",
        "sagen THAT; gehen none",
    );
    check(
        "Versuch/VERB/0/root/versuchen zu/PART/3/mark gehen/VERB/1/xcomp/gehen/VerbForm=Inf",
        "versuchen TO; gehen none",
    );
    check("Хочу/VERB/0/root/хотеть спать/VERB/1/xcomp/спать/VerbForm=Inf", "хотеть BARE; спать none");
}

#[test]
fn a_passive_without_a_subject_gets_an_object_only_if_one_is_understood() {
    let finite = "VerbForm=Fin|Voice=Pass";
    check(&format!("Talo/NOUN/2/obj rakennettiin/VERB/0/root/rakentaa/{finite}"), "rakentaa NP");
    check(&format!("Tanssittiin/VERB/0/root/tanssia/{finite}"), "tanssia none");
    check(
        &format!(
            "Sanottiin/VERB/0/root/sanoa/{finite} että/SCONJ/3/mark sataa/VERB/1/ccomp/sataa/VerbForm=Fin"
        ),
        "sanoa THAT; sataa none",
    );
    check(
        "Er/ADV/3/advmod wordt/AUX/3/aux:pass/worden/VerbForm=Fin gedanst/VERB/0/root/dansen/VerbForm=Part",
        "dansen none",
    );
    check(
        "Fue/AUX/2/aux:pass/ser/VerbForm=Fin detenido/VERB/0/root/detener/Gender=Masc|VerbForm=Part",
        "detener NP",
    );
    check(
        "Wurde/AUX/4/aux:pass/werden/VerbForm=Fin von/ADP/3/case ihr/PRON/4/obl:agent beraten/VERB/0/root/beraten/VerbForm=Part",
        "beraten NP",
    );
    check("Строится/VERB/0/root/строиться/Person=3|Voice=Mid ими/PRON/1/obl:agent", "строиться NP");
    check("Buz/NOUN/2/nsubj eritildi/VERB/0/root/eri/Voice=CauPass", "eri+caus NP");
}

#[test]
fn arguments_may_come_before_the_verb() {
    check("他/PRON/4/nsubj 把/ADP/3/case 書/NOUN/4/obl:patient 賣/VERB/0/root", "賣 NP");
    check("花子/PROPN/4/obl に/ADP/1/case 本/NOUN/4/obj あげる/VERB/0/root", "あげる NP+PP(に)");
    check("降る/VERB/3/ccomp と/ADP/1/case 言う/VERB/0/root", "降る none; 言う THAT");
}

#[test]
fn a_question_word_may_follow_its_preposition() {
    check(
        "Sait/VERB/0/root/savoir à/ADP/3/case qui/PRON/5/obl:arg/qui/PronType=Int elle/PRON/5/nsubj pense/VERB/1/ccomp/penser",
        "savoir WH; penser PP(à)",
    );
}

#[test]
fn a_dative_alone_is_no_direct_object_in_any_alternation() {
    let sides = |text| {
        described(text, |usage| {
            let shown = Alternation::ALL.into_iter().filter(|&each| usage.alternation(each).is_some());
            Vec::from_iter(shown.map(Alternation::as_str)).join(" ")
        })
    };
    assert_eq!(sides("Hilf/VERB/0/root/helfen ihm/PRON/1/obl:arg"), "");
    assert_eq!(sides("Ruf/VERB/0/root/rufen ihn/PRON/1/obj"), "causative clause passive");
}

#[test]
fn arguments_have_case_and_no_animacy() {
    let text = "Gib/VERB/0/root/geben dem/DET/3/det/der/Case=Dat|Definite=Def Mann/NOUN/1/iobj Geld/NOUN/1/obj/Geld/Case=Acc";
    let found = described(text, |usage| {
        let facts =
            usage.arguments.iter().map(|argument| (argument.case, argument.definite, argument.animate));
        format!("{:?}", facts.collect::<Vec<_>>())
    });
    assert_eq!(found, r#"[(Some("Dat"), Some(true), None), (Some("Acc"), None, None)]"#);
}

#[test]
fn a_bare_participle_is_passive_where_its_language_has_such_passives() {
    let spanish = "casa/NOUN/0/root construida/VERB/1/acl/construir/Gender=Fem|VerbForm=Part";
    check(spanish, "construir NP");
    check("huis/NOUN/0/root gebouwd/VERB/1/acl/bouwen/VerbForm=Part", "bouwen NP");
    check("gelmiş/VERB/2/acl/gel/Aspect=Perf|Tense=Past|VerbForm=Part adam/NOUN/0/root", "gel none");
    check("etorri/VERB/2/advcl/etorri/VerbForm=Part pozik/ADJ/0/root/pozik/Case=Abs", "etorri none");
    assert_eq!(described(spanish, |verb| verb.voice.as_str().to_owned()), "bare");
}

#[test]
fn a_causative_is_not_the_plain_verb() {
    let turkish = "kurdu/NOUN/2/obj öldürdü/VERB/0/root/öl/Voice=Cau";
    check(turkish, "öl+caus NP");
    check("fait/AUX/2/aux:caus tomber/VERB/0/root Paul/PROPN/2/obj:agent", "tomber+caus NP");
    assert_eq!(described(turkish, |verb| format!("{:?}", verb.alternation(Alternation::Causative))), "None");
}

#[test]
fn reflexives_need_no_feature() {
    check("si/PRON/2/expl/si/Person=3|PronType=Prs apre/VERB/0/root/aprire", "aprire REFL");
    check("si/PRON/2/expl:impers/si/Person=3|PronType=Prs dorme/VERB/0/root/dormire", "dormire none");
    let mi = "mi/PRON/2/obj/mi/Number=Sing|Person=1|PronType=Prs";
    check(&format!("{mi} lavo/VERB/0/root/lavare/Number=Sing|Person=1"), "lavare REFL");
    check(&format!("{mi} lava/VERB/0/root/lavare/Number=Sing|Person=3"), "lavare NP");
    check("Se/PRON/2/obj/se/PronType=Dem tehdään/VERB/0/root/tehdä", "tehdä NP");
}

#[test]
fn a_semantic_case_stands_for_a_preposition() {
    check("tykkää/VERB/0/root/tykätä kahvista/NOUN/1/obl/kahvi/Case=Ela", "tykätä PP(Ela)");
    check("nukkuu/VERB/0/root/nukkua talossa/NOUN/1/obl/talo/Case=Ine", "nukkua none");
}

#[test]
fn a_verb_of_several_parts_is_one_verb() {
    check("onu/PRON/2/obj fark/NOUN/0/root etti/VERB/2/compound:lvc/et", "et NP");
    check("ingebracht/VERB/0/root/in_brengen", "inbrengen none");
    check("brengt/VERB/0/root/in_brengen in/ADP/1/compound:prt", "inbrengen none");
    check("beharko/VERB/0/root/behar_izan", "behar_izan none");
}

#[test]
fn a_known_language_tells_arguments_by_their_verb_and_preposition() {
    let waits = |phrase| format!("de: Er/PRON/2/nsubj wartet/VERB/0/root/warten {phrase}");
    check(&waits("auf/ADP/4/case/auf sie/PRON/2/obl"), "warten PP(auf)");
    check(&waits("mit/ADP/4/case/mit Geduld/NOUN/2/obl"), "warten none");
    check("fr: Il/PRON/2/nsubj parle/VERB/0/root/parler d'/ADP/4/case/de elle/PRON/2/obl", "parler PP(de)");
    check(
        "fr: Il/PRON/2/nsubj parle/VERB/0/root/parler de/ADP/4/case/de nuit/NOUN/2/obl/nuit",
        "parler none",
    );
    check("pt: Gosto/VERB/0/root/gostar de/ADP/3/case/de música/NOUN/1/obj", "gostar PP(de)");
    check("es: Veo/VERB/0/root/ver a/ADP/3/case/a Juan/PROPN/1/obj", "ver NP");
}

#[test]
fn cases_are_those_of_the_active_clause_in_a_fixed_order() {
    for (text, expected) in [
        ("de: Gib/VERB/0/root es/PRON/1/obj/es/Case=Acc ihr/PRON/1/iobj/sie/Case=Dat", "NP(Dat)+NP(Acc)"),
        ("de: Es/PRON/3/nsubj:pass/es/Case=Nom wird/AUX/3/aux:pass gebaut/VERB/0/root", "NP(Acc)"),
        ("de: Gedenkt/VERB/0/root seiner/PRON/1/obl:arg/er/Case=Gen", "NP(Gen)"),
        ("de: Warte/VERB/0/root/warten auf/ADP/3/case/auf ihn/PRON/1/obl/er/Case=Acc", "PP(auf:Acc)"),
        (
            "de: Mann/NOUN/0/root/Mann/Case=Acc dem/PRON/3/iobj/der/Case=Dat|PronType=Rel hilft/VERB/1/acl:relcl",
            "NP(Dat)",
        ),
        ("es: Le/PRON/2/iobj dio/VERB/0/root pan/NOUN/2/obj", "NP(Dat)+NP(Acc)"),
        ("juo/VERB/0/root kahvia/NOUN/1/obj/kahvi/Case=Par", "NP(Par)"),
        ("tykkää/VERB/0/root kahvista/NOUN/1/obl/kahvi/Case=Ela", "PP(Ela)"),
    ] {
        assert_eq!(described(text, |verb| verb.with_cases()), expected, "{text}");
    }
}
