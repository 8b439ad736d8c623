//! Moore's Nim: take from up to k heaps, any number from each.
//!
//! The mover loses exactly when each binary column adds up to a multiple of k + 1 (Moore). In
//! misère play, heaps that are all 0 or 1 are lost when they add up to one more than a multiple.
//!
//! Time O(bits) for the winner or one winning move. Proof: docs/positions.md#moores-nim.

mod halving;

use dashu_base::BitTest;
use dashu_int::Word;

use super::grid::Vectors;
use super::legal::{Legal, Ways};
use super::moves::{Moves, two_copies};
use super::rule::{Job, Rule, Winners};
use super::takes::Family;
use crate::integer::{Integer, approximate, digit_bytes};
use crate::{Budget, Cost, Error, IBig, Play, Result, UBig};

/// Up to so many steps, trying every move is quick enough even if only a few are wanted.
const FEW_STEPS: f64 = 1e5;
/// The part of the work limit that halving may use.
const SHARE_FOR_HALVING: f64 = 1.0 / 50.0;

pub struct MooresNim {
    pub most: usize,
}

/// For each binary place, how many of some heaps have a 1 there.
struct Columns(Vec<usize>);

impl Columns {
    fn of(heaps: &[UBig], budget: &mut Budget) -> Result<Self> {
        let bits = heaps.iter().map(BitTest::bit_len).max().unwrap_or(0);
        let mut columns = Self(budget.filled(bits.max(1), 0)?);
        heaps.iter().try_for_each(|heap| columns.change(heap, 1, budget))?;
        Ok(columns)
    }

    #[inline(always)]
    fn change(&mut self, heap: &UBig, by: isize, budget: &mut Budget) -> Result<()> {
        budget.charge(5)?;
        for (sums, &word) in self.0.chunks_mut(Word::BITS as usize).zip(heap.as_words()) {
            budget.charge(2 * u64::from(Word::BITS - word.leading_zeros()))?;
            let mut ones = word;
            while ones != 0 {
                let sum = &mut sums[ones.trailing_zeros() as usize];
                (*sum, ones) = (sum.wrapping_add_signed(by), ones & (ones - 1));
            }
        }
        Ok(())
    }

    /// How far each column is over what a lost position has there, from the lowest.
    fn excess(&self, modulus: usize, play: Play) -> impl Iterator<Item = usize> {
        let is_ending = play == Play::Misere && self.0[1..].iter().all(|&sum| sum == 0);
        let lowest = self.0[0] + if is_ending { modulus - 1 } else { 0 };
        std::iter::once(lowest).chain(self.0[1..].iter().copied()).map(move |sum| sum % modulus)
    }

    /// The one size, if any, that a further heap must have for the mover to lose.
    fn completion(&self, modulus: usize, play: Play) -> Option<UBig> {
        self.excess(modulus, play).enumerate().try_fold(UBig::ZERO, |mut size, (place, excess)| {
            if excess == modulus - 1 {
                size.set_bit(place);
            }
            (excess == 0 || excess == modulus - 1).then_some(size)
        })
    }
}

impl MooresNim {
    fn legal(&self) -> Legal {
        Legal { most: self.most, is_up_to_order: false }
    }

    /// One more than the heaps that a move may change.
    fn modulus(&self, position: &[UBig]) -> usize {
        self.most.min(position.len().max(1)) + 1
    }

    /// The winning move of misère play that leaves only heaps of 0 and 1, where there is one.
    fn end_misere(&self, position: &[UBig], moves: &mut Moves, budget: &mut Budget) -> Result<()> {
        let modulus = self.modulus(position);
        // Start from a 1 for every heap that is not empty, and empty the large ones first.
        let filled = position.iter().filter(|heap| !heap.is_zero()).count();
        let large = position.iter().filter(|heap| heap.bit_len() > 1).count();
        let excess = (filled + modulus - 1) % modulus;
        if filled == 0 || large + excess == 0 {
            return Ok(());
        }
        let mut to_empty = [excess.saturating_sub(large), excess.min(large)];
        let left = position.iter().map(|heap| {
            let count = &mut to_empty[usize::from(heap.bit_len() > 1)];
            let is_emptied = *count > 0 && !heap.is_zero();
            *count -= usize::from(is_emptied);
            UBig::from(!is_emptied && !heap.is_zero())
        });
        moves.add(left, budget)
    }

