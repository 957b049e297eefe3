//! Drives the Chromium on `PATH` through its debugging protocol, over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --remote-debugging-pipe";

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    events: Vec<Value>,
    session: Value,
    calls: u64,
    profile: tempfile::TempDir,
}

impl Browser {
    pub fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        // Chromium will not start its sandbox as root.
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        // It reads commands from descriptor 3 and answers on 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"])
            .args(FLAGS.split_whitespace().chain(is_root.then_some("--no-sandbox")))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (answers, (sender, messages)) = (BufReader::new(process.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            answers
                .split(0)
                .map_while(Result::ok)
                .try_for_each(|bytes| sender.send(serde_json::from_slice(&bytes).unwrap()))
        });
        let mut browser =
            Self { process, messages, events: Vec::new(), session: Value::Null, calls: 0, profile };
        let saving = json!({"behavior": "allow", "downloadPath": browser.profile.path().join("saved"), "eventsEnabled": true});
        browser.call("Browser.setDownloadBehavior", saving);
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached =
            browser.call("Target.attachToTarget", json!({"targetId": target["targetId"], "flatten": true}));
        browser.session = attached["sessionId"].clone();
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    fn receive(&self) -> Value {
        let message = self.messages.recv_timeout(Duration::from_secs(120));
        message.map_err(|_| "no answer from `chromium`, which must be on PATH").unwrap()
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": params});
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        self.process.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].clone();
            }
            self.events.push(message);
        }
    }

    /// The first event since the `seen`th that `is_wanted`.
    fn event(&mut self, seen: usize, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(event) = self.events[seen..].iter().find(|event| is_wanted(event)) {
                return event["params"].clone();
            }
            self.events.push(self.receive());
        }
    }

    /// Loads a page anew. Its path may end in `#` and a fragment.
    pub fn open(&mut self, page: &Path) {
        for url in ["about:blank".to_owned(), format!("file://{}", page.display())] {
            let seen = self.events.len();
            self.call("Page.navigate", json!({"url": url}));
            self.event(seen, |event| event["method"] == "Page.loadEventFired");
        }
        self.until("!document.documentElement.matches('.loading')");
    }

    /// The fragment of the page's address.
    pub fn address(&mut self) -> String {
        self.eval("location.hash").as_str().unwrap().to_owned()
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let size = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    /// Waits until an expression is true.
    pub fn until(&mut self, condition: &str) {
        for tries in 0.. {
            if self.eval(condition) == true {
                return;
            }
            assert!(tries < 600, "{condition}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Presses the browser's own Back button.
    pub fn back(&mut self) {
        let history = self.call("Page.getNavigationHistory", json!({}));
        let earlier = &history["entries"][history["currentIndex"].as_u64().unwrap() as usize - 1];
        self.call("Page.navigateToHistoryEntry", json!({"entryId": earlier["id"]}));
    }

    /// Clicks a button that saves a file, and gives the file's name and content.
    pub fn save(&mut self, selector: &str) -> (String, Vec<u8>) {
        let seen = self.events.len();
        self.click(selector);
        let begun = self.event(seen, |event| event["method"] == "Browser.downloadWillBegin");
        self.event(seen, |event| {
            event["params"]["state"] == "completed" && event["params"]["guid"] == begun["guid"]
        });
        let name = begun["suggestedFilename"].as_str().unwrap();
        (name.to_owned(), std::fs::read(self.profile.path().join("saved").join(name)).unwrap())
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        let answer = self.call("Runtime.evaluate", json!({"expression": expression, "returnByValue": true}));
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {answer}");
        answer["result"]["value"].clone()
    }

    /// The text of each matching element that a reader can see.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({})]", json!(selector));
        serde_json::from_value(self.eval(&format!(
            "{all}.filter(e => e.checkVisibility({{visibilityProperty: true}})).map(e => e.textContent)"
        )))
        .unwrap()
    }

    /// Whether the middle of the first matching element is on the screen, with nothing over it.
    pub fn is_in_sight(&mut self, selector: &str) -> bool {
        let check = "(e => { const b = e.getBoundingClientRect(); \
                     return e.contains(document.elementFromPoint(b.x + b.width / 2, b.y + b.height / 2)) })";
        self.eval(&format!("{check}(document.querySelector({}))", json!(selector))) == true
    }

    /// Brings an element into view, moves the mouse to its middle, and gives that place.
    pub fn point_at(&mut self, selector: &str) -> (f64, f64) {
        let at = self.eval(&format!(
            "(e => (e.scrollIntoView({{block: 'center', inline: 'center'}}), e.getBoundingClientRect().toJSON()))\
             (document.querySelector({}))",
            json!(selector)
        ));
        let middle = |start: &str, end: &str| at[start].as_f64().unwrap().midpoint(at[end].as_f64().unwrap());
        let (x, y) = (middle("left", "right"), middle("top", "bottom"));
        self.call("Input.dispatchMouseEvent", json!({"type": "mouseMoved", "x": x, "y": y}));
        (x, y)
    }

    /// Clicks with the mouse, so that a hidden or covered element does not answer.
    pub fn click(&mut self, selector: &str) {
        let at = self.point_at(selector);
        self.click_at(at);
    }

    pub fn click_at(&mut self, (x, y): (f64, f64)) {
        for kind in ["mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}),
            );
        }
    }

    /// Presses Tab, Enter, ArrowDown or the space bar.
    pub fn press(&mut self, key: &str) {
        let keys = [("Tab", 9, ""), ("Enter", 13, "\r"), ("ArrowDown", 40, ""), (" ", 32, " ")];
        let (_, code, text) = keys.into_iter().find(|(name, ..)| *name == key).unwrap();
        for kind in ["keyDown", "keyUp"] {
            let event = json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Replaces what the field holds.
    pub fn type_into(&mut self, selector: &str, text: &str) {
        self.click(selector);
        self.eval("document.activeElement.select()");
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Fails on anything logged or thrown, any alert, and any request for more than the page holds.
    #[track_caller]
    pub fn has_no_complaints(&mut self) {
        self.eval("0");
        let is_complaint = |event: &&Value| match event["method"].as_str().unwrap_or_default() {
            "Runtime.exceptionThrown"
            | "Runtime.consoleAPICalled"
            | "Log.entryAdded"
            | "Page.javascriptDialogOpening" => true,
            "Network.requestWillBeSent" => {
                let url = event["params"]["request"]["url"].as_str().unwrap();
                !(url.starts_with("data:")
                    || (event["params"]["type"] == "Document" && url.starts_with("file:")))
            }
            _ => false,
        };
        assert_eq!(json!(Vec::from_iter(self.events.iter().filter(is_complaint))), json!([]));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium quits, with its helpers, when its pipe closes. `wait` closes it.
        let _ = self.process.wait();
    }
}
