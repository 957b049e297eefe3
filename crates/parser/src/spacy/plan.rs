//! What a configuration asks for, if that can be run. An error says which part cannot.

use std::ops::RangeInclusive;

use super::config::Config;
use super::network::{Attribute, EncoderShape, MOST_HIDDEN, MOST_WIDTH, ScorerShape};

/// These add nothing to a word's tags, lemma or head. Sentences are cut before they get here.
const IGNORED: [&str; 12] = [
    "ner",
    "beam_ner",
    "entity_ruler",
    "entity_linker",
    "span_ruler",
    "span_finder",
    "spancat",
    "spancat_singlelabel",
    "textcat",
    "textcat_multilabel",
    "senter",
    "sentencizer",
];

/// How lemmas are found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lemmas {
    EditTrees,
    EnglishRules,
    FrenchRules,
    SpanishRules,
    Lookup,
}

/// Each component by its name, which is also that of its folder.
pub(super) struct Plan {
    pub language: String,
    pub encoder: (String, EncoderShape),
    pub parser: (String, ScorerShape),
    pub tagger: Option<String>,
    pub morphologiser: Option<String>,
    pub ruler: Option<String>,
    pub lemmatiser: Option<(String, Lemmas)>,
}

impl Plan {
    pub fn of(config: &Config) -> Result<Self, String> {
        let (language, disabled) = (config.text("nlp", "lang"), config.texts("nlp", "disabled"));
        let named = config.get("nlp", "tokenizer");
        let tokeniser = named["@tokenizers"]
            .as_str()
            .map_or_else(|| config.text("nlp.tokenizer", "@tokenizers"), String::from);
        if tokeniser != "spacy.Tokenizer.v1" {
            return Err(format!("its tokenizer is {tokeniser}, and not spacy.Tokenizer.v1"));
        }
        let (mut encoder, mut parser, mut tagger, mut morphologiser, mut ruler, mut lemmatiser) =
            (None, None, None, None, None, None);
        for name in config.texts("nlp", "pipeline").into_iter().filter(|name| !disabled.contains(name)) {
            let component = Section { config, path: format!("components.{name}") };
            let (factory, model) = (component.text("factory"), component.within("model"));
            let labeller = || model.listens(&["Tagger.v1", "Tagger.v2"]).map(|()| name.clone());
            let is_second = match factory.as_str() {
                "tok2vec" => encoder.replace((name.clone(), model.encoder()?)).is_some(),
                "parser" => parser.replace((name.clone(), model.scorer()?)).is_some(),
                "tagger" => tagger.replace(labeller()?).is_some(),
                "morphologizer" => morphologiser.replace(labeller()?).is_some(),
                "attribute_ruler" => ruler.replace(name.clone()).is_some(),
                "trainable_lemmatizer" => lemmatiser.replace((labeller()?, Lemmas::EditTrees)).is_some(),
                "lemmatizer" => lemmatiser.replace((name.clone(), component.lemmas(&language)?)).is_some(),
                other if IGNORED.contains(&other) => false,
                other => return Err(format!("its component `{name}` is of the kind `{other}`")),
            };
            if is_second {
                return Err(format!("its component `{name}` is a second {factory}"));
            }
        }
        if tagger.is_none() && morphologiser.is_none() {
            return Err("it has no tagger and no morphologizer, so no verb could be found".into());
        }
        let (encoder, parser) = (encoder.ok_or("it has no tok2vec")?, parser.ok_or("it has no parser")?);
        Ok(Self { language, encoder, parser, tagger, morphologiser, ruler, lemmatiser })
    }
}

struct Section<'a> {
    config: &'a Config,
    path: String,
}

