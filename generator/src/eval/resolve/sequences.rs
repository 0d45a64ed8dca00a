//! The visitors of the nodes that have any number of children.

use std::ops::Range;

use super::Resolver;
use super::pass::Pass;
use crate::eval::Outcome;
use crate::eval::build::InstanceSite;
use crate::eval::fold::pop_cond;
use crate::store::{BitOf, Instance, Op, Value};

impl Resolver {
    /// Returns where they are on the stack.
    #[inline(always)]
    fn push_children(&mut self, node: Value) -> Outcome<Range<usize>> {
        let (start, children) = (self.build.stack.len(), self.build.store.heap.children(node));
        self.build.stack.extend_from_slice(children);
        let places = start..self.build.stack.len();
        self.build.spend(places.len() / 4).map(|()| places)
    }

    /// Returns whether any of them changes.
    #[inline(always)]
    fn resolve_places(&mut self, places: Range<usize>, pass: &Pass<'_>) -> Outcome<bool> {
        let mut has_changed = false;
        for place in places {
            let old = self.build.stack[place];
            if old.is_open() {
                let new = self.resolve(old, pass)?;
                has_changed |= new != old;
                self.build.stack[place] = new;
            }
        }
        Ok(has_changed)
    }

    #[inline(always)]
    fn unchanged(&mut self, node: Value, start: usize) -> Outcome<Value> {
        self.build.stack.truncate(start);
        Ok(node)
    }

    /// The operator comes last, which shows in the numbers of anonymous defs (`dag_order`).
    pub(super) fn resolve_dag(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let Range { start, end } = self.push_children(node)?;
        let has_changed = self.resolve_places(start + 1..end, pass)?;
        if !(self.resolve_places(start..start + 1, pass)? || has_changed) {
            return self.unchanged(node, start);
        }
        (self.build).pop_node(Op::Dag, self.build.store.heap.ty(node), start, 0)
    }

    pub(super) fn resolve_list(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let places @ Range { start, .. } = self.push_children(node)?;
        if !self.resolve_places(places, pass)? {
            return self.unchanged(node, start);
        }
        (self.build).pop_node(Op::List, self.build.store.heap.ty(node), start, 0)
    }

    pub(super) fn resolve_cond(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let places @ Range { start, .. } = self.push_children(node)?;
        if !self.resolve_places(places, pass)? {
            return self.unchanged(node, start);
        }
        let heap = &self.build.store.heap;
        let (ty, position) = (heap.ty(node), heap.operator_position(node));
        pop_cond(&mut self.build, ty, start, position)
    }

    pub(super) fn resolve_instance(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let Range { start, end } = self.push_children(node)?;
        let watch = pass.watched();
        if !self.resolve_places(start + Instance::LEADING..end, &watch)? {
            return self.unchanged(node, start);
        }
        let heap = &self.build.store.heap;
        let site = InstanceSite {
            position: heap.operator_position(node),
            first_position: heap.first_position(node),
        };
        self.pop_instance(heap.ty(node), start, site, watch.left_a_variable())
    }

    pub(super) fn resolve_bits(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        // Neighbours are mostly bits of one value, which is resolved once.
        let mut whole = self.build.store.heap.whole(node).unwrap_or_default();
        let mut resolved_whole = self.resolve(whole, pass)?;
        let heap = &self.build.store.heap;
        if heap.is_known_bits(resolved_whole) && heap.ty(resolved_whole) == heap.ty(node) {
            return Ok(resolved_whole);
        }
        let places @ Range { start, .. } = self.push_children(node)?;
        let (mut has_changed, keeps_unset) = (false, pass.keeps_unset_bits());
        for place in places {
            let old = self.build.stack[place];
            if !old.is_node() {
                continue;
            }
            let (resolved, index) = match self.build.store.heap.as_bit_of(old) {
                Some(BitOf { bits, index }) => {
                    if bits != whole {
                        (whole, resolved_whole) = (bits, self.resolve(bits, pass)?);
                    }
                    if resolved_whole == whole {
                        continue;
                    }
                    (resolved_whole, index)
                }
                None => (self.resolve(old, pass)?, 0),
            };
            let new = self.build.bit(resolved, index)?;
            if new != old && !(new.is_unset() && keeps_unset) {
                (self.build.stack[place], has_changed) = (new, true);
            }
        }
        if !has_changed {
            return self.unchanged(node, start);
        }
        (self.build).pop_bits_of_type(self.build.store.heap.ty(node), start)
    }
}
