//! Edit trees (Müller et al. 2015), each of which turns some forms into their lemmas.

use rmpv::ValueRef;
use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::packed::{Packed, unpack};
use crate::spacy::files::Files;
use crate::spacy::hash::{reserved, string_hash};

/// A tree is no deeper than its word is long. A damaged one might have no end.
const DEEPEST: usize = 12;

enum Node {
    /// Keeps the middle, and leaves so many characters at each end to a tree, if there is one.
    Keep([(usize, Option<usize>); 2]),
    /// Puts the second string in place of the first.
    Replace(String, String),
}

pub(crate) struct EditTrees {
    /// A node is missing if it needs one of the names that spaCy reserves, such as `ORTH`.
    nodes: Vec<Option<Node>>,
    /// The top node of each tree that the network scores.
    roots: Vec<usize>,
}

impl EditTrees {
    pub(in crate::spacy) fn open(files: &mut Files<'_>, component: &str) -> Result<Self, Error> {
        let (settings, trees) = (format!("{component}/cfg"), format!("{component}/trees"));
        let roots = serde_json::from_value(files.json(&settings)?["labels"].clone()).ok();
        let roots =
            roots.filter(|roots: &Vec<usize>| !roots.is_empty()).ok_or_else(|| files.damaged(&settings))?;
        let strings: Vec<String> =
            files.decode("vocab/strings.json", |bytes| serde_json::from_slice(bytes).ok())?;
        Ok(Self { nodes: files.decode(&trees, |bytes| nodes(bytes, &strings))?, roots })
    }

    pub fn count(&self) -> usize {
        self.roots.len()
    }

    /// Appends the lemma that a tree makes of a form, or the form if the tree does not fit it.
    pub fn write_lemma(&self, tree: usize, form: &str, output: &mut String) {
        let start = output.len();
        if self.roots.get(tree).and_then(|root| self.apply(*root, form, DEEPEST, output)).is_none() {
            output.truncate(start);
            output.push_str(form);
        }
    }

    fn apply(&self, node: usize, part: &str, depth: usize, output: &mut String) -> Option<()> {
        let depth = depth.checked_sub(1)?;
        match self.nodes.get(node)?.as_ref()? {
            Node::Replace(old, new) => (old == part).then(|| output.push_str(new)),
            Node::Keep([(before, front_tree), (after, back_tree)]) => {
                let bounds = |text: &str, skipped: usize, from_end: bool| {
                    let mut all = text.char_indices().map(|(at, _)| at).chain([text.len()]);
                    if from_end { all.nth_back(skipped) } else { all.nth(skipped) }
                };
                let (front, rest) = part.split_at(bounds(part, *before, false)?);
                let (middle, back) = rest.split_at(bounds(rest, *after, true)?);
                front_tree.map_or(Some(()), |tree| self.apply(tree, front, depth, output))?;
                output.push_str(middle);
                back_tree.map_or(Some(()), |tree| self.apply(tree, back, depth, output))
            }
        }
    }
}

/// The file knows strings by their ids.
fn nodes(bytes: &[u8], strings: &[String]) -> Option<Vec<Option<Node>>> {
    let file = unpack(bytes)?;
    let nodes = file.field("trees")?.items()?;
    let ids =
        nodes.iter().flat_map(|node| ["orig", "subst"].map(|name| node.field(name)?.number())).flatten();
    let mut texts: FxHashMap<u64, Option<&str>> = ids.map(|id| (id, reserved(id))).collect();
    for string in strings {
        texts.entry(string_hash(string)).and_modify(|text| *text = Some(string));
    }
    let node = |node: &ValueRef<'_>| {
        let number = |name: &str| node.field(name)?.number();
        let text = |name| Some((*texts.get(&number(name)?)?)?.to_owned());
        let end = |length, tree| {
            let tree = Some(number(tree)?).filter(|tree| *tree != u64::from(u32::MAX));
            Some((number(length)? as usize, tree.map(|tree| tree as usize)))
        };
        Some(match number("orig") {
            Some(_) => Node::Replace(text("orig")?, text("subst")?),
            None => Node::Keep([end("prefix_len", "prefix_tree")?, end("suffix_len", "suffix_tree")?]),
        })
    };
    Some(nodes.iter().map(node).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::packed::pack;

    #[test]
    fn a_tree_edits_the_forms_that_it_fits_and_leaves_others() {
        let strings = ["ge", "t", "en"].map(String::from);
        let [ge, t, en] = strings.each_ref().map(|text| string_hash(text));
        let file = json!({"trees": [
            {"orig": ge, "subst": 0},
            {"orig": t, "subst": en},
            {"prefix_len": 2, "suffix_len": 1, "prefix_tree": 0, "suffix_tree": 1},
            {"prefix_len": 1, "suffix_len": 0, "prefix_tree": 3, "suffix_tree": u32::MAX},
        ]});
        let trees = EditTrees { nodes: nodes(&pack(&file), &strings).unwrap(), roots: vec![2, 3] };
        for (tree, form, expect) in
            [(0, "gehört", "hören"), (0, "gesehen", "gesehen"), (0, "ge", "ge"), (1, "a", "a")]
        {
            let mut lemma = String::new();
            trees.write_lemma(tree, form, &mut lemma);
            assert_eq!(lemma, expect);
        }
    }
}
