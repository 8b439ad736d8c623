//! A count that repeats: who is passed over and who is hit in one period.

use std::sync::Arc;

use crate::integer::{approximate, to_usize_saturating};
use crate::{Budget, Result, UBig};

/// Pass over so many, then hit so many.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Run<Number = UBig> {
    pub skip: Number,
    pub hit: Number,
}

/// The runs of a pattern. Only the first may skip nobody, and only the last may hit nobody.
pub(super) type Pattern = Arc<Vec<Run<u64>>>;

/// One period of the count. Its last visit is a hit.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Count {
    /// The skips of a period.
    pub skip: UBig,
    /// The hits of a period.
    pub hit: UBig,
    /// How they are arranged: two runs or more, or `None` for a block, all skips and then all hits.
    pub pattern: Option<Pattern>,
}

impl Count {
    pub fn block(skip: impl Into<UBig>, hit: impl Into<UBig>) -> Self {
        Self { skip: skip.into(), hit: hit.into(), pattern: None }
    }

    /// The count of a pattern that ends on a hit, cut to its shortest period.
    pub fn of_runs(mut runs: Vec<Run<u64>>, budget: &mut Budget) -> Result<Self> {
        let all = runs.len();
        for len in (1..=all / 2).filter(|&len| all.is_multiple_of(len)) {
            let alike =
                runs[len..].iter().zip(&runs).take_while(|(one, other)| one == other).count();
            budget.charge((len + alike) as u64)?;
            if len + alike == all {
                runs.truncate(len);
                break;
            }
        }
        let skip: u64 = runs.iter().map(|run| run.skip).sum();
        let hit: u64 = runs.iter().map(|run| run.hit).sum();
        Ok(Self { pattern: (runs.len() > 1).then(|| Arc::new(runs)), ..Self::block(skip, hit) })
    }

    pub fn is_block(&self) -> bool {
        self.pattern.is_none()
    }

    /// Every estimate asks for it, and a sum of big integers is never inlined.
    #[inline]
    pub fn period(&self) -> UBig {
        match (u64::try_from(&self.skip), u64::try_from(&self.hit)) {
            (Ok(skip), Ok(hit)) => (u128::from(skip) + u128::from(hit)).into(),
            _ => &self.skip + &self.hit,
        }
    }

    pub fn run_count(&self) -> usize {
        self.pattern.as_ref().map_or(1, |runs| runs.len())
    }

    /// Run number `index` of a period.
    #[inline]
    pub fn run(&self, index: usize) -> Run {
        match &self.pattern {
            None => Run { skip: self.skip.clone(), hit: self.hit.clone() },
            Some(runs) => Run { skip: runs[index].skip.into(), hit: runs[index].hit.into() },
        }
    }

    /// The runs of one period.
    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone {
        (0..self.run_count()).map(|index| self.run(index))
    }

    /// Whether sums of a few periods fit a word.
    pub fn is_short(&self) -> bool {
        to_usize_saturating(&self.period()) < usize::MAX >> 2
    }

    /// The runs of a count that [`is_short`](Self::is_short).
    pub fn short_runs(&self, budget: &mut Budget) -> Result<Vec<Run<usize>>> {
        budget.collect(self.run_count(), |index| {
            let Run { skip, hit } = self.run(index);
            Run { skip: to_usize_saturating(&skip), hit: to_usize_saturating(&hit) }
        })
    }

    /// The skips, hits and visits of a period, for estimates.
    pub fn approximate(&self) -> (f64, f64, f64) {
        let (skip, hit) = (approximate(&self.skip), approximate(&self.hit));
        (skip, hit, skip + hit)
    }
}
