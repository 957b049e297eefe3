//! The built-in files, and the way of a sentence through them.

use std::ops::Range;
use std::sync::LazyLock;

use super::labels::universal;
use super::lemmas::lemma;
use super::network::{Network, Workspace};
use super::tokeniser::TOKENISER;
use super::tree::{Attachment, tree};
use crate::arithmetic::Instructions;
use crate::characters::set_lower_case;
use crate::parse::{Parse, Word};
use crate::token::Token;
use crate::tokeniser::Tokeniser;

/// The number rises with each training.
pub(crate) const NAME: &str = "diathesis-english 2";

/// What the tree's evidence for a verb is worth, in log odds.
const VERBAL: f32 = 3.0;

pub(crate) struct Model {
    pub tokeniser: &'static Tokeniser,
    pub(super) network: Network,
    tags: Vec<&'static str>,
    /// The root's comes first.
    relations: Vec<&'static str>,
}

impl Model {
    /// Sentences go through the network together until they have this many words.
    pub const GROUP: usize = 200;

    pub fn built_in() -> Option<&'static Self> {
        static WEIGHTS: &[u8] = include_bytes!("trained/weights.msgpack");
        static MODEL: LazyLock<Option<Model>> = LazyLock::new(|| {
            let tags: Vec<_> = include_str!("trained/tags.txt").lines().collect();
            let relations: Vec<_> = include_str!("trained/relations.txt").lines().collect();
            let network = Network::decode(WEIGHTS, include_str!("trained/pieces.txt"))?;
            Some(Model { tokeniser: TOKENISER.as_ref()?, network, tags, relations })
        });
        MODEL.as_ref()
    }

    pub fn parse(
        &self,
        instructions: Instructions,
        tokens: &[Token<'_>],
        sentences: &[Range<usize>],
        workspace: &mut Workspace,
    ) -> Vec<Parse> {
        self.network.read(instructions, tokens, sentences, workspace);
        sentences
            .iter()
            .map(|sentence| self.finish(instructions, tokens, sentence.clone(), workspace))
            .collect()
    }

    /// Builds the tree of a sentence that the network has read, and labels its words.
    fn finish(
        &self,
        instructions: Instructions,
        tokens: &[Token<'_>],
        sentence: Range<usize>,
        workspace: &mut Workspace,
    ) -> Parse {
        let arcs = self.network.score_arcs(instructions, sentence.clone(), workspace);
        let tree = tree(sentence.len(), |word, head| arcs.of(word, head));
        let heads = tree.iter().map(|word| word.head().unwrap_or_default());
        let found =
            self.network.relations(instructions, sentence.start, heads, self.relations.len(), workspace);
        let relations: Vec<_> = (tree.iter().zip(found))
            .map(|(attachment, relation)| match attachment {
                Attachment::Root => self.relations[0],
                Attachment::Head(_) => self.relations[relation],
                Attachment::Beside(_) => "parataxis",
            })
            .collect();

        let has = |head, relation| {
            (tree.iter().zip(&relations)).any(|(word, found)| *found == relation && word.head() == Some(head))
        };
        let tag = |word| {
            // Tags and arcs are chosen apart, and only a verb has a subject or an object without a copula.
            let is_verbal = ["obj", "nsubj"].iter().any(|relation| has(word, *relation)) && !has(word, "cop");
            let bonus = |tag: usize| if is_verbal && self.tags[tag].starts_with("VB") { VERBAL } else { 0.0 };
            self.tags[workspace.best_tag(sentence.start + word, self.tags.len(), bonus)]
        };
        let (mut parse, mut lower) = (Parse::with_room(sentence.len()), String::new());
        for (word, &Token { form, space_after }) in tokens[sentence.clone()].iter().enumerate() {
            set_lower_case(&mut lower, form);
            let (xpos, relation) = (tag(word), relations[word]);
            let (upos, features) = universal(&lower, xpos, relation, || has(word, "expl"));
            let lemma = &lemma(form, &lower, xpos, |word| self.network.rank(word));
            parse.push(Word {
                form,
                lemma,
                upos,
                xpos,
                features,
                head: tree[word].head(),
                relation,
                space_after,
            });
        }
        parse
    }
}
