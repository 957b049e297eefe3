//! One request, and which of its faults are worth another.

use std::io::{ErrorKind, Read};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, SystemTime};

use ureq::http::response::Parts;
use ureq::http::{Response, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Error};

const CONNECT: Duration = Duration::from_secs(15);
/// How long a transfer may stall.
const STALL: Duration = Duration::from_secs(60);

/// Why an attempt failed.
#[derive(Debug)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    pub problem: String,
    /// How long the server has asked us to wait.
    pub retry_after: Option<Duration>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FaultKind {
    /// The server is there, and may do better soon.
    Passing,
    /// No connection was made. If that goes on, the network is closed.
    Unreachable,
    /// Another attempt would end the same way.
    Lasting,
}

impl Fault {
    pub fn new(kind: FaultKind, problem: impl Into<String>) -> Self {
        Self { kind, problem: problem.into(), retry_after: None }
    }

    /// The fault of a response that holds no file.
    pub fn of_response(head: &Parts) -> Self {
        let (status, retry_after) = (head.status, retry_after(head));
        // GitHub answers 403 when its rate limit is reached.
        let passing = status.is_server_error()
            || matches!((status.as_u16(), retry_after), (408 | 429, _) | (403, Some(_)));
        let wait = retry_after.map(|wait| format!(", and asked for a wait of {} s", wait.as_secs()));
        Self {
            kind: if passing { FaultKind::Passing } else { FaultKind::Lasting },
            problem: format!("the server answered {status}{}", wait.unwrap_or_default()),
            retry_after,
        }
    }

    fn of_error(error: &Error) -> Self {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, InvalidData, UnexpectedEof};
        let kind = match error {
            Error::Timeout(ureq::Timeout::Resolve | ureq::Timeout::Connect) => FaultKind::Unreachable,
            Error::Timeout(_) => FaultKind::Passing,
            Error::Io(cause) => match cause.kind() {
                ConnectionReset | ConnectionAborted | BrokenPipe | UnexpectedEof => FaultKind::Passing,
                // This is how rustls refuses a certificate.
                InvalidData => FaultKind::Lasting,
                _ => FaultKind::Unreachable,
            },
            Error::HostNotFound | Error::ConnectionFailed | Error::ConnectProxyFailed(_) => {
                FaultKind::Unreachable
            }
            _ => FaultKind::Lasting,
        };
        let mut problem = error.to_string();
        if problem.contains("certificate") {
            problem += " (the system's certificates are used, unless SSL_CERT_FILE names others)";
        }
        Self::new(kind, problem)
    }
}

pub(crate) fn header<'a>(head: &'a Parts, name: &str) -> Option<&'a str> {
    head.headers.get(name)?.to_str().ok()
}

/// `Retry-After` is seconds or a date (RFC 9110, 10.2.3). A date is on the server's clock, which may not be ours.
fn retry_after(head: &Parts) -> Option<Duration> {
    let date = |name| httpdate::parse_http_date(header(head, name)?).ok();
    header(head, "retry-after")?.parse().ok().map(Duration::from_secs).or_else(|| {
        let now = date("date").unwrap_or_else(SystemTime::now);
        Some(date("retry-after")?.duration_since(now).unwrap_or_default())
    })
}

/// What arrives, in this order.
pub(crate) enum Piece {
    Head(Parts),
    Bytes(Vec<u8>),
    End,
}

/// Makes the request on a thread of its own, so that the caller can walk away from a silent server.
pub(crate) fn get(address: &str, headers: Vec<(&'static str, String)>) -> Receiver<Result<Piece, Fault>> {
    let (sender, receiver) = sync_channel(4);
    let address = address.to_owned();
    // If no thread is to be had, the caller finds the channel closed.
    let _ = std::thread::Builder::new().name("download".into()).spawn(move || {
        let (head, body) = match call(&address, &headers) {
            Ok(response) => response.into_parts(),
            Err(error) => return drop(sender.send(Err(Fault::of_error(&error)))),
        };
        let (mut body, mut buffer) = (body.into_reader(), vec![0; 1 << 16]);
        let mut piece = Ok(Piece::Head(head));
        while sender.send(piece).is_ok() {
            piece = match body.read(&mut buffer) {
                Ok(0) => return drop(sender.send(Ok(Piece::End))),
                Ok(length) => Ok(Piece::Bytes(buffer[..length].to_vec())),
                Err(error) => {
                    return drop(sender.send(Err(Fault::new(
                        FaultKind::Passing,
                        format!("the transfer broke off: {error}"),
                    ))));
                }
            };
        }
    });
    receiver
}

/// Gives the response, whatever its status.
fn call(address: &str, headers: &[(&str, String)]) -> Result<Response<Body>, Error> {
    #[allow(deprecated, reason = "the other provider adds minutes of C to the build")]
    let ring = Arc::new(rustls::crypto::ring::default_provider());
    let tls =
        TlsConfig::builder().unversioned_rustls_crypto_provider(ring).root_certs(RootCerts::PlatformVerifier);
    let mut config = Agent::config_builder()
        .tls_config(tls.build())
        .http_status_as_error(false)
        .user_agent(concat!("diathesis/", env!("CARGO_PKG_VERSION")))
        .timeout_resolve(Some(CONNECT))
        .timeout_connect(Some(CONNECT))
        .timeout_per_read(Some(STALL));
    // A proxy could not reach a mirror on this machine.
    if address.parse::<Uri>().is_ok_and(|uri| matches!(uri.host(), Some("127.0.0.1" | "localhost" | "[::1]")))
    {
        config = config.proxy(None);
    }
    let request = Agent::from(config.build()).get(address);
    let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
    request.call()
}
