//! Times one crate on one set, and speaks as native-bench/timing.c does: each line of input,
//! "OPERATION COUNT", gives the nanoseconds for that many. The first line is for making one key.
mod peers;

use peers::Peer;
use std::{cell::LazyCell, env, hint::black_box, io, process::ExitCode};

const MESSAGE_BYTES: usize = 59;

fn message(serial: usize) -> [u8; MESSAGE_BYTES] {
    let mut message = [1; MESSAGE_BYTES];
    message[..size_of::<usize>()].copy_from_slice(&serial.to_le_bytes());
    message
}

/// This clock stands still while other programs have the processor.
fn nanoseconds() -> i64 {
    let mut now = libc::timespec::default();
    // SAFETY: the call only writes to `now`.
    assert_eq!(unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut now) }, 0);
    now.tv_sec * 1_000_000_000 + now.tv_nsec
}

/// Verifying goes round `ring` signatures, under one key or under as many keys.
fn serve(Peer { generate, import_private, import_public }: Peer, ring: usize) {
    let start = nanoseconds();
    let pair = generate();
    let first_key = nanoseconds() - start;
    let (mut sign, verify) = (import_private(&pair.private), import_public(&pair.public));
    let signatures: Vec<_> = (0..ring).map(|at| sign(&message(at))).collect();
    let under_many_keys = LazyCell::new(|| {
        let with_new_key = |at| {
            let pair = generate();
            (import_private(&pair.private)(&message(at)), pair.public)
        };
        (0..ring).map(with_new_key).collect::<Vec<_>>()
    });
    println!("{first_key}");

    let mut serial = ring;
    for line in io::stdin().lines() {
        let line = line.unwrap();
        let (operation, count) = line.split_once(' ').expect("OPERATION COUNT");
        let count: usize = count.parse().expect("a count");
        if operation == "verifyBatchBytes" {
            LazyCell::force(&under_many_keys);
        }
        let start = nanoseconds();
        for _ in 0..count {
            serial += 1;
            let at = serial % ring;
            match operation {
                "keygenBytes" => drop(black_box(generate())),
                "sign" => drop(black_box(sign(&message(serial)))),
                "signBytes" => drop(black_box(import_private(&pair.private)(&message(serial)))),
                "verify" => assert!(verify(&signatures[at], &message(at))),
                "verifyBytes" => {
                    assert!(import_public(&pair.public)(&signatures[at], &message(at)))
                }
                // No crate has a call for batches, so its items are verified one by one.
                "verifyBatchBytes" => {
                    let (signature, public) = &under_many_keys[at];
                    assert!(import_public(public)(signature, &message(at)));
                }
                _ => panic!("There is no operation named {operation}."),
            }
        }
        println!("{}", nanoseconds() - start);
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let [name, set, ring] = &arguments[..]
        && let Some(peer) = peers::find(name, set)
        && let Ok(ring @ 1..) = ring.parse()
    {
        serve(peer, ring);
        return ExitCode::SUCCESS;
    }
    eprintln!("Usage: native-peers CRATE SET SIGNATURES, such as fn-dsa Falcon-512 256");
    ExitCode::from(2)
}
