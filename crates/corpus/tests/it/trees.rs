//! Bracket files, however their trees are laid out over lines.

use crate::support::{Read, read};

const ROOTS: [(&str, &str); 3] = [("(S", ")"), ("( (S", "))"), ("(ROOT\n(S", "))")];
const TEXT: &str = "He said ice ran out";

fn flush((open, close): (&str, &str)) -> String {
    format!(
        "{open}\n(NP (PRP He))\n(VP (VBD said)\n(S\n(NP (NN ice))\n(VP (VBD ran) (ADVP (RB out))))){close}\n"
    )
}

#[track_caller]
fn check(read: &Read, sentences: usize, problems: &[(&str, u64)]) {
    assert_eq!(read.problems(), problems);
    assert_eq!(read.sentences.len(), sentences);
    assert!(read.texts().iter().all(|text| text == TEXT));
}

#[test]
fn balanced_trees_read_the_same_in_any_layout() {
    for tree in ROOTS.map(flush) {
        let layouts = [
            tree.clone(),
            tree.replace('\n', "\n\n"),
            tree.replace('\n', " ") + "\n",
            tree.replace("\n(", "\n  ("),
            tree.replace("\n(VP", "\n (VP"),
            tree.replace("(NN ice", "(NN\nice"),
            format!(" {}", tree.replace("\n(", "\n (")),
            format!(" {tree}"),
            tree.replace("\n(", "\n\u{a0}\u{a0}("),
            format!("# sad :(\n{tree}"),
        ];
        for layout in &layouts {
            check(&read(layout.repeat(3)), 3, &[]);
        }
        check(&read(layouts.concat().repeat(2)), 20, &[]);
    }
    let wrapped = read("(S (NP (NN Ice)\n(NN cream)) (:\n;) (VP (VBD ran)))");
    assert_eq!((wrapped.texts(), wrapped.problems()), (vec!["Ice cream ; ran".into()], vec![]));
}

#[test]
fn a_stray_bracket_costs_one_unindented_tree() {
    for tree in ROOTS.map(flush) {
        let lines = tree.lines().count() as u64;
        for (whole, damaged) in
            [("He))", "He)"), ("out)))", "out))"), ("He))", "He)))"), ("out)))", "out))))")]
        {
            let damaged = tree.replace(whole, damaged);
            for before in [0, 2] {
                let read = read([tree.repeat(before), damaged.clone(), tree.repeat(3)].concat());
                let first = before as u64 * lines + 1;
                check(&read, before + 3, &[("bad-tree", first)]);
                let extent = format!("(lines {first} to {})", first + lines - 1);
                assert!(read.reading.problems.listed()[0].message.ends_with(&extent));
            }
        }
    }
}

#[test]
fn two_faults_that_cancel_do_not_join_the_trees_between_them() {
    for tree in ROOTS.map(|root| flush(root).replace('\n', " ") + "\n") {
        let (open, closed) = (tree.replace("He))", "He)"), tree.replace("out)", "out))"));
        let text = [tree.as_str(), &open, &tree, &tree, &closed, &tree].concat();
        check(&read(text), 4, &[("bad-tree", 2), ("bad-tree", 5)]);
    }
}

#[test]
fn a_large_file_is_cut_between_unindented_trees() {
    for tree in ROOTS.map(flush) {
        check(&read(tree.replace("He))", "He)") + &tree.repeat(25_000)), 25_000, &[("bad-tree", 1)]);
    }
}
