//! FrameNet 1.7's lexical-unit files.

use std::ops::Range;

use super::tagsets::claws5;
use crate::synthetic::tree::{Flat, Node};

/// The file of one verb in one frame. The root of each tree is the target.
pub(in crate::synthetic) fn lexical_unit(id: usize, frame: &str, verb: &str, trees: &[Node]) -> String {
    let sentences: String =
        trees.iter().enumerate().map(|(index, tree)| sentence(id * 100 + index, tree)).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <lexUnit POS=\"V\" name=\"{verb}.v\" ID=\"{id}\" frame=\"{frame}\" \
         totalAnnotated=\"{}\" xmlns=\"http://framenet.icsi.berkeley.edu\">\n\
         <header><frame><FE type=\"Core\" name=\"Agent\"/><FE type=\"Core\" name=\"Theme\"/></frame></header>\n\
         <definition>Synthetic data, not part of FrameNet.</definition>\n\
         <subCorpus name=\"synthetic\">\n{sentences}</subCorpus>\n</lexUnit>\n",
        trees.len()
    )
}

fn sentence(id: usize, tree: &Node) -> String {
    let flat = tree.flatten();
    let words = || flat.tokens.iter().enumerate().map(|(index, token)| (token, index..index + 1));
    let elements = |name, label: fn(&Node) -> &'static str| {
        layer(&flat, name, flat.elements.iter().map(|(node, words)| (label(node), words.clone())))
    };
    let tags = layer(&flat, "BNC", words().map(|(token, range)| (claws5(token), range)));
    let annotation = [
        elements("FE", |node| node.role),
        elements("GF", |node| match node.relation {
            "nsubj" | "nsubj:pass" => "Ext",
            "obj" => "Obj",
            _ => "Dep",
        }),
        elements("PT", |node| if node.label == "PP" { "PP" } else { "NP" }),
        layer(
            &flat,
            "Target",
            words().filter(|(token, _)| token.head == 0).map(|(_, range)| ("Target", range)),
        ),
    ];
    format!(
        "<sentence ID=\"{id}\">\n<text>{}</text>\n\
         <annotationSet status=\"UNANN\" ID=\"{id}0\">\n{tags}</annotationSet>\n\
         <annotationSet status=\"MANUAL\" ID=\"{id}1\">\n{}</annotationSet>\n</sentence>\n",
        tree.text(),
        annotation.concat()
    )
}

/// Offsets count characters and include the end.
fn layer(flat: &Flat<'_>, name: &str, labels: impl Iterator<Item = (&'static str, Range<usize>)>) -> String {
    let offset =
        |word| flat.tokens.iter().take(word).map(|token| token.word.form.chars().count() + 1).sum::<usize>();
    let labels: String = labels
        .map(|(label, words)| {
            format!(
                "<label end=\"{}\" start=\"{}\" name=\"{label}\"/>",
                offset(words.end) - 2,
                offset(words.start)
            )
        })
        .collect();
    format!("<layer rank=\"1\" name=\"{name}\">{labels}</layer>\n")
}
