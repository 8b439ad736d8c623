//! Step lanes: the survivors of games of one life that differ only in their skip.
//!
//! The recurrence over sizes runs on one game in each lane of a vector. Consecutive periods have
//! consecutive residues, so all of them need one division for each size of circle. Other periods
//! are divided in floats, by a product.
//!
//! That is exact for periods under 2^49. The rounded product with 1/size is within 3/4 of the true
//! quotient, so it leaves less than the size, of either sign, and every other number is a whole one
//! that a float holds.
//!
//! Time O(n / hit) for each game, in up to 16 lanes at once. Proof: docs/circle-methods.md#step-lanes.

use std::num::Wrapping;
use std::ops::{Add, Sub};

use super::lines::Run;
use crate::integer::{linear_cost, modulo};
use crate::{Budget, Result, Simd, UBig};

pub const NAME: &str = "step lanes";

/// Sums stay below twice the circle, and must fit a lane of 16 or of 32 bits.
const SMALL_CIRCLE: u32 = 1 << 15;
const LARGEST_CIRCLE: u32 = 1 << 30;
/// Below this, a float quotient is within 1/4 of the true one.
const FLOAT_BOUND: u64 = 1 << 49;
/// The lanes that advance together.
const WIDTH: usize = 32;

/// The periods of the games.
enum Periods {
    /// Consecutive ones.
    From(UBig),
    Each(Vec<f64>),
}

/// The circles of the rounds that are still to be undone: `first`, `first + hit`, ..., `last`.
#[derive(Clone, Copy)]
struct Sizes {
    first: u32,
    hit: u32,
    last: u32,
}

impl Sizes {
    /// Up to `n`: from the circle of `known` if that is on the way, and otherwise from the last round.
    fn up_to(n: u32, hit: u64, known: u32) -> (Self, bool) {
        let hit = hit.min(LARGEST_CIRCLE.into()) as u32;
        let follows = (1..=n).contains(&known) && (n - known).is_multiple_of(hit);
        (
            Self { first: if follows { known + hit } else { (n - 1) % hit + 1 }, hit, last: n },
            follows,
        )
    }

    /// Those up to `size`, and the others.
    fn split(self, size: u32) -> (Self, Self) {
        let lower = Self { last: self.last.min(size), ..self };
        (lower, Self { first: self.first + lower.len() * self.hit, ..self })
    }

    fn len(self) -> u32 {
        self.last.checked_sub(self.first).map_or(0, |span| span / self.hit + 1)
    }

    #[inline(always)]
    fn iter(self) -> impl Iterator<Item = u32> {
        (0..self.len()).map(move |round| self.first + round * self.hit)
    }

    /// The steps of these rounds for `width` games, with or without consecutive periods.
    fn steps(self, first: Option<&UBig>, width: usize, simd: Simd) -> f64 {
        let (small, large) = self.split(SMALL_CIRCLE);
        let steps =
            |sizes: Self, bytes| f64::from(sizes.len()) * round_steps(bytes, first, width, simd);
        match first {
            Some(_) => steps(small, 2) + steps(large, 4),
            None => steps(self, 8),
        }
    }
}

/// The steps of one round, on lanes of so many `bytes`.
fn round_steps(bytes: usize, first: Option<&UBig>, width: usize, simd: Simd) -> f64 {
    let each_byte = if simd.has_avx2() { 0.02 } else { 0.05 };
    let lanes = (width.next_multiple_of(WIDTH) * bytes) as f64 * each_byte;
    first.map_or(4.0 + 1.5 * lanes, |first| 4.0 + 2.0 * linear_cost(first) as f64 + lanes)
}

fn circle(n: impl TryInto<u32>) -> Option<u32> {
    n.try_into().ok().filter(|&n| n <= LARGEST_CIRCLE)
}

/// The steps of [`survivors`]; `None` where the circle is too large.
pub fn cost(n: &UBig, first: &UBig, width: u32, simd: Simd) -> Option<f64> {
    Some(Sizes::up_to(circle(n)?, 1, 0).0.steps(Some(first), width as usize, simd))
}

/// The survivors of `n` players for `width` steps from `first` on.
pub fn survivors(n: &UBig, first: &UBig, width: u32, budget: &mut Budget) -> Result<Vec<u32>> {
    let (sizes, _) = Sizes::up_to(circle(n).expect("it has a cost"), 1, 0);
    let mut seats = budget.filled(width as usize, 0)?;
    undo(&mut seats, &Periods::From(first.clone()), sizes, budget)?;
    Ok(seats)
}

