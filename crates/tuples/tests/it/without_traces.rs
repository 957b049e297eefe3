//! Brackets as parsers write them. Expected tuples are worked out by hand.

use crate::verbs::{brackets, check};

#[test]
fn a_relative_clause_or_question_has_its_gap_filled() {
    for (clause, expected) in [
        ("[WHNP that/WDT] [S [NP she/PRP] [VP melted/VBD]]", "melt active s=she o=ice"),
        ("that/IN [S [NP she/PRP] [VP has/VBZ [VP melted/VBN]]]", "melt active s=she o=ice"),
        ("[S [NP she/PRP] [VP melted/VBD]]", "melt active s=she o=ice"),
        ("[WHNP which/WDT] [S [VP melted/VBD]]", "melt active s=ice"),
        ("[WHADVP where/WRB] [S [NP she/PRP] [VP fell/VBD]]", "fall active s=she"),
        ("[S [NP she/PRP] [VP fell/VBD [PP on/IN]]]", "fall active s=she p=on"),
        ("[S [NP she/PRP] [VP gave/VBD [NP him/PRP]]]", "give active s=she o=ice SECOND_OBJECT"),
        (
            "[S [NP she/PRP] [VP tried/VBD [S [VP to/TO [VP melt/VB]]]]]",
            "try active s=she INFINITIVE; melt active s=she o=ice",
        ),
        (
            "[S [NP she/PRP] [VP [VP cut/VBD] and/CC [VP sold/VBD]]]",
            "cut active s=she o=ice; sell active s=she o=ice",
        ),
    ] {
        check(&brackets(&format!("[NP [NP ice/NN] [SBAR {clause}]]")), expected);
    }
    check(
        &brackets("[SBARQ [WHNP What/WP] [SQ did/VBD [NP he/PRP] [VP paint/VB]]]"),
        "paint active s=he o=What",
    );
    check(&brackets("[SBARQ [WHNP Who/WP] [SQ [VP left/VBD]]]"), "leave active s=Who");
    check(&brackets("[NP [NP the/DT day/NN] [SBAR [S [NP she/PRP] [VP left/VBD]]]]"), "leave active s=she");
    check(
        &brackets("[NP the/DT fact/NN [SBAR that/IN [S [NP she/PRP] [VP left/VBD]]]]"),
        "leave active s=she",
    );
}

#[test]
fn words_stand_in_for_function_tags() {
    for (rest, expected) in [
        ("rose/VBD [NP last/JJ week/NN]", "rise active s=It MEASURE"),
        ("rose/VBD [NP 5/CD %/NN]", "rise active s=It MEASURE"),
        ("ended/VBD [NP June/NNP 30/CD]", "end active s=It MEASURE"),
        ("saved/VBD [NP the/DT day/NN]", "save active s=It o=day"),
        ("became/VBD [NP ice/NN]", "become active s=It OTHER_COMPLEMENT"),
        ("rose/VBD [SBAR as/IN [S [NP we/PRP] [VP fell/VBD]]]", "rise active s=It; fall active s=we"),
    ] {
        check(&brackets(&format!("[S [NP It/PRP] [VP {rest}]]")), expected);
    }
    check(&brackets("[NP [NP ice/NN] [VP cut/VBN [PP by/IN [NP us/PRP]]]]"), "cut passive s=ice p=by");
    check(&brackets("[SINV [VP said/VBD] [NP Smith/NNP]]"), "say active s=Smith");
}