impl Section<'_> {
    fn within(&self, name: &str) -> Self {
        Self { config: self.config, path: format!("{}.{name}", self.path) }
    }

    fn text(&self, key: &str) -> String {
        self.config.text(&self.path, key)
    }

    fn is_set(&self, key: &str) -> bool {
        self.config.get(&self.path, key) == true
    }

    fn refusal(&self, key: &str, wanted: &str) -> String {
        format!("[{}] has {key} = {}, and not {wanted}", self.path, self.config.get(&self.path, key))
    }

    fn number(&self, key: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
        let number = self.config.get(&self.path, key).as_u64().and_then(|number| number.try_into().ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| match range.into_inner() {
            (least, most) if least == most => self.refusal(key, &least.to_string()),
            (least, most) => self.refusal(key, &format!("{least} to {most}")),
        })
    }

    fn architecture(&self, known: &[&'static str]) -> Result<&'static str, String> {
        let name = self.text("@architectures");
        let found = known.iter().copied().find(|known| name.strip_prefix("spacy.") == Some(*known));
        found.ok_or_else(|| self.refusal("@architectures", &format!("spacy.{}", known.join(" or "))))
    }

    /// Checks that this is a network on top of the shared encoder.
    fn listens(&self, architectures: &[&'static str]) -> Result<(), String> {
        self.architecture(architectures)?;
        self.within("tok2vec").architecture(&["Tok2VecListener.v1"]).map(drop)
    }

    fn encoder(&self) -> Result<EncoderShape, String> {
        if self.architecture(&["Tok2Vec.v2", "HashEmbedCNN.v2"])? == "HashEmbedCNN.v2" {
            let all = [Attribute::Norm, Attribute::Prefix, Attribute::Suffix, Attribute::Shape];
            let attributes = all[..if self.is_set("subword_features") { 4 } else { 1 }].to_vec();
            return self.convolutions(attributes, self.is_set("pretrained_vectors"));
        }
        let (embed, encode) = (self.within("embed"), self.within("encode"));
        embed.architecture(&["MultiHashEmbed.v2"])?;
        encode.architecture(&["MaxoutWindowEncoder.v2"])?;
        let names = self.config.texts(&embed.path, "attrs");
        let attributes: Option<Vec<_>> = names.iter().map(|name| Attribute::named(name)).collect();
        let known = "some of NORM, LOWER, ORTH, PREFIX, SUFFIX, SHAPE, SPACY and IS_SPACE";
        let attributes =
            attributes.filter(|all| !all.is_empty()).ok_or_else(|| embed.refusal("attrs", known))?;
        encode.convolutions(attributes, embed.is_set("include_static_vectors"))
    }

    fn convolutions(&self, attributes: Vec<Attribute>, has_vectors: bool) -> Result<EncoderShape, String> {
        self.number("window_size", 1..=1)?;
        let (width, depth) = (self.number("width", 1..=MOST_WIDTH)?, self.number("depth", 1..=16)?);
        Ok(EncoderShape {
            width,
            depth,
            pieces: self.number("maxout_pieces", 1..=3)?,
            attributes,
            has_vectors,
        })
    }

    fn scorer(&self) -> Result<ScorerShape, String> {
        self.listens(&["TransitionBasedParser.v2"])?;
        for (key, wanted) in [("use_upper", true), ("extra_state_tokens", false)] {
            if self.is_set(key) != wanted {
                return Err(self.refusal(key, &wanted.to_string()));
            }
        }
        let width = self.number("hidden_width", 1..=MOST_HIDDEN)?;
        Ok(ScorerShape { width, pieces: self.number("maxout_pieces", 2..=3)? })
    }

    /// spaCy has code of its own for the rules of each language, and for the lookups of a few.
    fn lemmas(&self, language: &str) -> Result<Lemmas, String> {
        match (self.text("mode").as_str(), language) {
            ("rule", "en") => Ok(Lemmas::EnglishRules),
            ("rule", "fr") => Ok(Lemmas::FrenchRules),
            ("rule", "es") => Ok(Lemmas::SpanishRules),
            ("lookup", _) => Ok(Lemmas::Lookup),
            _ => Err(self.refusal("mode", "lookup, or rule for English, French or Spanish")),
        }
    }
}
