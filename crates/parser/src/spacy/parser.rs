//! Takes sentences through every part of the model.

use std::ops::Range;

use crate::arithmetic::Instructions;
use crate::characters::{is_blank, set_lower_case};
use crate::parse::{Parse, Word};
use crate::spacy::model::Model;
use crate::spacy::network;
use crate::spacy::ruler::Candidates;
use crate::spacy::syntax::{State, lower_lifted_arcs};
use crate::token::Token;

/// One thread's memory. It gets faster as it meets the common words, and keeps up to 40 MB about them.
#[derive(Default)]
pub(crate) struct Workspace {
    network: network::Workspace,
    state: State,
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
        let group = sentences.iter().map(|sentence| &tokens[sentence.clone()]);
        self.network.read(instructions, group, &mut workspace.network);
        let finish =
            |place: &Range<usize>| self.finish(instructions, &tokens[place.clone()], place.start, workspace);
        sentences.iter().map(finish).collect()
    }

    /// Builds the tree of a sentence that the network has read from `start` on, and labels its words.
    fn finish(
        &self,
        instructions: Instructions,
        tokens: &[Token<'_>],
        start: usize,
        workspace: &mut Workspace,
    ) -> Parse {
        let Workspace { network, state, candidates, lower, lemma } = workspace;
        let network::Workspace { tags, narrowed, scorer, .. } = network;
        let tags = &tags[start..];
        let tree = state.parse(tokens.len(), |roles, allowed| {
            let roles = roles.map(|word| Some(start + word?));
            self.moves.list[self.network.scorer.best_move(instructions, narrowed, roles, allowed, scorer)]
        });
        lower_lifted_arcs(tree, |word| is_blank(tokens[word].form));

        candidates.clear();
        for (word, token) in tokens.iter().enumerate() {
            set_lower_case(lower, token.form);
            candidates.push(self.ruler.candidates(
                lower,
                is_blank(token.form),
                tags[word],
                tree[word].label.relation,
            ));
        }
        let mut parse = Parse::with_room(tokens.len());
        for (word, &Token { form, space_after }) in tokens.iter().enumerate() {
            let ruled = self.ruler.attributes(candidates, word);
            let (upos, features) = (self.ruler.text(ruled.upos), self.ruler.text(ruled.features));
            let ruled_or = |position, found| if position == 0 { found } else { self.ruler.text(position) };
            lemma.clear();
            if ruled.lemma == 0 {
                set_lower_case(lower, form);
                self.lemmatiser.write_lemma(form, lower, upos, features, lemma);
            } else {
                lemma.push_str(self.ruler.text(ruled.lemma));
            }
            let xpos = ruled_or(ruled.xpos, self.tags[usize::from(tags[word])].as_str());
            let relation = ruled_or(
                ruled.relation,
                self.moves.relations[usize::from(tree[word].label.relation)].as_str(),
            );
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
