//! Seeded random models in JavaScript, C and Java, and the slips that a student might make in them.

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    JavaScript,
    C,
    Java,
}

pub const LANGUAGES: [Language; 3] = [Language::JavaScript, Language::C, Language::Java];

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Push,
    Pop,
    Translate([i32; 3]),
    /// By a joint, or against it.
    Rotate(usize, bool),
    /// A part's number and its length.
    Draw(usize, i32),
    /// A fixed turn, in tens of degrees.
    Aim(i32),
}

#[derive(Clone)]
pub struct Model {
    pub language: Language,
    pub statements: Vec<Statement>,
    /// In degrees.
    angles: Vec<i32>,
    seed: u64,
}

impl Model {
    /// A tree of four to seven bars. Each is reached by a translation and a joint, inside a push unless it is a last child.
    pub fn new(language: Language, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let count = random.usize(4..8);
        let parents: Vec<usize> = (0..count).map(|part| part.saturating_sub(random.usize(1..3))).collect();
        let angles = (0..count).map(|_| random.i32(25..70) * if random.bool() { 1 } else { -1 }).collect();
        let mut model = Self { language, statements: Vec::new(), angles, seed };
        model.add(&mut random, &parents, 0, [200, 250, 0], true);
        model
    }

    fn add(&mut self, random: &mut Rng, parents: &[usize], part: usize, at: [i32; 3], has_push: bool) {
        let length = 10 * random.i32(6..13);
        self.statements.extend(has_push.then_some(Statement::Push));
        self.statements.push(Statement::Translate(at));
        if random.u8(..4) == 0 {
            self.statements.push(Statement::Aim(random.i32(2..9)));
        }
        self.statements.extend([Statement::Rotate(part, random.u8(..4) == 0), Statement::Draw(part, length)]);
        let children: Vec<usize> =
            (part + 1..parents.len()).filter(|child| parents[*child] == part).collect();
        for (index, &child) in children.iter().enumerate() {
            let depth = if self.language == Language::C { 5 * random.i32(-1..=1) } else { 0 };
            let at = [length - 20 * index as i32, 5 * random.i32(-1..=1), depth];
            let has_push = index + 1 < children.len() || random.bool();
            self.add(random, parents, child, at, has_push);
        }
        self.statements.extend(has_push.then_some(Statement::Pop));
    }

    /// One of four kinds. It may leave the picture as it was.
    pub fn with_slip(&self, kind: u64, random: &mut Rng) -> Self {
        let mut slipped = self.clone();
        let statements = &mut slipped.statements;
        let is_transform = |it: &Statement| {
            matches!(it, Statement::Translate(_) | Statement::Rotate(..) | Statement::Aim(_))
        };
        loop {
            let at = random.usize(..statements.len() - 1);
            let precedes_transform = is_transform(&statements[at + 1]);
            match (kind, &mut statements[at]) {
                (0, statement) if is_transform(statement) && precedes_transform => {
                    statements.swap(at, at + 1)
                }
                (1, Statement::Push | Statement::Pop) => {
                    let moved = statements.remove(at);
                    let to = at.saturating_add_signed(random.i32(-6..=6) as isize).min(statements.len());
                    statements.insert(to, moved);
                }
                (2, Statement::Rotate(_, is_against)) => *is_against = !*is_against,
                (2, Statement::Translate([number, ..]) | Statement::Aim(number)) => *number = -*number,
                (3, Statement::Translate(offset)) => {
                    offset[random.usize(..2)] += 10 * random.i32(3..9) * [-1, 1][random.usize(..2)]
                }
                (3, Statement::Aim(tens)) => *tens += random.i32(3..7),
                _ => continue,
            }
            return slipped;
        }
    }

