//! The common parts of models, in the languages that courses are taught in.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Each line is an English word, then others for the same thing. Those in Cyrillic are stems.
const WORDS: &str = "\
body cuerpo corpo corps körper koerper badan tubuh busto pancia barriga belly kropp gövde govde 身体 身體 身子 车身 机身 本体 胴体 体 몸 몸통 몸체 тел туловищ корпус кузов
head cabeza cabeça cabeca testa tête tete kopf kepala huvud głowa glowa kafa 头 头部 頭 脑袋 머리 голов
face cara rosto viso visage gesicht wajah muka 脸 臉 顔 얼굴 лиц
neck cuello pescoço pescoco collo cou hals leher 脖子 首 목 ше
eye ojo olho occhio occhi oeil yeux auge augen mata 眼 眼睛 目 눈 глаз
ear oreja orelha orecchio orecchie oreille ohr ohren telinga 耳 耳朵 귀 ух уш
nose nariz naso nez nase hidung 鼻 鼻子 코 нос
mouth boca bocca bouche mund mulut 嘴 嘴巴 입 рот
hair pelo cabello cabelo capelli cheveux haare rambut 头发 頭髮 髪 머리카락 волос
shoulder hombro ombro spalla épaule epaule schulter bahu 肩 肩膀 어깨 плеч
arm brazo braço braco braccio braccia bras lengan ramię 臂 手臂 胳膊 腕 팔 рук
forearm antebrazo antebraço antebraco avambraccio unterarm 前臂 小臂 前腕 предплечь
hand mano mão mao tangan 手 손 кист
finger dedo dito dita doigt jari 手指 손가락 палец пальц
leg pierna pata perna gamba gambe jambe bein beine noga bacak 腿 脚 腳 다리 ног
foot pied piede piedi fuß fuss 足 발 ступн
tail cola cauda rabo coda schwanz ekor 尾 尾巴 しっぽ 꼬리 хвост
wing ala asa aile flügel sayap 翅膀 翼 날개 крыл
wheel rueda llanta roda ruota ruote roue hjul koło 轮 轮子 輪 タイヤ 바퀴 колес колёс
blade aspa hélice helice pala baling 叶片 扇叶 羽根 лопаст
base basis 底座 基座 土台 основани
tower torre turm menara 塔 башн
trunk tronco tronc stamm batang 树干 樹幹 幹 줄기 ствол
branch rama galho ramo branche cabang 树枝 樹枝 枝 나뭇가지 ветк ветв
leaf hoja folha foglia feuille blatt daun 叶子 树叶 葉 잎 나뭇잎
petal pétalo petalo pétala petala pétale 花瓣 花びら 꽃잎 лепест
roof techo tejado telhado tetto toit dach atap 屋顶 屋根 지붕 крыш
door puerta porta porte tür pintu 门 ドア двер
sun sol sole soleil sonne matahari słońce güneş 太阳 太陽 태양 солнц
earth tierra terra terre erde bumi ziemia dünya 地球 지구 земл
moon luna lua lune mond bulan księżyc 月 月球 月亮 달 лун
planet planeta pianeta planète planete 行星 惑星 행성 планет
orbit órbita orbita orbite 轨道 軌道 궤도 орбит
dial cadran quadrante zifferblatt 表盘 錶盤 钟面 文字盤 циферблат
tick 刻度 目盛 目盛り 눈금 делени
hour 时针 時針 短針 시침 часов
minute 分针 分針 長針 분침 минутн
second 秒针 秒針 초침 секундн
arrow 箭头 箭頭 矢印 화살표
shadow sombra ombra ombre schatten bayangan 阴影 影子 影 그림자 тен
background fondo fundo sfondo fond hintergrund latar 背景 배경 фон
ground suelo piso chão chao terreno pavimento boden tanah lantai 地面 地板 바닥 땅
sky cielo céu ceu ciel himmel langit 天空 하늘 неб
cloud nube nuvem nuvens nuvola nuvole nuage wolke awan 云 云朵 雲 구름 облак
grass pasto césped cesped grama erba herbe rumput 草 草地 잔디 трав
road carretera calle estrada rua strada straße jalan 道路 马路 도로 дорог
mountain montaña montana montanha montagna montagne gunung 山
scenery paisaje paisagem cenario cenário paesaggio paysage
left izquierda izquierdo izq esquerda esquerdo esq sinistra sinistro sx gauche links linker linkes kiri trai 左 왼 왼쪽 лев
right derecha derecho der direita direito destra destro dx droite droit rechts rechter rechtes kanan phai 右 오른 오른쪽 прав
front delantera delantero dianteira dianteiro depan
back trasera trasero traseira traseiro belakang";

