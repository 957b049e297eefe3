//! The links and anchors of the manual.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use xtask::files::{checkout, list};

/// A page's anchors, spelt as GitHub spells them, and the addresses of its links.
fn anchors_and_links(page: &Path) -> (Vec<String>, Vec<String>) {
    let (mut anchors, mut links, mut heading) = (Vec::new(), Vec::new(), String::new());
    for event in Parser::new_ext(&fs::read_to_string(page).unwrap(), Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading += &text,
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                anchors.push(heading.to_lowercase().replace(' ', "-"));
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                links.push(dest_url.into_string());
            }
            _ => {}
        }
    }
    (anchors, links)
}

#[test]
fn every_link_leads_somewhere_and_the_readme_leads_to_every_page() {
    let readme = checkout().join("README.md");
    let mut pages = list(&checkout().join("docs")).unwrap();
    pages.retain(|page| page.extension().is_some_and(|ending| ending == "md"));
    let (mut faults, mut from_readme) = (Vec::new(), Vec::new());
    for page in pages.iter().chain([&readme, &checkout().join("CHANGELOG.md")]) {
        for link in anchors_and_links(page).1.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name("").join(file) };
            let has_anchor = || anchors_and_links(&target).0.iter().any(|known| known == anchor);
            if !(target.exists() && (anchor.is_empty() || has_anchor())) {
                faults.push(format!("{} links to {link}", page.display()));
            }
            from_readme.extend((*page == readme).then_some(target));
        }
    }
    let unlisted = pages.iter().filter(|page| !from_readme.contains(page));
    faults.extend(unlisted.map(|page| format!("the README does not link to {}", page.display())));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
