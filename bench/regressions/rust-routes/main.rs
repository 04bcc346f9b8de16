// A route planner: reads a map, finds paths, and prints directions.
use std::collections::{BTreeMap, BinaryHeap, HashMap};
use std::fmt::Write;

struct Map {
    roads: Vec<Vec<(usize, i64)>>,
    names: HashMap<usize, String>,
}

#[inline(never)]
fn make_text() -> String {
    (0..3000).map(|i: usize| format!("{} {} {} High Street {}\n", i % 600, (i * i + i / 7) % 600, 5 + i % 90, i % 50)).collect()
}

#[inline(never)]
fn tidy(name: &str) -> String {
    name.to_ascii_uppercase()
}

#[inline(never)]
fn read_map(text: &str) -> Map {
    let mut map = Map { roads: vec![Vec::new(); 600], names: HashMap::new() };
    for line in text.lines() {
        let parts: Vec<&str> = line.splitn(4, ' ').collect();
        let from: usize = parts[0].parse().unwrap();
        map.roads[from].push((parts[1].parse().unwrap(), parts[2].parse().unwrap()));
        map.names.insert(from, tidy(parts[3]));
    }
    map
}

#[inline(never)]
fn distances(map: &Map, from: usize) -> BTreeMap<usize, i64> {
    let (mut best, mut queue) = (BTreeMap::new(), BinaryHeap::from([(0, from)]));
    while let Some((cost, at)) = queue.pop() {
        if !best.contains_key(&at) {
            best.insert(at, -cost);
            queue.extend(map.roads[at].iter().map(|(to, length)| (cost - length, *to)));
        }
    }
    best
}

#[inline(never)]
fn nearest(best: &BTreeMap<usize, i64>) -> Vec<(i64, usize)> {
    let mut all: Vec<_> = best.iter().map(|(at, cost)| (*cost, *at)).collect();
    all.sort();
    all
}

#[inline(never)]
fn directions(map: &Map, stops: &[(i64, usize)]) -> String {
    let mut out = String::new();
    for (cost, at) in stops {
        writeln!(out, "{:>6.1} km to {}", *cost as f64 / 7.0, tidy(&map.names[at])).unwrap();
    }
    out
}

#[inline(never)]
fn checksum(text: &str) -> u64 {
    text.bytes().fold(7, |sum: u64, byte| (sum * 31 + byte as u64) % 1_000_003)
}

#[inline(never)]
fn plan(map: &Map, from: usize) -> u64 {
    let stops = nearest(&distances(map, from));
    checksum(&directions(map, &stops))
}

fn main() {
    let text = make_text();
    let mut sum = 0;
    for round in 0..1000 {
        let map = read_map(&text);
        sum += (0..3).map(|k| plan(&map, (round + k) % 600)).sum::<u64>();
    }
    println!("{sum}");
}
