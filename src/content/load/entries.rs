//! The one patch mechanism. An entry is kept as slices of its files until every patch is in, and
//! is then deserialized once, so each field still knows where it was written.

use std::collections::HashMap;
use std::fmt;

use ron::value::RawValue;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Problem, SourceFile, source};
use crate::content::{Id, KINDS, Kind, Text, id, nearest};

/// A piece of one file's text.
#[derive(Clone, Copy)]
struct Slice<'a> {
    file: &'a SourceFile,
    text: &'a str,
}

impl<'a> Slice<'a> {
    fn with(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    fn problem(self, cause: impl fmt::Display) -> Problem {
        self.file.problem(self.text, cause)
    }

    /// Whether this is `(name: ...)`, which merges, rather than a value, which replaces.
    fn is_record(self) -> bool {
        self.text.starts_with('(') && source::parse::<RawFields>(self.text).is_ok()
    }
}

#[derive(Clone)]
enum Value<'a> {
    Plain(Slice<'a>),
    Record(Record<'a>),
}

#[derive(Clone, Default)]
struct Record<'a>(Vec<(Slice<'a>, Value<'a>)>);

impl<'a> Record<'a> {
    fn read(whole: Slice<'a>) -> Result<Self, Problem> {
        const MOST_FIELDS: usize = 200;
        let RawFields(raw) = whole.file.parse_part(whole.text)?;
        if raw.len() > MOST_FIELDS {
            return Err(whole.problem(format!("more than {MOST_FIELDS} fields")));
        }
        let mut fields: Vec<(Slice, Value)> = Vec::new();
        for (name, value) in raw {
            let (name, value) = (whole.with(name), whole.with(value.trim().get_ron()));
            if fields.iter().any(|(earlier, _)| earlier.text == name.text) {
                return Err(name.problem(format!("the field `{}` is given twice", name.text)));
            }
            let value =
                if value.is_record() { Value::Record(Self::read(value)?) } else { Value::Plain(value) };
            fields.push((name, value));
        }
        Ok(Self(fields))
    }

    fn take_text(&mut self, field: &str) -> Result<Option<(String, Slice<'a>)>, Problem> {
        let Some(index) = self.0.iter().position(|(name, _)| name.text == field) else {
            return Ok(None);
        };
        match self.0.remove(index) {
            (_, Value::Plain(value)) => Ok(Some((value.file.parse_part(value.text)?, value))),
            (name, Value::Record(_)) => Err(name.problem(format!("`{field}` must be text in quotes"))),
        }
    }

    fn patch(&mut self, changes: Self) {
        for (name, value) in changes.0 {
            match (self.0.iter_mut().find(|(known, _)| known.text == name.text), value) {
                (Some((_, Value::Record(old))), Value::Record(new)) => old.patch(new),
                (Some(field), value) => *field = (name, value),
                (None, value) => self.0.push((name, value)),
            }
        }
    }

    /// Writes the record as RON, noting the offset at which each slice landed.
    fn write(&self, ron: &mut String, origins: &mut Vec<(usize, Slice<'a>)>) {
        ron.push('(');
        for (name, value) in &self.0 {
            origins.push((ron.len(), *name));
            ron.push_str(name.text);
            ron.push(':');
            match value {
                Value::Record(record) => record.write(ron, origins),
                Value::Plain(slice) => {
                    origins.push((ron.len(), *slice));
                    ron.push_str(slice.text);
                }
            }
            ron.push(',');
        }
        ron.push(')');
    }
}

/// One entry with all its patches so far.
pub(super) struct Draft<'a> {
    id: Text,
    last_written: Slice<'a>,
    record: Record<'a>,
}

impl Draft<'_> {
    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        let (mut ron, mut origins) = (String::new(), Vec::new());
        self.record.write(&mut ron, &mut origins);
        source::parse(&ron).map_err(|(offset, cause)| {
            let origin = origins.iter().rfind(|(start, _)| *start <= offset);
            match origin {
                Some(&(start, slice)) if !cause.contains("missing field") => {
                    slice.with(slice.text.get(offset - start..).unwrap_or(slice.text)).problem(cause)
                }
                _ => self.problem(&cause),
            }
        })
    }

    pub(super) fn problem(&self, cause: &str) -> Problem {
        self.last_written.problem(format!("in `{}`: {cause}", self.id))
    }
}

