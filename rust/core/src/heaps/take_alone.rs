//! The moves that are meant when only a heap and a take are named.

use super::game::Game;
use super::moves::Move;
use super::rules::Class;
use crate::{Budget, IBig, Result, UBig};

/// What is split off in the two most uneven splits into each number of heaps. A rule that is no
/// list of options allows all splits into so many heaps, or all but the even one, or none. So these
/// tell one move from several, in a heap of any size.
const SPLIT_OFF: [&[u8]; 5] = [&[], &[1], &[2], &[1, 1], &[1, 2]];

impl Game {
    /// What the legal moves that take so much from a heap leave. Of many, it gives two or more.
    pub fn leaves_of_take(
        &self,
        heap: &UBig,
        take: &IBig,
        budget: &mut Budget,
    ) -> Result<Vec<Vec<UBig>>> {
        if matches!(self.rule.class(), Class::Function) {
            let moves = self.moves(std::slice::from_ref(heap), None, budget)?;
            let fitting = moves.iter().filter(|it| it.take == *take);
            return Ok(fitting.take(2).map(|it| it.leaves).collect());
        }
        let mut fits = Vec::new();
        for small in SPLIT_OFF {
            let rest = heap.as_ibig() - take - small.iter().sum::<u8>();
            let Ok(rest) = UBig::try_from(rest) else { continue };
            let rest = (!rest.is_zero() || !small.is_empty()).then_some(rest);
            let leaves = small.iter().map(|&part| part.into()).chain(rest).collect();
            let chosen = Move { heap_index: 0, take: take.clone(), leaves };
            if budget.scope(|budget| self.play(&mut vec![heap.clone()], &chosen, budget))? {
                fits.push(chosen.leaves);
            }
        }
        Ok(fits)
    }
}
