//! Ordering. Elements of every class, and whole rows, are turned into `u64` keys that compare as
//! they do, so that sorting, selecting and the set operations are each written for one type.

use std::cmp::Ordering;

use super::complex;
use crate::error::Result;
use crate::value::parallel::{PIECE, cores, vectorized};
use crate::value::{C64, Kind, Tensor, Value};

/// The key of NaN, which sorts last. In an integer class it is an ordinary key.
pub const NAN_KEY: u64 = u64::MAX;

const SIGN_BIT: u64 = 1 << 63;

/// Both zeros have one key.
#[inline(always)]
pub fn key_of(x: f64) -> u64 {
    let bits = (x + 0.0).to_bits();
    let key = bits ^ ((bits as i64 >> 63) as u64 | SIGN_BIT);
    if x.is_nan() { NAN_KEY } else { key }
}

#[inline(always)]
pub fn number_of(key: u64) -> f64 {
    f64::from_bits(key ^ (!(key as i64 >> 63) as u64 | SIGN_BIT))
}

/// The keys of a numeric, logical or char array, or of a cell array of strings. Those of complex
/// numbers and strings are ranks, which mean nothing outside this array.
pub fn keys(value: &Value) -> Result<Tensor<u64>> {
    match value.kind() {
        Kind::U64 => value.to_tensor(),
        Kind::I64 => value.to_tensor::<i64>()?.map_fast(|n| n as u64 ^ SIGN_BIT),
        Kind::Complex | Kind::ComplexSingle => {
            let zs = value.to_tensor::<C64>()?;
            let parts = zs.map(|&z| match z.is_nan() {
                true => [NAN_KEY; 4],
                false => [z.norm(), complex::angle(z), z.re, z.im].map(key_of),
            });
            let ranks = ranks(zs.len(), &|a, b| parts[a].cmp(&parts[b]));
            Tensor::generate(
                zs.shape(),
                |k| if zs[k].is_nan() { NAN_KEY } else { ranks[k] },
            )
        }
        Kind::Cell => {
            let cells = value.to_tensor::<Value>()?;
            let texts = cells.iter().map(|cell| match cell {
                Value::Char(bytes, _) => Ok(&**bytes),
                other => Err(other.wrong_type()),
            });
            let texts: Vec<&[u8]> = texts.collect::<Result<_>>()?;
            let ranks = ranks(texts.len(), &|a, b| texts[a].cmp(texts[b]));
            Ok(Tensor::new(cells.shape(), ranks))
        }
        _ => value.to_tensor::<f64>()?.map_fast(key_of),
    }
}

/// How many of at least two ascending numbers are at most `x`, or all of them for NaN.
#[inline]
pub fn count_up_to(table: &[f64], x: f64) -> usize {
    let last = table.len() - 1;
    // Long tables are mostly even, and then there is nothing to search for.
    if last >= 16 {
        let guess =
            (((x - table[0]) / (table[last] - table[0]) * last as f64) as usize).min(last - 1);
        if table[guess] <= x && x < table[guess + 1] {
            return guess + 1;
        }
    }
    match x.is_nan() {
        true => table.len(),
        false => table.partition_point(|&entry| entry <= x),
    }
}

/// A key for each row of a matrix of keys, which orders rows as a dictionary does.
pub fn row_keys(keys: &Tensor<u64>) -> Vec<u64> {
    packed_rows(keys).unwrap_or_else(|| ranked_rows(keys))
}

/// The bits in which each column varies, side by side, if one word holds them all.
fn packed_rows(keys: &Tensor<u64>) -> Option<Vec<u64>> {
    let (mut packed, mut room) = (vec![0; keys.rows()], u64::BITS - 1);
    for column in keys.chunks_exact(keys.rows().max(1)) {
        let least = *column.iter().min()?;
        let varying = column.iter().fold(0, |bits, key| bits | (key - least));
        let unused = varying.trailing_zeros() % u64::BITS;
        let width = u64::BITS - (varying >> unused).leading_zeros();
        room = room.checked_sub(width)?;
        (packed.iter_mut().zip(column))
            .for_each(|(word, key)| *word |= (key - least) >> unused << room);
    }
    Some(packed)
}

/// The number of lesser rows. Each column sorts only the rows that those before it left tied.
fn ranked_rows(keys: &Tensor<u64>) -> Vec<u64> {
    let rows = keys.rows();
    let (mut order, mut ranks): (Vec<u64>, _) = ((0..rows as u64).collect(), vec![0; rows]);
    let mut ties = vec![(0, rows)];
    for column in keys.chunks_exact(rows) {
        for (mut start, len) in std::mem::take(&mut ties) {
            let tied = &mut order[start..][..len];
            sort_positions(tied, column, position_bits(rows));
            for run in tied.chunk_by(|&a, &b| column[a as usize] == column[b as usize]) {
                run.iter()
                    .for_each(|&row| ranks[row as usize] = start as u64);
                ties.extend((run.len() > 1).then_some((start, run.len())));
                start += run.len();
            }
        }
    }
    ranks
}

fn position_bits(len: usize) -> u32 {
    len.next_power_of_two().trailing_zeros()
}

fn ranks(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<u64> {
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b));
    let mut ranks = vec![0; len];
    for pair in order.windows(2) {
        ranks[pair[1]] = ranks[pair[0]] + u64::from(compare(pair[0], pair[1]).is_ne());
    }
    ranks
}

