//! Takes sentences through every part of the model.

use std::ops::Range;

use crate::arithmetic::Instructions;
use crate::characters::{is_blank, set_lower_case};
use crate::parse::{Parse, Word};
use crate::spacy::lemmatiser::Tagged;
use crate::spacy::model::Model;
use crate::spacy::network::Reader;
use crate::spacy::ruler::Candidates;
use crate::spacy::syntax::{State, lower_lifted_arcs};
use crate::token::Token;

/// One thread's memory. It gets faster as it meets the common words, and keeps up to 40 MB about them.
#[derive(Default)]
pub(crate) struct Workspace {
    reader: Option<Box<dyn Reader>>,
    words: Words,
}

/// Memory for one sentence.
#[derive(Default)]
struct Words {
    state: State,
    /// Each word's tag and morphology, and its edit tree.
    labels: Vec<([usize; 2], usize)>,
    candidates: Vec<Candidates>,
    lower: String,
    lemma: String,
}

impl Model {
    /// Sentences go through the network together until they have this many words.
    pub const GROUP: usize = 4096;

    pub fn parse(
        &self,
        instructions: Instructions,
        tokens: &[Token<'_>],
        sentences: &[Range<usize>],
        workspace: &mut Workspace,
    ) -> Vec<Parse> {
        let reader = workspace.reader.get_or_insert_with(|| self.network.clone().reader());
        reader
            .read(instructions, &Vec::from_iter(sentences.iter().map(|sentence| &tokens[sentence.clone()])));
        let finish = |place: &Range<usize>| {
            self.finish(
                instructions,
                &tokens[place.clone()],
                place.start,
                &mut **reader,
                &mut workspace.words,
            )
        };
        sentences.iter().map(finish).collect()
    }

    /// Builds the tree of a sentence that the network has read from `start` on, and labels its words.
    fn finish(
        &self,
        instructions: Instructions,
        tokens: &[Token<'_>],
        start: usize,
        reader: &mut dyn Reader,
        Words { state, labels, candidates, lower, lemma }: &mut Words,
    ) -> Parse {
        let tree = state.parse(tokens.len(), |roles, allowed| {
            let best = reader.best_move(instructions, roles.map(|word| Some(start + word?)), allowed);
            self.moves.list[best.min(self.moves.list.len() - 1)]
        });
        lower_lifted_arcs(tree, |word| is_blank(tokens[word].form));

        labels.clear();
        candidates.clear();
        for (word, token) in tokens.iter().enumerate() {
            let [tag, morphology, edit_tree] = reader.labels(start + word);
            let chosen = [tag.min(self.tags.len() - 1), morphology.min(self.morphologies.len() - 1)];
            labels.push((chosen, edit_tree));
            set_lower_case(lower, token.form);
            candidates.push(self.ruler.candidates(
                lower,
                is_blank(token.form),
                chosen,
                tree[word].label.relation,
            ));
        }
        let mut parse = Parse::with_room(tokens.len());
        for (word, &Token { form, space_after }) in tokens.iter().enumerate() {
            let (ruled, ([tag, morphology], edit_tree)) =
                (self.ruler.attributes(candidates, word), labels[word]);
            let ruled_or = |position, found| if position == 0 { found } else { self.ruler.text(position) };
            let (upos, features) = &self.morphologies[morphology];
            let (upos, features) = (ruled_or(ruled.upos, upos.as_str()), ruled_or(ruled.features, features));
            lemma.clear();
            if ruled.lemma == 0 {
                self.lemmatiser.write_lemma(Tagged { form, upos, features, tree: edit_tree }, lower, lemma);
            } else {
                lemma.push_str(self.ruler.text(ruled.lemma));
            }
            let xpos = ruled_or(ruled.xpos, &self.tags[tag]);
            let relation =
                ruled_or(ruled.relation, &self.moves.relations[usize::from(tree[word].label.relation)]);
            parse.push(Word {
                form,
                lemma,
                upos,
                xpos,
                features,
                head: tree[word].head,
                relation,
                space_after,
            });
        }
        parse
    }
}
