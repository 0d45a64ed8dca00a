//! POSIX extended regular expressions on bytes, with back-references, for `!match` and `!instances`.
//! The regex crates have another syntax, and no back-references.

mod bracket;
mod compile;

/// Back-references can take exponential time; without them the bound is text times pattern.
const MOST_STEPS: usize = 50_000_000;

/// Jumps are relative, so that a piece of a program can be copied.
#[derive(Clone, Copy)]
enum Instruction {
    /// Takes a byte of the set with this number.
    Take(usize),
    /// Goes on with the next instruction, and if that fails, with this one.
    Fork(isize),
    Jump(isize),
    Assert(Anchor),
    /// Notes the position in this slot. Group `n` has the slots `2n` and `2n + 1`.
    Save(usize),
    /// Takes what this group took.
    Repeat(usize),
}

#[derive(Clone, Copy)]
enum Anchor {
    Start,
    End,
    WordStart,
    WordEnd,
}

type ByteSet = [bool; 256];

/// The start and end of the groups that a back-reference can name.
type Slots = [u32; 20];

#[derive(Default)]
pub(in crate::eval) struct Pattern {
    program: Vec<Instruction>,
    sets: Vec<ByteSet>,
    has_back_references: bool,
    /// For each instruction, the last `round` of a sweep that reached it.
    last_visits: Vec<usize>,
    round: usize,
}

impl Pattern {
    pub(in crate::eval) fn len(&self) -> usize {
        self.program.len() + self.sets.len() * 16
    }

    /// Whether a part of `text` matches, and the steps that it took to tell, unless they are too many.
    pub(in crate::eval) fn search(&mut self, text: &[u8]) -> Option<(bool, usize)> {
        if let Some(steps) = self.fails_at_start(text) {
            Some((false, steps))
        } else if self.has_back_references {
            self.backtrack(text)
        } else {
            self.sweep(text)
        }
    }

    /// Most patterns start with `^` and a word, which turns most texts down. Returns the steps if it does.
    fn fails_at_start(&self, text: &[u8]) -> Option<usize> {
        let [Instruction::Assert(Anchor::Start), rest @ ..] = &self.program[..] else {
            return None;
        };
        let sets = rest.iter().map_while(|instruction| match *instruction {
            Instruction::Take(set) => Some(set),
            _ => None,
        });
        sets.enumerate()
            .position(|(position, set)| !self.takes(set, text, position))
    }

    /// Follows all paths at once.
    fn sweep(&mut self, text: &[u8]) -> Option<(bool, usize)> {
        self.last_visits.resize(self.program.len(), 0);
        let is_anchored = matches!(
            self.program.first(),
            Some(Instruction::Assert(Anchor::Start))
        );
        let (mut active, mut next, mut steps) = (Vec::new(), Vec::new(), 0);
        for position in 0..=text.len() {
            if position == 0 || !is_anchored {
                active.push(0);
            } else if active.is_empty() {
                break;
            }
            self.round += 1;
            while let Some(place) = active.pop() {
                let Some(&instruction) = self.program.get(place) else {
                    return Some((true, steps));
                };
                if std::mem::replace(&mut self.last_visits[place], self.round) == self.round {
                    continue;
                }
                steps += 1;
                match instruction {
                    Instruction::Take(set) if self.takes(set, text, position) => {
                        next.push(place + 1)
                    }
                    Instruction::Fork(offset) => {
                        active.extend([place + 1, place.wrapping_add_signed(offset)])
                    }
                    Instruction::Jump(offset) => active.push(place.wrapping_add_signed(offset)),
                    Instruction::Assert(anchor) if anchor.holds(text, position) => {
                        active.push(place + 1)
                    }
                    Instruction::Save(_) => active.push(place + 1),
                    _ => {}
                }
            }
            if steps > MOST_STEPS {
                return None;
            }
            std::mem::swap(&mut active, &mut next);
        }
        Some((false, steps))
    }

    /// Follows one path at a time, since a path's future depends on what its groups took.
    fn backtrack(&self, text: &[u8]) -> Option<(bool, usize)> {
        /// What remembering a fork costs.
        const STEPS_PER_FORK: usize = 32;
        let (mut forks, mut steps) = (rustc_hash::FxHashSet::default(), 0);
        for start in 0..=text.len() {
            let mut paths: Vec<(usize, usize, Slots)> = vec![(0, start, [u32::MAX; 20])];
            while let Some((place, mut position, mut slots)) = paths.pop() {
                let Some(&instruction) = self.program.get(place) else {
                    return Some((true, steps));
                };
                steps += 1;
                if steps > MOST_STEPS {
                    return None;
                }
                let mut offset = 1;
                match instruction {
                    Instruction::Take(set) if self.takes(set, text, position) => position += 1,
                    Instruction::Fork(other) if forks.insert((place, position, slots)) => {
                        paths.push((place.wrapping_add_signed(other), position, slots));
                        steps += STEPS_PER_FORK;
                    }
                    Instruction::Jump(jump) => offset = jump,
                    Instruction::Assert(anchor) if anchor.holds(text, position) => {}
                    Instruction::Save(slot) => slots[slot] = position as u32,
                    Instruction::Repeat(group) => match text
                        .get(slots[2 * group] as usize..slots[2 * group + 1] as usize)
                    {
                        Some(taken) if text[position..].starts_with(taken) => {
                            (position, steps) = (position + taken.len(), steps + taken.len() / 16);
                        }
                        taken => {
                            steps += taken.map_or(0, <[u8]>::len) / 16;
                            continue;
                        }
                    },
                    _ => continue,
                }
                paths.push((place.wrapping_add_signed(offset), position, slots));
            }
        }
        Some((false, steps))
    }

    fn takes(&self, set: usize, text: &[u8], position: usize) -> bool {
        text.get(position)
            .is_some_and(|&byte| self.sets[set][usize::from(byte)])
    }
}

impl Anchor {
    fn holds(self, text: &[u8], position: usize) -> bool {
        let is_word = |byte: Option<&u8>| {
            byte.is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        let (before, after) = (
            is_word(text[..position].last()),
            is_word(text.get(position)),
        );
        match self {
            Self::Start => position == 0,
            Self::End => position == text.len(),
            Self::WordStart => !before && after,
            Self::WordEnd => before && !after,
        }
    }
}
