use std::collections::BTreeMap;

/// The word among `known` that `wrong` was most likely meant to be, if any is close.
pub(crate) fn nearest<'a>(wrong: &str, known: &[&'a str]) -> Option<&'a str> {
    let wrong: String = wrong.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness = |word: &str| strsim::normalized_damerau_levenshtein(&wrong, &word.to_lowercase());
    let scored = known.iter().rev().map(|word| (likeness(word), *word));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(score, _)| *score >= 0.5).map(|(_, word)| word)
}

/// Whether a word is one slip of the fingers from a known one.
pub fn is_a_slip(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| strsim::damerau_levenshtein(&word.to_lowercase(), known) <= 1)
}

/// "unknown kind `blok`; did you mean `block`?", or the choices when none is close.
pub fn unknown<'a>(what: &str, wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 40;
    let known: Vec<_> = known.into_iter().collect();
    match nearest(wrong, &known) {
        Some(word) => format!("unknown {what} `{wrong}`; did you mean `{word}`?"),
        None if known.is_empty() || known.len() > MOST_LISTED => format!("unknown {what} `{wrong}`"),
        None => format!("unknown {what} `{wrong}`; the choices are `{}`", known.join("`, `")),
    }
}

/// Refuses a name that is no key.
pub fn known<T>(what: &str, name: &str, among: &BTreeMap<String, T>) -> Result<(), String> {
    known_among(what, name, among.keys().map(String::as_str))
}

pub fn known_among<'a>(what: &str, name: &str, among: impl Iterator<Item = &'a str> + Clone) -> Result<(), String> {
    if among.clone().any(|known| known == name) { Ok(()) } else { Err(unknown(what, name, among)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_gets_the_nearest_word_and_nonsense_gets_the_choices() {
        assert_eq!(unknown("kind", "Blcok", ["door", "block"]), "unknown kind `Blcok`; did you mean `block`?");
        assert_eq!(unknown("kind", "zzz", ["door", "block"]), "unknown kind `zzz`; the choices are `door`, `block`");
    }
}
