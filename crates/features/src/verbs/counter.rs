//! Finds the tokens that count, and the row that each belongs to.

use std::borrow::Cow;
use std::ops::AddAssign;

use diathesis_sentence::{Language, Sentence};
use diathesis_tuples::valency::{Contrast, Pattern, Rules, Standing, VerbUse, each_outline, each_use};

use super::error::VerbsError;
use super::facts::Facts;
use super::listing::{ListedVerb, Listing};
use super::pool::Pools;
use super::switches::{Inclusion, ParticleVerbs, Switches};
use super::token::{RowKey, Token};
use super::token_draw::TokenDraw;

/// What a sentence does not know of itself.
#[derive(Debug, Clone, Copy, Default)]
pub struct Labels<'a> {
    /// The name of its file.
    pub file: &'a str,
    /// That file's genre.
    pub genre: &'a str,
    /// Its values for the keys of the groups. It is empty if there is no key, or no value.
    pub group: &'a str,
}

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
    /// Tokens left out as no verbal use.
    pub nonverbal: u64,
    /// Tokens that another switch left out.
    pub excluded: u64,
    /// Tokens that would count but for the pattern.
    pub unmatched: u64,
    /// Sentences that the syntax rules were asked to read but that have no parse.
    pub unparsed: u64,
    /// A bit for each [`Language`] that a sentence was in, and above those one for any other.
    pub languages: u16,
}

impl Seen {
    /// Whether the sentences were in more than one language.
    pub fn has_several_languages(self) -> bool {
        self.languages.count_ones() > 1
    }

    /// Whether some sentence was in this language, or with `None` in one that has no rules of its own.
    pub fn has_language(self, language: Option<Language>) -> bool {
        self.languages & language_bit(language) != 0
    }

    /// Records that some sentence was in English.
    pub fn add_english(&mut self) {
        self.languages |= language_bit(Some(Language::English));
    }
}

fn language_bit(language: Option<Language>) -> u16 {
    1 << language.map_or(Language::ALL.len(), |language| language as usize)
}

impl AddAssign for Seen {
    fn add_assign(&mut self, other: Self) {
        self.surface += other.surface;
        self.syntax += other.syntax;
        self.particle_first += other.particle_first;
        self.in_names += other.in_names;
        self.nonverbal += other.nonverbal;
        self.excluded += other.excluded;
        self.unmatched += other.unmatched;
        self.unparsed += other.unparsed;
        self.languages |= other.languages;
    }
}

/// Which verbs are counted, by which rules, under which choices and in which groups.
#[derive(Debug, Clone)]
pub struct Counter {
    /// What counts, and as what.
    pub switches: Switches,
    /// Without them, each sentence gets the best rules that it allows.
    pub rules: Option<Rules>,
    /// The keys whose values are counted apart, with commas between.
    pub by: Option<String>,
    /// Further keys that the text must have, with commas between.
    pub keys: Option<String>,
    /// With it, only the tokens that match count.
    pub pattern: Option<Pattern>,
    /// The pattern whose rate is asked for.
    pub contrast: Option<Contrast>,
    /// With them, verbs share rows.
    pub pools: Option<Pools>,
    /// If there are any, only the groups with these names count.
    pub groups: Vec<String>,
    /// With it, only the drawn tokens count.
    pub draw: Option<TokenDraw>,
    listing: Option<Listing>,
}

impl Counter {
    /// Counts every verb.
    pub fn new(switches: Switches) -> Self {
        let (rules, by, keys, pattern, contrast, pools, groups, draw, listing) = Default::default();
        Self { switches, rules, by, keys, pattern, contrast, pools, groups, draw, listing }
    }

    /// Counts these verbs instead, or with `None` every verb.
    #[must_use]
    pub fn of_verbs(self, verbs: Option<Vec<ListedVerb>>) -> Self {
        Self { listing: verbs.map(Listing::new), ..self }
    }

    /// The lemmas that a sentence must hold a form of to matter; `None` if every verb counts.
    pub fn lemmas(&self) -> Option<Vec<String>> {
        self.listing.as_ref().map(Listing::lemmas)
    }

    /// The lemmas whose tokens a [`TokenDraw`] is to draw; `None` if every verb counts.
    ///
    /// # Errors
    /// If the list adds forms of its own, which a draw would not find.
    pub fn lemmas_to_draw(&self) -> Result<Option<Vec<String>>, VerbsError> {
        match self.listed().iter().find(|verb| !verb.forms.is_empty()) {
            Some(verb) => Err(VerbsError::DrawOfAddedForms(verb.name.clone())),
            None => Ok(self.lemmas()),
        }
    }

    /// The listed verbs, in the list's order; none if every verb counts.
    pub fn listed(&self) -> &[ListedVerb] {
        self.listing.as_ref().map_or(&[], |listing| &listing.verbs)
    }

