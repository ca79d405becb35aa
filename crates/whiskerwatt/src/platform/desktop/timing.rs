use std::time::Duration;

/// Durations, to be summed up in milliseconds.
#[derive(Default)]
pub struct Timings(Vec<Duration>);

impl Timings {
    pub fn push(&mut self, duration: Duration) {
        self.0.push(duration);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn mean_ms(&self) -> f64 {
        milliseconds(self.0.iter().sum::<Duration>() / self.0.len().max(1) as u32)
    }

    /// The shortest time that this many in a hundred did not exceed.
    pub fn percentile_ms(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort();
        sorted.get((sorted.len() * percent).div_ceil(100).saturating_sub(1)).copied().map_or(0.0, milliseconds)
    }
}

pub fn milliseconds(duration: Duration) -> f64 {
    duration.as_nanos() as f64 / 1e6
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slow_tick_in_a_hundred_is_past_the_99th_percentile_and_two_are_not() {
        let with_slow =
            |slow| Timings((0..100).map(|tick| Duration::from_millis(if tick < slow { 101 } else { 1 })).collect());
        assert_eq!((with_slow(1).percentile_ms(99), with_slow(1).mean_ms()), (1.0, 2.0));
        assert_eq!(with_slow(2).percentile_ms(99), 101.0);
    }
}
