//! Places the names of points so that none covers a point or another name.

use super::canvas::{LINE, Pixel};

/// Half the side of a marker.
const MARKER: i32 = 5;
/// Distances from a point at which its label is tried. Beyond the first, a leader line joins the two.
const GAPS: [i32; 7] = [7, 16, 26, 38, 52, 70, 92];
const ROUNDS: usize = 12;
const DIRECTIONS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    fn around((x, y): Pixel, reach: i32) -> Self {
        Self { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach }
    }

    fn meets(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    fn holds(&self, other: &Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    pub fn centre(&self) -> Pixel {
        ((self.left + self.right) / 2, (self.top + self.bottom) / 2)
    }
}

/// Where a label goes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Label {
    pub area: Area,
    /// The end of the line from the point, for a label that stands off.
    pub leader: Option<Pixel>,
}

/// Places a label of each given width beside its point, clear of all `points`. One that fits nowhere gets none.
pub(super) fn place(wanted: &[(Pixel, i32)], points: &[Pixel], bounds: Area) -> Vec<Option<Label>> {
    let markers: Vec<_> = points.iter().map(|&point| Area::around(point, MARKER)).collect();
    let placed = |labels: &[Option<Label>]| labels.iter().flatten().count();
    let (mut best, mut first) = (vec![None; wanted.len()], Vec::new());
    for _ in 0..ROUNDS {
        if placed(&best) == wanted.len() {
            break;
        }
        let labels = attempt(wanted, &first, &markers, bounds);
        // A label that found no room chooses before the others in the next round.
        first.splice(..0, (0..wanted.len()).filter(|&index| labels[index].is_none()));
        if placed(&labels) > placed(&best) {
            best = labels;
        }
    }
    best
}

/// Places the labels in `first`, then the rest: nearest places first, and earlier labels first.
fn attempt(wanted: &[(Pixel, i32)], first: &[usize], obstacles: &[Area], bounds: Area) -> Vec<Option<Label>> {
    let mut labels: Vec<Option<Label>> = vec![None; wanted.len()];
    let mut leaders: Vec<Area> = Vec::new();
    let urgent = first.iter().flat_map(|&index| GAPS.map(|gap| (index, gap)));
    let rest = GAPS.into_iter().flat_map(|gap| (0..wanted.len()).map(move |index| (index, gap)));
    for (index, gap) in urgent.chain(rest) {
        if labels[index].is_some() {
            continue;
        }
        let (point, width) = wanted[index];
        let placed = || labels.iter().flatten().map(|label| label.area);
        let others = |reach| {
            let apart = wanted
                .iter()
                .filter(move |(other, _)| !Area::around(point, 4).holds(&Area::around(*other, 0)));
            apart.map(move |(other, _)| Area::around(*other, reach))
        };
        // A name that touches another point, or whose leader line runs through one, would seem to be that point's.
        let is_free = |label: &Label| {
            let is_blocked = |step: Area| {
                placed().chain(leaders.iter().copied()).chain(others(4)).any(|other| other.meets(&step))
            };
            let mut neighbours =
                placed().chain(others(GAPS[0] + 2)).chain(obstacles.iter().chain(&leaders).copied());
            bounds.holds(&label.area)
                && !neighbours.any(|other| other.meets(&label.area))
                && !trail(point, label).any(is_blocked)
        };
        let found = DIRECTIONS.iter().map(|&way| candidate(point, width, way, gap)).find(is_free);
        leaders.extend(found.iter().flat_map(|label| trail(point, label)));
        labels[index] = found;
    }
    labels
}

fn candidate((x, y): Pixel, width: i32, (dx, dy): (i32, i32), gap: i32) -> Label {
    let reach = if dx != 0 && dy != 0 { (gap * 7 / 10).max(MARKER) } else { gap };
    let (x, y) = (x + dx * reach, y + dy * reach);
    let (left, top) = (x + (dx - 1) * width / 2, y + (dy - 1) * LINE / 2);
    let area = Area { left, top, right: left + width, bottom: top + LINE };
    Label { area, leader: (gap > GAPS[0]).then_some((x, y)) }
}

/// Small squares along a label's leader line.
fn trail(from: Pixel, label: &Label) -> impl Iterator<Item = Area> + use<> {
    let step =
        move |to: Pixel, i: i32| (from.0 + (to.0 - from.0) * i / 16, from.1 + (to.1 - from.1) * i / 16);
    label.leader.into_iter().flat_map(move |to| (1..16).map(move |i| Area::around(step(to, i), 1)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const BOUNDS: Area = Area { left: 0, top: 0, right: 400, bottom: 300 };

    #[test]
    fn neighbours_all_get_a_label() {
        let points = [(200, 150), (204, 152), (197, 146), (206, 145)];
        let labels = place(&points.map(|point| (point, 40)), &points, BOUNDS);
        assert!(labels.iter().all(Option::is_some));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn no_label_covers_anything(wanted in prop::collection::vec(((0..400, 0..300), 10..140), 1..70)) {
            let points: Vec<_> = wanted.iter().map(|(point, _)| *point).collect();
            let areas: Vec<_> = place(&wanted, &points, BOUNDS).iter().flatten().map(|label| label.area).collect();
            for (index, area) in areas.iter().enumerate() {
                prop_assert!(BOUNDS.holds(area));
                prop_assert!(!areas[..index].iter().any(|other| other.meets(area)));
                prop_assert!(!points.iter().any(|&point| Area::around(point, MARKER).meets(area)));
            }
        }
    }
}
