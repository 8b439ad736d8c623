//! Wythoff: of two heaps, take from one, or as many from both.
//!
//! The lost pairs are (⌊jφ⌋, ⌊jφ⌋ + j) for j = 0, 1, 2, ... (Wythoff). Each size of heap and each
//! difference belongs to just one of them, so each of the three kinds of move has one candidate.
//! Misère play has (2, 2) and (0, 1) for the first two.
//!
//! The pairs begin (0, 0), (1, 2), (3, 5), (4, 7), (6, 10) and (8, 13). From (10, 13), the partner
//! of 10 gives (10, 6), the partner of 13 gives (8, 13), and the difference 3 gives (4, 7).
//!
//! Time up to three square roots. Proof: docs/positions.md#wythoff.

use dashu_base::SquareRoot;

use super::grid::Vectors;
use super::moves::Moves;
use super::rule::{Job, Rule, Winners};
use super::takes::Family;
use crate::integer::{approximate, product_cost};
use crate::support::sort_prepaid;
use crate::{Budget, Play, Result, UBig};

pub struct Wythoff;

/// ⌊jφ⌋, which is ⌊(j + √(5j²)) / 2⌋.
#[inline(always)]
fn times_phi(j: &UBig, budget: &mut Budget) -> Result<UBig> {
    budget.charge(4 * product_cost(j, j))?;
    Ok(match u64::try_from(j) {
        Ok(j @ ..=0x4000_0000) => (((5 * j * j).isqrt() + j) / 2).into(),
        _ => ((j.sqr() * 5u8).sqrt() + j) >> 1,
    })
}

/// The smaller heap of the lost pair with this difference.
fn smaller(difference: &UBig, play: Play, budget: &mut Budget) -> Result<UBig> {
    match (play, u8::try_from(difference)) {
        (Play::Misere, Ok(j @ 0..2)) => Ok((2 - 2 * j).into()),
        _ => times_phi(difference, budget),
    }
}

/// The other heap of the lost pair that has this one.
fn partner(heap: &UBig, play: Play, budget: &mut Budget) -> Result<UBig> {
    if let (Play::Misere, Ok(heap @ 0..3)) = (play, usize::try_from(heap)) {
        return Ok([1u8, 0, 2][heap].into());
    }
    // The pairs from j = 1 whose smaller heap is at most this one number ⌊(heap + 1) / φ⌋.
    let above = heap + 1u8;
    let j = times_phi(&above, budget)? - above;
    // If it is none of those, it is the larger heap of pair number `heap - j`.
    Ok(if times_phi(&j, budget)? == *heap { heap + j } else { j })
}

impl Winners for Wythoff {
    fn wins(&self, job: Job, budget: &mut Budget) -> Result<bool> {
        let (a, b) = (&job.position[0], &job.position[1]);
        Ok(smaller(&(a.max(b) - a.min(b)), job.play, budget)? != *a.min(b))
    }

    fn add_winning_moves(&self, job: Job, moves: &mut Moves, budget: &mut Budget) -> Result<()> {
        let (a, b, play) = (&job.position[0], &job.position[1], job.play);
        let (low, high) = (a.min(b), a.max(b));
        let left = smaller(&(high - low), play, budget)?;
        let mut candidates = [
            [a - low + &left, b - low + &left],
            [partner(b, play, budget)?, b.clone()],
            [a.clone(), partner(a, play, budget)?],
        ];
        sort_prepaid(&mut candidates);
        let is_smaller = |next: &[UBig; 2]| next[0] < *a || next[1] < *b;
        candidates.into_iter().filter(is_smaller).try_for_each(|next| moves.add(next, budget))
    }
}

impl Vectors for Wythoff {
    fn directions(&self, _: usize) -> f64 {
        3.0
    }

    fn within(&self, _: &[usize], heaps: &[usize], _: &mut Budget) -> Result<Vec<Family<usize>>> {
        let directions: &[&[usize]] =
            if heaps.len() == 1 { &[&[1]] } else { &[&[1, 0], &[0, 1], &[1, 1]] };
        let line =
            |it: &&[usize]| Family { base: vec![0; it.len()], directions: vec![it.to_vec()] };
        Ok(directions.iter().map(line).collect())
    }
}

impl Rule for Wythoff {
    fn shape(&self) -> Option<(usize, &str)> {
        Some((2, "two numbers, (a, b)"))
    }

    fn add_moves(&self, position: &[UBig], moves: &mut Moves, budget: &mut Budget) -> Result<()> {
        let (a, b) = (&position[0], &position[1]);
        moves.check_room(approximate(a) + approximate(b) + approximate(a.min(b)), budget)?;
        let mut left = UBig::ZERO;
        while left < *a && !moves.is_full() {
            if a - &left <= *b {
                moves.add([left.clone(), b + &left - a], budget)?;
            }
            moves.add([left.clone(), b.clone()], budget)?;
            left += 1u8;
        }
        left = UBig::ZERO;
        while left < *b && !moves.is_full() {
            moves.add([a.clone(), left.clone()], budget)?;
            left += 1u8;
        }
        Ok(())
    }

    fn formula(&self) -> Option<&dyn Winners> {
        Some(self)
    }

    fn vectors(&self) -> Option<&dyn Vectors> {
        Some(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::positions::{Game, naive};

    #[test]
    fn words_and_big_integers_give_the_same_floor() {
        for j in [1u128 << 30, 1 << 31, 1 << 32].into_iter().flat_map(|edge| edge - 9..edge + 9) {
            let floor = times_phi(&j.into(), &mut Budget::unlimited()).unwrap();
            assert_eq!(floor, (((5 * j * j).isqrt() + j) / 2).into());
        }
    }

    #[test]
    fn it_agrees_with_the_definition() {
        let options = |at: &[usize]| {
            let takes =
                (1..=at[0].max(at[1])).flat_map(|take| [(take, 0), (0, take), (take, take)]);
            takes
                .filter_map(|(a, b)| Some(vec![at[0].checked_sub(a)?, at[1].checked_sub(b)?]))
                .collect()
        };
        naive::check(&Game::wythoff(), &options, 2, 40);
    }
}
