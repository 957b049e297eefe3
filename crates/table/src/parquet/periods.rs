//! pandas' periods, which it stores as their number since 1970.

use polars_arrow::temporal_conversions::timestamp_s_to_datetime_opt;
use polars_parquet::read::FileMetadata;
use serde_json::Value;

const DAY: i64 = 86_400;

/// For each of these columns, its frequency if it holds periods: `M`, `Q-DEC` and so on.
pub(super) fn frequencies(footer: &FileMetadata, names: &[String]) -> Vec<Option<String>> {
    let pair = footer.key_value_metadata.iter().flatten().find(|pair| pair.key == "pandas");
    let notes: Value =
        pair.and_then(|pair| serde_json::from_str(pair.value.as_ref()?).ok()).unwrap_or_default();
    let frequency = |name: &String| {
        let column = notes["columns"].as_array()?.iter().find(|column| column["field_name"] == **name)?;
        Some(column["numpy_type"].as_str()?.strip_prefix("period[")?.strip_suffix(']')?.to_owned())
    };
    names.iter().map(frequency).collect()
}

/// A period as pandas prints it.
pub(super) fn printed(number: i64, frequency: &str) -> Option<String> {
    let time = |seconds: Option<i64>, length| {
        Some(timestamp_s_to_datetime_opt(seconds?)?.to_string().get(..length)?.to_owned())
    };
    let year = |periods: i64| number.div_euclid(periods).saturating_add(1970);
    let frequency = frequency.trim_start_matches(char::is_numeric);
    let (unit, end) = frequency.split_once('-').unwrap_or((frequency, ""));
    match unit {
        "Y" | "A" => Some(year(1).to_string()),
        "Q" => Some(format!("{}Q{}", year(4), number.rem_euclid(4) + 1)),
        "M" => Some(format!("{}-{:02}", year(12), number.rem_euclid(12) + 1)),
        "W" => {
            let last_day =
                ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"].iter().position(|day| *day == end)? as i64;
            let day =
                |offset: i64| time(number.checked_mul(7 * DAY)?.checked_add((last_day + offset) * DAY), 10);
            Some(format!("{}/{}", day(-10)?, day(-4)?))
        }
        "D" => time(number.checked_mul(DAY), 10),
        "h" | "H" => time(number.checked_mul(3_600), 16),
        "min" | "T" => time(number.checked_mul(60), 16),
        "s" | "S" => time(Some(number), 19),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are those of `pandas.Period(ordinal=number, freq=frequency)`.
    #[test]
    fn periods_read_as_pandas_prints_them() {
        let check =
            |number, frequency, expect| assert_eq!(printed(number, frequency).as_deref(), Some(expect));
        check(50, "Y-DEC", "2020");
        check(-1, "Q-DEC", "1969Q4");
        check(602, "M", "2020-03");
        check(2_612, "W-SUN", "2020-01-13/2020-01-19");
        check(2_611, "W-FRI", "2020-01-11/2020-01-17");
        check(18_276, "D", "2020-01-15");
        check(438_634, "h", "2020-01-15 10:00");
    }
}
