//! What the name of a function or a joint says about a part, in the languages that courses are taught in.

use super::memo::{Memo, recall};
use crate::program::english;
use crate::program::is_among;
use crate::trace::MADE_BY;

const VERBS: &str = "draw render paint display show make add create build dibujar dibuja dibujo desenhar desenha desenho \
    dessiner print dessine disegna zeichne rysuj crear criar cria gambar buat pintar mostrar exibe affiche";

/// Shapes, which say how a thing is drawn and not what it is.
const SHAPES: &str = "box block rect rectangle square circle disc disk dot oval ellipse triangle poly polygon line cube \
    cuboid sphere ball cylinder cone shape part piece quad prism mesh cubo esfera cilindro cono circulo cuadrado \
    quadrado rectangulo retangulo triangulo cercle cylindre kubus kotak lingkaran img image sprite";
const MANNERS: &str =
    "my solid wire unit stroke stroked filled fill colored coloured color rounded round textured a d";

/// The words of functions that draw a whole frame, or a whole object of a class.
const FRAMES: &str = "main loop frame animate animation update scene redraw setup tick onload load init start my func \
    function callback cb gl glut on do window all everything canvas self me it run move step idle escena cena \
    world event handler and picture assemble exibir affichage afficher tampil tampilan ciz";

/// The words of a scene graph's own classes and fields, which stand for any part.
const NODES: &str = "scene graph node object obj subobject child children transformed compound composite group item \
    trans translation translate rotation rotate scale transform matrix";

const TRANSFORMS: &str = "trans translation translate rotation rotate scale transform";

const SIDES: &str = "left right front back";

const COLOURS: &str = "red green blue yellow black white brown orange purple pink";

const NUMBERS: &str = "one two three four five six";

const ANGLES: &str = "angle angles ang angulo theta phi alpha beta gamma rot rotate rotation rotacion rotacao deg \
    degree degrees spin time frame count counter slider value val vel total current self orbit revolution pos posx posy position speed velocity rad radians step offset pi delta now index input in noise dx dy dz";

/// What a joint's name may add to the thing that it moves.
const TURNS: &str = "angle ang angulo deg theta rot rotate rotation rotacion rotacao spin orbit revolution day year dia ano tempo period of self slider input speed vel r x y z";

const GUIDES: &str = "orbit orbits orbital trajectory trail axis axes eixo eixos eje ejes grid";

/// What a variable's name may add to the thing that it gives the size of.
const MEASURES: &str = "size radius rad diameter diam dia length len width height thickness w h r d l";

/// And to the thing that it holds a picture of.
const PICTURES: &str = "img imgs image images pic picture texture tex sprite canvas png my the";

/// What is measured in any program, and is no part of a model.
const GENERAL: &str = "my canvas window screen max min new current cur half total inner outer start end initial default \
    random small big large point corner stroke font text cell tile grid this temp tmp pos position config options \
    params state data settings mouse center centre origin self";

/// What the rest of a model is built on, beside a body and a head.
const CORES: &str = "base trunk tower pole stem stand sun earth planet main center centre hub dial";

const TRIMMINGS: &str = "spot stripe dot shadow highlight detail pattern decoration joint";

const ORDINALS: &str = "first second third fourth rear top bottom middle the my";

/// In the singular.
const SCENERY: &str = "background bg backdrop scenery landscape environment ground floor terrain grass lawn road street \
    sky cloud water mountain hill sea ocean gradient grid shadow";

/// `drawOrbitRings` or `eixos`, if what it draws is a line.
pub fn is_guide(name: &str) -> bool {
    meanings(name).any(|word| is_among(&word, GUIDES))
}

/// `drawGround` or `night sky`, which a model stands on or in front of.
pub fn is_scenery(name: &str) -> bool {
    thread_local!(static KNOWN: Memo<bool> = Memo::default());
    recall(&KNOWN, name, || {
        let is_scenery = |word: String| word == "stars" || is_among(singular(&word), SCENERY);
        meanings(without_verb(name)).filter(|word| word != "plane").last().is_some_and(is_scenery)
            && rank(name).is_none()
    })
}

