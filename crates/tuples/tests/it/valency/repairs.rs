//! Trees in spaCy's labels, each with a mistake that its parser often makes.

use diathesis_sentence::Origin;
use diathesis_tuples::valency::{Rules, each_use};

use super::{check, sentence};

#[test]
fn a_second_object_is_found() {
    check("Hand/VB/0/ROOT them/PRP/1/dobj this/DT/4/det key/NN/1/npadvmod", "hand NP+NP");
    check("Lend/VB/0/ROOT the/DT/3/det boy/NN/1/dobj a/DT/5/det pen/NN/3/appos", "lend NP+NP");
    check("Offer/VB/0/ROOT students/NNS/3/compound loans/NNS/1/dobj", "offer NP+NP");
    check("Send/VB/0/ROOT you/PRP/3/nsubj news/NN/1/ccomp", "send NP+NP");
    check("Offer/VB/0/ROOT car/NN/3/compound loans/NNS/1/dobj", "offer NP");
}

#[test]
fn a_free_relative_has_its_object() {
    check("That/DT/2/nsubj is/VBZ/0/ROOT what/WP/2/attr we/PRP/5/nsubj find/VBP/3/relcl", "find NP");
}

#[test]
fn a_gap_goes_only_to_a_verb_that_lacks_an_object() {
    check("the/DT/2/det right/NN/0/ROOT to/TO/4/aux strike/VB/2/acl", "strike none");
    check("a/DT/2/det match/NN/0/ROOT to/TO/4/aux strike/VB/2/relcl", "strike NP");
    check(
        "men/NNS/0/ROOT we/PRP/3/nsubj allowed/VBD/1/relcl to/TO/5/aux leave/VB/3/xcomp",
        "allow NP+TO; leave none",
    );
    check("money/NN/0/ROOT to/TO/3/aux spend/VB/1/relcl", "spend NP");
}

#[test]
fn a_comma_alone_shares_no_object() {
    check("Stretch/VB/0/ROOT ,/,/1/punct lick/VB/1/conj paws/NNS/3/dobj", "stretch none; lick NP");
    check("Stretch/VB/0/ROOT and/CC/1/cc lick/VB/1/conj paws/NNS/3/dobj", "stretch NP; lick NP");
}

#[test]
fn a_stranded_preposition_keeps_its_noun() {
    check(
        "Books/NNS/0/ROOT that/WDT/6/pobj I/PRP/4/nsubj told/VBD/1/relcl you/PRP/4/dobj about/IN/4/prep",
        "tell NP+PP(about)",
    );
    check(
        "She/PRP/3/nsubjpass was/VBD/3/auxpass taken/VBN/0/ROOT care/NN/3/dobj of/IN/3/prep",
        "take NP+PP(of)",
    );
}

#[test]
fn a_phrase_under_a_particle_is_the_verbs() {
    check("Give/VB/0/ROOT it/PRP/1/dobj back/RB/1/advmod to/IN/3/prep Ann/NNP/4/pobj", "give PRT+NP+PP(to)");
}

#[test]
fn an_auxiliary_without_its_verb_is_no_token() {
    let tokens = |text| {
        let (mut sentence, mut count) = (sentence(text), 0);
        sentence.origin = Origin::BuiltIn;
        each_use(&sentence, Rules::Syntax, |_| true, |_| count += 1);
        count
    };
    assert_eq!(tokens("They/PRP/2/nsubj did/VBD/0/root n't/RB/2/advmod"), 0);
    assert_eq!(tokens("We/PRP/2/nsubj have/VBP/0/root"), 0);
    assert_eq!(tokens("They/PRP/2/nsubj did/VBD/0/root it/PRP/2/obj"), 1);
    assert_eq!(tokens("They/PRP/2/nsubj did/VBD/0/root well/RB/2/advmod"), 1);
    assert_eq!(tokens("That/DT/3/nsubj will/MD/3/aux do/VB/0/root"), 1);
}