    /// The seed chooses the indentation, the comments, and whether statements share lines.
    pub fn text(&self) -> String {
        let mut random = Rng::with_seed(self.seed);
        let unit = ["  ", "    ", "\t"][random.usize(..3)];
        let (indents_pushes, shares_lines, is_whole) = (random.bool(), random.u8(..4) == 0, random.bool());
        let end = if self.language == Language::JavaScript && !shares_lines && random.u8(..4) == 0 {
            ""
        } else {
            ";"
        };
        let (mut body, mut depth) = (String::new(), 0_usize);
        for (index, statement) in self.statements.iter().enumerate() {
            depth -= usize::from(*statement == Statement::Pop).min(depth);
            if body.is_empty() || body.ends_with('\n') {
                body += &unit.repeat(1 + if indents_pushes { depth } else { 0 });
            }
            depth += usize::from(*statement == Statement::Push);
            body += &(self.call(statement) + end);
            body += &match statement {
                Statement::Draw(part, _) => format!(" // @part bar{part}\n"),
                _ if random.u8(..5) == 0 => format!(" // note {index}: keep; this (one)\n"),
                _ if shares_lines && random.bool() => " ".into(),
                _ => "\n".into(),
            };
        }
        let angles = self.angles.iter().enumerate();
        let joints: String =
            angles.map(|(joint, degrees)| self.declaration(joint, *degrees) + end + "\n").collect();
        match (self.language, is_whole) {
            (Language::JavaScript, false) => {
                format!("{joints}\nfunction model() {{\n{body}\n}}\nmodel(){end}\n")
            }
            (Language::JavaScript, true) => format!(
                "<canvas id=\"c\" width=\"600\" height=\"600\"></canvas>\n<script>\n{joints}const pen = document.getElementById(\"c\").getContext(\"2d\"){end}\nfunction draw() {{\n{}\n}}\ndraw(){end}\n</script>\n",
                body.replace("ctx.", "pen.")
            ),
            (Language::C, _) => format!(
                "#include <GL/glut.h>\n\n{joints}\nvoid bar(float length) {{\n  glPushMatrix();\n  glTranslatef(length / 2, 0, 0);\n  glScalef(length, 16, 16);\n  glutSolidCube(1);\n  glPopMatrix();\n}}\n\n\
                 void display(void) {{\n{unit}glLoadIdentity();\n{unit}gluLookAt(300, 400, 900, 200, 250, 0, 0, 1, 0);\n{body}\n}}\n\n\
                 int main(int argc, char **argv) {{\n  glutInit(&argc, argv);\n  glutCreateWindow(\"model\");\n  glMatrixMode(GL_PROJECTION);\n  gluPerspective(45, 1, 1, 5000);\n  glMatrixMode(GL_MODELVIEW);\n  glutDisplayFunc(display);\n  glutMainLoop();\n}}\n"
            ),
            (Language::Java, _) => format!(
                "{joints}\nvoid setup() {{\n{unit}size(600, 600);\n}}\n\nvoid draw() {{\n{unit}background(255);\n{body}\n}}\n"
            ),
        }
    }

    fn angle(&self, degrees: i32) -> String {
        if self.language == Language::C {
            degrees.to_string()
        } else {
            format!("{:.2}", f64::from(degrees).to_radians())
        }
    }

    fn declaration(&self, joint: usize, degrees: i32) -> String {
        let keyword = if self.language == Language::JavaScript { "let" } else { "float" };
        format!("{keyword} turn{joint} = {}", self.angle(degrees))
    }

    fn call(&self, statement: &Statement) -> String {
        let rotate = |angle: String| {
            [
                format!("ctx.rotate({angle})"),
                format!("glRotatef({angle}, 0, 0, 1)"),
                format!("rotate({angle})"),
            ]
        };
        let each = match *statement {
            Statement::Push => ["ctx.save()", "glPushMatrix()", "pushMatrix()"].map(String::from),
            Statement::Pop => ["ctx.restore()", "glPopMatrix()", "popMatrix()"].map(String::from),
            Statement::Translate([x, y, z]) => [
                format!("ctx.translate({x}, {y})"),
                format!("glTranslatef({x}, {y}, {z})"),
                format!("translate({x}, {y})"),
            ],
            Statement::Rotate(joint, is_against) => {
                rotate(format!("{}turn{joint}", if is_against { "-" } else { "" }))
            }
            Statement::Aim(tens) => rotate(self.angle(10 * tens)),
            Statement::Draw(_, length) => [
                format!("ctx.fillRect(0, -8, {length}, 16)"),
                format!("bar({length})"),
                format!("rect(0, -8, {length}, 16)"),
            ],
        };
        each[self.language as usize].clone()
    }
}
