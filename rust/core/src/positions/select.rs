//! The choice of a method.

use super::rule::{Job, Rule, Winners};
use super::{lost_rows, search, thresholds, value_lines};
use crate::method::{Method, names, pick};
use crate::{Budget, Cost, Result};

type Find = fn(&dyn Rule) -> &dyn Winners;
type Grundy = fn(Job, &mut Budget) -> Result<usize>;

// The estimates only compare. Each method refuses for itself, since it knows what is kept.
impl<'a> Job<'a> {
    const WINNERS: &'a [&'a Method<Self, Find>] = &[
        &Method {
            name: "formula",
            cost: |job, _| job.rule.formula().map(|_| Cost::default()),
            run: |rule| rule.formula().expect("the method applies"),
        },
        &Method {
            name: "lost rows",
            cost: |job, _| Some(lost_rows::rough_cost(job.rule.vectors()?, job.position)),
            run: |_| &lost_rows::LostRows,
        },
    ];

    const VALUES: &'a [&'a Method<Self, Grundy>] = &[
        &Method {
            name: "value lines",
            cost: |job, _| Some(value_lines::rough_cost(job.rule.vectors()?, job.position)),
            run: value_lines::grundy,
        },
        &Method {
            name: "thresholds",
            cost: |job, _| job.rule.has_thresholds().then(Cost::default),
            run: thresholds::grundy,
        },
        &Method {
            name: "search",
            cost: |job, _| Some(search::rough_cost(job.rule.max_heaps()?, job.position)),
            run: search::grundy,
        },
    ];

    #[inline(always)]
    pub fn winners(self, budget: &Budget) -> &'a dyn Winners {
        // A formula is over sooner than a choice.
        if let Some(formula) = self.rule.formula().filter(|_| !budget.is_on_trial()) {
            return formula;
        }
        let offer = pick(Self::WINNERS, &self, budget).expect("every game has a method");
        budget.note_taken(offer.name);
        (offer.run)(self.rule)
    }

    pub fn grundy(self, budget: &mut Budget) -> Result<usize> {
        let offer = pick(Self::VALUES, &self, budget).expect("every game has a method");
        budget.note_taken(offer.name);
        (offer.run)(self, budget)
    }
}

pub fn method_names() -> Vec<&'static str> {
    [names(Job::WINNERS), names(Job::VALUES)].concat()
}