/// The first period of a run, if the others follow it one by one.
fn consecutive(run: &Run) -> Option<UBig> {
    let gaps = run.counts.iter().zip(&run.counts[1..]).map(|(count, next)| next - count);
    (gaps.fold(0, |others, gap| others | (gap ^ 1)) == 0).then(|| run.period(run.counts[0]).into())
}

/// The steps of [`fill`] for each game; `None` where a circle or a period is too large.
pub fn steps_each(run: &Run, simd: Simd) -> Option<f64> {
    let (first, width) = (consecutive(run), run.counts.len());
    if first.is_none() && run.counts.iter().any(|&count| run.period(count) >= FLOAT_BOUND) {
        return None;
    }
    let (mut steps, mut known) = (0.0, 0);
    for &n in run.sizes {
        let (sizes, _) = Sizes::up_to(circle(n)?, run.hit, known);
        steps += 100.0 + 2.0 * width as f64 + sizes.steps(first.as_ref(), width, simd);
        known = sizes.last;
    }
    Some(steps / run.games() as f64)
}

/// Writes the survivors of a run that has a cost, line after line.
pub fn fill(
    run: &Run,
    base: i64,
    hit_first: bool,
    out: &mut [i64],
    budget: &mut Budget,
) -> Result<()> {
    let (width, mut known) = (run.counts.len(), 0);
    let periods = match consecutive(run) {
        Some(first) => Periods::From(first),
        None => Periods::Each(budget.collect(width, |lane| run.period(run.counts[lane]) as f64)?),
    };
    let mut seats = budget.filled(width, 0)?;
    for (column, &n) in run.sizes.iter().enumerate() {
        let (sizes, follows) = Sizes::up_to(n as u32, run.hit, known);
        if !follows {
            // The last round leaves the seat before its first hit: period - hit - 1.
            seats.fill(sizes.first - 1 - (run.hit % u64::from(sizes.first)) as u32);
        }
        undo(&mut seats, &periods, sizes, budget)?;
        known = sizes.last;
        let places = out.chunks_exact_mut(run.sizes.len()).map(|line| &mut line[column]);
        if hit_first {
            for ((place, &seat), &count) in places.zip(&seats).zip(run.counts) {
                let seat = i64::from(seat) - (run.period(count) - run.hit) as i64 % n;
                *place = base + if seat < 0 { seat + n } else { seat };
            }
        } else {
            places.zip(&seats).for_each(|(place, &seat)| *place = base + i64::from(seat));
        }
        budget.charge(100 + 2 * width as u64)?;
    }
    Ok(())
}

/// Moves each of `seats` on by its period, in each of these circles.
fn undo(seats: &mut [u32], periods: &Periods, sizes: Sizes, budget: &mut Budget) -> Result<()> {
    budget.scope(|budget| match periods {
        Periods::From(first) => {
            let (small, large) = sizes.split(SMALL_CIRCLE);
            by_residues(seats, first, small, |word| word as u16, budget)?;
            by_residues(seats, first, large, |word| word, budget)
        }
        Periods::Each(periods) => by_floats(seats, periods, sizes, budget),
    })
}

fn by_residues<Lane: Copy + Ord + Into<u32>>(
    seats: &mut [u32],
    first: &UBig,
    sizes: Sizes,
    narrow: impl Fn(u32) -> Lane,
    budget: &mut Budget,
) -> Result<()>
where
    Wrapping<Lane>: Add<Output = Wrapping<Lane>> + Sub<Output = Wrapping<Lane>>,
{
    if sizes.len() == 0 {
        return Ok(());
    }
    let (lane, simd) = (|word: u32| Wrapping(narrow(word)), budget.simd());
    let steps = round_steps(size_of::<Lane>(), Some(first), seats.len(), simd) as u64;
    let mut groups = budget.filled(seats.len().div_ceil(WIDTH), [lane(0); WIDTH])?;
    groups.as_flattened_mut().iter_mut().zip(&*seats).for_each(|(to, &seat)| *to = lane(seat));
    simd.vectorise(
        #[inline(always)]
        || {
            for size in sizes.iter() {
                budget.charge(steps)?;
                let (residue, modulus) = (lane(modulo(first, size as usize) as u32), lane(size));
                let reduce = |sum: Wrapping<Lane>| Wrapping(sum.0.min((sum - modulus).0));
                let offsets = &OFFSETS[(size as usize).min(WIDTH + 1)];
                // `[residue; WIDTH]` may be stored in pieces, for which a vector would have to wait.
                let (mut residues, stride) = ([lane(0); WIDTH], lane(offsets[WIDTH].into()));
                for (own, &offset) in residues.iter_mut().zip(offsets) {
                    *own = reduce(residue + lane(offset.into()));
                }
                for group in &mut groups {
                    // On a copy, the compiler keeps to one group at a time.
                    let mut seats = *group;
                    for (seat, residue) in seats.iter_mut().zip(&mut residues) {
                        (*seat, *residue) = (reduce(*seat + *residue), reduce(*residue + stride));
                    }
                    *group = seats;
                }
            }
            seats.iter_mut().zip(groups.as_flattened()).for_each(|(to, seat)| *to = seat.0.into());
            Ok(())
        },
    )
}

