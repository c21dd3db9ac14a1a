//! Looking things up. It tells what anyone could know, and nothing of a game in progress.

use super::{Article, Content, Element, Entry, Id, Item, Monster, Sprite, Text, Trap, from_name, nearest};

const MOST_SUGGESTED: usize = 8;

pub struct Page {
    pub title: String,
    pub sprite: Option<Id<Sprite>>,
    pub paragraphs: Vec<String>,
}

impl Content {
    /// The page that these words name, or else what to try instead.
    pub(crate) fn look_up(&self, words: &str) -> Result<Page, String> {
        let wanted = from_name(words);
        let wanted =
            ["a_", "an_", "the_"].iter().find_map(|article| wanted.strip_prefix(article)).unwrap_or(&wanted);
        let headings: Vec<_> = self.headings().map(|(words, id)| (from_name(words), id)).collect();
        let spellings = [wanted, &format!("the_{wanted}"), wanted.trim_end_matches('s')];
        let exact =
            spellings.iter().find_map(|spelling| headings.iter().find(|(heading, _)| heading == spelling));
        let mut partial: Vec<_> = headings
            .iter()
            .filter(|(heading, _)| !wanted.is_empty() && heading.contains(wanted))
            .map(|(_, id)| *id)
            .collect();
        partial.sort();
        partial.dedup();
        match (exact, &partial[..]) {
            (Some((_, id)), _) | (None, [id]) => Ok(self.page(id)),
            (None, []) => {
                let hint = nearest(wanted, headings.iter().map(|(heading, _)| &**heading)).replace('_', " ");
                Err(format!(
                    "The encyclopedia has nothing on that{}",
                    if hint.is_empty() { "." } else { &hint }
                ))
            }
            (None, several) => {
                let titles: Vec<_> =
                    several.iter().take(MOST_SUGGESTED).map(|id| self.page(id).title).collect();
                Err(format!(
                    "That could be: {}{}",
                    titles.join(", "),
                    if several.len() > MOST_SUGGESTED { ", or more." } else { "." }
                ))
            }
        }
    }

    /// Everything that finds a page, with that page's id.
    fn headings(&self) -> impl Iterator<Item = (&Text, &Text)> {
        let monsters = self.all::<Monster>().map(|(id, entry)| (&entry.name, self.id_of(id)));
        let items = self.all::<Item>().map(|(id, entry)| (&entry.name, self.id_of(id)));
        let traps = self.all::<Trap>().map(|(id, entry)| (&entry.name, self.id_of(id)));
        let articles = self.all::<Article>().flat_map(|(id, article)| {
            let id = self.id_of(id);
            [id].into_iter().chain(&article.title).chain(&article.also).map(move |words| (words, id))
        });
        monsters.chain(items).chain(traps).chain(articles)
    }

    fn page(&self, id: &str) -> Page {
        let article = self.get::<Article>(id);
        let monster = self.get::<Monster>(id).map(|entry| (&entry.name, entry.sprite, describe(entry)));
        let item = self.get::<Item>(id).map(|entry| {
            (
                &entry.name,
                entry.sprite,
                entry.about.iter().map(Text::to_string).chain([entry.figures()]).collect(),
            )
        });
        let thing =
            monster.or(item).or(self.get::<Trap>(id).map(|entry| (&entry.name, entry.sprite, Vec::new())));
        let title =
            article.and_then(|article| article.title.as_ref()).or(thing.as_ref().map(|(name, ..)| *name));
        let prose = article.iter().flat_map(|article| &article.text).map(Text::to_string);
        let figures = thing.iter().flat_map(|(.., figures)| figures).filter(|line| !line.is_empty()).cloned();
        Page {
            title: title.map_or_else(|| id.replace('_', " "), Text::to_string),
            sprite: thing.as_ref().map(|(_, sprite, _)| *sprite),
            paragraphs: prose.chain(figures).map(|paragraph| capitalised(&paragraph)).collect(),
        }
    }

    fn get<T: Entry>(&self, id: &str) -> Option<&T> {
        self.names.get(id).map(|id| &self[id])
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "FireResistant" gives "fire resistant".
fn in_words(name: impl std::fmt::Debug) -> String {
    let name = format!("{name:?}");
    let spaced = name
        .chars()
        .flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase()));
    spaced.skip(1).collect()
}

fn describe(monster: &Monster) -> Vec<String> {
    let Monster { level, speed, ac, magic_resistance, .. } = monster;
    let attacks = monster.attacks.iter().map(|attack| {
        let dice = (attack.damage.most() > 0).then(|| attack.damage.to_string());
        let element = (attack.element != Element::Physical).then(|| in_words(attack.element));
        [Some(in_words(attack.kind)), dice, element].into_iter().flatten().collect::<Vec<_>>().join(" ")
    });
    let list = |name: &str, parts: Vec<String>| {
        if parts.is_empty() { String::new() } else { format!("{name}: {}.", parts.join(", ")) }
    };
    vec![
        format!("Level {level}, speed {speed}, armour class {ac}, magic resistance {magic_resistance}."),
        list("Attacks", attacks.collect()),
        list("Traits", monster.traits.iter().map(in_words).collect()),
    ]
}