#[test]
fn false_objects_are_dropped() {
    check("Remove/VB/0/ROOT dust/NN/1/dobj ,/,/2/punct oil/NN/1/dobj", "remove NP");
    check("It/PRP/2/nsubj faded/VBD/0/ROOT a/DT/4/det bit/NN/2/dobj", "fade none");
    check("They/PRP/2/nsubj drowned/VBD/0/ROOT three/CD/4/nummod men/NNS/2/dobj", "drown NP");
    check(
        "Cause/VB/0/ROOT tap/NN/1/dative gas/NN/1/dobj to/TO/5/aux leak/VB/1/xcomp",
        "cause NP+TO; leak none",
    );
    check("Alter/VB/0/ROOT that/DT/3/det bit/NN/1/dobj", "alter NP");
}

#[test]
fn a_selected_phrase_moves_from_the_object_to_the_verb() {
    check("Send/VB/0/ROOT money/NN/1/dobj to/IN/2/prep Ann/NNP/3/pobj", "send NP+PP(to)");
    check("Lose/VB/0/ROOT track/NN/1/dobj of/IN/2/prep it/PRP/3/pobj", "lose NP+PP(of)");
    check("Eat/VB/0/ROOT cake/NN/1/dobj with/IN/2/prep nuts/NNS/3/pobj", "eat NP");
}

#[test]
fn clauses_go_only_to_verbs_that_take_them() {
    check(
        "It/PRP/2/nsubj rained/VBD/5/ccomp ;/:/5/punct we/PRP/5/nsubj left/VBD/0/ROOT",
        "rain none; leave none",
    );
    check("Buy/VB/0/ROOT soap/NN/1/dobj to/TO/4/aux wash/VB/1/xcomp", "buy NP; wash none");
    check("Urge/VB/0/ROOT voters/NNS/1/dobj to/TO/4/aux wait/VB/2/relcl", "urge NP+TO; wait none");
    check("Let/VB/0/ROOT dogs/NNS/3/nsubj bark/VBP/1/ccomp", "let NP+BARE; bark none");
}

#[test]
fn a_participle_that_is_the_only_verb_is_a_past_tense() {
    check("The/DT/2/det ice/NN/0/ROOT melted/VBN/2/acl ././2/punct", "melt none");
}

#[test]
fn what_seems_has_a_clause_in_ud_too() {
    check(
        "It/PRP/2/expl seems/VBZ/0/root that/IN/5/mark we/PRP/5/nsubj won/VBD/2/csubj",
        "seem THAT; win none",
    );
    check(
        "There/EX/2/expl seem/VBP/0/root to/TO/4/mark exist/VB/2/xcomp flaws/NNS/4/nsubj",
        "seem TO; exist none",
    );
}

#[test]
fn a_treebank_is_not_repaired() {
    check("Offer/VB/0/root students/NNS/3/compound loans/NNS/1/obj", "offer NP");
    check("Send/VB/0/root trains/NNS/1/obj to/IN/4/case Rome/NNP/2/nmod", "send NP");
}

#[test]
fn particles_are_told_from_prepositions() {
    check("She/PRP/2/nsubj picked/VBD/0/ROOT up/RP/2/prt the/DT/5/det book/NN/2/dobj", "pick PRT+NP");
    check("Throw/VB/0/ROOT it/PRP/1/dobj away/RB/1/advmod", "throw PRT+NP");
    check("Pass/VB/0/ROOT it/PRP/1/dobj on/RP/1/prt to/IN/1/prep Ann/NNP/4/pobj", "pass PRT+NP+PP(to)");
}

#[test]
fn a_clause_without_that_keeps_its_subject() {
    check("We/PRP/2/nsubj hope/VBP/0/ROOT you/PRP/4/nsubj win/VBP/2/ccomp", "hope S; win none");
    check(
        "We/PRP/2/nsubj read/VBD/0/ROOT prices/NNS/2/dobj had/VBD/5/aux risen/VBN/2/ccomp",
        "read S; rise none",
    );
}

#[test]
fn missed_objects_are_found() {
    check("by/IN/0/ROOT cutting/VBG/3/amod costs/NNS/1/pobj", "cut NP");
}
