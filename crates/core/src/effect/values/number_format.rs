//! How a label writes a number.

use crate::limits;

/// Every character that a number can have.
pub const NUMBER_CHARACTERS: &str = "0123456789,.-KMBT";

/// What follows the colon in a label's `{name:format}`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NumberFormat {
    /// Whether commas set the thousands apart.
    pub is_grouped: bool,
    /// How many digits follow the point.
    pub decimals: u32,
    /// Whether it is written as 1.2K or 3.4M from a thousand on.
    pub is_short: bool,
}

impl NumberFormat {
    /// Reads `,`, `.1`, `,.2` or `short`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let rest = text.strip_prefix(',');
        let decimals = match rest.unwrap_or(text).as_bytes() {
            _ if text.eq_ignore_ascii_case("short") => {
                return Some(Self { is_short: true, ..Self::default() });
            }
            [] => 0,
            [b'.', digit @ b'0'..=b'3'] => u32::from(digit - b'0'),
            _ => return None,
        };
        Some(Self { is_grouped: rest.is_some(), decimals, is_short: false })
    }

    /// Appends `number`. A half is rounded away from zero.
    // Its twin is in `runtimes/luau/Spritz/Wording.luau`.
    pub fn write(self, number: f64, out: &mut String) {
        let size = number.abs().min(limits::LABEL_NUMBER);
        let (mut decimals, mut suffix) = (self.decimals, None);
        // In steps of its last digit.
        let mut steps = (size * f64::from(10_u32.pow(decimals))).round() as u64;
        if self.is_short && steps >= 1000 {
            let mut tenth = 100.0;
            for letter in ['K', 'M', 'B', 'T'] {
                (steps, decimals, suffix) = ((size / tenth).round() as u64, 1, Some(letter));
                if steps < 10_000 {
                    break;
                }
                tenth *= 1000.0;
            }
            if steps.is_multiple_of(10) {
                (steps, decimals) = (steps / 10, 0);
            }
        }
        if number < 0.0 && steps > 0 {
            out.push('-');
        }
        for place in (0..=steps.checked_ilog10().unwrap_or(0).max(decimals)).rev() {
            out.push(char::from(b'0' + (steps / 10_u64.pow(place) % 10) as u8));
            match place.checked_sub(decimals) {
                Some(0) if decimals > 0 => out.push('.'),
                Some(whole @ 1..) if self.is_grouped && whole % 3 == 0 => out.push(','),
                _ => {}
            }
        }
        out.extend(suffix);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_writes_what_the_manual_says() {
        for (format, number, expected) in [
            ("", 1249.5, "1250"),
            ("", -0.4, "0"),
            ("", -2.5, "-3"),
            (",", 1250.0, "1,250"),
            (",", -1_234_567.0, "-1,234,567"),
            (",", 999.0, "999"),
            (".1", 0.04, "0.0"),
            (".2", 0.05, "0.05"),
            (",.3", 1e15, "1,000,000,000,000,000.000"),
            ("short", 999.4, "999"),
            ("short", 999.5, "1K"),
            ("short", 1234.0, "1.2K"),
            ("Short", -3_400_000.0, "-3.4M"),
            ("short", 999_950.0, "1M"),
            ("short", 123_456e6, "123.5B"),
            ("short", 1e18, "1000T"),
        ] {
            let mut text = String::new();
            NumberFormat::parse(format).unwrap().write(number, &mut text);
            assert_eq!(text, expected, "{format:?}");
            assert!(text.chars().all(|it| NUMBER_CHARACTERS.contains(it)));
        }
        assert_eq!([".4", "x", ".", ",short"].map(NumberFormat::parse), [None; 4]);
    }
}
