use std::fs;
use std::net::TcpListener;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use diathesis_assets::{AssetError, Download, FetchEvent};

use crate::machine::{Machine, assert_mentions};
use crate::server::{Server, reply, status, whole};

/// The SHA-256 of `abc`, from FIPS 180-2.
const ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
const TAG: &str = "ETag: \"1\"\r\n";
const RESUMED: &str = "range: bytes=1-, if-range: \"1\"";

fn broken(headers: &str, body: &str) -> Vec<u8> {
    reply(200, headers, 3, body.as_bytes())
}

fn rest() -> Vec<u8> {
    reply(206, "Content-Range: bytes 1-2/3\r\n", 2, b"bc")
}

/// The replies end in `abc` and nothing else in the folder, after requests with these ranges.
#[track_caller]
fn check(hashed: bool, replies: Vec<Vec<u8>>, requests: &[&str]) {
    let (machine, server) = (Machine::new(), Server::replying(replies));
    let download = Download::new(&server.address);
    let download = if hashed { download.sha256(ABC) } else { download };
    machine.assets.download(&download, &machine.path("out/file")).unwrap();
    assert_eq!(fs::read_to_string(machine.path("out/file")).unwrap(), "abc");
    assert_eq!(fs::read_dir(machine.path("out")).unwrap().count(), 1);
    assert_eq!(server.requests(), requests);
}

#[test]
fn passing_faults_are_retried() {
    let hang_up = Vec::new();
    check(false, vec![status(503), status(429), status(500), hang_up, whole(b"abc")], &[""; 5]);
    let limited = |until| reply(403, &format!("Retry-After: {until}\r\n"), 0, b"");
    check(false, vec![limited("0"), limited("Sun, 06 Nov 1994 08:49:37 GMT"), whole(b"abc")], &[""; 3]);
}

#[test]
fn a_broken_transfer_goes_on_from_where_it_stopped() {
    check(false, vec![broken(TAG, "a"), rest()], &["", RESUMED]);
    check(true, vec![broken("", "a"), rest()], &["", "range: bytes=1-"]);
    let moved = Server::replying(vec![rest()]);
    let redirect = reply(302, &format!("Location: {}\r\n", moved.address), 0, b"");
    check(false, vec![broken(TAG, "a"), redirect], &["", RESUMED]);
    assert_eq!(moved.requests(), [RESUMED]);
}

#[test]
fn parts_of_different_files_are_never_joined() {
    let abc = || whole(b"abc");
    check(false, vec![broken("", "x"), abc()], &["", ""]);
    check(false, vec![broken("ETag: W/\"1\"\r\n", "x"), abc()], &["", ""]);
    check(false, vec![broken(TAG, "x"), abc()], &["", RESUMED]);
    check(false, vec![broken(TAG, "x"), status(416), abc()], &["", RESUMED, ""]);
    check(true, vec![broken(TAG, "x"), rest(), abc()], &["", RESUMED, ""]);
    for range in ["2-2/3", "1-1/3"] {
        let other_range = reply(206, &format!("Content-Range: bytes {range}\r\n"), 1, b"b");
        check(false, vec![broken(TAG, "a"), other_range, abc()], &["", RESUMED, ""]);
    }
}

#[test]
fn a_later_call_goes_on_after_a_cancelled_one_and_progress_counts_both() {
    let (machine, server) = (Machine::new(), Server::replying(vec![broken(TAG, "a"), rest()]));
    let (download, to) = (Download::new(&server.address), machine.path("file"));
    let (stop, seen) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(Vec::new())));
    let (set, log) = (stop.clone(), seen.clone());
    let assets = machine.assets.clone().observed_by(move |event| {
        if let FetchEvent::Downloading { received, total, .. } = event {
            log.lock().unwrap().push((received, total));
            set.store(true, Ordering::Relaxed);
        }
    });
    let stopping = assets.clone().cancelled_by(move || stop.load(Ordering::Relaxed));
    assert!(matches!(stopping.download(&download, &to), Err(AssetError::Cancelled)));
    assert!(!to.exists());
    assets.download(&download, &to).unwrap();
    assert_eq!(fs::read(&to).unwrap(), b"abc");
    assert_eq!(*seen.lock().unwrap(), [(1, Some(3)), (3, Some(3))]);
}

#[test]
fn a_silent_server_does_not_hold_up_a_cancellation() {
    let (machine, listener) = (Machine::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let download = Download::new(format!("http://{}/file", listener.local_addr().unwrap()));
    listener.set_nonblocking(true).unwrap();
    let connections = Mutex::new(Vec::new());
    let assets = machine.assets.clone().cancelled_by(move || {
        let mut connections = connections.lock().unwrap();
        connections.extend(listener.accept());
        !connections.is_empty()
    });
    assert!(matches!(assets.download(&download, &machine.path("file")), Err(AssetError::Cancelled)));
}

#[test]
fn a_failure_says_whether_it_may_pass_and_leaves_no_file() {
    let wait_until = |status, date| {
        reply(status, &format!("Date: Sun, 06 Nov 1994 08:49:37 GMT\r\nRetry-After: {date}\r\n"), 0, b"")
    };
    let wait_a_day = reply(429, "Retry-After: 86400\r\n", 0, b"");
    for (sent, attempts, may_pass, cause) in [
        (status(503), 6, true, "503"),
        (wait_a_day, 1, true, "429"),
        (wait_until(503, "Sun, 06 Nov 1994 09:49:37 GMT"), 1, true, "a wait of 3600 s"),
        (wait_until(403, "Sunday, 06-Nov-94 08:59:37 GMT"), 1, true, "a wait of 600 s"),
        (wait_until(429, "Sun Nov  6 08:52:37 1994"), 1, true, "a wait of 180 s"),
        (reply(503, "Retry-After: Fri, 01 Jan 2100 00:00:00 GMT\r\n", 0, b""), 1, true, "a wait of"),
        (status(403), 1, false, "403"),
        (status(404), 1, false, "404"),
        (whole(b"abd"), 1, false, "checksum"),
        (whole(b"ab"), 1, false, "2 bytes, not 3"),
        (whole(b"abcd"), 1, false, "more than 3 bytes"),
    ] {
        let (machine, server) = (Machine::new(), Server::replying(vec![sent]));
        let download = Download::new(&server.address).size(3).sha256(ABC);
        let error = machine.assets.download(&download, &machine.path("file")).unwrap_err();
        assert!(matches!(error, AssetError::Download { passing, .. } if passing == may_pass), "{error}");
        assert_mentions(error, &[cause, &server.address]);
        assert_eq!((server.requests().len(), machine.path("file").exists()), (attempts, false));
    }
}

#[test]
fn callers_that_want_one_file_download_it_once_and_never_offline() {
    let (mut machine, server) = (Machine::new(), Server::replying(vec![whole(b"abc")]));
    let download = Download::new(&server.address).sha256(ABC);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| machine.assets.download(&download, &machine.path("file")).unwrap());
        }
    });
    machine.assets.may_fetch = false;
    machine.assets.download(&download, &machine.path("file")).unwrap();
    assert_mentions(
        machine.assets.download(&download, &machine.path("other")).unwrap_err(),
        &["DIATHESIS_OFFLINE"],
    );
    assert_eq!(server.requests().len(), 1);
}
