//! Data that a page holds for its scripts.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;

/// The data as JSON, deflated and then in Base64, which is safe in any attribute.
pub(crate) fn pack(data: &impl serde::Serialize) -> std::io::Result<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
    encoder.write_all(&serde_json::to_vec(data)?)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}

/// As [`pack`], for a function that a template calls.
pub(crate) fn pack_for_template(data: &impl serde::Serialize) -> Result<String, minijinja::Error> {
    let failed = minijinja::Error::new(minijinja::ErrorKind::WriteFailure, "cannot pack the page's data");
    pack(data).map_err(|error| failed.with_source(error))
}
