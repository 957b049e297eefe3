//! Exact search for the examples at the nearest few distances, by branch and bound over a trie.

use std::ops::Range;

use super::metric::Ruler;

/// Below this many distinct examples, comparing each is quicker than branching.
const LEAF: usize = 4;

/// The distinct training examples in sorted order, and a trie over them.
#[derive(Debug, Default)]
pub(super) struct Memory {
    width: usize,
    points: Vec<u32>,
    /// For each distinct example, its classes with their counts.
    classes: Vec<Vec<(u32, u32)>>,
    nodes: Vec<Node>,
}

/// The examples that agree on every feature up to this node's depth.
#[derive(Debug, Clone)]
struct Node {
    point: u32,
    rows: Range<u32>,
    children: Range<u32>,
}

impl Memory {
    /// Stores examples given as `width` points each, the most telling feature first.
    pub fn new(width: usize, points: &[u32], classes: &[u32]) -> Self {
        let mut sorted: Vec<_> = classes
            .iter()
            .enumerate()
            .map(|(row, &class)| (&points[row * width..][..width], class))
            .collect();
        sorted.sort_unstable();
        let mut memory = Self { width, ..Self::default() };
        for same in sorted.chunk_by(|a, b| a.0 == b.0) {
            memory.points.extend(same[0].0);
            memory
                .classes
                .push(same.chunk_by(|a, b| a.1 == b.1).map(|run| (run[0].1, run.len() as u32)).collect());
        }
        memory.nodes.push(Node { point: 0, rows: 0..memory.classes.len() as u32, children: 0..0 });
        memory.branch(0, 0);
        memory
    }

    fn branch(&mut self, node: usize, depth: usize) {
        let rows = self.nodes[node].rows.clone();
        if rows.len() <= LEAF {
            return;
        }
        let first = self.nodes.len();
        for row in rows {
            let point = self.points[row as usize * self.width + depth];
            match self.nodes[first..].last_mut() {
                Some(last) if last.point == point => last.rows.end += 1,
                _ => self.nodes.push(Node { point, rows: row..row + 1, children: 0..0 }),
            }
        }
        self.nodes[node].children = first as u32..self.nodes.len() as u32;
        (first..self.nodes.len()).for_each(|child| self.branch(child, depth + 1));
    }

    /// Every example at one of the `k` smallest distances, as (distance, class, count), nearest first.
    pub fn nearest(&self, rulers: &[Ruler<'_>], k: usize) -> Vec<(u32, u32, u32)> {
        let mut search =
            Search { memory: self, rulers, k, bound: u32::MAX, distances: Vec::new(), found: Vec::new() };
        search.visit(&self.nodes[0], 0, 0);
        let Search { mut found, bound, .. } = search;
        found.retain(|&(distance, _)| distance <= bound);
        found.sort_unstable();
        let votes = |(distance, row): (u32, u32)| {
            self.classes[row as usize].iter().map(move |&(class, count)| (distance, class, count))
        };
        found.into_iter().flat_map(votes).collect()
    }
}

struct Search<'a> {
    memory: &'a Memory,
    rulers: &'a [Ruler<'a>],
    k: usize,
    /// The `k`th smallest distance so far.
    bound: u32,
    /// The smallest distances so far, in order.
    distances: Vec<u32>,
    found: Vec<(u32, u32)>,
}

impl Search<'_> {
    fn visit(&mut self, node: &Node, depth: usize, distance: u32) {
        let children = &self.memory.nodes[node.children.start as usize..node.children.end as usize];
        if children.is_empty() {
            return node.rows.clone().for_each(|row| self.compare(row, depth, distance));
        }
        // The closest branch goes first, to tighten the bound early.
        let ruler = self.rulers[depth];
        let closest = (0..children.len()).min_by_key(|&child| ruler.to(children[child].point)).unwrap_or(0);
        for child in children[closest..].iter().chain(&children[..closest]) {
            let distance = distance + ruler.to(child.point);
            if distance <= self.bound {
                self.visit(child, depth + 1, distance);
            }
        }
    }

    fn compare(&mut self, row: u32, depth: usize, so_far: u32) {
        let points = &self.memory.points[row as usize * self.memory.width..][depth..self.memory.width];
        let rest = self.rulers[depth..].iter().zip(points).map(|(ruler, &point)| ruler.to(point));
        let distance = so_far + rest.sum::<u32>();
        if distance > self.bound {
            return;
        }
        self.found.push((distance, row));
        if let Err(place) = self.distances.binary_search(&distance) {
            self.distances.insert(place, distance);
            self.distances.truncate(self.k);
            self.bound = self.distances.get(self.k - 1).copied().unwrap_or(u32::MAX);
        }
    }
}
