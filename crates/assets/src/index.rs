//! Downloads from NLTK's data index.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use md5::{Digest, Md5};
use ureq::http::Uri;
use ureq::tls::TlsConfig;
use ureq::{Agent, Body};

use crate::package::Package;

const CONNECT: Duration = Duration::from_secs(15);
/// How long a transfer may stall.
const STALL: Duration = Duration::from_secs(60);

fn get(address: &str) -> Result<Body, String> {
    #[allow(deprecated, reason = "the other provider adds minutes of C to the build")]
    let ring = Arc::new(rustls::crypto::ring::default_provider());
    let mut config = Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
        .timeout_resolve(Some(CONNECT))
        .timeout_connect(Some(CONNECT))
        .timeout_per_read(Some(STALL));
    // A proxy could not reach a mirror on this machine.
    if address.parse::<Uri>().is_ok_and(|uri| matches!(uri.host(), Some("127.0.0.1" | "localhost" | "[::1]")))
    {
        config = config.proxy(None);
    }
    let response = Agent::from(config.build()).get(address).call();
    Ok(response.map_err(|error| format!("{address}: {error}"))?.into_body())
}

/// The corpora in the index.
pub(crate) fn corpora(address: &str) -> Result<Vec<Package>, String> {
    let xml = get(address)?.read_to_string().map_err(|error| format!("{address}: {error}"))?;
    let mut packages = Package::all(&xml).unwrap_or_default();
    packages.retain(|package| package.get("subdir").is_none_or(|subdir| subdir == "corpora"));
    if packages.is_empty() { Err(format!("{address} is not an NLTK index")) } else { Ok(packages) }
}

/// Saves a package's zip, and checks its size and MD5 against the index.
pub(crate) fn download(package: &Package, to: &Path) -> Result<(), String> {
    let size = package.get("size").and_then(|size| size.parse::<u64>().ok());
    let (Some(address), Some(size), Some(checksum)) = (package.get("url"), size, package.get("checksum"))
    else {
        return Err("the entry lacks an address, a size or a checksum".into());
    };
    let unwritable = |error| format!("{}: {error}", to.display());
    let mut file = File::create(to).map_err(unwritable)?;
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes} {eta}");
    let bar = ProgressBar::new(size).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let mut body = bar.wrap_read(get(address)?.into_reader().take(size.saturating_add(1)));
    let (mut hasher, mut received, mut chunk) = (Md5::new(), 0, vec![0; 1 << 16]);
    while let length @ 1.. = body.read(&mut chunk).map_err(|error| format!("{address}: {error}"))? {
        hasher.update(&chunk[..length]);
        file.write_all(&chunk[..length]).map_err(unwritable)?;
        received += length as u64;
    }
    let found: String = hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    if received != size {
        return Err(format!("{address} is not of the {size} bytes that the index gives"));
    }
    if !found.eq_ignore_ascii_case(checksum) {
        return Err(format!("{address} has the checksum {found}, but the index gives {checksum}"));
    }
    Ok(())
}
