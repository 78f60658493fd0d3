//! Text and TeX as HTML.

use pulldown_latex::config::DisplayMode;

/// Text as HTML, also inside an attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    pulldown_cmark_escape::escape_html(&mut escaped, text).expect("writing to a string cannot fail");
    escaped
}

/// A message as HTML, with what stands between backticks set as code.
pub fn with_code(message: &str) -> String {
    let piece = |(index, piece): (usize, &str)| {
        if index % 2 == 0 { escape(piece) } else { format!("<code>{}</code>", escape(piece)) }
    };
    message.split('`').enumerate().map(piece).collect()
}

/// TeX as MathML. No sign that could open a tag is let through to the library.
pub fn math(tex: &str, is_block: bool) -> Result<String, String> {
    let wrong = |why: &str| format!("`{tex:.40}` cannot be typeset: {why}");
    if tex.len() > 2000
        || ["\\def", "\\let", "command"].iter().any(|word| tex.replace("\\left", "").contains(word))
    {
        return Err(wrong("it is too long, or defines a macro"));
    }
    let (storage, tex) =
        (pulldown_latex::Storage::new(), tex.replace('<', "\\lt ").replace('>', "\\gt ").replace('"', "''"));
    let events: Result<Vec<_>, _> = pulldown_latex::Parser::new(&tex, &storage).collect();
    let events = events.map_err(|error| wrong(error.to_string().lines().next().unwrap_or_default()))?;
    let display_mode = if is_block { DisplayMode::Block } else { DisplayMode::Inline };
    let (mut mathml, config) =
        (String::new(), pulldown_latex::RenderConfig { display_mode, ..Default::default() });
    pulldown_latex::push_mathml(&mut mathml, events.into_iter().map(Ok::<_, std::io::Error>), config)
        .map_err(|error| wrong(&error.to_string()))?;
    // A bracket stretches only in a font for mathematics, which a reader may not have. So the style sheet draws these.
    Ok(mathml.replace("<mo stretchy=\"true\">[</mo><mtable", "<mo class=\"bracket\">[</mo><mtable"))
}
