//! Dependency labels of UD v1, UD v2, Stanford and spaCy, as one set of relations.

use crate::Remembered;

/// What a word is to its head, whichever scheme labelled it.
///
/// ```
/// use diathesis_sentence::Relation;
///
/// assert_eq!(Relation::from_label("dobj"), Relation::from_label("obj"));
/// assert_eq!(Relation::from_label("nsubj:pass"), Some(Relation::Subject { passive: true }));
/// assert_eq!(Relation::from_label("SBJ"), None);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Relation {
    /// The top of the sentence.
    Root,
    /// A nominal subject.
    Subject {
        /// Whether it is the subject of a passive.
        passive: bool,
    },
    /// A clause as subject.
    ClausalSubject {
        /// Whether it is the subject of a passive.
        passive: bool,
    },
    /// The subject of a copula whose predicate is this clause: *the plan* in *the plan is to leave*.
    OuterSubject,
    /// An expletive, or a reflexive marker that is no argument.
    Expletive,
    /// A direct object.
    Object,
    /// An indirect object. spaCy's `dative` may also be the *to* or *for* before one.
    Indirect,
    /// An auxiliary.
    Auxiliary {
        /// Whether it makes a passive.
        passive: bool,
    },
    /// A copula under its predicate.
    Copula,
    /// A noun that has its preposition as a `case` dependent, if it has one.
    Oblique {
        /// Whether it is the agent of a passive.
        agent: bool,
    },
    /// A noun under a noun. Version 1 of UD labels obliques so too.
    NominalModifier,
    /// A preposition that heads its phrase.
    Preposition {
        /// Whether it brings in the agent of a passive.
        agent: bool,
    },
    /// The noun under such a preposition.
    PrepositionObject,
    /// The clause under such a preposition.
    PrepositionClause,
    /// A noun phrase of measure or time.
    Measure,
    /// A preposition or possessive ending under its noun.
    Case,
    /// A verb's particle.
    Particle,
    /// A complement clause with a subject of its own.
    Clause,
    /// A complement without one.
    OpenClause,
    /// A predicate adjective, in spaCy's and Stanford's labels.
    AdjectiveComplement,
    /// A predicate of the object, in spaCy's labels.
    ObjectPredicate,
    /// A predicate noun, in spaCy's and Stanford's labels.
    Attribute,
    /// A subordinating conjunction, or UD's infinitival *to*.
    Mark,
    /// A later member of a coordination.
    Conjunct,
    /// A coordinating conjunction.
    Coordinator,
    /// A relative clause.
    RelativeClause,
    /// Any other clause under a noun.
    NounClause,
    /// An adverbial clause.
    AdverbialClause,
    /// An adverb.
    Adverb,
    /// *Not* or *never*, where the scheme tells them from adverbs.
    Negation,
    /// An adjective or participle that modifies a noun.
    Adjective,
    /// A part of a compound.
    Compound,
    /// A determiner.
    Determiner,
    /// A possessor.
    Possessor,
    /// A number that counts a noun.
    Number,
    /// An apposition.
    Apposition,
    /// A clause set beside another.
    Parataxis,
    /// A later word of a fixed expression.
    Fixed,
    /// A later word of a name or date.
    Flat,
    /// Punctuation.
    Punctuation,
    /// A relation that no rule tells from the others.
    #[default]
    Other,
}

/// No known label is longer than this before its subtype.
const LONGEST_LABEL: usize = 16;

impl Relation {
    /// The relation that a label names, in any case and with any subtype. `None` if no scheme has the label.
    #[inline(always)]
    pub fn from_label(label: &str) -> Option<Self> {
        thread_local!(static KNOWN: Remembered<Option<Relation>> = Remembered::default());
        let read = || Self::from_lower_case(label.as_bytes()).or_else(|| Self::from_any_case(label));
        if label.is_empty() {
            None
        } else {
            KNOWN.try_with(|known| known.get(label, read)).unwrap_or_else(|_| read())
        }
    }

    #[cold]
    fn from_any_case(label: &str) -> Option<Self> {
        let start = label.as_bytes().iter().take(2 * LONGEST_LABEL);
        Self::from_lower_case(&start.map(u8::to_ascii_lowercase).collect::<Vec<_>>())
    }