/// 0, 1, ..., `WIDTH` modulo each size. The last row serves all larger sizes.
static OFFSETS: [[u8; WIDTH + 1]; WIDTH + 2] = {
    let (mut offsets, mut entry) = ([[0; WIDTH + 1]; WIDTH + 2], WIDTH + 1);
    while entry < (WIDTH + 1) * (WIDTH + 2) {
        let (size, offset) = (entry / (WIDTH + 1), entry % (WIDTH + 1));
        offsets[size][offset] = (offset % size) as u8;
        entry += 1;
    }
    offsets
};

/// The rounded quotient is within 3/4 of the true one, so it leaves less than the size, of either
/// sign. All else is whole numbers under 2^53, and exact.
fn by_floats(seats: &mut [u32], periods: &[f64], sizes: Sizes, budget: &mut Budget) -> Result<()> {
    /// Adding it rounds to a whole number, which then stands in the low bits.
    const ROUNDING: f64 = (1u64 << 52) as f64;
    let simd = budget.simd();
    let steps = round_steps(size_of::<f64>(), None, seats.len(), simd) as u64;
    let mut floats = budget.collect(seats.len(), |lane| f64::from(seats[lane]))?;
    simd.vectorise(
        #[inline(always)]
        || {
            for size in sizes.iter() {
                budget.charge(steps)?;
                let (size, reciprocal) = (f64::from(size), f64::from(size).recip());
                for (seat, period) in floats.iter_mut().zip(periods) {
                    let sum = *seat + period;
                    let rest = sum - (sum * reciprocal + ROUNDING - ROUNDING) * size;
                    *seat = rest + if rest < 0.0 { size } else { 0.0 };
                }
            }
            let pairs = seats.iter_mut().zip(&floats);
            pairs.for_each(|(to, seat)| *to = (seat + ROUNDING).to_bits() as u32);
            Ok(())
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circle::batch::testing::check_batches;
    use crate::circle::testing::naive_order;

    #[test]
    fn consecutive_steps_agree_with_play() {
        let firsts = [1, 37, (1 << 32) - 9, (1 << 62) - 9, (1 << 64) - 9, (1u128 << 127) - 9];
        for (n, first) in (1..90).flat_map(|n| firsts.map(|first| (n, first))) {
            let played: Vec<_> =
                (first..first + 70).map(|step| naive_order(n, step)[n - 1] as u32).collect();
            for simd in Simd::all() {
                let budget = &mut Budget::unlimited().with_simd(simd);
                assert_eq!(survivors(&n.into(), &first.into(), 70, budget).unwrap(), played);
            }
        }
    }

    #[test]
    fn agrees_with_each_game_alone_at_the_edges_of_its_lanes() {
        let ([small, largest], bound) =
            ([SMALL_CIRCLE, LARGEST_CIRCLE].map(i64::from), FLOAT_BOUND as i64);
        check_batches(NAME, |random| {
            let (near, hit) = match random.u8(..12) {
                0 => (small, random.i64(1..40)),
                1 => (2 * small, random.i64(1..40)),
                2 => (largest - 3, random.i64(largest / 40..2 * largest)),
                3 => (30, i64::MAX - random.i64(0..9)),
                _ => (random.i64(4..200), random.i64(1..5)),
            };
            let sizes = (0..random.u8(1..5)).map(|_| near + random.i64(-3..5)).collect();
            let first = random.choice([0, 1000, bound - 200, bound - 40, i64::MAX - 300]).unwrap();
            let stride = random.choice([1, 1, 2, 3]).unwrap();
            (sizes, (0..random.i64(2..80)).map(|line| [first + stride * line, hit, 1]).collect())
        });
    }
}
