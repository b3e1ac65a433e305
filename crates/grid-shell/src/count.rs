//! Large counts as people type them.

/// Reads `1000000`, `1_000_000`, `1e6`, `2.5e3`, `2^20` or `2**20`, exactly. The last is for
/// cmd.exe, which drops a `^`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let text = text.trim().replace('_', "").replace("**", "^");
    let number = |digits: &str| match digits.bytes().all(|byte| byte.is_ascii_digit()) {
        // Too many digits for `u128` are past the limit just the same.
        true if !digits.is_empty() => Ok(digits.parse().unwrap_or(u128::MAX)),
        _ => {
            Err("expected a whole number such as 1000000, 1_000_000, 1e6, 2^20 or 2**20".to_owned())
        }
    };
    let power = |base: u128, exponent: u128| base.saturating_pow(exponent.min(128) as u32);
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(number(base)?, number(exponent)?)
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let fraction = fraction.trim_end_matches('0');
        let zeros = number(exponent)?.checked_sub(fraction.len() as u128);
        let zeros = zeros.ok_or("expected a whole number")?;
        number(&format!("{whole}{fraction}"))?.saturating_mul(power(10, zeros))
    } else {
        number(&text)?
    };
    count.try_into().map_err(|_| "the number is past the limit of 2^64 - 1".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_exact() {
        let counts = [
            ("0", 0),
            ("1_000", 1000),
            ("1E18", 10_u64.pow(18)),
            ("2.50e1", 25),
            ("2^63", 1 << 63),
            ("2**20", 1 << 20),
            ("18446744073709551615", u64::MAX),
        ];
        counts.into_iter().for_each(|(text, count)| assert_eq!(parse_count(text), Ok(count)));
    }

    #[test]
    fn the_rest_is_refused_with_its_reason() {
        for text in
            ["", "-1", "1.5", "1.25e1", "e3", "2^", "2*20", "2***3", "2**3**2", "1e-3", "ten"]
        {
            assert!(parse_count(text).unwrap_err().contains("whole number"), "{text}");
        }
        for text in ["2^64", "1e20", "9^99999999999", &"9".repeat(50)] {
            assert!(parse_count(text).unwrap_err().contains("limit"), "{text}");
        }
    }
}