/// Sorts on all cores.
pub fn sort_keys(keys: &mut [u64]) {
    const WORTH_A_LOOK: usize = 1024;
    if keys.len() >= WORTH_A_LOOK && (keys.is_sorted() || sort_by_counting(keys)) {
        return;
    }
    match keys.len() < PIECE / 2 {
        true => keys.sort_unstable(),
        false => sort_in_parts(keys, cores()),
    }
}

/// Declines unless the keys can take few values, as those of small whole numbers can.
fn sort_by_counting(keys: &mut [u64]) -> bool {
    // The key of 0 lies far from those of 1 and up, so the least key is counted apart.
    let spread = |keys: &[u64]| {
        vectorized(
            #[inline(always)]
            || {
                let least = keys.iter().fold(u64::MAX, |least, &key| least.min(key));
                let (mut next, mut most, mut varying) = (u64::MAX, 0, 0);
                for &key in keys {
                    next = next.min(if key == least { u64::MAX } else { key });
                    (most, varying) = (most.max(key), varying | (key - least));
                }
                (
                    least,
                    next.min(most),
                    most,
                    varying.trailing_zeros() % u64::BITS,
                )
            },
        )
    };
    let room = (4 * keys.len() as u64).min(1 << 22);
    let fits = |&(_, next, most, unused): &(u64, u64, u64, u32)| (most - next) >> unused < room;
    if u32::try_from(keys.len()).is_err() || !fits(&spread(&keys[..64])) {
        return false;
    }
    let Some((least, next, most, unused)) = Some(spread(keys)).filter(fits) else {
        return false;
    };
    let mut counts = vec![0u32; ((most - next) >> unused) as usize + 2];
    for &key in &*keys {
        counts[key
            .checked_sub(next)
            .map_or(0, |rise| (rise >> unused) as usize + 1)] += 1;
    }
    let (lowest, mut rest) = keys.split_at_mut(counts[0] as usize);
    lowest.fill(least);
    for (rise, &count) in (0u64..).zip(&counts[1..]).filter(|(_, count)| **count > 0) {
        let run = rest.split_off_mut(..count as usize).unwrap_or_default();
        run.fill(next + (rise << unused));
    }
    true
}

fn sort_in_parts(keys: &mut [u64], parts: usize) {
    if parts <= 1 || keys.len() < PIECE / 4 {
        return keys.sort_unstable();
    }
    let (low, _, high) = keys.select_nth_unstable(keys.len() / parts * (parts / 2));
    rayon::join(
        || sort_in_parts(low, parts / 2),
        || sort_in_parts(high, parts - parts / 2),
    );
}

/// The positions of the keys in ascending order; equal keys keep their order.
pub fn sorted_positions(keys: &[u64]) -> Vec<usize> {
    let mut positions: Vec<u64> = (0..keys.len() as u64).collect();
    sort_positions(&mut positions, keys, position_bits(keys.len()));
    positions.into_iter().map(|at| at as usize).collect()
}

/// Sorts each position together with the leading bits of its key as one word, which is as fast as
/// sorting the keys alone. Runs that those bits do not tell apart are then sorted by the next ones.
fn sort_positions(positions: &mut [u64], keys: &[u64], position_bits: u32) {
    let extend = |(least, most): (u64, u64), key: u64| (least.min(key), most.max(key));
    let all = positions.iter().map(|&at| keys[at as usize]);
    let (least, most) = all.fold((u64::MAX, 0), extend);
    if least >= most {
        return;
    }
    let dropped = position_bits.saturating_sub((most - least).leading_zeros());
    for at in positions.iter_mut() {
        *at |= (keys[*at as usize] - least) >> dropped << position_bits;
    }
    sort_keys(positions);
    for run in positions.chunk_by_mut(|a, b| (a ^ b) >> position_bits == 0) {
        run.iter_mut()
            .for_each(|at| *at &= (1 << position_bits) - 1);
        if run.len() > 1 && dropped > 0 {
            sort_positions(run, keys, position_bits);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_sort_stably_when_keys_share_their_leading_bits() {
        for len in [0, 1, 2, 100, 3 * PIECE as u64] {
            let mixed = |k: u64| k.wrapping_mul(0x9E37_79B9_7F4A_7C15);
            let keys: Vec<u64> = (0..len).map(|k| mixed(k) & 0xC000_0010_0000_0301).collect();
            let mut expected: Vec<usize> = (0..keys.len()).collect();
            expected.sort_by_key(|&at| keys[at]);
            assert_eq!(sorted_positions(&keys), expected);
        }
    }

    #[test]
    fn few_values_are_sorted_by_counting() {
        for offset in [0, 1, 40] {
            let mut keys: Vec<u64> = (0..5000)
                .map(|k| key_of(f64::from(k * 7919 % 101 + offset)))
                .collect();
            let mut expected = keys.clone();
            expected.sort_unstable();
            assert!(sort_by_counting(&mut keys));
            assert_eq!(keys, expected);
        }
    }

    #[test]
    fn keys_keep_the_order_of_numbers() {
        let numbers = [
            f64::NEG_INFINITY,
            -1.5,
            -5e-324,
            0.0,
            5e-324,
            2.0,
            f64::INFINITY,
        ];
        assert!(numbers.map(key_of).is_sorted_by(|a, b| a < b));
        assert_eq!(numbers.map(key_of).map(number_of), numbers);
        assert_eq!(key_of(-0.0), key_of(0.0));
    }
}
