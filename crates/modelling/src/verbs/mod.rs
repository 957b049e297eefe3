//! The `model-verbs` stage: the experiments of the verb-class study.

mod records;

pub use records::{
    Accuracy, ClassAccuracy, Comparison, Confusion, FeatureTest, MapPoint, ModelLine, SetupFeature,
    SizePoint, Skipped, VerbFinding, VerbPrediction,
};
