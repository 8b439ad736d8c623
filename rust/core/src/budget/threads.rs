//! One job on several cores, on one account. The threads end with the call, so `fork` is safe.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use super::growth::machine_has;
use super::{Budget, Cost, Limits};
use crate::{Error, Overrun, Resource, Result};

/// A thread repays its start from about this many steps on.
const STEPS_PER_THREAD: f64 = 2e6;
/// Several pieces for each thread even out their loads.
const PIECES_PER_THREAD: usize = 8;

/// Whether the system has ample memory for so many threads. glibc ends the process if a new thread
/// gets none for its own variables. The request is too large to be served from what `malloc` keeps.
fn has_room_for(threads: usize) -> bool {
    machine_has((16 + threads).saturating_mul(4 << 20))
}

/// What a worker and the thread that waits for it tell each other.
#[derive(Default)]
struct Link {
    spent: AtomicU64,
    stop: AtomicBool,
}

impl Budget {
    /// Calls `fill(offset, piece, budget)` on pieces of `out`, on as many cores as pay.
    ///
    /// `cost` has the work of all pieces, and the memory of one of the `longest`.
    pub(crate) fn fill_in_parallel<T: Send>(
        &mut self,
        out: &mut [T],
        cost: Cost,
        longest: usize,
        fill: impl Fn(usize, &mut [T], &mut Self) -> Result<()> + Sync,
    ) -> Result<()> {
        let worthwhile = (cost.work / STEPS_PER_THREAD).min(self.memory_left() / cost.memory);
        let threads = match worthwhile as usize {
            0 | 1 => 1,
            most => self.cores().min(most),
        };
        let pieces = if threads == 1 { 1 } else { threads * PIECES_PER_THREAD };
        let len = out.len().div_ceil(pieces).clamp(1, longest);
        let pieces = Mutex::new(out.chunks_mut(len).enumerate());
        let next = || pieces.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |budget: &mut Self| {
            std::iter::from_fn(next)
                .try_for_each(|(index, piece)| budget.scope(|own| fill(index * len, piece, own)))
        };
        if threads > 1 {
            self.on_threads(threads, work, |_| Ok(()))?;
        }
        // This is also what a thread that could not be started would have done.
        work(self)
    }

    /// How many cores this call may use. Asking the system takes some microseconds.
    pub(crate) fn cores(&self) -> usize {
        match self.limits.threads {
            0 | 1 => 1,
            most => thread::available_parallelism().map_or(1, usize::from).min(most),
        }
    }

    /// Runs `here` on this thread and `there` on another. Call it only with two [`Self::cores`],
    /// and for jobs whose memory is on the account already.
    pub(crate) fn side_by_side<A, B: Send>(
        &mut self,
        here: impl FnOnce(&mut Self) -> Result<A>,
        there: impl FnOnce(&mut Self) -> Result<B> + Send,
    ) -> Result<(A, B)> {
        let job = Mutex::new((Some(there), None));
        let work = |budget: &mut Self| {
            let (there, answer) = &mut *job.lock().unwrap_or_else(PoisonError::into_inner);
            there.take().map_or(Ok(()), |there| there(budget).map(|it| *answer = Some(it)))
        };
        let ours = self.on_threads(1, work, here)?;
        // This is also what a thread that could not be started would have done.
        work(self)?;
        let (_, theirs) = job.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok((ours, theirs.expect("the job has run without an error")))
    }

