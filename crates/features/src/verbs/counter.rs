//! Finds the tokens that count, and the row that each belongs to.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::AddAssign;

use diathesis_sentence::Sentence;
use diathesis_sentence::lemma::lower_case;
use diathesis_tuples::valency::{Rules, Standing, VerbUse, each_use};
use rustc_hash::FxHashSet;

use super::counting::{Counting, Inclusion, ParticleVerbs};
use super::facts::Facts;
use super::token::Token;
use super::token_draw::TokenDraw;

/// A verb to count, with its class if it has one. A verb and a particle, as in `pick up`, are counted
/// apart from the verb alone.
pub type ListedVerb = (String, Option<String>);

/// What became of the tokens of the wanted verbs and forms.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Seen {
    /// Tokens counted by the surface rules.
    pub surface: u64,
    /// Tokens counted by the syntax rules.
    pub syntax: u64,
    /// Of the surface rules' tokens, the active ones with a particle and no object before it.
    pub particle_first: u64,
    /// Participles left out as parts of names.
    pub in_names: u64,
    /// Tokens that another switch left out.
    pub excluded: u64,
    /// Sentences that the syntax rules were asked to read but that have no parse.
    pub unparsed: u64,
}

impl AddAssign for Seen {
    fn add_assign(&mut self, other: Self) {
        self.surface += other.surface;
        self.syntax += other.syntax;
        self.particle_first += other.particle_first;
        self.in_names += other.in_names;
        self.excluded += other.excluded;
        self.unparsed += other.unparsed;
    }
}

/// The distinct lemmas of a list, without particles, in alphabetical order.
pub fn lemmas(verbs: &[ListedVerb]) -> Vec<String> {
    let lemmas: BTreeSet<_> = verbs.iter().filter_map(|(verb, _)| verb.split(' ').next()).collect();
    lemmas.into_iter().map(str::to_owned).collect()
}

/// Which verbs are counted, by which rules and under which choices.
#[derive(Debug, Clone)]
pub struct Counter {
    pub(super) counting: Counting,
    verbs: Option<Vec<ListedVerb>>,
    rules: Option<Rules>,
    wanted: FxHashSet<String>,
    lists_particles: bool,
    draw: Option<TokenDraw>,
}

impl Counter {
    /// Without `rules`, each sentence gets the best it allows. Without `verbs`, every verb counts.
    pub fn new(counting: Counting, rules: Option<Rules>, verbs: Option<Vec<ListedVerb>>) -> Self {
        let wanted: FxHashSet<_> = verbs.iter().flatten().map(|(verb, _)| verb.clone()).collect();
        Self {
            counting,
            rules,
            lists_particles: wanted.iter().any(|verb| verb.contains(' ')),
            wanted,
            verbs,
            draw: None,
        }
    }

    /// Counts only the tokens that `draw` draws.
    #[must_use]
    pub fn drawing(self, draw: Option<TokenDraw>) -> Self {
        Self { draw, ..self }
    }

    /// Counts every token of every verb, by the same rules and choices.
    pub(crate) fn of_every_verb(&self) -> Self {
        Self::new(self.counting, self.rules, None)
    }

    /// The draw that it counts by.
    pub fn draw(&self) -> Option<&TokenDraw> {
        self.draw.as_ref()
    }

    /// The choices that it counts by.
    pub fn counting(&self) -> Counting {
        self.counting
    }

    /// The lemmas that a sentence must hold a form of to matter; `None` if every verb counts.
    pub fn lemmas(&self) -> Option<Vec<String>> {
        self.verbs.as_deref().map(lemmas)
    }

    /// The listed verbs, in the list's order; none if every verb counts.
    pub fn listed(&self) -> &[ListedVerb] {
        self.verbs.as_deref().unwrap_or_default()
    }

    /// The name of the token's row, if it is wanted.
    pub(super) fn row<'t>(&self, tuple: &'t VerbUse<'_>) -> Option<Cow<'t, str>> {
        let splits = self.counting.particle_verbs == ParticleVerbs::Split;
        let is_wanted = self.verbs.is_none() || self.wanted.contains(&*tuple.lemma);
        // Outside English, the lemma holds the particle already.
        let particle = tuple.particle.as_deref().filter(|_| tuple.english);
        if let Some(particle) = particle.filter(|_| splits || self.lists_particles) {
            let phrase = format!("{} {}", tuple.lemma, lower_case(particle));
            if (splits && is_wanted) || self.wanted.contains(&phrase) {
                return Some(Cow::Owned(phrase));
            }
        }
        if let Some(preposition) =
            tuple.preposition().filter(|_| self.lists_particles && tuple.particle.is_none())
        {
            let phrase = format!("{} {}", tuple.lemma, lower_case(preposition));
            if self.wanted.contains(&phrase) {
                return Some(Cow::Owned(phrase));
            }
        }
        is_wanted.then_some(Cow::Borrowed(&tuple.lemma))
    }

    /// How many tokens of one lemma count in these sentences.
    pub fn tokens_of(&self, lemma: &str, sentences: &[Sentence]) -> u64 {
        let mut tokens = 0;
        for sentence in sentences {
            self.visit(sentence, &mut Seen::default(), |token| {
                tokens += u64::from(token.verb.lemma == lemma)
            });
        }
        tokens
    }

    /// Calls `found` with each token of the sentence that counts, and adds to `seen` what became of them all.
    /// Every table of tokens is built on this, so that they agree on what a token is.
    pub fn visit<'s>(&self, sentence: &'s Sentence, seen: &mut Seen, mut found: impl FnMut(&Token<'_, 's>)) {
        let best = Rules::best_for(sentence);
        let rules = self.rules.unwrap_or(best);
        seen.unparsed += u64::from(rules == Rules::Syntax && best == Rules::Surface);
        let wanted =
            |lemma: &str| self.verbs.is_none() || self.lists_particles || self.wanted.contains(lemma);
        each_use(sentence, rules, wanted, |tuple| {
            let Some(row) = self.counting.has_form(&tuple).then(|| self.row(&tuple)).flatten() else {
                return;
            };
            if self.draw.as_ref().is_some_and(|draw| !draw.draws(sentence, &tuple.lemma)) {
                return;
            }
            let Some(facts) = self.counting.facts(&tuple) else {
                let in_name = tuple.standing == Standing::InName && self.counting.names == Inclusion::Exclude;
                *if in_name { &mut seen.in_names } else { &mut seen.excluded } += 1;
                return;
            };
            *if rules == Rules::Surface { &mut seen.surface } else { &mut seen.syntax } += 1;
            let may_hide_object =
                tuple.particle.is_some() && facts.contains(Facts::ACTIVE | Facts::INTRANSITIVE);
            seen.particle_first += u64::from(rules == Rules::Surface && may_hide_object);
            found(&Token { row: &row, sentence, verb: &tuple, facts });
        });
    }
}
