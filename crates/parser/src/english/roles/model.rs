//! The built-in files, and the way from the network's scores to a frame and its roles.
//!
//! `xtask/training/roles/answers.py` must decide the same.

use std::sync::LazyLock;

use super::chances::{best, exp, from_log_odds, log_odds, to_log_chances};
use super::clues::{Tie, Tree, Vocabulary};
use super::company::Company;
use super::lexicon::{Frame, Lexicon, Unit};
use super::network::{Network, State, Verb, Workspace, meanings, product};
use super::sense::{Role, Sense};
use crate::arithmetic::{GROUP, Instructions};
use crate::english::network::embedding::{Embedding, Vector};
use crate::english::network::weights::Weights;
use crate::parse::Parse;

/// A head is looked at if a role is this likely.
const LEAST_CHANCE: f32 = 0.15;
/// A role is given if it is this likely to be right in its frame.
const LEAST_CONFIDENCE: f32 = 0.35;
const RELATIVE_PRONOUNS: [&str; 4] = ["WDT", "WP", "WP$", "WRB"];

pub(super) struct Model {
    pub lexicon: Lexicon,
    network: Network,
    company: Company,
    /// What each unit's frequency adds to its score.
    priors: Vec<f32>,
    judge: Judge,
}

/// The weights of the evidence, which were fitted to text that the network had not learnt.
struct Judge {
    filled: f32,
    other: f32,
    ties: [f32; 5],
    of_roles: [f32; 5],
}

/// A sentence that the parser has read, with a sense to set for each of its verbs.
pub(super) struct Reading<'a> {
    pub parse: &'a Parse,
    pub states: &'a [Vector],
    pub verbs: &'a [(usize, &'a str)],
    pub senses: &'a mut [Sense],
}

/// A word that may head a role, with the role that is likeliest in a frame and its log probability.
struct Head<'a> {
    at: usize,
    state: &'a State,
    role: usize,
    chance: f32,
}

