//! Everything that can be done to the workbench. Buttons, keys, lesson links, the page API and tests
//! all go through these.

use glam::{DMat4, DVec2, DVec3};

use super::Origin;
use crate::analysis::{Hit, Move, Notation, Reading, Subject};
use crate::edit::Intent;
use crate::examine::Aim;
use crate::program::Source;
use crate::render::Viewpoint;
use crate::runtime::Input;
use crate::trace::Pose;
use crate::workbook::kept::ViewState;
use crate::workbook::{FigureLink, Panel};

#[derive(Clone, Debug)]
pub enum Command {
    /// Seconds of real time have passed.
    Tick(f64),

    Follow(FigureLink),
    /// Opens a text as a new program of the user's own.
    Open(Source),
    /// Opens one of the user's programs, by its id.
    OpenOwn(String, Source),
    /// The open program has changed outside the editor, as when its file is saved. Any other is opened afresh.
    Reload(Source),
    /// Opens an exercise's program, with the student's text.
    OpenExercise {
        file: String,
        starter: Source,
        text: String,
    },
    /// Opens a program as a link or an earlier visit has it.
    Restore {
        source: Source,
        origin: Origin,
        view: ViewState,
    },
    /// Says what the student's version of each figure is, in place of those that were known.
    SetOwnVersions(Vec<Source>),
    /// Shows the student's version of the figure, or the author's.
    ShowOwnVersion(bool),
    /// Lays a solution over the program as a ghost, at a pose and a time if they are given.
    LayGhost {
        solution: Source,
        witness: Option<(Pose, f64)>,
    },
    /// Shows a ball in the world to reach for: its centre and radius.
    SetTarget(Option<(DVec3, f64)>),
    /// Goes to the step of one of the diagnostics.
    ShowProblem(usize),
    /// Makes the edit that one of the diagnostics offers.
    Repair(usize),
    Edit {
        text: String,
        gesture: Gesture,
    },
    Handle(Handle),
    Undo,
    Redo,
    /// Goes back to the text as it was opened.
    RestoreOriginal,
    /// Gives a program that was too slow for typing its whole time.
    RunAnyway,

    SetJoint(String, f64),
    /// While a slider is held, it wins over the program's own writes.
    Hold(Option<String>),
    ResetJoints,
    /// Gives the transform on a line a slider of its own.
    AddSlider(u32),
    RemoveSlider(String),

    Play,
    Pause,
    SetTime(f64),
    /// Stays at the time that a long replay has reached.
    StopReplay,
    SetClockSpeed(f64),
    /// Sends the mouse, a key or a button to the program, and runs the clock so that it can answer.
    Send(Input),

    /// None stops stepping and shows the whole frame.
    Seek(Option<usize>),
    Step(Move),
    AutoStep(bool),
    /// Steps through the frame again and again, until the reader does anything.
    Tour,
    SetStepSpeed(f64),
    RunToLine(u32),
    ToggleBreakpoint(u32),
    /// Runs to the next breakpoint.
    Continue,

    Select(Option<usize>),
    /// Selects the part under the pointer, and remembers the point for the trail.
    Pick(Hit),
    /// Shows the selected part's chain from another part, and not from the world.
    SetBase(Option<usize>),
    Hover(Hover),
    Read(Option<Reading>),
    Grab(Hit),
    /// Pulls the grabbed point towards a place on the screen.
    Pull {
        screen_from_world: DMat4,
        target: DVec2,
    },
    Release,
    /// Puts a column of the current matrix at a place or a direction in the world, to the nearest notch.
    DragColumn {
        column: usize,
        to: DVec3,
        notch: f64,
    },
    PutColumnsBack,

    /// Compares with a program's text, or with nothing.
    Compare(Option<(String, String)>),
    /// Edits the other program, and compares it with this one.
    SwapCompared,
    SeekParting,

    SetViewpoint(Viewpoint),
    /// Makes a part the camera, or none.
    LookThrough(Option<usize>),
    SetOption(Switch, bool),
    ShowPanel(Panel, bool),
    /// Lets one panel have the whole window, or none.
    Fill(Option<Pane>),
    /// Gives the first side of a divider its share of the room, or its usual one.
    SetDivider(&'static str, Option<f32>),
    /// Brings a panel to the front, where panels share one place.
    Raise(Panel),
    /// Shows the hidden matrices until the step changes.
    Reveal,
    SetNotation(Option<Notation>),
    /// Shows a message over the picture, or takes it away.
    Notify(Option<String>),
}

/// Editing the code from the picture.
#[derive(Clone, Debug)]
pub enum Handle {
    /// Opens the sheet under the picture, or closes it.
    Open(Option<Tool>),
    /// Shows an edit's ghost until it is made or dismissed.
    Propose(Intent),
    Dismiss,
    Make(Intent),
    /// Looks for edits that move a part by an offset in the world.
    Search {
        aim: Aim,
        offset: DVec3,
    },
    /// Sets the point that the form's buttons work with.
    SetPoint(DVec3),
    /// Selects a node, and chooses another or the world for it to hang from.
    ChooseParent {
        item: usize,
        onto: Option<usize>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Why,
    Move,
    Order,
    Wrap,
    Add,
    Parent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Picture,
    Panel(Panel),
}

/// Edits that belong to one gesture are one step to undo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// A keystroke, at a time in seconds.
    Typing(f64),
    /// Part of the drag that began at a time.
    Dragging(f64),
    Single,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hover {
    pub subject: Option<Subject>,
    /// Axes to show in the picture, in the world.
    pub axes: Option<DMat4>,
    /// An edit to show as a ghost.
    pub intent: Option<Intent>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Switch {
    Axes,
    /// Axes for the saved levels too.
    LevelAxes,
    Grid,
    Pivots,
    Ghost,
    Trail,
    /// Dragging a part bends the joints above it too.
    WholeLimb,
    /// The current matrix's columns can be dragged in the picture.
    Columns,
    /// The hierarchy shows shared parts once.
    Folded,
    /// The stack is shown as a current context beside saved copies.
    SavedCopies,
    ProjectionStack,
    /// The stack's numbers are the API's own, and not in the world.
    WithCamera,
    /// The panels are arranged for one of these, and not for reading.
    Writing,
    Presenting,
    /// A compared program is a ghost over this one, and not beside it.
    ComparedAsGhost,
    /// The mouse and the keys in the picture go to the program.
    SendInput,
    /// Nothing glides.
    ReducedMotion,
    /// Matrices are hidden until they are revealed.
    Guessing,
    /// No panel is shown, since the page has the same things as a form.
    PictureAlone,
    /// The page's figures are things to start from, so an edit makes one a program of the user's own.
    Starters,
    /// It is a figure in someone else's page, with just the panels that they chose.
    Embedded,
}
