//! Finds the tokens that count, and the row that each belongs to.

use std::borrow::Cow;
use std::ops::AddAssign;

use diathesis_sentence::{Language, Sentence};
use diathesis_tuples::valency::{
    Contrast, Pattern, Rules, Sense, SenseNeed, Standing, VerbUse, each_outline, each_use,
};

use super::error::VerbsError;
use super::facts::Facts;
use super::listing::{ListedVerb, Listing};
use super::pool::Pools;
use super::sense_key::SenseKey;
use super::switches::{Inclusion, ParticleVerbs, Switches};
use super::token::{RowKey, Token};
use super::token_draw::TokenDraw;

/// The senses of some words of a sentence, each after its index.
pub type Senses = Vec<(usize, Sense)>;

/// What a sentence does not know of itself.
#[derive(Debug, Clone, Copy, Default)]
pub struct Labels<'a> {
    /// The name of its file.
    pub file: &'a str,
    /// That file's genre.
    pub genre: &'a str,
    /// Its values for the keys of the groups, but for `sense`. It is empty if there is no key, or no value.
    pub group: &'a str,
    /// The senses of its [candidates](Counter::candidates), if those are needed.
    pub senses: &'a [(usize, Sense)],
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
    /// Tokens left out because the count needs senses, which only English has.
    pub without_sense: u64,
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
        self.without_sense += other.without_sense;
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
    /// What the question itself needs of senses. See [`Self::sense_need`].
    pub needs: SenseNeed,
    /// Whether lists and pages give senses where the count does not need them.
    pub shows_senses: bool,
    listing: Option<Listing>,
    by: Option<String>,
    sense_key: Option<SenseKey>,
}

impl Counter {
    /// Counts every verb.
    pub fn new(switches: Switches) -> Self {
        let (rules, by, keys, pattern, contrast, pools, groups, draw, listing) = Default::default();
        let (needs, shows_senses, sense_key) = Default::default();
        Self {
            switches,
            rules,
            by,
            keys,
            pattern,
            contrast,
            pools,
            groups,
            draw,
            needs,
            shows_senses,
            listing,
            sense_key,
        }
    }

    /// Counts these verbs instead, or with `None` every verb.
    #[must_use]
    pub fn of_verbs(self, verbs: Option<Vec<ListedVerb>>) -> Self {
        Self { listing: verbs.map(Listing::new), ..self }
    }

    /// Counts apart the values of these keys, which have commas between.
    #[must_use]
    pub fn grouped_by(self, by: Option<String>) -> Self {
        Self { sense_key: SenseKey::among(by.as_deref()), by, ..self }
    }

    /// Those keys.
    pub fn by(&self) -> Option<&str> {
        self.by.as_deref()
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

    /// Its patterns.
    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        let sides =
            self.contrast.iter().flat_map(|contrast| contrast.against.iter().chain([&contrast.pattern]));
        self.pattern.iter().chain(sides)
    }

    /// Whether a pattern asks for more than a token's outline.
    pub(super) fn needs_descriptions(&self) -> bool {
        self.patterns().any(Pattern::needs_descriptions)
    }

    /// The key `sense`, if tokens are counted apart by it.
    pub fn sense_key(&self) -> Option<SenseKey> {
        self.sense_key
    }

    /// The keys of the groups that the text must have.
    pub fn text_keys(&self) -> Option<String> {
        SenseKey::text_keys(self.by.as_deref())
    }

    /// How much must be known of a token's sense for it to count.
    pub fn sense_need(&self) -> SenseNeed {
        let of_groups = self.sense_key().map(|_| SenseNeed::Frames);
        self.patterns().map(Pattern::sense_need).chain(of_groups).fold(self.needs, SenseNeed::max)
    }

    /// What a list or a page that can show `most` of senses is to get.
    pub fn shown(&self, most: SenseNeed) -> SenseNeed {
        if self.shows_senses { most } else { SenseNeed::Nothing }
    }

    /// The index and lemma of each token that may count, and so needs its sense.
    pub fn candidates<'s>(&self, sentence: &'s Sentence) -> Vec<(usize, Cow<'s, str>)> {
        let (mut found, rules) = (Vec::new(), self.rules.unwrap_or(Rules::best_for(sentence)));
        each_outline(
            sentence,
            rules,
            |lemma| self.wants(sentence, lemma),
            |verb| {
                if verb.english && self.switches.has_form(&verb) && self.row(&verb).is_some() {
                    found.push((verb.index, verb.lemma));
                }
            },
        );
        found
    }

    fn wants(&self, sentence: &Sentence, lemma: &str) -> bool {
        let Some(listing) = &self.listing else { return true };
        let draws = |draw: &TokenDraw| draw.draws(sentence, listing.spelling(lemma).unwrap_or(lemma));
        listing.wants(lemma) && self.draw.as_ref().is_none_or(draws)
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
        let is_chosen = |own: &str| self.groups.is_empty() || self.groups.iter().any(|group| group == own);
        let sense_key = self.sense_key();
        if sense_key.is_none() && !is_chosen(labels.group) {
            return;
        }
        let best = Rules::best_for(sentence);
        let rules = self.rules.unwrap_or(best);
        seen.unparsed += u64::from(rules == Rules::Syntax && best == Rules::Surface);
        seen.languages |= language_bit(sentence.language());
        let is_wanted = |lemma: &str| self.wants(sentence, lemma);
        let lacks_senses = !sentence.is_english() && self.sense_need() > SenseNeed::Nothing;
        let count = |verb: VerbUse<'_>| {
            // The record must not outlive the sense.
            let mut verb = verb;
            if let Some((_, sense)) = labels.senses.iter().find(|(index, _)| *index == verb.index) {
                verb.set_sense(sense);
            }
            let Some(row) = self.switches.has_form(&verb).then(|| self.row(&verb)).flatten() else { return };
            if lacks_senses {
                return seen.without_sense += 1;
            }
            let Labels { file, genre, group: text_group, .. } = labels;
            let with_sense = sense_key.zip(verb.sense).map(|(key, sense)| key.group(text_group, sense.frame));
            if with_sense.as_deref().is_some_and(|group| !is_chosen(group)) {
                return;
            }
            let group = with_sense.as_deref().unwrap_or(text_group);
            if verb.standing == Standing::InName && self.switches.names == Inclusion::Exclude {
                return seen.in_names += 1;
            }
            let Some(facts) = self.switches.facts(&verb) else { return seen.excluded += 1 };
            let counts = self.switches.nonverbal == Inclusion::Include
                || matches!(verb.standing, Standing::Verbal | Standing::InName);
            let Some(name) = self.pools.as_ref().map_or(Some(&*row), |pools| pools.of(&row)) else { return };
            let token = Token {
                key: RowKey::of_verb(group, name),
                row: name,
                member: self.pools.as_ref().map(|_| RowKey::of_verb("", &row)),
                group,
                text_group,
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
