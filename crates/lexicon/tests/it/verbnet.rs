use std::collections::BTreeSet;
use std::path::PathBuf;

use diathesis_lexicon::{VerbList, VerbNet};

use crate::{show, zip};

const MOVE: &str = r#"<VNCLASS ID="move-1.1"><MEMBERS><MEMBER name="hop"/><MEMBER name="set_off"/></MEMBERS>
<SUBCLASSES><VNSUBCLASS ID="move-1.1-1"><MEMBERS><MEMBER name="roll"/></MEMBERS>
  <FRAMES><FRAME><DESCRIPTION primary="NP V" secondary="Unspecified Object"/></FRAME></FRAMES>
  <SUBCLASSES><VNSUBCLASS ID="move-1.1-1-1"><MEMBERS><MEMBER name="trot"/></MEMBERS></VNSUBCLASS></SUBCLASSES>
</VNSUBCLASS></SUBCLASSES></VNCLASS>"#;
const CHANGE: &str =
    r#"<VNCLASS ID="change-1.10"><MEMBERS><MEMBER name="melt"/><MEMBER name="roll"/></MEMBERS></VNCLASS>"#;

fn toy() -> VerbNet {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, zip(&[("vn/move.xml", MOVE), ("vn/change.xml", CHANGE), ("vn/README", "<")]))
        .unwrap();
    VerbNet::open(file.path()).unwrap()
}

fn real() -> VerbNet {
    VerbNet::open(&PathBuf::from(std::env::var_os("NLTK_DATA").unwrap()).join("corpora/verbnet3")).unwrap()
}

fn joined(verbs: BTreeSet<String>) -> String {
    Vec::from_iter(verbs).join(" ")
}

#[test]
fn a_class_is_named_in_four_ways_and_includes_its_subclasses() {
    let verbnet = toy();
    for name in ["move-1.1", "1.1", "Move"] {
        assert_eq!(joined(verbnet.members(name).unwrap()), "hop roll trot");
    }
    assert_eq!(joined(verbnet.members("1").unwrap()), "hop melt roll trot");
    assert_eq!(joined(verbnet.members("move-1.1-1").unwrap()), "roll trot");
    assert!(verbnet.members("mvoe").unwrap_err().to_string().contains("nearest are move-1.1"));
}

#[test]
fn frames_are_inherited_downwards_only() {
    assert_eq!(joined(toy().with_frame("unspecified object")), "roll trot");
}

#[test]
fn a_verb_under_two_labels_is_left_out() {
    let listed = toy().verb_list("move, c=1.10").unwrap();
    assert_eq!(show(&listed.verbs), "hop:move trot:move melt:c");
    assert!(listed.notes[0].message.ends_with(": roll"));
    assert_eq!(toy().verb_list("all=move+change").unwrap().verbs.len(), 4);
}

#[test]
fn a_cut_file_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("move.xml"), MOVE.lines().next().unwrap()).unwrap();
    assert!(VerbNet::open(folder.path()).unwrap_err().to_string().contains("move.xml"));
}

/// The counts were made by a separate script when the study was specified.
#[test]
#[ignore = "needs verbnet3 under NLTK_DATA"]
fn real_verbnet_holds_the_59_verbs_where_expected() {
    let (verbnet, verbs) = (real(), VerbList::builtin());
    let count =
        |set: BTreeSet<String>, class| set.iter().filter(|verb| verbs.class_of(verb) == Some(class)).count();
    let change = ["45.1", "45.2", "45.3", "45.4"].into_iter().flat_map(|name| verbnet.members(name).unwrap());
    assert_eq!(count(verbnet.members("run-51.3.2").unwrap(), "unergative"), 20);
    assert_eq!(count(change.collect(), "unaccusative"), 19);
    assert_eq!(count(verbnet.with_frame("Unspecified Object"), "object-drop"), 7);
}

#[test]
#[ignore = "needs verbnet3 under NLTK_DATA"]
fn a_saved_list_of_all_verbnet_s_lemmas_reads_as_those_lemmas() {
    let verbnet = real();
    let lemmas: BTreeSet<_> = verbnet.classes().iter().flat_map(|class| class.members.clone()).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, joined(lemmas.clone()).replace(' ', "\n")).unwrap();
    let listed = diathesis_lexicon::read_verb_list(file.path()).unwrap();
    let read: BTreeSet<_> = listed.verbs.lemmas().map(String::from).collect();
    // These are also forms of other verbs, or are spelled as if they were.
    let excused = ["bobsled", "clad", "dogsled", "embed", "lightning", "moped", "spat", "ups"];
    // VerbNet has each of these in another spelling too, and the two are one verb.
    let respelled = "analyze cognize distill inquire labour moult plow recognize synthesize";
    assert_eq!(joined(&(&lemmas - &read) - &excused.map(String::from).into()), respelled);
}
