//! The handles as buttons. Each shows what it would do, and a further button makes the edit.

use glam::DMat4;

use super::controls::{button, buttons, menu, number};
use crate::analysis::figure::exact_to;
use crate::app::{Command, Handle, State};
use crate::edit::{Intent, child_length, has_graph};
use crate::examine::{Aim, Preview};
use crate::workbook::{escape, with_code};

const MAX_FACTORS: usize = 12;
const MAX_PARENTS: usize = 300;

/// The search may miss the point by this share of the part's length.
const TOLERANCE: f64 = 0.08;

/// A typed point is rounded by up to this share of it.
const GRAIN: f64 = 0.01;

pub fn html(state: &State) -> String {
    let (scene, point) = (state.scene(), state.handle_point());
    let axes = ["x", "y", "z"].into_iter().enumerate().take(2 + usize::from(scene.trace.is_3d));
    let field = |(axis, name)| {
        number(&format!("point {axis}"), &format!("The point's {name}"), &exact_to(point[axis], 2))
    };
    let fields =
        format!("<div class=\"buttons\">A point in the world: {}</div>", axes.map(field).collect::<String>());
    let (words, controls) = match state.focus.item.filter(|_| !state.live.is_stale) {
        Some(item) => (state.why(item), for_part(state, item)),
        None if scene.hierarchy().parts().is_empty() => {
            ("Nothing is drawn yet.".into(), buttons(&[("edit add", "Add a first part there")]))
        }
        None => ("Choose a part to hear why it is where it is, and to change that.".into(), String::new()),
    };
    format!(
        "<p>{}</p>{fields}<div>{controls}</div><div>{}</div><div>{}</div>",
        escape(&words),
        offers(state),
        proposal(state)
    )
}

fn for_part(state: &State, item: usize) -> String {
    let scene = state.scene();
    let mut at_point = vec![("edit part", "Move its middle there"), ("edit pivot", "Move its pivot there")];
    if !has_graph(scene) {
        at_point.push(("edit add", "Add a child there"));
    }
    if state.can_search() {
        at_point.insert(0, ("search", "Search for edits that put its middle there"));
    }
    let links = scene.chain_of(item).links;
    let mut factors = String::new();
    for (index, link) in links.iter().enumerate().skip(links.len().saturating_sub(MAX_FACTORS)) {
        let symbol = scene.symbol(link, &state.pose);
        let swap = links.get(index + 1).map_or(String::new(), |next| {
            button(
                &format!("swap {index}"),
                &format!("Swap {symbol} with {}", scene.symbol(next, &state.pose)),
            )
        });
        let off = button(&format!("off {index}"), &format!("Switch off {symbol}"));
        factors += &format!("<div class=\"buttons\">{off}{swap}</div>");
    }
    let wrapping = [("edit wrap", "Wrap in a push and a pop"), ("edit unwrap", "Unwrap")];
    buttons(&at_point) + &if has_graph(scene) { parents(state) } else { buttons(&wrapping) } + &factors
}

fn parents(state: &State) -> String {
    let nodes = state.scene().hierarchy().items.iter().take(MAX_PARENTS).enumerate();
    let choices = nodes.map(|(index, node)| (node.name.clone(), state.handles.parent == Some(Some(index))));
    menu("parent", "Hang it from", "The world", choices)
        + &buttons(&[("hang local", "Keep its local matrix"), ("hang place", "Keep its place in the world")])
}

fn offers(state: &State) -> String {
    let Some(wish) = &state.handles.wish else { return String::new() };
    let edits = wish.findings.iter().flat_map(|findings| &findings.offers).enumerate();
    let each: String =
        edits.map(|(index, edit)| button(&format!("offer {index}"), &edit.title.replace('`', ""))).collect();
    format!("<p>{}</p><div class=\"buttons\">{each}</div>", wish.verdict())
}

