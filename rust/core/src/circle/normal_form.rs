//! The normal form that the fast methods solve: seats from 0, and a fixed count that ends on a hit.
//!
//! The skips that end a round may as well begin it, if the count starts that much earlier. So
//! `start`, `hit_first` and a pattern's last skips all come to one rotation of the circle.

use std::borrow::Cow;

use super::count::{Count, Run};
use super::rules::{Amount, Course, Lives, Round, Rules, Schedule};
use crate::integer::{approximate, digit_bytes, product_cost};
use crate::{Budget, Cost, Result, UBig};

#[derive(Debug, Clone, PartialEq)]
pub(super) struct NormalForm {
    pub n: UBig,
    pub count: Count,
    pub lives: Lives,
}

/// What the methods are given.
pub(super) enum Form {
    /// Rules that are played as they stand.
    Unnormalised(Rules),
    /// A normal form, and its rotation: the real seat of its seat 0.
    Normal(NormalForm, UBig),
}

impl Form {
    /// The normal form, where there is one and the caller allows it.
    #[inline(always)]
    pub fn of(rules: &Rules, budget: &mut Budget) -> Result<Self> {
        let (seating, round, n) = (&rules.seating, &rules.round, &rules.seating.n);
        let counted = match round {
            _ if rules.course() != Course::Circle => None,
            Round::Block { skip: Amount::Fixed(skip), hit: Amount::Fixed(hit), hit_first } => {
                Some(of_block(skip, hit, *hit_first))
            }
            Round::Block { .. } | Round::Step { .. } | Round::Pattern(_) | Round::Chosen(_) => {
                of_runs(round, n, budget)?
            }
        };
        let Some((count, moved_skips)) = counted else {
            return Ok(Self::Unnormalised(rules.clone()));
        };
        let mut game = NormalForm { n: n.clone(), count, lives: rules.lives.simplified() };
        let bytes: f64 = game.numbers().map(digit_bytes).iter().sum();
        if bytes > 0.0 {
            // A few copies of each number are alive at a time.
            budget.check(Cost::new(game.arithmetic_cost() as f64, 4.0 * bytes))?;
            budget.hold(2.0 * bytes)?;
            budget.charge(game.arithmetic_cost())?;
        }
        let rotation = match moved_skips.is_zero() {
            true => seating.start().clone(),
            false => seating.distance(&(moved_skips % n), seating.start().clone()),
        };
        if let Lives::Each(each) = &game.lives
            && !rotation.is_zero()
        {
            game.lives = Lives::Each(each.rotated(&rotation % each.len(), budget)?);
        }
        Ok(Self::Normal(game, rotation))
    }

    pub fn players(&self) -> &UBig {
        match self {
            Self::Unnormalised(rules) => &rules.seating.n,
            Self::Normal(game, _) => &game.n,
        }
    }

    /// The real seat of the seat that its methods call 0.
    pub fn rotation(&self) -> &UBig {
        static NONE: UBig = UBig::ZERO;
        if let Self::Normal(_, rotation) = self { rotation } else { &NONE }
    }

    #[inline]
    pub fn normal(&self) -> Option<&NormalForm> {
        if let Self::Normal(game, _) = self { Some(game) } else { None }
    }

    #[inline]
    pub fn unnormalised(&self) -> Option<&Rules> {
        if let Self::Unnormalised(rules) = self { Some(rules) } else { None }
    }

    /// Rules to play: the stated ones, or those of the normal form with seats from 0.
    pub fn rules(&self) -> Cow<'_, Rules> {
        let NormalForm { n, count: Count { skip, hit, pattern }, lives } = match self {
            Self::Unnormalised(rules) => return Cow::Borrowed(rules),
            Self::Normal(game, _) => game.clone(),
        };
        let round = pattern.map_or_else(|| Round::fixed(skip, hit, false), Round::Pattern);
        Cow::Owned(Rules::plain(n, round, lives))
    }
}

/// The count of a block, and the skips that were moved from the end of its round to the beginning.
#[inline(always)]
fn of_block(skip: &UBig, hit: &UBig, hit_first: bool) -> (Count, UBig) {
    (Count::block(skip.clone(), hit.clone()), if hit_first { skip.clone() } else { UBig::ZERO })
}

/// The same for any other round that comes to a block or a pattern.
#[inline(never)]
fn of_runs(round: &Round, n: &UBig, budget: &mut Budget) -> Result<Option<(Count, UBig)>> {
    let mut runs = match &round.resolved(n) {
        Round::Block { skip: Amount::Fixed(skip), hit: Amount::Fixed(hit), hit_first } => {
            return Ok(Some(of_block(skip, hit, *hit_first)));
        }
        Round::Pattern(pattern) => budget.collect(pattern.len(), |index| pattern[index].clone())?,
        // The methods for patterns take time and memory for each letter.
        round @ Round::Block { .. } => {
            match as_pattern(round, approximate(n).clamp(1024.0, 1e6), n, budget)? {
                Some(runs) => runs,
                None => return Ok(None),
            }
        }
        Round::Step { .. } | Round::Chosen(_) => return Ok(None),
    };
    let moved = runs.pop_if(|run| run.hit == 0).map_or(0, |run| run.skip);
    runs[0].skip += moved;
    Ok(Some((Count::of_runs(runs, budget)?, moved.into())))
}

/// The pattern that sequences spell, if they repeat within so many letters.
pub(super) fn as_pattern(
    round: &Round,
    most_letters: f64,
    n: &UBig,
    budget: &mut Budget,
) -> Result<Option<Vec<Run<u64>>>> {
    let Some(period) = Schedule::period(round, n) else { return Ok(None) };
    if period.skips + period.hits > most_letters {
        return Ok(None);
    }
    let mut runs = Vec::<Run<u64>>::new();
    Schedule::each_run_of_a_period(round, n, budget, |run, budget| {
        let [skip, hit] = [run.skip, run.hit].map(|few| u64::try_from(few).expect("they are few"));
        match runs.last_mut() {
            Some(last) if skip == 0 => last.hit += hit,
            _ => budget.push(&mut runs, Run { skip, hit })?,
        }
        Ok(())
    })?;
    Ok(Some(runs))
}

impl NormalForm {
    #[inline]
    fn numbers(&self) -> [&UBig; 4] {
        [&self.n, &self.count.skip, &self.count.hit, self.lives.most()]
    }

    /// The steps of a product or a quotient of its two longest numbers.
    pub fn arithmetic_cost(&self) -> u64 {
        let mut numbers = self.numbers();
        // Most games have only single words, which need no sorting.
        if numbers.iter().any(|number| number.as_words().len() > 1) {
            numbers.sort_unstable();
        }
        product_cost(numbers[2], numbers[3])
    }

    /// Whether the players simply go out in the order of their seats.
    #[inline]
    pub fn is_in_turn(&self) -> bool {
        self.n.is_one() || (self.count.skip.is_zero() && matches!(self.lives, Lives::Equal(_)))
    }

    #[inline]
    pub fn has_one_life(&self) -> bool {
        self.lives.most().is_one()
    }
}
