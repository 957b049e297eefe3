//! A corpus of three years with twelve documents each, in which only `give` changes.

use crate::browser::Browser;
use crate::support::Sandbox;
use crate::usage_tables::{DOUBLE, WITH_TO, document};

pub const DESKTOP: (u32, u32) = (1280, 800);
pub const PHONE: (u32, u32) = (390, 800);

/// Of the four tokens of `give` in a document, these have two objects. Those of `send` are always two and two.
/// `eat` and `create` have an object once in each document, and `eat` has none in five more tokens of 1890.
const DOUBLES: [(u32, usize); 3] = [(1890, 3), (1990, 1), (2020, 2)];

pub fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for (year, doubles) in DOUBLES {
        let give = (0..4).map(|token| if token < doubles { DOUBLE } else { WITH_TO }.to_owned());
        let send = [DOUBLE, DOUBLE, WITH_TO, WITH_TO].map(|text| text.replace("gave/give", "sent/send"));
        let others = ["ate/eat", "created/create"]
            .map(|verb| format!("She/she/PRON/PRP/2/nsubj {verb}/VERB/VBD/0/root ice/ice/NOUN/NN/2/obj"));
        let usual = Vec::from_iter(give.chain(send).chain(others));
        for number in 0..12 {
            let ate =
                (year == 1890 && number < 5).then_some("She/she/PRON/PRP/2/nsubj ate/eat/VERB/VBD/0/root");
            let (name, sentences) =
                (format!("{year}-{number}"), Vec::from_iter(usual.iter().map(String::as_str).chain(ate)));
            sandbox.write(&format!("corpus/{year}/{name}.conllu"), document(&name, year, &sentences));
        }
    }
    sandbox
}

/// Runs a command line with `--report`, and opens its page at a fragment.
pub fn opened(line: &str, (width, height): (u32, u32), fragment: &str) -> (Sandbox, Browser) {
    let sandbox = sandbox();
    sandbox.ok(&Vec::from_iter(line.split(' ').chain(["--report", "page.html"])));
    let mut browser = Browser::start();
    browser.resize(width, height);
    browser.open(&sandbox.path(&format!("page.html{fragment}")));
    (sandbox, browser)
}
