//! The native base class of the heap games.

use outlast_core::Play;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use super::moves::to_move;
use super::solver::{HEAPS, HeapSolver, long_row};
use crate::args::play;
use crate::job::job;
use crate::{Any, Made, results};

/// The methods of `HeapGameBase` for which a wrapper in Python would be a third of the cost.
/// It has that name for the sake of errors in their arguments.
#[pyclass(name = "HeapGameBase", subclass, module = "outlast._native")]
#[derive(Default)]
pub struct HeapPlay(Option<(Py<HeapSolver>, Play)>);

impl HeapPlay {
    fn rules(&self) -> PyResult<(&HeapSolver, Play)> {
        let rules = self.0.as_ref().map(|(solver, play)| (solver.get(), *play));
        rules.ok_or_else(|| PyTypeError::new_err("this game's __init__ has not been called"))
    }
}

#[pymethods]
impl HeapPlay {
    /// The arguments are for the subclass's `__init__`.
    #[new]
    #[pyo3(signature = (*_arguments, **_keywords))]
    fn new(_arguments: &Any<'_>, _keywords: Option<&Any<'_>>) -> Self {
        Self::default()
    }

    fn _bind(&mut self, solver: Py<HeapSolver>, misere: bool) {
        self.0 = Some((solver, play(misere)));
    }

    /// Whether the player to move wins, when both play their best.
    ///
    /// It costs the Grundy values up to the largest heap, or up to the proof of a period. Misère
    /// games other than Nim and subtraction games need their quotient, or an exponential search.
    ///
    /// ```pycon
    /// >>> from outlast import Nim
    /// >>> Nim().wins([5, 6, 7]), Nim(max_take=3).wins([5, 6, 7])
    /// (True, False)
    /// ```
    fn wins(&self, heaps: &Any<'_>) -> PyResult<bool> {
        let (HeapSolver { game, calls, .. }, play) = self.rules()?;
        job(heaps.py(), &mut |job| {
            if let Some(block) = long_row(job, heaps)? {
                let heaps = block.heaps("heaps");
                return job.run(*calls, |budget| game.wins_of_array(heaps, play, budget));
            }
            let heaps = job.sizes(HEAPS, heaps)?;
            job.run(*calls, |budget| game.wins(&heaps, play, budget))
        })
    }

    /// The first of `winning_moves`, or `None`. It costs about as much as `wins`.
    ///
    /// In misère play a player with no move has won, and gets `None` too.
    ///
    /// ```pycon
    /// >>> from outlast import Nim
    /// >>> Nim().winning_move([3, 4, 5])
    /// Move(heap_index=0, take=2, leaves=(1,))
    /// ```
    fn winning_move<'py>(&self, heaps: &Any<'py>) -> Made<'py> {
        let (HeapSolver { game, calls, .. }, play) = self.rules()?;
        job(heaps.py(), &mut |job| {
            let heaps = job.sizes(HEAPS, heaps)?;
            let found = job.run(*calls, |budget| game.winning_move(&heaps, play, budget))?;
            results::or_none(job.py, found.as_ref().map(|found| to_move(job.py, found)))
        })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(self.0.as_ref().map(|(solver, _)| solver))
    }

    fn __clear__(&mut self) {
        self.0 = None;
    }
}