impl Model {
    pub fn built_in() -> Option<&'static Self> {
        static WEIGHTS: &[u8] = include_bytes!("trained/weights.msgpack");
        static MODEL: LazyLock<Option<Model>> = LazyLock::new(|| {
            let weights = Weights::decode(WEIGHTS)?;
            let lexicon =
                Lexicon::decode(include_str!("trained/frames.tsv"), include_str!("trained/units.tsv"))?;
            let clues = Vocabulary::new(include_str!("trained/clues.txt"));
            let end_clues = Vocabulary::new(include_str!("trained/end-clues.txt"));
            let numbers = weights.floats("judge", GROUP)?;
            let (&[filled, other], rest) = numbers.split_first_chunk()?;
            let (&ties, rest) = rest.split_first_chunk()?;
            Some(Model {
                network: Network::decode(&weights, clues, end_clues, &lexicon)?,
                company: Company::decode(&weights, lexicon.frames.len())?,
                priors: weights.floats("priors", lexicon.unit_count)?,
                judge: Judge { filled, other, ties, of_roles: *rest.first_chunk()? },
                lexicon,
            })
        });
        MODEL.as_ref()
    }

    /// Sets the sense of each verb that has a unit.
    pub fn label(
        &self,
        instructions: Instructions,
        embedding: &Embedding,
        readings: Vec<Reading<'_>>,
        with_roles: bool,
        workspace: &mut Workspace,
    ) {
        instructions.run(
            #[inline(always)]
            || {
                let mut sentences = Vec::with_capacity(readings.len());
                for reading in &readings {
                    let tree = Tree::new(reading.parse);
                    sentences.push((meanings(embedding, &tree), tree));
                }
                let (mut verbs, mut questions) = (Vec::new(), Vec::new());
                for (reading, ((meanings, topic), tree)) in readings.into_iter().zip(&sentences) {
                    for (&(at, lemma), sense) in reading.verbs.iter().zip(reading.senses) {
                        let choices = self.choices(tree, at, lemma);
                        if !choices.is_empty() {
                            verbs.push(Verb { tree, states: reading.states, meanings, topic, at, lemma });
                            questions.push((choices, sense));
                        }
                    }
                }
                self.network.read(instructions, embedding, &verbs, workspace);
                for ((verb, (choices, sense)), range) in verbs.iter().zip(questions).zip(&workspace.verbs) {
                    let (heads, states) = (&workspace.heads[range.clone()], &workspace.states[range.clone()]);
                    let (choice, confidence) = self.frame(verb, &choices, heads, states);
                    *sense = Sense {
                        frame: choice.as_ref().map(|(frame, _)| frame.name),
                        confidence,
                        roles: Vec::new(),
                    };
                    if let Some((frame, heads)) = choice.filter(|_| with_roles) {
                        sense.roles = self.roles(instructions, verb, frame, heads);
                        sense.roles.iter_mut().for_each(|role| role.confidence *= confidence);
                    }
                }
            },
        );
    }

    /// Of the units of one frame that fit, the longest.
    fn choices(&self, tree: &Tree<'_>, at: usize, lemma: &str) -> Vec<(&Unit, Tie)> {
        let mut choices = Vec::<(&Unit, Tie)>::new();
        for unit in self.lexicon.units(lemma).iter().filter(|_| at < tree.words.len()) {
            if let Some(tie) = tree.tie(at, unit.others) {
                choices.retain(|(shorter, _)| shorter.frame != unit.frame);
                choices.push((unit, tie));
            }
        }
        choices
    }

    /// The best frame with what it makes of each head, unless none is better, and the chance of that.
    #[inline(always)]
    fn frame<'a>(
        &self,
        verb: &Verb<'_>,
        choices: &[(&Unit, Tie)],
        heads: &[usize],
        states: &'a [State],
    ) -> (Option<(&Frame, Vec<Head<'a>>)>, f32) {
        let Self { network, company, judge, .. } = self;
        let around = company.around(verb, heads);
        let own = &states[heads.partition_point(|&at| at < verb.at)];
        let (mut scores, mut found) =
            (vec![product(own, &network.other.vector(0)) + judge.other], vec![None]);
        let (mut roles, mut chances) = (Vec::new(), Vec::new());
        for &(unit, tie) in choices {
            let frame = &self.lexicon.frames[unit.frame];
            roles.clear();
            for role in 0..frame.roles.len() {
                roles.push(network.roles.vector(frame.first_role + role));
            }
            // How sure the frame is that the heads have roles, which is little if none of its roles fits them.
            let (mut filled, mut labelled) = (0.0, Vec::with_capacity(heads.len()));
            for (&at, state) in heads.iter().zip(states).filter(|(at, _)| **at != verb.at) {
                chances.clear();
                chances.push(0.0);
                for role in &roles {
                    chances.push(product(state, role));
                }
                to_log_chances(&mut chances);
                filled -= chances[0];
                let (role, chance) = best(&chances[1..]);
                labelled.push(Head { at, state, role, chance });
            }
            let fit = product(own, &network.units.vector(unit.number)) + company.fit(unit.frame, &around);
            scores.push(fit + judge.filled * filled + judge.ties[tie as usize] + self.priors[unit.number]);
            found.push(Some((frame, labelled)));
        }
        to_log_chances(&mut scores);
        let (choice, chance) = best(&scores);
        (found.swap_remove(choice), exp(chance))
    }

    /// The surest heads go first, and each takes the best span that is still free.
    #[inline(always)]
    fn roles(
        &self,
        instructions: Instructions,
        verb: &Verb<'_>,
        frame: &Frame,
        mut heads: Vec<Head<'_>>,
    ) -> Vec<Role> {
        heads.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        let (mut found, mut filled) = (Vec::<Role>::new(), Vec::new());
        for Head { at, state, role, chance } in heads {
            let chance = exp(chance);
            if chance < LEAST_CHANCE || found.iter().any(|role| role.words.contains(&at)) {
                continue;
            }
            let gaps = [
                found.iter().filter_map(|role| at.checked_sub(role.words.end - 1)).min(),
                found.iter().filter_map(|role| role.words.start.checked_sub(at)).min(),
            ];
            let (mut reaches, mut of_span) = ([0; 2], 0.0);
            for (side, mut scores) in self.network.ends(instructions, verb, at, state).into_iter().enumerate()
            {
                to_log_chances(&mut scores);
                scores.truncate(gaps[side].unwrap_or(usize::MAX));
                let (reach, chance) = best(&scores);
                (reaches[side], of_span) = (reach, of_span + chance);
            }
            let (words, (name, is_core)) = (at - reaches[0]..at + reaches[1] + 1, frame.roles[role]);
            // A relative pronoun has the same role as its antecedent. Otherwise a core role is seldom filled twice.
            let mut first = verb.tree.words[words.clone()].iter().take(2);
            let filling = (role, first.any(|word| RELATIVE_PRONOUNS.contains(&word.xpos)));
            let is_repeated = is_core && filled.contains(&filling);
            let evidence = [log_odds(chance), of_span, log_odds(exp(of_span)), f32::from(is_repeated), 1.0];
            let confidence =
                from_log_odds(evidence.iter().zip(self.judge.of_roles).map(|(it, weight)| it * weight).sum());
            if confidence >= LEAST_CONFIDENCE {
                filled.push(filling);
                found.push(Role { name, words, confidence });
            }
        }
        found.sort_by_key(|role| role.words.start);
        found
    }
}
