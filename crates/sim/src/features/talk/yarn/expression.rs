//! Checks the form of a Yarn expression. Its types are left to the compiler.

use std::{collections::BTreeMap, sync::LazyLock};

use level::spelling;
use yarnspinner::{
    prelude::Dialogue,
    runtime::{MemoryVariableStorage, StringTableTextProvider},
};

use super::{functions, line::Mention, markup};

/// The compiler works through an expression by recursion.
const MOST_WORDS: usize = 100;
const DEEPEST: usize = 8;
/// The longer come before those that they begin with.
const SIGNS: [&str; 18] =
    ["<=", ">=", "==", "!=", "&&", "||", "<", ">", "+", "-", "*", "/", "%", "^", "!", "(", ")", ","];
const JOINING_WORDS: [&str; 10] = ["is", "eq", "neq", "lt", "lte", "gt", "gte", "and", "or", "xor"];

/// How many values each function takes.
static FUNCTIONS: LazyLock<BTreeMap<String, usize>> = LazyLock::new(|| {
    let mut yarn = Dialogue::new(Box::new(MemoryVariableStorage::new()), Box::new(StringTableTextProvider::new()));
    yarn.library_mut().import(functions::signatures());
    let callable = yarn.library().iter().filter(|(name, _)| is_a_name(name));
    callable.map(|(name, function)| (name.to_owned(), function.parameter_types().len())).collect()
});

fn is_of_a_name(letter: char) -> bool {
    letter.is_alphabetic() || letter.is_ascii_digit() || letter == '_'
}

/// Of a node or a variable.
pub(super) fn is_a_name(word: &str) -> bool {
    let is_taken = JOINING_WORDS.contains(&word) || ["true", "false", "null", "not", "to", "as"].contains(&word);
    word.starts_with(|first: char| !first.is_ascii_digit()) && word.chars().all(is_of_a_name) && !is_taken
}

pub(super) fn is_a_variable(word: &str) -> bool {
    word.strip_prefix('$')
        .is_some_and(|name| is_a_name(&format!("_{name}")) && name.starts_with(|it: char| !it.is_ascii_digit()))
}

pub(super) fn is_a_constant(word: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|digit| digit.is_ascii_digit());
    word.starts_with('"') || word == "true" || word == "false" || word.splitn(2, '.').all(is_digits)
}

/// The length of the text in quotes that this begins with.
pub(super) fn quoted_length(text: &str) -> Result<usize, String> {
    let mut is_escaped = false;
    let is_the_end = |(_, sign): &(usize, char)| {
        let was_escaped = std::mem::replace(&mut is_escaped, false);
        is_escaped = *sign == '\\' && !was_escaped;
        *sign == '"' && !was_escaped
    };
    text.char_indices()
        .skip(1)
        .find(is_the_end)
        .map(|(at, _)| at + 1)
        .ok_or_else(|| "a text has no closing `\"`".into())
}

pub(super) fn words(code: &str) -> Result<Vec<&str>, String> {
    let (mut words, mut rest) = (Vec::new(), code.trim());
    while let Some(first) = rest.chars().next() {
        let length = match SIGNS.iter().find(|sign| rest.starts_with(**sign)) {
            Some(sign) => sign.len(),
            None if first == '"' => quoted_length(rest)?,
            None if first == '$' || is_of_a_name(first) => {
                let ends = rest.char_indices().skip(1).find(|(_, sign)| !is_of_a_name(*sign) && *sign != '.');
                ends.map_or(rest.len(), |(at, _)| at)
            }
            None if first == '=' => return Err("write `==` to compare two values".into()),
            None if "'‘’“”".contains(first) => return Err("write a text between straight double quotes".into()),
            None => return Err(format!("`{}` has no meaning in an expression", first.escape_debug())),
        };
        words.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    Ok(words)
}

/// Gives it in a plain form.
pub(super) fn tidy(code: &str, mentions: &mut Vec<Mention>) -> Result<String, String> {
    let words = words(code)?;
    if words.len() > MOST_WORDS {
        return Err(format!("an expression has more than the limit of {MOST_WORDS} words and signs"));
    }
    // For each open bracket, the function that it calls, and the commas so far.
    let (mut open, mut wants_a_value) = (Vec::<(Option<&str>, usize)>::new(), true);
    for (at, &word) in words.iter().enumerate() {
        let (before, next) = (at.checked_sub(1).map(|before| words[before]), words.get(at + 1).copied());
        match (word, wants_a_value) {
            ("-" | "!" | "not", true) => {}
            ("(", true) if open.len() < DEEPEST => open.push((before.filter(|before| is_a_name(before)), 0)),
            (",", false) if let Some((Some(_), commas)) = open.last_mut() => {
                (*commas, wants_a_value) = (*commas + 1, true)
            }
            (")", _) if !wants_a_value || before == Some("(") && matches!(open.last(), Some((Some(_), _))) => {
                let (function, commas) = open.pop().ok_or("there is a `)` too many")?;
                let given = if wants_a_value { 0 } else { commas + 1 };
                if let Some(function) = function.filter(|function| FUNCTIONS[*function] != given) {
                    return Err(format!("`{function}` takes {} values, not {given}", FUNCTIONS[function]));
                }
                wants_a_value = false;
            }
            (_, true) if is_a_constant(word) || is_a_variable(word) => wants_a_value = false,
            (_, true) if is_a_name(word) && next == Some("(") => {
                spelling::known("function", word, &FUNCTIONS)?;
                let text = words.get(at + 2).filter(|it| it.starts_with('"') && words.get(at + 3) == Some(&")"));
                mentions.extend(text.map(|text| Mention::Call(word.into(), text.trim_matches('"').into())));
            }
            (_, true) if is_a_name(word) => {
                return Err(format!("write `${word}` for a variable, or `\"{word}\"` for a text"));
            }
            (_, true) => return Err(format!("a value is wanted in place of `{word}`")),
            (_, false) if JOINING_WORDS.contains(&word) || SIGNS[..14].contains(&word) => wants_a_value = true,
            (_, false) => return Err(format!("a sign such as `+` or `and` is wanted before `{word}`")),
        }
    }
    match (wants_a_value, open.is_empty()) {
        (true, _) => Err("an expression ends where a value is wanted".into()),
        (false, false) => Err("a `(` is never closed".into()),
        (false, true) => Ok(words.into_iter().map(plain).collect::<Vec<_>>().join(" ")),
    }
}

pub(super) fn plain(word: &str) -> String {
    match word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(text) => format!("\"{}\"", markup::hide_all(text)),
        None => word.to_owned(),
    }
}
