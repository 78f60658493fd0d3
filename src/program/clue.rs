//! The variables in a call's arguments that may tell what it draws or turns.

use super::token::{Token, TokenKind, tokens};
use crate::trace::{Site, SiteKind};

/// The calls that paint a path, which the calls before them have made.
const PAINTS: [&str; 2] = [".fill", ".stroke"];

pub fn gather(text: &str, sites: &mut [Site]) {
    let (mut of_path, mut texture) = (Vec::new(), None);
    for site in sites.iter_mut().filter(|site| site.kind == SiteKind::Call) {
        let Some((_, arguments)) = text.get(site.span.bytes()).and_then(|call| call.split_once('(')) else {
            continue;
        };
        let method = site.name.rsplit('.').next().unwrap_or_default();
        site.angle = first_variable(arguments).filter(|_| site.name.contains("otate"));
        site.variables = whole_variables(arguments);
        match method {
            "beginPath" => of_path.clear(),
            "arc" | "ellipse" | "rect" | "roundRect" | "lineTo" if of_path.is_empty() => {
                of_path.clone_from(&site.variables);
            }
            "texture" => texture = site.variables.first().cloned(),
            "sphere" | "ellipsoid" | "box" | "plane" | "cylinder" | "cone" | "torus" => {
                site.picture = texture.take();
            }
            "image" | "drawImage" => site.picture = site.variables.first().cloned(),
            "fill" | "stroke" if site.name.contains('.') && !site.variables.is_empty() => {
                site.picture = site.variables.first().cloned();
            }
            _ if PAINTS.iter().any(|paint| site.name.ends_with(paint)) => site.variables.clone_from(&of_path),
            _ => {}
        }
    }
}

/// The first name in the first argument that is no function, constant, object or divisor.
fn first_variable(arguments: &str) -> Option<String> {
    let argument = arguments.split(',').next()?;
    let is_variable = |token: &Token| {
        let (name, after) = (&argument[token.bytes.clone()], &argument[token.bytes.end..]);
        let is_clock = matches!(name, "hour" | "minute" | "second");
        token.kind == TokenKind::Name
            && name.contains(char::is_lowercase)
            && !name.ends_with("float")
            && name != "double"
            && !argument[..token.bytes.start].trim_end().ends_with('/')
            && (is_clock || !after.trim_start().starts_with(['(', '.']) && !after.starts_with("->"))
    };
    tokens(argument).find(is_variable).map(|token| argument[token.bytes].to_owned())
}

/// The arguments that are one variable or field and nothing more, whatever their sign.
fn whole_variables(arguments: &str) -> Vec<String> {
    let is_path = |argument: &&str| {
        argument.starts_with(char::is_alphabetic)
            && argument.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '.'))
    };
    // A call may hold a whole function, which every call inside it would otherwise read again.
    let listed = arguments.strip_suffix(')').filter(|listed| listed.len() < 200).unwrap_or_default();
    listed.split(',').map(|it| it.trim().trim_start_matches('-')).filter(is_path).map(str::to_owned).collect()
}
