//! Instances that are spelled alike share a def, so they and their parts are made canonical.

use super::Builder;
use crate::eval::{Layer, Outcome};
use crate::store::{Op, Parts, Type, Value};

/// Where an instance is written, and where its spelling first came up.
#[derive(Clone, Copy)]
pub(in crate::eval) struct InstanceSite {
    pub(in crate::eval) position: u32,
    pub(in crate::eval) first_position: u32,
}

impl Builder {
    /// An instance that has variables left.
    pub(in crate::eval) fn pop_open_instance(
        &mut self,
        ty: Type,
        start: usize,
        site: InstanceSite,
    ) -> Outcome<Value> {
        let end = self.stack.len();
        self.stack.extend_from_within(start..);
        let twin = self.pop_canonical_instance(ty, end, site)?;
        let first_position = self.store.heap.first_position(twin);
        if self.store.heap.operator_position(twin) == site.position
            && self.store.heap.children(twin) == &self.stack[start..]
        {
            self.stack.truncate(start);
            return Ok(twin);
        }
        let node = self.pop_node(Op::Instance, ty, start, site.position)?;
        self.store.heap.set_first_position(node, first_position);
        Ok(node)
    }

    #[inline(always)]
    pub(in crate::eval) fn pop_canonical_instance(
        &mut self,
        ty: Type,
        start: usize,
        site: InstanceSite,
    ) -> Outcome<Value> {
        self.make_canonical_from(start)?;
        let (store, children) = (&mut self.store, &self.stack[start..]);
        let parts = Parts {
            position: site.first_position,
            ..Parts::new(Op::Instance, ty, children)
        };
        let (node, length) = (
            store.heap.make_canonical(parts, None, &store.symbols),
            children.len(),
        );
        self.stack.truncate(start);
        self.allow_node(node, length)
    }

    #[inline]
    fn make_canonical_from(&mut self, start: usize) -> Outcome<()> {
        let is_canonical = |&value: &Value| self.store.heap.is_canonical(value);
        if self.stack[start..].iter().all(is_canonical) {
            return Ok(());
        }
        for place in start..self.stack.len() {
            if !self.store.heap.is_canonical(self.stack[place]) {
                self.stack[place] = self.canonical_twin(self.stack[place])?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn canonical_twin(&mut self, node: Value) -> Outcome<Value> {
        if let Some(twin) = self.twins.get([node.word()]) {
            return Ok(twin);
        }
        let start = self.stack.len();
        self.stack.extend_from_slice(self.store.heap.children(node));
        self.spend((self.stack.len() - start) / 4)?;
        self.deeper(|this| this.make_canonical_from(start))?;
        let store = &mut self.store;
        let parts = store.heap.parts(node, &self.stack[start..]);
        let twin = (store.heap).make_canonical(parts, Some(node), &store.symbols);
        self.stack.truncate(start);
        self.twins.put([node.word()], twin);
        Ok(twin)
    }
}