    /// How many moves [`Self::add_every_winner`] tries: one for each way to change fewer heaps than
    /// a move may, and one for each later heap where just one more may change.
    fn tries(&self, position: &[UBig]) -> f64 {
        let mut filled = position.iter().filter(|heap| !heap.is_zero()).map(approximate);
        filled.next_back();
        let ways = Ways::to_change(self.most - 1, filled);
        1.0 + ways.moves() + ways.with_one_more
    }

    /// Moves that differ only in the last heap that they change hold one winner at most.
    fn add_every_winner(
        &self,
        job: Job,
        steps: u64,
        moves: &mut Moves,
        budget: &mut Budget,
    ) -> Result<()> {
        let (position, play) = (job.position, job.play);
        let last_filled = position.iter().rposition(|heap| !heap.is_zero()).unwrap_or(0);
        let (modulus, [old, mut next]) = (self.modulus(position), two_copies(position, budget)?);
        let (mut has_move, mut columns) =
            (self.legal().first_move(&old, &mut next), Columns::of(position, budget)?);
        let all = budget.collect(columns.0.len(), |place| columns.0[place])?;
        while has_move && !moves.is_full() {
            budget.charge(steps)?;
            columns.0.copy_from_slice(&all);
            let mut changed = (0..old.len()).rev().filter(|&row| next[row] != old[row]);
            let (row, mut count) = (changed.next().expect("a move changes a heap"), 1);
            columns.change(&position[row], -1, budget)?;
            for other in changed {
                columns.change(&position[other], -1, budget)?;
                columns.change(&IBig::natural(&next[other]), 1, budget)?;
                count += 1;
            }
            // Unless later heaps can still change, the next moves only raise this heap.
            let is_run = count == self.most || row == last_filled;
            let end = if is_run { &old[row] - 1u8 } else { next[row].clone() };
            if let Some(size) = columns.completion(modulus, play).map(IBig::from)
                && (&next[row]..=&end).contains(&&size)
            {
                next[row] = size;
                moves.add(next.iter().map(IBig::natural), budget)?;
            }
            next[row] = end;
            has_move = self.legal().next_move(&old, &mut next);
        }
        Ok(())
    }
}

impl Winners for MooresNim {
    fn wins(&self, job: Job, budget: &mut Budget) -> Result<bool> {
        let columns = Columns::of(job.position, budget)?;
        Ok(columns.excess(self.modulus(job.position), job.play).any(|excess| excess > 0))
    }

    fn add_winning_moves(&self, job: Job, moves: &mut Moves, budget: &mut Budget) -> Result<()> {
        let bits = job.position.iter().map(BitTest::bit_len).max().unwrap_or(0) as u64;
        if bits == 0 || !self.wins(job, budget)? {
            return Ok(());
        }
        let steps = 60 + 10 * job.position.len() as u64 + 4 * bits;
        let all = Cost::new(self.tries(job.position) * steps as f64, 0.0);
        if moves.is_unlimited() {
            budget.check(all)?;
        } else if all.work > FEW_STEPS {
            // Nothing tells how soon the first few come, by halving or by trying one after another.
            let share = all.work.min(budget.work_left() * SHARE_FOR_HALVING);
            let (mut few, modulus) = (moves.clone(), self.modulus(job.position));
            let halve = |budget: &mut Budget| halving::add_winners(job, modulus, &mut few, budget);
            match budget.scope(|budget| budget.ration(share, halve)) {
                Ok(Some(())) => {
                    *moves = few;
                    return Ok(());
                }
                Ok(None) | Err(Error::Limit(_)) => {}
                Err(error) => return Err(error),
            }
        }
        self.add_every_winner(job, steps, moves, budget)
    }

