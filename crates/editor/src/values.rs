//! Between the values of a level's text, the game's numbers, and what a maker types.

use glam::Vec3;
use level::fields::Form;
use toml_edit::{Array, Value};

/// To a hundredth, and without a point if it is whole.
pub(crate) fn number(number: f32) -> Value {
    let rounded = (f64::from(number) * 100.0).round() / 100.0;
    if rounded.fract() == 0.0 { (rounded as i64).into() } else { rounded.into() }
}

pub(crate) fn numbers(all: impl IntoIterator<Item = f32>) -> Value {
    all.into_iter().map(number).collect()
}

pub(crate) fn point(point: Vec3) -> Value {
    numbers(point.to_array())
}

pub(crate) fn as_number(value: &Value) -> Option<f32> {
    let number = value.as_float().or(value.as_integer().map(|whole| whole as f64))? as f32;
    (number.abs() <= level::limits::WORLD_METRES).then_some(number)
}

/// Two numbers are an x and a z, and one alone is the same each way.
pub(crate) fn as_point(value: &Value) -> Option<Vec3> {
    let Some(list) = value.as_array() else { return as_number(value).map(Vec3::splat) };
    match list.iter().map(as_number).collect::<Option<Vec<_>>>()?[..] {
        [x, y, z] => Some(Vec3::new(x, y, z)),
        [x, z] => Some(Vec3::new(x, 0.0, z)),
        _ => None,
    }
}

/// The texts of a list, or the one that it is.
pub(crate) fn as_names(value: Option<&Value>) -> Vec<String> {
    let list = value.and_then(Value::as_array).into_iter().flatten();
    value.into_iter().chain(list).filter_map(Value::as_str).map(str::to_owned).collect()
}

/// `None` for none.
pub(crate) fn names(names: &[String]) -> Option<Value> {
    (!names.is_empty()).then(|| names.iter().collect())
}

/// As it is shown, and as it can be typed again. `between` parts the texts of a list.
pub(crate) fn shown(value: &Value, between: &str) -> String {
    let plain = |value: &Value| value.clone().decorated("", "").to_string();
    match value {
        Value::String(text) => text.value().clone(),
        Value::Array(list) if list.iter().all(Value::is_str) => as_names(Some(value)).join(between),
        Value::Array(list) => list.iter().map(plain).collect::<Vec<_>>().join(", "),
        _ => plain(value),
    }
}

/// `None` if it is no value of that form. The loader has the last word on what is.
pub(crate) fn typed(text: &str, form: &Form, between: &str) -> Option<Value> {
    let list = || format!("[{text}]").parse::<Value>().ok();
    match form {
        Form::Text | Form::Choice(_) => Some(text.into()),
        Form::Colour => Some(text.trim_start_matches('#').into()),
        Form::Flag => text.to_lowercase().parse::<bool>().ok().map(Value::from),
        Form::Whole => text.parse::<u32>().ok().map(|whole| i64::from(whole).into()),
        Form::Number => {
            let spelt =
                |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.is_finite()).and(text.trim().parse().ok());
            // A `scale` may be three numbers.
            spelt(text).or_else(|| text.parse().ok().filter(|it: &f32| it.is_finite()).map(number)).or_else(|| {
                list().filter(|list| {
                    list.as_array().is_some_and(|all| all.len() == 3 && all.iter().all(|it| as_number(it).is_some()))
                })
            })
        }
        Form::List
            if between.trim() == "," && text.starts_with(|it: char| it.is_ascii_digit() || "-[{\"'".contains(it)) =>
        {
            list().or_else(|| {
                text.split_whitespace()
                    .map(|word| word.parse().ok().map(number))
                    .collect::<Option<Array>>()
                    .map(Value::from)
            })
        }
        Form::List => Some(text.split(between.trim_matches(' ')).map(str::trim).filter(|it| !it.is_empty()).collect()),
        Form::Table(_) => text.parse().ok(),
    }
}
