//! Octal games and Grundy's game: take tokens, and perhaps split the rest.

mod code;
mod guess_and_prove;
mod scan;
mod select;
mod shared_splits;
mod solver;
mod sparse_space;

pub use self::code::Code;
pub use self::select::METHODS;
use self::solver::Solver;
use super::{Class, Keep, KeepSplits, Rests, Rule};
use crate::heaps::cache::{Cache, Draft};
use crate::heaps::grundy::Grundy;
use crate::heaps::moves::{Moves, Run, Series};
use crate::heaps::period::PeriodTheorem;
use crate::heaps::table::{Plan, Table, Tabulated};
use crate::heaps::values::with_values;
use crate::integer::{approximate, linear_cost, product_cost, to_usize_saturating};
use crate::{Budget, IBig, Result, UBig};

/// About what a heap of Grundy's game costs, once there are thousands.
const GRUNDYS_GAME_STEPS: u64 = 200;

pub struct Octal {
    code: Code,
    table: Cache<Table>,
}

impl Octal {
    pub fn new(code: Code) -> Self {
        Self { code, table: Cache::default() }
    }
}

impl Tabulated for Octal {
    fn table(&self) -> &Cache<Table> {
        &self.table
    }

    fn extend(&self, table: &mut Draft<Table>, end: &UBig, budget: &mut Budget) -> Result<()> {
        let theorem = self.code.period_theorem();
        let plan = Plan { theorem, steps_each: GRUNDYS_GAME_STEPS, calls_back: false };
        let mut solver = Solver::new(&self.code, select::thresholds(&self.code, end, budget));
        table.cover(plan, end, budget, &mut |table, stop, _, budget| {
            table.edit(budget)?.values.grow(stop, budget, |values, budget| {
                with_values!(values, values => solver.extend(values, stop, budget))
            })
        })
    }
}

impl Rule for Octal {
    fn class(&self) -> Class {
        if self.code.is_kayles() { Class::Kayles } else { Class::General }
    }

    fn add_moves(&self, heap: &UBig, moves: &mut Moves, budget: &mut Budget) -> Result<()> {
        let every: KeepSplits = &|_, _| Ok(Series::blocks(UBig::ONE, UBig::ONE, UBig::ONE));
        self.add_some_moves(heap, &|_, _| Ok(true), every, moves, budget)
    }

    fn allows(&self, _: &UBig, take: &IBig, leaves: &[UBig], _: &mut Budget) -> Result<bool> {
        let allows = |take| self.code.allows(take, leaves.len());
        let are_parts = leaves.windows(2).all(|pair| self.code.allows_parts(&pair[0], &pair[1]));
        Ok(usize::try_from(take).is_ok_and(allows) && are_parts)
    }

    fn grundy(&self, largest: &UBig, budget: &mut Budget) -> Result<Grundy<'_>> {
        self.covering(&(largest + 1u8), budget).map(Grundy::Table)
    }

    fn tabulated(&self) -> Option<&dyn Tabulated> {
        Some(self)
    }

    fn period_theorem(&self) -> Option<PeriodTheorem<'_>> {
        self.code.period_theorem()
    }

    fn add_some_moves(
        &self,
        heap: &UBig,
        keep: Keep,
        keep_splits: KeepSplits,
        moves: &mut Moves,
        budget: &mut Budget,
    ) -> Result<()> {
        let code = &self.code;
        for take in 0..=code.most().min(to_usize_saturating(heap)) {
            if moves.is_full() {
                break;
            }
            budget.charge(linear_cost(heap))?;
            let rest = heap - take;
            if code.allows(take, 2) {
                budget.charge(3 * product_cost(heap, &UBig::ONE))?;
                let end = code.big_half(&rest) + 1u8;
                let series = keep_splits((&rest, 1, &end, moves.wanted() as usize), budget)?;
                let count = approximate(&series.count_below(&end));
                // Most series are empty, and not worth a box.
                if count > 0.0 {
                    moves.add(Run::Splits(take, 0, Box::new(series)), count, budget)?;
                }
            }
            let leaves = if rest.is_zero() { &[] } else { std::slice::from_ref(&rest) };
            if code.allows(take, leaves.len()) && keep(leaves, budget)? {
                moves.add_take(take.into(), budget)?;
            }
        }
        Ok(())
    }

    fn rests(&self, heap: usize) -> Option<Rests<'_>> {
        let code = &self.code;
        Some(Box::new((0..=code.most().min(heap)).map(move |take| {
            let rest = heap - take;
            let first = usize::from(!code.allows(take, usize::from(rest > 0)));
            (rest, first..1 + if code.allows(take, 2) { code.half(rest) } else { 0 })
        })))
    }

    fn least_moves(&self, largest: f64) -> f64 {
        let splits = |&take: &usize| (largest - take as f64).clamp(0.0, 1e140).powi(2) / 4.0;
        self.code.splits.iter().map(splits).sum()
    }
}