    /// From the highest column down. A heap that has lost a higher bit may have any lower ones.
    fn add_winning_move(&self, job: Job, moves: &mut Moves, budget: &mut Budget) -> Result<()> {
        let (position, modulus) = (job.position, self.modulus(job.position));
        if job.play == Play::Misere
            && position.iter().filter(|heap| heap.bit_len() > 1).count() < modulus
        {
            return self.end_misere(position, moves, budget);
        }
        budget.hold(position.iter().map(digit_bytes).sum())?;
        let mut next = budget.collect(position.len(), |row| position[row].clone())?;
        // Only the heaps that have not been lowered are in the columns.
        let (mut columns, mut lowered) = (Columns::of(position, budget)?, Vec::<usize>::new());
        for place in (0..columns.0.len()).rev() {
            budget.charge(10)?;
            let excess = columns.0[place] % modulus;
            if let Some(rows) = lowered.get(..(modulus - excess) % modulus) {
                budget.charge(5 * rows.len() as u64)?;
                rows.iter().for_each(|&row| next[row].set_bit(place));
                continue;
            }
            budget.charge(5 * position.len() as u64)?;
            let enough = lowered.len() + excess;
            for (row, heap) in position.iter().enumerate() {
                // A heap that is lowered has no bits here yet.
                if lowered.len() < enough && next[row].bit(place) {
                    columns.change(heap, -1, budget)?;
                    next[row] = heap >> (place + 1) << (place + 1);
                    budget.push(&mut lowered, row)?;
                }
            }
        }
        if lowered.is_empty() { Ok(()) } else { moves.add(next, budget) }
    }
}

impl Vectors for MooresNim {
    fn directions(&self, heaps: usize) -> f64 {
        let most = self.most.min(heaps);
        let choices = (0..most.min(heaps - most)).fold(1.0, |all, it| {
            (all * (heaps - it) as f64 / (it + 1) as f64).min(Ways::COUNTLESS)
        });
        choices * most.max(1) as f64
    }

    /// One family for each choice of as many heaps as a move may change.
    fn within(
        &self,
        _: &[usize],
        heaps: &[usize],
        budget: &mut Budget,
    ) -> Result<Vec<Family<usize>>> {
        let (count, mut families) = (heaps.len(), Vec::new());
        let unit = |heap: usize| Vec::from_iter((0..count).map(|it| usize::from(it == heap)));
        // A table has fewer than 64 heaps that vary.
        let mut chosen = (1u64 << self.most.min(count)) - 1;
        while chosen >> count == 0 {
            budget.charge(50 * count as u64)?;
            let directions = (0..count).filter(|heap| chosen >> heap & 1 == 1).map(unit).collect();
            budget.push(&mut families, Family { base: vec![0; count], directions })?;
            // The next number with as many ones.
            let carried = chosen + (1 << chosen.trailing_zeros());
            chosen = carried | (chosen ^ carried) >> 2 >> chosen.trailing_zeros();
        }
        Ok(families)
    }
}

impl Rule for MooresNim {
    fn shape(&self) -> Option<(usize, &str)> {
        None
    }

    fn add_moves(&self, position: &[UBig], moves: &mut Moves, budget: &mut Budget) -> Result<()> {
        moves.check_room(
            Ways::to_change(self.most, position.iter().map(approximate)).moves(),
            budget,
        )?;
        let [position, mut next] = two_copies(position, budget)?;
        let mut has_move = self.legal().first_move(&position, &mut next);
        while has_move && !moves.is_full() {
            moves.add(next.iter().map(IBig::natural), budget)?;
            has_move = self.legal().next_move(&position, &mut next);
        }
        Ok(())
    }

    fn formula(&self) -> Option<&dyn Winners> {
        Some(self)
    }

    fn vectors(&self) -> Option<&dyn Vectors> {
        Some(self)
    }

    fn max_heaps(&self) -> Option<usize> {
        Some(self.most)
    }
}

#[cfg(test)]
mod tests {
    use crate::positions::{Game, naive};

    #[test]
    fn it_agrees_with_the_definition() {
        for (rows, end) in [(0, 1), (1, 9), (2, 18), (3, 9), (4, 5), (5, 3), (7, 2)] {
            let all = Vec::from_iter(naive::positions(rows, end));
            for most in (1..5).chain([usize::MAX]) {
                let options = |at: &[usize]| {
                    let is_move = |to: &&Vec<usize>| {
                        let changed = to.iter().zip(at).filter(|(new, old)| new != old).count();
                        to.iter().zip(at).all(|(new, old)| new <= old)
                            && (1..=most).contains(&changed)
                    };
                    all.iter().filter(is_move).cloned().collect()
                };
                naive::check(&Game::moores_nim(most.into()).unwrap(), &options, rows, end);
            }
        }
    }
}
