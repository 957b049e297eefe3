//! Mends a verb's lemma where its form rules it out.
//!
//! The form goes through a table's steps, each of which opens with a line `step`. A step's lines hold rewritings,
//! after any [conditions](super::conditions) on the word and a colon: `Tense=Past : *te>* ge*t>* war>sein`. Every
//! rewriting that fits gives a string for the next step, or after `step longest` only those with the longest ending.
//! A `|` may be put after a particle. A line `infinitive *en *ln` says what a lemma looks like.
//!
//! What comes out of the last step are the lemmas that the form allows. The commonest word among them wins, and the
//! model's own lemma has an advantage if it is one of them.

use rustc_hash::FxHashMap;

use super::conditions::Condition;
use super::table::each_line;
use super::tree::{Key, Tree};

/// A word's place in a model's vocabulary, where common words come first.
pub(super) type Rank<'a> = &'a dyn Fn(&str) -> Option<u32>;

/// The model's lemma counts as this many times as common as it is, if the form allows it.
const ADVANTAGE: u32 = 8;

/// A verb that is known only without its particle ranks after all that are known whole.
const WITHOUT_PARTICLE: u32 = 1 << 20;

/// No word is longer, and no form has more readings.
const LONGEST: usize = 60;
const MOST_READINGS: usize = 200;

#[derive(Default)]
pub(super) struct Lemmas {
    steps: Vec<Step>,
    conditions: Vec<Vec<Condition>>,
    infinitives: Vec<String>,
}

#[derive(Default)]
struct Step {
    takes_longest: bool,
    /// By the ending that they replace.
    rewritings: FxHashMap<String, Vec<Rewriting>>,
}

struct Rewriting {
    /// The start that it replaces. Without one, it replaces a whole word.
    start: Option<String>,
    /// What comes before and after the part that stays.
    new: [String; 2],
    /// A position in [`Lemmas::conditions`].
    conditions: usize,
}

impl Lemmas {
    pub fn read(table: &str) -> Result<Self, String> {
        let mut lemmas = Self::default();
        each_line(table, |line, sets| {
            if let Some(kind) = line.strip_prefix("step") {
                lemmas.steps.push(Step { takes_longest: kind == " longest", ..Step::default() });
            } else if let Some(endings) = line.strip_prefix("infinitive ") {
                lemmas.infinitives.extend(endings.split_whitespace().map(|ending| ending.replace('*', "")));
            } else {
                let (conditions, rewritings) = line.split_once(" : ").unwrap_or(("", line));
                let conditions = conditions.split_whitespace().map(|text| Condition::read(text, sets, &[]));
                lemmas.conditions.push(conditions.collect::<Option<_>>()?);
                for text in sets.expand_all(rewritings.split_whitespace())? {
                    let (old, new) = text.split_once('>')?;
                    let (start, ending) =
                        old.split_once('*').map_or((None, old), |(start, end)| (Some(start.into()), end));
                    let new = <[&str; 2]>::from(new.split_once('*').unwrap_or((new, ""))).map(String::from);
                    let rewriting = Rewriting { start, new, conditions: lemmas.conditions.len() - 1 };
                    lemmas.steps.last_mut()?.rewritings.entry(ending.into()).or_default().push(rewriting);
                }
            }
            Some(())
        })?;
        Ok(lemmas)
    }

    pub fn mended(&self, tree: &Tree<'_>, word: usize, rank: Rank<'_>) -> String {
        let (form, lemma) = (tree.words[word].get(&Key::Form), tree.words[word].get(&Key::Lemma));
        // Models write *dar él* for *darlo*, and *uit_leggen* for *uitgelegd*.
        let own = lemma.split(' ').next().unwrap_or_default().replace('_', "").to_lowercase();
        let applies =
            |line: usize| self.conditions[line].iter().all(|condition| condition.holds(tree, word, &[]));
        let mut readings = Vec::from_iter((form.len() <= LONGEST).then(|| form.to_owned()));
        for step in &self.steps {
            let mut next = Vec::new();
            readings.iter().for_each(|reading| step.rewrite(reading, &applies, &mut next));
            readings = next;
        }
        let whole = Vec::from_iter(readings.iter().map(|reading| reading.replace('|', "")));
        let is_allowed = whole.contains(&own);
        let score = |(reading, whole): (&String, &String)| {
            let base = || Some(WITHOUT_PARTICLE + rank(reading.rsplit_once('|')?.1)?);
            rank(whole).map(|rank| if *whole == own { rank / ADVANTAGE } else { rank }).or_else(base)
        };
        let scored = readings.iter().zip(&whole).filter_map(|pair| Some((score(pair)?, pair.1)));
        // The table may lack an irregular form that the model knows.
        let is_infinitive =
            own != form && self.infinitives.iter().any(|ending| own.ends_with(ending.as_str()));
        let unlisted = rank(&own).filter(|_| is_infinitive && !is_allowed).map(|rank| (rank, &own));
        let best = scored.chain(unlisted).min_by_key(|(score, _)| *score).map(|(_, lemma)| lemma);
        best.or(whole.first().filter(|_| !is_allowed)).unwrap_or(&own).clone()
    }
}

impl Step {
    /// Adds what it makes of a string to `output`, those with longer endings first.
    fn rewrite(&self, text: &str, applies: &dyn Fn(usize) -> bool, output: &mut Vec<String>) {
        for cut in text.char_indices().map(|(at, _)| at).chain([text.len()]) {
            let (front, mut has_fitted) = (&text[..cut], false);
            for Rewriting { start, new, conditions } in
                self.rewritings.get(&text[cut..]).into_iter().flatten()
            {
                let kept = start
                    .as_deref()
                    .map_or(front.is_empty().then_some(""), |start| front.strip_prefix(start));
                let Some(kept) = kept.filter(|_| applies(*conditions)) else { continue };
                let rewritten = [&new[0], kept, &new[1]].concat();
                if !output.contains(&rewritten) && output.len() < MOST_READINGS {
                    output.push(rewritten);
                }
                has_fitted = true;
            }
            if has_fitted && self.takes_longest {
                return;
            }
        }
    }
}
