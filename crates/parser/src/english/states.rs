//! What the model of roles is given of a sentence, for its training.

use super::model::Model;
use super::network::Workspace;
use crate::arithmetic::Instructions;
use crate::error::Error;
use crate::parse::Parse;

/// Parses a few sentences with the built-in model, and gives the encoder's last state of each word too, end to end.
///
/// # Errors
///
/// If the program was built from damaged files.
pub fn english_states(texts: &[&str]) -> Result<(Vec<Parse>, Vec<f32>), Error> {
    let model = Model::built_in().ok_or(Error::BuiltIn)?;
    let (mut tokens, mut sentences, mut workspace) = (Vec::new(), Vec::new(), Workspace::default());
    for text in texts {
        let start = tokens.len();
        model.tokeniser.tokenise(text, &mut tokens);
        sentences.push(start..tokens.len());
    }
    let parses = model.parse(Instructions::default(), &tokens, &sentences, &mut workspace);
    let states = workspace.states.as_flattened().as_flattened().iter().flat_map(|floats| floats.0);
    Ok((parses, states.collect()))
}
