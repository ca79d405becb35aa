//! Checks the form of one line of a Yarn node, and writes it out again plainly.

use level::spelling;

use super::{expression, markup};
use crate::features::talk::{conversation::TAGS, direction::USAGE};

/// Yarn 2's own commands.
const KEYWORDS: [&str; 8] = ["declare", "set", "if", "elseif", "else", "endif", "jump", "stop"];

/// A name that must lead somewhere.
pub(super) enum Mention {
    Node(String),
    Speaker(String),
    /// One of the game's, with nothing left to be worked out.
    Command(String),
    /// A function, and the one text that it is given.
    Call(String, String),
}

/// What a line does to the shape of its node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Answer,
    If,
    ElseIf,
    Else,
    EndIf,
    Jump,
    Other,
}

impl Role {
    pub fn of(line: &str) -> Self {
        match line.strip_prefix("<<").map(|code| first_word(code).0) {
            None if line.starts_with("->") => Self::Answer,
            Some("if") => Self::If,
            Some("elseif") => Self::ElseIf,
            Some("else") => Self::Else,
            Some("endif") => Self::EndIf,
            Some("jump") => Self::Jump,
            _ => Self::Other,
        }
    }

    /// For a line with a fault, so that the rest of its node can still be checked.
    pub fn stand_in(self) -> &'static str {
        match self {
            Self::Answer => "-> ?",
            Self::If => "<<if true>>",
            Self::ElseIf => "<<elseif true>>",
            Self::Else => "<<else>>",
            Self::EndIf => "<<endif>>",
            Self::Jump | Self::Other => "?",
        }
    }
}

fn first_word(code: &str) -> (&str, &str) {
    let code = code.trim();
    let (word, rest) =
        code.split_at(code.find(|sign: char| !sign.is_alphanumeric() && sign != '_').unwrap_or(code.len()));
    (word, rest.trim())
}

/// What comes before the first `end` that is not in quotes, and what comes after.
fn up_to<'a>(text: &'a str, end: &str) -> Result<(&'a str, &'a str), String> {
    let mut at = 0;
    while let Some(sign) = text[at..].chars().next() {
        if let Some(after) = text[at..].strip_prefix(end) {
            return Ok((&text[..at], after));
        }
        at += if sign == '"' { expression::quoted_length(&text[at..])? } else { sign.len_utf8() };
    }
    Err(format!("a closing `{end}` is missing"))
}

/// `line` is trimmed, and is neither empty nor a comment.
pub(super) fn tidy(line: &str, mentions: &mut Vec<Mention>) -> Result<String, String> {
    if let Some(code) = line.strip_prefix("<<") {
        let (code, after) = up_to(code, ">>")?;
        tags(after).map_err(|_| "a command needs a line to itself")?;
        return command(code, mentions).map(|code| format!("<<{code}>>"));
    }
    if line.starts_with("=>") {
        return Err("line groups are Yarn 3; write Yarn 2".into());
    }
    let answer = line.strip_prefix("->");
    let (mut plain, mut rest) = words(answer.unwrap_or(line).trim(), mentions)?;
    if plain.is_empty() {
        return Err("it has no words".into());
    }
    let speaker = plain.split_once(": ").map(|(name, _)| name).filter(|name| !name.contains([' ', '{', markup::OPEN]));
    mentions.extend(speaker.filter(|_| answer.is_none()).map(|name| Mention::Speaker(markup::as_typed(name))));
    if let Some(code) = rest.strip_prefix("<<") {
        let (code, after) = up_to(code, ">>")?;
        let (("if", condition), Some(_)) = (first_word(code), answer) else {
            return Err("a command needs a line to itself; only an answer can end in `<<if ...>>`".into());
        };
        (plain, rest) = (format!("{plain} <<if {}>>", expression::tidy(condition, mentions)?), after);
    }
    Ok(format!("{}{plain}{}", if answer.is_some() { "-> " } else { "" }, tags(rest)?))
}