/// How near the middle of a creature or a vehicle a part is: a body is nearer than a head, and that than
/// an ear or a leg. The outer ones are often drawn first, so that the body covers their ends.
pub fn rank(name: &str) -> Option<usize> {
    const RANKS: [&str; 3] = [
        "tail leg arm wing fin ear eye hair antenna wheel neck feet foot",
        "head face",
        "body trunk torso chassis hull fuselage",
    ];
    nouns(name).iter().filter_map(|word| RANKS.iter().position(|rank| is_among(word, rank))).min()
}

/// The words that may say what a thing is, in English and in the singular. `body spots` are no body.
pub fn nouns(name: &str) -> Vec<String> {
    thread_local!(static KNOWN: Memo<Vec<String>> = Memo::default());
    recall(&KNOWN, name, || {
        let words: Vec<String> =
            meanings(name).take_while(|word| word != "of").map(|word| singular(&word).to_owned()).collect();
        let is_noun = |at: &usize| words.get(at + 1).is_none_or(|next| !is_among(next, TRIMMINGS));
        (0..words.len()).filter(is_noun).map(|at| words[at].clone()).collect()
    })
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| !stem.ends_with(['s', 'i', 'u'])).unwrap_or(word)
}

/// A creature has only one of these.
pub fn is_single(name: &str) -> bool {
    rank(name) > Some(0) || meanings(name).any(|word| is_among(&word, "nose mouth beak neck tail hat belly"))
}

/// Whether two names are of limbs that no creature has one on the other, as a leg and an arm are.
pub fn are_other_limbs(a: &str, b: &str) -> bool {
    let limb = |name| nouns(name).into_iter().find(|word| is_among(word, "arm leg wing tail ear eye"));
    limb(a).zip(limb(b)).is_some_and(|(a, b)| a != b)
}

/// `shadow` or `body spots`, which only lie on something else.
pub fn is_trimming(name: &str) -> bool {
    meanings(name).last().is_some_and(|word| word != "joint" && is_among(singular(&word), TRIMMINGS))
}

pub fn is_limb(name: &str) -> bool {
    rank(name) == Some(0)
}

/// `body` or `drawTower`, which the other parts of its model would hang from.
pub fn is_core(name: &str) -> bool {
    thread_local!(static KNOWN: Memo<bool> = Memo::default());
    recall(&KNOWN, name, || {
        rank(name) > Some(0) || meanings(name).last().is_some_and(|word| is_among(&word, CORES))
    })
}

pub fn is_plural(name: &str) -> bool {
    words(name).last().is_some_and(|word| singular(&word) != word || is_among(&word, "feet teeth"))
}

/// The thing that a variable gives the size of: `sunRadius`, `this.sun_size` and `sun.r` measure the `sun`.
pub fn measured(variable: &str) -> Option<String> {
    let words: Vec<String> = words(variable).collect();
    let (measure, thing) = words.split_last()?;
    let thing: Vec<&str> =
        thing.iter().map(String::as_str).filter(|word| *word != "this" && word.len() > 1).collect();
    telling(&thing).filter(|_| is_among(measure, MEASURES))
}

/// `carLength`, `wheel.radius` or `BODY_WIDTH`.
pub fn is_measure(variable: &str) -> bool {
    words(variable).last().is_some_and(|word| word.len() > 3 && is_among(&word, MEASURES))
}

