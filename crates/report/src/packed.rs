//! Data that a page holds for its scripts.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;

/// JSON, deflated and then in Base64, which is safe in any attribute.
pub(crate) fn pack(json: &[u8]) -> std::io::Result<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
    encoder.write_all(json)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}

/// [Packs](pack) data, for a function that a template calls.
pub(crate) fn pack_for_template(data: &impl serde::Serialize) -> Result<String, minijinja::Error> {
    let failed = minijinja::Error::new(minijinja::ErrorKind::WriteFailure, "cannot pack the page's data");
    serde_json::to_vec(data)
        .map_err(Into::into)
        .and_then(|json| pack(&json))
        .map_err(|error| failed.with_source(error))
}
