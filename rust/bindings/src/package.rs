//! All that this module uses of the Python package: only `_support` and `_records`, its own layer.

use pyo3::prelude::*;

use crate::callback::Import;

pub static ADVICE: Import = Import::new("outlast._support.guesses", "for_native_call");
pub static BLOCK: Import = Import::new("outlast._support.arrays", "block");
pub static BRIEF: Import = Import::new("outlast._support.text", "brief");
pub static CONTEXT: Import = Import::new("outlast._support.limits", "context");
pub static CURRENT_LIMITS: Import = Import::new("outlast._support.limits", "current");
pub static LIMIT_ERROR: Import = Import::new("outlast._support.limits", "LimitError");
pub static MOST_MEMORY: Import = Import::new("outlast._support.memory", "most");
pub static REFUSE_FRAME: Import = Import::new("outlast._support.labels", "refuse_frame");
pub static REFUSE_GRAPH: Import = Import::new("outlast._support.labels", "refuse_graph");
pub static REFUSE_LABELS: Import = Import::new("outlast._support.labels", "refuse_labels");
static GIVE_WAY: Import = Import::new("outlast._support.limits", "give_way");
pub static HIT: Import = Import::new("outlast._records", "Hit");
pub static MOVE: Import = Import::new("outlast._records", "Move");
pub static TURN: Import = Import::new("outlast._records", "Turn");

/// Lets other threads run. A free-threaded Python sometimes stops all threads, to collect garbage or
/// to fork. It misses a brief release, but a thread that enters Python code stops by itself.
pub fn give_way(py: Python<'_>) -> PyResult<()> {
    py.detach(|| ());
    GIVE_WAY.call(py, &[]).map(drop)
}
