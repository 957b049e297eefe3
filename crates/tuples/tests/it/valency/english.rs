//! Correct English trees, in UD's labels and in spaCy's.

use super::check;

/// The same sentence in both schemes.
#[track_caller]
fn check_both(universal: &str, spacy: &str, expected: &str) {
    check(universal, expected);
    check(spacy, expected);
}

#[test]
fn objects_particles_and_predicates() {
    check("It/PRP/2/nsubj melted/VBD/0/root", "melt none");
    check_both(
        "Pick/VB/0/root it/PRP/1/obj up/RP/1/compound:prt",
        "Pick/VB/0/ROOT it/PRP/1/dobj up/RP/1/prt",
        "pick PRT+NP",
    );
    check_both(
        "Give/VB/0/root her/PRP/1/iobj a/DT/4/det book/NN/1/obj",
        "Give/VB/0/ROOT her/PRP/1/dative a/DT/4/det book/NN/1/dobj",
        "give NP+NP",
    );
    check_both(
        "They/PRP/2/nsubj seem/VBP/0/root tired/JJ/2/xcomp",
        "They/PRP/2/nsubj seem/VBP/0/ROOT tired/JJ/2/oprd",
        "seem PRED",
    );
    check_both(
        "Call/VB/0/root it/PRP/1/obj a/DT/4/det day/NN/1/xcomp",
        "Call/VB/0/ROOT it/PRP/1/dobj a/DT/4/det day/NN/1/oprd",
        "call NP+PRED",
    );
    check("Prices/NNS/2/nsubj fell/VBD/0/root today/NN/2/obl:tmod", "fall none");
}

#[test]
fn prepositional_arguments_are_told_from_adjuncts() {
    check_both(
        "Give/VB/0/root it/PRP/1/obj to/IN/4/case her/PRP/1/obl on/IN/6/case Monday/NNP/1/obl",
        "Give/VB/0/ROOT it/PRP/1/dobj to/IN/1/dative her/PRP/3/pobj on/IN/1/prep Monday/NNP/5/pobj",
        "give NP+PP(to)",
    );
    check("We/PRP/2/nsubj rely/VBP/0/root on/IN/4/case you/PRP/2/obl", "rely PP(on)");
    check("We/PRP/2/nsubj insist/VBP/0/root on/IN/4/mark leaving/VBG/2/advcl", "insist PP(on); leave none");
    check("Put/VB/0/root it/PRP/1/obj on/IN/5/case the/DT/5/det shelf/NN/1/obl", "put NP+PP(on)");
    check("Eat/VB/0/root it/PRP/1/obj in/IN/5/case the/DT/5/det garden/NN/1/obl", "eat NP");
    check("It/PRP/2/nsubj melted/VBD/0/root in/IN/5/case the/DT/5/det sun/NN/2/obl", "melt none");
    check("She/PRP/2/nsubj slept/VBD/0/root in/IN/5/case the/DT/5/det garden/NN/2/obl", "sleep none");
    check("She/PRP/2/nsubj lives/VBZ/0/root in/IN/4/case Paris/NNP/2/obl", "live PP(in)");
    check("Wait/VB/0/root for/IN/4/case an/DT/4/det hour/NN/1/obl", "wait none");
    check("Wait/VB/0/root for/IN/4/case an/DT/4/det answer/NN/1/obl", "wait PP(for)");
    check("She/PRP/2/nsubj spoke/VBD/0/root with/IN/4/case care/NN/2/obl", "speak none");
    check("Move/VB/0/root from/IN/3/case Rome/NNP/1/obl to/IN/5/case Oslo/NNP/1/obl", "move PP(from)+PP(to)");
    check_both(
        "Pull/VB/0/root it/PRP/1/obj out/IN/5/case of/IN/5/case water/NN/1/obl",
        "Pull/VB/0/ROOT it/PRP/1/dobj out/IN/1/prep of/IN/3/prep water/NN/4/pobj",
        "pull NP+PP(out of)",
    );
}