/// The thing that a variable or a file holds a picture of: `imgLegTip` or `canvas_earth`.
pub fn pictured(name: &str) -> Option<String> {
    let name = ["jpg", "png", "img"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
    let words: Vec<String> = words(name).collect();
    telling(
        &words
            .iter()
            .map(String::as_str)
            .filter(|word| *word != "this" && !is_among(word, PICTURES))
            .collect::<Vec<_>>(),
    )
}

/// The one word in which each of some variables differs from the rest, if each could name a thing:
/// `hour` and `minute` for `hourAngle` and `minuteAngle`.
pub fn distinctions(variables: &[&str]) -> Option<Vec<String>> {
    let all: Vec<Vec<String>> = variables.iter().map(|variable| words(variable).collect()).collect();
    let own = |(index, words): (usize, &Vec<String>)| {
        let others = || all.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, words)| words);
        let mut rare = words.iter().filter(|word| !others().all(|other| other.contains(word)));
        let word = rare.next().filter(|_| rare.next().is_none() && words.len() > 1)?;
        let stem = word.strip_suffix(['x', 'y', 'z']).unwrap_or(word);
        let is_vague = is_any_angle(word)
            || is_any_angle(stem)
            || [COLOURS, NUMBERS].iter().any(|list| is_among(word, list));
        let tells = word == "min" || telling(&[word]).is_some() && !is_vague;
        (tells && others().all(|other| !other.contains(word))).then(|| word.clone())
    };
    all.iter().enumerate().map(own).collect()
}

/// The words as a name, if they are few and could be that of a part.
fn telling(words: &[&str]) -> Option<String> {
    let is_general = |word: &&str| [GENERAL, SHAPES, NODES, MEASURES].iter().any(|list| is_among(word, list));
    (words.len() <= 3 && words.iter().any(|word| word.len() > 2) && !words.iter().any(is_general))
        .then(|| words.join(" "))
}

/// What an object's name says that it is: `tempWheel` and `wheelRotationNode` are each a `wheel`. One that could
/// be any node of a scene graph, as `localTranslation` could, goes by the class that made it.
pub fn object_name(name: &str) -> Option<String> {
    let (maker, name) = name.split_once(MADE_BY).unwrap_or(("", name));
    let is_transform = words(name).any(|word| word == "root" || is_among(&word, TRANSFORMS));
    let by_maker = own_name(maker).filter(|maker| is_transform && !is_frame(maker));
    own_name(name).filter(|own| own != "root" || by_maker.is_none()).or(by_maker)
}

fn own_name(name: &str) -> Option<String> {
    let rest = ["temp", "Temp", "tmp"]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))
        .filter(|rest| !rest.starts_with("le"));
    let member = name.strip_prefix('m').filter(|rest| rest.starts_with(char::is_uppercase));
    let name = rest.or(member).unwrap_or(name).trim_start_matches('_');
    let tells = |word: String| {
        word.len() > 2 && !is_any_node(&word) && ![GENERAL, "local"].iter().any(|list| is_among(&word, list))
    };
    let bare = name.replace("Node", "").replace("SceneGraph", "");
    let is_ending = |at: &usize| is_among(&bare[*at..].to_lowercase(), TRANSFORMS);
    let end = bare.rfind(char::is_uppercase).filter(is_ending).unwrap_or(bare.len());
    (words(name).any(tells) && !is_shape(name)).then(|| tidy(&bare[..end]))
}

/// `display`, `myRenderFunc` or `desenhaCena`.
pub fn is_frame(function: &str) -> bool {
    thread_local!(static KNOWN: Memo<bool> = Memo::default());
    recall(&KNOWN, function, || {
        words(function).all(|word| is_among(&word, VERBS) || is_among(&word, FRAMES))
            || function.starts_with("get")
    })
}

/// `drawFrame` or `window`, which a bicycle or a house has too.
pub fn is_frame_or_part(function: &str) -> bool {
    words(without_verb(function)).eq(["frame"]) || words(without_verb(function)).eq(["window"])
}

/// `box` or `drawUnitCube`.
pub fn is_shape(function: &str) -> bool {
    thread_local!(static KNOWN: Memo<bool> = Memo::default());
    recall(&KNOWN, function, || {
        let rest: Vec<String> =
            words(without_verb(function)).filter(|word| !is_among(word, MANNERS)).collect();
        matches!(&rest[..], [only] if is_among(only, SHAPES))
    })
}