fn proposal(state: &State) -> String {
    let words = state.handles.proposal_in_words().or(state.handles.done.clone()).unwrap_or_default();
    let choice = state.handles.preview().map_or(String::new(), |preview| {
        let choice = buttons(&[("accept", "Make this edit"), ("dismiss", "Leave it")]);
        format!("{choice}<pre tabindex=\"0\">{}</pre>", escape(&new_lines(preview)))
    });
    format!("<p>{}</p>{choice}", with_code(&words))
}

/// The working, and the lines that an edit touches as they would be.
fn new_lines(preview: &Preview) -> String {
    let source = &preview.source;
    let rows = |range: std::ops::Range<usize>| {
        source.row_at(range.start)..=source.row_at(range.end.saturating_sub(1).max(range.start))
    };
    let mut rows: Vec<u32> = preview.edit.new_ranges().into_iter().flat_map(rows).collect();
    rows.dedup();
    let lines = rows
        .into_iter()
        .map(|row| format!("{:>3}  {:.200}", source.line_of(row), &source.text()[source.row_bytes(row)]));
    preview.edit.working.iter().cloned().chain(lines).collect::<Vec<_>>().join("\n")
}

/// What a screen reader is told of the handles, if there is news.
pub fn announcement(state: &State) -> Option<String> {
    let handles = &state.handles;
    let kept = handles.proposal_in_words().filter(|_| handles.proposal.as_ref().is_some_and(|it| it.is_kept));
    kept.or(handles.done.clone()).or(handles.wish.as_ref().map(|wish| wish.verdict().into()))
}

pub fn command(state: &State, action: &str, subject: &str, value: &str) -> Option<Command> {
    let (scene, point, index) = (state.scene(), state.handle_point(), subject.parse::<usize>().ok());
    let factor = |index: usize| Some(scene.chain_of(state.focus.item?).links.get(index)?.node);
    let (propose, grain) = (Handle::Propose, GRAIN * child_length(scene, state.focus.item));
    Some(Command::Handle(match (action, subject) {
        ("point", _) => {
            let mut point = point.to_array();
            *point.get_mut(index?)? = value.parse().ok()?;
            Handle::SetPoint(point.into())
        }
        ("search", _) => {
            let item = state.focus.item?;
            let draw = scene.hierarchy().items[item].draws.clone().next();
            let held =
                draw.map(|draw| scene.trace.draws[draw as usize].shape.bounds().centre()).unwrap_or_default();
            let tolerance = TOLERANCE * child_length(scene, Some(item));
            let aim = Aim { item, held, measure: DMat4::IDENTITY, target: point, tolerance };
            Handle::Search { aim, offset: point - scene.middle(item) }
        }
        ("edit", "part") => {
            let item = state.focus.item?;
            propose(Intent::MovePart { item, by: point - scene.middle(item), grain })
        }
        ("edit", "pivot") => {
            let Some(turn) = scene.own_turn(state.focus.item?) else {
                return Some(Command::Notify(Some("This part has no pivot of its own.".into())));
            };
            propose(Intent::MovePivot { turn, by: point - scene.pivot(state.focus.item?), grain })
        }
        ("edit", "add") => propose(Intent::AddChild { parent: state.focus.item, at: point, grain }),
        ("edit", "wrap") => propose(Intent::Wrap(state.focus.item?)),
        ("edit", "unwrap") => propose(Intent::Unwrap(state.focus.item?)),
        ("parent", _) => Handle::ChooseParent { item: state.focus.item?, onto: value.parse().ok() },
        ("hang", kept) => {
            let (item, onto) = (state.focus.item?, state.handles.parent.flatten());
            propose(Intent::Rehang { item, onto, keeps_place: kept == "place" })
        }
        ("swap", _) => propose(Intent::Swap(factor(index?)?, factor(index? + 1)?)),
        ("off", _) => propose(Intent::SwitchOff(factor(index?)?)),
        ("offer", _) => propose(Intent::Offer(
            state.handles.wish.as_ref()?.findings.as_ref()?.offers.get(index?)?.clone(),
        )),
        ("accept", _) => Handle::Make(state.handles.proposal.as_ref()?.intent.clone()),
        ("dismiss", _) => Handle::Dismiss,
        _ => return None,
    }))
}
