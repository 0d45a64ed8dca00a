//! A tree depends only on the kinds of its tokens, and most defs of a spec are alike in those.
//! So pest parses each such def once, and then only the statements around the defs.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::grammar::KNOWN_DEF;
use super::tree::{Node, Tree};
use crate::source::token;

/// Defs that are alike mostly stand close together, so starting afresh loses little.
const MOST_TOKENS_KEPT: usize = 1 << 16;
/// A longer def is unlikely to come again.
const LONGEST_DEF: usize = 256;

#[derive(Default)]
pub(super) struct KnownDefs {
    /// The number of each `def` or `defm`, by its kinds.
    numbers: FxHashMap<Box<[u8]>, usize>,
    /// The kinds of them all, end to end.
    kinds: Vec<u8>,
    /// What `kinds` parse to, and the place in it of each def.
    tree: Tree,
    roots: Vec<usize>,
}

impl KnownDefs {
    /// The tree of `kinds`, which nest at most `depth` deep, unless they have a mistake. It has no tokens.
    pub(super) fn parse(&mut self, kinds: &[u8], depth: u32) -> Option<Tree> {
        if self.kinds.len() > MOST_TOKENS_KEPT {
            *self = Self::default();
        }
        let tree = self.parse_around_defs(kinds, depth);
        if tree.is_none() {
            *self = Self::default();
        }
        tree
    }

    fn parse_around_defs(&mut self, kinds: &[u8], depth: u32) -> Option<Tree> {
        let (mut around, mut numbers, mut new_defs) = (Vec::new(), Vec::new(), Vec::new());
        let mut passed = 0;
        while let Some(def) = next_def(kinds, passed) {
            around.extend_from_slice(&kinds[passed..def.start]);
            around.push(KNOWN_DEF);
            passed = def.end;
            numbers.push(self.number(&kinds[def], &mut new_defs));
        }
        around.extend_from_slice(&kinds[passed..]);
        self.learn(&new_defs, depth)?;

        let mut outer = Tree::default();
        if outer.extend(&around, 0, depth).ok()?.is_some() {
            return None;
        }
        let defs = numbers.iter().map(|&number| self.def(number));
        Some(outer.with_defs(defs))
    }

    fn def(&self, number: usize) -> Node<'_> {
        self.tree.node(self.roots[number])
    }

    fn number(&mut self, def: &[u8], new_defs: &mut Vec<Range<usize>>) -> usize {
        if let Some(&number) = self.numbers.get(def) {
            return number;
        }
        let (number, start) = (self.numbers.len(), self.kinds.len());
        self.numbers.insert(def.into(), number);
        self.kinds.extend_from_slice(def);
        new_defs.push(start..self.kinds.len());
        number
    }

    /// Fails unless each of these runs of `kinds` is one statement.
    fn learn(&mut self, defs: &[Range<usize>], depth: u32) -> Option<()> {
        let (from, mut root) = (
            defs.first().map_or(self.kinds.len(), |def| def.start),
            self.tree.len(),
        );
        if self.tree.extend(&self.kinds, from, depth).ok()?.is_some() {
            return None;
        }
        for def in defs {
            let node = (root < self.tree.len()).then(|| self.tree.node(root))?;
            (node.token_numbers() == *def).then(|| self.roots.push(root))?;
            root += node.size();
        }
        Some(())
    }
}

/// The first short `def` or `defm` from `from` on, as far as its brackets tell.
fn next_def(kinds: &[u8], from: usize) -> Option<Range<usize>> {
    memchr::memchr2_iter(token::DEF, token::DEFM, &kinds[from..]).find_map(|offset| {
        let (start, mut depth) = (from + offset, 0);
        let last = kinds[start..].iter().take(LONGEST_DEF).position(|kind| {
            match kind {
                b'(' | b'[' | b'{' | b'<' => depth += 1,
                b')' | b']' | b'}' | b'>' => depth -= 1,
                _ => {}
            }
            depth == 0 && matches!(kind, b';' | b'}')
        })?;
        Some(start..start + last + 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nodes(tree: &Tree) -> Vec<(String, Range<usize>, usize)> {
        let nodes = (0..tree.len()).map(|index| tree.node(index));
        let facts = |node: Node| {
            (
                format!("{:?}", node.rule()),
                node.token_numbers(),
                node.size(),
            )
        };
        nodes.map(facts).collect()
    }

    #[test]
    fn the_tree_is_that_of_a_plain_parse() {
        let mut known = KnownDefs::default();
        let long = format!("Da:a<[{}y]>;", "y,".repeat(LONGEST_DEF));
        for kinds in [
            "Da:a<x,[y]>;Cx;Da:a<x,[y]>;",
            "La=0N{Da:a<x,[y]>;Fa=[y]NMa#a:x;Da{La={y,y};}}Dx;",
            &format!("IaHDx;EDx;Xa{{Dx;{long}}}"),
        ] {
            let mut plain = Tree::default();
            assert!(matches!(plain.extend(kinds.as_bytes(), 0, 9), Ok(None)));
            assert_eq!(
                nodes(&known.parse(kinds.as_bytes(), 9).unwrap()),
                nodes(&plain)
            );
        }
    }

    #[test]
    fn a_mistake_in_or_around_a_def_is_left_to_recovery() {
        for kinds in ["Da:x;Da:;", "Da{};", "Ca{Dx;}", "Da:aDx;", "La=0N{Dx;"] {
            assert!(
                KnownDefs::default().parse(kinds.as_bytes(), 9).is_none(),
                "{kinds}"
            );
        }
    }
}
