//! Collexeme analysis (Stefanowitsch and Gries 2003): whether a verb has a construction more often than other verbs do.

use diathesis_learn::stats::Z_95;
use statrs::function::factorial::ln_binomial;

/// Tables whose probabilities differ by less than this share are equally likely, as in R and scipy.
const TIE: f64 = 1e-7;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Attraction {
    /// The verb's tokens of the construction, if it were like the others.
    pub(crate) expected: f64,
    /// The log of the odds ratio, with half a token added to each cell, and Woolf's interval.
    pub(crate) log_odds: f64,
    pub(crate) bounds: (f64, f64),
    /// The log-likelihood ratio.
    pub(crate) g2: f64,
    /// Two-sided, from Fisher's exact test.
    pub(crate) p: f64,
}

impl Attraction {
    /// The verb has `count` of `tokens`, and all verbs with it have `all_count` of `all_tokens`. `None` if there is no
    /// other verb, or all tokens are alike.
    pub(crate) fn new([count, tokens]: [u64; 2], [all_count, all_tokens]: [u64; 2]) -> Option<Self> {
        if tokens == all_tokens || all_count == 0 || all_count == all_tokens {
            return None;
        }
        let others = [all_count - count, all_tokens - tokens - (all_count - count)];
        let cells = [count, tokens - count, others[0], others[1]].map(|cell| cell as f64);
        let (share, own, rest) =
            (all_count as f64 / all_tokens as f64, tokens as f64, (all_tokens - tokens) as f64);
        let expected = [own * share, own * (1.0 - share), rest * share, rest * (1.0 - share)];
        let terms = cells.iter().zip(expected).filter(|&(&cell, _)| cell > 0.0);
        let [a, b, c, d] = cells.map(|cell| cell + 0.5);
        let (log_odds, margin) =
            ((a * d / (b * c)).ln(), Z_95 * (1.0 / a + 1.0 / b + 1.0 / c + 1.0 / d).sqrt());
        Some(Self {
            expected: expected[0],
            log_odds,
            bounds: (log_odds - margin, log_odds + margin),
            g2: (2.0 * terms.map(|(cell, expected)| cell * (cell / expected).ln()).sum::<f64>()).max(0.0),
            p: fisher(count, tokens, all_count, all_tokens),
        })
    }
}

/// The probability of all the counts that are no likelier than this one.
fn fisher(count: u64, tokens: u64, all_count: u64, all_tokens: u64) -> f64 {
    let without = all_tokens - all_count;
    // The log of the probability of one more, over that of so many.
    let step = |so_many: u64| {
        let rise = (all_count - so_many) as f64 * (tokens - so_many) as f64;
        (rise / ((so_many + 1) as f64 * (without + so_many + 1 - tokens) as f64)).ln()
    };
    let tail = |steps: &mut dyn Iterator<Item = f64>| -> f64 {
        let logs = steps.scan(0.0, |log, step| {
            *log += step;
            Some(*log)
        });
        logs.take_while(|&log| log > -50.0).filter(|&log| log <= TIE).map(f64::exp).sum()
    };
    let above = tail(&mut (count..tokens.min(all_count)).map(step));
    let below = tail(&mut (tokens.saturating_sub(without)..count).rev().map(|so_many| -step(so_many)));
    let own = ln_binomial(all_count, count) + ln_binomial(without, tokens - count)
        - ln_binomial(all_tokens, tokens);
    (own + (1.0 + above + below).ln()).exp().min(1.0)
}