/// The words of a line or an answer, and what follows them.
fn words<'a>(mut rest: &'a str, mentions: &mut Vec<Mention>) -> Result<(String, &'a str), String> {
    let (mut plain, mut is_in_a_tag) = (String::new(), false);
    while let Some(sign) = rest.chars().next().filter(|_| !["<<", "//", "#"].iter().any(|end| rest.starts_with(end))) {
        rest = &rest[sign.len_utf8()..];
        match sign {
            '\\' => {
                let escaped = rest.chars().next().filter(|sign| markup::is_special(*sign));
                plain.push(markup::hide(escaped.ok_or("write `\\\\` for a backslash")?));
                rest = &rest[1..];
            }
            '{' => {
                let (code, after) = up_to(rest, "}")?;
                plain += &format!("{{{}}}", expression::tidy(code, mentions)?);
                rest = after;
            }
            '[' | ']' if is_in_a_tag == (sign == ']') => {
                is_in_a_tag = sign == '[';
                plain.push(if is_in_a_tag { markup::OPEN } else { markup::CLOSE });
            }
            '[' | ']' | '}' => return Err(format!("a `{sign}` is out of place; write `\\{sign}` to show one")),
            ':' => plain.push(sign),
            _ => plain.push(markup::hide(sign)),
        }
    }
    match is_in_a_tag {
        true => Err("a `[` is never closed; write `\\[` to show one".into()),
        false => Ok((plain.trim_end().to_owned(), rest)),
    }
}

/// Those of the tags at the end of a line that mean something to the game.
fn tags(end: &str) -> Result<String, String> {
    let mut kept = String::new();
    for word in end.split("//").next().unwrap_or_default().split_whitespace() {
        let tag = word.strip_prefix('#').filter(|tag| !tag.is_empty());
        match tag.ok_or("only tags can follow a `#`; write `\\#` to show one")? {
            tag if TAGS.contains(&tag) => kept += &format!(" #{tag}"),
            tag if spelling::is_a_slip(tag, &TAGS) => return Err(spelling::unknown("tag", tag, TAGS)),
            tag if tag.starts_with(|it: char| it.is_ascii_digit()) => return Err("write `\\#` to show a `#`".into()),
            _ => {}
        }
    }
    Ok(kept)
}

fn command(code: &str, mentions: &mut Vec<Mention>) -> Result<String, String> {
    let (name, rest) = first_word(code);
    spelling::known_among("command", name, KEYWORDS.into_iter().chain(USAGE.map(|(name, _)| name)))?;
    let rest = match name {
        "else" if rest.starts_with("if") => return Err("write `elseif` as one word".into()),
        "else" | "endif" | "stop" => {
            return rest.is_empty().then(|| name.into()).ok_or(format!("nothing can follow `{name}`"));
        }
        "if" | "elseif" => expression::tidy(rest, mentions)?,
        "set" | "declare" => assignment(name, rest, mentions)?,
        "jump" if let Some(code) = rest.strip_prefix('{').and_then(|it| it.strip_suffix('}')) => {
            format!("{{{}}}", expression::tidy(code, mentions)?)
        }
        "jump" if expression::is_a_name(rest) => {
            mentions.push(Mention::Node(rest.into()));
            rest.into()
        }
        "jump" => return Err("write it as `<<jump NODE>>`".into()),
        _ => {
            mentions.extend((!rest.contains('{')).then(|| Mention::Command(code.into())));
            let (words, after) = words(rest, mentions)?;
            after.is_empty().then_some(words).ok_or("a command cannot hold `#`, `//` or `<<`")?
        }
    };
    Ok(format!("{name} {rest}").trim_end().into())
}

fn assignment(command: &str, code: &str, mentions: &mut Vec<Mention>) -> Result<String, String> {
    let usage = || format!("write it as `<<{command} $name = VALUE>>`");
    let (variable, rest) = first_word(code.strip_prefix('$').filter(|it| !it.starts_with(' ')).ok_or_else(usage)?);
    let signs: &[_] = if command == "set" { &["to ", "=", "+=", "-=", "*=", "/=", "%="] } else { &["to ", "="] };
    let (sign, value) =
        signs.iter().find_map(|sign| Some((sign.trim(), rest.strip_prefix(sign)?))).ok_or_else(usage)?;
    if !expression::is_a_variable(&format!("${variable}")) {
        return Err(usage());
    }
    if command == "set" {
        let value = expression::tidy(value, mentions)?;
        // The compiler cannot tell the type of a variable that is only ever added to.
        let sum =
            sign.strip_suffix('=').filter(|sign| !sign.is_empty()).map(|sign| format!("${variable} {sign} ({value})"));
        return Ok(format!("${variable} = {}", sum.unwrap_or(value)));
    }
    let words = expression::words(value)?;
    let (value, sort) = words.split_at(words.iter().position(|word| *word == "as").unwrap_or(words.len()));
    match (value, sort.join(" ").to_lowercase().as_str()) {
        ([value], sort @ ("" | "as number" | "as string" | "as bool")) if expression::is_a_constant(value) => {
            Ok(format!("${variable} = {} {sort}", expression::plain(value)))
        }
        (["-", _], _) => Err("Yarn 2 cannot declare a negative number; declare 0, and then `set` it".into()),
        _ => Err("a variable is declared as one number, one text, `true` or `false`".into()),
    }
}