#[test]
fn finite_clauses_have_four_kinds() {
    check_both(
        "Tell/VB/0/root him/PRP/1/iobj that/IN/5/mark it/PRP/5/nsubj rains/VBZ/1/ccomp",
        "Tell/VB/0/ROOT him/PRP/1/dobj that/IN/5/mark it/PRP/5/nsubj rains/VBZ/1/ccomp",
        "tell NP+THAT; rain none",
    );
    check("I/PRP/2/nsubj think/VBP/0/root it/PRP/5/nsubj is/VBZ/5/cop late/JJ/2/ccomp", "think S");
    check("I/PRP/2/nsubj think/VBP/0/root that/DT/4/nsubj works/VBZ/2/ccomp", "think S; work none");
    check("Ask/VB/0/root whether/IN/4/mark it/PRP/4/nsubj rains/VBZ/1/ccomp", "ask WH; rain none");
    check(
        "I/PRP/2/nsubj know/VBP/0/root how/WRB/5/advmod to/TO/5/mark swim/VB/2/ccomp",
        "know WH; swim none",
    );
    check(
        "She/PRP/2/nsubj said/VBD/0/root ,/,/2/punct \"/``/5/punct Run/VB/2/ccomp \"/''/5/punct",
        "say QUOTE; run none",
    );
    check_both(
        "It/PRP/2/nsubj rains/VBZ/0/root ,/,/5/punct she/PRP/5/nsubj said/VBD/2/parataxis",
        "It/PRP/2/nsubj rains/VBZ/5/ccomp ,/,/5/punct she/PRP/5/nsubj said/VBD/0/ROOT",
        "rain none; say QUOTE",
    );
}

#[test]
fn infinitives_and_gerunds() {
    check_both(
        "Let/VB/0/root him/PRP/1/obj go/VB/1/xcomp",
        "Let/VB/0/ROOT him/PRP/3/nsubj go/VB/1/ccomp",
        "let NP+BARE; go none",
    );
    check_both(
        "I/PRP/2/nsubj want/VBP/0/root him/PRP/2/obj to/TO/5/mark go/VB/2/xcomp",
        "I/PRP/2/nsubj want/VBP/0/ROOT him/PRP/5/nsubj to/TO/5/aux go/VB/2/ccomp",
        "want NP+TO; go none",
    );
    check("Stop/VB/0/root running/VBG/1/xcomp", "stop ING; run none");
    check("She/PRP/2/nsubj knelt/VBD/0/root to/TO/4/mark pray/VB/2/advcl", "kneel none; pray none");
}

#[test]
fn it_takes_the_place_of_the_clause_that_it_stands_for() {
    check_both(
        "Find/VB/0/root it/PRP/1/expl hard/JJ/1/xcomp to/TO/5/mark swim/VB/1/xcomp",
        "Find/VB/0/ROOT it/PRP/3/nsubj hard/JJ/1/ccomp to/TO/5/aux swim/VB/3/xcomp",
        "find NP+PRED; swim none",
    );
    check(
        "We/PRP/2/nsubj made/VBD/0/root it/PRP/2/expl easy/JJ/2/xcomp to/TO/6/mark leave/VB/4/ccomp",
        "make NP+PRED; leave none",
    );
    check(
        "It/PRP/3/nsubj:pass was/VBD/3/aux:pass decided/VBN/0/root to/TO/5/mark go/VB/3/xcomp",
        "decide TO; go none",
    );
    check(
        "It/PRP/2/expl turned/VBD/0/root out/RP/2/compound:prt that/IN/6/mark we/PRP/6/nsubj won/VBD/2/csubj",
        "turn PRT+THAT; win none",
    );
    check("Leave/VB/0/root it/PRP/1/expl to/IN/4/case us/PRP/1/obl", "leave NP+PP(to)");
    check_both(
        "It/PRP/2/expl seems/VBZ/0/root odd/JJ/2/xcomp that/IN/6/mark we/PRP/6/nsubj won/VBD/2/csubj",
        "It/PRP/2/nsubj seems/VBZ/0/ROOT odd/JJ/2/oprd that/IN/6/mark we/PRP/6/nsubj won/VBD/2/ccomp",
        "seem PRED; win none",
    );
    check(
        "It/PRP/3/nsubj:pass is/VBZ/3/aux:pass said/VBN/0/root that/IN/6/mark we/PRP/6/nsubj won/VBD/3/csubj:pass",
        "say THAT; win none",
    );
}

