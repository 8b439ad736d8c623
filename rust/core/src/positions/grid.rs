//! The positions of a table, and the order in which they are visited: row by row, so that every
//! move leads to an earlier one.

use super::takes::Family;
use crate::integer::{approximate, to_usize_saturating};
use crate::{Budget, Cost, Error, Result, UBig};

/// Below this, choosing among orders takes about as long as the table.
const FEW_POSITIONS: usize = 1 << 12;

/// The rule of a game whose moves subtract vectors.
pub trait Vectors: Sync {
    /// About how many directions the families have in all, on so many heaps.
    fn directions(&self, heaps: usize) -> f64;

    /// The moves that fit a table of this shape, with only their entries for `heaps`.
    fn within(
        &self,
        shape: &[usize],
        heaps: &[usize],
        budget: &mut Budget,
    ) -> Result<Vec<Family<usize>>>;
}

/// How many sizes each heap has in a table. A position's index counts in ascending order.
#[derive(Clone, Default)]
pub struct Shape(pub(super) Vec<usize>);

impl Shape {
    /// The shape with `more` added to each number. One that no index can count is refused.
    pub(super) fn new(numbers: &[UBig], more: usize, budget: &mut Budget) -> Result<Self> {
        let volume = Self::rough_volume(numbers, more);
        if volume >= (usize::MAX / 16) as f64 {
            budget.check(Cost::new(volume / 256.0, 0.0))?;
            return Err(Error::OutOfMemory { needed: 16.0 * volume });
        }
        let size = |heap: usize| to_usize_saturating(&numbers[heap]).saturating_add(more);
        budget.collect(numbers.len(), size).map(Self)
    }

    pub(super) fn rough_volume(numbers: &[UBig], more: usize) -> f64 {
        numbers.iter().fold(1.0, |all, size| (all * (approximate(size) + more as f64)).min(1e200))
    }

    /// How many positions there are.
    pub fn volume(&self) -> usize {
        self.0.iter().fold(1, |all, &size| all.saturating_mul(size))
    }

    /// How many heaps a position has.
    pub fn heaps(&self) -> usize {
        self.0.len()
    }

    /// Writes the position that has this index.
    #[inline]
    pub fn position(&self, mut index: usize, heaps: &mut [usize]) {
        for (heap, size) in heaps.iter_mut().zip(&self.0).rev() {
            (*heap, index) = (index % size, index / size);
        }
    }
}

/// A table that is not empty, without the heaps that are 0 throughout, and the moves in it.
pub struct Space {
    pub sizes: Vec<usize>,
    pub families: Vec<Family<usize>>,
}

impl Space {
    pub fn new(rule: &dyn Vectors, shape: &Shape, budget: &mut Budget) -> Result<Self> {
        let heaps = Vec::from_iter((0..shape.0.len()).filter(|&heap| shape.0[heap] > 1));
        if heaps.is_empty() {
            return Ok(Self { sizes: vec![1], families: Vec::new() });
        }
        // The vectors, and the plans that are made of them.
        let each = Cost::new(300.0, 500.0 + 16.0 * heaps.len() as f64);
        let plans = each * rule.directions(heaps.len());
        budget.check(plans)?;
        budget.hold(plans.memory)?;
        budget.charge(plans.work as u64)?;
        let families = rule.within(&shape.0, &heaps, budget)?;
        Ok(Self { sizes: heaps.iter().map(|&heap| shape.0[heap]).collect(), families })
    }

    pub fn fits(&self, vector: &[usize]) -> bool {
        vector.iter().zip(&self.sizes).all(|(take, size)| take < size)
    }

    /// The plan for the best order of the heaps, unless it is over a limit. A row is the last heap
    /// of an order, and as many before it as keep it within `row` positions.
    pub fn plan<Plan>(
        &self,
        row: usize,
        budget: &mut Budget,
        plan: impl Fn(Grid) -> (Plan, Cost),
    ) -> Result<Plan> {
        let mut orders = vec![Vec::from_iter(0..self.sizes.len())];
        if self.sizes.len() > 1 && self.sizes.iter().product::<usize>() > FEW_POSITIONS {
            // The longest heap goes first, where it costs no memory, or last, for long rows.
            let mut order = orders[0].clone();
            order.sort_by_key(|&heap| self.sizes[heap]);
            order.rotate_right(1);
            orders.push(order.clone());
            order.swap(0, self.sizes.len() - 1);
            orders.push(order);
        }
        let room = budget.memory_left();
        // Touching a new byte takes about a quarter of a step.
        let key = |cost: Cost| match cost.memory <= room {
            true => (0.0, cost.work + cost.memory / 4.0),
            false => (cost.memory, 0.0),
        };
        let plans = orders.into_iter().map(|order| plan(Grid::new(&self.sizes, order, row)));
        let best = plans.reduce(|best, next| if key(next.1) < key(best.1) { next } else { best });
        let (plan, cost) = best.expect("there is an order");
        budget.check(cost).map(|()| plan)
    }
}