    fn from_lower_case(label: &[u8]) -> Option<Self> {
        let colon = label.iter().position(|&byte| byte == b':');
        let (main, subtype) = label.split_at(colon.unwrap_or(label.len()));
        let passive = subtype == b":pass";
        Some(match main {
            b"root" | b"ROOT" => Self::Root,
            b"nsubj" | b"csubj" if subtype == b":outer" => Self::OuterSubject,
            b"nsubj" => Self::Subject { passive },
            b"nsubjpass" => Self::Subject { passive: true },
            b"csubj" => Self::ClausalSubject { passive },
            b"csubjpass" => Self::ClausalSubject { passive: true },
            b"expl" => Self::Expletive,
            b"obj" | b"dobj" => Self::Object,
            b"iobj" | b"dative" => Self::Indirect,
            b"aux" => Self::Auxiliary { passive },
            b"auxpass" => Self::Auxiliary { passive: true },
            b"cop" => Self::Copula,
            b"obl" | b"nmod" => match subtype {
                b":npmod" | b":tmod" | b":unmarked" => Self::Measure,
                // Chinese puts an object before its verb with *ba*.
                b":patient" => Self::Object,
                b":agent" => Self::Oblique { agent: true },
                _ if main == b"obl" => Self::Oblique { agent: false },
                b":poss" => Self::Possessor,
                _ => Self::NominalModifier,
            },
            b"prep" => Self::Preposition { agent: false },
            b"agent" => Self::Preposition { agent: true },
            b"pobj" => Self::PrepositionObject,
            b"pcomp" => Self::PrepositionClause,
            b"npadvmod" | b"tmod" | b"npmod" => Self::Measure,
            b"case" | b"possessive" => Self::Case,
            b"prt" => Self::Particle,
            b"compound" if subtype == b":prt" => Self::Particle,
            b"compound" | b"nn" => Self::Compound,
            b"ccomp" => Self::Clause,
            b"xcomp" => Self::OpenClause,
            b"acomp" => Self::AdjectiveComplement,
            b"oprd" => Self::ObjectPredicate,
            b"attr" => Self::Attribute,
            b"mark" | b"complm" => Self::Mark,
            b"conj" => Self::Conjunct,
            b"cc" => Self::Coordinator,
            b"relcl" | b"rcmod" => Self::RelativeClause,
            b"acl" if subtype == b":relcl" => Self::RelativeClause,
            b"acl" | b"vmod" | b"partmod" | b"infmod" => Self::NounClause,
            b"advcl" | b"purpcl" => Self::AdverbialClause,
            b"advmod" => Self::Adverb,
            b"neg" => Self::Negation,
            b"amod" => Self::Adjective,
            b"det" if subtype == b":poss" => Self::Possessor,
            b"det" => Self::Determiner,
            b"poss" => Self::Possessor,
            b"nummod" | b"num" => Self::Number,
            b"appos" | b"abbrev" => Self::Apposition,
            b"parataxis" => Self::Parataxis,
            b"fixed" | b"mwe" => Self::Fixed,
            b"flat" | b"name" | b"foreign" => Self::Flat,
            b"punct" => Self::Punctuation,
            b"dep" | b"discourse" | b"vocative" | b"dislocated" | b"list" | b"orphan" | b"goeswith"
            | b"reparandum" | b"clf" | b"remnant" | b"intj" | b"meta" | b"preconj" | b"predet"
            | b"quantmod" | b"number" | b"rel" | b"ref" | b"hmod" | b"hyph" | b"subtok" => Self::Other,
            _ => return None,
        })
    }

    /// The label in spaCy's English scheme, or in UD's where spaCy has none. [`Self::Other`] has no label.
    pub fn label(self) -> Option<&'static str> {
        Some(match self {
            Self::Root => "ROOT",
            Self::Subject { passive: false } => "nsubj",
            Self::Subject { passive: true } => "nsubjpass",
            Self::ClausalSubject { passive: false } => "csubj",
            Self::ClausalSubject { passive: true } => "csubjpass",
            Self::OuterSubject => "nsubj:outer",
            Self::Expletive => "expl",
            Self::Object => "dobj",
            Self::Indirect => "dative",
            Self::Auxiliary { passive: false } => "aux",
            Self::Auxiliary { passive: true } => "auxpass",
            Self::Copula => "cop",
            Self::Oblique { agent: false } => "obl",
            Self::NominalModifier => "nmod",
            Self::Preposition { agent: false } => "prep",
            Self::Oblique { agent: true } | Self::Preposition { agent: true } => "agent",
            Self::PrepositionObject => "pobj",
            Self::PrepositionClause => "pcomp",
            Self::Measure => "npadvmod",
            Self::Case => "case",
            Self::Particle => "prt",
            Self::Clause => "ccomp",
            Self::OpenClause => "xcomp",
            Self::AdjectiveComplement => "acomp",
            Self::ObjectPredicate => "oprd",
            Self::Attribute => "attr",
            Self::Mark => "mark",
            Self::Conjunct => "conj",
            Self::Coordinator => "cc",
            Self::RelativeClause => "relcl",
            Self::NounClause => "acl",
            Self::AdverbialClause => "advcl",
            Self::Adverb => "advmod",
            Self::Negation => "neg",
            Self::Adjective => "amod",
            Self::Compound => "compound",
            Self::Determiner => "det",
            Self::Possessor => "poss",
            Self::Number => "nummod",
            Self::Apposition => "appos",
            Self::Parataxis => "parataxis",
            Self::Fixed => "fixed",
            Self::Flat => "flat",
            Self::Punctuation => "punct",
            Self::Other => return None,
        })
    }

    /// Whether this is a nominal or clausal subject.
    #[inline]
    pub fn is_subject(self) -> bool {
        matches!(self, Self::Subject { .. } | Self::ClausalSubject { .. })
    }

    /// Whether this is one of the predicates that spaCy and Stanford put under their verb.
    #[inline]
    pub fn is_predicate(self) -> bool {
        matches!(self, Self::AdjectiveComplement | Self::ObjectPredicate | Self::Attribute)
    }
}

#[cfg(test)]
mod tests {
    use super::Relation;

    /// The labels of `en_core_web_sm`'s parser.
    const SPACY: &str =
        "ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj
        csubj csubjpass dative dep det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod oprd
        parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl xcomp";
    /// The 37 relations of UD v2.
    const UNIVERSAL: &str = "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det
        discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis
        punct reparandum root vocative xcomp";

    #[test]
    fn spacys_labels_keep_their_spelling() {
        for label in SPACY.split_whitespace() {
            assert_eq!(Relation::from_label(label).unwrap().label().unwrap_or(label), label);
        }
    }

    #[test]
    fn universal_labels_are_known_in_any_case_and_with_any_subtype() {
        for label in UNIVERSAL.split_whitespace() {
            let plain = Relation::from_label(label);
            assert!(plain.is_some(), "{label}");
            assert_eq!(Relation::from_label(&label.to_uppercase()), plain);
            assert_eq!(Relation::from_label(&format!("{label}:new")), plain);
        }
        assert_eq!(["", "_", ":", "VC", "é"].map(Relation::from_label), [None; 5]);
    }
}