#[test]
fn passives_are_undone() {
    check_both(
        "She/PRP/3/nsubj:pass was/VBD/3/aux:pass advised/VBN/0/root to/TO/5/mark go/VB/3/xcomp",
        "She/PRP/3/nsubjpass was/VBD/3/auxpass advised/VBN/0/ROOT to/TO/5/aux go/VB/3/xcomp",
        "advise NP+TO; go none",
    );
    check("It/PRP/3/nsubj:pass was/VBD/3/aux:pass eaten/VBN/0/root by/IN/5/case mice/NNS/3/obl", "eat NP");
    check("She/PRP/3/nsubj:pass was/VBD/3/aux:pass given/VBN/0/root it/PRP/3/obj", "give NP+NP");
    check("It/PRP/3/nsubj:pass was/VBD/3/aux:pass dealt/VBN/0/root with/IN/3/obl", "deal PP(with)");
    check(
        "It/PRP/3/expl is/VBZ/3/aux:pass said/VBN/0/root that/IN/6/mark it/PRP/6/nsubj rains/VBZ/3/csubj:pass",
        "say THAT; rain none",
    );
    check("She/PRP/3/nsubj has/VBZ/3/aux eaten/VBN/0/root", "eat none");
    check("cars/NNS/0/root sold/VBN/1/acl abroad/RB/2/advmod", "sell NP");
}

#[test]
fn gaps_are_filled() {
    check_both(
        "the/DT/2/det butter/NN/0/root she/PRP/4/nsubj melted/VBD/2/acl:relcl",
        "the/DT/2/det butter/NN/0/ROOT she/PRP/4/nsubj melted/VBD/2/relcl",
        "melt NP",
    );
    check("the/DT/2/det butter/NN/0/root that/WDT/4/nsubj melted/VBD/2/acl:relcl", "melt none");
    check("the/DT/2/det day/NN/0/root it/PRP/4/nsubj melted/VBD/2/acl:relcl", "melt none");
    check("the/DT/2/det book/NN/0/root I/PRP/4/nsubj gave/VBD/2/acl:relcl him/PRP/4/iobj", "give NP+NP");
    check("the/DT/2/det man/NN/0/root we/PRP/4/nsubj rely/VBP/2/acl:relcl on/IN/4/obl", "rely PP(on)");
    check(
        "books/NNS/0/root I/PRP/3/nsubj want/VBP/1/acl:relcl to/TO/5/mark buy/VB/3/xcomp",
        "want TO; buy NP",
    );
    check("What/WP/4/obj did/VBD/4/aux she/PRP/4/nsubj melt/VB/0/root", "melt NP");
    check("Glass/NN/3/nsubj is/VBZ/3/cop easy/JJ/0/root to/TO/5/mark clean/VB/3/ccomp", "clean NP");
}

#[test]
fn coordinated_verbs_share_what_follows_both() {
    check_both(
        "Wash/VB/0/root and/CC/3/cc dry/VB/1/conj dishes/NNS/1/obj",
        "Wash/VB/0/ROOT and/CC/1/cc dry/VB/1/conj dishes/NNS/3/dobj",
        "wash NP; dry NP",
    );
    check("Wash/VB/0/root it/PRP/1/obj and/CC/4/cc leave/VB/1/conj", "wash NP; leave none");
    check("Come/VB/0/ROOT and/CC/1/cc see/VB/1/conj us/PRP/3/dobj", "come none; see NP");
    check(
        "It/PRP/3/nsubj:pass was/VBD/3/aux:pass washed/VBN/0/root and/CC/5/cc dried/VBN/3/conj",
        "wash NP; dry NP",
    );
}

#[test]
fn adjectives_and_prepositions_are_no_verbal_uses() {
    check("frozen/VBN/2/amod food/NN/0/root", "freeze* NP");
    check("melting/VBG/2/compound point/NN/0/root", "melt* none");
    check("according/VBG/3/case to/IN/1/fixed Ann/NNP/0/root", "accord* none");
    check("pets/NNS/0/ROOT including/VBG/1/prep cats/NNS/2/pobj", "include* NP");
    check("food/NN/0/root frozen/VBN/1/acl today/NN/2/obl:tmod", "freeze NP");
}

#[test]
fn tags_alone_give_a_guess() {
    check("She/PRP picked/VBD up/RP the/DT book/NN", "pick PRT");
    check("It/PRP was/VBD sent/VBN to/TO Ann/NNP", "send NP+PP(to)");
}

