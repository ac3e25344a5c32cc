//! A class's deadline, as teachers type it.

use std::sync::LazyLock;

use battleship_lang::{Text, text};
use jiff::ZonedDateTime;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};
use regex_lite::Regex;

static TYPED: LazyLock<Regex> = LazyLock::new(|| {
    let date = r"(\d{1,4})[-/.](\d{1,2})[-/.](\d{1,4})";
    let time = r"(?:[T ,]+(\d{1,2})[:.h](\d\d)(?::(\d\d)(?:\.\d+)?)?(?: ?([ap])\.? ?m\b\.?)?)?";
    Regex::new(&format!(r"(?i)^{date}{time} *(.*)$"))
        .expect("the pattern is ours, and tests use it")
});
static OFFSET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^(?:Z|UTC|GMT)? ?(?:([+-])(\d{1,2}):?(\d\d)?)?$")
        .expect("the pattern is ours, and tests use it")
});

/// The last second in which an upload is on time.
#[derive(Debug, Clone, PartialEq)]
pub struct Deadline(ZonedDateTime);

impl Deadline {
    /// A date alone lasts to its end, and so does a minute. Without a zone in the text, it is in the `usual` one.
    pub fn parse(typed: &str, usual: Option<&TimeZone>) -> Result<Self, Text> {
        let unreadable = || text!("deadline-unreadable");
        let found = TYPED.captures(typed.trim()).ok_or_else(unreadable)?;
        let number = |group: usize| {
            found
                .get(group)
                .and_then(|digits| digits.as_str().parse::<i16>().ok())
        };
        let (year, month, day) = match [1, 2, 3].map(|group| number(group).unwrap_or_default()) {
            [year @ 2000..=9999, month, day] => (year, month, day),
            [day @ 13..=31, month, year @ 2000..=9999]
            | [month, day @ 13..=31, year @ 2000..=9999] => (year, month, day),
            [day, month, year @ 2000..=9999] if day == month => (year, month, day),
            [_, _, 2000..=9999] => return Err(text!("deadline-day-or-month")),
            _ => return Err(unreadable()),
        };
        let hour = number(4).unwrap_or(23);
        let hour = found.get(7).map_or(hour, |half| {
            hour % 12 + 12 * i16::from(half.as_str().eq_ignore_ascii_case("p"))
        });
        let [month, day, hour, minute, second] = [
            month,
            day,
            hour,
            number(5).unwrap_or(59),
            number(6).unwrap_or(59),
        ]
        .map(|part| i8::try_from(part).unwrap_or(-1));
        let time =
            DateTime::new(year, month, day, hour, minute, second, 0).map_err(|_| unreadable())?;
        let zone = match &found[8] {
            "" => usual
                .cloned()
                .ok_or_else(|| text!("deadline-without-zone"))?,
            zone => zone_called(zone).ok_or_else(|| text!("deadline-unknown-zone", zone))?,
        };
        Ok(Self(
            time.to_zoned_datetime(zone).map_err(|_| unreadable())?,
        ))
    }

    pub fn zone(&self) -> &TimeZone {
        self.0.time_zone()
    }

    /// The deadline, in seconds since 1970.
    pub fn time(&self) -> u64 {
        self.0.timestamp().as_second().max(0) as u64
    }
}

fn zone_called(typed: &str) -> Option<TimeZone> {
    let name = typed
        .rsplit(['[', '('])
        .next()?
        .trim_end_matches([']', ')'])
        .trim();
    let Some(found) = OFFSET.captures(name) else {
        return TimeZone::get(&name.replace(' ', "_")).ok();
    };
    let part = |group: usize| {
        found
            .get(group)
            .and_then(|digits| digits.as_str().parse::<i32>().ok())
            .unwrap_or(0)
    };
    let sign = if found.get(1).is_some_and(|sign| sign.as_str() == "-") {
        -1
    } else {
        1
    };
    Some(TimeZone::fixed(
        Offset::from_seconds(sign * (3600 * part(2) + 60 * part(3))).ok()?,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deadline_reads_the_same_however_it_is_typed() {
        for typed in [
            "2027-01-15 23:59 Europe/Madrid",
            "2027-01-15T23:59:59+01:00",
            "2027-01-15T23:59+01:00[Europe/Madrid]",
            "15/1/2027 europe/madrid",
            "01/15/2027, 5:59 PM (America/Lima)",
            "15.01.2027 22:59 UTC",
            "2027/1/15 17:59 GMT-5",
        ] {
            assert_eq!(
                Deadline::parse(typed, None).map(|deadline| deadline.time()),
                Ok(1_800_053_999),
                "{typed}"
            );
        }
    }

    #[test]
    fn what_could_mean_two_times_is_refused_with_the_cause() {
        for (typed, cause) in [
            ("2027-01-15 23:59", "time zone"),
            ("02/03/2027 UTC", "day or the month"),
            ("2027-01-15 Mars/Olympus", "Mars/Olympus"),
            ("2027-02-30 UTC", "write"),
            ("soon", "write"),
        ] {
            let message = Deadline::parse(typed, None).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
