//! A parse that rules can change.

use std::borrow::Cow;

use diathesis_sentence::Morphology;
use diathesis_sentence::lemma::lower_case;

use crate::answer::{Row, text};

/// A clitic's place lies between its host's and the next token's.
const PLACES_IN_TOKEN: usize = 8;

/// What can be asked of a word.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Key {
    /// In lower case.
    Form,
    Lemma,
    Upos,
    Tag,
    Relation,
    /// A feature, if it has a capital. Otherwise a note that one rule leaves for others.
    Other(String),
}

impl Key {
    pub fn named(name: &str) -> Self {
        match name {
            "form" => Self::Form,
            "lemma" => Self::Lemma,
            "upos" => Self::Upos,
            "tag" => Self::Tag,
            "rel" => Self::Relation,
            _ => Self::Other(name.into()),
        }
    }
}

#[derive(Default)]
pub(super) struct Word<'a> {
    form: &'a str,
    /// By [`Key`], but for the last.
    cells: [Cow<'a, str>; 5],
    features: &'a str,
    /// The features and notes that rules have set.
    changes: Vec<(&'a str, Cow<'a, str>)>,
    pub place: usize,
    pub head: Option<usize>,
    /// In the order of their places.
    pub children: Vec<usize>,
}

impl<'a> Word<'a> {
    /// Empty if it has no such value.
    #[inline]
    pub fn get(&self, key: &Key) -> &str {
        match key {
            Key::Form => &self.cells[0],
            Key::Lemma => &self.cells[1],
            Key::Upos => &self.cells[2],
            Key::Tag => &self.cells[3],
            Key::Relation => &self.cells[4],
            Key::Other(name) => match self.changes.iter().find(|(changed, _)| changed == name) {
                Some((_, value)) => value,
                None => Morphology::new(None, self.features).feature(name).unwrap_or_default(),
            },
        }
    }

    pub fn set(&mut self, key: &'a Key, value: Cow<'a, str>) {
        match key {
            Key::Form => self.cells[0] = value,
            Key::Lemma => self.cells[1] = value,
            Key::Upos => self.cells[2] = value,
            Key::Tag => self.cells[3] = value,
            Key::Relation => self.cells[4] = value,
            Key::Other(name) => {
                self.changes.retain(|(changed, _)| changed != name);
                self.changes.push((name, value));
            }
        }
    }

    fn features(&self) -> Cow<'a, str> {
        let changes = || self.changes.iter().filter(|(name, _)| name.starts_with(char::is_uppercase));
        if changes().next().is_none() {
            return self.features.into();
        }
        let given = self.features.split('|').filter_map(|feature| feature.split_once('='));
        let kept = given.filter(|(name, _)| changes().all(|(changed, _)| changed != name));
        let all = kept
            .chain(changes().map(|(name, value)| (*name, &**value)))
            .filter(|(_, value)| !value.is_empty());
        let mut all = Vec::from_iter(all.map(|(name, value)| format!("{name}={value}")));
        all.sort();
        all.join("|").into()
    }
}

/// The parser's tokens in their order, and then the clitics that were split off.
pub(super) struct Tree<'a> {
    pub words: Vec<Word<'a>>,
    tokens: usize,
    may_split: bool,
}

impl<'a> Tree<'a> {
    pub fn of(answer: &'a [Row<'_>], may_split: bool) -> Self {
        let mut words = Vec::from_iter(answer.iter().enumerate().map(|(index, row)| Word {
            form: row.form,
            cells: [
                lower_case(row.form),
                Cow::Borrowed(&*row.lemma),
                row.upos.into(),
                row.xpos.into(),
                row.relation.into(),
            ],
            features: &row.features,
            place: index * PLACES_IN_TOKEN,
            head: row.head,
            ..Word::default()
        }));
        for word in 0..words.len() {
            match words[word].head.and_then(|head| words.get_mut(head)) {
                Some(head) => head.children.push(word),
                None => words[word].head = None,
            }
        }
        Self { tokens: words.len(), words, may_split }
    }

    /// The token so many places after that of a word.
    pub fn neighbour(&self, word: usize, offset: isize) -> Option<usize> {
        (self.words[word].place / PLACES_IN_TOKEN)
            .checked_add_signed(offset)
            .filter(|token| *token < self.tokens)
    }

    /// Gives a word another head, unless that would close a circle.
    pub fn attach(&mut self, word: usize, head: Option<usize>) {
        let mut above = std::iter::successors(head, |&above| self.words[above].head).take(self.words.len());
        if above.any(|above| above == word) {
            return;
        }
        if let Some(old) = std::mem::replace(&mut self.words[word].head, head) {
            self.words[old].children.retain(|child| *child != word);
        }
        if let Some(head) = head {
            let at = self.words[head]
                .children
                .partition_point(|&child| self.words[child].place < self.words[word].place);
            self.words[head].children.insert(at, word);
        }
    }

    /// A word takes its head's place, relation and dependents, and the head becomes one of them.
    pub fn lift(&mut self, word: usize) {
        let Some(old) = self.words[word].head else { return };
        self.attach(word, self.words[old].head);
        self.words[word].cells[4] = self.words[old].cells[4].clone();
        for child in self.words[old].children.clone().into_iter().chain([old]) {
            self.attach(child, Some(word));
        }
    }

    /// Takes a clitic off a word's form. If tokens may be split, it becomes a pronoun with the relation `clitic`.
    pub fn split(&mut self, host: usize, clitic: &'a str) {
        let clitics = self.words[host].children.iter().filter(|&&child| child >= self.tokens).count();
        let word = &mut self.words[host];
        let Some(lower) = word.cells[0].strip_suffix(clitic).filter(|rest| !rest.is_empty()) else { return };
        let Some((cut, _)) = word.form.char_indices().nth(lower.chars().count()) else { return };
        word.cells[0] = lower.to_owned().into();
        if !self.may_split || clitics + 2 > PLACES_IN_TOKEN {
            return;
        }
        let (form, place);
        ((word.form, form), place) = (word.form.split_at(cut), word.place + PLACES_IN_TOKEN - 1 - clitics);
        let bare = clitic.trim_start_matches('-');
        let cells = [bare, bare, "PRON", "", "clitic"].map(Cow::Borrowed);
        self.words.push(Word { form, cells, features: "PronType=Prs", place, ..Word::default() });
        self.attach(self.words.len() - 1, Some(host));
    }

    pub fn answer(&self) -> String {
        let mut order = Vec::from_iter(0..self.words.len());
        order.sort_by_key(|&word| self.words[word].place);
        let mut numbers = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&word, number)| numbers[word] = number);
        text(order.into_iter().map(|word| &self.words[word]).map(|word| {
            let [_, lemma, upos, xpos, relation] = &word.cells;
            let (features, head) = (word.features(), word.head.map(|head| numbers[head]));
            Row { form: word.form, lemma: Cow::Borrowed(lemma), upos, xpos, features, head, relation }
        }))
    }
}