#[test]
fn a_word_that_moved_out_of_a_clause_does_not_name_its_kind() {
    check(
        "What/WP/6/obj do/VBP/4/aux you/PRP/4/nsubj want/VB/0/root to/TO/6/mark eat/VB/4/xcomp",
        "want TO; eat NP",
    );
    check(
        "What/WP/6/obj do/VBP/4/aux you/PRP/4/nsubj think/VB/0/root she/PRP/6/nsubj ate/VBD/4/ccomp",
        "think S; eat NP",
    );
    check(
        "Cake/NN/0/root that/WDT/6/obj I/PRP/4/nsubj said/VBD/1/acl:relcl she/PRP/6/nsubj ate/VBD/4/ccomp",
        "say S; eat NP",
    );
}

#[test]
fn the_copula_of_an_outer_clause_makes_no_passive() {
    check("Point/NN/5/nsubj:outer is/VBZ/5/cop that/IN/5/mark ice/NN/5/nsubj melted/VBD/0/root", "melt none");
    check("Point/NN/4/nsubj:outer is/VBZ/4/cop she/PRP/4/nsubj sent/VBD/0/root it/PRP/4/obj", "send NP");
}

#[test]
fn an_hour_is_no_argument() {
    check("Arrive/VB/0/root at/IN/3/case noon/NN/1/obl", "arrive none");
    check("Arrive/VB/0/root at/IN/3/case six/CD/1/obl", "arrive none");
    check("Look/VB/0/root at/IN/4/case six/CD/4/nummod pictures/NNS/1/obl", "look PP(at)");
}

#[test]
fn being_gone_is_no_passive() {
    check("He/PRP/3/nsubjpass was/VBD/3/auxpass gone/VBN/0/ROOT", "go none");
    check("He/PRP/2/nsubj was/VBD/0/ROOT gone/VBN/2/acomp", "go* none");
}

#[test]
fn a_noun_after_its_verb_may_be_no_object() {
    check("There/EX/2/expl exists/VBZ/0/ROOT a/DT/4/det proof/NN/2/dobj", "exist none");
    check(
        "\"/``/5/punct Why/WRB/5/intj ?/./5/punct \"/''/5/punct asked/VBD/0/ROOT Helen/NNP/5/dobj",
        "ask QUOTE",
    );
    let cried = |said: &str| {
        format!(
            "\"/``/2/punct {said}/5/nsubj ,/,/2/punct \"/''/2/punct cried/VBD/0/ROOT the/DT/7/det boy/NN/5/dobj"
        )
    };
    check(&cried("Stop/VB"), "stop none; cry QUOTE");
    check(&cried("Mother/NN"), "cry QUOTE");
    check("He/PRP/2/nsubj said/VBD/0/ROOT \"/``/2/punct Go/VB/2/xcomp", "say QUOTE; go none");
    check("We/PRP/2/nsubj won/VBD/0/ROOT 🎉/NNP/2/dobj", "win none");
    check("We/PRP/2/nsubj won/VBD/0/ROOT #proud/NN/2/dobj", "win none");
    check("We/PRP/2/nsubj won/VBD/0/ROOT 5/CD/4/nummod %/NN/2/dobj", "win NP");
}

#[test]
fn the_path_of_ones_way_is_an_argument() {
    check(
        "Elbow/VB/0/ROOT your/PRP$/3/poss way/NN/1/dobj through/IN/3/prep it/PRP/4/pobj",
        "elbow NP+PP(through)",
    );
}

#[test]
fn a_contraction_holds_its_to_or_its_pronoun() {
    check("I/PRP/2/nsubj wanna/VBP/0/ROOT go/VB/2/xcomp", "want TO; go none");
    check("I/PRP/2/nsubj wan/VBP/0/ROOT na/TO/4/aux go/VB/2/xcomp", "want TO; go none");
    check("Gimme/VB/0/ROOT keys/NNS/1/dobj", "give NP+NP");
}

#[test]
fn a_verb_that_seldom_has_an_object_can_be_passive() {
    check("It/PRP/3/nsubjpass was/VBD/3/auxpass raced/VBN/0/ROOT", "race NP");
    check("It/PRP/3/nsubjpass was/VBD/3/auxpass arrived/VBN/0/ROOT", "arrive none");
}

#[test]
fn a_treebank_shares_only_what_it_puts_under_the_first_verb() {
    check("Leave/VB/0/root and/CC/3/cc knit/VB/1/conj socks/NNS/3/obj", "leave none; knit NP");
}
