//! The hash table of an interner. A look-up reads one cache line, where a general table reads two.

const VACANT: u32 = u32::MAX;

/// Numbers, each under the hash of what it stands for. Collisions go to the next slot.
pub(crate) struct Index {
    /// A power of two of them, at most five eighths taken.
    slots: Vec<(u32, u32)>,
    len: usize,
}

/// Where a number that was not found belongs, until the next insertion.
pub(crate) struct Vacancy {
    slot: usize,
    hash: u32,
}

impl Default for Index {
    fn default() -> Self {
        Self {
            slots: vec![(0, VACANT); 1024],
            len: 0,
        }
    }
}

impl Index {
    /// Slots are in the order of the hashes, so that growing writes them in order.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> u32::BITS) as usize
    }

    #[inline]
    pub(crate) fn find(
        &self,
        hash: u32,
        mut is_it: impl FnMut(u32) -> bool,
    ) -> Result<u32, Vacancy> {
        let mut slot = self.home(hash);
        loop {
            match self.slots[slot] {
                (_, VACANT) => return Err(Vacancy { slot, hash }),
                (other, number) if other == hash && is_it(number) => return Ok(number),
                _ => slot = (slot + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// Brings the slots for these hashes into the cache, all at once, where look-ups would wait for each in turn.
    pub(crate) fn warm(&self, hashes: impl Iterator<Item = u32>) {
        std::hint::black_box(hashes.fold(0, |sum, hash| sum ^ self.slots[self.home(hash)].1));
    }

    #[inline]
    pub(crate) fn insert(&mut self, Vacancy { slot, hash }: Vacancy, number: u32) {
        self.slots[slot] = (hash, number);
        self.len += 1;
        if self.len * 8 > self.slots.len() * 5 {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        // Moving the numbers costs more than the room, until the table is large.
        let factor = if self.slots.len() < 1 << 15 { 4 } else { 2 };
        let larger = vec![(0, VACANT); self.slots.len() * factor];
        for (hash, number) in std::mem::replace(&mut self.slots, larger) {
            if number != VACANT
                && let Err(vacancy) = self.find(hash, |_| false)
            {
                self.slots[vacancy.slot] = (hash, number);
            }
        }
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.slots[..])
    }
}
