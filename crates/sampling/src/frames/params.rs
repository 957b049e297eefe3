//! The `[bands]` section of a pipeline.

use std::num::{NonZeroU16, NonZeroU64};

use serde::{Deserialize, Serialize};

use crate::bands::Bands;

/// How the band sample is drawn. The default is the paper's set-up, repeated on ten seeds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BandParams {
    /// Where the bands start.
    pub bounds: Bounds,
    /// The fewest instances of a verb that counts towards the quartiles.
    pub min_instances: NonZeroU64,
    /// The verbs drawn from each band of a frame.
    pub verbs_per_band: NonZeroU16,
    /// Whether a more frequent verb may fill a lower band.
    pub borrow: bool,
    /// How often the sample is drawn.
    pub seeds: NonZeroU16,
}

impl Default for BandParams {
    fn default() -> Self {
        Self {
            bounds: Bounds::Fixed(Bands::published()),
            min_instances: NonZeroU64::MIN.saturating_add(4),
            verbs_per_band: NonZeroU16::MIN.saturating_add(1),
            borrow: false,
            seeds: NonZeroU16::MIN.saturating_add(9),
        }
    }
}

/// Where the bands start: `"quartiles"`, or a list of lower bounds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub enum Bounds {
    /// At the minimum and the quartiles of the verbs' counts.
    Quartiles,
    /// At given counts.
    Fixed(Bands),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected \"quartiles\" or a list of counts such as [5, 12, 22, 38]")]
enum Written {
    Word(String),
    List(Vec<u64>),
}

impl TryFrom<Written> for Bounds {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Word(word) if word == "quartiles" => Ok(Self::Quartiles),
            Written::Word(word) => Err(format!("expected \"quartiles\" or a list of counts, not {word:?}")),
            Written::List(bounds) => {
                Bands::try_from(bounds).map(Self::Fixed).map_err(|error| error.to_string())
            }
        }
    }
}

impl From<Bounds> for Written {
    fn from(bounds: Bounds) -> Self {
        match bounds {
            Bounds::Quartiles => Self::Word("quartiles".into()),
            Bounds::Fixed(bands) => Self::List(bands.into()),
        }
    }
}
