//! Yarn's markup, such as `[b]` and `[plural]`. The game draws no styles, but chooses words as `select`, `plural` and
//! `ordinal` ask.
//!
//! Yarn's own reader of markup panics on some of it. So each sign that means something to Yarn passes through it
//! hidden, as a letter that no font has.

const SIGNS: &str = "\\<>{}#/[]:\"-=";
const FIRST_HIDDEN: u32 = 0xe000;
/// The brackets of a tag.
pub(super) const OPEN: char = '\u{e0f0}';
pub(super) const CLOSE: char = '\u{e0f1}';

pub(super) fn is_special(sign: char) -> bool {
    SIGNS.contains(sign)
}

pub(super) fn hide(sign: char) -> char {
    SIGNS.find(sign).and_then(|at| char::from_u32(FIRST_HIDDEN + at as u32)).unwrap_or(sign)
}

/// For a text in quotes. A backslash there only says that the next sign is meant as itself.
pub(super) fn hide_all(text: &str) -> String {
    let mut signs = text.chars();
    let unescaped =
        std::iter::from_fn(|| signs.next().map(|sign| if sign == '\\' { signs.next().unwrap_or(sign) } else { sign }));
    unescaped.map(|sign| if sign == '-' { sign } else { hide(sign) }).collect()
}

pub(in super::super) fn as_typed(text: &str) -> String {
    let shown = |sign: char| match sign {
        OPEN => '[',
        CLOSE => ']',
        _ => u32::from(sign).checked_sub(FIRST_HIDDEN).and_then(|at| SIGNS.chars().nth(at as usize)).unwrap_or(sign),
    };
    text.chars().map(shown).collect()
}

/// The words that the player reads.
pub(in super::super) fn read(text: &str) -> String {
    let mut pieces = text.split(OPEN);
    let first = pieces.next().map(as_typed);
    let rest = pieces.map(|piece| {
        let (tag, after) = piece.split_once(CLOSE).unwrap_or(("", piece));
        words_of(&as_typed(tag)).unwrap_or_default() + &as_typed(after)
    });
    first
        .into_iter()
        .chain(rest)
        .collect::<String>()
        .split(' ')
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// What stands in for a tag such as `plural value=2 one="a pie" other="% pies" /`.
fn words_of(tag: &str) -> Option<String> {
    let property = |name: &str| {
        let (_, rest) = tag.split_once(&format!(" {name}="))?;
        rest.strip_prefix('"').map_or(rest.split([' ', '/']).next(), |quoted| quoted.split('"').next())
    };
    let value = property("value")?;
    let number = value.parse::<u64>().ok();
    let case = match (tag.split(' ').next()?, number.map(|number| (number % 10, number % 100))) {
        ("select", _) => value,
        ("plural", _) if number == Some(1) => "one",
        ("ordinal", Some((last @ 1..=3, tens))) if !(11..=13).contains(&tens) => {
            ["one", "two", "few"][last as usize - 1]
        }
        ("plural" | "ordinal", _) => "other",
        _ => return None,
    };
    Some(property(case).or_else(|| property("other")).unwrap_or(value).replace('%', value))
}
