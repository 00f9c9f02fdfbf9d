"""Many bot games and a verdict: simulate, balance and audit."""