    /// Runs `work` on so many new threads. This one runs `meanwhile`, and then counts their steps
    /// and polls. The first error ends all.
    fn on_threads<T>(
        &mut self,
        threads: usize,
        work: impl Fn(&mut Self) -> Result<()> + Sync,
        meanwhile: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if !has_room_for(threads) {
            return meanwhile(self);
        }
        let all_started = OnceLock::new();
        let (links, before) = (self.collect(threads, |_| Arc::<Link>::default())?, self.spent());
        let outcome = thread::scope(|scope| {
            let ((done, outcomes), (starting, starts)) = (mpsc::channel(), mpsc::channel::<()>());
            for link in &links {
                let (done, work, mut own) = (done.clone(), &work, self.share(threads, link));
                let (starting, all_started) = (starting.clone(), &all_started);
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    // No work may use that room up before the last thread has started.
                    drop(starting);
                    all_started.wait();
                    let outcome = work(&mut own);
                    link.spent.store((own.spent() - before) as u64, Relaxed);
                    done.send(outcome)
                });
            }
            drop((done, starting));
            all_started.get_or_init(|| starts.recv());
            let (ours, mut counted) = (meanwhile(self), 0);
            let mut supervise = || loop {
                let news = outcomes.recv_timeout(Duration::from_millis(10));
                let spent: u64 = links.iter().map(|link| link.spent.load(Relaxed)).sum();
                self.refuel(spent - std::mem::replace(&mut counted, spent))?;
                match news {
                    Ok(outcome) => outcome.map_err(|error| self.as_own(error, threads))?,
                    Err(mpsc::RecvTimeoutError::Timeout) => {}
                    Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(()),
                }
            };
            let outcome = ours.and_then(|ours| supervise().map(|()| ours));
            links.iter().for_each(|link| link.stop.store(true, Relaxed));
            outcome
        });
        self.free(links);
        outcome
    }

    /// A worker's error, with the caller's limit in place of its share.
    fn as_own(&self, error: Error, threads: usize) -> Error {
        let Error::Limit(Overrun { resource: Resource::Memory, needed, .. }) = error else {
            return error;
        };
        self.over(Resource::Memory, needed.map(|each| self.held + each * threads as f64))
    }

    /// The budget of one of so many workers: the same limits, and a share of the memory left.
    fn share(&self, threads: usize, link: &Arc<Link>) -> Self {
        let (link, before) = (link.clone(), self.spent());
        let limits = Limits { memory: self.memory_left() / threads as f64, ..self.limits };
        let mut own = Self { trial: self.trial.clone(), simd: self.simd, ..Self::new(limits) };
        own.set_spent(before);
        own.set_poll(move |progress| {
            link.spent.store((progress.spent - before) as u64, Relaxed);
            if link.stop.load(Relaxed) { Err(Error::Stopped) } else { Ok(()) }
        });
        own
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn two_jobs_side_by_side_share_the_account_and_end_each_other() {
        let job =
            |steps| move |own: &mut Budget| own.charge(steps).map(|()| thread::current().id());
        let budget = &mut Budget::new(Limits { work: 1e6, ..Limits::NONE });
        let (here, there) = budget.side_by_side(job(300_000), job(400_000)).unwrap();
        assert!(here == thread::current().id() && here != there);
        assert!((7e5..7.001e5).contains(&budget.spent()) && budget.held() == 0.0);
        assert!(matches!(budget.side_by_side(job(200_000), job(200_000)), Err(Error::Limit(_))));
        let mut budget = Budget::unlimited();
        let endless = |own: &mut Budget| (0u64..).try_for_each(|_| own.charge(1));
        let outcome = budget.side_by_side(|_| Err::<(), _>(Error::invalid("no")), endless);
        assert!(matches!(outcome, Err(Error::Invalid(_))));
    }

    #[test]
    fn threads_obey_their_limit_and_draw_on_one_account() {
        for threads in [1, 2, 64] {
            let run = |work: f64| {
                let mut budget = Budget::new(Limits { work, threads, ..Limits::NONE });
                let mut out = vec![(0, thread::current().id()); 1000];
                budget.fill_in_parallel(&mut out, Cost::new(1e9, 1.0), 7, |from, piece, own| {
                    let numbered = piece.iter_mut().zip(from..);
                    numbered.for_each(|(item, index)| *item = (index, thread::current().id()));
                    own.charge(1000 * piece.len() as u64)
                })?;
                Ok::<_, Error>((out, budget.spent()))
            };
            let (out, spent) = run(2e6).unwrap();
            assert!(out.iter().map(|item| item.0).eq(0..1000) && (1e6..1.001e6).contains(&spent));
            assert!(out.iter().map(|item| item.1).collect::<HashSet<_>>().len() <= threads);
            assert!(matches!(run(0.9e6), Err(Error::Limit(_))));
        }
    }
}
