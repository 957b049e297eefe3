//! Tables with a row for each timed cue, as speech recognisers write them. A sentence may run over several.

use diathesis_decode::lists;
use diathesis_sheet::{Row, Table};

use crate::extract::transcripts::{LONGEST_PAUSE, seconds};
use crate::stops::has_stop;

/// Headings, as [`diathesis_sheet::label`] spells them, of a cue's times.
const STARTS: &str = "start starttime startms begin begintime onset tmin offsetsfrom timestampsfrom";
const ENDS: &str = "end endtime endms stop stoptime offset tmax offsetsto timestampsto";

/// Those of other columns that change from cue to cue within a sentence.
const MEASURES: &str = "duration confidence seek tokens words temperature avglogprob compressionratio nospeechprob speakerturnnext";
const NUMBERS: &str = "id index number cue segment segmentid";

/// Most cues within a sentence follow one another within this many seconds. Trials and utterances do not.
const USUAL_PAUSE: f64 = 0.5;

/// Times are in milliseconds if most cues last this long.
const LONGEST_CUE: f64 = 200.0;

/// How the rows of a table with times are read.
pub(super) enum Timing {
    /// Each ends a sentence, as its stops show, or it has no times.
    Apart,
    /// Each ends a sentence, since too few stops show where else one might.
    Unclear,
    Joined(Cues),
}

pub(super) struct Cues {
    text: usize,
    start: usize,
    end: usize,
    longest_pause: f64,
    /// The columns that stay the same throughout a sentence, such as its speaker.
    steady: Vec<usize>,
}

/// Whether a table's rows have a start and an end.
pub(super) fn has_times(labels: &[String]) -> bool {
    [STARTS, ENDS].iter().all(|names| labels.iter().any(|label| lists(names, label)))
}

impl Timing {
    pub fn of(table: &Table, labels: &[String], text: usize) -> Self {
        let headed = |names| labels.iter().position(|label| lists(names, label));
        let Some((start, end)) = headed(STARTS).zip(headed(ENDS)) else { return Self::Apart };
        let rows = &table.sample;
        let pairs = || rows.iter().zip(rows.iter().skip(1));
        let may_change = |column: usize| {
            let is_numbered = lists(NUMBERS, &labels[column]) || !table.is_headed(column);
            [text, start, end].contains(&column)
                || rows.iter().filter(|row| !row.cell(column).is_empty()).count() < 2
                || [MEASURES, STARTS, ENDS].iter().any(|names| lists(names, &labels[column]))
                || (is_numbered && pairs().all(|(last, row)| last.cell(column) != row.cell(column)))
        };
        let lengths = rows.iter().filter_map(|row| Some(seconds(row.cell(end))? - seconds(row.cell(start))?));
        let (timed, long) =
            (lengths.clone().count(), lengths.filter(|&length| length >= LONGEST_CUE).count());
        let second = if long * 2 > timed { 1000.0 } else { 1.0 };
        let steady = (0..labels.len()).filter(|&column| !may_change(column)).collect();
        let cues = Cues { text, start, end, longest_pause: LONGEST_PAUSE * second, steady };
        let is_cut = |(last, row): &(&Row, &Row)| {
            !has_stop(last.cell(text)) && row.cell(text).starts_with(char::is_lowercase)
        };
        let continued = || pairs().filter(is_cut).filter(|(last, row)| cues.continues(last, row));
        let pauses =
            continued().filter_map(|(last, row)| Some(seconds(row.cell(start))? - seconds(last.cell(end))?));
        let (joined, abutting) =
            (continued().count(), pauses.filter(|&pause| pause <= USUAL_PAUSE * second).count());
        let stops = rows.iter().filter(|row| row.cell(text).split(' ').any(has_full_stop)).count();
        if timed * 2 <= rows.len() || !pairs().any(|pair| is_cut(&pair)) {
            Self::Apart
        } else if joined * 20 >= rows.len() && abutting * 2 >= joined && stops * 8 >= rows.len() {
            Self::Joined(cues)
        } else {
            Self::Unclear
        }
    }
}

impl Cues {
    /// Whether a row goes on with the sentence of the last.
    pub fn continues(&self, last: &Row, row: &Row) -> bool {
        let times = seconds(last.cell(self.start))
            .zip(seconds(last.cell(self.end)))
            .zip(seconds(row.cell(self.start)));
        !has_stop(last.cell(self.text))
            && times.is_some_and(|((start, end), next)| next >= start && next - end <= self.longest_pause)
            && self.steady.iter().all(|&column| last.cell(column) == row.cell(column))
    }
}

/// Transcripts that write no other stop still mark their questions.
fn has_full_stop(word: &str) -> bool {
    has_stop(word) && word.contains('.')
}
