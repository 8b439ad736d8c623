//! Heap games: two players move in turn, each in one heap.
//!
//! Make a [`Game`] and ask it questions. It keeps what it computes, for any number of threads.
//!
//! ```
//! use outlast_core::heaps::{Code, Game};
//! use outlast_core::{Budget, Play, UBig};
//!
//! let budget = &mut Budget::unlimited();
//! let kayles = Game::octal(Code::parse("0.77", budget)?, budget)?;
//! let heaps = [UBig::from(10u8).pow(30), UBig::from(5u8)];
//! assert!(kayles.wins(&heaps, Play::Normal, budget)?);
//! # Ok::<(), outlast_core::Error>(())
//! ```
//!
//! Each file or folder in `rules/` knows the moves and the Grundy values of one kind of game. Each
//! in `outcome/` is one method that finds winners. `select.rs` chooses between those, and
//! `docs/heap-methods.md` has the proofs.

mod arrays;
mod cache;
mod derivation;
mod game;
mod genus;
mod grundy;
mod interval;
mod listed;
mod losing_count;
mod misere;
mod moves;
#[cfg(test)]
mod naive;
mod nim_product;
mod outcome;
mod outcome_period;
mod period;
mod position;
mod rules;
mod saved;
mod select;
mod table;
mod take_alone;
mod values;

pub use self::arrays::{HeapArray, Items};
pub use self::derivation::{Derivation, Example, Product, Sum};
pub use self::game::{Game, Positions};
pub use self::genus::Genus;
pub use self::grundy::{GrundyValues, ValueOrigin};
pub use self::losing_count::Arrangement;
pub use self::moves::{Move, Moves};
pub use self::nim_product::{nim_product, nim_products};
pub use self::outcome::Quotient;
pub use self::period::{ArithmeticPeriod, Cycle, Period};
pub use self::rules::{Allows, Code, Options, Takes};
pub(crate) use self::select::method_names;
