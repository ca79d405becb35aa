//! Refuses TOML whose parsing would take too much memory. Only the lexer runs here, and it keeps nothing.

use toml_parser::lexer::TokenKind;

use crate::limits;

/// An error has the offset at which a limit was passed, and the cause.
pub(crate) fn check(text: &str, most_tokens: usize) -> Result<(), (usize, String)> {
    let (mut tables, mut values) = (0, 0);
    // The brackets that are open, and the dots of what may turn out to be a key. Each dot of a key makes a table.
    let (mut open, mut dots) = (Vec::new(), 0);
    let mut is_value = false;
    for (tokens, token) in toml_parser::Source::new(text).lex().enumerate() {
        match token.kind() {
            TokenKind::Dot => dots += 1,
            TokenKind::Equals => (tables, values, dots, is_value) = (tables + dots, values + 1, 0, true),
            TokenKind::Comma => (values, dots) = (values + usize::from(open.last() == Some(&b'[')), 0),
            TokenKind::Newline => (dots, is_value) = (0, !open.is_empty()),
            TokenKind::LeftCurlyBracket => {
                tables += 1;
                open.push(b'{');
            }
            TokenKind::LeftSquareBracket => {
                values += usize::from(is_value);
                open.push(b'[');
            }
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => {
                open.pop();
                // The end of a header such as `[[things]]`.
                if !is_value && open.is_empty() {
                    tables += std::mem::take(&mut dots) + 1;
                }
            }
            _ => {}
        }
        let counts = [
            (tables, limits::TOML_TABLES, "tables"),
            (values, limits::TOML_VALUES, "values"),
            (tokens, most_tokens, "words, signs and line ends in one step or before the first"),
        ];
        if let Some((_, limit, what)) = counts.into_iter().find(|(count, limit, _)| count > limit) {
            return Err((token.span().start(), format!("there are more than the limit of {limit} {what}")));
        }
    }
    Ok(())
}
