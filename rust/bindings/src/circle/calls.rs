//! The calls that take the rules of a circle game. Their doc comments are their Python docs.

use outlast_core::circle::survivor_on_words;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::batch::survivors;
use super::game::Circle;
use super::keywords::{Given, Keywords, OMITTED, with_keywords};
use crate::args::{is_array, word};
use crate::job::job;
use crate::{Any, Made, results};

/// Gives each function the keywords of the rules, which its body gets as `Keywords`.
macro_rules! calls {
    ($keywords:tt, $signature:tt, $($(#[$doc:meta])* fn $name:ident -> $result:ty = $body:ident;)*) => {
        $(calls!(@one $keywords, $signature, $(#[$doc])* $name, $result, $body);)*
    };
    (@one [$($keyword:ident),*], $signature:tt, $(#[$doc:meta])* $name:ident, $result:ty, $body:ident) => {
        #[pyfunction]
        $(#[$doc])*
        #[pyo3(signature = (n, step=OMITTED, *, $($keyword=OMITTED),*), text_signature = $signature)]
        #[allow(clippy::too_many_arguments)]
        pub fn $name<'a, 'py>(
            n: &'a Any<'py>,
            step: Given<'a, 'py>,
            $($keyword: Given<'a, 'py>),*
        ) -> PyResult<$result> {
            $body(&Keywords { n, step, $($keyword),* })
        }
    };
}

with_keywords!(calls! {
    /// The seat that is left last when n players stand in a circle and every step-th is hit.
    ///
    /// The arguments are those of `Josephus`. With one life, n and step may have any size, and the
    /// time is about min(n, step * log n) steps. A job that is too large raises `LimitError`.
    /// An array as a count is a `TypeError`: give it to `survivor_array`, or as a list.
    ///
    /// >>> from outlast import survivor
    /// >>> survivor(41), survivor(41, 3), survivor(41, 3, base=0)
    /// (19, 31, 30)
    /// >>> survivor(10, skip=4, hit=3, lives=2)
    /// 1
    fn survivor -> Any<'py> = last_seat;

    /// All seats in the order in which they go out, as a list with the survivor last.
    ///
    /// The arguments are those of `Josephus`. With one life it takes O(n log n) steps at most, and
    /// the list takes about 40 bytes a player; `Josephus.order_array` needs a fifth of that.
    ///
    /// >>> from outlast import elimination_order
    /// >>> elimination_order(10)
    /// [2, 4, 6, 8, 10, 3, 7, 1, 9, 5]
    fn elimination_order -> Any<'py> = order;

    /// The native half of `Josephus`. It has that name for the sake of errors in its keywords.
    #[pyo3(name = "Josephus")]
    fn circle -> Circle = game;

    /// The native half of `survivor_array`. Here `n` holds all that differs from game to game.
    fn survivor_lines -> Any<'py> = survivors;
});

fn game(keywords: &Keywords) -> PyResult<Circle> {
    job(keywords.n.py(), &mut |job| Circle::new(job, keywords))
}

fn order<'py>(keywords: &Keywords<'_, 'py>) -> Made<'py> {
    job(keywords.n.py(), &mut |job| Circle::new(job, keywords)?.order_in(job))
}

#[inline(always)]
fn last_seat<'py>(keywords: &Keywords<'_, 'py>) -> Made<'py> {
    match textbook_survivor(keywords) {
        Some(seat) => results::word(keywords.n.py(), seat),
        None => job(keywords.n.py(), &mut |job| {
            refuse_arrays(keywords)?;
            Circle::new(job, keywords)?.survivor_in(job)
        }),
    }
}

/// A column of counts is more likely meant as many games, and one seat would fill a column unnoticed.
#[inline(always)]
fn refuse_arrays(&Keywords { step, skip, hit, .. }: &Keywords) -> PyResult<()> {
    for (name, count) in [("step", step), ("skip", skip), ("hit", hit)] {
        if count.0.map_or(Ok(false), |count| is_array(&count))? {
            return Err(PyTypeError::new_err(format!(
                "{name} must not be an array or a Series here; use survivor_array for one game \
                 each, or {name}.tolist() for one game whose {name} varies"
            )));
        }
    }
    Ok(())
}

/// The textbook call takes less time than starting a job does. Anything unusual or wrong is `None`.
#[inline(always)]
fn textbook_survivor(keywords: &Keywords) -> Option<u64> {
    let Keywords { n, step, skip, start, base, .. } = *keywords;
    let natural = |value: &Any<'_>| u64::try_from(word(value)?).ok();
    let given_or = |given: Given, default| given.0.map_or(Some(default), |value| natural(&value));
    let others = Keywords { skip: OMITTED, start: OMITTED, base: OMITTED, ..*keywords };
    let n = others.are_omitted().then(|| natural(n))??;
    let step = match skip.0 {
        None => given_or(step, 2)?,
        Some(skip) => natural(&skip).filter(|_| step.0.is_none())? + 1,
    };
    let base = given_or(base, 1).filter(|&base| base <= 1)?;
    let first = given_or(start, base)?.checked_sub(base).filter(|&first| first < n)?;
    let seat = survivor_on_words(n, step)? + first;
    Some(if seat < n { seat } else { seat - n } + base)
}
