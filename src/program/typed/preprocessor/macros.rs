//! Defining and expanding macros. What a macro adds takes the place where it was used.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::program::typed::Language;
use crate::program::typed::fault::{Extent, Fault, MAX_NESTING, Result};
use crate::program::typed::lexer::{Kind, Token, lex};
use crate::program::typed::syntax::Name;
use crate::trace::Code;

const MAX_EXPANDED_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Macros {
    defined: FxHashMap<Name, Rc<Macro>>,
    /// The macros whose expansions are being read, outermost first.
    active: Vec<Name>,
    spent: usize,
}

struct Macro {
    parameters: Option<Vec<Name>>,
    body: Vec<Token>,
}

impl Macros {
    pub fn has(&self, name: &Token) -> bool {
        self.defined.contains_key(&name.text)
    }

    pub fn remove(&mut self, name: &Token) {
        self.defined.remove(&name.text);
    }

    pub fn clear(&mut self) {
        self.defined.clear();
    }

    pub fn define(&mut self, directive: &Token, line: &[Token]) -> Result<()> {
        let malformed = |message| Fault::syntax(directive.at, message, "Write `#define NAME value`.");
        let Some((name, mut body)) = line.split_first().filter(|(name, _)| name.kind == Kind::Word) else {
            return Err(malformed("Expected a name after `#define`."));
        };
        let mut parameters = None;
        if body.first().is_some_and(|open| open.is("(") && !open.follows_space) {
            let close = body.iter().position(|token| token.is(")"));
            let close = close.ok_or_else(|| malformed("Expected `)` after the macro's parameters."))?;
            Fault::check_count(close / 2, name.at, "parameters")?;
            let names = body[1..close].iter().filter(|token| !token.is(","));
            let spell = |name: &Token| if name.is("...") { "__VA_ARGS__".into() } else { name.text.clone() };
            parameters = Some(names.map(spell).collect());
            body = &body[close + 1..];
        }
        self.defined.insert(name.text.clone(), Rc::new(Macro { parameters, body: body.to_vec() }));
        Ok(())
    }

    /// Counts text that the preprocessor adds.
    pub fn spend(&mut self, bytes: usize, at: Extent) -> Result<()> {
        self.spent += bytes;
        if self.spent <= MAX_EXPANDED_BYTES {
            return Ok(());
        }
        let message = "The program is over 1 MB once its macros and includes are expanded.";
        Err(Fault::new(Code::Limit, at, message, "Look for macros that repeat one another many times."))
    }

    pub fn expand(&mut self, mut input: Vec<Token>, depth: u32) -> Result<Vec<Token>> {
        // The input is a stack. An `End` token in it closes the innermost active macro.
        let mut output = Vec::with_capacity(input.len());
        input.reverse();
        while let Some(mut token) = self.next(&mut input) {
            let found = self.defined.get(&token.text).filter(|_| token.kind == Kind::Word && !token.is_inert);
            let Some(definition) = found.cloned() else {
                output.push(token);
                continue;
            };
            token.is_inert = self.active.contains(&token.text);
            let is_called =
                input.iter().rfind(|next| next.kind != Kind::End).is_some_and(|next| next.is("("));
            if token.is_inert || definition.parameters.is_some() && !is_called {
                output.push(token);
                continue;
            }
            if depth + self.active.len() as u32 > MAX_NESTING {
                return Err(Fault::too_deep(token.at));
            }
            let arguments = match &definition.parameters {
                Some(parameters) => self.arguments(&mut token, parameters, &mut input)?,
                None => Vec::new(),
            };
            let body = self.substitute(&definition, &arguments, token.at, depth)?;
            input.push(Token::new(Kind::End, "", token.at));
            input.extend(body.into_iter().rev());
            self.active.push(token.text);
        }
        Ok(output)
    }

    fn next(&mut self, input: &mut Vec<Token>) -> Option<Token> {
        while input.pop_if(|token| token.kind == Kind::End).is_some() {
            self.active.pop();
        }
        input.pop()
    }

    /// Reads a use's brackets, and stretches the name's extent over them.
    fn arguments(
        &mut self,
        name: &mut Token,
        wanted: &[Name],
        input: &mut Vec<Token>,
    ) -> Result<Vec<Vec<Token>>> {
        let is_variadic = wanted.last().is_some_and(|last| &**last == "__VA_ARGS__");
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        self.next(input);
        loop {
            let Some(token) = self.next(input) else {
                let message = format!("The `(` after `{}` is never closed.", name.text);
                return Err(Fault::syntax(name.at, &message, "Add the missing `)`."));
            };
            self.spend(1, name.at)?;
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            if depth < 0 {
                name.at = name.at.to(token.at);
                break;
            } else if depth == 0 && token.is(",") && !(is_variadic && arguments.len() + 1 == wanted.len()) {
                arguments.push(std::mem::take(&mut current));
            } else {
                current.push(token);
            }
        }
        if !wanted.is_empty() || !current.is_empty() {
            arguments.push(current);
        }
        if is_variadic && arguments.len() + 1 == wanted.len() {
            arguments.push(Vec::new());
        }
        if arguments.len() != wanted.len() {
            let (wanted, given) = (wanted.len(), arguments.len());
            let message = format!("The macro `{}` takes {wanted} argument(s), not {given}.", name.text);
            return Err(Fault::syntax(name.at, &message, "Compare this with its `#define`."));
        }
        Ok(arguments)
    }

    fn substitute(
        &mut self,
        used: &Macro,
        arguments: &[Vec<Token>],
        at: Extent,
        depth: u32,
    ) -> Result<Vec<Token>> {
        let argument = |token: &Token| {
            arguments.get(used.parameters.as_ref()?.iter().position(|name| *name == token.text)?)
        };
        let mut output: Vec<Token> = Vec::new();
        // Where the last operand starts in the output, for `##` to know whether it was empty.
        let (mut index, mut operand_start) = (0, 0);
        while let Some(token) = used.body.get(index) {
            let follows_paste = index > 0 && used.body[index - 1].is("##");
            index += 1;
            let next = used.body.get(index);
            let mut piece = match (argument(token), next.and_then(argument)) {
                _ if token.is("##") => continue,
                (_, Some(tokens)) if token.is("#") => {
                    index += 1;
                    vec![stringify(tokens, at)]
                }
                (Some(tokens), _) if follows_paste || next.is_some_and(|next| next.is("##")) => {
                    tokens.clone()
                }
                (Some(tokens), _) => self.expand(tokens.clone(), depth + 1)?,
                (None, _) => vec![Token { at, ..token.clone() }],
            };
            if !follows_paste {
                operand_start = output.len();
            } else if piece.is_empty() {
                output.pop_if(|left| left.is(","));
            } else if output.len() > operand_start
                && let Some(left) = output.pop()
            {
                let text = format!("{}{}", left.text, piece[0].text);
                let pasted = lex(Language::C, &text, 0..text.len());
                piece.splice(..1, pasted.into_iter().map(|token| Token { at, ..token }));
            }
            self.spend(piece.iter().map(|token| token.text.len()).sum::<usize>() + 1, at)?;
            output.append(&mut piece);
        }
        Ok(output)
    }
}

fn stringify(tokens: &[Token], at: Extent) -> Token {
    let spaced = |token: &Token| format!("{}{}", if token.follows_space { " " } else { "" }, token.text);
    let text: String = tokens.iter().map(spaced).collect();
    Token::new(Kind::Text, &format!("\"{}\"", text.trim().replace('\\', "\\\\").replace('"', "\\\"")), at)
}