/// `SceneGraphNode`, `TransformedObject` or `child`.
pub fn is_any_node(name: &str) -> bool {
    words(name).all(|word| is_among(singular(&word), NODES))
}

/// `theta[2]` or `rotX`, which a comment does better than.
pub fn is_any_angle(joint: &str) -> bool {
    words(joint).all(|word| word.len() == 1 || is_among(&word, ANGLES))
}

/// Whether a joint says more than that it is an angle, and on which side.
pub fn names_thing(joint: &str) -> bool {
    meanings(joint).any(|word| word.len() > 1 && !is_among(&word, ANGLES) && !is_among(&word, SIDES))
}

/// `frameNumber`, `mouseY`, `cameraAngle`, `slider2` or `children[2].angle`, which is the name of no part.
pub fn is_any_count(joint: &str) -> bool {
    thread_local!(static KNOWN: Memo<bool> = Memo::default());
    recall(&KNOWN, joint, || {
        words(joint).next().is_some_and(|word| {
            is_among(&word, "frame mouse counter timer tick clock ms millis elapsed camera cam view observer")
        }) || words(joint).any(|word| word == "slider") && is_any_angle(joint)
            || joint.contains('[') && is_any_node(&moved_by(joint))
            || joint.strip_prefix("slider").is_some_and(is_any_angle)
            || words(joint).all(|word| is_among(&word, "speed velocity vel"))
    })
}

/// The thing that a joint moves: `sun.angle`, `sunAngle`, `sky.sunAngle` and `angleOfSun` turn the `sun`.
pub fn moved_by(joint: &str) -> String {
    // A matrix is often named for the axes that it leads from and to, as in `Tarm_to_body`.
    if let Some((from, _)) = joint.split_once("_to_").filter(|(from, _)| from.len() > 2) {
        return tidy(
            from.strip_prefix('T')
                .filter(|_| !is_core(from) && rank(from).is_none())
                .unwrap_or(from)
                .trim_start_matches('_'),
        );
    }
    if let Some((array, _)) = joint.strip_suffix(']').and_then(|it| it.rsplit_once('['))
        && let thing = moved_by(array)
        && thing != array
    {
        return thing;
    }
    if let Some((object, field)) = joint.rsplit_once('.') {
        let is_angle = is_any_angle(field) && !field.ends_with(char::is_numeric);
        let thing = moved_by(field);
        return match object.rsplit_once('.') {
            Some((_, inner)) if is_angle => inner.to_owned(),
            None if is_angle => object.to_owned(),
            _ if thing != field => thing,
            _ if words(field).nth(1).is_some() => thing,
            _ => joint.to_owned(),
        };
    }
    let letters: Vec<char> = joint.chars().collect();
    let runs: Vec<String> = letters
        .chunk_by(|a, b| *a != '_' && *b != '_' && (a.is_uppercase() || !b.is_uppercase()))
        .map(String::from_iter)
        .collect();
    let says_nothing = |run: &String| run == "_" || is_among(&run.to_lowercase(), TURNS);
    let first = runs.iter().position(|run| !says_nothing(run)).unwrap_or(0);
    let last = runs.iter().rposition(|run| !says_nothing(run)).unwrap_or(0);
    let words = runs[first..=last].iter().filter(|run| *run != "Angle");
    let thing: String = words
        .map(|run| run.strip_suffix("angle").filter(|it| it.len() > 3 && !is_shape(run)).unwrap_or(run))
        .collect();
    if is_any_angle(&thing) || thing.len() == joint.len() { joint.to_owned() } else { tidy(&thing) }
}

