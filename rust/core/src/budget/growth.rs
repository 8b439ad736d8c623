//! The bytes that a call holds, and the one way to grow a collection.
//!
//! Bytes stay on the account until they are released, so whoever drops a large collection in the
//! middle of a call says so, with [`Budget::free`] or [`Budget::scope`].

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use super::Budget;
use crate::{Error, Resource, Result};

/// The machine is taken to have this much without being asked.
pub(super) const ASSURED_BYTES: f64 = 500_000.0;

/// Whether so many bytes can be allocated now.
pub(super) fn machine_has(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let outcome = trial.try_reserve_exact(bytes);
    std::hint::black_box(&mut trial);
    outcome.is_ok()
}

impl Budget {
    /// The bytes on the account.
    #[inline]
    pub fn held(&self) -> f64 {
        self.held
    }

    /// The bytes that the limit still allows.
    #[inline]
    pub fn memory_left(&self) -> f64 {
        self.limits.memory - self.held
    }

    /// Refuses `bytes` more, if the limit or the machine would not allow them. It books nothing.
    #[inline]
    pub fn check_memory(&mut self, bytes: f64) -> Result<()> {
        let needed = self.held + bytes;
        if needed > self.limits.memory {
            return Err(self.over(Resource::Memory, Some(needed)));
        }
        if needed > self.assured { self.ask_machine(bytes) } else { Ok(()) }
    }

    /// Big integers cannot report a failed allocation, so the room for them is tried beforehand.
    #[cold]
    fn ask_machine(&mut self, bytes: f64) -> Result<()> {
        let needed = self.held + bytes;
        let ahead = ASSURED_BYTES + needed / 64.0;
        if !machine_has((bytes + 2.0 * ahead) as usize) {
            return Err(Error::OutOfMemory { needed });
        }
        self.assured = needed + ahead;
        Ok(())
    }

    /// Puts `bytes` on the account, or refuses them.
    #[inline]
    pub fn hold(&mut self, bytes: f64) -> Result<()> {
        self.check_memory(bytes)?;
        self.held += bytes;
        Ok(())
    }

    /// Puts `bytes` on the account that were allocated before the call, such as a cache or the
    /// caller's array. The machine is not asked for them again.
    #[inline]
    pub fn hold_existing(&mut self, bytes: f64) -> Result<()> {
        self.assured += bytes;
        self.hold(bytes).inspect_err(|_| self.assured -= bytes)
    }

    /// Takes `bytes` off the account.
    #[inline]
    pub fn release(&mut self, bytes: f64) {
        self.held = (self.held - bytes).max(0.0);
    }

    /// Runs `work`, and releases all that it came to hold.
    #[inline(always)]
    pub fn scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.held;
        let outcome = work(self);
        self.held = held;
        outcome
    }

    /// Drops a vector that is on the account.
    pub fn free<T>(&mut self, items: Vec<T>) {
        self.release((items.capacity() * size_of::<T>()) as f64);
    }

    /// Makes room for `additional` more items, and no more than that. The digits of big integers
    /// lie outside the vector, and are the caller's to [`hold`](Self::hold).
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result<()> {
        let lacking = additional.saturating_sub(items.capacity() - items.len());
        if lacking > 0 {
            self.hold(lacking as f64 * size_of::<T>() as f64)?;
            let needed = self.held;
            items.try_reserve_exact(additional).map_err(|_| Error::OutOfMemory { needed })?;
        }
        Ok(())
    }

    /// Makes room for `additional` more items in a vector that will go on growing.
    #[inline(always)]
    pub fn grow<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result<()> {
        if additional <= items.capacity() - items.len() {
            return Ok(());
        }
        self.reserve(items, additional.max(items.len() / 2 + 4))
    }

    /// Appends one item.
    #[inline(always)]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<()> {
        self.grow(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// Makes room for one more entry. A full map moves to a table of twice the size.
    #[inline]
    pub(crate) fn grow_map<K: Eq + Hash, V, S: BuildHasher>(
        &mut self,
        map: &mut HashMap<K, V, S>,
    ) -> Result<()> {
        if map.len() == map.capacity() {
            let bytes = map.len() as f64 * 8.0 / 7.0 * (size_of::<(K, V)>() + 1) as f64;
            self.hold(2.0 * bytes)?;
            self.charge(20 * map.len() as u64)?;
            map.try_reserve(1).map_err(|_| Error::OutOfMemory { needed: self.held })?;
            self.release(bytes);
        }
        Ok(())
    }

    /// A vector of `item(0)`, `item(1)`, ...
    #[inline]
    pub fn collect<T>(&mut self, len: usize, mut item: impl FnMut(usize) -> T) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.reserve(&mut items, len)?;
        let steps_each = size_of::<T>().max(1) as f64 / 8.0;
        self.in_pieces(len, steps_each, |piece| items.extend(piece.map(&mut item)))?;
        Ok(items)
    }

    /// A vector of `len` copies of `value`.
    #[inline]
    pub fn filled<T: Clone>(&mut self, len: usize, value: T) -> Result<Vec<T>> {
        self.collect(len, |_| value.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    fn is_over<T>(outcome: Result<T>) -> bool {
        matches!(outcome, Err(Error::Limit(overrun)) if overrun.resource == Resource::Memory)
    }

    #[test]
    fn the_bytes_of_all_vectors_add_up_until_they_are_released() {
        let budget = &mut Budget::new(Limits { memory: 64.0, ..Limits::NONE });
        let first = budget.filled(5, 7u64).unwrap();
        assert!(is_over(budget.filled(4, 7u64)));
        (0..3).for_each(|_| budget.scope(|budget| drop(budget.filled(3, 7u64).unwrap())));
        budget.free(first);
        let mut second = budget.filled(8, 7u64).unwrap();
        assert!(is_over(budget.push(&mut second, 7)));
        assert_eq!((second, budget.held()), (vec![7; 8], 64.0));
    }

    #[test]
    fn what_the_machine_lacks_is_an_error_under_any_limit() {
        let budget = &mut Budget::unlimited();
        assert!(matches!(budget.filled(usize::MAX / 8, 7u64), Err(Error::OutOfMemory { .. })));
        assert!(matches!(budget.hold(1e30), Err(Error::OutOfMemory { .. })));
    }
}