/// A comment with one of these speaks of a way back or a way to somewhere, and not of a part.
const MOVES: [&str; 12] =
    ["到", "至", "恢复", "还原", "保存", "清", "复位", "戻", "へ", "복원", "저장", "восстан"];

static ENGLISH: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let entries = WORDS.lines().filter_map(|line| line.split_once(' '));
    entries.flat_map(|(english, others)| others.split(' ').map(move |other| (other, english))).collect()
});

/// A word in lower case, as English if it is known. A plural may be given as its singular.
pub fn english(word: &str) -> &str {
    let known = ENGLISH.get(word).or_else(|| ENGLISH.get(word.strip_suffix('s').filter(|it| it.len() > 3)?));
    known.copied().unwrap_or(word)
}

/// The part that a short comment in Chinese, Japanese, Korean or Russian is about, in English, since the
/// workbench has no letters for those.
pub fn translated(comment: &str) -> Option<String> {
    if comment.is_ascii() || comment.chars().count() > 32 || MOVES.iter().any(|it| comment.contains(it)) {
        return None;
    }
    let lower = comment.to_lowercase();
    let found: Vec<&str> = lower.split(|letter: char| !letter.is_alphabetic()).flat_map(known_in).collect();
    let (sides, mut things): (Vec<&str>, Vec<&str>) =
        found.iter().partition(|it| matches!(**it, "left" | "right"));
    // The noun leads a Russian phrase, and ends one in the others.
    if lower.contains(is_cyrillic) {
        things.truncate(1);
    }
    let thing = *things.last().filter(|_| things.len() <= 2)?;
    let hand = if matches!(thing, "hour" | "minute" | "second") { " hand" } else { "" };
    Some(match sides[..] {
        [side] => format!("{side} {thing}{hand}"),
        _ => format!("{thing}{hand}"),
    })
}

/// The known words in a run of letters.
fn known_in(run: &str) -> Vec<&'static str> {
    let (mut found, mut rest) = (Vec::new(), run);
    while let Some(first) = rest.chars().next() {
        let ends = rest.char_indices().map(|(at, letter)| at + letter.len_utf8()).take(12);
        let longest = ends.filter_map(|end| Some((end, *ENGLISH.get(&rest[..end])?))).last();
        let longest = longest.filter(|_| first >= 'а');
        found.extend(longest.map(|(_, word)| word));
        rest = &rest[longest.map_or(first.len_utf8(), |(end, _)| end)..];
        // Russian and Korean put spaces between their words, and only a short ending on each.
        let is_hangul = ('가'..='힣').contains(&first);
        let is_prefix = is_hangul && longest.is_some_and(|(_, word)| matches!(word, "left" | "right"));
        if (is_hangul || is_cyrillic(first)) && !is_prefix {
            let is_ending =
                if is_hangul { "을를은는이가의들".contains(rest) } else { rest.chars().count() <= 2 };
            return if is_ending { found } else { Vec::new() };
        }
    }
    found
}

fn is_cyrillic(letter: char) -> bool {
    ('а'..='ё').contains(&letter)
}