/// The object that a call such as `earth.display` or `this.left.draw` asks to draw itself.
pub fn receiver(call: &str) -> Option<&str> {
    // Java's check for null ends the name, before the method.
    let object = call
        .strip_suffix(" ?? ")
        .or(call.rsplit_once('.').filter(|(_, method)| is_frame(method)).map(|(object, _)| object))?;
    let name = object.rsplit(['.', '(']).next()?;
    Some(name).filter(|name| {
        name.len() > 2
            && *name != "this"
            && *name != "super"
            && !is_any_node(name)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    })
}

/// What a name names, apart from which one: `left arm` and `drawArm2` are each an `arm`.
pub fn thing(name: &str) -> Option<String> {
    thread_local!(static KNOWN: Memo<Option<String>> = Memo::default());
    recall(&KNOWN, name, || {
        let kept: Vec<String> = words(without_verb(name))
            .filter(|word| {
                word.len() > 1 && ![SIDES, ORDINALS].iter().any(|list| is_among(english(word), list))
            })
            .collect();
        Some(kept.concat()).filter(|thing| !thing.is_empty())
    })
}

/// What tells a thing from its twins, and the thing: `left` and `arm`, or `blue` and `sail`.
pub fn side(name: &str) -> Option<(String, String)> {
    thread_local!(static KNOWN: Memo<Option<(String, String)>> = Memo::default());
    recall(&KNOWN, name, || {
        let (which, thing): (Vec<String>, Vec<String>) = words(without_verb(name))
            .partition(|word| is_among(english(word), SIDES) || is_among(word, COLOURS));
        (!which.is_empty() && !thing.is_empty()).then(|| (which.concat(), thing.concat()))
    })
}

pub fn without_verb(name: &str) -> &str {
    let after = |verb: &str| {
        let rest = name.get(verb.len()..).filter(|_| name[..verb.len()].eq_ignore_ascii_case(verb))?;
        let runs_on = verb == "draw" && rest.len() > 2 && !rest.starts_with("ing") && !rest.starts_with("er");
        let is_word = runs_on || rest.starts_with(|c: char| c.is_uppercase() || c == '_');
        Some(rest.trim_start_matches('_')).filter(|rest| is_word && rest.starts_with(char::is_alphabetic))
    };
    ["updateAndShow", "updateAndDraw"].into_iter().chain(VERBS.split(' ')).find_map(after).unwrap_or(name)
}

/// `drawUpperArm` draws an `upperArm`.
pub fn tidy(function: &str) -> String {
    thread_local!(static KNOWN: Memo<String> = Memo::default());
    recall(&KNOWN, function, || {
        let name = without_verb(function);
        let capitals = if name.contains(char::is_lowercase) { 1 } else { usize::MAX };
        name.chars().take(capitals).flat_map(char::to_lowercase).chain(name.chars().skip(capitals)).collect()
    })
}

/// In lower case, and without numbers.
fn words(name: &str) -> impl Iterator<Item = String> {
    let mut letters: Vec<char> = name.chars().collect();
    // The last of several capitals begins the next word, as in `UFOAngle`.
    let is_start =
        |three: &[char]| three[0].is_uppercase() && three[1].is_uppercase() && three[2].is_lowercase();
    if let Some(before) = letters.windows(3).position(is_start) {
        letters.insert(before + 1, ' ');
    }
    let runs = letters
        .chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic() && (a.is_uppercase() || b.is_lowercase()));
    let words: Vec<String> =
        runs.filter(|run| run[0].is_alphabetic()).map(|run| String::from_iter(run).to_lowercase()).collect();
    words.into_iter()
}

/// The same, in English as far as they are known.
fn meanings(name: &str) -> impl Iterator<Item = String> {
    words(name).map(|word| english(&word).to_owned())
}

/// A class's way to draw itself goes by the name of the class, unless that could be any part.
pub fn subject(name: &str) -> &str {
    let is_sketch = |object: &str| object.len() == 1 || is_among(object, "p5 sk sketch");
    let chosen = |(class, method)| {
        if is_frame(method) && !is_any_node(class) && !is_sketch(class) { class } else { method }
    };
    name.rsplit_once('.').map_or(name, chosen)
}
