//! The module `outlast._native`: the one door between Python and the core.
//!
//! Each function runs a `job`, reads its arguments with `args`, and builds its answer with
//! `results`. Whatever calls Python code does so through `callback`, and `package` lists what that
//! may be of our own.

mod advice;
mod args;
mod block;
mod callback;
mod circle;
mod errors;
mod heaps;
mod job;
mod package;
mod positions;
mod results;
mod shortage;
mod support;

use pyo3::prelude::*;

type Any<'py> = Bound<'py, PyAny>;
/// An object for Python, or an exception.
type Made<'py> = PyResult<Any<'py>>;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    use crate::advice;
    #[pymodule_export]
    use crate::{
        circle::calls::{circle, elimination_order, survivor, survivor_lines},
        circle::inverse::{least_step, winning_sizes},
        circle::{game::Circle, hits::Hits},
        heaps::nim_product::{nim_product, nim_products},
        heaps::{play::HeapPlay, solver::HeapSolver},
        job::Trial,
        positions::{classic::ClassicSolver, solver::PositionSolver},
        support::{from_digits, shortened, to_digits, vector_instructions},
        support::{read_flag, read_integer, read_items, require},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::shortage::silence_panics();
        // Settled now, so that no fork can land in the middle of the first detection.
        outlast_core::Simd::detect();
        advice::give_to_function::<0>(module, "survivor")?;
        advice::give_to_function::<1>(module, "elimination_order")?;
        advice::give_to_function::<2>(module, "Josephus")?;
        let game = Bound::new(module.py(), HeapPlay::default())?;
        advice::give_to_method::<3>(&game, "wins")?;
        advice::give_to_method::<4>(&game, "winning_move")?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("METHODS", outlast_core::method_names())?;
        // Nobody imports `*` from here, and the stub would have to repeat the list.
        module.delattr("__all__")
    }
}
