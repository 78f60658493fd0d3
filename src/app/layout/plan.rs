//! The arrangements of the panels, for reading, writing, presenting and small screens.

use egui::Vec2;

use crate::app::{Pane, State, Switch, panels};
use crate::workbook::Panel;

/// The least room for two columns, and for three.
const TWO_COLUMNS: Vec2 = Vec2::new(640.0, 430.0);
const THREE_COLUMNS: Vec2 = Vec2::new(980.0, 430.0);

/// A column this tall has room for one more panel.
const TALL: f32 = 700.0;

pub enum Node {
    Pane(Pane),
    Tabs(Vec<(&'static str, Node)>),
    Split(Box<Split>),
}

pub struct Split {
    /// What the place of its divider is remembered by.
    pub name: &'static str,
    pub is_side_by_side: bool,
    pub size: Size,
    pub first: Node,
    pub second: Node,
}

/// Where a divider is until the reader moves it.
#[derive(Clone, Copy)]
pub enum Size {
    /// The first part's share.
    Share(f32),
    /// A part's size in points, and the greatest share that it may take.
    First(f32, f32),
    Second(f32, f32),
}

/// A part of an arrangement, which is nothing if all its panels are closed.
type Part = Option<Node>;

impl Node {
    pub fn holds(&self, panel: Panel) -> bool {
        match self {
            Self::Pane(pane) => *pane == Pane::Panel(panel),
            Self::Tabs(tabs) => tabs.iter().any(|(_, node)| node.holds(panel)),
            Self::Split(split) => split.first.holds(panel) || split.second.holds(panel),
        }
    }
}

pub fn plan(state: &State, room: Vec2) -> Node {
    let fits = |least: Vec2| room.x >= least.x && room.y >= least.y;
    let plan = Plan { state, room };
    let arranged = match state.filled {
        _ if state.is_on(Switch::PictureAlone) => None,
        Some(pane) => Some(Node::Pane(pane)),
        None if state.is_on(Switch::Presenting) && room.x >= TWO_COLUMNS.x => plan.presenting(),
        None if !fits(TWO_COLUMNS) => plan.small(),
        None if state.is_on(Switch::Writing) && fits(THREE_COLUMNS) => plan.writing(),
        None if state.is_on(Switch::Writing) => plan.narrow_writing(),
        None => plan.reading(fits(THREE_COLUMNS)),
    };
    arranged.unwrap_or(Node::Pane(Pane::Picture))
}

struct Plan<'a> {
    state: &'a State,
    room: Vec2,
}

impl Plan<'_> {
    /// The tree and the chain get a third column if there is room, so that they never cover the code.
    fn reading(&self, has_room_for_three: bool) -> Part {
        let is_open = |panel| self.state.panels.contains(&panel);
        let has_stack_or_code = is_open(Panel::Stack) || is_open(Panel::Code);
        let stack_over = |below| above("reading stack", self.stack_size(), self.panel(Panel::Stack), below);
        if !has_stack_or_code {
            return beside("reading side", Size::Second(340.0, 0.45), self.picture(0.55), self.side_column());
        }
        if has_room_for_three && (is_open(Panel::Hierarchy) || is_open(Panel::Chain)) {
            let main = beside(
                "reading middle",
                Size::Share(0.49),
                self.picture(0.38),
                stack_over(self.panel(Panel::Code)),
            );
            return beside("reading third", Size::Share(0.755), main, self.side_column());
        }
        let joints = Size::Second(panels::joints_height(self.state, self.room.x * 0.52), 0.27);
        let left = above("reading joints", joints, self.picture(0.52), self.panel(Panel::Joints));
        let right = stack_over(self.tabs(&[Panel::Code, Panel::Hierarchy, Panel::Chain]));
        beside("reading columns", Size::Share(0.52), left, right)
    }

    fn writing(&self) -> Part {
        let below = if self.room.y >= TALL {
            let joints = Size::First(panels::joints_height(self.state, 0.0), 0.4);
            above(
                "writing joints",
                joints,
                self.panel(Panel::Joints),
                self.tabs(&[Panel::Hierarchy, Panel::Chain]),
            )
        } else {
            self.tabs(&[Panel::Joints, Panel::Hierarchy, Panel::Chain])
        };
        let side = above(
            "writing stack",
            Size::First(panels::stack_height(self.state), 0.5),
            self.panel(Panel::Stack),
            below,
        );
        let rest = beside("writing side", Size::Share(0.56), self.picture(0.35), side);
        beside("writing code", Size::Share(0.375), self.panel(Panel::Code), rest)
    }

    fn narrow_writing(&self) -> Part {
        let others = self.tabs(&[Panel::Stack, Panel::Joints, Panel::Hierarchy, Panel::Chain]);
        let right = above("narrow writing rows", Size::Share(0.58), self.picture(0.5), others);
        beside("narrow writing code", Size::Share(0.48), self.panel(Panel::Code), right)
    }

