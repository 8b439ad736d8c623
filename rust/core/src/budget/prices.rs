//! The one price list for arithmetic on integers of any size.

use crate::UBig;

/// Of 64 bits on every platform, as in the estimates.
#[inline]
fn words(number: &UBig) -> u64 {
    size_of_val(number.as_words()).div_ceil(8) as u64
}

/// The steps of one pass over a number: a copy, a sum or a comparison.
#[inline]
pub fn linear_cost(number: &UBig) -> u64 {
    10 + words(number)
}

/// The steps of a product of two numbers, or of a quotient of that product by one of them.
#[inline]
pub fn product_cost(one: &UBig, other: &UBig) -> u64 {
    let (short, long) = (words(one).min(words(other)), words(one).max(words(other)));
    20 + long * steps_per_word(short)
}

/// The same for an estimate, from the words of the two numbers.
pub fn product_steps(one: f64, other: f64) -> f64 {
    20.0 + one.max(other) * steps_per_word(one.min(other) as u64) as f64
}

/// Long factors go by Karatsuba's method, and the longest by transforms.
#[inline]
fn steps_per_word(short: u64) -> u64 {
    3 * if short <= 64 { short.max(1) } else { (8 * short.isqrt()).min(500) }
}

/// The bytes that a number takes outside itself: none up to two words.
#[inline]
pub fn digit_bytes(number: &UBig) -> f64 {
    match number.as_words() {
        // The allocator's header, and the room that is left for growth.
        words @ [_, _, _, ..] => 32.0 + 1.125 * size_of_val(words) as f64,
        _ => 0.0,
    }
}
