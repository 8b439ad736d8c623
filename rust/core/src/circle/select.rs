//! The choice between the methods for seats that know their cost, and those that cannot.
//!
//! An open-ended method goes first, for as long as the best of the others would take. It stands
//! above their table, so it may hand what is left of a game to [`seat::select::offer`].

use super::query::{Answer, Query, SeatMethod, Working};
use super::{lazy_play, repeating_lives, seat};
use crate::method::{forced, pick, worth_a_trial};
use crate::{Budget, Cost, Error, Result, UBig};

/// The estimate of each is what it takes if all goes as usual.
pub const OPEN_ENDED: &[&SeatMethod] = &[&lazy_play::METHOD, &repeating_lives::METHOD];

/// Answers by the best method of either kind.
pub fn solve(query: &Query, answer: &mut Answer, budget: &mut Budget) -> Result<()> {
    let sure = seat::select::offer(query, budget);
    let Some(open) = pick(OPEN_ENDED, query, budget) else {
        return query.solve(sure, answer, budget);
    };
    let fits = sure.cost.memory <= budget.memory_left() && sure.cost.work <= budget.work_left();
    let is_forced = |table| forced(table, query, budget).is_some();
    let patience = match sure.cost.work {
        _ if is_forced(seat::select::METHODS) => 0.0,
        _ if !fits => f64::INFINITY,
        steps if is_forced(OPEN_ENDED) => worth_a_trial(steps),
        // One that has overrun its estimate by far is not allowed to double the time.
        steps => steps.min((30.0 * open.cost.work).max(steps / 4.0)),
    };
    if open.cost.work < patience {
        // A function is not asked twice about a round.
        if !fits || query.form.unnormalised().is_some_and(|rules| rules.calls_back()) {
            return query.solve(open, answer, budget);
        }
        match budget.ration(patience, |budget| query.solve(open, answer, budget)) {
            Ok(None) | Err(Error::Limit(_)) => {}
            outcome => return outcome.map(drop),
        }
    }
    query.solve(sure, answer, budget)
}

/// The one seat or the rank that is sought, with the name of the method.
#[inline]
pub fn one(
    query: &Query,
    working: Option<&mut Working>,
    budget: &mut Budget,
) -> Result<(UBig, &'static str)> {
    let mut number = UBig::ZERO;
    let mut answer = Answer { numbers: std::slice::from_mut(&mut number), method: "", working };
    solve(query, &mut answer, budget)?;
    let method = answer.method;
    Ok((number, method))
}

/// What [`solve`] takes if all goes as usual.
pub fn cost(query: &Query, budget: &Budget) -> Cost {
    let sure = seat::select::offer(query, budget).cost;
    let open = pick(OPEN_ENDED, query, budget).map(|open| open.cost);
    open.filter(|open| open.work < sure.work).unwrap_or(sure)
}