    fn presenting(&self) -> Part {
        let tabbed = [Panel::Steps, Panel::Joints, Panel::Hierarchy, Panel::Chain];
        let front =
            self.state.raised.iter().rfind(|it| tabbed.contains(it) && self.state.panels.contains(it));
        let left = match front {
            None | Some(Panel::Steps) => {
                above("presenting steps", Size::Second(134.0, 0.4), picture(), self.tabs(&tabbed))
            }
            Some(_) => above("presenting tabs", Size::Share(0.45), picture(), self.tabs(&tabbed)),
        };
        let (stack, code) = (Size::First(panels::stack_height(self.state), 0.77), self.panel(Panel::Code));
        beside(
            "presenting columns",
            Size::Share(0.5),
            left,
            above("presenting stack", stack, self.panel(Panel::Stack), code),
        )
    }

    /// A tab costs no room, so only an embedded figure goes without some. Stepping and the stack share one.
    fn small(&self) -> Part {
        let is_offered = |panel| {
            let gives_way = panel == Panel::Steps && self.state.handles.tool.is_some();
            !gives_way && (self.state.panels.contains(&panel) || !self.state.is_on(Switch::Embedded))
        };
        let offered = |panel| is_offered(panel).then_some(Node::Pane(Pane::Panel(panel)));
        let steps = Size::First(panels::timeline_height(0.0) - 10.0, 0.5);
        let stepping = above("small steps", steps, offered(Panel::Steps), offered(Panel::Stack));
        let others =
            [Panel::Joints, Panel::Code, Panel::Hierarchy, Panel::Chain].map(|it| (label(it), offered(it)));
        let first = if is_offered(Panel::Steps) { Panel::Steps } else { Panel::Stack };
        let tabs = tabs([(label(first), stepping)].into_iter().chain(others));
        if self.room.x > 1.4 * self.room.y {
            beside("small columns", Size::Share(0.44), picture(), tabs)
        } else if self.state.handles.tool.is_some() {
            above("small rows with the sheet", Size::Share(0.72), picture(), tabs)
        } else {
            above("small rows", Size::Share(0.34), picture(), tabs)
        }
    }

    /// With the steps under it. `share` is about how much of the width they get.
    fn picture(&self, share: f32) -> Part {
        let steps = Size::Second(panels::timeline_height(self.room.x * share), 0.45);
        // The picture's sheet takes their place while it is open.
        let below = if self.state.handles.tool.is_some() { None } else { self.panel(Panel::Steps) };
        above("steps", steps, picture(), below)
    }

    fn side_column(&self) -> Part {
        let below = if self.room.y >= TALL {
            above("side tree", Size::Share(0.48), self.panel(Panel::Hierarchy), self.panel(Panel::Chain))
        } else {
            self.tabs(&[Panel::Hierarchy, Panel::Chain])
        };
        above(
            "side joints",
            Size::First(panels::joints_height(self.state, 0.0), 0.38),
            self.panel(Panel::Joints),
            below,
        )
    }

    fn stack_size(&self) -> Size {
        Size::First(panels::stack_height(self.state), 0.58)
    }

    fn panel(&self, panel: Panel) -> Part {
        self.state.panels.contains(&panel).then_some(Node::Pane(Pane::Panel(panel)))
    }

    fn tabs(&self, panels: &[Panel]) -> Part {
        tabs(panels.iter().map(|&panel| (label(panel), self.panel(panel))))
    }
}

fn label(panel: Panel) -> &'static str {
    match panel {
        Panel::Joints => "Joints",
        Panel::Steps => "Steps",
        Panel::Stack => "Stack",
        Panel::Code => "Code",
        Panel::Hierarchy => "Tree",
        Panel::Chain => "Chain",
    }
}

fn picture() -> Part {
    Some(Node::Pane(Pane::Picture))
}

fn tabs(each: impl Iterator<Item = (&'static str, Part)>) -> Part {
    let mut tabs: Vec<_> = each.filter_map(|(label, part)| Some((label, part?))).collect();
    if tabs.len() > 1 { Some(Node::Tabs(tabs)) } else { tabs.pop().map(|(_, only)| only) }
}

fn above(name: &'static str, size: Size, first: Part, second: Part) -> Part {
    split(name, false, size, first, second)
}

fn beside(name: &'static str, size: Size, first: Part, second: Part) -> Part {
    split(name, true, size, first, second)
}

fn split(name: &'static str, is_side_by_side: bool, size: Size, first: Part, second: Part) -> Part {
    match (first, second) {
        (Some(first), Some(second)) => {
            Some(Node::Split(Box::new(Split { name, is_side_by_side, size, first, second })))
        }
        (first, second) => first.or(second),
    }
}
