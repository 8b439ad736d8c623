//! A game with rules of its own, and the questions that it answers.

use super::fibonacci_nim::FibonacciNim;
use super::grid::{Shape, Vectors};
use super::kept::Kept;
use super::moores_nim::MooresNim;
use super::moves::Moves;
use super::rule::{Job, Rule};
use super::takes::Takes;
use super::wythoff::Wythoff;
use super::{lost_rows, value_lines};
use crate::integer::{at_least, digit_bytes, to_usize_saturating};
use crate::{Budget, Error, IBig, Play, Result, UBig};

/// One rule, for normal and misère play and for any number of threads.
///
/// The classic games have a formula for the winners, for numbers of any size. The rest costs a
/// table of the positions that can be reached.
pub struct Game {
    rule: Box<dyn Rule>,
    kept: Kept,
}

impl Game {
    fn new(rule: impl Rule + 'static) -> Self {
        Self { rule: Box::new(rule), kept: Default::default() }
    }

    /// Of two heaps, take from one, or as many from both.
    pub fn wythoff() -> Self {
        Self::new(Wythoff)
    }

    /// In `[heap, most]` take t of 1 to `most`, which leaves `[heap - t, 2 * t]`.
    pub fn fibonacci_nim() -> Self {
        Self::new(FibonacciNim)
    }

    /// Take from 1 to `max_heaps` heaps, any number from each.
    pub fn moores_nim(max_heaps: IBig) -> Result<Self> {
        let most = to_usize_saturating(&at_least("max_heaps", max_heaps, 1)?);
        Ok(Self::new(MooresNim { most }))
    }

    /// Subtract one of these vectors from the heaps.
    pub fn vectors(takes: Takes) -> Self {
        Self::new(takes)
    }

    /// Whether the player to move wins.
    pub fn wins(&self, position: &[UBig], play: Play, budget: &mut Budget) -> Result<bool> {
        let job = self.job(position, play, budget)?;
        job.winners(budget).wins(job, budget)
    }

    /// The moves that leave the opponent a lost position, or the first `limit` of them.
    ///
    /// In Moore's Nim it costs the number of ways to move in all heaps but one.
    pub fn winning_moves(
        &self,
        position: &[UBig],
        play: Play,
        limit: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Moves> {
        let job = self.job(position, play, budget)?;
        let mut moves = Moves::new(position.len(), limit);
        if !moves.is_full() {
            job.winners(budget).add_winning_moves(job, &mut moves, budget)?;
        }
        moves.finished(budget)
    }

    /// The first winning move; in Moore's Nim, one of them.
    pub fn winning_move(
        &self,
        position: &[UBig],
        play: Play,
        budget: &mut Budget,
    ) -> Result<Option<Vec<UBig>>> {
        let job = self.job(position, play, budget)?;
        let mut moves = Moves::new(position.len(), Some(1));
        job.winners(budget).add_winning_move(job, &mut moves, budget)?;
        Ok(moves.finished(budget)?.into_only())
    }

    /// The legal moves, or the first `limit` of them.
    pub fn moves(
        &self,
        position: &[UBig],
        limit: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Moves> {
        self.check(position, budget)?;
        let mut moves = Moves::new(position.len(), limit);
        self.rule.add_moves(position, &mut moves, budget)?;
        moves.finished(budget)
    }

    /// The Grundy value.
    pub fn grundy(&self, position: &[UBig], budget: &mut Budget) -> Result<usize> {
        self.job(position, Play::Normal, budget)?.grundy(budget)
    }

    /// The shape of a table with so many sizes of each heap.
    pub fn shape(&self, sizes: &[UBig], budget: &mut Budget) -> Result<Shape> {
        self.tabled("shape", sizes.len())?;
        Shape::new(sizes, 0, budget)
    }

    /// Writes for each position of a table whether the player to move wins.
    pub fn wins_table(
        &self,
        shape: &Shape,
        play: Play,
        wins: &mut [bool],
        budget: &mut Budget,
    ) -> Result<()> {
        let rule = self.filling(shape, wins.len())?;
        rule.map_or(Ok(()), |rule| lost_rows::fill(rule, shape, play, wins, budget))
    }

    /// Writes the Grundy values of a table, and returns the largest. One that `T` cannot hold is
    /// written as 0.
    pub fn grundy_table<T: TryFrom<usize> + Default>(
        &self,
        shape: &Shape,
        values: &mut [T],
        budget: &mut Budget,
    ) -> Result<usize> {
        let rule = self.filling(shape, values.len())?;
        rule.map_or(Ok(0), |rule| value_lines::fill(rule, shape, values, budget))
    }

    /// The table that ends at the position `most`, and the indices of its lost positions, in order.
    pub fn losing_positions(
        &self,
        most: &[UBig],
        play: Play,
        budget: &mut Budget,
    ) -> Result<(Shape, Vec<usize>)> {
        let (rule, shape) = (self.tabled("most", most.len())?, Shape::new(most, 1, budget)?);
        lost_rows::list(rule, &shape, play, budget).map(|lost| (shape, lost))
    }

    /// The vectors for a table of `len` items, unless it is empty.
    fn filling(&self, shape: &Shape, len: usize) -> Result<Option<&dyn Vectors>> {
        if len != shape.volume() {
            return Err(Error::invalid("the table must have one item for each position"));
        }
        Ok(Some(self.tabled("shape", shape.heaps())?).filter(|_| len > 0))
    }

    fn tabled(&self, name: &str, heaps: usize) -> Result<&dyn Vectors> {
        self.check_length(name, heaps)?;
        self.rule.vectors().ok_or_else(|| Error::invalid("this game has no table"))
    }

    #[inline(always)]
    fn job<'a>(&'a self, position: &'a [UBig], play: Play, budget: &mut Budget) -> Result<Job<'a>> {
        self.check(position, budget)?;
        Ok(Job { rule: &*self.rule, position, play, kept: &self.kept })
    }

    fn check_length(&self, name: &str, len: usize) -> Result<()> {
        match self.rule.shape().filter(|&(rows, _)| rows != len) {
            None => Ok(()),
            Some((rows, "")) => Err(Error::invalid(format!(
                "{name} must have as many numbers as a vector of takes: {rows}, not {len}"
            ))),
            Some((_, words)) => Err(Error::invalid(format!("{name} must be {words}"))),
        }
    }

    /// Checks the shape of a position, and makes sure of the memory for arithmetic on it.
    #[inline(always)]
    fn check(&self, position: &[UBig], budget: &mut Budget) -> Result<()> {
        /// The most numbers that a formula keeps at once, with the scratch space of a square root.
        const WORKING_COPIES: f64 = 16.0;
        self.check_length("position", position.len())?;
        budget.charge(2 * position.len() as u64)?;
        budget.check_memory(WORKING_COPIES * position.iter().map(digit_bytes).fold(0.0, f64::max))
    }
}
