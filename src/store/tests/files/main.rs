mod keeping;
mod replays;
mod snapshots;
