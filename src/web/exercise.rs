//! The exercises and checklists on a page. Their questions and answers are HTML, and the workbench is
//! where one points and edits.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use web_sys::Element;

use super::keeper::Keeper;
use super::{Shared, dom};
use crate::analysis::Scene;
use crate::app::{Command, Origin, State};
use crate::examine::grade::Verdict;
use crate::render::thumbnail;
use crate::runtime::Session;
use crate::workbook::work::{Progress, Reply};
use crate::workbook::{
    Answer, Attempt, Exercise, FigureLink, Form, Panel, Task, Workbook, badge, checklist, escape,
};

/// A picture in an exercise is this many times the size of a thumbnail, in pixels.
const PICTURE_SCALE: f64 = 1.5;

pub struct Exercises {
    workbench: Shared,
    keeper: Rc<Keeper>,
    /// The file of the exercise whose target is in the picture.
    posing: RefCell<Option<String>>,
    /// The exercise that was last said to be right, and the reply that was.
    praised: RefCell<Option<(String, Reply)>>,
    /// Those that have been started, by their files.
    attempts: RefCell<FxHashMap<String, Attempt>>,
}

/// Writes the page's exercises into their places. That needs no workbench.
pub fn fill(workbook: &Workbook, keeper: &Keeper) {
    for section in dom::all(&dom::element("lesson"), ".exercise") {
        let file = file_of(&section);
        let html = if file.to_lowercase().ends_with(".rubric") {
            let heading = "<p class=\"kicker\">checklist</p><h3>The program in the workbench</h3>";
            workbook.rubric(&file).map(|rubric| {
                format!(
                    "{heading}<div class=\"marks\" role=\"status\">{}</div>",
                    checklist(&rubric.grade(None).marks)
                )
            })
        } else {
            own_exercise(workbook, keeper, &file).map(|exercise| unopened(&exercise, keeper))
        };
        section.set_inner_html(&html.unwrap_or_else(|why| problem(&why)));
    }
}

/// Adds what each exercise needs on paper.
pub fn illustrate(workbook: &Workbook, keeper: &Keeper) {
    for section in dom::all(&dom::element("lesson"), ".exercise:has(.work):not(:has(.printed))") {
        let attempt = own_exercise(workbook, keeper, &file_of(&section)).and_then(|it| it.start(workbook));
        // Its radio buttons must not take the tick from those on the screen.
        let html =
            attempt.and_then(|it| it.printed_html(workbook, &picture)).unwrap_or_else(|why| problem(&why));
        section.insert_adjacent_html("beforeend", &format!("<form class=\"printed\">{html}</form>")).ok();
    }
}

/// With this student's numbers.
fn own_exercise(workbook: &Workbook, keeper: &Keeper, file: &str) -> Result<Exercise, String> {
    let exercise = workbook.exercise(file)?;
    exercise.drawn(&exercise.seed_for(&keeper.student(), &keeper.stored_reply(file)))
}

fn unopened(exercise: &Exercise, keeper: &Keeper) -> String {
    exercise.html(&keeper.student(), keeper.progress(&exercise.file), &keeper.stored_reply(&exercise.file))
}

fn picture(scene: &Scene, all: &[&Scene]) -> String {
    thumbnail::among(scene, all, PICTURE_SCALE)
}

impl Exercises {
    pub fn new(workbench: Shared, keeper: Rc<Keeper>) -> Self {
        Self {
            workbench,
            keeper,
            posing: RefCell::default(),
            praised: RefCell::default(),
            attempts: RefCell::default(),
        }
    }

    /// A pose is an answer for as long as its target is shown.
    pub fn follow(&self, state: &State) {
        let mut posing = self.posing.borrow_mut();
        posing.take_if(|_| state.target.is_none());
        if let Some(file) = posing.as_ref().filter(|_| !state.clock.playing) {
            self.keeper.revise(file, |reply| {
                (reply.pose, reply.time) = (state.shared_pose(), Some(state.clock.time))
            });
        }
        let is_running = |file: &String| posing.as_ref() == Some(file) && state.clock.playing;
        let outdated = self
            .praised
            .borrow_mut()
            .take_if(|(file, reply)| is_running(file) || self.keeper.reply(file) != *reply);
        if let Some((file, _)) = outdated {
            for section in
                dom::all(&dom::element("lesson"), ".exercise").iter().filter(|it| file_of(it) == file)
            {
                show(section, ".verdict:has(> .right)", "");
            }
        }
    }

    pub fn update_checklists(&self) {
        for marks in dom::all(&dom::element("lesson"), ".exercise .marks") {
            let state = &self.workbench.borrow().state;
            let file = marks.parent_element().map(|section| file_of(&section)).unwrap_or_default();
            let mut session =
                Session::open(state.document.source.clone()).ok().filter(|_| !state.live.has_failed());
            state
                .workbook
                .rubric(&file)
                .inspect(|rubric| marks.set_inner_html(&checklist(&rubric.grade(session.as_mut()).marks)))
                .ok();
        }
    }

