//! Tuples as the rows of a stored table.

use diathesis_sentence::{Place, Sentence, Tag};

use super::analysis::each_use;
use super::argument::{Argument, Position, Role};
use super::record::{Phrase, Rules, Standing, VerbUse, Voice};
use super::slot::{Slot, Valency};

/// The slots that have a bit in `uses`, from the lowest.
const SLOTS: [Slot; 5] = [Slot::Object, Slot::Object, Slot::That, Slot::To, Slot::Predicate];

diathesis_table::record! {
    /// One verb token under one set of rules. A token in a parsed sentence has a row for each set.
    TupleRow("tuples", 1) {
        /// The key of the file in the catalogue.
        source: u64,
        /// The document within the file; empty when the file is the document.
        document: String,
        /// The line on which the sentence starts.
        line: u64,
        /// The byte at which it starts within that line.
        column: u64,
        /// The verb's position in the sentence, from 1.
        position: usize,
        /// The verb as written.
        form: String,
        /// Its lemma.
        verb: String,
        /// Its Penn tag.
        tag: String,
        /// `active`, `passive` or `bare`.
        voice: String,
        /// The lemma of the subject's head, or its form where the corpus has no lemmas.
        subject: Option<String>,
        /// `noun`, `name`, `pronoun` or `other`.
        subject_kind: Option<String>,
        /// The lemma of the object's head, or its form where the corpus has no lemmas.
        object: Option<String>,
        /// `noun`, `name`, `pronoun` or `other`.
        object_kind: Option<String>,
        /// The particle.
        particle: Option<String>,
        /// The following preposition.
        preposition: Option<String>,
        /// Its complements and other properties, as bits.
        uses: u32,
        /// `surface` or `syntax`.
        rules: String,
        /// Whether the sentence has a parse.
        parsed: bool,
    }
}

/// The rows for the tokens whose lemma is `wanted`, under every set of rules that can read each sentence.
pub fn extract(sentences: &[Sentence], wanted: &dyn Fn(&str) -> bool) -> Vec<TupleRow> {
    let mut rows = Vec::new();
    for sentence in sentences {
        for rules in [Rules::Surface, Rules::Syntax] {
            each_use(sentence, rules, wanted, |verb| rows.push(TupleRow::new(sentence, &verb)));
        }
    }
    rows
}

impl TupleRow {
    fn new(sentence: &Sentence, verb: &VerbUse<'_>) -> Self {
        // A pronoun keeps its form, because some corpora give *him* the lemma *he*.
        let head = |word: &Argument<'_>| if word.pronoun { word.form } else { &word.lemma }.to_string();
        let kind = |word: &Argument<'_>| match word.tag {
            _ if word.pronoun => "pronoun".to_owned(),
            Tag::Nn | Tag::Nns => "noun".to_owned(),
            Tag::Nnp | Tag::Nnps => "name".to_owned(),
            _ => "other".to_owned(),
        };
        let is_animate = |word: Option<&Argument<'_>>| word.is_some_and(|word| word.animate == Some(true));
        let has = |slot| verb.valency.has(slot);
        let uses = [
            verb.has_object(),
            verb.has_object() && verb.valency.count(Slot::Object) > 1 && !verb.promotes_object,
            verb.valency.slots().any(Slot::is_clause),
            has(Slot::To),
            has(Slot::Predicate) || has(Slot::Bare) || has(Slot::Ing),
            verb.measure,
            verb.standing == Standing::Adjectival,
            verb.progressive,
            verb.standing == Standing::InName,
            !verb.english,
            verb.promotes_object,
            is_animate(verb.subject()),
            is_animate(verb.object()),
            verb.standing == Standing::Prepositional,
        ];
        Self {
            source: sentence.place.source,
            document: sentence.document.clone(),
            line: sentence.place.line,
            column: sentence.place.column,
            position: verb.index + 1,
            form: verb.form.to_string(),
            verb: verb.lemma.to_string(),
            tag: verb.tag.as_str().to_owned(),
            voice: verb.voice.as_str().to_owned(),
            subject: verb.subject().map(head),
            subject_kind: verb.subject().map(kind),
            object: verb.object().map(head),
            object_kind: verb.object().map(kind),
            particle: verb.particle.as_deref().map(str::to_owned),
            preposition: verb.preposition().map(str::to_owned),
            uses: uses.into_iter().rev().fold(0, |bits, holds| 2 * bits + u32::from(holds)),
            rules: verb.rules.as_str().to_owned(),
            parsed: Rules::best_for(sentence) == Rules::Syntax,
        }
    }

    /// Where the sentence stands.
    pub fn place(&self) -> Place {
        Place { source: self.source, line: self.line, column: self.column }
    }

    /// As much of the record as a verb's vector needs. `None` if a cell holds a value that [`extract`] never writes.
    pub fn tuple(&self) -> Option<VerbUse<'_>> {
        let bit = |place: usize| self.uses >> place & 1 == 1;
        let slots = SLOTS.into_iter().enumerate().filter(|&(place, _)| bit(place)).map(|(_, slot)| slot);
        let others = [bit(10).then_some(Slot::Object), self.particle.as_ref().map(|_| Slot::Particle)];
        let heads = [
            (Slot::Subject, Role::Subject, &self.subject, &self.subject_kind, bit(11)),
            (Slot::Object, Role::Object, &self.object, &self.object_kind, bit(12)),
        ];
        let arguments = heads.into_iter().filter_map(|(slot, role, head, kind, animate)| {
            Some(Argument {
                position: Position::InPlace,
                form: head.as_ref()?,
                lemma: head.as_ref()?.into(),
                tag: if matches!(kind.as_deref()?, "noun" | "name") { Tag::Nn } else { Tag::Unknown },
                pronoun: kind.as_deref()? == "pronoun",
                animate: Some(animate),
                ..Argument::undescribed(slot, role, 0)
            })
        });
        let standings = [(6, Standing::Adjectival), (8, Standing::InName), (13, Standing::Prepositional)];
        let voices = [Voice::Active, Voice::Passive, Voice::Bare];
        Some(VerbUse {
            index: self.position.checked_sub(1)?,
            form: &self.form,
            lemma: (&self.verb).into(),
            tag: Tag::from_penn(&self.tag)?,
            rules: [Rules::Surface, Rules::Syntax].into_iter().find(|rules| rules.as_str() == self.rules)?,
            english: !bit(9),
            voice: voices.into_iter().find(|voice| voice.as_str() == self.voice)?,
            standing: standings.into_iter().find(|known| bit(known.0)).unwrap_or_default().1,
            valency: Valency::from_iter(slots.chain(others.into_iter().flatten())),
            arguments: arguments.collect(),
            particle: self.particle.as_ref().map(Into::into),
            phrases: (self.preposition.iter())
                .map(|word| Phrase { preposition: word.into(), index: self.position, noun: None })
                .collect(),
            measure: bit(5),
            progressive: bit(7),
            promotes_object: bit(10),
        })
    }
}