/// A vector, as the way back from one position to another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    /// So many rows, and so many places within the row.
    pub rows: usize,
    pub places: usize,
    /// Its entries for the heaps outside the row, packed as in [`Row`].
    packed: u128,
}

#[derive(Clone, Copy)]
struct Axis {
    heap: usize,
    size: usize,
    /// What one more token adds to the index of a position, and to packed heaps.
    stride: usize,
    unit: u128,
}

/// One order of visiting a table.
pub struct Grid {
    /// The heaps that tell rows apart and those within a row, each from the fastest to change.
    outer: Vec<Axis>,
    inner: Vec<Axis>,
    /// A bit above each packed heap, from which a take that is too large borrows.
    guards: u128,
    pub rows: usize,
    /// The positions in a row.
    pub len: usize,
}

/// Where a visit is.
pub struct Row {
    /// The index of its first position.
    pub origin: usize,
    heaps: Vec<usize>,
    packed: u128,
    guards: u128,
}

impl Row {
    /// Whether the heaps outside the row are large enough for a step.
    #[inline(always)]
    pub fn allows(&self, step: &Step) -> bool {
        !(self.packed - step.packed) & self.guards == 0
    }
}

impl Grid {
    fn new(sizes: &[usize], order: Vec<usize>, row: usize) -> Self {
        let (mut outer, mut inner) = (Vec::new(), Vec::new());
        let (mut rows, mut len, mut unit, mut guards) = (1, 1, 1, 0);
        for heap in order.into_iter().rev() {
            let (size, stride) = (sizes[heap], sizes[heap + 1..].iter().product());
            if inner.is_empty() || (outer.is_empty() && len * size <= row) {
                inner.push(Axis { heap, size, stride, unit: 0 });
                len *= size;
            } else {
                // A heap takes at most twice the bits that it adds to the volume, so all fit.
                outer.push(Axis { heap, size, stride, unit });
                let guard = unit * size.next_power_of_two() as u128;
                (rows, unit, guards) = (rows * size, 2 * guard, guards | guard);
            }
        }
        Self { outer, inner, guards, rows, len }
    }

    /// The step of a vector that fits the table.
    pub fn step(&self, vector: &[usize]) -> Step {
        let count = |axes: &[Axis]| axes.iter().rfold(0, |all, it| all * it.size + vector[it.heap]);
        let packed = self.outer.iter().map(|axis| axis.unit * vector[axis.heap] as u128).sum();
        Step { rows: count(&self.outer), places: count(&self.inner), packed }
    }

    /// The sizes of the heaps within a row, from the fastest to change.
    pub fn row_sizes(&self) -> impl Iterator<Item = usize> {
        self.inner.iter().map(|axis| axis.size)
    }

    /// How far apart the indices of a row are, if that is always the same.
    pub fn stride(&self) -> Option<usize> {
        let is_even = self.inner.windows(2).all(|it| it[1].stride == it[0].stride * it[0].size);
        is_even.then_some(self.inner[0].stride)
    }

    /// What a place in a row adds to the index.
    pub fn offset(&self, mut place: usize) -> usize {
        let mut offset = 0;
        for axis in &self.inner {
            (offset, place) = (offset + place % axis.size * axis.stride, place / axis.size);
        }
        offset
    }

    pub fn first_row(&self) -> Row {
        let guards = self.guards;
        Row { origin: 0, heaps: vec![0; self.outer.len()], packed: guards, guards }
    }

    #[inline(always)]
    pub fn advance(&self, row: &mut Row) {
        for (axis, heap) in self.outer.iter().zip(&mut row.heaps) {
            if *heap + 1 < axis.size {
                *heap += 1;
                row.origin += axis.stride;
                row.packed += axis.unit;
                return;
            }
            row.origin -= axis.stride * *heap;
            row.packed -= axis.unit * *heap as u128;
            *heap = 0;
        }
    }
}