/// Every entry read so far, by kind.
#[derive(Default)]
pub(super) struct Entries<'a> {
    drafts: [Vec<Draft<'a>>; KINDS.len()],
    index: HashMap<(usize, Text), usize>,
}

/// The optional first entry of a mod.
#[derive(Deserialize)]
#[serde(rename = "Mod", deny_unknown_fields)]
struct ModHeader {
    id: String,
    name: String,
}

impl<'a> Entries<'a> {
    pub(super) fn read(&mut self, file: &'a SourceFile, problems: &mut Vec<Problem>) {
        if file.is_blank() {
            return problems
                .push(file.problem("", "the file is empty; it should hold a list of entries, `[ ... ]`"));
        }
        match file.parse::<Vec<&RawValue>>() {
            Ok(list) => problems.extend(
                list.into_iter()
                    .filter_map(|raw| self.read_entry(Slice { file, text: raw.trim().get_ron() }).err()),
            ),
            Err(problem) => problems.push(problem),
        }
    }

    pub(super) fn of(&self, kind: Kind) -> &[Draft<'a>] {
        &self.drafts[kind.0]
    }

    pub(super) fn ids(&self, kind: usize) -> Vec<Text> {
        self.drafts[kind].iter().map(|draft| draft.id.clone()).collect()
    }

    fn read_entry(&mut self, whole: Slice<'a>) -> Result<(), Problem> {
        let kind_name = whole.text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        if kind_name == "Mod" {
            let header: ModHeader = whole.file.parse_part(whole.text)?;
            if header.name.is_empty() {
                return Err(whole.problem("a mod's name cannot be empty"));
            }
            return check_id(&header.id, whole);
        }
        let Some(kind) = KINDS.iter().position(|name| *name == kind_name) else {
            let hint = nearest(kind_name, KINDS.iter().copied());
            return Err(whole.problem(format!("expected an entry such as `Monster(id: ...)`{hint}")));
        };
        let mut changes = Record::read(whole)?;
        let (id, written) = changes.take_text("id")?.ok_or_else(|| whole.problem("the entry has no `id`"))?;
        check_id(&id, written)?;
        let model = changes.take_text("like")?.map(|(like, at)| self.model(kind, &like, at)).transpose()?;

        let (id, drafts) = (Text::from(id), &mut self.drafts[kind]);
        if drafts.len() == Id::<()>::LIMIT {
            return Err(whole.problem(format!("more than {} entries of one kind", Id::<()>::LIMIT)));
        }
        let index = *self.index.entry((kind, id.clone())).or_insert_with(|| {
            drafts.push(Draft { id, last_written: whole, record: Record::default() });
            drafts.len() - 1
        });
        let draft = &mut drafts[index];
        draft.last_written = whole;
        if let Some(model) = model {
            draft.record = model;
        }
        draft.record.patch(changes);
        Ok(())
    }

    /// A copy of the earlier entry that `like` names.
    fn model(&self, kind: usize, like: &str, at: Slice) -> Result<Record<'a>, Problem> {
        let drafts = &self.drafts[kind];
        let found = self.index.get(&(kind, like.into())).map(|&index| drafts[index].record.clone());
        found.ok_or_else(|| {
            let hint = nearest(like, drafts.iter().map(|draft| &*draft.id));
            at.problem(format!("`like` names `{like}`, but no earlier {} has that id{hint}", KINDS[kind]))
        })
    }
}

fn check_id(id: &str, written: Slice) -> Result<(), Problem> {
    let proper = id::from_name(id);
    if id.is_empty() || id != proper {
        return Err(written.problem(format!("an id is lower case with underscores, as in `{proper}`")));
    }
    Ok(())
}

/// A record's fields, unparsed.
struct RawFields<'a>(Vec<(&'a str, &'a RawValue)>);

impl<'de> Deserialize<'de> for RawFields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Fields;

        impl<'de> Visitor<'de> for Fields {
            type Value = RawFields<'de>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("named fields, such as `(id: \"jackal\", speed: 18)`")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut fields = Vec::new();
                while let Some(field) = map.next_entry()? {
                    fields.push(field);
                }
                Ok(RawFields(fields))
            }
        }

        deserializer.deserialize_any(Fields)
    }
}
