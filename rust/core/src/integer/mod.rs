//! Integers of any size: the types that methods are compiled for, and what arithmetic costs.

mod divisor;
mod gcd;
mod modular;
pub(crate) mod remainders;
mod width;

use std::fmt::Display;

use dashu_base::{BitTest, Sign, UnsignedAbs};

pub(crate) use self::divisor::Divisor;
pub(crate) use self::gcd::gcd;
pub(crate) use self::modular::{modulo, wrap};
pub(crate) use self::width::{Integer, Width, at_width};
pub use crate::budget::prices::{digit_bytes, linear_cost, product_cost};
use crate::{Error, IBig, Result, UBig};

/// The nearest float, for estimates only. Huge numbers stay finite, so no estimate is NaN.
#[inline]
pub fn approximate(value: &UBig) -> f64 {
    #[inline(never)]
    fn of_many_words(value: &UBig) -> f64 {
        value.to_f64().value().min(1e300)
    }
    u64::try_from(value).map_or_else(|_| of_many_words(value), |word| word as f64)
}

/// The number itself, or `usize::MAX` when it is larger than that.
#[inline]
pub fn to_usize_saturating(value: &UBig) -> usize {
    usize::try_from(value).unwrap_or(usize::MAX)
}

/// The base-2 logarithm, for estimates only.
pub(crate) fn log2(value: &UBig) -> f64 {
    let dropped = value.bit_len().saturating_sub(64);
    approximate(&(value >> dropped)).log2() + dropped as f64
}

/// An integer as a message shows it: in full, or [`shortened`] when it is long.
pub(crate) fn describe(value: impl Into<IBig>) -> String {
    let value = value.into();
    if (&value).unsigned_abs().bit_len() <= 200 { value.to_string() } else { shortened(&value) }
}

/// An integer of ten digits or more, by its ends and its length: `265613...044001 (96 digits)`.
pub fn shortened(value: &IBig) -> String {
    /// Finding the first digits of a longer number would take seconds.
    const MOST_EXACT_DIGITS: usize = 1_000_000;
    let (sign, size) = (if *value < IBig::ZERO { "-" } else { "" }, value.unsigned_abs());
    let (digits, tail) =
        ((log2(&size) * std::f64::consts::LOG10_2) as usize + 1, &size % 1_000_000u32);
    if digits > MOST_EXACT_DIGITS {
        return format!("{sign}...{tail:06} (about {digits} digits)");
    }
    let dropped = digits.saturating_sub(8);
    let head = (size / UBig::from(10u8).pow(dropped)).to_string();
    format!("{sign}{head:.6}...{tail:06} ({} digits)", dropped + head.len())
}

/// The argument `name` as a natural number, provided that it is `least` or more.
#[inline(always)]
pub fn at_least(name: impl Display, value: IBig, least: u8) -> Result<UBig> {
    #[cold]
    fn refusal(name: &dyn Display, value: IBig, least: u8) -> Error {
        Error::invalid(format!("{name} must be {least} or more, not {}", describe(value)))
    }
    match value.as_sign_words() {
        (Sign::Positive, []) if least == 0 => Ok(UBig::ZERO),
        (Sign::Positive, [low, high @ ..]) if *low >= least.into() || !high.is_empty() => {
            Ok(value.into_parts().1)
        }
        _ => Err(refusal(&name, value, least)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_name_the_argument_and_stay_short() {
        assert_eq!(at_least("n", IBig::ONE, 1).unwrap(), UBig::ONE);
        let message = |value| at_least("n", value, 1).unwrap_err().to_string();
        assert_eq!(message(IBig::ZERO), "n must be 1 or more, not 0");
        assert_eq!(
            message(IBig::from(-3) * IBig::from(10).pow(5000)),
            "n must be 1 or more, not -300000...000000 (5001 digits)"
        );
    }
}