    /// The rows that a table has even without tokens: the listed verbs, or their pools.
    pub fn listed_rows(&self) -> &[ListedVerb] {
        self.pools.as_ref().map_or(self.listed(), Pools::rows)
    }

    /// Whether a pattern asks for more than a token's outline.
    pub(super) fn needs_descriptions(&self) -> bool {
        let sides =
            self.contrast.iter().flat_map(|contrast| contrast.against.iter().chain([&contrast.pattern]));
        self.pattern.iter().chain(sides).any(Pattern::needs_descriptions)
    }

    /// The name of a token's row, if it has one.
    fn row<'t>(&'t self, verb: &'t VerbUse<'_>) -> Option<Cow<'t, str>> {
        // Outside English, the lemma holds the particle already.
        let particle = verb.particle.as_deref().filter(|_| verb.english);
        let split = particle.filter(|_| self.switches.particle_verbs == ParticleVerbs::Split);
        let with_split =
            |name: &'t str| split.map_or(name.into(), |particle| format!("{name} {particle}").into());
        let Some(listing) = &self.listing else { return Some(with_split(&verb.lemma)) };
        let lemma = listing.lemma_of(verb)?;
        let word = if verb.particle.is_some() { particle } else { verb.preposition() };
        let phrase = word.and_then(|word| listing.row(&[lemma, " ", word].concat()));
        phrase.map(Cow::Borrowed).or_else(|| listing.row(lemma).map(with_split))
    }

    /// How many tokens of one lemma count in these sentences.
    pub fn tokens_of(&self, lemma: &str, sentences: &[Sentence]) -> u64 {
        let (mut tokens, mut seen) = (0, Seen::default());
        for sentence in sentences {
            self.visit(sentence, Labels::default(), &mut seen, |token| {
                tokens += u64::from(token.row.split(' ').next() == Some(lemma))
            });
        }
        tokens
    }

    /// Calls `found` with each token of the sentence that counts, and adds to `seen` what became of them all.
    pub fn visit(
        &self,
        sentence: &Sentence,
        labels: Labels<'_>,
        seen: &mut Seen,
        mut found: impl FnMut(&Token<'_>),
    ) {
        self.visit_with_nonverbal(sentence, labels, true, seen, |token| {
            if token.counts {
                found(token)
            }
        });
    }

    /// As [`Self::visit`], but also with the tokens that are left out only for being no verbal use.
    pub(super) fn visit_with_nonverbal(
        &self,
        sentence: &Sentence,
        labels: Labels<'_>,
        is_described: bool,
        seen: &mut Seen,
        mut found: impl FnMut(&Token<'_>),
    ) {
        if !self.groups.is_empty() && !self.groups.iter().any(|group| group == labels.group) {
            return;
        }
        let best = Rules::best_for(sentence);
        let rules = self.rules.unwrap_or(best);
        seen.unparsed += u64::from(rules == Rules::Syntax && best == Rules::Surface);
        seen.languages |= language_bit(sentence.language());
        let is_wanted = |lemma: &str| {
            let Some(listing) = &self.listing else { return true };
            let draws = |draw: &TokenDraw| draw.draws(sentence, listing.spelling(lemma).unwrap_or(lemma));
            listing.wants(lemma) && self.draw.as_ref().is_none_or(draws)
        };
        let count = |verb: VerbUse<'_>| {
            let Some(row) = self.switches.has_form(&verb).then(|| self.row(&verb)).flatten() else { return };
            if verb.standing == Standing::InName && self.switches.names == Inclusion::Exclude {
                return seen.in_names += 1;
            }
            let Some(facts) = self.switches.facts(&verb) else { return seen.excluded += 1 };
            let counts = self.switches.nonverbal == Inclusion::Include
                || matches!(verb.standing, Standing::Verbal | Standing::InName);
            let Some(name) = self.pools.as_ref().map_or(Some(&*row), |pools| pools.of(&row)) else { return };
            let Labels { file, genre, group } = labels;
            let token = Token {
                key: RowKey::of_verb(group, name),
                row: name,
                member: self.pools.as_ref().map(|_| RowKey::of_verb("", &row)),
                group,
                file,
                genre,
                sentence,
                verb: &verb,
                counts,
                contrast: self.contrast.as_ref(),
                facts,
            };
            if self.pattern.as_ref().is_some_and(|pattern| !pattern.matches(&token)) {
                return seen.unmatched += u64::from(counts);
            }
            *match rules {
                _ if !counts => &mut seen.nonverbal,
                Rules::Surface => &mut seen.surface,
                Rules::Syntax => &mut seen.syntax,
            } += 1;
            let may_hide_object =
                verb.particle.is_some() && facts.contains(Facts::ACTIVE | Facts::INTRANSITIVE);
            seen.particle_first += u64::from(rules == Rules::Surface && may_hide_object);
            found(&token);
        };
        match is_described {
            true => each_use(sentence, rules, is_wanted, count),
            false => each_outline(sentence, rules, is_wanted, count),
        }
    }
}