    pub fn act(&self, act: &str, control: &Element, section: &Element) {
        if let Err(why) = self.try_act(act, control, section) {
            show(section, ".work", &problem(&why));
        }
    }

    fn try_act(&self, act: &str, control: &Element, section: &Element) -> Result<(), String> {
        let (file, workbook) = (file_of(section), self.workbench.borrow().state.workbook.clone());
        let mut attempts = self.attempts.borrow_mut();
        let (exercise, student) = (workbook.exercise(&file)?, self.keeper.student());
        let seed = match (act, attempts.get(&file)) {
            ("another", Some(last)) => last.exercise.another(&student),
            ("start", _) | (_, None) => exercise.seed_for(&student, &self.keeper.stored_reply(&file)),
            (_, Some(open)) => open.exercise.seed.clone(),
        };
        if attempts.get(&file).is_none_or(|open| open.exercise.seed != seed) {
            attempts.insert(file.clone(), exercise.drawn(&seed)?.start(&workbook)?);
        }
        let Some(attempt) = attempts.get_mut(&file) else { return Ok(()) };
        let mut progress = self.keeper.progress(&file).unwrap_or_default();
        self.follow(&self.workbench.borrow().state);
        match act {
            "start" | "reset" | "another" => {
                let goes_on =
                    |reply: &Reply| act == "start" && attempt.fits(reply) && attempt.has_numbers_of(reply);
                let reply =
                    self.keeper.open_reply(&file).filter(goes_on).unwrap_or_else(|| attempt.blank_reply());
                let form = attempt.html(&reply, &picture);
                self.keeper.revise(&file, |stored| *stored = reply);
                if exercise.varies() {
                    section.set_inner_html(&unopened(&attempt.exercise, &self.keeper));
                }
                show(section, ".work", &form);
                dom::all(section, ".work input, .work [data-act=check]")
                    .first()
                    .inspect(|first| dom::focus(first));
                attempt.prepare();
                self.set_up(attempt, &file)?;
            }
            "up" | "down" | "fill" => {
                let line = control.closest("li").ok().flatten().filter(|_| act != "fill");
                match line
                    .as_ref()
                    .map(|line| (line, line.previous_element_sibling(), line.next_element_sibling()))
                {
                    Some((line, Some(above), _)) if act == "up" => drop(line.after_with_node_1(&above)),
                    Some((line, _, Some(below))) if act == "down" => drop(line.before_with_node_1(&below)),
                    _ => {}
                }
                let values = |selector| dom::all(section, selector).iter().map(dom::value).collect();
                self.keeper.revise(&file, |reply| {
                    (reply.numbers, reply.lines) = (values(".numbers input"), values(".lines input"));
                    reply.ticked = values(".work input:checked");
                    (reply.code, reply.by_hand) = (None, false);
                });
                if exercise.is_sealed() {
                    show(section, ".verdict", "");
                }
                if matches!(attempt.form, Form::Lines(_)) {
                    self.set_up(attempt, &file)?;
                }
                self.follow(&self.workbench.borrow().state);
            }
            "hint" => progress.hints = dom::all(section, ".hint").len() + 1,
            "check" if exercise.is_sealed() => {
                self.keeper.keep_reply(&file, false);
                show(section, ".verdict", attempt.receipt_html(&attempt.answer(&self.keeper.reply(&file))?));
            }
            "check" => {
                // The verdict is on what is on the screen, and the student may have gone on to something else.
                if !self.is_shown(attempt, &file) {
                    self.set_up(attempt, &file)?;
                }
                self.apply(Command::Pause);
                self.follow(&self.workbench.borrow().state);
                let reply = self.keeper.reply(&file);
                let answer = attempt.answer(&reply)?;
                let verdict = self.check(attempt, &answer);
                self.keeper.keep_reply(&file, verdict.passed);
                self.praised.replace(verdict.passed.then(|| (file.clone(), reply)));
                show(section, ".verdict", &attempt.verdict_html(&verdict, &answer));
                progress.solved |= verdict.passed;
                self.show_verdict(attempt, &file, verdict);
            }
            "solution" if !exercise.is_for_marks => {
                show(section, ".verdict", &attempt.solution_html());
                progress.saw_solution = true;
                self.show_solution(attempt, &file);
            }
            _ => {}
        }
        show(section, ".badge", badge(exercise, progress, &self.keeper.reply(&file)));
        if ["start", "hint"].contains(&act) {
            show(section, ".hints", &attempt.exercise.hints_html(progress.hints));
            let is_spent = progress.hints >= attempt.exercise.hints.len();
            dom::all(section, "[data-act=hint]")
                .first()
                .map(|it| it.set_attribute("aria-disabled", &is_spent.to_string()));
        }
        if let ("check" | "solution" | "hint", Some(news)) =
            (act, dom::all(section, if act == "hint" { ".hint" } else { ".verdict" }).last())
        {
            dom::scroll_to(news, web_sys::ScrollLogicalPosition::Nearest);
        }
        self.keeper
            .advance(&file, Progress { hints: progress.hints.min(attempt.exercise.hints.len()), ..progress });
        Ok(())
    }

