//! A pair `(heap_index, take)`, as the one legal move that fits it.

use outlast_core::heaps::{Game, Move};
use outlast_core::integer::{at_least, to_usize_saturating};
use outlast_core::{IBig, UBig};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use super::moves::to_move;
use crate::args::Sequence;
use crate::errors::raise;
use crate::job::{Calls, Job};
use crate::{Any, package};

const ALLOWED: &str = "a Move or two integers (heap_index, take)";

/// The move that `pair` stands for. If none fits, it is one that `Game::play` refuses.
pub fn read<'py>(
    job: &mut Job<'_, 'py>,
    game: &Game,
    calls: Calls,
    heaps: &[UBig],
    pair: &Any<'py>,
) -> PyResult<Move> {
    let refusal = |_: &Any<'_>| match package::BRIEF.call(pair.py(), &[pair]) {
        Ok(shown) => PyTypeError::new_err(format!("move must be {ALLOWED}, not {shown}")),
        Err(error) => error,
    };
    let sequence = Sequence { most: 3, ..Sequence::ordered("move", ALLOWED) };
    job.row(sequence, pair, true)?;
    let numbers = job.each_integer(sequence, pair, Some(&refusal))?;
    let [index, take] = <[IBig; 2]>::try_from(numbers).map_err(|_| refusal(pair))?;
    let heap_index = to_usize_saturating(&at_least("move.heap_index", index, 0).map_err(raise)?);
    let fits = match heaps.get(heap_index) {
        Some(heap) => job.run(calls, |budget| game.leaves_of_take(heap, &take, budget))?,
        None => Vec::new(),
    };
    let leaving = |leaves: &[UBig]| Move { heap_index, take: take.clone(), leaves: leaves.into() };
    let shown = |leaves| package::BRIEF.call(job.py, &[&to_move(job.py, &leaving(leaves))?]);
    match &fits[..] {
        [] => Ok(leaving(&[])),
        [leaves] => Ok(leaving(leaves)),
        [one, other, ..] => Err(PyValueError::new_err(format!(
            "move fits several legal moves; give one in full, such as {} or {}",
            shown(one)?,
            shown(other)?
        ))),
    }
}
