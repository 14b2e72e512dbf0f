//! Finds the winning rule without looking at most rules.
//!
//! Each rule is filed in a radix trie under its leading literal, so one walk along a path meets all candidates.
//! Where many wildcard rules share a node (`/*` often has hundreds), they are filed under three of their own bytes
//! instead, and tried only if the path holds those bytes.

use crate::rules::{Rule, RuleSet};
use crate::trigrams::{Trigrams, has_trigram};
use std::ops::Range;

/// A node tries this many wildcard rules itself; for more, one pass over the path's trigrams is cheaper.
const FEW_WILDCARDS: usize = 1;

#[derive(Debug, Default)]
struct Node {
    /// The leading literal that ends at this node is this long.
    depth: u32,
    /// The bytes from the parent to here, after the one that chose the edge; in `Index::labels`.
    label: Range<u32>,
    /// Child nodes by next byte, from `lowest_edge`; in `Index::edges`, with 0 for none.
    edges: Range<u32>,
    lowest_edge: u8,
    /// Not 0 if rules here are filed by trigram. Nodes share the 32 bits.
    trigram_bit: u32,
    /// Rules to try here, strongest first; in `Index::tried`.
    tried: Range<u32>,
    /// All rules here and below, those here first; in `Index::sorted`.
    below: Range<u32>,
    own_count: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Index {
    nodes: Vec<Node>,
    labels: Vec<u8>,
    edges: Vec<u32>,
    tried: Vec<u32>,
    /// Rule positions by leading literal, then strength.
    sorted: Vec<u32>,
    trigrams: Trigrams,
}

fn part<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}

fn append<T>(items: &mut Vec<T>, more: impl IntoIterator<Item = T>) -> Range<u32> {
    let start = items.len() as u32;
    items.extend(more);
    start..items.len() as u32
}

impl Index {
    pub(crate) fn new(set: &RuleSet) -> Self {
        let rule = |position: u32| &set.rules()[position as usize];
        let prefixes: Vec<&[u8]> = set.rules().iter().map(|rule| set.pattern(rule).prefix()).collect();
        let prefix = |position: u32| prefixes[position as usize];
        let mut sorted: Vec<u32> = (0..set.rules().len() as u32).collect();
        // Long files are often in order already, which this sort makes use of.
        sorted.sort_by(|&a, &b| prefix(a).cmp(prefix(b)).then_with(|| rule(b).rank.cmp(&rule(a).rank)));

        let mut index = Self::default();
        let (mut by_trigram, mut last_bit) = (Vec::new(), 1u32);
        index.nodes.push(Node { below: 0..sorted.len() as u32, ..Node::default() });
        let mut next = 0;
        while next < index.nodes.len() && !sorted.is_empty() {
            let (below, entered) = (index.nodes[next].below.clone(), index.nodes[next].depth as usize);
            let here = part(&sorted, &below);
            let (first, last) = (prefix(here[0]), prefix(here[here.len() - 1]));
            let depth = entered + first[entered..].iter().zip(&last[entered..]).take_while(|(a, b)| a == b).count();
            let (own, deeper) = here.split_at(here.partition_point(|&position| prefix(position).len() == depth));

            let has_trigram = |&position: &u32| has_trigram(set.pattern(rule(position)));
            let crowded = own.iter().filter(|position| has_trigram(position)).count() > FEW_WILDCARDS;
            let trigram_bit = if crowded {
                last_bit = last_bit.rotate_left(1);
                last_bit
            } else {
                0
            };
            by_trigram
                .extend(own.iter().filter(|p| crowded && has_trigram(p)).map(|&position| (position, trigram_bit)));
            let tried = append(&mut index.tried, own.iter().filter(|p| !(crowded && has_trigram(p))).copied());

            let edge = |position: u32| prefix(position)[depth];
            let lowest_edge = deeper.first().map_or(0, |&position| edge(position));
            let width = deeper.last().map_or(0, |&position| usize::from(edge(position) - lowest_edge) + 1);
            let edges = append(&mut index.edges, std::iter::repeat_n(0, width));
            let mut start = below.start + own.len() as u32;
            for child in deeper.chunk_by(|&a, &b| edge(a) == edge(b)) {
                index.edges[edges.start as usize + usize::from(edge(child[0]) - lowest_edge)] =
                    index.nodes.len() as u32;
                let end = start + child.len() as u32;
                index.nodes.push(Node { depth: depth as u32 + 1, below: start..end, ..Node::default() });
                start = end;
            }
            let label = append(&mut index.labels, first[entered..depth].iter().copied());
            let (depth, own_count) = (depth as u32, own.len() as u32);
            index.nodes[next] = Node { depth, label, edges, lowest_edge, trigram_bit, tried, below, own_count };
            next += 1;
        }
        index.trigrams = Trigrams::new(set, &by_trigram);
        index.sorted = sorted;
        index
    }

    #[inline]
    fn child(&self, node: &Node, byte: u8) -> Option<&Node> {
        let &child = part(&self.edges, &node.edges).get(usize::from(byte.wrapping_sub(node.lowest_edge)))?;
        (child != 0).then(|| &self.nodes[child as usize])
    }

    /// Whether the path goes on with the node's label, as far as the path goes.
    #[inline]
    fn follows(&self, node: &Node, path: &[u8]) -> bool {
        let label = part(&self.labels, &node.label);
        path[node.depth as usize - label.len()..].iter().zip(label).all(|(a, b)| a == b)
    }

    #[inline]
    pub(crate) fn winner<'s>(
        &self,
        set: &'s RuleSet,
        path: &[u8],
        mut counts: impl FnMut(&Rule) -> bool,
    ) -> Option<&'s Rule> {
        let (mut best, mut best_rank, mut crowded_nodes) = (None, 0, 0);
        let mut next = self.nodes.first();
        while let Some(node) = next.filter(|node| node.depth as usize <= path.len() && self.follows(node, path)) {
            crowded_nodes |= node.trigram_bit;
            for &position in part(&self.tried, &node.tried) {
                let rule = &set.rules()[position as usize];
                if rule.rank <= best_rank {
                    break;
                }
                if counts(rule) && set.pattern(rule).matches_after_prefix(path, |_| ()) {
                    (best, best_rank) = (Some(rule), rule.rank);
                }
            }
            next = path.get(node.depth as usize).and_then(|&byte| self.child(node, byte));
        }
        if crowded_nodes != 0 {
            self.trigrams.candidates(path, crowded_nodes, |position| {
                let rule = &set.rules()[position as usize];
                if rule.rank > best_rank && counts(rule) && set.pattern(rule).matches(path) {
                    (best, best_rank) = (Some(rule), rule.rank);
                }
            });
        }
        best
    }

    /// The rules whose leading literal starts `prefix`, or starts with it.
    pub(crate) fn near(&self, prefix: &[u8]) -> impl Iterator<Item = u32> {
        let mut next = self.nodes.first();
        let runs = std::iter::from_fn(move || {
            let node = next.take().filter(|node| self.follows(node, prefix))?;
            let below = part(&self.sorted, &node.below);
            let Some(&byte) = prefix.get(node.depth as usize) else { return Some(below) };
            next = self.child(node, byte);
            Some(&below[..node.own_count as usize])
        });
        runs.flatten().copied()
    }
}