    /// Whether the workbench shows just what would be graded, or what the question is about.
    fn is_shown(&self, attempt: &Attempt, file: &str) -> bool {
        let (state, link) = (&self.workbench.borrow().state, &attempt.exercise.figure);
        match attempt.form {
            Form::Code(_) | Form::Lines(_) => state.document.origin == Origin::Exercise(file.to_owned()),
            // A whole program may have had input, which an answer does not keep.
            Form::Target { .. } => self.posing.borrow().as_deref() == Some(file) && !state.live.is_whole(),
            _ => state.shows_as_written(link) && state.pose == link.pose && state.clock.time == link.time,
        }
    }

    /// Finding a program's joints takes longer than grading it, and the workbench has done that already.
    fn check(&self, attempt: &mut Attempt, answer: &Answer) -> Verdict {
        match (answer, &mut self.workbench.borrow_mut().state.live.session) {
            (Answer::Program(source), Some(running)) if running.program().source.text() == source.text() => {
                attempt.check_program(running)
            }
            _ => attempt.check(answer),
        }
    }

    /// Puts the exercise into the workbench as its reply has it. A question's figure opens without its
    /// step, which would give the answer away.
    fn set_up(&self, attempt: &Attempt, file: &str) -> Result<(), String> {
        let link = FigureLink { conceals: attempt.exercise.is_sealed(), ..attempt.exercise.figure.at_rest() };
        let (starter, answer) = (attempt.first_answer()?, attempt.answer(&self.keeper.reply(file))?);
        let (starter, text) = match (starter, answer) {
            (Answer::Program(starter), Answer::Program(source)) => (starter, source.text().to_owned()),
            // Its figure is the answer.
            (_, Answer::Choice(_)) => return Ok(()),
            (_, Answer::Pose(pose, time)) => {
                self.show_target(attempt, file, FigureLink { pose, time, ..link });
                return Ok(());
            }
            _ => {
                self.apply(Command::Follow(link));
                return Ok(());
            }
        };
        self.apply(Command::OpenExercise {
            file: file.to_owned(),
            starter: starter.named(&name(attempt)),
            text,
        });
        self.apply(Command::Raise(Panel::Code));
        if attempt.exercise.kind != "repair" {
            self.apply(Command::LayGhost {
                solution: attempt.solution.clone(),
                witness: Some((link.pose, link.time)),
            });
        }
        Ok(())
    }

    fn show_target(&self, attempt: &Attempt, file: &str, link: FigureLink) {
        let Form::Target { centre, radius } = attempt.form else { return };
        self.apply(Command::Follow(link));
        self.apply(Command::SetTarget(Some((centre, radius))));
        self.apply(Command::Raise(Panel::Joints));
        self.posing.replace(Some(file.to_owned()));
    }

    fn show_verdict(&self, attempt: &Attempt, file: &str, verdict: Verdict) {
        match attempt.form {
            Form::Numbers(_) | Form::Ticks { .. } | Form::Choices(_) if verdict.passed => {
                self.show_solution(attempt, file)
            }
            Form::Numbers(_) | Form::Ticks { .. } | Form::Choices(_) | Form::Target { .. } => {}
            _ if verdict.passed => self.apply(Command::Compare(None)),
            _ => {
                self.apply(Command::LayGhost { solution: attempt.solution.clone(), witness: verdict.witness })
            }
        }
    }

    fn show_solution(&self, attempt: &Attempt, file: &str) {
        let mut link = attempt.exercise.figure.clone();
        match (&attempt.exercise.task, &attempt.form) {
            (Task::Position(part) | Task::Compute { part, .. }, _) => link.select = Some(part.clone()),
            (Task::Pose { pose, .. }, _) => {
                self.keeper.keep_reply(file, false);
                return self.show_target(
                    attempt,
                    file,
                    FigureLink { pose: link.pose_with(pose), play: false, ..link },
                );
            }
            // The student's own text stays as it is.
            (_, Form::Code(_) | Form::Lines(_)) => {
                if !self.is_shown(attempt, file) {
                    self.set_up(attempt, file).ok();
                }
                return self.apply(Command::LayGhost { solution: attempt.solution.clone(), witness: None });
            }
            _ => {}
        }
        self.apply(Command::Follow(link));
        if let Task::Compute { from: (name, nth), .. } = &attempt.exercise.task {
            let base = self.workbench.borrow().state.scene().hierarchy().named(name).nth(nth - 1);
            self.apply(Command::SetBase(base));
        }
    }

    fn apply(&self, command: Command) {
        self.workbench.borrow_mut().apply(command).ok();
    }
}

/// The name of an exercise's program in the workbench.
fn name(attempt: &Attempt) -> String {
    format!("{}.answer.{}", attempt.exercise.id, attempt.solution.files()[0].ending())
}

fn file_of(section: &Element) -> String {
    section.get_attribute("data-file").unwrap_or_default()
}

fn show(section: &Element, selector: &str, html: &str) {
    dom::all(section, selector).first().inspect(|element| element.set_inner_html(html));
}

fn problem(why: &str) -> String {
    format!("<p class=\"problem\">{}</p>", escape(why))
}
