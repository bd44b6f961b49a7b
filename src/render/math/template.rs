//! Reads the program's own fixed formulas, which are written in a small part of TeX.
//!
//! It knows letters, digits, `_ ^ { }`, the commands of `glyphs`, `\frac`, `\binom`, `\sqrt`,
//! `\text`, `\mathrm`, spaces, and upright names such as `\max` or `\Aut`.

use super::{Atom, Math, glyphs};

struct Reader {
    rest: &'static str,
    holes: std::vec::IntoIter<Math>,
}

impl Math {
    /// If `next` closes a parenthesis, takes what it encloses off this row, so that the pair can grow.
    fn closed_by(&mut self, next: &Math) -> Option<Math> {
        let open = self.0.iter().rposition(|atom| *atom == Atom::Letter('('));
        let inside = self
            .0
            .split_off(open.filter(|_| next.0 == [Atom::Letter(')')])? + 1);
        self.0.pop();
        Some(Atom::Fenced('(', Math(inside), ')').into())
    }

    /// Used through `tex!` and `prose`. Only a `'static` template is taken, so users' text cannot be one.
    pub(crate) fn template(template: &'static str, holes: Vec<Math>) -> Self {
        debug_assert_eq!(template.matches('#').count(), holes.len(), "{template}");
        let (rest, holes) = (template, holes.into_iter());
        Reader { rest, holes }.row()
    }
}

impl Reader {
    fn next(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.rest = chars.as_str();
        next
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'static str {
        let end = self.rest.find(|c| !keep(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    fn eat(&mut self, expected: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.starts_with(expected) && self.next().is_some()
    }

    /// Reads up to the end, or through the next closing brace.
    fn row(&mut self) -> Math {
        let mut row = Math::default();
        while !self.eat('}') && !self.rest.is_empty() {
            let opens = matches!(
                row.0.last(),
                None | Some(Atom::Operator(_) | Atom::Letter('(' | '[' | ','))
            );
            // "-x" has a sign; a lone "-" or "- x" continues a sum.
            if opens && self.rest.len() > 1 && !self.rest.starts_with("- ") && self.eat('-') {
                row.0.push(Atom::Sign);
            } else {
                let base = self.single();
                let base = row.closed_by(&base).unwrap_or(base);
                row.append(self.scripted(base));
            }
        }
        row
    }

    fn scripted(&mut self, base: Math) -> Math {
        let (mut below, mut above) = <(Math, Math)>::default();
        loop {
            if self.eat('_') {
                below = self.single();
            } else if self.eat('^') {
                above = self.single();
            } else if below.is_empty() && above.is_empty() {
                return base;
            } else {
                return base.scripts(below, above);
            }
        }
    }

    fn single(&mut self) -> Math {
        self.rest = self.rest.trim_start();
        match self.next() {
            None => Math::default(),
            Some('{') => self.row(),
            Some('#') => self.holes.next().unwrap_or_default(),
            Some('\\') => self.command(),
            Some('-') => Atom::Operator('−').into(),
            Some(digit @ '0'..='9') => {
                let more = self.take_while(|c| c.is_ascii_digit());
                Atom::Number(format!("{digit}{more}")).into()
            }
            Some(glyph) => symbol(glyph).into(),
        }
    }

    fn command(&mut self) -> Math {
        match self.take_while(|c| c.is_ascii_alphabetic()) {
            "" => match self.next() {
                Some('|') => Atom::Letter('‖'),
                Some(brace @ ('{' | '}')) => Atom::Letter(brace),
                _ => Atom::Space,
            },
            "frac" => Atom::Fraction(self.single(), self.single()),
            "binom" => Atom::Binomial(self.single(), self.single()),
            "sqrt" => Atom::Root(self.single()),
            "text" => Atom::Prose(self.braced()),
            "mathrm" => Atom::Word(self.braced()),
            "mathbb" if self.rest.starts_with("{E}") => {
                self.braced();
                Atom::Letter('𝔼')
            }
            name => glyphs::glyph(name).map_or_else(|| Atom::Word(name.to_owned()), symbol),
        }
        .into()
    }

    fn braced(&mut self) -> String {
        self.eat('{');
        let inside = self.take_while(|c| c != '}');
        self.next();
        inside.to_owned()
    }
}

fn symbol(glyph: char) -> Atom {
    if glyphs::is_operator(glyph) {
        Atom::Operator(glyph)
    } else {
        Atom::Letter(glyph)
    }
}
