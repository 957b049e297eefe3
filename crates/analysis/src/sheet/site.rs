//! Where a token stands. A token's id hashes its sentence, so this finds it if that is now cut differently.

/// A sheet shows up to 100 words before the verb, after a mark if there are more.
const MOST_BEFORE: u64 = 101;

/// A token's place, and the letters of its sentence.
#[derive(Debug, Clone)]
pub(crate) struct Site {
    pub(crate) file: String,
    pub(crate) line: u64,
    before: String,
    form: String,
    after: String,
}

impl Site {
    /// How many lines the start of a sentence may have moved.
    pub(crate) const REACH: u64 = 20;

    /// From the columns of these names.
    pub(crate) fn new(file: &str, line: u64, position: u64, context: &str) -> Option<Self> {
        let words = Vec::from_iter(context.split(' '));
        let at = position.checked_sub(1)?.min(MOST_BEFORE) as usize;
        Some(Self {
            file: Self::name_of(file).to_owned(),
            line,
            before: letters(words.get(..at)?),
            form: letters(words.get(at..=at)?),
            after: letters(words.get(at + 1..)?),
        })
    }

    /// A file's name without its folders, which may have moved.
    pub(crate) fn name_of(file: &str) -> &str {
        file.rsplit('/').next().unwrap_or(file)
    }

    /// Whether the sentences differ on either side of the verb.
    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        self.before != other.before || self.after != other.after
    }

    /// Whether the other may be the same word, in a sentence that may start or end elsewhere.
    pub(crate) fn fits(&self, other: &Self) -> bool {
        self.form == other.form
            && (self.before.ends_with(other.before.as_str()) || other.before.ends_with(self.before.as_str()))
            && (self.after.starts_with(other.after.as_str()) || other.after.starts_with(self.after.as_str()))
    }
}

fn letters(words: &[&str]) -> String {
    words.concat().chars().filter(|letter| letter.is_alphanumeric()).collect()
}

#[cfg(test)]
mod tests {
    use super::Site;

    #[test]
    fn a_longer_or_shorter_sentence_fits() {
        let site = |position, context: &str| Site::new("a.txt", 1, position, context).unwrap();
        let old = site(2, "Ann [said] softly .");
        assert!(old.fits(&site(6, "' Go ! ' Ann [said] softly .")));
        assert!(old.fits(&site(2, "Ann said")));
        assert!(old.differs_from(&site(2, "Ann said")));
        assert!(!old.differs_from(&site(2, "Ann said softly")));
        assert!(!old.fits(&site(6, "' Go ! ' Bo [said] softly .")));
    }
}
